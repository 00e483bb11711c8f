//! Code with its addresses, bytes and symbols, for people or as JSON.

use std::borrow::Cow;
use std::io::{BufWriter, Write};

use decoders::text::{print_data, print_hex};
use decoders::{Insn, Role, Style, Syntax, Undecoded};

/// How much text is gathered for one write.
const CHUNK: usize = 1 << 16;

pub struct Code<'a> {
    pub section: Option<Cow<'a, str>>,
    pub address: u64,
    pub bytes: &'a [u8],
    /// By address.
    pub symbols: Vec<(u64, Cow<'a, str>)>,
}

struct Line<'a> {
    address: u64,
    bytes: &'a [u8],
    decoded: Result<Insn, Undecoded>,
    /// The symbol that starts here.
    symbol: Option<&'a str>,
}

impl<'a> Code<'a> {
    pub fn bare(address: u64, bytes: &'a [u8]) -> Self {
        Self { section: None, address, bytes, symbols: Vec::new() }
    }

    /// Decoding starts afresh at each symbol, so that data before a function cannot put it out of step.
    #[inline]
    fn each_line<I: Syntax>(&self, mut visit: impl FnMut(&Line) -> std::io::Result<()>) -> std::io::Result<()> {
        let offset = |address: u64| usize::try_from(address.checked_sub(self.address)?).ok();
        let starts = self.symbols.iter().filter_map(|(address, name)| Some((offset(*address)?, Some(&**name))));
        let (mut start, mut symbol) = (0, None);
        for (end, next) in starts.take_while(|(at, _)| *at < self.bytes.len()).chain([(self.bytes.len(), None)]) {
            for (offset, bytes, decoded) in I::instructions(&self.bytes[start..end]) {
                let address = self.address.wrapping_add((start + offset) as u64);
                visit(&Line { address, bytes, decoded, symbol: symbol.take() })?;
            }
            (start, symbol) = (end, next);
        }
        Ok(())
    }

    /// Appends where a branch leads, as a comment.
    fn print_target<I: Syntax>(&self, line: &Line, text: &mut String) {
        let mut operands = line.decoded.iter().flat_map(Insn::operands);
        let Some((_, distance)) = operands.find(|(operand, _)| operand.role == Role::Target) else { return };
        let target = line.address.wrapping_add_signed(distance);
        text.extend([' ', ' ', I::COMMENT.into(), ' ']);
        print_hex(target, 1, text);
        let is_here = target.wrapping_sub(self.address) < self.bytes.len() as u64;
        if let ([.., (start, name)], true) = (&self.symbols[..self.symbols.partition_point(|s| s.0 <= target)], is_here)
        {
            text.extend([" <", name]);
            if target > *start {
                text.push_str("+0x");
                print_hex(target - start, 1, text);
            }
            text.push('>');
        }
    }
}

impl Line<'_> {
    #[inline]
    fn print<I: Syntax>(&self, style: Style, text: &mut String) {
        match &self.decoded {
            Ok(insn) => I::print(insn, style, text),
            Err(_) => print_data(self.bytes, text),
        }
    }
}

pub fn write_text<I: Syntax>(all: &[Code], style: Style) -> std::io::Result<()> {
    let (mut output, mut text) = (std::io::stdout().lock(), String::with_capacity(2 * CHUNK));
    for code in all {
        if let Some(name) = &code.section {
            text.extend([if std::ptr::eq(code, &all[0]) { "" } else { "\n" }, "section ", name, ":\n"]);
        }
        let width = (code.address.saturating_add(code.bytes.len() as u64) | 1).ilog2() / 4 + 1;
        code.each_line::<I>(|line| {
            if let Some(name) = line.symbol {
                text.extend(["\n", name, ":\n"]);
            }
            print_hex(line.address, width.max(4), &mut text);
            text.push_str(":  ");
            line.bytes.iter().for_each(|&byte| print_hex(byte.into(), 2, &mut text));
            (line.bytes.len()..=I::MAX_LENGTH).for_each(|_| text.push_str("  "));
            line.print::<I>(style, &mut text);
            if code.section.is_some() {
                code.print_target::<I>(line, &mut text);
            }
            text.push('\n');
            if text.len() >= CHUNK {
                output.write_all(text.as_bytes())?;
                text.clear();
            }
            Ok(())
        })?;
    }
    output.write_all(text.as_bytes())
}

pub fn write_json<I: Syntax>(all: &[Code], style: Style) -> std::io::Result<()> {
    #[derive(serde::Serialize)]
    struct Entry<'a> {
        address: &'a str,
        bytes: &'a str,
        text: &'a str,
        valid: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        symbol: Option<&'a str>,
    }
    let mut output = BufWriter::with_capacity(CHUNK, std::io::stdout().lock());
    let (mut separator, mut fields) = ("", <[String; 3]>::default());
    write!(output, r#"{{"isa":"{}","instructions":["#, I::NAME)?;
    for code in all {
        code.each_line::<I>(|line| {
            fields.iter_mut().for_each(String::clear);
            let [address, bytes, text] = &mut fields;
            address.push_str("0x");
            print_hex(line.address, 1, address);
            line.bytes.iter().for_each(|&byte| print_hex(byte.into(), 2, bytes));
            line.print::<I>(style, text);
            output.write_all(std::mem::replace(&mut separator, ",").as_bytes())?;
            let entry = Entry { address, bytes, text, valid: line.decoded.is_ok(), symbol: line.symbol };
            Ok(serde_json::to_writer(&mut output, &entry)?)
        })?;
    }
    output.write_all(b"]}\n").and_then(|()| output.flush())
}
