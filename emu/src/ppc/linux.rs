//! Linux on PowerPC.

use decoders::Encoding;
use decoders::ppc::registers::CR;
use decoders::ppc::{Ppc, op};

use crate::Cpu;
use crate::linux::{Abi, Entry, Syscall};

/// The last bit of field 0 says that a call has failed.
const FAILED: u64 = 1 << 28;

impl<const BIG: bool> Abi for Ppc<BIG> {
    const STACK_POINTER: u8 = 1;
    const SYSCALL_NUMBER: u8 = 0;
    const SYSCALL_ARGUMENTS: [u8; 6] = [3, 4, 5, 6, 7, 8];
    const SYSCALL_RESULT: u8 = 3;
    const SYSCALL_LENGTH: u64 = 4;

    fn number(call: Syscall) -> u64 {
        match call {
            Syscall::Exit => 1,
            Syscall::Read => 3,
            Syscall::Write => 4,
            Syscall::Mmap => 90,
            Syscall::Munmap => 91,
            Syscall::Mprotect => 125,
            Syscall::Msync => 144,
            Syscall::Sigreturn => 172,
            Syscall::Sigaction => 173,
            Syscall::Sigaltstack => 185,
            Syscall::ExitGroup => 234,
            Syscall::Seccomp => 358,
        }
    }

    /// In the first ABI, the entry is a descriptor of the code and its table of contents. In the second, a function finds
    /// that table from its own address in `r12`.
    fn enter(cpu: &mut Cpu, entry: Entry) {
        let word = |offset| Self::from_memory_order(&cpu.memory.bytes(entry.address.wrapping_add(offset), 8));
        let version = entry.flags & 3;
        if version == 2 || version == 0 && !BIG {
            (cpu.pc, cpu.registers[12]) = (entry.address, entry.address);
        } else {
            (cpu.pc, cpu.registers[2]) = (word(0).wrapping_add(entry.bias), word(8).wrapping_add(entry.bias));
        }
    }

    fn return_from_call(cpu: &mut Cpu, result: i64) {
        if Self::decode(&cpu.memory.bytes(cpu.pc, 4)).is_ok_and(|insn| insn.form.id == op::Scv) {
            cpu.registers[Self::SYSCALL_RESULT] = result as u64;
        } else {
            cpu.registers[Self::SYSCALL_RESULT] = result.unsigned_abs();
            cpu.registers[CR] = cpu.registers[CR] & !FAILED | (FAILED * u64::from(result < 0));
        }
    }
}
