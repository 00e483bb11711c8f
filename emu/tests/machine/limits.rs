//! Counts are exact, and the dispatcher's own limits do not show.

use isadiff_emu::{Stop, Trap};

use crate::{CODE, PLENTY, assemble, empty, load, machine, register};

#[test]
fn a_run_stops_after_exactly_its_limit() {
    let source = "top: addi a0, a0, 1; jal f; j top; f: addi a1, a1, 1; ret";
    for limit in (0..600).chain([16_383, 16_384, 16_385, 16_640, 100_003]) {
        let mut machine = machine(source);
        assert_eq!((machine.run(limit), machine.executed), (Stop::Limit, limit));
        assert_eq!(machine.pc, CODE + [0, 4, 12, 16, 8][limit as usize % 5]);
        assert_eq!([register(&machine, "a0"), register(&machine, "a1")], [limit.div_ceil(5), (limit + 2) / 5]);
    }
}

#[test]
fn straight_code_longer_than_a_trace_stops_exactly() {
    for limit in [255, 256, 257, 511, 512, 513, 999] {
        let mut machine = machine(&"addi a0, a0, 1;".repeat(1000));
        assert_eq!((machine.run(limit), register(&machine, "a0")), (Stop::Limit, limit));
        assert_eq!((machine.run(1000 - limit), machine.executed), (Stop::End, 1000));
    }
}

#[test]
fn every_kind_of_endless_loop_stops() {
    for source in ["top: j top", "top: beqz zero, top", "auipc a0, 0; jr a0", "top: jal top", "top: frflags a0; j top"]
    {
        let mut machine = machine(source);
        assert_eq!((machine.run(200_000), machine.executed), (Stop::Limit, 200_000), "{source}");
    }
}

#[test]
fn a_trap_is_not_counted_and_changes_nothing() {
    let mut machine = machine("li a0, 1; li a0, 2; ld a0, 8(zero); li a0, 3");
    assert_eq!(machine.run(u64::MAX), Stop::Trap(Trap::Memory));
    assert_eq!((machine.pc, machine.executed, machine.fault_address, register(&machine, "a0")), (CODE + 8, 2, 8, 2));
}

#[test]
fn the_end_can_move_into_code_that_has_run() {
    let mut machine = machine("li a0, 1; j on; nop; on: li a0, 2; li a0, 3");
    assert_eq!((machine.run(PLENTY), register(&machine, "a0")), (Stop::End, 3));
    machine.pc = CODE;
    machine.stop_at(CODE + 12);
    assert_eq!((machine.run(PLENTY), register(&machine, "a0")), (Stop::End, 1));
}

#[test]
fn a_return_goes_where_the_register_says() {
    let mut machine = machine("jal f; li a0, 1; j end; f: addi ra, ra, 4; ret; end:");
    assert_eq!((machine.run(PLENTY), register(&machine, "a0"), machine.executed), (Stop::End, 0, 4));
}

#[test]
fn more_code_than_the_arena_holds_still_runs() {
    const BLOCKS: u64 = 400_000;
    let mut code = assemble(CODE, "addi a0, a0, 1; bltz a0, next; next:").repeat(BLOCKS as usize);
    code.extend(assemble(CODE, "addi a1, a1, -1; beqz a1, end; jr a2; end:"));
    let mut machine = empty();
    load(&mut machine, CODE, &code);
    (machine.registers[11], machine.registers[12]) = (2, CODE);
    assert_eq!((machine.run(PLENTY), register(&machine, "a0")), (Stop::End, 2 * BLOCKS));
    assert_eq!(machine.executed, 4 * BLOCKS + 5);
}
