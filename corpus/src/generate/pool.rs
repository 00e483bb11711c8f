//! Values drawn once and copied into many states: a good one takes longer to draw than an instruction takes to run.

use decoders::Random;
use rand::RngExt;

use super::Steering;
use super::values::{FORMATS, integer};

const SIZE: usize = 4096;
/// The longest run that is copied at once.
const RUN: usize = 64;

#[derive(Default)]
pub struct Pool {
    integers: Vec<u64>,
    /// Register contents, for each format.
    floats: [Vec<u64>; FORMATS.len()],
    /// Words of memory, which hold integers and floats of every width.
    memory: Vec<u64>,
}

impl Pool {
    pub fn new<I: Steering>(random: &mut Random, with_floats: bool) -> Self {
        let integers: Vec<_> = (0..SIZE + RUN).map(|_| integer(random)).collect();
        if !with_floats {
            return Self { floats: FORMATS.map(|_| integers.clone()), memory: integers.clone(), integers };
        }
        let floats = FORMATS.map(|format| {
            let mut draw = || match random.random_range(0..32) {
                // What is above a narrow float may matter too.
                0 => format.sample(random) | integer(random).unbounded_shl(format.width),
                _ => I::float_register(format.sample(random), format.width),
            };
            (0..SIZE + RUN).map(|_| draw()).collect::<Vec<_>>()
        });
        let memory = (0..SIZE + RUN).map(|at| match random.random_range(0..4) {
            0 => floats[2][at],
            1 => floats[1][at] & 0xffff_ffff | floats[random.random_range(0..2)][at ^ 1] << 32,
            _ => integers[at],
        });
        Self { memory: memory.collect(), integers, floats }
    }

    #[inline]
    pub fn integers(&self, draw: u64, count: usize) -> &[u64] {
        &self.integers[draw as usize % SIZE..][..count]
    }

    #[inline]
    pub fn floats(&self, format: usize, draw: u64, count: usize) -> &[u64] {
        &self.floats[format][draw as usize % SIZE..][..count]
    }

    #[inline]
    pub fn memory(&self, draw: u64, count: usize) -> &[u64] {
        &self.memory[draw as usize % SIZE..][..count]
    }
}
