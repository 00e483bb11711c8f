//! What is wrong with some assembly, and how to say it.

use std::borrow::Cow;

/// The most characters of the user's text that a message repeats.
const MAX_QUOTE: usize = 60;

/// What the replacement character means in source that was read leniently, so that any bytes can be in a comment.
pub(super) const NOT_UTF8: &str = "this is not text in UTF-8";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct AsmError {
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    pub message: String,
}

/// An error at an offset in the source. Parsing tries one spelling after another, so the usual ones allocate nothing.
#[derive(Clone, Debug)]
pub struct Problem {
    pub at: usize,
    pub cause: Cause,
}

#[derive(Clone, Debug)]
pub enum Cause {
    Expected(&'static str),
    /// A symbol that nothing defines.
    Undefined,
    /// A value of the right kind that the operand cannot take.
    Unfit,
    Other(String),
}

impl Problem {
    pub fn new(at: usize, message: impl Into<String>) -> Self {
        Self { at, cause: Cause::Other(message.into()) }
    }

    pub(crate) fn message(&self, source: &str) -> String {
        let found = token(&source[self.at..]);
        match &self.cause {
            Cause::Expected(_) if found == "\u{fffd}" => NOT_UTF8.into(),
            Cause::Expected(what) if found.is_empty() => format!("expected {what} before the end of the line"),
            Cause::Expected(what) => format!("expected {what}, found {}", quoted(found)),
            Cause::Undefined => format!("{} is not defined", quoted(found)),
            Cause::Unfit => format!("{} is out of range", quoted(found)),
            Cause::Other(message) => message.clone(),
        }
    }

    pub(crate) fn locate(&self, source: &str) -> AsmError {
        let before = source[..self.at].trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let (line, start) = before.split(['\n', '\r']).zip(1..).last().map_or((1, ""), |(start, line)| (line, start));
        AsmError { line, column: start.chars().count() + 1, message: self.message(source) }
    }
}

/// The word or the one sign that `text` starts with.
pub(super) fn token(text: &str) -> &str {
    let word = text.bytes().take_while(|&byte| super::parser::is_word(byte)).count();
    let sign = text.chars().next().filter(|sign| !matches!(sign, '\n' | '\r')).map_or(0, char::len_utf8);
    &text[..word.max(sign)]
}

/// `text` with all that a terminal would act on, or would not show, as an escape.
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.into();
    }
    let escape = |c: char| if c.is_ascii_graphic() { c.to_string() } else { c.escape_debug().to_string() };
    text.chars().map(escape).collect()
}

/// A user's text for a message: short, printable and in backquotes.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTE) {
        Some((end, _)) => format!("`{}…`", printable(&text[..end])),
        None => format!("`{}`", printable(text)),
    }
}

/// The end of a message that names the nearest of `names`, or nothing if none is near.
pub fn did_you_mean<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    let typed = typed.to_ascii_lowercase();
    let limit = (typed.len() / 3).clamp(1, 3);
    let shared = |name: &str| name.bytes().zip(typed.bytes()).take_while(|(ours, theirs)| ours == theirs).count();
    let unlikeness = |name: &str| (name.len().abs_diff(typed.len()), std::cmp::Reverse(shared(name)));
    names
        .into_iter()
        .filter(|name| name.len().abs_diff(typed.len()) <= limit && typed.len() <= MAX_QUOTE)
        .map(|name| (strsim::osa_distance(&typed, &name.to_ascii_lowercase()), unlikeness(name), name))
        .filter(|&(distance, ..)| distance <= limit && distance < typed.len())
        .min()
        .map_or_else(String::new, |(.., name)| format!("; did you mean {}?", quoted(name)))
}
