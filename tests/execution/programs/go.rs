//! Go programs. `scripts/go-tests` runs many more.

use super::*;

const ARCHITECTURES: [&str; 6] = ["riscv64", "arm64", "amd64", "ppc64le", "loong64", "wasm"];

#[test]
#[ignore = "needs Go 1.21 or later, on the PATH or named by ISADIFF_GO"]
fn a_threaded_program_runs_the_same_every_time() {
    for architecture in ARCHITECTURES {
        let folder = Folder::new();
        folder.go(architecture, &format!("build {SOURCES}/go/workers.go"));
        let run = |flags: &str| {
            let ran =
                folder.run(&format!("run workers --stats {flags} -- a")).exited(0).says("[a]").says("nil pointer");
            (ran.instructions(), ran.stdout)
        };
        let first = run("");
        assert_eq!(run(""), first, "{architecture}");
        assert_ne!(run("--seed 1").1, first.1, "{architecture}");
    }
}

#[test]
#[ignore = "needs Go 1.21 or later, on the PATH or named by ISADIFF_GO"]
fn tests_of_the_standard_library_pass() {
    for architecture in ARCHITECTURES {
        for package in ["math", "container/list"] {
            let folder = Folder::new();
            folder.go(architecture, &format!("test -vet=off -c -o test {package}"));
            folder.run("run test -- -test.short").exited(0).says("PASS");
        }
    }
}
