//! A64 at user level, from the pseudocode of the "Arm Architecture Reference Manual for A-profile architecture".
//!
//! Rows outnumber meanings: `lower` turns widths, shifts and addressing modes into data, and each file says which
//! data its meanings expect.

mod access;
mod atomic;
mod behaviours;
mod branch;
mod crypto;
mod family;
mod flags;
mod float;
mod hot;
mod integer;
mod linux;
mod load_store;
mod lower;
mod simd;
mod simd_float;
mod simd_integer;
mod simd_move;
pub mod state;
mod structure;
mod system;

use std::sync::LazyLock;

use decoders::Insn;
use decoders::aarch64::registers::ZR;
use decoders::aarch64::{Aarch64, has_wrong_spare_bits};

use crate::{Behaviours, Cpu, Dispatch, Isa, Op, Register, Registers};

impl Isa for Aarch64 {
    const WORDS: usize = state::FPSR.word as usize + 1;
    const ZERO: Option<u8> = Some(ZR);

    fn registers() -> &'static [Register] {
        &state::REGISTERS
    }

    fn register(name: &str) -> Option<Register> {
        state::named(name)
    }

    fn reset() -> Registers {
        Registers([0; _])
    }

    #[inline]
    fn lower(insn: &Insn) -> Op {
        lower::lower(insn)
    }

    fn behaviours(insn: &Insn) -> Behaviours {
        behaviours::of(insn)
    }

    fn encoding_behaviours(insn: Option<&Insn>, bytes: &[u8]) -> Behaviours {
        match (insn, bytes.first_chunk()) {
            (Some(insn), Some(&word)) if has_wrong_spare_bits(insn, u32::from_le_bytes(word)) => {
                Behaviours::UNPREDICTABLE
            }
            _ => Behaviours::empty(),
        }
    }

    #[inline]
    fn pack(cpu: &mut Cpu) {
        cpu.registers[state::NZCV.word] = flags::settled(cpu);
    }

    #[inline]
    fn dispatch() -> &'static Dispatch {
        static DISPATCH: LazyLock<Dispatch> = LazyLock::new(|| {
            let scalar = [integer::ROWS, branch::ROWS, system::ROWS, load_store::ROWS, atomic::ROWS, float::ROWS];
            let vector = [structure::ROWS, simd_move::ROWS, simd_integer::ROWS, simd_float::ROWS, crypto::ROWS];
            Dispatch::new(&[&scalar[..], &vector].concat(), hot::HOT)
        });
        &DISPATCH
    }

    #[inline]
    fn is_inexact(registers: &Registers) -> bool {
        registers[state::FPSR.word] & state::INEXACT != 0
    }
}
