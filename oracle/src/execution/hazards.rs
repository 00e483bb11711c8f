//! Known faults that would wreck a whole batch, and so are kept out of it.

use std::sync::Arc;

use emu::{Behaviours, Cpu, Isa, Step};

use crate::known::{KnownFault, mnemonic};

#[derive(Clone)]
pub struct Hazards(Arc<[Arc<KnownFault>]>);

impl Hazards {
    pub fn among(faults: &[Arc<KnownFault>]) -> Self {
        Self(faults.iter().filter(|known| known.is_hazard()).cloned().collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether the instruction in `bytes` meets one on every input.
    pub fn are_certain<I: Isa>(&self, bytes: &[u8]) -> bool {
        let insn = I::decode(bytes).ok();
        let behaviours = Behaviours::of_encoding::<I>(insn.as_ref(), bytes);
        self.0.iter().any(|known| known.concerns(insn.as_ref(), || mnemonic::<I>(bytes), behaviours))
    }

    /// Whether `code` meets one on some input, perhaps.
    pub fn are_possible<I: Isa>(&self, code: &[u8]) -> bool {
        !self.is_empty()
            && I::instructions(code).any(|(_, bytes, insn)| {
                let insn = insn.ok();
                let at_most = Behaviours::of_encoding::<I>(insn.as_ref(), bytes) | Behaviours::by_inputs();
                self.0.iter().any(|known| known.concerns(insn.as_ref(), || mnemonic::<I>(bytes), at_most))
            })
    }

    /// `cpu` is the state after `step`.
    pub fn are_met<I: Isa>(&self, step: &Step, cpu: &Cpu) -> bool {
        let name = || mnemonic::<I>(&cpu.memory.bytes(step.pc, step.length));
        self.0.iter().any(|known| known.concerns(step.insn.as_ref(), name, step.behaviours))
    }
}
