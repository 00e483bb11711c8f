//! The registers that instructions access memory or jump through. Each keeps its first value until its last such use,
//! which is how a program stays within its window and its code.

use decoders::{Data, Insn, Operand, Random, Role};
use emu::PAGE;
use rand::{Rng, RngExt, SeedableRng};

use super::{Access, Builder, MAX_TURNS};
use crate::generate::program::{Input, Place, WINDOW_UNIT};
use crate::generate::recipe::{Choice, Row, accessed, is_written};
use crate::generate::{DATA_PAGES, Quirks, Reach, RegisterSet, Steering};

/// More would leave a short encoding no register to write.
const MAX_FROZEN: u32 = 7;
/// How far an implied pointer may go in the one access that takes it furthest.
const LEAP: u64 = 72;
/// How far implied pointers may go in steps.
const MAX_DRIFT: u64 = 512 - LEAP;

/// A base register and an offset.
type Address = (u8, i64);

/// What the slots so far have done.
#[derive(Default)]
struct Past {
    /// The registers that may have lost their first value, or are needed as implied pointers.
    unusable: RegisterSet,
    /// Those of them that cannot serve as implied pointers either.
    lost: RegisterSet,
    drift: u64,
    has_accessed: bool,
    reserved: Option<Place>,
}

impl<I: Steering> Builder<'_, I> {
    pub(super) fn choose_pointers(&mut self) {
        let mut past = Past { unusable: self.choose_window(), ..Past::default() };
        for position in 0..self.slots.len() {
            let row = self.row(position);
            if position == self.body.start {
                past.lose(self.body.clone().fold(0, |all, position| all | self.row(position).clobbers));
            }
            if row.bytes > 0 || row.base.is_some() {
                self.slots[position].empty = self.choose_addresses(position, &mut past).is_none();
                past.has_accessed = true;
            }
            past.lose(row.clobbers);
        }
        // Only the last use of each releases it.
        let mut later = 0;
        for slot in self.slots.iter_mut().rev() {
            (slot.releases, later) = (slot.releases & !later, later | slot.releases);
        }
    }

    /// It lies at an edge of the data, across its two pages, or in the open. Returns the program's implied pointers.
    fn choose_window(&mut self) -> RegisterSet {
        let (mut largest, mut drift, mut implied) = (0, 0, 0);
        for position in 0..self.slots.len() {
            let row = self.row(position);
            (largest, implied) = (largest.max(row.bytes), implied | row.implied_pointers);
            drift += self.drift(position);
        }
        if largest > 0 {
            let moving = if implied == 0 { 0 } else { 2 * (drift.min(MAX_DRIFT) + LEAP) };
            let size = (2 * largest.max(moving).next_power_of_two()).max(WINDOW_UNIT as u64);
            let start =
                DATA_PAGES.start + [0, 2 * PAGE - size, PAGE - size / 2, PAGE / 4][self.random.random_range(0..4)];
            self.program.window = start..start + size;
        }
        implied
    }

    #[inline]
    fn drift(&self, position: usize) -> u64 {
        self.row(position).implied_bytes * if self.body.contains(&position) { MAX_TURNS } else { 1 }
    }

    #[inline]
    fn choose_addresses(&mut self, position: usize, past: &mut Past) -> Option<()> {
        let (row, mut insn, in_loop) = (self.row(position), self.slots[position].insn, self.body.contains(&position));
        if row.quirks.intersects(Quirks::LEADS | Quirks::JUMPS_THROUGH_MEMORY) && (past.has_accessed || in_loop) {
            return None;
        }
        let mut access = Access::Elsewhere;
        let base = row.base.map(|base| (base, &row.form.operands[base]));
        let reach = match base {
            _ if row.literal.is_some() => Reach::FromZero(0),
            Some((_, base)) if accessed(base) == 0 && row.implied_pointers == 0 => Reach::FromBase(0),
            _ => {
                let mut random = Random::seed_from_u64(self.random.next_u64());
                I::complete_address(&mut insn, &mut random, |set, wish| self.hold(set, wish, position, past))?
            }
        };
        let explicit = base.filter(|(_, base)| accessed(base) > 0);
        for (word, is_moved) in row.implied_pointers() {
            let offset = if let (None, Reach::FromBase(offset)) = (explicit, reach) { offset } else { 0 };
            access = Access::At(self.imply(word, is_moved, offset, position, past)?);
        }
        match (base, reach) {
            (Some((at, base)), Reach::FromBase(reach)) => {
                let (word, offset) = match explicit {
                    Some(_) if is_written(base) && in_loop => return None,
                    Some(_) => self.choose_address(row, base, reach, position, past)?,
                    None => (self.new_pointer(&row.registers[at], past)?, row.offset.map_or(0, |at| insn.values[at])),
                };
                self.freeze(word, position);
                past.lose(RegisterSet::from(is_written(base)) << word);
                insn.values[at] = insn.values[at] & !0xff | i64::from(word);
                set_offset(row, &mut insn, offset)?;
                access = explicit
                    .map_or(access, |_| Access::At(Place { pointer: word, offset: offset.wrapping_add(reach) }));
            }
            (None, Reach::FromBase(_)) => {}
            (_, Reach::FromZero(reach) | Reach::FromInstruction(reach)) => {
                let draw = self.random.next_u64();
                let address = self.program.aim(draw, row.bytes.next_power_of_two() as u16).wrapping_sub_signed(reach);
                access = Access::Relative(address);
            }
        }
        if let (Reach::FromZero(_), None, Access::Relative(address)) = (reach, row.literal, access) {
            set_offset(row, &mut insn, address as i64)?;
            access = Access::Elsewhere;
        }
        if let (Access::At(at), true) = (access, row.quirks.contains(Quirks::PICKY)) {
            self.program.inputs.push(Input::Fitted { form: row.form, at });
        }
        self.program.hostile &= !row.quirks.contains(Quirks::JUMPS_THROUGH_MEMORY);
        self.program.uses_reservations |= row.reserves;
        (self.slots[position].insn, self.slots[position].access) = (insn, access);
        Some(())
    }

    /// Often near an earlier access, so that the two overlap.
    #[inline]
    fn choose_address(
        &mut self,
        row: &Row,
        base: &Operand,
        reach: i64,
        position: usize,
        past: &mut Past,
    ) -> Option<Address> {
        let (size, draw) = (row.bytes, self.random.next_u64());
        let is_aligned = matches!(base.role, Role::Register(_, Data::Address { aligned: true, .. }));
        let alignment = size.next_power_of_two();
        let is_skewed = draw >> 32 & if is_aligned { 127 } else { 7 } == 0;
        let distance = (u64::from(draw as u32) * (self.program.reach() - size + 1)) >> 32;
        let distance = (distance & if is_skewed { !0 } else { !(alignment - 1) }) as i64;
        let fits = |&(word, offset): &Address| {
            row.base.is_some_and(|base| (row.registers[base].set & !past.unusable) >> word & 1 == 1)
                && row.offset.map_or(offset == 0, |at| row.form.operands[at].fits(offset))
        };
        let reserved = past.reserved.map(|at| (at.pointer, at.offset.wrapping_sub(reach)));
        let paired = reserved.filter(|address| self.slots[position].paired && fits(address));
        let inputs = &self.program.inputs;
        let (earlier, later) = inputs.split_at((usize::from((draw >> 40) as u8) * inputs.len()) >> 8);
        let known = paired.or_else(|| {
            later.iter().chain(earlier).find_map(|input| {
                let &Input::Pointer { word, anchor, .. } = input else { return None };
                let offset = anchor.wrapping_sub(reach);
                [(word, offset.wrapping_add(distance)), (word, offset)].into_iter().find(fits)
            })
        });
        let wants_new = paired.is_none() && (known.is_none() || draw >> 63 == 0);
        let address = match wants_new.then(|| self.new_pointer(&row.registers[row.base?], past)).flatten() {
            Some(word) => {
                // Every third offset is zero, which all rows can share.
                let sampled = row.offset.map_or(0, |at| self.slots[position].insn.values[at]);
                let offset = if self.program.inputs.len() % 3 == 1 { 0 } else { sampled };
                let anchor = offset.wrapping_add(reach);
                self.program.inputs.push(Input::Pointer { word, anchor, alignment: 1, implied: false });
                (word, offset)
            }
            None => known?,
        };
        for input in self.program.inputs.iter_mut().filter(|_| is_aligned) {
            match input {
                Input::Pointer { word, alignment: least, .. } if *word == address.0 => {
                    *least = (*least).max(alignment as u16)
                }
                _ => {}
            }
        }
        if row.pair.is_some_and(|(load, _)| load == self.slots[position].row) {
            past.reserved = Some(Place { pointer: address.0, offset: address.1.wrapping_add(reach) });
        }
        Some(address)
    }

    fn new_pointer(&mut self, choice: &Choice, past: &Past) -> Option<u8> {
        // A register of its own kind, such as a link register, has no stand-in.
        let eligible = if choice.set.is_power_of_two() { !0 } else { !(RegisterSet::MAX << I::INTEGERS.end) };
        let free = choice.set & !(self.settled | past.unusable) & eligible;
        let attempts = if self.frozen.count_ones() < MAX_FROZEN { 16 } else { 0 };
        (0..attempts).map(|_| choice.any(self.random.next_u64())).find(|word| free >> word & 1 == 1)
    }

    /// Aims a register that the instruction has no choice of, so that `offset` from it is the middle of its reach.
    fn imply(&mut self, word: u8, is_moved: bool, offset: i64, position: usize, past: &mut Past) -> Option<Place> {
        let wanted = offset.wrapping_sub_unsigned(self.program.reach() / 2);
        let steps = self.row(position).quirks.contains(Quirks::STEPS);
        let is_aimed = |input: &Input| matches!(*input, Input::Pointer { word: aimed, anchor, implied: true, .. } if (aimed, anchor) == (word, wanted));
        let is_new = self.settled >> word & 1 == 0;
        let leaps_again = is_moved && !steps && self.body.contains(&position);
        past.drift += self.drift(position);
        if past.lost >> word & 1 == 1
            || past.drift > MAX_DRIFT
            || leaps_again
            || !is_new && !self.program.inputs.iter().any(is_aimed)
        {
            return None;
        }
        self.program.inputs.extend(is_new.then_some(Input::Pointer {
            word,
            anchor: wanted,
            alignment: 1,
            implied: true,
        }));
        self.freeze(word, position);
        past.lose(RegisterSet::from(is_moved && !steps) << word);
        Some(Place { pointer: word, offset })
    }

    /// As [`Steering::complete_address`] describes.
    fn hold(&mut self, set: RegisterSet, wish: u64, position: usize, past: &Past) -> Option<(u8, u64)> {
        let set = set & !(past.unusable | self.recipe.absent);
        let (free, start) = (set & !self.settled, self.random.random_range(0..u32::from(I::INTEGERS.end)));
        let is_roomy =
            self.frozen.count_ones() < MAX_FROZEN - 1 || !(set >> I::INTEGERS.end == 0 && set.count_ones() > 1);
        let (word, value) = if free != 0 && is_roomy {
            let word = ((start + free.rotate_right(start).trailing_zeros()) % RegisterSet::BITS) as u8;
            self.program.inputs.push(Input::Constant { word, value: wish });
            (word, wish)
        } else {
            self.program.inputs.iter().find_map(|input| match *input {
                Input::Constant { word, value } if set >> word & 1 == 1 => Some((word, value)),
                _ => None,
            })?
        };
        self.program.uses_floats |= word >= I::INTEGERS.end;
        self.freeze(word, position);
        Some((word, value))
    }
}

impl Past {
    #[inline]
    fn lose(&mut self, registers: RegisterSet) {
        self.unusable |= registers;
        self.lost |= registers;
    }
}

#[inline]
fn set_offset(row: &Row, insn: &mut Insn, offset: i64) -> Option<()> {
    row.offset.into_iter().try_for_each(|at| row.form.operands[at].fits(offset).then(|| insn.values[at] = offset))
}
