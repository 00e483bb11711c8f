//! Puts batches of questions to a tool, and pins a crash or a hang on the question that caused it.

use std::ffi::OsString;
use std::fmt::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use decoders::{Encoding, FormId, Insn, Undecoded};

use super::child::{Child, End};
use super::llvm;

/// How long a tool may be silent on a single question, beyond its usual time.
const PATIENCE: Duration = Duration::from_secs(3);
/// The same for a batch, which is only split when the time runs out.
const BATCH_PATIENCE: Duration = Duration::from_millis(500);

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
    /// The tool has hung on the same form in this batch, and another try would only cost time.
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

    fn write<I: Encoding>(self, questions: &[&Question]) -> String {
        let mut input = String::new();
        match self {
            Self::LlvmDisassembler => llvm::blocks::<I>(questions, &mut input),
            Self::LlvmAssembler => llvm::source(questions, &mut input),
            Self::LineAssembler => questions.iter().for_each(|question| _ = writeln!(input, "{}", question.text)),
            Self::Capstone | Self::LineDisassembler => questions.iter().for_each(|question| {
                decoders::text::Line::append_to(&mut input, |line| line.bytes(question.bytes));
                input.push('\n');
            }),
        }
        input
    }

    fn read(self, output: &str) -> Vec<Answer> {
        let text = |text: &str, length| Answer::Text { text: text.to_owned(), length };
        let answer = |line: &str| match self {
            Self::Capstone => match line.split_once(' ') {
                Some((length, rest)) => text(rest, length.parse().ok()),
                None => Answer::Refused("invalid".into()),
            },
            // Data such as `.4byte` would assemble to the right bytes without having been decoded.
            _ if line.is_empty() || line.starts_with("error:") || line.starts_with('.') => Answer::Refused(line.into()),
            Self::LineAssembler => decoders::text::parse_hex(line).map_or_else(|_| text(line, None), Answer::Bytes),
            _ => text(line, None),
        };
        match self {
            Self::LlvmDisassembler => llvm::read_disassembled(output),
            Self::LlvmAssembler => llvm::read_assembled(output),
            _ => output.lines().map(str::trim).map(answer).collect(),
        }
    }
}

pub(super) struct Session {
    pub protocol: Protocol,
    /// The program and its arguments.
    command: Vec<OsString>,
    /// Only our own server stays alive between batches: another tool may answer only once its input ends.
    server: Option<Child>,
    /// The time that a batch took, and its size.
    pace: Option<(Duration, usize)>,
}

impl Clone for Session {
    fn clone(&self) -> Self {
        Self { command: self.command.clone(), server: None, ..*self }
    }
}

/// A batch that did not get all its answers.
struct Failure {
    answered: usize,
    /// What to answer if it was a single question.
    answer: Answer,
}

impl Session {
    pub fn new(protocol: Protocol, command: Vec<OsString>) -> Self {
        Self { protocol, command, server: None, pace: None }
    }

    /// An answer for each question.
    pub fn ask<I: Encoding>(&mut self, questions: &[&Question]) -> anyhow::Result<Vec<Answer>> {
        let form = |question: &Question| question.decoded.ok().map(|insn| insn.form.id);
        let mut answers: Vec<_> = questions.iter().map(|_| Answer::NotAsked).collect();
        let mut hung: Vec<Option<FormId>> = Vec::new();
        let mut batches = vec![Vec::from_iter(0..questions.len())];
        while let Some(mut batch) = batches.pop() {
            batch.retain(|&index| !hung.contains(&form(questions[index])));
            match self.attempt::<I>(&batch.iter().map(|&index| questions[index]).collect::<Vec<_>>())? {
                Ok(given) => batch.iter().zip(given).for_each(|(&index, answer)| answers[index] = answer),
                Err(Failure { answer, .. }) if batch.len() == 1 => {
                    hung.extend(matches!(answer, Answer::Hang).then(|| form(questions[batch[0]])));
                    answers[batch[0]] = answer;
                }
                // The answers so far are only a hint: the tool may have held some back, or left one out.
                Err(Failure { answered, .. }) => {
                    let (before, rest) = batch.split_at(answered);
                    let (suspect, rest) = rest.split_at(1);
                    let halves = [before, rest].map(|part| part.split_at(part.len() / 2));
                    batches.extend([halves[1].1, halves[1].0, halves[0].1, halves[0].0, suspect].map(<[_]>::to_vec));
                }
            }
        }
        Ok(answers)
    }

    fn attempt<I: Encoding>(&mut self, questions: &[&Question]) -> anyhow::Result<Result<Vec<Answer>, Failure>> {
        let count = questions.len();
        if count == 0 {
            return Ok(Ok(Vec::new()));
        }
        let usual = self.pace.map_or(PATIENCE, |(time, size)| 4 * time * count.div_ceil(size) as u32);
        let patience = usual + if count == 1 { PATIENCE } else { BATCH_PATIENCE };
        let (input, mut output, start) = (self.protocol.write::<I>(questions), Vec::new(), Instant::now());
        let mut child = self.server.take().map_or_else(|| self.spawn(), Ok)?;
        let lines = (self.protocol == Protocol::Capstone).then_some(count);
        let end = child.exchange(input.as_bytes(), lines, patience, &mut output)?;

        let mut answers = self.protocol.read(&String::from_utf8_lossy(&output));
        ensure!(answers.len() <= count, "it printed {} lines for {count}, where each must get one", answers.len());
        let answer = match end {
            End::Flooded => bail!("it does not stop printing"),
            End::Silent if answers.len() < count => Answer::Hang,
            End::Closed if answers.len() < count => Answer::Crash(child.finish()),
            _ => {
                self.server = Some(child).filter(|_| end == End::Answered);
                self.pace = self.pace.filter(|&(_, size)| size > 1).or(Some((start.elapsed(), count)));
                return Ok(Ok(std::mem::take(&mut answers)));
            }
        };
        Ok(Err(Failure { answered: answers.len(), answer }))
    }

    fn spawn(&self) -> anyhow::Result<Child> {
        let mut command = Command::new(&self.command[0]);
        // Until a user's command has answered once, its complaints are the best help there is.
        let is_new = self.pace.is_none() && matches!(self.protocol, Protocol::LineDisassembler | Protocol::Capstone);
        command.args(&self.command[1..]).stderr(if is_new { Stdio::inherit() } else { Stdio::null() });
        Child::spawn(&mut command).with_context(|| format!("cannot start {}", self.command[0].display()))
    }
}
