//! Watches calls on our interpreter, for the [`Guide`].

use decoders::wasm::{self, Op, Type, Value};
use emu::Trap;
use emu::wasm::Step;

use super::Recipe;
use super::flavour::Flavour;
use crate::case::Patience;
use crate::generate::values::{FORMATS, format_index};
use crate::generate::{Guide, Signs};
use crate::wasm::{Audit, Setup};

/// Of a longer run, only so many steps count.
const MAX_STEPS: usize = 256;

/// An instruction, and what it popped.
#[derive(Clone)]
pub struct Sample {
    pub(super) op: Op,
    pub(super) inputs: Vec<Value>,
}

impl Sample {
    fn of(step: &Step) -> Self {
        Self { op: step.instruction.op, inputs: step.inputs.clone() }
    }
}

/// A guide that knows what `cases` do with the instructions of `recipe`.
pub fn guide(recipe: &Recipe, steers: bool, cases: impl IntoIterator<Item = Setup>) -> Guide<Sample> {
    let samples = cases.into_iter().filter_map(|setup| {
        let Setup::Calls(calls) = setup else { return None };
        let steps = Audit::of(&calls.module, calls.calls.first()?, Patience::BRIEF).ok()?.steps;
        let telling = |step: &&Step| !step.inputs.is_empty() && recipe.allowed.contains(&step.instruction.op);
        Some(steps.iter().filter(telling).take(MAX_STEPS).map(Sample::of).collect())
    });
    Guide::new(steers, wasm::forms().len(), samples)
}

/// Tells `guide` what a call did.
pub fn watch(steps: &[Step], guide: &mut Guide<Sample>) {
    for step in steps.iter().take(MAX_STEPS).filter(|step| !step.inputs.is_empty()) {
        guide.note(step.instruction.op.form().id, signs(step), || Sample::of(step));
    }
}

fn signs(step: &Step) -> Signs {
    let (op, is_integer) = (step.instruction.op, |value: &&Value| matches!(value.ty, Type::I32 | Type::I64));
    let classes = step.inputs.iter().flat_map(|input| {
        let (width, lanes) = match input.ty {
            Type::F32 => (32, 1),
            Type::F64 => (64, 1),
            Type::V128 if let Flavour::Floats(width) = Flavour::of_lanes(op) => (width, 128 / width),
            _ => (0, 0),
        };
        (0..lanes).map(move |lane| FORMATS[format_index(width as u8)].class((input.bits >> (lane * width)) as u64))
    });
    let is_arithmetic = || [".div_", ".rem_", ".trunc_"].iter().any(|name| op.row().mnemonic.contains(name));
    let trap = step.has_trapped.then(|| if is_arithmetic() { Trap::Arithmetic } else { Trap::Memory });
    classes.collect::<Signs>()
        | Signs::of_sources(step.inputs.iter().filter(is_integer).map(|input| input.bits as u64))
        | step.output.map_or_default(|output| Signs::of_result(output.bits as u64))
        | trap.map_or_default(Signs::of_trap)
}
