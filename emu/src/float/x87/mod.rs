//! The operations that only x87 has, from their pages in the Intel manual.

mod elementary;
mod exact;
mod real;

pub use elementary::{Angle, Bounded, Exp2MinusOne, Leeway, Log2, Ratio, Trigonometric};
pub use exact::{Extract, Remainder, ScaleBy};
pub use real::Real;
