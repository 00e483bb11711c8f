//! Floating point. The bits above a single or a word in a register may have any value; ours are ones.

use std::cmp::Ordering;

use decoders::loongarch::{Loongarch64, op};

use super::access::{displaced, indexed};
use super::base::set_word;
use super::state::{CAUSE, CONTROLS, ENABLES, FCSR, FLAGS, RESERVED, RM};
use crate::float::loongarch::{Exponent, Loongarch, MagnitudeExtremum, ReciprocalRoot, one};
use crate::float::*;
use crate::lanes::Lane;
use crate::machine::{Behaviours, Choices, Flow, Hart, Input, Leave, Trap, UNUSED, deferred, meanings};
use crate::{Cpu, Latitude};

/// The greatest relative error of an estimate.
const BOUND: f64 = 1.0 / 16384.0;

meanings! { Loongarch64, h;
    FaddS<F32> FaddD<F64> => rounded(h, |[a, b]: [T; 2]| Add(a, b));
    FsubS<F32> FsubD<F64> => rounded(h, |[a, b]: [T; 2]| Sub(a, b));
    FmulS<F32> FmulD<F64> => rounded(h, |[a, b]: [T; 2]| Mul(a, b));
    FdivS<F32> FdivD<F64> => rounded(h, |[a, b]: [T; 2]| Div(a, b));
    FmaddS<F32> FmaddD<F64> => rounded(h, |[a, b, c]: [T; 3]| MulAdd(a, b, c));
    FmsubS<F32> FmsubD<F64> => rounded(h, |[a, b, c]: [T; 3]| MulAdd(a, b, c.negated_number()));
    FnmaddS<F32> FnmaddD<F64> => negated(h, |[a, b, c]: [T; 3]| MulAdd(a, b, c));
    FnmsubS<F32> FnmsubD<F64> => negated(h, |[a, b, c]: [T; 3]| MulAdd(a, b, c.negated_number()));
    FmaxS<F32> FmaxD<F64> => rounded(h, |[a, b]: [T; 2]| MaxNum(a, b));
    FminS<F32> FminD<F64> => rounded(h, |[a, b]: [T; 2]| MinNum(a, b));
    FmaxaS<F32> FmaxaD<F64> => rounded(h, |[a, b]: [T; 2]| MagnitudeExtremum { a, b, wanted: Ordering::Greater });
    FminaS<F32> FminaD<F64> => rounded(h, |[a, b]: [T; 2]| MagnitudeExtremum { a, b, wanted: Ordering::Less });
    FsqrtS<F32> FsqrtD<F64> => rounded(h, |[a]: [T; 1]| Sqrt(a));
    FrecipS<F32> FrecipD<F64> => rounded(h, |[a]: [T; 1]| Div(one(), a));
    FrsqrtS<F32> FrsqrtD<F64> => rounded(h, |[a]: [T; 1]| ReciprocalRoot(a));
    FrecipeS<F32> FrecipeD<F64> => estimate(h.general()?, |[a]: [T; 1]| Div(one(), a));
    FrsqrteS<F32> FrsqrteD<F64> => estimate(h.general()?, |[a]: [T; 1]| ReciprocalRoot(a));
    FscalebS<F32> FscalebD<F64> => {
        let power = read::<T>(Input::B, h).0.cast_signed().clamp(-0x1_0000, 0x1_0000);
        rounded(h, |[a]: [T; 1]| Scale(a, power as _))
    };
    FlogbS<F32> FlogbD<F64> => {
        let value = read::<T>(Input::A, h);
        let has_no_logarithm = value.is_negative() && value.class() != Class::Zero && h.chooses(Choices::LOGARITHM_HAS_SIGN);
        rounded(h, |[value]: [T; 1]| Exponent { value, has_no_logarithm })
    };

    FabsS<F32> FabsD<F64> => set(read::<T>(Input::A, h).with_sign(false), h);
    FnegS<F32> FnegD<F64> => set(read::<T>(Input::A, h).negated(), h);
    FcopysignS<F32> FcopysignD<F64> => set(read::<T>(Input::A, h).with_sign(read::<T>(Input::B, h).is_negative()), h);
    FclassS<F32> FclassD<F64> => set(T::from_bits(1 << class_bit(read::<T>(Input::A, h))), h);
    FcmpCafS<F32> FcmpCafD<F64> => compare::<T>(h);

    FcvtSD => rounded(h, |[a]| Convert::<F64, F32>::new(a));
    FcvtDS => rounded(h, |[a]| Convert::<F32, F64>::new(a));
    FfintSW<F32> FfintDW<F64> => rounded(h, |[F32(word)]| FromInt::<_, T>::new(word as i32));
    FfintSL<F32> FfintDL<F64> => rounded(h, |[F64(long)]| FromInt::<_, T>::new(long as i64));
    FtintWS<F32> FtintWD<F64> => to_word::<T>(h, None);
    FtintLS<F32> FtintLD<F64> => to_long::<T>(h, None);
    FtintrmWS<F32> FtintrmWD<F64> => to_word::<T>(h, Some(Rounding::Down));
    FtintrmLS<F32> FtintrmLD<F64> => to_long::<T>(h, Some(Rounding::Down));
    FtintrpWS<F32> FtintrpWD<F64> => to_word::<T>(h, Some(Rounding::Up));
    FtintrpLS<F32> FtintrpLD<F64> => to_long::<T>(h, Some(Rounding::Up));
    FtintrzWS<F32> FtintrzWD<F64> => to_word::<T>(h, Some(Rounding::TowardZero));
    FtintrzLS<F32> FtintrzLD<F64> => to_long::<T>(h, Some(Rounding::TowardZero));
    FtintrneWS<F32> FtintrneWD<F64> => to_word::<T>(h, Some(Rounding::NearestEven));
    FtintrneLS<F32> FtintrneLD<F64> => to_long::<T>(h, Some(Rounding::NearestEven));
    FrintS<F32> FrintD<F64> => rounded(h, |[value]: [T; 1]| RoundToIntegral { value, raise_inexact: true });

    FmovS<F32> FmovD<F64> => set(read::<T>(Input::A, h), h);
    Fsel => h.set_float(if h.c() == 0 { h.a() } else { h.b() });
    Movgr2frW<F32> Movgr2frD<F64> Movcf2fr<F64> => set(T::from_bits(h.a().into()), h);
    Movgr2frhW => h.set_float(h.a() << 32 | u64::from(read::<F32>(Input::B, h).0));
    Movfr2grS => set_word(read::<F32>(Input::A, h).0, h);
    Movfrh2grS => set_word((h.read(h.word(Input::A), !0 << 32) >> 32) as u32, h);
    Movfr2grD Movcf2gr => h.set(h.a());
    Movfr2cf Movgr2cf => h.set(h.read(h.word(Input::A), 1));
    Movfcsr2gr => settled(h).and_then(|cpu| cpu.set(cpu.read(FCSR, CONTROLS[cpu.imm() as usize].mask)));
    Movgr2fcsr => settled(h).and_then(|cpu| cpu.write(FCSR, CONTROLS[cpu.imm() as usize].mask, cpu.a() & !RESERVED.mask));

    FldS<F32> FldD<F64> => load::<T>(displaced::<T>(h)?, h);
    FldxS<F32> FldxD<F64> => load::<T>(indexed::<T>(h)?, h);
    FstS<F32> FstD<F64> => store::<T>(displaced::<T>(h)?, Input::B, h);
    FstxS<F32> FstxD<F64> => store::<T>(indexed::<T>(h)?, Input::C, h);
}

#[inline(always)]
fn read<F: Float>(input: Input, hart: &impl Hart) -> F {
    F::from_bits(match F::WIDTH {
        32 if hart.is_fast() => hart.single(input).0.to_bits().into(),
        32 => hart.read(hart.word(input), 0xffff_ffff).into(),
        _ => hart.input(input).into(),
    })
}

/// A single's writer gives up here at the latest. What it has changed by then, the general machine does again.
#[inline(always)]
fn set<F: Float>(value: F, hart: &mut impl Hart) -> Flow {
    if F::WIDTH == 64 {
        return hart.set_float(value.to_bits() as u64);
    }
    hart.will_leave_open()?;
    hart.set_single(f32::from_bits(value.to_bits() as u32), u32::MAX)?;
    hart.leave_undefined(hart.word(Input::D), !0 << 32);
    Ok(())
}

#[inline(always)]
pub fn load<F: Float + Lane>(address: u64, hart: &mut impl Hart) -> Flow {
    set(F::from_raw(hart.load(address)?), hart)
}

#[inline(always)]
pub fn store<F: Float + Lane>(address: u64, input: Input, hart: &mut impl Hart) -> Flow {
    hart.store(address, read::<F>(input, hart).to_raw())
}

#[inline(always)]
fn settled(hart: &mut impl Hart) -> Flow<&mut Cpu> {
    let cpu = hart.general()?;
    deferred::settle::<Loongarch64>(cpu);
    Ok(cpu)
}

/// Runs the operation that `build` makes of the first sources, with `rounding` or else as `fcsr0` says.
#[inline(always)]
fn compute<F: Float, O: Operation, const N: usize>(
    hart: &mut impl Hart,
    rounding: Option<Rounding>,
    build: impl FnOnce([F; N]) -> O,
) -> Flow<O::Output> {
    let inputs = std::array::from_fn(|at| read::<F>([Input::A, Input::B, Input::C][at], hart));
    let (operation, control) = (build(inputs), hart.read(FCSR, ENABLES.mask | RM.mask));
    if let Some(quiet) = hart.quiet() {
        (control == 0).ok_or(Leave)?;
        let result = operation.quick(quiet, rounding.unwrap_or(Rounding::NearestEven)).ok_or(Leave)?;
        deferred::defer(hart, &inputs.map(|input| input.to_bits() as u64));
        return Ok(result);
    }
    let cpu = hart.general()?;
    let modes = [Rounding::NearestEven, Rounding::TowardZero, Rounding::Up, Rounding::Down];
    let (env, enabled) = (Env::new(rounding.unwrap_or(modes[RM.extract(control) as usize])), control & ENABLES.mask);
    let (result, mut flags) = cpu.float::<Loongarch, O>(operation, env);
    if enabled & u64::from(Flags::UNDERFLOW.bits()) != 0 && flags.is_empty() {
        flags = cpu.float::<Loongarch, O>(operation, Env { mode: Mode::TRAP_UNDERFLOW, ..env }).1;
        cpu.note(if flags.is_empty() { Behaviours::empty() } else { Behaviours::EXACT_UNDERFLOW });
    }
    raise(flags, enabled, cpu).map(|()| result)
}

fn raise(flags: Flags, enabled: u64, cpu: &mut Cpu) -> Flow {
    let raised = u64::from((flags & Flags::STANDARD).bits());
    cpu.set_hidden(deferred::PENDING, 0);
    cpu.write(FCSR, CAUSE.mask, raised << CAUSE.shift)?;
    if raised & enabled != 0 {
        return cpu.trap(Trap::Arithmetic);
    }
    cpu.accrue(FCSR, FLAGS.mask, raised << FLAGS.shift);
    Ok(())
}

#[inline(always)]
fn rounded<F: Float, O: Operation<Output: Float>, const N: usize>(
    hart: &mut impl Hart,
    build: impl FnOnce([F; N]) -> O,
) -> Flow {
    set(compute(hart, None, build)?, hart)
}

/// The sign changes after rounding.
#[inline(always)]
fn negated<F: Float>(hart: &mut impl Hart, build: impl FnOnce([F; 3]) -> MulAdd<F>) -> Flow {
    set(compute(hart, None, build)?.negated_number(), hart)
}

#[inline(always)]
fn to_word<F: Float>(hart: &mut impl Hart, rounding: Option<Rounding>) -> Flow {
    to_integer::<F, i32, F32>(hart, rounding)
}

#[inline(always)]
fn to_long<F: Float>(hart: &mut impl Hart, rounding: Option<Rounding>) -> Flow {
    to_integer::<F, i64, F64>(hart, rounding)
}

/// The manual does not say what a NaN becomes.
#[inline(always)]
fn to_integer<F: Float, I: Integer, Bits: Float>(hart: &mut impl Hart, rounding: Option<Rounding>) -> Flow {
    let is_nan = !hart.is_fast() && read::<F>(Input::A, hart).is_nan();
    let integer: i128 = compute(hart, rounding, |[a]| ToInt::<F, I>::new(a))?.into();
    set(Bits::from_bits(integer as u128), hart)?;
    hart.leave_undefined(hart.word(Input::D), u64::from(is_nan).wrapping_neg());
    Ok(())
}

/// Only powers of two and special values have one right estimate.
fn estimate<F: Float, O: Operation<Output = F>>(cpu: &mut Cpu, build: impl FnOnce([F; 1]) -> O) -> Flow {
    let (result, word) = (compute(cpu, None, build)?, cpu.word(Input::D));
    set(result, cpu)?;
    if CAUSE.extract(cpu.hidden(FCSR)) & u64::from(Flags::INEXACT.bits()) != 0 && word != UNUSED {
        cpu.leave_open(Latitude::near(word, 0, result, BOUND));
    }
    Ok(())
}

/// Above the id in `imm` lies the condition: a bit for signaling, then one each for less, equal, unordered and unequal.
#[inline(always)]
fn compare<F: Float>(hart: &mut impl Hart) -> Flow {
    let condition = hart.imm() >> 16;
    let wanted = match compute(hart, None, |[a, b]: [F; 2]| Compare { a, b, signaling: condition & 1 == 1 })? {
        Some(Ordering::Less) => 0b1_0010,
        Some(Ordering::Equal) => 0b100,
        Some(Ordering::Greater) => 0b1_0000,
        None => 0b1000,
    };
    hart.set((condition & wanted != 0).into())
}

fn class_bit(value: impl Float) -> u32 {
    let negative = match value.class() {
        Class::SignalingNan => return 0,
        Class::QuietNan => return 1,
        Class::Infinite => 2,
        Class::Normal => 3,
        Class::Subnormal => 4,
        Class::Zero => 5,
    };
    if value.is_negative() { negative } else { negative + 4 }
}
