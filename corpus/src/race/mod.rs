//! Threads that race over shared memory, under sequential consistency. `docs/races.md` is the manual.
//!
//! A thread moves in *turns*, each of which ends with one access to memory (`turn`). `world` numbers the states that
//! turns lead to, `search` walks them, leaving out the orders that `footprints` shows to change nothing, and `judge`
//! holds the ends against the case.

mod atomics;
mod footprints;
mod judge;
mod schedule;
mod search;
#[cfg(test)]
mod tests;
mod turn;
mod world;

use std::fmt;
use std::ops::Range;

use emu::Registers;

pub use atomics::Atomics;
pub use judge::{Judge, Ruling};
pub use schedule::Schedule;
pub use turn::Line;

use crate::case::{Expect, in_hex};
use crate::{Setup, Start};

/// A set of threads is a word.
pub const MAX_THREADS: usize = u64::BITS as usize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Race {
    /// The memory, with all code in its `text`, and the registers that a thread has unless it says otherwise.
    pub shared: Setup,
    pub threads: Vec<Thread>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thread {
    /// Where it starts and where it ends.
    pub span: Range<u64>,
    pub registers: Box<Registers>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outcomes {
    /// Every end fits this.
    pub always: Pattern,
    /// Every end fits one of these, if there are any.
    pub allowed: Vec<Pattern>,
    /// No end fits any of these.
    pub forbidden: Vec<Pattern>,
    /// Each of these fits some end.
    pub possible: Vec<Pattern>,
}

/// Part of an end state.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    /// The registers of each thread.
    pub threads: Vec<Expect>,
    pub memory: Expect,
}

impl Start for Race {
    type Expect = Outcomes;
}

impl Pattern {
    /// Each thing that it names, with its value.
    pub fn items(&self) -> impl Iterator<Item = String> {
        let registers = self.threads.iter().enumerate().flat_map(|(thread, expect)| {
            expect.registers.iter().map(move |it| format!("{thread}.{} = {}", it.name(), in_hex(it.value, 1)))
        });
        registers.chain(self.memory.memory.iter().map(|(at, bytes)| format!("{at:#x} = {}", hex::encode(bytes))))
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.items().collect::<Vec<_>>().join(", "))
    }
}
