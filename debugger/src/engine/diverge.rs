//! Finds the first instruction that an oracle executes otherwise.
//!
//! The run is cut into stretches, each a case that starts from our state. One that differs is halved.

use anyhow::{Result, ensure};

use super::{Engine, Point, Stop, Timeline, Trigger};
use crate::target::{End, Extent};
use crate::witness::Opinion;

/// So many instructions are also sent one by one, which shows a wrong value that nothing reads.
const CLOSELY: u64 = 2048;
const CLOSE_STRETCH: u64 = 64;
const STRETCH: u64 = 1 << 12;
/// An oracle takes no longer case.
const MAX_STRETCH: u64 = 1 << 24;
/// About how many instructions can be looked at in the time that an oracle takes to answer.
const QUESTION_COST: u64 = 1 << 11;
/// After so many in a row that an oracle cannot take, it is of no use.
const MAX_SILENCE: u64 = 256;

pub enum Divergence {
    /// The engine stands before the instruction. Each oracle has its opinion.
    Found(Vec<Opinion>),
    Stopped(Stop),
}

#[derive(Default)]
pub struct Tally {
    pub compared: u64,
    /// The instructions that an oracle could not be given, and why the last one was not.
    pub skipped: u64,
    pub why: String,
    silence: u64,
}

struct Search<'a> {
    engine: &'a mut Engine,
    tally: &'a mut Tally,
    passes_known: bool,
}

impl Engine {
    /// What the oracles make of the next instruction.
    pub fn compare_next(&mut self) -> Result<Vec<Opinion>> {
        Ok(self.timeline.target.compare(Extent { wanted: 1, most: 1 })?.0)
    }

    /// The text of a case with about so many of the next instructions, and how many it has.
    pub fn save(&mut self, wanted: u64) -> Result<(String, u64)> {
        let most = wanted.saturating_add(STRETCH).min(MAX_STRETCH).min(self.timeline.clear_ahead());
        self.timeline.target.save(Extent { wanted, most })
    }

    /// With `passes_known`, it does not stop at the faults that an oracle is known to have.
    pub fn diverge(&mut self, passes_known: bool, tally: &mut Tally) -> Result<Divergence> {
        let (start, mut most, mut credit) = (self.position(), STRETCH, 0);
        let mut search = Search { engine: self, tally, passes_known };
        loop {
            let from = search.engine.position();
            let is_close = from - start < CLOSELY;
            let wanted = if is_close { CLOSE_STRETCH } else { STRETCH };
            // In a loop a stretch is one turn, unless it reaches the way out. Looking for that may take half the time.
            let looks_far = credit >= most && !is_close;
            let extent = Extent { wanted, most: if looks_far { most } else { wanted.min(QUESTION_COST) } };
            if let Some(divergence) = search.stretch(extent, is_close)? {
                return Ok(divergence);
            }
            (most, credit) = match looks_far {
                false => (most, credit + QUESTION_COST),
                true if search.engine.position() - from >= wanted => (STRETCH.max(most / 2), credit),
                true => (MAX_STRETCH.min(4 * most), 0),
            };
        }
    }
}

impl Search<'_> {
    /// Examines the next stretch, and goes past it unless it has something to tell.
    fn stretch(&mut self, extent: Extent, is_close: bool) -> Result<Option<Divergence>> {
        let timeline = &mut self.engine.timeline;
        if (timeline.interrupted)() {
            return Ok(Some(Divergence::Stopped(Stop::Interrupted)));
        }
        let (from, most) = (timeline.position(), extent.most.min(timeline.clear_ahead()));
        let (opinions, length) = match timeline.end() {
            None | Some(End::Failed { .. }) => timeline.target.compare(Extent { most, ..extent })?,
            Some(end) => return Ok(Some(Divergence::Stopped(Stop::Ended(end.clone())))),
        };
        let report = opinions.iter().find_map(|opinion| match opinion {
            Opinion::Differs(report, known) if known.is_empty() || !self.passes_known => Some(report),
            _ => None,
        });
        let silence = opinions.iter().find_map(|it| if let Opinion::Silent(why) = it { Some(why) } else { None });
        let (is_suspect, end) = (report.is_some() || silence.is_some(), from + length.max(1));
        if length <= 1 && report.is_some() {
            return Ok(Some(Divergence::Found(opinions)));
        } else if length <= 1 || !is_suspect && !is_close {
            self.tally.count(end - from, silence)?;
            return Ok(match self.engine.goto(end) {
                // One that fails has yet to be compared.
                Stop::Ended(End::Failed { .. }) if self.engine.position() == end => None,
                Stop::Arrived => None,
                stop => Some(Divergence::Stopped(stop)),
            });
        }
        let mut stop = None;
        while stop.is_none() && self.engine.position() < end {
            let most = if is_suspect { length / 2 } else { 1 }.min(end - self.engine.position());
            stop = self.stretch(Extent { wanted: most, most }, is_close)?;
        }
        // It may differ only among its neighbours.
        match (report.and_then(|report| report.listing.last()), &stop) {
            (Some(&(address, _)), None | Some(Divergence::Stopped(Stop::Ended(_)))) => {
                self.engine.timeline.seek(from);
                if self.engine.target().pc() != address {
                    self.engine.scan(
                        Timeline::advance,
                        &mut [Point::new(Trigger::Addresses(vec![address]))],
                        end - 1,
                        |_, _, _| true,
                    );
                }
                Ok(Some(Divergence::Found(opinions)))
            }
            _ => Ok(stop),
        }
    }
}

impl Tally {
    fn count(&mut self, length: u64, silence: Option<&String>) -> Result<()> {
        match silence {
            None => (self.compared, self.silence) = (self.compared + length, 0),
            Some(why) => (self.skipped, self.silence, self.why) = (self.skipped + 1, self.silence + 1, why.clone()),
        }
        ensure!(self.silence < MAX_SILENCE, "{MAX_SILENCE} instructions in a row were not compared: {}", self.why);
        Ok(())
    }
}
