//! The rows against each other, and the five uses of a row against each other.

use std::collections::BTreeSet;

use isadiff_decoders::Encoding;
use isadiff_decoders::aarch64::{Aarch64, has_clashing_registers, has_wrong_spare_bits};

use crate::shared::{code, encode, one_of_each, round_trip, words};

#[test]
fn rows_overlap_only_where_they_say_so() {
    words::rows_overlap_only_where_they_say_so::<Aarch64>();
    words::reserved_patterns_overlap_no_row::<Aarch64>();
    round_trip::invalid_instructions_are_invalid::<Aarch64>();
}

#[test]
fn only_these_have_bits_that_are_neither_fixed_nor_an_operand() {
    let stem = |name: &'static str| name.trim_end_matches(['b', 'h']);
    let stems = BTreeSet::from_iter(words::rows_with_spare_bits::<Aarch64>().into_iter().map(stem));
    assert_eq!(
        Vec::from_iter(stems).join(" "),
        "cfinv fcmp fcmpe ldapr ldar ldaxp ldaxr ldlar ldxp ldxr smul stllr stlr stlxr stxr umul"
    );
}

#[test]
fn decoding_and_encoding_undo_each_other() {
    round_trip::decoding_undoes_encoding::<Aarch64>(200);
    words::encoding_undoes_decoding_and_the_index_finds_the_first_row::<Aarch64>(50_000);
}

#[test]
fn a_varied_encoding_is_the_same_instruction() {
    let mut varied = 0;
    for (insn, draw) in one_of_each::<Aarch64>(1).flat_map(|insn| (0..32).map(move |draw| (insn, draw))) {
        let (usual, mut bytes) = (encode::<Aarch64>(&insn), Vec::new());
        Aarch64::encode_varied(&insn, draw, &mut bytes).unwrap();
        assert_eq!(Aarch64::decode(&bytes), Aarch64::decode(&usual));
        varied += usize::from(bytes != usual);
    }
    assert!(varied > 200, "only {varied} differ");
}

#[test]
fn parsing_undoes_printing() {
    round_trip::parsing_undoes_printing::<Aarch64>(100, true);
}

#[test]
fn a_listing_assembles_to_its_bytes() {
    round_trip::a_listing_assembles_to_its_bytes::<Aarch64>(10_000);
}

#[test]
fn the_unpredictable_encodings_are_told_apart() {
    let decoded = |text| Aarch64::decode(&code::<Aarch64>(text)).unwrap();
    let clashing = "ldr x1, [x1], #8; strb w1, [x1, #1]!; ldp x0, x1, [x1], #16; ldp q0, q0, [x1]; ldnp xzr, xzr, [x1]; \
                    ldxp w2, w2, [x1]; stxr w1, x1, [x2]; stxr w2, x1, [x2]; stlxp w3, x1, x3, [x2]";
    let sound = "ldr x1, [x1, #8]; ldr xzr, [sp], #16; ldr q1, [x1], #16; stp x1, x1, [x2], #16; ldp x1, x2, [x1]; \
                 ldxp x1, x2, [x1]; stxr wzr, x1, [sp]; stxr w0, x1, [x1]; ldadd x1, x1, [x1]; cas x1, x1, [x1]; \
                 ld1 { v0.4s }, [x1], x1; add x1, x1, x1";
    clashing.split(';').for_each(|text| assert!(has_clashing_registers(&decoded(text)), "{text}"));
    sound.split(';').for_each(|text| assert!(!has_clashing_registers(&decoded(text)), "{text}"));

    let is_wrong = |word: u32| has_wrong_spare_bits(&Aarch64::decode(&word.to_le_bytes()).unwrap(), word);
    // `ldar x0, [x1]`, the same with a zero in Rs, and a mask whose rotation has a bit that is ignored.
    assert_eq!([0xc8df_fc20, 0xc8de_fc20, 0x1224_43a2].map(is_wrong), [false, true, false]);
}
