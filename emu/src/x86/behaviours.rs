//! What an instruction shows before it runs.

use decoders::x86::registers::{NONE, RIP, ymm};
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
        behaviours.set(Behaviours::INDEX_4, memory.index == ymm(4));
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
    behaviours.set(Behaviours::OVERLONG, insn.is_none() && bytes.len() >= X86_64::MAX_LENGTH);
    behaviours | insn.map_or_else(Behaviours::empty, |insn| of_idle_prefixes(insn, bytes, prefixes))
}

fn of_idle_prefixes(insn: &Insn, bytes: &[u8], prefixes: &[u8]) -> Behaviours {
    let is_same = |other: Vec<u8>| {
        X86_64::decode(&other).is_ok_and(|other| (other.form.id, other.values) == (insn.form.id, insn.values))
    };
    let (rest, mut behaviours) = (&bytes[prefixes.len()..], Behaviours::empty());
    let is_idle = |prefix: u8| {
        let stays = |&(at, other): &(usize, u8)| other != prefix && (other >> 4 != 4 || at + 1 == prefixes.len());
        let others: Vec<_> = prefixes.iter().copied().enumerate().filter(stays).map(|(_, other)| other).collect();
        // A stray REX is ignored, and keeps the length, which an address may count from.
        let padding = vec![0x40; if others.is_empty() { 0 } else { prefixes.len() - others.len() }];
        prefixes.contains(&prefix) && is_same([&padding, &others, rest].concat())
    };
    let selectors = || [0x66, 0xf2, 0xf3].into_iter().filter(|selector| prefixes.contains(selector));
    behaviours.set(Behaviours::RIVAL_PREFIXES, selectors().count() > 1 && selectors().any(is_idle));

    let Some((&rex, earlier)) = prefixes.split_last().filter(|(last, _)| *last >> 4 == 4) else { return behaviours };
    let is_idle_bit = |bit: u8| rex & bit != 0 && is_same([earlier, &[rex & !bit], rest].concat());
    let is_mmx = Detail::of(insn.form).args().iter().any(|arg| arg.kind == x86::Kind::Mm);
    behaviours.set(Behaviours::OVERRIDDEN_SIZE, rex & REX_W != 0 && is_idle(0x66));
    behaviours.set(
        Behaviours::IDLE_REX,
        is_idle_bit(REX_R)
            || is_mmx && is_idle_bit(REX_B)
            || insn.form.extensions.contains(&"X87") && is_idle_bit(REX_W)
            || insn.form.operands.len() < 2 && is_idle(rex),
    );
    behaviours
}
