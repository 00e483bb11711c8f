//! The values that suit an operand.

use decoders::Random;
use decoders::wasm::{Op, Type, Value};
use rand::RngExt;
use rand::seq::IteratorRandom;

use crate::generate::values::{FORMATS, integer, integer_lanes, packed, partner, pick};

/// So many bytes at each end of memory have data.
pub const WINDOW: u32 = 64;

#[derive(Clone, Copy, PartialEq)]
pub enum Flavour {
    Any,
    /// Zero about half of the time.
    Condition,
    /// Nearly always below this power of two.
    Below(u32),
    /// Nearly always this.
    Just(u32),
    /// For an access of `size` bytes at `offset`, in a memory that ends at `end`.
    Address {
        size: u32,
        offset: u32,
        end: u32,
        is_atomic: bool,
    },
    /// A vector of floats of this width.
    Floats(u32),
}

impl Flavour {
    /// For the vectors that `op` reads. A mnemonic names their shape last.
    pub fn of_lanes(op: Op) -> Self {
        let mut shapes =
            op.row().mnemonic.rsplit(['.', '_']).filter(|word| word.len() == 5 && word.as_bytes()[3] == b'x');
        match shapes.next() {
            Some("f32x4") => Self::Floats(32),
            Some("f64x2") => Self::Floats(64),
            _ => Self::Any,
        }
    }

    pub fn sample(self, ty: Type, random: &mut Random) -> Value {
        let [_, single, double] = FORMATS;
        let bits = match (ty, self) {
            (Type::FuncRef, _) => 0,
            (Type::ExternRef, _) => random.random_range(0..4),
            (Type::F32, _) => single.sample(random),
            (Type::F64, _) => double.sample(random),
            (Type::V128, _) => {
                let mut half = || match self {
                    Self::Floats(32) => packed(32, || single.sample(random)),
                    Self::Floats(_) => double.sample(random),
                    _ => integer_lanes(random),
                };
                return Value::new(ty, u128::from(half()) << 64 | u128::from(half()));
            }
            (_, Self::Condition) if random.random() => 0,
            (_, Self::Any | Self::Condition | Self::Floats(_)) => integer(random),
            _ if random.random_ratio(1, 48) => integer(random),
            (_, Self::Below(limit)) => random.random_range(0..limit).into(),
            (_, Self::Just(value)) => value.into(),
            (_, Self::Address { size, offset, end, is_atomic }) => {
                let (last, inside) = (end.wrapping_sub(size), random.random_range(0..=WINDOW - size));
                let start = match random.random_range(0..16) {
                    0 => last.wrapping_add(pick(random, [1, 1, size])),
                    1..4 => last,
                    4..10 if offset < WINDOW => inside.max(offset.next_multiple_of(size)),
                    _ => last.wrapping_sub(inside),
                };
                let alignment = if is_atomic && random.random_ratio(31, 32) { size } else { 1 };
                (start / alignment * alignment).wrapping_sub(offset).into()
            }
        };
        Value::new(ty, bits.into())
    }

    /// Now and then it is equal or close to one of `others`.
    pub fn sample_beside(self, ty: Type, others: &[Value], random: &mut Random) -> Value {
        if matches!(self, Self::Any | Self::Floats(_))
            && random.random_ratio(1, 6)
            && let Some(&other) = others.iter().rfind(|other| other.ty == ty)
        {
            return near(other, random);
        }
        self.sample(ty, random)
    }

    /// Half of the time, one of the values that motifs have brought, or one near it.
    pub fn recall(self, ty: Type, recalled: &[Value], random: &mut Random) -> Option<Value> {
        let suits = !recalled.is_empty() && matches!(self, Self::Any | Self::Floats(_)) && !ty.is_reference();
        let values = (suits && random.random()).then(|| recalled.iter().filter(|value| value.ty == ty))?;
        let value = *values.choose(random)?;
        Some(if random.random_ratio(1, 3) { near(value, random) } else { value })
    }
}

fn near(value: Value, random: &mut Random) -> Value {
    let ([_, single, double], word, draw) = (FORMATS, value.bits as u64, random.random());
    let near = match value.ty {
        Type::I32 | Type::I64 | Type::V128 => partner(word, draw),
        Type::F32 => single.partner(word, draw),
        Type::F64 => double.partner(word, draw),
        Type::FuncRef | Type::ExternRef => word,
    };
    Value::new(value.ty, value.bits >> 64 << 64 | u128::from(near))
}
