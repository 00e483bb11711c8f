//! What the tables of all ISAs are made of.

mod field;
mod form;
mod index;
mod insn;
mod operand;
mod pattern;

pub use field::Field;
pub use form::{Argument, Expansion, Form, FormId, Reserved};
pub(crate) use form::{forms, read_as, read_as_first, tables};
pub use index::Index;
pub use insn::{Insn, MAX_OPERANDS};
pub use operand::{Access, Data, Operand, OperandError, Role, View};
pub use pattern::Pattern;
