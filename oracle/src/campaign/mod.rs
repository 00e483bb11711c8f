//! Runs targets on all cores until the time or the programs are used up, and keeps the campaign in a folder.
//!
//! Program indices are cut into blocks, and what a block gives follows from the seed alone. Counts add up in any order,
//! and of the programs that show a finding the lowest is kept. So the result does not depend on which thread, shard or
//! sitting takes which block.

mod clerk;
mod files;
mod folder;
mod ledger;
mod merge;
mod recheck;
mod record;
mod schedule;
mod summary;
mod tally;

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use corpus::Subject;
use decoders::Form;

pub use clerk::Clerk;
pub use files::{replace, write_new};
pub use folder::{Contents, Folder};
use ledger::Ledger;
pub use merge::{Merged, Part, Status};
pub use recheck::with_rechecks;
pub use record::{Forms, Known, Manifest, Moment, Progress, Record, Run, Shard, Witness};
use schedule::Schedule;
pub use summary::{Finding, Listed, Summary, Unchecked};
pub use tally::Tally;

use crate::OracleName;

/// After the time is up, what has been found may take this much longer to pin down.
const GRACE: Duration = Duration::from_secs(5);
/// The least and the most time between two saves of the progress.
const SAVES: [Duration; 2] = [Duration::from_millis(250), Duration::from_secs(10)];

/// An ISA with an oracle. Its programs, inputs and outcomes are its own affair.
pub trait Target: Send + Sync {
    fn scope(&self) -> &Scope;

    /// How many programs a thread checks before it turns to another target.
    fn slice(&self) -> u64;

    /// How many programs may learn from each other. One worker gets them all, in order.
    fn block(&self) -> u64 {
        self.slice()
    }

    fn worker(&self) -> Result<Box<dyn Worker + '_>>;
}

pub trait Worker {
    /// Forgets all that it has learnt, since a block begins.
    fn forget(&mut self) {}

    /// Checks the programs with these indices, and tells `clerk` all about it.
    fn check(&mut self, programs: Range<u64>, clerk: &mut Clerk) -> Result<()>;
}

#[derive(Clone)]
pub struct Scope {
    pub isa: &'static str,
    pub oracle: OracleName,
    pub version: Option<String>,
    /// Whether the oracle runs the code, or only reads it.
    pub executes: bool,
    /// The ISA's forms, those that were asked for, and those of them that the oracle knows.
    pub all_forms: &'static [Form],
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
        Self {
            isa: I::name(),
            oracle: oracle.clone(),
            version: oracle.version::<I>(),
            executes,
            all_forms: I::all_forms(),
            forms: forms.to_vec(),
            supported: supported.to_vec(),
            has_case: I::has_case,
        }
    }
}

/// One sitting of a campaign.
pub struct Campaign<'a> {
    targets: Vec<Box<dyn Target>>,
    manifest: Manifest,
    schedule: Mutex<Schedule>,
    ledger: Ledger,
    started: Instant,
    /// The seconds of earlier sittings.
    earlier: f64,
    deadline: Option<Instant>,
    interrupted: &'a AtomicBool,
}

impl<'a> Campaign<'a> {
    /// Goes on from `record`, for `time` at most.
    pub fn new(
        targets: Vec<Box<dyn Target>>,
        Record { manifest, mut progress, witnesses }: Record,
        folder: Option<Folder>,
        time: Option<Duration>,
        interrupted: &'a AtomicBool,
    ) -> Result<Self> {
        let runs = runs_of(&targets);
        if progress.runs.is_empty() {
            progress.runs.clone_from(&runs);
        }
        let names = |runs: &[Run]| Vec::from_iter(runs.iter().map(|run| run.prefix.as_str())).join(", ");
        let (then, now) = (names(&progress.runs), names(&runs));
        ensure!(
            then == now,
            "the campaign has checked {}, but this machine has {now}",
            decoders::text::printable(&then)
        );
        progress.runs.iter_mut().zip(&runs).for_each(|(run, here)| run.widen(here));
        let (started, earlier) = (Instant::now(), progress.seconds);
        (progress.is_finished, progress.time) = (false, time.map(|time| earlier + time.as_secs_f64()));
        let ledger = Ledger::new(folder, &progress, witnesses);
        let schedule = Schedule::new(progress, &manifest, &targets).into();
        let deadline = time.map(|time| started + time);
        Ok(Self { targets, manifest, schedule, ledger, started, earlier, deadline, interrupted })
    }

    /// Works on every thread of the current pool. `report` is told each slice's tally, and how many findings are new.
    /// What was done is returned even after an error.
    pub fn run(self, report: impl Fn(&Tally, usize) + Sync) -> (Record, Result<()>) {
        let stop_all = |_: &anyhow::Error| self.interrupted.store(true, Ordering::Relaxed);
        let (working, done) = mpsc::channel::<()>();
        let result = std::thread::scope(|threads| {
            // A thread of its own, since every worker may be waiting for an oracle that hangs.
            let saver = threads.spawn(|| self.save_until(done).inspect_err(stop_all));
            let results = rayon::broadcast(|_| self.work(&report).inspect_err(stop_all));
            drop(working);
            results.into_iter().chain([saver.join().expect("it does not panic")]).collect::<Result<()>>()
        });
        let progress = Progress { is_finished: !self.interrupted.load(Ordering::Relaxed), ..self.snapshot() };
        let saved = self.ledger.folder.iter().try_for_each(|folder| folder.save_progress(&progress));
        (Record { manifest: self.manifest, progress, witnesses: self.ledger.witnesses() }, result.and(saved))
    }

    fn work(&self, report: &(impl Fn(&Tally, usize) + Sync)) -> Result<()> {
        let mut workers: Vec<Option<(Box<dyn Worker>, Clerk)>> = self.targets.iter().map(|_| None).collect();
        let mut blocks: Vec<_> = self.targets.iter().map(|_| None).collect();
        while !self.is_past(Duration::ZERO) {
            let Some(which) = locked(&self.schedule).next(&mut blocks) else { break };
            let (target, started) = (&self.targets[which], Instant::now());
            let (worker, clerk) = match &mut workers[which] {
                Some(known) => known,
                vacant => vacant.insert((target.worker()?, Clerk::new(self, which))),
            };
            let mut block = blocks[which].take().expect("the schedule has given one");
            if std::mem::take(&mut block.is_fresh) {
                worker.forget();
            }
            let slice = block.programs.start..block.programs.end.min(block.programs.start + target.slice());
            block.programs.start = slice.end;
            let checked = worker.check(slice, clerk);
            let is_complete = block.programs.is_empty() && checked.is_ok() && !self.is_past(Duration::ZERO);
            let tally = clerk.hand_in()?;
            report(&tally, self.ledger.new_findings());
            locked(&self.schedule).hand_in(which, &block, &tally, started.elapsed(), is_complete);
            blocks[which] = (!is_complete).then_some(block);
            checked?;
        }
        Ok(())
    }

    /// Saves often at first, and then so seldom that it costs nothing.
    fn save_until(&self, done: mpsc::Receiver<()>) -> Result<()> {
        let Some(folder) = &self.ledger.folder else { return Ok(()) };
        while done.recv_timeout((self.started.elapsed() / 4).clamp(SAVES[0], SAVES[1]))
            == Err(RecvTimeoutError::Timeout)
        {
            folder.save_progress(&self.snapshot())?;
        }
        Ok(())
    }

    fn snapshot(&self) -> Progress {
        let progress = locked(&self.schedule).snapshot(self.earlier + self.started.elapsed().as_secs_f64());
        // After the counts, so that every fault that they have is listed.
        Progress { known: self.ledger.known(), ..progress }
    }

    fn is_past(&self, grace: Duration) -> bool {
        self.interrupted.load(Ordering::Relaxed)
            || self.deadline.is_some_and(|deadline| Instant::now() > deadline + grace)
    }
}

/// Where an ISA has several oracles of a kind, the prefixes of the later ones have numbers.
fn runs_of(targets: &[Box<dyn Target>]) -> Vec<Run> {
    let prefixes: Vec<_> =
        targets.iter().map(|it| format!("{}-{}", it.scope().isa, it.scope().oracle.kind())).collect();
    let run = |(which, prefix): (usize, &String)| {
        let number = prefixes[..=which].iter().filter(|other| *other == prefix).count();
        Run::new(targets[which].scope(), if number == 1 { prefix.clone() } else { format!("{prefix}{number}") })
    };
    prefixes.iter().enumerate().map(run).collect()
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
