//! The full-screen view. This has its keys and its log, and `panes` draws the state.

mod panes;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, Write};
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::Result;
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};

use crate::target::{Group, Shown};
use crate::{Session, value};

pub use ratatui::restore;

const MAX_LOG_LINES: usize = 10_000;
const MAX_CONSOLE_BYTES: usize = 1 << 20;
/// How often a run looks at the keyboard.
const POLLING: Duration = Duration::from_millis(20);
const PAGE_LINES: usize = 6;

/// Takes the program's output, which the log then shows as plain text. Only the latest is kept.
#[derive(Clone, Default)]
pub struct Console(Rc<RefCell<VecDeque<u8>>>);

impl Write for Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut held = self.0.borrow_mut();
        held.extend(bytes);
        let excess = held.len().saturating_sub(MAX_CONSOLE_BYTES);
        held.drain(..excess);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[derive(Clone, Copy)]
enum Speaker {
    User,
    Debugger,
    Program,
    Error,
}

struct Screen {
    session: Session,
    console: Console,
    log: VecDeque<(Speaker, String)>,
    /// How many of its last lines are out of sight.
    scrolled: usize,
    input: String,
    entered: Vec<String>,
    /// How far back among those the input has come from.
    recalled: usize,
    /// The registers now, and before the last command that changed any.
    registers: [Vec<Shown>; 2],
}

pub fn show(mut session: Session, console: Console) -> Result<()> {
    let typed_ahead = Rc::new(RefCell::new(VecDeque::new()));
    session.engine.timeline.interrupted = Box::new(watch_keys(typed_ahead.clone()));
    let (log, input, entered, registers) = Default::default();
    let mut screen = Screen { session, console, log, scrolled: 0, input, entered, recalled: 0, registers };
    screen.refresh();
    let done =
        screen.run(&mut ratatui::try_init()?, || typed_ahead.borrow_mut().pop_front().map_or_else(event::read, Ok));
    restore();
    done
}

/// In raw mode Ctrl-C is a key like any other. Those others are kept for later.
fn watch_keys(typed_ahead: Rc<RefCell<VecDeque<Event>>>) -> impl FnMut() -> bool {
    let mut last = Instant::now();
    move || {
        let is_due = last.elapsed() > POLLING;
        if is_due {
            last = Instant::now();
        }
        while is_due
            && event::poll(Duration::ZERO).unwrap_or(false)
            && let Ok(event) = event::read()
        {
            if event.as_key_press_event() == Some(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL)) {
                return true;
            }
            typed_ahead.borrow_mut().push_back(event);
        }
        false
    }
}

impl Screen {
    fn run(&mut self, terminal: &mut DefaultTerminal, mut next: impl FnMut() -> io::Result<Event>) -> Result<()> {
        while !self.session.has_quit {
            terminal.draw(|frame| self.draw(frame))?;
            if let Some(key) = next()?.as_key_press_event() {
                self.press(key);
            }
        }
        Ok(())
    }

    fn press(&mut self, key: KeyEvent) {
        let (is_control, is_empty) = (key.modifiers.contains(KeyModifiers::CONTROL), self.input.is_empty());
        match key.code {
            KeyCode::Char('d') if is_control && is_empty => self.session.has_quit = true,
            KeyCode::Char('c' | 'u') if is_control => self.input.clear(),
            KeyCode::Char(letter) if !is_control && !letter.is_control() => self.input.push(letter),
            KeyCode::Backspace => _ = self.input.pop(),
            KeyCode::Enter => {
                let line = std::mem::take(&mut self.input);
                self.entered.extend((!is_empty).then(|| line.clone()));
                self.carry_out(&line);
            }
            KeyCode::Right if is_empty => self.carry_out("stepi"),
            KeyCode::Left if is_empty => self.carry_out("reverse-stepi"),
            KeyCode::Up => self.recall(self.recalled + 1),
            KeyCode::Down => self.recall(self.recalled.saturating_sub(1)),
            KeyCode::PageUp => self.scrolled = (self.scrolled + PAGE_LINES).min(self.log.len().saturating_sub(1)),
            KeyCode::PageDown => self.scrolled = self.scrolled.saturating_sub(PAGE_LINES),
            KeyCode::Tab => self.complete(),
            _ => {}
        }
    }

    fn recall(&mut self, back: usize) {
        self.recalled = back.min(self.entered.len());
        self.input = self.entered.get(self.entered.len() - self.recalled).cloned().unwrap_or_default();
    }

    fn complete(&mut self) {
        let (start, candidates) = self.session.complete(&self.input);
        if let (Some(first), Some(last)) = (candidates.first(), candidates.last()) {
            let shared = first.chars().zip(last.chars()).take_while(|(a, b)| a == b).map(|(letter, _)| letter);
            self.input.replace_range(start.., &shared.collect::<String>());
        }
        if candidates.len() > 1 {
            self.note(Speaker::Debugger, candidates[..candidates.len().min(20)].join("  ").as_bytes());
        }
    }

    fn carry_out(&mut self, line: &str) {
        self.note(Speaker::User, line.as_bytes());
        let done = self.session.respond(line);
        self.refresh();
        if let Err(error) = done {
            self.note(Speaker::Error, format!("{error:#}").as_bytes());
        }
    }

    fn refresh(&mut self) {
        self.note(Speaker::Program, &Vec::from(self.console.0.take()));
        let output = self.session.take_output();
        self.note(Speaker::Debugger, output.as_bytes());
        self.session.engine.recall_undefined();
        let (target, thread) = (self.session.target(), self.session.thread());
        let all = [Group::General, Group::Other].into_iter().flat_map(|group| target.registers(group));
        let registers: Vec<_> = all.filter_map(|register| target.show(thread, &register)).collect();
        if registers != self.registers[0] {
            self.registers = [registers, std::mem::take(&mut self.registers[0])];
        }
        (self.scrolled, self.recalled) = (0, 0);
    }

    fn note(&mut self, speaker: Speaker, text: &[u8]) {
        self.log.extend(text.split_inclusive(|&byte| byte == b'\n').map(|line| (speaker, value::line(line))));
        self.log.drain(..self.log.len().saturating_sub(MAX_LOG_LINES));
    }
}
