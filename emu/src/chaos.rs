//! A machine that is hostile but legal: it uses every freedom that the ISA gives it against the program.

use decoders::Random;
use rand::{RngExt, SeedableRng};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::linux::Abi;
use crate::machine::fetch;
use crate::{Cpu, Machine, Stop};

#[derive(Clone)]
pub struct Chaos {
    random: Random,
    /// For each address that has been run, whether the instruction there is atomic.
    atomics: FxHashMap<u64, bool>,
    /// The addresses of the loads whose reservation has been lost at least once.
    spoiled: FxHashSet<u64>,
}

impl Chaos {
    pub fn new(seed: u64) -> Self {
        Self { random: Random::seed_from_u64(seed ^ 0xc4a05), atomics: <_>::default(), spoiled: <_>::default() }
    }

    /// Runs one instruction through `resume`, and says whether another thread should run next. The machine must track
    /// what is open.
    pub fn step<I: Abi>(
        &mut self,
        machine: &mut Machine<I>,
        resume: impl FnOnce(&mut Machine<I>, u64) -> Stop,
    ) -> (Stop, bool) {
        let (pc, before) = (machine.pc, machine.executed);
        let stop = resume(machine, 1);
        if machine.executed == before {
            return (stop, false);
        }
        self.scramble(machine);
        // Each reservation is lost the first time, so a missing retry shows even in code that runs once.
        let is_new = machine.reservation.is_some_and(|held| held.since == machine.executed);
        if is_new && (self.spoiled.insert(pc) || self.random.random_ratio(1, 4)) {
            machine.reservation = None;
        }
        let is_near_atomic = self.is_atomic(machine, pc) || self.is_atomic(machine, machine.pc);
        (stop, is_near_atomic && self.random.random_ratio(1, 3))
    }

    /// Which of so many threads runs next.
    pub(crate) fn pick(&mut self, threads: usize) -> usize {
        self.random.random_range(0..threads)
    }

    /// For how long: a few instructions as often as a few thousand.
    pub(crate) fn slice(&mut self) -> u64 {
        let scale = 1 << self.random.random_range(1..14);
        self.random.random_range(1..=scale)
    }

    /// Results that have an error bound stay as they are. So do open bytes of memory, which may hold only some values:
    /// with a random header, `xrstor` would refuse what `xsave` has stored.
    fn scramble(&mut self, cpu: &mut Cpu) {
        for latitude in cpu.open.registers.iter().filter(|latitude| latitude.within == (0..=u128::MAX)) {
            let flipped = self.random.random::<u128>() & latitude.mask;
            cpu.registers[latitude.word] ^= flipped as u64;
            cpu.registers[latitude.word.wrapping_add(1)] ^= (flipped >> 64) as u64;
        }
        cpu.open.clear();
    }

    fn is_atomic<I: Abi>(&mut self, machine: &Machine<I>, pc: u64) -> bool {
        let decode = || fetch::<I>(&machine.memory, pc).is_ok_and(|insn| (I::PORT.is_atomic)(&insn));
        *self.atomics.entry(pc).or_insert_with(decode)
    }
}
