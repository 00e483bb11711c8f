//! WebAssembly: frames, locals and the operand stack.

use crate::{Folder, go};

fn module() -> Folder {
    let text = r#"(module (memory 1) (global $calls (mut i32) (i32.const 0))
        (func $square (param $x i32) (result i32) (local $half f64)
            (global.set $calls (i32.add (global.get $calls) (i32.const 1)))
            (i32.store (i32.const 16) (i32.mul (local.get $x) (local.get $x)))
            (i32.load (i32.const 16)))
        (func (export "f") (param $n i32) (result i64 i32)
            (i64.const 7)
            (i32.div_u (call $square (i32.const 3)) (call $square (local.get $n)))))"#;
    Folder::new().write("a.wat", text)
}

#[test]
fn frames_locals_and_operands_are_shown() {
    let ran =
        module().step("a.wat -- 2", "b i32.mul; c; bt; info locals; p $x * $s0; si; delete; finish; info registers; c");
    ran.shows(&[
        "in square",
        "in f",
        "l0 x",
        "i32 3",
        "l1 half",
        "f64 0",
        "s0",
        "s1",
        "$1 = 9",
        "s0 = 0x9",
        "l0 n",
        "i32 9",
        "i64 7",
        "returned i64:0x7, i32:0x2",
    ]);
}

#[test]
fn a_trap_stops_at_its_instruction_and_the_past_can_be_changed() {
    let ran = module().step("a.wat -- 0", "c; p $s0; who 16; who $calls; b square; rc; set $x = 1; delete; c");
    ran.shows(&["divide by zero", "i32.div_u", "$1 = 0", "i32.store", "global.set", "Breakpoint 1, square", "i32:0x9"]);
}

#[test]
fn watchpoints_follow_memory_and_globals_both_ways() {
    let ran = module()
        .step("a.wat -- 5", "watch *16; c; c; delete; watch $g0; rc; p $calls; reverse-finish; delete; ni; p $s0");
    ran.shows(&["New value = 9", "New value = 25", "$1 = 1", "call 0", "$2 = 25"]);
}

#[test]
fn straight_code_is_saved_and_compared() {
    let folder = module();
    folder.step("a.wat -- 5", "b square; c 2; si 2; save cut.toml").shows(&["Saved 9 instructions"]);
    folder.run("replay cut.toml --oracle wasmi --json", "").shows(&["agree", "true"]);
    folder.step("cut.toml", "c").shows(&["returned i32:0x19, i32:0x2"]);
    folder.step("a.wat --oracle wasmi -- 5", "si; diverge").shows(&["wasmi agrees", "No difference"]);
}

#[test]
fn go_has_names_and_a_backtrace() {
    Folder::new().step(&go("wasm"), "b main.depth; c 3; bt 3").shows(&["#0", "main.depth", "#2", "main.depth"]);
}
