//! Builds a program in passes: its rows, the registers that hold addresses, the other operands, and the targets.

mod operands;
mod pointers;
mod rows;

use std::ops::Range;

use decoders::{Data, Insn, Random, Role};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::program::{Input, Program};
use super::recipe::{Recipe, RegisterSet, Row};
use super::{Steering, WINDOWS};

/// How far a jump goes forward, or a loop back.
const MAX_SKIP: usize = 5;

/// A place for an instruction.
#[derive(Clone, Copy)]
pub struct Slot {
    /// In the recipe.
    row: usize,
    insn: Insn,
    /// No operands fit.
    empty: bool,
    /// Its address is that of the last load-reserved.
    paired: bool,
    /// The registers whose first value it is the last to need.
    releases: RegisterSet,
    /// In the code.
    offset: usize,
}

struct Builder<'a> {
    recipe: &'a Recipe,
    random: &'a mut Random,
    program: &'a mut Program,
    slots: &'a mut Vec<Slot>,
    /// The body of the loop, if there is one. The two slots after it count down.
    body: Range<usize>,
    /// The harness's registers.
    spare: RegisterSet,
    /// Those that hold an address or a count, and may not be written yet.
    frozen: RegisterSet,
    /// Those whose first value is decided, or no longer matters.
    settled: RegisterSet,
}

/// `slots` is scratch space.
pub fn build<I: Steering>(recipe: &Recipe, random: &mut Random, slots: &mut Vec<Slot>, program: &mut Program) {
    program.code.clear();
    // A draw leaves every slot empty only if its few rows all clash.
    while program.code.is_empty() {
        let draw = random.next_u64();
        (program.seed, program.hostile) = (random.next_u64(), draw & 15 == 0);
        program.spares = (draw >> 32) as usize % I::SPARES.len();
        (program.window, program.uses_floats, program.uses_atomics) = (None, false, false);
        program.inputs.clear();
        slots.clear();
        let ends_in_trap = recipe.plain == 0 || draw >> 8 & 63 == 0;
        let reserved = I::RESERVED.choose(random).filter(|_| ends_in_trap && recipe.extras && draw >> 16 & 3 != 0);
        let length = random.random_range(recipe.length.clone()) - usize::from(reserved.is_some());

        let spare = I::SPARES[program.spares].iter().fold(0, |set, word| set | 1 << word);
        let settled = spare | I::ZERO.map_or(0, |zero| 1 << zero);
        let mut builder = Builder { recipe, random, program, slots, body: 0..0, spare, frozen: 0, settled };
        builder.choose_rows(length, ends_in_trap && reserved.is_none());
        builder.add_loop::<I>();
        builder.choose_pointers(WINDOWS[(draw >> 20) as usize % WINDOWS.len()]);
        builder.choose_operands();
        builder.encode::<I>();
        if let Some(reserved) = reserved {
            I::emit(reserved.pattern.fill(random.next_u32()), reserved.pattern.length.into(), &mut program.code);
        }
    }
}

impl<'a> Builder<'a> {
    #[inline]
    fn row(&self, position: usize) -> &'a Row {
        &self.recipe.rows[self.slots[position].row]
    }

    /// Keeps the first value of `word` until slot `position` is done with it, which in the loop is after the loop.
    fn freeze(&mut self, word: u8, position: usize) {
        self.slots[if self.body.contains(&position) { self.body.end } else { position }].releases |= 1 << word;
        self.frozen |= 1 << word;
        self.settled |= 1 << word;
    }

    fn encode<I: Steering>(&mut self) {
        let mut size = 0;
        for slot in self.slots.iter_mut() {
            slot.offset = size;
            size += usize::from(!slot.empty) * slot.insn.length();
        }
        for position in 0..self.slots.len() {
            let (row, Slot { mut insn, offset, empty: false, .. }) = (self.row(position), self.slots[position]) else {
                continue;
            };
            let through =
                row.base.filter(|&base| matches!(row.form.operands[base].role, Role::Register(_, Data::Code)));
            if row.target.or(through).is_some() {
                let target = self.choose_target(position);
                let target = self.slots.get(target).map_or(size, |slot| slot.offset);
                row.target.into_iter().for_each(|at| insn.values[at] = target as i64 - offset as i64);
                if let Some(base) = through {
                    // Where instructions are aligned, a jump ignores the lowest bit.
                    let junk = u64::from(I::ALIGNMENT > 1 && self.random.random_ratio(1, 4));
                    let value = self.program.address + target as u64 + junk;
                    let value = value.wrapping_sub_signed(row.offset.map_or(0, |at| insn.values[at]));
                    self.program.inputs.insert(0, Input::Code { word: insn.values[base] as u8, value });
                }
            }
            self.program.uses_floats |= row.uses_floats;
            I::encode(&insn, &mut self.program.code).expect("every operand was chosen to fit");
        }
    }

    fn choose_target(&mut self, position: usize) -> usize {
        let loop_branch = (!self.body.is_empty()).then_some(self.body.end + 1);
        if loop_branch == Some(position) {
            return self.body.start;
        }
        let target = position + self.random.random_range(1..=MAX_SKIP);
        // To land on the loop's branch would skip its count.
        target + usize::from(loop_branch == Some(target))
    }
}
