//! Feedback: what has been seen in a block of programs, and the instructions that are worth another try.
//!
//! A *sample* is an instruction with the inputs that it met. A *motif* is a few in a row: those of a case, or one that
//! showed something rare. The generator builds programs around motifs, and varies them as it does.

use std::ops::Range;

use decoders::{FormId, Random};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Signs;

/// The most instructions of a case that make one motif.
const MAX_MOTIF: usize = 4;
/// A sign is rare for a form that has run so often without it.
const RUNS_WITHOUT: u32 = 6;
/// And for every form, if fewer than one in so many instructions have it.
const ONE_IN: u32 = 64;
/// Half of the rare motifs that are drawn are among the latest so many, so that one find can lead to the next.
const RECENT: usize = 32;

#[derive(Clone)]
pub struct Guide<S> {
    /// Otherwise it only counts.
    steers: bool,
    /// Those of the cases, and then the rare ones.
    samples: Vec<S>,
    cases: Vec<Range<usize>>,
    /// By form: how often it has run, and what it has shown.
    forms: Vec<(u32, Signs)>,
    /// How many instructions have shown each sign, and of how many.
    shown: [u32; u64::BITS as usize],
    steps: u32,
}

impl<S> Guide<S> {
    /// For an ISA with so many forms. Each of `cases` is the samples of a run.
    pub fn new(steers: bool, forms: usize, cases: impl IntoIterator<Item = Vec<S>>) -> Self {
        let (mut samples, mut motifs) = (Vec::new(), Vec::new());
        for case in cases {
            let (start, end) = (samples.len(), samples.len() + case.len());
            motifs.extend((start..end).step_by(MAX_MOTIF).map(|first| first..end.min(first + MAX_MOTIF)));
            samples.extend(case);
        }
        Self { steers, samples, cases: motifs, forms: vec![Default::default(); forms], shown: [0; _], steps: 0 }
    }

    /// Starts a block, which owes nothing to any other.
    pub fn forget(&mut self) {
        self.samples.truncate(self.first_rare());
        self.forms.fill(Default::default());
        (self.shown, self.steps) = ([0; _], 0);
    }

    /// What each form has shown in this block.
    pub fn signs(&self) -> impl Iterator<Item = Signs> {
        self.forms.iter().map(|form| form.1)
    }

    /// Whether program `index` is to be watched. Watching is slow, so only a fixed share of the work goes to it.
    #[inline]
    pub fn watches(index: u64, states: u64) -> bool {
        // Odd, so that it is out of step with whatever else follows from the index.
        index.is_multiple_of((512 / (states + 16)) | 1)
    }

    /// Counts an executed instruction, and keeps its sample if it showed something rare.
    pub(super) fn note(&mut self, form: FormId, signs: Signs, sample: impl FnOnce() -> S) {
        let (runs, seen) = &mut self.forms[form.index()];
        let new = signs - *seen - Signs::OF_ADDRESSES;
        let is_rare = positions(new).any(|sign| *runs >= RUNS_WITHOUT || self.shown[sign] < self.steps / ONE_IN);
        (*runs, *seen) = (*runs + 1, *seen | signs);
        positions(signs).for_each(|sign| self.shown[sign] += 1);
        self.steps += 1;
        self.samples.extend((is_rare && self.steers).then(sample));
    }

    /// Whether the next program is to be built around motifs. Half are not, so that nothing is starved.
    #[inline]
    pub(super) fn leads(&self, random: &mut Random) -> bool {
        self.steers && !self.samples.is_empty() && random.random()
    }

    /// The positions of a motif's samples. There may be none.
    pub(super) fn motif(&self, random: &mut Random) -> Range<usize> {
        let (rare, draw) = (self.first_rare()..self.samples.len(), random.random_range(0..16));
        let from = match draw {
            0 => return self.cases.choose(random).cloned().unwrap_or_default(),
            _ if rare.is_empty() => return 0..0,
            1..8 => rare.start,
            _ => rare.end.saturating_sub(RECENT).max(rare.start),
        };
        let position = random.random_range(from..rare.end);
        position..position + 1
    }

    #[inline]
    pub(super) fn sample(&self, position: usize) -> &S {
        &self.samples[position]
    }

    fn first_rare(&self) -> usize {
        self.cases.last().map_or(0, |motif| motif.end)
    }
}

fn positions(signs: Signs) -> impl Iterator<Item = usize> {
    let rest = std::iter::successors(Some(signs.bits()), |rest| Some(rest & rest.wrapping_sub(1)));
    rest.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}
