//! What the official tests leave out: limits, counts, and the bits of NaNs.

use std::time::{Duration, Instant};

use decoders::wasm::Value;
use emu::wasm::{Stop, Trap};
use isadiff_corpus::case::Patience;
use isadiff_corpus::wasm::{Audit, Calls, Runner, parse_value};

use crate::calls;

fn run(calls: &Calls) -> (Stop, Runner) {
    let mut runner = Runner::new(&calls.module, Patience::of(Some(1 << 30)).unwrap()).unwrap();
    (runner.call(&calls.calls[0]), runner)
}

#[track_caller]
fn gives(module: &str, arguments: &[&str], result: &str) {
    let (stop, runner) = run(&calls(module, arguments));
    assert_eq!((stop, runner.store.results()), (Stop::Returned, vec![parse_value(result, None).unwrap()]));
}

#[test]
fn deep_recursion_works_and_endless_recursion_traps() {
    let count = r#"(func $f (export "run") (param i32) (result i32)
        (if (result i32) (local.get 0) (then (i32.add (call $f (i32.sub (local.get 0) (i32.const 1))) (i32.const 1)))
            (else (i32.const 0))))"#;
    gives(count, &["i32:500000"], "i32:500000");
    assert_eq!(run(&calls(count, &["i32:-1"])).0, Stop::Trap(Trap::Exhausted));
    assert_eq!(run(&calls(r#"(func $f (export "run") call $f)"#, &[])).0, Stop::Trap(Trap::Exhausted));
}

#[test]
fn long_code_deep_blocks_and_a_tall_stack_take_no_stack_of_ours() {
    let function = |code: String| format!(r#"(func (export "run") (param i32) (result i32) {code})"#);
    gives(&function(format!("local.get 0 {}", "i32.const 1 i32.add ".repeat(200_000))), &["i32:1"], "i32:200001");
    gives(&function(format!("{} {} local.get 0", "block ".repeat(50_000), "end ".repeat(50_000))), &["i32:1"], "i32:1");
    gives(
        &function(format!("{} {}", "local.get 0 ".repeat(50_000), "i32.add ".repeat(49_999))),
        &["i32:1"],
        "i32:50000",
    );
}

#[test]
fn an_address_that_is_a_sum_wraps_and_its_offset_does_not() {
    let access = r#"(memory 1) (func (export "run") (param i32) (result i32)
        (i32.store offset=4 (i32.add (local.get 0) (i32.const 8)) (local.tee 0 (i32.const 9)))
        (i32.load (i32.const 8)))"#;
    gives(access, &["i32:-4"], "i32:9");
    assert_eq!(run(&calls(access, &["i32:-12"])).0, Stop::Trap(Trap::Memory));
}

#[test]
fn instructions_are_counted_and_a_trap_is_placed() {
    let module = calls(
        r#"(func $f (param i32) (result i32) (i32.div_u (i32.const 1) (local.get 0)))
        (func (export "run") (param i32) (loop (drop (call $f (local.tee 0 (i32.sub (local.get 0) (i32.const 1))))) (br 0)))"#,
        &["i32:1000"],
    );
    let (stop, runner) = run(&module);
    assert_eq!((stop, runner.store.executed()), (Stop::Trap(Trap::DivideByZero), 1 + 999 * 11 + 8));
    assert_eq!(module.binary[runner.store.offset().unwrap()], 0x6e);
}

#[test]
fn a_loop_of_slow_instructions_is_stopped_by_the_clock() {
    let module = r#"(memory 1000) (func (export "run") (loop (memory.fill (i32.const 0) (i32.const 1) (i32.const 65536000)) br 0))"#;
    let (module, started) = (calls(module, &[]), Instant::now());
    let patience = Patience { time: Some(Duration::from_millis(1)), ..Patience::DEFAULT };
    let mut runner = Runner::new(&module.module, patience).unwrap();
    assert_eq!(runner.call(&module.calls[0]), Stop::Limit);
    assert!(runner.store.executed() < 100, "after {:?}", started.elapsed());
}

#[test]
fn a_wait_that_nothing_can_end_stops_the_run() {
    let wait = r#"(memory 1 1 shared) (func (export "run") (param i64) (result i32)
        (memory.atomic.wait32 (i32.const 0) (i32.const 0) (local.get 0)))"#;
    gives(wait, &["i64:0x7fffffffffffffff"], "i32:2");
    assert_eq!(run(&calls(wait, &["i64:-1"])).0, Stop::Deadlock);
}

#[test]
fn only_the_bits_that_the_specification_leaves_open_are() {
    let open = |code: &str, argument: Value| {
        let module = format!(
            r#"(memory 1) (global (mut f32) (f32.const 0))
            (func $nan (param f32) (result i32 f32) (local i64) i32.const 1 (block (result f32) i32.const 2 (f32.sqrt (local.get 0)) br 0))
            (func (export "run") (param f32) (result i32) (local i32) (call $nan (local.get 0)) local.set 0 local.set 1 {code})"#
        );
        let calls = calls(&module, &[&argument.to_string()]);
        let open = Audit::of(&calls.module, &calls.calls[0], Patience::BRIEF).unwrap().open;
        (!open.is_used).then(|| open.results(1)[0])
    };
    let [number, negative, signaling] =
        ["f32:4.0", "f32:-1.0", "f32:0x7f800001"].map(|text| parse_value(text, None).unwrap());
    let bits = "(i32.reinterpret_f32 (local.get 0))";
    assert_eq!([number, negative, signaling].map(|it| open(bits, it)), [Some(0), Some(0x8000_0000), Some(0x803f_ffff)]);
    for (code, mask) in [
        ("local.get 1", Some(0)),
        ("(i32.reinterpret_f32 (f32.abs (local.get 0)))", Some(0x3f_ffff)),
        ("(i32.reinterpret_f32 (f32.copysign (f32.const 1) (local.get 0)))", Some(0x8000_0000)),
        ("(f32.lt (local.get 0) (f32.const 1))", Some(0)),
        ("(f32.lt (f32.copysign (f32.const 1) (local.get 0)) (f32.const 1))", None),
        ("(f32.store (i32.const 1) (local.get 0)) (i32.load (i32.const 0))", Some(0x3fff_ff00)),
        (
            "(f32.store (i32.const 0) (local.get 0)) (i32.store (i32.const 0) (i32.const 0)) (i32.load (i32.const 0))",
            Some(0),
        ),
        ("(global.set 0 (local.get 0)) (i32.and (i32.reinterpret_f32 (global.get 0)) (i32.const 0xff))", Some(0xff)),
        ("(i8x16.extract_lane_u 7 (f32x4.splat (local.get 0)))", Some(0x80)),
        ("(i32.add (i32.reinterpret_f32 (local.get 0)) (i32.const 1))", None),
        ("(br_if 0 (i32.const 1) (i32.reinterpret_f32 (local.get 0)))", None),
    ] {
        assert_eq!(open(code, signaling), mask, "{code}");
    }
}
