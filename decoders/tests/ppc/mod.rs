//! PowerPC's tables, text and assembler.

use isadiff_decoders::ppc::{Ppc64, Ppc64le};
use isadiff_decoders::{Options, assemble, listing};

use crate::shared::{code, fuzz, round_trip, try_code, words};

#[test]
fn rows_do_not_overlap() {
    words::rows_overlap_only_where_they_say_so::<Ppc64>();
    words::reserved_patterns_overlap_no_row::<Ppc64>();
    round_trip::invalid_instructions_are_invalid::<Ppc64le>();
}

#[test]
fn the_uses_of_a_row_undo_each_other() {
    round_trip::decoding_undoes_encoding::<Ppc64>(100);
    words::encoding_undoes_decoding_and_the_index_finds_the_first_row::<Ppc64>(50_000);
    round_trip::parsing_undoes_printing::<Ppc64le>(50, true);
    round_trip::a_listing_assembles_to_its_bytes::<Ppc64le>(2000);
}

#[test]
fn a_target_of_zero_is_shown() {
    assert_eq!(listing::<Ppc64>(&[0x40, 0x9a, 0, 0, 0x40, 0, 0, 0]), "bne cr6, 0\nbdnzf lt, 0\n");
}

#[test]
fn registers_have_numbers_or_names() {
    let numbered =
        code::<Ppc64>("lwz 3, 8(1); fadd 1, 2, 3; xxlor 34, 1, 35; vor 2, 3, 4; cmpd 7, 3, 4; crand 30, 2, 4");
    let named = "lwz r3, 8(SP); fadd %f1, F2, f3; xxlor v2, f1, vs35; vor v2, %v3, v4; cmpd cr7, %r3, R4; crand 4*cr7+eq, eq, 4*cr1+lt";
    assert_eq!(code::<Ppc64>(named), numbered);
}

#[test]
fn addresses_are_split_as_a_linker_splits_them() {
    let source = "lis 3, data@ha; addi 3, 3, data@l; lis 4, data@h; ori 4, 4, data@l; bl data@plt; .org 0x8000; data:";
    let code = assemble::<Ppc64le>(source, &Options::at(0x10_0000)).unwrap().code;
    assert_eq!(listing::<Ppc64le>(&code[..20]), "lis 3, 17\naddi 3, 3, -32768\nlis 4, 16\nori 4, 4, 32768\nbl 32752\n");
}

#[test]
fn a_hint_joins_the_options_of_a_basic_branch() {
    let hinted = "bc+ 12, 2, 8; bc- 16, 0, 8; bclr- 6, 0, 1; bcctrl+ 4, 1";
    assert_eq!(code::<Ppc64>(hinted), code::<Ppc64>("bc 15, 2, 8; bc 24, 0, 8; bclr 6, 0, 1; bcctrl 7, 1"));
    for clash in ["bc+ 6, 0, 8", "bc- 20, 0, 8", "bc- 0, 0, 8"] {
        let message = try_code::<Ppc64>(clash).unwrap_err().message;
        assert!(message.contains("no other hint"), "{clash}: {message}");
    }
}

#[test]
fn errors_name_their_cause() {
    for (source, cause) in [
        ("ld 3, 2(4)", "a multiple of 4"),
        ("add 3, 4, 32", "from 0 to 31"),
        ("fadd 1, 2, r3", "a floating-point register"),
        ("lq 3, 0(5)", "even"),
        ("x: addis 3, 2, x@toc@ha", "need a linker"),
    ] {
        let message = try_code::<Ppc64>(source).unwrap_err().message;
        assert!(message.contains(cause), "{source}: {message}");
    }
}

#[test]
fn no_source_panics() {
    #[rustfmt::skip]
    let statements = [
        "lis 3, a@ha", "ld 3, b@l(3)", "beq+ cr1, a", "bdnzt- 4*cr2+gt, 1b", "extrwi 3, 4, b, 2", "rlwinm. 3, 4, 1, 0xff00",
        "subi 3, 4, b", "xxspltd 1, 2, b", "lswi 3, 4, 32", "bl a@plt", "mtfsf 255, 1", "crset b",
    ];
    fuzz::no_source_panics::<Ppc64>(&statements, &["r0", "%f1", "cr7", "@", "+"]);
}
