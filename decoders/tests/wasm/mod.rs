//! WebAssembly's table, against `wast` and against itself.

use isadiff_decoders::Random;
use isadiff_decoders::wasm::{Instruction, Malformed, Module, Valid, op, rows, select_forms, text};
use rand::{RngExt, SeedableRng};

fn samples() -> impl Iterator<Item = Instruction> {
    let mut random = Random::seed_from_u64(1);
    rows().cycle().take(20 * rows().count()).map(move |row| Instruction::sample(row.op, &mut random))
}

#[test]
fn each_row_survives_its_bytes_and_no_part_of_them_is_enough() {
    for instruction in samples() {
        let bytes = Instruction::encode_all([&instruction]);
        let mut rest = &bytes[..];
        assert_eq!((Instruction::decode(&mut rest), rest.len()), (Ok(instruction), 0));
        (0..bytes.len()).for_each(|cut| assert_eq!(Instruction::decode(&mut &bytes[..cut]), Err(Malformed::Cut)));
    }
}

#[test]
fn wast_gives_our_text_our_bytes() {
    for instruction in samples() {
        let assembled = text::assemble_code(&instruction.to_string());
        assert_eq!(assembled.unwrap(), Instruction::encode_all([&instruction]), "{instruction}");
    }
}

#[test]
fn random_bytes_decode_to_what_encodes_alike() {
    let (mut random, mut decoded) = (Random::seed_from_u64(2), 0);
    for _ in 0..100_000 {
        let bytes: Vec<u8> = (0..random.random_range(0..20)).map(|_| random.random()).collect();
        if let Ok(instruction) = Instruction::decode(&mut &bytes[..]) {
            assert_eq!(Instruction::decode(&mut &Instruction::encode_all([&instruction])[..]), Ok(instruction));
            decoded += 1;
        }
    }
    assert!(decoded > 50_000);
}

#[test]
fn a_number_may_be_padded_only_to_its_width() {
    let decode = |bytes: &[u8]| Instruction::decode(&mut &bytes[..]).map(|instruction| instruction.to_string());
    assert_eq!(decode(&[0x41, 0xff, 0xff, 0xff, 0xff, 0x7f]).unwrap(), "i32.const -1");
    assert_eq!(decode(&[0x41, 0xff, 0xff, 0xff, 0xff, 0x0f]), Err(Malformed::Immediate));
    assert_eq!(decode(&[0x20, 0x80, 0x80, 0x80, 0x80, 0x80, 0]), Err(Malformed::Immediate));
    assert_eq!(decode(&[0xfc, 0x8b, 0, 0x80, 0]).unwrap(), "memory.fill");
    assert_eq!(decode(&[0x3f, 0x80, 0]), Err(Malformed::Immediate));
}

const EVERY_PART: &str = r#"
    (import "a'\00" "f" (func (param i32))) (import "a" "t" (table 1 2 externref)) (import "a" "g" (global i32))
    (table 3 funcref) (table 1 funcref) (memory 1 2 shared) (global (mut v128) (v128.const i64x2 1 -1))
    (func $start) (func (export "é") (param f32) (result f64) (local i32 i32 i64) f64.const -nan:0x1)
    (start $start) (export "m" (memory 0))
    (elem (table 1) (global.get 0) func 1) (elem (table 0) (i32.const 0) externref (ref.null extern))
    (elem funcref (ref.func 2) (ref.null func)) (elem declare func 0) (data (i32.const 7) "a\"\ff") (data "")"#;

#[test]
fn a_module_survives_its_binary_and_its_text() {
    let text_of = |binary: Vec<u8>| Valid::read(binary).unwrap().to_string();
    let module = Valid::read(text::assemble_module(EVERY_PART).unwrap()).unwrap();
    let printed = module.to_string();
    assert_eq!(text_of(module.encode()), printed);
    assert_eq!(text_of(text::assemble_module(&printed).unwrap()), printed);
    assert_eq!((module.imports.len(), module.elements.len(), module.data[0].bytes.len()), (3, 4, 3));
}

#[test]
fn a_spoiled_binary_is_refused_or_read_whole() {
    let (binary, mut random) = (text::assemble_module(EVERY_PART).unwrap(), Random::seed_from_u64(3));
    for _ in 0..20_000 {
        let mut spoiled = binary.clone();
        spoiled[random.random_range(0..binary.len())] = random.random();
        match Valid::read(spoiled) {
            Ok(module) => {
                assert_eq!(Module::instructions(&module).last().map(|last| last.op), Some(op::End));
                assert!(Valid::accepts(&module.encode()));
            }
            Err(error) => assert!(error.offset <= binary.len() as u64 && !error.message.contains('\0')),
        }
    }
}

#[test]
fn a_feature_that_we_lack_is_named() {
    for (source, feature) in [
        ("(memory 1) (memory 1)", "multi-memory"),
        ("(memory i64 1)", "memory64"),
        ("(tag)", "exceptions"),
        ("(type (struct))", "gc"),
        ("(global i32 (i32.add (i32.const 1) (i32.const 2)))", "extended-const"),
        ("(func (param v128) (drop (i8x16.relaxed_swizzle (local.get 0) (local.get 0))))", "relaxed-simd"),
        ("(type (func)) (func (call_ref 0 (ref.null 0)))", "function-references"),
    ] {
        let message = Valid::read(text::assemble_module(source).unwrap()).unwrap_err().message;
        assert!(message.starts_with(&format!("isadiff lacks the feature {feature}")), "{message}");
    }
}

#[test]
fn forms_are_selected_as_people_name_them() {
    let count = |name| select_forms(name).len();
    assert_eq!([count(" I32.Add"), count("rotl"), count("local"), count("simd"), count("threads")], [1, 2, 3, 236, 67]);
}
