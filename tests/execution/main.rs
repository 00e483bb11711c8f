//! `fuzz`, `replay`, `shrink`, `sweep`, `run` and `list`, through the binary and against real oracles.

mod bad_input;
mod campaign;
mod confinement;
mod export;
mod fuzz;
mod planted;
mod programs;
mod races;
mod replay;
mod report;
mod run;
mod wasm;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

const ISADIFF: &str = env!("CARGO_BIN_EXE_isadiff");
const CORPUS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/corpus");

/// A folder to run commands in.
struct Folder(tempfile::TempDir);

struct Ran {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    /// Writes `case.toml`.
    fn case(&self, asm: &str, rest: &str) -> &Self {
        self.write("case.toml", format!("isa = \"riscv64\"\nasm = \"\"\"\n{asm}\n\"\"\"\n{rest}\n"))
    }

    /// `line` is split as a shell would.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(ISADIFF);
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path());
        command
    }

    fn run(&self, line: &str) -> Ran {
        Ran::of(self.command(line).output().unwrap())
    }

    /// The JSON of a command that must exit with `status`.
    #[track_caller]
    fn json(&self, line: &str, status: i32) -> Value {
        self.run(&format!("{line} --json")).exited(status).json()
    }

    /// How many instructions the case at `path` has.
    fn length_of(&self, path: &Value) -> usize {
        let text = std::fs::read(self.path(path.as_str().unwrap())).unwrap();
        let case =
            corpus::Case::read::<decoders::riscv::Riscv64>(&corpus::case::Document::parse(&text).unwrap()).unwrap();
        decoders::listing::<decoders::riscv::Riscv64>(&case.setup.code).lines().count()
    }
}

impl Ran {
    fn of(output: std::process::Output) -> Self {
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().expect("isadiff was killed"), stdout, stderr }
    }

    #[track_caller]
    fn exited(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    fn says(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text) || self.stderr.contains(text),
            "no {text:?} in:\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

fn new_findings(summary: &Value) -> Vec<&Value> {
    items(&summary["findings"]).iter().filter(|finding| finding["known"] == false).collect()
}

fn strings<'a>(values: impl IntoIterator<Item = &'a Value>) -> BTreeSet<&'a str> {
    values.into_iter().map(|value| value.as_str().unwrap()).collect()
}

/// The flag for qemu with this bug. `cargo test` builds the example.
fn sabotaged(bug: &str) -> String {
    let program = Path::new(ISADIFF).with_file_name("examples").join("saboteur");
    assert!(program.exists(), "run `cargo build --example saboteur` first");
    format!("--oracle \"cmd:'{}' {bug}\"", program.display())
}
