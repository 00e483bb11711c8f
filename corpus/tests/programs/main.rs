//! The generator and the shrinker.

mod generator;
mod shrinker;

use std::ops::RangeInclusive;

use decoders::Form;
use isadiff_corpus::generate::{Generator, Program, Quirks, Recipe, Steering};

fn comparable<I: Steering>() -> Vec<&'static Form> {
    I::forms().iter().filter(|form| !I::quirks(form).contains(Quirks::INCOMPARABLE)).collect()
}

/// As `fuzz` has it without `--only`.
fn everything<I: Steering>(length: RangeInclusive<usize>) -> Recipe {
    Recipe::new::<I>(&comparable::<I>(), length, true)
}

fn programs<I: Steering>(
    seed: u64,
    recipe: Recipe,
    indices: impl IntoIterator<Item = u64>,
) -> impl Iterator<Item = Program> {
    let mut generator = Generator::<I>::new(seed, recipe);
    indices.into_iter().map(move |index| {
        let mut program = Program::default();
        generator.generate(index, &mut program);
        program
    })
}
