//! Atomic accesses. With one hart, a barrier changes nothing, so lowering gives those forms the plain ones' meanings.

use bytemuck::Pod;
use decoders::loongarch::registers::ZERO;
use decoders::loongarch::{Loongarch64, op};

use super::access::aligned;
use crate::machine::{Choices, Flow, Hart, Input, Reservation, Trap, UNUSED, meanings};

meanings! { Loongarch64, h;
    LlW<i32> LlD<i64> => {
        let address = aligned::<T>(h)?;
        let value: T = h.load(address)?;
        Reservation::take(h, address, size_of::<T>());
        h.set(value as u64)
    };
    ScW<i32> ScD<i64> => store_conditional(h.b() as T, size_of::<T>(), h);
    // It pairs with an `ll.d`.
    ScQ => store_conditional([h.c(), h.b()], 8, h);

    AmswapB<i8> AmswapH<i16> AmswapW<i32> AmswapD<i64> => modify(h, |_, b| b as T);
    AmaddB<i8> AmaddH<i16> AmaddW<i32> AmaddD<i64> => modify(h, |old: T, b| old.wrapping_add(b as T));
    AmandW<i32> AmandD<i64> => modify(h, |old: T, b| old & b as T);
    AmorW<i32> AmorD<i64> => modify(h, |old: T, b| old | b as T);
    AmxorW<i32> AmxorD<i64> => modify(h, |old: T, b| old ^ b as T);
    AmmaxW<i32> AmmaxD<i64> => modify(h, |old: T, b| old.max(b as T));
    AmminW<i32> AmminD<i64> => modify(h, |old: T, b| old.min(b as T));
    AmmaxWu<i32> AmmaxDu<i64> => modify(h, |old: T, b| old.cast_unsigned().max((b as T).cast_unsigned()).cast_signed());
    AmminWu<i32> AmminDu<i64> => modify(h, |old: T, b| old.cast_unsigned().min((b as T).cast_unsigned()).cast_signed());
    AmcasB<i8> AmcasH<i16> AmcasW<i32> AmcasD<i64> => {
        let expected = h.c() as T;
        modify(h, |old: T, b| if old == expected { b as T } else { old })
    };
}

/// The destination takes the old value, sign-extended.
#[inline(always)]
fn modify<T: Pod + Into<i64>>(hart: &mut impl Hart, operation: impl FnOnce(T, u64) -> T) -> Flow {
    let [rd, rj, rk] = [Input::D, Input::A, Input::B].map(|input| hart.word(input));
    if rd == rj || (rd, rj) == (UNUSED, ZERO) && hart.chooses(Choices::UNPREDICTABLE_TRAPS) {
        return hart.trap(Trap::Illegal);
    }
    if rd == rk {
        // The manual leaves the outcome open.
        hart.general()?.open.used_if(true);
    }
    let (address, source) = (aligned::<T>(hart)?, hart.b());
    let old = hart.load(address)?;
    hart.store(address, operation(old, source))?;
    hart.set(old.into() as u64)
}

#[inline(always)]
fn store_conditional<T: Pod>(value: T, reserved: usize, hart: &mut impl Hart) -> Flow {
    let address = hart.a().wrapping_add(hart.imm());
    Reservation::note(hart, address, reserved);
    if !address.is_multiple_of(size_of::<T>() as u64) {
        hart.general()?.misaligned(address, size_of::<T>())?;
    }
    let succeeds = Reservation::permits(hart, address, reserved);
    if succeeds {
        hart.store(address, value)?;
    } else if hart.chooses(Choices::NEEDLESS_CHECK_FAULTS) {
        hart.general()?.check_store(address, size_of::<T>())?;
    }
    // The manual does not say that it clears LLbit, so a second one fails here but may succeed elsewhere.
    hart.reservation().iter_mut().for_each(|held| held.size = 0);
    hart.set(succeeds.into())
}
