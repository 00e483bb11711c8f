//! Finds the instructions at which an oracle parts from us.
//!
//! The run is cut into stretches that visit no address twice, so that a trial can stop anywhere in one. A stretch that
//! differs is bisected, and after the guilty instruction both sides go on from our state.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use corpus::Setup;
use decoders::Insn;
use emu::{Behaviours, Choices, Machine, Step, Stop};
use rustc_hash::{FxHashMap, FxHashSet};

use super::trial::{Bench, Trial};
use super::{Emulator, describe, excuse};
use crate::agent::Harness;
use crate::known::KnownFault;
use crate::process::Failure;
use crate::{Examiner, Verdict};

const MAX_STRETCHES: usize = 2000;
const MAX_STRETCH: usize = 4096;
/// How often a store-conditional with nothing to disturb it must fail for that to be a fault.
const RETRIES: usize = 16;

pub struct Judge<I> {
    pub bench: Bench<I>,
    /// The extensions that have been probed.
    pub extensions: FxHashMap<&'static str, bool>,
}

impl<I: Harness> Examiner for Judge<I> {
    fn examine(&mut self, setup: &Setup) -> Result<Verdict> {
        let whole = match self.bench.run(setup, setup.span())? {
            Ok(trial) if trial.agrees() => return Ok(Verdict::Agree),
            Ok(trial) => trial,
            Err(why) => return Ok(Verdict::Unsupported(why.into())),
        };
        let (parts, is_complete) = self.isolate(setup, &whole)?;
        if parts
            .iter()
            .any(|part| matches!(part, Verdict::Known(faults) if faults.iter().any(|known| known.is_hazard())))
        {
            self.refresh();
        }
        Ok(match Verdict::worst(parts) {
            Some(verdict) if is_complete || matches!(verdict, Verdict::Mismatch(_) | Verdict::Unsupported(_)) => {
                verdict
            }
            _ => self
                .excuse(setup, &whole.theirs)?
                .unwrap_or_else(|| Verdict::Mismatch(vec![describe::unplaced::<I>(&whole)])),
        })
    }

    fn refresh(&mut self) {
        self.bench.refresh();
    }
}

impl<I: Harness> Judge<I> {
    pub fn new(oracle: Arc<Emulator<I>>) -> Result<Self> {
        Ok(Self { bench: Bench::new(oracle)?, extensions: FxHashMap::default() })
    }

    /// A known fault applies only to an oracle that fails its case, so a version without it is checked in full.
    pub fn active_faults(&mut self) -> Result<Arc<[Arc<KnownFault>]>> {
        let oracle = self.bench.oracle.clone();
        if let Some(active) = oracle.active_faults.get() {
            return Ok(active.clone());
        }
        let mut active = Vec::new();
        for known in &oracle.faults {
            let setup = &known.case.setup;
            if let Ok(trial) = self.bench.run(setup, setup.span())? {
                let restart = |machine: &mut Machine<I>| Bench::load(setup, setup.span(), machine);
                let allowed = !Choices::UNDISTURBED_STORE_FAILS;
                let excuse =
                    excuse::find(&mut self.bench.machine, restart, &trial.theirs, std::slice::from_ref(known), allowed);
                active.extend(excuse.is_none_or(|excuse| !excuse.faults.is_empty()).then(|| known.clone()));
                if known.is_hazard() && !trial.agrees() {
                    self.refresh();
                }
            }
        }
        Ok(oracle.active_faults.get_or_init(|| active.into()).clone())
    }

    /// Explains how a whole run ended without asking the oracle again.
    pub fn excuse(&mut self, setup: &Setup, theirs: &Result<corpus::Outcome, Failure>) -> Result<Option<Verdict>> {
        let (faults, allowed) = (self.active_faults()?, !Choices::UNDISTURBED_STORE_FAILS);
        let restart = |machine: &mut Machine<I>| Bench::load(setup, setup.span(), machine);
        Ok(excuse::find(&mut self.bench.machine, restart, theirs, &faults, allowed).map(verdict))
    }

    /// A verdict for each instruction that differs, and whether the search reached the end of the run.
    fn isolate(&mut self, setup: &Setup, whole: &Trial) -> Result<(Vec<Verdict>, bool)> {
        let (mut verdicts, mut state, mut entry) = (Vec::new(), setup.clone(), setup.base);
        for stretch in 0..MAX_STRETCHES {
            let (ends, is_last) = self.stretch(&state, entry..setup.span().end);
            // Invariant: the first `good` instructions agree, and the first `bad` do not.
            let (mut good, mut bad, mut guilty) = (0, ends.len() + 1, None);
            // Each hang takes a timeout, so those are sought from the front, where it takes only one.
            let from_front = whole.theirs == Err(Failure::Hang);
            while good + 1 < bad {
                let count = if from_front {
                    good + 1
                } else if guilty.is_none() {
                    ends.len()
                } else {
                    good.midpoint(bad)
                };
                let trial = match stretch == 0 && (entry..ends[count - 1]) == setup.span() && whole.theirs.is_err() {
                    true => Ok(Trial { ours: whole.ours.clone(), theirs: whole.theirs.clone() }),
                    false => self.bench.run(&state, entry..ends[count - 1])?,
                };
                match trial {
                    Ok(trial) if trial.agrees() => good = count,
                    Ok(trial) => (bad, guilty) = (count, Some(trial)),
                    Err(_) => return Ok((verdicts, false)),
                }
            }
            let done = bad.min(ends.len());
            if let Some(trial) = guilty {
                // What an emulator makes of an instruction can depend on those after it. Its trap then says which it is.
                let trapped_at = trial.theirs.as_ref().ok().filter(|theirs| theirs.stop != Stop::End).map(|it| it.pc);
                let starts = std::iter::once(entry).chain(ends.iter().copied());
                let earlier = starts.take(done - 1).position(|start| Some(start) == trapped_at);
                verdicts.push(self.blame(&state, entry..ends[done - 1], earlier.map_or(done, |at| at + 1), &trial)?);
                if trial.theirs.is_err() {
                    return Ok((verdicts, true));
                }
            }
            if is_last && done == ends.len() {
                return Ok((verdicts, true));
            }
            let machine = &mut self.bench.machine;
            state.load(entry..setup.span().end, machine);
            machine.run(done.max(1) as u64);
            (state, entry) = (state.advanced(machine), machine.pc);
        }
        Ok((verdicts, false))
    }

    /// Where a trial must end to stop after each instruction of the next stretch, and whether the run ends with it.
    fn stretch(&mut self, setup: &Setup, span: Range<u64>) -> (Vec<u64>, bool) {
        let (machine, mut step) = (&mut self.bench.machine, Step::default());
        setup.load(span.clone(), machine);
        let (mut ends, mut seen) = (Vec::new(), FxHashSet::from_iter([span.start]));
        while ends.len() < MAX_STRETCH {
            let stop = machine.step(Choices::empty(), &mut step);
            let end = match stop {
                Some(Stop::Trap(_)) if step.length == 0 => {
                    // The jump before it is to blame for whatever happens at an address that cannot be fetched.
                    ends.pop();
                    span.end
                }
                Some(Stop::Trap(_)) => step.pc + step.length as u64,
                _ => machine.pc,
            };
            if !seen.insert(end) {
                return (ends, false);
            }
            ends.push(end);
            if stop.is_some() {
                return (ends, true);
            }
        }
        (ends, false)
    }

    /// The first instruction of `span` that differs is number `count`.
    fn blame(&mut self, setup: &Setup, span: Range<u64>, count: usize, trial: &Trial) -> Result<Verdict> {
        let restart = |machine: &mut Machine<I>| {
            Bench::load(setup, span.clone(), machine);
            machine.run(count as u64 - 1);
        };
        let faults = self.active_faults()?;
        if let Some(excuse) = excuse::find(&mut self.bench.machine, restart, &trial.theirs, &faults, Choices::all()) {
            let mut retries = (0..RETRIES).map(|_| self.bench.run(setup, span.clone()));
            if !excuse.choices.contains(Choices::UNDISTURBED_STORE_FAILS)
                || retries.any(|again| matches!(again, Ok(Ok(again)) if again.agrees()))
            {
                return Ok(verdict(excuse));
            }
        }
        // A fault that depends on the instructions around it may show only in one that reads its result.
        let lingering: Vec<_> =
            faults.iter().filter(|known| known.fault.when.contains(Behaviours::PRECEDED)).cloned().collect();
        let from_start = |machine: &mut Machine<I>| Bench::load(setup, span.clone(), machine);
        if let Some(excuse) =
            excuse::find(&mut self.bench.machine, from_start, &trial.theirs, &lingering, Choices::empty())
            && !excuse.faults.is_empty()
        {
            return Ok(verdict(excuse));
        }
        let (mut mismatch, insn) = describe::guilty(&mut self.bench.machine, setup, span, count, trial);
        if let Some(extension) = insn.map(|insn| self.missing_extension(insn.form)).transpose()?.flatten() {
            return Ok(Verdict::Unsupported(format!("it lacks {extension}")));
        }
        if let Some((insn, alone)) = insn.zip(mismatch.focus.as_ref())
            && let Some(oddity) = self.guilty_oddity(&insn, alone)?
        {
            mismatch.report.headline = format!("it misreads an encoding of {} ({oddity})", insn.form.mnemonic);
            mismatch.signature.kind = oddity;
            mismatch
                .as_fault
                .iter_mut()
                .for_each(|fault| fault.when |= Behaviours::named(&mismatch.signature.kind).unwrap_or_default());
        }
        Ok(Verdict::Mismatch(vec![mismatch]))
    }

    /// What is odd about the bytes of `insn` in `alone`, if the oracle is right about the usual ones.
    fn guilty_oddity(&mut self, insn: &Insn, alone: &Setup) -> Result<Option<String>> {
        let mut usual = Setup { code: Vec::new(), ..alone.clone() };
        let Ok(()) = I::encode(insn, &mut usual.code) else { return Ok(None) };
        let [odd, plain] = [alone, &usual].map(|setup| Behaviours::of_encoding::<I>(Some(insn), &setup.code));
        let Some(oddity) = (odd - plain).names().next() else { return Ok(None) };
        let (ends, _) = self.stretch(&usual, usual.span());
        let trial = self.bench.run(&usual, usual.base..ends.first().copied().unwrap_or(usual.span().end))?;
        Ok(trial.is_ok_and(|trial| trial.agrees()).then_some(oddity))
    }
}

fn verdict(excuse: excuse::Excuse) -> Verdict {
    if excuse.faults.is_empty() { Verdict::Permitted } else { Verdict::Known(excuse.faults) }
}
