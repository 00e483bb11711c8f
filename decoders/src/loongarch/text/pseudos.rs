//! Statements that stand for several instructions.

use super::notations::{bits, pages_to};
use crate::loongarch::FORMS;
use crate::loongarch::op::*;
use crate::loongarch::registers::{self, F0, RA};
use crate::text::{NUMBER, Notation, Parser, Problem, Pseudo};
use crate::{FormId, Insn, Operand, Role};

const fn operand(name: &'static str, notation: &'static Notation) -> Operand {
    Operand::new(name, ' ', Role::Immediate).written(notation)
}

const INTEGER: Notation = Notation {
    parse: |parser| {
        parser.named("an integer register", |name| registers::number(name).filter(|&it| it < F0)).map(i64::from)
    },
    what_fits: |_| "an integer register".into(),
    ..NUMBER
};
const WIDE: Notation = Notation { what_fits: |_| "a number".into(), ..NUMBER };
const LABEL: Notation = Notation { what_fits: |_| "a label".into(), ..NUMBER };

const RD: Operand = operand("rd", &INTEGER);
const DOUBLEWORD: Operand = operand("imm", &WIDE);
const WORD: Operand =
    operand("imm", &Notation { parse: |parser| parser.number_in("it", i32::MIN.into()..=u32::MAX.into()), ..WIDE });
const ADDRESS: Operand = operand("symbol", &LABEL);
const NEAR: Operand = operand("symbol", &Notation { parse: near, ..LABEL });
const FAR: Operand = operand("symbol", &Notation { parse: far, ..LABEL });

/// The pages to a label, above the low 12 bits of its address.
fn near(parser: &mut Parser) -> Result<i64, Problem> {
    let (at, address) = (parser.position(), parser.expression()?);
    Ok(pages_to(address, parser, at)? << 12 | address.number & 0xfff)
}

/// The distance to a label that a `pcaddu18i` and a `jirl` reach.
fn far(parser: &mut Parser) -> Result<i64, Problem> {
    let (at, address) = (parser.position(), parser.expression()?);
    let distance = parser.distance_to(address);
    let fits = distance % 4 == 0 && matches!(distance.wrapping_add(1 << 17) >> 37, 0 | -1);
    fits.then_some(distance)
        .ok_or_else(|| Problem::new(at, "the target must be a multiple of 4 bytes away, within 128 GiB"))
}

fn insn(form: FormId, operands: &[i64]) -> Insn {
    Insn::new(&FORMS[form.index()], operands)
}

/// Leaves out each part that the sign of the part below gives.
fn constant(rd: i64, value: i64, insns: &mut Vec<Insn>) {
    let (low, top) = (value & 0xfff, bits(value, 52, 12));
    if top != 0 && value << 12 == 0 {
        return insns.push(insn(Lu52iD, &[rd, 0, top]));
    }
    match bits(value, 0, 32) {
        0..=0xfff => insns.push(insn(Ori, &[rd, 0, low])),
        word @ -0x800..0 => insns.push(insn(AddiW, &[rd, 0, word])),
        word => {
            insns.push(insn(Lu12iW, &[rd, word >> 12]));
            insns.extend((low != 0).then(|| insn(Ori, &[rd, rd, low])));
        }
    }
    insns.extend((bits(value, 0, 32) != bits(value, 0, 52)).then(|| insn(Lu32iD, &[rd, bits(value, 32, 20)])));
    insns.extend((bits(value, 0, 52) != value).then(|| insn(Lu52iD, &[rd, rd, top])));
}

fn jump(link: i64, temporary: i64, distance: i64, insns: &mut Vec<Insn>) {
    let upper = insn(Pcaddu18i, &[temporary, (distance + (1 << 17)) >> 18]);
    insns.extend([upper, insn(Jirl, &[link, temporary, bits(distance, 0, 18)])]);
}

const fn address(template: &'static str) -> Pseudo {
    Pseudo {
        template,
        operands: &[RD, NEAR],
        forms: &[Pcalau12i, AddiD],
        expand: |_, v, insns| {
            insns.extend([insn(Pcalau12i, &[v[0], v[1] >> 12]), insn(AddiD, &[v[0], v[0], bits(v[1], 0, 12)])])
        },
    }
}

pub const PSEUDOS: &[Pseudo] = &[
    Pseudo {
        template: "li.w rd, imm",
        operands: &[RD, WORD],
        forms: &[Ori, AddiW, Lu12iW],
        expand: |_, v, insns| constant(v[0], bits(v[1], 0, 32), insns),
    },
    Pseudo {
        template: "li.d rd, imm",
        operands: &[RD, DOUBLEWORD],
        forms: &[Ori, AddiW, Lu12iW, Lu32iD, Lu52iD],
        expand: |_, v, insns| constant(v[0], v[1], insns),
    },
    // There is no linker, and so no table of addresses for `la` and `la.global` to load from.
    address("la rd, symbol"),
    address("la.global rd, symbol"),
    address("la.local rd, symbol"),
    address("la.pcrel rd, symbol"),
    Pseudo {
        template: "la.abs rd, symbol",
        operands: &[RD, ADDRESS],
        forms: &[Lu12iW, Ori, Lu32iD, Lu52iD],
        expand: |_, v, insns| {
            let (rd, address) = (v[0], v[1]);
            insns.extend([insn(Lu12iW, &[rd, bits(address, 12, 20)]), insn(Ori, &[rd, rd, address & 0xfff])]);
            insns.extend([insn(Lu32iD, &[rd, bits(address, 32, 20)]), insn(Lu52iD, &[rd, rd, bits(address, 52, 12)])]);
        },
    },
    Pseudo {
        template: "call36 symbol",
        operands: &[FAR],
        forms: &[Pcaddu18i, Jirl],
        expand: |_, v, insns| jump(RA.into(), RA.into(), v[0], insns),
    },
    Pseudo {
        template: "tail36 rd, symbol",
        operands: &[RD, FAR],
        forms: &[Pcaddu18i, Jirl],
        expand: |_, v, insns| jump(0, v[0], v[1], insns),
    },
];
