//! PowerPC against Go's table of the manual's instructions, and the vectors of Go and Capstone.

use decoders::Encoding;
use decoders::ppc::Ppc64;

use crate::{Excuse, read, vectors_agree};

/// The starts of the titles of what only a kernel runs, of decimal floating point and of transactional memory.
#[rustfmt::skip]
const OUT_OF_SCOPE: &[&str] = &[
    "DFP", "SLB", "TLB", "Message", "Move From MSR", "Move To MSR", "Move From Machine", "Move To Machine", "Return From Interrupt",
    "Return From System", "Hypervisor Return", "Ultravisor Return", "Stop", "Transaction", "Ultravisor Message", "Return from Interrupt",
];

struct Row {
    mnemonics: Vec<String>,
    /// Its fixed bits, and which they are.
    bits: u32,
    mask: u32,
    is_in_scope: bool,
    is_prefixed: bool,
}

fn rows() -> Vec<Row> {
    let row = |line: &str| {
        let [title, texts, fields, version] =
            line.trim_matches('"').split("\",\"").collect::<Vec<_>>().try_into().ok()?;
        let is_prefixed = fields.starts_with(',');
        let fields: Vec<_> = fields.split('|').filter_map(|field| field.split_once('@')).collect();
        let starts: Vec<u32> = fields.iter().map(|(_, start)| start.parse().unwrap()).collect();
        let (mut bits, mut mask) = (0, 0);
        for ((value, _), (start, end)) in fields.iter().zip(starts.iter().zip(starts[1..].iter().chain(&[32]))) {
            if let (Ok(value), true) = (value.parse::<u32>(), end > start) {
                (bits, mask) = (bits | value << (32 - end), mask | u32::MAX >> start & u32::MAX << (32 - end));
            }
        }
        let mnemonics = texts.split('|').map(|text| text.split(' ').next().unwrap().to_owned()).collect();
        let is_other = OUT_OF_SCOPE.iter().any(|start| title.starts_with(start)) || title.contains("Caching Inhibited");
        Some(Row { mnemonics, bits, mask, is_prefixed, is_in_scope: !is_other && !version.starts_with("v3.1") })
    };
    read("opcodes/go-arch/pp64.csv").lines().filter(|line| !line.starts_with('#')).filter_map(row).collect()
}

#[test]
#[ignore = "needs ISADIFF_DATA"]
fn every_instruction_in_scope_has_a_row_with_its_bits() {
    let (wanted, others): (Vec<_>, Vec<_>) = rows().into_iter().partition(|row| row.is_in_scope);
    let has = |row: &&Row| {
        let forms = row.mnemonics.iter().map(|name| <Ppc64 as decoders::Syntax>::forms_named(name));
        forms
            .into_iter()
            .all(|forms| forms.iter().any(|form| (form.pattern.bits ^ row.bits) & form.pattern.mask & row.mask == 0))
    };
    assert_eq!(wanted.iter().filter(|row| !has(row)).map(|row| &row.mnemonics[0]).collect::<Vec<_>>(), [""; 0]);
    assert!(wanted.len() > 800, "{}", wanted.len());
    // The second word of a prefixed instruction is none by itself.
    for row in wanted.iter().chain(&others).filter(|row| !row.is_prefixed) {
        let clashes =
            |reserved: &decoders::Reserved| (reserved.pattern.bits ^ row.bits) & reserved.pattern.mask & row.mask == 0;
        assert!(!Ppc64::RESERVED.iter().any(clashes), "{}", row.mnemonics[0]);
    }
}

#[test]
#[ignore = "needs ISADIFF_DATA"]
fn the_decode_vectors_agree() {
    let rows = rows();
    let excuse = |bytes: &[u8], text: &str| {
        let name = text.split(' ').next().unwrap();
        let is_ours = rows.iter().any(|row| row.is_in_scope && row.mnemonics.iter().any(|known| known == name));
        match Ppc64::decode(bytes) {
            // The operand L came with 3.1, and `mbar` is the embedded processors' reading of `eieio`.
            _ if text == "paste. 17, 1, 0" || name == "mbar" => Some(Excuse::Faulty),
            // So did their second operands.
            Ok(_) if matches!(text, "sync 1,1" | "wait 1,0") => Some(Excuse::Unnamed),
            Err(_) => (!is_ours).then_some(Excuse::OutOfScope),
            Ok(insn) => matches!(insn.form.mnemonic, "mfspr" | "mtspr").then_some(Excuse::Unnamed),
        }
    };
    for file in ["capstone/ppc64.tsv", "go-arch/ppc64.gnu.tsv"] {
        vectors_agree::<Ppc64>(file, "gnu", |_, text| text.into(), excuse);
    }
}
