//! Makes a case smaller for as long as a predicate holds. It knows no oracle.

mod code;
mod state;
pub mod wasm;

use emu::{Isa, Machine};

use crate::Setup;

/// The best so far, and the test that a better one must pass.
pub struct Shrinker<'a, T> {
    pub best: T,
    holds: &'a mut dyn FnMut(&T) -> bool,
    gains: usize,
}

impl<T: PartialEq> Shrinker<'_, T> {
    /// Runs `passes` over `start` until they gain nothing more.
    pub fn run(start: T, holds: &mut dyn FnMut(&T) -> bool, mut passes: impl FnMut(&mut Shrinker<T>)) -> T {
        let mut shrinker = Shrinker { best: start, holds, gains: 1 };
        while std::mem::take(&mut shrinker.gains) > 0 {
            passes(&mut shrinker);
        }
        shrinker.best
    }

    /// Keeps `candidate`, which must be simpler than the best, if the predicate holds for it.
    pub fn offer(&mut self, candidate: impl Into<Option<T>>) -> bool {
        let better = candidate.into().filter(|candidate| *candidate != self.best && (self.holds)(candidate));
        self.gains += usize::from(better.is_some());
        better.map(|better| self.best = better).is_some()
    }

    /// Offers to do away with runs of `count` parts, the longest first. It goes backwards, so `without` may renumber
    /// the parts after those that it removes.
    pub fn remove_runs(
        &mut self,
        count: impl Fn(&T) -> usize,
        without: impl Fn(&T, std::ops::Range<usize>) -> Option<T>,
    ) {
        let mut size = count(&self.best);
        while size > 0 {
            let mut end = count(&self.best);
            while end > 0 {
                let start = end.saturating_sub(size);
                self.offer(without(&self.best, start..end));
                end = start;
            }
            size = if size == 1 { 0 } else { size.div_ceil(2) };
        }
    }
}

/// The simplest setup that can be reached from `start` while `holds` stays true. `machine` is for scratch work.
pub fn shrink<I: Isa>(start: Setup, machine: &mut Machine<I>, mut holds: impl FnMut(&Setup) -> bool) -> Setup {
    Shrinker::run(start, &mut holds, |shrinker| {
        code::skip_ahead(shrinker, machine);
        code::drop_instructions::<I>(shrinker);
        state::drop_parts::<I>(shrinker);
        code::simplify_operands::<I>(shrinker);
        state::simplify_values::<I>(shrinker);
    })
}
