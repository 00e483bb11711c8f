//! Operands in Intel's syntax.

use super::names::{Register, SIZES};
use super::written::{self, Address, Written};
use crate::text::{Parser, Problem, Value};
use crate::x86::Kind;

pub const IS_ATT: &str = "this is AT&T's syntax: ask for `att`, or start with `.att_syntax`";

pub fn operand(parser: &mut Parser) -> Result<Written, Problem> {
    let at = parser.position();
    if matches!(parser.peek(), Some(b'%' | b'*')) || parser.source[at..].starts_with('$') && is_att_immediate(parser) {
        return Err(Problem::new(at, IS_ATT));
    }
    if let Some(register) = written::register(parser)? {
        return Ok(Written::Register(register));
    }
    if keyword(parser, &["offset"]) {
        if keyword(parser, &["flat"]) {
            parser.expect(b':')?;
        }
        return Ok(Written::Immediate(parser.expression()?));
    }
    if keyword(parser, &["short", "near"]) {
        keyword(parser, &["ptr"]);
    }
    // GCC puts the operand of an indirect jump in brackets of its own.
    let start = parser.position();
    let is_wrapped = parser.eat(b'[') && size(parser).is_some();
    parser.rewind(start + usize::from(is_wrapped));

    let (bits, segment) = (size(parser), written::segment(parser)?);
    let mut address = Address { bits, segment: segment.unwrap_or_default(), ..Address::default() };
    if parser.peek() != Some(b'[') {
        address.offset = if is_dot(parser) { dot_sum(parser)? } else { number(parser, Parser::expression)? };
        written::relocation(parser)?;
        match parser.peek() {
            Some(b'(') => return Err(Problem::new(at, IS_ATT)),
            Some(b'[') => {}
            _ if bits.is_none() && segment.is_none() => return Ok(Written::Bare(address.offset)),
            _ => {}
        }
    }
    while parser.eat(b'[') {
        address.segment = written::segment(parser)?.unwrap_or(address.segment);
        terms(parser, &mut address)?;
        parser.expect(b']')?;
    }
    if matches!(parser.peek(), Some(b'+' | b'-')) {
        address.offset = address.offset.plus(parser.expression()?);
    }
    if is_wrapped {
        parser.expect(b']')?;
    }
    address.checked(at).map(Written::Memory)
}

fn is_att_immediate(parser: &Parser) -> bool {
    let rest = &parser.source[parser.at + 1..];
    rest.starts_with(|next: char| next.is_ascii_digit()) || rest.lines().next().is_some_and(|line| line.contains('%'))
}

/// Whether `$` comes next, which is this instruction's address.
fn is_dot(parser: &mut Parser) -> bool {
    parser.named("`$`", |word| (word == "$").then_some(())).is_ok()
}

fn dot_sum(parser: &mut Parser) -> Result<Value, Problem> {
    let rest = if matches!(parser.peek(), Some(b'+' | b'-')) { parser.expression()? } else { Value::default() };
    Ok(parser.symbols.dot().plus(rest))
}

/// Reads one of `words`, unless it is a symbol that ends the operand.
fn keyword(parser: &mut Parser, words: &[&str]) -> bool {
    let start = parser.position();
    let found = parser.one_of("a keyword", words).is_ok() && !matches!(parser.peek(), None | Some(b',' | b']'));
    parser.rewind(if found { parser.at } else { start });
    found
}

/// The width that `dword ptr` and its like give.
fn size(parser: &mut Parser) -> Option<u16> {
    let start = parser.position();
    let size = parser.named("a size", |word| SIZES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word))).ok()?;
    if keyword(parser, &["ptr"]) || parser.peek() == Some(b'[') {
        return Some(size.1);
    }
    parser.rewind(start);
    None
}

/// What `read` gives, unless a number such as `0ffh` comes next.
fn number<'a>(parser: &mut Parser<'a>, read: fn(&mut Parser<'a>) -> Result<Value, Problem>) -> Result<Value, Problem> {
    let start = parser.position();
    let negative = parser.eat(b'-');
    let hex = parser.named("a number", |word| {
        let digits =
            word.strip_suffix(['h', 'H']).filter(|_| word.starts_with(|first: char| first.is_ascii_digit()))?;
        u64::from_str_radix(digits, 16).ok()
    });
    if let Ok(number) = hex {
        return Ok(Value::constant(if negative { number.wrapping_neg() } else { number } as i64));
    }
    parser.rewind(start);
    read(parser)
}

/// Adds the sum between brackets to `address`.
fn terms(parser: &mut Parser, address: &mut Address) -> Result<(), Problem> {
    let mut negative = parser.eat(b'-');
    loop {
        let at = parser.position();
        match scaled_register(parser)? {
            Some(_) if negative => return Err(Problem::new(at, "a register cannot be subtracted")),
            Some((register, None)) if address.base.is_none() && !is_only_index(register) => {
                address.base = Some(register)
            }
            Some((register, scale)) if address.index.is_none() => {
                (address.index, address.scale) = (Some(register), scale.unwrap_or(0));
            }
            Some(_) => return Err(Problem::new(at, "an address has one base and one index at most")),
            None => {
                let value = number(parser, Parser::term)?;
                written::relocation(parser)?;
                address.offset = address.offset.plus(if negative { value.negated() } else { value });
            }
        }
        negative = parser.eat(b'-');
        if !negative && !parser.eat(b'+') {
            return Ok(());
        }
    }
}

fn is_only_index(register: Register) -> bool {
    matches!(register.kind, Kind::Xmm | Kind::Ymm) || register.value == crate::x86::registers::NONE.into()
}

/// Reads `rax`, `rax*4` or `4*rax`.
fn scaled_register(parser: &mut Parser) -> Result<Option<(Register, Option<u8>)>, Problem> {
    let start = parser.position();
    if let Some(register) = written::register(parser)? {
        let scale = parser.eat(b'*').then(|| written::scale(parser.factor()?, start));
        return Ok(Some((register, scale.transpose()?)));
    }
    if let Ok(scale) = parser.factor()
        && parser.eat(b'*')
        && let Some(register) = written::register(parser)?
    {
        return Ok(Some((register, Some(written::scale(scale, start)?))));
    }
    parser.rewind(start);
    Ok(None)
}
