//! One turn of one thread on the interpreter: its instructions up to the next access to memory, and that access.
//!
//! The interpreter runs whole instructions. One that makes several accesses and is not atomic therefore runs again in
//! each of its turns, on the bytes that it has loaded so far, and only the access whose turn it is counts.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::{fmt, io};

use emu::{Choices, Effect, Latitude, Machine, Reservation, Step, Stop, Trap, trace};

use super::footprints::Access;
use super::schedule::Turn;
use super::{Atomics, Race};
use crate::case::Expect;
use crate::{Setup, machine};

const SPURIOUS: Choices = Choices::CONDITIONAL_STORE_FAILS.union(Choices::UNDISTURBED_STORE_FAILS);
/// A turn ends after so many instructions, so that a loop without an access comes back to a known state too.
const MAX_INSTRUCTIONS: u64 = 4096;
/// No ISA keeps a plain access in one piece across a multiple of this.
const CACHE_LINE: u64 = 64;
const WORD: u64 = 8;

/// The aligned words of memory that are not as they were at the start.
pub(super) type Image = BTreeMap<u64, [u8; WORD as usize]>;

/// All that is a thread's own.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Local {
    pub pc: u64,
    pub halt: Option<Halt>,
    /// Its address and its size.
    pub reservation: Option<(u64, u64)>,
    /// The words that are not as they were at the start.
    registers: Vec<(u8, u64)>,
    open: Vec<(u8, u128, RangeInclusive<u128>)>,
    /// How many accesses the instruction at `pc` has made, and what they have loaded.
    made: usize,
    loaded: BTreeMap<u64, u8>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Halt {
    End,
    Trap(Trap),
    /// What follows depends on a value that the ISA leaves open.
    Undefined,
}

pub(super) struct Taken {
    pub local: Local,
    /// If it has stored.
    pub image: Option<Image>,
    /// All that it depends on and changes. To hold a reservation is to read its bytes.
    pub accesses: Vec<Access>,
    /// Whether it ends in a store-conditional whose reservation holds.
    pub may_fail: bool,
    pub instructions: u64,
}

/// An instruction, or one access of it, as a trace shows it.
pub struct Line {
    pub thread: u8,
    pub text: String,
    /// Whether other threads can matter to it.
    pub is_access: bool,
    /// Whether the instruction has more turns to come.
    pub is_partial: bool,
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "thread {}  {}", self.thread, self.text)
    }
}

pub(super) type Watch<'a> = Option<&'a mut dyn FnMut(Line)>;

/// All that depends on the ISA, so that the search is built only once.
pub(super) trait Processor {
    fn take(&mut self, turn: Turn, local: &Local, image: &Image, watch: Watch) -> Taken;
    /// The bytes in which another thread's store ends the reservation of `local`.
    fn reserved(&self, local: &Local) -> Option<Range<u64>>;
    fn misses(&mut self, thread: u8, local: &Local, image: &Image, expect: &Expect) -> Vec<String>;
    fn changes(&mut self, thread: u8, local: &Local, image: &Image) -> Expect;
    fn instruction_at(&self, pc: u64) -> String;
}

impl Local {
    pub fn at(pc: u64) -> Self {
        Self { pc, ..Self::default() }
    }

    /// Roughly, in bytes.
    pub fn weight(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.registers[..]) + size_of_val(&self.open[..]) + 16 * self.loaded.len()
    }
}

pub(super) struct Core<'a, I> {
    race: &'a Race,
    /// Between calls, its memory is as at the start.
    machine: Machine<I>,
    pristine: Machine<I>,
    step: Step,
}

impl<'a, I: Atomics> Core<'a, I> {
    pub fn new(race: &'a Race) -> io::Result<Self> {
        // Each thread has an end of its own, so the machine is given none that it could reach.
        let loaded = || machine().map(|mut it| (race.shared.load(0..u64::MAX, &mut it), it).1);
        Ok(Self { race, machine: loaded()?, pristine: loaded()?, step: Step::default() })
    }

    fn enter(&mut self, thread: u8, local: &Local) {
        let cpu = &mut *self.machine;
        cpu.registers.0 = self.race.threads[usize::from(thread)].registers.0;
        local.registers.iter().for_each(|&(word, value)| cpu.registers[word] = value);
        cpu.reservation = local.reservation.map(|(address, size)| Reservation { address, size, since: 0 });
        cpu.pc = local.pc;
        cpu.open.clear();
        cpu.open.registers.extend(local.open.iter().cloned().map(|(word, mask, within)| Latitude {
            word,
            mask,
            within,
        }));
    }

    fn leave(&self, thread: u8) -> Local {
        let (cpu, start) = (&*self.machine, &self.race.threads[usize::from(thread)].registers);
        let words = (0..=u8::MAX).take(I::WORDS).map(|word| (word, cpu.registers[word]));
        Local {
            reservation: cpu.reservation.filter(|held| held.size > 0).map(|held| (held.address, held.size)),
            registers: words.filter(|&(word, value)| value != start[word]).collect(),
            open: cpu.open.registers.iter().map(|it| (it.word, it.mask, it.within.clone())).collect(),
            ..Local::at(cpu.pc)
        }
    }

    /// `look` must undo its own stores.
    fn within<T>(&mut self, thread: u8, local: &Local, image: &Image, look: impl FnOnce(&mut Self) -> T) -> T {
        image.iter().for_each(|(&address, bytes)| self.machine.memory.poke(address, bytes));
        self.enter(thread, local);
        let seen = look(self);
        image.keys().for_each(|&address| self.restore(address..address + WORD));
        seen
    }

    fn restore(&mut self, addresses: Range<u64>) {
        for address in (addresses.start / WORD * WORD..addresses.end).step_by(WORD as usize) {
            let word = self.word(&Image::new(), address);
            self.machine.memory.poke(address, &word);
        }
    }

    /// The aligned word that has `address`.
    fn word(&self, image: &Image, address: u64) -> [u8; WORD as usize] {
        let (start, mut word) = (address / WORD * WORD, [0; _]);
        self.pristine.memory.peek(start, &mut word);
        image.get(&start).copied().unwrap_or(word)
    }

    /// Copies what the machine holds at `addresses` into `image`.
    fn commit(&self, addresses: Range<u64>, image: &mut Image) {
        for part in pieces(addresses, WORD) {
            let (start, mut word) = (part.start / WORD * WORD, self.word(image, part.start));
            self.machine.memory.peek(part.start, &mut word[(part.start - start) as usize..(part.end - start) as usize]);
            if word == self.word(&Image::new(), start) {
                image.remove(&start)
            } else {
                image.insert(start, word)
            };
        }
    }

    /// Runs until an instruction ends the turn. Gives how many came before it, and whether the thread halts there.
    fn run(&mut self, turn: Turn, watch: &mut Watch) -> (u64, Option<Halt>) {
        let (end, mut before) = (self.race.threads[usize::from(turn.thread)].span.end, 0);
        loop {
            let stop = self.machine.step(if turn.fails { SPURIOUS } else { Choices::empty() }, &mut self.step);
            let halt = match stop {
                Some(Stop::Trap(trap)) => Some(Halt::Trap(trap)),
                _ if self.machine.open.is_used() || !self.machine.open.bytes.is_empty() => Some(Halt::Undefined),
                _ => (self.machine.pc == end).then_some(Halt::End),
            };
            if halt.is_some() || self.is_access() || before + 1 == MAX_INSTRUCTIONS {
                return (before, halt);
            }
            self.show(turn, false, watch);
            before += 1;
        }
    }

    fn is_access(&self) -> bool {
        self.step.choices.intersects(SPURIOUS) || self.step.effects.iter().any(|effect| access(effect).is_some())
    }

    fn show(&self, turn: Turn, is_partial: bool, watch: &mut Watch) {
        let Some(watch) = watch else { return };
        let mut text = String::new();
        trace::line::<I>(&self.step, &self.machine, &mut text);
        if is_partial {
            text += " (to be continued)";
        } else if turn.fails && self.step.choices.intersects(SPURIOUS) {
            text += " (fails spuriously)";
        }
        watch(Line { thread: turn.thread, text, is_access: self.is_access(), is_partial });
    }

    fn take_within(&mut self, turn: Turn, from: &Local, image: &Image, mut watch: Watch) -> Taken {
        from.loaded.iter().for_each(|(&address, &byte)| self.machine.memory.poke(address, &[byte]));
        let (before, halt) = self.run(turn, &mut watch);
        let may_fail = self.step.choices.intersects(SPURIOUS);
        let mut all: Vec<_> = self.step.effects.iter().filter_map(access).collect();
        let is_split = !I::is_atomic(&self.step);
        if is_split {
            let torn =
                |whole: Access| pieces(whole.addresses, CACHE_LINE).map(move |it| Access { addresses: it, ..whole });
            all = all.into_iter().flat_map(torn).collect();
        }
        let mut accesses = if is_split { all.get(from.made).cloned().into_iter().collect() } else { all.clone() };
        let is_partial = is_split && from.made + 1 < all.len();
        if is_split && all.len() > 1 {
            self.step.effects.retain(|effect| !is_partial && access(effect).is_none());
            self.step.effects.splice(..0, accesses.iter().map(effect));
        }
        self.show(turn, is_partial, &mut watch);

        let mut stored = None;
        for store in accesses.iter().filter(|access| access.writes) {
            self.commit(store.addresses.clone(), stored.get_or_insert_with(|| image.clone()));
        }
        let local = if is_partial {
            self.enter(turn.thread, from);
            (0..before).for_each(|_| _ = self.machine.step(Choices::empty(), &mut self.step));
            let mut loaded = from.loaded.clone();
            for address in accesses.iter().filter(|it| !it.writes).flat_map(|load| load.addresses.clone()) {
                loaded.entry(address).or_insert_with(|| self.word(image, address)[(address % WORD) as usize]);
            }
            Local { made: from.made + 1, loaded, ..self.leave(turn.thread) }
        } else {
            let left = self.leave(turn.thread);
            let pc = if halt == Some(Halt::Undefined) { self.step.pc } else { left.pc };
            Local { pc, halt, reservation: left.reservation.filter(|_| halt.is_none()), ..left }
        };
        all.into_iter().filter(|access| access.writes).for_each(|store| self.restore(store.addresses));
        from.loaded.keys().for_each(|&address| self.restore(address..address + 1));
        let held = [from, &local].into_iter().filter_map(|local| self.reserved(local));
        accesses.extend(held.map(|addresses| Access { addresses, writes: false }));
        Taken { local, image: stored, accesses, may_fail, instructions: before + 1 }
    }
}

impl<I: Atomics> Processor for Core<'_, I> {
    fn take(&mut self, turn: Turn, local: &Local, image: &Image, watch: Watch) -> Taken {
        self.within(turn.thread, local, image, |core| core.take_within(turn, local, image, watch))
    }

    fn reserved(&self, local: &Local) -> Option<Range<u64>> {
        let (address, size) = local.reservation?;
        Some(address / I::GRANULE * I::GRANULE..(address + size).next_multiple_of(I::GRANULE))
    }

    fn misses(&mut self, thread: u8, local: &Local, image: &Image, expect: &Expect) -> Vec<String> {
        self.within(thread, local, image, |core| expect.failures(&core.machine, Stop::End))
    }

    fn changes(&mut self, thread: u8, local: &Local, image: &Image) -> Expect {
        let registers = self.race.threads[usize::from(thread)].registers.clone();
        let start = Setup { registers, ..self.race.shared.clone() };
        let mut end = self.within(thread, local, image, |core| Expect::of_run(&start, &core.machine, Stop::End, &[]));
        end.memory.retain(|(address, bytes)| start.memory.get(address) != Some(bytes));
        end
    }

    fn instruction_at(&self, pc: u64) -> String {
        let bytes = self.pristine.memory.bytes(pc, I::MAX_LENGTH);
        decoders::listing::<I>(&bytes[..I::length(&bytes)]).trim().into()
    }
}

fn access(effect: &Effect) -> Option<Access> {
    let (Effect::Load { address, size: size @ 1.. } | Effect::Store { address, size: size @ 1.. }) = *effect else {
        return None;
    };
    Some(Access { addresses: address..address + size as u64, writes: matches!(effect, Effect::Store { .. }) })
}

fn effect(access: &Access) -> Effect {
    let (address, size) = (access.addresses.start, (access.addresses.end - access.addresses.start) as usize);
    if access.writes { Effect::Store { address, size } } else { Effect::Load { address, size } }
}

/// `addresses`, cut at each multiple of `size`.
fn pieces(Range { start, end }: Range<u64>, size: u64) -> impl Iterator<Item = Range<u64>> {
    (start / size..end.div_ceil(size)).map(move |block| start.max(block * size)..end.min((block + 1) * size))
}
