//! The rows of an ISA whose instructions are words, against each other.

use isadiff_decoders::table::Pattern;
use isadiff_decoders::{Encoding, Form, Insn, Random};
use rand::{Rng, SeedableRng};

use super::{check, encode};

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

pub fn rows_overlap_only_where_they_say_so<I: Encoding>() {
    for (position, one) in I::forms().iter().enumerate() {
        for other in &I::forms()[position + 1..] {
            let overlap = common_words(one.pattern, other.pattern).any(|word| is_of(one, word) && is_of(other, word));
            assert_eq!(overlap, one.within == Some(other.id), "{} and {}", one.mnemonic, other.mnemonic);
        }
    }
}

pub fn reserved_patterns_overlap_no_row<I: Encoding>() {
    for reserved in I::RESERVED {
        for form in I::forms() {
            let word = common_words(reserved.pattern, form.pattern).find(|&word| is_of(form, word));
            assert_eq!(word, None, "the reserved {} and {}", reserved.mnemonic, form.mnemonic);
        }
    }
}

/// The mnemonics of the rows with bits that are neither fixed nor an operand.
pub fn rows_with_spare_bits<I: Encoding>() -> Vec<&'static str> {
    I::forms().iter().filter(|form| has_spare_bits(form)).map(|form| form.mnemonic).collect()
}

fn has_spare_bits(form: &Form) -> bool {
    let used = form.operands.iter().fold(form.pattern.mask, |used, operand| used | operand.field.word_mask());
    used.count_ones() != 8 * u32::from(form.pattern.length)
}

pub fn encoding_undoes_decoding_and_the_index_finds_the_first_row<I: Encoding>(tests: u64) {
    fn property<I: Encoding>(word: u32) -> bool {
        let bytes = &word.to_le_bytes()[..I::length(&word.to_le_bytes())];
        let word = I::from_memory_order(bytes) as u32;
        let first = I::forms().iter().find_map(|form| Insn::from_word(form, word));
        I::decode(bytes).ok() == first
            && first.is_none_or(|insn| {
                // A shape may ignore some of its bits.
                let (again, has_shape) = (encode::<I>(&insn), insn.form.operands.iter().any(|it| it.is_shape()));
                again == bytes || (has_spare_bits(insn.form) || has_shape) && I::decode(&again) == Ok(insn)
            })
    }
    check(tests, property::<I> as fn(_) -> _);
}
