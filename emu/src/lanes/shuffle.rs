//! Moving lanes about.

use super::{Lane, Vector, from_fn, joined, zip3};

/// Lanes of `a` and `b` in turn, from their low halves (0) or their high halves (1).
#[inline(always)]
pub fn interleave<T: Lane, V: Vector>(a: V, b: V, half: usize) -> V {
    from_fn(|index| if index % 2 == 0 { a } else { b }.lane::<T>((half * V::count::<T>() + index) / 2))
}

/// The even (0) or odd (1) lanes of `a`, then those of `b`.
#[inline(always)]
pub fn deinterleave<T: Lane, V: Vector>(a: V, b: V, parity: usize) -> V {
    from_fn(|index| joined::<T, V>(a, b, 2 * index + parity))
}

/// The even (0) or odd (1) lanes of `a` and `b` in turn.
#[inline(always)]
pub fn transpose<T: Lane, V: Vector>(a: V, b: V, parity: usize) -> V {
    from_fn(|index| if index % 2 == 0 { a } else { b }.lane::<T>(index & !1 | parity))
}

/// Reverses each run of `group` lanes, which is a power of two.
#[inline(always)]
pub fn reverse<T: Lane, V: Vector>(a: V, group: usize) -> V {
    from_fn(|index| a.lane::<T>(index ^ (group - 1)))
}

/// What starts `bytes` into `low` followed by `high` and then zeros.
#[inline(always)]
pub fn window<V: Vector>(low: V, high: V, bytes: usize) -> V {
    let word = |index| if index < 2 * V::count::<u64>() { joined::<u64, V>(low, high, index) } else { 0 };
    let (first, shift) = (bytes / 8, bytes % 8 * 8);
    from_fn(|index| ((u128::from(word(first + index + 1)) << 64 | u128::from(word(first + index))) >> shift) as u64)
}

/// The bits of `ones` where `mask` is set, and of `zeros` elsewhere.
#[inline(always)]
pub fn select<V: Vector>(mask: V, ones: V, zeros: V) -> V {
    zip3(mask, ones, zeros, |mask: u64, ones, zeros| mask & ones | !mask & zeros)
}
