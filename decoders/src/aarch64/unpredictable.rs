//! The encodings that the manual calls CONSTRAINED UNPREDICTABLE.

use crate::{Access, Data, Insn, Operand, Role};

/// Whether an access names one register twice where it must not: as its moving base and its data, as both
/// destinations of a pair, or as the status of a store-exclusive and anything else.
#[inline]
pub fn has_clashing_registers(insn: &Insn) -> bool {
    let mut data = [(Access::empty(), -1); 3];
    let registers = insn.operands().filter_map(|(operand, word)| match operand.role {
        Role::Register(access, data) => Some((access, data, word)),
        _ => None,
    });
    for (position, (access, kind, word)) in registers.enumerate() {
        if let Data::Address { .. } = kind {
            let [(first_access, first), (second_access, second), (_, third)] = data;
            let is_exclusive_base = second_access == Access::READ && first == word;
            return access == Access::all() && [first, second].contains(&word)
                || first_access == Access::WRITE && (first == second || first == third || is_exclusive_base);
        }
        if let Some(slot) = data.get_mut(position) {
            *slot = (access, word);
        }
    }
    false
}

/// Whether `word`, which is `insn`, has the wrong value in a bit that the manual draws as `(0)` or `(1)`.
pub fn has_wrong_spare_bits(insn: &Insn, word: u32) -> bool {
    let used = |used, operand: &Operand| used | operand.field.word_mask();
    (word ^ insn.form.pattern.usual) & !insn.form.operands.iter().fold(0, used) != 0
}
