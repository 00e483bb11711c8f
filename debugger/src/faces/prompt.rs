//! Commands from a person at a terminal, or from a script.

use std::cell::RefCell;
use std::io::{self, Write};

use anyhow::Result;
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor, Helper};

use crate::Session;

/// Carries out `lines` until one fails.
pub fn script(session: &mut Session, lines: impl Iterator<Item = io::Result<String>>) -> Result<()> {
    flush(session)?;
    for line in lines {
        let done = session.execute(&line?);
        flush(session)?;
        done?;
        if session.has_quit {
            break;
        }
    }
    Ok(())
}

/// As [`script`], but an error is only shown, and an empty line repeats a step.
pub fn converse(session: &mut Session, lines: impl Iterator<Item = io::Result<String>>) -> Result<()> {
    flush(session)?;
    for line in lines {
        answer(session, &line?)?;
        if session.has_quit {
            break;
        }
    }
    Ok(())
}

/// The same, with editing, history and completion.
pub fn interact(mut session: Session) -> Result<()> {
    flush(&mut session)?;
    let config =
        Config::builder().completion_type(CompletionType::List).auto_add_history(true).max_history_size(10_000)?;
    let (session, mut editor) = (RefCell::new(session), Editor::<_, DefaultHistory>::with_config(config.build())?);
    editor.set_helper(Some(Completions(&session)));
    while !session.borrow().has_quit {
        match editor.readline("(isadiff) ") {
            Ok(line) => answer(&mut session.borrow_mut(), &line)?,
            Err(ReadlineError::Interrupted) => {}
            Err(ReadlineError::Eof) => break,
            Err(error) => return Err(error.into()),
        }
    }
    Ok(())
}

fn answer(session: &mut Session, line: &str) -> Result<()> {
    // One that came while nothing ran is not meant for this command.
    (session.engine.timeline.interrupted)();
    let done = session.respond(line);
    flush(session)?;
    Ok(done.or_else(|error| writeln!(io::stderr(), "error: {error:#}"))?)
}

fn flush(session: &mut Session) -> io::Result<()> {
    io::stdout().write_all(session.take_output().as_bytes())
}

struct Completions<'a>(&'a RefCell<Session>);

impl Completer for Completions<'_> {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(self.0.borrow().complete(&line[..cursor]))
    }
}

impl rustyline::hint::Hinter for Completions<'_> {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Completions<'_> {}
impl rustyline::validate::Validator for Completions<'_> {}
impl Helper for Completions<'_> {}
