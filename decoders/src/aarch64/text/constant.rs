//! Constants that are moved into a register.

use super::notations::{self, DECIMAL, REGISTER, converted, of_width};
use crate::aarch64::registers::{Class, SP};
use crate::aarch64::shapes::{bit_mask, bits, width};
use crate::aarch64::{FORMS, op};
use crate::text::{NUMBER, Notation, Parser, Print, Pseudo};
use crate::{Insn, Operand, Role};

/// The one halfword of `value` that is not zero, and above it that halfword's position.
fn sole_halfword(value: u64) -> Option<i64> {
    let position = value.trailing_zeros() % 64 / 16;
    let halfword = u16::try_from(value >> (16 * position)).ok()?;
    Some(i64::from(halfword) | i64::from(position) << Operand::VIEW_SHIFT)
}

/// The operand of a `movz`, or of a `movn`, as the constant that it gives.
pub const fn moved<const BITS: u32, const INVERTED: bool>() -> Operand {
    const fn flipped(bits: u32, inverted: bool) -> u64 {
        if inverted { u64::MAX >> (64 - bits) } else { 0 }
    }
    let notation = const {
        &Notation {
            print: Print::With(|shown, out| {
                let value = (shown & 0xffff) << (16 * (shown >> Operand::VIEW_SHIFT)) ^ flipped(BITS, INVERTED) as i64;
                notations::decimal(value << (64 - BITS) >> (64 - BITS), out);
            }),
            parse: |parser| {
                converted(
                    parser,
                    |parser| of_width(parser, BITS),
                    |value| sole_halfword(value as u64 ^ flipped(BITS, INVERTED)),
                )
            },
            what_fits: |_| {
                "a constant with one halfword that is not all zeros, or not all ones, or a repeating run of ones; \
                 `ldr Rd, =imm` takes any"
                    .into()
            },
            ..NUMBER
        }
    };
    HALFWORD.written(notation)
}

/// The operand of a wide move, whose view is the position of its halfword.
const HALFWORD: Operand = Operand::new("imm", 'i', Role::Immediate).viewed(|shape| bits(shape, 22, 21).into());
pub const RELOCATED: Operand = HALFWORD.written(&Notation { parse: notations::halfword_of_address, ..DECIMAL });

/// Whether an assembler would pick this `movz` or `movn` for the constant that it gives.
pub fn is_chosen(values: &[i64]) -> bool {
    let (shape, halfword) = (values[0] as u32, values[2]);
    let is_movn_32 = shape >> 29 == 0;
    (halfword != 0 || bits(shape, 22, 21) == 0) && !(is_movn_32 && halfword == 0xffff)
}

/// Whether no wide move gives the mask of this `orr`.
pub fn needs_mask(values: &[i64]) -> bool {
    let (mask, all) = (bit_mask(values[0] as u32), u64::MAX >> (64 - width(values[0] as u32)));
    sole_halfword(mask).or(sole_halfword(mask ^ all)).is_none()
}

/// `ldr Rt, =imm`. Other assemblers load it from a pool after the code, which a case would run into.
const fn load<const BITS: u32>() -> Pseudo {
    fn register<const BITS: u32>(parser: &mut Parser) -> Result<i64, crate::text::Problem> {
        converted(parser, notations::register, |shown| {
            let is_general = shown >> Operand::VIEW_SHIFT == Class::General.sized(BITS.ilog2() - 3);
            (is_general && shown as u8 != SP).then_some(shown & 0xff)
        })
    }
    let operands = const {
        &[
            Operand::new("Rt", ' ', Role::Immediate).written(&Notation { parse: register::<BITS>, ..REGISTER }),
            Operand::new("imm", ' ', Role::Immediate).written(&Notation {
                parse: |parser| of_width(parser, BITS),
                what_fits: |_| format!("a number of {BITS} bits"),
                ..NUMBER
            }),
        ]
    };
    Pseudo {
        template: "ldr Rt, =imm",
        operands,
        forms: &[op::Movz, op::Movk],
        expand: |_, values, insns| {
            let halfwords = (0..i64::from(BITS / 16)).map(|position| (position, values[1] >> (16 * position) & 0xffff));
            let needed = halfwords.filter(|&(position, halfword)| halfword != 0 || position == 0 && values[1] == 0);
            for (index, (position, halfword)) in needed.enumerate() {
                let form = &FORMS[if index == 0 { op::Movz } else { op::Movk }.index()];
                let shape = i64::from(form.pattern.bits | (BITS / 64) << 31) | position << 21;
                insns.push(Insn::new(form, &[shape, values[0], halfword]));
            }
        },
    }
}

pub const PSEUDOS: &[Pseudo] = &[load::<32>(), load::<64>()];
