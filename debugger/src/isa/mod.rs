//! What the debugger needs to know of an ISA.

mod aarch64;
mod description;
mod loongarch;
mod ppc;
mod riscv;
mod x86;

use emu::linux::Abi;
use emu::{Memory, Permissions, Registers};
use object::elf::SymbolOther;

use crate::value::Type;
pub use description::{Description, Exposed, Feature};

/// Registers are words of [`Registers`].
pub trait Debuggable: Abi {
    /// Where a call leaves the address to return to. Without one, it pushes that.
    const LINK: Option<u8>;
    const CHAIN: Chain;
    /// Where a system call leaves its result.
    const RESULT: u8;
    /// Where Go keeps the running goroutine.
    const GOROUTINE: u8;
    /// Other names for `pc`.
    const PC: &[&str] = &[];
    /// Whether a single in a float register has ones above it.
    const BOXES_SINGLES: bool = false;
    /// The mnemonic of a jump that changes no register.
    const JUMP: &str = "b";
    /// The shortest instruction that is illegal.
    const ILLEGAL: &[u8] = &[0; 4];
    /// What `info registers` shows after the general registers and `pc`.
    const SPECIAL: &[&str] = &[];
    /// Registers with the names of their bits from bit 0 up, where `-` has none. A number skips to that bit.
    /// In the name of a register, `#` is any digit.
    const FLAGS: &[(&str, &str)];
    /// As GDB calls it.
    const ARCHITECTURE: &str;

    /// The registers as GDB expects them.
    fn features() -> Vec<Feature>;

    /// What the instruction with this text leaves in a float or vector register, if it says.
    fn result_type(_text: &str) -> Option<Type> {
        None
    }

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

/// The bytes that `letter` stands for, where `letters` has those for 1, 2, 4 and 8.
fn sized(letter: char, letters: &str) -> Option<u8> {
    letters.find(letter).map(|log2| 1 << log2)
}

fn mnemonic(text: &str) -> &str {
    text.split_whitespace().next().unwrap_or_default()
}

/// The positions and the names in an entry of [`Debuggable::FLAGS`].
pub fn flags(names: &str) -> impl Iterator<Item = (u32, &str)> {
    let mut next = 0;
    names.split_whitespace().filter_map(move |name| {
        let bit = next;
        next = name.parse().unwrap_or(bit + 1);
        (name != "-" && name.parse::<u32>().is_err()).then_some((bit, name))
    })
}
