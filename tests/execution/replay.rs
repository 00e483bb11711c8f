//! Single cases against the real oracles.

use crate::*;

/// What Unicorn and qemu say of a case that passes.
#[track_caller]
fn verdicts(asm: &str, rest: &str) -> [String; 2] {
    let replayed = Folder::new().case(asm, rest).json("replay case.toml", 0);
    ["unicorn", "qemu"].map(|oracle| replayed["cases"][0]["oracles"][oracle].as_str().unwrap().to_owned())
}

#[test]
fn the_corpus_passes_and_no_oracle_has_a_new_mismatch() {
    let replayed = Folder::new()
        .json(&format!("replay '{CORPUS}/cases' '{CORPUS}/faults' --oracle unicorn,qemu,capstone,llvm-mc"), 0);
    assert!(items(&replayed["cases"]).len() > 30);
}

/// The versions of these two are fixed by `Cargo.lock`.
#[test]
fn each_known_fault_of_a_linked_oracle_is_real() {
    let replayed =
        Folder::new().json(&format!("replay '{CORPUS}/faults' --oracle unicorn,capstone --no-known-faults"), 1);
    for case in items(&replayed["cases"]) {
        let text = std::fs::read_to_string(case["path"].as_str().unwrap()).unwrap();
        let listed = text.lines().find(|line| line.starts_with("oracles")).unwrap();
        for oracle in ["unicorn", "capstone"].into_iter().filter(|oracle| listed.contains(oracle)) {
            assert_eq!(case["oracles"][oracle], "mismatch", "{case}");
        }
    }
}

#[test]
fn a_failed_expectation_is_status_1_with_both_values() {
    let folder = Folder::new();
    folder.case("li a0, 5", "[expect.regs]\na0 = 6").run("replay case.toml").exited(1).says("a0 is 0x5; expected 0x6");
    assert_eq!(folder.json("replay case.toml --oracle none", 1)["cases"][0]["passed"], false);
    folder.case("li a0, 5", "expected_failure = 'a bug'\n[expect.regs]\na0 = 6").run("replay case.toml").exited(0);
    folder.case("li a0, 6", "expected_failure = 'a bug'\n[expect.regs]\na0 = 6").run("replay case.toml").exited(1);
}

#[test]
fn a_case_that_never_ends_fails() {
    for asm in ["1: j 1b", "auipc a0, 0\n1: lw a1, 0(a0)\nsw a1, 8(a0)\nsw a1, 0(a0)\nlw a1, 4(a0)\nj 1b"] {
        Folder::new().case(asm, "").run("replay case.toml").exited(1);
    }
    Folder::new().case("1: j 1b", "").run("replay case.toml").says("it does not end");
}

#[test]
fn a_case_may_use_every_register_and_any_address() {
    let all: String = (1..32).map(|n| format!("addi x{n}, x{n}, {n}\n")).collect();
    assert_eq!(verdicts(&all, "[regs]\nsp = -1"), ["agree", "agree"]);
    for base in ["0x180000", "0x200800", "0x10000ffc", "0x20_0000_0000"] {
        let rest = format!("base = {base}\n[regs]\na1 = 0x1180ffc\n[mem]\n0x1180ffc = '0102030405060708'");
        assert_eq!(verdicts("ld a0, 0(a1)", &rest), ["agree", "agree"], "{base}");
    }
    let call = "[text]\n0x300000 = '13057000 67800000'\n[regs]\na1 = 0x300000\n[expect.regs]\na0 = 7";
    assert_eq!(verdicts("jalr a1", call), ["agree", "agree"]);
}

#[test]
fn a_trap_is_compared() {
    assert_eq!(
        verdicts("li a0, 1\nsd a0, 0(a1)", "[regs]\na1 = 0x100000\n[expect]\ntrap = 'memory'"),
        ["agree", "agree"]
    );
    assert_eq!(verdicts("ebreak", "[expect]\ntrap = 'breakpoint'"), ["agree", "agree"]);
    assert_eq!(verdicts("csrr a0, mstatus", "[expect]\ntrap = 'illegal'"), ["known-fault", "agree"]);
}

#[test]
fn a_store_conditional_may_fail_after_a_store() {
    let asm = "lr.w a0, (a2)\nsw a1, 0(a2)\nsc.w a3, a0, (a2)";
    assert_eq!(verdicts(asm, "[regs]\na1 = 1\na2 = 0x200000"), ["permitted", "permitted"]);
}

#[test]
fn choices_that_differ_between_the_turns_of_a_loop_are_permitted() {
    let asm = "1: sc.d a5, s10, (s0)\nlr.w tp, (s0)\naddi s11, s11, -1\nbnez s11, 1b\nsc.w gp, gp, (a0)";
    assert_eq!(verdicts(asm, "[regs]\ns0 = 0x200000\na0 = 0x2000e0\ns11 = 2"), ["permitted", "permitted"]);
}

#[test]
fn a_known_fault_late_in_a_long_run_is_still_known() {
    let asm = "li t0, 20000\n1: addi t0, t0, -1\nbnez t0, 1b\nfcvt.s.w fa0, t0";
    assert_eq!(verdicts(asm, ""), ["known-fault", "agree"]);
}

#[test]
fn what_cannot_be_compared_is_unsupported() {
    assert_eq!(verdicts("rdcycle a0", ""), ["unsupported", "unsupported"]);
    assert_eq!(verdicts("sh1add a0, a1, a2", "[regs]\na1 = 1"), ["unsupported", "agree"]);
    // Unicorn skips this one, and does not trap.
    assert_eq!(verdicts("c.not a0", "")[0], "unsupported");
}

#[test]
fn a_bad_file_in_a_folder_does_not_hide_the_others() {
    let folder = Folder::new();
    folder.case("nop", "").write("bad.TOML", "isa = 'riscv64'\nasn = 'nop'").write("notes.txt", "no case");
    let ran = folder.run("replay . --json").exited(2).says("bad.TOML:2: unknown key `asn`; the nearest is `asm`");
    assert_eq!(items(&ran.json()["cases"]).len(), 1);
}
