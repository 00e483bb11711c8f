//! What cannot be done ends with status 2 and its cause.

use crate::*;

#[test]
fn a_bad_case_names_its_file_line_and_cause() {
    for command in ["replay", "run", "shrink"] {
        let refuses = |folder: &Folder, cause| folder.run(&format!("{command} case.toml")).exited(2).says(cause);
        refuses(Folder::new().case("nop", "[expcet]"), "case.toml:5: unknown key `expcet`; the nearest is `expect`");
        refuses(Folder::new().case("nop", "[regs]\na9 = 1"), "case.toml:6: unknown register `a9`");
        refuses(Folder::new().case("nop\naddi a0, a0, 4096", ""), "case.toml:4: ").says("from -2048 to 2047");
        refuses(Folder::new().write("case.toml", ""), "case.toml:1: the file is empty");
        refuses(Folder::new().write("case.toml", "isa = 'z80'"), "case.toml:1: unknown ISA");
        refuses(&Folder::new(), "case.toml");
    }
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let ran = Folder::new().write("\x1b[2J.toml", "isa = \"\\u001b[2J\"").run("replay .").exited(2);
    assert!(!ran.stderr.contains('\x1b'), "{:?}", ran.stderr);
}

#[test]
fn a_run_that_checks_nothing_is_not_a_success() {
    for (line, cause) in [
        ("replay .", "nothing was checked"),
        ("fuzz --isa riscv64 --oracle none", "nothing to compare with"),
        ("fuzz --isa riscv64 --oracle unicorn --only czero.eqz", "nothing was checked"),
        ("fuzz --isa riscv64 --oracle unicorn --programs 1 --shard 1/2", "nothing was checked"),
        ("fuzz --isa riscv64 --oracle cmd:true", "does not start"),
        ("fuzz --isa riscv64 --oracle 'cmd:echo broken >&2; false'", "exit status 1: broken"),
        ("fuzz --isa riscv64 --timeout 0.1s --oracle 'cmd:sleep 100; :'", "did not answer in time"),
        ("fuzz --isa riscv64 --timeout 0.1s --oracle 'cmd:yes; :'", "did not answer in time"),
    ] {
        Folder::new().run(line).exited(2).says(cause);
    }
}

#[test]
fn a_bad_flag_is_named() {
    for (line, cause) in [
        ("fuzz --isa riscv64 --oracle unicron", "no oracle `unicron`"),
        ("fuzz --isa riscv64 --only addd", "`addd` is no mnemonic"),
        ("fuzz --isa z80", "unknown ISA"),
        ("replay missing", "cannot read missing: No such file"),
        ("fuzz --isa riscv64 --shard 2/2", "--shard"),
        ("fuzz --isa riscv64 --time soon", "--time"),
        ("fuzz --isa riscv64 --length 0", "--length"),
        ("fuzz --isa riscv64 --states 0", "--states"),
        ("fuzz --isa riscv64 --jobs 0", "--jobs"),
        ("fuzz --isa riscv64 --out /dev/null/out", "cannot write to"),
        ("sweep --isa riscv64 --oracle qemu", "neither assembles nor disassembles"),
    ] {
        Folder::new().run(line).exited(2).says(cause);
    }
}
