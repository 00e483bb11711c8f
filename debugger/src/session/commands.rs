//! The table of commands, which also gives the help and the completions.

use anyhow::{Result, bail};
use decoders::text::{did_you_mean, quoted};

use super::Session;
use crate::target::Group;

pub struct Command {
    /// Its name, and then its short forms. Any other start of the name will do if no other command shares it.
    names: &'static [&'static str],
    arguments: &'static str,
    summary: &'static str,
    repeat: Repeat,
    pub run: fn(&mut Session, &str) -> Result<()>,
}

/// What an empty line does after it.
enum Repeat {
    Never,
    Again,
    /// It goes on from where it has left off.
    Onward,
}

macro_rules! commands {
    ($($($name:literal)+ ($arguments:literal) $repeat:ident $run:expr => $summary:literal;)*) => {
        &[$(Command { names: &[$($name),+], arguments: $arguments, summary: $summary, repeat: Repeat::$repeat, run: $run }),*]
    };
}

const COMMANDS: &[Command] = commands! {
    "stepi" "si" ("[N]") Again Session::stepi => "Run N instructions; for one, show what it changes";
    "nexti" "ni" ("[N]") Again Session::nexti => "The same in this thread, with a call as one instruction";
    "step" "s" ("[N]") Again |it, count| it.lines(count, true) => "Run to the next source line, into calls";
    "next" "n" ("[N]") Again |it, count| it.lines(count, false) => "Run to the next source line, over calls";
    "continue" "c" "cont" ("[N]") Again Session::resume => "Run to the next hit, or the Nth";
    "finish" "fin" ("") Again Session::finish => "Run until this function has returned";
    "until" "u" "advance" ("WHERE") Never Session::until => "Run to a place";
    "run" "r" ("") Never Session::restart => "Go to the start, and continue";
    "reverse-stepi" "rsi" ("[N]") Again Session::reverse_stepi => "Go back N instructions";
    "reverse-nexti" "rni" ("[N]") Again Session::reverse_nexti => "The same in this thread, with a call as one";
    "reverse-continue" "rc" ("[N]") Again Session::reverse_continue => "Go back to the last hit, or the Nth";
    "reverse-finish" ("") Again Session::reverse_finish => "Go back to the call of this function";
    "goto" ("N|start|end") Never Session::goto => "Go to the state after N instructions";
    "who" ("$REG|ADDRESS|VARIABLE") Never Session::who => "Name the instruction that last wrote it";

    "break" "b" "br" ("[WHERE] [thread N] [if CONDITION]") Never |it, rest| it.add_breakpoint(rest, false)
        => "Stop at a FUNCTION, FILE:LINE, *ADDRESS or MNEMONIC";
    "tbreak" ("[WHERE] [thread N] [if CONDITION]") Never |it, rest| it.add_breakpoint(rest, true) => "The same, once";
    "watch" ("EXPRESSION [thread N] [if CONDITION]") Never Session::watch_value
        => "Stop when a register, memory or what follows from them changes";
    "rwatch" ("VARIABLE|ADDRESS") Never Session::watch_reads => "Stop when memory is read";
    "awatch" ("VARIABLE|ADDRESS") Never Session::watch_accesses => "Stop when memory is read or written";
    "delete" "d" ("[N…]") Never Session::delete => "Remove these points, or all";
    "disable" "dis" ("[N…]") Never |it, numbers| it.enable(numbers, false) => "Turn these points off, or all";
    "enable" ("[N…]") Never |it, numbers| it.enable(numbers, true) => "Turn them on";
    "condition" ("N [CONDITION]") Never Session::condition => "Give a point a condition, or none";
    "ignore" ("N COUNT") Never Session::ignore => "Pass so many hits of a point";

    "print" "p" ("[/FORMAT] EXPRESSION") Never Session::print => "Show a value; formats are x z d u o t c f a";
    "x" ("[/COUNT FORMAT SIZE] ADDRESS") Onward Session::examine => "Show memory; also as s or i, in sizes b h w g";
    "set" ("[var] PLACE = EXPRESSION") Never Session::set => "Change a register or memory, which drops the future";
    "info" "i" ("TOPIC") Never Session::info
        => "registers [NAME…], all-registers, float, vector, locals, breakpoints, threads, history, symbol ADDRESS";
    "disassemble" "disas" ("[ADDRESS[,END|,+BYTES]]") Never Session::disassemble => "List a function or a range";
    "list" "l" ("[WHERE]") Onward Session::list => "Show source lines";
    "backtrace" "bt" "where" ("[N]") Never Session::backtrace => "Show the calls that lead here";
    "thread" "t" ("[N]") Never Session::choose_thread => "Look at another thread, until the next move";

    "diverge" ("[new]") Never Session::diverge => "Run until --oracle differs; with `new`, pass its known faults";
    "save" ("FILE [N]") Never Session::save => "Write the next N instructions and what they read as a case";
    "help" "h" ("[COMMAND]") Never Session::help => "Show this";
    "quit" "q" "exit" ("") Never Session::quit => "Leave";
};

pub const TOPICS: &[&[&str]] = &[
    &["registers", "r"],
    &["all-registers"],
    &["float"],
    &["vector"],
    &["locals"],
    &["breakpoints", "b"],
    &["watchpoints"],
    &["threads"],
    &["history"],
    &["symbol"],
];

impl Command {
    pub fn repetition(&self, line: &str) -> Option<String> {
        match self.repeat {
            Repeat::Never => None,
            Repeat::Again => Some(line.into()),
            Repeat::Onward => Some(self.names[0].into()),
        }
    }
}

/// The command that `line` starts with, and the rest.
pub fn split(line: &str) -> Result<(&'static Command, &str)> {
    let (word, rest) = first_word(line);
    Ok((&COMMANDS[choose("command", word, COMMANDS.iter().map(|command| command.names))?], rest))
}

pub fn first_word(line: &str) -> (&str, &str) {
    let end = line.find(|it: char| !it.is_alphanumeric() && !"-_".contains(it)).unwrap_or(line.len());
    let (word, rest) = line.split_at(if end == 0 { line.find(' ').unwrap_or(line.len()) } else { end });
    (word, rest.trim())
}

/// The position of the entry that `typed` is a name of, or starts the first name of.
pub fn choose(
    what: &str,
    typed: &str,
    entries: impl Iterator<Item = &'static [&'static str]> + Clone,
) -> Result<usize> {
    let word = typed.to_ascii_lowercase();
    let started: Vec<_> = entries.clone().enumerate().filter(|(_, names)| names[0].starts_with(&word)).collect();
    match (entries.clone().position(|names| names.contains(&&*word)), &started[..]) {
        (Some(position), _) | (_, &[(position, _)]) => Ok(position),
        (_, []) => bail!("there is no {what} {}{}", quoted(typed), did_you_mean(typed, entries.flatten().copied())),
        _ => bail!("which {what}: {}?", started.iter().map(|(_, names)| names[0]).collect::<Vec<_>>().join(", ")),
    }
}

impl Session {
    /// Where the word that ends `line` starts, and all that it could become.
    pub fn complete(&self, line: &str) -> (usize, Vec<String>) {
        let start = line.len()
            - line.rsplit([' ', '*', '&', '(', '[', ',', '+', '=', '<', '>']).next().unwrap_or_default().len();
        let (before, word) = (line[..start].trim(), &line[start..]);
        let registers =
            |sigil| self.target().registers(Group::Names).into_iter().map(move |it| format!("{sigil}{}", it.name));
        let mut all: Vec<String> = match split(before).map(|(command, rest)| (command.names[0], rest)) {
            _ if before.is_empty() => COMMANDS.iter().map(|command| command.names[0].into()).collect(),
            Ok(("help", _)) => COMMANDS.iter().map(|command| command.names[0].into()).collect(),
            Ok(("info", "")) => TOPICS.iter().map(|names| names[0].into()).collect(),
            _ if word.starts_with('$') => registers("$").collect(),
            Ok(("info", _)) => registers("").collect(),
            _ => {
                self.target().symbols().all().filter(|it| it.name.starts_with(word)).map(|it| it.name.clone()).collect()
            }
        };
        all.retain(|candidate| candidate.starts_with(word));
        all.sort();
        all.dedup();
        (start, all)
    }

    fn help(&mut self, name: &str) -> Result<()> {
        let commands = if name.is_empty() { COMMANDS } else { std::slice::from_ref(split(name)?.0) };
        for Command { names, arguments, summary, .. } in commands {
            self.say(format_args!("{:44} {summary}", format!("{} {arguments}", names.join(", "))));
        }
        Ok(())
    }

    fn quit(&mut self, _: &str) -> Result<()> {
        self.has_quit = true;
        Ok(())
    }
}
