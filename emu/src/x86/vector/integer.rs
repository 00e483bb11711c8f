//! Arithmetic and logic on packed integers.

use super::unit::{Block, Unit};
use crate::lanes::*;
use crate::machine::{Flow, Hart};

super::meanings! { v;
    Pand => v.lanes(|a: u64, b| a & b);
    Pandn => v.lanes(|a: u64, b| !a & b);
    Por => v.lanes(|a: u64, b| a | b);
    Pxor => v.lanes(|a: u64, b| a ^ b);

    Paddb<u8> Paddw<u16> Paddd<u32> Paddq<u64> => v.lanes(T::wrapping_add);
    Psubb<u8> Psubw<u16> Psubd<u32> Psubq<u64> => v.lanes(T::wrapping_sub);
    Paddsb<i8> Paddsw<i16> Paddusb<u8> Paddusw<u16> => v.lanes(T::saturating_add);
    Psubsb<i8> Psubsw<i16> Psubusb<u8> Psubusw<u16> => v.lanes(T::saturating_sub);
    Phaddw<u16> Phaddd<u32> => v.joined(|a, b| pairwise(a, b, T::wrapping_add));
    Phsubw<u16> Phsubd<u32> => v.joined(|a, b| pairwise(a, b, T::wrapping_sub));
    Phaddsw => v.joined(|a, b| pairwise(a, b, i16::saturating_add));
    Phsubsw => v.joined(|a, b| pairwise(a, b, i16::saturating_sub));
    Pavgb<u8> Pavgw<u16> => v.lanes(|a: T, b| ((u32::from(a) + u32::from(b) + 1) >> 1) as T);
    Pabsb<i8> Pabsw<i16> Pabsd<i32> => v.unary(|b, _| map(b, T::wrapping_abs));
    Psignb<i8> Psignw<i16> Psignd<i32> => v.lanes(|a: T, b: T| a.wrapping_mul(b.signum()));

    Pminub<u8> Pminuw<u16> Pminud<u32> Pminsb<i8> Pminsw<i16> Pminsd<i32> => v.lanes(T::min);
    Pmaxub<u8> Pmaxuw<u16> Pmaxud<u32> Pmaxsb<i8> Pmaxsw<i16> Pmaxsd<i32> => v.lanes(T::max);
    Pcmpeqb<u8> Pcmpeqw<u16> Pcmpeqd<u32> Pcmpeqq<u64> => v.lanes(|a: T, b| mask(a == b));
    Pcmpgtb<i8> Pcmpgtw<i16> Pcmpgtd<i32> Pcmpgtq<i64> => v.lanes(|a: T, b| mask(a > b));
    Phminposuw => v.unary(|b, _| {
        let least = (0..8).fold(u32::MAX, |least, at| least.min(u32::from(b.lane::<u16>(at)) << 16 | at as u32));
        [least.rotate_left(16).into(), 0]
    });

    Pmullw<u16> Pmulld<u32> => v.lanes(T::wrapping_mul);
    Pmulhw<i16> Pmulhuw<u16> => v.lanes(|a: T, b| (i32::from(a).wrapping_mul(b.into()) >> 16) as T);
    Pmulhrsw => v.lanes(|a: i16, b| ((i32::from(a) * i32::from(b) + 0x4000) >> 15) as i16);
    Pmuludq<u32> Pmuldq<i32> => v.lanes(|a: i64, b| i64::from(a as T).wrapping_mul((b as T).into()));
    Pmaddwd => v.blocks(|a, b, _| {
        let product = |at| i32::from(a.lane::<i16>(at)) * i32::from(b.lane::<i16>(at));
        from_fn(|at| product(2 * at).wrapping_add(product(2 * at + 1)))
    });
    Pmaddubsw => v.blocks(|a, b, _| {
        let product = |at| i16::from(a.lane::<u8>(at)) * i16::from(b.lane::<i8>(at));
        from_fn(|at| product(2 * at).saturating_add(product(2 * at + 1)))
    });
    Psadbw => v.blocks(|a, b, _| from_fn(|at| u64::from(distance::<8>(a, 8 * at, b, 8 * at))));
    Mpsadbw => {
        let control = usize::from(v.immediate());
        v.blocks(|a, b, block| {
            let control = control >> (3 * block);
            from_fn(|at| distance::<4>(a, (control & 4) + at, b, 4 * (control & 3)))
        })
    };

    Psllw<u16> Pslld<u32> Psllq<u64> => shift(v, T::unbounded_shl);
    Psrlw<u16> Psrld<u32> Psrlq<u64> Psraw<i16> Psrad<i32> => shift(v, T::unbounded_shr);
    Vpsllvd<u32> Vpsllvq<u64> => v.lanes(|a: T, count: T| a.unbounded_shl(places(count)));
    Vpsrlvd<u32> Vpsrlvq<u64> => v.lanes(|a: T, count: T| a.unbounded_shr(places(count)));
    Vpsravd => v.lanes(|a: i32, count| a.unbounded_shr(count as u32));

    Packsswb => v.joined(|a, b| narrow(a, b, |wide: i16| wide.clamp(-0x80, 0x7f) as i8));
    Packuswb => v.joined(|a, b| narrow(a, b, |wide: i16| wide.clamp(0, 0xff) as u8));
    Packssdw => v.joined(|a, b| narrow(a, b, |wide: i32| wide.clamp(-0x8000, 0x7fff) as i16));
    Packusdw => v.joined(|a, b| narrow(a, b, |wide: i32| wide.clamp(0, 0xffff) as u16));
    Pmovsxbw<i8> Pmovzxbw<u8> => extend::<T, i16>(v);
    Pmovsxbd<i8> Pmovzxbd<u8> Pmovsxwd<i16> Pmovzxwd<u16> => extend::<T, i32>(v);
    Pmovsxbq<i8> Pmovzxbq<u8> Pmovsxwq<i16> Pmovzxwq<u16> Pmovsxdq<i32> Pmovzxdq<u32> => extend::<T, i64>(v);

    Ptest => test(v, !0);
    Vtestps => test(v, 1 << 63 | 1 << 31);
    Vtestpd => test(v, 1 << 63);
}

/// The sum of the absolute differences of `N` bytes.
#[inline(always)]
fn distance<const N: usize>(a: Block, in_a: usize, b: Block, in_b: usize) -> u16 {
    (0..N).fold(0, |sum, at| sum + u16::from(a.lane::<u8>(in_a + at).abs_diff(b.lane(in_b + at))))
}

/// A count is never taken modulo the width.
#[inline(always)]
fn places(count: impl Into<u64>) -> u32 {
    count.into().min(64) as u32
}

/// Every lane moves by the immediate, or by the low word of `b`.
#[inline(always)]
fn shift<T: Lane>(v: &mut Unit<impl Hart>, by: impl Fn(T, u32) -> T) -> Flow {
    let count = match (v.has_immediate(), v.is_mmx()) {
        (true, _) => v.immediate().into(),
        (false, true) => v.word()?,
        (false, false) => v.source::<2>()?[0],
    };
    v.in_place(|a| map(a, |lane| by(lane, places(count))))
}

#[inline(always)]
fn extend<T: Lane, Wide: Lane + From<T>>(v: &mut Unit<impl Hart>) -> Flow {
    let result = v.convert(v.count::<Wide>(), |_, lane: T| Ok(Wide::from(lane)))?;
    v.set(result)
}

/// Looks at these bits of each word.
#[inline(always)]
fn test(v: &mut Unit<impl Hart>, bits: u64) -> Flow {
    let (a, b) = (v.a(), v.b()?);
    let none = |vector| reduce(vector, |x: u64, y| x | y) & bits == 0;
    v.set_flags(none(zip(a, b, |a: u64, b| a & b)), false, none(zip(a, b, |a: u64, b| !a & b)))
}
