//! Exceptions, hints, caches and system registers.

use decoders::aarch64::registers::LR;
use decoders::aarch64::system_registers::{CNTFRQ, CNTVCT, CTR, DCZID, TPIDRRO};

use super::access::untagged;
use super::family::families;
use super::flags;
use super::state::{DIT, FPCR, FPSR, NZCV, TPIDR};
use crate::machine::{Choices, Cpu, Flow, Hart, Latitude, Register, Trap};

/// What `dc zva` clears. A machine may have any block up to 2 KiB; QEMU's is the large one.
const BLOCK: usize = 64;
const LARGE_BLOCK: usize = 512;

/// The bits that a machine may keep and ours does not: AArch32's, and those that make exceptions trap.
const OPTIONAL_FPCR: u64 = 0x0037_9f00;
const OPTIONAL_FPSR: u64 = 0xf000_0000;

families! { super::branch::END, h;
    // One processor sees its own accesses in order, a store to code takes effect at once, and any wait may end.
    Nop "nop" "yield" "wfe" "wfi" "sev" "sevl" "esb" "csdb" "ssbb" "pssbb" "dsb" "dmb" "isb" "prfm" "prfum" <u64> =>
        h.nothing();
    Hint <u64> => match h.imm() {
        7 | 24..=31 => authenticate(h, LR),
        8 | 10 | 12 | 14 => authenticate(h, 17),
        _ => h.nothing(),
    };
    Clrex "clrex" <u64> => {
        *h.reservation() = None;
        h.nothing()
    };
    Svc "svc" <u64> => h.trap(Trap::Syscall);
    Brk "brk" <u64> => h.trap(Trap::Breakpoint);
    Undefined "udf" "hlt" "sysl" <u64> => h.trap(Trap::Illegal);

    ZeroBlock <u64> => zero_block(h.general()?);
    Maintain <u64> => match h.chooses(Choices::NEEDLESS_CHECK_FAULTS) {
        true => h.load::<u8>(untagged(h, h.a())).map(drop),
        false => h.nothing(),
    };

    MrsNzcv <u64> => h.set(flags::get(h, NZCV.mask));
    MsrNzcv <u64> => {
        flags::set(h, h.a() & NZCV.mask);
        h.nothing()
    };
    MrsTpidr <u64> => h.set(h.read(TPIDR.word, !0));
    MsrTpidr <u64> => {
        h.put(TPIDR.word, h.a());
        h.nothing()
    };
    MrsFpcr <u64> => h.set(h.read(FPCR.word, FPCR.mask | OPTIONAL_FPCR));
    MsrFpcr <u64> => write_control(h, FPCR, OPTIONAL_FPCR);
    MrsFpsr <u64> => h.set(h.read(FPSR.word, FPSR.mask | OPTIONAL_FPSR));
    MsrFpsr <u64> => write_control(h, FPSR, OPTIONAL_FPSR);
    // Timing is no part of an outcome, so no oracle is told of this bit or asked about it.
    MrsDit <u64> => {
        h.general()?.open.used_if(true);
        h.set(h.hidden(DIT))
    };
    MsrDit <u64> => {
        h.set_hidden(DIT, (h.a() | h.imm()) & 1 << 24);
        h.nothing()
    };
    Mrs <u64> => describe_machine(h.general()?);
    Msr <u64> => refuse(h.general()?, false);
}

fn zero_block(cpu: &mut Cpu) -> Flow {
    let size = if cpu.chooses(Choices::LARGE_ZERO_BLOCK) { LARGE_BLOCK } else { BLOCK };
    cpu.store_bytes(untagged(cpu, cpu.a()) & !(size as u64 - 1), &[0; LARGE_BLOCK][..size])
}

#[inline(always)]
fn write_control(hart: &mut impl Hart, register: Register, optional: u64) -> Flow {
    let value = hart.a();
    if value & optional != 0 {
        hart.general()?;
    }
    hart.write(register.word, register.mask | optional, value & register.mask)?;
    if let Ok(cpu) = hart.general() {
        cpu.leave_open(Latitude::undefined(register.word, value & optional));
    }
    Ok(())
}

/// `imm` is the register's number. The counter counts instructions, so that runs repeat.
fn describe_machine(cpu: &mut Cpu) -> Flow {
    let value = match cpu.imm() as i64 {
        TPIDRRO => return cpu.set(0),
        // Lines and granules of 64 bytes.
        CTR => 0x8444_c004,
        DCZID => (BLOCK / 4).ilog2().into(),
        CNTFRQ => 1_000_000_000,
        CNTVCT => cpu.executed(),
        // Linux answers for the registers that identify the processor.
        number => return refuse(cpu, number >> 7 == 1 << 7),
    };
    cpu.open.used_if(true);
    cpu.set(value)
}

/// `imm` numbers a register or an operation. Where its `op1` is 3, a kernel or a later extension may allow it.
fn refuse(cpu: &mut Cpu, is_emulated: bool) -> Flow {
    cpu.open.used_if(is_emulated || cpu.imm() >> 11 & 7 == 3);
    cpu.trap(Trap::Illegal)
}

/// A hint of pointer authentication. Where that is on, it changes the bits above an address, or fails.
#[inline(always)]
fn authenticate(hart: &mut impl Hart, word: u8) -> Flow {
    const CODE: u64 = !0 << 36;
    if !hart.chooses(Choices::POINTERS_ARE_SIGNED) {
        return Ok(());
    }
    if hart.chooses(Choices::UNPREDICTABLE_TRAPS) {
        return hart.trap(Trap::Illegal);
    }
    hart.general().map(|cpu| cpu.leave_open(Latitude::undefined(word, CODE)))
}
