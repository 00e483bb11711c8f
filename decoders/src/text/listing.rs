//! Code as source that assembles to the same bytes.

use super::{Line, Style, Syntax};

/// A line for each instruction. What is none, or is not the encoding that its text gives, is a data directive.
pub fn listing<I: Syntax>(code: &[u8]) -> String {
    styled_listing::<I>(code, Style::default())
}

pub fn styled_listing<I: Syntax>(code: &[u8], style: Style) -> String {
    let mut text = String::new();
    for (_, bytes, decoded) in I::instructions(code) {
        match decoded {
            Ok(insn) if I::is_usual(&insn, bytes) => {
                I::print(&insn, style, &mut text);
            }
            Ok(insn) => {
                Line::append_to(&mut text, |line| write_data::<I>(bytes, line));
                text.extend([" ", I::COMMENT, " "]);
                I::print(&insn, style, &mut text);
            }
            Err(_) => Line::append_to(&mut text, |line| write_data::<I>(bytes, line)),
        }
        text.push('\n');
    }
    text
}

/// Appends a data directive that gives `bytes`.
#[inline]
pub fn write_data<I: Syntax>(bytes: &[u8], out: &mut Line) {
    let (directive, size) = match bytes.len() {
        2 => (".2byte", 2),
        4 => (".4byte", 4),
        _ => (".byte", 1),
    };
    out.push_str(directive);
    for (index, item) in bytes.chunks(size).enumerate() {
        out.push_str(if index == 0 { " 0x" } else { ", 0x" });
        out.bytes(&I::from_memory_order(item).to_be_bytes()[8 - size..]);
    }
}
