//! A real GDB on the server.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::{Folder, GNU_ISAS, Ran, gcc, go};

/// `;` separates GDB's commands.
fn gdb(program: &str, arguments: &str, commands: &str) -> Ran {
    let folder = Folder::new();
    let mut server = folder.command(&format!("step {program} --gdb 0 {arguments}"));
    let mut server = server.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut log, mut line) = (BufReader::new(server.stderr.take().unwrap()), String::new());
    log.read_line(&mut line).unwrap();
    let attach =
        line.trim().split_once(": ").filter(|(_, rest)| rest.starts_with("target remote 127.0.0.1:")).expect(&line).1;

    let commands = [attach].into_iter().chain(commands.split(';')).flat_map(|command| ["-ex", command.trim()]);
    let output = Command::new("gdb-multiarch")
        .args(["-nx", "-batch", program])
        .args(commands)
        .env_remove("DEBUGINFOD_URLS")
        .output();
    _ = server.kill();
    server.wait().unwrap();
    let output = output.expect("gdb-multiarch is installed");
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Ran { status: output.status.code().unwrap(), stdout: stdout + &stderr, stderr }
}

fn there_and_back(program: &str, function: &str) {
    let mark = "echo ===\\n; info all-registers; echo ===\\n";
    let ran =
        gdb(program, "", &format!("tbreak {function}; continue; {mark}; stepi 500; {mark}; reverse-stepi 500; {mark}"));
    let parts: Vec<_> = ran.shows(&["Temporary breakpoint 1, "]).stdout.split("===\n").collect();
    assert!(ran.status == 0 && parts[1].lines().count() > 50, "{}", ran.stdout);
    assert_ne!(parts[1], parts[3]);
    assert_eq!(parts[1], parts[5]);
}

#[test]
fn five_hundred_steps_forward_and_back_leave_every_register_as_it_was() {
    GNU_ISAS.iter().for_each(|isa| there_and_back(&gcc(isa, &["-static"]), "churn"));
    there_and_back(&go("amd64"), "main.depth");
}

#[test]
fn watchpoints_and_changes_work_through_gdb() {
    for isa in GNU_ISAS {
        let commands = "break churn; continue; print turns; watch total; continue; continue; reverse-continue; print total; \
            delete; tbreak 27; continue; set var total = 1000; tbreak 34; continue; print total; monitor who total; continue";
        gdb(&gcc(isa, &["-static"]), "", commands).shows(&[
            "$1 = 100",
            "Old value = 120\nNew value = 121",
            "Old value = 121\nNew value = 123",
            "$2 = 121",
            "$3 = 5947",
            "exited with code 03",
            "sample.c:27",
        ]);
    }
}

#[test]
fn gdb_finds_a_program_that_lies_anywhere_and_goes_back_from_its_crash() {
    let ran = gdb(
        &gcc("x86_64", &["-O2"]),
        "-- crash",
        "continue; backtrace; break churn; reverse-continue; set $xmm1.v2_double[1] = 2.5; monitor info registers xmm1",
    );
    ran.shows(&["SIGSEGV", "poke", "crash", "main", "Breakpoint 1", "churn", ", 2.5}"]);
}

#[test]
fn gdb_sees_threads() {
    gdb(&go("arm64"), "", "break main.survive; ignore 1 3; continue; info threads")
        .shows(&["main.survive", "waits for"]);
}
