//! Bytes to an instruction. All its parts are worked out, and its form says which are its values.

use super::index::VEX_MAPS;
use super::memory::NARROW;
use super::opcode::{F2, F3, REGISTER, W, WIDE};
use super::registers::{self, HIGH_BYTE, NONE, RIP, RSP};
use super::signature::Recipe;
use super::{Detail, MAX_LENGTH, Prefixes, Segment, catalog, invalid, op};
use crate::table::MAX_OPERANDS;
use crate::{Insn, Undecoded};

/// Enough bytes that no read need ask whether they have run out.
pub type Window = [u8; 40];

#[derive(Clone, Copy, Debug, Default)]
pub enum Part {
    #[default]
    Zero,
    Reg,
    Rm,
    Vvvv,
    Opcode,
    LastNibble,
    Base,
    Index,
    Offset,
    Signed,
    LastByte,
    FirstWord,
    Target,
    Prefixes,
    /// The segment and the address size.
    Decoration,
    Narrow,
}

/// All that comes before the opcode.
#[derive(Clone, Copy, Default)]
pub struct Head {
    /// Where the opcode is.
    pub at: usize,
    pub map: u8,
    pub selector: u8,
    /// The REX prefix, or zero. Of VEX: its R, X and B.
    pub rex: u8,
    pub vvvv: u8,
    pub prefixes: Prefixes,
    pub segment: Segment,
    pub narrow: bool,
    pub is_invalid: bool,
    /// With REX.B, `nop` is one of the exchanges that follow it.
    is_exchange: bool,
}

const fn is_prefix(byte: u8) -> bool {
    matches!(byte, 0x26 | 0x2e | 0x36 | 0x3e | 0x40..=0x4f | 0x64..=0x67 | 0xf0 | 0xf2 | 0xf3)
}

/// The legacy and REX prefixes that `bytes` start with, and the rest.
pub fn split_prefixes(bytes: &[u8]) -> (&[u8], &[u8]) {
    bytes.split_at(bytes.iter().take_while(|&&byte| is_prefix(byte)).count())
}

impl Head {
    #[inline(always)]
    pub fn read(window: &Window) -> Self {
        let mut head = Self::default();
        head.read_prefixes(window);
        head.read_map(window);
        let is_exchange = (head.map, window[head.at], head.rex & 1) == (0, 0x90, 1) && head.selector & 3 != F3;
        Self { selector: head.selector | head.rex & W, is_exchange, ..head }
    }

    /// The same, if there is at most a REX and an escape of one byte, as there mostly is.
    #[inline(always)]
    fn read_plain(window: &Window) -> Option<Self> {
        /// By map.
        static IS_PLAIN: [[bool; 256]; 2] = {
            let (mut table, mut byte) = ([[false; 256]; 2], 0);
            while byte < 256 {
                table[0][byte] = !is_prefix(byte as u8) && !matches!(byte, 0x90 | 0xc4 | 0xc5);
                table[1][byte] = !matches!(byte, 0x38 | 0x3a);
                byte += 1;
            }
            table
        };
        let has_rex = window[0] >> 4 == 4;
        let (rex, map) = (window[0] * u8::from(has_rex), usize::from(window[usize::from(has_rex)] == 0x0f));
        let at = usize::from(has_rex) + map;
        IS_PLAIN[map][usize::from(window[at])].then(|| Self {
            at,
            map: map as u8,
            selector: rex & W,
            rex,
            ..Self::default()
        })
    }

    #[inline(always)]
    fn read_prefixes(&mut self, window: &Window) {
        while self.at < MAX_LENGTH && is_prefix(window[self.at]) {
            let byte = window[self.at];
            match byte {
                0x66 => self.selector |= WIDE,
                0x67 => self.narrow = true,
                0xf0 => self.prefixes |= Prefixes::LOCK,
                0xf2 | 0xf3 => {
                    let (code, prefix) = if byte == 0xf2 { (F2, Prefixes::REPNE) } else { (F3, Prefixes::REP) };
                    (self.selector, self.prefixes) =
                        (self.selector & WIDE | code, self.prefixes & Prefixes::LOCK | prefix);
                }
                0x64 => self.segment = Segment::Fs,
                0x65 => self.segment = Segment::Gs,
                // The other segments do not undo those two.
                ..0x40 if !self.segment.has_base() => self.segment = Segment::ALL[usize::from(byte >> 3 & 3) + 1],
                _ => {}
            }
            // REX counts only as the last prefix.
            self.rex = if byte >> 4 == 4 { byte } else { 0 };
            self.at += 1;
        }
    }

    #[inline(always)]
    fn read_map(&mut self, window: &Window) {
        let (length, first, second) = match window[self.at..] {
            [0x0f, third @ (0x38 | 0x3a), ..] => return (self.map, self.at) = (2 + (third >> 1 & 1), self.at + 2),
            [0x0f, ..] => return (self.map, self.at) = (1, self.at + 1),
            [0xc5, only, ..] => (2, only & 0x80 | 0x61, only & 0x7f),
            [0xc4, first, second, ..] => (3, first, second),
            _ => return,
        };
        self.is_invalid = self.selector != 0 || self.rex != 0 || !(1..4).contains(&(first & 0x1f));
        (self.map, self.at) = (VEX_MAPS + (first & 3), self.at + length);
        (self.rex, self.vvvv, self.selector) = (!first >> 5, !second >> 3 & 15, second & 7 | second >> 4 & W);
    }
}

/// A memory operand's values, and its bytes after ModRM.
#[inline(always)]
pub fn address(window: &Window, modrm_at: usize, rex: u8) -> ([i64; 3], usize) {
    let (modrm, sib) = (window[modrm_at], window[modrm_at + 1]);
    let (mode, has_sib) = (modrm >> 6, modrm & 7 == 4 && modrm < 0xc0);
    let low = if has_sib { sib } else { modrm } & 7;
    let has_base = mode != 0 || low != 5;
    let base = if has_base { low | rex << 3 & 8 } else { [RIP, NONE][usize::from(has_sib)] };
    let index = sib >> 3 & 7 | rex << 2 & 8;
    let index = if has_sib && index != RSP { i64::from(index) | i64::from(sib >> 6) << 8 } else { NONE.into() };
    let bytes = if has_base { [0, 1, 4, 0][usize::from(mode)] } else { 4 };
    let offset = signed(word_at(window, modrm_at + 1 + usize::from(has_sib)), bytes);
    ([base.into(), index, offset], usize::from(has_sib) + bytes)
}

#[inline(always)]
fn word_at(window: &Window, at: usize) -> u64 {
    window[at % 32..].first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes))
}

#[inline(always)]
fn signed(word: u64, bytes: usize) -> i64 {
    let unused = 64 - 8 * bytes as u32;
    (word.unbounded_shl(unused) as i64).wrapping_shr(unused)
}

pub fn padded(bytes: &[u8]) -> Window {
    let (mut window, bytes) = ([0; _], &bytes[..bytes.len().min(MAX_LENGTH)]);
    window[..bytes.len()].copy_from_slice(bytes);
    window
}

/// What the decoder needs of every form, kept small for the cache.
#[derive(Clone, Copy)]
pub struct Plan {
    parts: [Part; MAX_OPERANDS],
    tail: u8,
    has_modrm: bool,
    /// Its values are just those parts.
    is_plain: bool,
}

impl Plan {
    pub fn of(detail: &Detail) -> Self {
        let signature = detail.signature;
        let is_copied = |recipe: &Recipe| (recipe.shift, recipe.bias) == (0, 0) && recipe.mask != 7;
        let is_plain = signature.recipes.iter().all(is_copied) && signature.bytes == 0;
        let parts = signature.recipes.map(|recipe| recipe.part);
        Self { parts, tail: signature.tail, has_modrm: detail.opcode.has_modrm, is_plain }
    }
}

#[inline(always)]
pub fn decode(bytes: &[u8]) -> Result<Insn, Undecoded> {
    let plain = bytes.first_chunk().and_then(|window| read(window, Head::read_plain(window)?));
    plain.map_or_else(|| decode_any(bytes), Ok)
}

#[inline(never)]
fn decode_any(bytes: &[u8]) -> Result<Insn, Undecoded> {
    let window = bytes.first_chunk().copied().unwrap_or_else(|| padded(bytes));
    match read(&window, Head::read(&window)) {
        Some(insn) if insn.length() <= bytes.len().min(MAX_LENGTH) => Ok(insn),
        _ => Err(invalid::why(bytes)),
    }
}

/// The instruction in `window`, however long.
#[inline(always)]
fn read(window: &Window, head: Head) -> Option<Insn> {
    let catalog = catalog();
    let (opcode, modrm, rex) = (window[head.at], window[head.at + 1], head.rex);
    let selector = head.selector | if modrm >= 0xc0 { REGISTER } else { 0 };
    let mut id = catalog.index.find(head.map, opcode + u8::from(head.is_exchange), modrm, selector);
    let plan = catalog.plans.get(id)?;
    let mut tail = usize::from(plan.tail);
    if head.narrow {
        tail -= 4 * usize::from(catalog.details[id].signature.is_absolute);
        id += usize::from(catalog.details[id].opcode.counted);
    }
    let detail = || &catalog.details[id];

    let has_address = plan.has_modrm & (modrm < 0xc0);
    let ([base, index, offset], address_bytes) =
        if has_address { address(window, head.at + 1, rex) } else { ([0; 3], 0) };
    let tail_at = head.at + 1 + usize::from(plan.has_modrm) + address_bytes;
    let length = tail_at + tail;
    let [number, last_byte, first_word] = match tail {
        0 => [0; 3],
        _ => [
            signed(word_at(window, tail_at), tail),
            window[(length - 1) % 32].into(),
            word_at(window, tail_at) as i64 & 0xffff,
        ],
    };
    let narrow = if head.narrow { NARROW } else { 0 };
    let decoration = (head.segment as i64) << 8 | narrow;
    let admits = |prefixes: Prefixes| prefixes.is_empty() || detail().signature.admitted >> prefixes.bits() & 1 == 1;
    let prefixes = if admits(head.prefixes) { head.prefixes } else { head.prefixes & Prefixes::LOCK };
    if head.is_invalid || !admits(prefixes) || head.vvvv != 0 && !detail().signature.uses_vvvv {
        return None;
    }

    let parts = [
        0,
        (modrm >> 3 & 7 | rex << 1 & 8).into(),
        (modrm & 7 | rex << 3 & 8).into(),
        head.vvvv.into(),
        (opcode & 7 | rex << 3 & 8).into(),
        last_byte >> 4,
        base | decoration,
        index,
        offset + if base == RIP.into() { length as i64 } else { 0 },
        number,
        last_byte,
        first_word,
        number.wrapping_add(length as i64),
        prefixes.bits().into(),
        decoration,
        narrow,
    ];
    let mut insn = Insn::new(&catalog.forms[id], &[]).of_length(length);
    insn.values = std::array::from_fn(|position| parts[plan.parts[position] as usize]);
    if head.prefixes != prefixes && !detail().opcode.has_prefix {
        insn.redundant = (head.prefixes - prefixes).bits();
    }
    if head.segment == Segment::Ds && matches!(detail().operation, op::JmpIndirect | op::CallIndirect) {
        insn.redundant |= Prefixes::NOTRACK.bits();
        insn.values[0] &= !super::memory::SEGMENT;
    }
    if plan.is_plain {
        return Some(insn);
    }

    let signature = detail().signature;
    insn.values = std::array::from_fn(|position| {
        let Recipe { mask, shift, bias, .. } = signature.recipes[position];
        let value = ((insn.values[position] & i64::from(mask)) << (shift & 63)) + i64::from(bias);
        value + if rex == 0 && signature.bytes >> position & 1 == 1 && value >= 4 { HIGH_BYTE - 4 } else { 0 }
    });
    if signature.is_gather {
        let sib = window[head.at + 2];
        insn.values[2] = i64::from(registers::ymm(sib >> 3 & 7 | rex << 2 & 8)) | i64::from(sib >> 6) << 8;
        return (modrm & 7 == 4 && has_distinct_vectors(&insn)).then_some(insn);
    }
    Some(insn)
}

/// Whether a gather's destination, index and mask are three registers, as they must be.
#[inline(always)]
pub fn has_distinct_vectors(gather: &Insn) -> bool {
    let [destination, _, index, _, mask, _] = gather.values;
    destination != index & 0xff && index & 0xff != mask && mask != destination
}
