//! The rows against each other, and the five uses of a row against each other.

use isadiff_decoders::riscv::Riscv64;
use isadiff_decoders::table::Pattern;
use isadiff_decoders::{Encoding, Form, Insn, Random, Style, Syntax, listing};
use rand::{Rng, SeedableRng};

use crate::{check, code};

fn encode(insn: &Insn) -> Vec<u8> {
    let mut bytes = Vec::new();
    Riscv64::encode(insn, &mut bytes).unwrap();
    bytes
}

fn one_of_each(seed: u64) -> impl Iterator<Item = Insn> {
    let mut random = Random::seed_from_u64(seed);
    Riscv64::forms().iter().map(move |form| Insn::sample(form, &mut random))
}

/// Words that match both patterns: all of them if they are halfwords, or else many.
fn common_words(one: Pattern, other: Pattern) -> impl Iterator<Item = u32> {
    let both = Pattern { mask: one.mask | other.mask, bits: one.bits | other.bits, ..one };
    let meet = one.length == other.length && (one.bits ^ other.bits) & one.mask & other.mask == 0;
    let mut random = Random::seed_from_u64(1);
    (0..u32::from(meet) << 16).map(move |low| both.fill(random.next_u32() << 16 | low))
}

fn is_of(form: &'static Form, word: u32) -> bool {
    Insn::from_word(form, word).is_some()
}

#[test]
fn rows_overlap_only_where_they_say_so() {
    for (position, one) in Riscv64::forms().iter().enumerate() {
        for other in &Riscv64::forms()[position + 1..] {
            let overlap = common_words(one.pattern, other.pattern).any(|word| is_of(one, word) && is_of(other, word));
            assert_eq!(overlap, one.within == Some(other.id), "{} and {}", one.mnemonic, other.mnemonic);
        }
    }
}

#[test]
fn reserved_patterns_overlap_no_row() {
    for reserved in Riscv64::RESERVED {
        for form in Riscv64::forms() {
            let word = common_words(reserved.pattern, form.pattern).find(|&word| is_of(form, word));
            assert_eq!(word, None, "the reserved {} and {}", reserved.mnemonic, form.mnemonic);
        }
    }
}

#[test]
fn only_fences_have_bits_that_are_neither_fixed_nor_an_operand() {
    let has_spare_bits = |form: &&Form| {
        let used = form.operands.iter().fold(form.pattern.mask, |used, operand| used | operand.field.word_mask());
        used.count_ones() != 8 * u32::from(form.pattern.length)
    };
    let names: Vec<_> = Riscv64::forms().iter().filter(has_spare_bits).map(|form| form.mnemonic).collect();
    assert_eq!(names, ["fence", "fence.i"]);
}

#[test]
fn decoding_undoes_encoding() {
    fn property(seed: u64) -> bool {
        one_of_each(seed).all(|insn| {
            let decoded = Riscv64::decode(&encode(&insn)).unwrap();
            decoded == insn || decoded.form.within == Some(insn.form.id)
        })
    }
    check(1000, property as fn(_) -> _);
}

#[test]
fn encoding_undoes_decoding_and_the_index_finds_the_first_row() {
    fn property(word: u32) -> bool {
        let bytes = &word.to_le_bytes()[..Riscv64::length(&word.to_le_bytes())];
        let word = word & u32::MAX >> (32 - 8 * bytes.len());
        let first = Riscv64::forms().iter().find_map(|form| Insn::from_word(form, word));
        Riscv64::decode(bytes).ok() == first
            && first.is_none_or(|insn| encode(&insn) == bytes || insn.form.mnemonic.starts_with("fence"))
    }
    check(200_000, property as fn(_) -> _);
}

#[test]
fn a_short_instruction_expands_to_one_that_gives_it_back() {
    for short in (0..200).flat_map(one_of_each).filter(|insn| insn.form.expansion.is_some()) {
        let full = Riscv64::expand(&short);
        assert_eq!((encode(&full).len(), short.form.abbreviate(&full)), (4, Some(short)));
    }
}

#[test]
fn parsing_undoes_printing() {
    fn property(seed: u64, aliases: bool) {
        for insn in one_of_each(seed) {
            let mut text = String::new();
            Riscv64::print(&insn, Style { aliases, syntax: 0 }, &mut text);
            assert_eq!(code(&text), encode(&insn), "{text}");
        }
    }
    check(500, property as fn(_, _));
}

#[test]
fn a_listing_assembles_to_its_bytes() {
    fn property(bytes: Vec<u8>) -> bool {
        code(&listing::<Riscv64>(&bytes)) == bytes
    }
    check(20_000, property as fn(_) -> _);
    assert!(property((0..=u16::MAX).filter(|half| half & 3 != 3).flat_map(u16::to_le_bytes).collect()));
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
