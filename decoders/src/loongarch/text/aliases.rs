//! Other names for single rows.

use crate::loongarch::op::*;
use crate::loongarch::registers::RA;
use crate::loongarch::{FORMS, atomic_operands};
use crate::text::{Alias, lasting};
use crate::{FormId, Insn};

const ALIASES: &[Alias] = &[
    Alias::printed("nop", Andi),
    Alias::printed("move rd, rj", Or),
    Alias::printed("ret", Jirl).with(&[("rj", RA as i64)]),
    Alias::printed("jr rj", Jirl),
    Alias::read("bgt rd, rj, offset", Blt),
    Alias::read("bgtu rd, rj, offset", Bltu),
    Alias::read("ble rd, rj, offset", Bge),
    Alias::read("bleu rd, rj, offset", Bgeu),
    Alias::read("bltz rj, offset", Blt),
    Alias::read("bgtz rd, offset", Blt),
    Alias::read("blez rd, offset", Bge),
    Alias::read("bgez rj, offset", Bge),
];

/// Compilers write an offset of zero after the address of an atomic.
pub fn all() -> Vec<Alias> {
    let with_offset = |mnemonic: &str, form: FormId| {
        Alias::read(lasting(format!("{mnemonic} rd, rk, rj, offset")), form).using(&[super::notations::NO_OFFSET])
    };
    let atomics = FORMS.iter().filter(|form| atomic_operands(&Insn::new(form, &[])).is_some());
    ALIASES.iter().copied().chain(atomics.map(|form| with_offset(form.mnemonic, form.id))).collect()
}
