//! Linux on x86-64.

use decoders::x86::X86_64;
use decoders::x86::registers::{RAX, RDI, RDX, RSI, RSP};

use crate::linux::{Abi, Syscall};

impl Abi for X86_64 {
    const STACK_POINTER: u8 = RSP;
    const SYSCALL_NUMBER: u8 = RAX;
    const SYSCALL_ARGUMENTS: [u8; 6] = [RDI, RSI, RDX, 10, 8, 9];
    const SYSCALL_RESULT: u8 = RAX;
    const SYSCALL_LENGTH: u64 = 2;

    fn number(call: Syscall) -> u64 {
        match call {
            Syscall::Read => 0,
            Syscall::Write => 1,
            Syscall::Mmap => 9,
            Syscall::Mprotect => 10,
            Syscall::Munmap => 11,
            Syscall::Sigaction => 13,
            Syscall::Sigreturn => 15,
            Syscall::Msync => 26,
            Syscall::Exit => 60,
            Syscall::Sigaltstack => 131,
            Syscall::ExitGroup => 231,
            Syscall::Seccomp => 317,
        }
    }
}
