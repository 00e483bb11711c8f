//! AES, carry-less multiplication and SHA.

use super::unit::Unit;
use crate::crypto::aes::*;
use crate::crypto::sha2::Word;
use crate::crypto::{carryless_product, sha1, sha2};
use crate::lanes::*;
use crate::machine::{Choices, Flow, Hart};
use crate::x86::operands::Operands;

super::meanings! { v;
    Aesenc => v.blocks(|state, key, _| xor(mix_columns(sub_bytes(shift_rows(state))), key));
    Aesenclast => v.blocks(|state, key, _| xor(sub_bytes(shift_rows(state)), key));
    Aesdec => v.blocks(|state, key, _| xor(inverse_mix_columns(inverse_sub_bytes(inverse_shift_rows(state))), key));
    Aesdeclast => v.blocks(|state, key, _| xor(inverse_sub_bytes(inverse_shift_rows(state)), key));
    Aesimc => v.unary(|key, _| inverse_mix_columns(key));
    Aeskeygenassist => {
        let constant = u32::from(v.immediate());
        v.unary(|key, _| {
            let [_, low, _, high] = words(sub_bytes(key));
            block([low, low.rotate_right(8) ^ constant, high, high.rotate_right(8) ^ constant])
        })
    };

    Pclmulqdq => {
        let control = usize::from(v.immediate());
        v.blocks(|a, b, _| splat(carryless_product(a.lane(control), b.lane(control >> 4))))
    };

    // SHA-1 keeps its first word in the top lane.
    Sha1rnds4 => {
        let stage = usize::from(v.immediate() & 3);
        let f = |x, y, z| [sha1::choose(x, y, z), sha1::parity(x, y, z), sha1::majority(x, y, z), sha1::parity(x, y, z)][stage];
        sha(v, |state, schedule, _| {
            let ([d, c, b, a], constant) = (words(state), sha1::CONSTANTS[stage]);
            let [a, b, c, d, _] = words(schedule).into_iter().rfold([a, b, c, d, 0], |state, w| sha1::round(state, f, w.plus(constant)));
            block([d, c, b, a])
        })
    };
    Sha1nexte => sha(v, |a, b, _| b.with_lane(3, b.lane::<u32>(3).plus(a.lane::<u32>(3).rotate_left(30))));
    Sha1msg1 => sha(v, |a, b, _| xor(a, window(b, a, 8)));
    Sha1msg2 => sha(v, |a, b, _| {
        let ([x19, x18, x17, x16], [w15, w14, w13, _]) = (words(a), words(b));
        let w16 = (x16 ^ w13).rotate_left(1);
        block([(x19 ^ w16).rotate_left(1), (x18 ^ w15).rotate_left(1), (x17 ^ w14).rotate_left(1), w16])
    });

    Sha256rnds2 => {
        let inputs = v.third();
        sha(v, |cdgh, abef, _| {
            let ([h, g, d, c], [f, e, b, a]) = (words(cdgh), words(abef));
            let [a, b, _, _, e, f, ..] = sha2::round(sha2::round([a, b, c, d, e, f, g, h], inputs.lane(0)), inputs.lane(1));
            block([f, e, b, a])
        })
    };
    Sha256msg1 => sha(v, |a, b, _| zip(a, window(a, b, 4), |w: u32, next| w.plus(next.sigma0())));
    Sha256msg2 => sha(v, |a, b, _| {
        let ([x16, x17, x18, x19], [_, _, w14, w15]) = (words(a), words(b));
        let (w16, w17) = (x16.plus(w14.sigma1()), x17.plus(w15.sigma1()));
        block([w16, w17, x18.plus(w16.sigma1()), x19.plus(w17.sigma1())])
    });
}

#[inline(always)]
fn sha(v: &mut Unit<impl Hart>, f: impl Fn(Block, Block, usize) -> Block) -> Flow {
    let address = if v.has_memory() { v.hart.address()? } else { 0 };
    if address % 16 == 0 || !v.hart.chooses(Choices::SHA_IS_UNALIGNED) {
        return v.blocks(f);
    }
    let (a, b) = (v.a(), v.hart.load(address)?);
    v.set_blocks(|at| f(a.lane(at), b, at))
}

#[inline(always)]
fn xor(a: Block, b: Block) -> Block {
    zip(a, b, |a: u64, b| a ^ b)
}

#[inline(always)]
fn words(block: Block) -> [u32; 4] {
    bytemuck::cast(block)
}

#[inline(always)]
fn block(words: [u32; 4]) -> Block {
    bytemuck::cast(words)
}
