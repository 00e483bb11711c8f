//! PowerPC at user level, from Books I and II of the "Power ISA", version 3.0 B.
//!
//! Both byte orders share every handler: `lower` tells an access which order it has.

mod access;
mod arithmetic;
mod atomic;
mod branch;
mod condition;
mod convert;
mod crypto;
mod decimal;
mod fixed;
mod float_bits;
mod float_compare;
mod float_memory;
mod fpscr;
mod hot;
mod layout;
mod linux;
mod load_store;
mod lower;
mod mode;
mod permute;
mod rotate;
pub mod state;
mod system;
mod unit;
mod vector;
mod vmx_float;
mod vmx_integer;

use std::sync::LazyLock;

use decoders::Insn;
use decoders::ppc::Ppc;
use decoders::ppc::registers::{VS0, ZERO};

use crate::{Behaviours, Cpu, Dispatch, Isa, Op, Register, Registers, Value};

/// The ids of meanings: those of the rows, then some for what lowering tells apart within a row.
#[allow(non_upper_case_globals)]
mod op {
    pub use decoders::ppc::op::*;

    macro_rules! further {
        ($($name:ident)*) => {
            enum Further { $($name),* }
            $(pub const $name: decoders::FormId = decoders::FormId(decoders::ppc::FORM_COUNT as u16 + Further::$name as u16);)*
        };
    }

    further! { Cmpw Cmpd Cmplw Cmpld IfSet IfClear Bdnz Bdz JumpTo InvalidForm }
}

static DISPATCH: LazyLock<Dispatch> = LazyLock::new(|| {
    let fixed =
        [fixed::ROWS, rotate::ROWS, load_store::ROWS, atomic::ROWS, condition::ROWS, branch::ROWS, system::ROWS];
    let float =
        [arithmetic::ROWS, convert::ROWS, float_compare::ROWS, float_bits::ROWS, float_memory::ROWS, fpscr::ROWS];
    let vector = [vmx_integer::ROWS, vmx_float::ROWS, permute::ROWS, crypto::ROWS, decimal::ROWS];
    Dispatch::new(&[&fixed[..], &float, &vector].concat(), hot::HOT)
});

impl<const BIG: bool> Isa for Ppc<BIG> {
    const WORDS: usize = state::VRSAVE as usize + 1;
    const ZERO: Option<u8> = Some(ZERO);
    const SIGNATURE_BITS: u64 = mode::SIGNATURE_BITS;

    fn registers() -> &'static [Register] {
        &state::REGISTERS
    }

    fn register(name: &str) -> Option<Register> {
        state::named(name)
    }

    fn shortened(register: Register, value: Value) -> Register {
        let float =
            Self::registers().iter().find(|float| float.word == register.word + 1 && float.words < register.words);
        *float.filter(|_| value.as_u64() == 0).unwrap_or(&register)
    }

    #[inline]
    fn word_of(number: u8) -> u8 {
        number.wrapping_add(number.saturating_sub(VS0))
    }

    fn reset() -> Registers {
        let mut registers = Registers([0; _]);
        registers[state::VSCR] = state::NJ;
        registers
    }

    #[inline]
    fn lower(insn: &Insn) -> Op {
        lower::lower(insn, BIG)
    }

    fn behaviours(insn: &Insn) -> Behaviours {
        let value = |name| insn.operands().find(|(operand, _)| operand.name == name).map(|(_, value)| value);
        let mut behaviours = Behaviours::empty();
        behaviours.set(Behaviours::ZERO_TARGET, value("target") == Some(0));
        behaviours.set(Behaviours::HINTED, value("BH") > Some(0));
        behaviours.set(Behaviours::UNCONDITIONAL, value("BO") == Some(20));
        behaviours
    }

    #[inline]
    fn unpack(cpu: &mut Cpu) {
        condition::unpack(cpu);
        state::admit(cpu);
    }

    #[inline]
    fn pack(cpu: &mut Cpu) {
        condition::pack(cpu);
        fpscr::settle(cpu);
        fpscr::note_decimal_rounding(cpu);
    }

    #[inline]
    fn dispatch() -> &'static Dispatch {
        &DISPATCH
    }

    #[inline]
    fn is_inexact(registers: &Registers) -> bool {
        registers[state::FPSCR] & state::XX != 0
    }
}
