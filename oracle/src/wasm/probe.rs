//! What a version of an engine has, and which of its known faults.

use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use corpus::wasm::{Call, Calls, End, Outcome, Setup};
use decoders::wasm::text;

use super::engine::Engine;
use super::trial::Trial;
use crate::known::KnownFault;

/// For each extension, a function that needs it.
const PROBES: [(&str, &str); 8] = [
    ("core", "(result i32) i32.const 1"),
    ("sign-extension", "(drop (i32.extend8_s (i32.const 0)))"),
    ("saturating-conversion", "(drop (i32.trunc_sat_f32_s (f32.const 0)))"),
    ("bulk-memory", "(memory.fill (i32.const 0) (i32.const 0) (i32.const 0))"),
    ("reference-types", "(drop (ref.null extern))"),
    ("simd", "(drop (v128.const i64x2 0 0))"),
    ("tail-call", "return_call 1) (func"),
    ("atomics", "(drop (i32.atomic.load (i32.const 0)))"),
];

pub struct Abilities {
    pub lacking: Vec<&'static str>,
    pub active_faults: Vec<Arc<KnownFault<Setup>>>,
}

impl Engine {
    pub fn probe(&mut self, faults: &[Arc<KnownFault<Setup>>]) -> Result<Abilities> {
        let mut lacking = Vec::new();
        for (extension, code) in PROBES {
            let binary = text::assemble_module(&format!(r#"(memory 1) (func (export "run") {code})"#));
            let call = Call { export: "run".into(), arguments: Vec::new() };
            let probe = Calls::new(binary.map_err(|error| anyhow!(error.message))?, vec![call])?;
            let Some((Trial::Differs(difference), _)) = self.trials(&probe)?.pop() else { continue };
            match difference.theirs {
                Err(failure) if extension == "core" => bail!(failure),
                Ok(Outcome { end, state: None }) if extension == "core" => {
                    bail!("it does not run a WASI module ({end})")
                }
                Ok(Outcome { end: End::Refused(_), .. }) => lacking.push(extension),
                _ => {}
            }
        }
        // A known fault applies only to an engine that fails its case.
        let mut active_faults = faults.to_vec();
        active_faults
            .retain(|known| matches!(&known.case.setup, Setup::Calls(calls) if self.difference(calls).is_some()));
        Ok(Abilities { lacking, active_faults })
    }
}
