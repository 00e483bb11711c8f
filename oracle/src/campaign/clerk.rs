//! Keeps the books for one worker: counts, forms, and the way from a mismatch to a saved finding.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use corpus::generate::Signs;
use corpus::{Start, Subject};
use decoders::{Form, FormId};
use rustc_hash::FxHashSet;

use super::{Campaign, GRACE, Scope, Tally, Witness, locked};
use crate::known::{KnownFault, Listed};
use crate::{Examiner, Mismatch, Signature, Verdict};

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
        let prefix = locked(&campaign.schedule).progress.runs[which].prefix.clone();
        let (wanted, tally) =
            (scope.supported.iter().map(|form| form.id).collect(), Tally::for_forms(scope.all_forms.len()));
        Self { tally, campaign, scope, prefix, wanted, known: Vec::new(), mismatches: 0 }
    }

    pub(super) fn hand_in(&mut self) -> Result<Tally> {
        for (fault, count) in self.known.drain(..) {
            self.campaign.ledger.list_known(&self.prefix, fault.listing())?;
            *self.tally.known.entry(fault.listing().name.into()).or_default() += count;
        }
        Ok(std::mem::replace(&mut self.tally, Tally::for_forms(self.scope.all_forms.len())))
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

    /// The oracle has been asked about `form`.
    #[inline]
    pub fn add_form(&mut self, form: &Form) {
        if self.wants_forms() && self.wanted.remove(&form.id) {
            self.tally.signs[form.id.index()] |= Signs::CHECKED.bits();
        }
    }

    /// `form` stands in a program.
    #[inline]
    pub fn add_use(&mut self, form: FormId) {
        self.tally.uses[form.index()] += 1;
    }

    /// What each form has shown.
    pub fn add_signs(&mut self, signs: impl Iterator<Item = Signs>) {
        self.tally.signs.iter_mut().zip(signs).for_each(|(all, signs)| *all |= signs.bits());
    }

    pub fn count_known<S: Start>(&mut self, fault: &Arc<KnownFault<S>>, count: u64) {
        match self.known.iter_mut().find(|(seen, _)| std::ptr::addr_eq(&**seen, &**fault)) {
            Some((_, total)) => *total += count,
            None => self.known.extend((count > 0).then(|| (fault.clone() as _, count))),
        }
    }

    /// Counts program `index` as showing the mismatch with this signature. Returns the id of its finding.
    pub fn count(&mut self, Signature { kind, mnemonic }: &Signature, index: u64) -> String {
        let id = format!("{}-{kind}", self.prefix);
        let seen = self.tally.findings.entry(id.clone()).or_default();
        seen.count += 1;
        seen.claim(mnemonic, index);
        self.mismatches += 1;
        id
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
        self.file_from::<I>(verdict, Some(index), setup, examiner)
    }

    /// The same for an earlier finding.
    pub(super) fn file_again<I: Subject>(
        &mut self,
        verdict: Verdict<I::Setup>,
        setup: I::Setup,
        examiner: &mut dyn Examiner<I::Setup>,
    ) -> Result<()> {
        self.file_from::<I>(verdict, None, setup, examiner)
    }

    fn file_from<I: Subject>(
        &mut self,
        verdict: Verdict<I::Setup>,
        program: Option<u64>,
        setup: I::Setup,
        examiner: &mut dyn Examiner<I::Setup>,
    ) -> Result<()> {
        match verdict {
            Verdict::Agree | Verdict::Unsupported(_) => {}
            Verdict::Permitted => self.tally.permitted += 1,
            Verdict::Known(faults) => {
                self.mismatches += 1;
                faults.iter().for_each(|fault| self.count_known(fault, 1));
            }
            Verdict::Mismatch(mismatches) => {
                for mismatch in mismatches {
                    let Some(id) = self.claim(&mismatch.signature, program.unwrap_or(0)) else { continue };
                    examiner.refresh();
                    let is_confirmed = self.is_late() || examiner.recur(&mismatch, &setup).is_some();
                    let started = Instant::now();
                    let is_late = || !is_confirmed || self.is_late() || started.elapsed() > SHRINK_TIME;
                    let (mismatch, setup) = mismatch.minimize::<I>(setup.clone(), examiner, is_late)?;
                    self.save::<I>(id, mismatch, program, setup, is_confirmed)?;
                }
            }
        }
        Ok(())
    }

    /// An oracle that gives two answers to one question is at fault too, though no case may show it again.
    pub fn file_unrepeatable<I: Subject>(
        &mut self,
        mut mismatch: Mismatch<I::Setup>,
        index: u64,
        setup: I::Setup,
    ) -> Result<()> {
        // A scheduler that stops a job signals the oracles too.
        if self.is_late() {
            return Ok(());
        }
        mismatch.signature.kind.insert_str(0, "unrepeatable-");
        let Some(id) = self.claim(&mismatch.signature, index) else { return Ok(()) };
        self.save::<I>(id, mismatch, Some(index), setup, false)
    }

    /// Counts it, and gives the id of its finding if a case is to be made from this program.
    fn claim(&mut self, signature: &Signature, index: u64) -> Option<String> {
        Some(self.count(signature, index)).filter(|id| self.campaign.ledger.claim(id, signature.mnemonic, index))
    }

    fn save<I: Subject>(
        &self,
        id: String,
        mut mismatch: Mismatch<I::Setup>,
        program: Option<u64>,
        setup: I::Setup,
        is_confirmed: bool,
    ) -> Result<()> {
        if !is_confirmed {
            mismatch.report.headline += ", but not again when it was repeated alone";
        }
        let (mut case, seed) = (mismatch.case::<I>(setup, &self.scope.oracle)?, self.campaign.manifest.seed);
        case.source = Some(program.map_or("an earlier case".into(), |index| format!("seed {seed}, program {index}")));
        let witness = Witness {
            id,
            isa: self.scope.isa.into(),
            oracle: self.scope.oracle.spelling(),
            mnemonic: mismatch.signature.mnemonic.into(),
            program: program.unwrap_or(0),
            report: mismatch.report,
            case: I::write_case(&case),
            file: String::new(),
            is_own: false,
        };
        self.campaign.ledger.save(witness, self.is_late())
    }
}
