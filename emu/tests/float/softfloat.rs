//! Every operation, format and rounding mode against Berkeley SoftFloat.

use std::cmp::Ordering;
use std::fmt::Debug;

use isadiff_emu::float::*;
use softfloat_sys::*;

use crate::inputs::{Bits, Operands};
use crate::{MODES, check, run};

/// `Canonical`, but with tininess detected before rounding.
struct TinyEarly;

impl Policy for TinyEarly {
    const TINY_BEFORE_ROUNDING: bool = true;
    const INVALID_PRODUCT_BEATS_NAN: bool = true;

    fn nan<From: Float, To: Float>(inputs: &[From]) -> To {
        Canonical::nan(inputs)
    }

    fn invalid_integer<F: Float, I: Integer>(value: F) -> I {
        Canonical::invalid_integer(value)
    }
}

/// `oracle` takes SoftFloat's number for the rounding mode.
fn agree<O: Operation<Output: PartialEq + Debug> + Debug>(operation: O, oracle: impl Fn(u8) -> O::Output) {
    for (mode, rounding) in (0..).zip(MODES) {
        // SAFETY: these set and read thread-local bytes.
        let expected = |tininess| unsafe {
            softfloat_detectTininess_write_helper(tininess);
            softfloat_roundingMode_write_helper(mode);
            softfloat_exceptionFlags_write_helper(0);
            (oracle(mode), Flags::from_bits_retain(softfloat_exceptionFlags_read_helper()))
        };
        let mut env = Env::new(rounding);
        let early = (operation.exact::<TinyEarly>(&mut env), env.flags);
        let ours = [run(operation, rounding), early];
        let theirs = [softfloat_tininess_afterRounding, softfloat_tininess_beforeRounding].map(expected);
        assert!(ours == theirs, "{operation:x?} {rounding:?}: {ours:x?}, but SoftFloat gives {theirs:x?}");
    }
}

/// Passes a value between our types and SoftFloat's.
trait Cast<T> {
    fn cast(self) -> T;
}

macro_rules! casts {
    ($($from:ty => $to:ty: $cast:expr;)*) => {$(
        impl Cast<$to> for $from {
            fn cast(self) -> $to {
                let cast: fn($from) -> $to = $cast;
                cast(self)
            }
        }
    )*};
}

casts! {
    F16 => float16_t: |x| float16_t { v: x.0 };
    F32 => float32_t: |x| float32_t { v: x.0 };
    F64 => float64_t: |x| float64_t { v: x.0 };
    F128 => float128_t: |x| float128_t { v: [x.0 as u64, (x.0 >> 64) as u64] };
    float16_t => F16: |x| F16(x.v);
    float32_t => F32: |x| F32(x.v);
    float64_t => F64: |x| F64(x.v);
    float128_t => F128: |x| F128(u128::from(x.v[1]) << 64 | u128::from(x.v[0]));
}

/// Calls SoftFloat on floats, and then on plain arguments.
macro_rules! soft {
    ($function:ident($($float:expr),* $(; $($plain:expr),*)?)) => {
        // SAFETY: SoftFloat's functions take and return plain values, and accept all of them.
        unsafe { $function($($float.cast(),)* $($($plain),*)?) }
    };
}

macro_rules! format_tests {
    ($module:ident, $F:ty: $add:ident $sub:ident $mul:ident $div:ident $sqrt:ident $mul_add:ident $round:ident,
     $($signaling:literal: $less:ident $equal:ident)*,
     $($To:ty: $convert:ident)*,
     $($I:ty: $to_int:ident $from_int:ident)*) => {
        mod $module {
            use super::*;

            #[test]
            fn arithmetic() {
                check((|Operands(a, b, c)| {
                    agree(Add(a, b), |_| soft!($add(a, b)).cast());
                    agree(Sub(a, b), |_| soft!($sub(a, b)).cast());
                    agree(Mul(a, b), |_| soft!($mul(a, b)).cast());
                    agree(Div(a, b), |_| soft!($div(a, b)).cast());
                    agree(Sqrt(a), |_| soft!($sqrt(a)).cast());
                    agree(MulAdd(a, b, c), |_| soft!($mul_add(a, b, c)).cast());
                }) as fn(Operands<$F>));
            }

            #[test]
            fn comparisons() {
                check((|Operands(a, b, _)| {$(
                    agree(Compare { a, b, signaling: $signaling }, |_| {
                        let holds = [soft!($less(a, b)), soft!($equal(a, b)), soft!($less(b, a))];
                        Some([Ordering::Less, Ordering::Equal, Ordering::Greater][holds.iter().position(|&x| x)?])
                    });
                )*}) as fn(Operands<$F>));
            }

            #[test]
            fn conversions() {
                check((|Operands(value, ..), Bits(bits)| {
                    for raise_inexact in [false, true] {
                        let operation = RoundToIntegral { value, raise_inexact };
                        agree(operation, |mode| soft!($round(value; mode, raise_inexact)).cast());
                    }
                    $(agree(Convert::<$F, $To>::new(value), |_| soft!($convert(value)).cast());)*
                    $(
                        agree(ToInt::<$F, $I>::new(value), |mode| soft!($to_int(value; mode, true)) as $I);
                        agree(FromInt::<$I, $F>::new(bits as $I), |_| soft!($from_int(; bits as $I)).cast());
                    )*
                }) as fn(Operands<$F>, Bits));
            }
        }
    };
}

format_tests! {
    half, F16: f16_add f16_sub f16_mul f16_div f16_sqrt f16_mulAdd f16_roundToInt,
    false: f16_lt_quiet f16_eq  true: f16_lt f16_eq_signaling,
    F32: f16_to_f32  F64: f16_to_f64  F128: f16_to_f128,
    i32: f16_to_i32 i32_to_f16  u32: f16_to_ui32 ui32_to_f16
    i64: f16_to_i64 i64_to_f16  u64: f16_to_ui64 ui64_to_f16
}

format_tests! {
    single, F32: f32_add f32_sub f32_mul f32_div f32_sqrt f32_mulAdd f32_roundToInt,
    false: f32_lt_quiet f32_eq  true: f32_lt f32_eq_signaling,
    F16: f32_to_f16  F64: f32_to_f64  F128: f32_to_f128,
    i32: f32_to_i32 i32_to_f32  u32: f32_to_ui32 ui32_to_f32
    i64: f32_to_i64 i64_to_f32  u64: f32_to_ui64 ui64_to_f32
}

format_tests! {
    double, F64: f64_add f64_sub f64_mul f64_div f64_sqrt f64_mulAdd f64_roundToInt,
    false: f64_lt_quiet f64_eq  true: f64_lt f64_eq_signaling,
    F16: f64_to_f16  F32: f64_to_f32  F128: f64_to_f128,
    i32: f64_to_i32 i32_to_f64  u32: f64_to_ui32 ui32_to_f64
    i64: f64_to_i64 i64_to_f64  u64: f64_to_ui64 ui64_to_f64
}

format_tests! {
    quad, F128: f128_add f128_sub f128_mul f128_div f128_sqrt f128_mulAdd f128_roundToInt,
    false: f128_lt_quiet f128_eq  true: f128_lt f128_eq_signaling,
    F16: f128_to_f16  F32: f128_to_f32  F64: f128_to_f64,
    i32: f128_to_i32 i32_to_f128  u32: f128_to_ui32 ui32_to_f128
    i64: f128_to_i64 i64_to_f128  u64: f128_to_ui64 ui64_to_f128
}
