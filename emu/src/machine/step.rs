//! What one instruction was seen to do.

use bitflags::bitflags;
use decoders::{Access, Insn, Role};

use crate::Isa;
use crate::float::{Class, Flags};

bitflags! {
    /// Noteworthy conditions. A known fault names them in `when`; `docs/cases.md` defines each.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Behaviours: u128 {
        const INEXACT = Flags::INEXACT.bits() as u128;
        const UNDERFLOW = Flags::UNDERFLOW.bits() as u128;
        const OVERFLOW = Flags::OVERFLOW.bits() as u128;
        const DIVIDE_BY_ZERO = Flags::DIVIDE_BY_ZERO.bits() as u128;
        const INVALID = Flags::INVALID.bits() as u128;
        const ZERO_INPUT = 1 << 5;
        const SUBNORMAL_INPUT = 1 << 6;
        const INFINITE_INPUT = 1 << 7;
        const NAN_INPUT = 1 << 8;
        const SIGNALING_NAN_INPUT = 1 << 9;
        const UNBOXED_INPUT = 1 << 10;
        const DIRECTED_ROUNDING = 1 << 11;
        const WIDTH_8 = 1 << 12;
        const WIDTH_16 = 1 << 13;
        const WIDTH_32 = 1 << 14;
        const WIDTH_64 = 1 << 15;
        const WIDTH_128 = 1 << 16;
        const MISALIGNED = 1 << 17;
        const PAGE_CROSSING = 1 << 18;
        const INACCESSIBLE = 1 << 19;
        const NO_RESERVATION = 1 << 20;
        const RESERVATION_USED = 1 << 21;
        const PC_RELATIVE = 1 << 22;
        const TAKEN = 1 << 23;
        const ALIASED_OPERANDS = 1 << 24;
        const ZERO_DESTINATION = 1 << 25;
        const RESERVED = 1 << 26;
        const TRAP = 1 << 27;
        const ILLEGAL = 1 << 28;
        const MIXED_WIDTH = 1 << 29;
        const NONZERO_IMMEDIATE = 1 << 30;
        const NONZERO_MODE = 1 << 31;
        const PAGE_START = 1 << 32;
        const UNPREDICTABLE = 1 << 33;
        const NEGATIVE_INPUT = 1 << 34;
        const MISALIGNED_PC = 1 << 36;
        const HALF_PRECISION = 1 << 37;
        const BY_ELEMENT = 1 << 38;
        const SHORT_VECTOR = 1 << 39;
        const ZERO_SOURCE = 1 << 40;
        const OUT_OF_BOUNDS = 1 << 42;
        const MIXED_SIGNS = 1 << 43;
        const EXACT_UNDERFLOW = 1 << 44;
        const WRAPPED = 1 << 45;
        const WITHHELD = 1 << 46;
        const RAISED_AGAIN = 1 << 47;
        const LOCKED = 1 << 48;
        const REPEATED = 1 << 49;
        const MEMORY_OPERAND = 1 << 50;
        const REGISTER_OPERANDS = 1 << 51;
        const NARROW_ADDRESS = 1 << 52;
        const ZERO_COUNT = 1 << 53;
        const LARGE_COUNT = 1 << 54;
        const EQUAL = 1 << 55;
        const UNEQUAL = 1 << 56;
        const UPPER_BITS = 1 << 57;
        const HIGH_IMMEDIATE = 1 << 58;
        const PRECEDED = 1 << 59;
        const RIVAL_PREFIXES = 1 << 60;
        const IDLE_REX = 1 << 61;
        const OVERRIDDEN_SIZE = 1 << 62;
        const TWO_NANS = 1 << 63;
        const PAGE_END = 1 << 64;
        const FLUSH_TO_ZERO = 1 << 65;
        const XMM = 1 << 66;
        const PSEUDO_SUBNORMAL_INPUT = 1 << 67;
        const DECIMAL_ROUNDING = 1 << 68;
        const OVERLONG = 1 << 69;
        const INDEX_4 = 1 << 70;
        const AVX_WITHOUT_SSE = 1 << 71;
        const SUBNORMAL_RESULT = 1 << 72;
        const EXCEPTIONS_ENABLED = 1 << 73;
        const ZERO_TARGET = 1 << 74;
        const HINTED = 1 << 75;
        const UNCONDITIONAL = 1 << 76;

        const FLUSHED_INPUT = 1 << 96;
        const UNSUPPORTED_INPUT = 1 << 97;
        const ROUNDED_UP = 1 << 98;
        const REDUCED_PRECISION = 1 << 99;
        const STACK_FAULT = 1 << 100;
        const UNMASKED = 1 << 101;
        const PENDING = 1 << 102;
        const X87 = 1 << 103;
        const MMX = 1 << 104;
        const VEX = 1 << 105;
        const SEGMENTED = 1 << 106;
        const ABSOLUTE_ADDRESS = 1 << 107;
        const STRAY_REX = 1 << 108;
        const IGNORED_LENGTH = 1 << 109;
        const IGNORED_SEGMENT = 1 << 110;
        const REDUNDANT_PREFIX = 1 << 111;
        const REORDERED_PREFIXES = 1 << 112;
        const MISPLACED_PREFIX = 1 << 113;
        const ELISION_HINT = 1 << 114;
        const UNUSUAL_ENCODING = 1 << 115;
    }
}

impl Behaviours {
    pub fn names(self) -> impl Iterator<Item = String> {
        self.iter_names().map(|(name, _)| name.to_ascii_lowercase().replace('_', "-"))
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::from_name(&name.to_ascii_uppercase().replace('-', "_"))
    }

    pub(crate) fn width(bytes: usize) -> Self {
        Self::from_bits_retain(
            Self::WIDTH_8.bits() * if matches!(bytes, 1 | 2 | 4 | 8 | 16) { bytes as u128 } else { 0 },
        )
    }

    pub(crate) fn input(class: Class) -> Self {
        match class {
            Class::Zero => Self::ZERO_INPUT,
            Class::Subnormal => Self::SUBNORMAL_INPUT,
            Class::Normal => Self::empty(),
            Class::Infinite => Self::INFINITE_INPUT,
            Class::QuietNan => Self::NAN_INPUT,
            Class::SignalingNan => Self::NAN_INPUT | Self::SIGNALING_NAN_INPUT,
        }
    }

    /// Those that hold on every input of the instruction in `bytes`, if they are one.
    pub fn of_encoding<I: Isa>(insn: Option<&Insn>, bytes: &[u8]) -> Self {
        insn.map_or(Self::RESERVED, Self::of_operands::<I>) | I::encoding_behaviours(insn, bytes)
    }

    /// Those that may hold on some inputs only. The commonest of the others are left out.
    pub fn by_inputs() -> Self {
        let of_prefixes = Self::LOCKED | Self::STRAY_REX | Self::IGNORED_SEGMENT | Self::IGNORED_LENGTH | Self::VEX;
        let of_operands =
            Self::MEMORY_OPERAND | Self::REGISTER_OPERANDS | Self::ALIASED_OPERANDS | Self::MMX | Self::X87 | Self::XMM;
        let of_addresses =
            Self::PC_RELATIVE | Self::NARROW_ADDRESS | Self::SEGMENTED | Self::ABSOLUTE_ADDRESS | Self::INDEX_4;
        !(of_prefixes
            | of_operands
            | of_addresses
            | Self::RIVAL_PREFIXES
            | Self::OVERRIDDEN_SIZE
            | Self::IDLE_REX
            | Self::RESERVED)
    }

    fn of_operands<I: Isa>(insn: &Insn) -> Self {
        let (mut behaviours, mut seen) = (I::behaviours(insn), [false; 256]);
        for (operand, value) in I::expand(insn).operands() {
            match operand.role {
                Role::Register(access, _) => {
                    if std::mem::replace(&mut seen[usize::from(value as u8)], true) {
                        behaviours |= Self::ALIASED_OPERANDS;
                    }
                    if access.contains(Access::WRITE) && I::ZERO == Some(value as u8) {
                        behaviours |= Self::ZERO_DESTINATION;
                    }
                }
                _ if value == 0 => {}
                Role::Mode => behaviours |= Self::NONZERO_MODE,
                Role::Immediate | Role::Offset | Role::Target | Role::Literal(_) => {
                    behaviours |= Self::NONZERO_IMMEDIATE
                }
            }
        }
        behaviours
    }
}

bitflags! {
    /// What an ISA permits a machine to do, and ours does not unless it is told to.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Choices: u32 {
        /// A store-conditional fails although its reservation holds.
        const CONDITIONAL_STORE_FAILS = 1;
        /// A reservation covers its whole page.
        const WIDE_RESERVATION = 1 << 1;
        /// A misaligned load or store traps.
        const MISALIGNED_TRAPS = 1 << 2;
        /// A misaligned atomic access within 64 aligned bytes works.
        const MISALIGNED_ATOMIC_WORKS = 1 << 3;
        /// The trap of a misaligned access is a memory fault.
        const MISALIGNED_IS_FAULT = 1 << 4;
        /// A store that faults on one of its two pages writes the other.
        const PARTIAL_STORE = 1 << 5;
        /// A store-conditional fails straight after its load. It may, but not every time.
        const UNDISTURBED_STORE_FAILS = 1 << 6;
        /// An encoding that is CONSTRAINED UNPREDICTABLE is illegal.
        const UNPREDICTABLE_TRAPS = 1 << 7;
        /// It does nothing.
        const UNPREDICTABLE_DOES_NOTHING = 1 << 8;
        /// The top byte of an address is part of it.
        const TAGS_FAULT = 1 << 9;
        /// An access through a stack pointer that is not a multiple of 16 traps.
        const MISALIGNED_STACK_TRAPS = 1 << 10;
        /// A store-exclusive that fails, or the upkeep of a cache, faults as an access would.
        const NEEDLESS_CHECK_FAULTS = 1 << 11;
        /// The block that is zeroed at once has 512 bytes.
        const LARGE_ZERO_BLOCK = 1 << 12;
        /// The hints of pointer authentication do their work.
        const POINTERS_ARE_SIGNED = 1 << 13;
        /// A store-exclusive that fails does not trap where it is misaligned.
        const FAILED_STORE_IS_UNCHECKED = 1 << 14;
        /// A store of bytes under a mask faults for those that it leaves alone too.
        const MASKED_STORE_FAULTS = 1 << 16;
        /// The instructions of SHA take a misaligned operand, as AMD's do.
        const SHA_IS_UNALIGNED = 1 << 17;
        /// An undefined opcode is illegal, even if its operands would make it too long.
        const OPCODE_TRAPS_FIRST = 1 << 18;
        /// A store of a float faults before its conversion raises anything.
        const STORE_FAULTS_FIRST = 1 << 24;
        /// An instruction that has memory in place of an MMX register still counts as one of MMX.
        const MEMORY_COUNTS_AS_MMX = 1 << 25;
        /// The block that is zeroed at once has 32 bytes.
        const SMALL_ZERO_BLOCK = 1 << 26;
        /// `flogb` of a negative number is invalid. The manual calls it both a logarithm and IEEE 754's `logB`.
        const LOGARITHM_HAS_SIGN = 1 << 28;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Read {
        word: u8,
        mask: u64,
    },
    Write {
        word: u8,
        mask: u64,
    },
    /// Sticky flags: any of `mask` might have been set, and `raised` were.
    Accrue {
        word: u8,
        mask: u64,
        raised: u64,
    },
    Load {
        address: u64,
        size: usize,
    },
    Store {
        address: u64,
        size: usize,
    },
    /// An access that trapped, or that was checked and not made.
    Touch {
        address: u64,
        size: usize,
    },
}

#[derive(Clone, Debug, Default)]
pub struct Step {
    pub pc: u64,
    /// `None` if the bytes at `pc` are no instruction, or cannot be fetched.
    pub insn: Option<Insn>,
    /// In bytes; zero if they cannot be fetched.
    pub length: usize,
    pub effects: Vec<Effect>,
    pub behaviours: Behaviours,
    /// The choices that it came to.
    pub choices: Choices,
}
