//! Values drawn once and copied into many states: a good one takes longer to draw than an instruction takes to run.

use decoders::Random;
use emu::float::{F32, F64, widened};
use rand::RngExt;

use super::Steering;
use super::values::{FORMATS, integer, integer_lanes};

const SIZE: usize = 4096;
/// How many sets of control words there are, of each kind.
const CONTROLS: usize = 512;

/// What a vector register holds: a position in `FORMATS`, or this.
pub const INTEGER_LANES: usize = FORMATS.len();
/// Or singles, each as a double.
pub const WIDE_SINGLES: usize = INTEGER_LANES + 1;

#[derive(Default)]
pub struct Pool {
    integers: Vec<u64>,
    /// The words of float and vector registers, by what they hold.
    vectors: [Vec<u64>; WIDE_SINGLES + 1],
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
            return Self { vectors: [(); _].map(|()| integers.clone()), controls, memory: integers.clone(), integers };
        }
        let vectors: [Vec<_>; _] = std::array::from_fn(|kind| {
            let mut draw = || match FORMATS.get(kind) {
                None if kind == WIDE_SINGLES => widened::<F32, F64>(F32(FORMATS[1].sample(random) as u32)).0,
                // What is above a narrow float may matter too.
                Some(format) if random.random_ratio(1, 32) => {
                    format.sample(random) | integer(random).unbounded_shl(format.width)
                }
                Some(format) => I::float_word(format.width, || format.sample(random)),
                None => integer_lanes(random),
            };
            (0..if kind != WIDE_SINGLES || I::WIDENS_SINGLES { length } else { 0 }).map(|_| draw()).collect()
        });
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
        &self.vectors[kind][draw as usize % SIZE..][..count]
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
