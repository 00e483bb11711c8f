//! Branches, flags, traps, hints and the machine's own state.

use decoders::x86::op;
use decoders::x86::registers::{FS_BASE, GS_BASE, RAX, RBX, RCX, RDX, RFLAGS, RSP};

use super::cpuid::{ENABLED_STATE, cpuid};
use super::flags::Flags;
use super::operands::{Operands, is_canonical, mask, operations};
use super::signature::Signature;
use super::state::{DF, FIXED_FLAGS, OF, STATUS_FLAGS};
use super::transfer::push;
use crate::machine::{Behaviours, Flow, Hart, Trap};

/// The conditions that test ZF.
const EQUAL: u8 = 4;
const NOT_EQUAL: u8 = 5;

operations! { h;
    Jmp => go(h, |_| Ok(()));
    Call => go(h, |h| push(h, h.next_pc()));
    Jcc => h.condition(h.signature().variant()).and_then(|holds| branch(h, holds));
    JmpIndirect => h.get(0).and_then(|target| jump(h, target, |_| Ok(())));
    CallIndirect => h.get(0).and_then(|target| jump(h, target, |h| push(h, h.next_pc())));
    Ret => {
        let top = h.register(RSP, 64);
        let released = if h.signature().args() == 0 { 8 } else { 8 + h.immediate() };
        h.load(top).and_then(|target| jump(h, target, |h| { h.put(RSP, top.wrapping_add(released)); Ok(()) }))
    };
    Loop => count_down(h, true);
    Loope => h.condition(EQUAL).and_then(|holds| count_down(h, holds));
    Loopne => h.condition(NOT_EQUAL).and_then(|holds| count_down(h, holds));
    Jrcxz => branch(h, h.register(RCX, h.size()) == 0);

    Cmc => h.carry().map(|carry| h.set_carry(!carry, false));
    Clc => { h.set_carry(false, false); Ok(()) };
    Stc => { h.set_carry(true, false); Ok(()) };
    Cld => h.write(RFLAGS, DF, 0);
    Std => h.write(RFLAGS, DF, DF);
    Sahf => { h.set_low_flags(h.read(RAX, 0xff00) >> 8, 0); Ok(()) };
    Lahf => h.flags(STATUS_FLAGS & !OF).map(|flags| h.merge(RAX, 0xff00, (flags | FIXED_FLAGS) << 8));

    Syscall => h.trap(Trap::Syscall);
    Int3 => h.trap(Trap::Breakpoint);
    // Which other gates a program may use is up to the kernel.
    Int => match h.immediate() {
        3 => h.trap(Trap::Breakpoint),
        _ => describe(h, &[], [0; 4]).and_then(|()| h.protection_fault()),
    };
    Hlt => h.protection_fault();
    Ud2 => h.trap(Trap::Illegal);

    // One hart sees its own accesses in order.
    Nop Fence => h.nothing();
    Clflush => h.get(0).map(|_| ());

    Cpuid => describe(h, &[RAX, RBX, RCX, RDX], cpuid(h.register(RAX, 32) as u32, h.register(RCX, 32) as u32).map(u64::from));
    Rdtsc => describe(h, &[RAX, RDX], [h.executed(), h.executed() >> 32, 0, 0]);
    Rdtscp => describe(h, &[RAX, RDX, RCX], [h.executed(), h.executed() >> 32, 0, 0]);
    Xgetbv => match h.register(RCX, 32) {
        0 => describe(h, &[RAX, RDX], [ENABLED_STATE, 0, 0, 0]),
        _ => describe(h, &[], [0; 4]).and_then(|()| h.protection_fault()),
    };
    Rdfsbase => h.set_direct(0, h.read(FS_BASE, !0));
    Rdgsbase => h.set_direct(0, h.read(GS_BASE, !0));
    Wrfsbase => set_base(h, FS_BASE);
    Wrgsbase => set_base(h, GS_BASE);
}

/// Does `first` and goes to the target.
#[inline(always)]
fn go<H: Hart>(hart: &mut H, first: impl FnOnce(&mut H) -> Flow) -> Flow {
    if hart.signature().has(Signature::WIDE) {
        return jump(hart, hart.pc().wrapping_add(hart.number()), first);
    }
    first(hart)?;
    hart.go()
}

#[inline(always)]
fn branch(hart: &mut impl Hart, taken: bool) -> Flow {
    if taken && hart.signature().has(Signature::WIDE) { go(hart, |_| Ok(())) } else { hart.branch(taken) }
}

/// It is the jump that faults on an address that is not canonical. The fast path goes only where it has been.
#[inline(always)]
fn jump<H: Hart>(hart: &mut H, target: u64, first: impl FnOnce(&mut H) -> Flow) -> Flow {
    if !hart.is_fast() && !is_canonical(target) {
        return hart.protection_fault();
    }
    hart.jump(target, first)
}

#[inline(always)]
fn count_down(hart: &mut impl Hart, holds: bool) -> Flow {
    let left = hart.register(RCX, hart.size()).wrapping_sub(1) & mask(hart.size());
    hart.put(RCX, left);
    hart.note(if left == 0 { Behaviours::ZERO_COUNT } else { Behaviours::empty() });
    hart.branch(holds && left != 0)
}

/// Writes 32-bit values that differ from machine to machine.
#[inline(always)]
fn describe(hart: &mut impl Hart, registers: &[u8], values: [u64; 4]) -> Flow {
    let cpu = hart.general()?;
    cpu.open.used_if(true);
    registers.iter().zip(values).for_each(|(&word, value)| cpu.set_register(word, 32, value));
    Ok(())
}

#[inline(always)]
fn set_base(hart: &mut impl Hart, word: u8) -> Flow {
    let base = hart.get_direct(0);
    if is_canonical(base) { hart.write(word, !0, base) } else { hart.protection_fault() }
}
