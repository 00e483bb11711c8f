//! A statement's instructions, and the choice among their encodings.

use super::{Assembler, PATIENT_PASSES};
use crate::text::{Problem, Spellings};
use crate::{Insn, OperandError, Role, Syntax};

impl<'a, I: Syntax> Assembler<'a, I> {
    /// Assembles the statement, if `mnemonic` is an instruction's.
    pub(super) fn instruction(&mut self, mnemonic: &str) -> Option<Result<(), Problem>> {
        let at = self.parser.at;
        self.insns.clear();
        if let Err(problem) =
            I::vocabulary().parse(mnemonic, &mut self.parser, &mut self.insns, self.doubt.is_some())?
        {
            return Some(Err(problem));
        }
        if let Some(bytes) = self.encoding_in_like() {
            self.sections.code().extend_from_slice(bytes);
            return Some(Ok(()));
        }
        Some(self.encode().map_err(|OperandError { operand, value, .. }| {
            let message = format!("the target is {value} bytes away: it must be {}", operand.range());
            // The statement keeps a size, so that the distance in the message is right.
            self.sections.code().extend(self.insns.iter().flat_map(|insn| std::iter::repeat_n(0, insn.length())));
            Problem::new(at, message)
        }))
    }

    fn encode(&mut self) -> Result<(), OperandError> {
        let (uses, code) = (self.parser.symbols.uses, self.sections.code());
        match self.insns[..] {
            [branch] if uses.symbol && has_target(&branch) => {
                let (start, longest) = (code.len(), &mut self.layout[self.statement].branch_length);
                let at_least = if self.pass < PATIENT_PASSES { (*longest).into() } else { usize::MAX };
                I::select(&branch, &self.settings, at_least, code)?;
                *longest = (code.len() - start) as u8;
                Ok(())
            }
            // Other assemblers leave these to the linker, so their size does not depend on the value.
            _ if uses.address || uses.later_symbol => self.insns.iter().try_for_each(|insn| I::encode(insn, code)),
            _ => self.insns.iter().try_for_each(|insn| I::select(insn, &self.settings, 0, code)),
        }
    }

    /// The bytes of `like` at this address, if they are this statement's instructions.
    fn encoding_in_like(&self) -> Option<&'a [u8]> {
        let like = self.like?.get(self.sections.offset()..)?;
        // Until its labels are known, a statement is taken to match, which puts them where `like` has them.
        let unknown = self.parser.symbols.uses.unknown;
        let same = self.insns.iter().try_fold(0, |length, ours| {
            let theirs = I::decode(&like[length..]).ok()?;
            (unknown || I::same(ours, &theirs)).then(|| length + theirs.length())
        });
        Some(&like[..same.or_else(|| I::other_expansion(&self.insns, like))?])
    }
}

fn has_target(insn: &Insn) -> bool {
    insn.form.operands.iter().any(|operand| operand.role == Role::Target)
}
