//! Code with its addresses, bytes and symbols, for people or as JSON.

use std::borrow::Cow;
use std::io::{Result, StdoutLock, Write};

use decoders::text::{Line, Lines, Short, write_data};
use decoders::{Insn, Role, Style, Syntax, Undecoded};

use super::recent::{Recent, Text};

pub struct Code<'a> {
    pub section: Option<Cow<'a, str>>,
    pub address: u64,
    pub bytes: &'a [u8],
    /// By address.
    pub symbols: Vec<(u64, Cow<'a, str>)>,
}

impl<'a> Code<'a> {
    pub fn bare(address: u64, bytes: &'a [u8]) -> Self {
        Self { section: None, address, bytes, symbols: Vec::new() }
    }

    /// The bytes from each symbol to the next, with their address. Decoding starts afresh at each, so that data before
    /// a function cannot put it out of step.
    fn parts(&self) -> impl Iterator<Item = (Option<&str>, u64, &[u8])> {
        let offset = |address: u64| usize::try_from(address.checked_sub(self.address)?).ok();
        let starts = self.symbols.iter().filter_map(move |(address, name)| Some((offset(*address)?, Some(&**name))));
        let ends = starts.take_while(|(at, _)| *at < self.bytes.len()).chain([(self.bytes.len(), None)]);
        ends.scan((0, None), |last, (end, next)| {
            let (start, symbol) = std::mem::replace(last, (end, next));
            Some((symbol, self.address.wrapping_add(start as u64), &self.bytes[start..end]))
        })
    }

    /// Writes where a branch leads, as a comment.
    fn write_target<I: Syntax>(&self, target: u64, output: &mut impl Write) -> Result<()> {
        write!(output, "  {} {target:x}", I::COMMENT)?;
        let is_here = target.wrapping_sub(self.address) < self.bytes.len() as u64;
        match self.symbols[..self.symbols.partition_point(|(start, _)| *start <= target)].last().filter(|_| is_here) {
            Some((start, name)) if *start == target => write!(output, " <{name}>"),
            Some((start, name)) => write!(output, " <{name}+{:#x}>", target - start),
            None => Ok(()),
        }
    }
}

/// How far `insn` goes, if it is a branch.
fn distance(insn: &Insn) -> Option<i64> {
    insn.operands().find(|(operand, _)| operand.role == Role::Target).map(|(_, distance)| distance)
}

fn stdout() -> Lines<StdoutLock<'static>> {
    Lines::new(std::io::stdout().lock())
}

#[inline(always)]
fn write_instruction<I: Syntax>(
    decoded: &std::result::Result<Insn, Undecoded>,
    bytes: &[u8],
    style: Style,
    line: &mut Line,
) {
    match decoded {
        Ok(insn) => I::write(insn, style, line),
        Err(_) => write_data::<I>(bytes, line),
    }
}

/// The address, and the first `length` of `bytes`.
#[inline(always)]
fn write_place<I: Syntax>(address: u64, is_high: bool, bytes: &[u8], length: usize, line: &mut Line) {
    if is_high {
        line.bytes(&address.to_be_bytes());
    } else {
        line.bytes(&(address as u32).to_be_bytes());
    }
    line.push(const { &Short::<4>::new(":  ") });
    line.leading_bytes(bytes, length);
    line.spaces(2 * (I::MAX_LENGTH - length) + 2);
}

pub fn write_text<I: Syntax>(all: &[Code], style: Style) -> Result<()> {
    let (mut output, mut recent) = (stdout(), Recent::<I>::new());
    for (index, code) in all.iter().enumerate() {
        if let Some(name) = &code.section {
            writeln!(output, "{}section {name}:", if index == 0 { "" } else { "\n" })?;
        }
        let is_high = code.address.saturating_add(code.bytes.len() as u64) > u32::MAX.into();
        for (symbol, start, part) in code.parts() {
            symbol.iter().try_for_each(|name| writeln!(output, "\n{name}:"))?;
            let mut offset = 0;
            while let Some(rest @ [_, ..]) = part.get(offset..) {
                let address = start.wrapping_add(offset as u64);
                if let Some((length, text)) = recent.find(rest) {
                    output.append(
                        #[inline(always)]
                        |line| {
                            write_place::<I>(address, is_high, rest, length, line);
                            line.push(text);
                        },
                    )?;
                    offset += length;
                    continue;
                }
                offset += I::visit_first(
                    rest,
                    #[inline(always)]
                    |length, decoded| {
                        // Few branches go the same distance, so they are not remembered.
                        let branch = decoded.as_ref().ok().and_then(distance);
                        let distance = branch.filter(|_| code.section.is_some());
                        output.append(
                            #[inline(always)]
                            |line| {
                                write_place::<I>(address, is_high, rest, length, line);
                                let start = line.as_bytes().len();
                                write_instruction::<I>(decoded, &rest[..length], style, line);
                                line.push_if(distance.is_none(), const { &Short::<1>::new("\n") });
                                if let (Ok(_), None, Some(text)) = (decoded, branch, Text::from_line(line, start)) {
                                    recent.add(rest, length, text);
                                }
                            },
                        )?;
                        if let Some(distance) = distance {
                            code.write_target::<I>(address.wrapping_add_signed(distance), &mut output)?;
                            output.append(|line| line.push_str("\n"))?;
                        }
                        Result::Ok(length)
                    },
                )?;
            }
        }
    }
    output.flush()
}

pub fn write_json<I: Syntax>(all: &[Code], style: Style) -> Result<()> {
    #[derive(serde::Serialize)]
    struct Entry<'a> {
        address: &'a str,
        bytes: &'a str,
        text: &'a str,
        valid: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        symbol: Option<&'a str>,
    }
    let (mut output, mut separator, mut fields) = (stdout(), "", <[Line; 3]>::default());
    write!(output, r#"{{"isa":"{}","instructions":["#, I::NAME)?;
    for (mut symbol, start, part) in all.iter().flat_map(Code::parts) {
        for (offset, bytes, decoded) in I::instructions(part) {
            fields.iter_mut().for_each(Line::clear);
            fields[0].push_str("0x");
            fields[0].hex(start.wrapping_add(offset as u64));
            fields[1].bytes(bytes);
            write_instruction::<I>(&decoded, bytes, style, &mut fields[2]);
            let [address, bytes, text] = fields.each_ref().map(Line::as_str);
            output.write_all(std::mem::replace(&mut separator, ",").as_bytes())?;
            let entry = Entry { address, bytes, text, valid: decoded.is_ok(), symbol: symbol.take() };
            serde_json::to_writer(&mut output, &entry)?;
        }
    }
    output.write_all(b"]}\n").and_then(|()| output.flush())
}
