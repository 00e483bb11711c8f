//! Arm's alternative half precision, whose top exponent holds ordinary numbers.

use super::format::Fields;
use super::number::Number;
use super::{Env, F16, Flags, Float, Policy};

/// One step of the exponent field.
const BINADE: u128 = 1 << F16::FRACTION_BITS;

/// One of the two formats is the half. Its top binade is handled as twice the one below.
pub fn convert<From: Float, To: Float, P: Policy>(value: From, env: &mut Env) -> To {
    let negative = value.is_negative();
    let is_top = From::WIDTH == 16 && (value.is_nan() || value.is_infinite());
    let number = if is_top {
        Number::of(From::from_bits(value.to_bits() - BINADE)).map(|number| number.scaled(1))
    } else {
        Number::of(value)
    };
    match number {
        None if value.is_zero() => return To::zero(negative),
        Some(number) if To::WIDTH != 16 || number.exponent < To::BIAS => return number.round::<To, P>(env),
        Some(number) if number.exponent <= To::BIAS + 1 => {
            let mut own = Env::new(env.rounding);
            let half: To = number.scaled(-1).round::<To, P>(&mut own);
            if !own.flags.contains(Flags::OVERFLOW) {
                env.flags |= own.flags;
                return To::from_bits(half.to_bits() + BINADE);
            }
        }
        _ => {}
    }
    env.flags |= Flags::INVALID;
    if value.is_nan() { To::zero(negative) } else { To::from_bits(!0).with_sign(negative) }
}
