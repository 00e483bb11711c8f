//! A64 at user level: Armv8.4-A without SVE and pointer authentication.
//!
//! In a pattern, `d`, `n`, `m`, `a`, `s`, `t` and `u` mark the registers that the manual calls Rd, Rn, Rm, Ra, Rs, Rt
//! and Rt2, and capitals mark the shape: the sizes and amounts that a row leaves open.

mod atomic;
mod branch;
mod crypto;
mod float;
mod immediate;
mod load_store;
mod operands;
mod register;
pub mod registers;
mod reserved;
pub mod shapes;
mod simd_float;
mod simd_integer;
mod simd_move;
mod structure;
mod system;
mod text;
mod unpredictable;

use std::sync::LazyLock;

use crate::table::{Index, tables};
use crate::{Encoding, Form, Insn, OperandError, Reserved, Undecoded};

pub use text::notations::{byte_mask, float_constant};
pub use text::system_registers;
pub use unpredictable::{has_clashing_registers, has_wrong_spare_bits};

tables! { immediate register branch system load_store atomic float structure simd_move simd_integer simd_float crypto }

#[derive(Clone, Copy, Debug)]
pub struct Aarch64;

impl Encoding for Aarch64 {
    const NAME: &'static str = "aarch64";
    const OTHER_NAMES: &'static [&'static str] = &["arm64"];
    const ALIGNMENT: usize = 4;
    const MAX_LENGTH: usize = 4;
    const RESERVED: &'static [Reserved] = reserved::RESERVED;

    fn forms() -> &'static [Form] {
        &FORMS
    }

    #[inline]
    fn decode(bytes: &[u8]) -> Result<Insn, Undecoded> {
        static INDEX: LazyLock<Index> = LazyLock::new(|| Index::new(&FORMS));
        INDEX.decode(u32::from_le_bytes(*bytes.first_chunk().ok_or(Undecoded::Cut)?), 4)
    }

    #[inline]
    fn length(bytes: &[u8]) -> usize {
        bytes.len().min(4)
    }

    /// Flips a bit, if it is one that means nothing.
    fn encode_varied(insn: &Insn, draw: u64, code: &mut Vec<u8>) -> Result<(), OperandError> {
        let usual = insn.word()?;
        let varied = usual ^ 1 << (draw % 32);
        Self::emit(if Insn::from_word(insn.form, varied) == Some(*insn) { varied } else { usual }, 4, code);
        Ok(())
    }
}
