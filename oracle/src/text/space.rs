//! The sampled part of a sweep.

use decoders::{Encoding, Insn, Random};
use rand::{Rng, RngExt, seq::IndexedRandom};

/// Appends one instruction's bytes, valid or not.
pub(super) fn sampled<I: Encoding>(index: u64, random: &mut Random, bytes: &mut Vec<u8>) {
    let (start, count) = (bytes.len(), I::forms().len() as u64);
    let form = &I::forms()[(index % count) as usize];
    // Bytes past a form's own are random, in case a flipped bit makes the instruction longer.
    let (pattern, word) = match (index / count % 8, I::RESERVED.choose(random)) {
        (0 | 2 | 4, _) => (form.pattern, Insn::sample(form, random).word().expect("a sample fits its form")),
        (1 | 5, _) => {
            let flipped = 1 << random.random_range(0..8 * form.pattern.length);
            (form.pattern, form.pattern.fill(random.next_u32()) ^ flipped)
        }
        (3, Some(reserved)) => (reserved.pattern, reserved.pattern.fill(random.next_u32())),
        (6, _) => (form.pattern, form.pattern.fill(random.next_u32())),
        _ => (form.pattern, random.next_u32()),
    };
    I::emit(word, pattern.length.into(), bytes);
    bytes.resize_with(start + I::MAX_LENGTH, || random.random());
    bytes.truncate(start + I::length(&bytes[start..]));
}
