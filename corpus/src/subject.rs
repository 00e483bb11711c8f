//! An ISA as campaigns, replays and the shrinker see it. The register machines share one implementation, and
//! WebAssembly has the other.

use std::fmt::Debug;
use std::io;

use decoders::Form;
use emu::{Machine, Register, Stop};

use crate::case::{CaseError, Document, Expect, Patience};
use crate::generate::Steering;
use crate::{Case, Setup};

/// A program and its input.
pub trait Start: Clone + Debug + Eq + Send + Sync + 'static {
    /// What can be said of its end.
    type Expect: Clone + Debug + Default + Eq + Send + Sync;
}

pub trait Subject: 'static {
    type Setup: Start;
    /// What is worth keeping from one run to the next.
    type Machine;

    fn name() -> &'static str;
    fn other_names() -> &'static [&'static str];

    /// The ISA that differs from this one in nothing but byte order.
    fn twin() -> Option<&'static str> {
        None
    }

    /// Whether `name` is one of its names, in any letter case.
    fn answers_to(name: &str) -> bool {
        Self::other_names().iter().chain([&Self::name()]).any(|known| known.eq_ignore_ascii_case(name.trim()))
    }

    fn all_forms() -> &'static [Form];

    /// The forms that a user means by `name`.
    fn forms_meant(name: &str) -> Vec<&'static Form>;

    /// Whether cases from the specification stand in for an oracle on `form`.
    fn has_case(_form: &Form) -> bool {
        false
    }

    fn read_case(document: &Document) -> Result<Case<Self::Setup>, CaseError>;
    fn write_case(case: &Case<Self::Setup>) -> String;

    fn new_machine() -> io::Result<Self::Machine>;

    /// Why our interpreter fails `case`. Empty if it passes.
    fn failures(case: &Case<Self::Setup>, machine: &mut Self::Machine, patience: Patience) -> io::Result<Vec<String>>;

    /// A case that expects our answer, in all that the run changes and in `registers`.
    fn case_of(setup: Self::Setup, registers: &[Register]) -> io::Result<Case<Self::Setup>>;

    /// The simplest setup that can be reached from `start` while `holds` stays true.
    fn shrink(start: Self::Setup, holds: &mut dyn FnMut(&Self::Setup) -> bool) -> io::Result<Self::Setup>;
}

impl Start for Setup {
    type Expect = Expect;
}

impl<I: Steering> Subject for I {
    type Setup = Setup;
    type Machine = Machine<I>;

    fn name() -> &'static str {
        I::NAME
    }

    fn other_names() -> &'static [&'static str] {
        I::OTHER_NAMES
    }

    fn twin() -> Option<&'static str> {
        I::TWIN
    }

    fn all_forms() -> &'static [Form] {
        I::forms()
    }

    fn forms_meant(name: &str) -> Vec<&'static Form> {
        I::select_forms(name)
    }

    fn has_case(form: &Form) -> bool {
        I::needs_case(form)
    }

    fn read_case(document: &Document) -> Result<Case, CaseError> {
        Case::read::<I>(document)
    }

    fn write_case(case: &Case) -> String {
        case.to_toml::<I>()
    }

    fn new_machine() -> io::Result<Machine<I>> {
        crate::machine()
    }

    fn failures(case: &Case, machine: &mut Machine<I>, patience: Patience) -> io::Result<Vec<String>> {
        case.setup.load(case.setup.span(), machine);
        let stop = patience.run(machine, Machine::run);
        Ok(case.failures(machine, stop))
    }

    fn case_of(setup: Setup, registers: &[Register]) -> io::Result<Case> {
        let mut machine = crate::machine::<I>()?;
        setup.load(setup.span(), &mut machine);
        let (stop, case) = (Patience::BRIEF.run(&mut machine, Machine::run), Case::new(setup));
        Ok(match stop {
            Stop::Limit => Case { expected_failure: Some("it never ends; only its text is checked".into()), ..case },
            _ => Case { expect: Expect::of_run(&case.setup, &machine, stop, registers), ..case },
        })
    }

    fn shrink(start: Setup, holds: &mut dyn FnMut(&Setup) -> bool) -> io::Result<Setup> {
        Ok(crate::shrink::shrink::<I>(start, &mut crate::machine()?, holds))
    }
}
