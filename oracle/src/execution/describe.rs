//! Names a mismatch and puts it into words.

use std::ops::Range;

use corpus::case::{Fault, Output};
use corpus::{Outcome, Setup};
use decoders::Insn;
use emu::{Behaviours, Choices, Effect, Machine, Register, Step, Stop, Value};

use super::difference::Difference;
use super::taint::{destinations, holds_data, jumps};
use super::trial::{Bench, Trial};
use crate::agent::Harness;
use crate::known::mnemonic;
use crate::process::Failure;
use crate::{Mismatch, Report, Row, Signature};

/// The most instructions that are listed, and the most bytes of memory in a row.
const CONTEXT: usize = 4;
const ROW_BYTES: u64 = 16;

/// The mismatch at the last of the `count` instructions of `span`, and that instruction.
pub fn guilty<I: Harness>(
    machine: &mut Machine<I>,
    setup: &Setup,
    span: Range<u64>,
    count: usize,
    trial: &Trial,
) -> (Mismatch, Option<Insn>) {
    Bench::load(setup, span.clone(), machine);
    let (mut listing, mut step) = (Vec::new(), Step::default());
    machine.run(count.saturating_sub(CONTEXT) as u64);
    machine.observe(count.min(CONTEXT) as u64 - 1, |step, cpu| {
        listing.push((step.pc, emu::trace::instruction::<I>(step, cpu)))
    });
    let before = setup.advanced(machine);
    machine.step(Choices::empty(), &mut step);
    listing.push((step.pc, emu::trace::instruction::<I>(&step, machine)));
    let code = machine.memory.bytes(step.pc, step.length);
    let name = mnemonic::<I>(&code);

    let focus =
        (!code.is_empty() && setup.span().contains(&step.pc)).then(|| Setup { base: step.pc, code, ..before.clone() });
    before.load(span, machine);
    let (kind, headline) = classify::<I>(name, &step, trial);
    let (rows, registers) = rows::<I>(trial);
    let report = Report { headline, listing, inputs: inputs(&step, machine), rows };
    (
        Mismatch {
            signature: Signature { kind, mnemonic: name },
            report,
            focus,
            registers,
            as_fault: as_fault::<I>(name, &step, trial),
        },
        step.insn,
    )
}

/// The narrowest fault of the instruction in `step` that accounts for `trial`.
fn as_fault<I: Harness>(name: &'static str, step: &Step, Trial { ours, theirs }: &Trial) -> Option<Fault> {
    let difference = Difference::between(ours, theirs.as_ref().ok()?);
    let others =
        [(difference.stop, Output::Trap), (difference.pc, Output::Pc), (!difference.memory.is_empty(), Output::Memory)];
    let mut differs: Vec<_> = others.into_iter().filter_map(|(differs, output)| differs.then_some(output)).collect();
    for &(word, bits) in &difference.registers {
        match outputs::<I>(step, word, bits)[..] {
            [BOX] => differs.push(Output::DestinationUpper),
            [DESTINATION] => differs.push(Output::Destination),
            _ => differs.extend(differing::<I>(word, bits).map(Output::Register)),
        }
    }
    let when = step.behaviours & (Behaviours::TRAP | Behaviours::UNBOXED_INPUT);
    let (oracles, immediates, reason) = Default::default();
    Some(Fault { oracles, mnemonics: vec![name], when, immediates, differs, reason })
}

/// A mismatch of a whole run, in which no one instruction differs.
pub fn unplaced<I: Harness>(trial: &Trial) -> Mismatch {
    let (rows, registers) = rows::<I>(trial);
    let (kind, headline) = match &trial.theirs {
        Ok(_) => ("whole-run", "the run differs, though no instruction does by itself"),
        Err(Failure::Crash(_)) => ("crash", "it crashes, though on no instruction by itself"),
        Err(Failure::Hang) => ("hang", "it hangs, though on no instruction by itself"),
    };
    let report = Report { headline: headline.into(), rows, ..Report::default() };
    Mismatch { registers, ..Mismatch::new(Signature { kind: kind.into(), mnemonic: "" }, report) }
}

/// The kind and the headline.
fn classify<I: Harness>(name: &str, step: &Step, Trial { ours, theirs }: &Trial) -> (String, String) {
    let theirs = match theirs {
        Ok(theirs) => theirs,
        Err(Failure::Crash(_)) => return (format!("{name}-crash"), format!("{name} crashes it")),
        Err(Failure::Hang) => return (format!("{name}-hang"), format!("{name} hangs it")),
    };
    let difference = Difference::between(ours, theirs);
    let only_pc = difference.registers.is_empty() && difference.memory.is_empty();
    // Whatever else differs after a jump to the wrong place is the work of the code there.
    let is_stray =
        |&(word, _): &(u8, u64)| holds_data::<I>(word) && !destinations::<I>(step).iter().any(|it| it.0 == word);
    let stores = step.effects.iter().any(|effect| matches!(effect, Effect::Store { .. }));
    if step.insn.is_some_and(|insn| jumps::<I>(insn.form))
        && (ours.stop == Stop::End && theirs.pc != step.pc)
        && (difference.pc || difference.registers.iter().any(is_stray) || !stores && !difference.memory.is_empty())
    {
        return (format!("{name}-pc"), format!("{name} goes to the wrong place"));
    }
    match (ours.stop, theirs.stop) {
        (Stop::Trap(ours), Stop::Trap(theirs)) if ours != theirs => {
            let (ours, theirs) = (ours.name(), theirs.name());
            return (format!("{theirs}-trap-for-{ours}"), format!("{name} traps as {theirs}, not as {ours}"));
        }
        (Stop::Trap(_), Stop::Trap(_)) if only_pc => {
            return ("pc-at-trap".into(), format!("pc is wrong when {name} traps"));
        }
        (Stop::Trap(trap), Stop::End) => {
            return (format!("no-{}-trap", trap.name()), format!("{name} must trap as {}, and does not", trap.name()));
        }
        (Stop::End, Stop::Trap(trap)) => {
            return (format!("{name}-{}-trap", trap.name()), format!("{name} traps as {}, and must not", trap.name()));
        }
        _ => {}
    }
    if step.behaviours.contains(Behaviours::UNBOXED_INPUT) {
        return ("unboxed-input".into(), format!("{name} misreads an input that is not NaN-boxed"));
    }
    let mut outputs: Vec<_> =
        difference.registers.iter().flat_map(|&(word, bits)| outputs::<I>(step, word, bits)).collect();
    outputs.extend(
        [(!difference.memory.is_empty()).then_some("memory"), difference.pc.then_some("pc")].into_iter().flatten(),
    );
    outputs.sort_unstable();
    outputs.dedup();
    match outputs[..] {
        [BOX] if I::VECTOR_WORDS == 1 => ("unboxed-result".into(), format!("{name} does not NaN-box its result")),
        _ => (format!("{name}-{}", outputs.join("-")), format!("{name} gets wrong: {}", outputs.join(", "))),
    }
}

const DESTINATION: &str = "destination";
/// The bits above a narrow float.
const BOX: &str = "destination-upper";

/// Names that do not depend on which registers the instruction was given.
fn outputs<I: Harness>(step: &Step, word: u8, bits: u64) -> Vec<&'static str> {
    match destinations::<I>(step).into_iter().find(|&(destination, _)| destination == word) {
        Some((_, width)) if I::FLOATS.contains(&word) && bits.trailing_zeros() >= width => vec![BOX],
        Some(_) => vec![DESTINATION],
        None if holds_data::<I>(word) => vec!["other-register"],
        None => differing::<I>(word, bits).map(|register| register.name).collect(),
    }
}

fn differing<I: Harness>(word: u8, bits: u64) -> impl Iterator<Item = Register> {
    I::own_registers().filter(move |register| register.mask_in(word) & bits != 0)
}

/// `machine` is in the state before `step`.
fn inputs<I: Harness>(step: &Step, machine: &Machine<I>) -> Vec<(String, String)> {
    let read = step.effects.iter().filter_map(|&effect| match effect {
        Effect::Read { word, mask } => Some((word, mask)),
        _ => None,
    });
    let show = |register: Register| (register.name.into(), corpus::case::in_hex(register.get(&machine.registers.0), 1));
    let mut inputs: Vec<_> = I::registers_holding(read).into_iter().map(show).collect();
    for &effect in &step.effects {
        if let Effect::Load { address, size } = effect {
            let input = (format!("[{address:#x}]"), hex::encode(machine.memory.bytes(address, size)));
            inputs.extend((!inputs.contains(&input)).then_some(input));
        }
    }
    inputs
}

fn rows<I: Harness>(Trial { ours, theirs }: &Trial) -> (Vec<Row>, Vec<Register>) {
    let theirs = match theirs {
        Ok(theirs) => theirs,
        Err(failure) => {
            return (
                vec![Row::text("result", if ours.stop == Stop::End { "it runs" } else { "it traps" }, failure)],
                Vec::new(),
            );
        }
    };
    let (difference, mut rows) = (Difference::between(ours, theirs), Vec::new());
    rows.extend(difference.stop.then(|| Row::text("trap", ours.stop, theirs.stop)));
    rows.extend(difference.pc.then(|| Row::number("pc", ours.pc.into(), theirs.pc.into(), Value::ZERO)));
    let differs = |register: &Register| register.get(&ours.registers) != register.get(&theirs.registers);
    let in_both = ours.registers.len().min(theirs.registers.len());
    let registers: Vec<_> = I::own_registers().filter(|it| usize::from(it.word) < in_both && differs(it)).collect();
    for &register in &registers {
        let register = I::shortened(register, register.get(&ours.registers) | register.get(&theirs.registers));
        let [ours, theirs] = [ours, theirs].map(|outcome| register.get(&outcome.registers));
        rows.push(Row::number(register.name, ours, theirs, register.most()));
    }
    for run in difference.memory.chunk_by(|a, b| a / ROW_BYTES == b / ROW_BYTES).take(CONTEXT) {
        let bytes = |outcome: &Outcome| hex::encode(outcome.bytes(run[0]..run[run.len() - 1] + 1));
        rows.push(Row::text(format!("[{:#x}]", run[0]), bytes(ours), bytes(theirs)));
    }
    (rows, registers)
}

/// A batch that failed or wrote outside its windows, though none of its executions does that alone.
pub fn failed_batch(failure: Option<Failure>) -> Mismatch {
    let (kind, theirs) = match &failure {
        Some(failure @ Failure::Crash(_)) => ("crash", failure.to_string()),
        Some(failure @ Failure::Hang) => ("hang", failure.to_string()),
        None => ("stray-store", "it wrote where no instruction stores".into()),
    };
    let report = Report {
        headline: "a batch failed".into(),
        rows: vec![Row::text("result", "it runs", theirs)],
        ..Report::default()
    };
    Mismatch::new(Signature { kind: kind.into(), mnemonic: "" }, report)
}

/// An execution that differed in a batch, and agrees alone. `None` if a store-conditional only failed by chance.
pub fn only_in_batch<I: Harness>(
    machine: &mut Machine<I>,
    setup: &Setup,
    theirs: Result<Outcome, Failure>,
) -> Option<Mismatch> {
    let mut by_chance = false;
    setup.load(setup.span(), machine);
    let stop =
        machine.observe(u64::MAX, |step, _| by_chance |= step.choices.contains(Choices::UNDISTURBED_STORE_FAILS));
    let window = setup.memory.iter().map(|(&start, bytes)| start..start + bytes.len() as u64);
    let mut mismatch = unplaced::<I>(&Trial { ours: Outcome::of(machine, stop, window), theirs });
    (mismatch.signature.kind, mismatch.report.headline) = ("result".into(), "an execution differed".into());
    (!by_chance).then_some(mismatch)
}
