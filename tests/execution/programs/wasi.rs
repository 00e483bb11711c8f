//! WASI's files, clock and randomness.

use super::*;

/// `open` takes the length of the path, and copies the file's first bytes to standard output.
fn module(path: &str) -> String {
    let import = |name: &str, params: &str| {
        format!(r#"(import "wasi_snapshot_preview1" "{name}" (func ${name} (param {params}) (result i32)))"#)
    };
    let imports = [
        import("path_open", "i32 i32 i32 i32 i32 i64 i64 i32 i32"),
        import("fd_read", "i32 i32 i32 i32"),
        import("fd_write", "i32 i32 i32 i32"),
        import("random_get", "i32 i32"),
        import("clock_time_get", "i32 i64 i32"),
        import("poll_oneoff", "i32 i32 i32 i32"),
    ];
    let functions = r#"
        (func (export "open") (param $flags i32) (param $length i32) (result i32) (local $error i32)
          (local.set $error (call $path_open (i32.const 3) (i32.const 1) (i32.const 1000) (local.get $length)
            (local.get $flags) (i64.const 66) (i64.const 0) (i32.const 0) (i32.const 8)))
          (drop (br_if 0 (local.get $error) (local.get $error)))
          (drop (call $fd_read (i32.load (i32.const 8)) (i32.const 0) (i32.const 1) (i32.const 4)))
          (call $fd_write (i32.const 1) (i32.const 0) (i32.const 1) (i32.const 8)))
        (func (export "draw") (result i64) (drop (call $random_get (i32.const 8) (i32.const 8))) (i64.load (i32.const 8)))
        (func (export "hours") (result i64)
          (i64.store (i32.const 224) (i64.const 7200000000000))
          (drop (call $poll_oneoff (i32.const 200) (i32.const 300) (i32.const 1) (i32.const 8)))
          (drop (call $clock_time_get (i32.const 1) (i64.const 0) (i32.const 8)))
          (i64.div_u (i64.load (i32.const 8)) (i64.const 3600000000000)))"#;
    format!(
        r#"{} (memory 1) (data (i32.const 0) "\20\00\00\00\10") (data (i32.const 1000) "{path}") {functions}"#,
        imports.concat()
    )
}

#[test]
fn a_module_opens_only_what_it_was_handed() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("box")).unwrap();
    std::os::unix::fs::symlink("../secret", folder.write("secret", "secret").write("box/own", "own ").path("box/link"))
        .unwrap();
    let open = |flags: &str, path: &str, creates: u8| {
        folder
            .write("a.wat", module(path))
            .run(&format!("run a.wat {flags} --call open -- {creates} {}", path.len()))
            .exited(0)
            .stdout
    };
    assert_eq!([open("--dir box", "own", 0), open("--dir box", "new", 1)], ["own i32:0x0\n", "i32:0x0\n"]);
    assert!(folder.path("box/new").exists());
    for path in ["../secret", folder.path("secret").to_str().unwrap(), "../made"] {
        assert_eq!([open("--dir box", path, 0), open("--dir box", path, 1)], ["i32:0x4c\n"; 2], "{path}");
    }
    assert_eq!([open("", "secret", 0), open("--dir box", "link", 0)], ["i32:0x2c\n"; 2]);
    assert_ne!(open("--dir box", "link", 1), "i32:0x0\n");
}

#[test]
fn randomness_follows_the_seed_and_sleep_is_free() {
    let folder = Folder::new();
    let call = |rest: &str| folder.write("a.wat", module("")).run(&format!("run a.wat --call {rest}")).exited(0).stdout;
    assert_eq!(call("draw"), call("draw"));
    assert_ne!(call("draw"), call("draw --seed 1"));
    assert_eq!(call("hours"), "i64:0x2\n");
}
