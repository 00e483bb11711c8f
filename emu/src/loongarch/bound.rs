//! Accesses that check a bound, and the checks alone. Linux reports the exception as a memory fault.

use decoders::loongarch::{Loongarch64, op};

use super::access::aligned;
use super::float;
use crate::float::{F32, F64};
use crate::machine::{Behaviours, Flow, Hart, Input, Trap, meanings};

meanings! { Loongarch64, h;
    AsrtleD => assert(h, |a, b| a <= b);
    AsrtgtD => assert(h, |a, b| a > b);

    LdgtB<i8> LdgtH<i16> LdgtW<i32> LdgtD<i64> =>
        above::<T>(h).and_then(|address| h.load(address)).and_then(|value: T| h.set(value as u64));
    LdleB<i8> LdleH<i16> LdleW<i32> LdleD<i64> =>
        within::<T>(h).and_then(|address| h.load(address)).and_then(|value: T| h.set(value as u64));
    StgtB<i8> StgtH<i16> StgtW<i32> StgtD<i64> => above::<T>(h).and_then(|address| h.store(address, h.c() as T));
    StleB<i8> StleH<i16> StleW<i32> StleD<i64> => within::<T>(h).and_then(|address| h.store(address, h.c() as T));

    FldgtS<F32> FldgtD<F64> => float::load::<T>(above::<T>(h)?, h);
    FldleS<F32> FldleD<F64> => float::load::<T>(within::<T>(h)?, h);
    FstgtS<F32> FstgtD<F64> => float::store::<T>(above::<T>(h)?, Input::C, h);
    FstleS<F32> FstleD<F64> => float::store::<T>(within::<T>(h)?, Input::C, h);
}

#[inline(always)]
fn assert(hart: &mut impl Hart, holds: impl FnOnce(i64, i64) -> bool) -> Flow {
    let (a, b) = (hart.a() as i64, hart.b() as i64);
    hart.note_if(a ^ b < 0, Behaviours::MIXED_SIGNS);
    check(holds(a, b), hart)
}

#[inline(always)]
fn check(holds: bool, hart: &mut impl Hart) -> Flow {
    if holds {
        return Ok(());
    }
    let cpu = hart.general()?;
    cpu.note(Behaviours::OUT_OF_BOUNDS);
    cpu.fault_address = cpu.pc;
    cpu.trap(Trap::Memory)
}

#[inline(always)]
fn above<T>(hart: &mut impl Hart) -> Flow<u64> {
    let address = aligned::<T>(hart)?;
    check(address > hart.b(), hart).map(|()| address)
}

#[inline(always)]
fn within<T>(hart: &mut impl Hart) -> Flow<u64> {
    let address = aligned::<T>(hart)?;
    check(address <= hart.b(), hart).map(|()| address)
}
