//! x86 assembly, in Intel's syntax and in AT&T's.

mod att;
mod choose;
mod explain;
mod intel;
mod mnemonics;
mod names;
mod print;
mod same;
mod statement;
mod written;

use super::{Detail, Kind, X86_64, encode};
use crate::text::{Line, Parser, Problem, Spellings};
use crate::{Encoding, Form, Insn, OperandError, Options, Style, Syntax, assemble};

/// Positions in [`Syntax::SYNTAXES`]. The others are AT&T's too.
const INTEL: usize = 0;
const ATT: usize = 1;

/// Both syntaxes. A row's text depends on too much for the shared templates.
pub struct Vocabulary;

impl Spellings for Vocabulary {
    fn mnemonics(&self) -> impl Iterator<Item = &str> {
        mnemonics::all()
    }

    fn forms_named(&self, name: &str) -> Vec<&'static Form> {
        mnemonics::forms_named(name)
    }

    #[inline(always)]
    fn write(&self, insn: &Insn, style: Style, line: &mut Line) {
        print::write(insn, style, line);
    }

    fn parse(
        &self,
        mnemonic: &str,
        parser: &mut Parser,
        insns: &mut Vec<Insn>,
        _: bool,
    ) -> Option<Result<(), Problem>> {
        statement::instruction(mnemonic, parser, insns)
    }
}

impl Syntax for X86_64 {
    const COMMENT: &'static str = "#";
    const SYNTAXES: &'static [&'static str] = &["intel", "att", "gnu"];
    const SYNONYMS: &'static [(&'static str, &'static str)] =
        &[(".word", ".2byte"), (".value", ".2byte"), (".align", ".balign")];
    const ELF_MACHINE: u16 = 62;

    type Settings = ();
    type Vocabulary = Vocabulary;

    #[inline]
    fn vocabulary() -> &'static Vocabulary {
        &Vocabulary
    }

    fn directive(name: &str, parser: &mut Parser, (): &mut (), code: &mut Vec<u8>) -> Option<Result<(), Problem>> {
        match name {
            ".intel_syntax" => parser.syntax = INTEL,
            ".att_syntax" => parser.syntax = ATT,
            ".code64" => return Some(Ok(())),
            _ => return statement::prefixed(name, parser, code),
        }
        let (what, usual) = if parser.syntax == INTEL { ("`noprefix`", "noprefix") } else { ("`prefix`", "prefix") };
        Some(parser.peek().map_or(Ok(()), |_| parser.one_of(what, &[usual]).map(drop)))
    }

    fn select(insn: &Insn, (): &(), at_least: usize, code: &mut Vec<u8>) -> Result<(), OperandError> {
        let (short, detail) = (encode::shortest(insn), Detail::of(insn.form));
        // A number in the text has settled the length already.
        let may_grow = insn.length() == 0 && detail.args().first().is_some_and(|arg| arg.kind == Kind::Target);
        if may_grow && !short.is_ok_and(|bytes| bytes.length >= at_least) {
            let mut long = *insn;
            long.form = mnemonics::longest_branch(insn.form);
            return Self::encode(&long, code);
        }
        encode::append(insn, short, code)
    }

    fn pad(length: usize, code: &mut Vec<u8>) {
        // The manuals' `nop` of each length.
        #[rustfmt::skip]
        const NOPS: [&[u8]; 11] = [
            b"", b"\x90", b"\x66\x90", b"\x0f\x1f\0", b"\x0f\x1f\x40\0", b"\x0f\x1f\x44\0\0", b"\x66\x0f\x1f\x44\0\0",
            b"\x0f\x1f\x80\0\0\0\0", b"\x0f\x1f\x84\0\0\0\0\0", b"\x66\x0f\x1f\x84\0\0\0\0\0",
            b"\x66\x2e\x0f\x1f\x84\0\0\0\0\0",
        ];
        code.extend(NOPS[10].repeat(length / 10).iter().chain(NOPS[length % 10]));
    }

    fn same(one: &Insn, other: &Insn) -> bool {
        same::same(one, other)
    }

    fn other_expansion(insns: &[Insn], code: &[u8]) -> Option<usize> {
        let ([ours], theirs) = (insns, Self::decode(code).ok()?) else { return None };
        (same::nearly_commutes(ours) && same::is_commuted(ours, &theirs)).then(|| theirs.length())
    }

    fn is_usual(insn: &Insn, bytes: &[u8]) -> bool {
        assemble::<Self>(&Self::text(insn), &Options::default()).is_ok_and(|assembled| assembled.code == bytes)
    }
}

/// Text counts distances from the end of an instruction, so it needs a length even where none was decoded.
#[inline]
fn length(insn: &Insn) -> i64 {
    match insn.length() {
        0 => encode::shortest(insn).map_or(0, |bytes| bytes.length as i64),
        length => length as i64,
    }
}
