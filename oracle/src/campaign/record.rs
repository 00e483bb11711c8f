//! What is kept of a campaign, or of one shard of it. `docs/nightly.md` defines the format.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Scope, Tally, Target};
use crate::Report;

#[derive(Clone)]
pub struct Record {
    pub manifest: Manifest,
    pub progress: Progress,
    pub witnesses: Vec<Witness>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

/// What never changes once a campaign has started.
#[derive(Clone, Serialize, Deserialize)]
pub struct Manifest {
    /// Of the product.
    pub version: String,
    pub command: String,
    pub seed: u64,
    /// For each target, over all shards.
    pub programs: Option<u64>,
    pub shard: Shard,
    /// Whatever else decides which programs are run and how they are judged, by the names of the flags.
    pub settings: Map<String, Value>,
    /// The flags that a replay needs to see what the campaign saw, as they would be typed.
    pub replay_flags: String,
    /// By ISA. A tally knows forms only by their positions here.
    pub forms: BTreeMap<String, Vec<Forms>>,
}

/// Some forms in a row.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Forms {
    pub extension: String,
    /// Whether cases from the specification stand in for an oracle on them.
    pub have_cases: bool,
    /// With commas between.
    pub mnemonics: String,
}

impl Manifest {
    pub fn forms_of(targets: &[Box<dyn Target>]) -> BTreeMap<String, Vec<Forms>> {
        let mut all = BTreeMap::new();
        for Scope { isa, all_forms, has_case, .. } in targets.iter().map(|target| target.scope()) {
            let runs = all_forms.chunk_by(|a, b| (a.extensions[0], has_case(a)) == (b.extensions[0], has_case(b)));
            let listed = runs.map(|forms| Forms {
                extension: forms[0].extensions[0].into(),
                have_cases: has_case(&forms[0]),
                mnemonics: Vec::from_iter(forms.iter().map(|form| form.mnemonic)).join(","),
            });
            all.entry(isa.to_string()).or_insert_with(|| listed.collect());
        }
        all
    }

    /// What makes `other` no shard of the same campaign, if anything does.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let differs = |key: &&String| self.settings.get(*key) != other.settings.get(*key);
        let flag = self.settings.keys().chain(other.settings.keys()).find(differs);
        self.common_difference(other).or(flag.map(|flag| format!("--{}", decoders::text::printable(flag))))
    }

    /// The same, where `other` is of another command.
    pub(super) fn common_difference(&self, other: &Self) -> Option<String> {
        let is_listed_alike = |(isa, forms)| other.forms.get::<String>(isa).is_none_or(|others| others == forms);
        let aspects = [
            ("--seed", self.seed == other.seed),
            ("the number of shards", self.shard.count == other.shard.count),
            ("the build of isadiff", self.version == other.version && self.forms.iter().all(is_listed_alike)),
        ];
        aspects.into_iter().find(|(_, is_same)| !is_same).map(|(aspect, _)| aspect.into())
    }
}

/// How far it has come.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Progress {
    /// By the clock, over all sittings: what it has taken, and what it may take.
    pub seconds: f64,
    pub time: Option<f64>,
    /// It has reached the end of its time or its programs.
    pub is_finished: bool,
    pub runs: Vec<Run>,
    /// The known faults that it has seen, by the prefix of the run and by name.
    pub known: BTreeMap<String, BTreeMap<String, Known>>,
    /// Oracles that were left out, each with the reason.
    pub skipped: Vec<String>,
    pub history: Vec<Moment>,
}

impl Progress {
    /// Those of the complete blocks.
    pub fn programs(&self) -> u64 {
        self.runs.iter().map(|run| run.tally.programs).sum()
    }

    /// Whether the other shards have all the blocks.
    pub fn has_no_share(&self) -> bool {
        self.is_finished && !self.runs.is_empty() && self.runs.iter().all(|run| run.begun == 0)
    }
}

/// How far a target has come.
#[derive(Clone, Serialize, Deserialize)]
pub struct Run {
    pub isa: String,
    /// As it was typed.
    pub oracle: String,
    /// The start of each finding's id.
    pub prefix: String,
    /// More than one if it has moved between machines.
    pub versions: BTreeSet<String>,
    /// Whether the oracle runs the code, or only reads it.
    pub executes: bool,
    /// A byte for each form: [`Self::ASKED`], [`Self::SUPPORTED`] or neither.
    pub(super) forms: String,
    /// Summed over the threads.
    pub seconds: f64,
    /// How many of this shard's blocks have been begun, and which of them are not complete.
    pub(super) begun: u64,
    pub(super) open: BTreeSet<u64>,
    /// Of the complete blocks.
    pub tally: Tally,
    /// Of the others. A campaign that goes on drops this and does them again, and so counts nothing twice.
    pub(super) provisional: Tally,
}

impl Run {
    const ASKED: u8 = b'a';
    const SUPPORTED: u8 = b's';

    pub(super) fn new(scope: &Scope, prefix: String) -> Self {
        let mut forms = vec![b'-'; scope.all_forms.len()];
        scope.forms.iter().for_each(|form| forms[form.id.index()] = Self::ASKED);
        scope.supported.iter().for_each(|form| forms[form.id.index()] = Self::SUPPORTED);
        let (seconds, begun, open, tally, provisional) = Default::default();
        Self {
            isa: scope.isa.into(),
            oracle: scope.oracle.spelling(),
            prefix,
            versions: scope.version.iter().cloned().collect(),
            executes: scope.executes,
            forms: forms.into_iter().map(char::from).collect(),
            seconds,
            begun,
            open,
            tally,
            provisional,
        }
    }

    /// Takes in what the same oracle is like on another machine.
    pub(super) fn widen(&mut self, other: &Self) {
        self.versions.extend(other.versions.iter().cloned());
        self.forms = self.forms.chars().zip(other.forms.chars()).map(|(own, other)| own.max(other)).collect();
    }

    pub fn is_asked(&self, form: usize) -> bool {
        matches!(self.forms.as_bytes().get(form), Some(&(Self::ASKED | Self::SUPPORTED)))
    }

    pub fn is_supported(&self, form: usize) -> bool {
        self.forms.as_bytes().get(form) == Some(&Self::SUPPORTED)
    }

    pub fn forms_asked(&self) -> usize {
        (0..self.forms.len()).filter(|&form| self.is_asked(form)).count()
    }

    pub fn forms_supported(&self) -> usize {
        (0..self.forms.len()).filter(|&form| self.is_supported(form)).count()
    }

    /// All that it has counted.
    pub(super) fn total(&self) -> Tally {
        let mut total = self.tally.clone();
        total.add(&self.provisional);
        total
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Known {
    pub reason: String,
    pub mnemonics: Vec<String>,
    /// Its name in the folder of known faults, or where it came from if the campaign has no folder.
    pub file: String,
}

/// The totals at some time.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Moment {
    pub seconds: f64,
    pub executions: u64,
    pub forms: u64,
    pub behaviours: u64,
    /// Resident bytes of our own process.
    pub memory: u64,
}

impl Moment {
    pub const START: Self = Self { seconds: 0.0, executions: 0, forms: 0, behaviours: 0, memory: 0 };
}

/// A case that shows a finding, for one of its mnemonics.
#[derive(Clone, Serialize, Deserialize)]
pub struct Witness {
    pub id: String,
    pub isa: String,
    pub oracle: String,
    pub mnemonic: String,
    pub program: u64,
    pub report: Report,
    pub case: String,
    /// The name of the case in the folder of findings.
    pub file: String,
    /// This campaign made that file, and so may replace it.
    pub(super) is_own: bool,
}

impl Witness {
    /// Of the mnemonics that a finding has, so many get a case: those of the lowest programs.
    pub(super) const MOST: usize = 8;

    pub(super) fn rank(&self) -> (u64, &str) {
        (self.program, &self.mnemonic)
    }
}
