//! Every end that the ISA permits: a run for each way of taking the choices that come up.

use std::collections::BTreeMap;

use emu::{Behaviours, Choices, Effect, Isa, Permissions, Step, Stop, Value};

use super::{Exporter, Final, LeftOut, Undefined, Values};
use crate::Setup;

const MAX_RUNS: usize = 256;
const MAX_INSTRUCTIONS: usize = 1 << 16;

/// Choices, by the number of the instruction that comes to them.
type Plan = BTreeMap<usize, Choices>;

impl<I: Isa> Exporter<I> {
    /// Ours is the first. Without an `end`, one instruction runs.
    pub(super) fn ends(&mut self, setup: &Setup, end: Option<u64>) -> Result<Vec<Final>, LeftOut> {
        let (mut plans, mut next, mut ends) = (vec![Plan::new()], 0, Vec::new());
        while let Some(plan) = plans.get(next).cloned() {
            next += 1;
            let (reached, met) = self.run(setup, end, &plan)?;
            ends.extend((!ends.contains(&reached)).then_some(reached));
            for (&number, &choices) in met.range(plan.last_key_value().map_or(0, |(&last, _)| last)..) {
                for choice in choices {
                    let mut further = plan.clone();
                    *further.entry(number).or_default() |= choice;
                    plans.extend((!plans.contains(&further)).then_some(further));
                    (plans.len() <= MAX_RUNS).ok_or("the ISA permits too many outcomes")?;
                }
            }
        }
        Ok(ends)
    }

    /// Also gives the choices that came up.
    fn run(&mut self, setup: &Setup, end: Option<u64>, plan: &Plan) -> Result<(Final, Plan), LeftOut> {
        let (machine, mut step, mut met, mut stored) = (&mut self.machine, Step::default(), Plan::new(), Vec::new());
        setup.load(setup.span(), machine);
        for number in 0..MAX_INSTRUCTIONS {
            let stop = machine.step(plan.get(&number).copied().unwrap_or_default(), &mut step);
            met.extend((!step.choices.is_empty()).then_some((number, step.choices)));
            for effect in &step.effects {
                if let Effect::Store { address, size } = *effect {
                    stored.push(address..address + size as u64);
                }
            }
            (!machine.open.is_used())
                .ok_or("it reads a value that is undefined, or differs from machine to machine")?;
            let trap = if let Some(Stop::Trap(trap)) = stop { Some(trap.name()) } else { None };
            // A long `rep` starts again as it would after an interrupt.
            let repeats = step.behaviours.contains(Behaviours::REPEATED) && machine.pc == step.pc;
            if trap.is_some() || end.map_or(!repeats, |end| machine.pc == end) {
                let is_code = |address| machine.memory.permissions(address).contains(Permissions::EXECUTE);
                if stored.iter().any(|bytes| is_code(bytes.start)) {
                    return Err("it stores into a page of code, and a machine may run the old bytes");
                }
                return Ok((Final { trap, ..self.changes(setup, stored.into_iter().flatten()) }, met));
            }
        }
        Err("it runs too long")
    }

    fn changes(&self, setup: &Setup, stored: impl Iterator<Item = u64>) -> Final {
        let (machine, open) = (&self.machine, &self.machine.open);
        let (mut regs, mut masks) = (vec![("pc", machine.pc.into())], Vec::new());
        for register in &self.registers {
            let [before, after] = [&*setup.registers, &machine.registers].map(|state| register.get(&state.0));
            let mask = register.gather(|word| open.mask(word)) & !Value::from(register.ones);
            regs.extend((before != after).then_some((register.name, after)));
            masks.extend((mask != 0).then_some((register.name, mask)));
        }
        let mut bytes: Vec<_> =
            open.bytes.iter().copied().filter(|&at| !machine.memory.permissions(at).is_empty()).collect();
        bytes.sort_unstable();
        bytes.dedup();
        let defined = stored.filter(|address| bytes.binary_search(address).is_err());
        let ram: BTreeMap<_, _> = defined.map(|address| (address, machine.memory.bytes(address, 1)[0])).collect();
        let undefined = Undefined { regs: Values(masks), ram: bytes };
        Final { trap: None, regs: Values(regs), ram: ram.into_iter().collect(), undefined }
    }
}
