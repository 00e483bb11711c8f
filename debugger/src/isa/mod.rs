//! What the debugger needs to know of an ISA.

mod aarch64;
mod loongarch;
mod ppc;
mod riscv;
mod x86;

use emu::linux::Abi;
use emu::{Memory, Permissions, Registers};
use object::elf::SymbolOther;

/// Registers are words of [`Registers`].
pub trait Debuggable: Abi {
    /// Where a call leaves the address to return to. Without one, it pushes that.
    const LINK: Option<u8>;
    const CHAIN: Chain;

    /// The general register with this number in DWARF.
    fn from_dwarf(number: u16) -> Option<u8> {
        (number < 32).then_some(number as u8)
    }

    /// How far into a function its callers in the same file enter it.
    fn local_entry(_: SymbolOther) -> u64 {
        0
    }

    fn load_word(memory: &Memory, address: u64) -> Option<u64> {
        memory.check(address, 8, Permissions::READ).ok().map(|()| Self::from_memory_order(&memory.bytes(address, 8)))
    }

    /// Where a function that has just been entered will return to.
    fn return_address(registers: &Registers, memory: &Memory) -> Option<u64> {
        Self::LINK.map(|link| registers[link]).or_else(|| Self::load_word(memory, registers[Self::STACK_POINTER]))
    }
}

/// How frames point at each other, for code that has no tables to unwind by.
pub struct Chain {
    pub pointer: u8,
    /// From the pointer to where the caller's is saved.
    pub previous: i64,
    /// To where the address to return to is saved: from the caller's pointer if `caller_keeps_link`.
    pub link: i64,
    pub caller_keeps_link: bool,
}
