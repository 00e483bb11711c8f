//! What must hold at the end of a case.

use emu::{Isa, Machine, Permissions, Register, Stop, Trap, Value};

use super::document::{Entry, Result};
use super::in_hex;
use super::read::{read_block, read_register};
use crate::Setup;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Expect {
    /// Any of these. Without one, the run must reach the end of the code.
    pub traps: Vec<Trap>,
    pub registers: Vec<ExpectedRegister>,
    pub memory: Vec<(u64, Vec<u8>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExpectedRegister {
    /// `None` is `pc`.
    pub register: Option<Register>,
    pub value: Value,
    /// The bits that are checked, if not all.
    pub mask: Option<Value>,
}

impl ExpectedRegister {
    pub fn name(&self) -> &'static str {
        self.register.map_or("pc", |register| register.name)
    }

    pub(super) fn read<I: Isa>(entry: Entry) -> Result<Self> {
        let register = (!entry.key.eq_ignore_ascii_case("pc")).then(|| read_register::<I>(entry)).transpose()?;
        let value_in =
            |entry: Entry| register.map_or_else(|| entry.word().map(Value::from), |register| entry.value_of(register));
        if !entry.is_table() {
            return Ok(Self { register, value: value_in(entry)?, mask: None });
        }
        let [value, mask] = entry.fields(["value", "mask"])?;
        let value = value_in(value.ok_or_else(|| entry.error("`value` is missing"))?)?;
        match mask.map(value_in).transpose()? {
            Some(Value::ZERO) => Err(entry.error("a mask of zero would check nothing")),
            mask => Ok(Self { register, value, mask }),
        }
    }

    /// What the machine holds, if the ISA does not permit the expected value there.
    fn miss<I: Isa>(&self, machine: &Machine<I>) -> Option<Value> {
        let (ours, mask) = (&machine.registers.0, self.mask.unwrap_or(Value::MAX));
        let Some(register) = self.register else {
            return Some(Value::from(machine.pc)).filter(|pc| (pc ^ self.value) & mask != 0);
        };
        let (found, mut wanted) = (register.get(ours), *ours);
        register.set(&mut wanted, self.value & mask | found & !mask);
        machine.open.registers.iter().for_each(|latitude| latitude.forgive(ours, &mut wanted));
        (register.get(&wanted) != found || self.value & mask & !register.most() != 0).then_some(found)
    }
}

impl Expect {
    pub(super) fn read<I: Isa>(table: Entry) -> Result<Self> {
        let [trap, regs, mem] = table.fields(["trap", "regs", "mem"])?;
        let [regs, mem] = [regs, mem].map(|table| table.map_or(Ok(Vec::new()), |table| table.entries()));
        Ok(Self {
            traps: read_traps(trap)?,
            registers: regs?.into_iter().map(ExpectedRegister::read::<I>).collect::<Result<_>>()?,
            memory: mem?.into_iter().map(read_block).collect::<Result<_>>()?,
        })
    }

    /// That a run of `setup` ends as it has on `machine`, in what it changed and in the `chosen` registers. Whatever
    /// the ISA leaves open is left out.
    pub fn of_run<I: Isa>(setup: &Setup, machine: &Machine<I>, stop: Stop, chosen: &[Register]) -> Self {
        let traps = match stop {
            // A machine may give either for a misaligned access.
            Stop::Trap(Trap::Misaligned) => vec![Trap::Misaligned, Trap::Memory],
            Stop::Trap(trap) => vec![trap],
            Stop::End | Stop::Limit => Vec::new(),
        };
        let (open, end) = (&machine.open, &machine.registers.0);
        if open.is_used() {
            return Self { traps, ..Self::default() };
        }
        let telling = I::own_registers().filter(|it| chosen.contains(it) || it.get(end) != it.get(&setup.registers.0));
        let expected = telling.filter_map(|register| {
            let (defined, most) = (register.gather(|word| !open.mask(word)), register.most());
            let (value, mask) = (register.get(end) & defined, (defined != most).then_some(defined));
            (defined != Value::from(register.ones)).then_some(ExpectedRegister {
                register: Some(register),
                value,
                mask,
            })
        });
        let pc = (stop != Stop::End).then(|| ExpectedRegister { register: None, value: machine.pc.into(), mask: None });
        let mut memory = Vec::new();
        for (start, bytes) in setup.advanced(machine).memory {
            let defined: Vec<_> = (start..).zip(bytes).filter(|(address, _)| !open.bytes.contains(address)).collect();
            let runs = defined.chunk_by(|a, b| a.0 + 1 == b.0);
            memory.extend(runs.map(|run| (run[0].0, run.iter().map(|&(_, byte)| byte).collect())));
        }
        Self { traps, registers: expected.chain(pc).collect(), memory }
    }

    pub fn failures<I: Isa>(&self, machine: &Machine<I>, stop: Stop) -> Vec<String> {
        let (mut failures, pc) = (Vec::new(), machine.pc);
        let wanted = name_traps(&self.traps).unwrap_or("the end of the code".into());
        match stop {
            Stop::Limit => {
                return vec![format!("it does not end: after {} instructions, pc is {pc:#x}", machine.executed)];
            }
            Stop::End if self.traps.is_empty() => {}
            Stop::Trap(trap) if self.traps.contains(&trap) => {}
            Stop::End => failures.push(format!("it reached the end of the code; expected {wanted}")),
            Stop::Trap(trap) => failures.push(format!("trap {} at {pc:#x}; expected {wanted}", trap.name())),
        }
        for expected in &self.registers {
            if let Some(found) = expected.miss(machine) {
                let part = expected.mask.map(|mask| format!(" in the bits {}", in_hex(mask, 1))).unwrap_or_default();
                let [found, value] = [found, expected.value].map(|value| in_hex(value, 1));
                failures.push(format!("{} is {found}; expected {value}{part}", expected.name()));
            }
        }
        for (address, bytes) in &self.memory {
            let mut found = vec![0; bytes.len()];
            machine.memory.peek(*address, &mut found);
            for offset in machine.open.bytes.iter().map(|open| open.wrapping_sub(*address) as usize) {
                found.get_mut(offset).into_iter().for_each(|found| *found = bytes[offset]);
            }
            if let Err(fault) = machine.memory.check(*address, bytes.len(), Permissions::READ) {
                failures.push(format!("memory at {:#x} is not mapped", fault.address));
            } else {
                failures.extend(memory_miss(*address, &found, bytes));
            }
        }
        failures
    }
}

pub(super) fn read_traps(list: Option<Entry>) -> Result<Vec<Trap>> {
    let read = |item: Entry| {
        let name = item.string()?.trim();
        let trap = Trap::ALL.into_iter().find(|trap| trap.name().eq_ignore_ascii_case(name));
        trap.ok_or_else(|| item.unknown("trap", name, Trap::ALL.map(Trap::name)))
    };
    match list.map(|list| (list, list.items())) {
        Some((list, items)) if items.is_empty() => Err(list.error("the list of traps is empty")),
        list => list.into_iter().flat_map(|(_, items)| items).map(read).collect(),
    }
}

pub(super) fn name_traps(traps: &[Trap]) -> Option<String> {
    let names: Vec<_> = traps.iter().map(|trap| trap.name()).collect();
    (!names.is_empty()).then(|| format!("the trap {}", names.join(" or ")))
}

pub(super) fn memory_miss(address: u64, found: &[u8], wanted: &[u8]) -> Option<String> {
    let first = found.iter().zip(wanted).position(|(found, wanted)| found != wanted)?;
    let start = first - first % 16;
    let [found, wanted] = [found, wanted].map(|all| hex::encode(&all[start..all.len().min(start + 16)]));
    Some(format!("memory at {:#x} is {found}; expected {wanted}", address + start as u64))
}
