//! Other ways to write instructions than their rows give.

use crate::{Form, FormId, Insn, Operand};

/// Another spelling of one row.
#[derive(Clone, Copy, Debug)]
pub struct Alias {
    /// The mnemonic, then the row's names for the operands, with their punctuation: `"jr offset(rs1)"`. An operand
    /// that is not named is what a field of zeros stands for.
    pub(super) template: &'static str,
    pub(super) form: FormId,
    pub(super) fixed: &'static [(&'static str, i64)],
    pub(super) copy: Option<(&'static str, &'static str)>,
    pub(super) printed: Printed,
    pub(super) operands: &'static [Operand],
    pub(super) shapes: Option<fn(u32) -> bool>,
    pub(super) preferred: Option<fn(&[i64]) -> bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Printed {
    Never,
    AsAlias,
    Always,
}

impl Alias {
    /// One that is read, and printed where it fits. Of a row's aliases, the first that fits is printed.
    pub const fn printed(template: &'static str, form: FormId) -> Self {
        let printed = Printed::AsAlias;
        Self { template, form, fixed: &[], copy: None, printed, operands: &[], shapes: None, preferred: None }
    }

    /// One that is only read.
    pub const fn read(template: &'static str, form: FormId) -> Self {
        Self { printed: Printed::Never, ..Self::printed(template, form) }
    }

    /// One that is printed in every style, since other assemblers refuse the row's own spelling.
    pub const fn required(template: &'static str, form: FormId) -> Self {
        Self { printed: Printed::Always, ..Self::printed(template, form) }
    }

    /// Gives values to operands that the template leaves out.
    pub const fn with(self, fixed: &'static [(&'static str, i64)]) -> Self {
        Self { fixed, ..self }
    }

    /// Makes the operands `left_out`, between which are spaces, the same as `named`.
    pub const fn copying(self, left_out: &'static str, named: &'static str) -> Self {
        Self { copy: Some((left_out, named)), ..self }
    }

    /// Gives the template further views of the shape, or other ways to write the row's operands of the same names.
    pub const fn using(self, operands: &'static [Operand]) -> Self {
        Self { operands, ..self }
    }

    /// Makes it stand for these shapes only.
    pub const fn shaped(self, shapes: fn(u32) -> bool) -> Self {
        Self { shapes: Some(shapes), ..self }
    }

    /// Has it printed only where this holds of the row's values.
    pub const fn preferred(self, preferred: fn(&[i64]) -> bool) -> Self {
        Self { preferred: Some(preferred), ..self }
    }
}

/// A statement that stands for instructions which are computed from its operands.
#[derive(Clone, Copy, Debug)]
pub struct Pseudo {
    /// As an alias's, with the names of `operands`.
    pub template: &'static str,
    /// These have no fields: their notations say what fits.
    pub operands: &'static [Operand],
    /// The rows that it can expand to.
    pub forms: &'static [FormId],
    pub expand: Expand,
}

/// Appends the instructions for the operands' values. It is handed the first of the pseudo-instruction's rows.
pub(super) type Expand = fn(&'static Form, &[i64], &mut Vec<Insn>);

/// A template that is put together at start-up, for a vocabulary that is never dropped.
pub fn lasting(template: String) -> &'static str {
    template.leak()
}
