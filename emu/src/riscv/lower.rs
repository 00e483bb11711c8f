//! From a decoded instruction to the operands that its meaning reads.

use std::sync::LazyLock;

use decoders::riscv::Riscv64;
use decoders::riscv::op::*;
use decoders::riscv::registers::{RA, ZERO};
use decoders::table::MAX_OPERANDS;
use decoders::{Access, Data, Encoding, Form, Insn, Role};

use super::csr::NUMBER_BITS;
use super::state::rounding_word;
use crate::machine::{Control, Op, Operands, UNUSED, Writes};

/// The position of an operand that a row does not have.
const ABSENT: u8 = MAX_OPERANDS as u8;

/// What is the same for every instruction of a row. Operands are given by their positions in it.
struct Layout {
    destination: u8,
    /// `rs1`, `rs2` and `rs3` become `a`, `b` and `c`. So does a destination that is read.
    sources: [u8; 3],
    /// The second goes above the first.
    immediates: [u8; 2],
    /// It becomes `imm`, as the word that holds it.
    mode: u8,
    writes: Writes,
    control: Control,
    commutes: bool,
}

#[inline]
pub fn lower(short: &Insn) -> Op {
    static LAYOUTS: LazyLock<Vec<Layout>> = LazyLock::new(|| Riscv64::forms().iter().map(layout).collect());
    let insn = Riscv64::expand(short);
    let layout = &LAYOUTS[insn.form.id.index()];
    let mut values = [0; MAX_OPERANDS + 1];
    values[..MAX_OPERANDS].copy_from_slice(&insn.values);
    let value = |position: u8| values[usize::from(position)];
    let word = |position: u8| value(position) as u8 | (UNUSED * u8::from(position == ABSENT));

    let [a, b, c] = layout.sources.map(word);
    let d = if value(layout.destination) == ZERO.into() { UNUSED } else { word(layout.destination) };
    let [low, high] = layout.immediates.map(|position| value(position) as i32);
    let imm = if layout.mode == ABSENT { low | high << NUMBER_BITS } else { rounding_word(word(layout.mode)).into() };
    let control = match layout.control {
        Control::Jump if d == RA => Control::Call,
        Control::Indirect if (d, a, imm) == (UNUSED, RA, 0) => Control::Return,
        control => control,
    };
    let (operands, length) = (Operands { d, a, b, c, imm }, short.length() as u8);
    let Layout { writes, commutes, .. } = *layout;
    Op { form: insn.form.id, operands, extra: [0; _], length, writes, also_writes: UNUSED, control, commutes }
}

#[allow(non_upper_case_globals)]
fn layout(form: &Form) -> Layout {
    let control = match form.id {
        Beq | Bne | Blt | Bge | Bltu | Bgeu => Control::Branch,
        Jal => Control::Jump,
        Jalr => Control::Indirect,
        _ => Control::Next,
    };
    let commutes = [Add, Addw, And, Or, Xor, Mul, Mulw, Mulh, Mulhu, Min, Minu, Max, Maxu, Beq, Bne].contains(&form.id)
        || [FaddS, FaddD, FmulS, FmulD, FmaddS, FmaddD, FmsubS, FmsubD, FnmsubS, FnmsubD].contains(&form.id);
    let (mut destination, mut sources, mut immediates, mut mode) = (ABSENT, [ABSENT; 3], [ABSENT; 2], ABSENT);
    let mut writes = Writes::Nothing;
    let append = |positions: &mut [u8], position| {
        *positions.iter_mut().find(|taken| **taken == ABSENT).expect("an Op has room for every operand") = position;
    };
    for (position, operand) in (0..).zip(form.operands) {
        match operand.role {
            // A base is `rs1`, though it is written last.
            Role::Register(_, Data::Address { .. }) => (sources[0], sources[1]) = (position, sources[0]),
            Role::Register(Access::READ, _) => append(&mut sources, position),
            Role::Register(access, data) => {
                destination = position;
                if access.contains(Access::READ) {
                    sources[2] = position;
                }
                writes = match data {
                    Data::Pair => Writes::Several,
                    Data::Float { bits: 32 } => Writes::Single,
                    Data::Float { .. } => Writes::Float,
                    _ => Writes::Integer,
                };
            }
            Role::Mode => mode = position,
            _ => append(&mut immediates, position),
        }
    }
    Layout { destination, sources, immediates, mode, writes, control, commutes }
}
