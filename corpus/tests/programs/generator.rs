//! What holds for every generated program.

use std::collections::HashSet;

use decoders::{Form, listing};
use emu::{Behaviours, Effect, Machine, Permissions, Step, Stop};
use isadiff_corpus::generate::{ARENA, DATA_PAGES, Generator, MAX_LENGTH, Program, Quirks, Recipe, Steering};
use isadiff_corpus::machine;

use crate::{comparable, everything, guided_programs, programs};

/// Makes a test for each ISA of each of these functions.
macro_rules! for_each_isa {
    ($($test:ident)*) => {$(
        mod $test {
            for_each_isa!($test:
                riscv64 riscv::Riscv64, aarch64 aarch64::Aarch64, x86_64 x86::X86_64,
                ppc64 ppc::Ppc64, ppc64le ppc::Ppc64le, loongarch64 loongarch::Loongarch64
            );
        }
    )*};
    ($test:ident: $($name:ident $module:ident::$isa:ident),*) => {$(
        #[test]
        fn $name() {
            super::$test::<decoders::$module::$isa>();
        }
    )*};
}

for_each_isa! {
    a_program_follows_from_its_seed_and_index_alone
    seeds_and_indices_give_different_programs
    a_program_ends_within_its_code_and_its_window
    a_recipe_without_extras_holds_nothing_else
    every_form_is_reached_and_few_executions_are_discarded
    the_fast_and_the_observed_interpreter_end_alike
}

/// With all the data mapped, as in a campaign.
fn load<I: Steering>(program: &Program, state: u64, machine: &mut Machine<I>) {
    program.setup::<I>(state).load(program.span(), machine);
    machine.memory.map(DATA_PAGES, Permissions::READ | Permissions::WRITE);
}

fn observe<I: Steering>(program: &Program, state: u64, machine: &mut Machine<I>, mut each: impl FnMut(&Step)) -> Stop {
    load(program, state, machine);
    machine.observe(4 * program.code.len() as u64, |step, _| each(step))
}

fn a_program_follows_from_its_seed_and_index_alone<I: Steering>() {
    let indices = || (0..300).chain([8191, 8192, 1 << 40, u64::MAX]);
    let setups = |program: &Program| [0, 1, 77].map(|state| program.setup::<I>(state));
    let forwards: Vec<_> =
        programs::<I>(1, everything::<I>(1..=24), indices()).map(|program| setups(&program)).collect();

    let (mut generator, mut reused) = (Generator::<I>::new(1, everything::<I>(1..=24)), Program::default());
    for (index, expected) in indices().rev().zip(forwards.iter().rev()) {
        generator.generate(index, &mut reused);
        assert!(setups(&reused) == *expected, "program {index}");
        assert!(expected[0].registers != expected[1].registers, "the states of program {index}");
    }
}

fn seeds_and_indices_give_different_programs<I: Steering>() {
    let recipe = everything::<I>(8..=8);
    let all = (0..10).flat_map(|seed| programs::<I>(seed, recipe.clone(), 0..200));
    // One that keeps to a row without operands can recur.
    assert!(all.map(|program| program.code).collect::<HashSet<_>>().len() > 1990);
}

fn a_program_ends_within_its_code_and_its_window<I: Steering>() {
    let mut machine = machine::<I>().unwrap();
    let is_risky = |form: &&Form| {
        let steers = |operand: &decoders::Operand| {
            use decoders::{Access, Data, Role::*};
            match operand.role {
                Register(access, Data::Address { .. }) => {
                    access.contains(Access::WRITE) || form.id.0.is_multiple_of(16)
                }
                role => matches!(role, Target | Literal(_) | Register(_, Data::Code)),
            }
        };
        form.operands.iter().chain(form.implied).any(steers) || !I::quirks(form).is_empty()
    };
    let risky: Vec<_> = comparable::<I>().into_iter().filter(is_risky).collect();
    let recipes = [
        (everything::<I>(1..=24), 15_000),
        (Recipe::new::<I>(&risky, 1..=24, true), 10_000),
        (everything::<I>(MAX_LENGTH..=MAX_LENGTH), 4),
    ];
    for (program, state) in
        recipes.into_iter().flat_map(|(recipe, count)| guided_programs::<I>(2, recipe, count)).zip(0..)
    {
        let (code, text) = (program.span(), || listing::<I>(&program.code));
        let starts: HashSet<_> = I::split(&program.code).map(|(offset, _)| code.start + offset as u64).collect();
        // An oracle has memory of its own in most other places.
        let is_unmapped = |at: u64| {
            let near = DATA_PAGES.start - (1 << 16)..DATA_PAGES.end + (1 << 16);
            !DATA_PAGES.contains(&at)
                && (near.contains(&at) || !(1 << 20..0xffff_0000).contains(&(at & 0xffff_ffff)) || at >> 56 != 0)
        };
        let is_allowed = |at| program.window.contains(&at) || code.contains(&at) || is_unmapped(at);
        let floats = |state| program.setup::<I>(state).registers.0[I::FLOATS.start.into()..I::WORDS].to_vec();
        assert!(program.uses_floats || floats(0) == floats(1), "the floats vary in\n{}", text());
        assert!(ARENA.start <= code.start && code.end < ARENA.end);
        for state in state..state + if program.window.is_empty() { 2 } else { 6 } {
            let stop = observe(&program, state, &mut machine, |step| {
                assert!(starts.contains(&step.pc), "state {state} goes to {:#x} in\n{}", step.pc, text());
                for effect in &step.effects {
                    match *effect {
                        Effect::Load { address, size }
                        | Effect::Store { address, size }
                        | Effect::Touch { address, size } => {
                            let stays = (0..size as u64).all(|offset| is_allowed(address.wrapping_add(offset)));
                            let (at, window) = (step.pc - code.start, &program.window);
                            assert!(
                                stays,
                                "state {state} reaches {address:#x}, not {window:#x?}, at byte {at} of\n{}",
                                text()
                            );
                        }
                        Effect::Write { word, .. } => {
                            let is_spare = I::INTEGERS.contains(&word) && I::SPARES[program.spares].contains(&word);
                            assert!(!is_spare, "a spare in\n{}", text());
                        }
                        Effect::Read { .. } | Effect::Accrue { .. } => {}
                    }
                }
            });
            assert_ne!(stop, Stop::Limit, "state {state} of\n{}", text());
        }
    }
}

fn a_recipe_without_extras_holds_nothing_else<I: Steering>() {
    let all = comparable::<I>();
    let alone = all.iter().step_by(all.len() / 100).map(|&form| vec![form]);
    for forms in alone.chain(all.chunks(all.len() / 5).map(<[_]>::to_vec)) {
        for program in programs::<I>(3, Recipe::new::<I>(&forms, 1..=12, false), 0..50) {
            let rows: Vec<_> = I::instructions(&program.code).map(|(.., insn)| insn.unwrap().form).collect();
            // `packw` with `x0` is also `zext.h`.
            let is_listed = |row: &&Form| forms.iter().any(|form| form.id == row.id || row.within == Some(form.id));
            assert!((1..=12).contains(&rows.len()), "{} instructions", rows.len());
            assert!(rows.iter().all(is_listed), "{}:\n{}", forms[0].mnemonic, listing::<I>(&program.code));
        }
    }
}

fn every_form_is_reached_and_few_executions_are_discarded<I: Steering>() {
    const PROGRAMS: u64 = 30_000;
    let (mut machine, mut completed, mut discarded) = (machine::<I>().unwrap(), HashSet::new(), 0);
    for program in programs::<I>(4, everything::<I>(1..=24), 0..PROGRAMS) {
        let mut forms = Vec::new();
        observe(&program, 0, &mut machine, |step| {
            let counts =
                |form: &&Form| !step.behaviours.contains(Behaviours::TRAP) || I::quirks(form).contains(Quirks::TRAPS);
            forms.extend(step.insn.map(|insn| insn.form).filter(counts).map(|form| form.id));
        });
        completed.extend(forms.into_iter().filter(|_| !machine.open.is_used()));
        discarded += u64::from(machine.open.is_used());
    }
    let missed = comparable::<I>().into_iter().filter(|form| !completed.contains(&form.id));
    assert_eq!(missed.map(|form| form.mnemonic).collect::<Vec<_>>(), [""; 0]);
    assert!(discarded < PROGRAMS / 20, "{discarded} are discarded");
}

/// `ISADIFF_PROGRAMS=1000000` makes a long run. Only a release build has the handlers of pairs.
fn the_fast_and_the_observed_interpreter_end_alike<I: Steering>() {
    let count = std::env::var("ISADIFF_PROGRAMS").map_or(10_000, |count| count.parse().unwrap());
    let mut machine = machine::<I>().unwrap();
    let base: Vec<_> = comparable::<I>().into_iter().filter(|form| form.extensions[0] == I::BASE).collect();
    for recipe in [everything::<I>(1..=24), Recipe::new::<I>(&base, 1..=24, true)] {
        for (program, state) in programs::<I>(5, recipe, 0..count).zip(0..) {
            let [fast, observed] = [true, false].map(|is_fast| {
                load(&program, state, &mut machine);
                // Where nothing is compared, the fast path also takes what leaves bits open.
                machine.tracks_open = state % 2 == 0;
                // The fast path touches only pages that have been touched before.
                for page in DATA_PAGES.step_by(emu::PAGE as usize) {
                    let byte: u8 = machine.memory.load(page).unwrap();
                    machine.memory.store(page, byte).unwrap();
                }
                let stop = if is_fast { machine.run(1 << 20) } else { machine.observe(1 << 20, |_, _| {}) };
                let open: Vec<_> = (0..I::WORDS as u8).map(|word| machine.open.mask(word)).collect();
                (
                    isadiff_corpus::Outcome::of(&machine, stop, [program.window.clone()]),
                    open,
                    machine.open.is_used(),
                    machine.executed,
                )
            });
            assert!(fast == observed, "state {state} of\n{}\n{fast:x?}\n{observed:x?}", listing::<I>(&program.code));
        }
    }
}
