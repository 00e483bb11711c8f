//! Instructions to bytes and back.

use super::{BlockType, Bytes, Immediate, Instruction, Layout, Op, Space, Type};

const EMPTY_BLOCK: u8 = 0x40;
/// From here on the bits of an alignment are flags of later proposals.
const ALIGNMENTS: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Malformed {
    #[error("the bytes end inside an instruction")]
    Cut,
    #[error("invalid instruction")]
    Opcode,
    #[error("invalid immediate")]
    Immediate,
}

impl Instruction {
    /// Takes one instruction from the front of `bytes`.
    #[inline]
    pub fn decode(bytes: &mut &[u8]) -> Result<Self, Malformed> {
        let mut reader = Reader(bytes);
        let op = match reader.byte()? {
            prefix if Op::PREFIXES.contains(&prefix) => Op::new(prefix, reader.unsigned()?),
            code => Op::new(0, code.into()),
        };
        let op = op.ok_or(Malformed::Opcode)?;
        let immediate = reader.immediate(op.row().layout)?;
        *bytes = reader.0;
        Ok(Self { op, immediate })
    }

    /// Appends its shortest encoding.
    pub fn encode(&self, out: &mut Vec<u8>) {
        match self.op.prefix_and_code() {
            [0, code] => out.push(code),
            [prefix, code] => {
                out.push(prefix);
                unsigned(code.into(), out);
            }
        }
        match (&self.immediate, self.op.row().layout) {
            (Immediate::None, _) => {}
            (Immediate::Block(BlockType::Empty), _) => out.push(EMPTY_BLOCK),
            (&Immediate::Block(BlockType::Signature(index)), _) => signed(index.into(), out),
            (&Immediate::Type(ty), Layout::Typed) => out.extend([1, ty as u8]),
            (&(Immediate::Block(BlockType::Result(ty)) | Immediate::Type(ty)), _) => out.push(ty as u8),
            (Immediate::Labels(labels), _) => {
                unsigned(labels.len() as u32 - 1, out);
                labels.iter().for_each(|&label| unsigned(label, out));
            }
            (Immediate::Indices(pair), Layout::Pair(..)) => pair.iter().for_each(|&index| unsigned(index, out)),
            (&Immediate::Indices([index, _]), _) => unsigned(index, out),
            (&Immediate::Bits(bits), Layout::Constant(Type::I32)) => signed((bits as i32).into(), out),
            (&Immediate::Bits(bits), Layout::Constant(Type::I64)) => signed(bits as i64, out),
            (&Immediate::Bits(bits), Layout::Constant(ty)) => out.extend(&bits.to_le_bytes()[..ty.bytes()]),
            (&Immediate::Bits(lane), Layout::Lane(_)) => out.push(lane as u8),
            (&Immediate::Bits(lanes), _) => out.extend(lanes.to_le_bytes()),
            (&Immediate::Memory { align_log2, offset, lane }, layout) => {
                out.push(align_log2);
                unsigned(offset, out);
                out.extend(matches!(layout, Layout::MemoryLane(_)).then_some(lane));
            }
        }
    }

    pub fn encode_all<'a>(instructions: impl IntoIterator<Item = &'a Self>) -> Bytes {
        let mut code = Vec::with_capacity(64);
        instructions.into_iter().for_each(|instruction| instruction.encode(&mut code));
        code.into()
    }
}

/// Appends LEB128.
pub(super) fn unsigned(mut value: u32, out: &mut Vec<u8>) {
    while value >= 0x80 {
        out.push(value as u8 | 0x80);
        value >>= 7;
    }
    out.push(value as u8);
}

fn signed(mut value: i64, out: &mut Vec<u8>) {
    while !(-0x40..0x40).contains(&value) {
        out.push(value as u8 | 0x80);
        value >>= 7;
    }
    out.push(value as u8 & 0x7f);
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    #[inline(always)]
    fn immediate(&mut self, layout: Layout) -> Result<Immediate, Malformed> {
        Ok(match layout {
            Layout::Plain => Immediate::None,
            Layout::Block => Immediate::Block(match self.0.first() {
                Some(&EMPTY_BLOCK) => self.byte().map(|_| BlockType::Empty)?,
                Some(0x41..0x80) => BlockType::Result(self.ty()?),
                _ => BlockType::Signature(self.number(33, true)?.try_into().or(Err(Malformed::Immediate))?),
            }),
            Layout::Labels => {
                Immediate::Labels((0..=self.unsigned()?).map(|_| self.unsigned()).collect::<Result<_, _>>()?)
            }
            Layout::Index(space) => Immediate::Indices([self.index(space)?, 0]),
            Layout::Pair(first, second) => Immediate::Indices([self.index(first)?, self.index(second)?]),
            Layout::Typed if self.unsigned()? == 1 => Immediate::Type(self.ty()?),
            Layout::Null
                if let ty = self.ty()?
                    && ty.is_reference() =>
            {
                Immediate::Type(ty)
            }
            Layout::Typed | Layout::Null => return Err(Malformed::Immediate),
            Layout::Constant(Type::I32) => Immediate::Bits((self.number(32, true)? as u32).into()),
            Layout::Constant(Type::I64) => Immediate::Bits((self.number(64, true)? as u64).into()),
            Layout::Constant(ty) => self.bits(ty.bytes())?,
            Layout::Lane(_) => self.bits(1)?,
            Layout::Shuffle => self.bits(16)?,
            Layout::Memory(_) | Layout::Atomic(_) | Layout::MemoryLane(_) => {
                let align_log2 = self.unsigned()?;
                (align_log2 < ALIGNMENTS).ok_or(Malformed::Immediate)?;
                let offset = self.unsigned()?;
                let lane = if matches!(layout, Layout::MemoryLane(_)) { self.byte()? } else { 0 };
                Immediate::Memory { align_log2: align_log2 as u8, offset, lane }
            }
        })
    }

    #[inline(always)]
    fn byte(&mut self) -> Result<u8, Malformed> {
        self.0.split_off_first().copied().ok_or(Malformed::Cut)
    }

    fn bits(&mut self, count: usize) -> Result<Immediate, Malformed> {
        let bytes = self.0.split_off(..count).ok_or(Malformed::Cut)?;
        Ok(Immediate::Bits(bytes.iter().rfold(0, |bits, &byte| bits << 8 | u128::from(byte))))
    }

    fn ty(&mut self) -> Result<Type, Malformed> {
        Type::from_byte(self.byte()?).ok_or(Malformed::Immediate)
    }

    #[inline(always)]
    fn index(&mut self, space: Space) -> Result<u32, Malformed> {
        let index = if space == Space::Zero { self.byte()?.into() } else { self.unsigned()? };
        if index == 0 || !matches!(space, Space::Zero | Space::Only) { Ok(index) } else { Err(Malformed::Immediate) }
    }

    #[inline(always)]
    fn unsigned(&mut self) -> Result<u32, Malformed> {
        match self.0 {
            [0..0x80, ..] => self.byte().map(u32::from),
            _ => self.number(32, false).map(|number| number as u32),
        }
    }

    /// LEB128 may be padded, but only to as many bytes as `width` bits need.
    fn number(&mut self, width: u32, is_signed: bool) -> Result<i128, Malformed> {
        let mut value = 0;
        for shift in (0..width).step_by(7) {
            let byte = self.byte()?;
            value |= i128::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                let is_negative = is_signed && byte >= 0x40;
                value -= i128::from(is_negative) << (shift + 7);
                let fits = value >> (width - u32::from(is_signed)) == -i128::from(is_negative);
                return if fits { Ok(value) } else { Err(Malformed::Immediate) };
            }
        }
        Err(Malformed::Immediate)
    }
}
