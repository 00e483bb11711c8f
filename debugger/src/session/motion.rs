//! The commands that move through time.

use anyhow::{Result, bail, ensure};
use decoders::text::quoted;

use super::{Session, show};
use crate::engine::{Engine, Hit, Point, Stop};
use crate::target::{End, Executed, Location};

impl Session {
    pub(super) fn stepi(&mut self, count: &str) -> Result<()> {
        let stop = match self.count(count, 1)? {
            1 => return self.single(Engine::step),
            count => self.engine.forward(self.engine.position().saturating_add(count), None),
        };
        self.arrive(stop)
    }

    pub(super) fn nexti(&mut self, count: &str) -> Result<()> {
        match self.count(count, 1)? {
            1 if self.chosen.is_none() => self.single(Engine::step_over),
            count => self.in_thread(count, |engine| Ok(engine.step_over().1)),
        }
    }

    pub(super) fn lines(&mut self, count: &str, enters: bool) -> Result<()> {
        self.in_thread(self.count(count, 1)?, |engine| engine.step_line(enters))
    }

    pub(super) fn finish(&mut self, rest: &str) -> Result<()> {
        nothing(rest)?;
        self.in_thread(1, |engine| Ok(engine.finish()))
    }

    pub(super) fn resume(&mut self, count: &str) -> Result<()> {
        self.run_to_hit(self.count(count, 1)?, |engine| engine.forward(u64::MAX, None))
    }

    pub(super) fn until(&mut self, place: &str) -> Result<()> {
        ensure!(!place.is_empty(), "say where to run to");
        let stop = self.engine.forward(u64::MAX, Some(Point::new(self.trigger(place)?)));
        self.arrive(stop)
    }

    pub(super) fn restart(&mut self, rest: &str) -> Result<()> {
        ensure!(rest.is_empty(), "a program's arguments go on the command line, after `--`");
        self.engine.goto(0);
        let stop = self.engine.hit_here().unwrap_or_else(|| self.engine.forward(u64::MAX, None));
        self.arrive(stop)
    }

    pub(super) fn reverse_stepi(&mut self, count: &str) -> Result<()> {
        let until = self.engine.position().checked_sub(self.count(count, 1)?);
        let stop = match self.engine.backward(until.unwrap_or(0), None) {
            Stop::Start if until.is_some() => Stop::Arrived,
            stop => stop,
        };
        self.arrive(stop)
    }

    pub(super) fn reverse_nexti(&mut self, count: &str) -> Result<()> {
        self.repeat(self.count(count, 1)?, |engine| Ok(engine.step_back_over()))
    }

    pub(super) fn reverse_continue(&mut self, count: &str) -> Result<()> {
        self.run_to_hit(self.count(count, 1)?, |engine| engine.backward(0, None))
    }

    pub(super) fn reverse_finish(&mut self, rest: &str) -> Result<()> {
        nothing(rest)?;
        self.repeat(1, Engine::finish_backward)
    }

    pub(super) fn goto(&mut self, position: &str) -> Result<()> {
        let position = match position {
            "" => bail!("say after how many instructions, or `start` or `end`"),
            "start" | "begin" => 0,
            "end" => u64::MAX,
            count => self.count(count, 0)?,
        };
        let stop = self.engine.goto(position);
        self.arrive(stop)
    }

    pub(super) fn who(&mut self, what: &str) -> Result<()> {
        let location = match self.location(&self.parse(what)?, 1)? {
            Location::Register(thread, register) => Location::Register(thread, self.target().pin(&register)?),
            memory => memory,
        };
        match self.engine.last_write(location) {
            Stop::Hit(hit) => {
                self.say(format_args!("{} was last written by:", quoted(what)));
                self.show_instruction_at(hit.position);
            }
            Stop::Interrupted => self.say("Interrupted."),
            _ if self.engine.timeline.is_edited(0) => self.say("No instruction has written it; `set` may have."),
            _ => self.say("No instruction has written it."),
        }
        Ok(())
    }

    /// One step, with what it has changed and what the oracles make of it.
    fn single(&mut self, step: fn(&mut Engine) -> (Option<Executed>, Stop)) -> Result<()> {
        let has_next = matches!(self.engine.timeline.end(), None | Some(End::Failed { .. }));
        let opinions =
            if has_next && !self.target().oracles().is_empty() { self.engine.compare_next()? } else { Vec::new() };
        let (executed, stop) = step(&mut self.engine);
        executed.iter().for_each(|executed| self.show_executed(executed));
        self.show_opinions(&opinions);
        self.arrive(stop)
    }

    /// Moves so often, once the thread that is looked at runs.
    fn in_thread(&mut self, count: u64, step: impl FnMut(&mut Engine) -> Result<Stop>) -> Result<()> {
        match self.engine.await_thread(self.thread()) {
            Stop::Arrived => self.repeat(count, step),
            stop => self.arrive(stop),
        }
    }

    fn repeat(&mut self, count: u64, mut step: impl FnMut(&mut Engine) -> Result<Stop>) -> Result<()> {
        for done in 0..count {
            match step(&mut self.engine)? {
                Stop::Arrived if done + 1 < count && (self.engine.timeline.interrupted)() => {
                    return self.arrive(Stop::Interrupted);
                }
                Stop::Arrived => {}
                stop => return self.arrive(stop),
            }
        }
        self.arrive(Stop::Arrived)
    }

    fn run_to_hit(&mut self, count: u64, run: fn(&mut Engine) -> Stop) -> Result<()> {
        let mut stop = run(&mut self.engine);
        for _ in 1..count {
            match stop {
                Stop::Hit(_) if (self.engine.timeline.interrupted)() => stop = Stop::Interrupted,
                Stop::Hit(_) => stop = run(&mut self.engine),
                _ => break,
            }
        }
        self.arrive(stop)
    }

    /// Says why and where a move has stopped.
    pub(super) fn arrive(&mut self, stop: Stop) -> Result<()> {
        self.chosen = None;
        match stop {
            Stop::Arrived | Stop::Ended(_) => {}
            Stop::Hit(hit) => self.show_hit(&hit),
            Stop::Start => self.say("The history starts here."),
            Stop::Interrupted => self.say("Interrupted."),
        }
        match self.engine.timeline.end().cloned() {
            Some(end @ End::Failed { .. }) => self.say(format_args!("{}.", show::ending(&end))),
            Some(end) => {
                self.say(format!("{} after {} instructions.", show::ending(&end), self.engine.position()));
                return Ok(());
            }
            None => {}
        }
        self.show_position();
        Ok(())
    }

    fn show_hit(&mut self, Hit { point, position, seen }: &Hit) {
        let Some([old, new]) = seen else {
            let frame = self.target().symbols().scopes(self.pc()).swap_remove(0);
            let function = frame.function.unwrap_or_else(|| format!("{:#x}", self.pc()));
            let source = frame.source.map(|source| format!(" at {}", source.short())).unwrap_or_default();
            self.line = None;
            return self.say(format_args!("Breakpoint {}, {function}{source}", point.number));
        };
        self.say(format_args!("Watchpoint {}: {}", point.number, point.text));
        let [before, after] = [old, new].map(|sight| sight.text(self.target()));
        self.say(if old == new {
            format!("Value = {after}")
        } else {
            format!("Old value = {before}\nNew value = {after}")
        });
        self.show_instruction_at(*position);
    }
}

fn nothing(rest: &str) -> Result<()> {
    ensure!(rest.is_empty(), "this command takes no argument, and has {}", quoted(rest));
    Ok(())
}
