//! The addresses of loads and stores.

use crate::machine::{Choices, Flow, Hart};

/// `rj` plus the offset.
#[inline(always)]
pub fn displaced<T>(hart: &mut impl Hart) -> Flow<u64> {
    plain::<T>(hart.a().wrapping_add(hart.imm()), hart)
}

/// `rj` plus `rk`.
#[inline(always)]
pub fn indexed<T>(hart: &mut impl Hart) -> Flow<u64> {
    plain::<T>(hart.a().wrapping_add(hart.b()), hart)
}

/// A plain access may be misaligned, and a machine may trap on that instead.
#[inline(always)]
fn plain<T>(address: u64, hart: &mut impl Hart) -> Flow<u64> {
    if !address.is_multiple_of(size_of::<T>() as u64) && hart.chooses(Choices::MISALIGNED_TRAPS) {
        hart.general()?.misaligned(address, size_of::<T>())?;
    }
    Ok(address)
}

/// `rj` plus any offset, for an access that must be aligned.
#[inline(always)]
pub fn aligned<T>(hart: &mut impl Hart) -> Flow<u64> {
    let address = hart.a().wrapping_add(hart.imm());
    if !address.is_multiple_of(size_of::<T>() as u64) {
        hart.general()?.misaligned(address, size_of::<T>())?;
    }
    Ok(address)
}
