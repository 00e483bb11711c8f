//! Makes a module and its call smaller.
//!
//! The passes know nothing of types. They propose edits freely, and only those that validate reach the predicate.

mod code;
mod parts;

use decoders::wasm::{Instruction, Module, Valid, Value, op};
use emu::wasm::Step;

use super::Shrinker;
use crate::case::Patience;
use crate::wasm::{Audit, Call, Calls};

pub use code::isolated;

/// `start` has one call.
pub fn shrink(start: Calls, holds: &mut dyn FnMut(&Calls) -> bool) -> Calls {
    Shrinker::run(start, holds, |shrinker| {
        parts::drop_unused(shrinker);
        code::call_directly(shrinker);
        code::end_early(shrinker);
        for function in (0..shrinker.best.module.functions.len()).rev() {
            code::fold(shrinker, function);
            code::drop_instructions(shrinker, function);
            code::unwrap_blocks(shrinker, function);
        }
        parts::drop_unused(shrinker);
        parts::drop_parts(shrinker);
        parts::simplify_values(shrinker);
    })
}

/// Without all that its one call cannot reach.
pub fn pruned(calls: &Calls) -> Option<Calls> {
    let (mut module, mut call) = (Module::clone(&calls.module), calls.calls[0].clone());
    parts::prune(&mut module, &mut call);
    Calls::new(module.encode(), vec![call]).ok()
}

impl Shrinker<'_, Calls> {
    /// Offers the best after `edit`, if that leaves it valid and simpler.
    fn edit(&mut self, edit: impl FnOnce(&mut Module, &mut Call) -> Option<()>) -> bool {
        let (mut module, mut call) = (Module::clone(&self.best.module), self.best.calls[0].clone());
        let binary = edit(&mut module, &mut call).map(|()| module.encode()).filter(|binary| Valid::accepts(binary));
        let candidate = binary.and_then(|binary| Calls::new(binary, vec![call]).ok());
        let is_better = |candidate: &Calls| {
            let call = &candidate.calls[0];
            call.arguments.iter().map(|argument| &argument.ty).eq(&candidate.signature(call).params)
                && weight(candidate) < weight(&self.best)
        };
        self.offer(candidate.filter(is_better))
    }

    fn steps(&self) -> Vec<Step> {
        Audit::of(&self.best.module, &self.best.calls[0], Patience::BRIEF).map(|audit| audit.steps).unwrap_or_default()
    }
}

/// Every edit lowers it, so shrinking ends.
fn weight(calls: &Calls) -> impl Ord {
    let is_leaf = |instruction: &Instruction| instruction.op == op::LocalGet || instruction.as_constant().is_some();
    let values =
        calls.module.instructions().filter_map(|it| it.as_constant()).chain(calls.calls[0].arguments.iter().copied());
    (
        calls.module.instructions().map(|instruction| if is_leaf(&instruction) { 1 } else { 2 }).sum::<usize>(),
        calls.binary.len(),
        values.map(|Value { bits, .. }| bits.count_ones()).sum::<u32>(),
    )
}
