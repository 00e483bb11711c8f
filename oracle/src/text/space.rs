//! The sampled part of a sweep.

use decoders::{Encoding, Random};
use rand::{Rng, RngExt};

/// Appends one instruction's bytes, valid or not.
pub(super) fn sampled<I: Encoding>(index: u64, random: &mut Random, bytes: &mut Vec<u8>) {
    let (start, count) = (bytes.len(), I::forms().len() as u64);
    let (form, kind) = (&I::forms()[(index % count) as usize], index / count % 8);
    let insn = I::sample(form, random);
    match kind {
        3 => I::emit_invalid(random, bytes),
        // Any values in the fields, whether or not they fit.
        1 | 6 if form.pattern.length != 0 => I::emit(form.pattern.fill(random.next_u32()), insn.length(), bytes),
        4 | 6 if I::encode_varied(&insn, random.next_u64(), bytes).is_ok() => {}
        7 => {}
        _ => I::encode(&insn, bytes).expect("a sample fits its form"),
    }
    if let 1 | 5 = kind {
        let bit = random.random_range(8 * start..8 * bytes.len());
        bytes[bit / 8] ^= 1 << (bit % 8);
    }
    // Bytes past a form's own are random, in case a flipped bit makes the instruction longer.
    bytes.resize_with(start + I::MAX_LENGTH, || random.random());
    bytes.truncate(start + I::length(&bytes[start..]));
}
