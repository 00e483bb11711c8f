//! What an oracle says of one case, and how a mismatch becomes a minimal case.

use std::sync::Arc;

use anyhow::Result;
use corpus::case::{Expect, Patience};
use corpus::{Case, Setup};
use emu::{Isa, Register, Stop};

use crate::known::KnownFault;
use crate::{OracleName, Report};

pub trait Examiner {
    fn examine(&mut self, setup: &Setup) -> Result<Verdict>;

    /// The next examination will be in a new process.
    fn refresh(&mut self);
}

pub enum Verdict {
    Agree,
    /// It differs as the ISA allows.
    Permitted,
    Known(Vec<Arc<KnownFault>>),
    /// Why nothing was compared.
    Unsupported(String),
    Mismatch(Vec<Mismatch>),
}

impl Verdict {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Agree => "agree",
            Self::Permitted => "permitted",
            Self::Known(_) => "known-fault",
            Self::Unsupported(_) => "unsupported",
            Self::Mismatch(_) => "mismatch",
        }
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
pub struct Mismatch {
    pub signature: Signature,
    pub report: Report,
    /// The guilty instruction alone, in the state that it met. It may not be enough.
    pub(crate) focus: Option<Setup>,
    /// The registers that the oracle got wrong.
    pub(crate) registers: Vec<Register>,
}

impl Mismatch {
    /// The same mismatch, if `examiner` finds it in `setup`.
    pub(crate) fn recur(&self, examiner: &mut dyn Examiner, setup: &Setup) -> Option<Self> {
        let Ok(Verdict::Mismatch(found)) = examiner.examine(setup) else { return None };
        found.into_iter().find(|found| found.signature == self.signature)
    }

    /// Shrinks `setup`, in which this was found, until nothing helps or `is_late`.
    pub fn minimize<I: Isa>(
        mut self,
        setup: Setup,
        examiner: &mut dyn Examiner,
        is_late: impl Fn() -> bool,
    ) -> Result<(Self, Setup)> {
        let focus = self.focus.clone();
        let mut holds = |setup: &Setup| !is_late() && self.recur(examiner, setup).map(|again| self = again).is_some();
        let start = focus.filter(&mut holds).unwrap_or(setup);
        let smallest = corpus::shrink::shrink::<I>(start, &mut corpus::machine()?, holds);
        Ok((self, smallest))
    }

    /// A case that expects our answer.
    pub fn case<I: Isa>(&self, setup: Setup, oracle: &OracleName) -> Result<Case> {
        let mut machine = corpus::machine::<I>()?;
        setup.load(setup.span(), &mut machine);
        let stop = Patience { instructions: 1 << 24, time: None }.run(&mut machine, emu::Machine::run);
        let case = Case { title: Some(format!("{}: {}", oracle.kind(), self.report.headline)), ..Case::new(setup) };
        Ok(match stop {
            Stop::Limit => Case { expected_failure: Some("it never ends; only its text is checked".into()), ..case },
            _ => Case { expect: Expect::of_run(&case.setup, &machine, stop, &self.registers), ..case },
        })
    }
}
