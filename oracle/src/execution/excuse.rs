//! Whether a difference follows from what the ISA permits, or from known faults.
//!
//! We run again with each set of choices, and follow which bits a known fault could have spoiled.

use std::sync::Arc;

use corpus::Outcome;
use emu::{Choices, Machine, Step, Stop};

use super::difference::Difference;
use super::taint::{Taint, positions};
use crate::agent::Harness;
use crate::known::KnownFault;
use crate::process::Failure;

/// The most instructions that are followed, over the most runs.
const MAX_STEPS: usize = 1 << 22;
const MAX_PLANS: usize = 1024;

pub struct Excuse {
    pub choices: Choices,
    pub faults: Vec<Arc<KnownFault>>,
}

/// The choices of one run: some hold throughout, and some at single steps, in order.
#[derive(Clone, Default, PartialEq)]
struct Plan {
    always: Choices,
    once: Vec<(usize, Choices)>,
}

impl Plan {
    fn at(&self, step: usize) -> Choices {
        self.once.iter().filter(|once| once.0 == step).fold(self.always, |all, once| all | once.1)
    }

    /// The plans with one more of the choices that this one `met`.
    fn successors<'a>(&'a self, met: &'a [(usize, Choices)]) -> impl Iterator<Item = Self> + 'a {
        let kinds = if self.once.is_empty() { met.iter().map(|met| met.1).collect() } else { Choices::empty() };
        let uniform = kinds.iter().map(|kind| Self { always: self.always | kind, once: Vec::new() });
        let later =
            met.iter().filter(|met| self.always.is_empty() && self.once.last().is_none_or(|last| met.0 >= last.0));
        let single =
            later.flat_map(|&(step, choices)| (choices - self.at(step)).into_iter().map(move |choice| (step, choice)));
        uniform.chain(single.map(|once| Self { always: self.always, once: [&self.once[..], &[once]].concat() }))
    }
}

/// `restart` makes the machine ready for the first instruction that may be at fault. Of the choices, only `allowed` are
/// tried.
pub fn find<I: Harness>(
    machine: &mut Machine<I>,
    mut restart: impl FnMut(&mut Machine<I>),
    theirs: &Result<Outcome, Failure>,
    faults: &[Arc<KnownFault>],
    allowed: Choices,
) -> Option<Excuse> {
    let (mut queue, mut next, mut step, mut budget) = (vec![Plan::default()], 0, Step::default(), 0..MAX_STEPS);
    // `theirs` may have been given our bits wherever they are open without a choice.
    let mut plainly_open = None;
    while let Some(plan) = queue.get(next).cloned() {
        next += 1;
        restart(machine);
        let (mut taint, mut met) = (Taint::default(), Vec::new());
        let stop = budget.by_ref().enumerate().find_map(|(position, _)| {
            let stop = machine.step(plan.at(position), &mut step);
            met.extend(step.choices.intersects(allowed).then_some((position, step.choices & allowed)));
            taint.follow(&step, machine, faults);
            stop
        })?;
        let origins = match theirs {
            Ok(theirs) => {
                let regions = theirs.memory.iter().map(|(start, bytes)| *start..start + bytes.len() as u64);
                let (ours, mut theirs) = (Outcome::of(machine, stop, regions), theirs.clone());
                if let (Stop::Trap(trap), Stop::Trap(signalled)) = (stop, theirs.stop)
                    && I::as_signalled(trap) == I::as_signalled(signalled)
                {
                    theirs.stop = stop;
                }
                theirs.forgive(&ours, &machine.open);
                theirs.forgive(&ours, plainly_open.get_or_insert_with(|| machine.open.clone()));
                let difference = Difference::between(&ours, &theirs);
                // The path that a choice opens may use an undefined value, and then only its end is known.
                let is_lost = next > 1 && machine.open.is_used() && !difference.stop && !difference.pc;
                taint.explain(&difference).or(is_lost.then_some(0))
            }
            Err(Failure::Crash(_)) => Some(taint.crash).filter(|&origins| origins != 0),
            Err(Failure::Hang) => Some(taint.hang).filter(|&origins| origins != 0),
        };
        if let Some(origins) = origins {
            let choices = plan.once.iter().fold(plan.always, |all, once| all | once.1);
            return Some(Excuse {
                choices,
                faults: positions(origins).map(|position| faults[position].clone()).collect(),
            });
        }
        for successor in plan.successors(&met).take(MAX_PLANS - queue.len()) {
            if !queue.contains(&successor) {
                queue.push(successor);
            }
        }
    }
    None
}
