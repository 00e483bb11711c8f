//! The kinds of operand, under the manual's names. In a pattern, `t`, `a`, `b` and `c` mark registers, `f`, `g` and `h`
//! parts of the condition register, `i` the immediate, and `-` the reserved bits, which a processor ignores.

use super::op;
use super::registers::{CTR, LR, TAR, V0, VS0, XER, ZERO};
use super::text::notations::{self, FLOAT, GENERAL, VECTOR, VECTOR_SCALAR};
use crate::{Access, Data, Insn, Operand, Role};

const fn general(name: &'static str, letter: char, access: Access, data: Data) -> Operand {
    Operand::new(name, letter, Role::Register(access, data)).written(&GENERAL)
}

/// The manual's `(RA|0)`.
const fn or_zero(data: Data) -> Operand {
    const NONE: i64 = ZERO as i64;
    let operand = general("RA", 'a', Access::READ, data).written(&notations::GENERAL_OR_ZERO);
    operand.coded(|field| if field == 0 { NONE } else { field }, |number| if number == NONE { 0 } else { number })
}

pub const RT: Operand = general("RT", 't', Access::WRITE, Data::Integer);
pub const RS: Operand = general("RS", 't', Access::READ, Data::Integer);
pub const RTP: Operand = even(general("RTp", 't', Access::WRITE, Data::Pair));
pub const RSP: Operand = even(general("RSp", 't', Access::READ, Data::Pair));
pub const RA: Operand = general("RA", 'a', Access::READ, Data::Integer);
pub const RA0: Operand = or_zero(Data::Integer);
pub const RA_RESULT: Operand = general("RA", 'a', Access::WRITE, Data::Integer);
pub const RB: Operand = general("RB", 'b', Access::READ, Data::Integer);
pub const RC: Operand = general("RC", 'c', Access::READ, Data::Integer);

/// A result that is a source too.
pub const fn both(mut result: Operand) -> Operand {
    if let Role::Register(_, data) = result.role {
        result.role = Role::Register(Access::all(), data);
    }
    result
}

/// `r0` and `f0` both have even numbers.
pub const fn even(register: Operand) -> Operand {
    register.only("even", |number| number % 2 == 0)
}

const fn address(bytes: u16, aligned: bool) -> Data {
    Data::Address { bytes, aligned }
}

// `RA` after an offset.
pub const fn base(bytes: u16) -> Operand {
    alone(bytes).written(&notations::BASE_OR_ZERO)
}

pub const fn aligned_base(bytes: u16) -> Operand {
    aligned_alone(bytes).written(&notations::BASE_OR_ZERO)
}

pub const fn updated_base(bytes: u16) -> Operand {
    updated(bytes).written(&notations::BASE)
}

// `RA` as the whole address.
pub const fn alone(bytes: u16) -> Operand {
    or_zero(address(bytes, false))
}

pub const fn aligned_alone(bytes: u16) -> Operand {
    or_zero(address(bytes, true))
}

// Of `RA` and `RB`, the second counts as the address, since the first may be zero, unless the first is updated.
pub const RA_INDEX: Operand = or_zero(Data::Index);
pub const RB_INDEX: Operand = general("RB", 'b', Access::READ, Data::Index);

pub const fn pointer(bytes: u16) -> Operand {
    general("RB", 'b', Access::READ, address(bytes, false))
}

pub const fn aligned(bytes: u16) -> Operand {
    general("RB", 'b', Access::READ, address(bytes, true))
}

pub const fn updated(bytes: u16) -> Operand {
    general("RA", 'a', Access::all(), address(bytes, false))
}

const fn unnamed(number: u8, access: Access, data: Data) -> Operand {
    general("implied", ' ', access, data).plus(number as i64).written(&notations::IMPLIED)
}

const fn written(number: u8) -> Operand {
    unnamed(number, Access::WRITE, Data::Integer)
}

pub const TO_LR: Operand = unnamed(LR, Access::READ, Data::Code);
pub const TO_CTR: Operand = unnamed(CTR, Access::READ, Data::Code);
pub const TO_TAR: Operand = unnamed(TAR, Access::READ, Data::Code);
/// With it, the generator aims the register that a branch goes through.
pub const NO_OFFSET: Operand = Operand::new("implied", ' ', Role::Offset).written(&notations::IMPLIED);

pub const NEW_LR: &[Operand] = &[written(LR)];
pub const NEW_CTR: &[Operand] = &[written(CTR)];
pub const NEW_LR_AND_CTR: &[Operand] = &[written(LR), written(CTR)];
pub const NEW_TAR: &[Operand] = &[written(TAR)];
pub const NEW_XER: &[Operand] = &[written(XER)];
/// The generator keeps the loads of several registers to these.
pub const HIGH_REGISTERS: &[Operand] =
    &[written(24), written(25), written(26), written(27), written(28), written(29), written(30), written(31)];

// What is in the first doubleword of a register, whose second is undefined.
pub const DOUBLE: Data = Data::Float { bits: 64 };
/// In the format of a double.
pub const SINGLE: Data = Data::Float { bits: 32 };
pub const INTEGER: Data = Data::Float { bits: 0 };
// What fills a register.
pub const DOUBLES: Data = Data::Vector { float_bits: 64 };
pub const SINGLES: Data = Data::Vector { float_bits: 32 };
pub const INTEGERS: Data = Data::Vector { float_bits: 0 };
pub const QUAD: Data = Data::Vector { float_bits: 128 };
// These two are no floats. Their widths only tell them apart.
/// Decimal digits, packed, zoned or national.
pub const DIGITS: Data = Data::Vector { float_bits: 4 };
/// Bytes that end in the same three bits.
pub const COUNTS: Data = Data::Vector { float_bits: 3 };

macro_rules! registers {
    ($($first:ident $order:literal $notation:ident: $($function:ident $name:literal $letter:literal $access:ident)*;)*) => {$($(
        pub const fn $function(data: Data) -> Operand {
            let operand = Operand::new($name, $letter, Role::Register(Access::$access, data));
            operand.bits($order).plus($first as i64).written(&$notation)
        }
    )*)*};
}

registers! {
    VS0 "" FLOAT: frt "FRT" 't' WRITE frs "FRS" 't' READ fra "FRA" 'a' READ frb "FRB" 'b' READ frc "FRC" 'c' READ;
    V0 "" VECTOR: vrt "VRT" 't' WRITE vrs "VRS" 't' READ vra "VRA" 'a' READ vrb "VRB" 'b' READ vrc "VRC" 'c' READ;
    VS0 "4:0|5" VECTOR_SCALAR: xt "XT" 't' WRITE xs "XS" 't' READ xa "XA" 'a' READ xb "XB" 'b' READ xc "XC" 'c' READ;
}

pub const fn number(name: &'static str) -> Operand {
    Operand::new(name, 'i', Role::Immediate)
}

pub const fn flag(name: &'static str) -> Operand {
    Operand::new(name, 'l', Role::Mode)
}

/// A last operand that is zero if it is left out.
pub const fn optional(operand: Operand) -> Operand {
    operand.written(&notations::ZERO_IF_OMITTED)
}

pub const SI: Operand = number("SI").signed().written(&notations::SIGNED);
pub const UI: Operand = number("UI").written(&notations::UNSIGNED);
pub const UPPER: Operand = SI.written(&notations::EITHER);
pub const SPLIT_D: Operand = UPPER.bits("5:1|15:6|0");
pub const SIM: Operand = number("SIM").signed();
pub const SH6: Operand = number("SH").bits("4:0|5");
pub const SPLIT_DCMX: Operand = number("DCMX").bits("4:0|6|5");
pub const NB: Operand = number("NB").written(&notations::BYTE_COUNT);
pub const CY: Operand = number("CY").usually(&[0]);
pub const ONE_FIELD: Operand = number("FXM").usually(&[1, 2, 4, 8, 16, 32, 64, 128]);
pub const LOAD_FUNCTION: Operand = number("FC").usually(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 16, 24, 25, 28]);
pub const STORE_FUNCTION: Operand = number("FC").usually(&[0, 1, 2, 3, 4, 5, 6, 7, 24]);

/// The first byte of an element of so many. The result is undefined if the element would pass the end.
pub const fn position(bytes: usize) -> Operand {
    number("UIM").usually([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15].split_at(17 - bytes).0)
}

pub const D: Operand = Operand::new("D", 'i', Role::Offset).signed().written(&notations::SIGNED);
pub const DS: Operand = D.bits("15:2");
pub const DQ: Operand = D.bits("15:4");

pub const BF: Operand = Operand::new("BF", 'f', Role::Mode).written(&notations::FIELD);
pub const BFA: Operand = Operand::new("BFA", 'g', Role::Mode).written(&notations::FIELD);
pub const BT: Operand = Operand::new("BT", 'f', Role::Mode).written(&notations::BIT);
pub const BA: Operand = Operand::new("BA", 'g', Role::Mode).written(&notations::BIT);
pub const BB: Operand = Operand::new("BB", 'h', Role::Mode).written(&notations::BIT);
pub const BC: Operand = Operand::new("BC", 'f', Role::Mode).written(&notations::BIT);
pub const TO: Operand = Operand::new("TO", 'f', Role::Mode);

/// A field or a bit of FPSCR, which has no names.
pub const fn fpscr(operand: Operand) -> Operand {
    operand.written(&notations::PLAIN)
}

pub const L: Operand = flag("L");
pub const PS: Operand = flag("PS");
pub const EH: Operand = optional(flag("EH"));
pub const W: Operand = Operand::new("W", 'w', Role::Mode);

pub const RECORD: Operand = Operand::new("Rc", 'r', Role::Mode).written(&notations::DOT);
pub const OE: Operand = Operand::new("OE", 'o', Role::Mode).written(&notations::O);
pub const RO: Operand = Operand::new("RO", 'o', Role::Mode).written(&notations::O);
pub const EX: Operand = Operand::new("EX", 'o', Role::Mode).written(&notations::X);

/// Whether operands clash as the manual forbids. Such an instruction is illegal, or does anything.
#[inline]
pub fn is_invalid_form(insn: &Insn) -> bool {
    let [first, second, third, ..] = insn.values;
    let as_register = |number: i64| number % i64::from(ZERO);
    let is_updated = |role| matches!(role, Role::Register(access, Data::Address { .. }) if access == Access::all());
    let clashes = |base| base == 0 || base == first && insn.form.operands[0].name == RT.name;
    match insn.form.id {
        op::Bcctr | op::Bcctrl => first & 4 == 0,
        op::Lmw => as_register(third) >= first,
        op::Lswi => (as_register(second) - first).rem_euclid(32) <= (third - 1).rem_euclid(32) / 4,
        op::Lq => first == as_register(third),
        op::Lswx | op::Lqarx => first == as_register(second) || first == third,
        op::Xsrqpi => second == 0 && matches!(insn.values[4], 1 | 2),
        op::Xsrqpxp => first == 0 && matches!(insn.values[3], 1 | 2),
        op::Addex => insn.values[3] != 0,
        _ => insn.operands().take(3).any(|(operand, base)| is_updated(operand.role) && clashes(base)),
    }
}
