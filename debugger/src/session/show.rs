//! Instructions, changes and source lines as text.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::rc::Rc;

use super::Session;
use crate::symbols::{Source, Symbols};
use crate::target::{End, Executed, Shown};
use crate::value::{self, address};

const MAX_SOURCE_BYTES: u64 = 16 << 20;

/// The source files that have been read, as lines that are safe to print.
#[derive(Default)]
pub struct Sources(HashMap<String, Rc<[String]>>);

impl Sources {
    /// None if it cannot be read.
    pub fn lines(&mut self, path: &str) -> Rc<[String]> {
        let read = || {
            let mut bytes = Vec::new();
            // The program names it, and a pipe or a device might never end.
            std::fs::metadata(path).ok().filter(std::fs::Metadata::is_file)?;
            File::open(path).ok()?.take(MAX_SOURCE_BYTES).read_to_end(&mut bytes).ok()?;
            let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
            Some(text.split_inclusive(|&byte| byte == b'\n').map(value::line).collect())
        };
        self.0.entry(path.into()).or_insert_with(|| read().unwrap_or_default()).clone()
    }

    fn line(&mut self, source: &Source) -> Option<String> {
        let lines = self.lines(&source.file);
        Some(format!("{}\t{}", source.line, lines.get((source.line as usize).checked_sub(1)?)?))
    }
}

/// Its bits and what they mean.
pub fn contents(Shown { bits, meaning, undefined, .. }: &Shown) -> String {
    let undefined = if *undefined == 0 { String::new() } else { format!("  (undefined: {undefined:#x})") };
    format!("{:18}  {meaning}{undefined}", format!("{bits:#x}")).trim_end().into()
}

pub fn ending(end: &End) -> String {
    match end {
        End::Exited(status) => format!("The program has exited with status {status}"),
        End::Finished(results) if results.is_empty() => "The program has reached its end".into(),
        End::Finished(results) => format!("The call has returned {}", results.join(", ")),
        End::Failed { cause, .. } => format!("The program cannot go on: {cause}"),
    }
}

/// As `[12] 0x10078 <main+4>  addi a0, a0, 1  at main.c:3`.
fn instruction(position: u64, pc: u64, text: &str, symbols: &Symbols) -> String {
    let source = symbols.source(pc).map(|source| format!("  at {}", source.short())).unwrap_or_default();
    format!("[{position}] {}  {text}{source}", address(pc, symbols))
}

impl Session {
    /// Where the thread stands, after the source line if that is a new one.
    pub fn show_position(&mut self) {
        let (target, pc) = (self.engine.target(), self.pc());
        let text = target.instruction(pc).map_or("(not mapped)".into(), |instruction| instruction.text);
        let (line, source) = (instruction(target.position(), pc, &text, target.symbols()), target.symbols().source(pc));
        let thread = self.thread_note(self.thread());
        if source != self.line
            && let Some(text) = source.as_ref().and_then(|source| self.sources.line(source))
        {
            self.say(text);
        }
        (self.line, self.listed) = (source, None);
        self.say(format_args!("=> {line}{thread}"));
    }

    pub(super) fn show_executed(&mut self, executed: &Executed) {
        let Executed { position, thread, pc, registers, stores, .. } = executed;
        let line = instruction(*position, *pc, &executed.instruction.text, self.target().symbols());
        self.say(format!("   {line}{}", self.thread_note(*thread)));
        for shown in registers.iter().filter(|shown| !shown.is_flag) {
            self.say(format_args!("     {} = {}", shown.name, contents(shown)));
        }
        let flag =
            |it: &Shown| format!("{} = {}{}", it.name, it.bits, if it.undefined == 0 { "" } else { " (undefined)" });
        let flags: Vec<_> = registers.iter().filter(|shown| shown.is_flag).map(flag).collect();
        if !flags.is_empty() {
            self.say(format_args!("     {}", flags.join(", ")));
        }
        for (range, bytes) in stores {
            let (size, target) = (range.end - range.start, self.target());
            let contents = match crate::expression::load::number(bytes, target) {
                Some(number) => number.text(Some('z'), target.symbols()),
                None if size > bytes.len() as u64 => format!("{}… ({size} bytes)", hex::encode(bytes)),
                None => hex::encode(bytes),
            };
            self.say(format_args!("     [{:#x}] = {contents}", range.start));
        }
    }

    /// What the instruction at `position` does, or the user has done after it.
    pub(super) fn show_instruction_at(&mut self, position: u64) {
        if let Some(executed) = self.engine.executed_at(position) {
            self.show_executed(&executed);
        }
        if self.engine.timeline.is_edited(position + 1) {
            self.say("     After it, the state was changed with `set`.");
        }
    }

    fn thread_note(&self, thread: u32) -> String {
        if self.target().threads().len() > 1 { format!("  in thread {thread}") } else { String::new() }
    }
}
