//! What a campaign checked and found, summed over its shards.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::folder::{FINDINGS, KNOWN};
use super::tally::Sightings;
use super::{Forms, Manifest, Progress, Record, Run, Witness};

#[derive(Default)]
pub struct Summary {
    pub seed: u64,
    /// Each with its command. Their tallies are totals.
    pub runs: Vec<(String, Run)>,
    /// By ISA.
    pub forms: BTreeMap<String, Vec<Listed>>,
    /// By id; or for a known fault, by the prefix of its run and its name.
    findings: BTreeMap<(Option<String>, String), Finding>,
    /// Oracles that were left out, each with the reason.
    pub skipped: Vec<String>,
    pub interrupted: bool,
}

/// A form.
pub struct Listed {
    pub mnemonic: String,
    pub extension: String,
    pub has_case: bool,
}

#[derive(Clone, Default)]
pub struct Finding {
    pub id: String,
    pub isa: String,
    /// As it was typed.
    pub oracle: String,
    /// For a known fault, that of its run, the reason and its case.
    pub prefix: String,
    pub known: Option<(String, PathBuf)>,
    /// For a case of the corpus that a replay has failed on, how, and its path.
    pub replayed: Option<(String, PathBuf)>,
    /// For some of the guilty mnemonics, each with the path of its case, the lowest program first.
    pub witnesses: Vec<(Witness, PathBuf)>,
    seen: Sightings,
}

/// The forms of an ISA that no oracle checked. If any oracle executes, only those that do count.
pub struct Unchecked<'a> {
    pub isa: &'a str,
    pub executes: bool,
    pub asked: usize,
    pub forms: Vec<&'a Listed>,
}

impl Finding {
    /// The programs that showed it; for a known fault, the executions. A case is saved before its program is counted.
    pub fn count(&self) -> u64 {
        self.seen.count.max(1)
    }

    /// Every guilty one.
    pub fn mnemonics(&self) -> impl Iterator<Item = &str> {
        self.seen.mnemonics.keys().map(String::as_str).filter(|mnemonic| !mnemonic.is_empty())
    }

    pub fn title(&self) -> &str {
        let headline = self.witnesses.first().map(|(witness, _)| &witness.report.headline);
        self.known.iter().chain(&self.replayed).next().map(|(reason, _)| reason).or(headline).unwrap_or(&self.id)
    }

    pub fn cases(&self) -> impl Iterator<Item = &Path> {
        let known = self.known.iter().chain(&self.replayed).map(|(_, path)| path.as_path());
        known.chain(self.witnesses.iter().map(|(_, path)| path.as_path()))
    }

    pub fn to_json(&self) -> Value {
        let cases: Vec<_> = self.cases().map(Path::to_string_lossy).collect();
        json!({
            "id": self.id,
            "isa": self.isa,
            "oracle": self.oracle,
            "known": self.known.is_some(),
            "count": self.count(),
            "title": self.title(),
            "mnemonics": Vec::from_iter(self.mnemonics()),
            "case": cases.first(),
            "cases": cases,
        })
    }
}

impl Summary {
    /// `folder` is the campaign's, if it has one.
    pub fn of(Record { manifest, progress, witnesses }: Record, folder: Option<&Path>) -> Self {
        let mut summary = Self::default();
        summary.add_counts(&manifest, progress, folder);
        summary.add_witnesses(witnesses, folder);
        summary
    }

    pub fn add_counts(&mut self, manifest: &Manifest, progress: Progress, folder: Option<&Path>) {
        self.seed = manifest.seed;
        self.interrupted |= !progress.is_finished;
        for (isa, forms) in &manifest.forms {
            self.forms.entry(isa.clone()).or_insert_with(|| forms.iter().flat_map(listed).collect());
        }
        for why in progress.skipped {
            self.skipped.extend((!self.skipped.contains(&why)).then_some(why));
        }
        for mut run in progress.runs {
            run.tally.add(&std::mem::take(&mut run.provisional));
            for (id, seen) in &run.tally.findings {
                self.finding(None, id, &run.isa, &run.oracle).seen.add(seen);
            }
            for (name, known) in progress.known.get(&run.prefix).into_iter().flatten() {
                let Some(&count) = run.tally.known.get(name) else { continue };
                let finding = self.finding(Some(&run.prefix), name, &run.isa, &run.oracle);
                finding.seen.count += count;
                if finding.known.is_none() {
                    let copy = folder.and_then(|out| Some(out.join(KNOWN).join(Path::new(&known.file).file_name()?)));
                    finding.prefix.clone_from(&run.prefix);
                    finding.known = Some((known.reason.clone(), copy.unwrap_or(known.file.clone().into())));
                    finding.seen.mnemonics = known.mnemonics.iter().map(|mnemonic| (mnemonic.clone(), 0)).collect();
                }
            }
            match self.runs.iter_mut().find(|(command, sum)| (command, &sum.prefix) == (&manifest.command, &run.prefix))
            {
                Some((_, sum)) => {
                    sum.widen(&run);
                    sum.seconds += run.seconds;
                    sum.tally.add(&run.tally);
                }
                None => self.runs.push((manifest.command.clone(), run)),
            }
        }
    }

    pub fn add_witnesses(&mut self, witnesses: Vec<Witness>, folder: Option<&Path>) {
        for witness in witnesses {
            let path = folder.unwrap_or(Path::new("")).join(FINDINGS).join(&witness.file);
            let Finding { witnesses, seen, .. } = self.finding(None, &witness.id, &witness.isa, &witness.oracle);
            seen.claim(&witness.mnemonic, witness.program);
            witnesses.push((witness, path));
            witnesses.sort_by(|a, b| a.0.rank().cmp(&b.0.rank()));
            let mut mnemonics = BTreeSet::new();
            witnesses.retain(|(witness, _)| mnemonics.insert(witness.mnemonic.clone()));
            witnesses.truncate(Witness::MOST);
        }
    }

    pub(super) fn add_replayed(&mut self, path: &str, oracle: &str, title: String) {
        self.finding(None, &format!("replay-{oracle}-{path}"), "corpus", oracle).replayed = Some((title, path.into()));
    }

    fn finding(&mut self, known_in: Option<&str>, id: &str, isa: &str, oracle: &str) -> &mut Finding {
        let new = || Finding { id: id.into(), isa: isa.into(), oracle: oracle.into(), ..Finding::default() };
        self.findings.entry((known_in.map(String::from), id.into())).or_insert_with(new)
    }

    /// Known faults come last.
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.findings.values()
    }

    pub fn has_new_findings(&self) -> bool {
        self.findings().any(|finding| finding.known.is_none())
    }

    pub fn executions(&self) -> u64 {
        self.runs.iter().map(|(_, run)| run.tally.executions).sum()
    }

    /// Each ISA with its forms and its runs, in the order of the runs.
    pub fn isas(&self) -> impl Iterator<Item = (&str, &[Listed], Vec<&(String, Run)>)> {
        let mut seen = BTreeSet::new();
        let isas = self.runs.iter().map(|(_, run)| run.isa.as_str()).filter(move |&isa| seen.insert(isa));
        isas.map(|isa| {
            let runs = self.runs.iter().filter(|(_, run)| run.isa == isa);
            (isa, self.forms.get(isa).map_or_default(Vec::as_slice), runs.collect())
        })
    }

    pub fn unchecked(&self) -> impl Iterator<Item = Unchecked<'_>> {
        self.isas().map(|(isa, forms, mut runs)| {
            let executes = runs.iter().any(|(_, run)| run.executes);
            runs.retain(|(_, run)| run.executes == executes);
            let asked = (0..forms.len()).filter(|&form| runs.iter().any(|(_, run)| run.is_asked(form)));
            let left = asked.clone().filter(|&form| runs.iter().all(|(_, run)| run.tally.form(form).is_none()));
            Unchecked { isa, executes, asked: asked.count(), forms: left.map(|form| &forms[form]).collect() }
        })
    }

    pub fn to_json(&self) -> Value {
        let run = |(command, run): &(String, Run)| {
            json!({
                "command": command,
                "isa": run.isa,
                "oracle": run.oracle,
                "versions": run.versions,
                "executes": run.executes,
                "programs": run.tally.programs,
                "executions": run.tally.executions,
                "discarded": run.tally.discarded,
                "permitted": run.tally.permitted,
                "instructions": run.tally.instructions,
                "behaviours": run.tally.behaviours(),
                "forms_checked": run.tally.forms_checked(),
                "forms_supported": run.forms_supported(),
                "forms_total": run.forms_asked(),
            })
        };
        let unchecked = |Unchecked { isa, forms, .. }| {
            let names = |wanted: fn(&Listed) -> bool| -> BTreeSet<_> {
                forms.iter().filter(|form| wanted(form)).map(|form| &form.mnemonic).collect()
            };
            json!({"isa": isa, "forms": forms.len(), "mnemonics": names(|_| true), "with_cases": names(|it| it.has_case)})
        };
        json!({
            "seed": self.seed,
            "runs": Vec::from_iter(self.runs.iter().map(run)),
            "findings": Vec::from_iter(self.findings().map(Finding::to_json)),
            "unchecked": Vec::from_iter(self.unchecked().map(unchecked)),
            "skipped": self.skipped,
            "interrupted": self.interrupted,
        })
    }
}

fn listed(Forms { extension, have_cases, mnemonics }: &Forms) -> impl Iterator<Item = Listed> {
    mnemonics.split(',').map(|name| Listed {
        mnemonic: name.into(),
        extension: extension.clone(),
        has_case: *have_cases,
    })
}
