//! How each kind of operand is written.

use crate::Operand;
use crate::loongarch::registers::{self, F0, FCC0, NAMES};
use crate::text::{self, NUMBER, Notation, Parser, Place, Print, Problem, Short, Value};

pub const REGISTER: Notation = Notation {
    print: Print::Names(&Short::each(NAMES)),
    parse: |parser| parser.named("a register", registers::number).map(i64::from),
    what_fits: |operand| match operand.bias as u8 {
        FCC0 => operand.choices(),
        F0 => "a floating-point register".into(),
        _ => "an integer register".into(),
    },
    ..NUMBER
};
pub const IMPLIED: Notation = Notation { place: Place::Implied, ..REGISTER };
pub const NO_OFFSET: Operand = Operand::showing("offset", |_| 0);

const CONTROLS: [&str; 4] = ["$fcsr0", "$fcsr1", "$fcsr2", "$fcsr3"];

pub const FCSR: Notation = Notation {
    print: Print::Names(&Short::each(CONTROLS)),
    // Older code names them as integer registers.
    parse: |parser| {
        let older = parser.one_of("", &["$r0", "$r1", "$r2", "$r3"]);
        Ok(older.or_else(|_| parser.one_of("a control register", &CONTROLS))? as i64)
    },
    what_fits: Operand::choices,
    ..NUMBER
};

pub const SIGNED: Notation = Notation { parse: |parser| immediate(parser, true), ..NUMBER };
pub const UNSIGNED: Notation = Notation { parse: |parser| immediate(parser, false), ..NUMBER };

pub const TARGET: Notation = Notation {
    parse: |parser| {
        if !parser.eat(b'%') {
            return (text::TARGET.parse)(parser);
        }
        parser.one_of("`plt`, `b16`, `b21` or `b26`", &["plt", "b16", "b21", "b26"])?;
        argument(parser).map(|address| parser.distance_to(address))
    },
    ..text::TARGET
};

fn argument(parser: &mut Parser) -> Result<Value, Problem> {
    parser.expect(b'(')?;
    let value = parser.expression()?;
    parser.expect(b')').map(|()| value)
}

/// So many bits of `value` from `low` on, with their sign.
pub fn bits(value: i64, low: u32, count: u32) -> i64 {
    value << (64 - low - count) >> (64 - count)
}

/// The immediate of a `pcalau12i` in this statement, such that the low 12 bits of `address`, with their sign, complete it.
pub fn pages_to(address: Value, parser: &Parser, at: usize) -> Result<i64, Problem> {
    let here = address.number.wrapping_sub(parser.distance_to(address));
    let pages = Some((address.number.wrapping_add(0x800) >> 12) - (here >> 12));
    pages
        .filter(|&pages| bits(pages, 0, 20) == pages)
        .ok_or_else(|| Problem::new(at, "this address is more than 2 GiB away"))
}

/// A number, or a part of an address such as `%pc_lo12(symbol)`.
fn immediate(parser: &mut Parser, signed: bool) -> Result<i64, Problem> {
    const PARTS: [&str; 6] = ["pc_hi20", "pc_lo12", "abs_lo12", "abs_hi20", "abs64_lo20", "abs64_hi12"];
    let at = parser.position();
    if !parser.eat(b'%') {
        return parser.number();
    }
    let part = parser.one_of("`pc_hi20`, `pc_lo12` or an `abs` part (the others need a linker)", &PARTS)?;
    let address = argument(parser)?;
    Ok(match PARTS[part] {
        "pc_hi20" => pages_to(address, parser, at)?,
        "abs_hi20" => bits(address.number, 12, 20),
        "abs64_lo20" => bits(address.number, 32, 20),
        "abs64_hi12" => bits(address.number, 52, 12),
        _ if signed => bits(address.number, 0, 12),
        _ => address.number & 0xfff,
    })
}
