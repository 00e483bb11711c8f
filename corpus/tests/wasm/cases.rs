//! The case file.

use std::path::Path;

use decoders::wasm::Wasm32;
use isadiff_corpus::case::{CaseError, Document, Patience};
use isadiff_corpus::wasm::Setup;
use isadiff_corpus::{Case, Subject};
use rand::RngExt;

use crate::{generated, recipe};

fn read(text: &str) -> Result<Case<Setup>, CaseError> {
    Wasm32::read_case(&Document::parse(text.as_bytes())?)
}

fn failures(case: &Case<Setup>) -> Vec<String> {
    Wasm32::failures(case, &mut (), Patience::DEFAULT).unwrap()
}

fn case(module: &str, rest: &str) -> String {
    format!("isa = 'wasm32'\nasm = '''\n{module}\n'''\n{rest}")
}

const NEGATE: &str = r#"(func (export "run") (param f32) (result f32) (f32.neg (local.get 0)))"#;

#[test]
fn each_stored_case_passes_until_its_expectation_is_spoiled() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("cases/wasm32");
    let manual = include_str!("../../../docs/wasm.md")
        .split("```toml\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap().into());
    let files = folder.read_dir().unwrap().map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap());
    let texts: Vec<String> = files.chain(manual).collect();
    assert!(texts.len() > 5);
    for text in texts {
        let mut case = read(&text).unwrap();
        assert_eq!(failures(&case), [""; 0], "{text}");
        case.expect.traps.clear();
        case.expect.results.iter_mut().flatten().for_each(|result| result.bits ^= 1);
        assert_eq!(failures(&case).len(), 1, "{text}");
    }
}

#[test]
fn a_written_case_reads_back_and_passes() {
    for index in 0..300 {
        let case = Wasm32::case_of(Setup::Calls(generated(&recipe(&[], 24), index, 1)), &[]).unwrap();
        let text = Wasm32::write_case(&case);
        let again = read(&text).unwrap_or_else(|error| panic!("{error}, in\n{text}"));
        assert_eq!((&again.setup, Wasm32::write_case(&again), failures(&again)), (&case.setup, text, Vec::new()));
    }
}

#[test]
fn an_expectation_may_choose_only_the_open_bits_of_a_nan() {
    let passes = |module: &str, argument, result| {
        let rest = format!("args = ['f32:{argument}']\n[expect]\nresults = ['f32:{result}']");
        failures(&read(&case(module, &rest)).unwrap()).is_empty()
    };
    let root = &NEGATE.replace("neg", "sqrt");
    assert!(
        passes(root, "-1.0", "0x7fc00000") && passes(root, "-1.0", "0xffc00000") && !passes(root, "-1.0", "0x7fc00001")
    );
    assert!(passes(root, "0x7f800001", "0x7fc12345") && !passes(root, "0x7f800001", "0x7f800001"));
    assert!(passes(NEGATE, "0x7fc00000", "0xffc00000") && !passes(NEGATE, "0x7fc00000", "0x7fc00000"));
}

#[test]
fn globals_and_memory_can_be_expected() {
    let module = r#"(memory 1) (global (mut i64) (i64.const 0))
        (func (export "run") (global.set 0 (i64.const 5)) (i32.store16 (i32.const 9) (i32.const 0x102)))"#;
    let count = |rest| failures(&read(&case(module, rest)).unwrap()).len();
    assert_eq!(count("[expect.globals]\n0 = 'i64:5'\n[expect.mem]\n9 = '0201'"), 0);
    assert_eq!(count("[expect.globals]\n0 = 'i32:5'\n1 = 'i64:5'\n[expect.mem]\n9 = '0102'\n0xffff = '0000'"), 4);
}

#[test]
fn an_error_has_its_line_and_its_cause() {
    for (text, line, cause) in [
        (case("(func\n i32.ad)", ""), 4, "unknown operator"),
        (case("(func i32.add)", ""), 2, "invalid module at offset 0x17: type mismatch"),
        (case(NEGATE, "call = 'rnu'"), 5, "the nearest is `run`"),
        (case(NEGATE, "args = ['i32:1']"), 5, "(func (param f32) (result f32))"),
        (case(NEGATE, "args = ['1']"), 5, "needs a type"),
        (case(NEGATE, "args = ['f32:0x100000000']"), 5, "no value of type f32"),
        (case(NEGATE, "arg = []"), 5, "the nearest is `args`"),
        (case(NEGATE, "args = ['f32:0']\n[expect]\nresult = []"), 7, "the nearest is `results`"),
        (case(NEGATE, "code = '0061736d01000000'"), 5, "`asm` and `code` differ"),
        (case(r#"(import "a" "b" (func))"#, ""), 2, "nothing to import"),
        ("isa = 'wasm32'\ncode = '0061736d0100'".into(), 2, "at offset 0x4: unexpected end-of-file"),
    ] {
        let error = read(&text).unwrap_err();
        assert!(error.line == line && error.message.contains(cause), "{error}, in\n{text}");
    }
}

#[test]
fn a_spoiled_case_is_read_or_refused() {
    let text = case(NEGATE, "call = 'run'\nargs = ['f32:-1.5']\n[expect]\nresults = ['f32:0x3fc00000']");
    let (mut random, mut refused) = (isadiff_corpus::generate::stream(1, 0), 0);
    for _ in 0..5000 {
        let mut bytes = text.clone().into_bytes();
        bytes[random.random_range(0..text.len())] = random.random_range(0..128);
        refused += u32::from(read(str::from_utf8(&bytes).unwrap()).map(|case| failures(&case)).is_err());
    }
    assert!((2500..5000).contains(&refused));
}
