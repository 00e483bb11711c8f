//! What a form says of itself beyond its operands' roles.

use bitflags::bitflags;

use super::opcode::Opcode;
use super::signature::Signature;
use super::{Memory, catalog, registers};
use crate::{Access, Form, Insn};

/// What an instruction does, whatever its width and encoding. They are named in [`super::op`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Operation(pub u16);

impl Operation {
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scheme {
    Legacy,
    /// The twin of an SSE instruction on MMX registers.
    Mmx,
    /// Also the scalar and general instructions that have a VEX prefix.
    Vex128,
    Vex256,
}

impl Scheme {
    pub const fn is_vex(self) -> bool {
        matches!(self, Self::Vex128 | Self::Vex256)
    }

    /// The length of a vector.
    pub const fn bits(self) -> u16 {
        match self {
            Self::Mmx => 64,
            Self::Legacy | Self::Vex128 => 128,
            Self::Vex256 => 256,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Detail {
    pub operation: Operation,
    /// A condition as the opcode numbers it; 0, 1 or 2 for the orders 132, 213 and 231; or how often x87 pops.
    pub variant: u8,
    /// The operand size in bits; for `loop` and `jrcxz`, the counter's. A row without one has its scheme's length.
    pub size: u16,
    pub scheme: Scheme,
    pub(super) opcode: Opcode,
    pub(super) signature: &'static Signature,
}

impl Detail {
    #[inline]
    pub fn of(form: &Form) -> &'static Self {
        &catalog().details[form.id.index()]
    }

    /// The operands that the manual names, in its order.
    #[inline]
    pub fn args(&self) -> &'static [Arg] {
        &self.signature.args
    }

    /// The `lock` and `rep` of `insn`, which is of this form, where they have a meaning.
    #[inline]
    pub fn prefixes(&self, insn: &Insn) -> Prefixes {
        let value = self.signature.prefixes_at.map_or(0, |position| insn.values[usize::from(position)]);
        Prefixes::from_bits_retain(value as u8)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    General,
    Mm,
    Xmm,
    Ymm,
    /// `st(i)`, whose value is `i`.
    Stack,
    /// Three values: see [`Memory`].
    Memory,
    /// Memory at a fixed register, as for strings. It is one value, like the base of a [`Memory`].
    Pointer,
    Immediate,
    Target,
}

#[derive(Clone, Copy, Debug)]
pub struct Arg {
    pub kind: Kind,
    /// How much of the register or of memory is used, from its low end. For a gather, that is one element.
    pub bits: u16,
    /// The width of its floats, or zero.
    pub float_bits: u8,
    /// To the register or the memory, as the manual has it.
    pub access: Access,
    /// Whether the memory must be aligned.
    pub aligned: bool,
    /// Of its first value.
    pub position: u8,
    pub(super) place: Place,
}

impl Arg {
    #[inline]
    pub fn value(&self, insn: &Insn) -> i64 {
        insn.values[usize::from(self.position)]
    }

    /// The address in an operand of kind `Memory` or `Pointer`.
    #[inline]
    pub fn memory(&self, insn: &Insn) -> Memory {
        match insn.values[self.position.into()..] {
            [base, index, offset, ..] if self.kind == Kind::Memory => Memory::unpack([base, index, offset]),
            _ => Memory::unpack([self.value(insn), registers::NONE.into(), 0]),
        }
    }

    /// The number that the encoding has for the register with this value.
    #[inline]
    pub(super) fn number(&self, value: i64) -> u8 {
        match self.kind {
            Kind::Xmm | Kind::Ymm => (value as u8).wrapping_sub(registers::YMM0) / 4,
            Kind::Mm => (value as u8).wrapping_sub(registers::MM0) / 2,
            _ => (value | value >> 6 & 4) as u8,
        }
    }
}

/// Where an operand is encoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Reg,
    Rm,
    /// Memory whose index is a vector, which is a `ymm` register if `wide`.
    Gathered {
        wide: bool,
    },
    Vvvv,
    /// In the low bits of the opcode.
    Opcode,
    /// In the high bits of a last byte.
    LastByte,
    /// After all else, in so many bytes.
    Tail(u8),
    /// A whole address, after the opcode.
    Absolute,
    Fixed,
    /// Fixed, and left out of the text.
    Unwritten,
}

bitflags! {
    /// The value of the operand that some forms have for their prefixes. With `lock`, on `xchg` and on a store, `REPNE`
    /// is `xacquire` and `REP` is `xrelease`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Prefixes: u8 {
        const LOCK = 1;
        const REP = 2;
        const REPNE = 4;
        /// This is only ever in [`Insn::redundant`].
        const NOTRACK = 8;
    }
}
