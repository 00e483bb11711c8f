//! PowerPC's policy, and its arithmetic as one operation, since each kind comes in many layouts.

use super::format::Fields;
use super::number::Number;
use super::{
    Add, Convert, Div, Env, F32, F64, F128, Flags, Float, Integer, Mode, Mul, MulAdd, Operation, Policy, Quiet,
    Rounding, Scale, Sqrt, Sub, widened,
};

#[derive(Clone, Copy, Debug)]
pub struct Power;

impl Policy for Power {
    const TINY_BEFORE_ROUNDING: bool = true;
    const INVALID_PRODUCT_BEATS_NAN: bool = true;
    const HAS_MODES: bool = true;

    /// The first, whether or not it signals. An addend comes between its factors.
    fn nan<From: Float, To: Float>(inputs: &[From]) -> To {
        let mut ordered = inputs.iter().take(1).chain(inputs.iter().skip(1).rev());
        ordered.find(|input| input.is_nan()).map_or(To::quiet_nan(), |nan| nan.quieted())
    }

    #[inline(always)]
    fn invalid_integer<F: Float, I: Integer>(value: F) -> I {
        if value.is_negative() || value.is_nan() { I::MIN } else { I::MAX }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It only rounds.
    Identity,
    Add,
    Sub,
    Mul,
    Div,
    Sqrt,
    Reciprocal,
    ReciprocalRoot,
    MulAdd,
    MulSub,
}

impl Kind {
    #[inline(always)]
    pub const fn inputs(self) -> usize {
        match self {
            Self::Identity | Self::Sqrt | Self::Reciprocal | Self::ReciprocalRoot => 1,
            Self::Add | Self::Sub | Self::Mul | Self::Div => 2,
            Self::MulAdd | Self::MulSub => 3,
        }
    }
}

/// Inputs past those of its kind are ignored.
#[derive(Clone, Copy, Debug)]
pub struct Arithmetic<F>(pub Kind, pub [F; 3]);

impl<F: Float> Operation for Arithmetic<F> {
    type Input = F;
    type Output = F;

    #[inline(always)]
    fn map_inputs(mut self, mut replace: impl FnMut(F) -> F) -> Self {
        self.1.iter_mut().take(self.0.inputs()).for_each(|input| *input = replace(*input));
        self
    }

    fn compute<P: Policy>(self, env: &mut Env) -> F {
        let (Self(kind, [a, b, c]), one) = (self, F::power_of_two(0));
        match kind {
            Kind::Identity => Convert::new(a).compute::<P>(env),
            Kind::Add => Add(a, b).compute::<P>(env),
            Kind::Sub => Sub(a, b).compute::<P>(env),
            Kind::Mul => Mul(a, b).compute::<P>(env),
            Kind::Div => Div(a, b).compute::<P>(env),
            Kind::Sqrt => Sqrt(a).compute::<P>(env),
            Kind::Reciprocal => Div(one, a).compute::<P>(env),
            Kind::ReciprocalRoot => Div(one, Sqrt(a).compute::<P>(env)).compute::<P>(env),
            Kind::MulAdd => MulAdd(a, b, c).compute::<P>(env),
            Kind::MulSub => MulAdd(a, b, c.negated_number()).compute::<P>(env),
        }
    }

    #[inline(always)]
    fn quick(self, quiet: &Quiet, rounding: Rounding) -> Option<F> {
        let Self(kind, [a, b, c]) = self;
        match kind {
            Kind::Add => Add(a, b).quick(quiet, rounding),
            Kind::Sub => Sub(a, b).quick(quiet, rounding),
            Kind::Mul => Mul(a, b).quick(quiet, rounding),
            Kind::Div => Div(a, b).quick(quiet, rounding),
            Kind::Sqrt => Sqrt(a).quick(quiet, rounding),
            Kind::MulAdd => MulAdd(a, b, c).quick(quiet, rounding),
            Kind::MulSub => MulAdd(a, b, c.negated()).quick(quiet, rounding),
            Kind::Identity | Kind::Reciprocal | Kind::ReciprocalRoot => None,
        }
    }
}

/// Takes doubles, rounds once to a single, and gives that as a double.
#[derive(Clone, Copy, Debug)]
pub struct AsSingle(pub Arithmetic<F64>);

impl Operation for AsSingle {
    type Input = F64;
    type Output = F64;

    #[inline(always)]
    fn map_inputs(self, replace: impl FnMut(F64) -> F64) -> Self {
        Self(self.0.map_inputs(replace))
    }

    /// A quad has the range for any result, and to round it to odd loses nothing that a single depends on.
    fn compute<P: Policy>(self, env: &mut Env) -> F64 {
        let wide = Arithmetic(self.0.0, self.0.1.map(widened::<F64, F128>));
        let mut first = Env::new(Rounding::Odd);
        let result = Some(wide.compute::<P>(&mut first)).filter(|result| !result.is_zero());
        // The sign of a zero depends on the mode.
        let result = result.unwrap_or_else(|| wide.compute::<P>(&mut Env::new(env.rounding)));
        env.flags |= first.flags - Flags::INEXACT;
        let single = Convert::<F128, F32>::new(result).compute::<P>(env);
        match (wrap::<F32>(env), Number::of(result)) {
            // A double holds it even where the wrapped exponent is still too large for a single.
            (wrap, Some(number)) if wrap != 0 => {
                let plain = &mut Env::new(env.rounding);
                let significand = Number { exponent: 0, ..number }.round::<F32, P>(plain);
                Scale(widened(significand), number.exponent + wrap).compute::<P>(plain)
            }
            _ => widened(single),
        }
    }

    #[inline(always)]
    fn quick(self, quiet: &Quiet, rounding: Rounding) -> Option<F64> {
        let Arithmetic(kind, inputs) = self.0;
        let mut singles = [F32(0); 3];
        for at in 0..kind.inputs() {
            let allowed = if kind == Kind::Identity { quiet } else { &Quiet::default() };
            singles[at] = Convert::new(inputs[at]).quick(allowed, rounding)?;
        }
        let single =
            if kind == Kind::Identity { singles[0] } else { Arithmetic(kind, singles).quick(quiet, rounding)? };
        Some(F64(f64::from(f32::from_bits(single.0)).to_bits()))
    }
}

/// What was added to the exponent of a result that overflowed or underflowed with that exception enabled.
pub fn wrap<F: Float>(env: &Env) -> i32 {
    let is_trapped = |flag, mode| i32::from(env.flags.contains(flag) && env.mode.contains(mode));
    (is_trapped(Flags::UNDERFLOW, Mode::TRAP_UNDERFLOW) - is_trapped(Flags::OVERFLOW, Mode::TRAP_OVERFLOW))
        * (3 << (F::EXPONENT_BITS - 2))
}
