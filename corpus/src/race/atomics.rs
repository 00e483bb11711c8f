//! What each ISA promises to threads.

use decoders::aarch64::Aarch64;
use decoders::loongarch::Loongarch64;
use decoders::ppc::Ppc;
use decoders::riscv::Riscv64;
use decoders::x86::X86_64;
use emu::{Behaviours, Effect, Isa, Step};

pub trait Atomics: Isa {
    /// On every machine, another thread's store to the aligned block of this size ends a reservation in it.
    const GRANULE: u64 = 1;

    /// Whether no other thread can come between the accesses of `step`. Where only loads and stores reach memory, an
    /// instruction that does both is an atomic.
    fn is_atomic(step: &Step) -> bool {
        step.effects.iter().any(|effect| matches!(effect, Effect::Load { .. }))
            && step.effects.iter().any(|effect| matches!(effect, Effect::Store { .. } | Effect::Touch { .. }))
    }
}

impl Atomics for Riscv64 {}

impl Atomics for Aarch64 {}

impl Atomics for X86_64 {
    fn is_atomic(step: &Step) -> bool {
        step.behaviours.contains(Behaviours::LOCKED) || step.insn.is_some_and(|insn| insn.form.mnemonic == "xchg")
    }
}

impl<const BIG: bool> Atomics for Ppc<BIG> {
    const GRANULE: u64 = 16;
}

impl Atomics for Loongarch64 {
    /// `sc.q` stores so much on the strength of an `ll.d`.
    const GRANULE: u64 = 16;
}
