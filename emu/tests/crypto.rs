//! Whole ciphers, hashes and checksums built from the steps, against the examples in their standards.

use isadiff_emu::crypto::sha2::Word;
use isadiff_emu::crypto::{aes, carryless_product, crc32, crc32c, sha1, sha2};
use isadiff_emu::lanes::{Vector, from_fn, splat, zip};

fn block(text: &str) -> aes::Block {
    bytemuck::pod_read_unaligned(&hex::decode(text).unwrap())
}

/// FIPS 197, appendix C.1.
#[test]
fn aes_128_encrypts_and_decrypts() {
    let xor = |a, b| zip(a, b, |a: u64, b| a ^ b);
    let mut keys = vec![block("000102030405060708090a0b0c0d0e0f")];
    for constant in [1, 2, 4, 8, 0x10, 0x20, 0x40, 0x80, 0x1b, 0x36] {
        let last = keys[keys.len() - 1];
        let mut word = aes::sub_bytes(splat(last.lane::<u32>(3).rotate_right(8))).lane::<u32>(0) ^ constant;
        keys.push(from_fn(|index| {
            word ^= last.lane::<u32>(index);
            word
        }));
    }

    let plain = block("00112233445566778899aabbccddeeff");
    let mut state = xor(plain, keys[0]);
    for (round, &key) in keys.iter().enumerate().skip(1) {
        state = aes::shift_rows(aes::sub_bytes(state));
        state = xor(if round < 10 { aes::mix_columns(state) } else { state }, key);
    }
    assert_eq!(state, block("69c4e0d86a7b0430d8cdb78070b4c55a"));

    for (round, &key) in keys.iter().enumerate().skip(1).rev() {
        state = xor(state, key);
        state = if round < 10 { aes::inverse_mix_columns(state) } else { state };
        state = aes::inverse_sub_bytes(aes::inverse_shift_rows(state));
    }
    assert_eq!(xor(state, keys[0]), plain);
}

#[test]
fn the_inverse_box_undoes_every_byte() {
    assert_eq!(aes::sub_bytes(aes::Block::ZERO), [0x6363_6363_6363_6363; 2]);
    for byte in 0..=u8::MAX {
        assert_eq!(aes::inverse_sub_bytes(aes::sub_bytes(splat(byte))).lane::<u8>(5), byte);
    }
}

/// "abc", padded to a block.
fn abc<W: Copy + From<u8>>(first: W) -> Vec<W> {
    [&[first][..], &[0.into(); 14], &[24.into()]].concat()
}

#[test]
fn sha_1_hashes_abc() {
    let initial = [0x6745_2301, 0xefcd_ab89, 0x98ba_dcfe, 0x1032_5476, 0xc3d2_e1f0];
    let (mut w, mut state) = (abc(0x6162_6380_u32), initial);
    for t in 0..80 {
        w.push((w[t + 13] ^ w[t + 8] ^ w[t + 2] ^ w[t]).rotate_left(1));
        let f = [sha1::choose, sha1::parity, sha1::majority, sha1::parity][t / 20];
        state = sha1::round(state, f, w[t].plus(sha1::CONSTANTS[t / 20]));
    }
    let digest: String = (0..5).map(|at| format!("{:08x}", state[at].plus(initial[at]))).collect();
    assert_eq!(digest, "a9993e364706816aba3e25717850c26c9cd0d89d");
}

/// The first 64 bits of the fraction of a root of the `n`th prime, which are SHA-2's constants.
fn root_of_prime(n: usize, degree: usize) -> u64 {
    let prime = (2_u128..).filter(|&number| (2..number).all(|divisor| number % divisor != 0)).nth(n).unwrap();
    let power_is_less = |root: u128| {
        let mut digits = [1, 0, 0, 0, 0, 0, 0, 0];
        for _ in 0..degree {
            let mut carry = 0;
            for digit in &mut digits {
                carry += *digit * root;
                (*digit, carry) = (carry & 0xffff_ffff, carry >> 32);
            }
        }
        digits[2 * degree] < prime
    };
    (0..68).rev().fold(0, |root, bit| root | u128::from(power_is_less(root | 1 << bit)) << bit) as u64
}

fn sha_2_of_abc<W: Word + From<u8>>(rounds: usize, top: fn(u64) -> W) -> [W; 8] {
    let initial = std::array::from_fn(|n| top(root_of_prime(n, 2)));
    let (mut w, mut state) = (abc(top(0x6162_6380 << 32)), initial);
    for t in 0..rounds {
        w.push(w[t + 14].sigma1().plus(w[t + 9]).plus(w[t + 1].sigma0()).plus(w[t]));
        state = sha2::round(state, w[t].plus(top(root_of_prime(t, 3))));
    }
    std::array::from_fn(|at| state[at].plus(initial[at]))
}

#[test]
fn sha_256_and_sha_512_hash_abc() {
    let short = sha_2_of_abc(64, |bits| (bits >> 32) as u32).map(|word| format!("{word:08x}")).concat();
    assert_eq!(short, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    let long = sha_2_of_abc(80, |bits| bits).map(|word| format!("{word:016x}")).concat();
    assert_eq!(&long[..64], "ddaf35a193617abacc417349ae20413112e6fa4e89a97ea20a9eeee64b55d39a");
    assert_eq!(&long[64..], "2192992a274fc1a836ba3c23a3feebbd454d4423643ce80e2a9ac94fa54ca49f");
}

#[test]
fn checksums_give_their_check_values() {
    assert_eq!(!crc32(!0, b"123456789"), 0xcbf4_3926);
    assert_eq!(!crc32c(!0, b"123456789"), 0xe306_9283);
}

#[test]
fn the_carryless_product_is_a_sum_of_shifts() {
    for (a, b) in [(0, !0), (!0, !0), (1 << 63, 1 << 63), (0x0123_4567_89ab_cdef, 0xfedc_ba98_7654_3210_u64)] {
        let shifts = (0..64).filter(|bit| b >> bit & 1 == 1).map(|bit| u128::from(a) << bit);
        assert_eq!(carryless_product(a, b), shifts.fold(0, |sum, term| sum ^ term));
    }
}
