//! Follows the bits that known faults may have spoiled through a run.

use std::sync::Arc;

use corpus::Setup;
use corpus::case::Output;
use corpus::generate::{Quirks, Steering};
use decoders::{Access, Data, Form, Insn, Operand, Role};
use emu::{Behaviours, Choices, Effect, Machine, Step, Stop};
use rustc_hash::FxHashMap;

use super::difference::Difference;
use crate::known::{KnownFault, mnemonic};

/// A set of positions in the list of faults. Those past its width share the last bit.
pub type Origins = u128;

pub fn positions(origins: Origins) -> impl Iterator<Item = usize> {
    let rest = std::iter::successors(Some(origins), |rest| Some(rest & rest.wrapping_sub(1)));
    rest.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

fn origin(position: usize) -> Origins {
    1 << position.min(Origins::BITS as usize - 1)
}

/// What may differ, and because of which faults.
#[derive(Default)]
pub struct Taint {
    /// By word: the bits, and their origins.
    registers: FxHashMap<u8, (u64, Origins)>,
    memory: FxHashMap<u64, Origins>,
    /// Only the `pc` at a trap.
    pc: Origins,
    /// The oracle may have trapped where we did not, or gone on where we trapped.
    trap: Origins,
    /// It may have taken another path, or used another address.
    everything: Origins,
    pub crash: Origins,
    pub hang: Origins,
}

impl Taint {
    /// What is spoiled on every input of the program in `setup` that reaches its end. That is known only if it has no
    /// jump, and nothing spoiled goes to memory. It spares most executions a run of their own.
    pub fn certain<I: Steering>(setup: &Setup, machine: &mut Machine<I>, faults: &[Arc<KnownFault>]) -> Option<Self> {
        let (mut taint, mut step) = (Self::default(), Step::default());
        setup.load(setup.span(), machine);
        loop {
            let stop = machine.step(Choices::empty(), &mut step);
            let jumps = jumps::<I>(step.insn?.form);
            // Only the faults apply whose conditions hold on every input.
            step.behaviours =
                Behaviours::of_encoding::<I>(step.insn.as_ref(), &machine.memory.bytes(step.pc, step.length));
            taint.follow(&step, machine, faults);
            match stop {
                _ if jumps || !taint.memory.is_empty() || taint.everything != 0 => return None,
                Some(stop) => return (stop == Stop::End).then_some(taint),
                None => {}
            }
        }
    }

    pub fn follow<I: Steering>(&mut self, step: &Step, machine: &Machine<I>, faults: &[Arc<KnownFault>]) {
        if !self.registers.is_empty() || !self.memory.is_empty() {
            self.propagate::<I>(step);
        }
        let name = || mnemonic::<I>(&machine.memory.bytes(step.pc, step.length));
        for (position, known) in faults.iter().enumerate() {
            if known.concerns(step.insn.as_ref(), name, step.behaviours) {
                known.fault.differs.iter().for_each(|&output| self.spoil::<I>(output, step, origin(position)));
            }
        }
    }

    fn propagate<I: Steering>(&mut self, step: &Step) {
        let mut inputs = 0;
        for &effect in &step.effects {
            match effect {
                Effect::Read { word, mask } => {
                    let origins =
                        self.registers.get(&word).filter(|(bits, _)| bits & mask != 0).map_or(0, |spoiled| spoiled.1);
                    inputs |= origins;
                    self.everything |= if origins != 0 && steers::<I>(step, Some(word)) { origins } else { 0 };
                }
                Effect::Load { address, size } => {
                    let origins =
                        bytes(address, size).filter_map(|at| self.memory.get(&at)).fold(0, |all, one| all | one);
                    inputs |= origins;
                    self.everything |= if origins != 0 && steers::<I>(step, None) { origins } else { 0 };
                }
                _ => {}
            }
        }
        for &effect in &step.effects {
            match effect {
                Effect::Write { word, mask } | Effect::Accrue { word, mask, .. } if inputs != 0 => {
                    self.mark(word, mask, inputs)
                }
                Effect::Write { word, mask } => {
                    if let Some((bits, origins)) = self.registers.get_mut(&word) {
                        *bits &= !mask;
                        *origins *= Origins::from(*bits != 0);
                    }
                }
                Effect::Store { address, size } if inputs != 0 => {
                    self.memory.extend(bytes(address, size).map(|at| (at, inputs)))
                }
                Effect::Store { address, size } => bytes(address, size).for_each(|at| _ = self.memory.remove(&at)),
                _ => {}
            }
        }
    }

    fn spoil<I: Steering>(&mut self, output: Output, step: &Step, origin: Origins) {
        match output {
            Output::Destination | Output::DestinationUpper => {
                for (word, width) in destinations::<I>(step) {
                    self.mark(
                        word,
                        if output == Output::Destination { !0 } else { u64::MAX.unbounded_shl(width) },
                        origin,
                    );
                }
            }
            Output::Register(register) => register.parts().for_each(|(word, mask)| self.mark(word, mask, origin)),
            Output::Memory => {
                for &effect in &step.effects {
                    if let Effect::Store { address, size } | Effect::Touch { address, size } = effect {
                        bytes(address, size).for_each(|at| *self.memory.entry(at).or_default() |= origin);
                    }
                }
            }
            Output::Pc if step.behaviours.contains(Behaviours::TRAP) => self.pc |= origin,
            Output::Pc | Output::Trap => self.trap |= origin,
            Output::Crash => self.crash |= origin,
            Output::Hang => self.hang |= origin,
            Output::Anything => {
                [&mut self.everything, &mut self.crash, &mut self.hang].into_iter().for_each(|it| *it |= origin)
            }
            Output::Validity | Output::Length | Output::Mnemonic | Output::Operands | Output::Encoding => {}
        }
    }

    fn mark(&mut self, word: u8, mask: u64, origins: Origins) {
        let spoiled = self.registers.entry(word).or_default();
        *spoiled = (spoiled.0 | mask, spoiled.1 | origins);
    }

    /// The faults that account for all of `difference`, if some do.
    pub fn explain(&self, difference: &Difference) -> Option<Origins> {
        let some = |origins: Origins| (origins != 0).then_some(origins);
        let register = |&(word, bits): &(u8, u64)| {
            self.registers.get(&word).filter(|(spoiled, _)| bits & !spoiled == 0).map(|spoiled| spoiled.1)
        };
        let parts = (difference.registers.iter().map(register))
            .chain(difference.memory.iter().map(|address| self.memory.get(address).copied()))
            .chain(difference.pc.then(|| some(self.pc)))
            .chain(difference.stop.then_some(None));
        let precisely = parts.into_iter().try_fold(0, |all, origins| Some(all | origins?));
        precisely.or(some(self.trap).filter(|_| difference.stop || difference.pc)).or(some(self.everything))
    }
}

fn bytes(address: u64, size: usize) -> impl Iterator<Item = u64> {
    (0..size as u64).map(move |offset| address.wrapping_add(offset))
}

/// The words of the registers that hold the instruction's results, each with the width of what it puts there.
pub fn destinations<I: Steering>(step: &Step) -> Vec<(u8, u32)> {
    let (mut found, mut moved) = (Vec::new(), Vec::new());
    for (operand, word) in operands::<I>(step.insn) {
        match operand.role {
            Role::Register(access, _) if !access.contains(Access::WRITE) => {}
            Role::Register(_, Data::Address { .. }) => moved.push(word),
            Role::Register(_, Data::Pair) => found.extend([(word, u64::BITS), (word + 1, u64::BITS)]),
            Role::Register(_, Data::Float { bits })
                if I::SCALARS_ARE_LOW && (I::VECTOR_WORDS == 1 || I::FLOATS.contains(&word)) =>
            {
                found.push((word, bits.into()));
            }
            Role::Register(..) if I::FLOATS.contains(&word) => {
                found.extend((word..word + I::VECTOR_WORDS).map(|word| (word, u64::BITS)));
            }
            // An MMX register is the low part of a float.
            Role::Register(_, Data::Vector { float_bits: ..=64 }) => found.extend([(word, u64::BITS), (word + 1, 0)]),
            Role::Register(..) if I::INTEGERS.contains(&word) => {
                found.push((word, if step.behaviours.contains(Behaviours::WIDTH_32) { 32 } else { u64::BITS }));
            }
            _ => {}
        }
    }
    // Those of a list or of a stack have no operand each.
    for &effect in &step.effects {
        if let Effect::Write { word, .. } = effect
            && holds_data::<I>(word)
            && !moved.contains(&word)
            && found.iter().all(|known| known.0 != word)
        {
            found.push((word, u64::BITS));
        }
    }
    found
}

pub fn jumps<I: Steering>(form: &Form) -> bool {
    form.operands.iter().any(|operand| matches!(operand.role, Role::Target | Role::Register(_, Data::Code)))
        || I::quirks(form).contains(Quirks::JUMPS_THROUGH_MEMORY)
}

/// Whether `word` is no flag and no control word.
pub fn holds_data<I: Steering>(word: u8) -> bool {
    let is_float = || I::registers().iter().any(|register| register.is_float && register.mask_in(word) != 0);
    I::INTEGERS.contains(&word) || I::FLOATS.contains(&word) || word >= I::FLOATS.end && is_float()
}

/// The named and the implied, each with its word if it is a register.
fn operands<I: Steering>(insn: Option<Insn>) -> impl Iterator<Item = (&'static Operand, u8)> {
    let implied = |insn: Insn| insn.form.implied.iter().map(|operand| (operand, operand.bias));
    insn.into_iter()
        .flat_map(move |insn| insn.operands().chain(implied(insn)))
        .map(|(operand, value)| (operand, I::word_of(value as u8)))
}

/// Whether an input may decide where the instruction goes, what it accesses or whether it traps. `None` is memory.
fn steers<I: Steering>(step: &Step, input: Option<u8>) -> bool {
    let sensitive = Quirks::SENSITIVE | Quirks::PICKY | Quirks::JUMPS_THROUGH_MEMORY;
    let decides = |(operand, word): (&Operand, u8)| match operand.role {
        Role::Register(_, Data::Address { bytes: 1.., .. } | Data::Index | Data::Code) => Some(word) == input,
        role => role == Role::Target,
    };
    step.insn.is_some_and(|insn| I::quirks(insn.form).intersects(sensitive))
        || input.is_some_and(|word| word >= I::FLOATS.end && !holds_data::<I>(word))
        || operands::<I>(step.insn.map(|insn| I::expand(&insn))).any(decides)
}
