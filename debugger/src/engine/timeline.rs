//! Time travel: to reach a position, restore the last checkpoint before it and run.

use std::any::Any;
use std::time::{Duration, Instant};

use crate::target::{Alarms, End, Executed, Target};

pub const DEFAULT_HISTORY_BYTES: u64 = 1 << 30;
const MAX_CHECKPOINTS: usize = 1024;
/// How long a run goes between checkpoints, and so about what a step back costs.
const SPACING: Duration = Duration::from_millis(5);
/// Unless checkpoints are slow: they take one part of the time for so many of running.
const RUNNING_SHARE: u32 = 6;
/// A journey leaves a checkpoint so many instructions before its end, for the steps back that tend to follow.
const NEAR: u64 = 1 << 15;
/// The clock is read between slices, which are made to last about so long.
const SLICE: Duration = Duration::from_millis(1);

struct Checkpoint {
    position: u64,
    state: Box<dyn Any>,
    /// Whether the user changed the state here. A run that comes by takes it up, so it is never thinned out.
    is_edit: bool,
}

pub struct Timeline {
    pub(super) target: Box<dyn Target>,
    /// By position. The first is the start.
    checkpoints: Vec<Checkpoint>,
    pub history_limit: u64,
    /// The furthest position that has been reached, and how the program ends there if it does.
    frontier: u64,
    end: Option<End>,
    slice: u64,
    /// The time that the run has taken since it passed a checkpoint, and that the last one took.
    running: Duration,
    cost: Duration,
    /// Asked now and then whether the user wants a run to stop.
    pub interrupted: Box<dyn FnMut() -> bool>,
}

impl Timeline {
    pub fn new(mut target: Box<dyn Target>) -> Self {
        let start = Checkpoint { position: target.position(), state: target.checkpoint(), is_edit: false };
        Self {
            frontier: start.position,
            checkpoints: vec![start],
            target,
            history_limit: DEFAULT_HISTORY_BYTES,
            end: None,
            slice: 1 << 16,
            running: Duration::ZERO,
            cost: Duration::ZERO,
            interrupted: Box::new(|| false),
        }
    }

    pub fn position(&self) -> u64 {
        self.target.position()
    }

    pub fn frontier(&self) -> u64 {
        self.frontier
    }

    /// How the program has ended, if it stands at its end.
    pub fn end(&self) -> Option<&End> {
        self.end.as_ref().filter(|_| self.position() == self.frontier)
    }

    pub fn checkpoints(&self) -> usize {
        self.checkpoints.len()
    }

    /// Whether the user has changed the state at `position`.
    pub fn is_edited(&self, position: u64) -> bool {
        let checkpoint = &self.checkpoints[self.latest(position)];
        checkpoint.is_edit && checkpoint.position == position
    }

    /// How many instructions lie between now and the user's next change.
    pub(super) fn clear_ahead(&self) -> u64 {
        let later = &self.checkpoints[self.latest(self.position()) + 1..];
        later.iter().find(|checkpoint| checkpoint.is_edit).map_or(u64::MAX, |edit| edit.position - self.position())
    }

    pub(super) fn checkpoint_before(&self, position: u64) -> u64 {
        self.checkpoints[self.latest(position.saturating_sub(1))].position
    }

    /// Runs at least one instruction towards `until`, unless the program ends.
    pub(super) fn advance(&mut self, until: u64) {
        let (from, started) = (self.position(), Instant::now());
        let end = self.target.run((until - from).min(self.slice).min(self.clear_ahead()));
        let elapsed = started.elapsed();
        if self.position() - from == self.slice {
            self.slice = if elapsed < SLICE { 2 * self.slice } else { self.slice * 3 / 4 }.clamp(1 << 10, 1 << 24);
        }
        let has_passed_one = self.latest(from) != self.latest(self.position());
        self.running = if has_passed_one { Duration::ZERO } else { self.running + elapsed };
        self.arrive(from, end);
        if self.running > SPACING.max(self.cost * RUNNING_SHARE) {
            self.keep();
        }
    }

    /// Runs one instruction and says what it did. `None` at the end.
    pub fn step(&mut self) -> Option<Executed> {
        let from = self.end().is_none().then(|| self.position())?;
        let (executed, end) = self.target.step();
        self.arrive(from, end);
        (self.position() > from).then_some(executed)
    }

    fn arrive(&mut self, from: u64, end: Option<End>) {
        let position = self.position();
        if position > from && self.is_edited(position) {
            return self.restore(self.latest(position));
        }
        match end {
            Some(End::Failed { position: failed, .. }) if failed < position => {
                self.restore(self.latest(failed));
                self.run_to(failed);
                (self.frontier, self.end) = (failed, end);
            }
            Some(_) => (self.frontier, self.end) = (position, end),
            None => self.frontier = self.frontier.max(position),
        }
    }

    /// Goes to `position`, or to the end if that comes first. The user can interrupt only a run into new ground.
    pub fn seek(&mut self, position: u64) {
        let position = if self.end.is_some() { position.min(self.frontier) } else { position };
        let (latest, now) = (self.latest(position), self.position());
        if position == now {
            return;
        } else if position < now || self.checkpoints[latest].position > now + NEAR {
            self.restore(latest);
        }
        if position - self.position() > 2 * NEAR {
            if !self.run_to(position - NEAR) {
                return;
            }
            self.keep();
        }
        self.run_to(position);
    }

    /// Whether it has got there.
    fn run_to(&mut self, position: u64) -> bool {
        self.target.arm(&Alarms::default());
        let known = self.frontier;
        while self.position() < position && self.end().is_none() && !(self.position() > known && (self.interrupted)()) {
            self.advance(position);
        }
        self.position() == position
    }

    /// Lets `change` alter the state, and drops the future. If it fails, it must have changed nothing.
    pub fn edit(&mut self, change: impl FnOnce(&mut dyn Target) -> anyhow::Result<()>) -> anyhow::Result<()> {
        let position = self.position();
        anyhow::ensure!(!matches!(self.end(), Some(End::Exited(_))), "the program has exited; go back first");
        change(&mut *self.target)?;
        self.target.forget_future();
        self.checkpoints.retain(|checkpoint| checkpoint.position < position);
        self.checkpoints.push(Checkpoint { position, state: self.target.checkpoint(), is_edit: true });
        (self.frontier, self.end) = (position, None);
        Ok(())
    }

    fn latest(&self, position: u64) -> usize {
        self.checkpoints.partition_point(|checkpoint| checkpoint.position <= position).saturating_sub(1)
    }

    fn restore(&mut self, index: usize) {
        self.target.restore(&*self.checkpoints[index].state);
        self.running = Duration::ZERO;
    }

    fn keep(&mut self) {
        let (position, started) = (self.position(), Instant::now());
        let latest = self.latest(position);
        if self.checkpoints[latest].position < position && self.end().is_none() {
            let state = self.target.checkpoint();
            self.checkpoints.insert(latest + 1, Checkpoint { position, state, is_edit: false });
            while (self.checkpoints.len() > MAX_CHECKPOINTS || self.target.history_bytes() > self.history_limit)
                && let Some(index) = self.least_useful()
            {
                self.checkpoints.remove(index);
            }
            self.cost = started.elapsed();
        }
        self.running = Duration::ZERO;
    }

    /// The one whose loss leaves the smallest gap for its distance, so that history stays dense near the present.
    fn least_useful(&self) -> Option<usize> {
        let (all, now) = (&self.checkpoints, self.position());
        let worth = |&index: &usize| {
            let gap = all.get(index + 1).map_or(self.frontier, |next| next.position) - all[index - 1].position;
            gap as f64 / (all[index].position.abs_diff(now) + self.frontier / 16) as f64
        };
        let spare = (1..all.len()).filter(|&index| !all[index].is_edit && all[index].position != now);
        spare.min_by(|a, b| worth(a).total_cmp(&worth(b)))
    }
}
