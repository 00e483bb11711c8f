//! Instructions in the text format.

use std::fmt::{Display, Formatter, Result};

use super::{BlockType, Immediate, Instruction, Layout, Space, Type};

impl Display for Instruction {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let row = self.op.row();
        f.write_str(row.mnemonic)?;
        match (&self.immediate, row.layout) {
            (Immediate::None | Immediate::Block(BlockType::Empty), _) => Ok(()),
            (Immediate::Block(BlockType::Result(ty)), _) | (Immediate::Type(ty), Layout::Typed) => {
                write!(f, " (result {ty})")
            }
            (Immediate::Block(BlockType::Signature(index)), _) => write!(f, " (type {index})"),
            (Immediate::Type(ty), _) => write!(f, " {}", ty.name().trim_end_matches("ref")),
            (Immediate::Labels(labels), _) => labels.iter().try_for_each(|label| write!(f, " {label}")),
            (Immediate::Indices([first, second]), layout) => match layout {
                Layout::Index(Space::Zero | Space::Only) | Layout::Pair(Space::Only, _) => Ok(()),
                Layout::Pair(Space::Signature, _) if *second == 0 => write!(f, " (type {first})"),
                Layout::Pair(Space::Signature, _) => write!(f, " {second} (type {first})"),
                Layout::Pair(Space::Element, _) => write!(f, " {second} {first}"),
                Layout::Pair(_, Space::Table) => write!(f, " {first} {second}"),
                _ => write!(f, " {first}"),
            },
            (&Immediate::Bits(bits), layout) => match layout {
                Layout::Constant(Type::I32) => write!(f, " {}", bits as i32),
                Layout::Constant(Type::I64) => write!(f, " {}", bits as i64),
                Layout::Constant(Type::F32) => float(f, f32::from_bits(bits as u32), bits, 32, 23),
                Layout::Constant(Type::F64) => float(f, f64::from_bits(bits as u64), bits, 64, 52),
                Layout::Constant(_) => {
                    f.write_str(" i32x4")?;
                    (0..4).try_for_each(|lane| write!(f, " {:#010x}", (bits >> (32 * lane)) as u32))
                }
                Layout::Shuffle => bits.to_le_bytes().iter().try_for_each(|lane| write!(f, " {lane}")),
                _ => write!(f, " {bits}"),
            },
            (&Immediate::Memory { align_log2, offset, lane }, layout) => {
                if offset != 0 {
                    write!(f, " offset={offset}")?;
                }
                if layout.access().map(u64::from) != Some(1 << align_log2) {
                    write!(f, " align={}", 1_u64 << align_log2)?;
                }
                if matches!(layout, Layout::MemoryLane(_)) { write!(f, " {lane}") } else { Ok(()) }
            }
        }
    }
}

/// Rust prints the shortest decimal that reads back as the same number, and `inf` as the text format does.
fn float(
    f: &mut Formatter,
    value: impl std::fmt::Debug + Into<f64> + Copy,
    bits: u128,
    width: u32,
    fraction: u32,
) -> Result {
    match value.into().is_nan() {
        true => write!(f, " {}nan:{:#x}", if bits >> (width - 1) == 0 { "" } else { "-" }, bits % (1 << fraction)),
        false => write!(f, " {value:?}"),
    }
}
