//! Values drawn once and copied into many states: a good one takes longer to draw than an instruction takes to run.

use decoders::Random;
use rand::RngExt;

use super::Steering;
use super::values::{FORMATS, integer, integer_lanes};

const SIZE: usize = 4096;
/// How many sets of control words there are, of each kind.
const CONTROLS: usize = 512;

/// What a vector register holds: a position in `FORMATS`, or this.
pub const INTEGER_LANES: usize = FORMATS.len();
/// Or this plus a position in [`Steering::OWN_VECTORS`].
pub const OWN: usize = INTEGER_LANES + 1;

#[derive(Default)]
pub struct Pool {
    integers: Vec<u64>,
    /// The words of float and vector registers, by what they hold.
    vectors: Vec<Vec<u64>>,
    /// The harmless sets, and the hostile ones.
    controls: [Vec<u64>; 2],
    /// Words of memory, which hold integers and floats of every width.
    memory: Vec<u64>,
}

impl Pool {
    pub fn new<I: Steering>(random: &mut Random, with_floats: bool) -> Self {
        // With room for the longest run that is copied at once.
        let length = SIZE + I::FLOATS.len().max(64);
        let integers: Vec<_> = (0..length).map(|_| integer(random)).collect();
        let controls = [false, true].map(|hostile| {
            let mut words = vec![0; CONTROLS * control_words::<I>()];
            words.chunks_mut(control_words::<I>()).for_each(|set| I::float_control(random, hostile, set));
            words
        });
        if !with_floats {
            return Self { vectors: vec![integers.clone(); OWN], controls, memory: integers.clone(), integers };
        }
        let lanes = (0..OWN).map(|kind| {
            let mut draw = || match FORMATS.get(kind) {
                // What is above a narrow float may matter too.
                Some(format) if random.random_ratio(1, 32) => {
                    format.sample(random) | integer(random).unbounded_shl(format.width)
                }
                Some(format) => I::float_word(format.width, || format.sample(random)),
                None => integer_lanes(random),
            };
            (0..length).map(|_| draw()).collect()
        });
        let mut vectors: Vec<Vec<_>> = lanes.collect();
        for (_, draw) in I::OWN_VECTORS {
            vectors.push((0..SIZE / 2).map(|_| draw(random)).flat_map(|it| [it as u64, (it >> 64) as u64]).collect());
        }
        // Each kind lasts for some words, so that a vector in memory is often of one.
        let mut kind = 0;
        let memory = (0..length).map(|at| {
            if random.random_ratio(1, I::VECTOR_WORDS.into()) {
                kind = random.random_range(0..8);
            }
            match kind {
                0 | 1 => vectors[2][at],
                2 | 3 => vectors[1][at] & 0xffff_ffff | vectors[usize::from(at % 8 != 0)][at ^ 1] << 32,
                4 | 5 => vectors[INTEGER_LANES][at],
                _ => integers[at],
            }
        });
        Self { memory: memory.collect(), integers, vectors, controls }
    }

    #[inline]
    pub fn integers(&self, draw: u64, count: usize) -> &[u64] {
        &self.integers[draw as usize % SIZE..][..count]
    }

    #[inline]
    pub fn vectors(&self, kind: usize, draw: u64, count: usize) -> &[u64] {
        &self.vectors[kind][(draw as usize % SIZE) & !usize::from(kind >= OWN)..][..count]
    }

    #[inline]
    pub fn controls<I: Steering>(&self, hostile: bool, draw: u64) -> &[u64] {
        &self.controls[usize::from(hostile)][draw as usize % CONTROLS * control_words::<I>()..][..control_words::<I>()]
    }

    #[inline]
    pub fn memory(&self, draw: u64, count: usize) -> &[u64] {
        &self.memory[draw as usize % SIZE..][..count]
    }
}

#[inline]
fn control_words<I: Steering>() -> usize {
    I::WORDS - usize::from(I::FLOATS.end)
}
