//! Files that are nearly right give a case or a clean message, never a panic.

use decoders::Random;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use decoders::riscv::Riscv64;
use isadiff_corpus::Case;
use isadiff_corpus::case::{CaseError, Document};
use isadiff_corpus::race::Judge;

use crate::{Files, failures, files_and_races_of, files_of, try_read};

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "\"", "\"\"\"", "'", "'''", "\\", "\\u001b", "\\n", "=", ".", ",", "#", "[", "]", "[[", "]]", "{", "}", "-", "_", " ",
    "\n", "\r", "\r\n", "\0", "\u{1b}", "é", "\u{feff}", "0", "0x", "ff", "1.5", "true", "1979-05-27", "pc", "zero",
    "ffffffffffffffff", "99999999999999999999999999999999999999999", "\n[text]\n", "\n[mem]\n", "\n[expect.mem]\n",
    "\nbase = -4098\n", "\nbase = 0\n", "\nformat = 2\n", "\n0xffffffffffffffff = \"0000\"\n", "\n0 = \"00\"\n",
    "\na0 = { value = 1, mask = -1 }\n", "\nfrm = -1\n", "\nexpected_failure = \"x\"\n",
];

fn mutate(file: &mut Vec<u8>, other: &[u8], random: &mut Random) {
    let start = random.random_range(0..=file.len());
    let end = file.len().min(start + random.random_range(0..4));
    let from = &other[random.random_range(0..other.len())..];
    let line = file[start..].iter().position(|&byte| byte == b'\n').map_or(file.len(), |length| start + length);
    let (range, with) = match random.random_range(0..8) {
        0 => (start..file.len(), &[][..]),
        1 => (start..file.len(), from),
        2 => (start..end, &[random.random()][..]),
        3 => (line..line, from.split_inclusive(|&byte| byte == b'\n').nth(1).unwrap_or_default()),
        4 => (line..line, PIECES.choose(random).unwrap().as_bytes()),
        _ => (start..end, PIECES.choose(random).unwrap().as_bytes()),
    };
    file.splice(range, with.iter().copied());
}

#[test]
fn no_file_panics() {
    survives(&files_of::<Riscv64>(), [30_000, 2_000], |file| try_read(file).map(|case| _ = failures(&case)));
}

#[test]
fn no_file_with_threads_panics() {
    survives(&files_and_races_of::<Riscv64>().1, [10_000, 500], |file| {
        let case = Case::read_race::<Riscv64>(&Document::parse(file)?)?;
        Judge::new::<Riscv64>(&case, Some(500)).unwrap().explore(&mut drop);
        Ok(())
    });
}

fn survives(files: &Files, [count, enough]: [usize; 2], check: fn(&[u8]) -> Result<(), CaseError>) {
    let (mut random, mut accepted) = (Random::seed_from_u64(1), 0);
    for _ in 0..count {
        let mut file = files.choose(&mut random).unwrap().1.clone().into_bytes();
        for _ in 0..random.random_range(1..4) {
            mutate(&mut file, files.choose(&mut random).unwrap().1.as_bytes(), &mut random);
        }
        let text = String::from_utf8_lossy(&file);
        let result = std::panic::catch_unwind(|| check(&file));
        match result.unwrap_or_else(|_| panic!("{text:?}")) {
            Ok(_) => accepted += 1,
            Err(error) => {
                assert!((1..=text.lines().count().max(1)).contains(&error.line), "{text:?}: {error}");
                assert!(!error.message.is_empty() && !error.message.contains(char::is_control), "{text:?}: {error}");
            }
        }
    }
    assert!(accepted > enough, "only {accepted} files got to the end");
}
