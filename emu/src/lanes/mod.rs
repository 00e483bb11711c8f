//! Vectors, for every ISA. A vector is `[u64; N]`, low word first, and any [`Lane`] type can view it.
//!
//! Everything here is inlined and has loops of constant length, so the compiler turns it into the host's own vector
//! instructions, and a handler that uses it calls nothing. A lane's type is usually inferred from the closure.
//!
//! ```
//! use isadiff_emu::lanes::{Vector, splat, zip};
//!
//! let sum = zip([0x00ff_0001, 0], splat(1_u8), u8::wrapping_add);
//! assert_eq!(sum.lane::<u32>(0), 0x0100_0102);
//! ```

mod apply;
mod lane;
mod shuffle;

pub use apply::*;
use bytemuck::Pod;
pub use lane::{Int, Lane, mask};
pub use shuffle::*;

pub trait Vector: Pod + PartialEq {
    const ZERO: Self;

    #[inline(always)]
    fn count<T: Lane>() -> usize {
        size_of::<Self>() / size_of::<T::Bits>()
    }

    /// The index wraps around, as the index fields of instructions do.
    #[inline(always)]
    fn lane<T: Lane>(&self, index: usize) -> T {
        let size = size_of::<T::Bits>();
        let bytes = &bytemuck::bytes_of(self)[index % Self::count::<T>() * size..][..size];
        T::from_raw(bytemuck::pod_read_unaligned(bytes))
    }

    #[inline(always)]
    fn set_lane<T: Lane>(&mut self, index: usize, value: T) {
        let size = size_of::<T::Bits>();
        let bytes = &mut bytemuck::bytes_of_mut(self)[index % Self::count::<T>() * size..][..size];
        bytes.copy_from_slice(bytemuck::bytes_of(&value.to_raw()));
    }

    #[inline(always)]
    fn with_lane<T: Lane>(mut self, index: usize, value: T) -> Self {
        self.set_lane(index, value);
        self
    }

    /// Its low words, or itself with zeros above.
    #[inline(always)]
    fn resize<To: Vector>(self) -> To {
        from_fn(|word| if word < Self::count::<u64>() { self.lane::<u64>(word) } else { 0 })
    }
}

impl<const N: usize> Vector for [u64; N] {
    const ZERO: Self = [0; N];
}
