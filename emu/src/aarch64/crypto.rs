//! The cryptographic extensions.

use bytemuck::cast;

use super::family::families;
use super::simd::*;
use crate::crypto::sha2::{self, Word};
use crate::crypto::{aes, sha1};
use crate::lanes::{window, zip, zip3};
use crate::machine::{Flow, Hart, Input};

families! { super::simd_float::END, h;
    Aese "aese" <u8> => set(h, aes::sub_bytes(aes::shift_rows(xor(d(h), a(h)))));
    Aesd "aesd" <u8> => set(h, aes::inverse_sub_bytes(aes::inverse_shift_rows(xor(d(h), a(h)))));
    Aesmc "aesmc" <u8> => set(h, aes::mix_columns(a(h)));
    Aesimc "aesimc" <u8> => set(h, aes::inverse_mix_columns(a(h)));

    Sha1c "sha1c" <u32> => sha1_rounds(h, sha1::choose);
    Sha1p "sha1p" <u32> => sha1_rounds(h, sha1::parity);
    Sha1m "sha1m" <u32> => sha1_rounds(h, sha1::majority);
    Sha1h "sha1h" <u32> => set(h, [words(a(h))[0].rotate_left(30).into(), 0]);
    Sha1su0 "sha1su0" <u32> => set(h, xor(xor(window(d(h), a(h), 8), d(h)), b(h)));
    Sha1su1 "sha1su1" <u32> => {
        let [t0, t1, t2, t3] = words(xor(d(h), window(a(h), [0; 2], 4))).map(|word| word.rotate_left(1));
        set(h, cast([t0, t1, t2, t3 ^ t0.rotate_left(1)]))
    };

    Sha256h "sha256h" <u32> => set(h, sha256_rounds(d(h), a(h), b(h))[0]);
    Sha256h2 "sha256h2" <u32> => set(h, sha256_rounds(a(h), d(h), b(h))[1]);
    Sha256su0 "sha256su0" <u32> => set(h, zip(d(h), window(d(h), a(h), 4), |d: T, next| d.plus(next.sigma0())));
    Sha256su1 "sha256su1" <u32> => {
        let ([s0, s1, s2, s3], [.., m2, m3]) = (words(zip(d(h), window(a(h), b(h), 4), T::plus)), words(b(h)));
        let (w0, w1) = (s0.plus(m2.sigma1()), s1.plus(m3.sigma1()));
        set(h, cast([w0, w1, s2.plus(w0.sigma1()), s3.plus(w1.sigma1())]))
    };

    Sha512h "sha512h" <u64> => {
        let (w, x, y) = (d(h), a(h), b(h));
        let high = sha2::choose(y[1], x[0], x[1]).plus(y[1].sum1()).plus(w[1]);
        let next = high.plus(y[0]);
        set(h, [sha2::choose(next, y[1], x[0]).plus(next.sum1()).plus(w[0]), high])
    };
    Sha512h2 "sha512h2" <u64> => {
        let (w, x, y) = (d(h), a(h), b(h));
        let high = sha2::majority(x[0], y[1], y[0]).plus(y[0].sum0()).plus(w[1]);
        set(h, [sha2::majority(high, y[0], y[1]).plus(high.sum0()).plus(w[0]), high])
    };
    Sha512su0 "sha512su0" <u64> => set(h, zip(d(h), window(d(h), a(h), 8), |d: T, next| d.plus(next.sigma0())));
    Sha512su1 "sha512su1" <u64> => set(h, zip3(d(h), a(h), b(h), |d: T, a, b| d.plus(a.sigma1()).plus(b)));

    Eor3 "eor3" <u64> => set(h, zip3(a(h), b(h), source(h, Input::C), |a: T, b, c| a ^ b ^ c));
    Bcax "bcax" <u64> => set(h, zip3(a(h), b(h), source(h, Input::C), |a: T, b, c| a ^ b & !c));
    Rax1 "rax1" <u64> => set(h, zip(a(h), b(h), |a: T, b| a ^ b.rotate_left(1)));
    Xar "xar" <u64> => set(h, zip(a(h), b(h), |a: T, b| (a ^ b).rotate_right(amount(h))));
}

#[inline(always)]
fn xor(a: V, b: V) -> V {
    [a[0] ^ b[0], a[1] ^ b[1]]
}

#[inline(always)]
fn words(vector: V) -> [u32; 4] {
    cast(vector)
}

#[inline(always)]
fn sha1_rounds(hart: &mut impl Hart, function: impl Fn(u32, u32, u32) -> u32) -> Flow {
    let ([s0, s1, s2, s3], e) = (words(d(hart)), words(a(hart))[0]);
    let state =
        words(b(hart)).into_iter().fold([s0, s1, s2, s3, e], |state, input| sha1::round(state, &function, input));
    set(hart, cast([state[0], state[1], state[2], state[3]]))
}

#[inline(always)]
fn sha256_rounds(abcd: V, efgh: V, inputs: V) -> [V; 2] {
    cast(words(inputs).into_iter().fold(cast::<_, [u32; 8]>([abcd, efgh]), sha2::round))
}
