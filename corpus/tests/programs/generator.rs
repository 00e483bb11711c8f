//! What holds for every generated program.

use std::collections::HashSet;

use decoders::riscv::Riscv64;
use decoders::{Encoding, Form, Syntax, listing};
use emu::{Behaviours, Effect, Machine, Permissions, Step, Stop};
use isadiff_corpus::generate::{ARENA, DATA_PAGES, Generator, MAX_LENGTH, Program, Recipe, Steering, WINDOW_BYTES};
use isadiff_corpus::machine;

use crate::{everything, programs};

/// Runs with all the data mapped, as a campaign does.
fn observe(program: &Program, state: u64, machine: &mut Machine<Riscv64>, mut each: impl FnMut(&Step)) -> Stop {
    program.setup::<Riscv64>(state).load(program.span(), machine);
    machine.memory.map(DATA_PAGES, Permissions::READ | Permissions::WRITE);
    machine.observe(4 * program.code.len() as u64, |step, _| each(step))
}

#[test]
fn a_program_follows_from_its_seed_and_index_alone() {
    let indices = || (0..300).chain([8191, 8192, 1 << 40, u64::MAX]);
    let setups = |program: &Program| [0, 1, 77].map(|state| program.setup::<Riscv64>(state));
    let forwards: Vec<_> = programs(1, everything(1..=24), indices()).map(|program| setups(&program)).collect();

    let (mut generator, mut reused) = (Generator::<Riscv64>::new(1, everything(1..=24)), Program::default());
    for (index, expected) in indices().rev().zip(forwards.iter().rev()) {
        generator.generate(index, &mut reused);
        assert!(setups(&reused) == *expected, "program {index}");
        assert!(expected[0].registers != expected[1].registers, "the states of program {index}");
    }
}

#[test]
fn seeds_and_indices_give_different_programs() {
    let all = (0..10).flat_map(|seed| programs(seed, everything(8..=8), 0..200));
    // One that keeps to a row without operands can recur.
    assert!(all.map(|program| program.code).collect::<HashSet<_>>().len() > 1990);
}

#[test]
fn a_program_ends_within_its_code_and_its_window() {
    let mut machine = machine().unwrap();
    let jumps = ["jal", "jalr", "c.jr", "c.jalr", "c.j", "c.beqz", "bgeu", "c.lwsp", "c.addi16sp", "c.sd", "amocas.q"];
    let jumps: Vec<_> = jumps.into_iter().flat_map(Riscv64::forms_named).collect();
    let recipes = [
        (everything(1..=24), 20_000),
        (Recipe::new::<Riscv64>(&jumps, 1..=24, true), 5000),
        (everything(MAX_LENGTH..=MAX_LENGTH), 4),
    ];
    for (program, state) in recipes.into_iter().flat_map(|(recipe, count)| programs(2, recipe, 0..count)).zip(0..) {
        let (code, text) = (program.span(), || listing::<Riscv64>(&program.code));
        let window = program.window.map_or(0..0, |start| start..start + WINDOW_BYTES as u64);
        let starts: HashSet<_> = Riscv64::split(&program.code).map(|(offset, _)| code.start + offset as u64).collect();
        let is_allowed =
            |at| window.contains(&at) || code.contains(&at) || !ARENA.contains(&at) && !DATA_PAGES.contains(&at);
        assert!(ARENA.start <= code.start && code.end < ARENA.end);
        for state in state..state + if program.window.is_some() { 8 } else { 2 } {
            let stop = observe(&program, state, &mut machine, |step| {
                assert!(starts.contains(&step.pc), "state {state} goes to {:#x} in\n{}", step.pc, text());
                for effect in &step.effects {
                    match *effect {
                        Effect::Load { address, size }
                        | Effect::Store { address, size }
                        | Effect::Touch { address, size } => {
                            let stays = (0..size as u64).all(|offset| is_allowed(address.wrapping_add(offset)));
                            assert!(stays, "state {state} reaches {address:#x} at {:#x} in\n{}", step.pc, text());
                        }
                        Effect::Write { word, .. } => {
                            assert!(!Riscv64::SPARES[program.spares].contains(&word), "a spare in\n{}", text());
                        }
                        Effect::Read { .. } | Effect::Accrue { .. } => {}
                    }
                }
            });
            assert_ne!(stop, Stop::Limit, "state {state} of\n{}", text());
        }
    }
}

#[test]
fn a_recipe_without_extras_holds_nothing_else() {
    let alone = Riscv64::forms().iter().map(|form| vec![form]);
    for forms in alone.chain(["Zfa", "Zcb", "lr", "I"].map(Riscv64::select_forms)) {
        for program in programs(3, Recipe::new::<Riscv64>(&forms, 1..=12, false), 0..100) {
            let rows: Vec<_> = Riscv64::instructions(&program.code).map(|(.., insn)| insn.unwrap().form).collect();
            // `packw` with `x0` is also `zext.h`.
            let is_listed = |row: &&Form| forms.iter().any(|form| form.id == row.id || row.within == Some(form.id));
            assert!((1..=12).contains(&rows.len()), "{} instructions", rows.len());
            assert!(rows.iter().all(is_listed), "{}:\n{}", forms[0].mnemonic, listing::<Riscv64>(&program.code));
        }
    }
}

#[test]
fn every_form_and_behaviour_is_reached() {
    let (mut machine, mut completed, mut seen) = (machine().unwrap(), HashSet::new(), Behaviours::empty());
    for (program, state) in programs(4, everything(16..=16), 0..20_000).zip(0..) {
        observe(&program, state, &mut machine, |step| {
            let counts = |form: &_| !step.behaviours.contains(Behaviours::TRAP) || Riscv64::TRAPS.contains(form);
            completed.extend(step.insn.map(|insn| insn.form.id).filter(counts));
            seen |= step.behaviours;
        });
    }
    let missed = Riscv64::forms().iter().filter(|form| !completed.contains(&form.id));
    assert_eq!(missed.map(|form| form.mnemonic).collect::<Vec<_>>(), [""; 0]);
    assert_eq!(seen.complement(), Behaviours::empty());
}
