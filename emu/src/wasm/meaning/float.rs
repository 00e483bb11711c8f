//! WebAssembly's floats have no flags and one rounding mode, so the host's arithmetic serves as it is. Its NaNs are
//! among those that the specification permits. The rest comes from the shared module, where the policy of SSE
//! gives the NaNs that most engines do.

use crate::float::{
    Env, F32, F64, Flags, Float, Integer, Maximum, Minimum, Operation, Quiet, RoundToIntegral, Rounding, Sse, ToInt,
};
use crate::lanes::Lane;
use crate::wasm::Trap;

pub trait Real: Copy {
    type Format: Float;

    fn format(self) -> Self::Format;
    fn host(value: Self::Format) -> Self;

    #[inline(always)]
    fn minimum_of(self, other: Self) -> Self {
        Self::host(evaluate(Minimum(self.format(), other.format()), Rounding::NearestEven))
    }

    #[inline(always)]
    fn maximum_of(self, other: Self) -> Self {
        Self::host(evaluate(Maximum(self.format(), other.format()), Rounding::NearestEven))
    }

    #[inline(always)]
    fn rounded(self, rounding: Rounding) -> Self {
        Self::host(evaluate(RoundToIntegral { value: self.format(), raise_inexact: false }, rounding))
    }

    #[inline(always)]
    fn truncated<I: Integer>(self) -> Result<I, Trap> {
        #[cold]
        #[inline(never)]
        fn exact<F: Float, I: Integer>(value: F) -> Option<I> {
            let mut env = Env::new(Rounding::TowardZero);
            let integer = ToInt::new(value).exact::<Sse>(&mut env);
            (!env.flags.contains(Flags::INVALID)).then_some(integer)
        }
        let value = self.format();
        let integer = ToInt::new(value).quick(&Quiet::FLAGLESS, Rounding::TowardZero).or_else(|| exact(value));
        integer.ok_or_else(|| if value.is_nan() { Trap::Conversion } else { Trap::Overflow })
    }
}

#[inline(always)]
fn evaluate<O: Operation>(operation: O, rounding: Rounding) -> O::Output {
    /// Out of line: a local whose address escapes would cost the handler its tail call.
    #[cold]
    #[inline(never)]
    fn exact<O: Operation>(operation: O, rounding: Rounding) -> O::Output {
        operation.exact::<Sse>(&mut Env::new(rounding))
    }
    operation.quick(&Quiet::FLAGLESS, rounding).unwrap_or_else(|| exact(operation, rounding))
}

macro_rules! reals {
    ($($host:ty: $format:ident, $bits:ty;)*) => {$(
        impl Real for $host {
            type Format = $format;

            #[inline(always)]
            fn format(self) -> $format {
                $format(self.to_bits())
            }

            #[inline(always)]
            fn host(value: $format) -> Self {
                Self::from_bits(value.0)
            }
        }

        impl Lane for $host {
            type Bits = $bits;

            #[inline(always)]
            fn from_raw(bits: $bits) -> Self {
                Self::from_bits(bits)
            }

            #[inline(always)]
            fn to_raw(self) -> $bits {
                self.to_bits()
            }
        }
    )*};
}

reals! {
    f32: F32, u32;
    f64: F64, u64;
}
