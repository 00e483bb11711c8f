//! One float instruction on the general machine: what its lanes raise, and what it then tells FPSCR.

use super::fpscr::{self, settled};
use super::state::*;
use crate::Cpu;
use crate::float::power::{Power, wrap};
use crate::float::{Class, Env, F32, Flags, Float, Mode, Operation, Rounding};
use crate::machine::{Behaviours, Flow, Hart};

pub struct Unit<'a> {
    pub cpu: &'a mut Cpu,
    control: u64,
    /// It starts as FPSCR says.
    pub rounding: Rounding,
    /// A vector instruction sets only sticky bits, and any that is enabled keeps its result back.
    is_vector: bool,
    raised: u64,
    /// Those of FR, FI and FPRF that it writes, and their values.
    described: u64,
    description: u64,
    /// The bits of FPSCR that it leaves undefined.
    pub undefined: u64,
    /// The last result had its exponent wrapped.
    pub is_wrapped: bool,
    /// Nothing is known of its result.
    pub is_void: bool,
    /// The greatest relative error of the last result.
    pub error: Option<f64>,
}

impl<'a> Unit<'a> {
    #[inline(always)]
    pub fn of(is_vector: bool, hart: &'a mut impl Hart) -> Flow<Self> {
        settled(hart).map(|cpu| Self::new(is_vector, cpu))
    }

    fn new(is_vector: bool, cpu: &'a mut Cpu) -> Self {
        let control = cpu.read(FPSCR, ENABLES | NI | RN);
        let (rounding, error) = (Self::ROUNDINGS[(control & RN) as usize], None);
        let (is_wrapped, is_void) = (false, false);
        Self {
            cpu,
            control,
            rounding,
            is_vector,
            raised: 0,
            described: 0,
            description: 0,
            undefined: 0,
            is_wrapped,
            is_void,
            error,
        }
    }

    pub const ROUNDINGS: [Rounding; 4] = [Rounding::NearestEven, Rounding::TowardZero, Rounding::Up, Rounding::Down];

    pub fn enables(&self, bits: u64) -> bool {
        self.control & bits != 0
    }

    fn env(&self, rounding: Rounding) -> Env {
        let mut env = Env::new(rounding);
        env.mode.set(Mode::TRAP_OVERFLOW, self.enables(OE));
        env.mode.set(Mode::TRAP_UNDERFLOW, self.enables(UE));
        env
    }

    /// `cause` is what it raises if it is invalid, besides VXSNAN.
    pub fn raising<O: Operation>(&mut self, operation: O, cause: u64) -> (O::Output, Flags) {
        let (result, flags) = self.cpu.float::<Power, O>(operation, self.env(self.rounding));
        let bits = [(Flags::OVERFLOW, OX), (Flags::UNDERFLOW, UX), (Flags::DIVIDE_BY_ZERO, ZX), (Flags::INEXACT, XX)];
        self.raised |= bits.iter().map(|&(flag, bit)| bit * u64::from(flags.contains(flag))).sum::<u64>();
        if flags.contains(Flags::INVALID) {
            operation.inputs(|class| self.raised |= VXSNAN * u64::from(class == Class::SignalingNan));
            self.raised |= cause;
        }
        (result, flags)
    }

    /// As [`Self::raising`], and says in FR and FI how the result was rounded.
    pub fn rounded<O: Operation<Output: PartialEq>>(&mut self, operation: O, cause: u64) -> O::Output {
        let (result, flags) = self.raising(operation, cause);
        self.is_wrapped = wrap::<F32>(&Env { flags, ..self.env(self.rounding) }) != 0;
        self.cpu.note_if(self.is_wrapped, Behaviours::WRAPPED);
        let is_inexact = flags.contains(Flags::INEXACT) && !self.is_vector;
        let has_grown = is_inexact && operation.exact::<Power>(&mut self.env(Rounding::TowardZero)) != result;
        self.describe(FR | FI, (FR * u64::from(has_grown)) | (FI * u64::from(is_inexact)));
        self.undefined |= FR * u64::from(flags.contains(Flags::OVERFLOW) && !self.is_wrapped);
        result
    }

    pub fn describe(&mut self, mask: u64, bits: u64) {
        (self.described, self.description) = (self.described | mask, self.description & !mask | bits);
    }

    /// Puts the class of the result in FPRF.
    pub fn classify(&mut self, class: Class, is_negative: bool) {
        self.cpu.note_if(class == Class::Subnormal, Behaviours::SUBNORMAL_RESULT);
        let [positive, negative] = match class {
            Class::Zero => [0b00010, 0b10010],
            Class::Subnormal if !self.is_wrapped => [0b10100, 0b11000],
            Class::Subnormal | Class::Normal => [0b00100, 0b01000],
            Class::Infinite => [0b00101, 0b01001],
            Class::QuietNan | Class::SignalingNan => [0b10001; 2],
        };
        self.describe(FPRF, if is_negative { negative } else { positive } << FPRF.trailing_zeros());
    }

    pub fn classified<F: Float>(&mut self, result: F) -> F {
        self.classify(result.class(), result.is_negative());
        result
    }

    /// Brings FPSCR up to date. Gives the machine back unless an enabled exception keeps the result from its register.
    pub fn finish(self) -> Option<&'a mut Cpu> {
        let stopping = if self.is_vector { !0 } else { VX | ZX };
        let is_stopped = summarised(self.raised) & enabled(self.control) & stopping != 0;
        let kept = if self.is_vector { FR | FI | FPRF } else { FPRF * u64::from(is_stopped) };
        _ = self.cpu.write(FPSCR, self.described & !kept, self.description);
        // A sticky bit that is set stays so.
        let mut undefined = self.undefined & !kept & !(self.cpu.hidden(FPSCR) & EXCEPTIONS);
        if undefined & EXCEPTIONS != 0 {
            let summaries = summarised(undefined | self.control) & (FEX | VX);
            undefined |= (FX | summaries) & !self.cpu.hidden(FPSCR);
            // Whether the result is written may depend on them.
            self.cpu.open.used_if(summaries & FEX != 0 && (self.is_vector || self.is_void));
        }
        fpscr::raise(self.raised, self.cpu);
        self.cpu.leave_undefined(FPSCR, undefined);
        if !self.is_vector {
            fpscr::record(self.cpu);
        }
        self.cpu.note_if(is_stopped, Behaviours::WITHHELD);
        (!is_stopped).then_some(self.cpu)
    }
}
