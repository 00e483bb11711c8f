//! Why some text is not a spelling, and how to say it.

use std::collections::BTreeSet;

use super::error::token;
use super::spelling::Spelling;
use super::{Cause, Parser, Problem, did_you_mean, quoted};
use crate::{Operand, Role};

/// The most that a message lists.
const MAX_CHOICES: usize = 8;

pub(super) struct Miss<'a> {
    pub spelling: &'a Spelling,
    /// How many operands were read, and what their views show.
    pub read: usize,
    pub views: Vec<i64>,
    /// The start of the next operand, if the fault is in it or it is missing.
    pub operand_at: Option<usize>,
    /// That operand's own value, if the fault is only in its view.
    pub value: Option<i64>,
    pub problem: Problem,
}

impl Miss<'_> {
    /// The higher, the likelier that this is the spelling that was meant.
    pub fn rank(&self, source: &str) -> (usize, u8) {
        let weight = match self.problem.cause {
            Cause::Expected(_) if self.hint(source).is_empty() => 0,
            Cause::Undefined => 1,
            Cause::Expected(_) => 2,
            // The register is of the right file.
            Cause::Unfit if self.value.is_some() && self.operand().is_some_and(|operand| !operand.only_shows()) => 4,
            Cause::Unfit | Cause::Other(_) => 3,
        };
        (self.problem.at, weight)
    }

    fn operand(&self) -> Option<&'static Operand> {
        self.operand_at.map(|_| self.spelling.written[self.read].operand)
    }

    /// Suggests a name that fits, such as a register's.
    fn hint(&self, source: &str) -> String {
        let typed = token(&source[self.problem.at..]);
        let is_name = typed.starts_with(|c: char| c.is_ascii_alphabetic());
        let Some(operand) = self.operand().filter(|_| is_name) else { return String::new() };
        let shape = self.spelling.shapes.agreeing(&self.views).next().unwrap_or_default();
        let names: Vec<_> =
            operand.values().take(4096).map(|value| operand.text(operand.shown(value, shape))).collect();
        did_you_mean(typed, names.iter().map(String::as_str).filter(|name| name.starts_with(char::is_alphabetic)))
    }

    /// Completes "it must be …". What a view may show depends on the operands before it.
    fn what_fits(&self, operand: &Operand) -> String {
        let shapes = self.spelling.shapes.agreeing(&self.views);
        let value = self.value.or(operand.only_shows().then_some(0)).filter(|_| operand.view.is_some());
        let shown: BTreeSet<_> = shapes.filter_map(|shape| Some(operand.shown(value?, shape))).collect();
        let text = |shown: &i64| format!("`{}`", operand.text(*shown));
        match (shown.first(), shown.last()) {
            (Some(first), Some(last)) if shown.len() > 2 && last.abs_diff(*first) == shown.len() as u64 - 1 => {
                format!("from {} to {}", text(first), text(last))
            }
            (Some(_), _) if shown.len() <= MAX_CHOICES => shown.iter().map(text).collect::<Vec<_>>().join(" or "),
            _ => operand.what_fits(),
        }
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
        let fits = self.what_fits(operand);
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
