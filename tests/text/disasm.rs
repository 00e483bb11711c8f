//! `isadiff disasm`.

use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::{ISADIFF, prints, refuses};

fn disasm<'a>(arguments: &[&'a str]) -> Vec<&'a str> {
    [&["disasm", "--isa", "RV64"], arguments].concat()
}

#[test]
fn hex_is_read_as_people_paste_it() {
    for hex in
        ["1305a0028280", "13 05 A0 02\r\n82 80 # return", "[0x13,0x05,0xa0,0x2] [0x82,0x80]", "\u{feff}1305a002\t8280"]
    {
        assert_eq!(prints(&disasm(&[hex]), b""), "li a0, 42\nc.jr ra\n");
    }
    assert_eq!(prints(&disasm(&["--no-aliases"]), b"1305a002"), "addi a0, zero, 42\n");
    refuses(&disasm(&["0x02a00513"]), b"", "either byte order");
    refuses(&disasm(&[]), b"0100\n130", "<stdin>:2:1: `130` has an odd number of digits");
    refuses(&disasm(&["nop"]), b"", "expected bytes in hex, found `nop`");
    refuses(&disasm(&[]), b"\x13\0\0\0", "--raw");
    refuses(&["disasm", "0100"], b"", "--isa is needed");
}

#[test]
fn every_line_gets_one_line() {
    let answers = [
        "nop",
        "error: the line has no bytes",
        "error: invalid instruction",
        "error: the bytes end inside an instruction",
        "error: the instruction is 2 bytes long, not 4",
        "error: column 1: this is not text in UTF-8",
    ];
    assert!(prints(&disasm(&["--lines"]), b"13000000\r\n\n0165\n1300\n01000100\n\xff").lines().eq(answers));
}

#[test]
fn raw_code_is_listed_to_its_last_byte() {
    let listing =
        "00001000:  1305a002  li a0, 42\n00001004:  0000      .2byte 0x0000\n00001006:  13        .byte 0x13\n";
    assert_eq!(prints(&disasm(&["--raw", "-", "--base", "0x1000"]), b"\x13\x05\xa0\x02\0\0\x13"), listing);

    let printed: Value = serde_json::from_str(&prints(&disasm(&["--raw", "-", "--json"]), b"\x01\0\0\0")).unwrap();
    let instructions = json!([
        {"address": "0x0", "bytes": "0100", "text": "c.nop", "valid": true},
        {"address": "0x2", "bytes": "0000", "text": ".2byte 0x0000", "valid": false},
    ]);
    assert_eq!(printed, json!({"isa": "riscv64", "instructions": instructions}));
}

#[test]
fn a_case_names_its_isa() {
    let case = tempfile::Builder::new().suffix(".toml").tempfile().unwrap();
    std::fs::write(&case, "isa = 'riscv64'\ncode = '8280'").unwrap();
    assert_eq!(prints(&["disasm", case.path().to_str().unwrap()], b""), "00100000:  8280      c.jr ra\n");
}

#[test]
fn an_elf_file_is_listed_with_its_symbols() {
    let elf = crate::riscv::object("first: nop; .byte 0x13, 0; \"\x1b\": nop; j first + 4");
    let lines = [
        "section .text:",
        "",
        "first:",
        "00000000:  13000000  nop",
        "00000004:  1300      .2byte 0x0013",
        "",
        "\\u{1b}:",
        "00000006:  13000000  nop",
        "0000000a:  6ff0bfff  j -6  # 4 <first+0x4>",
    ];
    assert_eq!(prints(&["disasm"], &elf).lines().collect::<Vec<_>>(), lines);
    for length in [4, 40, elf.len() / 2, elf.len() - 1] {
        refuses(&["disasm"], &elf[..length], "cut or damaged");
    }
    refuses(&["disasm"], &[&elf[..18], &[2, 0], &elf[20..]].concat(), "ELF machine 2");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut command = Command::new(ISADIFF);
    let mut child =
        command.args(disasm(&["--raw", ISADIFF])).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
