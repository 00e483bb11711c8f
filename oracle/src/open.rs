//! From an oracle's name to something that can be asked.

use std::env::consts::ARCH;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use corpus::generate::{Recipe, Steering};
use corpus::{Setup, Start, Subject};
use decoders::Form;

use crate::campaign::Target;
use crate::execution::Emulator;
use crate::reading::Reader;
use crate::text::{Dialect, Tool};
use crate::unicorn::InUnicorn;
use crate::{Examiner, KnownFaults, OracleName};

/// An ISA that has oracles.
pub trait Testable: Subject {
    /// Whether this oracle can be had for it at all.
    fn has(name: &OracleName) -> bool;

    fn open(name: &OracleName, faults: &KnownFaults, options: &Options) -> Result<Arc<dyn Oracle<Self::Setup>>>;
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
}

impl Work {
    pub fn forms<I: Subject>(&self) -> Vec<&'static Form> {
        self.only.clone().unwrap_or_else(|| I::all_forms().iter().collect())
    }

    pub(crate) fn recipe<I: Steering>(&self, forms: &[&'static Form]) -> Recipe {
        Recipe::new::<I>(forms, self.length.clone(), self.only.is_none())
    }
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
}
