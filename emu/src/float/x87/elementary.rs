//! The transcendental functions, which have only an error bound: see the Intel manual, volume 1, section 8.3.10.

use super::Real;
use crate::float::format::Fields;
use crate::float::mul::special_product;
use crate::float::policy::not_a_number;
use crate::float::{Env, F80, Flags, Float, Operation, Policy, inputs};

/// A result, and what other machines may give in its stead.
#[derive(Clone, Copy)]
pub struct Bounded(pub F80, pub Leeway);

#[derive(Clone, Copy)]
pub enum Leeway {
    Exact,
    /// The least and the greatest magnitude, and the flags that need not be as ours.
    Within(F80, F80, Flags),
    /// The input is outside the function's domain.
    Undefined,
}

impl Bounded {
    fn exactly(value: F80) -> Self {
        Self(value, Leeway::Exact)
    }

    /// The error is at most one and a half units in the last place.
    fn around<P: Policy>(exact: Real, env: &mut Env) -> Self {
        const UNIT: u128 = 1 << 64;
        let ours: F80 = exact.round::<F80, P>(env);
        let bound = Real::new(exact.negative, exact.exponent, UNIT + UNIT / 2);
        let [least, greatest] = [-bound, bound].map(|error| exact.adjusted(Some(error)));
        let mut doubtful = Flags::empty();
        doubtful.set(Flags::UNDERFLOW, (least.exponent..greatest.exponent).contains(&(F80::MIN_EXPONENT - 1)));
        doubtful.set(Flags::OVERFLOW, (least.exponent..greatest.exponent).contains(&F80::BIAS));
        if !env.flags.contains(Flags::INEXACT) {
            // A processor that approximates cannot know that it has hit the result.
            let unsure = Flags::INEXACT | if ours.is_subnormal() { Flags::UNDERFLOW } else { Flags::empty() };
            (env.flags, doubtful) = (env.flags | unsure, doubtful | unsure);
        }
        let [least, greatest] = [(least, UNIT - 1), (greatest, 0)].map(|(end, inward)| {
            let significand = end.significand.saturating_add(inward) & !(UNIT - 1);
            Real { significand, ..end }.round::<F80, P>(&mut env.clone())
        });
        Self(ours, Leeway::Within(least, greatest, doubtful))
    }

    fn undefined_if(self, condition: bool) -> Self {
        if condition { Self(self.0, Leeway::Undefined) } else { self }
    }
}

/// The reciprocals of the factorials of `first`, `first + step` and so on.
const fn factorials<const COUNT: usize>(first: u128, step: u128) -> [u128; COUNT] {
    let (mut all, mut at, mut factor, mut reciprocal) = ([0; COUNT], 0, 1, 1 << 127);
    while at < COUNT {
        while factor <= first + step * at as u128 {
            (reciprocal, factor) = (reciprocal / factor, factor + 1);
        }
        (all[at], at) = (reciprocal, at + 1);
    }
    all
}

// Each series has enough terms for 85 bits over the range that it is used on.
const EXPONENTIAL: [u128; 23] = factorials(1, 1);
const SINE: [u128; 12] = factorials(1, 2);
const COSINE: [u128; 13] = factorials(0, 2);
const ODD_RECIPROCALS: [u128; 33] = {
    let (mut all, mut at) = ([0; _], 0);
    while at < all.len() {
        (all[at], at) = ((1 << 127) / (2 * at as u128 + 1), at + 1);
    }
    all
};

/// `2^x - 1`, for `x` from -1 to 1.
#[derive(Clone, Copy)]
pub struct Exp2MinusOne(pub F80);

impl Operation for Exp2MinusOne {
    type Output = Bounded;
    inputs!(F80: 0);

    fn compute<P: Policy>(self, env: &mut Env) -> Bounded {
        let x = match Real::of(self.0) {
            Some(x) if x.magnitude() <= Real::ONE.magnitude() => x,
            Some(_) => return Bounded(self.0, Leeway::Undefined),
            None if self.0.is_nan() => return Bounded::exactly(not_a_number::<P, F80, F80>(&[self.0], env)),
            None if self.0 == F80::infinity(true) => return Bounded::exactly(F80::power_of_two(0).negated()),
            None => return Bounded::exactly(self.0),
        };
        let power = x * Real::LN_2;
        let is_whole = x.exponent == 0;
        Bounded::around::<P>(
            if is_whole { x.scaled(-i32::from(x.negative)) } else { power * power.series(&EXPONENTIAL) },
            env,
        )
    }
}

/// `y × log₂ x`, or with `plus_one`, `y × log₂(x + 1)` for a small `x`.
#[derive(Clone, Copy)]
pub struct Log2 {
    pub x: F80,
    pub y: F80,
    pub plus_one: bool,
}

impl Log2 {
    /// `1 - √2 / 2`, rounded down.
    const GREATEST_SMALL: F80 = F80(0x3ffd_95f6_1998_0c43_36f7);

    /// The logarithm, or else the zero, infinity or NaN that it is.
    fn logarithm(self) -> Result<Real, F80> {
        let x = match Real::of(self.x) {
            Some(x) if self.plus_one && x.exponent < -1 => return Ok(log2_of_one_plus(x)),
            Some(x) if self.plus_one => x.plus(Real::ONE).ok_or(F80::infinity(true))?,
            Some(x) => x,
            None if self.x.is_zero() && !self.plus_one => return Err(F80::infinity(true)),
            None => return Err(if self.x == F80::infinity(true) { F80::quiet_nan() } else { self.x }),
        };
        if x.negative {
            return Err(F80::quiet_nan());
        }
        let whole = x.exponent + i32::from(x.significand >= 3 << 126);
        let fraction = x.scaled(-whole).plus(-Real::ONE).map(log2_of_one_plus);
        let whole = Real::integer(whole < 0, whole.unsigned_abs().into());
        whole.map(|whole| whole.adjusted(fraction)).or(fraction).ok_or(F80::zero(false))
    }
}

/// For `x` within a half of zero, by way of the inverse hyperbolic tangent.
fn log2_of_one_plus(x: Real) -> Real {
    let tangent = x / Real::ONE.scaled(1).adjusted(Some(x));
    tangent * (tangent * tangent).series(&ODD_RECIPROCALS) * Real::LOG2_E.scaled(1)
}

impl Operation for Log2 {
    type Output = Bounded;
    inputs!(F80: x, y);

    fn compute<P: Policy>(self, env: &mut Env) -> Bounded {
        let Self { x, y, plus_one } = self;
        let result = match (self.logarithm(), Real::of(y)) {
            (Ok(logarithm), Some(y)) => Bounded::around::<P>(logarithm * y, env),
            (logarithm, finite) => {
                let factor = logarithm.map_or_else(|special| special, |it| F80::power_of_two(0).with_sign(it.negative));
                env.raise_if(factor == F80::infinity(true) && finite.is_some(), Flags::DIVIDE_BY_ZERO);
                Bounded::exactly(
                    special_product(factor, y).unwrap_or_else(|| not_a_number::<P, F80, F80>(&[x, y], env)),
                )
            }
        };
        result.undefined_if(plus_one && x.magnitude() > Self::GREATEST_SMALL.magnitude() && !x.is_nan() && !y.is_nan())
    }
}

/// The angle of a point.
#[derive(Clone, Copy)]
pub struct Angle {
    pub x: F80,
    pub y: F80,
}

/// For a tangent above 0, up to 1.
fn arctangent(tangent: Real) -> Real {
    let series = |x: Real| x * (-x * x).series(&ODD_RECIPROCALS);
    if tangent.magnitude() < (-2, 0xd4 << 120) {
        return series(tangent);
    }
    let from_diagonal = tangent.plus(-Real::ONE).map(|below| below / Real::ONE.adjusted(Some(tangent)));
    Real::PI.scaled(-2).adjusted(from_diagonal.map(series))
}

impl Operation for Angle {
    type Output = Bounded;
    inputs!(F80: x, y);

    fn compute<P: Policy>(self, env: &mut Env) -> Bounded {
        let Self { x, y } = self;
        if x.is_nan() || y.is_nan() {
            return Bounded::exactly(not_a_number::<P, F80, F80>(&[x, y], env));
        }
        let is_steep = y.magnitude() > x.magnitude();
        let [near, far] = if is_steep { [x, y] } else { [y, x] }.map(|side| side.with_sign(false));
        let from_axis = match (Real::of(near), Real::of(far)) {
            (Some(near), Some(far)) => Some(arctangent(near / far)),
            _ => near.is_infinite().then(|| Real::PI.scaled(-2)),
        };
        let acute = if is_steep { Some(Real::PI.scaled(-1).adjusted(from_axis.map(|it| -it))) } else { from_axis };
        match if x.is_negative() { Some(Real::PI.adjusted(acute.map(|it| -it))) } else { acute } {
            Some(angle) => Bounded::around::<P>(angle.with_sign(y.is_negative()), env),
            None => Bounded::exactly(F80::zero(y.is_negative())),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ratio {
    Sine,
    Cosine,
    Tangent,
}

/// Gives None for an angle of 2⁶³ or more.
#[derive(Clone, Copy)]
pub struct Trigonometric(pub F80, pub Ratio);

/// Takes off the nearest multiple of a right angle, and counts it. For this the manuals prescribe a π of 66 bits.
fn reduce(angle: Real) -> (Real, u128) {
    const RIGHT_ANGLE: u128 = Real::PI.significand >> 62;
    if angle.exponent < -1 {
        return (angle, 0);
    }
    let fixed = angle.significand >> (62 - angle.exponent);
    let count = fixed / RIGHT_ANGLE + u128::from(fixed % RIGHT_ANGLE > RIGHT_ANGLE / 2);
    let rest = fixed.wrapping_sub(count.wrapping_mul(RIGHT_ANGLE)) as i128;
    // It is never zero, since no 64 bits are a multiple of an odd number of 66.
    let rest = Real::new(angle.negative != (rest < 0), 62, rest.unsigned_abs());
    (rest, if angle.negative { count.wrapping_neg() } else { count })
}

impl Operation for Trigonometric {
    type Output = Option<Bounded>;
    inputs!(F80: 0);

    fn compute<P: Policy>(self, env: &mut Env) -> Option<Bounded> {
        let Self(angle, ratio) = self;
        let Some(number) = Real::of(angle) else {
            return Some(Bounded::exactly(match ratio {
                _ if !angle.is_zero() => not_a_number::<P, F80, F80>(&[angle], env),
                Ratio::Cosine => F80::power_of_two(0),
                Ratio::Sine | Ratio::Tangent => angle,
            }));
        };
        let (rest, quadrant) = (number.exponent < 63).then(|| reduce(number))?;
        let square = -rest * rest;
        let sine = |quadrant: u128| {
            let value = if quadrant & 1 == 0 { rest * square.series(&SINE) } else { square.series(&COSINE) };
            if quadrant & 2 == 0 { value } else { -value }
        };
        let exact = match ratio {
            Ratio::Sine => sine(quadrant),
            Ratio::Cosine => sine(quadrant.wrapping_add(1)),
            Ratio::Tangent => sine(quadrant) / sine(quadrant.wrapping_add(1)),
        };
        Some(Bounded::around::<P>(exact, env))
    }
}
