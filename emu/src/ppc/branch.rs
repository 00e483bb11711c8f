//! Branches. Lowering gives the common ones meanings of their own; `Bc` is all the others.

use decoders::ppc::Ppc64le;
use decoders::ppc::registers::{CTR, LR};

use super::condition::{bit, field};
use super::mode::{LINK, RELATIVE, has, numbers};
use super::op;
use crate::machine::{Flow, Hart, Input, Trap, meanings};

// The bits of `BO`.
pub const IGNORES_CONDITION: u64 = 16;
pub const WANTS_SET: u64 = 8;
pub const IGNORES_COUNT: u64 = 4;
pub const WANTS_ZERO: u64 = 2;

meanings! { Ppc64le, h;
    B => h.go();
    Bl => h.link_and_branch();
    JumpTo => h.link_and_jump(h.a() & !3);
    // The slot's `c` holds the bit's mask.
    IfSet => h.branch(field(Input::A, h.word(Input::C).into(), h) != 0);
    IfClear => h.branch(field(Input::A, h.word(Input::C).into(), h) == 0);
    Bdnz => count_down(h).and_then(|count| h.branch(count != 0));
    Bdz => count_down(h).and_then(|count| h.branch(count == 0));
    Bc => conditional(h);
    Sc Scv => h.trap(Trap::Syscall);
}

#[inline(always)]
fn count_down(hart: &mut impl Hart) -> Flow<u64> {
    let count = hart.a().wrapping_sub(1);
    hart.set(count).map(|()| count)
}

/// The target is `a` plus `imm`.
#[inline(always)]
fn conditional<H: Hart>(hart: &mut H) -> Flow {
    let [options, condition] = numbers(hart);
    let count = (options & IGNORES_COUNT == 0).then(|| hart.read(CTR, !0).wrapping_sub(1));
    let is_taken = count.is_none_or(|count| (count == 0) == (options & WANTS_ZERO != 0))
        && (options & IGNORES_CONDITION != 0 || bit(condition, hart) == (options & WANTS_SET != 0));
    let effects = |hart: &mut H| {
        count.into_iter().for_each(|count| hart.put(CTR, count));
        if has(LINK, hart) {
            hart.put(LR, hart.next_pc());
        }
        Ok(())
    };
    if !is_taken {
        return effects(hart);
    }
    let base = if has(RELATIVE, hart) { hart.pc() } else { hart.a() & !3 };
    hart.jump(base.wrapping_add(hart.imm()), effects)
}
