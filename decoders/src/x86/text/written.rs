//! An operand as the text has it, before a form is chosen.

use super::names::{self, Register};
use crate::text::{Parser, Problem, Value};
use crate::x86::registers::{NONE, RIP, RSP};
use crate::x86::{Kind, Memory, Segment};

#[derive(Clone, Copy)]
pub enum Written {
    Register(Register),
    Memory(Address),
    Immediate(Value),
    /// A target, or else an address, or in Intel's syntax a number.
    Bare(Value),
}

#[derive(Clone, Copy)]
pub struct Operand {
    pub written: Written,
    /// Its place in the source.
    pub start: usize,
    pub end: usize,
    /// Its value may change from pass to pass, so its length must not depend on that.
    pub is_unsettled: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Address {
    pub bits: Option<u16>,
    pub segment: Segment,
    pub base: Option<Register>,
    pub index: Option<Register>,
    pub scale: u8,
    pub offset: Value,
}

impl Address {
    pub fn absolute(offset: Value) -> Self {
        Self { offset, ..Self::default() }
    }

    /// Checks that the registers go together.
    pub fn checked(mut self, at: usize) -> Result<Self, Problem> {
        let is_general = |register: Register| matches!(register.kind, Kind::General | Kind::Memory);
        let is =
            |register: Option<Register>, word: u8| register.is_some_and(|it| is_general(it) && it.value == word.into());
        if self.scale == 0 && is(self.index, RSP) && self.base.is_some() {
            (self.base, self.index) = (self.index, self.base);
        }
        let mut general = [self.base, self.index].into_iter().flatten().filter(|&register| is_general(register));
        let why = match (self.base, self.index) {
            (Some(base), _) if !is_general(base) || is(self.base, NONE) => "a base must be a general register or `rip`",
            (_, Some(Register { kind: Kind::Mm | Kind::Stack, .. })) => "this register cannot be an index",
            _ if general.clone().any(|register| register.bits < 32) => "an address takes registers of 32 or 64 bits",
            _ if general.next().zip(general.next()).is_some_and(|(base, index)| base.bits != index.bits) => {
                "the base and the index must have the same width"
            }
            _ if is(self.index, RSP) => "the stack pointer cannot be an index",
            (_, Some(_)) if is(self.index, RIP) || is(self.base, RIP) => "`rip` must be an address's only register",
            _ => return Ok(self),
        };
        Err(Problem::new(at, why))
    }

    /// With the offset as it was written.
    pub fn memory(&self) -> Memory {
        let word = |register: Option<Register>| register.map_or(NONE, |register| register.value as u8);
        let narrow = [self.base, self.index].iter().flatten().any(|register| register.bits == 32);
        let (base, index) = (word(self.base), word(self.index));
        let scale = if index == NONE { 0 } else { self.scale };
        Memory { base, index, scale, offset: self.offset.number, segment: self.segment, narrow }
    }
}

/// The register that comes next, if one does.
pub fn register(parser: &mut Parser) -> Result<Option<Register>, Problem> {
    let Ok(mut register) = parser.named("a register", names::register) else { return Ok(None) };
    if register.kind == Kind::Stack && parser.eat(b'(') {
        register.bits = 80;
        register.value = parser.number_in("the register of the stack", 0..=7)?;
        parser.expect(b')')?;
    }
    Ok(Some(register))
}

/// The segment and its colon, if they come next.
pub fn segment(parser: &mut Parser) -> Result<Option<Segment>, Problem> {
    let at = parser.position();
    let Ok(segment) = parser.named("a segment", names::segment) else { return Ok(None) };
    match parser.eat(b':') {
        true => Ok(Some(segment)),
        false => Err(Problem::new(at, "a segment register is supported only before `:` and an address")),
    }
}

/// The power of two that a scale is.
pub fn scale(value: Value, at: usize) -> Result<u8, Problem> {
    match value.number {
        _ if value.unknown => Ok(0),
        scale @ (1 | 2 | 4 | 8) => Ok(scale.ilog2() as u8),
        scale => Err(Problem::new(at, format!("a scale cannot be {scale}: it must be 1, 2, 4 or 8"))),
    }
}

/// Skips `@PLT`, which changes nothing where all is linked at once.
pub fn relocation(parser: &mut Parser) -> Result<(), Problem> {
    let at = parser.position();
    match parser.eat(b'@') && !parser.word().eq_ignore_ascii_case("plt") {
        true => Err(Problem::new(at, "this needs a linker; only `@PLT` is supported")),
        false => Ok(()),
    }
}
