//! What moves bytes and bits about within vectors.

use decoders::ppc::Ppc64le;

use super::fixed::pick_bits;
use super::op;
use super::vector::{V, binary, read, read_lane, saturating, set, set_if_defined, set_whole, unary, whole};
use crate::lanes::{Int, Vector, from_fn, interleave, joined, map, narrow, splat, transpose, widen, window};
use crate::machine::{Flow, Hart, Input, meanings};

meanings! { Ppc64le, h;
    Vperm Xxperm => permute(31, h.general()?);
    Vpermr Xxpermr => permute(0, h.general()?);
    Xxpermdi => set([read_lane(Input::B, !h.imm() as usize, h), read_lane(Input::A, !h.imm() as usize >> 1, h)], h);
    Vmrghb<u8> Vmrghh<u16> Vmrghw<u32> Xxmrghw<u32> => combine(h, |a, b| interleave::<T, V>(b, a, 1));
    Vmrglb<u8> Vmrglh<u16> Vmrglw<u32> Xxmrglw<u32> => combine(h, |a, b| interleave::<T, V>(b, a, 0));
    Vmrgew => combine(h, |a, b| transpose::<u32, V>(b, a, 1));
    Vmrgow => combine(h, |a, b| transpose::<u32, V>(b, a, 0));
    Xxbrh<u16> Xxbrw<u32> Xxbrd<u64> Xxbrq<u128> => unary(h, T::swap_bytes);
    Vspltb<u8> Vsplth<u16> Vspltw<u32> Xxspltw<u32> => set(splat(read_lane::<T>(Input::A, !h.imm() as usize, h)), h);
    Vspltisb<i8> Vspltish<i16> Vspltisw<i32> Xxspltib<u8> => set(splat(h.imm() as T), h);
    Lvsl => ramp(h.a().wrapping_add(h.b()) % 16, h);
    Lvsr => ramp(16 - h.a().wrapping_add(h.b()) % 16, h);

    Vsldoi<u8> Xxsldwi<u32> => {
        let bytes = h.imm() as usize * size_of::<T>();
        combine(h, |a, b| window(b, a, 16 - bytes))
    };
    Vslo => set_whole(whole(Input::A, h) << (read_lane::<u8>(Input::B, 0, h) & 0x78), h);
    Vsro => set_whole(whole(Input::A, h) >> (read_lane::<u8>(Input::B, 0, h) & 0x78), h);
    Vsl => set_if_defined(common_count(h).map(|count| whole(Input::A, h) << count), h);
    Vsr => set_if_defined(common_count(h).map(|count| whole(Input::A, h) >> count), h);
    Vslv => binary(h, |a: u128, b| shift_bytes(b, |at, count| a << count >> at));
    Vsrv => binary(h, |a: u128, b| shift_bytes(b, |at, count| a >> count >> at));

    Vpkuhum => combine(h, |a, b| narrow(b, a, |lane: u16| lane as u8));
    Vpkuwum => combine(h, |a, b| narrow(b, a, |lane: u32| lane as u16));
    Vpkudum => combine(h, |a, b| narrow(b, a, |lane: u64| lane as u32));
    Vpkshss<i8> Vpkshus<u8> => pack::<i16, T>(h);
    Vpkswss<i16> Vpkswus<u16> => pack::<i32, T>(h);
    Vpksdss<i32> Vpksdus<u32> => pack::<i64, T>(h);
    Vpkuhus => pack::<u16, u8>(h);
    Vpkuwus => pack::<u32, u16>(h);
    Vpkudus => pack::<u64, u32>(h);
    Vpkpx => combine(h, |a, b| narrow(b, a, |pixel: u32| (pixel >> 9 & 0xfc00 | pixel >> 6 & 0x3e0 | pixel >> 3 & 0x1f) as u16));
    Vupkhsb => unpack::<i8, i16>(1, h, Into::into);
    Vupklsb => unpack::<i8, i16>(0, h, Into::into);
    Vupkhsh => unpack::<i16, i32>(1, h, Into::into);
    Vupklsh => unpack::<i16, i32>(0, h, Into::into);
    Vupkhsw => unpack::<i32, i64>(1, h, Into::into);
    Vupklsw => unpack::<i32, i64>(0, h, Into::into);
    Vupkhpx => unpack(1, h, wide_pixel);
    Vupklpx => unpack(0, h, wide_pixel);

    Vextractub<u8> Vextractuh<u16> Vextractuw<u32> Vextractd<u64> Xxextractuw<u32> =>
        set_if_defined(from_left::<T>(h.imm()).map(|shift| (whole(Input::A, h) >> shift & u128::from(T::MAX)) << 64), h);
    // Of its first source, it takes what ends doubleword 0.
    Vinsertb<u8> Vinserth<u16> Vinsertw<u32> Vinsertd<u64> Xxinsertw<u32> => {
        let element = u128::from(read_lane::<T>(Input::A, V::count::<T>() / 2, h));
        let inserted = |shift: u32| whole(Input::B, h) & !(u128::from(T::MAX) << shift) | element << shift;
        set_if_defined(from_left::<T>(h.imm()).map(inserted), h)
    };
    Vextublx<u8> Vextuhlx<u16> Vextuwlx<u32> => extract::<T>(from_left::<T>(h.a() % 16), h);
    Vextubrx<u8> Vextuhrx<u16> Vextuwrx<u32> => extract::<T>(from_left::<T>(h.a() % 16).map(|shift| 128 - T::BITS - shift), h);

    Vbpermq => binary(h.general()?, |bits: u128, indices| u128::from(pick_bits(bits, indices, 16)) << 64);
    Vbpermd => binary(h.general()?, |bits: u64, indices| pick_bits(u128::from(bits) << 64, indices.into(), 8));
    Vgbbd => unary(h, transpose_bits);
}

/// Of eight rows of eight, by exchanging the corners of blocks of two, four and eight.
#[inline(always)]
fn transpose_bits(mut bits: u64) -> u64 {
    for (distance, corners) in [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)] {
        let differing = (bits ^ bits >> distance) & corners;
        bits ^= differing | differing << distance;
    }
    bits
}

#[inline(always)]
fn combine(hart: &mut impl Hart, operation: impl FnOnce(V, V) -> V) -> Flow {
    set(operation(read(Input::A, hart), read(Input::B, hart)), hart)
}

/// An index with the bits of `flip` changed counts from the right.
#[inline(always)]
fn permute(flip: u8, hart: &mut impl Hart) -> Flow {
    let indices = read(Input::C, hart);
    combine(hart, |a, b| map(indices, |index: u8| joined::<u8, V>(b, a, (index ^ flip).into())))
}

#[inline(always)]
fn ramp(first: u64, hart: &mut impl Hart) -> Flow {
    set(from_fn(|lane| first as u8 + 15 - lane as u8), hart)
}

/// Every byte must give the same.
#[inline(always)]
fn common_count(hart: &impl Hart) -> Option<u8> {
    let counts = super::vector::read_bits(Input::B, u64::MAX / 0xff * 7, hart);
    Some(counts.lane(0)).filter(|&count| counts == splat::<u8, V>(count))
}

/// `shifted` takes the position of a byte in bits, and its count.
#[inline(always)]
fn shift_bytes(counts: u128, shifted: impl Fn(usize, u32) -> u128) -> u128 {
    from_fn::<u8, V>(|lane| shifted(8 * lane, (counts >> (8 * lane)) as u32 % 8) as u8).lane(0)
}

#[inline(always)]
fn pack<Wide: Int, Narrow: Int>(hart: &mut impl Hart) -> Flow {
    saturating(hart, |[a, b], sat| narrow(b, a, |lane: Wide| Narrow::saturate(lane.wide(), sat)))
}

#[inline(always)]
fn unpack<Narrow: Int, Wide: Int>(half: usize, hart: &mut impl Hart, extend: impl FnMut(Narrow) -> Wide) -> Flow {
    set(widen([read_lane::<u64>(Input::A, half, hart), 0], 0, extend), hart)
}

#[inline(always)]
fn wide_pixel(pixel: i16) -> i32 {
    let pixel = i32::from(pixel);
    pixel >> 15 << 24 | pixel << 6 & 0x1f_0000 | pixel << 3 & 0x1f00 | pixel & 0x1f
}

/// How many bits lie to the right of an element that starts at this byte, unless it would pass the end.
#[inline(always)]
fn from_left<T: Int>(byte: u64) -> Option<u32> {
    (128 - T::BITS).checked_sub(8 * byte as u32)
}

#[inline(always)]
fn extract<T: Int>(shift: Option<u32>, hart: &mut impl Hart) -> Flow {
    let element = shift.map(|shift| T::wrap((whole(Input::B, hart) >> shift) as i128).wide() as u64);
    super::fixed::finish_partly(element.unwrap_or(0), crate::lanes::mask(element.is_none()), hart)
}
