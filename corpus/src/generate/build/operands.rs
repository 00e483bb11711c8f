//! The operands that are not addresses. A source is often a recent result, which makes chains, and any register is
//! often that of another operand.

use std::hint::select_unpredictable;

use decoders::{Access, Data, Insn, Operand, Role};
use rand::Rng;

use super::Builder;
use crate::generate::program::Input;
use crate::generate::recipe::{RegisterSet, Row};

/// A register, and the width of the float in it or zero.
type Value = (u8, u8);
/// The latest results, newest first.
type Recent = [Value; 4];

impl Builder<'_> {
    pub(super) fn choose_operands(&mut self) {
        let mut recent = [(0, u8::MAX); _];
        for position in 0..self.slots.len() {
            let (row, slot) = (self.row(position), self.slots[position]);
            self.frozen &= !slot.releases;
            let counts_down = slot.row >= self.recipe.traps.end;
            if !slot.empty && !counts_down {
                match self.complete(row, slot.insn, &mut recent) {
                    Some(insn) => self.slots[position].insn = insn,
                    None => self.slots[position].empty = true,
                }
            }
        }
    }

    #[inline]
    fn complete(&mut self, row: &Row, mut insn: Insn, recent: &mut Recent) -> Option<Insn> {
        let base = row.base.map(|base| (&row.form.operands[base], insn.values[base] as u8));
        let atomic =
            base.filter(|(base, _)| matches!(base.role, Role::Register(_, Data::Address { aligned: true, .. })));
        let (mut alike, mut first_source, mut result) = (base.map_or(recent[0].0, |base| base.1), None, None);
        for (position, operand) in row.form.operands.iter().enumerate() {
            insn.values[position] = match operand.role {
                Role::Register(_, Data::Address { .. } | Data::Code)
                | Role::Offset
                | Role::Target
                | Role::Literal(_) => continue,
                Role::Immediate | Role::Mode => operand.sample(self.random),
                Role::Register(access, data) => {
                    let width = if let Data::Float { bits } = data { bits } else { 0 };
                    let taken = self.spare | if access == Access::READ { 0 } else { self.frozen };
                    let free = row.registers[position] & !taken & if data == Data::Pair { !taken >> 1 } else { !0 };
                    let word =
                        self.choose_register(operand, free, alike, recent, (access != Access::WRITE).then_some(width))?;
                    if access != Access::WRITE {
                        let pointer = atomic.map(|base| base.1);
                        self.steer((word, width), first_source, pointer.map(|pointer| (pointer, 0)));
                        if data == Data::Pair {
                            self.steer((word + 1, width), first_source, pointer.map(|pointer| (pointer, 8)));
                        }
                        first_source.get_or_insert(word);
                    }
                    result = if access == Access::READ { result } else { Some((word, width)) };
                    alike = word;
                    word.into()
                }
            };
        }
        if let Some(result) = result {
            self.settled |= 1 << result.0;
            *recent = [result, recent[0], recent[1], recent[2]];
        }
        Some(insn)
    }

    /// One of `free`. `reads` is the width that a source wants. The choices are selections, since the processor would
    /// mispredict every branch here.
    #[inline]
    fn choose_register(
        &mut self,
        operand: &Operand,
        free: RegisterSet,
        alike: u8,
        recent: &Recent,
        reads: Option<u8>,
    ) -> Option<u8> {
        let draw = self.random.next_u64();
        let any = |draw: u64| (operand.bias + (draw as i64 & operand.field.max())) as u8;
        let (chained, width) = recent[(draw >> 8 & draw >> 10 & 3) as usize];
        let wish = select_unpredictable(draw & 7 == 7, alike, any(draw >> 16));
        let wish = select_unpredictable((draw & 7 < 3) & (Some(width) == reads), chained, wish);
        let wish = select_unpredictable(free >> wish & 1 == 1, wish, any(draw >> 24));
        if free >> wish & 1 == 1 {
            return Some(wish);
        }
        (free != 0)
            .then(|| ((u32::from(wish) + free.rotate_right(wish.into()).trailing_zeros()) % RegisterSet::BITS) as u8)
    }

    /// If nothing has used this register yet, gives it a first value that suits the instruction that now reads it.
    #[inline]
    fn steer(&mut self, (word, width): Value, other: Option<u8>, compared_with: Option<(u8, i64)>) {
        if self.settled >> word & 1 == 1 {
            return;
        }
        self.settled |= 1 << word;
        self.program.inputs.extend((width != 0).then_some(Input::Float { word, width }));
        self.program.inputs.extend(match (other, compared_with) {
            (None, Some((pointer, offset))) => Some(Input::Stored { word, pointer, offset }),
            (Some(other), None) => Some(Input::Partner { word, other, width }),
            _ => None,
        });
    }
}
