//! What an instruction shows before it runs.

use decoders::x86::registers::{NONE, RIP};
use decoders::x86::{self, Detail, Prefixes, Scheme, X86_64, op};
use decoders::{Encoding, Insn};

use crate::Behaviours;

const REX_B: u8 = 1;
const REX_R: u8 = 4;
const REX_W: u8 = 8;

pub fn of_operands(insn: &Insn) -> Behaviours {
    let detail = Detail::of(insn.form);
    let mut behaviours =
        if detail.size <= 64 { Behaviours::width(usize::from(detail.size / 8)) } else { Behaviours::empty() };
    behaviours.set(Behaviours::LOCKED, detail.prefixes(insn).contains(Prefixes::LOCK));
    for arg in detail.args().iter().filter(|arg| matches!(arg.kind, x86::Kind::Memory | x86::Kind::Pointer)) {
        let memory = arg.memory(insn);
        behaviours |= Behaviours::MEMORY_OPERAND;
        behaviours.set(Behaviours::PC_RELATIVE, memory.base == RIP);
        behaviours.set(Behaviours::NARROW_ADDRESS, memory.narrow);
        behaviours.set(Behaviours::ABSOLUTE_ADDRESS, (memory.base, memory.index) == (NONE, NONE));
        behaviours |= if memory.segment.has_base() { Behaviours::SEGMENTED } else { Behaviours::empty() };
    }
    let is_string = detail.args().iter().any(|arg| arg.kind == x86::Kind::Pointer);
    behaviours
        .set(Behaviours::REPEATED, is_string && detail.prefixes(insn).intersects(Prefixes::REP | Prefixes::REPNE));
    behaviours.set(Behaviours::X87, insn.form.extensions.contains(&"X87"));
    behaviours.set(Behaviours::MMX, detail.args().iter().any(|arg| arg.kind == x86::Kind::Mm));
    behaviours
        .set(Behaviours::XMM, detail.args().iter().any(|arg| matches!(arg.kind, x86::Kind::Xmm | x86::Kind::Ymm)));
    let immediate = detail.args().iter().find(|arg| arg.kind == x86::Kind::Immediate).map_or(0, |arg| arg.value(insn));
    let is_high = match detail.operation {
        op::Ret => immediate >= 1 << 15,
        op::Cmpps | op::Cmppd | op::Cmpss | op::Cmpsd => immediate >= if detail.scheme.is_vex() { 32 } else { 8 },
        _ => false,
    };
    behaviours.set(Behaviours::HIGH_IMMEDIATE, is_high);
    behaviours.set(Behaviours::REGISTER_OPERANDS, !behaviours.contains(Behaviours::MEMORY_OPERAND));
    behaviours
}

pub fn of_bytes(insn: Option<&Insn>, bytes: &[u8]) -> Behaviours {
    let (prefixes, rest) = x86::split_prefixes(bytes);
    let mut after_base = prefixes.iter().skip_while(|prefix| !matches!(prefix, 0x64 | 0x65));
    let is_long = matches!(rest, [0xc5, last, ..] | [0xc4, _, last, ..] if last & 4 != 0);
    let mut behaviours = Behaviours::empty();
    behaviours.set(Behaviours::STRAY_REX, prefixes.iter().rev().skip(1).any(|prefix| prefix >> 4 == 4));
    behaviours.set(Behaviours::IGNORED_SEGMENT, after_base.any(|&prefix| prefix < 0x40));
    behaviours.set(
        Behaviours::IGNORED_LENGTH,
        is_long && insn.is_some_and(|insn| Detail::of(insn.form).scheme == Scheme::Vex128),
    );
    behaviours.set(Behaviours::LOCKED, prefixes.contains(&0xf0));
    behaviours.set(Behaviours::VEX, matches!(rest, [0xc4 | 0xc5, ..]));
    // `test` has a second encoding, and the prefetch hints are no-ops with a register.
    let is_unusual =
        matches!(rest, [0xf6 | 0xf7, modrm, ..] if modrm >> 3 & 7 == 1) || matches!(rest, [0x0f, 0x18, 0xc0..0xe0, ..]);
    behaviours.set(Behaviours::UNUSUAL_ENCODING, is_unusual);
    let rex = prefixes.last().filter(|&prefix| prefix >> 4 == 4);
    let selectors = [0x66, 0xf2, 0xf3].map(|prefix| prefixes.contains(&prefix));
    let is_long = rex.is_some_and(|rex| rex & REX_W != 0);
    behaviours
        .set(Behaviours::RIVAL_PREFIXES, matches!(selectors, [true, true, _] | [true, _, true] | [_, true, true]));
    behaviours.set(Behaviours::OVERRIDDEN_SIZE, selectors[0] && is_long);
    behaviours.set(Behaviours::IDLE_REX, rex.and(insn).is_some_and(|insn| is_idle(insn, bytes, prefixes.len() - 1)));
    behaviours
}

/// Whether the REX at `at` changes nothing, or its R bit does not, or beside an MMX register its B bit.
fn is_idle(insn: &Insn, bytes: &[u8], at: usize) -> bool {
    let is_same_with = |prefix: &[u8]| {
        let other = X86_64::decode(&[&bytes[..at], prefix, &bytes[at + 1..]].concat());
        other.is_ok_and(|other| (other.form.id, other.values) == (insn.form.id, insn.values))
    };
    let is_mmx = Detail::of(insn.form).args().iter().any(|arg| arg.kind == x86::Kind::Mm);
    let is_idle = |bit: u8| bytes[at] & bit != 0 && is_same_with(&[bytes[at] & !bit]);
    is_idle(REX_R) || is_mmx && is_idle(REX_B) || insn.form.operands.len() < 2 && is_same_with(&[])
}
