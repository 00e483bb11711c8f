//! The registers that instructions access memory or jump through. Each keeps its first value until its last such use,
//! which is how a program stays within its window and its code.

use decoders::{Data, Operand, Role};
use rand::Rng;

use super::Builder;
use crate::generate::program::{Input, REACH};
use crate::generate::recipe::Row;

/// More would leave a short encoding no register to write.
const MAX_POINTERS: u32 = 6;

/// A base register and an offset.
type Address = (u8, i64);

impl Builder<'_> {
    pub(super) fn choose_pointers(&mut self, window: u64) {
        let mut reserved = None;
        for position in 0..self.slots.len() {
            let row = self.row(position);
            let Some(base) = row.base else { continue };
            let (register, offset) = (&row.form.operands[base], row.offset.map(|at| &row.form.operands[at]));
            let chosen = match register.role {
                Role::Register(_, Data::Address { bytes, aligned: atomic }) => {
                    let paired = reserved.filter(|&address| self.slots[position].paired && fits(row, address));
                    let chosen = paired.or_else(|| self.choose_address(row, bytes.into(), register, offset));
                    chosen.inspect(|&(word, _)| self.aim(word, atomic, window))
                }
                _ => {
                    self.new_pointer(register).map(|word| (word, offset.map_or(0, |offset| offset.sample(self.random))))
                }
            };
            let Some((word, at)) = chosen else {
                self.slots[position].empty = true;
                continue;
            };
            self.freeze(word, position);
            let slot = &mut self.slots[position];
            slot.insn.values[base] = word.into();
            row.offset.into_iter().for_each(|offset| slot.insn.values[offset] = at);
            if row.pair.is_some_and(|(load, _)| load == slot.row) {
                reserved = chosen;
            }
        }
        // Only the last use of each releases it.
        let mut later = 0;
        for slot in self.slots.iter_mut().rev() {
            (slot.releases, later) = (slot.releases & !later, later | slot.releases);
        }
    }

    fn aim(&mut self, pointer: u8, is_atomic: bool, window: u64) {
        self.program.window = Some(window);
        if is_atomic {
            self.program.uses_atomics = true;
            for input in &mut self.program.inputs {
                if let Input::Pointer { word, atomic, .. } = input {
                    *atomic |= *word == pointer;
                }
            }
        }
    }

    /// Often near an earlier access, so that the two overlap.
    fn choose_address(
        &mut self,
        row: &Row,
        size: u64,
        register: &Operand,
        offset: Option<&Operand>,
    ) -> Option<Address> {
        let draw = self.random.next_u64();
        let distance =
            u64::from(draw as u32 % (REACH - size + 1) as u32) & if draw >> 32 & 7 == 0 { !0 } else { !(size - 1) };
        let inputs = &self.program.inputs;
        let (earlier, later) = inputs.split_at((usize::from((draw >> 40) as u8) * inputs.len()) >> 8);
        let known = later.iter().chain(earlier).find_map(|input| {
            let &Input::Pointer { word, anchor, .. } = input else { return None };
            [(word, anchor + distance as i64), (word, anchor)].into_iter().find(|&address| fits(row, address))
        });
        let Some(word) = (known.is_none() || draw >> 63 == 0).then(|| self.new_pointer(register)).flatten() else {
            return known;
        };
        // Every third anchor is zero, which all rows can share.
        let anchor =
            offset.filter(|_| self.program.inputs.len() % 3 != 1).map_or(0, |offset| offset.sample(self.random));
        self.program.inputs.push(Input::Pointer { word, anchor, atomic: false });
        Some((word, anchor))
    }

    fn new_pointer(&mut self, operand: &Operand) -> Option<u8> {
        let attempts = if self.frozen.count_ones() < MAX_POINTERS { 16 } else { 0 };
        (0..attempts).map(|_| operand.sample(self.random) as u8).find(|word| self.settled >> word & 1 == 0)
    }
}

#[inline]
fn fits(row: &Row, (word, offset): Address) -> bool {
    row.base.is_some_and(|base| row.registers[base] >> word & 1 == 1)
        && row.offset.map_or(offset == 0, |at| row.form.operands[at].fits(offset))
}
