//! An instruction: a row and a value for each of its operands.

use super::{Form, Operand, OperandError};
use crate::Random;

pub const MAX_OPERANDS: usize = 6;

#[derive(Clone, Copy)]
pub struct Insn {
    pub form: &'static Form,
    /// Zero past the form's operands.
    pub values: [i64; MAX_OPERANDS],
    /// The ISA's own marks for what the text shows but changes nothing, such as the prefix of `rep ret`.
    pub redundant: u8,
    length: u8,
}

impl Insn {
    #[inline]
    pub fn new(form: &'static Form, operands: &[i64]) -> Self {
        let mut values = [0; MAX_OPERANDS];
        values[..operands.len()].copy_from_slice(operands);
        Self { form, values, redundant: 0, length: form.pattern.length }
    }

    #[inline]
    pub(crate) fn of_length(self, length: usize) -> Self {
        Self { length: length as u8, ..self }
    }

    /// Reads `word` as an instruction of `form`, if it is one.
    #[inline]
    pub fn from_word(form: &'static Form, word: u32) -> Option<Self> {
        super::read_as_first(&[form], word, form.pattern.length.into()).ok()
    }

    pub fn sample(form: &'static Form, random: &mut Random) -> Self {
        let mut values = [0; MAX_OPERANDS];
        for (value, operand) in values.iter_mut().zip(form.operands) {
            *value = operand.sample(random);
        }
        Self::new(form, &values)
    }

    pub fn word(&self) -> Result<u32, OperandError> {
        self.operands().enumerate().try_fold(self.form.pattern.usual, |word, (position, (operand, value))| {
            Ok(word | operand.insert(value).ok_or(OperandError { position, operand, value })?)
        })
    }

    /// In bytes. Where forms have no one length, it is that of the bytes that were decoded, and otherwise zero.
    #[inline]
    pub fn length(&self) -> usize {
        self.length.into()
    }

    #[inline]
    pub fn operands(&self) -> impl Iterator<Item = (&'static Operand, i64)> + use<> {
        self.form.operands.iter().zip(self.values)
    }
}

impl PartialEq for Insn {
    fn eq(&self, other: &Self) -> bool {
        self.form.id == other.form.id && self.values == other.values
    }
}

impl Eq for Insn {}

impl std::fmt::Debug for Insn {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}{:?}", self.form.mnemonic, &self.values[..self.form.operands.len()])
    }
}
