//! Our tables and text against public ones. `ISADIFF_DATA` names their folder.

mod aarch64;
mod loongarch;
mod ppc;
mod riscv;
mod x86;

use std::path::PathBuf;

use decoders::{Options, Syntax, assemble};

fn path(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("ISADIFF_DATA").expect("ISADIFF_DATA is set")).join(name)
}

fn read(name: &str) -> String {
    std::fs::read_to_string(path(name)).unwrap()
}

/// Why a vector's text need not give its instruction.
enum Excuse {
    /// Its bytes must then be invalid to us.
    OutOfScope,
    /// It is out of scope, and its bytes are to us a general form, such as a system register by its number.
    Unnamed,
    /// The vector is wrong, or is in no assembler's syntax.
    Faulty,
}

/// Checks that the text of each vector in `file`, after `respell`, assembles to the instruction in its bytes.
fn vectors_agree<I: Syntax>(
    file: &str,
    syntax: &str,
    respell: impl Fn(&[u8], &str) -> String,
    excuse: impl Fn(&[u8], &str) -> Option<Excuse>,
) {
    let options = Options { syntax: I::syntax_named(syntax).unwrap(), ..Options::default() };
    let (vectors, mut agreed, mut foreign, mut faulty, mut wrong) =
        (read(&format!("decode/{file}")), 0, 0, 0, Vec::new());
    for (hex, text) in vectors.lines().map(|line| line.split_once('\t').unwrap()) {
        let bytes = hex::decode(hex).unwrap();
        let theirs = assemble::<I>(&respell(&bytes, text), &options).map(|done| I::decode(&done.code));
        match (I::decode(&bytes), theirs, excuse(&bytes, text)) {
            (Ok(ours), Ok(Ok(theirs)), _) if I::same(&ours, &theirs) && ours.length() == bytes.len() => agreed += 1,
            (Err(_), Err(_), Some(Excuse::OutOfScope)) | (Ok(_), Err(_), Some(Excuse::Unnamed)) => foreign += 1,
            (_, _, Some(Excuse::Faulty)) => faulty += 1,
            (ours, theirs, _) => {
                let error = theirs.err().map_or(String::new(), |error| format!(" ({})", error.message));
                wrong.push(format!("{hex} is {text}{error}, not {:?}", ours.map(|insn| I::text(&insn))));
            }
        }
    }
    println!("{file}: {agreed} agree, {foreign} are out of scope, {faulty} are faulty");
    assert!(wrong.is_empty() && agreed > 20 * faulty, "{file}: {wrong:#?}");
}
