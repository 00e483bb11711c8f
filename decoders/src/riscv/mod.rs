//! RV64GC with Zba, Zbb, Zbc, Zbs, Zbkb, Zbkx, Zfh, Zfa, Zicond, Zcb, Zacas, Zabha and Zawrs.

mod atomic;
mod base;
mod bitmanip;
mod compressed;
mod csr;
mod float;
mod multiply;
mod operands;
pub mod registers;
mod reserved;
mod text;

use std::sync::LazyLock;

use crate::table::{Index, tables};
use crate::{Encoding, Form, Insn, Reserved, Undecoded};

tables! { base csr multiply atomic float compressed bitmanip }

#[derive(Clone, Copy, Debug)]
pub struct Riscv64;

impl Encoding for Riscv64 {
    const NAME: &'static str = "riscv64";
    const OTHER_NAMES: &'static [&'static str] = &["rv64"];
    const ALIGNMENT: usize = 2;
    const MAX_LENGTH: usize = 4;
    const RESERVED: &'static [Reserved] = reserved::RESERVED;

    fn forms() -> &'static [Form] {
        &FORMS
    }

    #[inline]
    fn decode(bytes: &[u8]) -> Result<Insn, Undecoded> {
        static INDEX: LazyLock<Index> = LazyLock::new(|| Index::new(&FORMS));
        let (word, length) = match *bytes {
            [a, b, ..] if a & 3 != 3 => (u16::from_le_bytes([a, b]).into(), 2),
            [a, b, c, d, ..] => (u32::from_le_bytes([a, b, c, d]), 4),
            _ => return Err(Undecoded::Cut),
        };
        INDEX.decode(word, length)
    }

    #[inline]
    fn length(bytes: &[u8]) -> usize {
        bytes.first().map_or(0, |first| bytes.len().min(if first & 3 == 3 { 4 } else { 2 }))
    }
}
