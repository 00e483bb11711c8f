//! The cases of a running campaign's findings. Each is on the disk as soon as it is made, whatever becomes of its block.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Result};

use super::files::{is_written, replace, write_new};
use super::folder::{FINDINGS, KNOWN, name_of};
use super::tally::Sightings;
use super::{Folder, Known, Progress, Witness, locked};
use crate::known::Listing;

pub struct Ledger {
    pub folder: Option<Folder>,
    /// By id, with the programs that are still being shrunk.
    claims: Mutex<BTreeMap<String, Sightings>>,
    witnesses: Mutex<Vec<Witness>>,
    known: Mutex<BTreeMap<String, BTreeMap<String, Known>>>,
}

impl Ledger {
    /// Only complete blocks have claims, so whatever was being shrunk in another is shrunk again.
    pub fn new(folder: Option<Folder>, progress: &Progress, witnesses: Vec<Witness>) -> Self {
        let claims = progress.runs.iter().flat_map(|run| run.tally.findings.clone()).collect();
        Self { folder, claims: Mutex::new(claims), witnesses: witnesses.into(), known: progress.known.clone().into() }
    }

    pub fn new_findings(&self) -> usize {
        locked(&self.claims).len()
    }

    pub fn witnesses(&self) -> Vec<Witness> {
        locked(&self.witnesses).clone()
    }

    pub fn known(&self) -> BTreeMap<String, BTreeMap<String, Known>> {
        locked(&self.known).clone()
    }

    /// Whether `program` is now the one to make the case for this mnemonic from.
    pub fn claim(&self, id: &str, mnemonic: &str, program: u64) -> bool {
        let mut claims = locked(&self.claims);
        let seen = claims.entry(id.into()).or_default();
        let is_ahead = |&(other, &earlier): &(&String, &u64)| (earlier, other.as_str()) < (program, mnemonic);
        seen.claim(mnemonic, program) && seen.mnemonics.iter().filter(is_ahead).count() < Witness::MOST
    }

    pub fn list_known(&self, prefix: &str, Listing { name, path, text, fault }: Listing) -> Result<()> {
        let mut known = locked(&self.known);
        let known = known.entry(prefix.into()).or_default();
        if !known.contains_key(name) {
            let copy = self.folder.as_ref().map(|out| write_new(&out.path().join(KNOWN), name, text)).transpose()?;
            let file = copy.map_or(path.into(), |(path, _)| file_name(&path));
            let mnemonics = fault.mnemonics.iter().map(|&mnemonic| mnemonic.into()).collect();
            known.insert(name.into(), Known { reason: fault.reason.clone(), mnemonics, file });
        }
        Ok(())
    }

    /// Keeps `witness` unless there are better ones. The one that it displaces goes only once it is safe. If it
    /// `is_hasty`, its shrinking may have been cut short, and so it displaces none.
    pub fn save(&self, witness: Witness, is_hasty: bool) -> Result<()> {
        let mut all = locked(&self.witnesses);
        let fellows: Vec<_> = (0..all.len()).filter(|&at| all[at].id == witness.id).collect();
        let last = fellows.iter().max_by_key(|&&at| all[at].rank()).filter(|_| fellows.len() >= Witness::MOST);
        let rival = fellows.iter().find(|&&at| all[at].mnemonic == witness.mnemonic).or(last).copied();
        if rival.is_some_and(|at| is_hasty || all[at].rank() < witness.rank()) {
            return Ok(());
        }
        let case = witness.case.clone();
        let saved = self.write(witness, rival.map(|at| &all[at]));
        all.push(saved.with_context(|| format!("cannot save this finding:\n\n{case}\n"))?);
        rival.into_iter().for_each(|at| drop(all.swap_remove(at)));
        Ok(())
    }

    fn write(&self, mut witness: Witness, rival: Option<&Witness>) -> Result<Witness> {
        let findings = self.folder.as_ref().map_or(Path::new(""), Folder::path).join(FINDINGS);
        // A file that someone has edited is theirs.
        let is_untouched =
            |it: &&Witness| fs::read(findings.join(&it.file)).is_ok_and(|text| text == it.case.as_bytes());
        let spare = rival.filter(|rival| rival.is_own).filter(is_untouched);
        // An earlier run may have saved this very case, which then keeps its name.
        let is_reusable = |spare: &&Witness| {
            let is_elsewhere = spare.case != witness.case && is_written(&findings, &name_of(&witness), &witness.case);
            spare.mnemonic == witness.mnemonic && !is_elsewhere
        };
        (witness.file, witness.is_own) = match spare.filter(is_reusable) {
            Some(spare) => {
                replace(&findings.join(&spare.file), witness.case.as_bytes()).map(|()| (spare.file.clone(), true))
            }
            None => {
                write_new(&findings, &name_of(&witness), &witness.case).map(|(path, is_new)| (file_name(&path), is_new))
            }
        }?;
        self.folder.iter().try_for_each(|folder| folder.save_witness(&witness))?;
        let displaced = rival.filter(|rival| rival.mnemonic != witness.mnemonic);
        let record = self.folder.as_ref().zip(displaced).map(|(folder, rival)| folder.witness_path(rival));
        let case = spare.filter(|spare| spare.file != witness.file).map(|spare| findings.join(&spare.file));
        for path in record.into_iter().chain(case) {
            fs::remove_file(path).or_else(|error| (error.kind() == ErrorKind::NotFound).ok_or(error))?;
        }
        Ok(witness)
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}
