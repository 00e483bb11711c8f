//! From a document to a case with threads.

use emu::{Isa, PAGE, Permissions, Value};

use super::document::{Document, Entry, Result};
use super::read::{Layout, read_base, read_block, read_code, read_registers, read_syntax};
use super::{Case, Expect, ExpectedRegister};
use crate::Setup;
use crate::race::{MAX_THREADS, Outcomes, Pattern, Race, Thread};

pub(super) const KEYS: [&str; 17] = [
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
    "threads",
    "allowed",
    "forbidden",
    "possible",
];

impl Case<Race> {
    pub fn read_race<I: Isa>(document: &Document) -> Result<Self> {
        let root = document.root();
        let [_, _, title, source, syntax, asm, code, base, text, reason, regs, mem, expect, threads, lists @ ..] =
            root.fields(KEYS)?;
        let mut reader = Reader {
            syntax: read_syntax::<I>(syntax)?,
            shared: Setup::new::<I>(read_base::<I>(base)?, Vec::new()),
            layout: Layout::default(),
        };
        regs.iter().try_for_each(|&regs| read_registers::<I>(regs, &mut reader.shared.registers))?;
        let common = reader.thread::<I>(asm, code)?;
        let threads =
            reader.threads::<I>(threads.ok_or_else(|| root.error("`threads` is missing"))?, common.as_ref())?;
        if let Some((unused, common)) = asm.or(code).zip(common)
            && threads.iter().all(|thread| thread.span != common.span)
        {
            return Err(unused.error("every thread has code of its own, so none would run this"));
        }
        let Reader { mut shared, mut layout, .. } = reader;
        shared.text.extend(layout.read_blocks(text)?);
        shared.memory = layout.read_blocks(mem)?;
        if shared.regions().iter().any(|(_, allowed)| allowed.contains(Permissions::WRITE | Permissions::EXECUTE)) {
            return Err(mem.or(base).unwrap_or(root).error("with threads, code and data cannot share a page"));
        }

        let race = Race { shared, threads };
        let [allowed, forbidden, possible] = lists.map(|list| read_patterns::<I>(list, &race));
        let always = expect.map(|table| read_pattern::<I>(table, &race)).transpose()?.unwrap_or_default();
        let expect = Outcomes { always, allowed: allowed?, forbidden: forbidden?, possible: possible? };
        Ok(Self { expect, ..Self::described(race, [title, source, reason])? })
    }
}

struct Reader {
    syntax: usize,
    /// Its base is where the next code goes.
    shared: Setup,
    layout: Layout,
}

impl Reader {
    /// Lays out the code, if there is any, from a new page.
    fn thread<I: Isa>(&mut self, asm: Option<Entry>, code: Option<Entry>) -> Result<Option<Thread>> {
        let Some(origin) = code.or(asm) else { return Ok(None) };
        let (start, bytes) = (self.shared.base, read_code::<I>(asm, code, self.shared.base, self.syntax)?);
        self.layout.claim(origin, start, bytes.len())?;
        let span = start..start + bytes.len() as u64;
        self.shared.base = span.end.next_multiple_of(PAGE);
        self.shared.text.insert(start, bytes);
        Ok(Some(Thread { span, registers: self.shared.registers.clone() }))
    }

    fn threads<I: Isa>(&mut self, list: Entry, common: Option<&Thread>) -> Result<Vec<Thread>> {
        let (tables, lacks_code) = (list.items(), |at: Entry| at.error("a thread needs `asm` or `code`"));
        let is_count = matches!(tables[..], [only] if !only.is_table());
        let count = if is_count { list.word()? } else { tables.len() as u64 };
        if !(1..=MAX_THREADS as u64).contains(&count) {
            return Err(list.error(format!("a case may have 1 to {MAX_THREADS} threads")));
        }
        if is_count {
            return Ok(vec![common.ok_or_else(|| lacks_code(list))?.clone(); count as usize]);
        }
        let read = |table: Entry| {
            let [asm, code, regs] = table.inner_fields(["asm", "code", "regs"], &KEYS)?;
            let mut thread = self.thread::<I>(asm, code)?.or(common.cloned()).ok_or_else(|| lacks_code(table))?;
            regs.iter().try_for_each(|&regs| read_registers::<I>(regs, &mut thread.registers))?;
            Ok(thread)
        };
        tables.into_iter().map(read).collect()
    }
}

fn read_patterns<I: Isa>(list: Option<Entry>, race: &Race) -> Result<Vec<Pattern>> {
    let Some(list) = list else { return Ok(Vec::new()) };
    match list.items() {
        tables if tables.is_empty() => Err(list.error("the list of outcomes is empty")),
        tables => tables.into_iter().map(|table| read_pattern::<I>(table, race)).collect(),
    }
}

/// What no end could fit is an error, since to forbid it would check nothing.
fn read_pattern<I: Isa>(table: Entry, race: &Race) -> Result<Pattern> {
    if let Some(trap) = table.find("trap")? {
        return Err(trap.error("with threads, a trap always fails the case"));
    }
    let [regs, mem] =
        table.inner_fields(["regs", "mem"], &KEYS)?.map(|table| table.map_or(Ok(Vec::new()), |table| table.entries()));
    let mut pattern = Pattern { threads: vec![Expect::default(); race.threads.len()], memory: Expect::default() };
    for entry in regs? {
        let (threads, entries) = match entry.key.parse::<usize>() {
            Ok(thread) if thread < race.threads.len() => (&mut pattern.threads[thread..=thread], entry.entries()?),
            Ok(thread) => return Err(entry.error(format!("there is no thread {thread}; they count from 0"))),
            Err(_) => (&mut pattern.threads[..], vec![entry]),
        };
        for entry in entries {
            let expected = ExpectedRegister::read::<I>(entry)?;
            let register = expected.register.ok_or_else(|| entry.error("every thread ends at the end of its code"))?;
            if expected.value & expected.mask.unwrap_or(Value::MAX) & !register.most() != 0 {
                return Err(entry.error(format!("`{}` cannot hold this value", register.name)));
            }
            threads.iter_mut().for_each(|thread| thread.registers.push(expected));
        }
    }
    let writable: Vec<_> = race.shared.writable().collect();
    for entry in mem? {
        let (address, bytes) = read_block(entry)?;
        if !writable.iter().any(|region| region.contains(&address) && region.end - address >= bytes.len() as u64) {
            return Err(entry.error(format!("no thread can write all of the bytes at {address:#x}")));
        }
        pattern.memory.memory.push((address, bytes));
    }
    pattern.items().next().ok_or_else(|| table.error("an outcome needs `regs` or `mem`"))?;
    Ok(pattern)
}
