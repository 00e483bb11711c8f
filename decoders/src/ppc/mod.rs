//! The user level of Power ISA 3.0, without decimal floating point and transactional memory, in both byte orders.
//!
//! The manual numbers bits from the left, and so do the operands that name a bit or a field.

mod branch;
mod condition;
mod decimal;
mod fixed;
mod float;
mod load_store;
mod operands;
mod quad;
pub mod registers;
mod reserved;
pub mod rotate;
mod system;
mod text;
mod vmx;
mod vsx;

use std::sync::LazyLock;

pub use operands::{COUNTS, DIGITS, QUAD, SINGLE, is_invalid_form};

use crate::table::{Index, tables};
use crate::{Encoding, Form, Insn, Reserved, Undecoded};

tables! { fixed rotate load_store condition branch system float vmx decimal vsx quad }

#[derive(Clone, Copy, Debug)]
pub struct Ppc<const BIG: bool>;

pub type Ppc64 = Ppc<true>;
pub type Ppc64le = Ppc<false>;

static INDEX: LazyLock<Index> = LazyLock::new(|| Index::new(&FORMS));

impl<const BIG: bool> Encoding for Ppc<BIG> {
    const NAME: &'static str = if BIG { "ppc64" } else { "ppc64le" };
    const OTHER_NAMES: &'static [&'static str] = if BIG { &["powerpc64"] } else { &["powerpc64le", "ppc64el"] };
    const ALIGNMENT: usize = 4;
    const MAX_LENGTH: usize = 4;
    const BIG_ENDIAN: bool = BIG;
    const TWIN: Option<&'static str> = Some(if BIG { "ppc64le" } else { "ppc64" });
    const RESERVED: &'static [Reserved] = reserved::RESERVED;

    fn forms() -> &'static [Form] {
        &FORMS
    }

    #[inline]
    fn decode(bytes: &[u8]) -> Result<Insn, Undecoded> {
        let word = *bytes.first_chunk().ok_or(Undecoded::Cut)?;
        INDEX.decode(if BIG { u32::from_be_bytes(word) } else { u32::from_le_bytes(word) }, 4)
    }

    #[inline]
    fn length(bytes: &[u8]) -> usize {
        bytes.len().min(4)
    }
}
