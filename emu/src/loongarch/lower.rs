//! From a decoded instruction to the operands that its meaning reads.
#![allow(non_upper_case_globals)]

use std::sync::LazyLock;

use decoders::loongarch::op::*;
use decoders::loongarch::registers::{RA, ZERO};
use decoders::loongarch::{Loongarch64, lsb, msb};
use decoders::table::MAX_OPERANDS;
use decoders::{Access, Data, Encoding, Form, FormId, Insn, Role};

use super::bitmanip::string_immediate;
use crate::machine::{Control, Op, Operands, UNUSED, Writes};

/// The position of an operand that a row does not have.
const ABSENT: u8 = MAX_OPERANDS as u8;

/// What is the same for every instruction of a row. Operands are given by their positions in it.
struct Layout {
    meaning: FormId,
    destination: u8,
    /// The fields `j`, `k` and `a` become `a`, `b` and `c`. An `rd` that is read takes `b`, or else `c`.
    sources: [u8; 3],
    immediate: u8,
    /// The `imm` of a row that has no immediate.
    constant: i32,
    writes: Writes,
    control: Control,
    commutes: bool,
}

#[inline]
pub fn lower(insn: &Insn) -> Op {
    static LAYOUTS: LazyLock<Vec<Layout>> = LazyLock::new(|| Loongarch64::forms().iter().map(layout).collect());
    let layout = &LAYOUTS[insn.form.id.index()];
    let mut values = [layout.constant.into(); MAX_OPERANDS + 1];
    values[..MAX_OPERANDS].copy_from_slice(&insn.values);
    let value = |position: u8| values[usize::from(position)];
    let word = |position: u8| value(position) as u8 | (UNUSED * u8::from(position == ABSENT));

    let [a, b, c] = layout.sources.map(word);
    let d = Some(word(layout.destination)).filter(|&d| d != ZERO).unwrap_or(UNUSED);
    let imm = match layout.meaning {
        BstrinsW | BstrinsD | BstrpickW | BstrpickD => string_immediate(msb(value(0) as u32), lsb(value(0) as u32)),
        _ => value(layout.immediate),
    } as i32;
    let is_return = layout.control == Control::Indirect && (d, a, imm) == (UNUSED, RA, 0);
    let Layout { meaning: form, writes, commutes, control, .. } = *layout;
    let (operands, control) = (Operands { d, a, b, c, imm }, if is_return { Control::Return } else { control });
    Op { form, operands, extra: [0; _], length: 4, writes, also_writes: UNUSED, control, commutes }
}

/// Rows that differ only in a barrier, the reach of an offset or a condition share a meaning.
fn meaning(form: &Form) -> FormId {
    const SYNONYMS: [(&str, &str); 5] = [("_db", ""), ("ptr", ""), ("llacq", "ll"), ("screl", "sc"), ("bceqz", "beqz")];
    let name = match form.mnemonic.strip_prefix("fcmp.") {
        Some(rest) => format!("fcmp.caf.{}", &rest[rest.len() - 1..]),
        None if form.id == Bcnez => "bnez".into(),
        None => SYNONYMS.iter().fold(form.mnemonic.to_owned(), |name, (from, to)| name.replace(from, to)),
    };
    Loongarch64::forms().iter().find(|other| other.mnemonic == name).map_or(form.id, |other| other.id)
}

fn layout(form: &Form) -> Layout {
    let meaning = meaning(form);
    let (mut destination, mut sources, mut immediate, mut writes) = (ABSENT, [ABSENT; 3], ABSENT, Writes::Nothing);
    for (position, operand) in (0..).zip(form.operands) {
        let Role::Register(access, data) = operand.role else {
            immediate = position;
            continue;
        };
        if let Some(source) = ['j', 'k', 'a'].iter().position(|&field| operand.name.ends_with(field)) {
            sources[source] = position;
            writes = if access == Access::READ { writes } else { Writes::Several };
            continue;
        }
        if access.contains(Access::READ) {
            sources[1 + usize::from(form.operands.iter().any(|other| other.name == "rk"))] = position;
        }
        if access.contains(Access::WRITE) {
            destination = position;
            writes = match data {
                Data::Float { bits: 32 } => Writes::Single,
                Data::Float { .. } => Writes::Float,
                _ => Writes::Integer,
            };
        }
    }
    let constant = match meaning {
        FcmpCafS | FcmpCafD => i32::from(meaning.0) | (form.pattern.bits as i32 >> 15 & 31) << 16,
        // See `deferred`.
        _ if matches!(form.extensions[0], "FP" | "FRECIPE") => meaning.0.into(),
        _ => 0,
    };
    let control = match meaning {
        Beq | Bne | Blt | Bge | Bltu | Bgeu | Beqz | Bnez => Control::Branch,
        B => Control::Jump,
        Bl => Control::Call,
        Jirl => Control::Indirect,
        _ => Control::Next,
    };
    let commutes = [AddW, AddD, And, Or, Nor, Xor, MulW, MulD, MulhD, MulhDu, Beq, Bne].contains(&meaning);
    Layout { meaning, destination, sources, immediate, constant, writes, control, commutes }
}
