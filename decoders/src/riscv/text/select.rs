//! The encoding that an assembler picks: a compressed one where it may, and a longer branch where it must.

use std::sync::LazyLock;

use super::directives::Compression;
use super::insn;
use crate::riscv::{FORMS, Riscv64, op};
use crate::{Encoding, Form, Insn, OperandError};

pub fn select(insn: &Insn, allowed: Compression, at_least: usize, code: &mut Vec<u8>) -> Result<(), OperandError> {
    // `unimp`, a write to `cycle`, becomes the halfword of zeros, which is as illegal.
    if allowed.contains(Compression::C) && *insn == self::insn(op::Csrrw, &[0, 0xc00, 0]) {
        Riscv64::emit(0, 2, code);
        return Ok(());
    }
    let short = if insn.length() == 2 { Some(*insn) } else { compressed(insn, allowed) };
    if at_least <= 2 && short.is_some_and(|short| Riscv64::encode(&short, code).is_ok()) {
        return Ok(());
    }
    let full = Riscv64::expand(insn);
    let opposite = match full.form.id {
        _ if at_least <= 4 && full.word().is_ok() => return Riscv64::encode(&full, code),
        op::Beq => op::Bne,
        op::Bne => op::Beq,
        op::Blt => op::Bge,
        op::Bge => op::Blt,
        op::Bltu => op::Bgeu,
        op::Bgeu => op::Bltu,
        _ => return Riscv64::encode(&full, code),
    };
    // The opposite branch skips a jump, which reaches further.
    let [first, second, target, ..] = full.values;
    let skip = compressed(&self::insn(opposite, &[first, second, 6]), allowed).filter(|_| at_least <= 6);
    let skip = skip.unwrap_or(self::insn(opposite, &[first, second, 8]));
    let jump = self::insn(op::Jal, &[0, target.wrapping_sub(skip.length() as i64)]);
    jump.word().map_err(|error| OperandError { value: target, ..error })?;
    Riscv64::encode(&skip, code).and_then(|()| Riscv64::encode(&jump, code))
}

fn compressed(full: &Insn, allowed: Compression) -> Option<Insn> {
    /// For each row, those that expand to it.
    static SHORT: LazyLock<Vec<Vec<&Form>>> = LazyLock::new(|| {
        let mut short = vec![Vec::new(); FORMS.len()];
        FORMS.iter().for_each(|form| form.expansion.iter().for_each(|full| short[full.form.index()].push(form)));
        short
    });
    if !allowed.contains(Compression::C) {
        return None;
    }
    [Some(*full), rephrased(full)].into_iter().flatten().find_map(|full| {
        let forms = SHORT[full.form.id.index()].iter();
        let forms = forms.filter(|form| allowed.contains(Compression::ZCB) || form.extensions[0] != "Zcb");
        forms.filter_map(|form| form.abbreviate(&full)).find(|short| !is_hint(short))
    })
}

/// Whether `short` has no effect, which leaves its encoding free for another meaning.
fn is_hint(short: &Insn) -> bool {
    let [first, second, ..] = short.values;
    match short.form.id {
        op::CNop => first != 0,
        op::CLi | op::CLui | op::CMv | op::CAdd => first == 0,
        op::CAddi | op::CSlli | op::CSrli | op::CSrai => first == 0 || second == 0,
        _ => false,
    }
}

/// Another instruction with the same effect, which assemblers compress in place of `full`.
pub fn rephrased(full: &Insn) -> Option<Insn> {
    let [destination, first, second, ..] = full.values;
    match full.form.id {
        op::Addi if second == 0 => Some(insn(op::Add, &[destination, 0, first])),
        op::Addiw if first == 0 => Some(insn(op::Addi, &[destination, 0, second])),
        op::Beq | op::Bne => Some(Insn::new(full.form, &[first, destination, second])),
        op::Add | op::Addw | op::And | op::Or | op::Xor | op::Mul => {
            Some(Insn::new(full.form, &[destination, second, first]))
        }
        _ => None,
    }
}
