//! Asks an oracle which extensions it runs.

use anyhow::Result;
use corpus::generate::{Generator, Program, Quirks, Recipe};
use corpus::{Outcome, Setup};
use decoders::Form;
use emu::{Stop, Trap};

use super::judge::Judge;
use super::trial::Trial;
use crate::OracleName;
use crate::agent::Harness;
use crate::agent::protocol::Kind;

/// The most rows of an extension that are tried.
const SAMPLES: usize = 9;
/// Enough to draw that many different rows, and see each run without a trap.
const MAX_PROGRAMS: u64 = 1000;

impl<I: Harness> Judge<I> {
    /// An extension that `form` needs and the oracle lacks.
    pub fn missing_extension(&mut self, form: &Form) -> Result<Option<&'static str>> {
        for &extension in form.extensions {
            if !self.extensions.contains_key(extension) {
                let runs = extension == I::BASE || !self.is_known_to_lack(extension) && self.runs(extension)?;
                self.extensions.insert(extension, runs);
            }
            if !self.extensions[extension] {
                return Ok(Some(extension));
            }
        }
        Ok(None)
    }

    fn is_known_to_lack(&self, extension: &str) -> bool {
        self.bench.oracle.name == OracleName::Native && I::host_lacks(extension)
            || self.bench.missing_options().any(|option| option.extensions.contains(&extension))
    }

    /// Whether it accepts most rows. Then a row that it refuses is a finding, and is not skipped.
    fn runs(&mut self, extension: &str) -> Result<bool> {
        let is_testable = |form: &Form| !I::quirks(form).intersects(Quirks::TRAPS | Quirks::INCOMPARABLE);
        let rows: Vec<_> =
            I::forms().iter().filter(|form| form.extensions == [extension] && is_testable(form)).collect();
        if rows.is_empty() {
            return Ok(true);
        }
        let mut generator = Generator::<I>::new(0, Recipe::new::<I>(&rows, 1..=1, false));
        let (mut votes, mut program, mut tried) = (0, Program::default(), Vec::new());
        for index in 0..MAX_PROGRAMS {
            generator.generate(index, &mut program);
            let form = match I::decode(&program.code).map(|insn| insn.form.id) {
                _ if tried.len() == rows.len().min(SAMPLES) => break,
                Ok(form) if !tried.contains(&form) => form,
                _ => continue,
            };
            if program.uses_floats && !self.bench.parts.contains(Kind::FLOATS) {
                return Ok(false);
            }
            let setup = program.setup::<I>(0);
            let refused = match self.bench.run(&setup, setup.span())? {
                Ok(trial) if trial.ours.stop != Stop::End => continue,
                // Some emulators skip what they do not know.
                Ok(Trial { ours, theirs: Ok(theirs) }) => {
                    theirs.stop == Stop::Trap(Trap::Illegal) || theirs != ours && self.did_nothing(&setup, &theirs)
                }
                // It tried, at least.
                Ok(Trial { theirs: Err(_), .. }) => false,
                Err(_) => continue,
            };
            tried.push(form);
            votes += if refused { -1 } else { 1 };
        }
        Ok(votes > 0)
    }

    fn did_nothing(&mut self, setup: &Setup, outcome: &Outcome) -> bool {
        let (machine, end) = (&mut self.bench.machine, setup.span().end);
        setup.load(end..end, machine);
        *outcome == Outcome::of(machine, Stop::End, setup.writable())
    }
}
