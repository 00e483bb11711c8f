//! Addresses and byte order. `a` and `b` make the address, and `c` is what a store writes.

use bytemuck::Pod;

use super::mode::{BIG, UPDATE, has, second};
use crate::PAGE;
use crate::machine::{Choices, Flow, Hart, Input};

#[inline(always)]
pub fn address(hart: &impl Hart) -> u64 {
    hart.a().wrapping_add(second(hart))
}

/// From memory's order to a number, or back.
#[inline(always)]
pub fn ordered<T: Pod>(mut value: T, hart: &impl Hart) -> T {
    if has(BIG, hart) {
        bytemuck::bytes_of_mut(&mut value).reverse();
    }
    value
}

#[inline(always)]
pub fn load_at<T: Pod>(address: u64, hart: &mut impl Hart) -> Flow<T> {
    hart.load(address).map(|value| ordered(value, hart))
}

#[inline(always)]
pub fn store_at<T: Pod>(address: u64, value: T, hart: &mut impl Hart) -> Flow {
    hart.store(address, ordered(value, hart)).inspect_err(|_| stored_partly(address, size_of::<T>(), hart))
}

/// A store that faults on one of its two pages may have written any of its bytes on the other.
#[inline(always)]
pub fn stored_partly(address: u64, size: usize, hart: &mut impl Hart) {
    if let (true, Ok(cpu)) = (address % PAGE + size as u64 > PAGE, hart.general()) {
        cpu.leave_bytes_open(address, size);
    }
}

#[inline(always)]
pub fn load<T: Pod>(hart: &mut impl Hart) -> Flow<T> {
    access::<T, _, _>(hart, load_at)
}

#[inline(always)]
pub fn store<T: Pod>(value: T, hart: &mut impl Hart) -> Flow {
    access::<T, _, _>(hart, |address, hart| store_at(address, value, hart))
}

/// An access may be misaligned, and a machine may trap on that instead.
#[inline(always)]
fn access<T, R, H: Hart>(hart: &mut H, make: impl FnOnce(u64, &mut H) -> Flow<R>) -> Flow<R> {
    let address = address(hart);
    if !address.is_multiple_of(size_of::<T>() as u64) && hart.chooses(Choices::MISALIGNED_TRAPS) {
        hart.general()?.misaligned(address, size_of::<T>())?;
    }
    let result = make(address, hart)?;
    if has(UPDATE, hart) {
        hart.put(hart.word(Input::A), address);
    }
    Ok(result)
}
