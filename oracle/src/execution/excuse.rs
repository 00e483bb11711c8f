//! Whether a difference follows from what the ISA permits, or from known faults.
//!
//! We run again with each set of choices, and follow which bits a known fault could have spoiled.

use std::sync::Arc;

use corpus::Outcome;
use corpus::case::Output;
use decoders::{Access, Data, Role};
use emu::{Behaviours, Choices, Effect, Isa, Machine, Step};
use rustc_hash::FxHashMap;

use super::difference::Difference;
use crate::known::{KnownFault, mnemonic};
use crate::process::Failure;

/// The most instructions that are followed, over the most runs.
const MAX_STEPS: usize = 1 << 22;
const MAX_PLANS: usize = 1024;

/// A set of positions in the list of faults. Those past its width share the last bit.
type Origins = u128;

pub struct Excuse {
    pub choices: Choices,
    pub faults: Vec<Arc<KnownFault>>,
}

/// The choices of one run: some hold throughout, and some at single steps, in order.
#[derive(Clone, Default, PartialEq)]
struct Plan {
    always: Choices,
    once: Vec<(usize, Choices)>,
}

impl Plan {
    fn at(&self, step: usize) -> Choices {
        self.once.iter().filter(|once| once.0 == step).fold(self.always, |all, once| all | once.1)
    }

    /// The plans with one more of the choices that this one `met`.
    fn successors<'a>(&'a self, met: &'a [(usize, Choices)]) -> impl Iterator<Item = Self> + 'a {
        let kinds = if self.once.is_empty() { met.iter().map(|met| met.1).collect() } else { Choices::empty() };
        let uniform = kinds.iter().map(|kind| Self { always: self.always | kind, once: Vec::new() });
        let later =
            met.iter().filter(|met| self.always.is_empty() && self.once.last().is_none_or(|last| met.0 >= last.0));
        let single =
            later.flat_map(|&(step, choices)| (choices - self.at(step)).into_iter().map(move |choice| (step, choice)));
        uniform.chain(single.map(|once| Self { always: self.always, once: [&self.once[..], &[once]].concat() }))
    }
}

/// `restart` makes the machine ready for the first instruction that may be at fault. Of the choices, only `allowed` are
/// tried.
pub fn find<I: Isa>(
    machine: &mut Machine<I>,
    mut restart: impl FnMut(&mut Machine<I>),
    theirs: &Result<Outcome, Failure>,
    faults: &[Arc<KnownFault>],
    allowed: Choices,
) -> Option<Excuse> {
    let (mut queue, mut next, mut step, mut budget) = (vec![Plan::default()], 0, Step::default(), 0..MAX_STEPS);
    while let Some(plan) = queue.get(next).cloned() {
        next += 1;
        restart(machine);
        let (mut taint, mut met) = (Taint::default(), Vec::new());
        let stop = budget.by_ref().enumerate().find_map(|(position, _)| {
            let stop = machine.step(plan.at(position), &mut step);
            met.extend(step.choices.intersects(allowed).then_some((position, step.choices & allowed)));
            taint.follow(&step, machine, faults);
            stop
        })?;
        let origins = match theirs {
            Ok(theirs) => {
                let regions = theirs.memory.iter().map(|(start, bytes)| *start..start + bytes.len() as u64);
                taint.explain(&Difference::between(&Outcome::of(machine, stop, regions), theirs))
            }
            Err(Failure::Crash(_)) => Some(taint.crash).filter(|&origins| origins != 0),
            Err(Failure::Hang) => Some(taint.hang).filter(|&origins| origins != 0),
        };
        if let Some(origins) = origins {
            let faults = faults.iter().enumerate().filter(|&(position, _)| origins & origin(position) != 0);
            let choices = plan.once.iter().fold(plan.always, |all, once| all | once.1);
            return Some(Excuse { choices, faults: faults.map(|(_, fault)| fault.clone()).collect() });
        }
        for successor in plan.successors(&met).take(MAX_PLANS - queue.len()) {
            if !queue.contains(&successor) {
                queue.push(successor);
            }
        }
    }
    None
}

fn origin(position: usize) -> Origins {
    1 << position.min(Origins::BITS as usize - 1)
}

/// What may differ, and because of which faults.
#[derive(Default)]
struct Taint {
    /// By word: the bits, and their origins.
    registers: FxHashMap<u8, (u64, Origins)>,
    memory: FxHashMap<u64, Origins>,
    /// Only the `pc` at a trap.
    pc: Origins,
    /// The oracle may have trapped where we did not, or gone on where we trapped.
    trap: Origins,
    /// It may have taken another path, or used another address.
    everything: Origins,
    crash: Origins,
    hang: Origins,
}

impl Taint {
    fn follow<I: Isa>(&mut self, step: &Step, machine: &Machine<I>, faults: &[Arc<KnownFault>]) {
        if !self.registers.is_empty() || !self.memory.is_empty() {
            self.propagate::<I>(step);
        }
        let name = step
            .insn
            .map_or_else(|| mnemonic::<I>(&machine.memory.bytes(step.pc, step.length)), |insn| insn.form.mnemonic);
        for (position, known) in
            faults.iter().enumerate().filter(|(_, known)| known.concerns(name, step.insn.as_ref(), step.behaviours))
        {
            for &output in &known.fault.differs {
                self.spoil(output, step, origin(position));
            }
        }
    }

    fn propagate<I: Isa>(&mut self, step: &Step) {
        let mut inputs = 0;
        for &effect in &step.effects {
            match effect {
                Effect::Read { word, mask } => {
                    let origins =
                        self.registers.get(&word).filter(|(bits, _)| bits & mask != 0).map_or(0, |spoiled| spoiled.1);
                    inputs |= origins;
                    self.everything |= if origins != 0 && steers::<I>(step, word) { origins } else { 0 };
                }
                Effect::Load { address, size } => {
                    inputs |= bytes(address, size).filter_map(|at| self.memory.get(&at)).fold(0, |all, one| all | one)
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

    fn spoil(&mut self, output: Output, step: &Step, origin: Origins) {
        match output {
            Output::Destination | Output::DestinationUpper => {
                for (word, width) in destinations(step) {
                    self.mark(
                        word,
                        if output == Output::Destination { !0 } else { u64::MAX.unbounded_shl(width) },
                        origin,
                    );
                }
            }
            Output::Register(register) => self.mark(register.word, register.mask, origin),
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
            Output::Validity | Output::Length | Output::Mnemonic | Output::Operands | Output::Encoding => {}
        }
    }

    fn mark(&mut self, word: u8, mask: u64, origins: Origins) {
        let spoiled = self.registers.entry(word).or_default();
        *spoiled = (spoiled.0 | mask, spoiled.1 | origins);
    }

    /// The faults that account for all of `difference`, if some do.
    fn explain(&self, difference: &Difference) -> Option<Origins> {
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

/// The words that the instruction names as results, each with the width of what it puts there.
pub fn destinations(step: &Step) -> impl Iterator<Item = (u8, u32)> {
    step.insn.into_iter().flat_map(|insn| insn.operands()).flat_map(|(operand, word)| {
        let (words, width) = match operand.role {
            Role::Register(access, _) if !access.contains(Access::WRITE) => (0, 0),
            Role::Register(_, Data::Float { bits }) => (1, bits.into()),
            Role::Register(_, Data::Pair) => (2, u64::BITS),
            Role::Register(..) => (1, if step.behaviours.contains(Behaviours::WIDTH_32) { 32 } else { u64::BITS }),
            _ => (0, 0),
        };
        (word as u8..).take(words).map(move |word| (word, width))
    })
}

/// Whether `word` decides where the instruction goes, what it accesses or whether it traps.
fn steers<I: Isa>(step: &Step, word: u8) -> bool {
    let operands = || step.insn.into_iter().flat_map(|insn| I::expand(&insn).operands());
    let mut roles = operands()
        .filter(|(operand, value)| matches!(operand.role, Role::Register(..)) && *value == i64::from(word))
        .peekable();
    let is_control_register = roles.peek().is_none() && operands().any(|(operand, _)| operand.role == Role::Mode);
    is_control_register
        || roles.any(|(operand, _)| matches!(operand.role, Role::Register(_, Data::Address { .. } | Data::Code)))
        || operands().any(|(operand, _)| operand.role == Role::Target)
}
