//! The instructions that a run stops before. No trace holds one, so they cost the others nothing.

use std::collections::BTreeSet;

use decoders::{FormId, Insn};

use super::{Op, Writes};
use crate::Isa;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Breakpoints {
    pub addresses: BTreeSet<u64>,
    /// A short encoding also counts as the form that it stands for.
    pub forms: Vec<FormId>,
    /// Words of general registers: every instruction that writes one, and a few that do not.
    pub written: Vec<u8>,
}

impl Breakpoints {
    pub(crate) fn include<I: Isa>(&self, pc: u64, insn: &Insn, op: &Op) -> bool {
        let may_write = |&word: &u8| op.writes == Writes::Several || [op.operands.d, op.also_writes].contains(&word);
        self.addresses.contains(&pc)
            || self.forms.iter().any(|&form| form == insn.form.id || form == I::expand(insn).form.id)
            || self.written.iter().any(may_write)
    }
}
