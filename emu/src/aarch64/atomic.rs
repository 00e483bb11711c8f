//! Exclusive, ordered and atomic accesses. With one processor, ordering changes only which addresses are allowed.
//!
//! `a` is the base, `imm` the offset, `d` the register that is loaded or takes a status, and `c` the one that is
//! stored. `b` is the second of a pair that is stored, or what `cas` compares.

use bytemuck::Pod;
use decoders::aarch64::registers::{LR, ZR};

use super::access::{self, address, spoil_registers};
use super::family::families;
use super::load_store::Datum;
use crate::PAGE;
use crate::machine::{Behaviours, Choices, Flow, Hart, Input, Reservation, UNUSED};

/// Since Armv8.4, these accesses may be misaligned within so many aligned bytes.
const GRANULE: u64 = 16;

families! { super::load_store::END, h;
    LoadOrdered "ldar" "ldlar" "ldapr" "ldapur" | "ldapurs" <u8 u16 u32 u64 i8 i16 i32> => {
        let address = aligned::<T>(h)?;
        h.load(address).and_then(|bits| T::set(h, bits))
    };
    StoreOrdered "stlr" "stllr" "stlur" <u8 u16 u32 u64> => {
        let address = aligned::<T>(h)?;
        h.store(address, h.c() as T)
    };

    LoadExclusive "ldxr" "ldaxr" <u8 u16 u32 u64> => load_exclusive(h).and_then(|bits| T::set(h, bits));
    LoadExclusivePair "ldxp" "ldaxp" <u32 u64> => {
        let words = [h.word(Input::D), h.word(Input::C)];
        let [first, second]: [T; 2] = load_exclusive(h).inspect_err(|_| spoil_registers(h, words, u64::MAX.into()))?;
        h.put(words[1], second as _);
        h.set(first as _)
    };
    StoreExclusive "stxr" "stlxr" <u8 u16 u32 u64> => store_exclusive(h, h.c() as T);
    StoreExclusivePair "stxp" "stlxp" <u32 u64> => store_exclusive(h, [h.c() as T, h.b() as T]);

    Swap "swp" <u8 u16 u32 u64> => operate(h, |_, new| new as T);
    Add "ldadd" <u8 u16 u32 u64> => operate(h, |old: T, value| old.wrapping_add(value as T));
    Clear "ldclr" <u8 u16 u32 u64> => operate(h, |old: T, value| old & !(value as T));
    Eor "ldeor" <u8 u16 u32 u64> => operate(h, |old: T, value| old ^ value as T);
    Set "ldset" <u8 u16 u32 u64> => operate(h, |old: T, value| old | value as T);
    Max "ldumax" | "ldsmax" <u8 u16 u32 u64 i8 i16 i32 i64> => operate(h, |old: T, value| old.max(value as T));
    Min "ldumin" | "ldsmin" <u8 u16 u32 u64 i8 i16 i32 i64> => operate(h, |old: T, value| old.min(value as T));
    Cas "cas" <u8 u16 u32 u64> => {
        let expected = h.b() as T;
        operate(h, |old: T, new| if old == expected { new as T } else { old })
    };
    CasPair "casp" <u32 u64> => {
        let pair = |first: u8| [first, if first == LR { ZR } else { first + 1 }].map(|word| h.read(word, !0) as T);
        let (compared, expected, new) = (h.word(Input::B), pair(h.word(Input::B)), pair(h.word(Input::C)));
        let [first, second] = modify(h, |old| if old == expected { new } else { old })?;
        h.put(if compared == LR { UNUSED } else { compared + 1 }, second as _);
        h.set(first as _)
    };
}

/// The address, unless the manual's `UnalignedAccessFaults`. Armv8.0 wants it aligned to its size.
#[inline(always)]
fn aligned<T>(hart: &mut impl Hart) -> Flow<u64> {
    let (address, size) = (address(hart, hart.imm())?, size_of::<T>() as u64);
    if address % GRANULE + size > GRANULE || !address.is_multiple_of(size) && hart.chooses(Choices::MISALIGNED_TRAPS) {
        hart.general()?.misaligned(address, size_of::<T>())?;
    }
    Ok(address)
}

/// It needs permission to write even where the value stays, as in a failed `cas`.
#[inline(always)]
fn modify<T: Pod>(hart: &mut impl Hart, operation: impl FnOnce(T) -> T) -> Flow<T> {
    let address = aligned::<T>(hart)?;
    let old = hart.load(address)?;
    hart.store(address, operation(old))?;
    Ok(old)
}

/// The destination takes the old value, with zeros above.
#[inline(always)]
fn operate<T: Pod + Into<i128>>(hart: &mut impl Hart, operation: impl FnOnce(T, u64) -> T) -> Flow {
    let (value, bits) = (hart.c(), 8 * size_of::<T>());
    let old = modify(hart, |old| operation(old, value))?.into() as u64;
    if (old | value) >> (bits - 1) & 1 == 1 {
        hart.note(Behaviours::NEGATIVE_INPUT);
    }
    hart.set(old & u64::MAX >> (64 - bits))
}

#[inline(always)]
fn load_exclusive<T: Pod>(hart: &mut impl Hart) -> Flow<T> {
    let address = aligned::<T>(hart)?;
    let value = hart.load(address)?;
    *hart.reservation() = Some(Reservation { address, size: size_of::<T>() as u64, since: hart.executed() + 1 });
    Ok(value)
}

/// With another address or size than its load, it is CONSTRAINED UNPREDICTABLE whether it passes and what its status
/// is. Whether one that fails can fault is IMPLEMENTATION DEFINED.
#[inline(always)]
fn store_exclusive<T: Pod>(hart: &mut impl Hart, value: T) -> Flow {
    let (reservation, size) = (*hart.reservation(), size_of::<T>() as u64);
    hart.note(match reservation.filter(|held| held.address == hart.a()) {
        None => Behaviours::NO_RESERVATION,
        Some(held) if held.size != size => Behaviours::MIXED_WIDTH,
        Some(_) => Behaviours::RESERVATION_USED,
    });
    let address = address(hart, 0)?;
    let is_exact = reservation.is_some_and(|held| (held.address, held.size) == (address, size));
    let passes = reservation.is_some_and(|held| match is_exact {
        true if held.since == hart.executed() => !hart.chooses(Choices::UNDISTURBED_STORE_FAILS),
        true => !hart.chooses(Choices::CONDITIONAL_STORE_FAILS),
        false => held.address / PAGE == address / PAGE && hart.chooses(Choices::WIDE_RESERVATION),
    });
    if passes || address.is_multiple_of(size) || !hart.chooses(Choices::FAILED_STORE_IS_UNCHECKED) {
        aligned::<T>(hart)?;
    }
    if passes {
        access::store(hart, address, value)?;
    } else if hart.chooses(Choices::NEEDLESS_CHECK_FAULTS) {
        hart.general()?.check_store(address, size_of::<T>())?;
    }
    *hart.reservation() = None;
    hart.set(u64::from(!passes || !is_exact && hart.chooses(Choices::CONDITIONAL_STORE_FAILS)))
}
