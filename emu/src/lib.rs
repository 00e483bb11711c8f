//! Fast, observable interpreters.
//!
//! An ISA implements [`Isa`] in a folder that mirrors its tables in `decoders`. Each instruction's meaning is written
//! once, against the `Hart` trait, and built twice: into the handlers of `dispatch`, which [`Machine::run`] chains,
//! and for the general [`Cpu`], which can do everything and tell what it did.
//!
//! ```
//! use isadiff_emu::{Machine, Permissions, Stop};
//!
//! let mut machine = Machine::<decoders::riscv::Riscv64>::new(1 << 20)?;
//! machine.memory.map(0x1000..0x2000, Permissions::READ | Permissions::EXECUTE);
//! machine.memory.poke(0x1000, &0x0050_0513_u32.to_le_bytes()); // li a0, 5
//! machine.pc = 0x1000;
//! machine.stop_at(0x1004);
//! assert_eq!((machine.run(100), machine.registers[10]), (Stop::End, 5));
//! # Ok::<(), std::io::Error>(())
//! ```

pub mod aarch64;
mod chaos;
pub mod crypto;
mod dispatch;
pub mod float;
pub mod host;
pub mod lanes;
pub mod linux;
pub mod loongarch;
mod machine;
mod memory;
pub mod ppc;
pub mod riscv;
pub mod trace;
pub mod wasm;
pub mod x86;

use decoders::{Insn, Syntax};

pub use chaos::Chaos;
pub use dispatch::Dispatch;
pub use machine::{
    Behaviours, Breakpoints, Choices, Cpu, Effect, FlagFlow, Latitude, Machine, Op, Open, Register, Registers,
    Reservation, Stack, Step, Stop, Trap, Value,
};
pub use memory::{Fault, Memory, PAGE, Permissions, Snapshot};

/// What the shared machine needs to know of an ISA.
pub trait Isa: Syntax {
    /// How many words of [`Registers`] a program can see. The interpreter's own follow them.
    const WORDS: usize;
    /// The word that always reads as zero.
    const ZERO: Option<u8>;
    /// Whether its meanings read `Hart::extra`. Traces are smaller if not.
    const USES_EXTRA: bool = true;
    /// The bits of the first word of `Hart::extra` that a hot kind is for, and so has as the constant `Hart::SIGNATURE`.
    const SIGNATURE_BITS: u64 = 0;

    /// Every register by its usual name. A view comes after the registers that it overlaps.
    fn registers() -> &'static [Register];

    /// The register with this name, in any letter case.
    fn register(name: &str) -> Option<Register>;

    /// The registers that are not just views of others. Each bit of the state is in one.
    fn own_registers() -> impl Iterator<Item = Register> {
        let mut covered = Registers([0; _]);
        Self::registers().iter().copied().filter(move |register| {
            let is_new = register.parts().all(|(word, mask)| covered[word] & mask == 0);
            register.parts().for_each(|(word, mask)| covered[word] |= mask);
            is_new
        })
    }

    /// The narrowest registers that hold these bits of these words.
    fn registers_holding(bits: impl Iterator<Item = (u8, u64)> + Clone) -> Vec<Register> {
        Register::holding(Self::registers(), bits)
    }

    /// The part of a vector outside which `value` is zero, if that has a name: `xmm0` for `ymm0`.
    fn shortened(register: Register, value: Value) -> Register {
        let views = Self::registers().iter().copied().filter(|view| view.word == register.word && view.stack.is_none());
        let fitting = views.filter(|view| view.words > 1 && value & !view.most() == 0);
        fitting.min_by_key(|view| view.words).filter(|view| view.words < register.words).unwrap_or(register)
    }

    /// The first word of the register that an operand numbers. The two differ where the generator's sets, which end at
    /// 128, could not otherwise hold every register.
    #[inline]
    fn word_of(number: u8) -> u8 {
        number
    }

    /// The registers of a new Linux process.
    fn reset() -> Registers;

    fn lower(insn: &Insn) -> Op;

    /// What `insn` shows by itself, beyond what the roles of its operands do.
    fn behaviours(_: &Insn) -> Behaviours {
        Behaviours::empty()
    }

    /// What the way that an instruction is encoded in `bytes` shows.
    #[inline]
    fn encoding_behaviours(_: Option<&Insn>, _bytes: &[u8]) -> Behaviours {
        Behaviours::empty()
    }

    /// What bytes that are no instruction raise.
    fn trap_for_invalid(_: &[u8], _: &Cpu) -> Trap {
        Trap::Illegal
    }

    /// Before instructions run, moves state into the hidden words that they keep it in, such as lazy flags.
    #[inline]
    fn unpack(_: &mut Cpu) {}

    /// Moves it back, for all to see.
    #[inline]
    fn pack(_: &mut Cpu) {}

    /// Lets a trace skip the writes of hidden words that it will replace before anything can see them.
    const FLAG_FLOW: Option<fn(&Op) -> FlagFlow> = None;

    fn dispatch() -> &'static Dispatch;

    /// Whether the sticky inexact flag is set, after which most float operations cannot change any flag.
    fn is_inexact(registers: &Registers) -> bool;

    /// Writes a completed step as the ISA's reference simulator logs it, where there is such a custom.
    const COMMIT_LOG: Option<fn(&Step, &Cpu, &mut String)> = None;
}
