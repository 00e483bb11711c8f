//! IEEE 754 binary floating point, with one body for every format.
//!
//! Each operation is a value with two ways to run: [`Operation::exact`] always answers, and
//! [`Operation::quick`] answers from the host's FPU when no flag can change. What the standard
//! leaves to an ISA is a [`Policy`].
//!
//! `exact` first tries the host's FPU (`residual`). Otherwise it unpacks its inputs (`number`),
//! computes in integers (`word`) and rounds once (`round`).
//!
//! ```
//! use isadiff_emu::float::{Canonical, Div, Env, F32, Flags, Operation, Rounding};
//!
//! let mut env = Env::new(Rounding::TowardZero);
//! let third = Div(F32(1f32.to_bits()), F32(3f32.to_bits())).exact::<Canonical>(&mut env);
//! assert_eq!((third, env.flags), (F32(0x3eaa_aaaa), Flags::INEXACT));
//! ```

mod add;
mod compare;
mod convert;
mod div;
mod env;
mod format;
mod host;
mod integer;
mod mul;
mod mul_add;
mod number;
mod policy;
mod quiet;
mod residual;
mod round;
mod sqrt;
mod u256;
mod word;

pub use add::{Add, Sub};
pub use compare::{Compare, Maximum, MaximumNumber, Minimum, MinimumNumber};
pub use convert::{Convert, FromInt};
pub use div::Div;
pub use env::{Env, Flags, Rounding};
pub use format::{Class, F16, F32, F64, F128, Float};
pub use integer::{Integer, RoundToIntegral, ToInt, ToIntModular};
pub use mul::Mul;
pub use mul_add::MulAdd;
pub use policy::{Canonical, Policy};
pub use quiet::Quiet;
pub use sqrt::Sqrt;

/// An operation together with its inputs.
pub trait Operation: Copy {
    type Output;

    /// The result, with the flags that it raises added to `env`.
    fn exact<P: Policy>(self, env: &mut Env) -> Self::Output;

    /// The result of `exact`, if a few instructions can show that it raises no new flag.
    /// It calls nothing, so a handler that inlines it needs no stack frame.
    fn quick(self, quiet: &Quiet, rounding: Rounding) -> Option<Self::Output>;

    /// Reports the class of each floating-point input, in order.
    fn inputs(self, each: impl FnMut(Class));
}
