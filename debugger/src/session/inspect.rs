//! The commands that show and change the state.

use anyhow::{Context, Result, bail, ensure};
use decoders::text::quoted;

use super::commands::{TOPICS, choose, first_word};
use super::{Session, show};
use crate::engine::Trigger;
use crate::expression::{Expression, load, no_register};
use crate::symbols::Source;
use crate::target::{Group, Register, ThreadId};
use crate::value::{Type, address};

/// The most that one command shows.
const MAX_UNITS: u64 = 1 << 20;
const MAX_STRING: usize = 200;
const LISTED_LINES: u32 = 10;
/// How many instructions are listed where there is no function.
const LISTED_INSTRUCTIONS: u64 = 16;

/// What `x` remembers.
pub struct Examining {
    pub first: Option<u64>,
    next: Option<u64>,
    count: u64,
    format: char,
    bytes: u8,
}

impl Default for Examining {
    fn default() -> Self {
        Self { first: None, next: None, count: 1, format: 'x', bytes: 4 }
    }
}

/// The letters after a slash, and the rest.
fn split_format(line: &str) -> (&str, &str) {
    let rest = line
        .strip_prefix('/')
        .map(|rest| rest.split_at(rest.find(|it: char| !it.is_ascii_alphanumeric()).unwrap_or(rest.len())));
    rest.map_or(("", line), |(letters, rest)| (letters, rest.trim()))
}

impl Session {
    pub(super) fn print(&mut self, line: &str) -> Result<()> {
        let (letters, text) = split_format(line);
        ensure!(
            letters.len() <= 1 && "xzduotcfa".contains(letters),
            "{} is none of the formats x z d u o t c f a",
            quoted(letters)
        );
        let value =
            match Expression::parse_start(if text.is_empty() { "$" } else { text }, self.target(), &self.variables)? {
                (expression, "") => expression.value(self.target(), self.thread())?,
                (expression, _) => {
                    self.assign(text)?;
                    expression.value(self.target(), self.thread())?
                }
            };
        let text = value.text(letters.chars().next(), self.target().symbols());
        self.variables.history.push(value);
        self.say(format!("${} = {text}", self.variables.history.len()));
        Ok(())
    }

    pub(super) fn set(&mut self, line: &str) -> Result<()> {
        let ("var" | "variable", assignment) = first_word(line) else { return self.assign(line) };
        // Only this form makes a new variable, so that a mistyped register is an error.
        if let Some((name, rest)) = assignment.strip_prefix('$').map(first_word)
            && let Some(value) = rest.strip_prefix('=').filter(|_| self.target().register(name).is_none())
        {
            self.variables.named.insert(name.into(), self.evaluate(value)?);
            return Ok(());
        }
        self.assign(assignment)
    }

    fn assign(&mut self, text: &str) -> Result<()> {
        // In `a += b`, the operator would be taken for a part of the place.
        let (left, right) =
            text.split_once('=').with_context(|| format!("expected an operator or `=` in {}", quoted(text)))?;
        let target = left.trim_end_matches(['+', '-', '*', '/', '%', '&', '|', '^', '<', '>']);
        let value = match &left[target.len()..] {
            "" => self.evaluate(right)?,
            operator => self.evaluate(&format!("({target}) {operator} ({right})"))?,
        };
        if let Some(variable) = target.trim().strip_prefix('$').and_then(|name| self.variables.named.get_mut(name)) {
            *variable = value;
            return Ok(());
        }
        let place = self.parse(target)?.place(self.target(), self.thread())?;
        let place = place.with_context(|| format!("{} is no register and is not in memory", quoted(target.trim())))?;
        self.engine.timeline.edit(|target| place.assign(target, &value))
    }

    pub(super) fn examine(&mut self, line: &str) -> Result<()> {
        let (letters, text) = split_format(line);
        let (digits, letters) = letters.split_at(letters.bytes().take_while(u8::is_ascii_digit).count());
        let Examining { next, mut count, mut format, mut bytes, .. } = self.examining;
        count = if line.is_empty() { count } else { self.count(digits.trim_start_matches('0'), 1)? };
        ensure!(count <= MAX_UNITS, "it shows {MAX_UNITS} units at most");
        for letter in letters.chars() {
            match "bhwg".find(letter) {
                Some(log2) => bytes = 1 << log2,
                None if "xzduotcfasi".contains(letter) => format = letter,
                None => bail!("`{letter}` is no format (x z d u o t c f a s i) and no size (b h w g)"),
            }
        }
        bytes = match format {
            'a' => self.target().pointer_bytes(),
            'c' => 1,
            'f' if bytes == 1 || !letters.contains(['h', 'w', 'g']) => 8,
            _ => bytes,
        };
        let first =
            if text.is_empty() { next.context("say which address")? } else { self.evaluate(text)?.bits.as_u64() };
        let next = match format {
            'i' => self.list_instructions(first, u64::MAX, count)?,
            's' => (0..count).try_fold(first, |start, _| self.show_string(start))?,
            _ => self.show_units(first, count, format, bytes)?,
        };
        self.examining = Examining { first: Some(first), next: Some(next), count, format, bytes };
        Ok(())
    }

    /// Returns the address after them, as the next two do.
    fn show_units(&mut self, mut start: u64, count: u64, format: char, bytes: u8) -> Result<u64> {
        let ty = if format == 'f' { Type::Float(bytes) } else { Type::Unsigned(bytes) };
        let (in_row, letter) = ((16 / u64::from(bytes)).min(8), if format == 'x' { 'z' } else { format });
        for row in (0..count).step_by(in_row as usize) {
            let (target, mut line) = (self.target(), format!("{}:", address(start, self.target().symbols())));
            for _ in row..count.min(row + in_row) {
                line += &format!("\t{}", load::memory(target, start, ty.clone())?.text(Some(letter), target.symbols()));
                start = start.wrapping_add(bytes.into());
            }
            self.say(line);
        }
        Ok(start)
    }

    fn show_string(&mut self, start: u64) -> Result<u64> {
        load::bytes(self.target(), start, 1)?;
        let bytes = self.target().peek(start, MAX_STRING);
        let end = bytes.iter().position(|&byte| byte == 0);
        let (text, more) = (bytes[..end.unwrap_or(bytes.len())].escape_ascii(), if end.is_none() { "…" } else { "" });
        self.say(format!("{}:\t\"{text}\"{more}", address(start, self.target().symbols())));
        Ok(start.wrapping_add(end.map_or(bytes.len(), |end| end + 1) as u64))
    }

    fn list_instructions(&mut self, mut pc: u64, end: u64, count: u64) -> Result<u64> {
        let here = self.pc();
        for _ in 0..count {
            let Some(instruction) = (pc < end).then(|| self.target().instruction(pc)) else { break };
            let instruction = instruction.with_context(|| format!("cannot access code at address {pc:#x}"))?;
            let (marker, place) = (if pc == here { "=>" } else { "  " }, address(pc, self.target().symbols()));
            self.say(format_args!("{marker} {place}:\t{}", instruction.text));
            pc = pc.wrapping_add(instruction.length);
        }
        Ok(pc)
    }

    pub(super) fn disassemble(&mut self, line: &str) -> Result<()> {
        let text = split_format(line).1;
        let (first, rest) = match text {
            "" => (self.pc(), ""),
            _ if let Some(symbol) = self.target().symbols().named(text).next() => (symbol.address, ""),
            _ => {
                let (first, rest) = Expression::parse_start(text, self.target(), &self.variables)?;
                (first.value(self.target(), self.thread())?.bits.as_u64(), rest)
            }
        };
        let whole = self.target().symbols().extent(first);
        let (range, count) = match rest.strip_prefix(',').map(str::trim) {
            Some(size) if size.starts_with('+') => (first..first.saturating_add(self.count(size, 0)?), MAX_UNITS),
            Some(end) => (first..self.evaluate(end)?.bits.as_u64(), MAX_UNITS),
            None if !rest.is_empty() => bail!("expected `,` or an operator, found {}", quoted(rest)),
            None => whole.map_or((first..u64::MAX, LISTED_INSTRUCTIONS), |whole| (whole, MAX_UNITS)),
        };
        self.list_instructions(range.start, range.end, count).map(drop)
    }

    pub(super) fn list(&mut self, place: &str) -> Result<()> {
        let start = |source: Source| Source { line: source.line.saturating_sub(LISTED_LINES / 2).max(1), ..source };
        let first = match (self.listed.take().filter(|_| place.is_empty()), self.trigger(place)?) {
            (Some(next), _) => Some(next),
            (_, Trigger::Addresses(addresses)) => self.target().symbols().source(addresses[0]).map(start),
            _ => None,
        };
        let first = first.context("there is no source line there")?;
        let lines = self.sources.lines(&first.file);
        ensure!(!lines.is_empty(), "cannot read the source of {first}");
        for (number, line) in (1..).zip(&*lines).skip(first.line as usize - 1).take(LISTED_LINES as usize) {
            self.say(format_args!("{number}\t{line}"));
        }
        self.listed = Some(Source { line: first.line.saturating_add(LISTED_LINES), ..first });
        Ok(())
    }

    pub(super) fn backtrace(&mut self, count: &str) -> Result<()> {
        let (count, frames) = (self.count(count, u64::MAX)?, self.target().backtrace(self.thread()));
        for (number, frame) in (0..count).zip(frames) {
            self.say(format_args!("#{number:<2} {frame}"));
        }
        Ok(())
    }

    pub(super) fn choose_thread(&mut self, number: &str) -> Result<()> {
        if !number.is_empty() {
            self.chosen = Some(self.thread_numbered(number)?).filter(|&id| id != self.target().thread());
        }
        self.show_position();
        Ok(())
    }

    /// By its id, or by its place in the list as GDB has it.
    pub(super) fn thread_numbered(&self, number: &str) -> Result<ThreadId> {
        let mut threads = (1..).zip(self.target().threads());
        let found =
            threads.find(|(place, thread)| number.parse().is_ok_and(|number| [*place, thread.id].contains(&number)));
        Ok(found.with_context(|| format!("there is no thread {}; `info threads` lists them", quoted(number)))?.1.id)
    }

    pub(super) fn info(&mut self, line: &str) -> Result<()> {
        let (topic, rest) = first_word(line);
        let group = |group| self.target().registers(group);
        match TOPICS[choose("topic", topic, TOPICS.iter().copied())?][0] {
            "registers" | "all-registers" if !rest.is_empty() => {
                let names =
                    rest.split([' ', ',']).filter(|name| !name.is_empty()).map(|name| name.trim_start_matches('$'));
                let named =
                    names.map(|name| self.target().register(name).ok_or_else(|| no_register(name, self.target())));
                self.show_registers(named.collect::<Result<_>>()?)?;
            }
            "locals" if self.target().description().is_some() => {
                bail!("only WebAssembly has locals here; try `info registers`")
            }
            "registers" | "locals" => self.show_registers(group(Group::General))?,
            "all-registers" => self.show_registers([group(Group::General), group(Group::Other)].concat())?,
            "float" | "vector" => self.show_registers(group(Group::Other))?,
            "breakpoints" | "watchpoints" => self.list_points(),
            "threads" => self.list_threads(),
            "symbol" => {
                let label = self.target().symbols().label(self.evaluate(rest)?.bits.as_u64());
                self.say(label.as_deref().unwrap_or("No symbol is there."));
            }
            _ => {
                let (timeline, megabytes) = (&self.engine.timeline, self.target().history_bytes() >> 20);
                self.say(format!(
                    "At {} of {} instructions so far; {} checkpoints hold {megabytes} of {} MiB.",
                    timeline.position(),
                    timeline.frontier(),
                    timeline.checkpoints(),
                    timeline.history_limit >> 20,
                ));
            }
        }
        Ok(())
    }

    fn show_registers(&mut self, registers: Vec<Register>) -> Result<()> {
        self.engine.recall_undefined();
        for register in registers {
            load::register(self.target(), self.thread(), &register)?;
            if let Some(shown) = self.target().show(self.thread(), &register) {
                self.say(format_args!("{:14} {}", shown.name, show::contents(&shown)));
            }
        }
        Ok(())
    }

    fn list_threads(&mut self) {
        for (place, thread) in (1..).zip(self.target().threads()) {
            let marker = if thread.id == self.thread() { '*' } else { ' ' };
            let state = if thread.id == self.target().thread() { "runs" } else { "is ready" };
            let state = thread.waits.map_or(state.into(), |what| format!("waits for {what}"));
            self.say(format!(
                "{marker} {place:<3} thread {}  {}  {state}",
                thread.id,
                address(thread.pc, self.target().symbols())
            ));
        }
    }
}
