//! The spellings that are printed, laid out so that printing follows few pointers.

use super::alias::Printed;
use super::shapes::Condition;
use super::spelling::{Spelling, Written};
use super::{Line, Print, Short, Style};
use crate::table::View;
use crate::{Insn, Operand};

#[derive(Clone, Copy)]
struct Field {
    punctuation: Short<4>,
    position: u8,
    /// Whether it shows the view alone, without a value.
    only_shows: bool,
    view: Option<View>,
    print: Print,
}

pub(super) struct Printer {
    fixed: Box<[(usize, i64)]>,
    copies: Box<[(usize, usize)]>,
    conditions: Box<[Condition]>,
    preferred: Option<fn(&[i64]) -> bool>,
    /// The shape, if the row has only one.
    shape: Option<u32>,
    is_alias: bool,
    mnemonic: Short<16>,
    fields: Box<[Field]>,
    closing: Short<4>,
}

impl Printer {
    pub fn new(spelling: &Spelling) -> Self {
        let field = |&Written { punctuation, operand, position }: &Written| Field {
            punctuation: Short::new(punctuation),
            position: position as u8,
            only_shows: operand.only_shows(),
            view: operand.view,
            print: operand.notation.print,
        };
        Self {
            fixed: spelling.fixed[..].into(),
            copies: spelling.copies[..].into(),
            conditions: spelling.shapes.conditions[..].into(),
            preferred: spelling.preferred,
            shape: spelling.shapes.operand.is_none().then_some(spelling.shapes.fixed),
            is_alias: spelling.printed == Printed::AsAlias,
            mnemonic: Short::new(&spelling.mnemonic),
            fields: spelling.written.iter().map(field).collect(),
            closing: Short::new(spelling.closing),
        }
    }

    /// Whether this can spell `insn`, which is of its row.
    #[inline]
    pub fn fits(&self, insn: &Insn, style: Style) -> bool {
        self.fixed.iter().all(|&(position, value)| insn.values[position] == value)
            && self.copies.iter().all(|&(to, from)| insn.values[to] == insn.values[from])
            && self.conditions.iter().all(|condition| condition.holds(insn.values[0] as u32))
            && self.preferred.is_none_or(|preferred| preferred(&insn.values))
            && (style.aliases || !self.is_alias)
    }

    #[inline]
    pub fn print(&self, insn: &Insn, out: &mut Line) {
        let shape = self.shape.unwrap_or(insn.values[0] as u32);
        out.push(&self.mnemonic);
        for field in &self.fields {
            let mut shown = insn.values[usize::from(field.position)];
            if let Some(view) = field.view {
                let view = view(shape);
                shown = if field.only_shows { view } else { shown | view << Operand::VIEW_SHIFT };
            }
            out.push(&field.punctuation);
            field.print.append(shown, out);
        }
        out.push(&self.closing);
    }
}
