//! Instructions as text: what the syntaxes of all ISAs are made of.

mod alias;
mod error;
mod expression;
mod hex;
mod line;
mod listing;
mod miss;
mod notation;
mod parser;
mod printer;
mod shapes;
mod spelling;
mod spellings;
mod symbols;
mod vocabulary;

pub(crate) use alias::lasting;
pub use alias::{Alias, Pseudo};
pub use error::{AsmError, Cause, Problem, did_you_mean, printable, quoted};
pub use hex::parse_hex;
pub use line::{Line, Lines, Short};
pub use listing::{listing, styled_listing, write_data};
pub use notation::{NUMBER, Notation, Place, Print, TARGET, UNWRITTEN};
pub use parser::Parser;
pub(crate) use parser::short_key;
pub use spellings::Spellings;
pub(crate) use symbols::Symbols;
pub use symbols::Value;
pub use vocabulary::Vocabulary;

use crate::{Encoding, Form, Insn, OperandError};

/// How instructions are printed.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// Whether `addi a0, a1, 0` is `mv a0, a1`.
    pub aliases: bool,
    /// A position in [`Syntax::SYNTAXES`].
    pub syntax: usize,
}

impl Default for Style {
    fn default() -> Self {
        Self { aliases: true, syntax: 0 }
    }
}

/// An ISA's assembly language, as GNU as and `llvm-mc` read it.
pub trait Syntax: Encoding {
    /// What starts a comment. So do `//` and `/*`, and `#` at the start of a statement.
    const COMMENT: &'static str;
    /// The values of `--syntax`. The first is the default.
    const SYNTAXES: &'static [&'static str] = &["gnu"];
    /// The directives that mean something else here than on other ISAs, each with the one that it stands for.
    const SYNONYMS: &'static [(&'static str, &'static str)] = &[];
    /// The signs that can end a mnemonic, as in `beq+`.
    const HINT_SIGNS: &'static [u8] = &[];
    /// `e_machine` in an ELF header.
    const ELF_MACHINE: u16;

    /// What the ISA's own directives change.
    type Settings: Default;
    type Vocabulary: Spellings;

    /// The spellings of every row, alias and pseudo-instruction.
    fn vocabulary() -> &'static Self::Vocabulary;

    /// The position of a syntax among [`Self::SYNTAXES`], in any letter case.
    fn syntax_named(name: &str) -> Option<usize> {
        Self::SYNTAXES.iter().position(|known| known.eq_ignore_ascii_case(name.trim()))
    }

    /// Carries out a statement that is neither in the vocabulary nor a directive of all ISAs, if it is one of this ISA.
    /// `name` is in lower case.
    fn directive(
        name: &str,
        parser: &mut Parser,
        settings: &mut Self::Settings,
        code: &mut Vec<u8>,
    ) -> Option<Result<(), Problem>>;

    /// Appends the code that an assembler picks for `insn`, which may be shorter than its row, or longer where a target
    /// is out of reach. It takes `at_least` bytes, so that a layout settles.
    fn select(insn: &Insn, settings: &Self::Settings, at_least: usize, code: &mut Vec<u8>) -> Result<(), OperandError>;

    /// Appends `length` bytes that do nothing when they run.
    fn pad(length: usize, code: &mut Vec<u8>);

    /// Whether the two are encodings of one instruction.
    fn same(one: &Insn, other: &Insn) -> bool {
        Self::expand(one) == Self::expand(other)
    }

    /// Whether the text of `insn` gives `bytes`, which it was decoded from.
    fn is_usual(insn: &Insn, bytes: &[u8]) -> bool {
        let mut usual = Vec::new();
        Self::encode(insn, &mut usual).is_ok() && usual == bytes
    }

    /// The length of the code at the start of `code` that another assembler may have made of the statement that we
    /// made `insns` of.
    fn other_expansion(_insns: &[Insn], _code: &[u8]) -> Option<usize> {
        None
    }

    #[inline]
    fn write(insn: &Insn, style: Style, line: &mut Line) {
        Self::vocabulary().write(insn, style, line);
    }

    fn print(insn: &Insn, style: Style, out: &mut String) {
        Line::append_to(out, |line| Self::write(insn, style, line));
    }

    fn text(insn: &Insn) -> String {
        let mut text = String::new();
        Self::print(insn, Style::default(), &mut text);
        text
    }

    /// The rows that a mnemonic, an alias or a pseudo-instruction stands for, in any letter case.
    fn forms_named(name: &str) -> Vec<&'static Form> {
        Self::vocabulary().forms_named(&name.to_ascii_lowercase())
    }

    /// As [`Self::forms_named`], or else the rows of that extension, or else those whose mnemonics start with that stem.
    fn select_forms(name: &str) -> Vec<&'static Form> {
        let name = name.trim();
        let matching = |test: &dyn Fn(&Form) -> bool| Self::forms().iter().filter(|form| test(form)).collect();
        let extension = matching(&|form| form.extensions[0].eq_ignore_ascii_case(name));
        let stem =
            matching(&|form| form.mnemonic.split('.').next().is_some_and(|stem| stem.eq_ignore_ascii_case(name)));
        [Self::forms_named(name), extension, stem].into_iter().find(|forms| !forms.is_empty()).unwrap_or_default()
    }
}
