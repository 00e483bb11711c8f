//! Steps beside an oracle, findings, and cases that are cut from a run.

use crate::{Folder, gcc, go};

/// Unicorn takes a single that is not NaN-boxed for a number.
fn unboxed() -> Folder {
    Folder::case(
        "riscv64",
        "li a1, 3; again: addi a1, a1, -1; bnez a1, again; fclass.s a0, fa0; li a0, 0",
        "[regs]\nfa0 = 0x3f800000",
    )
}

#[test]
fn diverge_stops_at_the_instruction_that_differs_though_nothing_reads_its_result() {
    let ran = unboxed().step("case.toml --oracle unicorn", "stepi; diverge; p $a1; stepi; diverge");
    ran.shows(&[
        "unicorn agrees",
        "fclass.s",
        "ours",
        "0x0000",
        "theirs",
        "known fault",
        "=> [7]",
        "$1 = 0",
        "theirs",
        "No difference in 1 ",
    ]);
    unboxed().step("case.toml --oracle unicorn", "diverge new").shows(&["No difference in 9 instructions"]);
}

#[test]
fn a_finding_opens_on_its_guilty_instruction() {
    let folder = Folder::new();
    let fuzzed = folder
        .run("fuzz --isa riscv64 --oracle unicorn --only fclass.s --no-known-faults --seed 1 --programs 50 --json", "");
    let json: serde_json::Value = serde_json::from_str(&fuzzed.stdout).unwrap();
    folder.step(json["findings"][0]["case"].as_str().unwrap(), "x/i $pc").shows(&["theirs", "=> [", "fclass.s"]);
    // The command that found it is not in the file, and would not be run.
    let folder = Folder::case("riscv64", "nop; mul a0, a0, a0; nop", "title = 'cmd: mul gets wrong: destination'");
    folder.step("case.toml", "p 1").shows(&["The finding says", "=> [1]"]);
}

#[test]
fn diverge_finds_a_fault_deep_in_a_whole_program() {
    let source = "li a7, 172; ecall; li a1, 50000; again: addi a1, a1, -1; bnez a1, again; ecall; \
        fmv.d.x fa0, a7; fclass.s a0, fa0; li a7, 93; ecall";
    let folder = Folder::new().write("a.s", &source.replace(';', "\n"));
    folder.step("a.s --isa riscv64 --oracle unicorn", "diverge").shows(&["not compared: 2", "fclass.s", "=> [100006]"]);
}

#[test]
fn a_real_program_runs_beside_qemu_to_its_end() {
    let ran = Folder::new().step(&format!("{} --oracle qemu", gcc("aarch64", &["-static"])), "diverge new");
    let compared: u64 = ran
        .shows(&["status 3"])
        .stdout
        .split_once("No difference in ")
        .unwrap()
        .1
        .split_once(' ')
        .unwrap()
        .0
        .parse()
        .unwrap();
    assert!(compared > 5000, "{}", ran.stdout);
}

#[test]
fn what_is_saved_replays_alone() {
    for architecture in ["riscv64", "arm64", "amd64", "ppc64le", "ppc64", "loong64"] {
        let folder = Folder::new();
        let saves: String = (1..8).map(|n| format!("stepi {}; save {n}.toml {};", 97 * n, n * n * n)).collect();
        folder.step(&go(architecture), &format!("tbreak main.depth; c; {saves} quit"));
        let replayed = folder.run("replay . --oracle qemu --json", "");
        let json: serde_json::Value = serde_json::from_str(&replayed.stdout).expect(&replayed.stderr);
        let cases = json["cases"].as_array().unwrap();
        assert!(
            cases.len() == 7 && cases.iter().all(|case| case["passed"] == true && case["oracles"]["qemu"] == "agree"),
            "{json}"
        );
    }
}

#[test]
fn a_saved_case_has_what_is_read_and_expects_what_is_written() {
    let folder = Folder::case(
        "riscv64",
        "li a5, 9; ld a0, 8(a2); addi a0, a0, 1; sd a0, 16(a2); nop",
        "[regs]\na2 = 0x200000\na3 = 7\n[mem]\n0x200000 = 'ff'\n0x200008 = '29'",
    );
    folder.step("case.toml", "si; save cut.toml 3").shows(&["Saved 3 instructions"]);
    let text = std::fs::read_to_string(folder.0.path().join("cut.toml")).unwrap();
    let (start, expected) = text.split_once("[expect.regs]").unwrap();
    assert!(
        start.contains("a2 = ")
            && !start.contains("a3 = ")
            && !start.contains("a5 = ")
            && !start.contains("0x200000 = "),
        "{text}"
    );
    assert!(expected.contains("a0 = \"0x2a\"") && expected.contains("2a00000000000000"), "{text}");
}

/// No jump reaches back to the end of the code, and Unicorn is known to be wrong about the trap that stands in for one.
#[test]
fn the_end_of_a_cut_is_not_taken_for_a_difference() {
    let folder = Folder::case("riscv64", "jalr a0; nop", "[regs]\na0 = 0x900000\n[text]\n0x900000 = '67800000'");
    folder.step("case.toml --oracle unicorn", "diverge").shows(&["No difference in 3 instructions"]);
}
