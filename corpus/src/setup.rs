//! A small program and the state that it starts in.

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;

use emu::{Isa, Machine, PAGE, Permissions, Registers};

pub const DEFAULT_BASE: u64 = 0x10_0000;
/// The page that every case can read and write.
pub const DATA: u64 = 0x20_0000;

/// A machine for running setups: the usual addresses are fast on it.
pub fn machine<I: Isa>() -> io::Result<Machine<I>> {
    Machine::new(16 << 20)
}

/// No bytes reach the last page of the address space.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub base: u64,
    pub code: Vec<u8>,
    /// Further code.
    pub text: BTreeMap<u64, Vec<u8>>,
    pub registers: Box<Registers>,
    pub memory: BTreeMap<u64, Vec<u8>>,
}

impl Setup {
    pub fn new<I: Isa>(base: u64, code: Vec<u8>) -> Self {
        Self { base, code, text: BTreeMap::new(), registers: Box::new(I::reset()), memory: BTreeMap::new() }
    }

    /// Where a run starts and where it ends.
    pub fn span(&self) -> Range<u64> {
        self.base..self.base + self.code.len() as u64
    }

    pub fn all_code(&self) -> impl Iterator<Item = (u64, &[u8])> {
        [(self.base, &self.code[..])].into_iter().chain(blocks(&self.text))
    }

    /// Code, then data.
    pub fn contents(&self) -> impl Iterator<Item = (u64, &[u8])> {
        self.all_code().chain(blocks(&self.memory))
    }

    /// The mapped memory in order, as runs of whole pages. A page with both code and data allows everything.
    pub fn regions(&self) -> Vec<(Range<u64>, Permissions)> {
        let code = self.all_code().map(|block| (block, Permissions::EXECUTE));
        let data = blocks(&self.memory).chain([(DATA, &[0][..])]).map(|block| (block, Permissions::WRITE));
        let mut pages = BTreeMap::new();
        for ((address, bytes), permission) in code.chain(data).filter(|((_, bytes), _)| !bytes.is_empty()) {
            for page in address / PAGE..(address + bytes.len() as u64).div_ceil(PAGE) {
                *pages.entry(page * PAGE).or_insert(Permissions::READ) |= permission;
            }
        }
        let pages: Vec<_> = pages.into_iter().collect();
        let runs = pages.chunk_by(|a, b| (a.0 + PAGE, a.1) == *b);
        runs.map(|run| (run[0].0..run[0].0 + PAGE * run.len() as u64, run[0].1)).collect()
    }

    pub fn writable(&self) -> impl Iterator<Item = Range<u64>> + use<> {
        self.regions().into_iter().filter(|(_, allowed)| allowed.contains(Permissions::WRITE)).map(|(range, _)| range)
    }

    /// Makes `machine` ready to run from the start of `span` to its end.
    pub fn load<I: Isa>(&self, span: Range<u64>, machine: &mut Machine<I>) {
        machine.reset();
        for (addresses, permissions) in self.regions() {
            machine.memory.map(addresses, permissions);
        }
        for (address, bytes) in self.contents() {
            machine.memory.poke(address, bytes);
        }
        (machine.registers, machine.pc) = ((*self.registers).clone(), span.start);
        machine.stop_at(span.end);
    }

    /// The same program in the state that `machine` has reached with it.
    pub fn advanced<I: Isa>(&self, machine: &Machine<I>) -> Self {
        let mut advanced = Self { registers: Box::new(machine.registers.clone()), ..self.clone() };
        let blocks = advanced.text.iter_mut().chain(&mut advanced.memory).map(|(address, bytes)| (*address, bytes));
        for (address, bytes) in blocks.chain([(self.base, &mut advanced.code)]) {
            machine.memory.peek(address, bytes);
        }
        let mut taken: Vec<_> = self.contents().map(|(address, bytes)| address..address + bytes.len() as u64).collect();
        taken.sort_by_key(|range| range.start);
        for region in self.writable() {
            // What was stored between the blocks becomes further blocks.
            let first = taken.partition_point(|block| block.end <= region.start);
            let within = taken[first..].iter().take_while(|block| block.start < region.end).cloned();
            let mut start = region.start;
            for block in within.chain(std::iter::once(region.end..region.end)) {
                let mut gap = vec![0; block.start.saturating_sub(start) as usize];
                machine.memory.peek(start, &mut gap);
                if let (Some(first), Some(last)) = (gap.iter().position(|&b| b != 0), gap.iter().rposition(|&b| b != 0))
                {
                    advanced.memory.insert(start + first as u64, gap[first..=last].to_vec());
                }
                start = block.end;
            }
        }
        advanced
    }
}

fn blocks(map: &BTreeMap<u64, Vec<u8>>) -> impl Iterator<Item = (u64, &[u8])> {
    map.iter().map(|(&address, bytes)| (address, &bytes[..]))
}
