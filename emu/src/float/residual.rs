//! Exact results from the host's FPU: the sign of the rounding error gives the inexact flag and
//! the directed roundings. Each function gives None for what it leaves to the integer path.

use super::format::Fields;
use super::host::{Host, has_fused};
use super::{Env, Flags, Float, Rounding};

#[inline(always)]
pub fn sum<F: Float>(a: F, b: F, env: &mut Env) -> Option<F> {
    let (sum, error) = two_sum(a.to_host()?, b.to_host()?);
    correct(sum, error, env)
}

#[inline(always)]
pub fn product<F: Float>(a: F, b: F, env: &mut Env) -> Option<F> {
    let (a, b) = (a.to_host()?, b.to_host()?);
    correct(a * b, excess(a, b, a * b)?, env)
}

#[inline(always)]
pub fn quotient<F: Float>(a: F, b: F, env: &mut Env) -> Option<F> {
    // A positive divisor gives the remainder the sign of the error.
    let (a, b) = (a.with_sign(a.is_negative() != b.is_negative()).to_host()?, b.with_sign(false).to_host()?);
    correct(a / b, -excess(a / b, b, a)?, env)
}

#[inline(always)]
pub fn root<F: Float>(a: F, env: &mut Env) -> Option<F> {
    let a = a.to_host()?;
    let root = a.sqrt();
    correct(root, -excess(root, root, a)?, env)
}

/// The error is from Boldo and Muller, "Exact and approximated error of the FMA".
#[inline(always)]
pub fn mul_add<F: Float>(a: F, b: F, c: F, env: &mut Env) -> Option<F> {
    let (a, b, c) = (a.to_host()?, b.to_host()?, c.to_host()?);
    let (low, lowest) = two_sum(c, excess(a, b, a * b)?);
    let (high, middle) = two_sum(a * b, low);
    let result = fused(a, b, c)?;
    correct(result, high - result + middle + lowest, env)
}

/// The rounded sum and its exact error (Knuth's TwoSum).
#[inline(always)]
fn two_sum<H: Host>(a: H, b: H) -> (H, H) {
    let sum = a + b;
    let b_taken = sum - a;
    (sum, (a - (sum - b_taken)) + (b - b_taken))
}

/// `a × b - near`, if `near` is finite and so large that the difference cannot underflow.
#[inline(always)]
fn excess<H: Host>(a: H, b: H, near: H) -> Option<H> {
    let least = (H::Format::PRECISION + 3) * H::BINADE;
    (least..H::BINADE.wrapping_neg()).contains(&near.scale()).then(|| fused(a, b, -near))?
}

#[inline(always)]
fn fused<H: Host>(a: H, b: H, c: H) -> Option<H> {
    // SAFETY: it runs only if the host has the instruction.
    has_fused().then(|| unsafe { a.fused(b, c) })
}

/// Rounds a value that lies beside `nearest`, on the side that the sign of `error` gives.
#[inline(always)]
fn correct<F: Float>(nearest: F::Host, error: F::Host, env: &mut Env) -> Option<F> {
    // Below the top binade, a step cannot overflow. An overflow in `two_sum` leaves a NaN.
    if !nearest.is_within(F::Host::MODERATE_SPAN - F::Host::BINADE) || error.partial_cmp(&error).is_none() {
        return None;
    }
    let (inexact, nearest) = (error != F::Host::ZERO, nearest.to_float::<F>());
    let step = match env.rounding {
        Rounding::NearestEven => 0,
        Rounding::NearestAway | Rounding::Odd => return None,
        directed => {
            let too_large = error.to_float::<F>().is_negative() != nearest.is_negative();
            let outward = directed.increments(nearest.is_negative(), false, 1);
            i128::from(inexact) * (i128::from(outward) - i128::from(too_large))
        }
    };
    env.raise_if(inexact, Flags::INEXACT);
    Some(F::from_bits(nearest.to_bits().wrapping_add_signed(step)))
}
