//! The findings of a campaign, and their files.

use std::collections::BTreeMap;
use std::fs;
use std::io::{ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result};

use super::{Scope, locked};
use crate::known::Listing;
use crate::{OracleName, Report};

/// Of the mnemonics that a finding has, so many get a case: those of the lowest programs.
const MAX_CASES: usize = 8;

pub struct Ledger {
    pub seed: u64,
    /// The campaign's folder, if it has one.
    out: Option<PathBuf>,
    findings: Mutex<BTreeMap<(String, String), Finding>>,
}

#[derive(Clone)]
pub struct Finding {
    pub id: String,
    pub isa: &'static str,
    pub oracle: OracleName,
    /// The programs that showed it; for a known fault, the executions.
    pub count: u64,
    /// For a known fault, the reason, its mnemonics and its file.
    pub known: Option<(String, Vec<&'static str>, PathBuf)>,
    /// For some of the guilty mnemonics.
    pub witnesses: BTreeMap<&'static str, Witness>,
    /// For each of them, the lowest program that showed it.
    claims: BTreeMap<&'static str, u64>,
}

#[derive(Clone)]
pub struct Witness {
    pub program: u64,
    pub report: Report,
    pub path: PathBuf,
    /// This run made the file, and so may replace it.
    is_fresh: bool,
}

impl Ledger {
    /// Fails now if `out` cannot be made, and not when there is something to lose.
    pub fn new(seed: u64, out: Option<PathBuf>) -> Result<Self> {
        if let Some(out) = &out {
            fs::create_dir_all(out)
                .and_then(|()| tempfile::tempfile_in(out))
                .with_context(|| format!("cannot write to {}", out.display()))?;
        }
        Ok(Self { seed, out, findings: Mutex::default() })
    }

    /// New ones first.
    pub fn findings(&self) -> Vec<Finding> {
        let mut findings: Vec<_> = locked(&self.findings).values().cloned().collect();
        findings.sort_by_key(|finding| finding.known.is_some());
        findings
    }

    pub fn new_findings(&self) -> usize {
        locked(&self.findings).values().filter(|finding| finding.known.is_none()).count()
    }

    /// Whether `program` is now the one to make the case for this mnemonic from.
    pub(super) fn count(&self, scope: &Scope, id: &str, mnemonic: &'static str, program: u64) -> bool {
        let mut findings = locked(&self.findings);
        let finding = findings.entry((id.into(), String::new())).or_insert_with(|| Finding::new(id, scope));
        finding.count += 1;
        let is_lowest = finding.claims.get(mnemonic).is_none_or(|&claimed| program < claimed);
        finding.claims.extend(is_lowest.then_some((mnemonic, program)));
        is_lowest && finding.deserves_case(mnemonic, program)
    }

    pub(super) fn count_known(&self, scope: &Scope, prefix: &str, known: Listing, count: u64) -> Result<()> {
        let mut findings = locked(&self.findings);
        let finding =
            findings.entry((prefix.into(), known.name.into())).or_insert_with(|| Finding::new(known.name, scope));
        finding.count += count;
        if finding.known.is_none() {
            let copy =
                self.out.as_ref().map(|out| write_new(&out.join("known"), known.name, known.text)).transpose()?;
            finding.known = Some((
                known.fault.reason.clone(),
                known.fault.mnemonics.clone(),
                copy.map_or(known.path.into(), |(path, _)| path),
            ));
        }
        Ok(())
    }

    pub(super) fn save(
        &self,
        id: &str,
        mnemonic: &'static str,
        program: u64,
        report: Report,
        case: &str,
    ) -> Result<()> {
        let mut findings = locked(&self.findings);
        let witnesses =
            &mut findings.get_mut(&(id.into(), String::new())).context("a finding is counted first")?.witnesses;
        let last = witnesses.iter().map(|(&name, witness)| (witness.program, name)).max();
        let rival = witnesses.get(mnemonic).map(|same| (same.program, mnemonic));
        if let Some((rival, name)) = rival.or(last.filter(|_| witnesses.len() == MAX_CASES)) {
            if (rival, name) < (program, mnemonic) {
                return Ok(());
            }
            witnesses
                .remove(name)
                .filter(|worse| worse.is_fresh)
                .map(|worse| fs::remove_file(worse.path))
                .transpose()?;
        }
        let name = if id.contains(&format!("-{mnemonic}-")) || mnemonic.is_empty() {
            id.into()
        } else {
            format!("{id}-{mnemonic}")
        };
        let folder = self.out.clone().unwrap_or_default().join("findings");
        let (path, is_fresh) =
            write_new(&folder, &name, case).with_context(|| format!("cannot save this finding:\n\n{case}\n"))?;
        witnesses.insert(mnemonic, Witness { program, report, path, is_fresh });
        Ok(())
    }
}

impl Finding {
    /// Every guilty one.
    pub fn mnemonics(&self) -> impl Iterator<Item = &'static str> {
        self.claims.keys().copied().filter(|mnemonic| !mnemonic.is_empty())
    }

    fn deserves_case(&self, mnemonic: &str, program: u64) -> bool {
        self.claims.iter().filter(|&(&other, &earlier)| (earlier, other) < (program, mnemonic)).count() < MAX_CASES
    }

    fn new(id: &str, scope: &Scope) -> Self {
        let (witnesses, claims) = Default::default();
        Self { id: id.into(), isa: scope.isa, oracle: scope.oracle.clone(), count: 0, known: None, witnesses, claims }
    }
}

/// Writes `NAME.toml` whole or not at all. A file that is there already with other contents stays, and this one gets a
/// number. Returns its path, and whether the file is new.
pub fn write_new(folder: &Path, name: &str, contents: &str) -> Result<(PathBuf, bool)> {
    let written = || -> std::io::Result<(PathBuf, bool)> {
        fs::create_dir_all(folder)?;
        let mut file = tempfile::Builder::new().permissions(PermissionsExt::from_mode(0o666)).tempfile_in(folder)?;
        file.write_all(contents.as_bytes())?;
        for number in 1.. {
            let path = folder.join(if number == 1 { format!("{name}.toml") } else { format!("{name}-{number}.toml") });
            match file.persist_noclobber(&path) {
                Ok(_) => return Ok((path, true)),
                Err(refused) if refused.error.kind() != ErrorKind::AlreadyExists => return Err(refused.error),
                Err(_) if fs::read(&path).is_ok_and(|there| there == contents.as_bytes()) => return Ok((path, false)),
                Err(refused) => file = refused.file,
            }
        }
        unreachable!("some number is free")
    };
    written().with_context(|| format!("cannot write to {}", folder.display()))
}
