//! An oracle that is asked about one stretch of a run at a time.

use std::sync::Arc;

use anyhow::Result;
use corpus::Start;
use oracle::{Examiner, Oracle, Report, Verdict};

#[derive(Clone)]
pub enum Opinion {
    Agrees,
    /// It differs as the ISA allows.
    Permitted,
    /// Why nothing was compared.
    Silent(String),
    /// With the name and the reason of each of its known faults that this is.
    Differs(Report, Vec<String>),
}

pub struct Witness<S> {
    pub name: String,
    examiner: Box<dyn Examiner<S>>,
    /// The same oracle without its known faults, which shows what they do. It is started when one is met.
    unexcused: Arc<dyn Oracle<S>>,
    strict: Option<Box<dyn Examiner<S>>>,
}

impl<S: Start> Witness<S> {
    pub fn new(oracle: Arc<dyn Oracle<S>>, unexcused: Arc<dyn Oracle<S>>) -> Result<Self> {
        Ok(Self { name: oracle.name().to_string(), examiner: oracle.examiner()?, unexcused, strict: None })
    }

    /// The known faults that `harness` has by itself are not those of `setup`.
    pub(crate) fn ask(&mut self, setup: &S, harness: Option<&S>) -> Result<Opinion> {
        let first = |verdict| match verdict {
            Verdict::Mismatch(mismatches) => mismatches.into_iter().next().map(|it: oracle::Mismatch<S>| it.report),
            _ => None,
        };
        Ok(match self.examiner.examine(setup)? {
            Verdict::Agree => Opinion::Agrees,
            Verdict::Permitted => Opinion::Permitted,
            Verdict::Unsupported(why) => Opinion::Silent(why),
            Verdict::Known(mut faults) => {
                if let Some(Verdict::Known(own)) = harness.map(|it| self.examiner.examine(it)).transpose()? {
                    faults.retain(|fault| own.iter().all(|own| own.name != fault.name));
                }
                if faults.is_empty() {
                    return Ok(Opinion::Agrees);
                }
                let strict = self.strict.take().map_or_else(|| self.unexcused.clone().examiner(), Ok)?;
                let report = first(self.strict.insert(strict).examine(setup)?);
                let reasons = faults.iter().map(|known| format!("{}: {}", known.name, known.fault.reason)).collect();
                Opinion::Differs(
                    report.unwrap_or(Report { headline: "it differs".into(), ..Report::default() }),
                    reasons,
                )
            }
            mismatch => Opinion::Differs(first(mismatch).unwrap_or_default(), Vec::new()),
        })
    }
}

/// The same answer from all, for instructions that cannot be sent.
pub(crate) fn silence<S>(witnesses: &[Witness<S>], why: &str) -> Vec<Opinion> {
    witnesses.iter().map(|_| Opinion::Silent(why.into())).collect()
}
