//! What an instruction shows by itself, where only its shape tells.

use decoders::aarch64::registers::{Class, Kind, LR, ZR};
use decoders::text::Place;
use decoders::{Access, Data, Insn, Role};

use crate::Behaviours;

pub fn of(insn: &Insn) -> Behaviours {
    let has_shape = insn.form.operands.first().is_some_and(|first| first.is_shape());
    let shape = if has_shape { insn.values[0] as u32 } else { insn.form.pattern.bits };
    let mut found = Behaviours::empty();
    for (operand, value) in insn.operands() {
        let shown = || operand.view.map_or(0, |view| view(shape));
        found |= match operand.role {
            Role::Register(_, Data::Float { bits: 16 }) => Behaviours::HALF_PRECISION,
            Role::Register(_, Data::Vector { float_bits }) => {
                let mut vector = Behaviours::empty();
                vector.set(Behaviours::HALF_PRECISION, float_bits == 16);
                vector.set(Behaviours::SHORT_VECTOR, Kind::of(shown()).class == Class::Vector64);
                vector
            }
            Role::Register(Access::READ, Data::Pair) if value == LR.into() => Behaviours::ZERO_SOURCE,
            Role::Register(_, Data::Pair) if value == LR.into() => Behaviours::ZERO_DESTINATION,
            Role::Register(Access::READ, _) if value == ZR.into() => Behaviours::ZERO_SOURCE,
            _ if operand.notation.place == Place::Subscript => Behaviours::BY_ELEMENT,
            _ if operand.only_shows() && shown() != 0 => Behaviours::NONZERO_IMMEDIATE,
            _ => Behaviours::empty(),
        };
    }
    found
}
