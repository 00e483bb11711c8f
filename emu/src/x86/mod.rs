//! x86-64 at user level, from Intel's "Software Developer's Manual" and AMD's "Programmer's Manual".
//!
//! An operation has one meaning for all its forms. It finds their widths and operands in a [`signature`], through
//! [`operands`]; in a hot kind, that is a constant.

mod arithmetic;
mod behaviours;
mod bitmanip;
mod control;
mod cpuid;
mod flags;
mod hot;
mod linux;
mod liveness;
mod lower;
mod operands;
mod shifts;
mod signature;
pub mod state;
mod strings;
mod transfer;
mod vector;
mod x87;

use std::sync::LazyLock;

use decoders::Insn;
use decoders::x86::X86_64;
use decoders::x86::registers::{MXCSR, NONE, X87};

use crate::machine::{Choices, Hart};
use crate::{Behaviours, Cpu, Dispatch, FlagFlow, Isa, Op, Register, Registers, Trap};
use decoders::Encoding;

impl Isa for X86_64 {
    const WORDS: usize = X87 as usize + 1;
    const ZERO: Option<u8> = Some(NONE);
    const SIGNATURE_BITS: u64 = signature::Signature::BITS;
    const FLAG_FLOW: Option<fn(&Op) -> FlagFlow> = Some(liveness::flag_flow);

    fn registers() -> &'static [Register] {
        &state::REGISTERS
    }

    fn register(name: &str) -> Option<Register> {
        state::named(name)
    }

    fn reset() -> Registers {
        state::reset()
    }

    #[inline]
    fn lower(insn: &Insn) -> Op {
        lower::lower(insn)
    }

    fn behaviours(insn: &Insn) -> Behaviours {
        behaviours::of_operands(insn)
    }

    fn encoding_behaviours(insn: Option<&Insn>, bytes: &[u8]) -> Behaviours {
        behaviours::of_bytes(insn, bytes)
    }

    fn trap_for_invalid(bytes: &[u8], cpu: &Cpu) -> Trap {
        let is_undefined = || Self::near_miss(bytes).is_none_or(|mnemonic| mnemonic.starts_with("ud"));
        let faults = decoders::x86::is_too_long(bytes) && !(is_undefined() && cpu.chooses(Choices::OPCODE_TRAPS_FIRST));
        if faults { Trap::Memory } else { Trap::Illegal }
    }

    #[inline]
    fn unpack(cpu: &mut Cpu) {
        flags::unpack(cpu);
        x87::status::unpack(cpu);
    }

    #[inline]
    fn pack(cpu: &mut Cpu) {
        flags::pack(cpu);
        x87::status::pack(cpu);
    }

    #[inline]
    fn dispatch() -> &'static Dispatch {
        static DISPATCH: LazyLock<Dispatch> = LazyLock::new(|| {
            let general =
                [arithmetic::ROWS, shifts::ROWS, bitmanip::ROWS, transfer::ROWS, strings::ROWS, control::ROWS];
            Dispatch::new(&[&general, vector::ROWS, x87::ROWS].concat(), hot::HOT)
        });
        &DISPATCH
    }

    /// And masked.
    #[inline]
    fn is_inexact(registers: &Registers) -> bool {
        const PRECISION_FLAG_AND_MASK: u64 = 0x1020;
        registers[MXCSR] & PRECISION_FLAG_AND_MASK == PRECISION_FLAG_AND_MASK
    }
}
