//! Where floats lie in their registers, and how an instruction is applied to each of them.

use std::marker::PhantomData;

use super::fpscr;
use super::mode::{RECORD, has};
use super::state::{ENABLES, FPSCR, NI, RN};
use super::unit::Unit;
use super::vector::{self, V};
use crate::Latitude;
use crate::float::{F32, F64, F128, Float, Quiet};
use crate::lanes::{Lane, Vector};
use crate::machine::{Flow, Hart, Input, Leave, deferred};

pub trait Layout {
    type F: Float + Lane + PartialEq;
    const LANES: usize = size_of::<V>() / size_of::<Self::F>();

    /// Only `mask` of each doubleword.
    #[inline(always)]
    fn read(input: Input, mask: u64, hart: &impl Hart) -> V {
        vector::read_bits(input, mask, hart)
    }

    #[inline(always)]
    fn write(value: V, hart: &mut impl Hart) -> Flow {
        vector::set(value, hart)
    }
}

pub struct Full<F>(PhantomData<F>);

impl<F: Float + Lane + PartialEq> Layout for Full<F> {
    type F = F;
}

pub type Singles = Full<F32>;
pub type Doubles = Full<F64>;
pub type Quad = Full<F128>;

/// Doubleword 0, which is the word that the operand names.
pub struct Scalar;

impl Layout for Scalar {
    type F = F64;
    const LANES: usize = 1;

    #[inline(always)]
    fn read(input: Input, mask: u64, hart: &impl Hart) -> V {
        [if hart.is_fast() { hart.input(input) } else { hart.read(hart.word(input), mask) }, 0]
    }

    #[inline(always)]
    fn write(value: V, hart: &mut impl Hart) -> Flow {
        vector::set_scalar(value[0], hart)
    }
}

/// Of each doubleword, what is read of the sources, and what is undefined in the result.
#[derive(Clone, Copy)]
pub struct Parts {
    pub read: u64,
    pub undefined: u64,
}

impl Parts {
    pub const WHOLE: Self = Self { read: !0, undefined: 0 };
}

/// The first few sources. It is written out, since the fast path may call nothing.
#[derive(Clone, Copy)]
struct Sources([V; 3]);

impl Sources {
    #[inline(always)]
    fn read<L: Layout>(count: usize, mask: u64, hart: &impl Hart) -> Self {
        Self([
            L::read(Input::A, mask, hart),
            if count > 1 { L::read(Input::B, mask, hart) } else { V::ZERO },
            if count > 2 { L::read(Input::C, mask, hart) } else { V::ZERO },
        ])
    }

    #[inline(always)]
    fn lane<T: Lane>(self, index: usize) -> [T; 3] {
        [self.0[0].lane(index), self.0[1].lane(index), self.0[2].lane(index)]
    }
}

/// Works out each lane from that of the first `count` sources: with `quick` on the fast path, which must then raise
/// nothing new, and otherwise with `exact`.
#[inline(always)]
pub fn apply<L: Layout>(
    hart: &mut impl Hart,
    count: usize,
    parts: Parts,
    quick: impl Fn([L::F; 3], &Quiet) -> Option<L::F>,
    exact: impl Fn([L::F; 3], &mut Unit) -> L::F,
) -> Flow {
    let sources = Sources::read::<L>(count, parts.read, hart);
    let Some(quiet) = hart.quiet() else {
        return apply_exactly::<L>(Unit::of(L::LANES > 1, hart)?, sources, parts, &exact);
    };
    if hart.read(FPSCR, ENABLES | NI | RN) != 0 || has(RECORD, hart) || hart.tracks_open() {
        return Err(Leave);
    }
    // The first lane is apart: out of a loop of one turn, the compiler would hoist all that is rare.
    let mut result = V::ZERO.with_lane(0, quick(sources.lane(0), quiet).ok_or(Leave)?);
    for lane in 1..L::LANES {
        result.set_lane(lane, quick(sources.lane(lane), quiet).ok_or(Leave)?);
    }
    if L::LANES == 1 {
        deferred::defer(hart, &sources.lane::<u64>(0)[..count]);
    }
    L::write(result, hart)
}

type Exact<'a, F> = &'a dyn Fn([F; 3], &mut Unit) -> F;

fn apply_exactly<L: Layout>(mut unit: Unit, sources: Sources, parts: Parts, exact: Exact<L::F>) -> Flow {
    let (mut result, mut errors) = (V::ZERO, [None; 4]);
    for (lane, error) in errors.iter_mut().enumerate().take(L::LANES) {
        result.set_lane(lane, exact(sources.lane(lane), &mut unit));
        *error = unit.error.take();
    }
    let undefined = if unit.is_void { !0 } else { parts.undefined };
    let Some(cpu) = unit.finish() else { return Ok(()) };
    L::write(result, cpu)?;
    let first = cpu.word(Input::D);
    for word in 0..L::LANES * size_of::<L::F>() / 8 {
        cpu.leave_undefined(first + word as u8, undefined);
    }
    for (lane, error) in errors.into_iter().enumerate().filter(|_| undefined == 0) {
        error.into_iter().for_each(|error| cpu.leave_open(near::<L::F>(first, result, lane, error)));
    }
    Ok(())
}

/// Lets a lane of the register at `word` be off by so much of its value.
pub fn near<F: Float + Lane>(word: u8, register: V, lane: usize, error: f64) -> Latitude {
    let bit = lane as u32 * F::WIDTH;
    Latitude::near(word + (bit / 64) as u8, bit % 64, register.lane::<F>(lane), error)
}

/// For what raises nothing and describes nothing.
#[inline(always)]
pub fn apply_to_bits<L: Layout>(hart: &mut impl Hart, count: usize, operation: impl Fn([L::F; 3]) -> L::F) -> Flow {
    let (sources, mut result) = (Sources::read::<L>(count, !0, hart), V::ZERO);
    for lane in 0..L::LANES {
        result.set_lane(lane, operation(sources.lane(lane)));
    }
    if has(RECORD, hart) {
        fpscr::record(hart.general()?);
    }
    L::write(result, hart)
}
