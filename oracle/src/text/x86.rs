//! x86-64 for the text oracles.

use std::borrow::Cow;

use capstone::{Arch, Capstone, CsResult, Mode, NO_EXTRA_MODE};
use decoders::x86::{Detail, Kind, Prefixes, X86_64, op, split_prefixes};
use decoders::{Encoding, Insn, Syntax};
use emu::Behaviours;

use super::Dialect;

impl Dialect for X86_64 {
    const CSTOOL: &'static [&'static str] = &["x64", "x64att"];
    const LLVM_ARGUMENTS: &'static [&'static str] =
        &["-triple=x86_64", "-x86-asm-syntax=intel", "-output-asm-variant=1"];
    const SECOND_SYNTAX: Option<(&'static [&'static str], capstone::Syntax)> =
        Some((&["-x86-asm-syntax=att", "-output-asm-variant=0"], capstone::Syntax::Att));
    const HAS_SYNONYMS: bool = true;

    fn capstone() -> CsResult<Capstone> {
        Capstone::new_raw(Arch::X86, Mode::Mode64, NO_EXTRA_MODE, None)
    }

    fn is_foreign(bytes: &[u8], text: &str) -> bool {
        let (prefixes, rest) = split_prefixes(bytes);
        match (Self::decode(bytes), rest) {
            (Ok(insn), _) if is_unofficial(&insn, rest) => true,
            // AMD makes such a branch one of 16 bits, and Intel does not.
            (Ok(insn), _) => {
                is_branch(&insn) && prefixes.contains(&0x66) && prefixes.last().is_some_and(|last| last & 0xf8 != 0x48)
            }
            // EVEX, XOP and REX2; segment, control and debug registers; far transfers.
            (
                _,
                [0x62 | 0x8f | 0xd5 | 0x8c | 0x8e | 0xca | 0xcb, ..]
                | [0x0f, 0x20..=0x23 | 0xa0 | 0xa1 | 0xa8 | 0xa9, ..],
            ) => true,
            (_, [0xff, modrm, ..]) => matches!(modrm >> 3 & 7, 3 | 5),
            // VAES and VPCLMULQDQ.
            _ => text.contains("ymm") && (text.starts_with("vaes") || text.starts_with("vpclmul")),
        }
    }

    fn may_be_refused(insn: &Insn, bytes: &[u8]) -> bool {
        is_unofficial(insn, split_prefixes(bytes).1) || Self::is_foreign(bytes, "") && !is_branch(insn)
    }

    fn llvm_assembles(insn: &Insn) -> bool {
        let detail = Detail::of(insn.form);
        let is_unspelled = match detail.operation {
            op::Movzx | op::Movsx => detail.size <= detail.args()[1].bits,
            op::Mov if insn.form.mnemonic == "movabs" => {
                detail.args().iter().any(|arg| arg.kind == Kind::Memory && arg.memory(insn).narrow)
            }
            op::Bswap | op::Enter | op::Leave | op::Fldenv | op::Fnstenv | op::Frstor | op::Fnsave => detail.size == 16,
            op::Push => detail.size == 16 && detail.args()[0].kind == Kind::Immediate,
            op::Pcmpestri | op::Pcmpestrm => detail.size == 64,
            _ => matches!(insn.form.mnemonic, "fneni" | "fndisi" | "fnsetpm" | "fstpnce"),
        };
        !is_unspelled && !has_target(insn)
    }

    fn oddities(bytes: &[u8]) -> Behaviours {
        let (prefixes, rest) = split_prefixes(bytes);
        let positions = (0..prefixes.len()).filter(|&at| is_modifier(prefixes[at]));
        let mut shorter = positions.filter_map(|at| Self::decode(&[&bytes[..at], &bytes[at + 1..]].concat()).ok());
        let Ok(insn) = Self::decode(bytes) else {
            let (is_locked, is_vex) = (prefixes.contains(&0xf0), matches!(rest, [0xc4 | 0xc5, ..]));
            let is_misplaced = shorter.next().is_some() || is_locked || is_vex && !prefixes.is_empty();
            return holding([
                (is_misplaced, Behaviours::MISPLACED_PREFIX),
                (is_locked, Behaviours::LOCKED),
                (is_vex, Behaviours::VEX),
            ]);
        };
        let (detail, mut usual) = (Detail::of(insn.form), Vec::new());
        _ = Self::encode(&insn, &mut usual);
        let is_string = detail.args().iter().any(|arg| arg.kind == Kind::Pointer);
        holding([
            (usual != bytes, Behaviours::UNUSUAL_ENCODING),
            (
                from_modifier(bytes) != from_modifier(&usual) && from_modifier(bytes).len() > 1,
                Behaviours::REORDERED_PREFIXES,
            ),
            (shorter.any(|other| Self::same(&insn, &other)), Behaviours::REDUNDANT_PREFIX),
            (
                !is_string && detail.prefixes(&insn).intersects(Prefixes::REP | Prefixes::REPNE),
                Behaviours::ELISION_HINT,
            ),
            (prefixes.contains(&0x67), Behaviours::NARROW_ADDRESS),
        ])
    }

    /// Capstone gives a target's address, and may write `ptr` without a size.
    fn translate_capstone(bytes: &[u8], text: String) -> String {
        let relative = || {
            let (start, target) =
                text.rsplit_once(' ').filter(|_| Self::decode(bytes).is_ok_and(|insn| has_target(&insn)))?;
            let address = u64::from_str_radix(target.trim_start_matches("0x"), 16).ok()?;
            Some(format!("{start} {}", address.wrapping_sub(bytes.len() as u64) as i64))
        };
        match text.split_once(" ptr ") {
            Some((start, rest)) if !start.ends_with("word") && !start.ends_with("byte") => format!("{start} {rest}"),
            _ => relative().unwrap_or(text),
        }
    }

    /// The manual's `pushf` has 16 bits, and an assembler's has 64.
    fn respell(text: &str) -> Cow<'_, str> {
        if text.trim_end().ends_with("pushf") || text.trim_end().ends_with("popf") {
            format!("{}w", text.trim_end()).into()
        } else {
            text.into()
        }
    }
}

fn holding<const COUNT: usize>(conditions: [(bool, Behaviours); COUNT]) -> Behaviours {
    conditions.into_iter().filter_map(|(holds, behaviour)| holds.then_some(behaviour)).collect()
}

/// Whether `prefix` can change a size or make another instruction.
fn is_modifier(prefix: u8) -> bool {
    matches!(prefix, 0x66 | 0x67 | 0xf2 | 0xf3)
}

/// The legacy prefixes, from the first that is a modifier.
fn from_modifier(bytes: &[u8]) -> Vec<u8> {
    let prefixes = split_prefixes(bytes).0.iter().copied();
    prefixes.skip_while(|&prefix| !is_modifier(prefix)).filter(|prefix| prefix >> 4 != 4).collect()
}

fn has_target(insn: &Insn) -> bool {
    Detail::of(insn.form).args().iter().any(|arg| arg.kind == Kind::Target)
}

fn is_branch(insn: &Insn) -> bool {
    has_target(insn) || matches!(Detail::of(insn.form).operation, op::JmpIndirect | op::CallIndirect | op::Ret)
}

/// Whether `insn` is one that processors run and Intel's opcode maps leave blank, or keep for hints of the future.
fn is_unofficial(insn: &Insn, opcode: &[u8]) -> bool {
    match *opcode {
        [0xf6 | 0xf7, modrm, ..] => modrm >> 3 & 7 == 1,
        [0xc0 | 0xc1 | 0xd0..=0xd3, modrm, ..] => modrm >> 3 & 7 == 6,
        [0xd9, 0xd8..=0xdf] | [0xdb, 0xe0 | 0xe1 | 0xe4] | [0xdc, 0xd0..=0xdf] | [0xdd, 0xc8..=0xcf] => true,
        [0xde, 0xd0..=0xd7] | [0xdf, 0xc8..=0xdf] => true,
        [0x0f, 0x18..=0x1e, ..] => insn.form.mnemonic == "nop",
        [0x0f, 0x1f | 0x90..=0x9f, modrm, ..] => modrm >> 3 & 7 != 0,
        _ => false,
    }
}
