//! Instruction tables that decode, encode, print, parse and sample.
//!
//! An ISA is a marker type that implements [`Encoding`], with a folder of tables: a file per extension and a row per
//! instruction.

pub mod aarch64;
mod assembler;
pub mod loongarch;
pub mod ppc;
pub mod riscv;
pub mod table;
pub mod text;
pub mod wasm;
pub mod x86;

use rand::Rng;
use rand::seq::IndexedRandom;

pub use assembler::{Assembled, MAX_CODE, Options, assemble};
pub use text::{AsmError, Style, Syntax, listing};

pub use table::{Access, Data, Form, FormId, Insn, Operand, OperandError, Reserved, Role};

/// The generator behind all sampling. It is named, not `SmallRng`, so that a seed means the same on every host.
pub type Random = rand::rngs::Xoshiro256PlusPlus;

/// Why some bytes are not an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undecoded {
    /// No row matches. The next instruction would start `length` bytes on.
    Invalid { length: usize },
    /// The bytes end inside an instruction.
    Cut,
}

/// How an ISA's instructions are laid out in bytes.
pub trait Encoding: Copy + Send + Sync + 'static {
    const NAME: &'static str;
    /// What Go and LLVM call this ISA.
    const OTHER_NAMES: &'static [&'static str];
    /// Every instruction's address is a multiple of this.
    const ALIGNMENT: usize;
    const MAX_LENGTH: usize;
    /// Of both its data and its instruction words.
    const BIG_ENDIAN: bool = false;
    /// The name of the ISA that differs from this one in nothing but byte order.
    const TWIN: Option<&'static str> = None;
    /// Words that no ratified extension uses.
    const RESERVED: &'static [Reserved] = &[];

    /// Whether `name` is one of its names, in any letter case.
    fn is_named(name: &str) -> bool {
        Self::OTHER_NAMES.iter().chain([&Self::NAME]).any(|known| known.eq_ignore_ascii_case(name.trim()))
    }

    /// Every row, in the order of their ids.
    fn forms() -> &'static [Form];

    /// The instruction at the start of `bytes`.
    fn decode(bytes: &[u8]) -> Result<Insn, Undecoded>;

    /// Appends the low `length` bytes of an instruction word in memory order.
    fn emit(word: u32, length: usize, code: &mut Vec<u8>) {
        code.extend_from_slice(&Self::in_memory_order(word.into(), length)[..length]);
    }

    /// Starts with the low `size` bytes of `value`.
    #[inline]
    fn in_memory_order(value: u64, size: usize) -> [u8; 8] {
        if Self::BIG_ENDIAN { value.unbounded_shl(64 - 8 * size as u32).to_be_bytes() } else { value.to_le_bytes() }
    }

    /// The number that the first eight of `bytes`, at most, stand for.
    #[inline]
    fn from_memory_order(bytes: &[u8]) -> u64 {
        let (bytes, append) = (bytes.iter().take(8), |value: u64, &byte: &u8| value << 8 | u64::from(byte));
        if Self::BIG_ENDIAN { bytes.fold(0, append) } else { bytes.rfold(0, append) }
    }

    /// Appends the shortest encoding of `insn` in its form.
    fn encode(insn: &Insn, code: &mut Vec<u8>) -> Result<(), OperandError> {
        Self::emit(insn.word()?, insn.length(), code);
        Ok(())
    }

    /// Appends the encoding that `draw` picks among all that mean the same. Its length does not depend on the distance
    /// to a target or to data near the code.
    fn encode_varied(insn: &Insn, _draw: u64, code: &mut Vec<u8>) -> Result<(), OperandError> {
        Self::encode(insn, code)
    }

    /// An instruction of `form` that can be encoded, with all that the ISA adds to plain operands.
    fn sample(form: &'static Form, random: &mut Random) -> Insn {
        Insn::sample(form, random)
    }

    /// Appends an instruction that no processor runs.
    fn emit_invalid(random: &mut Random, code: &mut Vec<u8>) {
        let Reserved { pattern, .. } = Self::RESERVED.choose(random).expect("an ISA of words reserves some");
        Self::emit(pattern.fill(random.next_u32()), pattern.length.into(), code);
    }

    /// The mnemonic of the instruction that invalid `bytes` nearly are.
    fn near_miss(bytes: &[u8]) -> Option<&'static str> {
        let word = Self::from_memory_order(bytes) as u32;
        let reserved = Self::RESERVED.iter().map(|reserved| (reserved.mnemonic, reserved.pattern));
        let mut patterns = reserved.chain(Self::forms().iter().map(|form| (form.mnemonic, form.pattern)));
        patterns
            .find(|(_, pattern)| bytes.len() == usize::from(pattern.length) && pattern.matches(word))
            .map(|near| near.0)
    }

    /// The instruction that a short encoding stands for; any other stands for itself.
    fn expand(insn: &Insn) -> Insn {
        insn.form.expansion.as_ref().map_or(*insn, |expansion| expansion.apply(insn, Self::forms()))
    }

    /// How many of `bytes` belong to the first instruction, valid, invalid or cut.
    fn length(bytes: &[u8]) -> usize {
        match Self::decode(bytes) {
            Ok(insn) => insn.length(),
            Err(Undecoded::Invalid { length }) => length,
            Err(Undecoded::Cut) => bytes.len(),
        }
    }

    /// Shows `visit` the length of the first instruction and what it is. Unlike an iterator, this moves nothing.
    #[inline(always)]
    fn visit_first<T>(bytes: &[u8], visit: impl FnOnce(usize, &Result<Insn, Undecoded>) -> T) -> T {
        let length = Self::length(bytes);
        visit(length, &Self::decode(&bytes[..length]))
    }

    /// Splits `code` into the bytes of its instructions, each with its offset.
    #[inline]
    fn split(code: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
        let mut next = 0;
        std::iter::from_fn(move || {
            let (offset, rest) = (next, code.get(next..).filter(|rest| !rest.is_empty())?);
            let length = Self::length(rest);
            next += length;
            Some((offset, &rest[..length]))
        })
    }

    /// Splits `code` into instructions, each with its offset and its bytes.
    fn instructions(code: &[u8]) -> impl Iterator<Item = (usize, &[u8], Result<Insn, Undecoded>)> {
        Self::split(code).map(|(offset, bytes)| (offset, bytes, Self::decode(bytes)))
    }
}
