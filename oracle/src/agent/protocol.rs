//! The batch format, which every executing oracle speaks.
//!
//! A request is a script of commands at the start of a buffer, with their data after it. The oracle runs it in place.
//! Over standard input goes a header of two words, the sizes of the request and of the reply, and then the request;
//! the header comes back with the reply. Where the buffer is shared memory, both sizes are zero.

use bitflags::Flags;
use emu::{PAGE, Stop, Trap};

/// The agent's first output. Whatever a command prints before it is ignored.
pub const GREETING: [u8; 8] = *b"\x7fisadiff";
pub const BUFFER_BYTES: usize = 32 << 20;
/// The first of the agent's variables is the address of the record that is running.
pub const CURRENT_RECORD: u64 = 0;
const SIGNAL_STACK_BYTES: u64 = 64 << 10;

/// Where an agent's parts lie in its address space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// A multiple of [`Self::CODE_BYTES`].
    pub code: u64,
}

impl Layout {
    /// Within a jump's reach of every generated program.
    pub const NEAR_ARENA: Self = Self { code: 0x18_0000 };
    /// A whole number of pages on every oracle.
    pub const CODE_BYTES: u64 = 4 * PAGE;

    /// The agent's variables, then its signal stack, then the buffer. It maps them itself: as a segment, they
    /// would make qemu-user reserve all that lies between them and the code.
    pub fn data(self) -> std::ops::Range<u64> {
        let start = self.code + (16 << 20);
        start..start + Self::CODE_BYTES + SIGNAL_STACK_BYTES + BUFFER_BYTES as u64
    }

    pub fn signal_stack(self) -> std::ops::Range<u64> {
        self.buffer() - SIGNAL_STACK_BYTES..self.buffer()
    }

    pub fn buffer(self) -> u64 {
        self.data().end - BUFFER_BYTES as u64
    }

    pub fn overlaps(self, range: &std::ops::Range<u64>) -> bool {
        range.start < self.data().end && self.code < range.end
    }
}

/// A command is eight words: one of these, and its arguments.
pub mod command {
    pub const WORDS: usize = 8;

    pub const END: u64 = 0;
    /// A system call's number and six arguments. The result replaces the number.
    pub const SYSCALL: u64 = 1;
    /// To, from and size, all multiples of eight.
    pub const COPY: u64 = 2;
    /// The same, for bytes that will be executed.
    pub const COPY_CODE: u64 = 3;
    /// The address of the first record. One whose kind is zero ends them.
    pub const RUN: u64 = 4;
}

/// A record is one execution: these words hold its input, and then its outcome.
pub mod record {
    use corpus::generate::Steering;

    use super::Kind;

    pub const KIND: usize = 0;
    /// Zero until it has run; then [`FINISHED`] or a signal.
    pub const STOP: usize = 1;
    /// Where an exact record starts, and where any record trapped.
    pub const PC: usize = 2;
    /// The address of the window; in an exact record, where it ends.
    pub const ADDRESS: usize = 3;
    /// The addresses of the window's contents, which follow the registers, and of the next record, which follows them.
    pub const WINDOW: usize = 4;
    pub const NEXT: usize = 5;
    /// The floats and their control words come last, and only where the kind asks for them.
    pub const REGISTERS: usize = 6;

    pub const FINISHED: u64 = 0x100;

    /// Before the window.
    #[inline]
    pub fn words<I: Steering>(kind: Kind) -> usize {
        REGISTERS + if kind.intersects(Kind::FLOATS) { I::WORDS } else { I::FLOATS.start.into() }
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Kind: u64 {
        /// The program leaves this pair of `Steering::SPARES` alone, and ends with a jump back to the agent.
        const SPARES_0 = 1;
        const SPARES_1 = 1 << 1;
        const SPARES_2 = 1 << 2;
        /// It may use every register. It is entered by returning from a signal, and ends in one.
        const EXACT = 1 << 3;
        const LOAD_FLOATS = 1 << 4;
        const STORE_FLOATS = 1 << 5;
        /// It must not find a reservation from an earlier record.
        const ATOMICS = 1 << 6;
        /// With the floats go the first, or the second, of `Harness::OPTIONS`.
        const OPTION_0 = 1 << 7;
        const OPTION_1 = 1 << 8;

        const FLOATS = Self::LOAD_FLOATS.bits() | Self::STORE_FLOATS.bits();
    }
}

/// Linux's signal for each trap, on all ISAs that we have.
const SIGNALS: [(Trap, u64); 6] = [
    (Trap::Illegal, 4),
    (Trap::Breakpoint, 5),
    (Trap::Misaligned, 7),
    (Trap::Arithmetic, 8),
    (Trap::Memory, 11),
    (Trap::Syscall, 31),
];

#[inline]
pub fn stop_code(stop: Stop) -> u64 {
    match stop {
        Stop::Trap(trap) => SIGNALS.iter().find(|(known, _)| *known == trap).map_or(0, |(_, signal)| *signal),
        Stop::End => record::FINISHED,
        Stop::Limit => 0,
    }
}

pub fn stop_from_code(code: u64) -> Option<Stop> {
    Trap::ALL.map(Stop::Trap).into_iter().chain([Stop::End]).find(|&stop| stop_code(stop) == code)
}

/// The constants of this file, as the agent's source uses them.
pub fn constants(layout: Layout) -> Vec<(String, u64)> {
    let fields = [
        ("KIND", record::KIND),
        ("STOP", record::STOP),
        ("PC", record::PC),
        ("ADDRESS", record::ADDRESS),
        ("WINDOW", record::WINDOW),
        ("NEXT", record::NEXT),
        ("REGISTERS", record::REGISTERS),
    ];
    let others = [
        ("GREETING", u64::from_le_bytes(GREETING)),
        ("VARIABLES", layout.data().start),
        ("DATA_BYTES", layout.data().end - layout.data().start),
        ("RECORD", CURRENT_RECORD),
        ("SIGNAL_STACK", layout.signal_stack().start),
        ("SIGNAL_STACK_BYTES", SIGNAL_STACK_BYTES),
        ("BUFFER", layout.buffer()),
        ("COMMAND_BYTES", 8 * command::WORDS as u64),
        ("DO_SYSCALL", command::SYSCALL),
        ("DO_COPY", command::COPY),
        ("DO_RUN", command::RUN),
        ("FINISHED", record::FINISHED),
        ("SIGNALS", SIGNALS.iter().map(|(_, signal)| 1 << signal).sum()),
    ];
    let kinds = Kind::FLAGS.iter().map(|flag| (format!("IS_{}", flag.name()), flag.value().bits()));
    let fields = fields.map(|(name, word)| (name, 8 * word as u64));
    fields.into_iter().chain(others).map(|(name, value)| (name.to_owned(), value)).chain(kinds).collect()
}
