//! The oracles of WebAssembly.
//!
//! An `engine` runs calls, a `trial` compares their outcomes with ours, the `judge` finds the guilty instruction,
//! and `fuzz` feeds them generated modules. `decoding` sets our decoder beside `wasmparser`.

mod decoding;
mod describe;
mod engine;
mod fuzz;
mod judge;
mod probe;
mod trial;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Result, ensure};
use corpus::Case;
use corpus::wasm::Setup;
use decoders::wasm::Wasm32;

pub use self::engine::serve;
use self::judge::Judge;
use self::probe::Abilities;
use crate::campaign::Target;
use crate::known::KnownFault;
use crate::{Examiner, KnownFaults, Options, Oracle, OracleName, Reproducer, Testable, Work};

impl Testable for Wasm32 {
    fn has(name: &OracleName) -> bool {
        matches!(name, OracleName::Wasmi | OracleName::Wasmtime | OracleName::Wasmparser | OracleName::Command(_))
    }

    fn open(name: &OracleName, faults: &KnownFaults, options: &Options) -> Result<Arc<dyn Oracle<Setup>>> {
        let faults = faults.of::<Self>(name)?.into_iter().map(Arc::new).collect();
        Ok(match name {
            OracleName::Wasmparser => Arc::new(decoding::Decoder { faults }),
            _ => {
                Arc::new(Executor { name: name.clone(), timeout: options.timeout, faults, abilities: OnceLock::new() })
            }
        })
    }

    fn reproducer(case: &Case<Setup>, oracle: &OracleName, _: bool) -> Result<Reproducer> {
        crate::reproduce::script(case, oracle)
    }
}

/// An oracle that runs modules.
struct Executor {
    name: OracleName,
    timeout: Duration,
    faults: Vec<Arc<KnownFault<Setup>>>,
    abilities: OnceLock<Abilities>,
}

impl Oracle<Setup> for Executor {
    fn name(&self) -> &OracleName {
        &self.name
    }

    fn examiner(self: Arc<Self>) -> Result<Box<dyn Examiner<Setup>>> {
        Ok(Box::new(Judge::new(self)?))
    }

    fn target(self: Arc<Self>, work: &Work) -> Result<Option<Box<dyn Target>>> {
        ensure!(!work.sweep, "`sweep` has only the oracle wasmparser for wasm32");
        Ok(fuzz::Fuzz::new(self, work)?.map(|target| Box::new(target) as _))
    }
}
