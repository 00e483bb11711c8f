//! Linux processes: a static executable, its standard output and error, and its exit.

mod elf;
mod image;
mod process;

pub use elf::{ElfError, Entry, Kind, kind_of};
pub use image::Image;
pub use process::{Ending, Process};

use crate::{Cpu, Isa};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syscall {
    Read,
    Write,
    Exit,
    ExitGroup,
    Sigaltstack,
    Sigaction,
    Sigreturn,
    Munmap,
    Mmap,
    Mprotect,
    Msync,
    Seccomp,
}

impl Syscall {
    /// Its number in the kernel's `asm-generic/unistd.h`, which the newer ISAs share.
    pub fn generic_number(self) -> u64 {
        match self {
            Self::Read => 63,
            Self::Write => 64,
            Self::Exit => 93,
            Self::ExitGroup => 94,
            Self::Sigaltstack => 132,
            Self::Sigaction => 134,
            Self::Sigreturn => 139,
            Self::Munmap => 215,
            Self::Mmap => 222,
            Self::Mprotect => 226,
            Self::Msync => 227,
            Self::Seccomp => 277,
        }
    }
}

/// How Linux is called on an ISA. Registers are words of [`crate::Registers`].
pub trait Abi: Isa {
    const STACK_POINTER: u8;
    const SYSCALL_NUMBER: u8;
    const SYSCALL_ARGUMENTS: [u8; 6];
    const SYSCALL_RESULT: u8;
    /// Of the instruction that makes a call, in bytes.
    const SYSCALL_LENGTH: u64;

    fn number(call: Syscall) -> u64;

    /// Points a loaded process at its first instruction.
    fn enter(cpu: &mut Cpu, entry: Entry) {
        cpu.pc = entry.address;
    }

    /// A negative `result` is an error's number.
    fn return_from_call(cpu: &mut Cpu, result: i64) {
        cpu.registers[Self::SYSCALL_RESULT] = result as u64;
    }
}
