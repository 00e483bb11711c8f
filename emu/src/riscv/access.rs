//! Plain loads and stores. They may be misaligned, and a machine may trap on that instead.

use bytemuck::Pod;

use crate::machine::{Choices, Flow, Hart};

#[inline(always)]
pub fn load<T: Pod>(hart: &mut impl Hart) -> Flow<T> {
    let address = address::<T>(hart)?;
    hart.load(address)
}

#[inline(always)]
pub fn store<T: Pod>(hart: &mut impl Hart, value: T) -> Flow {
    let address = address::<T>(hart)?;
    hart.store(address, value)
}

#[inline(always)]
fn address<T>(hart: &mut impl Hart) -> Flow<u64> {
    let address = hart.a().wrapping_add(hart.imm());
    if !address.is_multiple_of(size_of::<T>() as u64) && hart.chooses(Choices::MISALIGNED_TRAPS) {
        hart.general()?.misaligned(address, size_of::<T>())?;
    }
    Ok(address)
}
