//! The table that makes a case a known fault of an oracle.

use decoders::Form;
use emu::{Behaviours, Isa, Register};

use super::document::{Entry, Result};

const ORACLES: [&str; 10] =
    ["unicorn", "capstone", "qemu", "native", "wasmi", "wasmtime", "wasmparser", "llvm-mc", "go-asm", "cmd"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub oracles: Vec<String>,
    /// As the tables name them. Empty for any instruction.
    pub mnemonics: Vec<&'static str>,
    /// All must hold.
    pub when: Behaviours,
    /// If there are any, the instruction has one of them.
    pub immediates: Vec<i64>,
    pub differs: Vec<Output>,
    pub reason: String,
}

/// Something in which an oracle can differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    Destination,
    /// The bits of the destination above the result.
    DestinationUpper,
    Register(Register),
    Memory,
    Pc,
    Trap,
    Crash,
    Hang,
    /// It runs another instruction, uses another address or spoils its own state, so that anything may follow.
    Anything,
    /// Whether the bytes are an instruction.
    Validity,
    Length,
    Mnemonic,
    Operands,
    /// The bytes that an assembler gives.
    Encoding,
}

impl Output {
    const NAMED: [(Self, &str); 13] = [
        (Self::Destination, "destination"),
        (Self::DestinationUpper, "destination-upper"),
        (Self::Memory, "memory"),
        (Self::Pc, "pc"),
        (Self::Trap, "trap"),
        (Self::Crash, "crash"),
        (Self::Hang, "hang"),
        (Self::Anything, "anything"),
        (Self::Validity, "validity"),
        (Self::Length, "length"),
        (Self::Mnemonic, "mnemonic"),
        (Self::Operands, "operands"),
        (Self::Encoding, "encoding"),
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Register(register) => register.name,
            _ => Self::NAMED.iter().find(|(output, _)| *output == self).map_or("", |(_, name)| name),
        }
    }
}

impl Fault {
    pub(super) fn read<I: Isa>(table: Entry) -> Result<Self> {
        let rows = |name: &str| {
            let reserved = I::RESERVED.iter().map(|reserved| reserved.mnemonic).filter(|known| *known == name);
            I::forms_named(name).iter().map(|form| form.mnemonic).chain(reserved.take(1)).collect()
        };
        Self::read_with(table, I::forms(), rows, I::registers(), I::register)
    }

    /// `rows` gives the mnemonics that a name stands for.
    pub(super) fn read_with(
        table: Entry,
        forms: &[Form],
        rows: impl Fn(&str) -> Vec<&'static str>,
        registers: &[Register],
        register: fn(&str) -> Option<Register>,
    ) -> Result<Self> {
        let [oracles, mnemonics, when, immediates, differs, reason] =
            table.fields(["oracles", "mnemonics", "when", "immediates", "differs", "reason"])?;
        let behaviours: Vec<_> = Behaviours::all().names().collect();
        let all_mnemonics = forms.iter().map(|form| form.mnemonic);
        let all_outputs = Output::NAMED.iter().map(|(_, name)| *name).chain(registers.iter().map(|it| it.name));
        let output = |name: &str| {
            let named = Output::NAMED.iter().find(|(_, known)| *known == name).map(|(output, _)| *output);
            named.or_else(|| register(name).map(Output::Register))
        };
        let rows = |name: &str| Some(rows(name)).filter(|rows| !rows.is_empty());
        let mut fault = Self {
            oracles: names(oracles, "oracle", ORACLES, |name| ORACLES.contains(&name).then(|| name.to_owned()))?,
            mnemonics: names(mnemonics, "mnemonic", all_mnemonics, rows)?.concat(),
            when: names(when, "behaviour", behaviours.iter().map(|name| &**name), Behaviours::named)?
                .into_iter()
                .collect(),
            immediates: immediates
                .iter()
                .flat_map(Entry::items)
                .map(|item| item.word().map(u64::cast_signed))
                .collect::<Result<_>>()?,
            differs: names(differs, "output", all_outputs, output)?,
            reason: reason.ok_or_else(|| table.error("a fault needs a `reason`"))?.string()?.into(),
        };
        fault.mnemonics.dedup();
        if fault.oracles.is_empty() || fault.differs.is_empty() || fault.mnemonics.is_empty() && fault.when.is_empty() {
            return Err(table.error("a fault needs `oracles`, `differs`, and `mnemonics` or `when`"));
        }
        Ok(fault)
    }
}

/// Looks up each name of a list, in lower case.
fn names<'k, T>(
    list: Option<Entry>,
    what: &str,
    known: impl IntoIterator<Item = &'k str> + Clone,
    lookup: impl Fn(&str) -> Option<T>,
) -> Result<Vec<T>> {
    let read = |item: Entry| {
        let name = item.string()?.trim();
        lookup(&name.to_ascii_lowercase()).ok_or_else(|| item.unknown(what, name, known.clone()))
    };
    list.iter().flat_map(Entry::items).map(read).collect()
}
