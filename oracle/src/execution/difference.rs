//! Where two outcomes differ.

use corpus::Outcome;

pub struct Difference {
    pub stop: bool,
    pub pc: bool,
    /// Words, with the bits that differ.
    pub registers: Vec<(u8, u64)>,
    /// The addresses of bytes.
    pub memory: Vec<u64>,
}

impl Difference {
    /// Both have the same regions of memory.
    pub fn between(ours: &Outcome, theirs: &Outcome) -> Self {
        let regions = ours.memory.iter().zip(&theirs.memory).filter(|(ours, theirs)| ours != theirs);
        let bytes = regions.flat_map(|((start, ours), (_, theirs))| ours.iter().zip(theirs).zip(*start..));
        Self {
            stop: ours.stop != theirs.stop,
            pc: ours.pc != theirs.pc,
            memory: bytes.filter(|((a, b), _)| a != b).map(|(_, address)| address).collect(),
            ..Self::of_registers(&ours.registers, &theirs.registers)
        }
    }

    pub fn of_registers(ours: &[u64], theirs: &[u64]) -> Self {
        let words = ours.iter().zip(theirs).enumerate().filter(|(_, (a, b))| a != b);
        Self {
            stop: false,
            pc: false,
            registers: words.map(|(word, (a, b))| (word as u8, a ^ b)).collect(),
            memory: Vec::new(),
        }
    }
}
