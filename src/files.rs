//! The files that commands are given. Every error names the file.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use corpus::Case;
use corpus::case::{CaseError, Document};
use decoders::text::printable;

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

    /// The file as a case, and its ISA.
    pub fn document(&self) -> Result<(Document<'_>, Isa)> {
        let document = Document::parse(&self.bytes).map_err(|error| self.locate(error))?;
        let isa = document.isa(str::parse).map_err(|error| self.locate(error))?;
        Ok((document, isa))
    }

    pub fn case<I: emu::Isa>(&self, document: &Document) -> Result<Case> {
        Case::read::<I>(document).map_err(|error| self.locate(error))
    }

    fn locate(&self, CaseError { line, message }: CaseError) -> anyhow::Error {
        anyhow!("{}:{line}: {}", self.name, printable(&message))
    }
}

pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}
