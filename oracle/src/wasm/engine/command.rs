//! Any command that runs a WASI module.
//!
//! A trap ends the process, and tells neither its kind nor the state. So a process gets the calls that we expect to
//! return, and then one other; of the rest only a few get a process of their own.

use std::io::Write;
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use corpus::wasm::{Call, End, Outcome};
use decoders::wasm::{Kind, Module, op};

use super::{Answer, LASTING, harness, has};
use crate::process::{self, Failure, Watched};

const MAX_PROCESSES: usize = 3;
/// A command may have a machine to boot, so it gets this many timeouts.
const TIMEOUTS: u32 = 2;

pub fn run(line: &str, timeout: Duration, module: &Module, calls: &[(&Call, &Outcome)]) -> Result<Answer> {
    let is_reusable = !module.functions.iter().any(|function| has(function, LASTING));
    let leaves_no_trace = |&position: &usize| {
        let (call, ours) = calls[position];
        let function =
            &module.functions[module.export(&call.export, Kind::Function).expect("a call is to an export") as usize];
        let calls_out = || has(function, &[op::Call, op::CallIndirect, op::ReturnCall, op::ReturnCallIndirect]);
        matches!(ours.end, End::Returned(_)) && (is_reusable || !has(function, LASTING) && !calls_out())
    };
    let possible = (0..calls.len()).filter(|&position| harness::can_make(module, calls[position].0));
    let (first, last): (Vec<_>, Vec<_>) = possible.partition(leaves_no_trace);
    let mut groups: Vec<_> = last.into_iter().take(MAX_PROCESSES).map(|position| vec![position]).collect();
    match groups.first_mut() {
        Some(group) => drop(group.splice(..0, first)),
        None => groups.extend((!first.is_empty()).then_some(first)),
    }
    let mut outcomes = vec![None; calls.len()];
    for group in groups {
        let made: Vec<_> = group.iter().map(|&position| calls[position].0).collect();
        let (output, ending) = match execute(line, timeout, &harness::wrap(module, &made)?)? {
            Ok(ran) => ran,
            Err(failure) => return Ok(Err(failure)),
        };
        // Silence is a trap only where instantiation has one.
        let silence = if calls[group[0]].1.state.is_none() { End::Trapped(None) } else { End::Refused(ending) };
        let told = harness::read(&output).unwrap_or_else(|| vec![Outcome { end: silence, state: None }]);
        group.into_iter().zip(told).for_each(|(position, outcome)| outcomes[position] = Some(outcome));
    }
    Ok(Ok(outcomes))
}

/// What it printed, and how it ended.
fn execute(line: &str, timeout: Duration, binary: &[u8]) -> Result<Result<(Vec<u8>, String), Failure>> {
    let mut file = tempfile::Builder::new().prefix("isadiff-").suffix(".wasm").tempfile()?;
    file.write_all(binary)?;
    let (mut command, mut output) = (Command::new("sh"), Vec::new());
    command.args(["-c", &format!("ulimit -c 0; {} \"$1\"", line.trim_end()), "sh"]).arg(file.path());
    let mut process = Watched::spawn(&mut command, None)?;
    Ok(match process.converse(&[], None, timeout * TIMEOUTS, &mut output) {
        process::End::Silent => Err(Failure::Hang),
        process::End::Flooded => Err(Failure::Crash("it prints without end".into())),
        // Only a module that it has refused needs the reason, for which there may be a wait.
        _ if harness::read(&output).is_some() => Ok((output, String::new())),
        _ => Ok((output, process.ending())),
    })
}
