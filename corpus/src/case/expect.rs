//! What must hold at the end of a case.

use emu::{Isa, Machine, Permissions, Register, Stop, Trap};

use super::document::{Entry, Result};
use super::read::{read_block, read_register};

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
    pub value: u64,
    pub mask: u64,
}

impl ExpectedRegister {
    pub fn name(&self) -> &'static str {
        self.register.map_or("pc", |register| register.name)
    }

    fn read<I: Isa>(entry: Entry) -> Result<Self> {
        let register = (!entry.key.eq_ignore_ascii_case("pc")).then(|| read_register::<I>(entry)).transpose()?;
        let value_in = |entry: Entry| register.map_or_else(|| entry.word(), |register| entry.value_of(register));
        if !entry.is_table() {
            return Ok(Self { register, value: value_in(entry)?, mask: !0 });
        }
        let [value, mask] = entry.fields(["value", "mask"])?;
        let value = value_in(value.ok_or_else(|| entry.error("`value` is missing"))?)?;
        match mask.map_or(Ok(!0), |mask| mask.word())? {
            0 => Err(entry.error("a mask of zero would check nothing")),
            mask => Ok(Self { register, value, mask }),
        }
    }
}

impl Expect {
    pub(super) fn read<I: Isa>(table: Entry) -> Result<Self> {
        let [trap, regs, mem] = table.fields(["trap", "regs", "mem"])?;
        let read_trap = |item: Entry| {
            let name = item.string()?.trim();
            let trap = Trap::ALL.into_iter().find(|trap| trap.name().eq_ignore_ascii_case(name));
            trap.ok_or_else(|| item.unknown("trap", name, Trap::ALL.map(Trap::name)))
        };
        let traps = trap.iter().flat_map(Entry::items).map(read_trap).collect::<Result<Vec<_>>>()?;
        if let Some(trap) = trap.filter(|_| traps.is_empty()) {
            return Err(trap.error("the list of traps is empty"));
        }
        let [regs, mem] = [regs, mem].map(|table| table.map_or(Ok(Vec::new()), |table| table.entries()));
        Ok(Self {
            traps,
            registers: regs?.into_iter().map(ExpectedRegister::read::<I>).collect::<Result<_>>()?,
            memory: mem?.into_iter().map(read_block).collect::<Result<_>>()?,
        })
    }

    pub fn failures<I: Isa>(&self, machine: &Machine<I>, stop: Stop) -> Vec<String> {
        let (mut failures, pc) = (Vec::new(), machine.pc);
        let wanted = match &self.traps[..] {
            [] => "the end of the code".into(),
            traps => format!("the trap {}", traps.iter().map(|trap| trap.name()).collect::<Vec<_>>().join(" or ")),
        };
        match stop {
            Stop::Limit => {
                return vec![format!("it does not end: after {} instructions, pc is {pc:#x}", machine.executed)];
            }
            Stop::End if self.traps.is_empty() => {}
            Stop::Trap(trap) if self.traps.contains(&trap) => {}
            Stop::End => failures.push(format!("it reached the end of the code; expected {wanted}")),
            Stop::Trap(trap) => failures.push(format!("trap {} at {pc:#x}; expected {wanted}", trap.name())),
        }
        for expected @ ExpectedRegister { register, value, mask } in &self.registers {
            let found = register.map_or(pc, |register| register.extract(machine.registers[register.word]));
            if (found ^ value) & mask != 0 {
                let part = if *mask == !0 { String::new() } else { format!(" in the bits {mask:#x}") };
                failures.push(format!("{} is {found:#x}; expected {value:#x}{part}", expected.name()));
            }
        }
        for (address, bytes) in &self.memory {
            let mut found = vec![0; bytes.len()];
            machine.memory.peek(*address, &mut found);
            if let Err(fault) = machine.memory.check(*address, bytes.len(), Permissions::READ) {
                failures.push(format!("memory at {:#x} is not mapped", fault.address));
            } else if let Some(first) = found.iter().zip(bytes).position(|(found, wanted)| found != wanted) {
                let start = first - first % 16;
                let [found, wanted] = [&found, bytes].map(|all| hex::encode(&all[start..all.len().min(start + 16)]));
                failures.push(format!("memory at {:#x} is {found}; expected {wanted}", address + start as u64));
            }
        }
        failures
    }
}
