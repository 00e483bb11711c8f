//! Shrinking keeps a module valid and leaves little but the cause.

use decoders::wasm::{Op, op};
use isadiff_corpus::case::Patience;
use isadiff_corpus::shrink::wasm::shrink;
use isadiff_corpus::wasm::{Audit, Calls};

use crate::{generated, recipe};

#[test]
fn a_module_shrinks_to_the_instruction_that_must_run() {
    let runs = |calls: &Calls, op: Op| {
        let audit = Audit::of(&calls.module, &calls.calls[0], Patience::of(Some(10_000)).unwrap()).unwrap();
        audit.steps.iter().any(|step| step.instruction.op == op)
    };
    let recipe = recipe(&[], 24);
    for op in [op::I32Add, op::I64Store, op::F32x4Min, op::BrTable, op::LocalTee, op::CallIndirect, op::If, op::Select]
    {
        for start in (0..).map(|index| generated(&recipe, index, 1)).filter(|calls| runs(calls, op)).take(4) {
            let small = shrink(start, &mut |calls| runs(calls, op));
            let length = small.module.instructions().filter(|it| it.op != op::End).count();
            assert!(runs(&small, op) && length <= 10, "{}", *small.module);
        }
    }
}
