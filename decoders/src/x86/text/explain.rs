//! Why no form takes a statement's operands.

use super::choose::{Miss, Request, written_bits};
use super::mnemonics::Spelling;
use super::names;
use crate::text::{Problem, quoted};
use crate::x86::detail::Place;
use crate::x86::encode::Refusal;
use crate::x86::{Arg, Detail, Kind};

/// The higher, the likelier that this is the form that was meant.
fn rank(miss: Miss) -> (usize, u8) {
    match miss {
        Miss::Count => (0, 0),
        Miss::Kind(position, _) => (position, 1),
        Miss::Range(position, _) => (position, 2),
        Miss::Refused(_) | Miss::Prefix => (usize::MAX, 0),
    }
}

pub fn explain(request: &Request, name: &str, spellings: &[Spelling], source: &str, at: usize) -> Problem {
    let misses: Vec<_> = spellings.iter().filter_map(|&one| Some((request.apply(one).err()?, one))).collect();
    let nearest = misses.iter().map(|&(miss, _)| rank(miss)).max();
    let (name, mut misses) = (quoted(name), misses.iter().filter(|(miss, _)| Some(rank(*miss)) == nearest).peekable());
    let position = match misses.peek().map_or(Miss::Count, |(miss, _)| *miss) {
        Miss::Kind(position, _) | Miss::Range(position, _) => position,
        Miss::Refused(refusal) => return Problem::new(at, why_refused(refusal)),
        Miss::Count | Miss::Prefix => {
            let mut counts: Vec<_> = spellings.iter().map(written_count).collect();
            counts.sort();
            let plural = if counts.iter().all(|&count| count == 1) { "" } else { "s" };
            let counts = either(counts.iter().map(usize::to_string));
            return Problem::new(at, format!("{name} takes {counts} operand{plural}, not {}", request.operands.len()));
        }
    };
    let fits = match misses.clone().filter_map(range).max_by_key(|(_, most)| *most) {
        Some((least, most)) => format!("from {least} to {most}"),
        None => either(misses.filter_map(|&(miss, one)| {
            if let Miss::Kind(_, arg) = miss { Some(describe(arg, Detail::of(one.form))) } else { None }
        })),
    };
    let operand = &request.operands[position];
    let number = request.operands.iter().filter(|other| other.start < operand.start).count() + 1;
    let typed = quoted(source[operand.start..operand.end].trim());
    Problem::new(operand.start, format!("operand {number} of {name} cannot be {typed}: it must be {fits}"))
}

fn written_count(spelling: &Spelling) -> usize {
    let args = Detail::of(spelling.form).args().iter().filter(|arg| arg.place != Place::Unwritten);
    args.count() - usize::from(spelling.immediate.is_some())
}

/// The least and the most that a number could have been.
fn range(&(miss, spelling): &(Miss, Spelling)) -> Option<(i64, i64)> {
    let (Miss::Range(_, arg), detail) = (miss, Detail::of(spelling.form)) else { return None };
    let half = 1 << (if arg.kind == Kind::Memory { 32 } else { arg.bits.min(32) } - 1);
    Some(match arg.place {
        Place::Fixed => (1, 1),
        _ if arg.kind == Kind::Immediate && written_bits(arg, detail) == arg.bits.into() => (-half, 2 * half - 1),
        _ => (-half, half - 1),
    })
}

fn describe(arg: &Arg, detail: &Detail) -> String {
    let fixed = i64::from(detail.signature.recipes[usize::from(arg.position)].bias);
    let name = |bits| {
        let is_it = |(_, it): &(_, names::Register)| it.value == fixed && it.bits == bits && it.kind != Kind::Memory;
        names::registers().find(is_it).map_or_else(|| "st".into(), |(name, _)| name)
    };
    match (arg.kind, arg.place) {
        (Kind::Pointer, _) => format!("{} bits at `{}`", arg.bits, name(64)),
        (Kind::Immediate, _) => "a number".into(),
        (Kind::Target, _) => "a label".into(),
        (_, Place::Fixed) => format!("`{}`", name(arg.bits)),
        (_, Place::Gathered { wide }) => {
            format!("memory whose index is one of the {}mm registers", if wide { 'y' } else { 'x' })
        }
        (Kind::Memory, _) if arg.bits == 0 || arg.bits > 256 => "memory".into(),
        (Kind::Memory, _) => format!("memory of {} bits", arg.bits),
        (Kind::General, _) => format!("a register of {} bits", arg.bits),
        (Kind::Stack, _) => "`st(i)`".into(),
        (Kind::Mm, _) => "an mm register".into(),
        (Kind::Xmm, _) => "an xmm register".into(),
        (Kind::Ymm, _) => "a ymm register".into(),
    }
}

/// The distinct `choices`, with commas and an "or".
fn either(choices: impl Iterator<Item = String>) -> String {
    let mut distinct = Vec::new();
    choices.for_each(|choice| distinct.extend((!distinct.contains(&choice)).then_some(choice)));
    let last = distinct.pop().unwrap_or_default();
    if distinct.is_empty() { last } else { format!("{} or {last}", distinct.join(", ")) }
}

fn why_refused(refusal: Refusal) -> &'static str {
    match refusal {
        Refusal::HighByteWithRex => "`ah`, `ch`, `dh` and `bh` cannot be in an instruction that needs a REX prefix",
        Refusal::MixedAddressSizes => "both addresses must have registers of the same width",
        Refusal::SameVectors => "a gather's destination, index and mask must be three different registers",
        Refusal::TooLong => "the instruction would have more than 15 bytes",
        Refusal::Unfit | Refusal::IndexWithRip => "these operands have no encoding",
    }
}
