//! Keeps the books for one worker: counts, forms, and the way from a mismatch to a saved finding.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use corpus::{Start, Subject};
use decoders::{Form, FormId};
use rustc_hash::FxHashSet;

use super::{Campaign, GRACE, Scope, Tally};
use crate::known::{KnownFault, Listed};
use crate::{Examiner, Mismatch, Verdict};

/// Only an oracle that hangs makes shrinking take this long.
const SHRINK_TIME: Duration = Duration::from_secs(15);

pub struct Clerk<'a> {
    /// Since it was last handed in.
    pub tally: Tally,
    campaign: &'a Campaign<'a>,
    scope: &'a Scope,
    /// The start of each finding's id.
    prefix: String,
    /// The forms that this worker has yet to check.
    wanted: FxHashSet<FormId>,
    /// Since the last hand-in.
    known: Vec<(Arc<dyn Listed>, u64)>,
    mismatches: u64,
}

impl<'a> Clerk<'a> {
    pub(super) fn new(campaign: &'a Campaign, which: usize) -> Self {
        let scope = campaign.targets[which].scope();
        let alike = |other: &Scope| other.isa == scope.isa && other.oracle.kind() == scope.oracle.kind();
        let number = match campaign.targets[..which].iter().filter(|earlier| alike(earlier.scope())).count() {
            0 => String::new(),
            earlier => (earlier + 1).to_string(),
        };
        let wanted = scope.supported.iter().map(|form| form.id).collect();
        let prefix = format!("{}-{}{number}", scope.isa, scope.oracle.kind());
        Self { tally: Tally::default(), campaign, scope, prefix, wanted, known: Vec::new(), mismatches: 0 }
    }

    pub(super) fn hand_in(&mut self) -> Result<Tally> {
        let ledger = &self.campaign.ledger;
        self.known
            .drain(..)
            .try_for_each(|(fault, count)| ledger.count_known(self.scope, &self.prefix, fault.listing(), count))?;
        Ok(std::mem::take(&mut self.tally))
    }

    /// No more programs should be started.
    pub fn is_over(&self) -> bool {
        self.campaign.is_past(Duration::ZERO)
    }

    /// Even work on a mismatch should stop.
    pub fn is_late(&self) -> bool {
        self.campaign.is_past(GRACE)
    }

    /// How many have been filed, known or new.
    pub fn mismatches(&self) -> u64 {
        self.mismatches
    }

    pub fn wants_forms(&self) -> bool {
        !self.wanted.is_empty()
    }

    #[inline]
    pub fn wants(&self, form: &Form) -> bool {
        self.wanted.contains(&form.id)
    }

    #[inline]
    pub fn add_form(&mut self, form: &Form) {
        if self.wants_forms() && self.wanted.remove(&form.id) {
            self.tally.forms.insert(form.id);
        }
    }

    pub fn count_known<S: Start>(&mut self, fault: &Arc<KnownFault<S>>, count: u64) {
        match self.known.iter_mut().find(|(seen, _)| std::ptr::addr_eq(&**seen, &**fault)) {
            Some((_, total)) => *total += count,
            None => self.known.extend((count > 0).then(|| (fault.clone() as _, count))),
        }
    }

    /// Counts the verdict on `setup`, which is from program `index`. A mismatch that is the first of its like is
    /// confirmed in a fresh process, shrunk and saved.
    pub fn file<I: Subject>(
        &mut self,
        verdict: Verdict<I::Setup>,
        index: u64,
        setup: I::Setup,
        examiner: &mut dyn Examiner<I::Setup>,
    ) -> Result<()> {
        let ledger = &self.campaign.ledger;
        match verdict {
            Verdict::Agree | Verdict::Unsupported(_) => {}
            Verdict::Permitted => self.tally.permitted += 1,
            Verdict::Known(faults) => {
                self.mismatches += 1;
                faults.iter().for_each(|fault| self.count_known(fault, 1));
            }
            Verdict::Mismatch(mismatches) => {
                for mismatch in mismatches {
                    self.mismatches += 1;
                    let id = format!("{}-{}", self.prefix, mismatch.signature.kind);
                    if !ledger.count(self.scope, &id, mismatch.signature.mnemonic, index) {
                        continue;
                    }
                    examiner.refresh();
                    let is_confirmed = self.is_late() || examiner.recur(&mismatch, &setup).is_some();
                    let started = Instant::now();
                    let is_late = || !is_confirmed || self.is_late() || started.elapsed() > SHRINK_TIME;
                    let (mismatch, setup) = mismatch.minimize::<I>(setup.clone(), examiner, is_late)?;
                    self.save::<I>(&id, mismatch, index, setup, is_confirmed)?;
                }
            }
        }
        Ok(())
    }

    /// An oracle that gives two answers to one question is at fault too, though no case may show it again.
    pub fn file_unrepeatable<I: Subject>(
        &mut self,
        mismatch: Mismatch<I::Setup>,
        index: u64,
        setup: I::Setup,
    ) -> Result<()> {
        self.mismatches += 1;
        let id = format!("{}-unrepeatable-{}", self.prefix, mismatch.signature.kind);
        if self.campaign.ledger.count(self.scope, &id, mismatch.signature.mnemonic, index) {
            self.save::<I>(&id, mismatch, index, setup, false)?;
        }
        Ok(())
    }

    fn save<I: Subject>(
        &self,
        id: &str,
        mut mismatch: Mismatch<I::Setup>,
        program: u64,
        setup: I::Setup,
        is_confirmed: bool,
    ) -> Result<()> {
        if !is_confirmed {
            mismatch.report.headline += ", but not again when it was repeated alone";
        }
        let mut case = mismatch.case::<I>(setup, &self.scope.oracle)?;
        case.source = Some(format!("seed {}, program {program}", self.campaign.ledger.seed));
        self.campaign.ledger.save(id, mismatch.signature.mnemonic, program, mismatch.report, &I::write_case(&case))
    }
}
