//! Shuffles, blends and broadcasts.

use super::unit::{Block, Unit, Ymm};
use crate::lanes::*;
use crate::machine::{Flow, Hart};

super::meanings! { v;
    Punpcklbw<u8> Punpcklwd<u16> Punpckldq<u32> Punpcklqdq<u64> => v.blocks(|a, b, _| interleave::<T, _>(a, b, 0));
    Punpckhbw<u8> Punpckhwd<u16> Punpckhdq<u32> Punpckhqdq<u64> => {
        let top = |vector: Block, is_mmx| if is_mmx { [0, vector[0] >> 32] } else { vector };
        let is_mmx = v.is_mmx();
        v.blocks(|a, b, _| interleave::<T, _>(top(a, is_mmx), top(b, is_mmx), 1))
    };
    Movsldup => v.unary(|b, _| transpose::<u32, _>(b, b, 0));
    Movshdup => v.unary(|b, _| transpose::<u32, _>(b, b, 1));
    Movddup => if v.is_wide() { v.unary(|b, _| [b[0]; 2]) } else { broadcast::<u64>(v) };
    Vpbroadcastb<u8> Vpbroadcastw<u16> Vpbroadcastd<u32> Vpbroadcastq<u64> Vbroadcast128<Block> => broadcast::<T>(v);

    Pshufb => {
        let last = if v.is_mmx() { 7 } else { 15 };
        v.blocks(|a, b, _| map(b, |index: i8| a.lane::<u8>(index as usize & last) & mask::<u8>(index >= 0)))
    };
    Pshufd => {
        let control = v.immediate();
        v.unary(|b, _| from_fn(|at| b.lane::<u32>(field(control, at))))
    };
    Pshuflw => shuffle_half::<0>(v);
    Pshufhw => shuffle_half::<1>(v);
    Shufps => {
        let control = v.immediate();
        v.blocks(|a, b, _| from_fn(|at| if at < 2 { a } else { b }.lane::<u32>(field(control, at))))
    };
    Shufpd => {
        let control = usize::from(v.immediate());
        v.blocks(|a, b, block| [a.lane(control >> (2 * block)), b.lane(control >> (2 * block + 1))])
    };
    Vpermilps => v.blocks(|a, b, _| map(b, |index: u32| a.lane::<u32>(index as usize)));
    Vpermilpd => v.blocks(|a, b, _| map(b, |index: u64| a.lane::<u64>(index as usize >> 1)));
    VpermilpdImmediate => {
        let control = usize::from(v.immediate());
        v.unary(|b, block| from_fn(|at| b.lane::<u64>(control >> (2 * block + at))))
    };
    Vpermd => v.across(|a, b, _| map(a, |index: u32| b.lane::<u32>(index as usize)));
    Vpermq => v.b().and_then(|b| v.set(from_fn(|at| b.lane::<u64>(field(v.immediate(), at)))));
    Vperm2x128 => v.across(|a, b, control| from_fn(|at| {
        let control = usize::from(control) >> (4 * at);
        if control & 8 == 0 { joined(a, b, control) } else { Block::ZERO }
    }));

    Palignr => {
        let (bytes, is_mmx) = (v.immediate().into(), v.is_mmx());
        v.blocks(|a, b, _| if is_mmx { window([b[0], a[0]], Block::ZERO, bytes) } else { window(b, a, bytes) })
    };
    Psrldq => shift_bytes(v, u128::unbounded_shr);
    Pslldq => shift_bytes(v, u128::unbounded_shl);

    Pblendw<u16> Vpblendd<u32> Blendpd<u64> => {
        let control = v.immediate();
        let is_set = |block, at| control >> ((block * Block::count::<T>() + at) % 8) & 1 == 1;
        v.blocks(|a, b, block| select(from_fn(|at| mask::<T>(is_set(block, at))), b, a))
    };
    Pblendvb<i8> Blendvps<i32> Blendvpd<i64> => {
        let signs = v.third();
        v.blocks(|a, b, block| select(map(signs.lane::<Block>(block), |sign: T| mask::<T>(sign < 0)), b, a))
    };
}

/// One of the four fields of two bits.
#[inline(always)]
fn field(control: u8, at: usize) -> usize {
    usize::from(control >> (2 * at) & 3)
}

#[inline(always)]
fn broadcast<T: Lane>(v: &mut Unit<impl Hart>) -> Flow {
    let lane: T = v.low(size_of::<T>())?.lane(0);
    v.set(splat::<T, Ymm>(lane))
}

#[inline(always)]
fn shuffle_half<const HALF: usize>(v: &mut Unit<impl Hart>) -> Flow {
    let control = v.immediate();
    v.unary(|b, _| b.with_lane(HALF, from_fn::<u16, [u64; 1]>(|at| [b[HALF]].lane(field(control, at)))))
}

#[inline(always)]
fn shift_bytes(v: &mut Unit<impl Hart>, by: impl Fn(u128, u32) -> u128) -> Flow {
    let bits = 8 * u32::from(v.immediate());
    v.in_place(|a| map(a, |whole| by(whole, bits)))
}
