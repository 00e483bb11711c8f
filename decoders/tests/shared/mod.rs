//! Checks that take the ISA as a parameter.

pub mod fuzz;
pub mod round_trip;
pub mod words;

use isadiff_decoders::{AsmError, Encoding, Insn, Options, Random, Syntax, assemble};
use quickcheck::{Gen, QuickCheck, Testable};
use rand::SeedableRng;

pub fn try_code<I: Syntax>(source: &str) -> Result<Vec<u8>, AsmError> {
    assemble::<I>(source, &Options::default()).map(|assembled| assembled.code)
}

#[track_caller]
pub fn code<I: Syntax>(source: &str) -> Vec<u8> {
    try_code::<I>(source).unwrap_or_else(|error| panic!("{source}: {error}"))
}

#[track_caller]
pub fn encode<I: Encoding>(insn: &Insn) -> Vec<u8> {
    let mut bytes = Vec::new();
    I::encode(insn, &mut bytes).unwrap_or_else(|error| panic!("{insn:?}: {error}"));
    bytes
}

pub fn one_of_each<I: Encoding>(seed: u64) -> impl Iterator<Item = Insn> {
    let mut random = Random::seed_from_u64(seed);
    I::forms().iter().map(move |form| I::sample(form, &mut random))
}

pub fn check(tests: u64, property: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(40, 1)).tests(tests).max_tests(tests).quickcheck(property);
}
