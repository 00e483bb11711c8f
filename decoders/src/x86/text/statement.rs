//! A statement: its prefixes, its mnemonic and its operands.

use super::choose::{Choice, Miss, Request};
use super::explain::explain;
use super::mnemonics::{self, Spelling};
use super::names::{self, Register};
use super::written::{Operand, Written};
use super::{ATT, INTEL, att, intel};
use crate::text::{Cause, Parser, Problem, did_you_mean, quoted};
use crate::x86::{Detail, Kind, Prefixes, Segment, X86_64, op};
use crate::{Encoding, Insn};

const MAX_OPERANDS: usize = 4;

/// Reads an instruction with the prefixes that can be part of it. With any other, it is left for [`prefixed`].
pub fn instruction(first: &str, parser: &mut Parser, insns: &mut Vec<Insn>) -> Option<Result<(), Problem>> {
    let (start, is_intel, here) = (parser.at, parser.syntax == INTEL, parser.symbols.here);
    let (prefixes, segment) = (Prefixes::empty(), Segment::Default);
    let mut request = Request { operands: &[], is_intel, here, prefixes, size_16: false, narrow: false, segment };
    let mut name = std::borrow::Cow::from(first);
    let done = loop {
        if let Some(spellings) = mnemonics::spellings(&name, parser.syntax) {
            break read(request, &name, spellings, parser, insns).transpose();
        }
        if !fold(&name, &mut request) {
            break None;
        }
        name = parser.word().to_ascii_lowercase().into();
    };
    if done.is_none() {
        parser.rewind(start);
    }
    done
}

/// Adds the prefix `name` to `request`, if it is one that an instruction can hold and is not there yet.
fn fold(name: &str, request: &mut Request) -> bool {
    let mut add = |prefix, rivals| {
        let is_new = !request.prefixes.intersects(rivals);
        request.prefixes |= prefix;
        is_new
    };
    match (names::prefix(name), names::segment(name)) {
        (_, Some(segment)) => std::mem::replace(&mut request.segment, segment) == Segment::Default,
        (Some(0xf0), _) => add(Prefixes::LOCK, Prefixes::LOCK),
        (Some(0xf3), _) => add(Prefixes::REP, Prefixes::REP | Prefixes::REPNE),
        (Some(0xf2), _) => add(Prefixes::REPNE, Prefixes::REP | Prefixes::REPNE),
        (Some(0x3e), _) => add(Prefixes::NOTRACK, Prefixes::NOTRACK),
        (Some(0x66), _) => !std::mem::replace(&mut request.size_16, true),
        (Some(0x67), _) => !std::mem::replace(&mut request.narrow, true),
        _ => false,
    }
}

/// Appends prefixes as the bytes that they are, and any instruction after them.
pub fn prefixed(first: &str, parser: &mut Parser, code: &mut Vec<u8>) -> Option<Result<(), Problem>> {
    let (mut name, mut at) = (first.to_owned(), parser.at - first.len());
    if names::prefix(first).is_none() {
        let is_att = parser.syntax == INTEL && mnemonics::spellings(first, ATT).is_some();
        return is_att.then(|| Err(Problem::new(at, intel::IS_ATT)));
    }
    while let Some(prefix) = names::prefix(&name) {
        code.push(prefix);
        parser.symbols.here = parser.symbols.here.wrapping_add(1);
        if parser.peek().is_none() {
            return Some(Ok(()));
        }
        (at, name) = (parser.at, parser.word().to_ascii_lowercase());
    }
    let mut insns = Vec::new();
    let read = instruction(&name, parser, &mut insns).unwrap_or_else(|| {
        let hint = did_you_mean(&name, mnemonics::all());
        Err(Problem::new(at, format!("expected an instruction after the prefix, found {}{hint}", quoted(&name))))
    });
    Some(read.and_then(|()| {
        insns.into_iter().try_for_each(|mut insn| {
            // Only the assembler itself can let a branch grow.
            if insn.length() == 0 && matches!(Detail::of(insn.form).operation, op::Jmp | op::Jcc) {
                insn.form = mnemonics::longest_branch(insn.form);
            }
            X86_64::encode(&insn, code).map_err(|error| Problem::new(at, error.to_string()))
        })
    }))
}

fn operands(parser: &mut Parser) -> Result<Vec<Operand>, Problem> {
    let mut operands = Vec::with_capacity(MAX_OPERANDS);
    while parser.peek().is_some() {
        if !operands.is_empty() {
            parser.expect(b',')?;
        }
        let (start, before) = (parser.position(), std::mem::take(&mut parser.symbols.uses));
        if operands.len() == MAX_OPERANDS {
            return Err(Problem::new(start, format!("no instruction has more than {MAX_OPERANDS} operands")));
        }
        let written = if parser.syntax == INTEL { intel::operand(parser) } else { att::operand(parser) };
        let is_unsettled = parser.symbols.uses.address || parser.symbols.uses.later_symbol;
        parser.symbols.uses.add(before);
        let written = written.map_err(|problem| with_hint(problem, parser))?;
        operands.push(Operand { written, start, end: parser.at, is_unsettled });
    }
    Ok(operands)
}

/// An undefined symbol is often a mistyped register.
fn with_hint(problem: Problem, parser: &mut Parser) -> Problem {
    if !matches!(problem.cause, Cause::Undefined) {
        return problem;
    }
    parser.rewind(problem.at);
    let (typed, registers) = (parser.word(), names::registers().map(|(name, _)| name).collect::<Vec<_>>());
    let hint = did_you_mean(typed, registers.iter().map(String::as_str));
    Problem::new(problem.at, format!("{}{hint}", problem.message(parser.source)))
}

/// It is `None` where a prefix cannot be part of the instruction.
fn read(
    request: Request,
    name: &str,
    mut spellings: &'static [Spelling],
    parser: &mut Parser,
    insns: &mut Vec<Insn>,
) -> Result<Option<()>, Problem> {
    let at = parser.position();
    let (mut operands, operation) = (operands(parser)?, Detail::of(spellings[0].form).operation);
    if !request.is_intel && operation != op::Enter {
        operands.reverse();
    }
    let second = Written::Register(Register { kind: Kind::Stack, bits: 80, value: 1 });
    let second = Operand { written: second, start: at, end: at, is_unsettled: false };
    let named = |name: &str| mnemonics::spellings(name, parser.syntax);
    match (operation, &operands[..]) {
        (op::Fadd | op::Fmul | op::Fsub | op::Fsubr | op::Fdiv | op::Fdivr, []) => {
            spellings = named(&format!("{name}p")).unwrap_or(spellings);
            operands.push(second);
        }
        (op::Fcom | op::Fucom | op::Fcomi | op::Fucomi | op::Fxch, []) if !name.ends_with("pp") => {
            operands.push(second)
        }
        (
            op::Fcom | op::Fucom | op::Fxch,
            &[Operand { written: Written::Register(Register { kind: Kind::Stack, value: 0, .. }), .. }, other],
        ) => operands = vec![other],
        (op::ImulWide, &[first, Operand { written: Written::Immediate(_), .. }]) => operands.insert(0, first),
        (op::ImulWide, &[first, Operand { written: Written::Bare(value), .. }])
            if request.is_intel && !value.is_address() =>
        {
            operands.insert(0, first);
        }
        (op::Int, [Operand { written: Written::Immediate(value) | Written::Bare(value), is_unsettled: false, .. }])
            if value.number == 3 =>
        {
            (spellings, operands) = (named("int3").unwrap_or(spellings), Vec::new());
        }
        _ => {}
    }

    let request = Request { operands: &operands, ..request };
    let mut choice = request.choose(spellings);
    if let (op::Xchg | op::Test, &[one, other]) = (operation, &operands[..]) {
        // Both orders mean the same. For two registers, other assemblers put the first of `xchg` in the reg field.
        let swapped = Request { operands: &[other, one], ..request }.choose(spellings);
        let is_short = |insn: &Insn| !Detail::of(insn.form).opcode.has_modrm;
        choice = match (&choice, &swapped) {
            (Choice::Found(insn, _), _) if operation == op::Test || is_short(insn) => choice,
            (Choice::None, _) | (_, Choice::Found(..)) if !matches!(swapped, Choice::None) => swapped,
            _ => choice,
        };
    }
    match choice {
        Choice::Found(insn, spelling) => {
            let wait = named("wait").filter(|_| spelling.waits).map(|wait| Insn::new(wait[0].form, &[]));
            if wait.is_some() && insn.length() == 0 && is_near_code(&insn) {
                let mut moved = insn;
                moved.values[2] -= 1;
                insns.extend(wait.into_iter().chain([moved]));
            } else {
                insns.extend(wait.into_iter().chain([insn]));
            }
            Ok(Some(()))
        }
        Choice::Ambiguous => {
            let remedy = if request.is_intel { "such as `dword ptr`" } else { "as a suffix" };
            Err(Problem::new(at, format!("{} needs the size of its memory, {remedy}", quoted(name))))
        }
        Choice::None if spellings.iter().any(|&one| matches!(request.apply(one), Err(Miss::Prefix))) => Ok(None),
        Choice::None => Err(explain(&request, name, spellings, parser.source, at)),
    }
}

/// Whether its first operand is counted from its own address.
fn is_near_code(insn: &Insn) -> bool {
    let first = Detail::of(insn.form).args().first();
    first.is_some_and(|arg| arg.kind == Kind::Memory && arg.memory(insn).base == crate::x86::registers::RIP)
}
