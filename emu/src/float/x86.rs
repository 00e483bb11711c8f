//! The two policies of x86, from the Intel manual, volume 1, sections 4.8 and 4.9.

use super::format::Fields;
use super::{Env, Flags, Float, Integer, Mode, Policy, Rounding};

/// SSE and AVX return the first NaN. x87 returns the one with the greater significand.
#[derive(Clone, Copy, Debug)]
pub struct X86<const IS_X87: bool>;
pub type Sse = X86<false>;
pub type X87 = X86<true>;

impl<const IS_X87: bool> Policy for X86<IS_X87> {
    const TINY_BEFORE_ROUNDING: bool = false;
    const INVALID_PRODUCT_BEATS_NAN: bool = false;
    const HAS_MODES: bool = true;
    const FLUSHED_OUTPUT: Flags = Flags::UNDERFLOW.union(Flags::INEXACT);
    const REPORTS_ROUNDING_UP: bool = IS_X87;

    #[inline(always)]
    fn reports_subnormal(flushed: bool, is_void: bool) -> bool {
        !flushed & !is_void
    }

    fn nan<From: Float, To: Float>(inputs: &[From]) -> To {
        let mut nans = inputs.iter().filter(|input| input.is_nan());
        let chosen = if inputs.iter().any(|input| input.is_unsupported()) {
            None
        } else if IS_X87 {
            nans.max_by_key(|nan| (nan.magnitude(), !nan.is_negative()))
        } else {
            nans.next()
        };
        chosen.map_or(To::quiet_nan().negated(), |nan| nan.quieted())
    }

    #[inline(always)]
    fn invalid_integer<F: Float, I: Integer>(_: F) -> I {
        I::MIN
    }
}

impl<const IS_X87: bool> X86<IS_X87> {
    /// The low six bits of MXCSR and of the x87 status word.
    #[inline(always)]
    pub fn status(flags: Flags) -> u64 {
        flags.to_status(&[
            (0, Flags::INVALID),
            (1, Flags::SUBNORMAL_INPUT),
            (2, Flags::DIVIDE_BY_ZERO),
            (3, Flags::OVERFLOW),
            (4, Flags::UNDERFLOW),
            (5, Flags::INEXACT),
        ])
    }

    /// From the low two bits of a rounding-control field.
    #[inline(always)]
    pub fn rounding(field: u64) -> Rounding {
        [Rounding::NearestEven, Rounding::Down, Rounding::Up, Rounding::TowardZero][field as usize & 3]
    }
}

impl Sse {
    #[inline(always)]
    pub fn env(mxcsr: u64) -> Env {
        let flushes = Mode::from_control(mxcsr, &[(6, Mode::FLUSH_INPUTS), (15, Mode::FLUSH_OUTPUTS)]);
        let traps = Mode::from_control(!mxcsr, &[(10, Mode::TRAP_OVERFLOW), (11, Mode::TRAP_UNDERFLOW)]);
        Env { mode: flushes | traps, ..Env::new(Self::rounding(mxcsr >> 13)) }
    }
}

impl X87 {
    /// For an instruction that ignores precision control.
    #[inline(always)]
    pub fn env(control: u64) -> Env {
        let mode = Mode::from_control(!control, &[(3, Mode::TRAP_OVERFLOW), (4, Mode::TRAP_UNDERFLOW)]);
        Env { mode, ..Env::new(Self::rounding(control >> 10)) }
    }

    /// For addition, subtraction, multiplication, division and square root. The reserved precision is the full one.
    #[inline(always)]
    pub fn arithmetic_env(control: u64) -> Env {
        let mut env = Self::env(control);
        env.mode |=
            [Mode::SINGLE_PRECISION, Mode::empty(), Mode::DOUBLE_PRECISION, Mode::empty()][(control >> 8) as usize & 3];
        env
    }
}
