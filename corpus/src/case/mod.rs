//! The case file: a program, its state, and what must hold at its end. `docs/cases.md` defines the format.

mod document;
mod expect;
mod fault;
mod labels;
mod number;
mod race;
mod read;
pub(crate) mod wasm;
mod write;

use std::time::{Duration, Instant};

use emu::{Isa, Machine, Stop};

pub use document::{CaseError, Document, MAX_FILE_BYTES};
pub use expect::{Expect, ExpectedRegister};
pub use fault::{Fault, Output};
pub use number::in_hex;

use crate::{Setup, Start};

/// The newest version of the format.
const FORMAT: u64 = 1;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case<S: Start = Setup> {
    pub title: Option<String>,
    pub source: Option<String>,
    pub setup: S,
    pub expect: S::Expect,
    /// Why `expect` does not hold yet.
    pub expected_failure: Option<String>,
    pub fault: Option<Fault>,
}

/// When to give up on a case that may never end.
#[derive(Clone, Copy, Debug)]
pub struct Patience {
    pub instructions: u64,
    /// Some instructions are slow, such as a store into code.
    pub time: Option<Duration>,
}

impl Patience {
    pub const DEFAULT: Self = Self { instructions: 250_000_000, time: Some(Duration::from_millis(1500)) };
    /// For what is run again and again. Only instructions that each take very long reach its time.
    pub const BRIEF: Self = Self { instructions: 1 << 24, time: Some(Duration::from_secs(5)) };

    /// Exactly so many instructions, however long they take.
    pub fn of(instructions: Option<u64>) -> Option<Self> {
        instructions.map(|instructions| Self { instructions, time: None })
    }

    /// Runs in slices through `resume`, which is given the length of each.
    pub fn run<I: Isa>(self, machine: &mut Machine<I>, mut resume: impl FnMut(&mut Machine<I>, u64) -> Stop) -> Stop {
        self.slices(machine.executed, |slice| {
            let stop = resume(machine, slice);
            (stop, (stop == Stop::Limit).then_some(machine.executed))
        })
    }

    /// `resume` says how it has stopped, and if it can go on, how many instructions have been executed by then.
    pub(crate) fn slices<T>(self, mut executed: u64, mut resume: impl FnMut(u64) -> (T, Option<u64>)) -> T {
        // The last instructions of a slice are slow, so there is only one unless the clock is watched.
        let deadline = self.time.map(|time| Instant::now() + time);
        let slice = if deadline.is_some() { 1 << 17 } else { u64::MAX };
        loop {
            match resume(self.instructions.saturating_sub(executed).min(slice)) {
                (_, Some(count)) if count < self.instructions && deadline.is_none_or(|end| Instant::now() <= end) => {
                    executed = count;
                }
                (stop, _) => return stop,
            }
        }
    }
}

impl<S: Start> Case<S> {
    pub fn new(setup: S) -> Self {
        Self { title: None, source: None, setup, expect: S::Expect::default(), expected_failure: None, fault: None }
    }

    /// Why the case fails, given why `[expect]` does. Empty if it passes.
    pub fn verdict(&self, failures: Vec<String>) -> Vec<String> {
        match &self.expected_failure {
            None => failures,
            Some(_) if failures.is_empty() => vec!["[expect] holds, so remove `expected_failure`".into()],
            Some(_) => Vec::new(),
        }
    }
}

impl Case {
    /// Why the case fails, given how `machine` ended. Empty if it passes.
    pub fn failures<I: Isa>(&self, machine: &Machine<I>, stop: Stop) -> Vec<String> {
        self.verdict(self.expect.failures(machine, stop))
    }
}
