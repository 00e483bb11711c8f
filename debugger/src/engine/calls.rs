//! Steps that follow one thread, and that take a call or a source line as a whole.

use anyhow::{Context, Result};

use super::{Engine, Point, Stop, Trigger};
use crate::target::{Activation, Executed, Flow, ThreadId};

/// No instruction is longer.
const MAX_LENGTH: u64 = 15;

impl Engine {
    /// Runs until `thread` has the next instruction.
    pub fn await_thread(&mut self, thread: ThreadId) -> Stop {
        match self.target().thread() == thread {
            true => self.unless_ended(Stop::Arrived),
            false => self.forward(u64::MAX, Some(turn_of(thread))),
        }
    }

    /// Runs until `thread` has executed one instruction.
    pub fn step_thread(&mut self, thread: ThreadId) -> Stop {
        match self.await_thread(thread) {
            Stop::Arrived => self.forward(self.position() + 1, None),
            stop => stop,
        }
    }

    /// Goes back to before the last instruction of `thread`.
    pub fn step_thread_back(&mut self, thread: ThreadId) -> Stop {
        self.backward(0, Some(turn_of(thread)))
    }

    /// Runs one instruction, and if it is a call, on until that returns. Other threads may run meanwhile.
    pub fn step_over(&mut self) -> (Option<Executed>, Stop) {
        let call = self.target().activation();
        match self.step() {
            (Some(Executed { flow: Flow::Call, pc, instruction, .. }), Stop::Arrived) => {
                (None, self.forward(u64::MAX, Some(at(vec![pc.wrapping_add(instruction.length)], call))))
            }
            (Some(executed), Stop::Arrived) => {
                let stop = self.await_thread(executed.thread);
                (Some(executed), stop)
            }
            other => other,
        }
    }

    pub fn step_back_over(&mut self) -> Stop {
        let (pc, call) = (self.target().pc(), self.target().activation());
        match self.step_thread_back(self.target().thread()) {
            Stop::Arrived if self.executed_at(self.position()).is_some_and(|it| it.flow == Flow::Return) => {
                self.back_to_call(pc, call)
            }
            stop => stop,
        }
    }

    /// Runs until the present function has returned.
    pub fn finish(&mut self) -> Stop {
        if let Some((pc, call)) = self.target().caller() {
            return self.forward(u64::MAX, Some(at(vec![pc], call)));
        }
        loop {
            match self.step_over() {
                (Some(Executed { flow: Flow::Return, .. }), stop) => return stop,
                (_, Stop::Arrived) if (self.timeline.interrupted)() => return Stop::Interrupted,
                (_, Stop::Arrived) => {}
                (_, stop) => return stop,
            }
        }
    }

    /// Goes back to the call of the present function.
    pub fn finish_backward(&mut self) -> Result<Stop> {
        let (pc, call) = self.target().caller().context("the caller of this function is not known")?;
        Ok(self.back_to_call(pc, call))
    }

    /// Runs to another source line: in a function that is called too if `enters`, and if it has lines.
    pub fn step_line(&mut self, enters: bool) -> Result<Stop> {
        let (thread, start) = (self.target().thread(), self.target().symbols().scopes(self.target().pc()));
        start[0].source.as_ref().context("there is no source line here; use stepi or nexti")?;
        loop {
            let (from, call) = (self.position(), self.target().activation());
            let (executed, stop) = if enters { self.step() } else { self.step_over() };
            let stop = match (executed, stop) {
                (Some(Executed { flow: Flow::Call, pc, instruction, .. }), Stop::Arrived)
                    if self.position() == from + 1 =>
                {
                    let (symbols, entry) = (self.target().symbols(), self.target().pc());
                    match symbols
                        .at(entry)
                        .filter(|_| symbols.source(entry).is_some())
                        .map(|it| symbols.after_prologue(it))
                    {
                        Some(body) if body <= entry => return Ok(Stop::Arrived),
                        Some(body) => {
                            return Ok(
                                self.forward(u64::MAX, Some(at(vec![body], Activation { depth: u64::MAX, ..call })))
                            );
                        }
                        None => self.forward(u64::MAX, Some(at(vec![pc.wrapping_add(instruction.length)], call))),
                    }
                }
                (_, Stop::Arrived) => self.await_thread(thread),
                (_, stop) => stop,
            };
            let scopes = self.target().symbols().scopes(self.target().pc());
            // What has been inlined counts as a call.
            let scope = &scopes[if enters { 0 } else { scopes.len().saturating_sub(start.len()) }];
            match stop {
                Stop::Arrived if scope.source.is_some() && scope.source != start[0].source => return Ok(stop),
                Stop::Arrived if (self.timeline.interrupted)() => return Ok(Stop::Interrupted),
                Stop::Arrived => {}
                _ => return Ok(stop),
            }
        }
    }

    /// The call that returns to `pc` is the last instruction that has started just before there.
    fn back_to_call(&mut self, pc: u64, call: Activation) -> Stop {
        self.backward(0, Some(at((pc.saturating_sub(MAX_LENGTH)..pc).collect(), call)))
    }
}

fn at(addresses: Vec<u64>, call: Activation) -> Point {
    Point { within: Some(call), ..Point::new(Trigger::Addresses(addresses)) }
}

fn turn_of(thread: ThreadId) -> Point {
    Point { thread: Some(thread), ..Point::new(Trigger::Anywhere) }
}
