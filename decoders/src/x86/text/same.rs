//! Whether two encodings are one instruction.

use super::choose::has_default_size;
use crate::Insn;
use crate::x86::registers::{NONE, RIP};
use crate::x86::{Arg, Detail, Kind, op, plain};

pub fn same(one: &Insn, other: &Insn) -> bool {
    let (ours, theirs) = (Detail::of(one.form), Detail::of(other.form));
    // A distance that was written as a number, or decoded, counts from the end. One to a label has no length.
    let are_numbers = one.length() != 0 && other.length() != 0;
    let operands = |insn: &Insn| -> Vec<_> {
        let end = if are_numbers { insn.length() as i64 } else { 0 };
        Detail::of(insn.form).args().iter().map(|arg| meaning(arg, &plain(insn), end)).collect()
    };
    let name = |insn: &Insn| if insn.form.mnemonic == "movabs" { "mov" } else { insn.form.mnemonic };
    let (left, right) = (operands(one), operands(other));
    let commutes = matches!(ours.operation, op::Xchg | op::Test) && left.iter().eq(right.iter().rev());
    let has_own_size = has_default_size(ours) || ours.opcode.counted;
    // Of `st(0)` and itself, the reverse difference or quotient is the same.
    let is_reflexive = ours.variant == 0 && matches!(left[..], [(Kind::Stack, _, [0, ..]), (Kind::Stack, _, [0, ..])]);
    let stem = |insn: &Insn| if is_reflexive { name(insn).trim_end_matches('r') } else { name(insn) };
    let is_same = stem(one) == stem(other)
        && (left == right || commutes)
        && ours.prefixes(one) == theirs.prefixes(other)
        && (!has_own_size || ours.size == theirs.size);
    is_same || commutes_exactly(one) && is_commuted(one, other) || is_short_for(one, other) || is_short_for(other, one)
}

/// Whether `other` is `one` with its two sources exchanged, as LLVM makes it where that saves a byte of VEX.
pub fn is_commuted(one: &Insn, other: &Insn) -> bool {
    let mut commuted = *one;
    commuted.values.swap(1, 2);
    let detail = Detail::of(one.form);
    detail.scheme.is_vex() && detail.args().iter().all(|arg| arg.kind != Kind::Memory) && commuted == *other
}

/// These commute but for the choice between two NaNs.
pub fn nearly_commutes(insn: &Insn) -> bool {
    matches!(Detail::of(insn.form).operation, op::Addps | op::Addpd | op::Mulps | op::Mulpd)
}

fn commutes_exactly(insn: &Insn) -> bool {
    #[rustfmt::skip]
    const STEMS: [&str; 13] = [
        "vpadd", "vpmul", "vpavg", "vpmin", "vpmax", "vpcmpeq", "vpmaddwd", "vpsadbw", "vpor", "vpxor", "vandp", "vorp", "vxorp",
    ];
    match Detail::of(insn.form).operation {
        // Equal, unordered and their opposites.
        op::Cmpps | op::Cmppd => matches!(insn.values[3] & 3, 0 | 3),
        operation => operation == op::Pand || STEMS.iter().any(|stem| insn.form.mnemonic.starts_with(stem)),
    }
}

fn meaning(arg: &Arg, insn: &Insn, end: i64) -> (Kind, u16, [i64; 3]) {
    match arg.kind {
        Kind::Memory => {
            let mut memory = arg.memory(insn);
            memory.offset -= if memory.base == RIP { end } else { 0 };
            if memory.base == NONE && memory.scale == 0 && memory.index < NONE {
                (memory.base, memory.index) = (memory.index, NONE);
            }
            if memory.narrow && (memory.base, memory.index) == (NONE, NONE) {
                (memory.narrow, memory.offset) = (false, memory.offset & 0xffff_ffff);
            }
            (arg.kind, arg.bits, memory.pack())
        }
        Kind::General | Kind::Pointer => (arg.kind, arg.bits, [arg.value(insn), 0, 0]),
        Kind::Target => (arg.kind, 0, [arg.value(insn).wrapping_sub(end), 0, 0]),
        _ => (arg.kind, 0, [arg.value(insn), 0, 0]),
    }
}

/// Whether assemblers give `short` for the text of `long`.
fn is_short_for(short: &Insn, long: &Insn) -> bool {
    let detail = Detail::of(long.form);
    match (short.form.mnemonic, detail.operation) {
        ("int3", op::Int) => long.values[0] == 3,
        ("nop", op::Xchg) => {
            let are_accumulators = detail.args().iter().all(|arg| arg.kind == Kind::General && arg.value(long) == 0);
            short.form.operands.is_empty() && are_accumulators && matches!(detail.size, 16 | 64)
        }
        _ => false,
    }
}
