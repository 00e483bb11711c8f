//! How each kind of operand is written. Registers are printed as bare numbers, which every assembler reads.

use crate::Operand;
use crate::ppc::registers::{self, V0, VS0, ZERO, numbered};
use crate::text::{self, Cause, NUMBER, Notation, Parser, Place, Print, Problem, Short};

/// Reads a name that `lookup` knows, with or without `%`, or else one of `count` numbers from `first` on.
fn register(parser: &mut Parser, first: u8, count: i64, lookup: fn(&str) -> Option<u8>) -> Result<i64, Problem> {
    let (at, has_sign) = (parser.position(), parser.eat(b'%'));
    match parser.named("a register", lookup) {
        Err(_) if !has_sign => {}
        named => return named.map(i64::from),
    }
    let is_of_other_kind =
        |name: &str| ["r", "f", "v", "vs", "cr"].into_iter().find_map(|kind| numbered(name, kind, u8::MAX));
    let number = if parser.named("", is_of_other_kind).is_ok() { count } else { parser.number()? };
    (0..count).contains(&number).then(|| number + i64::from(first)).ok_or(Problem { at, cause: Cause::Unfit })
}

fn general(parser: &mut Parser) -> Result<i64, Problem> {
    register(parser, 0, 32, registers::general)
}

pub const GENERAL: Notation = Notation {
    parse: general,
    what_fits: |operand| format!("a general register, from 0 to 31{}", operand.condition()),
    ..NUMBER
};
pub const GENERAL_OR_ZERO: Notation = Notation {
    print: Print::With(|number, out| out.decimal(number % i64::from(ZERO))),
    parse: |parser| general(parser).map(|number| if number == 0 { ZERO.into() } else { number }),
    ..GENERAL
};
pub const BASE: Notation = Notation { place: Place::Base, ..GENERAL };
pub const BASE_OR_ZERO: Notation = Notation { place: Place::Base, ..GENERAL_OR_ZERO };
pub const IMPLIED: Notation = Notation { place: Place::Implied, ..NUMBER };

fn float(name: &str) -> Option<u8> {
    Some(VS0 + numbered(name, "f", 32)?)
}

fn vector(name: &str) -> Option<u8> {
    Some(V0 + numbered(name, "v", 32)?)
}

pub const FLOAT: Notation = Notation {
    print: Print::With(|number, out| out.decimal(number - i64::from(VS0))),
    parse: |parser| register(parser, VS0, 32, float),
    what_fits: |operand| format!("a floating-point register, from 0 to 31{}", operand.condition()),
    ..NUMBER
};
pub const VECTOR: Notation = Notation {
    print: Print::With(|number, out| out.decimal(number - i64::from(V0))),
    parse: |parser| register(parser, V0, 32, vector),
    what_fits: |_| "a vector register, from 0 to 31".into(),
    ..NUMBER
};
pub const VECTOR_SCALAR: Notation = Notation {
    parse: |parser| {
        register(parser, VS0, 64, |name| numbered(name, "vs", 64).map(|it| VS0 + it).or(float(name)).or(vector(name)))
    },
    what_fits: |_| "a vector-scalar register, from 0 to 63".into(),
    ..FLOAT
};

const FIELDS: [&str; 8] = ["cr0", "cr1", "cr2", "cr3", "cr4", "cr5", "cr6", "cr7"];
const BITS: [&str; 5] = ["lt", "gt", "eq", "so", "un"];

pub const FIELD: Notation = Notation {
    print: Print::Names(&Short::each(FIELDS)),
    parse: |parser| register(parser, 0, 8, |name| numbered(name, "cr", 8)),
    what_fits: |_| "a condition field, from cr0 to cr7".into(),
    ..NUMBER
};

pub const BIT: Notation = Notation {
    print: Print::With(|bit, out| {
        if bit >= 4 {
            ["4*", FIELDS[bit as usize / 4 % 8], "+"].into_iter().for_each(|piece| out.push_str(piece));
        }
        out.push_str(BITS[bit as usize % 4]);
    }),
    parse: bit,
    what_fits: |_| "a condition bit, such as `eq`, `4*cr1+eq` or a number from 0 to 31".into(),
    ..NUMBER
};

/// A sum of products, in which fields and bits have names.
fn bit(parser: &mut Parser) -> Result<i64, Problem> {
    let (mut sum, mut product) = (0_i64, 1_i64);
    loop {
        parser.eat(b'%');
        let named = parser.one_of("", &FIELDS).or_else(|_| parser.one_of("", &BITS).map(|bit| bit.min(3)));
        product = product.wrapping_mul(named.map(|it| it as i64).or_else(|_| parser.factor().map(|it| it.number))?);
        if !parser.eat(b'*') {
            (sum, product) = (sum.wrapping_add(product), 1);
            if !parser.eat(b'+') {
                return Ok(sum);
            }
        }
    }
}

/// A number, or 16 bits of one such as `symbol@ha`. The flag says that it is such a part.
fn half(parser: &mut Parser) -> Result<(i64, bool), Problem> {
    const PARTS: [&str; 9] = ["l", "h", "ha", "high", "higha", "higher", "highera", "highest", "highesta"];
    let number = parser.number()?;
    if !parser.eat(b'@') {
        return Ok((number, false));
    }
    let part = parser.one_of("`l`, `h`, `ha`, `higher` or `highest` (the others need a linker)", &PARTS)?;
    let adjusted = number.wrapping_add(if PARTS[part].ends_with('a') { 0x8000 } else { 0 });
    Ok((adjusted >> [0, 16, 16, 16, 16, 32, 32, 48, 48][part] & 0xffff, true))
}

fn signed(parser: &mut Parser) -> Result<i64, Problem> {
    half(parser).map(|(number, is_part)| if is_part { (number as i16).into() } else { number })
}

pub const SIGNED: Notation = Notation { parse: signed, ..NUMBER };
pub const UNSIGNED: Notation = Notation { parse: |parser| Ok(half(parser)?.0), ..NUMBER };
pub const EITHER: Notation = Notation {
    parse: |parser| half(parser).map(|(number, _)| u16::try_from(number).map_or(number, |bits| (bits as i16).into())),
    what_fits: |_| "from -32768 to 65535".into(),
    ..NUMBER
};
pub const NEGATED: Notation = Notation {
    parse: |parser| signed(parser).map(i64::wrapping_neg),
    what_fits: |_| "from -32767 to 32768".into(),
    ..NUMBER
};
pub const BYTE_COUNT: Notation =
    Notation { parse: |parser| parser.number().map(|it| if it == 32 { 0 } else { it }), ..NUMBER };
pub const PLAIN: Notation = Notation { parse: bit, what_fits: Operand::range, ..NUMBER };
pub const ZERO_IF_OMITTED: Notation = Notation { omitted: Some(0), ..NUMBER };
pub const ONE_IF_OMITTED: Notation = Notation { omitted: Some(1), ..NUMBER };

pub const TARGET: Notation = Notation {
    parse: |parser| {
        let distance = (text::TARGET.parse)(parser)?;
        if parser.eat(b'@') {
            parser.one_of("`plt`, `local` or `notoc`", &["plt", "local", "notoc"])?;
        }
        Ok(distance)
    },
    ..text::TARGET
};

/// LLVM would take a minus sign straight after the mnemonic for a hint, even past a space.
const LEADING: Print = Print::With(|number, out| {
    out.push_str(if number < 0 { "(" } else { "" });
    out.decimal(number);
    out.push_str(if number < 0 { ")" } else { "" });
});
pub const LEADING_TARGET: Notation = Notation { print: LEADING, ..TARGET };
pub const LEADING_ADDRESS: Notation = Notation { print: LEADING, ..NUMBER };

pub const DOT: Notation = Notation { place: Place::Suffix, print: Print::Names(&Short::each(["", "."])), ..NUMBER };
pub const O: Notation = Notation { print: Print::Names(&Short::each(["", "o"])), ..DOT };
pub const X: Notation = Notation { print: Print::Names(&Short::each(["", "x"])), ..DOT };

/// The doubleword that `xxspltd` takes for both of its own.
pub const DOUBLED: Notation = Notation { parse: |parser| Ok(3 * parser.number_in("the doubleword", 0..=1)?), ..NUMBER };
