//! Statements that are repeated (`.rept`) or left out (`.if`).

use super::Assembler;
use crate::Syntax;
use crate::text::Problem;

/// The most source that the repetitions of one pass can go over again, in bytes.
const MAX_REPEATED: usize = 32 << 20;

#[derive(Default)]
pub(super) struct Blocks {
    open: Vec<Block>,
    repeated: usize,
}

struct Block {
    /// Where its first statement starts.
    body: usize,
    /// How many more times a `.rept` runs; none for an `.if`.
    repeats: Option<usize>,
}

impl Blocks {
    /// Ends a pass.
    pub fn finish(&mut self) -> Result<(), Problem> {
        self.repeated = 0;
        self.open.pop().map_or(Ok(()), |block| Err(unclosed(block.body, block.repeats.is_some())))
    }
}

fn unclosed(at: usize, is_repeat: bool) -> Problem {
    Problem::new(at, if is_repeat { "this `.rept` has no `.endr`" } else { "this `.if` has no `.endif`" })
}

impl<I: Syntax> Assembler<'_, I> {
    /// A number that decides which statements there are, and so must be the same in every pass.
    pub(super) fn settled_number(&mut self) -> Result<i64, Problem> {
        let (at, number) = (self.parser.position(), self.parser.number());
        let uses = std::mem::take(&mut self.parser.symbols.uses);
        if uses.later_symbol || uses.unknown {
            return Err(Problem::new(at, "this must be a constant that is known here"));
        }
        number
    }

    pub(super) fn start_repeat(&mut self) -> Result<(), Problem> {
        let (at, count) = (self.parser.position(), self.settled_number()?);
        match usize::try_from(count).map_err(|_| Problem::new(at, "a count cannot be negative"))?.checked_sub(1) {
            Some(repeats) => self.blocks.open.push(Block { body: self.parser.at, repeats: Some(repeats) }),
            None => _ = self.skip_block(".rept", &[".endr"])?,
        }
        Ok(())
    }

    pub(super) fn end_repeat(&mut self) -> Result<(), Problem> {
        let at = self.parser.at;
        let Some(Block { body, repeats: Some(repeats) }) = self.blocks.open.pop() else {
            return Err(Problem::new(at, "this `.endr` has no `.rept`"));
        };
        if repeats > 0 {
            if (at - body).saturating_mul(repeats) > MAX_REPEATED - self.blocks.repeated {
                let limit = MAX_REPEATED >> 20;
                return Err(Problem::new(body, format!("the repeated source would pass the limit of {limit} MiB")));
            }
            self.blocks.repeated += at - body;
            self.blocks.open.push(Block { body, repeats: Some(repeats - 1) });
            self.parser.rewind(body);
        }
        Ok(())
    }

    pub(super) fn start_if(&mut self, mut holds: bool) -> Result<(), Problem> {
        let body = self.parser.at;
        while !holds {
            holds = match self.skip_block(".if", &[".endif", ".else", ".elseif"])? {
                ".endif" => return Ok(()),
                ".else" => true,
                _ => self.settled_number()? != 0,
            };
        }
        self.blocks.open.push(Block { body, repeats: None });
        Ok(())
    }

    /// Leaves the branch of an `.if` that was taken, at its `.endif` or before the `other_branches`.
    pub(super) fn end_if(&mut self, other_branches: bool) -> Result<(), Problem> {
        if !matches!(self.blocks.open.pop(), Some(Block { repeats: None, .. })) {
            return Err(Problem::new(self.parser.at, "no `.if` is open here"));
        }
        if other_branches { self.skip_block(".if", &[".endif"]).map(drop) } else { Ok(()) }
    }

    /// Skips to just after one of `ends`, the first of which closes the blocks that start with `opening`.
    fn skip_block(&mut self, opening: &str, ends: &[&'static str]) -> Result<&'static str, Problem> {
        let (start, mut depth) = (self.parser.at, 0_usize);
        self.parser.skip_rest()?;
        while self.parser.next_statement() {
            let word = self.parser.word().to_ascii_lowercase();
            match ends.iter().find(|&&end| end == word) {
                Some(end) if depth == 0 => return Ok(end),
                Some(end) => depth -= usize::from(*end == ends[0]),
                None => depth += usize::from(word.starts_with(opening)),
            }
            if !self.parser.eat(b':') {
                self.parser.skip_rest()?;
            }
        }
        Err(unclosed(start, opening == ".rept"))
    }
}
