//! From a document to a case.

use std::collections::BTreeMap;

use decoders::{Options, assemble};
use emu::{Isa, PAGE, Register, Registers, Value};

use super::document::{Document, Entry, Result};
use super::{Case, Expect, Fault};
use crate::{DEFAULT_BASE, Setup, Start};

pub(super) const KEYS: [&str; 15] = [
    "isa",
    "format",
    "title",
    "source",
    "syntax",
    "asm",
    "code",
    "base",
    "text",
    "expected_failure",
    "regs",
    "mem",
    "expect",
    "fault",
    "threads",
];
/// A case maps at most this many pages.
const MAX_PAGES: u64 = 1 << 14;

impl Case {
    pub fn read<I: Isa>(document: &Document) -> Result<Self> {
        let root = document.root();
        if let Some(threads) = root.find("threads")? {
            return Err(threads.error("a case with threads is only for `replay` and `run`"));
        }
        let [_, _, title, source, syntax, asm, code, base, text, expected_failure, regs, mem, expect, fault, _] =
            root.fields(KEYS)?;
        let (syntax, address) = (read_syntax::<I>(syntax)?, read_base::<I>(base)?);
        let origin = code.or(asm).ok_or_else(|| root.error("a case needs `asm` or `code`"))?;
        let mut setup = Setup::new::<I>(address, read_code::<I>(asm, code, address, syntax)?);

        let mut layout = Layout::default();
        layout.claim(base.unwrap_or(origin), address, setup.code.len())?;
        setup.text = layout.read_blocks(text)?;
        setup.memory = layout.read_blocks(mem)?;
        if let Some(regs) = regs {
            read_registers::<I>(regs, &mut setup.registers)?;
        }
        Ok(Self {
            expect: expect.map(Expect::read::<I>).transpose()?.unwrap_or_default(),
            fault: fault.map(Fault::read::<I>).transpose()?,
            ..Self::described(setup, [title, source, expected_failure])?
        })
    }
}

impl<S: Start> Case<S> {
    /// With the keys that hold words for people.
    pub(super) fn described(setup: S, entries @ [.., expected_failure]: [Option<Entry>; 3]) -> Result<Self> {
        // An empty one may be meant as "none", and would turn the verdict round.
        if let Some(reason) = expected_failure
            && reason.string()?.trim().is_empty()
        {
            return Err(reason.error("`expected_failure` needs a reason; leave it out if the case should hold"));
        }
        let [title, source, reason] = entries.map(|entry| entry.map(|it| it.string().map(String::from)).transpose());
        Ok(Self { title: title?, source: source?, expected_failure: reason?, ..Self::new(setup) })
    }
}

pub(super) fn read_syntax<I: Isa>(syntax: Option<Entry>) -> Result<usize> {
    syntax.map_or(Ok(0), |syntax| {
        let (name, what) = (syntax.string()?, format!("syntax for {}:", I::NAME));
        I::syntax_named(name).ok_or_else(|| syntax.unknown(&what, name, I::SYNTAXES.iter().copied()))
    })
}

pub(super) fn read_base<I: Isa>(base: Option<Entry>) -> Result<u64> {
    base.map_or(Ok(DEFAULT_BASE), |base| match base.word()? {
        address if address.is_multiple_of(I::ALIGNMENT as u64) => Ok(address),
        _ => Err(base.error(format!("`base` must be a multiple of {}", I::ALIGNMENT))),
    })
}

pub(super) fn read_code<I: Isa>(asm: Option<Entry>, code: Option<Entry>, base: u64, syntax: usize) -> Result<Vec<u8>> {
    match (code_in::<I>(asm, code, base, syntax)?, code.or(asm)) {
        (bytes, Some(origin)) if bytes.is_empty() => {
            Err(origin.error("there is no instruction, so the case would check nothing"))
        }
        (bytes, _) => Ok(bytes),
    }
}

fn code_in<I: Isa>(asm: Option<Entry>, code: Option<Entry>, base: u64, syntax: usize) -> Result<Vec<u8>> {
    let bytes = code.map(|code| code.bytes()).transpose()?;
    let Some(asm) = asm else { return Ok(bytes.unwrap_or_default()) };
    let assembled = assemble::<I>(asm.string()?, &Options { base, like: bytes.as_deref(), syntax })
        .map_err(|error| asm.error_within(error.line, error.message))?
        .code;
    let (Some(code), Some(bytes)) = (code, bytes.filter(|bytes| *bytes != assembled)) else { return Ok(assembled) };

    let same = assembled.iter().zip(&bytes).take_while(|(ours, theirs)| ours == theirs).count();
    let describe = |code: &[u8]| match I::instructions(code).find(|(offset, bytes, _)| offset + bytes.len() > same) {
        Some((_, bytes, _)) => format!("`{}` ({})", decoders::listing::<I>(bytes).trim(), hex::encode(bytes)),
        None => "nothing".into(),
    };
    let (in_asm, in_code) = (describe(&assembled), describe(&bytes));
    Err(code.error(format!("`asm` and `code` differ at byte {same}: `asm` has {in_asm} and `code` has {in_code}")))
}

/// The bytes that have been given so far.
#[derive(Default)]
pub(super) struct Layout {
    /// From each start to its end.
    claimed: BTreeMap<u64, u64>,
    pages: std::collections::HashSet<u64>,
}

impl Layout {
    pub fn claim(&mut self, entry: Entry, start: u64, length: usize) -> Result<()> {
        let end = start.checked_add(length as u64).filter(|&end| end <= PAGE.wrapping_neg());
        let end = end.ok_or_else(|| entry.error("these bytes reach the last page of the address space"))?;
        if let Some((other, _)) = self.claimed.range(..end).next_back().filter(|&(_, &other_end)| other_end > start) {
            return Err(entry.error(format!("the bytes at {start:#x} overlap those at {other:#x}")));
        }
        self.claimed.insert(start, end);
        self.pages.extend(start / PAGE..end.div_ceil(PAGE));
        if self.pages.len() as u64 > MAX_PAGES {
            return Err(entry.error(format!("a case may touch {MAX_PAGES} pages at most")));
        }
        Ok(())
    }

    pub fn read_blocks(&mut self, table: Option<Entry>) -> Result<BTreeMap<u64, Vec<u8>>> {
        let entries = table.map(|table| table.entries()).transpose()?.unwrap_or_default();
        let read = |entry: Entry| {
            let (address, bytes) = read_block(entry)?;
            self.claim(entry, address, bytes.len())?;
            Ok((address, bytes))
        };
        entries.into_iter().map(read).collect()
    }
}

pub(super) fn read_block(entry: Entry) -> Result<(u64, Vec<u8>)> {
    match (entry.key_as_address()?, entry.bytes()?) {
        (address, bytes) if bytes.is_empty() => Err(entry.error(format!("there are no bytes for {address:#x}"))),
        block => Ok(block),
    }
}

pub(super) fn read_register<I: Isa>(entry: Entry) -> Result<Register> {
    if let Some(key) =
        KEYS.iter().chain(&super::race::KEYS).chain(&["trap"]).find(|key| key.eq_ignore_ascii_case(entry.key))
    {
        return Err(entry.error(format!("`{key}` is not a register; in TOML a key belongs to the [table] above it")));
    }
    let names = I::registers().iter().map(|register| register.name);
    I::register(entry.key).ok_or_else(|| entry.unknown("register", entry.key, names))
}

pub(super) fn read_registers<I: Isa>(table: Entry, registers: &mut Registers) -> Result<()> {
    let read = |entry| match entry {
        Entry { key, .. } if key.eq_ignore_ascii_case("pc") => {
            Err(entry.error("a run starts at the first byte of code; move that with `base`"))
        }
        _ => Ok((entry, read_register::<I>(entry)?)),
    };
    let mut entries = table.entries()?.into_iter().map(read).collect::<Result<Vec<_>>>()?;
    // Where a register of a stack lies depends on the others.
    entries.sort_by_key(|(_, register)| register.stack.is_some());
    let mut given = Registers([0; _]);
    for (entry, register @ Register { name, .. }) in entries {
        let (value, most, before) = (entry.value_of(register)?, register.most(), registers.clone());
        if value & !most != 0 {
            return Err(entry.error(match most & most.wrapping_add(Value::ONE) == 0 {
                true => format!("`{name}` holds {most:#x} at most"),
                false => format!("`{name}` has only the bits {most:#x}"),
            }));
        }
        register.set(&mut registers.0, value);
        if (0..=u8::MAX).any(|word| (registers[word] ^ before[word]) & given[word] != 0) {
            return Err(entry.error(format!("`{name}` has already been given another value")));
        }
        register.located(&registers.0).parts().for_each(|(word, mask)| given[word] |= mask);
    }
    Ok(())
}
