//! An instruction with its immediates.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Layout, Op, Space, Type, Value, op};
use crate::Random;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub op: Op,
    pub immediate: Immediate,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Immediate {
    None,
    Block(BlockType),
    /// The default is the last.
    Labels(Vec<u32>),
    /// In the order of the binary format. The second is zero where there is only one.
    Indices([u32; 2]),
    Type(Type),
    /// A constant, a lane, or the lanes of a shuffle.
    Bits(u128),
    Memory {
        align_log2: u8,
        offset: u32,
        lane: u8,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockType {
    Empty,
    Result(Type),
    Signature(u32),
}

impl From<Op> for Instruction {
    fn from(op: Op) -> Self {
        Self { op, immediate: Immediate::None }
    }
}

impl Instruction {
    pub fn indexed(op: Op, index: u32) -> Self {
        Self { op, immediate: Immediate::Indices([index, 0]) }
    }

    /// Any reference becomes a null one.
    pub fn constant(Value { ty, bits }: Value) -> Self {
        let op = match ty {
            Type::I32 => op::I32Const,
            Type::I64 => op::I64Const,
            Type::F32 => op::F32Const,
            Type::F64 => op::F64Const,
            Type::V128 => op::V128Const,
            Type::FuncRef | Type::ExternRef => return Self { op: op::RefNull, immediate: Immediate::Type(ty) },
        };
        Self { op, immediate: Immediate::Bits(bits) }
    }

    /// What it pushes, if that is the same in every module.
    #[inline]
    pub fn as_constant(&self) -> Option<Value> {
        match (self.op.row().layout, &self.immediate) {
            (Layout::Constant(ty), &Immediate::Bits(bits)) => Some(Value { ty, bits }),
            (Layout::Null, &Immediate::Type(ty)) => Some(Value { ty, bits: 0 }),
            _ => None,
        }
    }

    /// Zeros where it has none.
    #[inline]
    pub fn indices(&self) -> [u32; 2] {
        if let Immediate::Indices(indices) = self.immediate { indices } else { [0; 2] }
    }

    /// Each index, with what it counts.
    pub fn each_index(&mut self, mut visit: impl FnMut(Space, &mut u32)) {
        match (self.op.row().layout, &mut self.immediate) {
            (Layout::Index(space), Immediate::Indices([index, _])) => visit(space, index),
            (Layout::Pair(first, second), Immediate::Indices([a, b])) => {
                visit(first, a);
                visit(second, b);
            }
            (_, Immediate::Block(BlockType::Signature(index))) => visit(Space::Signature, index),
            (_, Immediate::Labels(labels)) => labels.iter_mut().for_each(|label| visit(Space::Label, label)),
            _ => {}
        }
    }

    /// With immediates of every length. Its indices need not be those of any module.
    pub fn sample(op: Op, random: &mut Random) -> Self {
        let number = |random: &mut Random| random.random::<u32>().unbounded_shr(random.random_range(0..=32));
        let index =
            |space, random: &mut Random| if matches!(space, Space::Zero | Space::Only) { 0 } else { number(random) };
        let ty = *Type::ALL.choose(random).expect("there are types");
        let immediate = match op.row().layout {
            Layout::Plain => Immediate::None,
            Layout::Block => Immediate::Block(
                [BlockType::Empty, BlockType::Result(ty), BlockType::Signature(number(random))]
                    [random.random_range(0..3)],
            ),
            Layout::Labels => Immediate::Labels((0..random.random_range(1..6)).map(|_| number(random)).collect()),
            Layout::Index(space) => Immediate::Indices([index(space, random), 0]),
            Layout::Pair(first, second) => Immediate::Indices([index(first, random), index(second, random)]),
            Layout::Typed => Immediate::Type(ty),
            Layout::Null => Immediate::Type(if random.random() { Type::FuncRef } else { Type::ExternRef }),
            Layout::Constant(ty) => {
                let bits = random.random::<i128>() >> (127 - random.random_range(0..8 * ty.bytes()));
                Immediate::Bits(bits as u128 & ty.mask())
            }
            Layout::Atomic(size) => {
                Immediate::Memory { align_log2: size.ilog2() as u8, offset: number(random), lane: 0 }
            }
            layout @ (Layout::Memory(size) | Layout::MemoryLane(size)) => Immediate::Memory {
                align_log2: random.random_range(0..=size.ilog2() as u8),
                offset: number(random),
                lane: if layout == Layout::Memory(size) { 0 } else { random.random_range(0..16 / size) },
            },
            Layout::Lane(count) => Immediate::Bits(random.random_range(0..count).into()),
            Layout::Shuffle => Immediate::Bits(random.random::<u128>() & u128::from_le_bytes([31; 16])),
        };
        Self { op, immediate }
    }
}

/// The instructions of `code`, each with its offset, up to the first that is malformed.
pub fn instructions(code: &[u8]) -> impl Iterator<Item = (usize, Instruction)> {
    let mut rest = code;
    std::iter::from_fn(move || Some((code.len() - rest.len(), Instruction::decode(&mut rest).ok()?)))
}
