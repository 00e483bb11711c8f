//! The whole state in which a run ends.

use std::ops::Range;

use emu::{Isa, Machine, Open, Stop};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub stop: Stop,
    pub pc: u64,
    /// The words that a program can see.
    pub registers: Vec<u64>,
    /// All that it could have written, by address.
    pub memory: Vec<(u64, Vec<u8>)>,
}

impl Outcome {
    pub fn of<I: Isa>(machine: &Machine<I>, stop: Stop, regions: impl IntoIterator<Item = Range<u64>>) -> Self {
        let read = |region: Range<u64>| {
            let mut bytes = vec![0; (region.end - region.start) as usize];
            machine.memory.peek(region.start, &mut bytes);
            (region.start, bytes)
        };
        let registers = machine.registers.0[..I::WORDS].to_vec();
        Self { stop, pc: machine.pc, registers, memory: regions.into_iter().map(read).collect() }
    }

    /// Takes from `ours` whatever the ISA leaves open there, if what this has is as good.
    pub fn forgive(&mut self, ours: &Self, open: &Open) {
        open.registers.iter().for_each(|latitude| latitude.forgive(&ours.registers, &mut self.registers));
        for ((start, bytes), (_, ours)) in self.memory.iter_mut().zip(&ours.memory) {
            let offsets = open.bytes.iter().map(|address| address.wrapping_sub(*start) as usize);
            offsets.filter(|&at| at < ours.len()).for_each(|at| bytes[at] = ours[at]);
        }
    }

    /// The bytes at `addresses`, which lie in one region.
    pub fn bytes(&self, addresses: Range<u64>) -> &[u8] {
        let (start, bytes) = &self.memory[self.memory.partition_point(|(start, _)| *start <= addresses.start) - 1];
        &bytes[(addresses.start - start) as usize..(addresses.end - start) as usize]
    }
}
