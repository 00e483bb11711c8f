//! What every operation has in common, including the treatment of subnormal inputs.

use super::format::Fields;
use super::{Class, Env, Flags, Float, Mode, Policy, Quiet, Rounding};

/// An operation together with its inputs.
pub trait Operation: Copy {
    type Input: Float;
    type Output;

    /// Whether [`Mode::FLUSH_HALVES`] applies to it.
    const FLUSHES_HALVES: bool = true;

    /// Replaces each floating-point input, in order.
    fn map_inputs(self, replace: impl FnMut(Self::Input) -> Self::Input) -> Self;

    /// The part of `exact` that comes after subnormal inputs have been flushed.
    fn compute<P: Policy>(self, env: &mut Env) -> Self::Output;

    /// The result of `exact`, if a few instructions can show that it raises no new flag. That holds in every
    /// [`Mode`], except where the policy would flush or report a subnormal input: the caller must rule that out.
    /// It calls nothing, so a handler that inlines it needs no stack frame.
    #[inline(always)]
    fn quick(self, _: &Quiet, _: Rounding) -> Option<Self::Output> {
        None
    }

    /// The result, with the flags that it raises added to `env`.
    #[inline]
    fn exact<P: Policy>(self, env: &mut Env) -> Self::Output {
        if !P::HAS_MODES {
            return self.compute::<P>(env);
        }
        let mode = if Self::FLUSHES_HALVES { env.mode } else { env.mode - Mode::FLUSH_HALVES };
        let is_half = Self::Input::WIDTH == 16;
        let flushes = mode.contains(if is_half { Mode::FLUSH_HALVES } else { Mode::FLUSH_INPUTS });
        let (mut subnormal, mut nan) = (false, false);
        let operation = self.map_inputs(|input| {
            (subnormal, nan) = (subnormal | input.is_subnormal(), nan | input.is_nan());
            if flushes & input.is_subnormal() { Fields::zero(input.is_negative()) } else { input }
        });
        let mut own = Env { mode, ..Env::new(env.rounding) };
        let result = operation.compute::<P>(&mut own);
        let is_void = nan | own.flags.intersects(Flags::INVALID | Flags::DIVIDE_BY_ZERO);
        own.raise_if(subnormal & !is_half & P::reports_subnormal(flushes, is_void), Flags::SUBNORMAL_INPUT);
        env.flags |= own.flags;
        result
    }

    /// Reports the class of each floating-point input, in order.
    fn inputs(self, mut each: impl FnMut(Class)) {
        self.map_inputs(|input| {
            each(input.class());
            input
        });
    }

    #[inline(always)]
    fn has_subnormal_input(self) -> bool {
        let mut found = false;
        self.map_inputs(|input| {
            found = found || input.is_subnormal();
            input
        });
        found
    }
}

/// In an [`Operation`], names the format of its inputs and the fields that hold them.
macro_rules! inputs {
    ($format:ty: $($field:tt),*) => {
        type Input = $format;

        #[inline(always)]
        #[allow(unused_mut, unused_variables)]
        fn map_inputs(mut self, mut replace: impl FnMut($format) -> $format) -> Self {
            $(self.$field = replace(self.$field);)*
            self
        }
    };
}
pub(crate) use inputs;
