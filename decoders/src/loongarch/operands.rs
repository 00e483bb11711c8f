//! The kinds of operand. In a pattern, `d`, `j`, `k` and `a` mark the manual's register fields, and `i` the immediate.

use super::registers::{F0, FCC0, RA};
use super::text::notations;
use crate::{Access, Data, Operand, Role};

const fn register(name: &'static str, letter: char, access: Access, data: Data) -> Operand {
    Operand::new(name, letter, Role::Register(access, data)).written(&notations::REGISTER)
}

const fn float(name: &'static str, letter: char, access: Access, bits: u8) -> Operand {
    register(name, letter, access, Data::Float { bits }).plus(F0 as i64)
}

pub const RD: Operand = register("rd", 'd', Access::WRITE, Data::Integer);
pub const RD_SOURCE: Operand = register("rd", 'd', Access::READ, Data::Integer);
pub const RD_BOTH: Operand = register("rd", 'd', Access::all(), Data::Integer);
pub const RJ: Operand = register("rj", 'j', Access::READ, Data::Integer);
pub const RK: Operand = register("rk", 'k', Access::READ, Data::Integer);
/// Added to an address, or compared with it.
pub const INDEX: Operand = register("rk", 'k', Access::READ, Data::Index);
pub const COUNTER_ID: Operand = register("rj", 'j', Access::WRITE, Data::Integer);
pub const JUMP_BASE: Operand = register("rj", 'j', Access::READ, Data::Code);
/// The `ra` that `bl` writes without naming it.
pub const LINK: Operand = RD.plus(RA as i64).written(&notations::IMPLIED);

pub const fn base(bytes: u16) -> Operand {
    register("rj", 'j', Access::READ, Data::Address { bytes, aligned: false })
}

pub const fn aligned(bytes: u16) -> Operand {
    register("rj", 'j', Access::READ, Data::Address { bytes, aligned: true })
}

pub const fn fd(bits: u8) -> Operand {
    float("fd", 'd', Access::WRITE, bits)
}

pub const fn stored(bits: u8) -> Operand {
    float("fd", 'd', Access::READ, bits)
}

pub const fn fj(bits: u8) -> Operand {
    float("fj", 'j', Access::READ, bits)
}

pub const fn fk(bits: u8) -> Operand {
    float("fk", 'k', Access::READ, bits)
}

pub const fn fa(bits: u8) -> Operand {
    float("fa", 'a', Access::READ, bits)
}

pub const FD_BOTH: Operand = float("fd", 'd', Access::all(), 64);
pub const CD: Operand = register("cd", 'd', Access::WRITE, Data::Integer).plus(FCC0 as i64);
pub const CJ: Operand = register("cj", 'j', Access::READ, Data::Integer).plus(FCC0 as i64);
pub const CA: Operand = register("ca", 'a', Access::READ, Data::Integer).plus(FCC0 as i64);
pub const FCSR: Operand = Operand::new("fcsr", 's', Role::Immediate).written(&notations::FCSR);

pub const UI: Operand = Operand::new("imm", 'i', Role::Immediate);
pub const UI12: Operand = UI.written(&notations::UNSIGNED);
pub const SI: Operand = UI.signed().written(&notations::SIGNED);
pub const SCALE: Operand = Operand::new("sa2", 'i', Role::Immediate).plus(1);
pub const CODE: Operand = Operand::new("code", 'i', Role::Immediate);
pub const HINT: Operand = Operand::new("hint", 'h', Role::Immediate);

pub const OFFSET: Operand = Operand::new("offset", 'i', Role::Offset).signed().written(&notations::SIGNED);
pub const WORD_OFFSET: Operand = OFFSET.bits("15:2");
pub const JUMP_OFFSET: Operand = OFFSET.bits("17:2");

const TARGET: Operand = Operand::new("offset", 'i', Role::Target).signed().written(&notations::TARGET);
pub const OFFS16: Operand = TARGET.bits("17:2");
pub const OFFS21: Operand = TARGET.bits("17:2|22:18");
pub const OFFS26: Operand = TARGET.bits("17:2|27:18");

/// The ends of a string of bits, which must not be in reverse.
pub const BIT_STRING: Operand = Operand::SHAPE.only("at least the lsb", |shape| msb(shape as u32) >= lsb(shape as u32));
pub const MSB: Operand = Operand::showing("msb", msb);
pub const LSB: Operand = Operand::showing("lsb", lsb);

pub fn msb(shape: u32) -> i64 {
    (shape >> 16 & position_mask(shape)).into()
}

pub fn lsb(shape: u32) -> i64 {
    (shape >> 10 & position_mask(shape)).into()
}

fn position_mask(shape: u32) -> u32 {
    let is_doubleword = shape >> 23 & 1 == 1;
    if is_doubleword { 63 } else { 31 }
}
