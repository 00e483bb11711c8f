//! What the assembler and the disassembler ask of an ISA's vocabulary.

use super::{Line, Parser, Problem, Style, Vocabulary};
use crate::{Form, Insn};

pub trait Spellings: 'static {
    /// Every mnemonic, alias and pseudo-instruction, in no order.
    fn mnemonics(&self) -> impl Iterator<Item = &str>;

    fn forms_named(&self, name: &str) -> Vec<&'static Form>;

    fn write(&self, insn: &Insn, style: Style, line: &mut Line);

    /// Reads the operands of `mnemonic`, if there is such a one, and appends its instructions. After an
    /// `earlier_doubt`, an error in a statement that uses a symbol is never shown, and needs no message.
    fn parse(
        &self,
        mnemonic: &str,
        parser: &mut Parser,
        insns: &mut Vec<Insn>,
        earlier_doubt: bool,
    ) -> Option<Result<(), Problem>>;
}

impl Spellings for Vocabulary {
    fn mnemonics(&self) -> impl Iterator<Item = &str> {
        self.mnemonics()
    }

    fn forms_named(&self, name: &str) -> Vec<&'static Form> {
        self.forms_named(name)
    }

    #[inline]
    fn write(&self, insn: &Insn, style: Style, line: &mut Line) {
        self.write(insn, style, line);
    }

    #[inline]
    fn parse(
        &self,
        mnemonic: &str,
        parser: &mut Parser,
        insns: &mut Vec<Insn>,
        earlier_doubt: bool,
    ) -> Option<Result<(), Problem>> {
        let at = parser.at;
        Some(self.parse(mnemonic, parser, insns)?.map_err(|()| match earlier_doubt && parser.symbols.uses.symbol {
            true => Problem::new(at, ""),
            false => self.explain(mnemonic, parser),
        }))
    }
}
