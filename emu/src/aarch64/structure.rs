//! Loads and stores of vectors of structures.
//!
//! `a` is the base and `d` the first of the list. `c` is the base again if that moves, by `b` plus the first word of
//! `extra`. The bytes of `imm` are how many registers there are, how many bytes of each are used, and a lane's index.

use decoders::aarch64::registers::after;

use super::access::{address, spoil_bytes, spoil_registers};
use super::family::families;
use super::simd::V;
use crate::lanes::{Lane, Vector, from_fn, splat};
use crate::machine::{Flow, Hart, Input};

families! { super::float::END, h;
    // Where a structure has one member, the size of a lane makes no difference.
    Ld1 <u64> => match (count(h), is_whole(h)) {
        (1, _) => load(h, bytes(h), |_, memory: V, _| memory),
        (_, true) => load(h, bytes(h), |_, memory: [u64; 8], register| memory.lane(register)),
        (_, false) => load(h, bytes(h), |_, memory: [u64; 4], register| [memory.lane(register), 0]),
    };
    St1 <u64> => match (count(h), is_whole(h)) {
        (1, _) => store(h, bytes(h), list(h)[0]),
        (_, true) => store::<8>(h, bytes(h), bytemuck::cast(list(h))),
        (_, false) => store(h, bytes(h), list(h).map(|register| register[0])),
    };
    Ld2 <u8 u16 u32 u64> => deinterleave::<T, 4>(h);
    Ld3 <u8 u16 u32 u64> => deinterleave::<T, 6>(h);
    Ld4 <u8 u16 u32 u64> => deinterleave::<T, 8>(h);
    St2 <u8 u16 u32 u64> => interleave::<T, 4>(h);
    St3 <u8 u16 u32 u64> => interleave::<T, 6>(h);
    St4 <u8 u16 u32 u64> => interleave::<T, 8>(h);

    LoadLane <u8 u16 u32 u64> => load(h, count(h) * size_of::<T>(), |h, memory: [u64; 4], register| {
        listed(h, register).with_lane::<T>(index(h), memory.lane(register))
    });
    StoreLane <u8 u16 u32 u64> => {
        let list = list(h);
        store::<4>(h, count(h) * size_of::<T>(), from_fn(|register| list[register % 4].lane::<T>(index(h))))
    };
    Replicate <u8 u16 u32 u64> =>
        load(h, count(h) * size_of::<T>(), |_, memory: [u64; 4], register| splat(memory.lane::<T>(register)));
}

#[inline(always)]
fn count(hart: &impl Hart) -> usize {
    (hart.imm() as u8).into()
}

#[inline(always)]
fn is_whole(hart: &impl Hart) -> bool {
    (hart.imm() >> 8) as u8 == 16
}

#[inline(always)]
fn bytes(hart: &impl Hart) -> usize {
    count(hart) * usize::from((hart.imm() >> 8) as u8)
}

#[inline(always)]
fn index(hart: &impl Hart) -> usize {
    ((hart.imm() >> 16) as u8).into()
}

#[inline(always)]
fn listed(hart: &impl Hart, register: usize) -> V {
    hart.vector(after(hart.word(Input::D), register as u8))
}

/// With zeros past its end.
#[inline(always)]
fn list(hart: &impl Hart) -> [V; 4] {
    let at = |register| if register < count(hart) { listed(hart, register) } else { V::ZERO };
    [at(0), at(1), at(2), at(3)]
}

#[inline(always)]
fn finish(hart: &mut impl Hart) -> Flow {
    hart.put(hart.word(Input::C), hart.a().wrapping_add(hart.b()).wrapping_add(hart.extra()[0]));
    Ok(())
}

/// Loads `size` bytes, from which `fill` makes each register.
#[inline(always)]
fn load<H: Hart, const WORDS: usize>(hart: &mut H, size: usize, fill: impl Fn(&H, [u64; WORDS], usize) -> V) -> Flow {
    let (address, first, count) = (address(hart, 0)?, hart.word(Input::D), count(hart));
    let words = (0..count as u8).map(|register| after(first, register));
    let memory = hart.load_part(address, size).inspect_err(|_| spoil_registers(hart, words, !0))?;
    for register in (0..WORDS.min(4)).take_while(|&register| register < count) {
        let [low, high] = fill(hart, memory, register);
        hart.set_vector(after(first, register as u8), [low, if is_whole(hart) { high } else { 0 }]);
    }
    finish(hart)
}

#[inline(always)]
fn store<const WORDS: usize>(hart: &mut impl Hart, size: usize, memory: [u64; WORDS]) -> Flow {
    let address = address(hart, 0)?;
    let stored = if size == 8 * WORDS { hart.store(address, memory) } else { hart.store_part(address, size, memory) };
    stored.inspect_err(|_| spoil_bytes(hart, address, size))?;
    finish(hart)
}

#[inline(always)]
fn deinterleave<T: Lane, const WORDS: usize>(hart: &mut impl Hart) -> Flow {
    load(hart, bytes(hart), |_, memory: [u64; WORDS], member| {
        from_fn(|lane| memory.lane::<T>(lane * WORDS / 2 + member))
    })
}

#[inline(always)]
fn interleave<T: Lane, const WORDS: usize>(hart: &mut impl Hart) -> Flow {
    let (list, members) = (list(hart), WORDS / 2);
    store::<WORDS>(hart, bytes(hart), from_fn(|at| list[at % members].lane::<T>(at / members)))
}
