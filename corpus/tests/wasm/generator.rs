//! Generated modules are valid, end, and mean the same at both paces.

use std::collections::BTreeSet;

use decoders::wasm::{Layout, op, rows};
use emu::wasm::Stop;
use isadiff_corpus::case::Patience;
use isadiff_corpus::wasm::{Audit, Runner};

use crate::{generated, recipe};

#[test]
fn both_paces_agree_and_every_form_is_executed() {
    let (mut executed, mut counts) = (BTreeSet::new(), [0; 3]);
    for (recipe, programs) in [(recipe(&[], 24), 4000), (recipe(&["core"], 100), 1000)] {
        for index in 0..programs {
            let calls = generated(&recipe, index, 3);
            let mut fast = Runner::new(&calls.module, Patience::BRIEF).unwrap().remember();
            for call in &calls.calls {
                let (stop, mut audit) = (fast.call(call), Audit::of(&calls.module, call, Patience::BRIEF).unwrap());
                assert!(matches!(stop, Stop::Returned | Stop::Trap(_)) && fast.store.executed() < 100_000, "{stop:?}");
                let (executed_fast, mut theirs, ours) =
                    (fast.store.executed(), fast.outcome(stop), audit.runner.outcome(audit.stop));
                audit.forgive(&ours, &mut theirs);
                let is_counted_alike = executed_fast == audit.steps.len() as u64 || executed_fast >= 1024;
                assert!(audit.open.is_used || ours == theirs && is_counted_alike, "{call:?} in\n{}", *calls.module);
                let done =
                    audit.steps.iter().filter(|step| !step.has_trapped || step.instruction.op == op::Unreachable);
                executed.extend(done.map(|step| step.instruction.op));
                if programs == 4000 {
                    counts = [
                        counts[0] + 1,
                        counts[1] + u32::from(stop != Stop::Returned),
                        counts[2] + u32::from(audit.open.is_used),
                    ];
                }
            }
        }
    }
    assert_eq!(rows().filter(|row| !executed.contains(&row.op)).map(|row| row.mnemonic).collect::<Vec<_>>(), [""; 0]);
    let [all, trapped, open] = counts;
    assert!(trapped > all / 50 && trapped < all / 4 && open < all / 20, "{counts:?}");
}

#[test]
fn any_one_form_makes_valid_modules_with_little_else() {
    for row in rows() {
        let (recipe, mut seen) = (recipe(&[row.mnemonic], 8), BTreeSet::new());
        (0..12).for_each(|index| seen.extend(generated(&recipe, index, 1).module.instructions().map(|it| it.op)));
        assert!(seen.contains(&row.op), "{}", row.mnemonic);
        let is_scaffolding = |op: decoders::wasm::Op| {
            matches!(op.row().layout, Layout::Constant(_))
                || matches!(op, op::LocalGet | op::LocalSet | op::RefNull | op::End)
                || row.types.is_none() && matches!(op, op::Block | op::If | op::Else)
        };
        seen.retain(|&op| op.row().mnemonic != row.mnemonic && !is_scaffolding(op));
        assert_eq!(seen, [].into(), "{}", row.mnemonic);
    }
}

#[test]
fn a_long_program_is_valid_and_ends() {
    for index in 0..6 {
        let calls = generated(&recipe(&[], 4096), index, 1);
        let stop = Runner::new(&calls.module, Patience::BRIEF).unwrap().call(&calls.calls[0]);
        assert!(matches!(stop, Stop::Returned | Stop::Trap(_)));
    }
}
