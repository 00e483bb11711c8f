//! `llvm-mc`, which prints nothing for what it refuses. A marker between the questions keeps the answers apart.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Context;
use decoders::{Encoding, Random, Undecoded};
use rand::SeedableRng;

use super::Dialect;
use super::protocol::{Answer, Question};

/// The newest `llvm-mc-NN` on the path, or else `llvm-mc`, which is often an older one.
pub fn find() -> anyhow::Result<PathBuf> {
    let folders: Vec<_> = std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect();
    let versioned = folders.iter().flat_map(std::fs::read_dir).flatten().flatten().filter_map(|entry| {
        let version: u32 = entry.file_name().to_str()?.strip_prefix("llvm-mc-")?.parse().ok()?;
        Some((version, which::which(entry.path()).ok()?))
    });
    let found = versioned.max().map(|(_, path)| path).or_else(|| which::which("llvm-mc").ok());
    found.context("llvm-mc is not on the PATH; Debian's package llvm-19 has it")
}

/// The input of the assembler, in which labels are the markers.
pub(super) fn source<I: Dialect>(questions: &[&Question], syntax: usize, input: &mut String) {
    for (index, question) in questions.iter().enumerate() {
        _ = writeln!(input, "{}\nq{index}:", question.text::<I>(syntax));
    }
}

pub(super) fn read_assembled(output: &str) -> Vec<Answer> {
    let is_marker = |line: &str| line.starts_with('q') && line.ends_with(':');
    let answer = |lines: &[(&str, Vec<u8>)]| match lines {
        [] => Answer::Refused("refused".into()),
        _ => Answer::Bytes(lines.iter().flat_map(|(_, bytes)| bytes).copied().collect()),
    };
    split(output, is_marker, answer)
}

/// The input of the disassembler. The marker is an instruction that is none of the questions, and comes first too.
pub(super) fn blocks<I: Encoding>(questions: &[&Question], input: &mut String) {
    let (mut random, mut marker) = (Random::seed_from_u64(0), Vec::new());
    while marker.is_empty() || questions.iter().any(|question| question.bytes == marker) {
        marker.clear();
        _ = I::encode(&I::sample(&I::forms()[0], &mut random), &mut marker);
    }
    let block = |bytes: &[u8], input: &mut String| {
        input.push('[');
        bytes.iter().for_each(|byte| _ = write!(input, "{byte} "));
        input.push_str("]\n");
    };
    let mut between = String::new();
    block(&marker, &mut between);
    input.push_str(&between);
    for question in questions {
        block(question.bytes, input);
        input.push_str(&between);
    }
}

pub(super) fn read_disassembled<I: Dialect>(output: &str) -> Vec<Answer> {
    let marker = output.lines().find(|line| line.contains(ENCODING));
    // The bytes that are shown are those of the text, so they tell the length only where text has one encoding. Some
    // prefixes get a line of their own.
    let answer = |lines: &[(&str, Vec<u8>)]| {
        let is_prefix = |bytes: &[u8]| I::HAS_SYNONYMS && bytes.len() == 1 && I::decode(bytes) == Err(Undecoded::Cut);
        let Some(last) = lines.iter().position(|(_, bytes)| !is_prefix(bytes)) else {
            return Answer::Refused("invalid".into());
        };
        let text = lines[..=last].iter().map(|(text, _)| *text).collect::<Vec<_>>().join(" ");
        Answer::Text { text, length: (!I::HAS_SYNONYMS || last + 1 < lines.len()).then(|| lines[last].1.len()) }
    };
    split(output, |line| Some(line) == marker, answer).into_iter().skip(1).collect()
}

const ENCODING: &str = " encoding: [";

/// An answer for each marker, from the text and the bytes of the instructions before it.
fn split(output: &str, is_marker: impl Fn(&str) -> bool, answer: impl Fn(&[(&str, Vec<u8>)]) -> Answer) -> Vec<Answer> {
    let (mut answers, mut instructions) = (Vec::new(), Vec::new());
    for line in output.lines() {
        if is_marker(line) {
            answers.push(answer(&instructions));
            instructions.clear();
        } else if let Some((text, bytes)) = line.split_once(ENCODING) {
            let text = text.trim_end_matches(['#', '/', '@']).trim();
            let byte = |item: &str| u8::from_str_radix(item.trim_start_matches("0x"), 16).unwrap_or(0);
            instructions.push((text, bytes.trim_end_matches(']').split(',').map(byte).collect()));
        }
    }
    answers
}
