//! Names a mismatch and puts it into words.

use anyhow::Result;
use corpus::case::{Output, Patience};
use corpus::wasm::{Audit, Calls, End, Outcome, Setup, State};
use decoders::wasm::{Op, Type, instructions};

use crate::known::KnownFault;
use crate::process::Failure;
use crate::{Mismatch, Report, Row, Signature};

/// The most instructions that are listed, and the most rows for memory.
const CONTEXT: usize = 4;
const ROW_BYTES: u64 = 16;

pub struct Difference {
    pub ours: Outcome,
    pub theirs: Result<Outcome, Failure>,
}

impl Difference {
    /// The first thing that differs, its name in an id, and the complaint.
    fn classify(&self) -> (Output, &'static str, String) {
        let theirs = match &self.theirs {
            Ok(theirs) => theirs,
            Err(Failure::Crash(_)) => return (Output::Crash, "crash", "crashes it".into()),
            Err(Failure::Hang) => return (Output::Hang, "hang", "hangs it".into()),
        };
        let globals = |outcome: &Outcome| outcome.state.as_ref().map(|state| state.globals.clone());
        match (&self.ours.end, &theirs.end) {
            (_, End::Refused(_)) => (Output::Validity, "validity", "is refused".into()),
            (End::Returned(a), End::Returned(b)) if a != b => {
                (Output::Destination, "result", "gives the wrong result".into())
            }
            (End::Returned(_), End::Trapped(_) | End::Exhausted) => {
                (Output::Trap, "trap", "traps, and must not".into())
            }
            (End::Trapped(_), End::Returned(_)) => (Output::Trap, "no-trap", "must trap, and does not".into()),
            (ours, theirs) if ours != theirs => (Output::Trap, "wrong-trap", format!("gives {theirs}, not {ours}")),
            _ if globals(&self.ours) != globals(theirs) => {
                (Output::Destination, "global", "leaves a global wrong".into())
            }
            _ => (Output::Memory, "memory", "leaves memory wrong".into()),
        }
    }

    /// Whether `known` is about this, where `guilty` is to blame in `calls`.
    pub fn fits(&self, known: &KnownFault<Setup>, calls: &Calls, guilty: Op) -> bool {
        let fault = &known.fault;
        let has_behaviours = || {
            let steps =
                Audit::of(&calls.module, &calls.calls[0], Patience::BRIEF).map(|audit| audit.steps).unwrap_or_default();
            steps.iter().any(|step| step.instruction.op == guilty && step.behaviours().contains(fault.when))
        };
        (fault.mnemonics.is_empty() || fault.mnemonics.contains(&guilty.row().mnemonic))
            && fault.differs.iter().any(|&output| output == self.classify().0 || output == Output::Anything)
            && (fault.when.is_empty() || has_behaviours())
    }

    /// `calls` has one call.
    pub fn mismatch(&self, calls: &Calls, guilty: Op) -> Result<Mismatch<Setup>> {
        let (name, (_, kind, complaint)) = (guilty.row().mnemonic, self.classify());
        let steps = Audit::of(&calls.module, &calls.calls[0], Patience::BRIEF)?.steps;
        let step = steps.iter().rfind(|step| step.instruction.op == guilty);
        let mut code: Vec<_> = (calls.module.functions.iter())
            .flat_map(|function| {
                instructions(&function.code).map(|(at, instruction)| (function.offset + at, instruction))
            })
            .collect();
        let last = code.iter().position(|(offset, it)| step.map_or(it.op == guilty, |step| step.offset == *offset));
        code.truncate(last.map_or(0, |last| last + 1));
        let listed = code[code.len().saturating_sub(CONTEXT)..].iter();
        let inputs = step.iter().flat_map(|step| step.inputs.iter().zip(1..));
        let report = Report {
            headline: format!("{name} {complaint}"),
            listing: listed.map(|(offset, instruction)| (*offset as u64, instruction.to_string())).collect(),
            inputs: inputs.map(|(value, number)| (format!("operand {number}"), value.to_string())).collect(),
            rows: self.rows(calls),
        };
        Ok(Mismatch::new(Signature { kind: format!("{name}-{kind}"), mnemonic: name }, report))
    }

    /// It differed among other calls, and does not alone.
    pub fn unplaced(&self, calls: &Calls) -> Mismatch<Setup> {
        let report = Report { headline: "a call differed".into(), rows: self.rows(calls), ..Report::default() };
        Mismatch::new(Signature { kind: self.classify().1.into(), mnemonic: "" }, report)
    }

    fn rows(&self, calls: &Calls) -> Vec<Row> {
        let (ours, theirs) = match &self.theirs {
            Ok(theirs) => (&self.ours, theirs),
            Err(failure) => return vec![Row::text("end", &self.ours.end, failure)],
        };
        let mut rows = match (&ours.end, &theirs.end) {
            (End::Returned(ours), End::Returned(theirs)) => {
                values("result", calls.signature(&calls.calls[0]).results.iter().copied(), ours, theirs)
            }
            (ours, theirs) => Vec::from_iter((ours != theirs).then(|| Row::text("end", ours, theirs))),
        };
        if let (Some(ours), Some(theirs)) = (&ours.state, &theirs.state) {
            rows.extend(values(
                "global",
                calls.module.globals.iter().map(|it| it.ty.content),
                &ours.globals,
                &theirs.globals,
            ));
            let [our_pages, their_pages] = [ours, theirs].map(|state| state.memory.pages);
            rows.extend((our_pages != their_pages).then(|| Row::text("pages", our_pages, their_pages)));
            let addresses: Vec<_> = ours.memory.difference(&theirs.memory).into_keys().collect();
            for run in addresses.chunk_by(|a, b| a / ROW_BYTES == b / ROW_BYTES).take(CONTEXT) {
                let bytes = |state: &State| {
                    hex::encode(
                        (run[0]..=run[run.len() - 1]).filter_map(|at| state.memory.byte(at)).collect::<Vec<_>>(),
                    )
                };
                rows.push(Row::text(format!("[{:#x}]", run[0]), bytes(ours), bytes(theirs)));
            }
        }
        rows
    }
}

fn values(name: &str, types: impl Iterator<Item = Type>, ours: &[u128], theirs: &[u128]) -> Vec<Row> {
    let differing = types.zip(ours.iter().zip(theirs)).enumerate().filter(|(_, (_, (ours, theirs)))| ours != theirs);
    differing
        .map(|(index, (ty, (&ours, &theirs)))| {
            Row::number(&format!("{name} {index}"), ours.into(), theirs.into(), ty.mask().into())
        })
        .collect()
}
