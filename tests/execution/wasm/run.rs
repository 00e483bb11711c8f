//! `run` on modules.

use crate::*;

const HELLO: &str = r#"(module
  (import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
  (import "wasi_snapshot_preview1" "path_unheard_of" (func $open))
  (memory (export "memory") 1)
  (data (i32.const 0) "\20\00\00\00\03\00\00\00\23\00\00\00\03\00\00\00") (data (i32.const 32) "hello\n")
  (func (export "_start")
    (drop (call $write (i32.const 1) (i32.const 0) (i32.const 2) (i32.const 16)))
    (call $exit (i32.load (i32.const 16))))
  (func (export "write") (param i32 i32) (result i32) (call $write (local.get 0) (local.get 1) (i32.const 1) (i32.const 16)))
  (func (export "open") (call $open))
  (func (export "scale") (param f64 i64) (result f64 i64) (f64.add (local.get 0) (local.get 0)) (i64.div_s (i64.const 8) (local.get 1)))
  (func $deep (export "deep") (call $deep))
  (func (export "spin") (loop (br 0))))"#;

#[test]
fn a_command_writes_and_exits() {
    let folder = Folder::new();
    folder.write("a.wat", HELLO).run("asm --isa wasm32 a.wat -o a.out").exited(0);
    ["a.wat", "a.out"]
        .iter()
        .for_each(|name| assert_eq!(folder.run(&format!("run {name}")).exited(6).stdout, "hello\n"));
    folder.run("run a.out --stats").says("9 instructions in");
    folder.run("run a.out --trace").says("i32.load                         i32:0x10 -> i32:0x6");
}

#[test]
fn an_export_is_called_with_arguments() {
    let folder = Folder::new();
    let run = |rest: &str| folder.write("a.wat", HELLO).run(&format!("run a.wat --call {rest}"));
    assert_eq!(run("scale -- 1.5 -2").exited(0).stdout, "f64:0x4008000000000000\ni64:0xfffffffffffffffc\n");
    run("scale -- 1 0").exited(136).says("trap arithmetic at 0x").says("integer divide by zero");
    run("scale -- 1").exited(2).says("(func (param f64 i64) (result f64 i64))");
    run("scael").exited(2).says("`scale`");
    run("deep").exited(139).says("call stack exhausted");
    run("spin --max-instructions 1000").exited(152).says("stopped at");
}

#[test]
fn a_bad_call_fails_and_a_missing_function_is_named() {
    let folder = Folder::new();
    let run = |rest: &str| folder.write("a.wat", HELLO).run(&format!("run a.wat --call {rest}"));
    assert_eq!(run("write -- 3 0").stdout, "i32:0x8\n");
    assert_eq!(run("write -- 1 65530").stdout, "i32:0x15\n");
    run("open").exited(2).says("lacks the WASI function `path_unheard_of`");
    folder
        .write("a.wat", r#"(import "env" "f" (func)) (func (export "_start"))"#)
        .run("run a.wat")
        .exited(2)
        .says("`f` of `env`");
}

#[test]
fn a_bad_module_is_refused_with_the_place_and_the_cause() {
    let folder = Folder::new();
    let binary = decoders::wasm::text::assemble_module(HELLO).unwrap();
    for length in [2, 7, 30, 200] {
        folder.write("a.wasm", &binary[..length]).run("run a.wasm").exited(2).says("a.wasm: at offset 0x");
    }
    folder.write("a.wasm", b"\0asm\x0d\0\x01\0").run("run a.wasm").exited(2).says("component-model");
    folder.write("a.wat", "(func\n  i32.nope)").run("run a.wat").exited(2).says("a.wat:2:3: unknown operator");
    folder.write("a.wat", "(func i32.add)").run("run a.wat").exited(2).says("offset 0x17: type mismatch");
    folder.write("a.wat", "(memory i64 1)").run("run a.wat").exited(2).says("lacks the feature memory64");
    let table = r#"(table 4000000000 funcref) (func (export "f"))"#;
    folder.write("a.wat", table).run("run a.wat").exited(2).says("over the limit");
}

#[test]
fn four_gibibytes_cost_only_the_pages_that_are_touched() {
    let module = r#"(memory 65536) (func (export "run") (result i32)
        (i32.store (i32.const -4) (i32.const 7)) (i32.add (i32.load (i32.const -4)) (memory.grow (i32.const 1))))"#;
    let folder = Folder::new();
    folder
        .write("a.wat", module)
        .write("a.toml", format!("isa = 'wasm'\nasm = '''{module}'''\n[expect]\nresults = ['i32:6']"));
    for line in ["run a.wat", "run a.toml", "replay a.toml"] {
        let mut timed = Command::new("time");
        timed.args(["-f", "%M", ISADIFF]).args(line.split(' ')).current_dir(folder.path(""));
        let kibibytes: u32 = Ran::of(timed.output().unwrap()).exited(0).stderr.trim().parse().unwrap();
        assert!(kibibytes < 200_000, "{line} took {kibibytes} KiB");
    }
}
