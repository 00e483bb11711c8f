//! `asm`, `disasm` and the text oracles, through the binary and beside other tools.

mod aarch64;
mod asm;
mod compilers;
mod disasm;
mod llvm;
mod loongarch;
mod oracles;
mod ppc;
mod riscv;
mod x86;

use std::io::Write;
use std::process::{Command, Output, Stdio};

const ISADIFF: &str = env!("CARGO_BIN_EXE_isadiff");

fn feed(command: &mut Command, input: &[u8]) -> Output {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        // A command that refuses its arguments reads nothing.
        scope.spawn(move || _ = stdin.write_all(input));
        child.wait_with_output().unwrap()
    })
}

/// The standard output of a command that must succeed.
#[track_caller]
fn succeed(command: &mut Command, input: &[u8]) -> Vec<u8> {
    let output = feed(command, input);
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

#[track_caller]
fn prints(arguments: &[&str], input: &[u8]) -> String {
    String::from_utf8(succeed(Command::new(ISADIFF).args(arguments), input)).unwrap()
}

#[track_caller]
fn refuses(arguments: &[&str], input: &[u8], cause: &str) {
    let output = feed(Command::new(ISADIFF).args(arguments), input);
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(2) && message.contains(cause), "{}: {message}", output.status);
}
