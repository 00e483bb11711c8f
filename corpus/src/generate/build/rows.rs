//! Which instructions a program has.

use decoders::{Insn, Role};
use rand::RngExt;

use super::{Access, Builder, MAX_SKIP, Slot};
use crate::generate::program::Input;
use crate::generate::{Quirks, Steering, UNCHOSEN};

impl<I: Steering> Builder<'_, I> {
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
            let mut undefined = 0;
            // An execution that reads an undefined flag is discarded, so such rows are mostly drawn again.
            let mut draw = |builder: &mut Self, wish: Option<usize>| {
                let mut any = || start + step * builder.random.random_range(0..count as u32) as usize;
                let is_sound = |row: &usize| recipe.rows[*row].flags.reads & undefined == 0;
                let sound = wish.filter(is_sound).or_else(|| (0..3).map(|_| any()).find(is_sound));
                let row = sound.unwrap_or_else(any);
                undefined = undefined & !recipe.rows[row].flags.defines | recipe.rows[row].flags.spoils;
                row
            };
            let mut length = length - usize::from(end_in_trap);
            while self.slots.len() < length {
                let (sample, wish) = self.next_sample().unzip();
                let row = draw(self, wish);
                let Some((load, store)) = recipe.rows[row].pair.filter(|_| self.random.random_ratio(3, 4)) else {
                    self.push(row, false);
                    sample.filter(|_| wish == Some(row)).into_iter().for_each(|sample| self.follow(sample));
                    if recipe.rows[row].quirks.contains(Quirks::APPROXIMATES) {
                        length = self.slots.len().max(*recipe.length.start()).min(length);
                    }
                    continue;
                };
                self.push(load, false);
                for _ in 0..self.random.random_range(0..4usize).saturating_sub(1) {
                    let (interference, paired) = (draw(self, None), self.random.random());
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
        let mut insn = Insn::new(self.recipe.rows[row].form, &[]);
        for (value, operand) in insn.values.iter_mut().zip(insn.form.operands) {
            *value = match operand.role {
                Role::Register(..) => UNCHOSEN,
                Role::Target | Role::Literal(1..) => 0,
                _ => operand.sample(self.random),
            };
        }
        let access = Access::Elsewhere;
        self.slots.push(Slot {
            row,
            insn,
            empty: false,
            paired,
            releases: 0,
            access,
            offset: 0,
            variety: 0,
            sample: None,
        });
    }

    pub(super) fn add_loop(&mut self) {
        if !self.recipe.extras || self.slots.len() < 4 || self.random.random_ratio(7, 8) {
            return;
        }
        let (end, counter) = (self.random.random_range(1..self.slots.len() - 2), self.random.random_range(I::INTEGERS));
        let needed = (0..self.slots.len()).map(|position| self.row(position));
        let needed = needed.fold(self.settled, |all, row| all | row.clobbers | row.implied_pointers);
        if needed >> counter & 1 == 0
            && I::count_down(counter).iter().all(|insn| I::encode(insn, &mut Vec::new()).is_ok())
        {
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
