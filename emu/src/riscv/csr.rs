//! Zicsr. User code has the float registers and the counters; any other number is illegal.

use decoders::riscv::{Riscv64, op};

use super::state::{FFLAGS, FRM, WHOLE_FCSR};
use crate::machine::{Flow, Hart, Trap, meanings};

pub const NUMBER_BITS: u32 = 12;
/// `cycle`, `time` and `instret`.
const COUNTERS: std::ops::RangeInclusive<u64> = 0xc00..=0xc02;

meanings! { Riscv64, h;
    Csrrw => exchange(h.a(), Some(|_, value| value), h);
    Csrrs => exchange(h.a(), names_source(h)?.then_some(|old, bits| old | bits), h);
    Csrrc => exchange(h.a(), names_source(h)?.then_some(|old, bits| old & !bits), h);
    Csrrwi => exchange(uimm(h), Some(|_, value| value), h);
    Csrrsi => exchange(uimm(h), (uimm(h) != 0).then_some(|old, bits| old | bits), h);
    Csrrci => exchange(uimm(h), (uimm(h) != 0).then_some(|old, bits| old & !bits), h);
}

fn uimm(hart: &impl Hart) -> u64 {
    hart.imm() >> NUMBER_BITS
}

/// With `x0` as the source nothing is written, which matters to a read-only register.
#[inline(always)]
fn names_source(hart: &mut impl Hart) -> Flow<bool> {
    Ok(hart.general()?.operands.a != 0)
}

#[inline(always)]
fn exchange(source: u64, update: Option<fn(u64, u64) -> u64>, hart: &mut impl Hart) -> Flow {
    let cpu = hart.general()?;
    let register = match cpu.imm() % (1 << NUMBER_BITS) {
        1 => FFLAGS,
        2 => FRM,
        3 => WHOLE_FCSR,
        // Every counter counts instructions, so that runs repeat.
        number if COUNTERS.contains(&number) && update.is_none() => {
            cpu.undefined = true;
            return cpu.set(cpu.executed);
        }
        _ => return cpu.trap(Trap::Illegal),
    };
    let old = register.extract(cpu.read(register.word, register.mask));
    if let Some(update) = update {
        cpu.write(register.word, register.mask, update(old, source) << register.mask.trailing_zeros());
    }
    cpu.set(old)
}
