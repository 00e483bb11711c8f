//! `isadiff asm`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::{ISADIFF, prints, refuses};

fn asm<'a>(arguments: &[&'a str]) -> Vec<&'a str> {
    [&["asm", "--isa", "riscv64"], arguments].concat()
}

#[test]
fn source_comes_from_arguments_standard_input_or_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let [source, output] = ["a.s", "a.bin"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    std::fs::write(&source, b"\xef\xbb\xbfli a0, 42 # caf\xe9\r\nret\r\n").unwrap();
    for (arguments, input) in [(&["li a0, 42", "ret"][..], ""), (&[], "li a0, 42; ret"), (&[&source], "")] {
        assert_eq!(prints(&asm(arguments), input.as_bytes()), "1305a00267800000\n");
    }
    assert_eq!(prints(&asm(&[&source, "-o", &output]), b""), "");
    assert_eq!(hex::encode(std::fs::read(output).unwrap()), "1305a00267800000");
    refuses(&asm(&[&source, "-o", &source]), b"", "would be overwritten");
}

#[test]
fn json_has_the_code_and_the_labels() {
    let printed: Value =
        serde_json::from_str(&prints(&asm(&["--json", "--base", "0x1000", "c.nop; end:"]), b"")).unwrap();
    assert_eq!(printed, json!({"isa": "riscv64", "code": "0100", "labels": {"end": "0x1002"}}));
}

#[test]
fn bad_input_is_named() {
    refuses(&asm(&[]), b"nop\naddi a0, a0, 4096\n", "<stdin>:2:14: operand 3 (imm)");
    refuses(&asm(&[]), b"", "empty");
    refuses(&asm(&[]), b"# nothing\n", "no instructions");
    refuses(&asm(&[]), b"\xff\xfen\0o\0p\0", "not text in UTF-8");
    refuses(&asm(&[]), b".ascii \"caf\xe9\"", "not text in UTF-8");
    refuses(&asm(&["missing.s"]), b"", "cannot read missing.s");
    refuses(&asm(&["--syntax", "att", "nop"]), b"", "riscv64 has no syntax `att`");
}

#[test]
fn every_line_gets_one_line() {
    let long = "x".repeat(3 << 20);
    let input = [b"nop\r\n\n\xff\nadd a0\n", long.as_bytes(), b"\nj -4"].concat();
    let output = prints(&asm(&["--lines"]), &input);
    let starts: Vec<_> = output.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(starts, ["13000000", "error:", "error:", "error:", "error:", "6ff0dfff"]);
}

#[test]
fn a_line_is_answered_before_the_next_is_sent() {
    let mut command = Command::new(ISADIFF);
    let mut child = command.args(asm(&["--lines"])).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (question, answer) in [("ret\nc.", "67800000"), ("nop\n", "0100")] {
        child.stdin.as_mut().unwrap().write_all(question.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    assert!(child.wait().unwrap().success());
}
