//! The kinds of operand. In a pattern, `d` marks the destination, `a`, `b` and `c` the sources, and `i` the immediate.

use super::registers::{F0, RA, SP};
use super::text::notations;
use crate::text::TARGET;
use crate::{Access, Data, Operand, Role};

const fn source(name: &'static str, letter: char, data: Data) -> Operand {
    Operand::new(name, letter, Role::Register(Access::READ, data)).written(&notations::REGISTER)
}

const fn destination(access: Access, data: Data) -> Operand {
    Operand::new("rd", 'd', Role::Register(access, data)).written(&notations::REGISTER)
}

const fn immediate(name: &'static str) -> Operand {
    Operand::new(name, 'i', Role::Immediate)
}

pub const RD: Operand = destination(Access::WRITE, Data::Integer);
/// A destination that is the first source too.
pub const RDS: Operand = destination(Access::all(), Data::Integer);
pub const RS1: Operand = source("rs1", 'a', Data::Integer);
pub const RS2: Operand = source("rs2", 'b', Data::Integer);
pub const RD_PAIR: Operand = even(destination(Access::all(), Data::Pair));
pub const RS2_PAIR: Operand = even(source("rs2", 'b', Data::Pair));
/// The `ra` that `c.jalr` writes without naming it.
pub const LINK: Operand = RD.plus(RA as i64).written(&notations::IMPLIED);

pub const fn fd(bits: u8) -> Operand {
    destination(Access::WRITE, Data::Float { bits }).plus(F0 as i64)
}

pub const fn fs1(bits: u8) -> Operand {
    source("rs1", 'a', Data::Float { bits }).plus(F0 as i64)
}

pub const fn fs2(bits: u8) -> Operand {
    source("rs2", 'b', Data::Float { bits }).plus(F0 as i64)
}

pub const fn fs3(bits: u8) -> Operand {
    source("rs3", 'c', Data::Float { bits }).plus(F0 as i64)
}

pub const fn base(bytes: u16) -> Operand {
    source("rs1", 'a', Data::Address { bytes, aligned: false }).written(&notations::BASE)
}

pub const fn atomic(bytes: u16) -> Operand {
    source("rs1", 'a', Data::Address { bytes, aligned: true }).written(&notations::ATOMIC)
}

pub const JUMP_BASE: Operand = source("rs1", 'a', Data::Code).written(&notations::BASE);
/// The address of a compressed jump, which has no offset.
pub const JUMP_TO: Operand = nonzero(JUMP_BASE).written(&notations::REGISTER);

/// A register in three bits, which reach the eight most used.
pub const fn short(register: Operand) -> Operand {
    register.plus(8)
}

/// A register that has no bits in the pattern and is always `sp`.
pub const fn sp(register: Operand) -> Operand {
    register.plus(SP as i64)
}

pub const fn nonzero(operand: Operand) -> Operand {
    operand.only("not zero", |value| value != 0)
}

const fn even(register: Operand) -> Operand {
    register.only("even", |number| number % 2 == 0)
}

pub const IMM: Operand = immediate("imm").signed().written(&notations::IMMEDIATE);
/// What makes a `c.nop` a hint.
pub const HINT: Operand = IMM.written(&notations::ZERO_IF_OMITTED);
pub const UIMM: Operand = immediate("uimm");
pub const SHAMT: Operand = immediate("shamt");
/// The upper 20 bits of a word. The value is signed; the text shows the 20 bits.
pub const UPPER: Operand = IMM.written(&notations::UPPER);
pub const OFFSET: Operand = offset("").signed();

/// An unsigned offset in a compressed instruction.
pub const fn offset(order: &'static str) -> Operand {
    Operand::new("offset", 'i', Role::Offset).bits(order).written(&notations::OFFSET)
}

pub const fn target(order: &'static str) -> Operand {
    Operand::new("offset", 'i', Role::Target).signed().bits(order).written(&TARGET)
}

pub const BRANCH: Operand = target("12|10:5|4:1|11");

const MODE: Operand = Operand::new("rm", 'm', Role::Mode).only("neither 5 nor 6", |mode| !matches!(mode, 5 | 6));
pub const RM: Operand = MODE.written(&notations::DYNAMIC_IF_OMITTED);
/// The rounding mode of a conversion that is always exact.
pub const RM_EXACT: Operand = MODE.written(&notations::NEAREST_IF_OMITTED);
/// The only rounding mode of `fcvtmod.w.d`; its bits are fixed in the pattern.
pub const RTZ: Operand = MODE.plus(1).written(&notations::MODE);
/// The `aq` and `rl` bits.
pub const ORDER: Operand = Operand::new("ordering", 'o', Role::Mode).written(&notations::ORDER);
pub const PREDECESSORS: Operand = Operand::new("pred", 'p', Role::Mode).written(&notations::ACCESSES);
pub const SUCCESSORS: Operand = Operand::new("succ", 's', Role::Mode).written(&notations::ACCESSES);
/// A position in the table of constants of `fli`.
pub const CONSTANT: Operand = immediate("constant").written(&notations::CONSTANT);
/// Only `fflags`, `frm` and `fcsr` read alike on every machine.
pub const CSR: Operand = Operand::new("csr", 'r', Role::Immediate).usually(&[1, 2, 3]).written(&notations::CSR);
