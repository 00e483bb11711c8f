//! The files that commands are given. Every error names the file.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use bytes::Bytes;
use corpus::case::{CaseError, Document};
use corpus::race::Race;
use corpus::{Case, Subject};
use decoders::AsmError;
use decoders::text::printable;
use decoders::wasm::{MAGIC, Valid, text};
use emu::linux;
use walkdir::{DirEntry, WalkDir};

use crate::registry::{Isa, with_machine};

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

    pub fn case<I: Subject>(&self, document: &Document) -> Result<Case<I::Setup>> {
        I::read_case(document).map_err(|error| self.locate(error))
    }

    pub fn race<I: emu::Isa>(&self, document: &Document) -> Result<Case<Race>> {
        Case::read_race::<I>(document).map_err(|error| self.locate(error))
    }

    /// Whether its name has this extension.
    pub fn is(&self, extension: &str) -> bool {
        has_extension(self.name.as_ref(), extension)
    }

    /// Whether it is a WebAssembly module, or is meant to be one.
    pub fn is_module(&self) -> bool {
        self.bytes.starts_with(MAGIC) || self.is("wasm") || self.is("wat")
    }

    pub fn into_module(self) -> Result<Valid> {
        self.into_module_and_binary().map(|(module, _)| module)
    }

    pub fn into_module_and_binary(self) -> Result<(Valid, Bytes)> {
        let (binary, place) = if self.is("wat") && !self.bytes.starts_with(MAGIC) {
            let binary = text::source(&self.bytes).and_then(text::assemble_module);
            (Bytes::from(binary.map_err(|error| self.locate_text(error))?), "in its binary, ")
        } else {
            (self.bytes.into(), "")
        };
        Ok((Valid::read(binary.clone()).map_err(|error| anyhow!("{}: {place}{error}", self.name))?, binary))
    }

    /// `None` if it is no executable of any system.
    pub fn executable_isa(&self) -> Result<Option<Isa>> {
        match self.bytes[..] {
            [b'M', b'Z', _, 0, ..] => bail!("it is for Windows, not Linux"),
            [0xce | 0xcf, 0xfa, 0xed, 0xfe, ..] | [0xca, 0xfe, 0xba, 0xbe, ..] => bail!("it is for macOS, not Linux"),
            _ if !b"\x7fELF".starts_with(&self.bytes[..self.bytes.len().min(4)]) => return Ok(None),
            _ => {}
        }
        let kind = linux::kind_of(&self.bytes)?;
        let isa = Isa::ALL.iter().find(|&&isa| with_machine!(isa, I => linux::Kind::of::<I>() == kind, else false));
        isa.map(|&isa| Some(isa)).with_context(|| format!("this build has no ISA for {kind}"))
    }

    pub fn locate_text(&self, AsmError { line, column, message }: AsmError) -> anyhow::Error {
        anyhow!("{}:{line}:{column}: {message}", self.name)
    }

    fn locate(&self, CaseError { line, message }: CaseError) -> anyhow::Error {
        anyhow!("{}:{line}: {}", self.name, printable(&message))
    }
}

/// The files among `paths`, and those with these extensions in the folders among them, at any depth and in order.
pub fn found_in(paths: &[PathBuf], extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let mut cases = Vec::new();
    // Editors and macOS leave hidden files beside the real ones.
    let is_visible = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    for path in paths {
        for entry in WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_visible) {
            let entry = entry.map_err(|error| {
                let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
                anyhow!("cannot read {}: {}", shown(error.path().unwrap_or(path)), printable(&cause))
            })?;
            let is_wanted = extensions.iter().any(|extension| has_extension(entry.path(), extension));
            if entry.file_type().is_file() && is_wanted || entry.depth() == 0 && !entry.file_type().is_dir() {
                cases.push(entry.into_path());
            }
        }
    }
    Ok(cases)
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case(extension))
}

pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}
