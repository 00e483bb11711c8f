//! The case file, and the files that the corpus holds.

mod errors;
mod files;
mod format;
mod fuzz;
mod manual;
mod registers;
mod round_trip;

use std::path::Path;

use decoders::riscv::Riscv64;
use emu::{Isa, Machine};
use isadiff_corpus::case::{CaseError, Document, Patience};
use isadiff_corpus::{Case, machine};

/// Runs a statement for each ISA, with its marker as `I`.
macro_rules! for_each_isa {
    ($body:expr) => {
        $crate::for_each_isa!($body;
            decoders::riscv::Riscv64, decoders::aarch64::Aarch64, decoders::x86::X86_64,
            decoders::ppc::Ppc64, decoders::ppc::Ppc64le, decoders::loongarch::Loongarch64
        )
    };
    ($body:expr; $($isa:ty),*) => {{$({
        type I = $isa;
        $body;
    })*}};
}
use for_each_isa;

fn try_read_as<I: Isa>(text: impl AsRef<[u8]>) -> Result<Case, CaseError> {
    let document = Document::parse(text.as_ref())?;
    document.isa(|name| I::is_named(name).ok_or("unknown ISA"))?;
    Case::read::<I>(&document)
}

#[track_caller]
fn read_as<I: Isa>(text: &str) -> Case {
    try_read_as::<I>(text).unwrap_or_else(|error| panic!("{error}, in\n{text}"))
}

fn failures_on<I: Isa>(case: &Case) -> Vec<String> {
    let mut machine = machine::<I>().unwrap();
    case.setup.load(case.setup.span(), &mut machine);
    let stop = Patience { instructions: 10_000, time: None }.run(&mut machine, Machine::run);
    case.failures(&machine, stop)
}

/// What is the same for every ISA is tested on RISC-V.
fn try_read(text: impl AsRef<[u8]>) -> Result<Case, CaseError> {
    try_read_as::<Riscv64>(text)
}

#[track_caller]
fn read(text: &str) -> Case {
    read_as::<Riscv64>(text)
}

fn failures(case: &Case) -> Vec<String> {
    failures_on::<Riscv64>(case)
}

/// The path and the text of each.
type Files = Vec<(String, String)>;

/// Those under `corpus/{folder}`, in order.
fn files_in(folder: &str) -> Files {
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

/// The cases and the faults in an ISA's folders, and apart from them, the cases with threads.
fn files_and_races_of<I: Isa>() -> (Files, Files) {
    let all = [files_in("cases"), files_in("faults")].concat();
    let own = all.into_iter().filter(|(path, _)| path.split('/').nth(2) == Some(I::NAME));
    own.partition(|(path, _)| !path.contains("/race-"))
}

fn files_of<I: Isa>() -> Files {
    files_and_races_of::<I>().0
}
