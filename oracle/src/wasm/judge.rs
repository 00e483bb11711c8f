//! Finds the instruction at which an engine parts from us.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use corpus::case::Patience;
use corpus::shrink::wasm::{isolated, pruned, shrink};
use corpus::wasm::{Audit, Calls, Setup};
use decoders::wasm::{Layout, Module, Op, op};

use super::Executor;
use super::describe::Difference;
use super::engine::Engine;
use super::probe::Abilities;
use super::trial::Trial;
use crate::process::Failure;
use crate::{Examiner, Mismatch, Verdict};

const BLAME_TIME: Duration = Duration::from_secs(10);

pub struct Judge {
    oracle: Arc<Executor>,
    pub engine: Engine,
}

impl Examiner<Setup> for Judge {
    fn examine(&mut self, setup: &Setup) -> Result<Verdict<Setup>> {
        let Setup::Calls(calls) = setup else { return Ok(Verdict::Unsupported("there is nothing to run".into())) };
        if let Some(extension) = self.abilities().lacking.iter().find(|extension| needs(&calls.module, extension)) {
            return Ok(Verdict::Unsupported(format!("it lacks {extension}")));
        }
        let mut verdicts = Vec::new();
        for ((trial, _), call) in self.engine.trials(calls)?.into_iter().zip(&calls.calls) {
            verdicts.push(match trial {
                Trial::Agree => Verdict::Agree,
                Trial::Permitted => Verdict::Permitted,
                Trial::Unsupported(why) => Verdict::Unsupported(why.into()),
                Trial::Differs(difference) => self.blame(calls.only(call), *difference)?,
            });
            if matches!(verdicts.last(), Some(Verdict::Mismatch(_))) {
                break;
            }
        }
        Ok(Verdict::of_parts(verdicts))
    }

    /// Blame takes too long to be found again for each candidate.
    fn recur(&mut self, mismatch: &Mismatch<Setup>, setup: &Setup) -> Option<Mismatch<Setup>> {
        let Setup::Calls(calls) = setup else { return None };
        let guilty = calls.module.instructions().find(|it| it.op.row().mnemonic == mismatch.signature.mnemonic)?.op;
        let again = self.engine.difference(calls)?.mismatch(calls, guilty).ok()?;
        Some(Mismatch { signature: mismatch.signature.clone(), ..again })
    }

    fn refresh(&mut self) {
        self.engine.refresh();
    }
}

impl Judge {
    pub fn new(oracle: Arc<Executor>) -> Result<Self> {
        let mut judge = Self { engine: Engine::new(&oracle.name, oracle.timeout), oracle: oracle.clone() };
        if oracle.abilities.get().is_none() {
            let abilities =
                judge.engine.probe(&oracle.faults).with_context(|| format!("oracle {} does not start", oracle.name))?;
            oracle.abilities.get_or_init(|| abilities);
        }
        Ok(judge)
    }

    pub fn abilities(&self) -> &Abilities {
        self.oracle.abilities.get().expect("`new` has probed")
    }

    /// `calls` has one call, which differs.
    pub fn blame(&mut self, calls: Calls, difference: Difference) -> Result<Verdict<Setup>> {
        self.engine.is_hurried = difference.theirs == Err(Failure::Hang);
        let found = self.isolate(&calls).map(|found| found.unwrap_or_else(|| (self.smallest(calls.clone()), None)));
        self.engine.is_hurried = false;
        let (focus, guilty) = found?;
        let (focus, difference, guilty) = match self.engine.difference(&focus) {
            Some(again) => (focus, again, guilty),
            None => (calls, difference, None),
        };
        let guilty = guilty.unwrap_or_else(|| suspect(&focus.module));
        let excuses = |known: &&Arc<_>| difference.fits(known, &focus, guilty);
        Ok(match self.abilities().active_faults.iter().find(excuses) {
            Some(known) => Verdict::Known(vec![known.clone()]),
            None => Verdict::Mismatch(vec![Mismatch {
                focus: Some(Setup::Calls(focus.clone())),
                ..difference.mismatch(&focus, guilty)?
            }]),
        })
    }

    /// An instruction of the run that differs all by itself, on the operands that it had.
    fn isolate(&mut self, calls: &Calls) -> Result<Option<(Calls, Option<Op>)>> {
        let audit = Audit::of(&calls.module, &calls.calls[0], Patience::BRIEF)?;
        let Some((all, steps)) = isolated(calls, &audit.steps) else { return Ok(None) };
        let position = self.engine.trials(&all)?.iter().position(|(trial, _)| matches!(trial, Trial::Differs(_)));
        Ok(position.and_then(|position| {
            let alone = pruned(&all.only(&all.calls[position]))?;
            self.engine.difference(&alone).map(|_| (alone, Some(steps[position].instruction.op)))
        }))
    }

    fn smallest(&mut self, calls: Calls) -> Calls {
        let started = Instant::now();
        shrink(calls, &mut |calls| started.elapsed() < BLAME_TIME && self.engine.difference(calls).is_some())
    }
}

fn needs(module: &Module, extension: &str) -> bool {
    extension == "atomics" && module.memory.is_some_and(|memory| memory.is_shared)
        || module.instructions().any(|instruction| instruction.op.row().extension == extension)
}

/// The likeliest culprit in a module from which nothing more can be taken. Each computation has been right alone, so it
/// is rather there to show the fault.
fn suspect(module: &Module) -> Op {
    let weight = |&op: &Op| match op {
        op::End => 0,
        op::Drop | op::LocalGet | op::RefNull => 1,
        _ if matches!(op.row().layout, Layout::Constant(_)) => 1,
        op::Block | op::Else | op::Unreachable | op::Return | op::Nop => 2,
        op::LocalSet | op::GlobalGet | op::GlobalSet | op::Loop => 3,
        op::LocalTee | op::If | op::Br | op::BrIf | op::Call => 5,
        op::BrTable | op::CallIndirect | op::ReturnCall | op::ReturnCallIndirect => 6,
        _ => 4,
    };
    module.instructions().map(|instruction| instruction.op).max_by_key(weight).unwrap_or(op::End)
}
