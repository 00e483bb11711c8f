//! An instruction as the interpreter wants it.

use decoders::FormId;

/// The word that stands for an operand that an instruction does not have, and takes results that nobody wants.
pub const UNUSED: u8 = u8::MAX;

/// The words of the destination and the sources, and an immediate.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Operands {
    pub d: u8,
    pub a: u8,
    pub b: u8,
    pub c: u8,
    pub imm: i32,
}

impl Operands {
    pub const NONE: Self = Self { d: UNUSED, a: UNUSED, b: UNUSED, c: UNUSED, imm: 0 };

    #[inline(always)]
    pub fn word(&self, input: Input) -> u8 {
        match input {
            Input::A => self.a,
            Input::B => self.b,
            Input::C => self.c,
            Input::D => self.d,
        }
    }
}

/// Whatever else an ISA's meanings want to know of an instruction. It lies apart from its slot, and is slower to read.
pub type Extra = [u64; 2];

/// One of the sources, or the destination.
#[derive(Clone, Copy)]
pub enum Input {
    A,
    B,
    C,
    D,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writes {
    Nothing,
    /// `d`, through `Hart::set`.
    Integer,
    /// `d`, through `Hart::set_float`.
    Float,
    /// `d`, through `Hart::set_single`.
    Single,
    /// Any registers, in any way.
    Several,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Next,
    /// To `pc + imm` or to the next instruction.
    Branch,
    /// To `pc + imm`.
    Jump,
    /// To `pc + imm`, and probably back.
    Call,
    /// Probably to after the last call.
    Return,
    Indirect,
}

/// What an instruction does with flags in hidden words, as sets in any numbering.
#[derive(Clone, Copy)]
pub struct FlagFlow {
    /// All of them, if it can leave its trace or trap.
    pub(crate) needs: u8,
    pub(crate) may_write: u8,
    pub(crate) replaces: u8,
}

impl FlagFlow {
    pub(crate) const UNKNOWN: Self = Self { needs: !0, may_write: !0, replaces: 0 };
}

#[derive(Clone, Copy, Debug)]
pub struct Op {
    /// The id of its meaning: usually its row's, but rows may share one.
    pub(crate) form: FormId,
    pub(crate) operands: Operands,
    pub(crate) extra: Extra,
    pub(crate) length: u8,
    pub(crate) writes: Writes,
    /// A word that it may write through `Hart::put` or `Hart::set_vector` before `d`, or `UNUSED`. Words that are never
    /// a `d` need no mention.
    pub(crate) also_writes: u8,
    pub(crate) control: Control,
    /// Whether `a` and `b` can change places.
    pub(crate) commutes: bool,
}
