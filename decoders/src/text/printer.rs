//! The spellings that are printed, laid out so that printing follows few pointers.

use super::alias::Printed;
use super::spelling::Spelling;
use super::{Line, Print, Short, Style};
use crate::Insn;
use crate::table::MAX_OPERANDS;

#[derive(Clone, Copy)]
struct Field {
    punctuation: Short<4>,
    position: u8,
    print: Print,
}

pub(super) struct Printer {
    fixed: Box<[(usize, i64)]>,
    copy: Option<(usize, usize)>,
    is_alias: bool,
    mnemonic: Short<16>,
    fields: [Option<Field>; MAX_OPERANDS],
    closing: Short<4>,
}

impl Printer {
    pub fn new(spelling: &Spelling) -> Self {
        let field = |&(punctuation, position): &(&str, usize)| Field {
            punctuation: Short::new(punctuation),
            position: position as u8,
            print: spelling.form.operands[position].notation.print,
        };
        Self {
            fixed: spelling.fixed[..].into(),
            copy: spelling.copy,
            is_alias: spelling.printed == Printed::AsAlias,
            mnemonic: Short::new(&spelling.mnemonic),
            fields: std::array::from_fn(|index| spelling.written.get(index).map(field)),
            closing: Short::new(spelling.closing),
        }
    }

    /// Whether this can spell `insn`, which is of its row.
    #[inline]
    pub fn fits(&self, insn: &Insn, style: Style) -> bool {
        self.fixed.iter().all(|&(position, value)| insn.values[position] == value)
            && self.copy.is_none_or(|(to, from)| insn.values[to] == insn.values[from])
            && (style.aliases || !self.is_alias)
    }

    #[inline]
    pub fn print(&self, insn: &Insn, out: &mut Line) {
        out.push(&self.mnemonic);
        for field in self.fields.iter().map_while(Option::as_ref) {
            out.push(&field.punctuation);
            field.print.append(insn.values[usize::from(field.position)], out);
        }
        out.push(&self.closing);
    }
}
