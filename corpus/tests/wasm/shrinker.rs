//! Shrinking keeps a module valid and leaves little but the cause.

use decoders::wasm::{Instruction, Module, Op, Valid, op};
use isadiff_corpus::case::Patience;
use isadiff_corpus::shrink::wasm::shrink;
use isadiff_corpus::wasm::{Audit, Calls, Runner};

use crate::{generated, recipe};

#[test]
fn a_branch_that_matters_loses_its_arms() {
    let start = crate::calls(
        r#"(memory 1) (func (export "run") (param i64 v128) (result i32)
        (i8x16.extract_lane_s 1 (if (result v128) (i64.le_u (local.get 0) (i64.const 1))
            (then (f64.store (i32.const 0) (f64.const 1)) (local.get 1)) (else (v128.const i64x2 0 0)))))"#,
        &["i64:1", "v128:0xffff"],
    );
    // As if the comparison were wrong only where it decides a branch.
    let differs = |calls: &Calls| {
        let mut wrong = Module::clone(&calls.module);
        let mut code = wrong.functions[0].decoded();
        let position = code.array_windows().position(|[a, b]| [a.op, b.op] == [op::I64LeU, op::If]);
        position.into_iter().for_each(|position| code[position] = op::I64LtU.into());
        wrong.functions[0].code = Instruction::encode_all(&code);
        let outcome = |module: &Module| {
            let mut runner = Runner::new(&Valid::read(module.encode()).unwrap(), Patience::BRIEF).unwrap();
            let stop = runner.call(&calls.calls[0]);
            runner.outcome(stop)
        };
        outcome(&wrong) != outcome(&calls.module)
    };
    let small = shrink(start, &mut |calls| differs(calls));
    assert!(differs(&small) && small.module.instructions().count() <= 9, "{}", *small.module);
}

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
