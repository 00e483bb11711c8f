//! Tests that other emulators can run without our harness, in the style of SingleStepTests. `docs/export.md` defines
//! the format.

mod ends;
mod single;

use std::io;

use emu::{Isa, Machine, Permissions, Value};
use serde::{Serialize, Serializer};

pub use single::Singles;

use crate::case::Patience;
use crate::{Case, Setup};

/// Why there is no test of something.
pub type LeftOut = &'static str;

#[derive(Serialize)]
pub struct Test {
    name: String,
    bytes: Vec<u8>,
    /// Without it, the test is one instruction.
    #[serde(skip_serializing_if = "Option::is_none")]
    end: Option<String>,
    initial: Initial,
    r#final: Final,
    /// The other ends that the ISA permits.
    alternatives: Vec<Final>,
}

#[derive(Serialize)]
struct Initial {
    regs: Values,
    ram: Vec<(u64, u8)>,
    /// Address, size and permissions.
    mapped: Vec<(u64, u64, String)>,
}

/// What has changed.
#[derive(Clone, PartialEq, Serialize)]
struct Final {
    trap: Option<&'static str>,
    regs: Values,
    ram: Vec<(u64, u8)>,
    undefined: Undefined,
}

#[derive(Clone, PartialEq, Serialize)]
struct Undefined {
    /// Masks.
    regs: Values,
    ram: Vec<u64>,
}

/// By register. They are strings, since many readers of JSON keep only 53 bits of a number.
#[derive(Clone, PartialEq)]
struct Values(Vec<(&'static str, Value)>);

impl Serialize for Values {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, format!("{value:#x}"))))
    }
}

pub struct Exporter<I> {
    machine: Machine<I>,
    registers: Vec<emu::Register>,
}

impl<I: Isa> Exporter<I> {
    pub fn new() -> io::Result<Self> {
        // A register that is always zero has no bits.
        Ok(Self { machine: crate::machine()?, registers: I::own_registers().filter(|it| it.mask != 0).collect() })
    }

    pub fn case(&mut self, name: String, case: &Case) -> Result<Test, LeftOut> {
        case.setup.load(case.setup.span(), &mut self.machine);
        let stop = Patience::BRIEF.run(&mut self.machine, Machine::run);
        case.failures(&self.machine, stop).is_empty().ok_or("it fails on our interpreter")?;
        let mut test = self.test(name, &case.setup, Some(case.setup.span().end))?;
        // A case may know of more traps than our interpreter can be made to take.
        for trap in case.expect.traps.iter().filter(|_| case.expected_failure.is_none()) {
            let other = Final { trap: Some(trap.name()), ..test.r#final.clone() };
            test.alternatives.extend((other != test.r#final && !test.alternatives.contains(&other)).then_some(other));
        }
        Ok(test)
    }

    fn test(&mut self, name: String, setup: &Setup, end: Option<u64>) -> Result<Test, LeftOut> {
        let mut alternatives = self.ends(setup, end)?;
        let values = self.registers.iter().map(|register| (register.name, register.get(&setup.registers.0)));
        let letters = [(Permissions::READ, 'r'), (Permissions::WRITE, 'w'), (Permissions::EXECUTE, 'x')];
        let mapped = setup.regions().into_iter().map(|(pages, allowed)| {
            let letters = letters.iter().filter(|(permission, _)| allowed.contains(*permission)).map(|it| it.1);
            (pages.start, pages.end - pages.start, letters.collect())
        });
        let initial = Initial {
            regs: Values([("pc", setup.base.into())].into_iter().chain(values).collect()),
            ram: setup.contents().flat_map(|(address, bytes)| (address..).zip(bytes.iter().copied())).collect(),
            mapped: mapped.collect(),
        };
        let (bytes, end) = (setup.code.clone(), end.map(|end| format!("{end:#x}")));
        Ok(Test { name, bytes, end, initial, r#final: alternatives.remove(0), alternatives })
    }
}
