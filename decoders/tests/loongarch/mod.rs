//! LoongArch's tables, text and assembler.

use isadiff_decoders::loongarch::Loongarch64;
use isadiff_decoders::{Encoding, Options, assemble, listing};

use crate::shared::{fuzz, round_trip, try_code, words};

#[test]
fn rows_do_not_overlap() {
    words::rows_overlap_only_where_they_say_so::<Loongarch64>();
    words::reserved_patterns_overlap_no_row::<Loongarch64>();
    round_trip::invalid_instructions_are_invalid::<Loongarch64>();
    assert_eq!((Loongarch64::forms().len(), words::rows_with_spare_bits::<Loongarch64>()), (376, vec![]));
}

#[test]
fn the_uses_of_a_row_undo_each_other() {
    round_trip::decoding_undoes_encoding::<Loongarch64>(200);
    words::encoding_undoes_decoding_and_the_index_finds_the_first_row::<Loongarch64>(50_000);
    round_trip::parsing_undoes_printing::<Loongarch64>(100, true);
    round_trip::a_listing_assembles_to_its_bytes::<Loongarch64>(2000);
}

#[test]
fn addresses_are_split_as_a_linker_splits_them() {
    let source = "la.local $a0, data; pcalau12i $a1, %pc_hi20(data); ld.d $a1, $a1, %pc_lo12(data)
        lu12i.w a2, %abs_hi20(data); ori A2, $r6, %abs_lo12(data); call36 data; bl %plt(data); .org 0x1800; data:";
    let code = assemble::<Loongarch64>(source, &Options::at(0x10_0000)).unwrap().code;
    let expected = "pcalau12i $a0, 2\naddi.d $a0, $a0, -2048\npcalau12i $a1, 2\nld.d $a1, $a1, -2048\nlu12i.w $a2, 257\n\
        ori $a2, $a2, 2048\npcaddu18i $ra, 0\njirl $ra, $ra, 6120\nbl 6112\n";
    assert_eq!(listing::<Loongarch64>(&code[..36]), expected);
}

#[test]
fn errors_name_their_cause() {
    for (source, cause) in [
        ("ldptr.d $a0, $a1, 2", "a multiple of 4"),
        ("fadd.d $fa0, $fa1, $a2", "a floating-point register"),
        ("bstrpick.d $a0, $a1, 3, 5", "lsb"),
        ("pcalau12i $a0, %got_pc_hi20(x)", "need a linker"),
    ] {
        let message = try_code::<Loongarch64>(source).unwrap_err().message;
        assert!(message.contains(cause), "{source}: {message}");
    }
}

#[test]
fn no_source_panics() {
    #[rustfmt::skip]
    let statements = [
        "li.d $a0, b", "li.w $a0, -1", "la $a0, a", "la.abs $a0, a", "call36 1f", "tail36 $t0, a", "bl %plt(a)",
        "pcalau12i $a0, %pc_hi20(a)", "ori $a0, $a0, %abs_lo12(b)", "bstrins.w $a0, $a1, b, 0", "bgez $a0, 1b",
    ];
    fuzz::no_source_panics::<Loongarch64>(&statements, &["$zero", "$fa0", "$"]);
}
