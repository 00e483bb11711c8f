//! Random programs that are built to find bugs, and many input states for each.
//!
//! A program follows from the seed, its index and what a [`Guide`] has seen. By construction it ends, stays in its code,
//! and touches no mapped memory but its own code and a small window of data.

mod aarch64;
mod build;
mod guide;
mod loongarch;
mod pool;
mod ppc;
mod program;
mod recipe;
mod riscv;
mod scout;
mod signs;
mod steering;
mod values;
pub mod wasm;
mod x86;

use std::marker::PhantomData;
use std::ops::Range;
use std::rc::Rc;

use decoders::{FormId, Random};
use emu::PAGE;
use rand::SeedableRng;

pub use guide::Guide;
use pool::Pool;
pub use program::{Program, WINDOW_UNIT};
pub use recipe::{MAX_LENGTH, Recipe, Shuns};
pub use scout::{Sample, Scout};
pub use signs::Signs;
pub use steering::{FlagUse, OwnVector, Quirks, Reach, RegisterSet, Residue, Steering, UNCHOSEN};

use crate::{DATA, DEFAULT_BASE};

/// Where programs lie.
pub const ARENA: Range<u64> = DEFAULT_BASE..DEFAULT_BASE + (256 << 10);
/// The mapped pages of data.
pub const DATA_PAGES: Range<u64> = DATA..DATA + 2 * PAGE;
/// So many programs share a pool of values.
const PROGRAMS_A_POOL: u64 = 8192;

pub struct Generator<I> {
    seed: u64,
    recipe: Recipe,
    slots: Vec<build::Slot>,
    pool: Option<(u64, Rc<Pool>)>,
    isa: PhantomData<I>,
}

impl<I: Steering> Generator<I> {
    pub fn new(seed: u64, recipe: Recipe) -> Self {
        Self { seed, recipe, slots: Vec::new(), pool: None, isa: PhantomData }
    }

    /// Makes `program` the one with this index, and keeps its buffers.
    pub fn generate(&mut self, index: u64, program: &mut Program) {
        self.build(index, None, program);
    }

    /// The same, but often around the motifs of `guide`.
    pub fn generate_guided(&mut self, index: u64, guide: &Guide<Sample>, program: &mut Program) {
        self.build(index, Some(guide), program);
    }

    /// Those of the last program's instructions.
    #[inline]
    pub fn forms(&self) -> impl Iterator<Item = FormId> {
        self.slots.iter().filter_map(build::Slot::form)
    }

    fn build(&mut self, index: u64, guide: Option<&Guide<Sample>>, program: &mut Program) {
        let epoch = index / PROGRAMS_A_POOL;
        self.pool.take_if(|(known, _)| *known != epoch);
        let fill = || (epoch, Rc::new(Pool::new::<I>(&mut stream(!self.seed, epoch), self.recipe.uses_floats())));
        program.pool = self.pool.get_or_insert_with(fill).1.clone();
        // Leave room after each for the jump back to a harness.
        let stride = ((self.recipe.length.end() + 1) * I::MAX_LENGTH).next_multiple_of(16) as u64;
        program.address = ARENA.start + index % ((ARENA.end - ARENA.start) / stride) * stride;
        let mut random = stream(self.seed, index);
        let guide = guide.filter(|guide| guide.leads(&mut random));
        build::build::<I>(&self.recipe, guide, &mut random, &mut self.slots, program);
    }
}

/// One of many unrelated streams that follow from `seed`.
#[inline]
pub fn stream(seed: u64, index: u64) -> Random {
    let mixed = u128::from(seed ^ 0x243f_6a88_85a3_08d3) * 0x1319_8a2e_0370_7345;
    Random::seed_from_u64(((mixed >> 64) as u64 ^ mixed as u64).wrapping_add(index.wrapping_mul(0xa409_3822_299f_31d1)))
}
