//! `isadiff step`: through the binary, through GDB, and as a library.

mod cases;
mod gdb;
mod oracles;
mod programs;
mod walks;
mod wasm;

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;

const ISADIFF: &str = env!("CARGO_BIN_EXE_isadiff");
const SOURCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/step/programs");
/// Those that GCC builds for here.
const GNU_ISAS: [&str; 4] = ["riscv64", "aarch64", "x86_64", "powerpc64le"];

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

    fn write(self, name: &str, contents: &str) -> Self {
        std::fs::write(self.0.path().join(name), contents).unwrap();
        self
    }

    /// With `case.toml`, whose statements `;` separates.
    fn case(isa: &str, asm: &str, rest: &str) -> Self {
        Self::new().write("case.toml", &format!("isa = '{isa}'\nasm = '''\n{}\n'''\n{rest}\n", asm.replace(';', "\n")))
    }

    /// `line` is split as a shell would.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(ISADIFF);
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path());
        command
    }

    fn run(&self, line: &str, input: &str) -> Ran {
        let mut command = self.command(line);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // It need not read.
        _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code().expect("isadiff was killed"), stdout, stderr }
    }

    /// `;` separates the commands, each of which gets a `-x`.
    fn try_step(&self, arguments: &str, commands: &str) -> Ran {
        let flags = commands.split(';').map(|command| format!("-x {} ", shlex::try_quote(command.trim()).unwrap()));
        self.run(&format!("step {}{arguments}", flags.collect::<String>()), "")
    }

    #[track_caller]
    fn step(&self, arguments: &str, commands: &str) -> Ran {
        let ran = self.try_step(arguments, commands);
        assert_eq!(ran.status, 0, "{}{}", ran.stdout, ran.stderr);
        ran
    }
}

impl Ran {
    /// That the output has these in this order.
    #[track_caller]
    fn shows(&self, parts: &[&str]) -> &Self {
        parts.iter().fold(&*self.stdout, |rest, part| {
            rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in its place in\n{}", self.stdout)).1
        });
        self
    }

    /// What `print` has written, in order.
    fn values(&self) -> Vec<&str> {
        self.stdout
            .lines()
            .filter(|line| line.starts_with('$'))
            .filter_map(|line| Some(line.split_once(" = ")?.1))
            .collect()
    }
}

/// Builds `name` once in a run of the tests.
fn built(name: &str, command: &mut Command) -> String {
    static DONE: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let (path, mut done) = (Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("step-{name}")), DONE.lock().unwrap());
    if done.insert(path.clone()) {
        let source = if name.starts_with("go") { "workers.go" } else { "sample.c" };
        let status = command.arg("-o").arg(&path).arg(source).current_dir(SOURCES).status();
        assert!(status.unwrap_or_else(|error| panic!("{command:?}: {error}")).success());
    }
    path.to_str().unwrap().into()
}

fn go(architecture: &str) -> String {
    let mut go = Command::new(std::env::var("ISADIFF_GO").unwrap_or("go".into()));
    let system = if architecture == "wasm" { "wasip1" } else { "linux" };
    go.arg("build").envs([("GOOS", system), ("GOARCH", architecture), ("CGO_ENABLED", "0")]);
    built(&format!("go-{architecture}"), &mut go)
}

fn gcc(isa: &str, flags: &[&str]) -> String {
    built(&format!("c-{isa}{}", flags.concat()), Command::new(format!("{isa}-linux-gnu-gcc")).arg("-g").args(flags))
}
