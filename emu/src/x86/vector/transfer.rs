//! Moves of whole vectors and of single lanes, and the instructions that manage the state.

use decoders::x86::registers::{MXCSR, ymm};

use super::unit::{A, Block, Unit};
use crate::float::{F32, F64};
use crate::lanes::*;
use crate::machine::{Flow, Hart};

super::meanings! { v;
    Move => v.b().and_then(|b| v.set(b));
    Store => v.store(v.a());
    Movd<F32> Movq<F64> => v.scalar_source::<T>().and_then(|b| v.set_alone(b));
    Movss<F32> Movsd<F64> => v.scalar_source::<T>().and_then(|b| v.set_scalar(b));
    StoreSingle<F32> StoreDouble<F64> => {
        let (address, value) = (v.address()?, v.scalar::<T>(A));
        v.hart.store(address, value.0)
    };
    StoreHigh => v.address().and_then(|address| v.hart.store(address, v.a()[1]));
    Movlhps => v.word().and_then(|b| v.set([v.a()[0], b, 0, 0]));
    Movhlps => v.blocks(|a, b, _| [b[1], a[1]]);

    Pinsrb<u8> Pinsrw<u16> Pinsrd<u32> Pinsrq<u64> => {
        let (at, lane) = (usize::from(v.immediate()) % v.count::<T>(), v.word()? as T);
        v.set(v.a().with_lane(at, lane))
    };
    Insertps => {
        let control = usize::from(v.immediate());
        let from = if v.has_memory() { 0 } else { control >> 6 };
        v.blocks(|a, b, _| {
            let inserted = a.with_lane(control >> 4, b.lane::<u32>(from));
            from_fn(|at| inserted.lane::<u32>(at) & mask::<u32>(control >> at & 1 == 0))
        })
    };
    Vinsert128 => v.source::<2>().and_then(|b| v.set(v.a().with_lane(v.immediate().into(), b)));
    Pextrb<u8> Pextrw<u16> Pextrd<u32> Pextrq<u64> => {
        let lane: T = v.a().lane(usize::from(v.immediate()) % v.count::<T>());
        match v.has_memory() {
            true => v.address().and_then(|address| v.hart.store(address, lane)),
            false => v.hart.set(lane as u64),
        }
    };
    Vextract128 => v.set_or_store(v.a().lane::<Block>(v.immediate().into()).resize());
    Pmovmskb<i8> Movmskps<i32> Movmskpd<i64> => v.hart.set(signs::<T>(v.a()));

    Emms => v.hart.general().and_then(super::mmx::leave);
    Vzeroupper => zero(v, 2);
    Vzeroall => zero(v, 0).and_then(|()| zero(v, 2));
    Stmxcsr => v.address().and_then(|address| v.hart.store(address, v.hart.read(MXCSR, !0) as u32));
    Ldmxcsr => v.word().and_then(|value| super::load_control(v.hart, value as u32));
}

/// A bit for each lane, set if it is negative.
#[inline(always)]
pub fn signs<T: Int>(vector: [u64; 4]) -> u64 {
    (0..<[u64; 4]>::count::<T>()).fold(0, |signs, at| signs | u64::from(vector.lane::<T>(at).wide() < 0) << at)
}

/// Clears a block of each register.
#[inline(always)]
fn zero(v: &mut Unit<impl Hart>, first_word: u8) -> Flow {
    for number in 0..16 {
        v.hart.set_vector(ymm(number) + first_word, Block::ZERO);
    }
    Ok(())
}
