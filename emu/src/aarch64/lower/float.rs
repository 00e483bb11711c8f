//! Lowers scalar floating point.

use decoders::aarch64::registers::Class;
use decoders::aarch64::shapes::{bit, bits};
use decoders::aarch64::{float_constant, op};
use decoders::{Insn, Role};

use super::integer::condition;
use super::{Build, Fields, Named, new, simd};
use crate::aarch64::family::Family;
use crate::aarch64::float::Conversion;
use crate::aarch64::float::meaning::*;
use crate::aarch64::simd_move::meaning::{InsGeneral, ToGeneral};
use crate::aarch64::state::ZERO_VECTOR;
use crate::float::{Canonical, Convert, Env, F16, F64, Operation, Rounding};
use crate::machine::Op;

/// A mnemonic that says how it rounds is listed without that letter.
pub fn named(files: &[&[(&str, Family, u16)]], mnemonic: &str) -> Named {
    let at = match mnemonic.as_bytes() {
        [b'f', b'r', b'i', b'n', b't', _] => 5,
        [b'f', b'c', b'v', b't', _, b's' | b'u'] => 4,
        _ => return Named::find(files, mnemonic).unwrap_or(Named::NONE),
    };
    let way = Conversion::LETTERS.iter().position(|&letter| letter == mnemonic.as_bytes()[at]);
    let named = Named::find(files, &[&mnemonic[..at], &mnemonic[at + 1..]].concat()).unwrap_or(Named::NONE);
    Named { variant: way.expect("it is a way to round") as u8, ..named }
}

/// The eight bits of a float immediate, in a format of this size.
pub fn constant(bits: u8, size: u8) -> u64 {
    let value = float_constant(bits);
    match size {
        1 => Convert::<_, F16>::new(F64(value.to_bits()))
            .exact::<Canonical>(&mut Env::new(Rounding::NearestEven))
            .0
            .into(),
        2 => (value as f32).to_bits().into(),
        _ => value.to_bits(),
    }
}

pub fn lower(insn: &Insn, named: Named) -> Op {
    let fields = Fields::of(insn);
    let (shape, [first, second, third, fourth]) = (fields.shape, [0, 1, 2, 3].map(|position| fields.word(position)));
    // The field `ftype`.
    let size = [2, 3, 3, 1][bits(shape, 23, 22) as usize];
    let sized = |family: Family| new(family.at(size.into())).a(second);
    let is_register = |position: usize| matches!(fields.operands[position].role, Role::Register(..));
    let is_general = |position| is_register(position) && fields.kind(position).class == Class::General;
    let conversion = || {
        let fraction_bits = if fields.operands.len() > 2 { fields.shown(2) as u8 } else { 0 };
        i32::from(Conversion::new(named.variant, fraction_bits).0)
    };
    let by_integer = |families: [Family; 4]| sized(families[(2 * bits(shape, 31, 31) + bits(shape, 16, 16)) as usize]);
    match (insn.form.mnemonic, insn.form.id) {
        (_, op::FmovFromTop) => new(ToGeneral.of::<u64>()).integer(first).a(second).imm(1 << 8).extra([!0, 0]),
        (_, op::FmovToTop) => new(InsGeneral.of::<u64>()).vector(first).a(third).imm(1),
        (_, op::Fjcvtzs) => sized(Fjcvtzs).integer(first),
        ("fmov", _) if !is_register(1) => simd::constant(first, ZERO_VECTOR, [0, constant(second, size)], false),
        ("fmov", _) if is_general(0) => sized(FmovToInteger).integer(first),
        ("fmov", _) if is_general(1) => sized(FmovFromInteger).scalar(first, size),
        ("fcvt", _) => {
            let to = fields.kind(0).size;
            sized([ToHalf, ToSingle, ToDouble][usize::from(to) - 1]).scalar(first, to)
        }
        _ if is_general(0) => by_integer([ToI32, ToU32, ToI64, ToU64]).integer(first).imm(conversion()),
        _ if is_general(1) => by_integer([FromI32, FromU32, FromI64, FromU64]).scalar(first, size).imm(conversion()),
        ("fcmp" | "fcmpe", _) => sized(named.family).a(first).b(if bit(shape, 3) { ZERO_VECTOR } else { second }),
        ("fccmp" | "fccmpe", _) => sized(named.family).a(first).b(second).imm(condition(third, fourth)),
        ("fcsel", _) => sized(Fcsel).scalar(first, size).b(third).imm(condition(0, fourth)),
        // Nothing commutes, since the order of two NaNs picks one.
        _ => match fields.operands.len() {
            2 => sized(named.family).imm(conversion()),
            3 => sized(named.family).b(third),
            _ => sized(named.family).b(third).c(fourth),
        }
        .scalar(first, size),
    }
}
