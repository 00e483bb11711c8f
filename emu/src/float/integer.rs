//! Rounding to integers.

use std::marker::PhantomData;

use super::format::Fields;
use super::host::{Host, power_of_two};
use super::number::Number;
use super::policy::not_a_number;
use super::word::Word;
use super::{Env, F64, Flags, Float, Operation, Policy, Quiet, Rounding, inputs};

/// An integer type that floats convert to and from.
pub trait Integer: Copy + Into<i128> + TryFrom<i64> + TryFrom<i128> + 'static {
    const ZERO: Self;
    const MIN: Self;
    const MAX: Self;
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Integer for $integer {
            const ZERO: Self = 0;
            const MIN: Self = <$integer>::MIN;
            const MAX: Self = <$integer>::MAX;
        }
    )*};
}

integers!(i16, u16, i32, u32, i64, u64);

/// Converts to an integer type, raising inexact if that changes the value.
#[derive(Clone, Copy, Debug)]
pub struct ToInt<F, I> {
    value: F,
    fraction_bits: u32,
    integer: PhantomData<I>,
}

impl<F: Float, I: Integer> ToInt<F, I> {
    #[inline(always)]
    pub fn new(value: F) -> Self {
        Self::fixed(value, 0)
    }

    /// To fixed point, with at most 64 bits after the point.
    #[inline(always)]
    pub fn fixed(value: F, fraction_bits: u32) -> Self {
        Self { value, fraction_bits, integer: PhantomData }
    }
}

impl<F: Float, I: Integer> Operation for ToInt<F, I> {
    type Output = I;
    inputs!(F: value);

    #[inline]
    fn compute<P: Policy>(self, env: &mut Env) -> I {
        if let Some((integer, inexact)) = to_integer(self.value, self.fraction_bits, env.rounding)
            && let Ok(integer) = I::try_from(integer)
        {
            env.raise_if(inexact, Flags::INEXACT);
            if P::REPORTS_ROUNDING_UP && inexact {
                let truncated = to_integer(self.value, self.fraction_bits, Rounding::TowardZero);
                env.raise_if(truncated != Some((integer.into(), true)), Flags::ROUNDED_UP);
            }
            return integer;
        }
        env.flags |= Flags::INVALID;
        P::invalid_integer(self.value)
    }

    #[inline(always)]
    fn quick(self, quiet: &Quiet, rounding: Rounding) -> Option<I> {
        let (integer, inexact) = host_integer(self.value, self.fraction_bits, rounding)?;
        if quiet.allows_inexact() || !inexact { I::try_from(integer).ok() } else { None }
    }
}

/// JavaScript's conversion: the low 32 bits of the truncated value, or zero if it is not finite.
/// The rounding mode is ignored, and the flags are those of a truncating [`ToInt`].
#[derive(Clone, Copy, Debug)]
pub struct ToIntModular(pub F64);

impl Operation for ToIntModular {
    type Output = i32;
    inputs!(F64: 0);

    #[inline]
    fn compute<P: Policy>(self, env: &mut Env) -> i32 {
        let Some((integer, inexact)) = to_integer(self.0, 0, Rounding::TowardZero) else {
            env.flags |= Flags::INVALID;
            return 0;
        };
        let fits = i32::try_from(integer).is_ok();
        env.raise_if(!fits, Flags::INVALID);
        env.raise_if(fits & inexact, Flags::INEXACT);
        integer as i32
    }

    #[inline(always)]
    fn quick(self, quiet: &Quiet, _: Rounding) -> Option<i32> {
        ToInt::new(self.0).quick(quiet, Rounding::TowardZero)
    }
}

/// Rounds to an integer in the same format.
#[derive(Clone, Copy, Debug)]
pub struct RoundToIntegral<F> {
    pub value: F,
    pub raise_inexact: bool,
}

impl<F: Float> Operation for RoundToIntegral<F> {
    type Output = F;
    inputs!(F: value);

    #[inline]
    fn compute<P: Policy>(self, env: &mut Env) -> F {
        if let Some((integral, inexact)) = host_integral(self.value, env.rounding) {
            env.raise_if(inexact & self.raise_inexact, Flags::INEXACT);
            return integral;
        }
        match Number::of(self.value) {
            Some(number) if number.exponent < F::FRACTION_BITS as i32 => {
                let (integer, inexact) = number.round_and_report::<P>(number.exponent + 1, env);
                env.raise_if(inexact & self.raise_inexact, Flags::INEXACT);
                if integer == Word::ZERO {
                    return F::zero(number.negative);
                }
                Number::new(number.negative, F::Word::BITS as i32 - 1, integer)
                    .round::<F, P>(&mut Env::new(env.rounding))
            }
            None if self.value.is_nan() => not_a_number::<P, F, F>(&[self.value], env),
            _ => self.value,
        }
    }

    #[inline(always)]
    fn quick(self, quiet: &Quiet, rounding: Rounding) -> Option<F> {
        let (integral, inexact) = host_integral(self.value, rounding)?;
        (!self.raise_inexact || quiet.allows_inexact() || !inexact).then_some(integral)
    }
}

/// The rounded value and whether it is inexact. None if it is not finite, or is so large that it
/// is out of every range and a double would be a multiple of 2³².
#[inline(always)]
fn to_integer<F: Float>(value: F, fraction_bits: u32, rounding: Rounding) -> Option<(i128, bool)> {
    if let Some((integer, inexact)) = host_integer(value, fraction_bits, rounding) {
        return Some((integer.into(), inexact));
    }
    match Number::of(value).map(|number| number.scaled(fraction_bits as i32)) {
        Some(number) if number.exponent < 96 => {
            let (magnitude, inexact) = number.resize::<u128>().round_to_bits(number.exponent + 1, rounding);
            Some((if number.negative { -(magnitude as i128) } else { magnitude as i128 }, inexact))
        }
        _ => value.is_zero().then_some((0, false)),
    }
}

/// The rounded value and whether it is inexact, if the host can find them.
#[inline(always)]
fn host_integer<F: Float>(value: F, fraction_bits: u32, rounding: Rounding) -> Option<(i64, bool)> {
    let value = value.to_host()?.into() * power_of_two::<f64>(fraction_bits as i32);
    (value.abs() < i64::MAX as f64).then_some(())?;
    // SAFETY: the value is finite and within the range of i64.
    let whole: i64 = unsafe { value.to_int_unchecked() };
    let fraction = value - whole as f64;
    let beyond = |limit: f64| i64::from(fraction > limit) - i64::from(fraction < -limit);
    let step = match rounding {
        // The limit is just under a half for an odd number, so that its tie moves away.
        Rounding::NearestEven => beyond(f64::from_bits(0.5f64.to_bits() - (whole & 1) as u64)),
        Rounding::TowardZero => 0,
        Rounding::Down => -i64::from(fraction < 0.0),
        Rounding::Up => i64::from(fraction > 0.0),
        Rounding::NearestAway => beyond(const { 0.5f64.next_down() }),
        Rounding::Odd => beyond(0.0) * (!whole & 1),
    };
    Some((whole.wrapping_add(step), fraction != 0.0))
}

#[inline(always)]
fn host_integral<F: Float>(value: F, rounding: Rounding) -> Option<(F, bool)> {
    let (integer, inexact) = host_integer(value, 0, rounding)?;
    Some((F::Host::from_integer(integer).to_float::<F>().with_sign(value.is_negative()), inexact))
}
