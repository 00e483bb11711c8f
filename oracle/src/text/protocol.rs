//! What a tool is asked, what it answers, and how each is written.

use std::fmt::Write;

use decoders::text::{Line, parse_hex};
use decoders::{Encoding, Insn, Undecoded};

use super::{Dialect, llvm};

pub(super) struct Question<'a> {
    pub bytes: &'a [u8],
    pub decoded: Result<Insn, Undecoded>,
    /// Our text, which only an assembler needs.
    pub text: String,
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

    pub fn write<I: Encoding>(self, questions: &[&Question]) -> String {
        let mut input = String::new();
        match self {
            Self::LlvmDisassembler => llvm::blocks::<I>(questions, &mut input),
            Self::LlvmAssembler => llvm::source(questions, &mut input),
            Self::LineAssembler => questions.iter().for_each(|question| _ = writeln!(input, "{}", question.text)),
            Self::Capstone | Self::LineDisassembler => questions.iter().for_each(|question| {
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
