//! Real compiler output: `llvm-mc` assembles our text and we assemble its text.

use std::collections::BTreeSet;
use std::process::Command;

use oracle::text::{Checker, Dialect, Tool, Verdict};

use crate::{llvm, succeed};

pub fn text_agrees<I: Dialect>(elf: &[u8]) {
    code_agrees::<I>(&llvm::text_section(elf));
}

pub fn code_agrees<I: Dialect>(code: &[u8]) {
    // Zeros are the padding between functions.
    let all: Vec<_> =
        I::split(code).map(|(_, bytes)| bytes).filter(|bytes| bytes.iter().any(|&byte| byte != 0)).collect();
    let (valid, refused): (Vec<&[u8]>, Vec<_>) = all.iter().partition(|bytes| I::decode(bytes).is_ok());
    let distinct = Vec::from_iter(BTreeSet::from_iter(valid));
    let verdicts = Checker::<I>::open(&Tool::LlvmMc).unwrap().check(&distinct).unwrap();
    let wrong: Vec<_> = verdicts.iter().filter(|&verdict| *verdict != Verdict::Agree).collect();
    let counts = [all.len(), distinct.len(), refused.len(), wrong.len()];
    println!("instructions, distinct, refused and wrong: {counts:?}");
    assert!(wrong.is_empty(), "{wrong:?}");
    assert!(distinct.len() > 10_000 && refused.len() * 100 < all.len());
}

/// The tests of Go's `math`, built for `architecture`.
pub fn go_test_binary(architecture: &str) -> Vec<u8> {
    let (go, folder) = (std::env::var_os("ISADIFF_GO").unwrap_or("go".into()), tempfile::tempdir().unwrap());
    let target = [("GOOS", "linux"), ("GOARCH", architecture), ("CGO_ENABLED", "0")];
    succeed(Command::new(go).args(["test", "-c", "math"]).envs(target).current_dir(&folder), b"");
    std::fs::read(folder.path().join("math.test")).unwrap()
}
