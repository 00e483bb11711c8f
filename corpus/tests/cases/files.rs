//! The cases and the known faults hold on our interpreter.

use std::collections::HashSet;

use decoders::Encoding;
use emu::{Behaviours, Isa, Trap, Value};
use isadiff_corpus::case::Expect;
use isadiff_corpus::generate::Steering;
use isadiff_corpus::{Case, known_faults, machine};

use crate::{failures_on, files_in, files_of, for_each_isa, read_as};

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
    // `tests/wasm` reads these.
    files.retain(|(path, _)| !path.contains("/wasm32/"));
    assert!(files.is_empty(), "no test reads {}", files[0].0);
}

fn cases_execute_what_needs_one<I: Steering>() {
    let (mut executed, mut machine) = (HashSet::new(), machine::<I>().unwrap());
    // The two byte orders of an ISA share their meanings.
    let of_twin =
        files_in("cases").into_iter().filter(|(path, _)| !path.contains("/race-")).filter_map(|(path, text)| {
            let twin = I::TWIN.filter(|&twin| path.split('/').nth(2) == Some(twin) && !text.contains("\ncode"))?;
            Some((path, text.replace(&format!("isa = {twin:?}"), &format!("isa = {:?}", I::NAME))))
        });
    for (_, text) in files_of::<I>().into_iter().chain(of_twin) {
        let setup = read_as::<I>(&text).setup;
        setup.load(setup.span(), &mut machine);
        machine.observe(10_000, |step, _| {
            let is_cut_short = step.behaviours.intersects(Behaviours::ILLEGAL | Behaviours::INACCESSIBLE)
                || step.behaviours.contains(Behaviours::MISALIGNED | Behaviours::TRAP);
            executed.extend(step.insn.filter(|_| !is_cut_short).map(|insn| insn.form.id));
        });
    }
    for extension in I::WITHOUT_ORACLE {
        assert!(I::forms().iter().any(|form| form.extensions[0] == *extension), "{extension} has no forms");
    }
    let missed = I::forms().iter().filter(|form| I::needs_case(form) && !executed.contains(&form.id));
    assert_eq!(missed.map(|form| form.mnemonic).collect::<Vec<_>>(), [""; 0], "no case executes these");
}

#[test]
fn cases_execute_each_form_that_no_oracle_does() {
    for_each_isa!(cases_execute_what_needs_one::<I>());
}

#[test]
fn the_built_in_faults_are_the_files() {
    let mut built_in: Vec<_> =
        known_faults().map(|(path, bytes)| (path, str::from_utf8(bytes).unwrap().into())).collect();
    built_in.sort();
    assert_eq!(built_in, files_in("faults"));
}
