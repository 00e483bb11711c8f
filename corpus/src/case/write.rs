//! From a case to the text that a person would have typed.

use emu::{Isa, Registers, Trap};
use toml::Value;

use super::{Case, ExpectedRegister, FORMAT, Fault, in_hex};
use crate::{DEFAULT_BASE, Start};

impl Case {
    pub fn to_toml<I: Isa>(&self) -> String {
        let (setup, expect) = (&self.setup, &self.expect);
        let mut text = self.heading(I::NAME);
        text += &match decoders::listing::<I>(&setup.code).trim_end() {
            lines if lines.contains('\n') => format!("asm = \"\"\"\n{lines}\n\"\"\"\n"),
            line => format!("asm = \"{line}\"\n"),
        };
        text += &format!("code = \"{}\"\n", hex::encode(&setup.code));
        if setup.base != DEFAULT_BASE {
            text += &format!("base = \"{:#x}\"\n", setup.base);
        }
        table(&mut text, "text", setup.text.iter().map(|(address, bytes)| block(*address, bytes)));
        table(&mut text, "regs", changed_registers::<I>(&setup.registers));
        table(&mut text, "mem", setup.memory.iter().map(|(address, bytes)| block(*address, bytes)));
        table(&mut text, "expect", traps(&expect.traps));
        table(&mut text, "expect.regs", expect.registers.iter().map(expected_register));
        table(&mut text, "expect.mem", expect.memory.iter().map(|(address, bytes)| block(*address, bytes)));
        self.fault.iter().for_each(|fault| fault.write(&mut text));
        text
    }
}

impl<S: Start> Case<S> {
    pub(super) fn heading(&self, isa: &str) -> String {
        let mut text = format!("isa = \"{isa}\"\nformat = {FORMAT}\n");
        for (key, value) in
            [("title", &self.title), ("source", &self.source), ("expected_failure", &self.expected_failure)]
        {
            text.extend(value.as_deref().map(|value| format!("{key} = {}\n", Value::from(value))));
        }
        text
    }
}

impl Fault {
    pub(super) fn write(&self, text: &mut String) {
        let fields = [
            ("oracles", list(self.oracles.iter().cloned())),
            ("mnemonics", list(self.mnemonics.iter().copied())),
            ("when", list(self.when.names())),
            ("immediates", list(self.immediates.iter().copied())),
            ("differs", list(self.differs.iter().map(|output| output.name()))),
            ("reason", Value::from(&*self.reason)),
        ];
        table(text, "fault", fields.map(|(key, value)| format!("{key} = {value}")));
    }
}

pub(super) fn traps(traps: &[Trap]) -> Option<String> {
    match traps {
        [] => None,
        [trap] => Some(format!("trap = \"{}\"", trap.name())),
        traps => Some(format!("trap = {}", list(traps.iter().map(|trap| trap.name())))),
    }
}

pub(super) fn table(text: &mut String, name: &str, lines: impl IntoIterator<Item = String>) {
    let body: String = lines.into_iter().map(|line| line + "\n").collect();
    if !body.is_empty() {
        *text += &format!("\n[{name}]\n{body}");
    }
}

pub(super) fn list(items: impl Iterator<Item: Into<Value>>) -> Value {
    Value::Array(items.map(Into::into).collect())
}

pub(super) fn block(address: u64, bytes: &[u8]) -> String {
    format!("{address:#x} = \"{}\"", hex::encode(bytes))
}

fn changed_registers<I: Isa>(registers: &Registers) -> impl Iterator<Item = String> {
    let reset = I::reset();
    I::own_registers().filter_map(move |register| {
        let value = register.get(&registers.0);
        let shown = I::shortened(register, value);
        (value != register.get(&reset.0))
            .then(|| format!("{} = \"{}\"", shown.name, in_hex(shown.get(&registers.0), 1)))
    })
}

fn expected_register(expected: &ExpectedRegister) -> String {
    let (name, value) = (expected.name(), in_hex(expected.value, 1));
    match expected.mask {
        None => format!("{name} = \"{value}\""),
        Some(mask) => format!("{name} = {{ value = \"{value}\", mask = \"{}\" }}", in_hex(mask, 1)),
    }
}
