//! What a meaning needs to know of its instruction, packed into the 16 bytes of an `Extra`.

use bytemuck::{Pod, Zeroable};
use decoders::x86::{Prefixes, Scheme};

use crate::machine::Input;

pub const MAX_ARGS: usize = 4;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Details {
    /// The bytes of its [`Signature`].
    pub signature: [u8; 6],
    pub scale: u8,
    /// The word that holds the segment's base.
    pub segment: u8,
    /// For each operand, its register's word, or `i` of `st(i)`.
    pub words: [u8; MAX_ARGS],
    /// The immediate. Where a number has over 32 bits, the slot has the low half and this has the rest.
    pub immediate: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Absent,
    General,
    HighByte,
    Mm,
    /// An `xmm` or a `ymm` register.
    Vector,
    /// `st(i)`.
    Stack,
    Memory,
    /// Also a target.
    Immediate,
}

/// An operand.
#[derive(Clone, Copy)]
pub struct Arg(u8);

impl Arg {
    const ALIGNED: u8 = 1 << 6;

    /// A size that is no power of two, or is over 512 bits, is left to the meaning.
    pub const fn new(kind: Kind, bits: u16, aligned: bool) -> Self {
        let size = if matches!(kind, Kind::Immediate) { 0 } else { size_code(bits) };
        Self(kind as u8 | size << 3 | if aligned && matches!(kind, Kind::Memory) { Self::ALIGNED } else { 0 })
    }

    #[inline(always)]
    pub const fn kind(self) -> Kind {
        match self.0 & 7 {
            0 => Kind::Absent,
            1 => Kind::General,
            2 => Kind::HighByte,
            3 => Kind::Mm,
            4 => Kind::Vector,
            5 => Kind::Stack,
            6 => Kind::Memory,
            _ => Kind::Immediate,
        }
    }

    #[inline(always)]
    pub const fn is_memory(self) -> bool {
        matches!(self.kind(), Kind::Memory)
    }

    /// How many of its low bytes are used.
    #[inline(always)]
    pub const fn bytes(self) -> usize {
        1 << (self.0 >> 3 & 7)
    }

    #[inline(always)]
    pub const fn bits(self) -> u32 {
        8 * self.bytes() as u32
    }

    #[inline(always)]
    pub const fn is_aligned(self) -> bool {
        self.0 & Self::ALIGNED != 0
    }
}

const fn size_code(bits: u16) -> u8 {
    if bits.is_power_of_two() && matches!(bits, 8..=512) { bits.ilog2() as u8 - 3 } else { 7 }
}

/// What an address has besides an offset.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Addressing {
    Base,
    Indexed,
    Relative,
    /// A base, an index and a segment.
    Segmented,
}

/// All about an instruction but its registers and numbers. Each operand has a byte, and the fields below follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signature(pub u64);

impl Signature {
    pub const BITS: u64 = (1 << 48) - 1;
    const SIZE: u32 = 32;
    const SCHEME: u32 = 35;
    const REPEAT: u32 = 37;
    const VARIANT: u32 = 40;
    const ADDRESSING: u32 = 44;
    /// The address has 32 bits.
    pub const NARROW: u64 = 1 << 46;
    /// The slot's immediate is not its whole number.
    pub const WIDE: u64 = 1 << 47;
    /// Keeps it from being zero, which stands for "not known".
    const PRESENT: u64 = 1 << 39;

    pub const fn new(size: u16, scheme: Scheme, variant: u8) -> Self {
        let fields = (size_code(size) as u64) << Self::SIZE | (scheme as u64) << Self::SCHEME;
        Self(fields | (variant as u64) << Self::VARIANT | Self::PRESENT)
    }

    #[inline]
    pub const fn with_arg(self, position: usize, arg: Arg) -> Self {
        Self(self.0 & !(0xff << (8 * position)) | (arg.0 as u64) << (8 * position))
    }

    #[inline]
    pub const fn with_addressing(self, addressing: Addressing) -> Self {
        Self(self.0 | (addressing as u64) << Self::ADDRESSING)
    }

    pub const fn with_repeat(self, prefixes: Prefixes) -> Self {
        Self(self.0 | (prefixes.bits() as u64 >> 1 & 3) << Self::REPEAT)
    }

    /// Reads a hot kind's: the operand size, then the operands, then perhaps the variant in hex after `/`.
    ///
    /// A size is `b`, `w`, `d`, `q`, `x` or `y`; in capitals, the scheme is VEX. An operand is a general `r`egister, a
    /// `v`ector, an `i`mmediate, a `l`ong one, or memory: `m` with a base, `x` with an index too, or `p` from `rip`. Then
    /// comes its size if that is not the operand size (`0` for none), and `!` if it must be aligned. So `"d r xb"` is of
    /// `movzx eax, byte [rbx+rcx]`.
    pub const fn parse(text: &str) -> Self {
        const fn bits(letter: u8) -> Option<u16> {
            let (letters, mut at) = (b"bwdqxy", 0);
            while at < letters.len() && letters[at] != letter.to_ascii_lowercase() {
                at += 1;
            }
            if at < letters.len() { Some(8 << at) } else { None }
        }
        let text = text.as_bytes();
        let size = bits(text[0]).expect("a signature starts with a size");
        let scheme = match text[0] {
            b'Y' => Scheme::Vex256,
            b'A'..=b'X' => Scheme::Vex128,
            _ => Scheme::Legacy,
        };
        let (mut signature, mut position, mut at) = (Self::new(size, scheme, 0), 0, 2);
        while at < text.len() {
            let (letter, mut width, mut aligned) = (text[at], size, false);
            at += 1;
            while at < text.len() && text[at] != b' ' {
                match bits(text[at]) {
                    _ if letter == b'/' => {
                        signature.0 |= ((text[at] as char).to_digit(16).expect("a variant") as u64) << Self::VARIANT;
                    }
                    Some(bits) => width = bits,
                    None if text[at] == b'0' => width = 0,
                    None => aligned = true,
                }
                at += 1;
            }
            at += 1;
            let (kind, addressing) = match letter {
                b'/' => break,
                b'r' => (Kind::General, Addressing::Base),
                b'v' => (Kind::Vector, Addressing::Base),
                b'i' | b'l' => (Kind::Immediate, Addressing::Base),
                b'm' => (Kind::Memory, Addressing::Base),
                b'x' => (Kind::Memory, Addressing::Indexed),
                b'p' => (Kind::Memory, Addressing::Relative),
                _ => panic!("not an operand"),
            };
            signature = signature.with_arg(position, Arg::new(kind, width, aligned)).with_addressing(addressing);
            signature.0 |= Self::WIDE * (letter == b'l') as u64;
            position += 1;
        }
        signature
    }

    #[inline(always)]
    pub const fn arg(self, position: usize) -> Arg {
        Arg((self.0 >> (8 * position)) as u8)
    }

    /// How many operands there are.
    #[inline(always)]
    pub const fn args(self) -> usize {
        MAX_ARGS - (self.0 as u32).leading_zeros() as usize / 8
    }

    /// The operand size in bits, or else the vector length.
    #[inline(always)]
    pub const fn size(self) -> u32 {
        8 << (self.0 >> Self::SIZE & 7)
    }

    #[inline(always)]
    pub const fn scheme(self) -> Scheme {
        match self.0 >> Self::SCHEME & 3 {
            0 => Scheme::Legacy,
            1 => Scheme::Mmx,
            2 => Scheme::Vex128,
            _ => Scheme::Vex256,
        }
    }

    /// The `rep` or `repne` of a string instruction.
    #[inline(always)]
    pub const fn repeat(self) -> Prefixes {
        Prefixes::from_bits_retain(((self.0 >> Self::REPEAT & 3) << 1) as u8)
    }

    /// As in `decoders::x86::Detail`.
    #[inline(always)]
    pub const fn variant(self) -> u8 {
        (self.0 >> Self::VARIANT) as u8 & 15
    }

    #[inline(always)]
    pub const fn addressing(self) -> Addressing {
        match self.0 >> Self::ADDRESSING & 3 {
            0 => Addressing::Base,
            1 => Addressing::Indexed,
            2 => Addressing::Relative,
            _ => Addressing::Segmented,
        }
    }

    #[inline(always)]
    pub const fn has(self, bit: u64) -> bool {
        self.0 & bit != 0
    }

    #[inline(always)]
    pub const fn has_memory(self) -> bool {
        self.arg(0).is_memory() | self.arg(1).is_memory() | self.arg(2).is_memory()
    }

    /// The source of the slot that names the register at `position`. An address takes the first ones.
    #[inline(always)]
    pub const fn input(self, position: usize) -> Option<Input> {
        let mut taken = match self.addressing() {
            Addressing::Base => self.has_memory() as usize,
            Addressing::Relative => 0,
            Addressing::Indexed | Addressing::Segmented => 2,
        };
        let mut earlier = 0;
        while earlier < position {
            taken += !matches!(self.arg(earlier).kind(), Kind::Memory | Kind::Immediate) as usize;
            earlier += 1;
        }
        match taken {
            0 => Some(Input::A),
            1 => Some(Input::B),
            2 => Some(Input::C),
            _ => None,
        }
    }
}
