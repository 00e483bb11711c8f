//! How the meanings of Advanced SIMD take their operands, so that one serves vectors of both lengths, scalars, and
//! operations by an element or an immediate.
//!
//! `a`, `b` and `c` are Vn, Vm and Va; a missing one is zero. `extra` masks the bytes that the result has, and `imm`
//! is a [`Layout`].

use crate::float::{F16, F32, F64};
use crate::lanes::{self, Int, Lane, Vector, from_fn, splat};
use crate::machine::{Flow, Hart, Input};

use super::state::{FPSR, SATURATED};

pub type V = [u64; 2];

#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Layout {
    /// A shift, a position, a rotation in quarter turns, or the low byte of a `Conversion`.
    pub amount: u8,
    /// Of a lane of `b`, or the high byte of a `Conversion`.
    pub index: u8,
    /// How many lanes are computed.
    pub count: u8,
    pub flags: u8,
}

impl Layout {
    /// The narrowest operand fills its register. Where others are wider, its upper half is meant.
    pub const FULL: u8 = 1;
    /// The second operand is one lane of `b`.
    pub const INDEXED: u8 = 2;
    /// The second operand is the amount, with a sign.
    pub const IMMEDIATE: u8 = 4;

    #[inline(always)]
    pub fn of(hart: &impl Hart) -> Self {
        bytemuck::cast(hart.imm() as u32)
    }

    #[inline(always)]
    pub fn has(self, flag: u8) -> bool {
        self.flags & flag != 0
    }
}

/// A lane type that has one of twice its width.
pub trait Narrow: Lane {
    type Wide: Lane;
}

macro_rules! widths {
    ($($narrow:ty: $wide:ty),*) => { $(impl Narrow for $narrow { type Wide = $wide; })* };
}

widths!(u8: u16, u16: u32, u32: u64, u64: u128, i8: i16, i16: i32, i32: i64, F16: F32, F32: F64);

pub type Wide<T> = <T as Narrow>::Wide;

#[inline(always)]
pub fn source(hart: &impl Hart, input: Input) -> V {
    hart.vector(hart.word(input))
}

#[inline(always)]
pub fn a(hart: &impl Hart) -> V {
    source(hart, Input::A)
}

#[inline(always)]
pub fn b(hart: &impl Hart) -> V {
    source(hart, Input::B)
}

#[inline(always)]
pub fn d(hart: &impl Hart) -> V {
    source(hart, Input::D)
}

/// One lane of a source, read from its word so that nothing is copied to the stack.
#[inline(always)]
pub fn element<T: Lane>(hart: &impl Hart, input: Input, index: u8) -> T {
    let offset = usize::from(index) * size_of::<T::Bits>() % 16;
    [hart.read(hart.word(input) | (offset / 8) as u8, !0) >> (offset % 8 * 8)].lane(0)
}

/// `b`, or one of its lanes in every lane.
#[inline(always)]
pub fn factor<T: Lane>(hart: &impl Hart) -> V {
    let layout = Layout::of(hart);
    if layout.has(Layout::INDEXED) { splat(element::<T>(hart, Input::B, layout.index)) } else { b(hart) }
}

#[inline(always)]
pub fn amount(hart: &impl Hart) -> u32 {
    Layout::of(hart).amount.into()
}

#[inline(always)]
pub fn is_full(hart: &impl Hart) -> bool {
    Layout::of(hart).has(Layout::FULL)
}

#[inline(always)]
pub fn is_active(hart: &impl Hart, lane: usize) -> bool {
    lane < Layout::of(hart).count.into()
}

/// The half of a narrow operand that is meant, as the low half.
#[inline(always)]
pub fn half(hart: &impl Hart, narrow: V) -> V {
    [if is_full(hart) { narrow[1] } else { narrow[0] }, 0]
}

/// `a` and then `b`, with no gap where they are short.
#[inline(always)]
pub fn adjoined(hart: &impl Hart) -> (V, V) {
    let (a, b) = (a(hart), b(hart));
    ([a[0], if is_full(hart) { a[1] } else { b[0] }], b)
}

#[inline(always)]
pub fn set(hart: &mut impl Hart, result: V) -> Flow {
    let masked = lanes::zip(result, *hart.extra(), |result: u64, mask| result & mask);
    hart.set_vector(hart.word(Input::D), masked);
    Ok(())
}

/// The low half of `result` goes to the half of the destination that is meant.
#[inline(always)]
pub fn set_half(hart: &mut impl Hart, result: V) -> Flow {
    set(hart, if is_full(hart) { [d(hart)[0], result[0]] } else { result })
}

/// A vector whose lanes may saturate. QC tells if an active one did.
#[inline(always)]
pub fn saturating<T: Int>(hart: &mut impl Hart, lane: impl Fn(usize, &mut bool) -> i128) -> V {
    let mut any = false;
    let result = from_fn(|index| {
        let mut saturated = false;
        let value = T::saturate(lane(index, &mut saturated), &mut saturated);
        any |= saturated & is_active(hart, index);
        value
    });
    hart.accrue(FPSR.word, SATURATED, SATURATED * u64::from(any));
    result
}
