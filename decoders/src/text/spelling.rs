//! One way to write an instruction.

use super::alias::Printed;
use super::error::token;
use super::miss::Miss;
use super::shapes::{Condition, Shapes, Views};
use super::{Alias, Cause, Parser, Place, Problem, Pseudo};
use crate::table::MAX_OPERANDS;
use crate::{Form, Operand, Role};

#[derive(Clone)]
pub(super) struct Spelling {
    pub mnemonic: String,
    pub form: &'static Form,
    pub pseudo: Option<&'static Pseudo>,
    pub printed: Printed,
    pub preferred: Option<fn(&[i64]) -> bool>,
    operands: &'static [Operand],
    pub written: Vec<Written>,
    pub closing: &'static str,
    /// The other operands, with their values.
    pub fixed: Vec<(usize, i64)>,
    /// Those that repeat another: to and from.
    pub copies: Vec<(usize, usize)>,
    pub shapes: Shapes,
}

#[derive(Clone, Copy)]
pub(super) struct Written {
    /// What comes before it.
    pub punctuation: &'static str,
    pub operand: &'static Operand,
    /// Of its value among the row's.
    pub position: usize,
}

impl Spelling {
    /// The spellings that a row gives: one for each suffix, without and with an operand that can be left out.
    pub fn of_row(form: &'static Form) -> Vec<Self> {
        let mut all = vec![Self::new(form.mnemonic, form, form.operands, &[], Printed::Always)];
        for (position, operand) in form.operands.iter().enumerate().filter(|(_, operand)| !operand.is_shape()) {
            let notation = operand.notation;
            let fixing = |spelling: &Self, value| {
                let mut spelling = spelling.clone();
                spelling.fix(position, operand, value);
                if notation.place == Place::Suffix {
                    spelling.mnemonic += &operand.text(value);
                }
                spelling
            };
            if matches!(notation.place, Place::Suffix | Place::Implied) {
                all = all.iter().flat_map(|one| operand.values().map(move |value| fixing(one, value))).collect();
                continue;
            }
            let shorter: Vec<_> = all.iter().filter_map(|one| Some(fixing(one, notation.omitted?))).collect();
            for spelling in &mut all {
                let after_offset = spelling.written.last().map(|last| last.operand.role == Role::Offset);
                let (punctuation, closing) = match (notation.place, after_offset, spelling.closing) {
                    (Place::Base, Some(false), _) => (", (", ")"),
                    (Place::Base, Some(true), _) => ("(", ")"),
                    (Place::Base, None, _) => (" (", ")"),
                    (Place::Opening(closing), _, "]") => ("], [", closing),
                    (Place::Opening(closing), ..) => (", [", closing),
                    (Place::Inside, _, closing) => (", ", closing),
                    (Place::Subscript, ..) => ("[", "]"),
                    (_, None, _) => (" ", ""),
                    (_, _, "]") => ("], ", ""),
                    _ => (", ", ""),
                };
                spelling.write(Written { punctuation, operand, position });
                spelling.closing = closing;
            }
            all.splice(0..0, shorter);
        }
        all
    }

    /// Without its last operand, if that is a view that can be left out, and then in full.
    pub fn of_alias(alias: &Alias, form: &'static Form) -> impl Iterator<Item = Self> + use<> {
        let mut spelling = Self::new(alias.template, form, form.operands, alias.operands, alias.printed);
        spelling.preferred = alias.preferred;
        spelling.shapes.conditions.extend(alias.shapes.map(Condition::Holds));
        if let Some((left_out, named)) = alias.copy {
            let copy = |to| (position(form.operands, to), position(form.operands, named));
            spelling.copies = left_out.split(' ').map(copy).collect();
        }
        spelling.fixed = alias.fixed.iter().map(|&(name, value)| (position(form.operands, name), value)).collect();
        for (position, operand) in form.operands.iter().enumerate() {
            let given = spelling.written.iter().any(|written| written.position == position)
                || spelling.fixed.iter().any(|fixed| fixed.0 == position)
                || spelling.copies.iter().any(|copy| copy.0 == position);
            let value = match operand.only_shows() {
                true => operand.notation.omitted.filter(|_| alias.shapes.is_none()),
                false => (!operand.is_shape()).then_some(operand.bias),
            };
            if let Some(value) = value.filter(|_| !given) {
                spelling.fix(position, operand, value);
            }
        }
        let last = spelling.written.last().filter(|last| last.operand.only_shows());
        let shorter = last.and_then(|last| {
            let (omitted, mut shorter) = (last.operand.notation.omitted?, spelling.clone());
            shorter.written.pop();
            shorter.shapes.views[shorter.written.len()] = None;
            shorter.fix(last.position, last.operand, omitted);
            Some(shorter)
        });
        shorter.into_iter().chain([spelling])
    }

    pub fn of_pseudo(pseudo: &'static Pseudo, first: &'static Form) -> Self {
        let mut spelling = Self::new(pseudo.template, first, pseudo.operands, &[], Printed::Never);
        (spelling.pseudo, spelling.shapes.operand) = (Some(pseudo), None);
        spelling
    }

    /// A name in `template` is one of `own`, or else of `operands`.
    fn new(
        template: &'static str,
        form: &'static Form,
        operands: &'static [Operand],
        own: &'static [Operand],
        printed: Printed,
    ) -> Self {
        let (mnemonic, closing) = template.split_at(template.find(' ').unwrap_or(template.len()));
        let mut spelling = Self {
            mnemonic: mnemonic.to_owned(),
            form,
            pseudo: None,
            printed,
            preferred: None,
            operands,
            written: Vec::new(),
            closing,
            fixed: Vec::new(),
            copies: Vec::new(),
            shapes: Shapes::new(form),
        };
        while let Some(start) = spelling.closing.find(char::is_alphabetic) {
            let (punctuation, rest) = spelling.closing.split_at(start);
            let name = token(rest);
            let own = own.iter().find(|operand| operand.name == name);
            let position = if own.is_some_and(Operand::only_shows) { 0 } else { position(operands, name) };
            spelling.write(Written { punctuation, operand: own.unwrap_or(&operands[position]), position });
            spelling.closing = &rest[name.len()..];
        }
        spelling
    }

    fn write(&mut self, written: Written) {
        self.shapes.views[self.written.len()] = written.operand.view;
        self.written.push(written);
    }

    /// Leaves out an operand, and gives it `value`.
    fn fix(&mut self, position: usize, operand: &Operand, value: i64) {
        match operand.view {
            Some(view) if operand.only_shows() => self.shapes.conditions.push(Condition::Shows(view, value)),
            _ => self.fixed.push((position, value)),
        }
    }

    /// Reads all that follows the mnemonic.
    pub fn parse(&self, parser: &mut Parser) -> Result<[i64; MAX_OPERANDS], Miss<'_>> {
        self.read::<false>(parser, &mut [0; _])
    }

    /// Why [`Self::parse`] fails, if it does.
    pub fn miss(&self, parser: &mut Parser) -> Option<Miss<'_>> {
        let mut views = [0; _];
        self.read::<true>(parser, &mut views).err().map(|miss| Miss { views: views[..miss.read].into(), ..miss })
    }

    /// To find the very operand that no shape agrees with is slow, and only done when `CAREFUL`.
    fn read<const CAREFUL: bool>(
        &self,
        parser: &mut Parser,
        views: &mut Views,
    ) -> Result<[i64; MAX_OPERANDS], Miss<'_>> {
        let mut values = [0; MAX_OPERANDS];
        let miss = |read, operand_at, problem| Miss {
            spelling: self,
            read,
            views: Vec::new(),
            operand_at,
            value: None,
            problem,
        };
        let unfit = |read, at| miss(read, Some(at), Problem { at, cause: Cause::Unfit });
        let signs = |parser: &mut Parser, signs: &str| {
            signs.bytes().filter(|&sign| sign != b' ').try_for_each(|sign| parser.expect(sign))
        };
        for (read, &Written { punctuation, operand, position }) in self.written.iter().enumerate() {
            signs(parser, punctuation)
                .map_err(|problem| miss(read, parser.peek().is_none().then_some(problem.at), problem))?;
            let at = parser.position();
            let mut value = (operand.notation.parse)(parser).map_err(|problem| miss(read, Some(at), problem))?;
            let uses = parser.symbols.uses;
            if operand.only_shows() {
                views[read] = std::mem::take(&mut value);
            } else {
                if operand.view.is_some() {
                    (views[read], value) = (value >> Operand::VIEW_SHIFT, value & ((1 << Operand::VIEW_SHIFT) - 1));
                }
                // A label that is out of reach is left for `Syntax::select`.
                let unchecked = self.pseudo.is_some() || uses.address && operand.role == Role::Target;
                values[position] = match value {
                    _ if unchecked || self.operands[position].fits(value) => value,
                    _ if uses.unknown => self.operands[position].values().next().unwrap_or(value),
                    _ => return Err(unfit(read, at)),
                };
            }
            if CAREFUL && operand.view.is_some() && self.shapes.agreeing(&views[..=read]).next().is_none() {
                return Err(Miss { value: Some(value), ..unfit(read, at) });
            }
        }
        let all = self.written.len();
        let end = signs(parser, self.closing).and_then(|()| parser.expect_end());
        end.map_err(|problem| miss(all, None, problem))?;
        let guess = || self.shapes.agreeing(&[]).next().filter(|_| parser.symbols.uses.unknown);
        let Some(shape) = self.shapes.find(views).or_else(guess) else {
            return Err(miss(all, None, Problem { at: parser.at, cause: Cause::Unfit }));
        };
        if self.shapes.operand.is_some() {
            values[0] = shape.into();
        }
        self.fixed.iter().for_each(|&(position, value)| values[position] = value);
        self.copies.iter().for_each(|&(to, from)| values[to] = values[from]);
        Ok(values)
    }

    pub fn usage(&self) -> String {
        let operands = self.written.iter().flat_map(|written| [written.punctuation, written.operand.name]);
        [&self.mnemonic[..]].into_iter().chain(operands).chain([self.closing]).collect()
    }
}

fn position(operands: &[Operand], name: &str) -> usize {
    operands.iter().position(|operand| operand.name == name).expect("a template names operands of its row")
}
