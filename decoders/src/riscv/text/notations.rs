//! How each kind of operand is written.

use super::{csrs, sign_extend, split};
use crate::Operand;
use crate::riscv::registers::{self, F0, NAMES};
use crate::text::{Cause, NUMBER, Notation, Parser, Place, Print, Problem, Short, Value};

pub const REGISTER: Notation = Notation {
    print: Print::Names(&Short::each(NAMES)),
    parse: register,
    what_fits: |operand| match operand.values().count() {
        1..=8 => operand.choices(),
        _ if operand.bias >= F0.into() => "a floating-point register".into(),
        _ => format!("an integer register{}", operand.condition()),
    },
    ..NUMBER
};
pub const BASE: Notation = Notation { place: Place::Base, ..REGISTER };
pub const IMPLIED: Notation = Notation { place: Place::Implied, ..REGISTER };

/// The address of an atomic access, which may have an offset of zero.
pub const ATOMIC: Notation = Notation {
    print: Print::With(|number, out| {
        out.push_str("(");
        REGISTER.print.append(number, out);
        out.push_str(")");
    }),
    parse: |parser| {
        let at = parser.position();
        if register(parser).is_ok() || offset(parser)? != 0 {
            parser.rewind(at);
            return Err(parser.expected("a register in parentheses"));
        }
        parser.expect(b'(')?;
        let number = register(parser)?;
        parser.expect(b')').map(|()| number)
    },
    what_fits: |_| "an integer register in parentheses, with no offset".into(),
    ..NUMBER
};

pub const IMMEDIATE: Notation = Notation { parse: lower, ..NUMBER };
pub const OFFSET: Notation = Notation { parse: offset, ..NUMBER };
pub const ZERO_IF_OMITTED: Notation = Notation { omitted: Some(0), ..NUMBER };

pub const UPPER: Notation = Notation {
    print: Print::With(|value, out| {
        out.push_str("0x");
        out.hex(value as u64 & 0xf_ffff);
    }),
    parse: upper,
    what_fits: |operand| match operand.field.max() {
        31 => "from 1 to 31, or from 0xfffe0 to 0xfffff".into(),
        _ => "from 0 to 0xfffff".into(),
    },
    ..NUMBER
};

const MODES: [&str; 8] = ["rne", "rtz", "rdn", "rup", "rmm", "", "", "dyn"];

pub const MODE: Notation = Notation {
    print: Print::Names(&Short::each(MODES)),
    parse: |parser| Ok(parser.one_of("a rounding mode", &MODES)? as i64),
    what_fits: Operand::choices,
    ..NUMBER
};
pub const DYNAMIC_IF_OMITTED: Notation = Notation { omitted: Some(7), ..MODE };
pub const NEAREST_IF_OMITTED: Notation = Notation { omitted: Some(0), ..MODE };

pub const ORDER: Notation =
    Notation { place: Place::Suffix, print: Print::Names(&Short::each(["", ".rl", ".aq", ".aqrl"])), ..NUMBER };

/// The sets of accesses that a fence orders.
const SETS: [&str; 16] =
    ["0", "w", "r", "rw", "o", "ow", "or", "orw", "i", "iw", "ir", "irw", "io", "iow", "ior", "iorw"];

pub const ACCESSES: Notation = Notation {
    print: Print::Names(&Short::each(SETS)),
    parse: |parser| Ok(parser.one_of("a set of accesses", &SETS)? as i64),
    what_fits: |_| "letters of `iorw` in that order, or 0".into(),
    ..NUMBER
};

#[rustfmt::skip]
const CONSTANTS: [&str; 32] = [
    "-1.0", "min", "1.52587890625e-05", "3.0517578125e-05", "0.00390625", "0.0078125", "0.0625", "0.125",
    "0.25", "0.3125", "0.375", "0.4375", "0.5", "0.625", "0.75", "0.875", "1.0", "1.25", "1.5", "1.75",
    "2.0", "2.5", "3.0", "4.0", "8.0", "16.0", "128.0", "256.0", "32768.0", "65536.0", "inf", "nan",
];

pub const CONSTANT: Notation = Notation {
    print: Print::With(|position, out| out.push_str(CONSTANTS[position as usize % 32])),
    parse: |parser| {
        let at = parser.position();
        let position = parser.one_of("a constant", &CONSTANTS).or_else(|_| {
            let value: f64 = parser.float()?;
            let position = CONSTANTS.iter().position(|constant| constant.parse() == Ok(value));
            position.ok_or(Problem { at, cause: Cause::Unfit })
        });
        Ok(position? as i64)
    },
    what_fits: Operand::choices,
    ..NUMBER
};

pub const CSR: Notation = Notation {
    print: Print::With(csrs::print),
    parse: |parser| parser.named("a CSR", csrs::number).or_else(|_| parser.number()),
    what_fits: |_| "the name of a CSR, or a number from 0 to 4095".into(),
    ..NUMBER
};

pub fn register(parser: &mut Parser) -> Result<i64, Problem> {
    parser.named("a register", registers::number).map(i64::from)
}

/// An offset, which is zero where the base register comes at once.
pub fn offset(parser: &mut Parser) -> Result<i64, Problem> {
    let start = parser.position();
    let omitted = parser.eat(b'(') && register(parser).is_ok();
    parser.rewind(start);
    if omitted { Ok(0) } else { lower(parser) }
}

/// Reads `%hi(symbol)` or `%pcrel_hi(symbol)`, given those two names. It gives the address or the distance.
fn relocation(parser: &mut Parser, what: &'static str, names: [&str; 2]) -> Result<Option<(bool, Value)>, Problem> {
    if !parser.eat(b'%') {
        return Ok(None);
    }
    let relative = parser.one_of(what, &names)? == 1;
    parser.expect(b'(')?;
    let value = parser.expression()?;
    parser.expect(b')').map(|()| Some((relative, value)))
}

/// A number, `%lo(symbol)`, or `%pcrel_lo(label)` with the label of an `auipc`.
pub fn lower(parser: &mut Parser) -> Result<i64, Problem> {
    let at = parser.position();
    let whole = match relocation(parser, "`lo` or `pcrel_lo` (the others need a linker)", ["lo", "pcrel_lo"])? {
        None => return parser.number(),
        Some((false, address)) => Some(address),
        Some((true, label)) => parser.recall(label),
    };
    let whole = whole.ok_or_else(|| Problem::new(at, "`%pcrel_lo` takes the label of an `auipc` with `%pcrel_hi`"))?;
    Ok(split(whole.number).1)
}

/// The 20 bits themselves, `%hi(symbol)` or `%pcrel_hi(symbol)`.
pub fn upper(parser: &mut Parser) -> Result<i64, Problem> {
    let at = parser.position();
    let whole = match relocation(parser, "`hi` or `pcrel_hi` (the others need a linker)", ["hi", "pcrel_hi"])? {
        None => {
            let bits = Some(parser.number()?).filter(|bits| bits >> 20 == 0);
            return bits.map(|bits| sign_extend(bits, 20)).ok_or(Problem { at, cause: Cause::Unfit });
        }
        Some((false, address)) if address.is_address() => within_reach(address.number, at)?,
        Some((false, constant)) => constant.number,
        Some((true, address)) => {
            let distance = parser.distance_to(address);
            parser.remember(Value::constant(distance))?;
            within_reach(distance, at)?
        }
    };
    Ok(split(whole).0)
}

/// `value`, if a `lui` or an `auipc` and one more instruction add up to it.
pub fn within_reach(value: i64, at: usize) -> Result<i64, Problem> {
    let (upper, lower) = split(value);
    if (upper << 12) + lower == value {
        Ok(value)
    } else {
        Err(Problem::new(at, "this address is more than 2 GiB away"))
    }
}
