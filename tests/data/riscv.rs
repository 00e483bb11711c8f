//! RISC-V against its official opcode tables, and the vectors of Go and Capstone.

use std::collections::BTreeSet;

use decoders::riscv::Riscv64;
use decoders::table::Pattern;
use decoders::{Encoding, Options, assemble};

use crate::{Excuse, path, read, vectors_agree};

/// The tables of our extensions, without `rv_` or `rv64_`.
const IN_SCOPE: &str = "i m a f d c c_d zicsr zifencei zba zbb zbc zbs zbkb zbkx zfh zfhmin d_zfhmin f_zfa d_zfa zfh_zfa \
                        zicond zcb zacas zabha zabha_zacas zawrs";

fn number(text: &str) -> u32 {
    let (digits, radix) = [("0x", 16), ("0b", 2), ("", 10)]
        .iter()
        .find_map(|&(prefix, radix)| Some((text.strip_prefix(prefix)?, radix)))
        .unwrap();
    u32::from_str_radix(digits, radix).unwrap()
}

struct Opcode {
    name: String,
    pattern: Pattern,
    in_scope: bool,
    is_alias: bool,
}

fn opcodes() -> Vec<Opcode> {
    let mut all = Vec::new();
    for entry in std::fs::read_dir(path("opcodes/riscv")).unwrap() {
        let file = entry.unwrap().file_name().into_string().unwrap();
        let Some(extension) = file.strip_prefix("rv_").or(file.strip_prefix("rv64_")) else { continue };
        let in_scope = IN_SCOPE.split(' ').any(|ours| ours == extension);
        for line in read(&format!("opcodes/riscv/{file}")).lines() {
            let is_alias = line.starts_with("$pseudo_op");
            let mut words = line.split_whitespace().skip(if is_alias { 2 } else { 0 });
            let Some(name) = words.next().filter(|name| !name.starts_with(['#', '$'])) else { continue };
            let (mut mask, mut bits) = (0, 0);
            for (range, value) in words.filter_map(|word| word.split_once('=')) {
                if range.starts_with(char::is_numeric) {
                    let (high, low) = range.split_once("..").unwrap_or((range, range));
                    mask |= u32::MAX >> (31 - number(high)) & u32::MAX << number(low);
                    bits |= number(value) << number(low);
                }
            }
            let pattern = Pattern { mask, bits, usual: bits, length: if bits & 3 == 3 { 4 } else { 2 } };
            all.push(Opcode { name: name.into(), pattern, in_scope, is_alias });
        }
    }
    all
}

#[test]
#[ignore = "needs ISADIFF_DATA"]
fn our_rows_are_those_of_the_opcode_tables() {
    let opcodes: Vec<_> = opcodes().into_iter().filter(|opcode| opcode.in_scope).collect();
    let ours: BTreeSet<_> =
        Riscv64::forms().iter().map(|form| (form.mnemonic, form.pattern.mask, form.pattern.bits)).collect();
    let theirs = |with_aliases: bool| -> BTreeSet<_> {
        let chosen = opcodes.iter().filter(|opcode| with_aliases || !opcode.is_alias);
        chosen.map(|opcode| (&opcode.name[..], opcode.pattern.mask, opcode.pattern.bits)).collect()
    };
    let names =
        |one: &BTreeSet<(&str, _, _)>, other| one.difference(other).map(|row| row.0.to_owned()).collect::<Vec<_>>();
    assert_eq!(names(&theirs(false), &ours), [""; 0]);
    // With other registers than zero it is an ordinary fence to us, which orders at least as much.
    assert_eq!(names(&ours, &theirs(true)), ["fence.tso"]);
}

#[test]
#[ignore = "needs ISADIFF_DATA"]
fn reserved_patterns_overlap_no_ratified_encoding() {
    // The tables leave out which values of an operand are reserved, so a row of ours is judged by its own rules.
    for opcode in opcodes().iter().filter(|opcode| !opcode.in_scope && !opcode.is_alias) {
        for reserved in Riscv64::RESERVED {
            let (one, other) = (opcode.pattern, reserved.pattern);
            let overlap = one.length == other.length && (one.bits ^ other.bits) & one.mask & other.mask == 0;
            assert!(!overlap, "{} and the reserved {}", opcode.name, reserved.mnemonic);
        }
    }
}

#[test]
#[ignore = "needs ISADIFF_DATA"]
fn the_csrs_that_we_name_have_their_numbers() {
    let code =
        |csr: &str| assemble::<Riscv64>(&format!("csrr a0, {csr}"), &Options::default()).ok().map(|done| done.code);
    let table = read("opcodes/riscv/csrs.csv");
    let rows = table.lines().map(|line| line.split_once(", ").unwrap());
    let named: Vec<_> =
        rows.filter_map(|(number, name)| Some((name, code(name.trim_matches('"'))?, code(number)?))).collect();
    named.iter().for_each(|(name, ours, theirs)| assert_eq!(ours, theirs, "{name}"));
    assert!(named.len() > 300);
}

#[test]
#[ignore = "needs ISADIFF_DATA"]
fn the_decode_vectors_agree() {
    let others: Vec<_> = opcodes().into_iter().filter(|opcode| !opcode.in_scope).collect();
    let excuse = |bytes: &[u8], text: &str| {
        let word = bytes.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte));
        // A bare `fence` orders everything, and these bits order nothing. `unimp` is a name for no instruction.
        if (word, text) == (0x0f, "fence") || word == 0 && text.ends_with("unimp") {
            return Some(Excuse::Faulty);
        }
        others.iter().any(|other| other.pattern.matches(word)).then_some(Excuse::OutOfScope)
    };
    for file in ["capstone/riscv64.tsv", "capstone/riscv64.noalias.tsv", "go-arch/riscv64.gnu.tsv"] {
        vectors_agree::<Riscv64>(file, "gnu", |_, text| text.into(), excuse);
    }
}
