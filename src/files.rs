//! The files that commands are given. Every error names the file.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use corpus::Case;
use corpus::case::{CaseError, Document};
use decoders::text::printable;
use walkdir::{DirEntry, WalkDir};

use crate::registry::Isa;

const MAX_BYTES: u64 = 1 << 30;

pub struct File {
    /// Safe to print.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl File {
    pub fn read(path: &Path) -> Result<Self> {
        let (name, mut bytes) = (shown(path), Vec::new());
        let read = std::fs::File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
        let size = read.with_context(|| format!("cannot read {name}"))?;
        ensure!(size as u64 <= MAX_BYTES, "{name} is over the limit of {} GiB", MAX_BYTES >> 30);
        ensure!(size > 0, "{name}:1: the file is empty");
        Ok(Self { name, bytes })
    }

    pub fn document(&self) -> Result<Document<'_>> {
        Document::parse(&self.bytes).map_err(|error| self.locate(error))
    }

    pub fn isa(&self, document: &Document) -> Result<Isa> {
        document.isa(str::parse).map_err(|error| self.locate(error))
    }

    pub fn case<I: emu::Isa>(&self, document: &Document) -> Result<Case> {
        Case::read::<I>(document).map_err(|error| self.locate(error))
    }

    fn locate(&self, CaseError { line, message }: CaseError) -> anyhow::Error {
        anyhow!("{}:{line}: {}", self.name, printable(&message))
    }
}

/// The files among `paths`, and the `.toml` files in the folders among them, at any depth and in order.
pub fn cases_in(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut cases = Vec::new();
    // Editors and macOS leave hidden files beside the real ones.
    let is_visible = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    for path in paths {
        for entry in WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_visible) {
            let entry = entry.map_err(|error| {
                let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
                anyhow!("cannot read {}: {}", shown(error.path().unwrap_or(path)), printable(&cause))
            })?;
            let is_toml = entry.path().extension().is_some_and(|end| end.eq_ignore_ascii_case("toml"));
            if entry.file_type().is_file() && is_toml || entry.depth() == 0 && !entry.file_type().is_dir() {
                cases.push(entry.into_path());
            }
        }
    }
    Ok(cases)
}

pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}
