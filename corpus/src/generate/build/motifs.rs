//! Mutation. A motif's instructions go through the builder like any others, which keeps the program safe; they only
//! bring wishes for their rows, immediates, registers and inputs.

use decoders::{Operand, Role};
use rand::{Rng, RngExt};

use super::Builder;
use crate::generate::program::{INTEGER, Input};
use crate::generate::{Sample, Steering};

impl<'a, I: Steering> Builder<'a, I> {
    /// The sample that the next slot is to follow, if any, and its row: now and then a neighbour in the table.
    #[inline]
    pub(super) fn next_sample(&mut self) -> Option<(usize, usize)> {
        let guide = self.guide?;
        if self.motif.is_empty() && (self.slots.is_empty() || self.random.random_ratio(1, 4)) {
            self.motif = guide.motif(self.random);
        }
        let sample = self.motif.next()?;
        let row = self.recipe.row_of(guide.sample(sample).insn.form.id)?;
        let step = [-2, -1, 1, 2].get(self.random.random_range(0..32)).copied().unwrap_or(0);
        Some((sample, row.saturating_add_signed(step).min(self.recipe.plain - 1)))
    }

    /// Makes the last slot follow `sample`, with most of its immediates and modes.
    pub(super) fn follow(&mut self, sample: usize) {
        let position = self.slots.len() - 1;
        self.slots[position].sample = Some(sample as u32);
        for (at, operand) in self.row(position).form.operands.iter().enumerate() {
            if let Some(Sample { insn, barred, .. }) = self.sample_for(position, at, operand)
                && matches!(operand.role, Role::Immediate | Role::Mode)
                && insn.form.id == self.row(position).form.id
                && barred >> at & 1 == 0
                && self.random.random_ratio(3, 4)
            {
                self.slots[position].insn.values[at] = insn.values[at];
            }
        }
    }

    /// The sample that slot `position` follows, if that has the like of `operand` at `at`.
    #[inline]
    pub(super) fn sample_for(&self, position: usize, at: usize, operand: &Operand) -> Option<&'a Sample> {
        let sample = self.guide?.sample(self.slots[position].sample? as usize);
        sample.insn.form.operands.get(at).is_some_and(|own| own.role == operand.role).then_some(sample)
    }

    /// Mostly the register that the sample had, which keeps its aliases and its flow of data.
    pub(super) fn recall_register(&mut self, sample: &Sample, at: usize, free: u128) -> Option<u8> {
        let word = sample.insn.values[at] as u8;
        (free.unbounded_shr(word.into()) & 1 == 1 && self.random.next_u32() & 7 != 0).then_some(word)
    }

    /// Has a register that nothing has used yet start with what the sample's held, on many states.
    pub(super) fn recall_input(&mut self, (word, kind): (u8, u8), values: &[u64]) {
        let words = match kind {
            INTEGER if I::INTEGERS.contains(&word) => 1,
            ..INTEGER if I::FLOATS.contains(&word) => I::VECTOR_WORDS.into(),
            _ => 0,
        };
        let inputs = (I::word_of(word)..).zip(&values[..words]);
        self.program.inputs.extend(inputs.map(|(word, &value)| Input::Recalled { word, kind, value }));
    }
}
