//! One way to write an instruction.

use super::alias::Printed;
use super::error::token;
use super::{Alias, Cause, Parser, Place, Problem, Pseudo, did_you_mean, quoted};
use crate::table::MAX_OPERANDS;
use crate::{Form, Operand, Role};

#[derive(Clone)]
pub(super) struct Spelling {
    pub mnemonic: String,
    pub form: &'static Form,
    pub pseudo: Option<&'static Pseudo>,
    pub printed: Printed,
    operands: &'static [Operand],
    /// Each operand that is written, by its position in `operands`, after its punctuation.
    pub written: Vec<(&'static str, usize)>,
    pub closing: &'static str,
    /// The others, with their values.
    pub fixed: Vec<(usize, i64)>,
    pub copy: Option<(usize, usize)>,
}

/// Why some text is not a spelling.
pub(super) struct Miss<'a> {
    spelling: &'a Spelling,
    /// How many operands were read.
    read: usize,
    /// The start of the next operand, if the fault is in it or it is missing.
    operand_at: Option<usize>,
    problem: Problem,
}

impl Spelling {
    /// The spellings that a row gives: one for each suffix, without and with an operand that can be left out.
    pub fn of_row(form: &'static Form) -> Vec<Self> {
        let mut all = vec![Self::new(form.mnemonic, form, form.operands, Printed::Always)];
        for (position, operand) in form.operands.iter().enumerate() {
            let notation = operand.notation;
            let fixing = |spelling: &Self, value| {
                let mut spelling = spelling.clone();
                spelling.fixed.push((position, value));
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
                let after_offset = spelling.written.last().map(|&(_, last)| form.operands[last].role == Role::Offset);
                let (opening, closing) = match (notation.place, after_offset) {
                    (Place::Base, Some(false)) => (", (", ")"),
                    (Place::Base, Some(true)) => ("(", ")"),
                    (Place::Base, None) => (" (", ")"),
                    (_, None) => (" ", ""),
                    (_, Some(_)) => (", ", ""),
                };
                spelling.written.push((opening, position));
                spelling.closing = closing;
            }
            all.splice(0..0, shorter);
        }
        all
    }

    pub fn of_alias(alias: &Alias, form: &'static Form) -> Self {
        let mut spelling = Self::new(alias.template, form, form.operands, alias.printed);
        spelling.copy = alias.copy.map(|(to, from)| (position(form.operands, to), position(form.operands, from)));
        spelling.fixed = alias.fixed.iter().map(|&(name, value)| (position(form.operands, name), value)).collect();
        for (position, operand) in form.operands.iter().enumerate() {
            let given = spelling.written.iter().any(|written| written.1 == position)
                || spelling.fixed.iter().any(|fixed| fixed.0 == position)
                || spelling.copy.is_some_and(|copy| copy.0 == position);
            if !given {
                spelling.fixed.push((position, operand.bias));
            }
        }
        spelling
    }

    pub fn of_pseudo(pseudo: &'static Pseudo, first: &'static Form) -> Self {
        Self { pseudo: Some(pseudo), ..Self::new(pseudo.template, first, pseudo.operands, Printed::Never) }
    }

    fn new(template: &'static str, form: &'static Form, operands: &'static [Operand], printed: Printed) -> Self {
        let (mnemonic, mut rest) = template.split_at(template.find(' ').unwrap_or(template.len()));
        let mut written = Vec::new();
        while let Some(start) = rest.find(char::is_alphabetic) {
            let name = token(&rest[start..]);
            written.push((&rest[..start], position(operands, name)));
            rest = &rest[start + name.len()..];
        }
        let (mnemonic, fixed) = (mnemonic.to_owned(), Vec::new());
        Self { mnemonic, form, pseudo: None, printed, operands, written, closing: rest, fixed, copy: None }
    }

    /// Reads all that follows the mnemonic.
    pub fn parse(&self, parser: &mut Parser) -> Result<[i64; MAX_OPERANDS], Miss<'_>> {
        let mut values = [0; MAX_OPERANDS];
        let miss = |read, operand_at, problem| Miss { spelling: self, read, operand_at, problem };
        let punctuation = |parser: &mut Parser, signs: &str| {
            signs.bytes().filter(|&sign| sign != b' ').try_for_each(|sign| parser.expect(sign))
        };
        for (read, &(signs, position)) in self.written.iter().enumerate() {
            punctuation(parser, signs)
                .map_err(|problem| miss(read, parser.peek().is_none().then_some(problem.at), problem))?;
            let (at, operand) = (parser.position(), &self.operands[position]);
            let value = (operand.notation.parse)(parser).map_err(|problem| miss(read, Some(at), problem))?;
            // A label that is out of reach is left for `Syntax::select`.
            let uses = parser.symbols.uses;
            let unchecked = self.pseudo.is_some() || uses.address && operand.role == Role::Target;
            values[position] = match value {
                _ if unchecked || operand.fits(value) => value,
                _ if uses.unknown => operand.values().next().unwrap_or(value),
                _ => return Err(miss(read, Some(at), Problem { at, cause: Cause::Unfit })),
            };
        }
        let end = punctuation(parser, self.closing).and_then(|()| parser.expect_end());
        end.map_err(|problem| miss(self.written.len(), None, problem))?;
        self.fixed.iter().for_each(|&(position, value)| values[position] = value);
        self.copy.iter().for_each(|&(to, from)| values[to] = values[from]);
        Ok(values)
    }

    fn usage(&self) -> String {
        let operands = self.written.iter().flat_map(|&(signs, position)| [signs, self.operands[position].name]);
        [&self.mnemonic[..]].into_iter().chain(operands).chain([self.closing]).collect()
    }
}

fn position(operands: &[Operand], name: &str) -> usize {
    operands.iter().position(|operand| operand.name == name).expect("a template names operands of its row")
}

impl Miss<'_> {
    /// The higher, the likelier that this is the spelling that was meant.
    pub fn rank(&self, source: &str) -> (usize, u8) {
        let weight = match self.problem.cause {
            Cause::Expected(_) if self.hint(source).is_empty() => 0,
            Cause::Undefined => 1,
            Cause::Expected(_) => 2,
            Cause::Unfit | Cause::Other(_) => 3,
        };
        (self.problem.at, weight)
    }

    fn operand(&self) -> Option<&'static Operand> {
        self.operand_at.map(|_| &self.spelling.operands[self.spelling.written[self.read].1])
    }

    /// Suggests a name that fits, such as a register's.
    fn hint(&self, source: &str) -> String {
        let typed = token(&source[self.problem.at..]);
        let is_name = typed.starts_with(|c: char| c.is_ascii_alphabetic());
        let Some(operand) = self.operand().filter(|_| is_name) else { return String::new() };
        let names: Vec<_> = operand.values().take(4096).map(|value| operand.text(value)).collect();
        did_you_mean(typed, names.iter().map(String::as_str).filter(|name| name.starts_with(char::is_alphabetic)))
    }

    pub fn explain(&self, parser: &mut Parser) -> Problem {
        let (usage, source, at) = (self.spelling.usage(), parser.source, self.problem.at);
        let (Some(operand), Some(start)) = (self.operand(), self.operand_at) else {
            return Problem::new(at, format!("{}; the form is `{usage}`", self.problem.message(source)));
        };
        let subject = format!("operand {} ({}) of `{usage}`", self.read + 1, operand.name);
        parser.rewind(start);
        let missing = matches!(parser.peek(), None | Some(b','));
        let parsed = (operand.notation.parse)(parser);
        let typed = Some(source[start..parser.at].trim()).filter(|typed| !typed.is_empty());
        let typed = typed.unwrap_or(token(&source[start..]));
        let fits = operand.what_fits();
        let message = match (&self.problem.cause, parsed) {
            _ if missing => format!("{subject} is missing: it must be {fits}"),
            (Cause::Unfit, Ok(value)) if !matches!(operand.role, Role::Register(..)) && parser.symbols.uses.symbol => {
                format!("{subject} cannot be {}, which is {value}: it must be {fits}", quoted(typed))
            }
            (Cause::Unfit, _) => format!("{subject} cannot be {}: it must be {fits}", quoted(typed)),
            (Cause::Expected(_), _) if at == start => {
                format!("{subject} cannot be {}: it must be {fits}{}", quoted(typed), self.hint(source))
            }
            (Cause::Undefined, _) => {
                let symbols = parser.symbols.named().map(|(name, _)| name);
                let hint = Some(self.hint(source)).filter(|hint| !hint.is_empty());
                let hint = hint.unwrap_or_else(|| did_you_mean(token(&source[at..]), symbols));
                format!("{}: {subject} must be {fits}{hint}", self.problem.message(source))
            }
            _ => format!("in {subject}: {}", self.problem.message(source)),
        };
        Problem::new(at, message)
    }
}
