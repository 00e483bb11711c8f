//! The folders of one campaign, taken together.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use serde::Deserialize;
use walkdir::WalkDir;

use super::files::shown;
use super::folder::FINDINGS;
use super::{Contents, Finding, Manifest, Moment, Summary, Witness};

/// What `isadiff replay --json` printed, if it lies among the folders.
const REPLAY: &str = "replay.json";
/// So many folders are in memory at once.
const AT_ONCE: usize = 64;
/// No more shards than this are named as missing.
const MAX_MISSING: usize = 100_000;

#[derive(Default)]
pub struct Merged {
    pub summary: Summary,
    /// By command. `fuzz` and `sweep` with one seed make one campaign.
    pub parts: BTreeMap<String, Part>,
    /// Killed, interrupted or still running.
    pub unfinished_shards: BTreeSet<u64>,
    /// What could not be read, each with its path.
    pub damage: Vec<String>,
    /// The paths of the cases that were replayed.
    pub replayed: BTreeSet<String>,
}

pub struct Part {
    /// That of its first shard.
    pub manifest: Manifest,
    /// Each one's folder and history.
    pub shards: BTreeMap<u64, (PathBuf, Vec<Moment>)>,
}

/// A finding beside a baseline, or one of the baseline.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    New,
    StillThere,
    Fixed,
    /// It was not seen again, but nothing that could have shown it was run.
    NotRechecked,
    Known,
}

impl Status {
    pub const ALL: [Self; 5] = [Self::New, Self::StillThere, Self::Fixed, Self::NotRechecked, Self::Known];

    pub fn name(self) -> &'static str {
        ["new", "still-there", "fixed", "not-rechecked", "known"][self as usize]
    }

    pub fn is_of_baseline(self) -> bool {
        matches!(self, Self::Fixed | Self::NotRechecked)
    }
}

impl Merged {
    /// Each of `paths` is a campaign's folder, or has some in it at any depth.
    pub fn read(paths: &[PathBuf]) -> Result<Self> {
        let (mut merged, (folders, replays)) = (Self::default(), find(paths)?);
        for folders in folders.chunks(AT_ONCE) {
            for contents in folders.par_iter().map(|path| with_cases_checked(Contents::read(path))).collect::<Vec<_>>()
            {
                merged.add(contents)?;
            }
        }
        for path in replays {
            let added = merged.add_replay(&path).with_context(|| format!("{}: it is damaged", shown(&path)));
            merged.damage.extend(added.err().map(|error| format!("{error:#}")));
        }
        Ok(merged)
    }

    fn add(&mut self, Contents { path, manifest, progress, witnesses, damage }: Contents) -> Result<()> {
        let [manifest_damage, progress_damage] = [manifest.as_ref().err(), progress.as_ref().err()];
        let errors = manifest_damage.into_iter().chain(progress_damage).chain(&damage);
        self.damage.extend(errors.map(|error| format!("{error:#}")));
        if let Ok(manifest) = manifest {
            self.admit(&manifest, &path)?;
            if let Ok(mut progress) = progress {
                let (index, history) = (manifest.shard.index, std::mem::take(&mut progress.history));
                self.unfinished_shards.extend((!progress.is_finished).then_some(index));
                self.summary.add_counts(&manifest, progress, Some(&path));
                let part = self.parts.entry(manifest.command.clone());
                part.or_insert_with(|| Part { manifest, shards: BTreeMap::new() })
                    .shards
                    .insert(index, (path.clone(), history));
            }
        }
        self.summary.add_witnesses(witnesses, Some(&path));
        Ok(())
    }

    fn admit(&self, manifest: &Manifest, path: &Path) -> Result<()> {
        for (command, Part { manifest: first, shards }) in &self.parts {
            let difference = match *command == manifest.command {
                true => first.difference(manifest),
                false => first.common_difference(manifest),
            };
            if let Some((what, (other, _))) = difference.zip(shards.values().next()) {
                let [one, other] = [other, path].map(shown);
                bail!(
                    "{one} and {other} are of different campaigns: {what} differs. To compare them, give one as --baseline"
                );
            }
            if let Some((other, _)) = shards.get(&manifest.shard.index).filter(|_| *command == manifest.command) {
                bail!("{} and {} are both shard {}", shown(other), shown(path), manifest.shard.index);
            }
        }
        Ok(())
    }

    fn add_replay(&mut self, path: &Path) -> Result<()> {
        #[derive(Deserialize)]
        struct Replay {
            cases: Vec<Entry>,
            errors: Vec<String>,
        }
        #[derive(Deserialize)]
        struct Entry {
            path: String,
            failures: Vec<String>,
            oracles: BTreeMap<String, String>,
        }
        let Replay { cases, errors } = serde_json::from_slice(&fs::read(path)?)?;
        self.damage.extend(errors);
        for Entry { path, failures, oracles } in cases {
            for (oracle, _) in oracles.iter().filter(|(_, verdict)| *verdict == "mismatch") {
                self.summary.add_replayed(&path, oracle, format!("it differs on {path}"));
            }
            if !failures.is_empty() {
                self.summary.add_replayed(&path, "none", format!("{path} fails: {}", failures.join("; ")));
            }
            self.replayed.insert(path);
        }
        Ok(())
    }

    pub fn missing_shards(&self) -> BTreeSet<u64> {
        let missing = self.parts.values().flat_map(|Part { manifest, shards }| {
            (0..manifest.shard.count).filter(|index| !shards.contains_key(index)).take(MAX_MISSING)
        });
        missing.collect()
    }

    /// Why this is not the whole campaign. Empty if it is.
    pub fn gaps(&self) -> Vec<String> {
        let shards = [("missing", &self.missing_shards()), ("unfinished", &self.unfinished_shards)];
        let named = shards.into_iter().filter(|(_, shards)| !shards.is_empty()).map(|(how, shards)| {
            let numbers = Vec::from_iter(shards.iter().copied());
            let ranges = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
                [first, _, .., last] => format!("{first} to {last}"),
                _ => Vec::from_iter(run.iter().map(u64::to_string)).join(", "),
            });
            format!("{how} shards: {}", Vec::from_iter(ranges).join(", "))
        });
        let nothing = (self.summary.executions() == 0).then(|| "nothing was checked".into());
        named.chain(self.damage.iter().cloned()).chain(nothing).collect()
    }

    /// Its findings and those of `baseline` that it lacks, in the order of their statuses.
    pub fn beside<'a>(&'a self, baseline: &'a Self) -> Vec<(Status, &'a Finding)> {
        let ids = |merged: &'a Self| -> BTreeSet<_> {
            merged.summary.findings().filter(|it| it.known.is_none()).map(|it| &it.id).collect()
        };
        let (now, before, is_whole) = (ids(self), ids(baseline), self.gaps().is_empty());
        let own = self.summary.findings().map(|finding| match finding.known {
            Some(_) => (Status::Known, finding),
            None => (if before.contains(&finding.id) { Status::StillThere } else { Status::New }, finding),
        });
        let gone = baseline.summary.findings().filter(|it| it.known.is_none() && !now.contains(&it.id));
        let gone =
            gone.map(|it| (if is_whole && self.has_tried(it) { Status::Fixed } else { Status::NotRechecked }, it));
        let mut all: Vec<_> = own.chain(gone).collect();
        all.sort_by_key(|&(status, _)| status);
        all
    }

    /// Whether the same kind of oracle has been asked about a guilty instruction of `finding`.
    fn has_tried(&self, finding: &Finding) -> bool {
        if let Some((_, path)) = &finding.replayed {
            return path.to_str().is_some_and(|path| self.replayed.contains(path));
        }
        let (forms, guilty) = (
            self.summary.forms.get(&finding.isa).map_or_default(Vec::as_slice),
            BTreeSet::from_iter(finding.mnemonics()),
        );
        let positions: Vec<_> = (0..forms.len()).filter(|&at| guilty.contains(&*forms[at].mnemonic)).collect();
        let mut runs = self.summary.runs.iter().filter(|(_, run)| finding.id.starts_with(&format!("{}-", run.prefix)));
        runs.any(|(_, run)| match positions[..] {
            [] => run.tally.executions > 0,
            _ => positions.iter().any(|&at| run.tally.form(at).is_some()),
        })
    }
}

/// The folders of campaigns and the files of replays, each once.
fn find(paths: &[PathBuf]) -> Result<(Vec<PathBuf>, Vec<PathBuf>)> {
    let (mut folders, mut replays, mut seen) = (Vec::new(), Vec::new(), BTreeSet::new());
    for path in paths {
        let (mut walk, mut is_empty) = (WalkDir::new(path).sort_by_file_name().into_iter(), true);
        while let Some(entry) = walk.next() {
            let cannot = || format!("cannot read {}", shown(path));
            let entry = entry
                .map_err(|error| error.into_io_error().unwrap_or(std::io::ErrorKind::Other.into()))
                .with_context(cannot)?;
            let found = match entry.path().is_dir() {
                true if Contents::are_in(entry.path()) => &mut folders,
                false if entry.file_name() == REPLAY => &mut replays,
                _ => continue,
            };
            if entry.file_type().is_dir() || entry.depth() == 0 {
                walk.skip_current_dir();
            }
            is_empty = false;
            found.extend(seen.insert(entry.path().canonicalize().with_context(cannot)?).then(|| entry.into_path()));
        }
        ensure!(!is_empty, "there is no campaign in {}; `fuzz --out` and `sweep --out` make one", shown(path));
    }
    Ok((folders, replays))
}

/// The report has each case from its witness, but people will replay the file.
fn with_cases_checked(mut contents: Contents) -> Contents {
    for Witness { file, case, .. } in &contents.witnesses {
        let path = contents.path.join(FINDINGS).join(file);
        let checked = fs::read(&path).map_err(Into::into).and_then(|text| {
            ensure!(
                text == case.as_bytes(),
                "it is not the case that was saved; remove it, and --resume restores that"
            );
            Ok(())
        });
        contents.damage.extend(checked.with_context(|| shown(&path)).err());
    }
    contents
}
