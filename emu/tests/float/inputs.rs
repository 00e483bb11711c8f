//! Inputs that reach the corners: every class, ties, cancellation, overflow and underflow.

use isadiff_emu::float::{Add, Canonical, Div, Env, Float, Mul, Operation, Rounding};
use quickcheck::{Arbitrary, Gen};

/// Three operands, often related to each other.
#[derive(Clone, Debug)]
pub struct Operands<F>(pub F, pub F, pub F);

impl<F: Float> Arbitrary for Operands<F> {
    fn arbitrary(g: &mut Gen) -> Self {
        let env = &mut Env::new(Rounding::NearestEven);
        let (mut a, target) = (float::<F>(g), float::<F>(g));
        let b = match below(g, 8) {
            0 => nudge(a, g),
            1 => with_exponent(exponent(a) + spread(g, F::FRACTION_BITS + 4), g),
            // These aim a result at the target, which is often at an edge.
            2 => nudge(Div(target, a).exact::<Canonical>(env), g),
            3 => nudge(Div(a, target).exact::<Canonical>(env), g),
            4 => nudge(Add(target, a.negated()).exact::<Canonical>(env), g),
            5 => {
                a = nudge(Mul(target, target).exact::<Canonical>(env), g);
                target
            }
            _ => target,
        };
        let product = Mul(a, b).exact::<Canonical>(env);
        let c = match below(g, 3) {
            0 => nudge(product, g),
            1 => with_exponent(exponent(product) + spread(g, 2 * F::FRACTION_BITS + 6), g),
            _ => float(g),
        };
        Self(a, b, c)
    }
}

/// An integer of any length and either sign.
#[derive(Clone, Debug)]
pub struct Bits(pub u64);

impl Arbitrary for Bits {
    fn arbitrary(g: &mut Gen) -> Self {
        let magnitude = pattern(64, g) as u64 >> below(g, 64);
        Self(if bool::arbitrary(g) { magnitude } else { magnitude.wrapping_neg() })
    }
}

fn float<F: Float>(g: &mut Gen) -> F {
    let (bias, fraction) = ((1 << (F::EXPONENT_BITS - 1)) - 1, F::FRACTION_BITS as i32);
    let exponent = match below(g, 9) {
        0 => *g.choose(&[0, 2 * bias + 1]).unwrap(),
        1 => *g.choose(&[0, 1, 2, 2 * bias - 1, 2 * bias]).unwrap(),
        // The limits of the integer types, and of the narrower formats.
        2 => bias + g.choose(&[0, fraction, 31, 63, 84, 96]).unwrap() + spread(g, 2),
        3 => bias + g.choose(&[15, -14, -24, 127, -126, -149, 1023, -1022, -1074]).unwrap() + spread(g, 2),
        4 | 5 => bias + spread(g, F::FRACTION_BITS + 2),
        // Where the rounding error itself starts to underflow.
        6 => fraction + spread(g, 6),
        _ => below(g, 1 << F::EXPONENT_BITS) as i32,
    };
    with_exponent(exponent, g)
}

fn exponent<F: Float>(value: F) -> i32 {
    (value.with_sign(false).to_bits() >> F::FRACTION_BITS) as i32
}

fn with_exponent<F: Float>(exponent: i32, g: &mut Gen) -> F {
    let exponent = exponent.clamp(0, (1 << F::EXPONENT_BITS) - 1) as u128;
    F::from_bits(exponent << F::FRACTION_BITS | pattern(F::FRACTION_BITS, g)).with_sign(bool::arbitrary(g))
}

/// A value within two steps, of either sign.
fn nudge<F: Float>(value: F, g: &mut Gen) -> F {
    F::from_bits(value.to_bits().wrapping_add_signed(spread(g, 2).into())).with_sign(bool::arbitrary(g))
}

/// Long runs of equal bits make the ties and the carries.
fn pattern(width: u32, g: &mut Gen) -> u128 {
    let (random, [low, other]) = (u128::arbitrary(g), [(); 2].map(|()| (1u128 << below(g, width + 1)) - 1));
    let bits = match below(g, 8) {
        0 => 0,
        1 => u128::MAX,
        2 => low ^ other,
        3 => !(low ^ other),
        4 => random & !low,
        5 => (random & !low).wrapping_add_signed(spread(g, 1).into()),
        _ => random,
    };
    bits & ((1 << width) - 1)
}

fn below(g: &mut Gen, limit: u32) -> u32 {
    u32::arbitrary(g) % limit
}

fn spread(g: &mut Gen, limit: u32) -> i32 {
    below(g, 2 * limit + 1) as i32 - limit as i32
}
