//! `run --chaos`.

use super::*;

/// For each ISA: an increment of the word at 0x200000 whose last line retries, and a register that holds that address.
const INCREMENTS: [(&str, &str, &str); 5] = [
    ("riscv64", "a0", "1: lr.w t0, (a0); addi t0, t0, 1; sc.w t1, t0, (a0); bnez t1, 1b"),
    ("aarch64", "x0", "1: ldxr w1, [x0]; add w1, w1, #1; stxr w2, w1, [x0]; cbnz w2, 1b"),
    ("ppc64", "r3", "1: lwarx 4, 0, 3; addi 4, 4, 1; stwcx. 4, 0, 3; bne 1b"),
    ("ppc64le", "r3", "1: lwarx 4, 0, 3; addi 4, 4, 1; stwcx. 4, 0, 3; bne 1b"),
    ("loongarch64", "a0", "1: ll.w $t0, $a0, 0; addi.w $t0, $t0, 1; sc.w $t0, $a0, 0; beqz $t0, 1b"),
];

#[test]
fn a_store_conditional_without_a_retry_is_exposed() {
    for (isa, pointer, code) in INCREMENTS {
        let (folder, one) = (Folder::new(), if isa == "ppc64" { "00000001" } else { "01000000" });
        let run = |code: &str, flags: &str| {
            let (asm, state) =
                (code.replace(';', "\n"), format!("[regs]\n{pointer} = 0x200000\n[expect.mem]\n0x200000 = '{one}'"));
            folder
                .write("case.toml", format!("isa = '{isa}'\nasm = '''{asm}'''\n{state}"))
                .run(&format!("run case.toml {flags}"))
        };
        let careless = code.rsplit_once(';').unwrap().0;
        run(careless, "").exited(0);
        run(careless, "--chaos --seed 7").exited(1).says("repeats with --chaos --seed 7");
        (0..3).for_each(|seed| _ = run(code, &format!("--chaos --seed {seed}")).exited(0));
    }
}

#[test]
fn undefined_bits_are_randomised() {
    let folder = Folder::new();
    folder.write("case.toml", "isa = 'x86_64'\nasm = '''imul rax, rbx\nsetz cl'''");
    let outputs = |flags| {
        BTreeSet::from_iter(
            (0..12).map(|seed| folder.run(&format!("run case.toml --seed {seed} {flags}")).stdout.contains("rcx")),
        )
    };
    assert_eq!([outputs("").len(), outputs("--chaos").len()], [1, 2]);
}

#[test]
fn a_race_shows_and_right_programs_stay_right() {
    for (isa, _) in GLIBC {
        let folder = Folder::new();
        folder.gcc(isa, "trouble", "-static").run("run trouble -- race").exited(0);
        let fails = |seed: &u32| folder.run(&format!("run trouble --chaos --seed {seed} -- race")).status == 1;
        assert!((0..10).find(fails).as_ref().is_some_and(fails), "{isa}");
        let calm = folder.gcc(isa, "threads", "").run("run threads").exited(0);
        assert_eq!(folder.run("run threads --chaos").exited(0).stdout, calm.stdout, "{isa}");
    }
}
