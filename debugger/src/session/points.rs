//! The commands for breakpoints and watchpoints.

use anyhow::{Context, Result, bail, ensure};
use decoders::text::{printable, quoted};
use emu::Permissions;

use super::Session;
use super::commands::first_word;
use crate::engine::{Point, Trigger};
use crate::expression::Expression;
use crate::target::Location;
use crate::value::{Type, Value, address};

/// How much is watched at a plain address, and at most in an array.
const WORD: u64 = 8;
const MAX_WATCHED: u64 = 1 << 16;

impl Session {
    pub(super) fn add_breakpoint(&mut self, line: &str, is_temporary: bool) -> Result<()> {
        let (place, clauses) = split_clauses(line);
        let trigger = self.trigger(place)?;
        let text = match &trigger {
            Trigger::Addresses(addresses) => {
                let symbols = self.target().symbols();
                let source = |&pc: &u64| symbols.source(pc).map(|it| format!(", {}", it.short())).unwrap_or_default();
                let more =
                    if addresses.len() > 1 { format!(" and {} more", addresses.len() - 1) } else { String::new() };
                format!("at {}{}{more}", address(addresses[0], symbols), source(&addresses[0]))
            }
            Trigger::Pending(name) => format!("at {name}, once its library is loaded"),
            _ => format!("at every {}", printable(place)),
        };
        self.add(Point { is_temporary, text, ..Point::new(trigger) }, clauses)
    }

    pub(super) fn trigger(&self, place: &str) -> Result<Trigger> {
        let (target, name) = (self.target(), place.trim_matches('\''));
        let symbols = target.symbols();
        Ok(match place {
            "" => Trigger::Addresses(vec![self.pc()]),
            _ if let Some(function) = Trigger::function(name, symbols) => function,
            _ if let Some((file, Ok(line))) =
                place.rsplit_once(':').map(|(file, line)| (file, line.trim().parse())) =>
            {
                Trigger::line(file.trim(), line, symbols)?
            }
            _ if let Some((line, here)) = place.parse().ok().zip(symbols.source(self.pc())) => {
                Trigger::line(&here.file, line, symbols)?
            }
            _ if target.has_mnemonic(place) => Trigger::Mnemonic(place.into()),
            _ => {
                let expression = self.parse(place.strip_prefix('*').unwrap_or(place))?;
                ensure!(
                    place.starts_with('*') || !matches!(expression, Expression::Load(_)),
                    "{} is no function",
                    quoted(place)
                );
                Trigger::Addresses(vec![expression.value(target, self.thread())?.bits.as_u64()])
            }
        })
    }

    pub(super) fn watch_value(&mut self, line: &str) -> Result<()> {
        let (text, clauses) =
            split_clauses(line.strip_prefix("-l ").or(line.strip_prefix("-location ")).unwrap_or(line));
        let parsed = self.parse(text)?;
        let trigger = match parsed.watched(self.target(), self.thread())? {
            (expression, locations) if !locations.is_empty() => Trigger::Change(expression, locations),
            // What never changes is meant as an address.
            _ => match self.location(&parsed, WORD)? {
                Location::Memory(range) if range.end - range.start == WORD => Trigger::Change(
                    Expression::at(range.start, Type::Signed(WORD as u8)),
                    vec![Location::Memory(range)],
                ),
                array => Trigger::Access(array, Permissions::WRITE),
            },
        };
        self.add(Point { text: printable(text).into(), ..Point::new(trigger) }, clauses)
    }

    pub(super) fn watch_reads(&mut self, line: &str) -> Result<()> {
        self.watch_memory(line, Permissions::READ)
    }

    pub(super) fn watch_accesses(&mut self, line: &str) -> Result<()> {
        self.watch_memory(line, Permissions::READ | Permissions::WRITE)
    }

    fn watch_memory(&mut self, line: &str, access: Permissions) -> Result<()> {
        let (text, clauses) = split_clauses(line);
        let location @ Location::Memory(_) = self.location(&self.parse(text)?, WORD)? else {
            bail!("only reads of memory can be watched");
        };
        self.add(Point { text: printable(text).into(), ..Point::new(Trigger::Access(location, access)) }, clauses)
    }

    /// What `expression` names, or else so many bytes at its value. An array is taken whole.
    pub(super) fn location(&self, expression: &Expression, bytes: u64) -> Result<Location> {
        let target = self.target();
        if let Some(place) = expression.place(target, self.thread())? {
            return Ok(place.location);
        }
        let Value { bits, ty } = expression.value(target, self.thread())?;
        let start = bits.as_u64();
        let symbol = target
            .symbols()
            .at(start)
            .filter(|it| it.address == start && !it.is_code && matches!(ty, Type::Pointer(..)));
        let size = symbol.map_or(bytes, |symbol| symbol.size.min(MAX_WATCHED));
        Ok(Location::Memory(start..start.saturating_add(size)))
    }

    fn add(&mut self, mut point: Point, mut clauses: &str) -> Result<()> {
        if let ("thread", rest) = first_word(clauses) {
            let number;
            (number, clauses) = first_word(rest);
            point.thread = Some(self.thread_numbered(number)?);
        }
        if !clauses.is_empty() {
            let condition =
                clauses.strip_prefix("if").with_context(|| format!("expected `if`, found {}", quoted(clauses)))?;
            point.condition = Some((printable(condition.trim()).into(), self.parse(condition)?));
        }
        self.last_number += 1;
        point.number = self.last_number;
        self.say(title(&point));
        self.engine.points.push(point);
        Ok(())
    }

    pub(super) fn delete(&mut self, numbers: &str) -> Result<()> {
        let numbers = self.numbers(numbers)?;
        self.engine.points.retain(|point| !numbers.contains(&point.number));
        Ok(())
    }

    pub(super) fn enable(&mut self, numbers: &str, is_enabled: bool) -> Result<()> {
        let numbers = self.numbers(numbers)?;
        self.engine
            .points
            .iter_mut()
            .filter(|it| numbers.contains(&it.number))
            .for_each(|it| it.is_enabled = is_enabled);
        Ok(())
    }

    pub(super) fn condition(&mut self, line: &str) -> Result<()> {
        let (number, text) = first_word(line);
        let condition = (!text.is_empty()).then(|| self.parse(text)).transpose()?;
        let index = self.index(number)?;
        self.engine.points[index].condition = condition.map(|condition| (printable(text).into(), condition));
        Ok(())
    }

    pub(super) fn ignore(&mut self, line: &str) -> Result<()> {
        let (number, count) = first_word(line);
        let (index, count) = (self.index(number)?, self.evaluate(count).and_then(|_| self.count(count, 0))?);
        self.engine.points[index].ignored = count;
        Ok(())
    }

    pub(super) fn list_points(&mut self) {
        let line = |point: &Point| {
            let notes = [
                point.thread.map(|thread| format!(" thread {thread}")),
                point.condition.as_ref().map(|(text, _)| format!(" if {text}")),
                (!point.is_enabled).then(|| "; disabled".into()),
                (point.hits > 0).then(|| format!("; hits: {}", point.hits)),
                (point.ignored > 0).then(|| format!("; to pass: {}", point.ignored)),
            ];
            title(point) + &notes.into_iter().flatten().collect::<String>()
        };
        let lines: Vec<_> = self.engine.points.iter().map(line).collect();
        self.say(if lines.is_empty() { "No breakpoints or watchpoints.".into() } else { lines.join("\n") });
    }

    /// Those of all points, if `list` is empty.
    fn numbers(&self, list: &str) -> Result<Vec<u32>> {
        let points = &self.engine.points;
        match list.strip_prefix("breakpoints").unwrap_or(list).trim() {
            "" => Ok(points.iter().map(|point| point.number).collect()),
            list => list.split_whitespace().map(|number| Ok(points[self.index(number)?].number)).collect(),
        }
    }

    fn index(&self, number: &str) -> Result<usize> {
        let position = self.engine.points.iter().position(|point| number.parse() == Ok(point.number));
        position.with_context(|| format!("there is no breakpoint or watchpoint {}", quoted(number)))
    }
}

fn title(point: &Point) -> String {
    match point.is_watch() {
        true => format!("Watchpoint {}: {}", point.number, point.text),
        false => format!("Breakpoint {} {}", point.number, point.text),
    }
}

/// What comes before `thread` or `if`, and the rest.
fn split_clauses(line: &str) -> (&str, &str) {
    let starts_clause = |&at: &usize| {
        let (word, rest) = first_word(&line[at..]);
        (at == 0 || line[..at].ends_with(char::is_whitespace)) && ["if", "thread"].contains(&word) && !rest.is_empty()
    };
    let (place, clauses) =
        line.split_at(line.char_indices().map(|(at, _)| at).find(starts_clause).unwrap_or(line.len()));
    (place.trim(), clauses)
}
