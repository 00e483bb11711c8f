//! From a decoded instruction to the operands that its meaning reads.

use decoders::riscv::Riscv64;
use decoders::riscv::op::*;
use decoders::riscv::registers::{F0, RA, ZERO};
use decoders::{Access, Data, Encoding, Insn, Role};

use super::state::rounding_word;
use crate::machine::{Control, Op, Operands, UNUSED, Writes};

/// `rs1`, `rs2` and `rs3` become `a`, `b` and `c`, as does a destination that is read. A mode becomes `imm`, as the
/// word that holds it. A second immediate goes above the first.
#[inline]
#[allow(non_upper_case_globals)]
pub fn lower(short: &Insn) -> Op {
    let insn = Riscv64::expand(short);
    let (mut operands, mut writes, mut immediates) = (Operands::NONE, Writes::Nothing, 0);
    let has_base =
        matches!(insn.form.operands.last().map(|last| last.role), Some(Role::Register(_, Data::Address { .. })));
    let mut sources = usize::from(has_base);
    for (operand, value) in insn.operands() {
        let word = value as u8;
        match operand.role {
            Role::Register(_, Data::Address { .. }) => operands.a = word,
            Role::Register(Access::READ, _) => {
                *[&mut operands.a, &mut operands.b, &mut operands.c][sources] = word;
                sources += 1;
            }
            Role::Register(access, data) => {
                operands.d = if word == ZERO { UNUSED } else { word };
                operands.c = if access.contains(Access::READ) { word } else { UNUSED };
                writes = match data {
                    Data::Pair => Writes::Several,
                    _ if word >= F0 => Writes::Float,
                    _ => Writes::Integer,
                };
            }
            Role::Mode => operands.imm = rounding_word(word).into(),
            Role::Immediate | Role::Offset | Role::Target => {
                operands.imm |= (value as i32) << (super::csr::NUMBER_BITS * immediates);
                immediates += 1;
            }
        }
    }
    let control = match insn.form.id {
        Beq | Bne | Blt | Bge | Bltu | Bgeu => Control::Branch,
        Jal if operands.d == RA => Control::Call,
        Jal => Control::Jump,
        Jalr if (operands.d, operands.a, operands.imm) == (UNUSED, RA, 0) => Control::Return,
        Jalr => Control::Indirect,
        _ => Control::Next,
    };
    let commutes = matches!(
        insn.form.id,
        Add | Addw | And | Or | Xor | Mul | Mulw | Mulhu | Beq | Bne | FaddS | FaddD | FmulS | FmulD | FmaddS | FmaddD
    );
    Op { form: insn.form.id, operands, length: short.length() as u8, writes, control, commutes }
}
