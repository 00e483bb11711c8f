//! Multiplication and division.

use decoders::loongarch::{Loongarch64, op};

use super::base::set_word;
use crate::machine::{Behaviours, Flow, Hart, Input, meanings};

meanings! { Loongarch64, h;
    MulW => set_word(h.a().wrapping_mul(h.b()) as u32, h);
    MulD => h.set(h.a().wrapping_mul(h.b()));
    MulhW<i32> MulhWu<u32> => set_word(((h.a() as T as u64).wrapping_mul(h.b() as T as u64) >> 32) as u32, h);
    MulhD<i64> MulhDu<u64> => h.set(((h.a() as T as u128).wrapping_mul(h.b() as T as u128) >> 64) as u64);
    MulwDW<i32> MulwDWu<u32> => h.set((h.a() as T as u64).wrapping_mul(h.b() as T as u64));

    DivW<i32> DivWu<u32> DivD<i64> DivDu<u64> =>
        divide::<T>(h, |a, b| (b as T != 0).then(|| i128::from((a as T).wrapping_div(b as T)) as u64));
    ModW<i32> ModWu<u32> ModD<i64> ModDu<u64> =>
        divide::<T>(h, |a, b| (b as T != 0).then(|| i128::from((a as T).wrapping_rem(b as T)) as u64));
}

/// Division by zero gives any value. So do words that are not sign-extended, unless the machine has DIV32, as ours does.
#[inline(always)]
fn divide<T>(hart: &mut impl Hart, operation: impl FnOnce(u64, u64) -> Option<u64>) -> Flow {
    let extended = |value: u64| if size_of::<T>() == 4 { value as i32 as u64 } else { value };
    let (a, b) = (hart.a(), hart.b());
    let result = operation(a, b);
    let is_undefined = result.is_none() || (a, b) != (extended(a), extended(b));
    if is_undefined {
        hart.will_leave_open()?;
    }
    hart.note_if(result.is_none(), Behaviours::DIVIDE_BY_ZERO);
    hart.set(extended(result.unwrap_or(0)))?;
    hart.leave_undefined(hart.word(Input::D), u64::from(is_undefined).wrapping_neg());
    Ok(())
}
