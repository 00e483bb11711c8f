//! From an oracle's name to something that can be asked.

use std::env::consts::ARCH;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use corpus::case::Document;
use corpus::generate::{Recipe, Steering};
use corpus::{Case, Setup, Start, Subject};
use decoders::Form;

use crate::campaign::Target;
use crate::execution::Emulator;
use crate::reading::Reader;
use crate::text::{Dialect, Tool};
use crate::unicorn::InUnicorn;
use crate::{Examiner, KnownFaults, OracleName, Reproducer, reproduce};

/// An ISA that has oracles.
pub trait Testable: Subject {
    /// Whether this oracle can be had for it at all.
    fn has(name: &OracleName) -> bool;

    fn open(name: &OracleName, faults: &KnownFaults, options: &Options) -> Result<Arc<dyn Oracle<Self::Setup>>>;

    /// For the maintainers of `oracle`, which `executes` the case or only reads it.
    fn reproducer(case: &Case<Self::Setup>, oracle: &OracleName, executes: bool) -> Result<Reproducer>;
}

pub struct Options {
    /// How long an oracle may take over a batch before it counts as hung.
    pub timeout: Duration,
    /// Whether a `cmd:` assembles or disassembles. Otherwise it runs the agent.
    pub commands_read_text: bool,
}

/// What a campaign is to try.
#[derive(Clone)]
pub struct Work {
    pub seed: u64,
    /// `None` for all forms, with loops and reserved encodings besides.
    pub only: Option<Vec<&'static Form>>,
    pub length: RangeInclusive<usize>,
    pub states: u64,
    /// Single encodings from the whole space, and not programs.
    pub sweep: bool,
    /// Whether coverage steers the generator, and cases are mutated.
    pub steers: bool,
    /// The texts of the user's cases, of any ISA.
    pub corpus: Arc<[String]>,
}

impl Default for Work {
    fn default() -> Self {
        Self { seed: 0, only: None, length: 1..=1, states: 1, sweep: false, steers: false, corpus: Arc::default() }
    }
}

impl Work {
    pub fn forms<I: Subject>(&self) -> Vec<&'static Form> {
        self.only.clone().unwrap_or_else(|| I::all_forms().iter().collect())
    }

    /// Those of the user's cases that were found on this ISA and this kind of oracle, as their titles say. Others may
    /// be unfit for it: a disassembler's finding need not be safe to compare when it is run.
    pub fn findings_of<I: Subject>(&self, oracle: &OracleName) -> Vec<I::Setup> {
        let is_own = |title: &String| title.split_once(": ").is_some_and(|(kind, _)| kind == oracle.kind());
        self.cases::<I>().filter(|case| case.title.as_ref().is_some_and(is_own)).map(|case| case.setup).collect()
    }

    fn cases<I: Subject>(&self) -> impl Iterator<Item = Case<I::Setup>> {
        self.corpus.iter().filter_map(|text| case_in::<I>(text.as_bytes()))
    }

    pub(crate) fn cases_to_mutate<I: Subject>(&self) -> impl Iterator<Item = I::Setup> {
        let built_in = corpus::built_in_cases(I::name()).filter_map(case_in::<I>);
        self.steers.then(|| built_in.chain(self.cases::<I>())).into_iter().flatten().map(|case| case.setup)
    }

    pub(crate) fn recipe<I: Steering>(&self, forms: &[&'static Form]) -> Recipe {
        Recipe::new::<I>(forms, self.length.clone(), self.only.is_none())
    }
}

fn case_in<I: Subject>(text: &[u8]) -> Option<Case<I::Setup>> {
    let document = Document::parse(text).ok()?;
    let is_own = document.isa(|name| anyhow::Ok(I::answers_to(name))).ok()?;
    is_own.then(|| I::read_case(&document))?.ok()
}

/// An oracle for one ISA. Threads share it, and each examiner or worker has processes of its own.
pub trait Oracle<S: Start = Setup>: Send + Sync {
    fn name(&self) -> &OracleName;

    /// Fails if the oracle cannot be started.
    fn examiner(self: Arc<Self>) -> Result<Box<dyn Examiner<S>>>;

    /// Probes which forms the oracle knows. `None` if it knows none of those that are asked for.
    fn target(self: Arc<Self>, work: &Work) -> Result<Option<Box<dyn Target>>>;
}

impl<I: InUnicorn + Dialect> Testable for I {
    fn has(name: &OracleName) -> bool {
        match name {
            OracleName::Native => I::is_named(ARCH) && I::BIG_ENDIAN == cfg!(target_endian = "big"),
            OracleName::Unicorn => I::SERVE.is_some(),
            OracleName::Capstone => I::capstone().is_ok(),
            OracleName::Qemu | OracleName::LlvmMc | OracleName::Command(_) => true,
            OracleName::Wasmi | OracleName::Wasmtime | OracleName::Wasmparser => false,
        }
    }

    fn open(name: &OracleName, faults: &KnownFaults, options: &Options) -> Result<Arc<dyn Oracle>> {
        let faults = faults.of::<I>(name)?;
        let tool = match name {
            OracleName::Capstone => Tool::Capstone,
            OracleName::LlvmMc => Tool::LlvmMc,
            OracleName::Command(command) if options.commands_read_text => Tool::Command(command.clone()),
            _ => return Ok(Arc::new(Emulator::<I>::new(name, faults, options.timeout)?)),
        };
        Ok(Arc::new(Reader::<I>::open(name, &tool, faults).with_context(|| format!("oracle {name}"))?))
    }

    fn reproducer(case: &Case, oracle: &OracleName, executes: bool) -> Result<Reproducer> {
        if executes { reproduce::executed::<I>(case, oracle) } else { reproduce::read::<I>(&case.setup, oracle) }
    }
}
