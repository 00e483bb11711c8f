//! Scalar floating point. The sources are `a`, `b` and `c`; `imm` is a condition's table or a [`Conversion`].

use std::cmp::Ordering;

use super::family::families;
use super::flags::{self, C, N, V, Z};
use super::state::{FPCR, FPSR, ROUNDING, SATURATED};
use crate::float::*;
use crate::machine::{Behaviours, Flow, Hart, Input, Leave};

families! { super::atomic::END, h;
    Fmov "fmov" <F16 F32 F64> => set_scalar(h, a::<T>(h));
    FmovFromInteger <F16 F32 F64> => set_scalar(h, T::from_bits(h.a().into()));
    FmovToInteger <F16 F32 F64> => h.set(a::<T>(h).to_bits() as u64);
    Fabs "fabs" <F16 F32 F64> => set_scalar(h, a::<T>(h).with_sign(false));
    Fneg "fneg" <F16 F32 F64> => set_scalar(h, a::<T>(h).negated());
    Fsqrt "fsqrt" <F16 F32 F64> => result(Sqrt(a::<T>(h)), h);
    Frint "frint" <F16 F32 F64> => integral(a::<T>(h), Conversion::of(h), h).and_then(|value| set_scalar(h, value));

    Fadd "fadd" <F16 F32 F64> => result(Add(a::<T>(h), b(h)), h);
    Fsub "fsub" <F16 F32 F64> => result(Sub(a::<T>(h), b(h)), h);
    Fmul "fmul" <F16 F32 F64> => result(Mul(a::<T>(h), b(h)), h);
    Fnmul "fnmul" <F16 F32 F64> => compute(Mul(a::<T>(h), b(h)), h).and_then(|value| set_scalar(h, value.negated()));
    Fdiv "fdiv" <F16 F32 F64> => result(Div(a::<T>(h), b(h)), h);
    Fmax "fmax" <F16 F32 F64> => result(Maximum(a::<T>(h), b(h)), h);
    Fmin "fmin" <F16 F32 F64> => result(Minimum(a::<T>(h), b(h)), h);
    Fmaxnm "fmaxnm" <F16 F32 F64> => result(MaxNum(a::<T>(h), b(h)), h);
    Fminnm "fminnm" <F16 F32 F64> => result(MinNum(a::<T>(h), b(h)), h);

    // The negations come first, and so reach NaNs too.
    Fmadd "fmadd" <F16 F32 F64> => result(MulAdd(a::<T>(h), b(h), c(h)), h);
    Fmsub "fmsub" <F16 F32 F64> => result(MulAdd(a::<T>(h).negated(), b(h), c(h)), h);
    Fnmadd "fnmadd" <F16 F32 F64> => result(MulAdd(a::<T>(h).negated(), b(h), c::<T>(h).negated()), h);
    Fnmsub "fnmsub" <F16 F32 F64> => result(MulAdd(a(h), b(h), c::<T>(h).negated()), h);

    Fcmp "fcmp" <F16 F32 F64> => compare::<T>(h, true, false);
    Fcmpe "fcmpe" <F16 F32 F64> => compare::<T>(h, true, true);
    Fccmp "fccmp" <F16 F32 F64> => compare::<T>(h, flags::satisfy(h, h.imm() as u16), false);
    Fccmpe "fccmpe" <F16 F32 F64> => compare::<T>(h, flags::satisfy(h, h.imm() as u16), true);
    Fcsel "fcsel" <F16 F32 F64> =>
        set_scalar(h, std::hint::select_unpredictable(flags::satisfy(h, h.imm() as u16), a::<T>(h), b(h)));

    ToHalf <F32 F64> => result(Convert::<T, F16>::new(a(h)), h);
    ToSingle <F16 F64> => result(Convert::<T, F32>::new(a(h)), h);
    ToDouble <F16 F32> => result(Convert::<T, F64>::new(a(h)), h);
    ToI32 <F16 F32 F64> => to_integer::<T, i32>(a(h), Conversion::of(h), h).and_then(|value| h.set((value as u32).into()));
    ToU32 <F16 F32 F64> => to_integer::<T, u32>(a(h), Conversion::of(h), h).and_then(|value| h.set(value.into()));
    ToI64 <F16 F32 F64> => to_integer::<T, i64>(a(h), Conversion::of(h), h).and_then(|value| h.set(value as u64));
    ToU64 <F16 F32 F64> => to_integer::<T, u64>(a(h), Conversion::of(h), h).and_then(|value| h.set(value));
    FromI32 <F16 F32 F64> => result(FromInt::<_, T>::fixed(h.a() as i32, Conversion::of(h).fraction_bits()), h);
    FromU32 <F16 F32 F64> => result(FromInt::<_, T>::fixed(h.a() as u32, Conversion::of(h).fraction_bits()), h);
    FromI64 <F16 F32 F64> => result(FromInt::<_, T>::fixed(h.a() as i64, Conversion::of(h).fraction_bits()), h);
    FromU64 <F16 F32 F64> => result(FromInt::<_, T>::fixed(h.a(), Conversion::of(h).fraction_bits()), h);
    // Z says that the integer is the double, which neither minus zero nor a flushed subnormal is.
    Fjcvtzs "fjcvtzs" <F64> => {
        let value = a::<T>(h);
        let integer = compute(ToIntModular(value), h)?;
        flags::set(h, if f64::from(integer).to_bits() == value.0 { Z } else { 0 });
        h.set((integer as u32).into())
    };
}

/// How to round to an integer, and where its point is.
#[derive(Clone, Copy)]
pub struct Conversion(pub u16);

impl Conversion {
    /// The manual's letters for the ways to round. The last two follow FPCR, and `x` raises inexact.
    pub const LETTERS: &[u8] = b"zmpnaix";

    pub fn new(way: u8, fraction_bits: u8) -> Self {
        Self(u16::from_le_bytes([fraction_bits, way]))
    }

    #[inline(always)]
    pub fn of(hart: &impl Hart) -> Self {
        Self(hart.imm() as u16)
    }

    #[inline(always)]
    pub fn fraction_bits(self) -> u32 {
        (self.0 & 0x7f).into()
    }

    #[inline(always)]
    fn way(self) -> u8 {
        (self.0 >> 8) as u8
    }

    #[inline(always)]
    fn rounding(self) -> Option<Rounding> {
        use Rounding::*;
        [TowardZero, Down, Up, NearestEven, NearestAway].get(usize::from(self.way())).copied()
    }
}

#[inline(always)]
fn scalar<F: Float>(hart: &impl Hart, input: Input) -> F {
    F::from_bits(if F::WIDTH == 32 { hart.single(input).0.to_bits().into() } else { hart.input(input).into() })
}

#[inline(always)]
fn a<F: Float>(hart: &impl Hart) -> F {
    scalar(hart, Input::A)
}

#[inline(always)]
fn b<F: Float>(hart: &impl Hart) -> F {
    scalar(hart, Input::B)
}

#[inline(always)]
fn c<F: Float>(hart: &impl Hart) -> F {
    scalar(hart, Input::C)
}

/// Clears the rest of the register.
#[inline(always)]
pub fn set_scalar<F: Float>(hart: &mut impl Hart, value: F) -> Flow {
    let upper = hart.word(Input::D) | 1;
    match F::WIDTH {
        32 => hart.set_single(f32::from_bits(value.to_bits() as u32), 0)?,
        _ => hart.set_float(value.to_bits() as u64)?,
    }
    hart.put(upper, 0);
    Ok(())
}

/// Does `operation` under FPCR, whose way of rounding `rounding` may override.
#[inline(always)]
pub fn compute_rounded<O: Operation>(
    operation: O,
    rounding: Option<Rounding>,
    hart: &mut impl Hart,
) -> Flow<O::Output> {
    let control = hart.read(FPCR.word, FPCR.mask);
    if let Some(quiet) = hart.quiet() {
        if hart.hidden(FPCR.word) != 0 {
            std::hint::cold_path();
            if control & ROUNDING != 0 || operation.has_subnormal_input() {
                return Err(Leave);
            }
        }
        return operation.quick(quiet, rounding.unwrap_or(Rounding::NearestEven)).ok_or(Leave);
    }
    Ok(exactly(operation, rounding, control, hart.general()?))
}

#[inline(never)]
fn exactly<O: Operation>(operation: O, rounding: Option<Rounding>, control: u64, cpu: &mut crate::Cpu) -> O::Output {
    let env = Arm::env(control);
    let (result, flags) = cpu.float::<Arm, O>(operation, Env { rounding: rounding.unwrap_or(env.rounding), ..env });
    if flags.contains(Flags::SUBNORMAL_INPUT) {
        cpu.note(Behaviours::FLUSHED_INPUT);
    }
    cpu.accrue(FPSR.word, FPSR.mask & !SATURATED, Arm::status(flags));
    result
}

#[inline(always)]
pub fn compute<O: Operation>(operation: O, hart: &mut impl Hart) -> Flow<O::Output> {
    compute_rounded(operation, None, hart)
}

#[inline(always)]
fn result(operation: impl Operation<Output: Float>, hart: &mut impl Hart) -> Flow {
    let value = compute(operation, hart)?;
    set_scalar(hart, value)
}

#[inline(always)]
pub fn integral<F: Float>(value: F, conversion: Conversion, hart: &mut impl Hart) -> Flow<F> {
    let raise_inexact = usize::from(conversion.way()) == Conversion::LETTERS.len() - 1;
    compute_rounded(RoundToIntegral { value, raise_inexact }, conversion.rounding(), hart)
}

#[inline(always)]
pub fn to_integer<F: Float, I: Integer>(value: F, conversion: Conversion, hart: &mut impl Hart) -> Flow<I> {
    // What a cast in C does.
    if conversion.0 == 0 {
        return compute_rounded(ToInt::new(value), Some(Rounding::TowardZero), hart);
    }
    compute_rounded(ToInt::fixed(value, conversion.fraction_bits()), conversion.rounding(), hart)
}

/// If it does not `compare`, the flags are the top of `imm`.
#[inline(always)]
fn compare<F: Float>(hart: &mut impl Hart, compares: bool, signaling: bool) -> Flow {
    let flags = match compares {
        false => hart.imm() & (N | Z | C | V),
        true => match compute(Compare { a: a::<F>(hart), b: b(hart), signaling }, hart)? {
            None => C | V,
            Some(order) => flags::of(order == Ordering::Less, order == Ordering::Equal, order != Ordering::Less, false),
        },
    };
    flags::set(hart, flags);
    Ok(())
}
