//! Source to bytes, for any ISA.

mod blocks;
mod data;
mod directives;
mod instruction;
mod sections;

use crate::text::{Parser, Problem, Spellings, did_you_mean, quoted};
use crate::{AsmError, Insn, Syntax};
use sections::Sections;

/// The most bytes that one source can give.
pub const MAX_CODE: usize = 256 << 20;
/// After this many passes, every branch that could still grow takes its longest form. That keeps the time linear.
const PATIENT_PASSES: usize = 16;
const MAX_PASSES: usize = 32;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    /// The address of the first byte.
    pub base: u64,
    /// Code to take the encodings from, wherever it has the same instruction as the source.
    pub like: Option<&'a [u8]>,
    /// A position in [`Syntax::SYNTAXES`].
    pub syntax: usize,
}

impl Options<'_> {
    pub fn at(base: u64) -> Self {
        Self { base, ..Self::default() }
    }
}

#[derive(Clone, Debug)]
pub struct Assembled {
    pub code: Vec<u8>,
    /// With their addresses, in the order of their first mention.
    pub labels: Vec<(String, u64)>,
}

impl Assembled {
    /// The address of the label `name`.
    pub fn label(&self, name: &str) -> Option<u64> {
        self.labels.iter().find(|(label, _)| label == name).map(|&(_, address)| address)
    }
}

pub fn assemble<I: Syntax>(source: &str, options: &Options) -> Result<Assembled, AsmError> {
    let mut assembler = Assembler::<I> {
        parser: Parser::new(source, I::COMMENT.as_bytes()[0]),
        like: options.like,
        sections: Sections::new(options.base),
        settings: Default::default(),
        blocks: Default::default(),
        layout: Vec::new(),
        statement: 0,
        pass: 0,
        moved: None,
        doubt: None,
        insns: Vec::new(),
    };
    assembler.run(options.syntax).map_err(|problem| problem.locate(source))?;
    let labels = assembler.parser.symbols.named().filter(|(_, value)| value.is_address());
    let labels = labels.map(|(name, value)| (name.to_owned(), value.number as u64)).collect();
    Ok(Assembled { code: assembler.sections.join(), labels })
}

struct Assembler<'a, I: Syntax> {
    parser: Parser<'a>,
    like: Option<&'a [u8]>,
    sections: Sections<'a>,
    settings: I::Settings,
    blocks: blocks::Blocks,
    /// Where each statement lay in the last pass.
    layout: Vec<Placed>,
    /// The number of the statement being read.
    statement: usize,
    pass: usize,
    /// The first statement of this pass that does not lie where it did.
    moved: Option<usize>,
    /// The first error of this pass that other values of the symbols might mend.
    doubt: Option<Problem>,
    /// The current statement's.
    insns: Vec<Insn>,
}

#[derive(Clone, Copy)]
struct Placed {
    address: u64,
    /// The most bytes that a branch here has needed.
    branch_length: u8,
}

impl<'a, I: Syntax> Assembler<'a, I> {
    fn run(&mut self, syntax: usize) -> Result<(), Problem> {
        loop {
            self.parser.syntax = syntax;
            while self.parser.next_statement() {
                self.placed_statement()?;
            }
            self.blocks.finish()?;
            let sections_moved = self.sections.arrange().map_err(|why| Problem::new(self.parser.at, why))?;
            let (moved, unknown) = (self.moved.take(), self.parser.symbols.first_unknown.take());
            if self.parser.symbols.finish_pass(moved.is_some()) && !sections_moved {
                let circular = unknown.map(|at| Problem::new(at, "this symbol is defined in terms of itself"));
                return self.doubt.take().or(circular).map_or(Ok(()), Err);
            }
            self.pass += 1;
            if self.pass == MAX_PASSES {
                let message = format!("the addresses and symbols have not settled after {MAX_PASSES} passes");
                return Err(self.doubt.take().unwrap_or(Problem::new(unknown.or(moved).unwrap_or(0), message)));
            }
            self.sections.clear();
            (self.parser.at, self.statement, self.doubt, self.settings) = (0, 0, None, Default::default());
        }
    }

    fn placed_statement(&mut self) -> Result<(), Problem> {
        let (start, address) = (self.parser.at, self.sections.here());
        if self.statement == self.layout.len() {
            self.layout.push(Placed { address, branch_length: 0 });
        }
        let shift = address.wrapping_sub(std::mem::replace(&mut self.layout[self.statement].address, address));
        if shift != 0 {
            self.moved.get_or_insert(start);
        }
        let symbols = &mut self.parser.symbols;
        (symbols.here, symbols.section, symbols.shift) = (address, self.sections.current(), shift as i64);
        symbols.uses = Default::default();

        if let Err(problem) = self.statement() {
            if !self.parser.symbols.uses.symbol {
                return Err(problem);
            }
            self.doubt.get_or_insert(problem);
            self.parser.rewind(start);
            self.parser.skip_rest()?;
        }
        self.statement += 1;
        self.sections.check_room(0).map_err(|why| Problem::new(start, why))
    }

    fn statement(&mut self) -> Result<(), Problem> {
        let start = self.parser.at;
        let Ok(mut name) = self.parser.name() else {
            self.parser.rewind(start);
            let problem = self.parser.expected("an instruction, a directive or a label");
            return self.parser.skip_rest().and(Err(problem));
        };
        if self.parser.source.as_bytes().get(self.parser.at).is_some_and(|sign| I::HINT_SIGNS.contains(sign)) {
            self.parser.at += 1;
            name = &self.parser.source[start..self.parser.at];
        }
        if self.parser.eat(b':') {
            let defined = self.parser.symbols.define_label(name, start);
            self.parser.symbols.uses = Default::default();
            return defined;
        }
        if self.parser.eat(b'=') {
            return self.assign(name, start).and_then(|()| self.parser.expect_end());
        }
        let lowered = name.bytes().any(|byte| byte.is_ascii_uppercase()).then(|| name.to_ascii_lowercase());
        let lowered = lowered.as_deref().unwrap_or(name);
        let done = self
            .instruction(lowered)
            .or_else(|| self.directive(lowered, start))
            .or_else(|| I::directive(lowered, &mut self.parser, &mut self.settings, self.sections.code()));
        done.unwrap_or_else(|| Err(Problem::new(start, unknown::<I>(name))))?;
        self.parser.expect_end()
    }

    fn assign(&mut self, name: &'a str, at: usize) -> Result<(), Problem> {
        if name == "." {
            return self.origin();
        }
        let value = self.parser.expression()?;
        self.parser.symbols.define((name, 0), value, None, at)
    }
}

fn unknown<I: Syntax>(name: &str) -> String {
    if name.starts_with('.') {
        return format!("unknown directive {}{}", quoted(name), did_you_mean(name, directives::names()));
    }
    format!("unknown {} instruction {}{}", I::NAME, quoted(name), did_you_mean(name, I::vocabulary().mnemonics()))
}
