//! Statements that stand for several instructions, or for one that is computed.

use super::{constant, insn, notations, split};
use crate::riscv::op::*;
use crate::riscv::registers::{self, F0, RA};
use crate::text::{Cause, NUMBER, Notation, Parser, Problem, Pseudo};
use crate::{Form, FormId, Insn, Operand, Role};

/// The registers that `tail` and `call` use where the text names none.
const T1: i64 = 6;
const LINK: i64 = RA as i64;

const fn operand(name: &'static str, notation: &'static Notation) -> Operand {
    Operand::new(name, ' ', Role::Immediate).written(notation)
}

fn register(parser: &mut Parser, numbers: std::ops::Range<u8>) -> Result<i64, Problem> {
    let (at, number) = (parser.position(), parser.named("a register", registers::number)?);
    if numbers.contains(&number) { Ok(number.into()) } else { Err(Problem { at, cause: Cause::Unfit }) }
}

const INTEGER: Notation =
    Notation { parse: |parser| register(parser, 0..F0), what_fits: |_| "an integer register".into(), ..NUMBER };
const FLOAT: Notation =
    Notation { parse: |parser| register(parser, F0..64), what_fits: |_| "a floating-point register".into(), ..NUMBER };

const RD: Operand = operand("rd", &INTEGER);
const RS: Operand = operand("rs", &INTEGER);
const FD: Operand = operand("rd", &FLOAT);
const FS: Operand = operand("rs", &FLOAT);
const TEMP: Operand = operand("temp", &INTEGER);
const X0: Operand =
    operand("zero", &Notation { parse: |parser| register(parser, 0..1), what_fits: |_| "zero".into(), ..NUMBER });
const WIDE: Notation = Notation { what_fits: |_| "a number".into(), ..NUMBER };
const ANY: Operand = operand("imm", &WIDE);
const SMALL: Operand = operand("imm", &Notation { parse: |parser| parser.number_in("it", -32..=31), ..WIDE });
const NEGATIVE: Operand = operand("imm", &Notation { parse: |parser| parser.number_in("it", -32..=-1), ..WIDE });
const LINE: Operand = operand("offset", &Notation { parse: cache_line, ..WIDE });
const SYMBOL: Operand = operand("symbol", &Notation { parse: symbol, what_fits: |_| "a label".into(), ..NUMBER });

/// The distance to a label.
fn symbol(parser: &mut Parser) -> Result<i64, Problem> {
    let (at, address) = (parser.position(), parser.expression()?);
    if !address.is_address() && !address.unknown {
        return Err(Problem { at, cause: Cause::Expected("a label") });
    }
    if parser.eat(b'@') {
        parser.one_of("`plt`", &["plt"])?;
    }
    notations::within_reach(parser.distance_to(address), at)
}

fn cache_line(parser: &mut Parser) -> Result<i64, Problem> {
    let (at, offset) = (parser.position(), notations::offset(parser)?);
    let fits = offset % 32 == 0 && (-2048..2048).contains(&offset);
    if fits { Ok(offset) } else { Err(Problem::new(at, "it must be a multiple of 32 from -2048 to 2016")) }
}

/// An `auipc` into `temp`, then a row with a register, an offset and a base.
fn far(form: &'static Form, register: i64, distance: i64, temp: i64, insns: &mut Vec<Insn>) {
    let (upper, lower) = split(distance);
    let operands = if form.id == Addi { [register, temp, lower] } else { [register, lower, temp] };
    insns.extend([insn(Auipc, &[temp, upper]), Insn::new(form, &operands)]);
}

/// One whose destination holds the address first.
const fn load(template: &'static str, forms: &'static [FormId]) -> Pseudo {
    Pseudo { template, operands: &[RD, SYMBOL], forms, expand: |form, v, insns| far(form, v[0], v[1], v[0], insns) }
}

const fn through(template: &'static str, operands: &'static [Operand], forms: &'static [FormId]) -> Pseudo {
    Pseudo { template, operands, forms, expand: |form, v, insns| far(form, v[0], v[1], v[2], insns) }
}

const fn number(template: &'static str, forms: &'static [FormId]) -> Pseudo {
    Pseudo { template, operands: &[RD, ANY], forms, expand: |_, v, insns| insns.extend(constant::load(v[0], v[1])) }
}

const fn prefetch<const KIND: i64>(template: &'static str) -> Pseudo {
    let expand = |form, v: &[i64], insns: &mut Vec<_>| insns.push(Insn::new(form, &[0, v[1], v[0] | KIND]));
    Pseudo { template, operands: &[LINE, RS], forms: &[Ori], expand }
}

pub const PSEUDOS: &[Pseudo] = &[
    number("li rd, imm", &[Addi, Addiw, Lui, Slli, Srli, Xori]),
    // There is no linker, and so no table of addresses for `la` to load from.
    load("la rd, symbol", &[Addi, Auipc]),
    load("lla rd, symbol", &[Addi, Auipc]),
    number("la rd, imm", &[Addi]),
    number("lla rd, imm", &[Addi]),
    load("call rd, symbol", &[Jalr, Auipc]),
    Pseudo {
        template: "call symbol",
        operands: &[SYMBOL],
        forms: &[Jalr, Auipc],
        expand: |form, v, insns| far(form, LINK, v[0], LINK, insns),
    },
    Pseudo {
        template: "tail symbol",
        operands: &[SYMBOL],
        forms: &[Jalr, Auipc],
        expand: |form, v, insns| far(form, 0, v[0], T1, insns),
    },
    Pseudo {
        template: "jump symbol, temp",
        operands: &[SYMBOL, TEMP],
        forms: &[Jalr, Auipc],
        expand: |form, v, insns| far(form, 0, v[0], v[1], insns),
    },
    load("lb rd, symbol", &[Lb]),
    load("lh rd, symbol", &[Lh]),
    load("lw rd, symbol", &[Lw]),
    load("ld rd, symbol", &[Ld]),
    load("lbu rd, symbol", &[Lbu]),
    load("lhu rd, symbol", &[Lhu]),
    load("lwu rd, symbol", &[Lwu]),
    through("sb rs, symbol, temp", &[RS, SYMBOL, TEMP], &[Sb]),
    through("sh rs, symbol, temp", &[RS, SYMBOL, TEMP], &[Sh]),
    through("sw rs, symbol, temp", &[RS, SYMBOL, TEMP], &[Sw]),
    through("sd rs, symbol, temp", &[RS, SYMBOL, TEMP], &[Sd]),
    through("flh rd, symbol, temp", &[FD, SYMBOL, TEMP], &[Flh]),
    through("flw rd, symbol, temp", &[FD, SYMBOL, TEMP], &[Flw]),
    through("fld rd, symbol, temp", &[FD, SYMBOL, TEMP], &[Fld]),
    through("fsh rs, symbol, temp", &[FS, SYMBOL, TEMP], &[Fsh]),
    through("fsw rs, symbol, temp", &[FS, SYMBOL, TEMP], &[Fsw]),
    through("fsd rs, symbol, temp", &[FS, SYMBOL, TEMP], &[Fsd]),
    prefetch::<0>("prefetch.i offset(rs)"),
    prefetch::<1>("prefetch.r offset(rs)"),
    prefetch::<3>("prefetch.w offset(rs)"),
    // How `llvm-mc` prints this hint.
    Pseudo {
        template: "c.lui zero, imm",
        operands: &[X0, NEGATIVE],
        forms: &[CLui],
        expand: |form, v, insns| insns.push(Insn::new(form, &v[..2])),
    },
    Pseudo {
        template: "c.addi zero, imm",
        operands: &[X0, SMALL],
        forms: &[CNop],
        expand: |form, v, insns| insns.push(Insn::new(form, &[v[1]])),
    },
];
