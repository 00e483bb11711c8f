//! Generated modules against an engine.

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result};
use corpus::case::Patience;
use corpus::generate::Guide;
use corpus::generate::wasm::{self, Program, Recipe, Sample};
use corpus::wasm::{Audit, Call, Calls, Setup};
use decoders::wasm::{Wasm32, op};

use super::Executor;
use super::judge::Judge;
use super::trial::{Trial, USES_OPEN_BITS};
use crate::campaign::{Clerk, Scope, Target, Worker};
use crate::{Signature, Verdict, Work};

/// The most calls in one exchange.
const MAX_CALLS: u64 = 1024;
const SLICES_A_BLOCK: u64 = 32;

pub struct Fuzz {
    oracle: Arc<Executor>,
    scope: Scope,
    recipe: Recipe,
    guide: Guide<Sample>,
    work: Work,
}

impl Fuzz {
    pub fn new(oracle: Arc<Executor>, work: &Work) -> Result<Option<Self>> {
        let (judge, asked) = (Judge::new(oracle.clone())?, work.forms::<Wasm32>());
        let forms: Vec<_> =
            asked.iter().copied().filter(|form| !judge.abilities().lacking.contains(&form.extensions[0])).collect();
        let recipe = Recipe::new(&forms, work.length.clone());
        Ok((!forms.is_empty()).then(|| Self {
            scope: Scope::new::<Wasm32>(&oracle.name, true, &asked, &forms),
            guide: wasm::guide(&recipe, work.steers, work.cases_to_mutate::<Wasm32>()),
            recipe,
            work: work.clone(),
            oracle,
        }))
    }
}

impl Target for Fuzz {
    fn scope(&self) -> &Scope {
        &self.scope
    }

    fn block(&self) -> u64 {
        SLICES_A_BLOCK * self.slice()
    }

    fn slice(&self) -> u64 {
        (4096 / (self.work.states + 16)).max(1)
    }

    fn worker(&self) -> Result<Box<dyn Worker + '_>> {
        Ok(Box::new(Fuzzer {
            target: self,
            judge: Judge::new(self.oracle.clone())?,
            guide: self.guide.clone(),
            suspects: Vec::new(),
        }))
    }
}

struct Fuzzer<'a> {
    target: &'a Fuzz,
    judge: Judge,
    guide: Guide<Sample>,
    /// The new faults that this block has shown.
    suspects: Vec<Signature>,
}

impl Worker for Fuzzer<'_> {
    fn forget(&mut self) {
        self.guide.forget();
        self.suspects.clear();
    }

    fn check(&mut self, programs: Range<u64>, clerk: &mut Clerk) -> Result<()> {
        let Work { seed, states, .. } = self.target.work;
        for index in programs {
            if clerk.is_over() {
                break;
            }
            let program = Program::generate_guided(&self.target.recipe, &self.guide, seed, index);
            let calls = Calls::new(program.module.encode(), Vec::new());
            let mut calls = calls.with_context(|| format!("program {index} of seed {seed} is invalid"))?;
            clerk.tally.programs += 1;
            calls.module.instructions().for_each(|instruction| clerk.add_use(instruction.op.form().id));
            if Guide::<Sample>::watches(index, 4 * states) {
                wasm::watch(&Audit::of(&calls.module, &program.call(0), Patience::BRIEF)?.steps, &mut self.guide);
            }
            for first in (0..states).step_by(MAX_CALLS as usize) {
                calls.calls = (first..states.min(first + MAX_CALLS)).map(|state| program.call(state)).collect();
                if self.check_calls(&calls, index, clerk)? || clerk.is_over() {
                    break;
                }
            }
        }
        clerk.add_signs(self.guide.signs());
        Ok(())
    }
}

impl Fuzzer<'_> {
    /// Whether it has found something new. One call that shows that is enough for a program.
    fn check_calls(&mut self, calls: &Calls, index: u64, clerk: &mut Clerk) -> Result<bool> {
        let (mut is_convicted, mut is_noted) = (false, false);
        for ((trial, executed), call) in self.judge.engine.trials(calls)?.into_iter().zip(&calls.calls) {
            match trial {
                Trial::Unsupported(why) => {
                    clerk.tally.discarded += u64::from(why == USES_OPEN_BITS);
                    continue;
                }
                Trial::Permitted => clerk.tally.permitted += 1,
                Trial::Differs(_) if !is_convicted && let Some(signature) = self.suspect(calls, call)? => {
                    clerk.count(signature, index);
                    is_convicted = true;
                }
                Trial::Differs(difference) if !is_convicted && !clerk.is_late() => {
                    let alone = calls.only(call);
                    let verdict = self
                        .judge
                        .engine
                        .difference(&alone)
                        .map(|again| self.judge.blame(alone.clone(), again))
                        .transpose()?;
                    is_convicted = !matches!(verdict, Some(Verdict::Known(_)));
                    if let Some(Verdict::Mismatch(mismatches)) = &verdict {
                        self.suspects.extend(mismatches.iter().map(|mismatch| mismatch.signature.clone()));
                    }
                    match verdict {
                        Some(verdict) => clerk.file::<Wasm32>(verdict, index, Setup::Calls(alone), &mut self.judge)?,
                        None => clerk.file_unrepeatable::<Wasm32>(
                            difference.unplaced(&alone),
                            index,
                            Setup::Calls(alone),
                        )?,
                    }
                }
                Trial::Agree | Trial::Differs(_) => {}
            }
            clerk.tally.executions += 1;
            clerk.tally.instructions += executed;
            if !std::mem::replace(&mut is_noted, true) {
                note_forms(calls, call, clerk)?;
            }
        }
        Ok(is_convicted)
    }

    /// Blame takes many compilations, so a call that differs and runs an instruction that is guilty already is only
    /// counted. Each block starts afresh, and so finds what that may have hidden.
    fn suspect(&self, calls: &Calls, call: &Call) -> Result<Option<&Signature>> {
        if self.suspects.is_empty() {
            return Ok(None);
        }
        let steps = Audit::of(&calls.module, call, Patience::BRIEF)?.steps;
        Ok(self.suspects.iter().find(|it| steps.iter().any(|step| step.instruction.op.row().mnemonic == it.mnemonic)))
    }
}

/// A form counts as checked once it has been executed, which is looked at in one call of each program.
fn note_forms(calls: &Calls, call: &Call, clerk: &mut Clerk) -> Result<()> {
    if clerk.wants_forms() && calls.module.instructions().any(|instruction| clerk.wants(instruction.op.form())) {
        let steps = Audit::of(&calls.module, call, Patience::BRIEF)?.steps;
        let done = steps.iter().filter(|step| !step.has_trapped || step.instruction.op == op::Unreachable);
        done.for_each(|step| clerk.add_form(step.instruction.op.form()));
    }
    Ok(())
}
