//! C programs.

use std::fs::File;
use std::io::Write;
use std::process::Stdio;
use std::time::Duration;

use super::*;

/// Runs `command` in `folder` with some arguments and input.
fn outcome(folder: &Folder, mut command: Command) -> (String, String, i32) {
    let input = File::open(folder.write("input", "one\ntwo").path("input")).unwrap();
    let ran = Ran::of(command.args(["a b", ""]).stdin(input).current_dir(folder.path("")).output().unwrap());
    assert!(ran.stdout.lines().count() > 5, "{}", ran.stderr);
    (ran.stdout, ran.stderr, ran.status)
}

/// `reference` gives the command to agree with, from the names of gcc's and qemu's ISA.
fn agrees(name: &str, reference: impl Fn(&str, &str) -> Command) {
    for (isa, qemu) in GLIBC {
        for linking in ["-static", "-pie"] {
            let folder = Folder::new();
            let ours = outcome(&folder, folder.gcc(isa, name, linking).command(&format!("run {name} --dir . --")));
            assert_eq!(ours, outcome(&folder, reference(isa, qemu)), "{isa} {linking}");
        }
    }
}

#[test]
fn numbers_and_threads_print_as_under_qemu() {
    for name in ["numbers", "threads"] {
        agrees(name, |isa, qemu| {
            let sysroot = if isa == std::env::consts::ARCH { "/".into() } else { format!("/usr/{isa}-linux-gnu") };
            let mut command = Command::new(format!("qemu-{qemu}"));
            command.args(["-L", &sysroot, name]);
            command
        });
    }
}

/// qemu is no guide here: on PowerPC it gives a fault the wrong code, and loses the rounding mode in a handler.
#[test]
fn signals_and_files_behave_as_on_the_host_s_kernel() {
    for name in ["signals", "files"] {
        let native = Folder::new();
        native.gcc(std::env::consts::ARCH, name, "");
        agrees(name, |_, _| Command::new(native.path(name)));
    }
}

#[test]
fn how_the_input_arrives_does_not_change_the_run() {
    let folder = Folder::new();
    folder.gcc("riscv64", "numbers", "-static");
    let counts = [&["one\ntwo\n"][..], &["o", "ne\ntw", "o\n"]].map(|pieces| {
        let mut command = folder.command("run numbers --strace");
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        for piece in pieces {
            child.stdin.as_mut().unwrap().write_all(piece.as_bytes()).unwrap();
            std::thread::sleep(Duration::from_millis(100));
        }
        Ran::of(child.wait_with_output().unwrap()).exited(3).says(r#"read(0, "one\ntwo\n", 4096) = 8"#).stderr
    });
    assert_eq!(counts[0], counts[1]);
}

#[test]
fn a_crash_names_the_signal_the_instruction_the_address_and_the_callers() {
    for ((isa, _), store) in GLIBC.into_iter().zip(["sw a", "  str ", "  mov ", "  stw "]) {
        let folder = Folder::new();
        let crash = folder.gcc(isa, "trouble", "").run("run trouble -- fault").exited(139);
        crash
            .says("SIGSEGV")
            .says("accessing 0x18")
            .says(store)
            .says("in scribble at")
            .says("trouble.c:11")
            .says("in main at");
        folder.run("run trouble -- abort").exited(134).says("SIGABRT").says("in abort");
    }
}

#[test]
fn a_deadlock_says_where_each_thread_waits() {
    let folder = Folder::new();
    let ran = folder.gcc("aarch64", "trouble", "-static").run("run trouble -- deadlock").exited(2).says("deadlock");
    ran.says("thread 1000 waits for the futex at").says("in main").says("thread 1001 waits for").says("in contend");
}

#[test]
fn limits_hold_and_sleep_is_free() {
    let folder = Folder::new();
    folder
        .gcc("riscv64", "trouble", "-static")
        .run("run trouble --max-memory 20MiB -- grow")
        .exited(137)
        .says("out of memory");
    folder.run("run trouble -- sleep").exited(0);
    let unknown = folder.run("run trouble -- unknown").exited(0);
    assert_eq!((&*unknown.stdout, unknown.stderr.matches("system call 9999").count()), ("-1\n-1\n-1\n", 1));
}

#[test]
fn a_program_finds_its_own_library_and_a_missing_one_is_named() {
    let folder = Folder::new();
    folder.gcc("aarch64", "reach", "-shared -o libown.so");
    folder
        .gcc("aarch64", "trouble", "-L. -Wl,--no-as-needed,-rpath,$ORIGIN -lown")
        .run("run trouble -- sleep")
        .exited(0);
    folder.run("run trouble --sysroot .").exited(2).says("its dynamic loader /lib/ld-linux-aarch64.so.1 is not in");
    std::fs::remove_file(folder.path("libown.so")).unwrap();
    folder.run("run trouble").exited(2).says("libown.so: cannot open shared object");
}

#[test]
fn a_file_for_another_system_or_isa_is_refused() {
    let folder = Folder::new();
    folder.write("a", b"MZ\x90\0\x03\0").run("run a").exited(2).says("Windows");
    folder.write("a", b"\xcf\xfa\xed\xfe\x0c").run("run a").exited(2).says("macOS");
    folder.gcc("riscv64", "trouble", "").run("run trouble --isa x86_64").exited(2).says("it is for riscv64");
    folder.run("run trouble --dir nowhere").exited(2).says("cannot open the folder nowhere");
}
