//! A race against its case: in every interleaving, or in one.

use std::io;

use super::footprints::members;
use super::schedule::Schedule;
use super::search::{self, Found};
use super::turn::{Core, Halt, Line};
use super::world::{Exhausted, MAX_BYTES, Numbered, State, World};
use super::{Atomics, Outcomes, Pattern, Race};
use crate::Case;
use crate::case::Expect;

const USUAL_INSTRUCTIONS: u64 = 20_000_000;

pub struct Judge<'a> {
    case: &'a Case<Race>,
    world: World<'a>,
    max_instructions: u64,
}

#[derive(Debug, Default)]
pub struct Ruling {
    /// Why the case fails. Empty if it passes.
    pub failures: Vec<String>,
    /// What is wrong as `expected_failure` says.
    pub excused: Vec<String>,
    /// The one that was followed, or that shows what is wrong.
    pub schedule: Option<Schedule>,
    /// What that schedule changes.
    pub changes: Pattern,
    /// How many were visited, if every interleaving has been explored.
    pub states: Option<usize>,
}

/// Why a schedule was not followed to its end.
enum Broken {
    Exhausted(Exhausted),
    Misfit(String),
}

impl From<Exhausted> for Broken {
    fn from(limit: Exhausted) -> Self {
        Self::Exhausted(limit)
    }
}

impl<'a> Judge<'a> {
    pub fn new<I: Atomics>(case: &'a Case<Race>, max_instructions: Option<u64>) -> io::Result<Self> {
        let max_instructions = max_instructions.unwrap_or(USUAL_INSTRUCTIONS);
        let world = World::new(&case.setup, Box::new(Core::<I>::new(&case.setup)?), max_instructions);
        Ok(Self { case, world, max_instructions })
    }

    /// Tries every interleaving, and shows `watch` the first that goes wrong.
    pub fn explore(&mut self, watch: &mut dyn FnMut(Line)) -> Ruling {
        let outcomes = &self.case.expect;
        let mut unseen: Vec<_> = outcomes.possible.iter().collect();
        let found = search::explore(&mut self.world, &mut |world, end| {
            unseen.retain(|pattern| !misses(world, end, pattern).is_empty());
            world.threads().any(|thread| world.local(end, thread).halt != Some(Halt::End))
                || !wrong_outcome(world, end, outcomes).is_empty()
        });
        match found {
            Ok(Found::End(schedule) | Found::Stuck(schedule, _)) => {
                self.follow(&schedule, watch).expect("a schedule that was found fits")
            }
            Ok(Found::Nothing(states)) => {
                let unseen = unseen.iter().map(|pattern| format!("no interleaving reaches the outcome {pattern}"));
                let mut ruling = self.ruling(unseen.collect());
                if self.case.expected_failure.is_some() && ruling.excused.is_empty() {
                    ruling.failures.push("it holds in every interleaving, so remove `expected_failure`".into());
                }
                Ruling { states: Some(states), ..ruling }
            }
            Err(limit) => self.give_up(&limit),
        }
    }

    /// Takes the turns of `schedule`, and then lets the threads take turns until they end. Fails if it does not fit.
    pub fn follow(&mut self, schedule: &Schedule, watch: &mut dyn FnMut(Line)) -> Result<Ruling, String> {
        match self.try_follow(schedule.clone(), watch) {
            Ok(ruling) => Ok(ruling),
            Err(Broken::Exhausted(limit)) => Ok(self.give_up(&limit)),
            Err(Broken::Misfit(why)) => Err(why),
        }
    }

    fn try_follow(&mut self, mut schedule: Schedule, watch: &mut dyn FnMut(Line)) -> Result<Ruling, Broken> {
        let state = self.advance(self.world.start.clone(), &schedule, watch)?;
        let rest = match search::finish(&mut self.world, &state)? {
            Some(rest) => rest,
            None => self.settle(state.clone())?,
        };
        let end = self.advance(state, &rest, watch)?;
        schedule.0.extend(rest.0);
        Ok(Ruling { schedule: Some(schedule), changes: self.changes(&end), ..self.judge(&end) })
    }

    fn advance(&mut self, mut state: State, schedule: &Schedule, watch: &mut dyn FnMut(Line)) -> Result<State, Broken> {
        let world = &mut self.world;
        world.fuel = self.max_instructions;
        for (&turn, number) in schedule.0.iter().zip(1..) {
            let misfit = |why| Broken::Misfit(format!("turn {number} of the schedule: thread {} {why}", turn.thread));
            world.threads().contains(&turn.thread).ok_or_else(|| misfit("does not exist; they count from 0"))?;
            world.local(&state, turn.thread).halt.is_none().ok_or_else(|| misfit("has ended"))?;
            let (made, may_fail) = world.take(&state, turn, Some(watch))?;
            (may_fail || !turn.fails).ok_or_else(|| misfit("has no store-conditional there that could succeed"))?;
            state = world.after(&state, &made);
        }
        Ok(state)
    }

    /// The turns that bring the threads of a deadlock into the loops that they never leave.
    fn settle(&mut self, mut state: State) -> Result<Schedule, Exhausted> {
        let (mut seen, mut lengths, mut turns) = (Numbered::default(), Vec::new(), Vec::new());
        loop {
            if let (round, false) = seen.insert_full(state.clone()) {
                turns.truncate(lengths[round]);
                return Ok(Schedule(turns));
            }
            lengths.push(turns.len());
            for thread in members(self.world.live(&state)) {
                let moves = self.world.moves(&state, thread)?;
                state = self.world.after(&state, &moves[0]);
                turns.push(moves[0].turn);
            }
        }
    }

    /// A trap or a wrong outcome may be expected. What has no end, or none that is defined, never passes.
    fn judge(&mut self, end: &State) -> Ruling {
        let (mut traps, mut undefined, mut waiting) = (Vec::new(), Vec::new(), Vec::new());
        for thread in self.world.threads() {
            self.world.ask(end, thread, |processor, local, _| {
                let place = format!("at {:#x}: {}", local.pc, processor.instruction_at(local.pc));
                match local.halt {
                    Some(Halt::End) => {}
                    Some(Halt::Trap(trap)) => {
                        traps.push(format!("thread {thread} has the trap {} {place}", trap.name()))
                    }
                    Some(Halt::Undefined) => undefined.push(format!(
                        "thread {thread} uses a value that is undefined or differs from machine to machine, {place}"
                    )),
                    None => waiting.push(format!("deadlock: thread {thread} can never end, and loops {place}")),
                }
            });
        }
        if !undefined.is_empty() {
            Ruling { failures: undefined, ..Ruling::default() }
        } else if !traps.is_empty() {
            self.ruling(traps)
        } else if !waiting.is_empty() {
            Ruling { failures: waiting, ..Ruling::default() }
        } else {
            let wrong = wrong_outcome(&mut self.world, end, &self.case.expect);
            self.ruling(wrong)
        }
    }

    fn ruling(&self, wrong: Vec<String>) -> Ruling {
        match self.case.expected_failure {
            Some(_) => Ruling { excused: wrong, ..Ruling::default() },
            None => Ruling { failures: wrong, ..Ruling::default() },
        }
    }

    fn give_up(&self, limit: &Exhausted) -> Ruling {
        let why = match limit {
            Exhausted::Instructions => {
                format!("{} instructions; --max-instructions allows more", self.max_instructions)
            }
            Exhausted::Memory => format!("{} GiB of states", MAX_BYTES >> 30),
        };
        Ruling { failures: vec![format!("undecided: it was given up at the limit of {why}")], ..Ruling::default() }
    }

    fn changes(&mut self, end: &State) -> Pattern {
        let of =
            |thread| self.world.ask(end, thread, |processor, local, image| processor.changes(thread, local, image));
        let mut threads: Vec<_> = (0..self.case.setup.threads.len() as u8).map(of).collect();
        let memory = threads.iter_mut().map(|changes| std::mem::take(&mut changes.memory)).last().unwrap_or_default();
        Pattern { threads, memory: Expect { memory, ..Expect::default() } }
    }
}

fn wrong_outcome(world: &mut World, end: &State, outcomes: &Outcomes) -> Vec<String> {
    let mut wrong = misses(world, end, &outcomes.always);
    let reached = outcomes.forbidden.iter().filter(|pattern| misses(world, end, pattern).is_empty());
    wrong.extend(reached.map(|pattern| format!("it reaches the forbidden outcome {pattern}")));
    let nearest = outcomes.allowed.iter().map(|pattern| misses(world, end, pattern)).min_by_key(Vec::len);
    wrong.extend(nearest.into_iter().flatten().map(|miss| format!("no allowed outcome fits; in the nearest, {miss}")));
    wrong
}

fn misses(world: &mut World, end: &State, pattern: &Pattern) -> Vec<String> {
    let mut of = |thread, expect| world.ask(end, thread, |it, local, image| it.misses(thread, local, image, expect));
    let mut all = of(0, &pattern.memory);
    for (expect, thread) in pattern.threads.iter().zip(0..).filter(|(expect, _)| !expect.registers.is_empty()) {
        all.extend(of(thread, expect).into_iter().map(|miss| format!("{thread}.{miss}")));
    }
    all
}
