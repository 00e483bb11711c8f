//! Integers and floats. `lower` treats `eqz` as a comparison with zero, and `i32.wrap_i64` as nothing.

use decoders::wasm::{Op, op};

use super::float::Real;
use crate::float::Rounding::{Down, NearestEven, TowardZero, Up};
use crate::wasm::Trap;
use crate::wasm::dispatch::Family;
use crate::wasm::dispatch::actions::{If, Unless, actions};

computing! { test [If Unless]:
    I32Eq(a: u32, b: u32) -> u32 = (a == b).into();
    I32Ne(a: u32, b: u32) -> u32 = (a != b).into();
    I32LtS(a: i32, b: i32) -> u32 = (a < b).into();
    I32LtU(a: u32, b: u32) -> u32 = (a < b).into();
    I32GtS(a: i32, b: i32) -> u32 = (a > b).into();
    I32GtU(a: u32, b: u32) -> u32 = (a > b).into();
    I32LeS(a: i32, b: i32) -> u32 = (a <= b).into();
    I32LeU(a: u32, b: u32) -> u32 = (a <= b).into();
    I32GeS(a: i32, b: i32) -> u32 = (a >= b).into();
    I32GeU(a: u32, b: u32) -> u32 = (a >= b).into();
    I64Eq(a: u64, b: u64) -> u32 = (a == b).into();
    I64Ne(a: u64, b: u64) -> u32 = (a != b).into();
    I64LtS(a: i64, b: i64) -> u32 = (a < b).into();
    I64LtU(a: u64, b: u64) -> u32 = (a < b).into();
    I64GtS(a: i64, b: i64) -> u32 = (a > b).into();
    I64GtU(a: u64, b: u64) -> u32 = (a > b).into();
    I64LeS(a: i64, b: i64) -> u32 = (a <= b).into();
    I64LeU(a: u64, b: u64) -> u32 = (a <= b).into();
    I64GeS(a: i64, b: i64) -> u32 = (a >= b).into();
    I64GeU(a: u64, b: u64) -> u32 = (a >= b).into();
    F32Eq(a: f32, b: f32) -> u32 = (a == b).into();
    F32Ne(a: f32, b: f32) -> u32 = (a != b).into();
    F32Lt(a: f32, b: f32) -> u32 = (a < b).into();
    F32Gt(a: f32, b: f32) -> u32 = (a > b).into();
    F32Le(a: f32, b: f32) -> u32 = (a <= b).into();
    F32Ge(a: f32, b: f32) -> u32 = (a >= b).into();
    F64Eq(a: f64, b: f64) -> u32 = (a == b).into();
    F64Ne(a: f64, b: f64) -> u32 = (a != b).into();
    F64Lt(a: f64, b: f64) -> u32 = (a < b).into();
    F64Gt(a: f64, b: f64) -> u32 = (a > b).into();
    F64Le(a: f64, b: f64) -> u32 = (a <= b).into();
    F64Ge(a: f64, b: f64) -> u32 = (a >= b).into();
    I32And(a: u32, b: u32) -> u32 = a & b;
}

computing! { value []:
    I32Clz(a: u32) -> u32 = a.leading_zeros();
    I32Ctz(a: u32) -> u32 = a.trailing_zeros();
    I32Popcnt(a: u32) -> u32 = a.count_ones();
    I32Add(a: u32, b: u32) -> u32 = a.wrapping_add(b);
    I32Sub(a: u32, b: u32) -> u32 = a.wrapping_sub(b);
    I32Mul(a: u32, b: u32) -> u32 = a.wrapping_mul(b);
    I32DivS(a: i32, b: i32) -> i32 = a.checked_div(divisor(b)?).ok_or(Trap::Overflow)?;
    I32DivU(a: u32, b: u32) -> u32 = a / divisor(b)?;
    I32RemS(a: i32, b: i32) -> i32 = a.wrapping_rem(divisor(b)?);
    I32RemU(a: u32, b: u32) -> u32 = a % divisor(b)?;
    I32Or(a: u32, b: u32) -> u32 = a | b;
    I32Xor(a: u32, b: u32) -> u32 = a ^ b;
    I32Shl(a: u32, b: u32) -> u32 = a.wrapping_shl(b);
    I32ShrS(a: i32, b: i32) -> i32 = a.wrapping_shr(b as u32);
    I32ShrU(a: u32, b: u32) -> u32 = a.wrapping_shr(b);
    I32Rotl(a: u32, b: u32) -> u32 = a.rotate_left(b);
    I32Rotr(a: u32, b: u32) -> u32 = a.rotate_right(b);
    I32Extend8S(a: i32) -> i32 = (a as i8).into();
    I32Extend16S(a: i32) -> i32 = (a as i16).into();

    I64Clz(a: u64) -> u64 = a.leading_zeros().into();
    I64Ctz(a: u64) -> u64 = a.trailing_zeros().into();
    I64Popcnt(a: u64) -> u64 = a.count_ones().into();
    I64Add(a: u64, b: u64) -> u64 = a.wrapping_add(b);
    I64Sub(a: u64, b: u64) -> u64 = a.wrapping_sub(b);
    I64Mul(a: u64, b: u64) -> u64 = a.wrapping_mul(b);
    I64DivS(a: i64, b: i64) -> i64 = a.checked_div(divisor(b)?).ok_or(Trap::Overflow)?;
    I64DivU(a: u64, b: u64) -> u64 = a / divisor(b)?;
    I64RemS(a: i64, b: i64) -> i64 = a.wrapping_rem(divisor(b)?);
    I64RemU(a: u64, b: u64) -> u64 = a % divisor(b)?;
    I64And(a: u64, b: u64) -> u64 = a & b;
    I64Or(a: u64, b: u64) -> u64 = a | b;
    I64Xor(a: u64, b: u64) -> u64 = a ^ b;
    I64Shl(a: u64, b: u64) -> u64 = a.wrapping_shl(b as u32);
    I64ShrS(a: i64, b: i64) -> i64 = a.wrapping_shr(b as u32);
    I64ShrU(a: u64, b: u64) -> u64 = a.wrapping_shr(b as u32);
    I64Rotl(a: u64, b: u64) -> u64 = a.rotate_left(b as u32);
    I64Rotr(a: u64, b: u64) -> u64 = a.rotate_right(b as u32);
    I64Extend8S(a: i64) -> i64 = (a as i8).into();
    I64Extend16S(a: i64) -> i64 = (a as i16).into();
    I64Extend32S(a: i64) -> i64 = (a as i32).into();

    F32Abs(a: f32) -> f32 = a.abs();
    F32Neg(a: f32) -> f32 = -a;
    F32Ceil(a: f32) -> f32 = a.rounded(Up);
    F32Floor(a: f32) -> f32 = a.rounded(Down);
    F32Trunc(a: f32) -> f32 = a.rounded(TowardZero);
    F32Nearest(a: f32) -> f32 = a.rounded(NearestEven);
    F32Sqrt(a: f32) -> f32 = a.sqrt();
    F32Add(a: f32, b: f32) -> f32 = a + b;
    F32Sub(a: f32, b: f32) -> f32 = a - b;
    F32Mul(a: f32, b: f32) -> f32 = a * b;
    F32Div(a: f32, b: f32) -> f32 = a / b;
    F32Min(a: f32, b: f32) -> f32 = a.minimum_of(b);
    F32Max(a: f32, b: f32) -> f32 = a.maximum_of(b);
    F32Copysign(a: f32, b: f32) -> f32 = a.copysign(b);

    F64Abs(a: f64) -> f64 = a.abs();
    F64Neg(a: f64) -> f64 = -a;
    F64Ceil(a: f64) -> f64 = a.rounded(Up);
    F64Floor(a: f64) -> f64 = a.rounded(Down);
    F64Trunc(a: f64) -> f64 = a.rounded(TowardZero);
    F64Nearest(a: f64) -> f64 = a.rounded(NearestEven);
    F64Sqrt(a: f64) -> f64 = a.sqrt();
    F64Add(a: f64, b: f64) -> f64 = a + b;
    F64Sub(a: f64, b: f64) -> f64 = a - b;
    F64Mul(a: f64, b: f64) -> f64 = a * b;
    F64Div(a: f64, b: f64) -> f64 = a / b;
    F64Min(a: f64, b: f64) -> f64 = a.minimum_of(b);
    F64Max(a: f64, b: f64) -> f64 = a.maximum_of(b);
    F64Copysign(a: f64, b: f64) -> f64 = a.copysign(b);

    I64ExtendI32S(a: i32) -> i64 = a.into();
    I64ExtendI32U(a: u32) -> u64 = a.into();
    F32DemoteF64(a: f64) -> f32 = a as f32;
    F64PromoteF32(a: f32) -> f64 = a.into();
    I32TruncF32S(a: f32) -> i32 = a.truncated()?;
    I32TruncF32U(a: f32) -> u32 = a.truncated()?;
    I32TruncF64S(a: f64) -> i32 = a.truncated()?;
    I32TruncF64U(a: f64) -> u32 = a.truncated()?;
    I64TruncF32S(a: f32) -> i64 = a.truncated()?;
    I64TruncF32U(a: f32) -> u64 = a.truncated()?;
    I64TruncF64S(a: f64) -> i64 = a.truncated()?;
    I64TruncF64U(a: f64) -> u64 = a.truncated()?;
    I32TruncSatF32S(a: f32) -> i32 = a as _;
    I32TruncSatF32U(a: f32) -> u32 = a as _;
    I32TruncSatF64S(a: f64) -> i32 = a as _;
    I32TruncSatF64U(a: f64) -> u32 = a as _;
    I64TruncSatF32S(a: f32) -> i64 = a as _;
    I64TruncSatF32U(a: f32) -> u64 = a as _;
    I64TruncSatF64S(a: f64) -> i64 = a as _;
    I64TruncSatF64U(a: f64) -> u64 = a as _;
    F32ConvertI32S(a: i32) -> f32 = a as _;
    F32ConvertI32U(a: u32) -> f32 = a as _;
    F64ConvertI32S(a: i32) -> f64 = a as _;
    F64ConvertI32U(a: u32) -> f64 = a as _;
    F32ConvertI64S(a: i64) -> f32 = a as _;
    F32ConvertI64U(a: u64) -> f32 = a as _;
    F64ConvertI64S(a: i64) -> f64 = a as _;
    F64ConvertI64U(a: u64) -> f64 = a as _;
    I32ReinterpretF32(a: f32) -> u32 = a.to_bits();
    F32ReinterpretI32(a: u32) -> f32 = f32::from_bits(a);
    I64ReinterpretF64(a: f64) -> u64 = a.to_bits();
    F64ReinterpretI64(a: u64) -> f64 = f64::from_bits(a);
}

#[inline(always)]
fn divisor<T: Default + PartialEq>(value: T) -> Result<T, Trap> {
    if value == T::default() { Err(Trap::DivideByZero) } else { Ok(value) }
}
