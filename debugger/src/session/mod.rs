//! The commands, as text in and text out. `commands` lists them, and `motion`, `points`, `inspect` and `oracles` carry
//! them out.

mod commands;
mod inspect;
mod motion;
mod oracles;
mod points;
pub mod show;

use std::fmt::Write;

use anyhow::{Result, ensure};
use oracle::Report;

use crate::engine::Engine;
use crate::expression::{Expression, Variables};
use crate::symbols::Source;
use crate::target::{Target, ThreadId};
use crate::value::Value;
use inspect::Examining;
use show::Sources;

/// A longer line is no command.
const MAX_LINE: usize = 1 << 16;

pub struct Session {
    pub engine: Engine,
    pub sources: Sources,
    pub has_quit: bool,
    /// What the commands have printed and nobody has taken yet. All of it is safe to show.
    output: String,
    variables: Variables,
    /// The thread that the user has chosen to look at, until the next move.
    chosen: Option<ThreadId>,
    last_number: u32,
    /// What an empty line stands for.
    repeated: Option<String>,
    /// The source line that was shown last, and where `list` and `x` go on.
    line: Option<Source>,
    listed: Option<Source>,
    examining: Examining,
    /// Puts an oracle's name and its mismatch into words.
    report: fn(&str, &Report) -> String,
}

impl Session {
    pub fn new(engine: Engine, report: fn(&str, &Report) -> String) -> Self {
        Self {
            engine,
            sources: Sources::default(),
            has_quit: false,
            output: String::new(),
            variables: Variables::default(),
            chosen: None,
            last_number: 0,
            repeated: None,
            line: None,
            listed: None,
            examining: Examining::default(),
            report,
        }
    }

    /// Carries out one line. An error is one line that is safe to print.
    pub fn execute(&mut self, line: &str) -> Result<()> {
        ensure!(line.len() <= MAX_LINE, "a command may have {MAX_LINE} bytes at most");
        let line = line.trim_start_matches('\u{feff}').trim();
        if line.is_empty() || line.starts_with('#') {
            return Ok(());
        }
        self.repeated = None;
        let (command, arguments) = commands::split(line)?;
        self.repeated = command.repetition(line);
        (command.run)(self, arguments)
    }

    /// As [`Self::execute`], for a person: an empty line repeats the last step.
    pub fn respond(&mut self, line: &str) -> Result<()> {
        let repeated = self.repeated.clone().filter(|_| line.trim().is_empty());
        self.execute(repeated.as_deref().unwrap_or(line))
    }

    pub fn take_output(&mut self) -> String {
        std::mem::take(&mut self.output)
    }

    pub fn target(&self) -> &dyn Target {
        self.engine.target()
    }

    /// The one whose registers are shown.
    pub fn thread(&self) -> ThreadId {
        self.chosen.unwrap_or_else(|| self.target().thread())
    }

    /// That of [`Self::thread`].
    pub fn pc(&self) -> u64 {
        let chosen = self.chosen.and_then(|id| self.target().threads().into_iter().find(|thread| thread.id == id));
        chosen.map_or_else(|| self.target().pc(), |thread| thread.pc)
    }

    /// Where `x` last started.
    pub fn examined(&self) -> Option<u64> {
        self.examining.first
    }

    fn say(&mut self, line: impl std::fmt::Display) {
        _ = writeln!(self.output, "{line}");
    }

    fn parse(&self, text: &str) -> Result<Expression> {
        Expression::parse(text, self.target(), &self.variables)
    }

    fn evaluate(&self, text: &str) -> Result<Value> {
        self.parse(text)?.value(self.target(), self.thread())
    }

    /// A number that is not negative, or `default` where none is given.
    fn count(&self, text: &str, default: u64) -> Result<u64> {
        let count = if text.is_empty() { default.into() } else { self.evaluate(text)?.integer() };
        ensure!(count <= u128::from(u64::MAX), "{} is no count", decoders::text::quoted(text));
        Ok(count.as_u64())
    }
}
