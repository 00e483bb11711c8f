//! Watches programs and cases on our interpreter, for the [`Guide`].

use std::io;

use decoders::table::MAX_OPERANDS;
use decoders::{Access, Data, Insn, Role};
use emu::{Choices, Cpu, Effect, Machine, Permissions, Step, Stop};

use super::{ARENA, DATA_PAGES, Guide, Program, Recipe, Signs, Steering, stream};
use crate::Setup;

/// Of a longer run, only the start is watched.
const MAX_STEPS: usize = 256;
/// The words of the widest register.
const MAX_WORDS: usize = 4;
/// How often an operand is drawn to see whether the generator would ever give it some value.
const DRAWS: usize = 128;

/// An instruction, and what its registers held before it.
#[derive(Clone)]
pub struct Sample {
    pub(super) insn: Insn,
    /// By operand.
    pub(super) inputs: [[u64; MAX_WORDS]; MAX_OPERANDS],
    /// A bit for each operand whose value must not be copied: a case may name a system register that no program should.
    pub(super) barred: u8,
}

pub struct Scout<I> {
    machine: Machine<I>,
    window: Vec<u64>,
    step: Step,
    seen: Vec<(Signs, Sample)>,
}

impl<I: Steering> Scout<I> {
    pub fn new() -> io::Result<Self> {
        let mut machine = crate::machine::<I>()?;
        machine.memory.map(ARENA, Permissions::READ | Permissions::EXECUTE);
        machine.memory.map(DATA_PAGES, Permissions::READ | Permissions::WRITE);
        Ok(Self { machine, window: Vec::new(), step: Step::default(), seen: Vec::new() })
    }

    /// A guide that knows what `cases` do with the forms of `recipe`.
    pub fn guide(recipe: &Recipe, steers: bool, cases: impl IntoIterator<Item = Setup>) -> io::Result<Guide<Sample>> {
        let (mut scout, mut random) = (Self::new()?, stream(0, 0));
        let samples = cases.into_iter().map(|setup| {
            setup.load(setup.span(), &mut scout.machine);
            scout.follow(|_, _| false);
            let mut samples: Vec<_> = scout.seen.drain(..).map(|(_, sample)| sample).collect();
            samples.retain(|sample| recipe.row_of(sample.insn.form.id).is_some());
            for Sample { insn, barred, .. } in &mut samples {
                for (at, (operand, value)) in insn.operands().enumerate() {
                    let is_number = matches!(operand.role, Role::Immediate | Role::Mode);
                    *barred |= u8::from(is_number && (0..DRAWS).all(|_| operand.sample(&mut random) != value)) << at;
                }
            }
            samples
        });
        Ok(Guide::new(steers, I::forms().len(), samples))
    }

    /// Tells `guide` what `program` does on its first input, unless that is not compared: it uses an undefined value,
    /// or `is_withheld` says so of a step.
    pub fn watch(&mut self, program: &Program, guide: &mut Guide<Sample>, is_withheld: impl Fn(&Step, &Cpu) -> bool) {
        let machine = &mut self.machine;
        self.window.resize(program.window_words(), 0);
        program.idle_floats::<I>(&mut machine.registers);
        program.input::<I>(0, &mut machine.registers, &mut self.window);
        machine.memory.poke(program.address, &program.code);
        machine.memory.poke(program.window.start, bytemuck::cast_slice(&self.window));
        machine.stop_at(program.span().end);
        (machine.pc, machine.reservation, machine.executed) = (program.address, None, 0);
        machine.open.clear();
        self.follow(is_withheld);
        self.seen.drain(..).for_each(|(signs, sample)| guide.note(sample.insn.form.id, signs, || sample));
    }

    fn follow(&mut self, is_withheld: impl Fn(&Step, &Cpu) -> bool) {
        let (machine, step) = (&mut self.machine, &mut self.step);
        let mut before = machine.registers.0;
        for _ in 0..MAX_STEPS {
            let stop = machine.step(Choices::empty(), step);
            if machine.open.is_used() || is_withheld(step, machine) {
                return self.seen.clear();
            }
            if let Some(insn) = step.insn {
                let mut sample = Sample { insn, inputs: Default::default(), barred: 0 };
                for (input, &value) in sample.inputs.iter_mut().zip(&insn.values) {
                    *input = *before[I::word_of(value as u8).into()..].first_chunk().unwrap_or(&[0; _]);
                }
                self.seen.push((signs::<I>(&sample, step, stop, machine), sample));
            }
            if stop.is_some() {
                return;
            }
            for effect in &step.effects {
                if let Effect::Write { word, .. } = *effect {
                    before[usize::from(word)] = machine.registers[word];
                }
            }
        }
    }
}

/// `cpu` is the state after `step`.
fn signs<I: Steering>(Sample { insn, inputs, .. }: &Sample, step: &Step, stop: Option<Stop>, cpu: &Cpu) -> Signs {
    let sources = insn.operands().zip(inputs).filter_map(|((operand, value), input)| match operand.role {
        Role::Register(_, Data::Address { .. } | Data::Index | Data::Code) => None,
        Role::Register(access, _) if access != Access::WRITE && I::INTEGERS.contains(&(value as u8)) => Some(input[0]),
        _ => None,
    });
    let (mut signs, mut has_stored) = (Signs::of_behaviours(step.behaviours) | Signs::of_sources(sources), false);
    for &effect in &step.effects {
        match effect {
            Effect::Write { word, .. } if I::INTEGERS.contains(&word) || I::FLOATS.contains(&word) => {
                signs |= Signs::of_result(cpu.registers[word])
            }
            Effect::Accrue { raised: 1.., .. } => signs |= Signs::STICKY_FLAG,
            Effect::Store { .. } => has_stored = true,
            _ => {}
        }
    }
    let is_conditional = I::RESERVATIONS.iter().any(|pair| pair.1 == insn.form.id);
    match stop {
        Some(Stop::Trap(trap)) => signs | Signs::of_trap(trap),
        _ => signs | Signs::FAILED_CONDITIONAL_STORE.when(is_conditional && !has_stored),
    }
}
