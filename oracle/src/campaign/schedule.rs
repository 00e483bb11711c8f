//! Hands out blocks, and keeps the counts of those that are complete apart from the rest.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use super::{Manifest, Moment, Progress, Shard, Tally, Target};

/// Even a short run is cut into so many blocks, so that every job and shard gets some.
const MIN_BLOCKS: u64 = 256;
/// A longer history is thinned out.
const MAX_MOMENTS: usize = 200;

pub struct Schedule {
    pub progress: Progress,
    /// For each run.
    lanes: Vec<Lane>,
    shard: Shard,
    limit: u64,
}

struct Lane {
    /// In programs. It must not depend on the jobs or the shards, since feedback stays inside a block.
    block: u64,
    /// The blocks that an earlier sitting left open, the lowest last.
    again: Vec<u64>,
    /// The counts of those that are being worked on.
    open: BTreeMap<u64, Tally>,
    /// In this sitting.
    spent: Duration,
    turns: u64,
}

/// What is left of a block.
pub struct Block {
    /// Among this shard's.
    number: u64,
    pub programs: Range<u64>,
    pub is_fresh: bool,
}

impl Schedule {
    pub fn new(mut progress: Progress, manifest: &Manifest, targets: &[Box<dyn Target>]) -> Self {
        let limit = manifest.programs.unwrap_or(u64::MAX);
        let lanes = progress.runs.iter_mut().zip(targets).map(|(run, target)| {
            run.provisional = Tally::default();
            let (block, again) =
                (target.block().min(limit / MIN_BLOCKS).max(1), run.open.iter().rev().copied().collect());
            Lane { block, again, open: BTreeMap::new(), spent: Duration::ZERO, turns: 0 }
        });
        Self { lanes: lanes.collect(), progress, shard: manifest.shard, limit }
    }

    /// Picks the target that has had the least time, and gives the thread a block of it unless it `holds` one.
    pub fn next(&mut self, holds: &mut [Option<Block>]) -> Option<usize> {
        let has_work = |&which: &usize| holds[which].is_some() || self.upcoming(which).is_some();
        let turn = |&which: &usize| (self.lanes[which].spent, self.lanes[which].turns);
        let which = (0..self.lanes.len()).filter(has_work).min_by_key(turn)?;
        self.lanes[which].turns += 1;
        if holds[which].is_none() {
            let (block, run) = (self.upcoming(which)?, &mut self.progress.runs[which]);
            run.begun += u64::from(self.lanes[which].again.pop().is_none());
            run.open.insert(block.number);
            holds[which] = Some(block);
        }
        Some(which)
    }

    fn upcoming(&self, which: usize) -> Option<Block> {
        let (lane, Shard { index, count }) = (&self.lanes[which], self.shard);
        let number = lane.again.last().copied().unwrap_or(self.progress.runs[which].begun);
        let start = number.saturating_mul(count).saturating_add(index).saturating_mul(lane.block);
        let programs = start..self.limit.min(start.saturating_add(lane.block));
        (start < self.limit).then_some(Block { number, programs, is_fresh: true })
    }

    /// Takes the counts of a slice of `block`.
    pub fn hand_in(&mut self, which: usize, block: &Block, tally: &Tally, spent: Duration, is_complete: bool) {
        let (lane, run) = (&mut self.lanes[which], &mut self.progress.runs[which]);
        lane.spent += spent;
        run.seconds += spent.as_secs_f64();
        lane.open.entry(block.number).or_default().add(tally);
        if is_complete && let Some(whole) = lane.open.remove(&block.number) {
            run.tally.add(&whole);
            run.open.remove(&block.number);
        }
    }

    /// The progress as it is at `seconds`, which becomes a moment of its history.
    pub fn snapshot(&mut self, seconds: f64) -> Progress {
        let mut moment = Moment { seconds, memory: resident_bytes().unwrap_or(0), ..Moment::default() };
        for (run, lane) in self.progress.runs.iter_mut().zip(&self.lanes) {
            run.provisional = Tally::default();
            lane.open.values().for_each(|tally| run.provisional.add(tally));
            let total = run.total();
            moment.executions += total.executions;
            moment.forms += total.forms_checked();
            moment.behaviours += total.behaviours();
        }
        let history = &mut self.progress.history;
        if history.len() >= MAX_MOMENTS {
            let gap = |&at: &usize| ((history[at + 1].seconds - history[at - 1].seconds) * 1e3) as u64;
            (1..history.len() - 1).min_by_key(gap).into_iter().for_each(|closest| _ = history.remove(closest));
        }
        history.push(moment);
        self.progress.seconds = seconds;
        self.progress.clone()
    }
}

fn resident_bytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? << 10)
}
