//! Assemblers and disassemblers as oracles.
//!
//! A disassembler gets our bytes, and we assemble its text. An assembler gets our text, and we decode its bytes. Either
//! way two instructions are compared, so a tool's spelling does not matter.

mod capstone;
mod checker;
mod child;
mod compare;
mod llvm;
mod protocol;
mod riscv;
mod session;
mod space;

use std::borrow::Cow;

use decoders::{Random, Syntax};

pub use self::capstone::serve_capstone;
pub use checker::Checker;
pub(crate) use llvm::find as find_llvm_mc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tool {
    Capstone,
    LlvmMc,
    /// A shell command that assembles or disassembles as `isadiff asm --lines` or `isadiff disasm --lines` does.
    Command(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Agree,
    /// Nothing was compared: the tool or we lack the extension, or the tool keeps crashing or hanging on the form.
    Unsupported,
    /// The tool refuses an encoding that software must not use.
    Permitted,
    Differs {
        what: Difference,
        /// Our text, or `invalid`.
        ours: String,
        /// The tool's text, or `invalid`, or how it failed. It is safe to print.
        theirs: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Difference {
    Length,
    /// One side has an instruction and the other has none.
    Validity,
    Mnemonic,
    Operands,
    /// An assembler refuses our text, or makes other bytes of it.
    Encoding,
    Crash,
    Hang,
}

/// What the text oracles need to know of an ISA.
pub trait Dialect: Syntax {
    /// The arguments that set `llvm-mc` to this ISA with all our extensions.
    const LLVM_ARGUMENTS: &'static [&'static str];
    /// How many indices of [`Self::space`] it takes to list the encodings that are few enough to try them all.
    const EXHAUSTIVE: u64 = 0;

    fn capstone() -> ::capstone::CsResult<::capstone::Capstone>;

    /// Appends the encoding with an `index` below [`Self::EXHAUSTIVE`].
    fn listed(_index: u64, _bytes: &mut Vec<u8>) {}

    /// Whether `text` is a disassembler's name for `bytes` that are illegal on purpose.
    fn names_illegal(_bytes: &[u8], _text: &str) -> bool {
        false
    }

    /// A disassembler's `text` as an assembler reads it, where the two differ.
    fn respell(text: &str) -> Cow<'_, str> {
        text.into()
    }

    /// Appends the encoding that a sweep tries at `index`: the exhaustive ones first, then in turn each form with
    /// operands at their edges, its neighbours by one bit, reserved patterns and random words.
    fn space(index: u64, random: &mut Random, bytes: &mut Vec<u8>) {
        match index.checked_sub(Self::EXHAUSTIVE) {
            None => Self::listed(index, bytes),
            Some(index) => space::sampled::<Self>(index, random, bytes),
        }
    }
}
