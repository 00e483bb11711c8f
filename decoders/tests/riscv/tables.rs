//! The rows against each other, and the five uses of a row against each other.

use isadiff_decoders::riscv::Riscv64;
use isadiff_decoders::{Encoding, Syntax, listing};

use super::code;
use crate::shared::{encode, one_of_each, round_trip, words};

#[test]
fn rows_overlap_only_where_they_say_so() {
    words::rows_overlap_only_where_they_say_so::<Riscv64>();
    words::reserved_patterns_overlap_no_row::<Riscv64>();
    round_trip::invalid_instructions_are_invalid::<Riscv64>();
}

#[test]
fn only_fences_have_bits_that_are_neither_fixed_nor_an_operand() {
    assert_eq!(words::rows_with_spare_bits::<Riscv64>(), ["fence", "fence.i"]);
}

#[test]
fn decoding_and_encoding_undo_each_other() {
    round_trip::decoding_undoes_encoding::<Riscv64>(1000);
    words::encoding_undoes_decoding_and_the_index_finds_the_first_row::<Riscv64>(200_000);
}

#[test]
fn a_short_instruction_expands_to_one_that_gives_it_back() {
    for short in (0..200).flat_map(one_of_each::<Riscv64>).filter(|insn| insn.form.expansion.is_some()) {
        let full = Riscv64::expand(&short);
        assert_eq!((encode::<Riscv64>(&full).len(), short.form.abbreviate(&full)), (4, Some(short)));
    }
}

#[test]
fn parsing_undoes_printing() {
    round_trip::parsing_undoes_printing::<Riscv64>(500, true);
}

#[test]
fn a_listing_assembles_to_its_bytes() {
    round_trip::a_listing_assembles_to_its_bytes::<Riscv64>(20_000);
    let halfwords: Vec<_> = (0..=u16::MAX).filter(|half| half & 3 != 3).flat_map(u16::to_le_bytes).collect();
    assert!(code(&listing::<Riscv64>(&halfwords)) == halfwords);
    assert_eq!(
        listing::<Riscv64>(b"\x8f\x00\xf0\x0f\x00\x00\x13"),
        ".4byte 0x0ff0008f # fence\n.2byte 0x0000\n.byte 0x13\n"
    );
}

#[test]
fn a_name_stands_for_its_rows() {
    let rows = |name| Riscv64::forms_named(name).iter().map(|form| form.mnemonic).collect::<Vec<_>>().join(" ");
    let names = ["MV", "amoadd.w.aq", "add", "call", "c.slli64", "vadd.vv"];
    assert_eq!(names.map(rows), ["addi", "amoadd.w", "add", "auipc jalr", "c.slli", ""]);
    assert!(Riscv64::forms().iter().all(|form| rows(form.mnemonic) == form.mnemonic));
}
