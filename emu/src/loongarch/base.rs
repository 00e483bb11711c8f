//! Arithmetic, logic, shifts, branches, plain accesses and the system instructions.

use decoders::loongarch::registers::ZERO;
use decoders::loongarch::{Loongarch64, op};

use super::access::{displaced, indexed};
use crate::machine::{Cpu, Flow, Hart, Input, Trap, meanings};

/// Sets the destination to a word, sign-extended.
#[inline(always)]
pub fn set_word(word: u32, hart: &mut impl Hart) -> Flow {
    hart.set(word as i32 as u64)
}

meanings! { Loongarch64, h;
    AddW => set_word(h.a().wrapping_add(h.b()) as u32, h);
    AddD => h.set(h.a().wrapping_add(h.b()));
    SubW => set_word(h.a().wrapping_sub(h.b()) as u32, h);
    SubD => h.set(h.a().wrapping_sub(h.b()));
    AddiW => set_word(h.a().wrapping_add(h.imm()) as u32, h);
    AddiD => h.set(h.a().wrapping_add(h.imm()));
    Addu16iD => h.set(h.a().wrapping_add(h.imm() << 16));
    AlslW<i32> AlslWu<u32> AlslD<i64> => h.set(h.a().wrapping_shl(h.imm() as u32).wrapping_add(h.b()) as T as u64);
    Lu12iW => h.set(h.imm() << 12);
    Lu32iD => h.set(h.imm() << 32 | h.b() & 0xffff_ffff);
    Lu52iD => h.set(h.imm() << 52 | h.a() & u64::MAX >> 12);
    Slt => h.set(u64::from((h.a() as i64) < h.b() as i64));
    Sltu => h.set(u64::from(h.a() < h.b()));
    Slti => h.set(u64::from((h.a() as i64) < h.imm() as i64));
    Sltui => h.set(u64::from(h.a() < h.imm()));
    Pcaddi => h.set(h.pc().wrapping_add(h.imm() << 2));
    Pcaddu12i => h.set(h.pc().wrapping_add(h.imm() << 12));
    Pcaddu18i => h.set(h.pc().wrapping_add(h.imm() << 18));
    Pcalau12i => h.set(h.pc().wrapping_add(h.imm() << 12) & !0xfff);

    And => h.set(h.a() & h.b());
    Or => h.set(h.a() | h.b());
    Nor => h.set(!(h.a() | h.b()));
    Xor => h.set(h.a() ^ h.b());
    Andn => h.set(h.a() & !h.b());
    Orn => h.set(h.a() | !h.b());
    Andi => h.set(h.a() & h.imm());
    Ori => h.set(h.a() | h.imm());
    Xori => h.set(h.a() ^ h.imm());
    Maskeqz => h.set(h.a() & u64::from(h.b() != 0).wrapping_neg());
    Masknez => h.set(h.a() & u64::from(h.b() == 0).wrapping_neg());
    ExtWB<i8> ExtWH<i16> => h.set(h.a() as T as u64);

    SllW<i32> SllD<i64> => h.set((h.a() as T).wrapping_shl(h.b() as u32) as u64);
    SrlW<u32> SrlD<u64> => h.set((h.a() as T).wrapping_shr(h.b() as u32).cast_signed() as u64);
    SraW<i32> SraD<i64> => h.set((h.a() as T).wrapping_shr(h.b() as u32) as u64);
    RotrW<i32> RotrD<i64> => h.set((h.a() as T).rotate_right(h.b() as u32) as u64);
    SlliW<i32> SlliD<i64> => h.set((h.a() as T).wrapping_shl(h.imm() as u32) as u64);
    SrliW<u32> SrliD<u64> => h.set((h.a() as T).wrapping_shr(h.imm() as u32).cast_signed() as u64);
    SraiW<i32> SraiD<i64> => h.set((h.a() as T).wrapping_shr(h.imm() as u32) as u64);
    RotriW<i32> RotriD<i64> => h.set((h.a() as T).rotate_right(h.imm() as u32) as u64);

    Beq => h.branch(h.a() == h.b());
    Bne => h.branch(h.a() != h.b());
    Blt => h.branch((h.a() as i64) < h.b() as i64);
    Bge => h.branch(h.a() as i64 >= h.b() as i64);
    Bltu => h.branch(h.a() < h.b());
    Bgeu => h.branch(h.a() >= h.b());
    Beqz => h.branch(h.a() == 0);
    Bnez => h.branch(h.a() != 0);
    B => h.go();
    Bl => h.link_and_branch();
    Jirl => h.link_and_jump(h.a().wrapping_add(h.imm()));

    LdB<i8> LdH<i16> LdW<i32> LdD<i64> LdBu<u8> LdHu<u16> LdWu<u32> =>
        displaced::<T>(h).and_then(|address| h.load(address)).and_then(|value: T| h.set(value as u64));
    LdxB<i8> LdxH<i16> LdxW<i32> LdxD<i64> LdxBu<u8> LdxHu<u16> LdxWu<u32> =>
        indexed::<T>(h).and_then(|address| h.load(address)).and_then(|value: T| h.set(value as u64));
    StB<i8> StH<i16> StW<i32> StD<i64> => displaced::<T>(h).and_then(|address| h.store(address, h.b() as T));
    StxB<i8> StxH<i16> StxW<i32> StxD<i64> => indexed::<T>(h).and_then(|address| h.store(address, h.c() as T));

    // One hart sees its own accesses in order, and a store to code takes effect at once.
    Preld Preldx Dbar Ibar => h.nothing();
    Syscall => h.trap(Trap::Syscall);
    Break => h.trap(Trap::Breakpoint);
    // It exists only while a hardware debugger is attached.
    Dbcl => h.trap(Trap::Illegal);
    RdtimelW => read_time(h.general()?, |time| time as i32 as u64);
    RdtimehW => read_time(h.general()?, |time| (time as i64 >> 32) as u64);
    RdtimeD => read_time(h.general()?, |time| time);
    Cpucfg => describe(h.general()?);
}

/// The clock counts instructions, and its number is zero.
fn read_time(cpu: &mut Cpu, part: fn(u64) -> u64) -> Flow {
    cpu.open.used_if(true);
    cpu.set(part(cpu.executed))?;
    if cpu.word(Input::A) == ZERO { Ok(()) } else { cpu.write(cpu.word(Input::A), !0, 0) }
}

fn describe(cpu: &mut Cpu) -> Flow {
    /// LA64 with paging, 48 bits of address, misaligned accesses and CRC.
    const ARCHITECTURE: u32 = 2 | 1 << 2 | 47 << 4 | 47 << 12 | 1 << 20 | 1 << 25;
    /// Singles and doubles of IEEE 754-2008, the constant clock, LAM, and from FRECIPE to SCQ.
    const FEATURES: u32 = 0xf | 1 << 14 | 1 << 22 | 0x3f << 25;
    cpu.open.used_if(true);
    set_word([0, ARCHITECTURE, FEATURES].get(cpu.a() as usize).copied().unwrap_or(0), cpu)
}
