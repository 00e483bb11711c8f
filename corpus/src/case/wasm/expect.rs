//! What must hold after a call.

use std::io;

use decoders::wasm::Value;
use emu::Trap;
use emu::wasm::{Open, Stop};

use super::{read_value, values};
use crate::case::document::{Entry, Result};
use crate::case::read::read_block;
use crate::case::{Patience, expect, write};
use crate::wasm::{Audit, Calls, End, Image, Runner};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Expect {
    /// Any of these. Without one, the call must return.
    pub traps: Vec<Trap>,
    pub results: Option<Vec<Value>>,
    /// By index.
    pub globals: Vec<(u32, Value)>,
    pub memory: Vec<(u64, Vec<u8>)>,
}

impl Expect {
    pub(super) fn read(table: Entry) -> Result<Self> {
        let [trap, results, globals, mem] = table.fields(["trap", "results", "globals", "mem"])?;
        if let Some((results, _)) = results.zip(trap) {
            return Err(results.error("a call that traps has no `results`"));
        }
        let [globals, mem] = [globals, mem].map(|table| table.map_or(Ok(Vec::new()), |table| table.entries()));
        let global = |entry: Entry| {
            Ok((entry.key.parse().map_err(|_| entry.error("a global is named by its index"))?, read_value(entry)?))
        };
        Ok(Self {
            traps: expect::read_traps(trap)?,
            results: results.map(|results| results.items().into_iter().map(read_value).collect()).transpose()?,
            globals: globals?.into_iter().map(global).collect::<Result<_>>()?,
            memory: mem?.into_iter().map(read_block).collect::<Result<_>>()?,
        })
    }

    pub(super) fn write(&self, text: &mut String) {
        let results = self.results.as_deref().map(|results| format!("results = {}", values(results)));
        write::table(text, "expect", write::traps(&self.traps).into_iter().chain(results));
        write::table(
            text,
            "expect.globals",
            self.globals.iter().map(|(index, value)| format!("{index} = \"{value}\"")),
        );
        write::table(text, "expect.mem", self.memory.iter().map(|(address, bytes)| write::block(*address, bytes)));
    }

    /// That the call ends as it does on our interpreter, in all that it changes.
    pub fn of_run(calls: &Calls) -> io::Result<Self> {
        let mut runner = Runner::new(&calls.module, Patience::BRIEF)?.remember();
        let (before, stop) = (runner.globals(), runner.call(&calls.calls[0]));
        let image = Image::of(runner.memory());
        let changed: Vec<_> = image.difference(&runner.initial.memory).into_keys().collect();
        let block =
            |run: &[u64]| (run[0], (run[0]..=run[run.len() - 1]).filter_map(|address| image.byte(address)).collect());
        Ok(Self {
            traps: if let Stop::Trap(trap) = stop { vec![trap.kind()] } else { Vec::new() },
            results: (stop == Stop::Returned).then(|| runner.store.results()),
            globals: (0..).zip(runner.globals()).filter(|&(index, value)| value != before[index as usize]).collect(),
            memory: changed.chunk_by(|a, b| b - a <= 8).map(block).collect(),
        })
    }

    pub fn failures(&self, calls: &Calls, patience: Patience) -> io::Result<Vec<String>> {
        let mut runner = Runner::new(&calls.module, patience)?;
        let stop = runner.call(&calls.calls[0]);
        self.failures_after(calls, &mut runner, stop)
    }

    /// For a call that `runner` has just made.
    pub fn failures_after(&self, calls: &Calls, runner: &mut Runner, stop: Stop) -> io::Result<Vec<String>> {
        let failures = self.misses(runner, stop, None);
        if failures.is_empty() || stop == Stop::Limit {
            return Ok(failures);
        }
        // Only a slow run shows which bits of a NaN are open.
        let mut audit = Audit::of(&calls.module, &calls.calls[0], Patience::BRIEF)?;
        let is_telling = audit.stop == stop && !audit.open.is_used;
        Ok(if is_telling { self.misses(&mut audit.runner, stop, Some(&audit.open)) } else { failures })
    }

    fn misses(&self, runner: &mut Runner, stop: Stop, open: Option<&Open>) -> Vec<String> {
        let fits = |found: Value, wanted: Value, open: u128| {
            found.ty == wanted.ty && (End::comparable(found) ^ End::comparable(wanted)) & !open == 0
        };
        let (mut failures, wanted) = (Vec::new(), expect::name_traps(&self.traps).unwrap_or("it to return".into()));
        match stop {
            Stop::Returned if self.traps.is_empty() => {
                let found = runner.store.results();
                let mask = |position: usize| open.map_or(0, |open| open.results(found.len())[position]);
                let all_fit = |wanted: &&Vec<Value>| {
                    wanted.len() == found.len() && (0..found.len()).all(|at| fits(found[at], wanted[at], mask(at)))
                };
                let missed = self.results.iter().filter(|wanted| !all_fit(wanted));
                failures.extend(
                    missed.map(|wanted| format!("the results are {}; expected {}", values(&found), values(wanted))),
                );
            }
            Stop::Trap(trap) if self.traps.contains(&trap.kind()) => {}
            Stop::Returned => failures.push(format!("it returned; expected {wanted}")),
            Stop::Trap(trap) => failures.push(format!("trap {} ({trap}); expected {wanted}", trap.kind().name())),
            _ => {
                return vec![format!("it does not end: it was stopped after {} instructions", runner.store.executed())];
            }
        }
        let globals = runner.globals();
        for &(index, wanted) in &self.globals {
            match globals.get(index as usize) {
                Some(&found) if fits(found, wanted, open.map_or(0, |open| open.global(index))) => {}
                Some(found) => failures.push(format!("global {index} is {found}; expected {wanted}")),
                None => failures.push(format!("there is no global {index}")),
            }
        }
        for (address, wanted) in &self.memory {
            match runner.memory().get(*address as usize..).and_then(|rest| rest.get(..wanted.len())) {
                Some(found) => {
                    let forgiven = found.iter().zip(wanted).zip(*address..).map(|((found, wanted), address)| {
                        found ^ (found ^ wanted) & open.map_or(0, |open| open.byte(address))
                    });
                    failures.extend(expect::memory_miss(*address, &forgiven.collect::<Vec<_>>(), wanted));
                }
                None => failures.push(format!("the bytes at {address:#x} are outside the memory")),
            }
        }
        failures
    }
}
