//! The generator and the shrinker.

mod generator;
mod shrinker;

use std::ops::RangeInclusive;

use decoders::Encoding;
use decoders::riscv::Riscv64;
use isadiff_corpus::generate::{Generator, Program, Recipe};

/// As `fuzz` has it without `--only`.
fn everything(length: RangeInclusive<usize>) -> Recipe {
    Recipe::new::<Riscv64>(&Riscv64::forms().iter().collect::<Vec<_>>(), length, true)
}

fn programs(seed: u64, recipe: Recipe, indices: impl IntoIterator<Item = u64>) -> impl Iterator<Item = Program> {
    let mut generator = Generator::<Riscv64>::new(seed, recipe);
    indices.into_iter().map(move |index| {
        let mut program = Program::default();
        generator.generate(index, &mut program);
        program
    })
}
