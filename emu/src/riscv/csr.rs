//! Zicsr. User code has the float registers and the counters; any other number is illegal.

use decoders::riscv::registers::ZERO;
use decoders::riscv::{Riscv64, op};

use super::state::{FFLAGS, FRM, WHOLE_FCSR};
use crate::machine::{Flow, Hart, Input, Trap, meanings};

pub const NUMBER_BITS: u32 = 12;
/// `cycle`, `time` and `instret`.
const COUNTERS: std::ops::RangeInclusive<u64> = 0xc00..=0xc02;

meanings! { Riscv64, h;
    Csrrw => exchange(h.a(), Some(|_, value| value), h);
    Csrrs => exchange(h.a(), names_source(h).then_some(|old, bits| old | bits), h);
    Csrrc => exchange(h.a(), names_source(h).then_some(|old, bits| old & !bits), h);
    Csrrwi => exchange(uimm(h), Some(|_, value| value), h);
    Csrrsi => exchange(uimm(h), (uimm(h) != 0).then_some(|old, bits| old | bits), h);
    Csrrci => exchange(uimm(h), (uimm(h) != 0).then_some(|old, bits| old & !bits), h);
}

fn uimm(hart: &impl Hart) -> u64 {
    hart.imm() >> NUMBER_BITS
}

/// With `x0` as the source nothing is written, which matters to a read-only register.
#[inline(always)]
fn names_source(hart: &impl Hart) -> bool {
    hart.word(Input::A) != ZERO
}

#[inline(always)]
fn exchange(source: u64, update: Option<fn(u64, u64) -> u64>, hart: &mut impl Hart) -> Flow {
    let register = match hart.imm() % (1 << NUMBER_BITS) {
        1 => FFLAGS,
        2 => FRM,
        3 => WHOLE_FCSR,
        // Every counter counts instructions, so that runs repeat.
        number if COUNTERS.contains(&number) && update.is_none() => {
            hart.general()?.open.used_if(true);
            return hart.set(hart.executed());
        }
        _ => return hart.trap(Trap::Illegal),
    };
    let old = register.extract(hart.read(register.word, register.mask));
    if let Some(update) = update {
        hart.write(register.word, register.mask, update(old, source) << register.mask.trailing_zeros())?;
    }
    hart.set(old)
}
