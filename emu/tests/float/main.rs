//! The float module against Berkeley SoftFloat and the definitions of IEEE 754.
//!
//! `QUICKCHECK_TESTS=1000000` makes a long run.

mod definition;
mod extended;
mod inputs;
mod modes;
mod quick;
mod softfloat;

use std::fmt::Debug;

use isadiff_emu::float::{Canonical, Env, Flags, Operation, Quiet, Rounding};
use quickcheck::{Gen, QuickCheck, Testable};

const MODES: [Rounding; 5] =
    [Rounding::NearestEven, Rounding::TowardZero, Rounding::Down, Rounding::Up, Rounding::NearestAway];

fn check(property: impl Testable) {
    let tests = std::env::var("QUICKCHECK_TESTS").map_or(20_000, |tests| tests.parse().unwrap());
    QuickCheck::new().rng(Gen::from_size_and_seed(100, 754)).tests(tests).max_tests(tests).quickcheck(property);
}

/// The exact result and its flags, after checking that `quick` does not contradict them.
fn run<O: Operation<Output: PartialEq + Debug> + Debug>(operation: O, rounding: Rounding) -> (O::Output, Flags) {
    let mut env = Env::new(rounding);
    let exact = operation.exact::<Canonical>(&mut env);
    for already in [Flags::empty(), Flags::INEXACT] {
        if let Some(quick) = operation.quick(&Quiet::new(!already.is_empty()), rounding) {
            assert!(
                quick == exact && already.contains(env.flags),
                "{operation:x?} with {already:?}: quick gives {quick:x?}, exact {exact:x?} and {env:?}"
            );
        }
    }
    (exact, env.flags)
}
