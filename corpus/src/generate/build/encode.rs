//! The code, and the operands that depend on where instructions lie.

use decoders::{Data, Insn, Role};
use emu::PAGE;
use rand::{Rng, RngExt};

use super::{Access, Builder, MAX_SKIP, Slot};
use crate::generate::program::Input;
use crate::generate::{ARENA, Quirks, Shuns, Steering};

impl<I: Steering> Builder<'_, I> {
    /// `None` if a distance does not fit. In a program that `is_varied`, half of the instructions get any encoding.
    pub(super) fn encode(&mut self, is_varied: bool, shuns: Option<&Shuns>) -> Option<()> {
        for position in 0..self.slots.len() {
            let (row, slot, code) = (self.row(position), &mut self.slots[position], &mut self.program.code);
            let draw = if is_varied { self.random.next_u64() } else { 0 };
            slot.offset = code.len();
            if !slot.empty {
                self.program.uses_floats |= row.uses_floats;
                // Operands that each fit may still clash.
                let variety = [draw * (draw >> 63), 0].into_iter().find(|&variety| {
                    code.truncate(slot.offset);
                    encode::<I>(&slot.insn, variety, code).is_some()
                        && !shuns.is_some_and(|shuns| shuns(&code[slot.offset..]))
                });
                (slot.empty, slot.variety) = (variety.is_none(), variety.unwrap_or(0));
                code.truncate(if slot.empty { slot.offset } else { code.len() });
            }
        }
        (0..self.slots.len()).try_for_each(|position| self.link(position))
    }

    /// Aims a slot at the code or the data.
    #[inline]
    fn link(&mut self, position: usize) -> Option<()> {
        let (row, slot) = (self.row(position), &self.slots[position]);
        let through = row.base.filter(|&base| matches!(row.form.operands[base].role, Role::Register(_, Data::Code)));
        let loads_target = row.quirks.contains(Quirks::JUMPS_THROUGH_MEMORY);
        let jumps = row.target.or(through).is_some() || loads_target;
        if slot.empty || !jumps && !matches!(slot.access, Access::Relative(_)) {
            return Some(());
        }
        let Slot { mut insn, access, variety, offset, .. } = *slot;
        let (start, end) = (self.address_of(position), self.address_of(position + 1));
        let target = self.choose_target(position);
        let target = self.address_of(target);
        match (through, access) {
            (Some(base), _) => {
                let value = target | self.random.next_u64() & self.random.next_u64() & I::IGNORED_BY_JUMPS;
                let value = value.wrapping_sub_signed(row.offset.map_or(0, |at| insn.values[at]));
                self.program.inputs.insert(0, Input::Constant { word: insn.values[base] as u8, value });
            }
            (_, Access::At(at)) if loads_target => self.program.inputs.push(Input::Destination { value: target, at }),
            (_, Access::Relative(address)) => {
                // The data is too far from the first programs of the arena for a short offset, so theirs fault.
                let distances = [address, ARENA.start - PAGE].map(|address| address.wrapping_sub(start) as i64);
                let at = row.literal.or(row.offset)?;
                insn.values[at] = distances.into_iter().find(|&distance| row.form.operands[at].fits(distance))?;
            }
            _ => {}
        }
        row.target.into_iter().for_each(|at| insn.values[at] = target.wrapping_sub(start) as i64);
        let (length, size, code) = (self.program.code.len(), (end - start) as usize, &mut self.program.code);
        encode::<I>(&insn, variety, code)?;
        let patch = (code.len() == length + size).then_some(length)?;
        code.copy_within(patch.., offset);
        code.truncate(patch);
        Some(())
    }

    /// Any position past the last slot is the end of the code.
    fn address_of(&self, position: usize) -> u64 {
        self.program.address + self.slots.get(position).map_or(self.program.code.len(), |slot| slot.offset) as u64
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

#[inline]
fn encode<I: Steering>(insn: &Insn, variety: u64, code: &mut Vec<u8>) -> Option<()> {
    if variety != 0 { I::encode_varied(insn, variety, code) } else { I::encode(insn, code) }.ok()
}
