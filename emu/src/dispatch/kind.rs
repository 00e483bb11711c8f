//! Specialised instantiations of a meaning. Each is the same body with some facts known at compile time.

use std::hint::select_unpredictable;
use std::marker::PhantomData;

use crate::machine::Input;

/// Where a handler finds an operand. Every result also goes to the registers, so `Registers` is always right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Registers,
    Last,
    Previous,
    LastFloat,
    LastSingle,
    Zero,
}

const SOURCES: usize = Source::Zero as usize + 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// Of `a`, `b` and `c`.
    pub sources: [Source; 3],
    /// A jump whose target is the next slot.
    pub followed: bool,
    /// Nobody wants a jump's link, or another instruction's hidden words.
    pub discards: bool,
}

impl Shape {
    pub const PLAIN: Self = Self::parse(Self::code(""));

    #[inline(always)]
    pub const fn source(&self, input: Input) -> Source {
        if matches!(input, Input::D) { Source::Registers } else { self.sources[input as usize] }
    }

    /// Packs a variant's letters: the sources of `a`, `b` and `c` (`R`egisters, `L`ast, `P`revious, last `F`loat, last
    /// `S`ingle or `Z`ero), then `f` if it is followed and `d` if it discards.
    pub const fn code(letters: &str) -> u64 {
        let mut code = [0; 8];
        code.split_at_mut(letters.len()).0.copy_from_slice(letters.as_bytes());
        u64::from_le_bytes(code)
    }

    pub const fn parse(code: u64) -> Self {
        let (mut sources, mut followed, mut discards, mut at) = ([Source::Registers; 3], false, false, 0);
        while at < 8 {
            match code.to_le_bytes()[at] {
                b'R' | 0 => {}
                b'L' => sources[at] = Source::Last,
                b'P' => sources[at] = Source::Previous,
                b'F' => sources[at] = Source::LastFloat,
                b'S' => sources[at] = Source::LastSingle,
                b'Z' => sources[at] = Source::Zero,
                b'f' => followed = true,
                b'd' => discards = true,
                _ => panic!("not a letter of a variant"),
            }
            at += 1;
        }
        Self { sources, followed, discards }
    }
}

/// The hot kinds of one meaning and signature. For each fact about an instruction it has a bit for each kind that is right given that
/// fact, so a search takes no branch.
#[derive(Clone, Copy, Default)]
pub struct Kinds {
    first: u16,
    sources: [[u8; SOURCES]; 3],
    followed: [u8; 2],
    discards: [u8; 2],
}

impl Kinds {
    pub fn new(first: usize, shapes: impl Iterator<Item = Shape>) -> Self {
        let mut kinds = Self { first: first as u16, ..Self::default() };
        for (position, shape) in shapes.enumerate() {
            let bit = u8::try_from(1 << position).expect("a form has at most eight kinds");
            for (fitting, source) in kinds.sources.iter_mut().zip(shape.sources) {
                match source {
                    Source::Registers => fitting.iter_mut().for_each(|fitting| *fitting |= bit),
                    _ => fitting[source as usize] |= bit,
                }
            }
            kinds.followed[usize::from(shape.followed)] |= bit;
            kinds.discards[usize::from(shape.discards)..].iter_mut().for_each(|fitting| *fitting |= bit);
        }
        kinds
    }

    /// The first that is right for an instruction of which `known` is true, or else `usize::MAX`.
    #[inline]
    pub fn find(&self, known: Shape) -> usize {
        let [a, b, c] = [0, 1, 2].map(|input| self.sources[input][known.sources[input] as usize]);
        let fitting =
            a & b & c & self.followed[usize::from(known.followed)] & self.discards[usize::from(known.discards)];
        select_unpredictable(fitting == 0, usize::MAX, usize::from(self.first) + fitting.trailing_zeros() as usize)
    }
}

pub trait Variant {
    const SHAPE: Shape;
    const SIGNATURE: u64;
}

pub struct Coded<const CODE: u64, const SIGNATURE: u64>(PhantomData<()>);

impl<const CODE: u64, const SIGNATURE: u64> Variant for Coded<CODE, SIGNATURE> {
    const SIGNATURE: u64 = SIGNATURE;
    const SHAPE: Shape = Shape::parse(CODE);
}

pub type Plain = Coded<0, 0>;
