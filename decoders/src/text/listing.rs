//! Code as source that assembles to the same bytes.

use super::{Style, Syntax, print_hex};

/// A line for each instruction. What is none, or is not the encoding that its text gives, is a data directive.
pub fn listing<I: Syntax>(code: &[u8]) -> String {
    styled_listing::<I>(code, Style::default())
}

pub fn styled_listing<I: Syntax>(code: &[u8], style: Style) -> String {
    let (mut text, mut canonical) = (String::new(), Vec::new());
    for (_, bytes, decoded) in I::instructions(code) {
        canonical.clear();
        match decoded {
            Ok(insn) if I::encode(&insn, &mut canonical).is_ok() && canonical == bytes => {
                I::print(&insn, style, &mut text);
            }
            Ok(insn) => {
                print_data(bytes, &mut text);
                text.extend([' ', I::COMMENT.into(), ' ']);
                I::print(&insn, style, &mut text);
            }
            Err(_) => print_data(bytes, &mut text),
        }
        text.push('\n');
    }
    text
}

/// Appends a little-endian data directive that gives `bytes`.
pub fn print_data(bytes: &[u8], out: &mut String) {
    let (directive, size) = match bytes.len() {
        2 => (".2byte", 2),
        4 => (".4byte", 4),
        _ => (".byte", 1),
    };
    out.push_str(directive);
    for (index, item) in bytes.chunks(size).enumerate() {
        out.push_str(if index == 0 { " 0x" } else { ", 0x" });
        print_hex(item.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte)), 2 * size as u32, out);
    }
}
