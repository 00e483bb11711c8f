//! AES, SHA-2 and sums of polynomial products.

use decoders::ppc::Ppc64le;

use super::mode::numbers;
use super::op;
use super::vector::{V, binary, read, set};
use crate::Cpu;
use crate::crypto::aes::{
    Block, inverse_mix_columns, inverse_shift_rows, inverse_sub_bytes, mix_columns, shift_rows, sub_bytes,
};
use crate::crypto::carryless_product;
use crate::crypto::sha2::Word;
use crate::lanes::{Int, Vector, from_fn, map, reverse, zip};
use crate::machine::{Flow, Input, meanings};

meanings! { Ppc64le, h;
    Vcipher => round(h.general()?, |state, key| xor(mix_columns(shift_rows(sub_bytes(state))), key));
    Vcipherlast => round(h.general()?, |state, key| xor(shift_rows(sub_bytes(state)), key));
    Vncipher => round(h.general()?, |state, key| inverse_mix_columns(xor(inverse_sub_bytes(inverse_shift_rows(state)), key)));
    Vncipherlast => round(h.general()?, |state, key| xor(inverse_sub_bytes(inverse_shift_rows(state)), key));
    Vsbox => set(sub_bytes(read(Input::A, h)), h);

    Vshasigmaw<u32> Vshasigmad<u64> => {
        let ([is_sum, choices], a) = (numbers(h), read(Input::A, h));
        // The bit for a doubleword is that of its left word.
        let is_second = |at: usize| choices >> ((at + 1) * size_of::<T>() / 4 - 1) & 1 == 1;
        set(from_fn(|at| match (is_sum == 1, is_second(at), a.lane::<T>(at)) {
            (false, false, lane) => lane.sigma0(),
            (false, true, lane) => lane.sigma1(),
            (true, false, lane) => lane.sum0(),
            (true, true, lane) => lane.sum1(),
        }), h)
    };

    Vpmsumb<u8> Vpmsumh<u16> Vpmsumw<u32> Vpmsumd<u64> => binary(h.general()?, |a: V, b| {
        let product = |at: usize| carryless_product(a.lane::<T>(at).wide() as u64, b.lane::<T>(at).wide() as u64);
        from_fn(|at| T::wrap(((product(at & !1) ^ product(at | 1)) >> (at as u32 % 2 * T::BITS)) as i128))
    });
    Vpermxor => {
        let [a, b, c] = [Input::A, Input::B, Input::C].map(|input| read(input, h));
        set(map(c, |indices: u8| a.lane::<u8>((!indices >> 4).into()) ^ b.lane::<u8>((!indices).into())), h)
    };
}

fn xor(a: Block, b: Block) -> Block {
    zip(a, b, |a: u64, b| a ^ b)
}

/// The first byte of a block is the leftmost.
fn round(cpu: &mut Cpu, step: fn(Block, Block) -> Block) -> Flow {
    let mirrored = |vector| reverse::<u8, V>(vector, 16);
    binary(cpu, |state, key| mirrored(step(mirrored(state), mirrored(key))))
}
