//! All the spellings of an ISA, by row for printing and by mnemonic for parsing.

use rustc_hash::FxHashMap;

use super::alias::Printed;
use super::printer::Printer;
use super::spelling::Spelling;
use super::{Alias, Line, Parser, Problem, Pseudo, Style};
use crate::{Form, Insn};

pub struct Vocabulary {
    forms: &'static [Form],
    /// In the order of preference.
    by_form: Vec<Vec<Printer>>,
    /// In the order that they are tried.
    by_mnemonic: FxHashMap<String, Vec<Spelling>>,
}

impl Vocabulary {
    pub fn new(forms: &'static [Form], aliases: &[Alias], pseudos: &'static [Pseudo]) -> Self {
        let rows: Vec<_> = forms.iter().flat_map(Spelling::of_row).collect();
        let aliases: Vec<_> =
            aliases.iter().flat_map(|one| Spelling::of_alias(one, &forms[one.form.index()])).collect();
        let pseudos = pseudos.iter().map(|one| Spelling::of_pseudo(one, &forms[one.forms[0].index()]));

        let mut by_form: Vec<_> = forms.iter().map(|_| Vec::with_capacity(1)).collect();
        for spelling in aliases.iter().chain(&rows).filter(|spelling| spelling.printed != Printed::Never) {
            by_form[spelling.form.id.index()].push(Printer::new(spelling));
        }
        let mut by_mnemonic = FxHashMap::<_, Vec<_>>::default();
        for spelling in rows.into_iter().chain(aliases).chain(pseudos) {
            by_mnemonic.entry(spelling.mnemonic.clone()).or_default().push(spelling);
        }
        Self { forms, by_form, by_mnemonic }
    }

    /// Every mnemonic, alias and pseudo-instruction, in no order.
    pub fn mnemonics(&self) -> impl Iterator<Item = &str> {
        self.by_mnemonic.keys().map(String::as_str)
    }

    #[inline]
    pub(super) fn write(&self, insn: &Insn, style: Style, out: &mut Line) {
        match self.by_form[insn.form.id.index()].iter().find(|printer| printer.fits(insn, style)) {
            Some(printer) => printer.print(insn, out),
            // Only an instruction that cannot be encoded has no spelling.
            None => out.push_str(&format!("{insn:?}")),
        }
    }

    /// A row's name stands only for what is printed so, although `add` with a number is read as `addi`.
    pub(super) fn forms_named(&self, name: &str) -> Vec<&'static Form> {
        let spellings = self.by_mnemonic.get(name).into_iter().flatten();
        let is_shown = |one: &Spelling| one.printed != Printed::Never || one.form.mnemonic == name;
        let has_row = spellings.clone().any(|one| one.form.mnemonic == name);
        let mut ids: Vec<_> = spellings
            .filter(|one| !has_row || is_shown(one))
            .flat_map(|one| one.pseudo.map_or(std::slice::from_ref(&one.form.id), |pseudo| pseudo.forms))
            .collect();
        ids.sort();
        ids.dedup();
        ids.into_iter().map(|id| &self.forms[id.index()]).collect()
    }

    /// Reads the operands of `mnemonic`, if there is such a one, and appends its instructions.
    pub(crate) fn parse(&self, mnemonic: &str, parser: &mut Parser, insns: &mut Vec<Insn>) -> Option<Result<(), ()>> {
        let (start, unknown) = (parser.at, parser.symbols.first_unknown);
        let mut used_symbol = false;
        for spelling in self.by_mnemonic.get(mnemonic)? {
            if let Ok(values) = spelling.parse(parser) {
                match spelling.pseudo {
                    Some(pseudo) => (pseudo.expand)(spelling.form, &values, insns),
                    None => insns.push(Insn::new(spelling.form, &values)),
                }
                return Some(Ok(()));
            }
            used_symbol |= std::mem::take(&mut parser.symbols.uses).symbol;
            (parser.at, parser.symbols.first_unknown) = (start, unknown);
        }
        parser.symbols.uses.symbol = used_symbol;
        Some(Err(()))
    }

    /// Why [`Self::parse`] failed, which is slow to work out.
    pub(crate) fn explain(&self, mnemonic: &str, parser: &mut Parser) -> Problem {
        let (start, source, uses) = (parser.at, parser.source, parser.symbols.uses);
        let misses = self.by_mnemonic[mnemonic].iter().rev().filter_map(|spelling| {
            (parser.at, parser.symbols.uses) = (start, Default::default());
            spelling.miss(parser)
        });
        let likeliest = misses.max_by_key(|miss| miss.rank(source)).expect("every spelling has failed once");
        parser.symbols.uses = Default::default();
        let problem = likeliest.explain(parser);
        parser.symbols.uses = uses;
        problem
    }
}
