//! The generator and the shrinker.

mod generator;
mod shrinker;

use std::ops::RangeInclusive;

use decoders::Form;
use isadiff_corpus::case::Document;
use isadiff_corpus::generate::{Generator, Program, Quirks, Recipe, Scout, Steering};
use isadiff_corpus::{Case, built_in_cases};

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

/// Half are mutations: of the corpus, and of what was rare in the earlier ones.
fn guided_programs<I: Steering>(seed: u64, recipe: Recipe, count: u64) -> impl Iterator<Item = Program> {
    let cases =
        built_in_cases(I::NAME).filter_map(|text| Some(Case::read::<I>(&Document::parse(text).ok()?).ok()?.setup));
    let mut guide = Scout::<I>::guide(&recipe, true, cases).unwrap();
    let (mut generator, mut scout) = (Generator::<I>::new(seed, recipe), Scout::<I>::new().unwrap());
    (0..count).map(move |index| {
        let mut program = Program::default();
        generator.generate_guided(index, &guide, &mut program);
        scout.watch(&program, &mut guide, |_, _| false);
        program
    })
}
