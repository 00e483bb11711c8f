//! TOML whose every key and value knows its line, so that each error can name one.

use std::fmt::Display;

use decoders::text::quoted;
use emu::{Register, Value};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::FORMAT;
use super::number::Number;

pub const MAX_FILE_BYTES: usize = 64 << 20;

#[derive(Debug, thiserror::Error)]
#[error("{line}: {message}")]
pub struct CaseError {
    /// From 1.
    pub line: usize,
    pub message: String,
}

pub type Result<T> = std::result::Result<T, CaseError>;

/// A case file that is valid TOML in a known version of the format.
pub struct Document<'a> {
    text: &'a str,
    root: Spanned<DeValue<'a>>,
}

impl<'a> Document<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let error = |at: usize, message: String| CaseError { line: line_at(bytes, at), message };
        if bytes.len() > MAX_FILE_BYTES {
            return Err(error(0, format!("a case file may have {} MiB at most", MAX_FILE_BYTES >> 20)));
        }
        let text = str::from_utf8(bytes)
            .map_err(|cause| error(cause.valid_up_to(), "this is not UTF-8 text; save the file as UTF-8".into()))?;
        let table = DeTable::parse(text).map_err(|cause| {
            let span = cause.span().unwrap_or_default();
            let near = text.get(span.start..).and_then(|rest| rest.lines().next()).filter(|near| !near.is_empty());
            let near = near.map(|near| format!(", at {}", quoted(near))).unwrap_or_default();
            error(span.start, format!("invalid TOML: {}{near}", cause.message()))
        })?;
        if table.get_ref().is_empty() {
            return Err(error(0, "the file is empty; a case needs `isa`, and `asm` or `code`".into()));
        }
        let document = Self { text, root: Spanned::new(0..0, DeValue::Table(table.into_inner())) };
        if let Some(format) = document.root().find("format")? {
            match format.word()? {
                1..=FORMAT => {}
                other => {
                    let other = other.cast_signed();
                    return Err(format.error(format!("format {other} is unknown; this isadiff reads format {FORMAT}")));
                }
            }
        }
        Ok(document)
    }

    /// The ISA that the file names, as `lookup` finds it.
    pub fn isa<T, E: Display>(&self, lookup: impl FnOnce(&str) -> std::result::Result<T, E>) -> Result<T> {
        let Some(isa) = self.root().find("isa")? else {
            // A mistyped key is the likelier cause.
            self.root()
                .fields(super::wasm::KEYS)
                .map(drop)
                .or_else(|_| self.root().fields(super::race::KEYS).map(drop))
                .or_else(|_| self.root().fields(super::read::KEYS).map(drop))?;
            return Err(self.root().error("`isa` is missing"));
        };
        lookup(isa.string()?).map_err(|cause| isa.error(cause))
    }

    /// Whether it is meant as a case with threads.
    pub fn is_race(&self) -> bool {
        ["threads", "allowed", "forbidden", "possible"].iter().any(|key| matches!(self.root().find(key), Ok(Some(_))))
    }

    pub(super) fn root(&self) -> Entry<'_> {
        Entry { text: self.text, key: "", at: 0, value: &self.root }
    }
}

/// The end of the text is in its last line.
fn line_at(text: &[u8], at: usize) -> usize {
    1 + text[..at.min(text.len().saturating_sub(1))].iter().filter(|&&byte| byte == b'\n').count()
}

/// Where line `line` of a string's value starts in `written`, which is the string with its quotes and escapes.
fn line_start(written: &[u8], line: usize) -> usize {
    let (escapes, mut left) = (written.starts_with(b"\""), line.saturating_sub(1));
    let mut rest = match written {
        // TOML drops a line break that directly follows the opening quotes.
        [_, _, _, b'\r', b'\n', rest @ ..] | [_, _, _, b'\n', rest @ ..] => rest,
        _ => written,
    };
    loop {
        let (length, ends_line) = match rest {
            [b'\\', next, ..] if escapes && next.is_ascii_whitespace() => {
                (rest.len() - rest[1..].trim_ascii_start().len(), false)
            }
            [b'\\', next, ..] if escapes && left > 0 => (2, *next == b'n'),
            [next, ..] if left > 0 => (1, *next == b'\n'),
            _ => return written.len() - rest.len(),
        };
        (rest, left) = (&rest[length..], left - usize::from(ends_line));
    }
}

/// A key and its value.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    text: &'a str,
    pub key: &'a str,
    at: usize,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Entry<'a> {
    pub fn error(&self, message: impl Display) -> CaseError {
        CaseError { line: line_at(self.text.as_bytes(), self.at), message: message.to_string() }
    }

    /// An error in line `line` of this string.
    pub fn error_within(&self, line: usize, message: impl Display) -> CaseError {
        let span = self.value.span();
        Self { at: span.start + line_start(self.text[span].as_bytes(), line), ..*self }.error(message)
    }

    pub fn unknown<'k>(&self, what: &str, name: &str, known: impl IntoIterator<Item = &'k str>) -> CaseError {
        let lower: String = name.chars().take(64).flat_map(char::to_lowercase).collect();
        let nearest = known.into_iter().min_by_key(|known| strsim::damerau_levenshtein(known, &lower));
        let hint = nearest.map(|nearest| format!("; the nearest is `{nearest}`")).unwrap_or_default();
        self.error(format!("unknown {what} {}{hint}", quoted(name)))
    }

    fn mistyped(&self, wanted: &str) -> CaseError {
        let found = self.value.get_ref().type_str();
        self.error(format!("{} must be {wanted}, and this is of type {found}", quoted(self.key)))
    }

    pub fn is_table(&self) -> bool {
        self.value.get_ref().is_table()
    }

    /// In the order of the file.
    pub fn entries(&self) -> Result<Vec<Entry<'a>>> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.mistyped("a table"))?;
        let entry = |(key, value): (&'a Spanned<toml::de::DeString<'a>>, _)| Entry {
            key: key.get_ref().trim(),
            at: key.span().start,
            value,
            ..*self
        };
        let mut entries: Vec<_> = table.iter().map(entry).collect();
        entries.sort_by_key(|entry| entry.at);
        Ok(entries)
    }

    pub fn find(&self, key: &str) -> Result<Option<Entry<'a>>> {
        Ok(self.entries()?.into_iter().find(|entry| entry.key.eq_ignore_ascii_case(key)))
    }

    /// The entries of a table that may have only these keys, in any letter case.
    pub fn fields<const N: usize>(&self, keys: [&str; N]) -> Result<[Option<Entry<'a>>; N]> {
        let mut fields = [None; N];
        for entry in self.entries()? {
            let position = keys.iter().position(|key| key.eq_ignore_ascii_case(entry.key));
            let position = position.ok_or_else(|| entry.unknown("key", entry.key, keys))?;
            if fields[position].replace(entry).is_some() {
                return Err(entry.error(format!("`{}` is given twice", keys[position])));
            }
        }
        Ok(fields)
    }

    /// The same, for a table that the keys of the `outer` one may have slipped into.
    pub fn inner_fields<const N: usize>(&self, keys: [&str; N], outer: &[&str]) -> Result<[Option<Entry<'a>>; N]> {
        let has = |keys: &[&str], entry: &Entry| keys.iter().any(|key| key.eq_ignore_ascii_case(entry.key));
        match self.entries()?.iter().find(|entry| has(outer, entry) && !has(&keys, entry)) {
            Some(stray) => Err(stray.error(format!(
                "{} is no key of {}; in TOML a key belongs to the [table] above it",
                quoted(stray.key),
                quoted(self.key)
            ))),
            None => self.fields(keys),
        }
    }

    /// The items of a list. Any other value is a list of one.
    pub fn items(&self) -> Vec<Entry<'a>> {
        match self.value.get_ref().as_array() {
            Some(array) => array.iter().map(|value| Entry { at: value.span().start, value, ..*self }).collect(),
            None => vec![*self],
        }
    }

    pub fn string(&self) -> Result<&'a str> {
        self.value.get_ref().as_str().ok_or_else(|| self.mistyped("a string in quotes"))
    }

    pub fn bytes(&self) -> Result<Vec<u8>> {
        let digits: String = self.string()?.split_whitespace().collect();
        hex::decode(digits).map_err(|cause| {
            self.error(format!("{} must be bytes in memory order, two hex digits each: {cause}", quoted(self.key)))
        })
    }

    /// The value as 64 bits. A negative one wraps.
    pub fn word(&self) -> Result<u64> {
        self.in_bits(u64::BITS).map(Value::as_u64)
    }

    /// The value for `register`. A negative one wraps to its width, if it fits there. Any word is valid input.
    pub fn value_of(&self, register: Register) -> Result<Value> {
        let width = Value::BITS - register.most().leading_zeros();
        self.number()?.in_bits(width).map_or_else(|| self.in_bits(width.max(u64::BITS)), Ok)
    }

    pub fn key_as_address(&self) -> Result<u64> {
        let address = Number::parse(self.key).and_then(Number::unsigned);
        address.ok_or_else(|| self.error(format!("{} is not an address, such as 0x200000", quoted(self.key))))
    }

    fn in_bits(&self, width: u32) -> Result<Value> {
        let value = self.number()?.in_bits(width);
        value.ok_or_else(|| self.error(format!("the value of {} does not fit in {width} bits", quoted(self.key))))
    }

    fn number(&self) -> Result<Number> {
        match self.value.get_ref() {
            DeValue::Integer(integer) => Ok(Number::in_radix(integer.as_str(), integer.radix())),
            DeValue::String(text) => {
                Number::parse(text).ok_or_else(|| self.error(format!("{} is not a decimal or 0x number", quoted(text))))
            }
            _ => Err(self.mistyped("an integer (for a float, its bits)")),
        }
    }
}
