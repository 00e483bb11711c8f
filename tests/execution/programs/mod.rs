//! `run` on what gcc and Go produce.

mod chaos;
mod confined;
mod glibc;
mod go;
mod wasi;

use crate::*;

const SOURCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/execution/programs");

/// Each ISA that Debian has a C library for, by the names of its gcc and of its qemu.
const GLIBC: [(&str, &str); 4] =
    [("riscv64", "riscv64"), ("aarch64", "aarch64"), ("x86_64", "x86_64"), ("powerpc64le", "ppc64le")];

impl Folder {
    /// Builds `c/NAME.c` as `NAME`.
    fn gcc(&self, isa: &str, name: &str, flags: &str) -> &Self {
        let mut gcc = Command::new(format!("{isa}-linux-gnu-gcc"));
        gcc.args(["-O1", "-g", "-frounding-math", &format!("{SOURCES}/c/{name}.c"), "-lm", "-o", name]);
        Ran::of(gcc.args(flags.split_whitespace()).current_dir(self.path("")).output().unwrap()).exited(0);
        self
    }

    /// Runs Go for one of its architectures.
    fn go(&self, architecture: &str, line: &str) -> Ran {
        let mut go = Command::new(std::env::var_os("ISADIFF_GO").unwrap_or("go".into()));
        let system = if architecture == "wasm" { "wasip1" } else { "linux" };
        go.envs([("GOOS", system), ("GOARCH", architecture), ("CGO_ENABLED", "0")]).args(shlex::split(line).unwrap());
        Ran::of(go.current_dir(self.path("")).output().unwrap()).exited(0)
    }
}

impl Ran {
    /// The count that `--stats` gives.
    fn instructions(&self) -> u64 {
        self.stderr.lines().find_map(|line| line.split_once(" instructions in ")?.0.parse().ok()).unwrap()
    }
}
