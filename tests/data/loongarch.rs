//! LoongArch against the community's opcode tables, and the vectors of Go and Capstone.

use std::collections::BTreeSet;

use decoders::Encoding;
use decoders::loongarch::Loongarch64;

use crate::{Excuse, path, read, vectors_agree};

/// The official name and the fixed bits of each instruction in the tables whose names pass `is_wanted`.
fn opcodes(is_wanted: impl Fn(&str) -> bool) -> BTreeSet<(String, u32)> {
    let files = std::fs::read_dir(path("opcodes/loongarch")).unwrap();
    let files = files.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let text: String = files
        .filter(|file| file.ends_with(".txt") && is_wanted(file))
        .map(|file| read(&format!("opcodes/loongarch/{file}")))
        .collect();
    let opcode = |line: &str| {
        let words: Vec<_> = line.split_whitespace().collect();
        let name = words.iter().find_map(|word| word.strip_prefix("@orig_name=")).or(words.get(1).copied())?;
        Some((name.to_owned(), u32::from_str_radix(words[0], 16).unwrap()))
    };
    text.lines().filter_map(opcode).collect()
}

fn is_in_scope(file: &str) -> bool {
    file.starts_with("la-") && !file.contains("privileged")
}

#[test]
#[ignore = "needs ISADIFF_DATA"]
fn our_rows_are_those_of_the_opcode_tables() {
    let ours = Loongarch64::forms().iter().map(|form| (form.mnemonic.to_owned(), form.pattern.bits));
    assert_eq!(ours.collect::<BTreeSet<_>>(), opcodes(is_in_scope));
    for (name, bits) in opcodes(|_| true) {
        assert!(Loongarch64::RESERVED.iter().all(|reserved| !reserved.pattern.matches(bits)), "{name}");
    }
}

#[test]
#[ignore = "needs ISADIFF_DATA"]
fn the_decode_vectors_agree() {
    let others = opcodes(|file| !is_in_scope(file));
    let excuse = |_: &[u8], text: &str| {
        let name = text.split(' ').next().unwrap();
        (name.starts_with("csr") || others.iter().any(|other| other.0 == name)).then_some(Excuse::OutOfScope)
    };
    for file in ["capstone/loongarch64.scalar.tsv", "go-arch/loongarch64.gnu.tsv"] {
        vectors_agree::<Loongarch64>(file, "gnu", |_, text| text.into(), excuse);
    }
}
