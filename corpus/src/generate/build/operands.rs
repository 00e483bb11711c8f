//! The registers that are not addresses. A source is often a recent result, which makes chains, and any register is
//! often that of another operand.

use std::hint::select_unpredictable;

use decoders::{Access, Data, Role};
use rand::Rng;

use super::Builder;
use crate::generate::pool::{INTEGER_LANES, OWN};
use crate::generate::program::{INTEGER, Input, Place};
use crate::generate::recipe::{Choice, Row, accessed};
use crate::generate::values::format_index;
use crate::generate::{Quirks, RegisterSet, Residue, Steering, UNCHOSEN};

/// A register, and the kind of value in it.
type Value = (u8, u8);
/// The latest results, newest first.
type Recent = [Value; 4];

impl<I: Steering> Builder<'_, I> {
    pub(super) fn choose_operands(&mut self) {
        let mut recent = [(0, u8::MAX); _];
        for position in 0..self.slots.len() {
            let (row, slot) = (self.row(position), &self.slots[position]);
            self.frozen &= !slot.releases;
            let counts_down = slot.row >= self.recipe.traps.end;
            if !slot.empty && !counts_down {
                self.slots[position].empty = self.complete(row, position, &mut recent).is_none();
            }
        }
    }

    #[inline]
    fn complete(&mut self, row: &Row, position: usize, recent: &mut Recent) -> Option<()> {
        let (mut insn, access) = (self.slots[position].insn, self.slots[position].access);
        let place = if let super::Access::At(place) = access { Some(place) } else { None };
        let is_atomic = |base: usize| {
            matches!(row.form.operands[base].role, Role::Register(_, Data::Address { aligned: true, .. }))
        };
        let mut stored = place.filter(|_| row.base.is_some_and(is_atomic) && !row.uses_floats);
        let (mut alike, mut first_source, mut result) = (place.map_or(recent[0].0, |place| place.pointer), None, None);
        if row.quirks.contains(Quirks::COMPARES) {
            first_source = self.steer_compared(row, place);
            stored = None;
        }
        for (at, operand) in row.form.operands.iter().enumerate() {
            let (Role::Register(access, data), UNCHOSEN) = (operand.role, insn.values[at] & UNCHOSEN) else { continue };
            let (kind, choice) = (kind::<I>(data), &row.registers[at]);
            let taken = self.spare | if access == Access::READ { 0 } else { self.frozen };
            let free = choice.set & !taken & if data == Data::Pair { !taken >> 1 } else { !0 };
            let Residue { leaves, shuns } = row.residues[at];
            let shunned = (0..I::RESIDUES).filter(|residue| shuns >> residue & 1 == 1);
            let free = shunned.fold(free, |free, residue| free & !self.residues[residue]);
            let sample = self.sample_for(position, at, operand);
            let word = match sample.and_then(|sample| self.recall_register(sample, at, free)) {
                Some(word) => word,
                None => self.choose_register(choice, free, alike, recent, (access != Access::WRITE).then_some(kind))?,
            };
            if access != Access::WRITE {
                let sample = sample.filter(|_| self.settled >> word & 1 == 0 && stored.is_none());
                self.steer((word, kind), first_source, stored);
                sample.into_iter().for_each(|sample| self.recall_input((word, kind), &sample.inputs[at]));
                if data == Data::Pair {
                    let upper =
                        |place: Place| Place { offset: place.offset.wrapping_add(row.bytes as i64 / 2), ..place };
                    self.steer((word + 1, kind), first_source, stored.map(upper));
                }
                first_source.get_or_insert((word, kind));
            }
            for (residue, registers) in self.residues.iter_mut().enumerate().take(I::RESIDUES) {
                *registers &= !(RegisterSet::from(access != Access::READ) << word);
                *registers |= RegisterSet::from(leaves >> residue & 1) << word;
            }
            result = if access == Access::READ { result } else { Some((word, kind)) };
            alike = word;
            insn.values[at] = insn.values[at] & !UNCHOSEN | i64::from(word);
        }
        if let Some(result) = result {
            self.settled |= 1 << result.0;
            *recent = [result, recent[0], recent[1], recent[2]];
        }
        self.settled |= row.clobbers;
        I::decorate(&mut insn, self.random);
        self.slots[position].insn = insn;
        I::is_sound(&insn).then_some(())
    }

    /// One of `free`. `reads` is the kind that a source wants. The choices are selections, since the processor would
    /// mispredict every branch here.
    #[inline]
    fn choose_register(
        &mut self,
        choice: &Choice,
        free: RegisterSet,
        alike: u8,
        recent: &Recent,
        reads: Option<u8>,
    ) -> Option<u8> {
        let draw = self.random.next_u64();
        let (chained, kind) = recent[(draw >> 8 & draw >> 10 & 3) as usize];
        let wish = select_unpredictable(draw & 7 == 7, alike, choice.any(draw >> 16));
        let wish = select_unpredictable((draw & 7 < 3) & (Some(kind) == reads), chained, wish);
        let wish = select_unpredictable(free >> wish & 1 == 1, wish, choice.any(draw >> 24));
        if free >> wish & 1 == 1 {
            return Some(wish);
        }
        (free != 0)
            .then(|| ((u32::from(wish) + free.rotate_right(wish.into()).trailing_zeros()) % RegisterSet::BITS) as u8)
    }

    /// If nothing has used this register yet, gives it a first value that suits the instruction that now reads it.
    #[inline]
    fn steer(&mut self, (word, kind): Value, other: Option<Value>, compared_with: Option<Place>) {
        if self.settled >> word & 1 == 1 || kind != INTEGER && !I::FLOATS.contains(&word) {
            return;
        }
        self.settled |= 1 << word;
        // The input stays even if its instruction is left out.
        self.program.uses_floats |= kind != INTEGER;
        let word = I::word_of(word);
        self.program.inputs.extend((kind != INTEGER).then_some(Input::Vector { word, kind }));
        self.program.inputs.extend(match (other, compared_with) {
            (None, Some(at)) => Some(Input::Stored { word, at }),
            (Some((other, other_kind)), None) if other_kind == kind && other < I::FLOATS.end => {
                Some(Input::Partner { word, other: I::word_of(other), kind })
            }
            _ => None,
        });
    }

    /// The implied registers that are read and written are those that are compared. Returns the first.
    fn steer_compared(&mut self, row: &Row, place: Option<Place>) -> Option<Value> {
        let is_compared = |role| matches!(role, Role::Register(access, _) if access == Access::all());
        let compared = || row.form.implied.iter().filter(|operand| is_compared(operand.role) && accessed(operand) == 0);
        let share = row.bytes as i64 / compared().count().max(1) as i64;
        for (operand, turn) in compared().zip(0..) {
            let at = place.map(|place| Place { offset: place.offset.wrapping_add(turn * share), ..place });
            self.steer((operand.bias as u8, INTEGER), None, at);
        }
        compared().next().map(|operand| (operand.bias as u8, INTEGER))
    }
}

#[inline]
fn kind<I: Steering>(data: Data) -> u8 {
    match data {
        _ if let Some(own) = I::OWN_VECTORS.iter().position(|own| own.0 == data) => (OWN + own) as u8,
        Data::Vector { float_bits: 0 } | Data::Float { bits: ..16 | 65.. } => INTEGER_LANES as u8,
        Data::Float { bits } | Data::Vector { float_bits: bits } => format_index(bits) as u8,
        _ => INTEGER,
    }
}
