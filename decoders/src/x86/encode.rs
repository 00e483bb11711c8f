//! An instruction to bytes: the shortest, or one of the odd encodings that mean the same.

use std::hint::select_unpredictable;

use rand::{Rng, SeedableRng};

use super::decode::{decode, has_distinct_vectors};
use super::detail::Place;
use super::opcode::{F2, F3, REGISTER, W, WIDE, selectors};
use super::registers::{HIGH_BYTE, NONE, RIP, RSP, YMM0};
use super::{Arg, Detail, Kind, MAX_LENGTH, Memory, Prefixes, Segment, op, plain};
use crate::{Insn, OperandError, Random};

/// Why an instruction has no encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Unfit,
    HighByteWithRex,
    IndexWithRip,
    MixedAddressSizes,
    SameVectors,
    TooLong,
}

/// A refusal, and the position of the value that it is blamed on.
pub type Refused = (Refusal, usize);

/// Up to 16 bytes, the first in the lowest bits. They stay in registers, where an array would make loads wait for stores.
#[derive(Clone, Copy, Default)]
pub struct Bytes {
    bits: u128,
    pub length: usize,
}

impl Bytes {
    #[inline]
    fn of(value: i64, length: usize) -> Self {
        Self { bits: (value as u64 & u64::MAX.unbounded_shr(64 - 8 * length as u32)).into(), length }
    }

    #[inline]
    fn then(self, other: Self) -> Self {
        Self { bits: self.bits | other.bits.unbounded_shl(8 * self.length as u32), length: self.length + other.length }
    }

    #[inline]
    fn number(&mut self, value: i64, bytes: usize) {
        *self = self.then(Self::of(value, bytes));
    }

    #[inline]
    fn push(&mut self, byte: u8) {
        self.number(byte.into(), 1);
    }

    fn split_at(self, at: usize) -> (Self, Self) {
        let later = self.bits >> (8 * at);
        (Self { bits: self.bits ^ later << (8 * at), length: at }, Self { bits: later, length: self.length - at })
    }

    fn first(self) -> Option<u8> {
        (self.length > 0).then_some(self.bits as u8)
    }
}

/// The source of odd choices. Without one, every choice is the usual.
struct Whim(Option<Random>);

impl Whim {
    /// Random bits once in `odds`, which is a power of two, and else zero.
    #[inline(always)]
    fn bits(&mut self, odds: u32) -> u8 {
        let draw = self.0.as_mut().map_or(0, Rng::next_u32);
        if draw >> 8 & (odds - 1) == 0 { draw as u8 } else { 0 }
    }
}

/// Beside the [`Prefixes`] in [`Insn::redundant`]: an offset takes four bytes, however small it is.
pub const LONG_OFFSET: u8 = 0x10;

const REX: u8 = 0x40;
const R: u8 = 4;
const X: u8 = 2;
const B: u8 = 1;

/// The fields of an encoding, as its operands fill them.
#[derive(Default)]
struct Fields {
    rex: u8,
    /// The bits of REX that have a meaning here.
    used: u8,
    vvvv: u8,
    opcode: u8,
    modrm: u8,
    /// SIB and all that follows.
    rest: Bytes,
    /// Where in `rest` a distance from the end goes, its bytes, and the position of its value.
    relative: Option<(usize, usize, usize)>,
    segment: Segment,
    narrow: Option<bool>,
    high_byte: Option<usize>,
}

impl Fields {
    /// Keeps the high bit of a register's number in `bit` of REX, and gives the others.
    fn extend(&mut self, number: u8, bit: u8) -> u8 {
        self.rex |= if number & 8 != 0 { REX | bit } else { 0 };
        self.used |= bit;
        number & 7
    }

    #[inline(always)]
    fn add(&mut self, arg: &Arg, insn: &Insn, whim: &mut Whim) -> Result<(), Refused> {
        let (position, value) = (usize::from(arg.position), arg.value(insn));
        if arg.kind != Kind::Target && !insn.form.operands[position].fits(value) {
            return Err((Refusal::Unfit, position));
        }
        if matches!(arg.kind, Kind::Memory | Kind::Pointer) {
            return self.add_memory(arg, insn, whim);
        }
        if arg.kind == Kind::General && arg.bits == 8 {
            self.rex |= if (4..8).contains(&value) { REX } else { 0 };
            self.high_byte = self.high_byte.or((value & HIGH_BYTE != 0).then_some(position));
        }
        let (number, extends) = (arg.number(value), !matches!(arg.kind, Kind::Mm | Kind::Stack));
        match arg.place {
            Place::Reg => self.modrm |= self.extend(number, R * u8::from(extends)) << 3,
            Place::Rm => self.modrm |= 0xc0 | self.extend(number, B * u8::from(extends)),
            Place::Opcode => self.opcode |= self.extend(number, B),
            Place::Vvvv => self.vvvv = number,
            Place::LastByte => self.rest.push(number << 4 | whim.bits(2) & 15),
            Place::Tail(bytes) => {
                if arg.kind == Kind::Target {
                    self.relative = Some((self.rest.length, bytes.into(), position));
                }
                self.rest.number(if arg.kind == Kind::Target { 0 } else { value }, bytes.into());
            }
            _ => {}
        }
        Ok(())
    }

    #[inline(always)]
    fn add_memory(&mut self, arg: &Arg, insn: &Insn, whim: &mut Whim) -> Result<(), Refused> {
        let (position, Memory { base, index, scale, offset, segment, narrow }) =
            (arg.position.into(), arg.memory(insn));
        if self.narrow.replace(narrow) == Some(!narrow) {
            return Err((Refusal::MixedAddressSizes, position));
        }
        if segment != Segment::Default {
            self.segment = segment;
        }
        if arg.kind == Kind::Pointer {
            return Ok(());
        }
        if !insn.form.operands[position + 1].fits(insn.values[position + 1]) {
            return Err((Refusal::Unfit, position + 1));
        }
        let is_whole = arg.place == Place::Absolute && !narrow;
        if !is_whole && base != RIP && i32::try_from(offset).is_err() {
            return Err((Refusal::Unfit, position + 2));
        }
        if arg.place == Place::Absolute {
            self.rest.number(offset, if is_whole { 8 } else { 4 });
            return Ok(());
        }
        if base == RIP {
            self.modrm |= 5;
            self.relative = Some((0, 4, position + 2));
            self.rest.number(0, 4);
            return if index == NONE { Ok(()) } else { Err((Refusal::IndexWithRip, position + 1)) };
        }

        let least = if offset == 0 && base & 7 != 5 { 0 } else { 2 - u8::from(i8::try_from(offset).is_ok()) };
        let least = if insn.redundant & LONG_OFFSET != 0 { 2 } else { least };
        let mode = if base == NONE { 0 } else { least.max(whim.bits(2) % 3) };
        let low = if base == NONE { 5 } else { self.extend(base, B) };
        if index != NONE || base == NONE || low == 4 || whim.bits(2) & 1 == 1 {
            let scale = if index == NONE { whim.bits(1) & 3 } else { scale };
            let index =
                self.extend(if index == NONE { RSP } else { index.checked_sub(YMM0).map_or(index, |at| at / 4) }, X);
            self.rest.push(scale << 6 | index << 3 | low);
            self.modrm |= mode << 6 | 4;
        } else {
            self.modrm |= mode << 6 | low;
        }
        self.rest.number(offset, if base == NONE { 4 } else { [0, 1, 4][usize::from(mode)] });
        Ok(())
    }
}

fn is_branch(detail: &Detail) -> bool {
    matches!(detail.operation, op::JmpIndirect | op::CallIndirect | op::Ret)
        || detail.args().iter().any(|arg| arg.kind == Kind::Target)
}

/// The usual selector of a form, or another that all processors take for the same.
#[inline(always)]
fn selector(detail: &Detail, whim: &mut Whim) -> u8 {
    let mut set = detail.opcode.selectors;
    let usual = set.trailing_zeros() as u8;
    if is_branch(detail) {
        set &= selectors(WIDE, 0);
    }
    // Beyond the first map, new instructions keep being made from old ones with `F2` or `F3`. On `loope` and
    // `loopne`, AMD takes them for the condition.
    if detail.opcode.map != 0 || matches!(detail.operation, op::Loope | op::Loopne) {
        set &= selectors(3, usual);
    }
    let odd = usual ^ whim.bits(2) & (W | WIDE) ^ whim.bits(8) & 3;
    (if set >> odd & 1 == 1 && (odd & 3 != 1 || detail.scheme.is_vex()) { odd } else { usual }) & !REGISTER
}

#[inline(always)]
fn legacy_prefixes(insn: &Insn, detail: &Detail, fields: &Fields, selector: u8) -> Bytes {
    let prefixes = detail.prefixes(insn) | Prefixes::from_bits_retain(insn.redundant);
    let selector = if detail.scheme.is_vex() { 0 } else { selector };
    let narrow = fields.narrow == Some(true) || detail.opcode.counted && detail.size == 32;
    let wanted = [
        (prefixes.contains(Prefixes::REP), 0xf3),
        (prefixes.contains(Prefixes::REPNE), 0xf2),
        (fields.segment != Segment::Default, fields.segment.prefix().unwrap_or(0)),
        (narrow, 0x67),
        (selector & WIDE != 0, 0x66),
        (prefixes.contains(Prefixes::LOCK), 0xf0),
        (prefixes.contains(Prefixes::NOTRACK), 0x3e),
        (selector & 3 == F3, 0xf3),
        (selector & 3 == F2, 0xf2),
    ];
    // From the last, and with no branch to mispredict.
    let (bits, length) = wanted.into_iter().rfold((0_u64, 0), |(bits, length), (wanted, prefix)| {
        (select_unpredictable(wanted, bits << 8 | u64::from(prefix), bits), length + usize::from(wanted))
    });
    Bytes { bits: bits.into(), length }
}

/// Reorders `prefixes`, and adds some that are likely to change nothing, up to `room` in all.
fn clutter(prefixes: &mut Bytes, room: usize, is_vex: bool, whim: &mut Whim) {
    let (earlier, later) = prefixes.split_at(usize::from(whim.bits(2)) % prefixes.length.max(1));
    *prefixes = later.then(earlier);
    let fill = whim.bits(8) & 1 == 1;
    for _ in prefixes.length..if fill { room } else { room.min(prefixes.length + usize::from(whim.bits(2) % 4)) } {
        let (kind, choice) = (whim.bits(1), usize::from(whim.bits(1)));
        let at = choice % (prefixes.length + 1);
        let (at, prefix) = match (kind % 8, prefixes.split_at(at).1.first()) {
            (0 | 1, Some(again)) if again >> 4 != 4 => (0, again),
            (2, Some(later @ (0xf2 | 0xf3 | 0x64 | 0x65))) => (at, later ^ 1),
            (2..5, Some(_)) if !is_vex => (at, REX | kind >> 4),
            (5, _) if !fill => (at, [0x67, 0x64, 0x65][choice % 3]),
            _ => (at, 0x26 | kind & 0x18),
        };
        let (earlier, later) = prefixes.split_at(at);
        *prefixes = earlier.then(Bytes::of(prefix.into(), 1)).then(later);
    }
}

/// Inlined, so that the usual encoding draws nothing.
#[inline(always)]
fn build(insn: &Insn, whim: &mut Whim) -> Result<Bytes, Refused> {
    let detail = Detail::of(insn.form);
    let (opcode, signature) = (detail.opcode, detail.signature);
    let mut fields = Fields { opcode: opcode.byte, modrm: opcode.modrm, ..Fields::default() };
    for arg in detail.args() {
        fields.add(arg, insn, whim)?;
    }
    if let Some(at) = signature.prefixes_at.map(usize::from).filter(|&at| !signature.operands[at].fits(insn.values[at]))
    {
        return Err((Refusal::Unfit, at));
    }
    if signature.is_gather && !has_distinct_vectors(insn) {
        return Err((Refusal::SameVectors, 0));
    }
    // With REX.B, `pause` is an exchange on some processors.
    fields.used |= if (opcode.map, opcode.byte) == (0, 0x90) { B } else { 0 };
    let selector = selector(detail, whim);
    let mut rex = fields.rex | if selector & W != 0 { REX | W } else { 0 };
    match fields.high_byte {
        Some(position) if rex != 0 => return Err((Refusal::HighByteWithRex, position)),
        Some(_) => {}
        None => rex |= Some(whim.bits(2)).filter(|&bits| bits != 0).map_or(0, |bits| REX | bits & 7 & !fields.used),
    }
    if opcode.modrm_mask == 0 && detail.args().iter().all(|arg| arg.place != Place::Reg) {
        fields.modrm ^= whim.bits(2) & 0x38;
    }

    let mut body = Bytes::default();
    if detail.scheme.is_vex() {
        let last = selector << 4 & 0x80 | (!fields.vvvv & 15) << 3 | selector & 7;
        match rex & (W | X | B) == 0 && opcode.map == 1 && whim.bits(1) & 1 == 0 {
            true => body.number(i64::from(!rex << 5 & 0x80 | last) << 8 | 0xc5, 2),
            false => body.number(i64::from(last) << 16 | i64::from(!rex << 5 | opcode.map) << 8 | 0xc4, 3),
        }
    } else {
        body.number(rex.into(), (rex != 0).into());
        body.number([0, 0x0f, 0x380f, 0x3a0f][usize::from(opcode.map)], opcode.map.min(2).into());
    }
    body.push(fields.opcode);
    body.number(fields.modrm.into(), opcode.has_modrm.into());

    let mut bytes = legacy_prefixes(insn, detail, &fields, selector);
    let room = MAX_LENGTH.checked_sub(body.length + fields.rest.length).filter(|&room| room >= bytes.length);
    let room = room.ok_or((Refusal::TooLong, 0))?;
    if whim.0.is_some() {
        clutter(&mut bytes, room, detail.scheme.is_vex(), whim);
    }
    if let Some((at, size, position)) = fields.relative {
        let distance = insn.values[position].wrapping_sub((bytes.length + body.length + fields.rest.length) as i64);
        if !matches!(distance >> (8 * size - 1), 0 | -1) {
            return Err((Refusal::Unfit, position));
        }
        fields.rest.bits |= Bytes::of(distance, size).bits << (8 * at);
    }
    Ok(bytes.then(body).then(fields.rest))
}

pub fn shortest(insn: &Insn) -> Result<Bytes, Refused> {
    build(insn, &mut Whim(None))
}

/// Odd choices are made blindly, and kept if the decoder finds that they changed nothing.
pub fn varied(insn: &Insn, draw: u64) -> Result<Bytes, Refused> {
    let mut whim = Whim(Some(Random::seed_from_u64(draw)));
    for _ in 0..4 {
        match build(insn, &mut whim) {
            Ok(bytes)
                if decode(&bytes.bits.to_le_bytes()[..bytes.length])
                    .is_ok_and(|decoded| plain(&decoded) == plain(insn)) =>
            {
                return Ok(bytes);
            }
            Err(unfit @ (Refusal::Unfit, _)) => return Err(unfit),
            _ => {}
        }
    }
    shortest(insn)
}

pub fn append(insn: &Insn, encoded: Result<Bytes, Refused>, code: &mut Vec<u8>) -> Result<(), OperandError> {
    let blame =
        |(_, position)| OperandError { position, operand: &insn.form.operands[position], value: insn.values[position] };
    let (bytes, start) = (encoded.map_err(blame)?, code.len());
    code.extend(bytes.bits.to_le_bytes());
    code.truncate(start + bytes.length);
    Ok(())
}
