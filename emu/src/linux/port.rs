//! All that Linux does differently on an ISA.

use decoders::Insn;

use super::Frame;
use super::ending::Signal;
use crate::{Cpu, Isa};

pub trait Abi: Isa {
    const PORT: &Port;
    const STACK_POINTER: u8 = Self::PORT.stack_pointer;

    /// # Panics
    /// If there is no system call of this name.
    fn number(call: &str) -> u64 {
        (Self::PORT.numbers.number)(call).expect("every ISA has the call")
    }
}

/// Registers are words of [`crate::Registers`].
pub struct Port {
    /// As `uname` and Debian call it.
    pub(crate) machine: &'static str,
    pub(crate) is_big_endian: bool,
    /// `AT_HWCAP`, and whatever else the auxiliary vector says of the processor.
    pub(crate) auxiliary: &'static [(u64, u64)],
    pub(crate) stack_pointer: u8,
    pub(crate) thread_pointer: u8,
    /// Goes to a program's or a signal handler's entry, given `e_flags` and what was added to the file's addresses.
    pub(crate) enter: fn(cpu: &mut Cpu, entry: u64, flags: u32, bias: u64),

    pub(crate) numbers: Numbers,
    pub(crate) call_number: u8,
    pub(crate) call_arguments: [u8; 6],
    /// Of the instruction that makes a call, in bytes.
    pub(crate) call_length: u64,
    /// `pc` is past that instruction. A negative result is an error's number.
    pub(crate) give_result: fn(&mut Cpu, i64),
    pub(crate) layouts: Layouts,

    pub(crate) frame: Frame,
    pub(crate) misaligned_signal: Signal,
    /// How far past a breakpoint its signal leaves `pc`.
    pub(crate) breakpoint_length: u64,
    /// Whether it is atomic, or half of a pair that is.
    pub(crate) is_atomic: fn(&Insn) -> bool,
}

pub(crate) struct Numbers {
    pub name: fn(u64) -> Option<&'static str>,
    pub number: fn(&str) -> Option<u64>,
}

/// The numbers of an architecture of the `syscalls` crate.
macro_rules! numbers {
    ($architecture:ident) => {
        $crate::linux::Numbers {
            name: |number| Some(syscalls::$architecture::Sysno::new(number.try_into().ok()?)?.name()),
            number: |name| Some(name.parse::<syscalls::$architecture::Sysno>().ok()?.id() as u64),
        }
    };
}
pub(crate) use numbers;

/// Where the older ports differ from the kernel's `asm-generic`.
pub(crate) struct Layouts {
    /// `O_DIRECTORY`. `O_NOFOLLOW` is the next bit.
    pub open_directory: u32,
    /// Whether `struct stat` has a 64-bit count of links before the mode.
    pub has_wide_stat: bool,
    /// Of `struct epoll_event`.
    pub event_bytes: usize,
    /// Whether `struct sigaction` has `sa_restorer`.
    pub has_restorer: bool,
    /// Whether `clone` takes the thread pointer before the child's id.
    pub clones_backwards: bool,
    /// `TCGETS`, `TIOCGWINSZ`, `FIONREAD` and `FIONBIO`.
    pub requests: [u32; 4],
}

impl Layouts {
    pub const GENERIC: Self = Self {
        open_directory: 1 << 16,
        has_wide_stat: false,
        event_bytes: 16,
        has_restorer: false,
        clones_backwards: false,
        requests: [0x5401, 0x5413, 0x541b, 0x5421],
    };
}

impl Port {
    pub(crate) fn jump(cpu: &mut Cpu, entry: u64, _: u32, _: u64) {
        cpu.pc = entry;
    }
}
