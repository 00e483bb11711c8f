//! The case file, and the files that the corpus holds.

mod errors;
mod files;
mod format;
mod fuzz;
mod manual;
mod round_trip;

use std::path::Path;

use decoders::Encoding;
use decoders::riscv::Riscv64;
use emu::Machine;
use isadiff_corpus::case::{CaseError, Document, Patience};
use isadiff_corpus::{Case, machine};

fn try_read(text: impl AsRef<[u8]>) -> Result<Case, CaseError> {
    let document = Document::parse(text.as_ref())?;
    document.isa(|name| Riscv64::is_named(name).then_some(()).ok_or("unknown ISA"))?;
    Case::read::<Riscv64>(&document)
}

#[track_caller]
fn read(text: &str) -> Case {
    try_read(text).unwrap_or_else(|error| panic!("{error}, in\n{text}"))
}

fn failures(case: &Case) -> Vec<String> {
    let mut machine = machine::<Riscv64>().unwrap();
    case.setup.load(case.setup.span(), &mut machine);
    let stop = Patience { instructions: 10_000, time: None }.run(&mut machine, Machine::run);
    case.failures(&machine, stop)
}

/// The path and the text of each file under `corpus/{folder}`, in order.
fn files_in(folder: &str) -> Vec<(String, String)> {
    let mut files = Vec::new();
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().unwrap() {
        let entry = entry.unwrap();
        let path = format!("{folder}/{}", entry.file_name().display());
        if entry.path().is_dir() {
            files.extend(files_in(&path));
        } else {
            files.push((format!("corpus/{path}"), std::fs::read_to_string(entry.path()).unwrap()));
        }
    }
    files.sort();
    assert!(!files.is_empty(), "corpus/{folder} is empty");
    files
}

fn all_files() -> Vec<(String, String)> {
    [files_in("cases"), files_in("faults")].concat()
}
