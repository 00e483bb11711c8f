//! What programs are made of.

use std::ops::RangeInclusive;

use decoders::{Data, Form, Role};

use super::Steering;

/// The most instructions in a program.
pub const MAX_LENGTH: usize = 16_384;

#[derive(Clone, Debug)]
pub struct Recipe {
    /// The rows that need not trap.
    pub(super) plain: Vec<&'static Form>,
    /// The same, by extension.
    pub(super) extensions: Vec<Vec<&'static Form>>,
    pub(super) traps: Vec<&'static Form>,
    pub(super) length: RangeInclusive<usize>,
    /// Whether loops and reserved encodings may be added to the rows.
    pub(super) extras: bool,
    pub(super) uses_floats: bool,
}

impl Recipe {
    /// # Panics
    /// If there are no `forms`, or `length` is not within 1 to [`MAX_LENGTH`].
    pub fn new<I: Steering>(forms: &[&'static Form], length: RangeInclusive<usize>, extras: bool) -> Self {
        assert!(!forms.is_empty() && *length.start() >= 1 && *length.end() <= MAX_LENGTH);
        let (traps, plain): (Vec<&Form>, Vec<_>) = forms.iter().partition(|form| I::TRAPS.contains(&form.id));
        let extensions = plain.chunk_by(|a, b| a.extensions[0] == b.extensions[0]).map(<[_]>::to_vec).collect();
        Self { uses_floats: plain.iter().any(|form| uses_floats::<I>(form)), plain, extensions, traps, length, extras }
    }
}

#[inline]
pub(super) fn uses_floats<I: Steering>(form: &Form) -> bool {
    let is_float = |role| matches!(role, Role::Register(_, Data::Float { .. }));
    I::uses_float_control(form.id) || form.operands.iter().any(|operand| is_float(operand.role))
}
