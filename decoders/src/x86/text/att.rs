//! Operands in AT&T's syntax.

use super::names::{self, Register};
use super::written::{self, Address, Written};
use crate::text::{Parser, Problem, did_you_mean, quoted};

pub fn operand(parser: &mut Parser) -> Result<Written, Problem> {
    let at = parser.position();
    if parser.eat(b'$') {
        let value = parser.expression()?;
        return written::relocation(parser).map(|()| Written::Immediate(value));
    }
    let (is_indirect, mut address) = (parser.eat(b'*'), Address::default());
    let start = parser.position();
    let segment = if parser.eat(b'%') { written::segment(parser)? } else { None };
    if segment.is_none() {
        parser.rewind(start);
        if let Some(register) = register(parser)? {
            return Ok(Written::Register(register));
        }
    }
    address.segment = segment.unwrap_or_default();
    if !has_registers(parser) {
        if parser.peek() == Some(b'[') || parser.named("a register", names::register).is_ok() {
            return Err(Problem::new(at, "this is Intel's syntax: ask for `intel`, or start with `.intel_syntax`"));
        }
        address.offset = parser.expression()?;
        written::relocation(parser)?;
    }
    if parser.eat(b'(') {
        address.base = register(parser)?;
        if parser.eat(b',') {
            address.index = register(parser)?;
            if (address.index.is_none() || parser.eat(b',')) && parser.peek() != Some(b')') {
                let at = parser.position();
                address.scale = written::scale(parser.expression()?, at)?;
            }
        }
        parser.expect(b')')?;
    } else if !is_indirect && segment.is_none() {
        return Ok(Written::Bare(address.offset));
    }
    address.checked(at).map(Written::Memory)
}

/// Whether the parenthesis of a base and an index comes next, and not that of an expression.
fn has_registers(parser: &mut Parser) -> bool {
    let start = parser.position();
    let found = parser.eat(b'(') && matches!(parser.peek(), Some(b'%' | b','));
    parser.rewind(start);
    found
}

fn register(parser: &mut Parser) -> Result<Option<Register>, Problem> {
    let at = parser.position();
    if !parser.eat(b'%') {
        return Ok(None);
    }
    written::register(parser)?.map(Some).ok_or_else(|| {
        let (typed, names) = (parser.word(), names::registers().map(|(name, _)| name).collect::<Vec<_>>());
        let hint = did_you_mean(typed, names.iter().map(String::as_str));
        Problem::new(at, format!("{} is no register of x86-64-v3{hint}", quoted(typed)))
    })
}
