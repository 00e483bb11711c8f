//! `quick` answers for what real programs do. That its answers are right is checked by `run`.

use std::fmt::Debug;

use isadiff_emu::float::*;

use crate::run;

fn answers(operation: impl Operation<Output: PartialEq + Debug> + Debug, quiet: &Quiet) {
    run(operation, Rounding::NearestEven);
    assert!(operation.quick(quiet, Rounding::NearestEven).is_some(), "{operation:x?}");
}

fn double(value: f64) -> F64 {
    F64(value.to_bits())
}

#[test]
fn exact_results_are_quick_while_inexact_is_clear() {
    let ([zero, three, nine, tenth], quiet) = ([0.0, 3.0, 9.0, 0.1].map(double), &Quiet::default());
    answers(Add(zero, zero), quiet);
    answers(Add(three, nine), quiet);
    answers(Sub(tenth, tenth), quiet);
    answers(Mul(tenth, zero), quiet);
    answers(Mul(three, nine), quiet);
    answers(Div(zero, tenth), quiet);
    answers(Div(nine, three), quiet);
    answers(Sqrt(zero), quiet);
    answers(Sqrt(nine), quiet);
    answers(MulAdd(tenth, zero, zero), quiet);
    answers(MulAdd(three, three, nine), quiet);
    answers(Convert::<F64, F32>::new(zero), quiet);
    answers(Convert::<F32, F64>::new(F32(0.1f32.to_bits())), quiet);
    answers(FromInt::<i64, F32>::new(-1000), quiet);
    answers(ToInt::<F64, u32>::new(nine), quiet);
    answers(RoundToIntegral { value: tenth, raise_inexact: false }, quiet);
    answers(Compare { a: zero, b: tenth, signaling: true }, quiet);
    answers(MinimumNumber(zero, tenth), quiet);
}

#[test]
fn rounded_results_are_quick_once_inexact_is_set() {
    let ([a, b], quiet) = ([0.1, 0.7].map(double), &Quiet::new(true));
    answers(Add(a, b), quiet);
    answers(Mul(a, b), quiet);
    answers(Div(a, b), quiet);
    answers(Sqrt(a), quiet);
    answers(Sqrt(F32(2f32.to_bits())), quiet);
    answers(Convert::<F64, F32>::new(a), quiet);
    answers(FromInt::<u64, F64>::new(u64::MAX), quiet);
    answers(ToInt::<F64, i64>::new(b), quiet);
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("fma") {
        answers(MulAdd(a, b, a), quiet);
    }
}
