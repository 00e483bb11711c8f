//! Runs targets on all cores until the time or the programs are used up.
//!
//! A program follows from the seed and its index, and of the programs that show a finding the lowest is kept. So the
//! result does not depend on which thread or shard takes which block of indices.

mod clerk;
mod ledger;
mod summary;

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;
use corpus::Subject;
use decoders::Form;

pub use clerk::Clerk;
pub use ledger::{Finding, Ledger, Witness, write_new};
pub use summary::{Run, Summary, Tally};

use crate::OracleName;

/// After the time is up, what has been found may take this much longer to pin down.
const GRACE: Duration = Duration::from_secs(5);
/// Even a short run is cut into so many blocks, so that every job and shard gets some.
const MIN_BLOCKS: u64 = 256;

/// An ISA with an oracle. Its programs, inputs and outcomes are its own affair.
pub trait Target: Send + Sync {
    fn scope(&self) -> &Scope;

    /// How many programs make a good share of work.
    fn block(&self) -> u64;

    fn worker(&self) -> Result<Box<dyn Worker + '_>>;
}

pub trait Worker {
    /// Checks the programs with these indices, and tells `clerk` all about it.
    fn check(&mut self, programs: Range<u64>, clerk: &mut Clerk) -> Result<()>;
}

#[derive(Clone)]
pub struct Scope {
    pub isa: &'static str,
    pub oracle: OracleName,
    /// Whether the oracle runs the code, or only reads it.
    pub executes: bool,
    /// The forms that were asked for, and those of them that the oracle knows.
    pub forms: Vec<&'static Form>,
    pub supported: Vec<&'static Form>,
    /// Whether cases from the specification stand in for an oracle on a form.
    pub has_case: fn(&Form) -> bool,
}

impl Scope {
    pub fn new<I: Subject>(
        oracle: &OracleName,
        executes: bool,
        forms: &[&'static Form],
        supported: &[&'static Form],
    ) -> Self {
        let (forms, supported) = (forms.to_vec(), supported.to_vec());
        Self { isa: I::name(), oracle: oracle.clone(), executes, forms, supported, has_case: I::has_case }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

pub struct Campaign<'a> {
    pub targets: Vec<Box<dyn Target>>,
    /// For each target, over all shards.
    pub programs: Option<u64>,
    pub deadline: Option<Instant>,
    pub shard: Shard,
    pub ledger: Ledger,
    pub interrupted: &'a AtomicBool,
}

/// How far a target has come.
#[derive(Default)]
struct Progress {
    blocks: u64,
    spent: Duration,
    tally: Tally,
}

impl Campaign<'_> {
    /// Works on every thread of the current pool. `report` is told each block's tally.
    pub fn run(&self, report: impl Fn(&Tally) + Sync) -> (Vec<Run>, Result<()>) {
        let progress = Mutex::new(self.targets.iter().map(|_| Progress::default()).collect::<Vec<_>>());
        let results = rayon::broadcast(|_| {
            self.work(&progress, &report).inspect_err(|_| self.interrupted.store(true, Ordering::Relaxed))
        });
        let progress = progress.into_inner().unwrap_or_else(PoisonError::into_inner);
        let runs = self
            .targets
            .iter()
            .zip(progress)
            .map(|(target, progress)| Run { scope: target.scope().clone(), tally: progress.tally });
        (runs.collect(), results.into_iter().collect())
    }

    fn work(&self, progress: &Mutex<Vec<Progress>>, report: &(impl Fn(&Tally) + Sync)) -> Result<()> {
        let mut workers: Vec<Option<(Box<dyn Worker>, Clerk)>> = self.targets.iter().map(|_| None).collect();
        while let Some((which, programs)) = self.next_block(progress) {
            let (target, started) = (&self.targets[which], Instant::now());
            let (worker, clerk) = match &mut workers[which] {
                Some(known) => known,
                vacant => vacant.insert((target.worker()?, Clerk::new(self, which))),
            };
            let checked = worker.check(programs, clerk);
            let tally = clerk.hand_in()?;
            report(&tally);
            let progress = &mut locked(progress)[which];
            progress.spent += started.elapsed();
            progress.tally.add(tally);
            checked?;
        }
        Ok(())
    }

    /// The next block of the target that has had the least time.
    fn next_block(&self, progress: &Mutex<Vec<Progress>>) -> Option<(usize, Range<u64>)> {
        let mut progress = locked(progress);
        let block = |which: usize| {
            let limit = self.programs.unwrap_or(u64::MAX);
            let size = self.targets[which].block().min(limit / MIN_BLOCKS.max(self.shard.count)).max(1);
            let start = progress[which]
                .blocks
                .saturating_mul(self.shard.count)
                .saturating_add(self.shard.index)
                .saturating_mul(size);
            (start < limit).then(|| (which, start..limit.min(start.saturating_add(size))))
        };
        let (which, programs) = (0..progress.len())
            .filter_map(block)
            .min_by_key(|&(which, _)| (progress[which].spent, progress[which].blocks))?;
        progress[which].blocks += 1;
        (!self.is_past(Duration::ZERO)).then_some((which, programs))
    }

    fn is_past(&self, grace: Duration) -> bool {
        self.interrupted.load(Ordering::Relaxed)
            || self.deadline.is_some_and(|deadline| Instant::now() > deadline + grace)
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
