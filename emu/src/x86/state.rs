//! The names of x86-64's state. `decoders::x86::registers` numbers its words.

use std::sync::LazyLock;

use decoders::x86::registers::{FS_BASE, GS_BASE, MM0, MXCSR, NAMES, RFLAGS, X87, mm, ymm};

use super::x87::status::{C0, C1, C2, C3, RESERVED_CONTROLS, STACK_FAULT, STATUS_SHIFT, SUMMARY, TAGS, TOP};
use crate::{Register, Registers, Stack};

pub const CF: u64 = 1;
pub const PF: u64 = 1 << 2;
pub const AF: u64 = 1 << 4;
pub const ZF: u64 = 1 << 6;
pub const SF: u64 = 1 << 7;
pub const TF: u64 = 1 << 8;
pub const DF: u64 = 1 << 10;
pub const OF: u64 = 1 << 11;
pub const AC: u64 = 1 << 18;
pub const STATUS_FLAGS: u64 = CF | PF | AF | ZF | SF | OF;
/// All that a program can change, with NT and ID.
pub const USER_FLAGS: u64 = STATUS_FLAGS | TF | DF | AC | 1 << 14 | 1 << 21;
/// Bit 1 and IF, which are set for every process, and so are no part of the state.
pub const FIXED_FLAGS: u64 = 0x202;

pub const DEFAULT_MXCSR: u64 = 0x1f80;
pub const DEFAULT_FCW: u64 = 0x37f;

const FTW: Register = Register::new("ftw", X87, TAGS);
static STACK: Stack = Stack { word: MM0, top: Register::new("top", X87, TOP), occupied: FTW };

pub(super) fn reset() -> Registers {
    let mut registers = Registers([0; _]);
    (registers[MXCSR], registers[X87]) = (DEFAULT_MXCSR, DEFAULT_FCW);
    registers
}

pub(super) static REGISTERS: LazyLock<Vec<Register>> = LazyLock::new(|| {
    let numbered = |stem: &str, number: u8| &*format!("{stem}{number}").leak();
    let mut all: Vec<_> = (0..).zip(NAMES).map(|(word, name)| Register::new(name, word, !0)).collect();
    let flags = [("cf", CF), ("pf", PF), ("af", AF), ("zf", ZF), ("sf", SF), ("tf", TF), ("df", DF), ("of", OF)];
    let flags = flags.into_iter().chain([("nt", 1 << 14), ("ac", AC), ("id", 1 << 21)]);
    all.extend(flags.map(|(name, mask)| Register::new(name, RFLAGS, mask)));
    all.extend([
        Register::new("rflags", RFLAGS, USER_FLAGS).unshifted().with_ones(FIXED_FLAGS),
        Register::new("fs_base", FS_BASE, !0),
        Register::new("gs_base", GS_BASE, !0),
        Register::new("mxcsr", MXCSR, 0xffff),
        Register::new("fcw", X87, 0xffff),
        Register::new("fsw", X87, 0xffff << 16),
        FTW,
        STACK.top,
        Register::new("fcw_reserved", X87, RESERVED_CONTROLS).unshifted(),
        Register::new("fsw_sf", X87, STACK_FAULT),
        Register::new("fsw_summary", X87, SUMMARY),
    ]);
    all.extend([("c0", C0), ("c1", C1), ("c2", C2), ("c3", C3)].map(|(name, mask)| Register::new(name, X87, mask)));
    for (bit, flag) in ["ie", "de", "ze", "oe", "ue", "pe"].into_iter().enumerate() {
        all.push(Register::new(format!("mxcsr_{flag}").leak(), MXCSR, 1 << bit));
        all.push(Register::new(format!("fsw_{flag}").leak(), X87, 1 << bit << STATUS_SHIFT));
    }
    all.extend((0..16).map(|number| Register::wide(numbered("ymm", number), ymm(number), 256)));
    all.extend((0..16).map(|number| Register::wide(numbered("xmm", number), ymm(number), 128)));
    all.extend((0..8).map(|number| Register::wide(numbered("fpr", number), mm(number), 80)));
    all.extend((0..8).map(|number| Register::wide(numbered("mm", number), mm(number), 64)));
    all.extend((0..8).map(|number| Register::wide(numbered("st", number), mm(number), 80).on_stack(&STACK)));
    all
});

/// Also the parts of the general registers, which reports never use.
pub(super) fn named(name: &str) -> Option<Register> {
    let name = name.trim_start_matches('%').replace(['(', ')'], "").to_ascii_lowercase();
    let name = match &*name {
        "eflags" | "flags" => "rflags",
        "st" => "st0",
        name => name,
    };
    let part = |whole: &Register| {
        let stem = &whole.name[1..];
        let names = match (stem.parse::<u8>(), stem.strip_suffix('x')) {
            (Ok(_), _) => ["d", "w", "b", "l"].map(|suffix| format!("r{stem}{suffix}")),
            (_, Some(letter)) => [format!("e{stem}"), stem.into(), format!("{letter}l"), format!("{letter}h")],
            _ => [format!("e{stem}"), stem.into(), format!("{stem}l"), format!("{stem}l")],
        };
        let masks = [0xffff_ffff, 0xffff, 0xff, if name.ends_with('h') { 0xff00 } else { 0xff }];
        let (name, mask) = names.into_iter().zip(masks).find(|(known, _)| known == name)?;
        Some(Register::new(name.leak(), whole.word, mask))
    };
    let whole = REGISTERS.iter().copied().find(|register| register.name == name);
    whole.or_else(|| REGISTERS[..NAMES.len()].iter().find_map(part))
}
