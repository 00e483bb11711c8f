//! Cases against their expectations and against oracles, on all cores.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use corpus::case::Patience;
use corpus::{Case, Start, Subject};

use crate::{Examiner, Oracle, Report, Verdict};

/// What is shown of a [`Verdict`], whatever the ISA.
pub struct Said {
    pub name: &'static str,
    /// The known faults, or why nothing was compared.
    pub remarks: Vec<String>,
    /// Of the new mismatches.
    pub reports: Vec<Report>,
}

impl<S: Start> From<Verdict<S>> for Said {
    fn from(verdict: Verdict<S>) -> Self {
        let said = Self { name: verdict.name(), remarks: Vec::new(), reports: Vec::new() };
        match verdict {
            Verdict::Agree | Verdict::Permitted => said,
            Verdict::Known(faults) => Self { remarks: faults.iter().map(|fault| fault.name.clone()).collect(), ..said },
            Verdict::Unsupported(why) => Self { remarks: vec![why], ..said },
            Verdict::Mismatch(found) => Self { reports: found.into_iter().map(|it| it.report).collect(), ..said },
        }
    }
}

#[derive(Default)]
pub struct Replayed {
    /// Of our interpreter against `[expect]`.
    pub failures: Vec<String>,
    /// For each oracle.
    pub verdicts: Vec<Said>,
}

enum Part {
    Failures(Vec<String>),
    Verdict(Said),
}

/// What a file gives to be replayed.
pub enum Replay<S: Start> {
    Case(Box<Case<S>>),
    /// It has been run already, and has failed so. The oracles get its setups.
    Script(Vec<String>, Vec<S>),
    /// The same, of a case with threads, which no oracle can be made to run in a given order.
    Race(Vec<String>),
}

impl<S: Start> Replay<S> {
    fn setups(&self) -> &[S] {
        match self {
            Self::Case(case) => std::slice::from_ref(&case.setup),
            Self::Script(_, setups) => setups,
            Self::Race(_) => &[],
        }
    }
}

pub fn replay<I: Subject>(
    cases: &[Replay<I::Setup>],
    oracles: &[Arc<dyn Oracle<I::Setup>>],
    patience: Patience,
) -> Result<Vec<Replayed>> {
    // Even a single case has a part for each thread: one for each oracle, and then our own.
    let (next, parts) = (AtomicUsize::new(0), oracles.len() + 1);
    let work = |_: rayon::BroadcastContext| {
        let mut examiners: Vec<Option<Box<dyn Examiner<I::Setup>>>> = oracles.iter().map(|_| None).collect();
        let mut machine = I::new_machine()?;
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let run = |number: usize| {
            let (case, which) = (&cases[number / parts], number % parts);
            let part = match (examiners.get_mut(which), case) {
                (Some(_), Replay::Race(_)) => {
                    Part::Verdict(Verdict::<I::Setup>::Unsupported("it has threads".into()).into())
                }
                (Some(slot), _) => {
                    let examiner = match slot {
                        Some(examiner) => examiner,
                        None => slot.insert(oracles[which].clone().examiner()?),
                    };
                    let verdicts = case.setups().iter().map(|setup| examiner.examine(setup));
                    Part::Verdict(Verdict::of_parts(verdicts.collect::<Result<Vec<_>>>()?).into())
                }
                (None, Replay::Case(case)) => Part::Failures(I::failures(case, &mut machine, patience)?),
                (None, Replay::Script(failures, _) | Replay::Race(failures)) => Part::Failures(failures.clone()),
            };
            Ok((number, part))
        };
        numbers.take_while(|&number| number < cases.len() * parts).map(run).collect::<Result<Vec<_>>>()
    };
    let mut done: Vec<_> =
        rayon::broadcast(work).into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
    done.sort_by_key(|&(number, _)| number);
    let mut replayed: Vec<_> = cases.iter().map(|_| Replayed::default()).collect();
    for (number, part) in done {
        match part {
            Part::Failures(failures) => replayed[number / parts].failures = failures,
            Part::Verdict(verdict) => replayed[number / parts].verdicts.push(verdict),
        }
    }
    Ok(replayed)
}
