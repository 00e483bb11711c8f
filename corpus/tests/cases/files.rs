//! The cases and the known faults hold on our interpreter.

use std::collections::HashSet;

use decoders::Encoding;
use decoders::riscv::Riscv64;
use emu::{Behaviours, Isa, Trap, Value};
use isadiff_corpus::case::Expect;
use isadiff_corpus::{Case, known_faults, machine};

use crate::{failures_on, files_in, files_of, for_each_isa, read, read_as};

/// No oracle that is commonly installed executes these.
const UNCHECKED: [&str; 6] = ["Zabha", "Zacas", "Zawrs", "Zfa", "Zcb", "Zicond"];

/// `expect` with one thing wrong, for each thing in it.
fn spoiled(expect: &Expect) -> Vec<Expect> {
    let mut all = Vec::new();
    let mut spoil = |change: &dyn Fn(&mut Expect)| {
        let mut wrong = expect.clone();
        change(&mut wrong);
        all.push(wrong);
    };
    spoil(&|wrong| wrong.traps = Trap::ALL.into_iter().filter(|trap| !expect.traps.contains(trap)).collect());
    if !expect.traps.is_empty() {
        spoil(&|wrong| wrong.traps.clear());
    }
    for (index, register) in expect.registers.iter().enumerate() {
        let whole = register.register.map_or(u64::MAX.into(), |whole| whole.most() & !Value::from(whole.ones));
        let mask = register.mask.unwrap_or(whole | Value::from(whole == 0));
        for bit in [mask.trailing_zeros(), Value::BITS - 1 - mask.leading_zeros()] {
            spoil(&|wrong| wrong.registers[index].value ^= Value::ONE << bit);
        }
    }
    for (index, (_, bytes)) in expect.memory.iter().enumerate() {
        (0..bytes.len()).for_each(|byte| spoil(&|wrong| wrong.memory[index].1[byte] ^= 1));
    }
    all
}

fn each_passes_until_spoiled<I: Isa>() {
    for (path, text) in files_of::<I>() {
        let case = read_as::<I>(&text);
        assert_eq!(failures_on::<I>(&case), [""; 0], "{path}");
        assert_eq!(case.fault.is_some(), path.starts_with("corpus/faults/"), "only faults have [fault]: {path}");
        for expect in spoiled(&case.expect) {
            let wrong = Case { expect, ..case.clone() };
            assert_eq!(failures_on::<I>(&wrong).len(), 1, "{path} with {:?}", wrong.expect);
        }
    }
}

#[test]
fn each_passes_until_an_expectation_is_spoiled() {
    for_each_isa!(each_passes_until_spoiled::<I>());
}

#[test]
fn each_is_in_the_folder_of_an_isa() {
    let mut files = [files_in("cases"), files_in("faults")].concat();
    for_each_isa!(files.retain(|(path, _)| path.split('/').nth(2) != Some(I::NAME)));
    assert!(files.is_empty(), "no test reads {}", files[0].0);
}

#[test]
fn cases_execute_each_form_that_no_oracle_does() {
    let (mut executed, mut machine) = (HashSet::new(), machine::<Riscv64>().unwrap());
    for (_, text) in files_in("cases/riscv64") {
        let setup = read(&text).setup;
        setup.load(setup.span(), &mut machine);
        machine.observe(10_000, |step, _| {
            executed.extend(step.insn.filter(|_| !step.behaviours.contains(Behaviours::TRAP)).map(|insn| insn.form.id));
        });
    }
    for extension in UNCHECKED {
        let forms: Vec<_> = Riscv64::forms().iter().filter(|form| form.extensions[0] == extension).collect();
        assert!(!forms.is_empty(), "{extension} has no forms");
        forms.iter().for_each(|form| assert!(executed.contains(&form.id), "no case executes {}", form.mnemonic));
    }
}

#[test]
fn the_built_in_faults_are_the_files() {
    let mut built_in: Vec<_> =
        known_faults().map(|(path, bytes)| (path, str::from_utf8(bytes).unwrap().into())).collect();
    built_in.sort();
    assert_eq!(built_in, files_in("faults"));
}
