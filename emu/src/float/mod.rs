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
mod alternative_half;
pub mod arm;
mod compare;
mod convert;
mod div;
mod env;
mod extended;
mod format;
mod host;
mod integer;
pub mod loongarch;
mod mul;
mod mul_add;
mod number;
mod operation;
mod policy;
pub mod power;
mod quiet;
mod residual;
mod round;
mod sqrt;
mod u256;
mod word;
mod x86;
pub mod x87;

pub use add::{Add, Sub};
pub use arm::Arm;
pub use compare::{Compare, MaxNum, Maximum, MaximumNumber, MinNum, Minimum, MinimumNumber};
pub use convert::{Convert, FromInt, Scale, widened};
pub use div::Div;
pub use env::{Env, Flags, Mode, Rounding};
pub use extended::F80;
pub use format::{Class, F16, F32, F64, F128, Float};
pub use integer::{Integer, RoundToIntegral, ToInt, ToIntModular};
pub use mul::Mul;
pub use mul_add::MulAdd;
pub use operation::Operation;
pub(crate) use operation::inputs;
pub use policy::{Canonical, Policy};
pub use quiet::Quiet;
pub use sqrt::Sqrt;
pub use x86::{Sse, X86, X87};
