//! A campaign on the disk. Each file is replaced whole, and each finding has files of its own, so neither a kill nor
//! damage to one file loses the rest.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, bail, ensure};

use super::files::{DRAFT, TooNew, read_sealed, replace, shown, write_sealed};
use super::{Manifest, Progress, Record, Witness};

const MANIFEST: &str = "campaign.json";
const PROGRESS: &str = "progress.json";
const WITNESSES: &str = "witnesses";
pub const FINDINGS: &str = "findings";
pub const KNOWN: &str = "known";
const EARLIER: &str = "earlier";
const LOCK: &str = ".lock";

/// One that this process alone may write.
pub struct Folder {
    path: PathBuf,
    /// The kernel frees it however the process ends.
    _lock: File,
}

/// What could be read of a folder.
pub struct Contents {
    pub path: PathBuf,
    pub manifest: Result<Manifest>,
    pub progress: Result<Progress>,
    pub witnesses: Vec<Witness>,
    /// Of the files of findings.
    pub damage: Vec<Error>,
}

impl Contents {
    /// Whether `path` is a campaign's folder, or what is left of one.
    pub fn are_in(path: &Path) -> bool {
        [MANIFEST, PROGRESS, WITNESSES].iter().any(|name| path.join(name).exists())
    }

    pub fn read(path: &Path) -> Self {
        let (mut witnesses, mut damage) = (Vec::new(), Vec::new());
        let mut files = entries(&path.join(WITNESSES)).unwrap_or_else(|error| {
            damage.push(Error::new(error).context(shown(&path.join(WITNESSES))));
            Vec::new()
        });
        files.retain(|file| !starts_with(file, "."));
        for file in files {
            let witness = read_sealed(&file).and_then(|witness: Witness| {
                let is_plain = |name: &str| !name.contains('/') && !name.starts_with('.');
                let names = [&witness.id, &witness.file, &name_of(&witness)];
                ensure!(names.into_iter().all(|name| is_plain(name)), "{}: it names a file elsewhere", shown(&file));
                Ok(witness)
            });
            match witness {
                Ok(witness) => witnesses.push(witness),
                Err(error) => damage.push(error),
            }
        }
        let (manifest, progress) = (read_sealed(&path.join(MANIFEST)), read_sealed(&path.join(PROGRESS)));
        Self { path: path.into(), manifest, progress, witnesses, damage }
    }
}

impl Folder {
    /// Fails now if `path` cannot be written, and not when there is something to lose.
    pub fn lock(path: &Path) -> Result<Self> {
        let open = || File::options().create(true).append(true).open(path.join(LOCK));
        let cannot = || format!("cannot write to {}", shown(path));
        let lock = fs::create_dir_all(path).and_then(|()| open()).with_context(cannot)?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => bail!("{} is in use: another process has its lock", shown(path)),
            locked => locked.with_context(|| format!("cannot lock {}", shown(path)))?,
        }
        let files = ["", WITNESSES, FINDINGS, KNOWN].into_iter().flat_map(|name| entries(&path.join(name))).flatten();
        files.filter(|file| starts_with(file, DRAFT)).try_for_each(fs::remove_file).with_context(cannot)?;
        Ok(Self { path: path.into(), _lock: lock })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The campaign to go on with, if there is one. What is damaged is named, and is done again.
    pub fn resume(&self) -> Result<Option<Record>> {
        if !self.path.join(MANIFEST).exists() {
            return Ok(None);
        }
        let Contents { manifest, progress, witnesses, mut damage, .. } = Contents::read(&self.path);
        let manifest = manifest?;
        let progress = progress.map_err(|error| damage.push(error)).unwrap_or_default();
        if let Some(position) = damage.iter().position(Error::is::<TooNew>) {
            return Err(damage.swap_remove(position));
        }
        damage.iter().for_each(|error| tracing::warn!("{error:#}; the campaign starts over, and keeps its findings"));
        for Witness { file, case, .. } in &witnesses {
            let path = self.path.join(FINDINGS).join(file);
            if !path.exists() {
                replace(&path, case.as_bytes())?;
            }
        }
        let progress =
            if damage.is_empty() { progress } else { Progress { time: progress.time, ..Progress::default() } };
        Ok(Some(Record { manifest, progress, witnesses }))
    }

    /// Starts a campaign. One that is there already is moved aside, and the path that it gets is returned.
    pub fn begin(&self, Record { manifest, progress, .. }: &Record) -> Result<Option<PathBuf>> {
        let aside = Contents::are_in(&self.path).then(|| self.move_aside()).transpose()?;
        // A folder with a manifest is complete.
        self.save_progress(progress)?;
        write_sealed(&self.path.join(MANIFEST), manifest)?;
        Ok(aside)
    }

    /// Its cases stay where they are as well, since people and scripts may know them by their paths.
    fn move_aside(&self) -> Result<PathBuf> {
        let mut numbered = (1..).map(|number: u64| self.path.join(EARLIER).join(number.to_string()));
        let aside = numbered.find(|path| !path.exists()).expect("some number is free");
        for Witness { file, case, .. } in Contents::read(&self.path).witnesses {
            replace(&aside.join(FINDINGS).join(file), case.as_bytes())?;
        }
        let mut names = [MANIFEST, PROGRESS, WITNESSES, KNOWN].into_iter().filter(|name| self.path.join(name).exists());
        fs::create_dir_all(&aside)
            .and_then(|()| names.try_for_each(|name| fs::rename(self.path.join(name), aside.join(name))))
            .with_context(|| format!("cannot write to {}", shown(&aside)))?;
        Ok(aside)
    }

    pub(super) fn save_progress(&self, progress: &Progress) -> Result<()> {
        write_sealed(&self.path.join(PROGRESS), progress)
    }

    pub(super) fn save_witness(&self, witness: &Witness) -> Result<()> {
        write_sealed(&self.witness_path(witness), witness)
    }

    pub(super) fn witness_path(&self, witness: &Witness) -> PathBuf {
        self.path.join(WITNESSES).join(name_of(witness) + ".json")
    }
}

/// That of its files.
pub fn name_of(Witness { id, mnemonic, .. }: &Witness) -> String {
    if id.contains(&format!("-{mnemonic}-")) || mnemonic.is_empty() { id.clone() } else { format!("{id}-{mnemonic}") }
}

fn starts_with(file: &Path, start: &str) -> bool {
    file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(start.as_bytes()))
}

/// In order. A folder that is not there has none.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        entries => entries?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?,
    };
    paths.sort();
    Ok(paths)
}
