//! The names of registers, segments, sizes and prefixes.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::x86::registers::{self, HIGH_BYTE, NAMES, NONE, RIP};
use crate::x86::{Kind, Segment};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register {
    /// `Memory` for those that only an address can have.
    pub kind: Kind,
    /// Zero for `st` without a number.
    pub bits: u16,
    pub value: i64,
}

/// Every register but `st(i)`, with its name.
pub fn registers() -> impl Iterator<Item = (String, Register)> {
    let register = |name: String, kind, bits, value: u8| (name, Register { kind, bits, value: value.into() });
    let general = (0..).zip(NAMES).flat_map(move |(word, name)| {
        let stem = &name[1..];
        let narrow = match word {
            0..4 => [format!("e{stem}"), stem.into(), stem.replace('x', "l")],
            4..8 => [format!("e{stem}"), stem.into(), format!("{stem}l")],
            _ => ['d', 'w', 'b'].map(|letter| format!("{name}{letter}")),
        };
        let names = [name.to_owned()].into_iter().chain(narrow);
        names.zip([64, 32, 16, 8]).map(move |(name, bits)| register(name, Kind::General, bits, word))
    });
    let high = ["ah", "ch", "dh", "bh"].into_iter().zip(HIGH_BYTE..);
    let high = high.map(|(name, value)| (name.into(), Register { kind: Kind::General, bits: 8, value }));
    let vectors = (0..16).flat_map(move |number| {
        [("xmm", Kind::Xmm, 128), ("ymm", Kind::Ymm, 256)]
            .map(|(stem, kind, bits)| register(format!("{stem}{number}"), kind, bits, registers::ymm(number)))
    });
    let mm = (0..8).map(move |number| register(format!("mm{number}"), Kind::Mm, 64, registers::mm(number)));
    let special = [("rip", 64, RIP), ("eip", 32, RIP), ("riz", 64, NONE), ("eiz", 32, NONE)];
    let special = special.map(|(name, bits, word)| register(name.into(), Kind::Memory, bits, word));
    general.chain(high).chain(vectors).chain(mm).chain(special)
}

/// The register with this name, in any letter case.
pub fn register(name: &str) -> Option<Register> {
    static ALL: LazyLock<FxHashMap<u64, Register>> = LazyLock::new(|| {
        let top = ("st".to_owned(), Register { kind: Kind::Stack, bits: 0, value: 0 });
        registers().chain([top]).filter_map(|(name, register)| Some((key(&name)?, register))).collect()
    });
    ALL.get(&key(name)?).copied()
}

/// A name that is short enough for a register, in lower case, as one number.
fn key(name: &str) -> Option<u64> {
    (name.len() <= 5).then(|| name.bytes().fold(1, |key, byte| key << 8 | u64::from(byte.to_ascii_lowercase())))
}

pub const SEGMENTS: [&str; 7] = ["", "es", "cs", "ss", "ds", "fs", "gs"];

pub fn segment(name: &str) -> Option<Segment> {
    (1..7).find(|&index| SEGMENTS[index].eq_ignore_ascii_case(name)).map(|index| Segment::ALL[index])
}

/// The first of each width is printed.
#[rustfmt::skip]
pub const SIZES: [(&str, u16); 11] = [
    ("byte", 8), ("word", 16), ("dword", 32), ("qword", 64), ("tbyte", 80), ("xmmword", 128), ("ymmword", 256),
    ("mmword", 64), ("xword", 80), ("tword", 80), ("oword", 128),
];

pub fn prefix(name: &str) -> Option<u8> {
    Some(match name {
        "lock" => 0xf0,
        "rep" | "repe" | "repz" | "xrelease" => 0xf3,
        "repne" | "repnz" | "xacquire" | "bnd" => 0xf2,
        "notrack" => 0x3e,
        "data16" => 0x66,
        "addr32" => 0x67,
        "rex" => 0x40,
        "rex64" | "rex.w" => 0x48,
        _ => return segment(name)?.prefix(),
    })
}

/// What the immediate of `cmpps` and its kin asks. Without VEX there are only the first eight.
#[rustfmt::skip]
pub const PREDICATES: [&str; 32] = [
    "eq", "lt", "le", "unord", "neq", "nlt", "nle", "ord", "eq_uq", "nge", "ngt", "false", "neq_oq", "ge", "gt", "true",
    "eq_os", "lt_oq", "le_oq", "unord_s", "neq_us", "nlt_uq", "nle_uq", "ord_s", "eq_us", "nge_uq", "ngt_uq",
    "false_os", "neq_os", "ge_oq", "gt_oq", "true_us",
];

/// The full names of the first sixteen.
#[rustfmt::skip]
pub const FULL_PREDICATES: [&str; 16] = [
    "eq_oq", "lt_os", "le_os", "unord_q", "neq_uq", "nlt_us", "nle_us", "ord_q", "eq_uq", "nge_us", "ngt_us",
    "false_oq", "neq_oq", "ge_os", "gt_os", "true_uq",
];
