//! What programs are made of.

use std::ops::{Range, RangeInclusive};

use decoders::table::MAX_OPERANDS;
use decoders::{Data, Form, Operand, Role};

use super::Steering;

/// The most instructions in a program.
pub const MAX_LENGTH: usize = 16_384;

/// A bit for each register.
pub(super) type RegisterSet = u128;

#[derive(Clone)]
pub struct Recipe {
    /// The plain rows, then those that always trap, then the two that count a loop down.
    pub(super) rows: Vec<Row>,
    pub(super) plain: usize,
    pub(super) traps: Range<usize>,
    pub(super) length: RangeInclusive<usize>,
    /// Whether loops and reserved encodings may be added to the rows.
    pub(super) extras: bool,
}

/// A form, with what the builder would otherwise look up for every instruction.
#[derive(Clone)]
pub(super) struct Row {
    pub form: &'static Form,
    /// The positions among its operands of the register that it accesses or jumps through, of the offset from that,
    /// and of a direct jump's target.
    pub base: Option<usize>,
    pub offset: Option<usize>,
    pub target: Option<usize>,
    /// The registers that each operand can name.
    pub registers: [RegisterSet; MAX_OPERANDS],
    pub uses_floats: bool,
    /// The rows of its extension.
    pub extension: Range<usize>,
    /// The rows of the load-reserved and store-conditional that it is one of.
    pub pair: Option<(usize, usize)>,
}

impl Recipe {
    /// # Panics
    /// If there are no `forms`, or `length` is not within 1 to [`MAX_LENGTH`].
    pub fn new<I: Steering>(forms: &[&'static Form], length: RangeInclusive<usize>, extras: bool) -> Self {
        assert!(!forms.is_empty() && *length.start() >= 1 && *length.end() <= MAX_LENGTH);
        let (traps, mut plain): (Vec<&Form>, Vec<_>) = forms.iter().partition(|form| I::TRAPS.contains(&form.id));
        plain.sort_by_key(|form| form.extensions[0]);
        let all = plain.iter().chain(&traps).copied().chain(I::count_down(0).map(|insn| insn.form));
        let rows = all.map(|form| Row::new::<I>(form, &plain)).collect();
        Self { rows, plain: plain.len(), traps: plain.len()..forms.len(), length, extras }
    }

    pub(super) fn uses_floats(&self) -> bool {
        self.rows.iter().any(|row| row.uses_floats)
    }
}

impl Row {
    fn new<I: Steering>(form: &'static Form, plain: &[&Form]) -> Self {
        let find = |wanted: fn(Role) -> bool| form.operands.iter().position(|operand| wanted(operand.role));
        let registers = |operand: &Operand| {
            (0..RegisterSet::BITS).filter(|&word| operand.fits(word.into())).fold(0, |set, word| set | 1 << word)
        };
        let position = |id| plain.iter().position(|other| other.id == id);
        let pair = I::RESERVATIONS.iter().find(|pair| [pair.0, pair.1].contains(&form.id));
        let extension = form.extensions[0];
        Self {
            form,
            base: find(|role| matches!(role, Role::Register(_, Data::Address { .. } | Data::Code))),
            offset: find(|role| role == Role::Offset),
            target: find(|role| role == Role::Target),
            registers: std::array::from_fn(|at| form.operands.get(at).map_or(0, registers)),
            uses_floats: I::uses_float_control(form.id)
                || find(|role| matches!(role, Role::Register(_, Data::Float { .. }))).is_some(),
            extension: plain.partition_point(|other| other.extensions[0] < extension)
                ..plain.partition_point(|other| other.extensions[0] <= extension),
            pair: pair.and_then(|pair| position(pair.0).zip(position(pair.1))),
        }
    }
}
