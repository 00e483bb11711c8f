//! Float instructions whose results the manual does not fix to the bit. They run on the general machine.

use std::ops::RangeInclusive;

use super::unit::{Scalar, Unit, Ymm};
use crate::float::{Add, Class, F32, F64, Float, Mul};
use crate::lanes::{Vector, from_fn};
use crate::machine::{Flow, Hart, Input};
use crate::{Behaviours, Cpu, Latitude};

super::meanings! { v;
    Rcpps => v.general().and_then(|mut v| estimate(v.count::<F32>(), reciprocal, &mut v));
    Rsqrtps => v.general().and_then(|mut v| estimate(v.count::<F32>(), reciprocal_root, &mut v));
    Rcpss => estimate(1, reciprocal, &mut v.general()?);
    Rsqrtss => estimate(1, reciprocal_root, &mut v.general()?);
    Dpps<F32> Dppd<F64> => dot_product::<T>(&mut v.general()?);
}

/// The greatest relative error of an estimate.
const BOUND: f64 = 1.5 / 4096.0;
const INDEFINITE: u32 = 0xffc0_0000;

/// Ours, and all that are permitted, as bits.
type Estimate = (u32, RangeInclusive<u32>);

fn reciprocal(value: f32) -> Estimate {
    around(1.0 / f64::from(value))
}

fn reciprocal_root(value: f32) -> Estimate {
    if value < 0.0 { exactly(INDEFINITE) } else { around(1.0 / f64::from(value).sqrt()) }
}

fn exactly(bits: u32) -> Estimate {
    (bits, bits..=bits)
}

/// An estimate that is tiny becomes zero.
fn around(exact: f64) -> Estimate {
    let [least, ours, greatest] = [1.0 - BOUND, 1.0, 1.0 + BOUND].map(|factor| match (exact * factor) as f32 {
        tiny if tiny.is_subnormal() => 0f32.copysign(tiny).to_bits(),
        estimate => estimate.to_bits(),
    });
    (ours, least..=greatest)
}

/// MXCSR has no say: a subnormal counts as zero, and nothing is raised.
fn estimate(count: usize, of: fn(f32) -> Estimate, v: &mut Unit<Cpu>) -> Flow {
    let source = v.low(4 * count)?;
    let estimates: [_; 8] = std::array::from_fn(|at| match source.lane::<F32>(at) {
        nan if nan.is_nan() => exactly(nan.0 | F32::quiet_nan().0),
        value if value.class() == Class::Subnormal => of(0f32.copysign(f32::from_bits(value.0))),
        value => of(f32::from_bits(value.0)),
    });
    for (at, (ours, _)) in estimates.iter().enumerate().take(count) {
        let class = source.lane::<F32>(at).class();
        let is_tiny = class == Class::Normal && F32(*ours).class() == Class::Zero;
        v.hart.note(if is_tiny { Behaviours::UNDERFLOW } else { Behaviours::input(class) });
    }
    let result: Ymm = from_fn(|at| estimates[at].0);
    v.set(if count == 1 { v.a().with_lane(0, estimates[0].0) } else { result })?;
    for (at, (_, within)) in estimates.iter().enumerate().take(count).filter(|(_, (_, all))| all.start() != all.end()) {
        let (word, place) = (v.hart.word(Input::D) + at as u8 / 2, |bits: u32| u128::from(bits) << (at % 2 * 32));
        v.hart.leave_open(Latitude { word, mask: place(!0), within: place(*within.start())..=place(*within.end()) });
    }
    Ok(())
}

/// The products are added as a tree, and each level may trap. Which of several NaNs comes out is left open.
fn dot_product<F: Scalar>(v: &mut Unit<Cpu>) -> Flow {
    let (a, b, control) = (v.a(), v.b()?, usize::from(v.immediate()));
    let (count, per_block) = (v.count::<F>(), 16 / size_of::<F>());
    let mut terms = v.each(count, |v, at| match control >> (4 + at % per_block) & 1 {
        1 => v.evaluate(Mul(a.lane::<F>(at), b.lane(at))),
        _ => Ok(F::from_bits(0)),
    })?;
    let mut is_open = [false; 2];
    for level in 0..per_block.ilog2() {
        v.settle()?;
        terms = v.each(count, |v, at| {
            let (x, y) = (terms.lane::<F>(at), terms.lane::<F>(at ^ 1 << level));
            is_open[at / per_block] |= x.is_nan() && y.is_nan() && x.to_bits() != y.to_bits();
            v.evaluate(Add(x, y))
        })?;
    }
    let is_wanted = |at: usize| control >> (at % per_block) & 1 == 1;
    v.set(from_fn(|at| if is_wanted(at) { terms.lane::<F>(at) } else { F::from_bits(0) }))?;
    let payload = !F::quiet_nan().to_bits();
    let open: Ymm = from_fn(|at| F::from_bits(if is_wanted(at) && is_open[at / per_block] { payload } else { 0 }));
    (v.hart.word(Input::D)..).zip(open).for_each(|(word, mask)| v.hart.leave_open(Latitude::undefined(word, mask)));
    Ok(())
}
