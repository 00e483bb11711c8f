//! Applying a function to lanes. The `try_` forms stop at the first error.

use std::convert::Infallible;

use super::{Lane, Vector};

#[inline(always)]
pub fn try_from_fn<T: Lane, V: Vector, E>(mut lane: impl FnMut(usize) -> Result<T, E>) -> Result<V, E> {
    let mut vector = V::ZERO;
    for index in 0..V::count::<T>() {
        vector.set_lane(index, lane(index)?);
    }
    Ok(vector)
}

#[inline(always)]
pub fn from_fn<T: Lane, V: Vector>(mut lane: impl FnMut(usize) -> T) -> V {
    let Ok(vector) = try_from_fn(|index| Ok::<T, Infallible>(lane(index)));
    vector
}

#[inline(always)]
pub fn splat<T: Lane, V: Vector>(value: T) -> V {
    from_fn(|_| value)
}

#[inline(always)]
pub fn map<T: Lane, U: Lane, V: Vector>(a: V, mut f: impl FnMut(T) -> U) -> V {
    from_fn(|index| f(a.lane(index)))
}

#[inline(always)]
pub fn try_map<T: Lane, U: Lane, V: Vector, E>(a: V, mut f: impl FnMut(T) -> Result<U, E>) -> Result<V, E> {
    try_from_fn(|index| f(a.lane(index)))
}

#[inline(always)]
pub fn zip<T: Lane, U: Lane, V: Vector>(a: V, b: V, mut f: impl FnMut(T, T) -> U) -> V {
    from_fn(|index| f(a.lane(index), b.lane(index)))
}

#[inline(always)]
pub fn try_zip<T: Lane, U: Lane, V: Vector, E>(a: V, b: V, mut f: impl FnMut(T, T) -> Result<U, E>) -> Result<V, E> {
    try_from_fn(|index| f(a.lane(index), b.lane(index)))
}

#[inline(always)]
pub fn zip3<T: Lane, U: Lane, V: Vector>(a: V, b: V, c: V, mut f: impl FnMut(T, T, T) -> U) -> V {
    from_fn(|index| f(a.lane(index), b.lane(index), c.lane(index)))
}

/// A lane of `a` followed by `b`.
#[inline(always)]
pub fn joined<T: Lane, V: Vector>(a: V, b: V, index: usize) -> T {
    if index % (2 * V::count::<T>()) < V::count::<T>() { a.lane(index) } else { b.lane(index) }
}

/// Combines the neighbours in `a`, then those in `b`.
#[inline(always)]
pub fn pairwise<T: Lane, V: Vector>(a: V, b: V, mut f: impl FnMut(T, T) -> T) -> V {
    from_fn(|index| f(joined(a, b, 2 * index), joined(a, b, 2 * index + 1)))
}

#[inline(always)]
pub fn try_pairwise<T: Lane, V: Vector, E>(a: V, b: V, mut f: impl FnMut(T, T) -> Result<T, E>) -> Result<V, E> {
    try_from_fn(|index| f(joined(a, b, 2 * index), joined(a, b, 2 * index + 1)))
}

/// Combines all lanes as a balanced tree, neighbours first. The order matters to floats.
#[inline(always)]
pub fn try_reduce<T: Lane, V: Vector, E>(mut a: V, mut f: impl FnMut(T, T) -> Result<T, E>) -> Result<T, E> {
    for level in 1..=V::count::<T>().ilog2() {
        for index in 0..V::count::<T>() >> level {
            a.set_lane(index, f(a.lane(2 * index), a.lane(2 * index + 1))?);
        }
    }
    Ok(a.lane(0))
}

#[inline(always)]
pub fn reduce<T: Lane, V: Vector>(a: V, mut f: impl FnMut(T, T) -> T) -> T {
    let Ok(result) = try_reduce(a, |x, y| Ok::<T, Infallible>(f(x, y)));
    result
}

/// Fills a vector with wider lanes from the `part`th run of as many lanes of `a`.
#[inline(always)]
pub fn widen<T: Lane, Wide: Lane, V: Vector>(a: V, part: usize, mut f: impl FnMut(T) -> Wide) -> V {
    from_fn(|index| f(a.lane(part * V::count::<Wide>() + index)))
}

/// Fills a vector with lanes of half the width: from those of `a`, then those of `b`.
#[inline(always)]
pub fn narrow<T: Lane, Narrow: Lane, V: Vector>(a: V, b: V, mut f: impl FnMut(T) -> Narrow) -> V {
    from_fn(|index| f(joined(a, b, index)))
}
