//! x86-64 at user level: x86-64-v3 with ADX, AES, PCLMULQDQ, SHA, FSGSBASE and x87.
//!
//! A row of the tables stands for many forms, each with one width and either a register or memory. [`Detail`] says
//! what a form does and what its operands are.

mod catalog;
mod decode;
mod detail;
mod encode;
mod index;
mod invalid;
mod memory;
mod opcode;
mod operands;
pub mod registers;
mod signature;
mod tables;
mod text;

use rand::{Rng, RngExt};

use catalog::catalog;
pub use decode::split_prefixes;
pub use detail::{Arg, Detail, Kind, Operation, Prefixes, Scheme};
pub use invalid::is_too_long;
pub use memory::{Memory, Segment};
pub use tables::{OPERATION_COUNT, op};

use crate::{Encoding, Form, Insn, OperandError, Random, Undecoded};

const MAX_LENGTH: usize = 15;

#[derive(Clone, Copy, Debug)]
pub struct X86_64;

impl Encoding for X86_64 {
    const NAME: &'static str = "x86_64";
    const OTHER_NAMES: &'static [&'static str] = &["x86-64", "amd64", "x64"];
    const ALIGNMENT: usize = 1;
    const MAX_LENGTH: usize = MAX_LENGTH;

    fn forms() -> &'static [Form] {
        &catalog().forms
    }

    #[inline]
    fn decode(bytes: &[u8]) -> Result<Insn, Undecoded> {
        decode::decode(bytes)
    }

    /// Only decoding tells the length, so it is done once.
    #[inline(always)]
    fn visit_first<T>(bytes: &[u8], visit: impl FnOnce(usize, &Result<Insn, Undecoded>) -> T) -> T {
        let decoded = decode::decode(bytes);
        visit(decoded.as_ref().map_or_else(|_| Self::length(bytes), Insn::length), &decoded)
    }

    fn encode(insn: &Insn, code: &mut Vec<u8>) -> Result<(), OperandError> {
        encode::append(insn, encode::shortest(insn), code)
    }

    fn encode_varied(insn: &Insn, draw: u64, code: &mut Vec<u8>) -> Result<(), OperandError> {
        encode::append(insn, encode::varied(insn, draw), code)
    }

    fn sample(form: &'static Form, random: &mut Random) -> Insn {
        loop {
            let mut insn = Insn::sample(form, random);
            let narrow = random.random_ratio(1, 8);
            Detail::of(form).args().iter().for_each(|arg| decorate(arg, narrow, &mut insn, random));
            if encode::shortest(&insn).is_ok() {
                return insn;
            }
        }
    }

    fn emit_invalid(random: &mut Random, code: &mut Vec<u8>) {
        invalid::emit(random, code);
    }

    fn near_miss(bytes: &[u8]) -> Option<&'static str> {
        invalid::near_miss(bytes).map(|form| form.mnemonic)
    }
}

/// Now and then gives a plain operand what only x86 has: a high byte, a scale, a segment, `rip` or no base.
fn decorate(arg: &Arg, narrow: bool, insn: &mut Insn, random: &mut Random) {
    let (position, draw) = (usize::from(arg.position), random.next_u32() as usize);
    let values = match arg.kind {
        Kind::General if draw % 4 == 0 => [arg.value(insn) & 3 | registers::HIGH_BYTE, 0, 0],
        Kind::Memory | Kind::Pointer => {
            let plain = arg.memory(insn);
            let base = [registers::RIP, registers::NONE].get(draw % 16).copied().unwrap_or(plain.base);
            let segment = [Segment::Fs, Segment::Gs].get(draw >> 4 & 15).copied().unwrap_or_default();
            let scale = if plain.index == registers::NONE { 0 } else { (draw >> 8) as u8 & 3 };
            Memory { base, scale, segment, narrow, ..plain }.pack()
        }
        _ => return,
    };
    for (position, value) in (position..).zip(values).take(if arg.kind == Kind::Memory { 2 } else { 1 }) {
        if insn.form.operands[position].fits(value) {
            insn.values[position] = value;
        }
    }
}

/// `insn` without the segments that have no effect.
fn plain(insn: &Insn) -> Insn {
    let mut plain = *insn;
    for arg in Detail::of(insn.form).args() {
        if matches!(arg.kind, Kind::Memory | Kind::Pointer) && !arg.memory(insn).segment.has_base() {
            plain.values[usize::from(arg.position)] &= !memory::SEGMENT;
        }
    }
    plain
}
