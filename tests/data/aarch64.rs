//! AArch64 against the tables of Go and asmjit, and the vectors of Go and Capstone.

use decoders::aarch64::Aarch64;
use decoders::{Encoding, Random, Syntax};
use oracle::text::Dialect;
use rand::{Rng, SeedableRng};
use serde_json::Value;

use crate::{Excuse, read, vectors_agree};

const PRIVILEGED: [&str; 9] = ["at", "dcps1", "dcps2", "dcps3", "drps", "eret", "hvc", "smc", "tlbi"];

/// How the mnemonics of pointer authentication and of extensions after Armv8.4 start.
const LATER: &str = "addg addpt aut axflag bf1 bf2 bfcvt bfdot bfm blra bra ctz f1cvt f2cvt fam fdot fmlalb fmlall fmlalt \
                     frint32 frint64 fscale gcs gmi irg ldap1 ldg ldiapp ldra luti maddpt msubpt pac reta sb smmla \
                     st2g stg stilp stl1 stz subg subp sudot tc tstart ttest ummla usdot usmmla wfet wfit xaflag xpac";

fn table(name: &str) -> Value {
    serde_json::from_str(&read(name)).unwrap()
}

/// The mask and the values of the fixed bits in `0|1|Rm:5|(1)|101:3`.
fn fixed_bits(fields: &str) -> (u32, u32) {
    fields.split('|').fold((0, 0), |(mask, bits), field| {
        let (name, width) = field.split_once(':').map_or((field, 1), |(name, width)| (name, width.parse().unwrap()));
        let value = u32::from_str_radix(name.trim_matches(['(', ')']), 2);
        (mask << width | value.as_ref().map_or(0, |_| (1 << width) - 1), bits << width | value.unwrap_or(0))
    })
}

#[test]
#[ignore = "needs ISADIFF_DATA"]
fn every_encoding_of_the_manual_decodes_as_its_instruction() {
    let (table, mut random) = (table("opcodes/go-arch/inst.json"), Random::seed_from_u64(1));
    let (mut found, mut missing) = (0, Vec::new());
    for row in table.as_array().unwrap() {
        let [name, fields] = ["Name", "Bits"].map(|key| row[key].as_str().unwrap().to_lowercase());
        let (mask, bits) = fixed_bits(&fields);
        let words: Vec<_> = (0..2000).map(|_| bits | random.next_u32() & !mask).collect();
        let decoded = || words.iter().filter_map(|word| Aarch64::decode(&word.to_le_bytes()).ok());
        let names = match row["Syntax"].as_str().unwrap() {
            syntax if syntax.starts_with("PRFUM") => "prfum".into(),
            syntax if syntax.starts_with("REV64 <X") => "rev".into(),
            _ => name.split(" (").next().unwrap().replace("b.cond", "b.le"),
        };
        // The names of a row may have encodings of their own.
        let forms: Vec<_> = names.split(", ").map(Aarch64::forms_named).collect();
        let is_named = |insn: decoders::Insn| {
            forms.iter().flatten().any(|form| form.id == insn.form.id || form.within == Some(insn.form.id))
        };
        if forms.iter().all(|forms| !forms.is_empty()) && decoded().any(is_named) {
            found += 1;
        } else if !PRIVILEGED.contains(&&*names) {
            missing.push(format!("{name}: {fields}"));
        }
    }
    assert!(missing.is_empty() && found > 1200, "beside {found}: {missing:#?}");
}

#[test]
#[ignore = "needs ISADIFF_DATA"]
fn every_mnemonic_of_our_extensions_is_known() {
    const OURS: &str =
        "none ASIMD FP16 CRC32 LSE LOR LRCPC LRCPC2 FLAGM RAS RDM DOTPROD FCMA FHM JSCVT AES SHA1 SHA256 SHA512 SHA3";
    let table = table("opcodes/asmjit/isa_aarch64.json");
    let is_ours = |group: &&Value| OURS.split(' ').any(|ours| ours == group["ext"].as_str().unwrap_or("none"));
    let rows = table["instructions"].as_array().unwrap().iter().filter(is_ours);
    let texts = rows.flat_map(|group| group["data"].as_array().unwrap()).map(|row| row["inst"].as_str().unwrap());
    let names: Vec<_> = texts.flat_map(|text| text.split(' ').next().unwrap().split('|')).collect();
    // The manual has none of these: an atomic store cannot acquire, and `fcvtx` is of SVE.
    let is_invented = |name: &str| {
        let load = name.strip_prefix("st").map(|rest| Aarch64::forms_named(&format!("ld{rest}")));
        name.starts_with("fcvtx") && !name.starts_with("fcvtxn")
            || load.is_some_and(|forms| forms.iter().any(|form| form.pattern.bits >> 23 & 0x7f == 0x71))
    };
    let is_missing = |name: &&&str| Aarch64::forms_named(&name.replace("<cond>", "le")).is_empty();
    let missing = names.iter().filter(is_missing).filter(|name| !PRIVILEGED.contains(name) && !is_invented(name));
    assert_eq!(missing.collect::<Vec<_>>(), [&""; 0]);
    assert!(names.len() > 2000);
}

#[test]
#[ignore = "needs ISADIFF_DATA"]
fn the_decode_vectors_agree() {
    // Go prints the condition `nv` as `al`.
    let respell = |bytes: &[u8], text: &str| match Aarch64::decode(bytes).map(|insn| Aarch64::text(&insn)) {
        Ok(ours) if ours.ends_with(", nv") || ours.starts_with("b.nv") => text.replace("al", "nv"),
        _ => text.into(),
    };
    let excuse = |bytes: &[u8], text: &str| {
        let (mnemonic, is_valid) = (text.split(' ').next().unwrap(), Aarch64::decode(bytes).is_ok());
        if Aarch64::is_foreign(bytes, text) {
            Some(if is_valid { Excuse::Unnamed } else { Excuse::OutOfScope })
        } else if PRIVILEGED.contains(&mnemonic) || LATER.split(' ').any(|start| mnemonic.starts_with(start)) {
            Some(Excuse::OutOfScope)
        } else {
            // Go decodes an extension that shifts by more than four, and a mask of all ones.
            let shifts_far = text.contains("xt") && ["#5", "#6", "#7"].iter().any(|amount| text.ends_with(amount));
            (!is_valid && (shifts_far || text.ends_with("#0xffffffffffffffff"))).then_some(Excuse::Faulty)
        }
    };
    for file in ["capstone/aarch64.tsv", "go-arch/aarch64.gnu.tsv"] {
        vectors_agree::<Aarch64>(file, "gnu", respell, excuse);
    }
}
