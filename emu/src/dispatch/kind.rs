//! Specialised instantiations of a meaning. Each is the same body with some facts known at compile time.

use std::marker::PhantomData;

/// Where a handler finds an operand. Every result also goes to the registers, so `Registers` is always right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Registers,
    Last,
    Previous,
    LastFloat,
    Zero,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub a: Source,
    pub b: Source,
    pub c: Source,
    /// A jump whose target is the next slot.
    pub followed: bool,
    /// A jump whose link nobody wants.
    pub discards: bool,
}

impl Shape {
    pub const PLAIN: Self = Self::parse(Self::code(""));

    /// Packs a variant's letters: the sources of `a`, `b` and `c` (`R`egisters, `L`ast, `P`revious, last `F`loat or
    /// `Z`ero), then `f` if it is followed and `d` if it discards.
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
                b'Z' => sources[at] = Source::Zero,
                b'f' => followed = true,
                b'd' => discards = true,
                _ => panic!("not a letter of a variant"),
            }
            at += 1;
        }
        Self { a: sources[0], b: sources[1], c: sources[2], followed, discards }
    }

    /// Whether a handler of this shape is right for an instruction of which `known` is true.
    #[inline]
    pub fn fits(self, known: Self) -> bool {
        let finds = |source, known| source == Source::Registers || source == known;
        finds(self.a, known.a)
            && finds(self.b, known.b)
            && finds(self.c, known.c)
            && self.followed == known.followed
            && (known.discards || !self.discards)
    }
}

pub trait Variant {
    const SHAPE: Shape;
}

pub struct Coded<const CODE: u64>(PhantomData<()>);

impl<const CODE: u64> Variant for Coded<CODE> {
    const SHAPE: Shape = Shape::parse(CODE);
}

pub type Plain = Coded<0>;
