//! The machine as an instruction's meaning sees it, and the macro that meanings are written in.

use bytemuck::Pod;

use super::{Behaviours, Choices, Cpu, Effect, Extra, Input, Latitude, Reservation, Trap, UNUSED};
use crate::float::Quiet;

/// An instruction does not go on to the next. The hart keeps the reason: a [`Flow`] that carried one would be packed
/// into an integer, and cost every handler some work to unpack.
pub struct Leave;

pub type Flow<T = ()> = Result<T, Leave>;

/// A meaning changes state only after its last chance to fail. That makes traps precise and a retry safe.
pub trait Hart {
    /// In a hot kind, the value of [`Isa::SIGNATURE_BITS`](crate::Isa::SIGNATURE_BITS); otherwise zero.
    const SIGNATURE: u64 = 0;

    fn input(&self, input: Input) -> u64;
    fn imm(&self) -> u64;
    fn extra(&self) -> &Extra;
    fn pc(&self) -> u64;
    fn next_pc(&self) -> u64;
    /// Some bits of a register that is not an operand.
    fn read(&self, word: u8, mask: u64) -> u64;
    /// For control registers: the fast path does it only if nothing changes, since a change may outdate [`Quiet`].
    fn write(&mut self, word: u8, mask: u64, bits: u64) -> Flow;
    /// Writes a word that [`Op`](super::Op) declares, or that is never a destination.
    fn put(&mut self, word: u8, value: u64);
    /// Sets `raised` among the sticky flags in `mask`.
    fn accrue(&mut self, word: u8, mask: u64, raised: u64);
    /// Reads words in a row.
    fn vector<const N: usize>(&self, word: u8) -> [u64; N];
    /// Writes words in a row, as [`Self::put`] does.
    fn set_vector<const N: usize>(&mut self, word: u8, value: [u64; N]);
    /// One of the interpreter's own words. Nothing is observed: a meaning [records](Self::record) what it stands for.
    fn hidden(&self, word: u8) -> u64;
    fn set_hidden(&mut self, word: u8, value: u64);
    /// The word that an operand names.
    fn word(&self, input: Input) -> u8;

    fn set(&mut self, value: u64) -> Flow;
    fn set_float(&mut self, bits: u64) -> Flow;
    fn load<T: Pod>(&mut self, address: u64) -> Flow<T>;
    fn store<T: Pod>(&mut self, address: u64, value: T) -> Flow;

    /// Loads the first `size` bytes of a `T`, for a size that is not a constant. The others are junk.
    fn load_part<T: Pod>(&mut self, address: u64, size: usize) -> Flow<T>;
    /// Stores the first `size` bytes of `value`.
    fn store_part<const N: usize>(&mut self, address: u64, size: usize, value: [u64; N]) -> Flow;

    /// Goes to `pc + imm` if `taken`.
    fn branch(&mut self, taken: bool) -> Flow;
    /// Goes to `pc + imm`.
    fn go(&mut self) -> Flow;
    /// Does `first`, and goes to `target`. The fast path gives up, if it must, before `first`.
    fn jump(&mut self, target: u64, first: impl FnOnce(&mut Self) -> Flow) -> Flow;
    /// Sets the destination to the next instruction's address.
    fn link(&mut self) -> Flow;

    /// Instructions completed before this one.
    fn executed(&self) -> u64;
    fn reservation(&mut self) -> &mut Option<Reservation>;
    fn trap<T>(&mut self, trap: Trap) -> Flow<T>;

    /// The general machine, for whatever is rare. The fast path retries there.
    fn general(&mut self) -> Flow<&mut Cpu>;
    /// On the fast path, what the host's FPU may do.
    fn quiet(&self) -> Option<&Quiet>;

    /// See [`Cpu::tracks_open`].
    fn tracks_open(&self) -> bool;

    fn note(&self, behaviours: Behaviours);
    fn record(&self, effect: Effect);
    /// Whether to do what `choice` permits.
    fn chooses(&self, choice: Choices) -> bool;

    #[inline(always)]
    fn is_fast(&self) -> bool {
        self.quiet().is_some()
    }

    #[inline(always)]
    fn note_if(&self, holds: bool, behaviours: Behaviours) {
        self.note(if holds { behaviours } else { Behaviours::empty() });
    }

    /// Comes before the writes of a meaning that leaves bits open, which only the general machine can note.
    #[inline(always)]
    fn will_leave_open(&mut self) -> Flow {
        if self.is_fast() && self.tracks_open() { Err(Leave) } else { Ok(()) }
    }

    /// Leaves open some bits that have just been written, after [`Self::will_leave_open`].
    #[inline(always)]
    fn leave_undefined(&mut self, word: u8, mask: u64) {
        if let (true, Ok(cpu)) = (word != UNUSED, self.general()) {
            cpu.leave_open(Latitude::undefined(word, mask));
        }
    }

    #[inline(always)]
    fn link_and_branch(&mut self) -> Flow {
        self.link()?;
        self.go()
    }

    #[inline(always)]
    fn link_and_jump(&mut self, target: u64) -> Flow {
        self.jump(target, Self::link)
    }

    #[inline(always)]
    fn a(&self) -> u64 {
        self.input(Input::A)
    }

    #[inline(always)]
    fn b(&self) -> u64 {
        self.input(Input::B)
    }

    #[inline(always)]
    fn c(&self) -> u64 {
        self.input(Input::C)
    }

    /// The low half of a word as a float, and its upper half. The fast path keeps the two apart, since a move between
    /// the host's integer and float registers takes longer than a multiplication.
    #[inline(always)]
    fn single(&self, input: Input) -> (f32, u32) {
        let word = self.input(input);
        (f32::from_bits(word as u32), (word >> 32) as u32)
    }

    #[inline(always)]
    fn set_single(&mut self, value: f32, upper: u32) -> Flow {
        self.set_float(u64::from(value.to_bits()) | u64::from(upper) << 32)
    }

    #[inline(always)]
    fn nothing(&self) -> Flow {
        Ok(())
    }
}

pub trait Meaning {
    const FORM: decoders::FormId;
    /// Whether it is so long that the compiler would not inline it into a pair by itself.
    const IS_LONG: bool = false;

    fn run(hart: &mut impl Hart) -> Flow;
}

/// Gives rows their meanings. Rows that differ only in a type share one, in which the type is `T`.
///
/// ```text
/// meanings! { Riscv64, hart;
///     Sub => hart.set(hart.a().wrapping_sub(hart.b()));
///     Lb<i8> Lh<i16> => load::<T>(hart);
/// }
/// ```
macro_rules! meanings {
    ($isa:ty, $hart:ident; $($($name:ident $(<$type:ty>)?)+ => $body:expr;)*) => {
        /// A type for each meaning, from which its handlers are instantiated.
        pub(super) mod meaning {
            $($(pub struct $name;)+)*
        }

        $($(impl $crate::machine::Meaning for meaning::$name {
            const FORM: decoders::FormId = decoders::FormId(op::$name.0);

            #[inline(always)]
            fn run($hart: &mut impl $crate::machine::Hart) -> $crate::machine::Flow {
                $(type T = $type;)?
                $body
            }
        })+)*

        pub(super) const ROWS: &[$crate::dispatch::Row] = &[$($($crate::dispatch::Row::of::<$isa, meaning::$name>(),)+)*];
    };
}
pub(crate) use meanings;
