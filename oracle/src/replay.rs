//! Cases against their expectations and against oracles, on all cores.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use corpus::Case;
use corpus::case::Patience;
use emu::{Isa, Machine};

use crate::{Examiner, Oracle, Verdict};

#[derive(Default)]
pub struct Replayed {
    /// Of our interpreter against `[expect]`.
    pub failures: Vec<String>,
    /// For each oracle.
    pub verdicts: Vec<Verdict>,
}

enum Part {
    Failures(Vec<String>),
    Verdict(Verdict),
}

pub fn replay<I: Isa>(cases: &[Case], oracles: &[Arc<dyn Oracle>], patience: Patience) -> Result<Vec<Replayed>> {
    // Even a single case has a part for each thread: one for each oracle, and then our own.
    let (next, parts) = (AtomicUsize::new(0), oracles.len() + 1);
    let work = |_: rayon::BroadcastContext| {
        let mut examiners: Vec<Option<Box<dyn Examiner>>> = oracles.iter().map(|_| None).collect();
        let mut machine = corpus::machine::<I>()?;
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let run = |number: usize| {
            let (case, which) = (&cases[number / parts], number % parts);
            let part = match examiners.get_mut(which) {
                Some(Some(examiner)) => Part::Verdict(examiner.examine(&case.setup)?),
                Some(vacant) => Part::Verdict(vacant.insert(oracles[which].clone().examiner()?).examine(&case.setup)?),
                None => {
                    case.setup.load(case.setup.span(), &mut machine);
                    let stop = patience.run(&mut machine, Machine::run);
                    Part::Failures(case.failures(&machine, stop))
                }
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
