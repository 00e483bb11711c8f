//! x86-64 against the tables of Go and asmjit, and the vectors of Go and Capstone.

use std::collections::BTreeSet;

use decoders::x86::{Detail, Kind, X86_64};
use decoders::{Encoding, Options, Syntax, assemble};

use crate::{Excuse, read, vectors_agree};

/// What Go's table has without a feature, and is privileged, port I/O, a far transfer, about segments or of
/// another extension.
const SYSTEM: &str = "clts cli sti in ins insb insw insd out outs outsb outsw outsd invd wbinvd invlpg iret iretd iretq lar \
                      lsl lfs lgs lss lgdt lidt lldt lmsw ltr sgdt sidt sldt smsw str verr verw monitor mwait rdmsr wrmsr \
                      rdpmc rsm swapgs sysenter sysexit sysret xsetbv xsaves xsaves64 xrstors xrstors64 clac stac icebp \
                      call_far jmp_far ret_far xsavec xsavec64 clflushopt movntsd movntss";

fn is_system(mnemonic: &str) -> bool {
    SYSTEM.split(' ').any(|name| name.eq_ignore_ascii_case(mnemonic))
}

/// Ways to write an operand of the manual. `position` keeps the registers of one instruction apart.
fn examples(operand: &str, position: usize) -> Vec<String> {
    let size = |bits: &str| match bits.trim_end_matches(char::is_alphabetic) {
        "8" => "byte ptr ",
        "16" => "word ptr ",
        "32" => "dword ptr ",
        "64" => "qword ptr ",
        "80" => "tbyte ptr ",
        "128" => "xmmword ptr ",
        "256" => "ymmword ptr ",
        _ => "",
    };
    let (stem, bits) = operand.split_at(operand.find(char::is_numeric).unwrap_or(operand.len()));
    let one = match (stem, operand.split_once('/')) {
        (_, Some(("r", memory))) => {
            return [examples(&memory.replace('m', "r"), position), examples(memory, position)].concat();
        }
        (_, Some((register, memory))) if memory.starts_with('m') => {
            return [register, memory].map(|one| examples(one, position)).concat();
        }
        ("r" | "rmr", _) => {
            let suffix = [("8", "b"), ("16", "w"), ("32", "d")].into_iter().find(|(width, _)| bits.starts_with(width));
            format!("r{}{}", 8 + position, suffix.map_or("", |(_, suffix)| suffix))
        }
        ("xmm" | "ymm" | "mm", _) => format!("{stem}{position}"),
        ("xmmV" | "ymmV" | "xmmIH" | "ymmIH", _) => format!("{}{position}", &stem[..3]),
        ("m" | "mem", _) => format!("{}[rax]", size(bits)),
        ("vm", _) => format!("[rax + {}mm9]", &bits[2..]),
        ("moffs", _) => format!("{}[0x123456789]", size(bits)),
        ("imm" | "rel", _) => if bits.starts_with('8') { "5" } else { "0x1234" }.into(),
        _ => operand.trim_matches(['<', '>']).replace("(i)", "(2)"),
    };
    vec![one]
}

#[test]
#[ignore = "needs ISADIFF_DATA"]
fn every_form_of_the_manual_assembles() {
    const LATER: [&str; 9] = ["HLE", "RTM", "HLE or RTM", "INVPCID", "MPX", "OSPKE", "RDRAND", "RDSEED", "XSAVEOPT"];
    let (table, mut tried, mut missing) = (read("opcodes/go-arch/x86.v0.2.csv"), 0, Vec::new());
    for line in table.lines().filter(|line| !line.starts_with('#')) {
        let columns: Vec<_> = line.trim_matches('"').split("\",\"").collect();
        let (mnemonic, operands) = columns[0].split_once(' ').unwrap_or((columns[0], ""));
        let is_of_system = ["Sreg", "CR", "DR", "FS", "GS"].iter().any(|register| operands.contains(register));
        if columns[5] != "V"
            || LATER.contains(&columns[6])
            || columns[7].contains("pseudo")
            || is_system(mnemonic)
            || is_of_system
        {
            continue;
        }
        // The table gives `ud1` no ModRM, and later manuals do.
        let mut texts = vec![mnemonic.replace("UD1", "ud1 eax, eax")];
        for (position, operand) in operands.split(", ").filter(|operand| !operand.is_empty()).enumerate() {
            let (comma, examples) = (if position == 0 { "" } else { "," }, examples(operand, position));
            texts = texts
                .iter()
                .flat_map(|start| examples.iter().map(move |last| format!("{start}{comma} {last}")))
                .collect();
        }
        for text in texts {
            tried += 1;
            missing
                .extend(assemble::<X86_64>(&text, &Options::default()).err().map(|error| format!("{text}: {error}")));
        }
    }
    assert!(missing.is_empty() && tried > 2500, "of {tried}: {missing:#?}");
}

#[test]
#[ignore = "needs ISADIFF_DATA"]
fn every_mnemonic_of_our_extensions_is_known() {
    const OURS: &str = "ADX AESNI AVX AVX2 BMI BMI2 CET_IBT CLFLUSH CMOV CMPXCHG8B CMPXCHG16B F16C FMA FPU FSGSBASE FXSR \
                        LAHFSAHF LZCNT MMX MMX2 MOVBE PCLMULQDQ POPCNT PREFETCHW RDTSC RDTSCP SHA SSE SSE2 SSE3 SSSE3 \
                        SSE4_1 SSE4_2 XSAVE";
    let table: serde_json::Value = serde_json::from_str(&read("opcodes/asmjit/isa_x86.json")).unwrap();
    let mut names = BTreeSet::new();
    for group in table["instructions"].as_array().unwrap() {
        let mut extensions = group["ext"].as_str().unwrap_or("none").split(' ');
        if extensions.all(|extension| OURS.split(' ').any(|ours| ours == extension)) {
            let texts = group["instructions"]
                .as_array()
                .unwrap()
                .iter()
                .filter_map(|row| row["any"].as_str().or(row["x64"].as_str()));
            names
                .extend(texts.flat_map(|text| text.split(' ').find(|word| !word.starts_with('[')).unwrap().split('|')));
        }
    }
    let missing: Vec<_> =
        names.iter().filter(|name| !is_system(name) && X86_64::forms_named(name).is_empty()).collect();
    assert!(missing.is_empty() && names.len() > 700, "of {}: {missing:?}", names.len());
}

/// Go's dialects as an assembler reads them. Its Intel syntax is XED's, which names every x87 operand.
fn respell(bytes: &[u8], text: &str) -> String {
    let changes =
        [(" .+", " "), (" .-", " -"), ("mmx", "mm"), ("_xmm", ""), ("zmmword ptr ", ""), ("word ptr", "word PTR")];
    let mut text = changes.iter().fold(text.to_owned(), |text, (theirs, ours)| text.replace(theirs, ours));
    text = text.replace("byte ptr", "byte PTR").replace("ptr ", "");
    let Ok(insn) = X86_64::decode(bytes) else { return text };
    let args = Detail::of(insn.form).args();
    if text.contains(" st") && args.len() < 2 {
        text = match args.first().map(|arg| arg.kind) {
            None => insn.form.mnemonic.into(),
            Some(Kind::Memory) => text.replace("st0, ", "").replace(", st0", ""),
            Some(_) if text.starts_with("fst") => text.replace(", st0", ""),
            Some(_) => text.replace("st0, ", ""),
        };
    }
    // Without a suffix, GNU as takes 16 bits and warns.
    if text.starts_with("fi") && text.contains('%') && args[0].bits == 16 {
        text = text.replacen(' ', "s ", 1);
    }
    if text.starts_with("nop") && text.contains('[') {
        text.truncate(text.find(',').unwrap_or(text.len()));
    }
    (0..8).fold(text, |text, index| text.replace(&format!(" st{index}"), &format!(" st({index})")))
}

fn excuse(bytes: &[u8], text: &str) -> Option<Excuse> {
    #[rustfmt::skip]
    const FAULTY: &[&str] = &[
        // `66` is not allowed on these, nor `F3` on `movbe`, nor `lock` on `crc32`, nor memory on `wrfsbase`.
        "660fae00", "660fae08", "660fc311", "3ef367660f38f011", "f267f0663e360f38f111", "66f30fae11", "66f30fae18",
        "660fae20", "660fae28", "f3f0673e660f38f111", "f30fae11", "f30fae18", "f3480fae11", "f3480fae18",
        // `66` is ignored here, on branches by Intel.
        "3667f3660f2ac0", "66f20f2c11", "66f20f2d11", "66f30f2c11", "66f30f2d11", "66c21122", "66ff11", "66ff20",
        "66e811223344", "66e911223344",
        // The text does not tell these from other instructions.
        "66d920", "66681122", "db28", "db38",
        // A branch hint.
        "3e67e011",
    ];
    if FAULTY.contains(&&*hex::encode(bytes)) {
        return Some(Excuse::Faulty);
    }
    let words: Vec<_> = text.split(|sign: char| !sign.is_ascii_alphanumeric()).collect();
    let is_system = |word: &&str| matches!(word.trim_end_matches(char::is_numeric), "far" | "cr" | "dr" | "db" | "tr");
    let has_segment =
        ["es", "cs", "ss", "ds", "fs", "gs"].iter().any(|name| words[1..].contains(name)) && !text.contains(':');
    let is_known = text.split(' ').any(|word| !X86_64::forms_named(word).is_empty());
    // EVEX and XOP.
    let is_later = matches!(bytes.iter().find(|&&byte| byte != 0x67), Some(0x62 | 0x8f));
    (!is_known || is_later || has_segment || words.iter().any(is_system)).then_some(Excuse::OutOfScope)
}

#[test]
#[ignore = "needs ISADIFF_DATA"]
fn the_vectors_of_capstone_agree() {
    vectors_agree::<X86_64>("capstone/x86_64.att.tsv", "att", |_, text| text.into(), excuse);
    vectors_agree::<X86_64>("capstone/x86_64.intel.tsv", "intel", |_, text| text.into(), excuse);
}

#[test]
#[ignore = "needs ISADIFF_DATA"]
fn the_att_vectors_of_go_agree() {
    vectors_agree::<X86_64>("go-arch/x86_64.att.tsv", "att", respell, excuse);
}

#[test]
#[ignore = "needs ISADIFF_DATA"]
fn the_intel_vectors_of_go_agree() {
    vectors_agree::<X86_64>("go-arch/x86_64.intel.tsv", "intel", respell, excuse);
}
