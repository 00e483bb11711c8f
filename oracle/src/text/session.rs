//! Puts batches of questions to a tool, and pins a crash or a hang on the question that caused it.

use std::ffi::OsString;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use decoders::FormId;
use rustc_hash::FxHashMap;

use super::Dialect;
use super::protocol::{Answer, Protocol, Question};
use crate::process::{End, Watched};

/// How long a tool may be silent on a single question, beyond its usual time.
const PATIENCE: Duration = Duration::from_secs(3);
/// The same for a batch, which is only split when the time runs out.
const BATCH_PATIENCE: Duration = Duration::from_millis(500);
/// After this many crashes or one hang on a form, the batch's other encodings of it are left out.
const STRIKES: u32 = 3;

pub(super) struct Session {
    pub protocol: Protocol,
    /// A position in the ISA's syntaxes.
    pub syntax: usize,
    /// The program and its arguments.
    command: Vec<OsString>,
    /// Only our own server stays alive between batches: another tool may answer only once its input ends.
    server: Option<Watched>,
    /// The time that the largest batch took, and its size.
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
    pub fn new(protocol: Protocol, syntax: usize, command: Vec<OsString>) -> Self {
        Self { protocol, syntax, command, server: None, pace: None }
    }

    /// An answer for each question.
    pub fn ask<I: Dialect>(&mut self, questions: &[&Question]) -> anyhow::Result<Vec<Answer>> {
        let form = |question: &Question| question.decoded.ok().map(|insn| insn.form.id);
        let mut answers: Vec<_> = questions.iter().map(|_| Answer::NotAsked).collect();
        let mut strikes = FxHashMap::<Option<FormId>, u32>::default();
        let mut batches = vec![Vec::from_iter(0..questions.len())];
        while let Some(mut batch) = batches.pop() {
            batch.retain(|&index| strikes.get(&form(questions[index])).is_none_or(|&count| count < STRIKES));
            match self.attempt::<I>(&batch.iter().map(|&index| questions[index]).collect::<Vec<_>>())? {
                Ok(given) => batch.iter().zip(given).for_each(|(&index, answer)| answers[index] = answer),
                Err(Failure { answer, .. }) if batch.len() == 1 => {
                    let cost = if matches!(answer, Answer::Hang) { STRIKES } else { 1 };
                    *strikes.entry(form(questions[batch[0]])).or_default() += cost;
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

    fn attempt<I: Dialect>(&mut self, questions: &[&Question]) -> anyhow::Result<Result<Vec<Answer>, Failure>> {
        let count = questions.len();
        if count == 0 {
            return Ok(Ok(Vec::new()));
        }
        let usual = self.pace.map_or(PATIENCE, |(time, size)| 4 * time * count.div_ceil(size).min(4) as u32);
        let patience = usual + if count == 1 { PATIENCE } else { BATCH_PATIENCE };
        let (input, mut output, start) = (self.protocol.write::<I>(questions, self.syntax), Vec::new(), Instant::now());
        let mut child = self.server.take().map_or_else(|| self.spawn(), Ok)?;
        let lines = (self.protocol == Protocol::Capstone).then_some(count);
        let end = child.converse(input.as_bytes(), lines, patience, &mut output);

        let answers = self.protocol.read::<I>(&String::from_utf8_lossy(&output));
        ensure!(answers.len() <= count, "it printed {} lines for {count}, where each must get one", answers.len());
        let answer = match end {
            End::Flooded => bail!("it does not stop printing"),
            End::Silent if answers.len() < count => Answer::Hang,
            End::Closed if answers.len() < count => Answer::Crash(child.ending()),
            _ => {
                self.server = (end == End::Answered).then_some(child);
                self.pace = self.pace.filter(|&(_, size)| size >= count).or(Some((start.elapsed(), count)));
                return Ok(Ok(answers));
            }
        };
        Ok(Err(Failure { answered: answers.len(), answer }))
    }

    fn spawn(&self) -> anyhow::Result<Watched> {
        Watched::spawn(Command::new(&self.command[0]).args(&self.command[1..]), None)
            .with_context(|| format!("cannot start {}", self.command[0].display()))
    }
}
