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
        let registers = ours.registers.iter().zip(&theirs.registers).zip(0..=u8::MAX);
        let regions = ours.memory.iter().zip(&theirs.memory).filter(|(ours, theirs)| ours != theirs);
        let bytes = regions.flat_map(|((start, ours), (_, theirs))| ours.iter().zip(theirs).zip(*start..));
        Self {
            stop: ours.stop != theirs.stop,
            pc: ours.pc != theirs.pc,
            registers: registers.filter(|((a, b), _)| a != b).map(|((a, b), word)| (word, a ^ b)).collect(),
            memory: bytes.filter(|((a, b), _)| a != b).map(|(_, address)| address).collect(),
        }
    }
}
