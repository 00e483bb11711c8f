//! RV64I and Zifencei.

use decoders::riscv::{Riscv64, op};

use super::access::{load, store};
use crate::machine::{Flow, Hart, Trap, meanings};

/// Sets the destination to a 32-bit result, sign-extended.
#[inline(always)]
pub fn set_word(hart: &mut impl Hart, result: impl FnOnce(u32, u32) -> u32) -> Flow {
    hart.set(result(hart.a() as u32, hart.b() as u32) as i32 as u64)
}

/// The same, of `rs1` and the immediate.
#[inline(always)]
pub fn set_word_with_imm(hart: &mut impl Hart, result: impl FnOnce(u32, u32) -> u32) -> Flow {
    hart.set(result(hart.a() as u32, hart.imm() as u32) as i32 as u64)
}

meanings! { Riscv64, h;
    Lui => h.set(h.imm() << 12);
    Auipc => h.set(h.pc().wrapping_add(h.imm() << 12));
    Addi => h.set(h.a().wrapping_add(h.imm()));
    Slti => h.set(u64::from((h.a() as i64) < h.imm() as i64));
    Sltiu => h.set(u64::from(h.a() < h.imm()));
    Xori => h.set(h.a() ^ h.imm());
    Ori => h.set(h.a() | h.imm());
    Andi => h.set(h.a() & h.imm());
    Slli => h.set(h.a().wrapping_shl(h.imm() as u32));
    Srli => h.set(h.a().wrapping_shr(h.imm() as u32));
    Srai => h.set((h.a() as i64).wrapping_shr(h.imm() as u32) as u64);
    Add => h.set(h.a().wrapping_add(h.b()));
    Sub => h.set(h.a().wrapping_sub(h.b()));
    Sll => h.set(h.a().wrapping_shl(h.b() as u32));
    Slt => h.set(u64::from((h.a() as i64) < h.b() as i64));
    Sltu => h.set(u64::from(h.a() < h.b()));
    Xor => h.set(h.a() ^ h.b());
    Srl => h.set(h.a().wrapping_shr(h.b() as u32));
    Sra => h.set((h.a() as i64).wrapping_shr(h.b() as u32) as u64);
    Or => h.set(h.a() | h.b());
    And => h.set(h.a() & h.b());

    Addiw => set_word_with_imm(h, u32::wrapping_add);
    Slliw => set_word_with_imm(h, u32::wrapping_shl);
    Srliw => set_word_with_imm(h, u32::wrapping_shr);
    Sraiw => set_word_with_imm(h, |a, count| (a as i32).wrapping_shr(count) as u32);
    Addw => set_word(h, u32::wrapping_add);
    Subw => set_word(h, u32::wrapping_sub);
    Sllw => set_word(h, u32::wrapping_shl);
    Srlw => set_word(h, u32::wrapping_shr);
    Sraw => set_word(h, |a, count| (a as i32).wrapping_shr(count) as u32);

    Jal => h.link_and_branch();
    Jalr => h.link_and_jump(h.a().wrapping_add(h.imm()) & !1);
    Beq => h.branch(h.a() == h.b());
    Bne => h.branch(h.a() != h.b());
    Blt => h.branch((h.a() as i64) < h.b() as i64);
    Bge => h.branch(h.a() as i64 >= h.b() as i64);
    Bltu => h.branch(h.a() < h.b());
    Bgeu => h.branch(h.a() >= h.b());

    Lb<i8> Lh<i16> Lw<i32> Ld<i64> Lbu<u8> Lhu<u16> Lwu<u32> => load::<T>(h).and_then(|value| h.set(value as u64));
    Sb<i8> Sh<i16> Sw<i32> Sd<i64> => store(h, h.b() as T);

    // One hart sees its own accesses in order, and a store to code takes effect at once.
    Fence FenceTso FenceI => h.nothing();
    Ecall => h.trap(Trap::Syscall);
    Ebreak => h.trap(Trap::Breakpoint);
}
