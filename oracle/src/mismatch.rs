//! What an oracle says of one case, and how a mismatch becomes a minimal case.

use std::sync::Arc;

use anyhow::Result;
use corpus::case::Fault;
use corpus::{Case, Setup, Start, Subject};
use emu::Register;

use crate::known::KnownFault;
use crate::{OracleName, Report};

pub trait Examiner<S: Start = Setup> {
    fn examine(&mut self, setup: &S) -> Result<Verdict<S>>;

    /// The same mismatch, if it is in `setup` too.
    fn recur(&mut self, mismatch: &Mismatch<S>, setup: &S) -> Option<Mismatch<S>> {
        let Ok(Verdict::Mismatch(found)) = self.examine(setup) else { return None };
        found.into_iter().find(|found| found.signature == mismatch.signature)
    }

    /// The next examination will be in a new process.
    fn refresh(&mut self);
}

pub enum Verdict<S: Start = Setup> {
    Agree,
    /// It differs as the ISA allows.
    Permitted,
    Known(Vec<Arc<KnownFault<S>>>),
    /// Why nothing was compared.
    Unsupported(String),
    Mismatch(Vec<Mismatch<S>>),
}

impl<S: Start> Verdict<S> {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Agree => "agree",
            Self::Permitted => "permitted",
            Self::Known(_) => "known-fault",
            Self::Unsupported(_) => "unsupported",
            Self::Mismatch(_) => "mismatch",
        }
    }

    /// Sums up independent parts. Those that were not compared count only if none was.
    pub fn of_parts(parts: impl IntoIterator<Item = Self>) -> Self {
        let (skipped, compared): (Vec<_>, Vec<_>) =
            parts.into_iter().partition(|it| matches!(it, Self::Unsupported(_)));
        let verdict = Self::worst(compared).or_else(|| skipped.into_iter().next());
        verdict.unwrap_or_else(|| Self::Unsupported("there is nothing to compare".into()))
    }

    /// Sums up the parts of a case that differed: the worst decides.
    pub(crate) fn worst(parts: impl IntoIterator<Item = Self>) -> Option<Self> {
        let rank = |verdict: &Self| {
            ["permitted", "agree", "unsupported", "known-fault", "mismatch"]
                .iter()
                .position(|name| *name == verdict.name())
        };
        parts.into_iter().reduce(|sum, part| match (sum, part) {
            (Self::Mismatch(mut all), Self::Mismatch(more)) => {
                all.extend(
                    more.into_iter()
                        .filter(|new| all.iter().all(|old| old.signature != new.signature))
                        .collect::<Vec<_>>(),
                );
                Self::Mismatch(all)
            }
            (Self::Known(mut all), Self::Known(more)) => {
                all.extend(
                    more.into_iter().filter(|new| all.iter().all(|old| old.name != new.name)).collect::<Vec<_>>(),
                );
                Self::Known(all)
            }
            (Self::Agree, Self::Permitted) | (Self::Permitted, Self::Agree) => Self::Permitted,
            (sum, part) => std::cmp::max_by_key(part, sum, rank),
        })
    }
}

/// Mismatches are alike if their kinds are equal. A few guilty mnemonics of each kind get a case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Signature {
    /// What differs. It includes the mnemonic, unless what differs names a cause that many instructions share.
    pub kind: String,
    pub mnemonic: &'static str,
}

#[derive(Clone)]
pub struct Mismatch<S = Setup> {
    pub signature: Signature,
    pub report: Report,
    /// The guilty instruction alone, in the state that it met. It may not be enough.
    pub(crate) focus: Option<S>,
    /// The registers that the oracle got wrong.
    pub(crate) registers: Vec<Register>,
    /// How it would be listed as a known fault, where that can be told.
    pub(crate) as_fault: Option<Fault>,
}

impl<S: Start> Mismatch<S> {
    pub(crate) fn new(signature: Signature, report: Report) -> Self {
        Self { signature, report, focus: None, registers: Vec::new(), as_fault: None }
    }

    /// Shrinks `setup`, in which this was found, until nothing helps or `is_late`.
    pub fn minimize<I: Subject<Setup = S>>(
        mut self,
        setup: S,
        examiner: &mut dyn Examiner<S>,
        is_late: impl Fn() -> bool,
    ) -> Result<(Self, S)> {
        let focus = self.focus.clone();
        let mut holds = |setup: &S| !is_late() && examiner.recur(&self, setup).map(|again| self = again).is_some();
        let start = focus.filter(&mut holds).unwrap_or(setup);
        let smallest = I::shrink(start, &mut holds)?;
        Ok((self, smallest))
    }

    /// A case that expects our answer.
    pub fn case<I: Subject<Setup = S>>(&self, setup: S, oracle: &OracleName) -> Result<Case<S>> {
        let title = Some(format!("{}: {}", oracle.kind(), self.report.headline));
        Ok(Case { title, ..I::case_of(setup, &self.registers)? })
    }
}
