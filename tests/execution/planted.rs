//! Bugs that are planted in an emulator are found, blamed, shrunk and replayed.

use std::time::{Duration, Instant};

use crate::*;

/// Fuzzes `only`, and checks that exactly `guilty` is blamed, in cases of at most `length` instructions.
#[track_caller]
fn finds(bug: &str, only: &str, guilty: &str, length: usize) -> Value {
    let (folder, oracle) = (Folder::new(), sabotaged(bug));
    let summary =
        folder.json(&format!("fuzz --isa riscv64 --seed 1 --programs 200 --states 16 --only {only} {oracle}"), 1);
    let findings = new_findings(&summary);
    assert_eq!(strings(findings.iter().flat_map(|finding| items(&finding["mnemonics"]))), [guilty].into(), "{summary}");
    for finding in findings {
        assert!(folder.length_of(&finding["case"]) <= length, "{finding}");
        let case = &folder.json(&format!("replay {} {oracle}", finding["case"]), 1)["cases"][0];
        assert_eq!(
            (&case["passed"], strings(case["oracles"].as_object().unwrap().values())),
            (&true.into(), ["mismatch"].into())
        );
        folder.run(&format!("replay {} --oracle qemu", finding["case"])).exited(0);
    }
    summary
}

#[test]
fn a_command_without_a_bug_agrees() {
    let summary = Folder::new().json(
        &format!("fuzz --isa riscv64 --seed 1 --programs 300 --states 8 --only I,M,C,D {}", sabotaged("none")),
        0,
    );
    assert_eq!(summary["runs"][0]["executions"], 2400);
}

#[test]
fn a_wrong_result() {
    let summary = finds("mulhsu-is-unsigned", "I,M", "mulhsu", 1);
    assert_eq!(summary["findings"][0]["id"], "riscv64-cmd-mulhsu-destination");
}

#[test]
fn a_wrong_branch() {
    let summary = finds("bge-is-strict", "I", "bge", 2);
    assert_eq!(summary["findings"][0]["id"], "riscv64-cmd-bge-pc");
}

#[test]
fn a_store_that_is_too_wide() {
    finds("sh-stores-a-word", "I", "sh", 1);
}

#[test]
fn a_store_outside_the_window() {
    finds("sb-strays", "sb,add", "sb", 1);
}

#[test]
fn a_wrong_comparison_and_its_flag() {
    let summary = finds("feq-is-fle", "D", "feq.d", 1);
    assert!(strings(new_findings(&summary).iter().map(|finding| &finding["id"])).contains("riscv64-cmd-feq.d-fflags"));
}

#[test]
fn a_tie_that_is_rounded_wrongly() {
    finds("ties-go-away", "D", "fadd.d", 1);
}

#[test]
fn a_bug_that_needs_two_instructions() {
    let summary = finds("xor-after-slli", "xor,slli,add,sub", "xor", 2);
    assert_eq!(new_findings(&summary).len(), 1);
}

#[test]
fn one_missing_instruction_of_an_extension() {
    finds("remw-is-missing", "M", "remw", 1);
}

#[test]
fn a_store_conditional_that_never_succeeds() {
    let summary = Folder::new().json(
        &format!(
            "fuzz --isa riscv64 --seed 1 --programs 60 --states 4 --only lr.w,sc.w {}",
            sabotaged("sc-always-fails")
        ),
        1,
    );
    assert!(
        strings(new_findings(&summary).iter().map(|finding| &finding["id"])).contains("riscv64-cmd-sc.w-destination")
    );
}

#[test]
fn a_crash_is_a_finding_and_the_run_goes_on() {
    let folder = Folder::new();
    let summary = folder.json(
        &format!(
            "fuzz --isa riscv64 --seed 1 --programs 40 --length 3 --only mulh,add,sub,xor,or {}",
            sabotaged("mulh-crashes")
        ),
        1,
    );
    assert_eq!(strings(new_findings(&summary).iter().map(|finding| &finding["id"])), ["riscv64-cmd-mulh-crash"].into());
    assert_eq!(summary["runs"][0]["programs"], 40);
    assert_eq!(folder.length_of(&summary["findings"][0]["case"]), 1);
}

#[test]
fn a_hang_is_a_finding_and_the_time_holds() {
    let (folder, started) = (Folder::new(), Instant::now());
    let summary = folder.json(
        &format!(
            "fuzz --isa riscv64 --seed 1 --time 6s --timeout 1s --jobs 1 --only I,mulh {}",
            sabotaged("mulh-hangs")
        ),
        1,
    );
    assert_eq!(strings(new_findings(&summary).iter().map(|finding| &finding["id"])), ["riscv64-cmd-mulh-hang"].into());
    assert!(started.elapsed() < Duration::from_secs(60));
}

#[test]
fn shrink_cuts_a_loop_down_to_its_cause() {
    let folder = Folder::new();
    let asm = "li t0, 50\nli a1, 40\n1: addi a1, a1, -1\nsd a1, 8(s0)\nld a3, 8(s0)\nmulhsu a0, a3, a2\nadd a4, a4, a0\naddi t0, t0, -1\nbnez t0, 1b";
    folder.case(asm, "[regs]\ns0 = 0x200000\na2 = 0x12345678\ns5 = 77");
    let oracle = sabotaged("mulhsu-is-unsigned");
    let small =
        folder.run(&format!("shrink case.toml {oracle}")).exited(1).says("> 0x100000  mulhsu a0, a3, a2").stdout;
    assert!(
        small.contains("asm = \"mulhsu a0, a3, a2\"") && !small.contains("s5") && !small.contains("[mem]"),
        "{small}"
    );
    folder.write("small.toml", small).run(&format!("replay small.toml {oracle}")).exited(1).says("1 passed");
    folder.run("shrink case.toml --oracle qemu").exited(2).says("nothing to shrink");
}

#[test]
fn a_users_known_fault_excuses_only_what_fits() {
    let folder = Folder::new();
    let fault = |differs| {
        format!(
            "[regs]\na1 = -1\na2 = 1\n[fault]\noracles = ['cmd']\nmnemonics = ['mulhsu']\ndiffers = ['{differs}']\nreason = 'planted'"
        )
    };
    let fuzz = format!(
        "fuzz --isa riscv64 --seed 1 --programs 100 --only M --known-faults case.toml {}",
        sabotaged("mulhsu-is-unsigned")
    );
    assert_eq!(folder.case("mulhsu a0, a1, a2", &fault("destination")).json(&fuzz, 0)["findings"][0]["id"], "case");
    folder.case("mulhsu a0, a1, a2", &fault("memory")).json(&fuzz, 1);
    // The oracle passes this case, so the fault is not its.
    folder.case("mulhsu a0, a2, a2", &fault("destination")).json(&fuzz, 1);
}
