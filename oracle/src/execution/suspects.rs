//! The new faults that a block has shown so far. Finding a guilty instruction takes many exchanges, so a difference that
//! one of these accounts for is only counted, as that of a known fault is.

use std::sync::Arc;

use corpus::{Outcome, Setup};
use emu::{Choices, Machine};

use super::excuse;
use super::taint::Origins;
use crate::agent::Harness;
use crate::known::KnownFault;
use crate::process::Failure;
use crate::{Mismatch, Signature};

pub struct Suspects {
    /// The known faults, and then one for each signature.
    faults: Vec<Arc<KnownFault>>,
    signatures: Vec<Signature>,
}

impl Suspects {
    pub fn new(known: &[Arc<KnownFault>]) -> Self {
        Self { faults: known.to_vec(), signatures: Vec::new() }
    }

    pub fn forget(&mut self) {
        self.faults.truncate(self.first());
        self.signatures.clear();
    }

    pub fn add<I: Harness>(&mut self, mismatch: &Mismatch, setup: &Setup) {
        let has_room = self.faults.len() + 1 < Origins::BITS as usize;
        if let Some(fault) = mismatch.as_fault.clone().filter(|_| has_room) {
            self.faults.push(KnownFault::suspected::<I>(fault, setup.clone()).into());
            self.signatures.push(mismatch.signature.clone());
        }
    }

    /// Those that, with the known faults, account for how the oracle ran `setup`. There are none if they do not.
    pub fn behind<I: Harness>(
        &self,
        setup: &Setup,
        theirs: &Result<Outcome, Failure>,
        machine: &mut Machine<I>,
    ) -> impl Iterator<Item = &Signature> + use<'_, I> {
        let restart = |machine: &mut Machine<I>| setup.load(setup.span(), machine);
        let excuse = (!self.signatures.is_empty())
            .then(|| excuse::find(machine, restart, theirs, &self.faults, Choices::empty()));
        let guilty = excuse.flatten().map_or_default(|excuse| excuse.faults);
        let suspects = self.faults[self.first()..].iter().zip(&self.signatures);
        suspects
            .filter(move |(fault, _)| guilty.iter().any(|it| Arc::ptr_eq(it, fault)))
            .map(|(_, signature)| signature)
    }

    fn first(&self) -> usize {
        self.faults.len() - self.signatures.len()
    }
}
