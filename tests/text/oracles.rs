//! The text oracles find the faults that are planted in a tool, and no others.

use std::collections::BTreeSet;

use decoders::riscv::Riscv64;
use decoders::{Encoding, Options, Random, Syntax, assemble};
use oracle::text::{Checker, Dialect, Difference, Tool, Verdict};
use rand::SeedableRng;

use crate::ISADIFF;

/// Our own `command`, between two stages of a pipeline.
fn open(before: &str, command: &str, after: &str) -> Checker<Riscv64> {
    Checker::open(&Tool::Command(format!("{before} | '{ISADIFF}' {command} --isa riscv64 --lines | {after}"))).unwrap()
}

/// What is said of each statement of `source`, as a word.
fn verdicts(checker: &mut Checker<Riscv64>, source: &str) -> String {
    let code = assemble::<Riscv64>(source, &Options::default()).unwrap().code;
    let verdicts = checker.check(&Riscv64::split(&code).map(|(_, bytes)| bytes).collect::<Vec<_>>()).unwrap();
    let word = |verdict: &Verdict| match verdict {
        Verdict::Differs { what, .. } => format!("{what:?}"),
        other => format!("{other:?}"),
    };
    verdicts.iter().map(word).collect::<Vec<_>>().join(" ")
}

/// The differences in a sweep, each with our mnemonic and the tool's.
fn sweep(mut checker: Checker<Riscv64>) -> BTreeSet<(Difference, String)> {
    assert!(Riscv64::forms().iter().all(|form| checker.supports(form)));
    let mut random = Random::seed_from_u64(1);
    let mut encodings = vec![Vec::new(); Riscv64::EXHAUSTIVE as usize + 50_000];
    encodings.iter_mut().zip(0..).for_each(|(bytes, index)| Riscv64::space(index, &mut random, bytes));
    let verdicts = checker.check(&encodings.iter().map(Vec::as_slice).collect::<Vec<_>>()).unwrap();
    assert!(verdicts.iter().filter(|&verdict| *verdict == Verdict::Agree).count() > encodings.len() * 3 / 4);
    let mnemonic = |text: &str| text.split(' ').next().unwrap().to_owned();
    let difference = |verdict| match verdict {
        Verdict::Differs { what, ours, theirs } => Some((what, format!("{} {}", mnemonic(&ours), mnemonic(&theirs)))),
        _ => None,
    };
    verdicts.into_iter().filter_map(difference).collect()
}

#[test]
fn a_sweep_starts_with_every_halfword() {
    let (mut random, mut bytes) = (Random::seed_from_u64(1), Vec::new());
    (0..Riscv64::EXHAUSTIVE).for_each(|index| Riscv64::space(index, &mut random, &mut bytes));
    assert!(bytes.into_iter().eq((0..=u16::MAX).filter(|half| half & 3 != 3).flat_map(u16::to_le_bytes)));
}

#[test]
fn our_own_commands_agree() {
    for command in ["asm", "disasm", "disasm --no-aliases"] {
        assert_eq!(sweep(open("cat", command, "cat")), BTreeSet::new());
    }
}

/// The manual reserves `c.lui` of zero, and `fcvtmod.w.d` with any mode but `rtz`.
#[test]
fn llvm_differs_only_in_its_own_faults() {
    let faults =
        ["invalid c.lui", "invalid lui", "invalid fcvtmod.w.d"].map(|pair| (Difference::Validity, pair.into()));
    let differences = sweep(Checker::open(&Tool::LlvmMc).unwrap());
    assert!(differences.is_subset(&faults.into()), "{differences:?}");
}

#[test]
fn we_read_every_name_that_llvm_has_for_a_csr() {
    let source: String = (0..4096).map(|csr| format!("csrr a0, {csr}\n")).collect();
    assert_eq!(verdicts(&mut Checker::open(&Tool::LlvmMc).unwrap(), &source), ["Agree"; 4096].join(" "));
}

#[test]
fn a_wrong_disassembler_is_caught() {
    let edits = "s/^xor /or /; s/^slli a0, a1, 3/slli a0, a1, 4/; s/^mulh .*/error: no/; s/^and a0, a0,/c.and a0,/";
    let mut checker = open("sed s/^0165$/0565/", "disasm", &format!("sed '{edits}; s/^fence$/error: no/'"));
    let source = "nop; xor a0, a1, a2; slli a0, a1, 3; mulh a0, a1, a2; and a0, a0, a1; .half 0x6501; .word 0x0ff0008f";
    assert_eq!(verdicts(&mut checker, source), "Agree Mnemonic Operands Validity Length Validity Permitted");
}

#[test]
fn a_wrong_assembler_is_caught() {
    let mut checker = open("sed 's/^sub /subw /; s/^rem /bad /; s/^c.ebreak/ebreak/; s/^nop/c.nop/'", "asm", "cat");
    let source = "nop; sub a0, a1, a2; rem a0, a1, a2; c.ebreak; .half 0";
    assert_eq!(verdicts(&mut checker, source), "Agree Encoding Encoding Length Unsupported");
}

#[test]
fn an_extension_that_one_side_lacks_is_not_compared() {
    let mut checker = open("cat", "disasm", "sed 's/^error: invalid.*/vadd.vv v1, v2, v3/; s/^czero.*/error: no/'");
    assert!(!checker.supports(Riscv64::forms_named("czero.eqz")[0]));
    assert_eq!(verdicts(&mut checker, "czero.eqz a0, a1, a2; .word 0x022180d7; nop"), "Unsupported Unsupported Agree");
}

#[test]
fn a_crash_or_a_hang_is_pinned_on_its_encoding() {
    let source = "nop; li a0, 1; li a0, 2; ret; li a0, 3; li a0, 4";
    let mut dies = open("sed /^13052000$/Q", "disasm", "cat");
    assert_eq!(verdicts(&mut dies, source), "Agree Agree Crash Agree Agree Agree");
    let mut loses_a_line = open("sed /^13052000$/d", "disasm", "cat");
    assert_eq!(verdicts(&mut loses_a_line, source), "Agree Agree Crash Agree Agree Agree");
    let mut hangs = open("sed '/^67800000$/e sleep 600'", "disasm", "cat");
    assert_eq!(verdicts(&mut hangs, source), "Agree Agree Agree Hang Agree Agree");
}

#[test]
fn a_tool_that_checks_nothing_is_refused() {
    for (command, cause) in
        [("sed 's/.*/error: no/'", "`error: no`"), ("cat", "neither"), ("exit 3", "status 3"), ("yes", "lines")]
    {
        let error = Checker::<Riscv64>::open(&Tool::Command(command.into())).err().unwrap();
        assert!(format!("{error:#}").contains(cause), "{error:#}");
    }
}
