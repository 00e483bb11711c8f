//! The case file: a program, its state, and what must hold at its end. `docs/cases.md` defines the format.

mod document;
mod expect;
mod fault;
mod number;
mod read;
mod write;

use std::time::{Duration, Instant};

use emu::{Isa, Machine, Stop};

pub use document::{CaseError, Document, MAX_FILE_BYTES};
pub use expect::{Expect, ExpectedRegister};
pub use fault::{Fault, Output};
pub use number::in_hex;

use crate::Setup;

/// The newest version of the format.
const FORMAT: u64 = 1;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub title: Option<String>,
    pub source: Option<String>,
    pub setup: Setup,
    pub expect: Expect,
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

    /// Exactly so many instructions, however long they take.
    pub fn of(instructions: Option<u64>) -> Option<Self> {
        instructions.map(|instructions| Self { instructions, time: None })
    }

    /// Runs in slices through `resume`, which is given the length of each.
    pub fn run<I: Isa>(self, machine: &mut Machine<I>, mut resume: impl FnMut(&mut Machine<I>, u64) -> Stop) -> Stop {
        // The last instructions of a slice are slow, so there is only one unless the clock is watched.
        let (start, slice) = (Instant::now(), if self.time.is_some() { 1 << 17 } else { u64::MAX });
        loop {
            let stop = resume(machine, self.instructions.saturating_sub(machine.executed).min(slice));
            let waited = self.time.is_some_and(|time| start.elapsed() > time);
            if stop != Stop::Limit || machine.executed >= self.instructions || waited {
                return stop;
            }
        }
    }
}

impl Case {
    pub fn new(setup: Setup) -> Self {
        Self { title: None, source: None, setup, expect: Expect::default(), expected_failure: None, fault: None }
    }

    /// Why the case fails, given how `machine` ended. Empty if it passes.
    pub fn failures<I: Isa>(&self, machine: &Machine<I>, stop: Stop) -> Vec<String> {
        match (self.expect.failures(machine, stop), &self.expected_failure) {
            (failures, None) => failures,
            (failures, Some(_)) if failures.is_empty() => vec!["[expect] holds, so remove `expected_failure`".into()],
            (_, Some(_)) => Vec::new(),
        }
    }
}
