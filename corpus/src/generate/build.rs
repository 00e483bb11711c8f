//! Builds a program in four passes: rows, pointers, the other operands, and targets.

use std::marker::PhantomData;
use std::ops::Range;

use decoders::{Access, Data, Insn, Operand, Random, Role};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::program::{Input, Program, REACH};
use super::recipe::{Recipe, uses_floats};
use super::{Steering, WINDOWS, stream};

/// More would leave a short encoding no register to write.
const MAX_POINTERS: usize = 6;
/// How far a jump goes forward, or a loop back.
const MAX_SKIP: usize = 5;

/// A place for an instruction. It stays empty if no operands fit.
struct Slot {
    insn: Insn,
    empty: bool,
    /// Its address is that of the last load-reserved.
    paired: bool,
    /// The slot that it may jump to.
    target: usize,
    /// In the code.
    offset: usize,
}

struct Pointer {
    word: u8,
    anchor: i64,
    atomic: bool,
}

pub struct Builder<I> {
    pub recipe: Recipe,
    random: Random,
    slots: Vec<Slot>,
    /// The body of the loop. The two slots after it count down.
    body: Range<usize>,
    pointers: Vec<Pointer>,
    /// For each register, the first slot that may write it.
    frozen_until: [usize; 128],
    /// Sets of registers: those of the harness, and those whose first value is settled or no longer matters.
    spare: u128,
    settled: u128,
    /// The latest results, newest first, each with its float width or zero.
    recent: [(u8, u8); 4],
    isa: PhantomData<I>,
}

impl<I: Steering> Builder<I> {
    pub fn new(recipe: Recipe) -> Self {
        Self {
            recipe,
            random: stream(0, 0),
            slots: Vec::new(),
            body: 0..0,
            pointers: Vec::new(),
            frozen_until: [0; _],
            spare: 0,
            settled: 0,
            recent: [(0, 0); _],
            isa: PhantomData,
        }
    }

    pub fn build(&mut self, random: Random, program: &mut Program) {
        self.random = random;
        program.code.clear();
        // A draw leaves every slot empty only if its few rows all clash.
        while program.code.is_empty() {
            let draw = self.random.next_u64();
            (program.seed, program.hostile) = (self.random.next_u64(), draw & 15 == 0);
            program.spares = (draw >> 32) as usize % I::SPARES.len();
            program.inputs.clear();
            self.spare = I::SPARES[program.spares].iter().fold(0, |set, word| set | 1 << word);
            self.settled = self.spare | I::ZERO.map_or(0, |zero| 1 << zero);
            (self.frozen_until, self.recent) = ([0; _], [(0, u8::MAX); _]);

            let ends_in_trap = self.recipe.plain.is_empty() || draw >> 8 & 63 == 0;
            let reserved = ends_in_trap && self.recipe.extras && draw >> 16 & 3 != 0;
            let length = self.random.random_range(self.recipe.length.clone());
            self.choose_rows(length - usize::from(reserved), ends_in_trap && !reserved);
            self.add_loop(program);
            self.choose_pointers(program);
            program.window = (!self.pointers.is_empty()).then(|| WINDOWS[(draw >> 20) as usize % WINDOWS.len()]);
            for position in 0..self.slots.len() {
                let counts_down = !self.body.is_empty() && (self.body.end..self.body.end + 2).contains(&position);
                if !counts_down && !self.slots[position].empty {
                    self.slots[position].empty = self.choose_operands(position, &mut program.inputs).is_none();
                }
            }
            self.encode(program);
            if let Some(reserved) = I::RESERVED.choose(&mut self.random).filter(|_| reserved) {
                I::emit(
                    reserved.pattern.fill(self.random.next_u32()),
                    reserved.pattern.length.into(),
                    &mut program.code,
                );
            }
        }
    }

    /// Half of all programs keep to one extension or a few rows, so that their instructions feed each other.
    fn choose_rows(&mut self, length: usize, end_in_trap: bool) {
        let (recipe, random) = (&self.recipe, &mut self.random);
        let trap = recipe.traps.choose(random).filter(|_| end_in_trap);
        let slot = |form, paired| Slot { insn: Insn::new(form, &[]), empty: false, paired, target: 0, offset: 0 };
        self.slots.clear();
        if let Some(&first) = recipe.plain.choose(random) {
            let few = [first, first, recipe.plain[random.random_range(0..recipe.plain.len())]];
            let theme = match random.random_range(0..8) {
                0 => &few[..],
                1..4 => recipe
                    .extensions
                    .iter()
                    .find(|rows| rows.iter().any(|row| row.id == first.id))
                    .map_or(&few[..], |rows| rows),
                _ => &recipe.plain[..],
            };
            let length = length - usize::from(trap.is_some());
            while self.slots.len() < length {
                let form = theme[random.random_range(0..theme.len())];
                let pair = I::RESERVATIONS.iter().find(|pair| [pair.0, pair.1].contains(&form.id));
                let row = |id| recipe.plain.iter().copied().find(|form| form.id == id);
                match pair.and_then(|pair| row(pair.0).zip(row(pair.1))).filter(|_| random.random_ratio(3, 4)) {
                    Some((load, store)) => {
                        self.slots.push(slot(load, false));
                        for _ in 0..random.random_range(0..4usize).saturating_sub(1) {
                            self.slots.push(slot(theme[random.random_range(0..theme.len())], random.random()));
                        }
                        self.slots.push(slot(store, random.random_ratio(7, 8)));
                    }
                    None => self.slots.push(slot(form, false)),
                }
            }
            self.slots.truncate(length);
        }
        self.slots.extend(trap.map(|form| slot(form, false)));
    }

    fn add_loop(&mut self, program: &mut Program) {
        self.body = 0..0;
        if !self.recipe.extras || self.slots.len() < 4 || self.random.random_ratio(7, 8) {
            return;
        }
        let end = self.random.random_range(1..self.slots.len() - 2);
        let counter = self.random.random_range(I::INTEGERS);
        if self.spare >> counter & 1 == 0 {
            self.body = end.saturating_sub(self.random.random_range(1..=MAX_SKIP))..end;
            [self.slots[end].insn, self.slots[end + 1].insn] = I::count_down(counter);
            self.slots[end + 1].target = self.body.start;
            self.freeze(counter, end + 2);
            program.inputs.push(Input::Counter { word: counter });
        }
    }

    /// Keeps the first value of `word` until slot `position` has read it for the last time.
    fn freeze(&mut self, word: u8, position: usize) {
        self.frozen_until[usize::from(word)] = if self.body.contains(&position) { self.body.end } else { position };
        self.settled |= 1 << word;
    }

    fn choose_pointers(&mut self, program: &mut Program) {
        self.pointers.clear();
        let (mut jumps, mut reserved_at) = (0, None);
        for position in 0..self.slots.len() {
            let Slot { insn: Insn { form, .. }, paired, .. } = self.slots[position];
            let is_base =
                |operand: &Operand| matches!(operand.role, Role::Register(_, Data::Address { .. } | Data::Code));
            let Some(base) = form.operands.iter().position(is_base) else { continue };
            let offset = form.operands.iter().position(|operand| operand.role == Role::Offset);
            let room = self.pointers.len() + jumps < MAX_POINTERS;
            let chosen = match form.operands[base].role {
                Role::Register(_, Data::Address { bytes, atomic }) => {
                    let (base, offset) = (&form.operands[base], offset.map(|offset| &form.operands[offset]));
                    let fits = |&(word, at): &(u8, i64)| {
                        base.fits(word.into()) && offset.map_or(at == 0, |offset| offset.fits(at))
                    };
                    let chosen = reserved_at.filter(|_| paired).filter(fits);
                    let chosen = chosen.or_else(|| self.choose_address(base, offset, bytes.into(), room, fits));
                    let pointer =
                        self.pointers.iter_mut().find(|pointer| Some(pointer.word) == chosen.map(|chosen| chosen.0));
                    pointer.into_iter().for_each(|pointer| pointer.atomic |= atomic);
                    chosen
                }
                _ if room => {
                    jumps += 1;
                    let at = offset.map_or(0, |offset| form.operands[offset].sample(&mut self.random));
                    self.unsettled_register(&form.operands[base]).map(|word| (word, at))
                }
                _ => None,
            };
            let Some((word, at)) = chosen else {
                self.slots[position].empty = true;
                continue;
            };
            self.freeze(word, position);
            self.slots[position].insn.values[base] = word.into();
            offset.into_iter().for_each(|offset| self.slots[position].insn.values[offset] = at);
            if I::RESERVATIONS.iter().any(|pair| pair.0 == form.id) {
                reserved_at = chosen;
            }
        }
        program.uses_atomics = self.pointers.iter().any(|pointer| pointer.atomic);
        program.inputs.extend(self.pointers.iter().map(|&Pointer { word, anchor, atomic }| Input::Pointer {
            word,
            anchor,
            atomic,
        }));
    }

    /// A base register and an offset: mostly near an earlier access, so that the two overlap.
    fn choose_address(
        &mut self,
        base: &Operand,
        offset: Option<&Operand>,
        size: u64,
        room: bool,
        fits: impl Fn(&(u8, i64)) -> bool,
    ) -> Option<(u8, i64)> {
        let draw = self.random.next_u64();
        let mut distance = draw % (REACH - size + 1);
        if draw >> 8 & 7 != 0 {
            distance -= distance % size;
        }
        let (earlier, later) = self.pointers.split_at((draw >> 16) as usize % self.pointers.len().max(1));
        let near = |pointer: &Pointer| {
            [pointer.anchor + distance as i64, pointer.anchor].map(|at| (pointer.word, at)).into_iter().find(&fits)
        };
        let known = later.iter().chain(earlier).find_map(near);
        if !room || known.is_some() && draw >> 63 == 0 {
            return known;
        }
        let Some(word) = self.unsettled_register(base) else { return known };
        // Every third anchor is zero, which all rows can share.
        let anchor =
            offset.filter(|_| self.pointers.len() % 3 != 1).map_or(0, |offset| offset.sample(&mut self.random));
        self.pointers.push(Pointer { word, anchor, atomic: false });
        Some((word, anchor))
    }

    fn unsettled_register(&mut self, operand: &Operand) -> Option<u8> {
        (0..16).map(|_| operand.sample(&mut self.random) as u8).find(|word| self.settled >> word & 1 == 0)
    }

    fn choose_operands(&mut self, position: usize, inputs: &mut Vec<Input>) -> Option<()> {
        let mut insn = self.slots[position].insn;
        let mut earlier = None;
        for (index, operand) in insn.form.operands.iter().enumerate() {
            insn.values[index] = match operand.role {
                Role::Register(_, Data::Address { .. } | Data::Code) | Role::Offset | Role::Target => continue,
                Role::Immediate | Role::Mode => operand.sample(&mut self.random),
                Role::Register(access, data) => {
                    // The last operand of an access is its base, which is known already.
                    let base = insn
                        .operands()
                        .last()
                        .filter(|(last, _)| matches!(last.role, Role::Register(_, Data::Address { .. })));
                    let alike = earlier.or(base.map(|(_, word)| word));
                    *earlier.insert(self.choose_register(operand, access, data, alike, position)?)
                }
            };
        }
        self.note_inputs(&insn, inputs);
        let skip = self.random.random_range(1..=MAX_SKIP);
        let target = (position + skip).min(self.slots.len());
        // To land on the loop's branch would skip its count.
        let target = target + usize::from(!self.body.is_empty() && target == self.body.end + 1);
        (self.slots[position].insn, self.slots[position].target) = (insn, target);
        Some(())
    }

    /// Often a recent result, which makes chains, or the register of another operand.
    #[inline]
    fn choose_register(
        &mut self,
        operand: &Operand,
        access: Access,
        data: Data,
        alike: Option<i64>,
        position: usize,
    ) -> Option<i64> {
        let draw = self.random.next_u32();
        let (recent, width) = self.recent[(draw >> 8 & 3) as usize & (draw >> 10) as usize];
        let mut wish = match draw % 8 {
            0 => alike,
            1..4 if access.contains(Access::READ) && width == float_width(data) => Some(recent.into()),
            _ => None,
        };
        for _ in 0..16 {
            let word =
                wish.take().filter(|&word| operand.fits(word)).unwrap_or_else(|| operand.sample(&mut self.random));
            let is_free = |word: i64| {
                self.spare >> word & 1 == 0 && (access == Access::READ || self.frozen_until[word as usize] <= position)
            };
            if is_free(word) && (data != Data::Pair || is_free(word + 1)) {
                return Some(word);
            }
        }
        None
    }

    /// Gives each register that `insn` is the first to use a value that suits it.
    #[inline]
    fn note_inputs(&mut self, insn: &Insn, inputs: &mut Vec<Input>) {
        let (mut first_source, mut written) = (None, 0);
        let atomic = insn.operands().find_map(|(operand, word)| {
            matches!(operand.role, Role::Register(_, Data::Address { atomic: true, .. })).then_some(word as u8)
        });
        for (operand, value) in insn.operands() {
            let Role::Register(access, data) = operand.role else { continue };
            let (word, width) = (value as u8, float_width(data));
            if access.contains(Access::READ) {
                for (word, offset) in [(word, 0), (word + 1, 8)].into_iter().take(1 + usize::from(data == Data::Pair)) {
                    if self.settled >> word & 1 == 0 {
                        self.settled |= 1 << word;
                        inputs.extend((width != 0).then_some(Input::Float { word, width }));
                        inputs.extend(match (first_source, atomic) {
                            (None, Some(pointer)) => Some(Input::Stored { word, pointer, offset }),
                            (Some(other), None) => Some(Input::Partner { word, other, width }),
                            _ => None,
                        });
                    }
                }
                first_source.get_or_insert(word);
            }
            if access.contains(Access::WRITE) {
                written |= 1 << word;
                self.recent = [(word, width), self.recent[0], self.recent[1], self.recent[2]];
            }
        }
        self.settled |= written;
    }

    fn encode(&mut self, program: &mut Program) {
        let mut size = 0;
        for slot in &mut self.slots {
            slot.offset = size;
            size += if slot.empty { 0 } else { slot.insn.length() };
        }
        program.uses_floats = false;
        for slot in self.slots.iter().filter(|slot| !slot.empty) {
            let (mut insn, target) = (slot.insn, self.slots.get(slot.target).map_or(size, |target| target.offset));
            let mut value = program.address + target as u64;
            for (index, operand) in insn.form.operands.iter().enumerate() {
                match operand.role {
                    Role::Target => insn.values[index] = target as i64 - slot.offset as i64,
                    Role::Offset => value = value.wrapping_sub_signed(insn.values[index]),
                    Role::Register(_, Data::Code) => {
                        // Where instructions are aligned, a jump ignores the lowest bit.
                        let junk = u64::from(I::ALIGNMENT > 1 && self.random.random_ratio(1, 4));
                        program
                            .inputs
                            .insert(0, Input::Code { word: insn.values[index] as u8, value: value.wrapping_add(junk) });
                    }
                    _ => {}
                }
            }
            program.uses_floats |= self.recipe.uses_floats && uses_floats::<I>(insn.form);
            I::encode(&insn, &mut program.code).expect("every operand was chosen to fit");
        }
    }
}

fn float_width(data: Data) -> u8 {
    if let Data::Float { bits } = data { bits } else { 0 }
}
