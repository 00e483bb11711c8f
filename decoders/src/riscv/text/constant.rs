//! `li`: a constant of 64 bits in eight instructions at most.

use super::{insn, sign_extend, split};
use crate::riscv::{Riscv64, op};
use crate::{Encoding, FormId, Insn};

/// The most instructions that any assembler takes.
const LONGEST: usize = 8;

/// Rows with their immediates. The first starts from zero, and each other one from the result so far.
type Steps = Vec<(FormId, i64)>;

/// Base instructions that put `value` in `register`.
pub fn load(register: i64, value: i64) -> impl Iterator<Item = Insn> {
    shortest(value).into_iter().enumerate().map(move |(index, (form, immediate))| match form {
        op::Lui => insn(form, &[register, immediate]),
        _ => insn(form, &[register, if index == 0 { 0 } else { register }, immediate]),
    })
}

/// Builds a neighbour of `value` and mends it in one more step, where that is shorter.
fn shortest(value: i64) -> Steps {
    let mut best = direct(value);
    let zeros = value.trailing_zeros();
    if best.len() > 1 && (1..12).contains(&zeros) {
        let shifted = then(direct(value >> zeros), op::Slli, zeros.into());
        // A small number and a shift are no fewer instructions, but both can be compressed.
        if shifted.len() < best.len() || (-32..32).contains(&(value >> zeros)) {
            best = shifted;
        }
    }
    if best.len() <= 2 {
        return best;
    }
    let borrow = (value & 0xfff) - 0x800;
    let mut others = vec![best];
    if value & 0x1800 == 0x1000 && value & 0xfff != 0 {
        others.push(then(direct(value.wrapping_sub(borrow)), op::Addi, borrow));
    }
    let positive = if value > 0 { value } else { !value };
    let zeros = positive.leading_zeros();
    for filling in [(1_i64 << zeros).wrapping_sub(1), 0] {
        let steps = then(direct(positive << zeros | filling), op::Srli, zeros.into());
        others.push(if value > 0 { steps } else { then(steps, op::Xori, -1) });
    }
    others.into_iter().min_by_key(Vec::len).unwrap_or_default()
}

/// Takes twelve bits off the low end at a time, until 32 are left.
fn direct(value: i64) -> Steps {
    let (upper, lower) = split(value);
    let (steps, add) = if i32::try_from(value).is_err() {
        let rest = value.wrapping_sub(lower);
        let mut shift = if i32::try_from(rest).is_ok() { 0 } else { rest.trailing_zeros() };
        // A `lui` brings twelve of the zeros with it.
        if shift > 12 && !(-2048..2048).contains(&(rest >> shift)) && i32::try_from(rest >> (shift - 12)).is_ok() {
            shift -= 12;
        }
        let steps = direct(rest >> shift);
        (if shift == 0 { steps } else { then(steps, op::Slli, shift.into()) }, op::Addi)
    } else if upper == 0 {
        return vec![(op::Addi, lower)];
    } else {
        (vec![(op::Lui, upper)], op::Addiw)
    };
    if lower == 0 { steps } else { then(steps, add, lower) }
}

fn then(mut steps: Steps, form: FormId, immediate: i64) -> Steps {
    steps.push((form, immediate));
    steps
}

/// If `insns` are our `li`, the length of the instructions at the start of `code` that load the same.
pub fn other_expansion(insns: &[Insn], code: &[u8]) -> Option<usize> {
    let register = insns.first()?.values[0];
    let wanted = insns.iter().try_fold(None, |value, insn| step(insn, register, value).map(Some))??;
    if !load(register, wanted).eq(insns.iter().copied()) {
        return None;
    }
    let mut value = None;
    for (offset, bytes, decoded) in Riscv64::instructions(code).take(LONGEST) {
        value = Some(step(&Riscv64::expand(&decoded.ok()?), register, value)?);
        if value == Some(wanted) {
            return Some(offset + bytes.len());
        }
    }
    None
}

/// What `register` holds after `insn`, if that is one that assemblers use for `li` and it needs no other register.
fn step(insn: &Insn, register: i64, before: Option<i64>) -> Option<i64> {
    let [destination, first, second, ..] = insn.values;
    let read = |source| if source == 0 { Some(0) } else { before.filter(|_| source == register) };
    let low_word = |source| read(source).map(|value| value & 0xffff_ffff);
    Some(match insn.form.id {
        _ if destination != register => return None,
        op::Lui => first << 12,
        op::Addi => read(first)?.wrapping_add(second),
        op::Addiw => sign_extend(read(first)?.wrapping_add(second), 32),
        op::Xori => read(first)? ^ second,
        op::Slli => read(first)? << second,
        op::Srli => (read(first)? as u64 >> second) as i64,
        op::Rori => read(first)?.rotate_right(second as u32),
        op::Bseti => read(first)? | 1 << second,
        op::Bclri => read(first)? & !(1 << second),
        op::SlliUw => low_word(first)? << second,
        op::AddUw => low_word(first)?.wrapping_add(read(second)?),
        op::Pack => low_word(first)? | read(second)? << 32,
        op::Sh1add => (read(first)? << 1).wrapping_add(read(second)?),
        op::Sh2add => (read(first)? << 2).wrapping_add(read(second)?),
        op::Sh3add => (read(first)? << 3).wrapping_add(read(second)?),
        _ => return None,
    })
}
