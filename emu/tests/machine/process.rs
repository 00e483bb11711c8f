//! System calls and endings.

use std::io::{self, Read};

use decoders::riscv::Riscv64;
use isadiff_emu::host::{Options, Streams};
use isadiff_emu::linux::{Ending, Process, Signal};

use crate::elf::executable;
use crate::{DATA, PLENTY, register};

fn load(file: Vec<u8>, outputs: [Box<dyn io::Write>; 2]) -> Process<Riscv64> {
    let (arguments, streams) = (vec!["name".into(), "one".into()], Streams { outputs, ..Streams::default() });
    Process::load("program", file, Options { arguments, streams, ..Options::default() }).unwrap()
}

/// How it ended, its `a0`, and its two streams.
fn run(source: &str) -> (Ending, i64, [Vec<u8>; 2]) {
    let [(out, to_out), (err, to_err)] = [(); 2].map(|()| io::pipe().unwrap());
    let file = executable(&format!("{source}; li a7, 93; ecall"), 1);
    let mut process = load(file, [Box::new(to_out), Box::new(to_err)]);
    let (ending, result) = (process.run(PLENTY), register(&process.machine, "a0") as i64);
    drop(process);
    let written = [out, err].map(|mut stream| {
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        bytes
    });
    (ending, result, written)
}

fn write(descriptor: i64, address: u64, count: i64) -> String {
    format!("li a0, {descriptor}; li a1, {address}; li a2, {count}; li a7, 64; ecall")
}

#[test]
fn write_reaches_the_stream_that_it_names() {
    assert_eq!(run(&write(1, DATA + 1, 3)), (Ending::Exited(3), 3, [b"ELF".to_vec(), vec![]]));
    assert_eq!(run(&write(2, DATA + 2, 2)), (Ending::Exited(2), 2, [vec![], b"LF".to_vec()]));
    assert_eq!(run(&write(1, 0, 0)), (Ending::Exited(0), 0, [vec![], vec![]]));
    assert_eq!(run(&write(1, DATA + 1000, 10_000)).2[0], [0; 10_000]);
}

#[test]
fn a_bad_call_fails_as_on_linux() {
    let (ebadf, efault, enosys) = (-9, -14, -38);
    for (source, error) in [
        (write(0, DATA, 1), ebadf),
        (write(3, DATA, 1), ebadf),
        (write(-1, DATA, 1), ebadf),
        (write(1, 0, 1), efault),
        (write(1, u64::MAX, 2), efault),
        (write(1, DATA, -1), efault),
        ("li a7, 250; ecall".into(), enosys),
        ("li a7, -1; ecall".into(), enosys),
    ] {
        assert_eq!(run(&source), (Ending::Exited(error as u8), error, [vec![], vec![]]), "{source}");
    }
}

#[test]
fn the_stack_holds_the_arguments() {
    assert_eq!(run("ld a0, 0(sp)").1, 2);
    assert_eq!(run("andi a0, sp, 15").1, 0);
    assert_eq!(run("li a0, 1; ld a1, 16(sp); li a2, 4; li a7, 64; ecall").2[0], b"one\0");
}

#[test]
fn the_status_is_what_a_shell_would_report() {
    for (source, status) in [
        ("li a0, 0x1234", 0x34),
        ("li a0, 5; li a7, 94; ecall; li a0, 6", 5),
        (".word 0", 132),
        ("ebreak", 133),
        ("addi a0, sp, 1; lr.w a0, (a0)", 135),
        ("auipc a0, 0; sw a0, 0(a0)", 139),
        ("jr sp", 139),
        ("deeper: addi sp, sp, -1024; sd ra, 0(sp); jal deeper", 139),
    ] {
        assert_eq!(run(source).0.status(), status, "{source}");
    }
}

#[test]
fn a_pipe_that_nobody_reads_ends_the_process() {
    let (_, pipe) = io::pipe().unwrap();
    let file = executable(&write(1, DATA, 1), 1);
    let mut process = load(file, [Box::new(pipe), Box::new(io::sink())]);
    assert_eq!(process.run(PLENTY), Ending::Killed(Signal::PIPE, None));
    assert_eq!(process.machine.executed, 5);
}
