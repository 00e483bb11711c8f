//! Real compiler output: `llvm-mc` assembles our text and we assemble its text.

use std::collections::BTreeSet;
use std::process::Command;

use decoders::Encoding;
use decoders::riscv::Riscv64;
use oracle::text::{Checker, Tool, Verdict};

use crate::{llvm, succeed};

fn text_agrees(elf: &[u8]) {
    let code = llvm::text_section(elf);
    // Zeros are the padding between functions.
    let all: Vec<_> = Riscv64::split(&code).map(|(_, bytes)| bytes).filter(|bytes| *bytes != [0, 0]).collect();
    let (valid, refused): (Vec<&[u8]>, Vec<_>) = all.iter().partition(|bytes| Riscv64::decode(bytes).is_ok());
    let distinct = Vec::from_iter(BTreeSet::from_iter(valid));
    let verdicts = Checker::<Riscv64>::open(&Tool::LlvmMc).unwrap().check(&distinct).unwrap();
    let wrong: Vec<_> = verdicts.iter().filter(|&verdict| *verdict != Verdict::Agree).collect();
    println!(
        "{} instructions, {} distinct, {} refused, {} wrong",
        all.len(),
        distinct.len(),
        refused.len(),
        wrong.len()
    );
    assert!(wrong.is_empty(), "{wrong:?}");
    assert!(distinct.len() > 10_000 && refused.len() * 100 < all.len());
}

#[test]
#[ignore = "needs Debian's libc6-riscv64-cross"]
fn the_math_library_of_glibc() {
    text_agrees(&std::fs::read("/usr/riscv64-linux-gnu/lib/libm.so.6").unwrap());
}

#[test]
#[ignore = "needs Go, on the PATH or named by ISADIFF_GO"]
fn a_go_test_binary() {
    let (go, folder) = (std::env::var_os("ISADIFF_GO").unwrap_or("go".into()), tempfile::tempdir().unwrap());
    let target = [("GOOS", "linux"), ("GOARCH", "riscv64"), ("CGO_ENABLED", "0")];
    succeed(Command::new(go).args(["test", "-c", "math"]).envs(target).current_dir(&folder), b"");
    text_agrees(&std::fs::read(folder.path().join("math.test")).unwrap());
}
