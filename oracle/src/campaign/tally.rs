//! Counts that add up, in any order, over slices, blocks and shards.

use std::collections::BTreeMap;

use corpus::generate::Signs;
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tally {
    pub programs: u64,
    /// Pairs of a program and a state whose whole outcome was compared.
    pub executions: u64,
    /// Not compared, because they used an undefined value.
    pub discarded: u64,
    /// Different as the ISA allows.
    pub permitted: u64,
    pub instructions: u64,
    /// By form: how often it stood in a program, and the bits of its [`Signs`].
    pub(super) uses: Vec<u64>,
    pub(super) signs: Vec<u64>,
    /// By id.
    pub(super) findings: BTreeMap<String, Sightings>,
    /// By name, the executions that showed each known fault.
    pub(super) known: BTreeMap<String, u64>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Sightings {
    pub count: u64,
    /// For each guilty one, the lowest program that showed it.
    pub mnemonics: BTreeMap<String, u64>,
}

impl Sightings {
    pub fn add(&mut self, other: &Self) {
        self.count = self.count.saturating_add(other.count);
        other.mnemonics.iter().for_each(|(mnemonic, &program)| _ = self.claim(mnemonic, program));
    }

    /// Whether `program` is the lowest so far.
    pub fn claim(&mut self, mnemonic: &str, program: u64) -> bool {
        let is_lowest = self.mnemonics.get(mnemonic).is_none_or(|&lowest| program < lowest);
        self.mnemonics.extend(is_lowest.then(|| (mnemonic.into(), program)));
        is_lowest
    }
}

impl Tally {
    pub(super) fn for_forms(count: usize) -> Self {
        Self { uses: vec![0; count], signs: vec![0; count], ..Self::default() }
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.programs += other.programs;
        self.executions += other.executions;
        self.discarded += other.discarded;
        self.permitted += other.permitted;
        self.instructions += other.instructions;
        for words in [&mut self.uses, &mut self.signs] {
            words.resize(words.len().max(other.uses.len()), 0);
        }
        self.uses.iter_mut().zip(&other.uses).for_each(|(sum, uses)| *sum += uses);
        self.signs.iter_mut().zip(&other.signs).for_each(|(all, signs)| *all |= signs);
        other.findings.iter().for_each(|(id, seen)| self.findings.entry(id.clone()).or_default().add(seen));
        other.known.iter().for_each(|(name, count)| *self.known.entry(name.clone()).or_default() += count);
    }

    /// How often the form at this position stood in a program, and what it showed. `None` unless it was checked.
    pub fn form(&self, position: usize) -> Option<(u64, Signs)> {
        let signs = Signs::from_bits_retain(*self.signs.get(position)?);
        signs.contains(Signs::CHECKED).then_some((*self.uses.get(position)?, signs - Signs::CHECKED))
    }

    fn checked(&self) -> impl Iterator<Item = Signs> {
        (0..self.signs.len()).filter_map(|position| Some(self.form(position)?.1))
    }

    pub fn forms_checked(&self) -> u64 {
        self.checked().count() as u64
    }

    /// The pairs of a checked form and a sign that it showed.
    pub fn behaviours(&self) -> u64 {
        self.checked().map(|signs| u64::from(signs.bits().count_ones())).sum()
    }
}
