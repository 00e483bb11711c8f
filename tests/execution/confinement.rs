//! A case from a stranger makes no system call.

use crate::*;

/// Registers for `openat(AT_FDCWD, "escaped", O_CREAT | O_WRONLY, 0600)`.
const OPEN: &str = "[regs]\na0 = -100\na1 = 0x200000\na2 = 0x41\na3 = 0x180\na7 = 56\ns1 = 0x200002\n[mem]\n0x200000 = '6573636170656400'";

#[test]
fn a_case_with_a_system_call_is_not_sent_to_a_process() {
    for (asm, rest) in [
        ("ecall", "[expect]\ntrap = 'syscall'"),
        // We trap at the sc.w, and qemu goes on.
        ("sc.w t0, t0, (s1)\necall", "[expect]\ntrap = 'misaligned'"),
        // The call is in the middle of other instructions.
        ("sc.w t0, t0, (s1)\nj 1f + 2\n1: .4byte 0x00730037\n.2byte 0", "[expect]\ntrap = 'misaligned'"),
    ] {
        let folder = Folder::new();
        let replayed =
            folder.case(asm, &format!("{OPEN}\n{rest}")).json("replay case.toml --oracle qemu,cmd:qemu-riscv64", 0);
        assert_eq!(strings(replayed["cases"][0]["oracles"].as_object().unwrap().values()), ["unsupported"].into());
        assert!(!folder.path("escaped").exists());
    }
}

#[test]
fn a_system_call_that_a_case_writes_for_itself_is_stopped() {
    let asm = "sc.w t0, t0, (s1)\nli t0, 0x73\nlla t1, 1f\nsw t0, 0(t1)\nfence.i\nj 1f\n1: nop";
    let folder = Folder::new();
    folder.case(asm, &format!("{OPEN}\n0x100800 = '00'\n[expect]\ntrap = 'misaligned'"));
    let oracles = &folder.json("replay case.toml --oracle qemu,cmd:qemu-riscv64", 0)["cases"][0]["oracles"];
    assert_eq!((&oracles["qemu"], &oracles["cmd:qemu-riscv64"]), (&"known-fault".into(), &"unsupported".into()));
    assert!(!folder.path("escaped").exists());
}

#[test]
#[cfg(target_arch = "x86_64")]
fn the_host_makes_no_system_call_for_a_case() {
    // We stop at the move from a segment register. The processor goes on to `creat("escaped", 0600)`.
    let case = r#"isa = "x86_64"
        asm = "mov word ptr [rip + 1f], 0x040f; inc byte ptr [rip + 1f + 1]; .byte 0x8c, 0xdb; jmp 1f; 1: nop; nop"
        regs = { rax = 85, rdi = 0x200000, rsi = 0x180 }
        mem = { 0x100800 = "00", 0x200000 = "6573636170656400" }
        expect.trap = "illegal""#;
    let folder = Folder::new();
    folder.write("case.toml", case).run("replay case.toml --oracle native").exited(1).says("must trap as illegal");
    assert!(!folder.path("escaped").exists());
}

#[test]
fn a_confined_program_reads_only_its_last_argument_and_writes_nothing() {
    let folder = Folder::new();
    folder.write("given", "given\n").write("secret", "secret\n");
    let read = folder.run("serve confined -- /bin/cat secret given");
    assert_eq!(read.stdout, "given\n");
    folder.run("serve confined -- /bin/cp given made");
    assert!(!folder.path("made").exists());
}

#[test]
fn a_guest_of_run_opens_no_file() {
    let folder = Folder::new();
    let source = "li a0, -100\nlla a1, name\nli a2, 0x41\nli a7, 56\necall\nneg a0, a0\nli a7, 93\necall\nname: .asciz \"escaped\"";
    folder.write("open.s", source).run("run --isa riscv64 open.s").exited(13);
    assert!(!folder.path("escaped").exists());
}
