//! A, Zabha, Zacas and Zawrs. With one hart, `aq` and `rl` change nothing.

use bytemuck::Pod;
use decoders::riscv::registers::ZERO;
use decoders::riscv::{Riscv64, op};

use crate::machine::{Choices, Cpu, Flow, Hart, Reservation, meanings};

/// The manual leaves the size of the misaligned atomicity granule open. A cache line is the largest in use.
const GRANULE: u64 = 64;

meanings! { Riscv64, h;
    LrW<i32> LrD<i64> => load_reserved::<T>(h);
    ScW<i32> ScD<i64> => store_conditional(h.b() as T, h);

    AmoswapB<i8> AmoswapH<i16> AmoswapW<i32> AmoswapD<i64> => amo(h, |_, b| b as T);
    AmoaddB<i8> AmoaddH<i16> AmoaddW<i32> AmoaddD<i64> => amo(h, |old: T, b| old.wrapping_add(b as T));
    AmoxorB<i8> AmoxorH<i16> AmoxorW<i32> AmoxorD<i64> => amo(h, |old: T, b| old ^ b as T);
    AmoandB<i8> AmoandH<i16> AmoandW<i32> AmoandD<i64> => amo(h, |old: T, b| old & b as T);
    AmoorB<i8> AmoorH<i16> AmoorW<i32> AmoorD<i64> => amo(h, |old: T, b| old | b as T);
    AmominB<i8> AmominH<i16> AmominW<i32> AmominD<i64> => amo(h, |old: T, b| old.min(b as T));
    AmomaxB<i8> AmomaxH<i16> AmomaxW<i32> AmomaxD<i64> => amo(h, |old: T, b| old.max(b as T));
    AmominuB<i8> AmominuH<i16> AmominuW<i32> AmominuD<i64> =>
        amo(h, |old: T, b| old.cast_unsigned().min((b as T).cast_unsigned()).cast_signed());
    AmomaxuB<i8> AmomaxuH<i16> AmomaxuW<i32> AmomaxuD<i64> =>
        amo(h, |old: T, b| old.cast_unsigned().max((b as T).cast_unsigned()).cast_signed());

    AmocasB<i8> AmocasH<i16> AmocasW<i32> AmocasD<i64> => {
        let expected = h.c() as T;
        amo(h, |old: T, b| if old == expected { b as T } else { old })
    };
    AmocasQ => compare_and_swap_pair(h.general()?);

    // A wait may end at any time, for any reason.
    WrsNto WrsSto => h.nothing();
}

/// The destination takes the old value, sign-extended.
#[inline(always)]
fn amo<T: Pod + Into<i64>>(hart: &mut impl Hart, operation: impl FnOnce(T, u64) -> T) -> Flow {
    let source = hart.b();
    let old = modify(hart, |old| operation(old, source))?;
    hart.set(old.into() as u64)
}

/// Replaces the value at `rs1`. It needs permission to write even where the value stays, as in a failed `amocas`.
#[inline(always)]
fn modify<T: Pod>(hart: &mut impl Hart, operation: impl FnOnce(T) -> T) -> Flow<T> {
    let (address, size) = (hart.a(), size_of::<T>() as u64);
    let tolerated = || address % GRANULE + size <= GRANULE && hart.chooses(Choices::MISALIGNED_ATOMIC_WORKS);
    if !address.is_multiple_of(size) && !tolerated() {
        hart.general()?.misaligned(address, size_of::<T>())?;
    }
    let old = hart.load(address)?;
    hart.store(address, operation(old))?;
    Ok(old)
}

/// A pair that starts at `x0` reads as zero and is not written.
fn compare_and_swap_pair(cpu: &mut Cpu) -> Flow {
    let pair = |low: u8| match low {
        ZERO => 0,
        _ => u128::from(cpu.read(low, !0)) | u128::from(cpu.read(low + 1, !0)) << 64,
    };
    let destination = cpu.operands.c;
    let (expected, new) = (pair(destination), pair(cpu.operands.b));
    let old = modify(cpu, |old: u128| if old == expected { new } else { old })?;
    if destination != ZERO {
        cpu.write(destination, !0, old as u64)?;
        cpu.write(destination + 1, !0, (old >> 64) as u64)?;
    }
    Ok(())
}

/// `lr` and `sc` must be aligned whatever the granule is.
#[inline(always)]
fn aligned_address<T>(hart: &mut impl Hart) -> Flow<u64> {
    let address = hart.a();
    if !address.is_multiple_of(size_of::<T>() as u64) {
        hart.general()?.misaligned(address, size_of::<T>())?;
    }
    Ok(address)
}

#[inline(always)]
fn load_reserved<T: Pod + Into<i64>>(hart: &mut impl Hart) -> Flow {
    let address = aligned_address::<T>(hart)?;
    let value: T = hart.load(address)?;
    Reservation::take(hart, address, size_of::<T>());
    hart.set(value.into() as u64)
}

/// It must pass the checks of a store even to fail, and it ends the reservation either way.
#[inline(always)]
fn store_conditional<T: Pod>(value: T, hart: &mut impl Hart) -> Flow {
    let address = hart.a();
    Reservation::note(hart, address, size_of::<T>());
    aligned_address::<T>(hart)?;
    let succeeds = Reservation::permits(hart, address, size_of::<T>());
    if succeeds { hart.store(address, value) } else { hart.general()?.check_store(address, size_of::<T>()) }?;
    *hart.reservation() = None;
    hart.set(u64::from(!succeeds))
}
