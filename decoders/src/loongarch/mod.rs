//! LoongArch64: the scalar user level of version 1.10.

mod atomic;
mod base;
mod bitmanip;
mod bound;
mod float;
mod multiply;
mod operands;
pub mod registers;
mod reserved;
mod text;

use std::sync::LazyLock;

pub use operands::{lsb, msb};

use crate::table::{Index, tables};
use crate::{Encoding, Form, Insn, Reserved, Undecoded};

tables! { base multiply bitmanip atomic bound float }

#[derive(Clone, Copy, Debug)]
pub struct Loongarch64;

impl Encoding for Loongarch64 {
    const NAME: &'static str = "loongarch64";
    const OTHER_NAMES: &'static [&'static str] = &["loong64"];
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
}

/// `rd`, `rk` and `rj`, if `insn` is one of the `am` instructions. Its `rd` must differ from the others.
pub fn atomic_operands(insn: &Insn) -> Option<[i64; 3]> {
    insn.values.first_chunk().copied().filter(|_| insn.form.mnemonic.starts_with("am"))
}
