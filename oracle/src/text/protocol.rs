//! What a tool is asked, what it answers, and how each is written.

use std::fmt::Write;

use decoders::text::{Line, parse_hex};
use decoders::{Encoding, Insn, Style, Undecoded};

use super::capstone::SECOND_SYNTAX;
use super::{Dialect, llvm};

pub(super) struct Question<'a> {
    pub bytes: &'a [u8],
    pub decoded: Result<Insn, Undecoded>,
}

impl<'a> Question<'a> {
    pub fn new<I: Encoding>(bytes: &'a [u8]) -> Self {
        Self { bytes, decoded: I::decode(bytes) }
    }

    /// Ours, in the syntax at this position.
    pub fn text<I: Dialect>(&self, syntax: usize) -> String {
        let mut text = String::new();
        match &self.decoded {
            Ok(insn) => I::print(insn, Style { syntax, ..Style::default() }, &mut text),
            Err(_) => text.push_str("invalid"),
        }
        text
    }
}

pub(super) enum Answer {
    /// With the bytes that it stands for, where the tool tells.
    Text {
        text: String,
        length: Option<usize>,
    },
    Bytes(Vec<u8>),
    Refused(String),
    Crash(String),
    Hang,
    /// The tool has failed on the same form in this batch, and another try would only cost time.
    NotAsked,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Protocol {
    Capstone,
    LlvmDisassembler,
    LlvmAssembler,
    LineDisassembler,
    LineAssembler,
}

impl Protocol {
    pub fn assembles(self) -> bool {
        matches!(self, Self::LlvmAssembler | Self::LineAssembler)
    }

    pub fn write<I: Dialect>(self, questions: &[&Question], syntax: usize) -> String {
        let mut input = String::new();
        match self {
            Self::LlvmDisassembler => llvm::blocks::<I>(questions, &mut input),
            Self::LlvmAssembler => llvm::source::<I>(questions, syntax, &mut input),
            Self::LineAssembler => {
                questions.iter().for_each(|question| _ = writeln!(input, "{}", question.text::<I>(syntax)))
            }
            Self::Capstone | Self::LineDisassembler => questions.iter().for_each(|question| {
                input.extend((self == Self::Capstone && syntax != 0).then_some(SECOND_SYNTAX as char));
                Line::append_to(&mut input, |line| line.bytes(question.bytes));
                input.push('\n');
            }),
        }
        input
    }

    pub fn read<I: Dialect>(self, output: &str) -> Vec<Answer> {
        let text = |text: &str, length| Answer::Text { text: text.to_owned(), length };
        let answer = |line: &str| match self {
            Self::Capstone => match line.split_once(' ') {
                Some((length, rest)) => text(rest, length.parse().ok()),
                None => Answer::Refused("invalid".into()),
            },
            // Data such as `.4byte` would assemble to the right bytes without having been decoded.
            _ if line.is_empty() || line.starts_with("error:") || line.starts_with('.') => Answer::Refused(line.into()),
            Self::LineAssembler => parse_hex(line).map_or_else(|_| text(line, None), Answer::Bytes),
            _ => text(line, None),
        };
        match self {
            Self::LlvmDisassembler => llvm::read_disassembled::<I>(output),
            Self::LlvmAssembler => llvm::read_assembled(output),
            _ => output.lines().map(str::trim).map(answer).collect(),
        }
    }
}
