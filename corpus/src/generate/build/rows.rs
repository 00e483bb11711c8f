//! Which instructions a program has.

use decoders::Insn;
use rand::RngExt;

use super::{Builder, MAX_SKIP, Slot};
use crate::generate::Steering;
use crate::generate::program::Input;

impl Builder<'_> {
    /// Half of all programs keep to one extension or to two rows, so that their instructions feed each other.
    pub(super) fn choose_rows(&mut self, length: usize, end_in_trap: bool) {
        let recipe = self.recipe;
        let end_in_trap = end_in_trap && !recipe.traps.is_empty();
        if recipe.plain > 0 {
            let [first, second] = [(); 2].map(|()| self.random.random_range(0..recipe.plain));
            // Rows are drawn from `start`, `start + step` and so on.
            let (start, count, step) = match self.random.random_range(0..8) {
                0 => (first.min(second), 2, first.abs_diff(second)),
                1..4 => (recipe.rows[first].extension.start, recipe.rows[first].extension.len(), 1),
                _ => (0, recipe.plain, 1),
            };
            let draw = |builder: &mut Self| start + step * builder.random.random_range(0..count as u32) as usize;
            let length = length - usize::from(end_in_trap);
            while self.slots.len() < length {
                let row = draw(self);
                let Some((load, store)) = recipe.rows[row].pair.filter(|_| self.random.random_ratio(3, 4)) else {
                    self.push(row, false);
                    continue;
                };
                self.push(load, false);
                for _ in 0..self.random.random_range(0..4usize).saturating_sub(1) {
                    let (interference, paired) = (draw(self), self.random.random());
                    self.push(interference, paired);
                }
                let paired = self.random.random_ratio(7, 8);
                self.push(store, paired);
            }
            self.slots.truncate(length);
        }
        if end_in_trap {
            let row = self.random.random_range(recipe.traps.clone());
            self.push(row, false);
        }
    }

    #[inline]
    fn push(&mut self, row: usize, paired: bool) {
        let insn = Insn::new(self.recipe.rows[row].form, &[]);
        self.slots.push(Slot { row, insn, empty: false, paired, releases: 0, offset: 0 });
    }

    pub(super) fn add_loop<I: Steering>(&mut self) {
        if !self.recipe.extras || self.slots.len() < 4 || self.random.random_ratio(7, 8) {
            return;
        }
        let (end, counter) = (self.random.random_range(1..self.slots.len() - 2), self.random.random_range(I::INTEGERS));
        if self.spare >> counter & 1 == 0 {
            self.body = end.saturating_sub(self.random.random_range(1..=MAX_SKIP))..end;
            for ((slot, insn), row) in
                self.slots[end..].iter_mut().zip(I::count_down(counter)).zip(self.recipe.traps.end..)
            {
                (slot.row, slot.insn) = (row, insn);
            }
            self.freeze(counter, end + 2);
            self.program.inputs.push(Input::Counter { word: counter });
        }
    }
}
