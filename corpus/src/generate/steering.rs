//! What the generator needs to know of an ISA beyond its tables.

use std::ops::Range;

use decoders::{Data, Form, FormId, Insn, Operand, Random};
use emu::{Isa, Registers};

/// A bit for each word of the state.
pub type RegisterSet = u128;

/// What an operand takes a vector for, and how to draw one.
pub type OwnVector = (Data, fn(&mut Random) -> u128);

/// Registers are words of [`Registers`]: the integers, status words such as flags, the floats, and their control words.
pub trait Steering: Isa {
    const INTEGERS: Range<u8>;
    /// The float or vector registers.
    const FLOATS: Range<u8>;
    /// How many words each of them has.
    const VECTOR_WORDS: u8 = 1;
    /// Whether a lone float lies at the start of its vector.
    const SCALARS_ARE_LOW: bool = true;
    /// A program leaves one of these pairs to the harness, which keeps its record in the first and enters through
    /// the second. With three pairs, any two registers still meet in some program.
    const SPARES: [[u8; 2]; 3];
    /// Each load-reserved with its store-conditional.
    const RESERVATIONS: &'static [(FormId, FormId)] = &[];
    /// The extension that every machine has.
    const BASE: &'static str;
    /// The bits of a register that a jump through it ignores.
    const IGNORED_BY_JUMPS: u64 = 0;
    /// The extensions that no common oracle executes.
    const WITHOUT_ORACLE: &'static [&'static str] = &[];

    /// The size of an oracle's pages.
    const PAGE: u64 = emu::PAGE;
    /// What its vector registers hold besides lanes of floats and integers.
    const OWN_VECTORS: &'static [OwnVector] = &[];
    /// How many kinds of [`Residue`] there are: three at most.
    const RESIDUES: usize = 0;

    fn quirks(form: &Form) -> Quirks;

    /// Where instructions leave parts of registers undefined, what `form` does with the register in `operand`.
    fn residues(_form: &Form, _operand: &Operand) -> Residue {
        Residue::default()
    }

    /// False where operands clash, so that the instruction is illegal or has no defined effect.
    #[inline]
    fn is_sound(_insn: &Insn) -> bool {
        true
    }

    /// Whether `corpus/cases` must execute `form`, with an answer that is worked out from the specification.
    fn needs_case(form: &Form) -> bool {
        Self::WITHOUT_ORACLE.contains(&form.extensions[0]) || Self::quirks(form).contains(Quirks::INCOMPARABLE)
    }

    /// Where instructions leave flags undefined, what `form` does with them.
    fn flag_use(_form: &Form) -> FlagUse {
        FlagUse::default()
    }

    /// Whether an instruction that calls the kernel starts at the first byte of `code`.
    fn calls_kernel(code: &[u8]) -> bool;

    /// Sets the status words from random bits.
    #[inline]
    fn status(_draw: u64, _registers: &mut Registers) {}

    /// A word of a register that holds floats of `width` bits.
    fn float_word(width: u32, lane: impl FnMut() -> u64) -> u64 {
        super::values::packed(width, lane)
    }

    /// Draws the words that follow the floats. Only `hostile` ones may make instructions trap.
    fn float_control(random: &mut Random, hostile: bool, words: &mut [u64]);

    /// Chooses what the address of `insn` has besides a base register and an offset, such as an index. Its modes and
    /// immediates have been sampled, and its registers are [`UNCHOSEN`].
    ///
    /// `hold(set, wish)` gives one of `set` that keeps its first value until here, and that value: `wish` if it can.
    #[inline]
    fn complete_address(
        _insn: &mut Insn,
        _random: &mut Random,
        _hold: impl FnMut(RegisterSet, u64) -> Option<(u8, u64)>,
    ) -> Option<Reach> {
        Some(Reach::FromBase(0))
    }

    /// Turns random bytes into some that a [`Quirks::PICKY`] form accepts.
    fn fit_memory(_form: &Form, _bytes: &mut [u8]) {}

    /// Varies a finished instruction in ways that change neither the words that it uses nor what it accesses.
    #[inline]
    fn decorate(_insn: &mut Insn, _random: &mut Random) {}

    /// Takes one from `counter`, and branches unless that leaves zero. The generator sets the target.
    fn count_down(counter: u8) -> [Insn; 2];

    /// Whether `code` could call the kernel, wherever it is entered.
    fn may_call_kernel(code: &[u8]) -> bool {
        (0..code.len()).step_by(Self::ALIGNMENT).any(|at| Self::calls_kernel(&code[at..]))
    }
}

/// A register operand that has no value yet. The generator fills in the low byte, and keeps any bits above it.
pub const UNCHOSEN: i64 = 0xff;

bitflags::bitflags! {
    /// What a form's operands do not show.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Quirks: u16 {
        /// It always traps.
        const TRAPS = 1;
        /// It describes the machine, so no two oracles agree on it. Only cases test it.
        const INCOMPARABLE = 1 << 1;
        /// It uses floats or their control words without naming a float register.
        const FLOAT_STATE = 1 << 2;
        /// It moves its implied pointers by the size of its access, and at most one in a program moves them by up to
        /// eight times that.
        const STEPS = 1 << 3;
        /// It must be the first access of its program, so that no store or restore has spoiled what it reads.
        const LEADS = 1 << 4;
        /// It jumps to the address that it loads.
        const JUMPS_THROUGH_MEMORY = 1 << 5;
        /// It refuses most contents of the memory that it reads.
        const PICKY = 1 << 6;
        /// It compares memory with its implied registers, each with its share in turn.
        const COMPARES = 1 << 7;
        /// Its elements lie anywhere in the 32 bytes from its address.
        const SCATTERED = 1 << 8;
        /// Inputs that are no address decide whether it traps, or what it accesses.
        const SENSITIVE = 1 << 9;
        /// Its result is often open, so it ends its program, lest another instruction read that.
        const APPROXIMATES = 1 << 15;
    }
}

/// Sets of flags, in any numbering.
#[derive(Clone, Copy, Default)]
pub struct FlagUse {
    pub reads: u32,
    pub defines: u32,
    /// It may leave them undefined.
    pub spoils: u32,
}

/// Sets of conditions that a register may be in, such as half undefined, in the ISA's own numbering from 0.
#[derive(Clone, Copy, Default)]
pub struct Residue {
    /// The register is in these afterwards. Writing it ends all others.
    pub leaves: u8,
    /// An execution that reads a register in one of these is likely to be discarded.
    pub shuns: u8,
}

/// What an address has besides its offset: a number, added to something.
#[derive(Clone, Copy)]
pub enum Reach {
    FromBase(i64),
    /// These two have no base register; the operand for it has been set.
    FromZero(i64),
    FromInstruction(i64),
}
