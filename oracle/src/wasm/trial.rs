//! Makes calls on our interpreter and on an engine, and excuses what the specification permits.

use anyhow::Result;
use corpus::case::Patience;
use corpus::wasm::{Audit, Call, Calls, End, Outcome, Runner};
use decoders::wasm::{Immediate, Layout, Module};
use emu::wasm::{Stop, Trap};

use super::describe::Difference;
use super::engine::Engine;
use crate::process::Failure;

pub const USES_OPEN_BITS: &str = "it uses bits of a NaN that the specification leaves open";
/// A larger memory is not compared.
const MAX_MEMORY: usize = 256 << 20;
/// No engine may run out of stack on a call that needs fewer slots of ours.
const MODEST_STACK: usize = 1000;

/// How one call went.
pub enum Trial {
    Agree,
    Permitted,
    Unsupported(&'static str),
    Differs(Box<Difference>),
}

impl Engine {
    /// For each call, how it went and how many instructions it took.
    pub fn trials(&mut self, calls: &Calls) -> Result<Vec<(Trial, u64)>> {
        let ours = our_outcomes(calls)?;
        let sent: Vec<_> =
            calls.calls.iter().zip(&ours).filter_map(|(call, ours)| Some((call, &ours.as_ref().ok()?.0))).collect();
        let answer = if sent.is_empty() { Ok(Vec::new()) } else { self.run(&calls.module, &sent)? };
        let theirs: Vec<_> = match answer {
            Ok(outcomes) => outcomes.into_iter().map(|outcome| outcome.map(Ok)).collect(),
            Err(failure) => self.place_failure(&calls.module, &sent, failure)?,
        };
        let mut theirs = theirs.into_iter();
        let trial = |(call, ours): (&Call, Result<(Outcome, u64), _>)| {
            Ok(match ours.map(|ours| (ours, theirs.next().flatten())) {
                Err(why) => (Trial::Unsupported(why), 0),
                Ok((_, None)) => (Trial::Unsupported("the oracle cannot make this call"), 0),
                Ok(((ours, executed), Some(Ok(theirs)))) if agree(&ours, &theirs) => (Trial::Agree, executed),
                Ok(((ours, executed), Some(theirs))) => (excuse(calls, call, Difference { ours, theirs })?, executed),
            })
        };
        calls.calls.iter().zip(ours).map(trial).collect()
    }

    /// Gives a failure to the first call that has one alone, or else to the first.
    fn place_failure(
        &mut self,
        module: &Module,
        sent: &[(&Call, &Outcome)],
        failure: Failure,
    ) -> Result<Vec<Option<Result<Outcome, Failure>>>> {
        let mut answers = Vec::new();
        for call in sent.chunks(1).filter(|_| sent.len() > 1) {
            answers.push(self.run(module, call)?.map(|mut outcomes| outcomes.pop().flatten()).transpose());
            if matches!(answers.last(), Some(Some(Err(_)))) {
                return Ok(answers);
            }
        }
        Ok(vec![Some(Err(failure))])
    }

    /// How the one call of `calls` differs, if it does.
    pub fn difference(&mut self, calls: &Calls) -> Option<Difference> {
        if let (Trial::Differs(difference), _) = self.trials(calls).ok()?.pop()? { Some(*difference) } else { None }
    }
}

/// For each call, its outcome and its count of instructions, or why no oracle should get it.
fn our_outcomes(calls: &Calls) -> Result<Vec<Result<(Outcome, u64), &'static str>>> {
    const TOO_LARGE: &str = "its memory is too large to compare";
    let mut kept = None;
    let outcome = |call| {
        let mut runner = match kept.take() {
            Some(runner) => runner,
            None => {
                let mut runner = Runner::new(&calls.module, Patience::BRIEF)?;
                if runner.memory().len() > MAX_MEMORY {
                    return Ok(Err(TOO_LARGE));
                }
                runner.remember()
            }
        };
        Ok(match runner.call(call) {
            Stop::Limit | Stop::Deadlock => Err("it runs for too long"),
            Stop::Trap(Trap::Exhausted) => Err("it exhausts the stack, and each engine has its own limit"),
            _ if runner.memory().len() > MAX_MEMORY => Err(TOO_LARGE),
            stop => {
                let executed = runner.store.executed();
                Ok((kept.insert(runner).outcome(stop), executed))
            }
        })
    };
    calls.calls.iter().map(outcome).collect()
}

fn agree(ours: &Outcome, theirs: &Outcome) -> bool {
    ours == theirs || matches!((&ours.end, &theirs.end), (End::Trapped(_), End::Trapped(None)))
}

/// Runs the call again, slowly, to see whether the specification permits the difference.
fn excuse(calls: &Calls, call: &Call, Difference { ours, theirs }: Difference) -> Result<Trial> {
    let mut audit = Audit::of(&calls.module, call, Patience::BRIEF)?;
    let may_have_overflowed = matches!(&theirs, Ok(Outcome { end: End::Exhausted | End::Trapped(None), .. }));
    Ok(match theirs {
        _ if audit.stop == Stop::Limit => Trial::Differs(Box::new(Difference { ours, theirs })),
        _ if audit.open.is_used => Trial::Unsupported(USES_OPEN_BITS),
        _ if may_have_overflowed && audit.tallest > MODEST_STACK => Trial::Unsupported("it needs a deep stack"),
        Err(Failure::Hang) if audit.has_waited => Trial::Unsupported("it waits for a time"),
        Ok(mut theirs) => {
            audit.forgive(&ours, &mut theirs);
            if theirs.end == End::trap(emu::Trap::Memory) && is_misaligned_and_outside(&mut audit) {
                theirs.end = ours.end.clone();
            }
            if ours == theirs {
                Trial::Permitted
            } else {
                Trial::Differs(Box::new(Difference { ours, theirs: Ok(theirs) }))
            }
        }
        theirs => Trial::Differs(Box::new(Difference { ours, theirs })),
    })
}

/// The specification has only one trap, so an access with two faults may be said to have either.
fn is_misaligned_and_outside(audit: &mut Audit) -> bool {
    let end =
        audit.steps.last().and_then(|step| match (step.instruction.op.row().layout, &step.instruction.immediate) {
            (Layout::Atomic(size), &Immediate::Memory { offset, .. }) => {
                Some(step.inputs[0].bits + u128::from(offset) + u128::from(size))
            }
            _ => None,
        });
    audit.stop == Stop::Trap(Trap::Misaligned) && end > Some(audit.runner.memory().len() as u128)
}
