//! Assemblers and disassemblers as oracles.
//!
//! A disassembler gets our bytes, and we assemble its text. An assembler gets our text, and we decode its bytes. Either
//! way two instructions are compared, so a tool's spelling does not matter.

mod aarch64;
mod capstone;
mod checker;
mod compare;
mod llvm;
mod loongarch;
mod ppc;
mod protocol;
mod riscv;
mod session;
mod space;
mod x86;

use std::borrow::Cow;

use decoders::{Insn, Random, Syntax};
use emu::Behaviours;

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

    /// Whether an instruction has encodings that software may use beside the shortest, and that text does not tell apart.
    const HAS_SYNONYMS: bool = false;

    /// The further arguments of `llvm-mc`, and Capstone's setting, for the second of its syntaxes, if they have that.
    const SECOND_SYNTAX: Option<(&'static [&'static str], ::capstone::Syntax)> = None;

    /// What Capstone's `cstool` calls the ISA in each syntax, if not by our name.
    const CSTOOL: &'static [&'static str] = &[];

    /// An ISA that Capstone lacks leaves this out.
    fn capstone() -> ::capstone::CsResult<::capstone::Capstone> {
        Err(::capstone::Error::UnsupportedArch)
    }

    /// Appends the encoding with an `index` below [`Self::EXHAUSTIVE`].
    fn listed(_index: u64, _bytes: &mut Vec<u8>) {}

    /// Whether `text` is a disassembler's name for `bytes` that are illegal on purpose.
    fn names_illegal(_bytes: &[u8], _text: &str) -> bool {
        false
    }

    /// Whether a disassembler's `text` for `bytes` is from an extension that we lack, although we know its mnemonic or
    /// read the bytes as a hint.
    fn is_foreign(_bytes: &[u8], _text: &str) -> bool {
        false
    }

    /// Whether the manuals leave it to a machine to refuse `bytes`, which we read as `insn`.
    fn may_be_refused(insn: &Insn, bytes: &[u8]) -> bool {
        !Self::is_usual(insn, bytes)
    }

    /// Whether `llvm-mc` has a spelling for `insn`, and shows its bytes without a linker.
    fn llvm_assembles(_insn: &Insn) -> bool {
        true
    }

    /// What is noteworthy in the way that `bytes` are encoded.
    fn oddities(_bytes: &[u8]) -> Behaviours {
        Behaviours::empty()
    }

    /// Capstone's `text` for `bytes` at address 0, where it means something else in LLVM's dialect.
    fn translate_capstone(_bytes: &[u8], text: String) -> String {
        text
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
