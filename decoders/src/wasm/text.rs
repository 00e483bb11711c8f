//! The text format, which `wast` reads.

use std::ops::Range;

use wast::Wat;
use wast::lexer::{Lexer, TokenKind};
use wast::parser::{self, ParseBuffer};

use super::{Instruction, Malformed, Module, op};
use crate::AsmError;
use crate::text::printable;

/// Deeper blocks are indented no further, so that a listing grows only as its code does.
const MAX_INDENT: usize = 32;

/// The text of a file, as editors save it.
pub fn source(bytes: &[u8]) -> Result<&str, AsmError> {
    str::from_utf8(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)).map_err(|error| AsmError {
        line: 1 + bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count(),
        column: 1,
        message: "this is not UTF-8 text; save the file as UTF-8".into(),
    })
}

pub fn buffer(text: &str) -> Result<ParseBuffer<'_>, wast::Error> {
    let mut lexer = Lexer::new(text);
    // The specification allows any character in a name.
    lexer.allow_confusing_unicode(true);
    ParseBuffer::new_with_lexer(lexer)
}

pub fn locate(error: &wast::Error, text: &str) -> AsmError {
    let (line, column) = error.span().linecol_in(text);
    AsmError { line: line + 1, column: column + 1, message: printable(&error.message()).into() }
}

/// Whether `text` starts as a module or one of its fields does, and not as instructions do.
pub fn is_module(text: &str) -> bool {
    const KEYWORDS: [&str; 11] =
        ["module", "type", "import", "func", "table", "memory", "global", "export", "start", "elem", "data"];
    let lexer = Lexer::new(text);
    let is_blank = |kind| matches!(kind, TokenKind::Whitespace | TokenKind::LineComment | TokenKind::BlockComment);
    let mut words =
        lexer.iter(0).map_while(Result::ok).filter(|token| !is_blank(token.kind)).map(|token| token.src(text));
    words.next() == Some("(") && words.next().is_some_and(|word| KEYWORDS.contains(&word))
}

/// The binary of a module, which need not be valid.
pub fn assemble_module(text: &str) -> Result<Vec<u8>, AsmError> {
    let binary = || parser::parse::<Wat>(&buffer(text)?)?.encode();
    binary().map_err(|error| locate(&error, text))
}

/// The bytes of some instructions.
pub fn assemble_code(text: &str) -> Result<Vec<u8>, AsmError> {
    // The `nop` keeps what follows from being read as the function's type or locals.
    let last_line = text.lines().count().max(1);
    let binary = assemble_module(&format!("(module (func nop\n{text}\n))"))
        .map_err(|error| AsmError { line: (error.line - 1).clamp(1, last_line), ..error })?;
    let refusal = |message| AsmError { line: 1, column: 1, message };
    match &Module::parse(&binary.into()).map_err(|error| refusal(error.message))?.functions[..] {
        [function] if let [_nop, code @ .., _end] = &function.code[..] => Ok(code.to_vec()),
        _ => Err(refusal("these are not just instructions".into())),
    }
}

/// A line for each instruction of `code`, with where it lies, indented as its blocks nest.
pub fn lines(code: &[u8]) -> impl Iterator<Item = (Range<usize>, Result<String, Malformed>)> {
    let (mut rest, mut depth) = (code, 0_usize);
    std::iter::from_fn(move || {
        let offset = code.len() - rest.len();
        rest.first()?;
        let line = Instruction::decode(&mut rest).inspect_err(|_| rest = &[]).map(|instruction| {
            let outer = depth.saturating_sub(matches!(instruction.op, op::Else | op::End).into());
            depth = outer + usize::from(matches!(instruction.op, op::Block | op::Loop | op::If | op::Else));
            format!("{:1$}{instruction}", "", 2 * outer.min(MAX_INDENT))
        });
        Some((offset..code.len() - rest.len(), line))
    })
}
