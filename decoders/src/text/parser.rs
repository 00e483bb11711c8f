//! A position in assembly source, and the words, signs and strings there.

use super::{Cause, Problem, Symbols};

pub struct Parser<'a> {
    pub(crate) source: &'a str,
    pub(crate) at: usize,
    pub(crate) symbols: Symbols<'a>,
    /// A position in [`crate::Syntax::SYNTAXES`].
    pub(crate) syntax: usize,
    /// The first byte of the ISA's own comments.
    comment: u8,
}

/// Whether `byte` can be part of a mnemonic, a register, a number or a symbol.
#[inline]
pub(super) fn is_word(byte: u8) -> bool {
    static WORD: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0_u8);
        while byte < 128 {
            table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$');
            byte += 1;
        }
        table
    };
    WORD[usize::from(byte)]
}

/// A name that is short enough for a register, in lower case, as one number.
#[inline]
pub fn short_key(name: &str) -> Option<u64> {
    (name.len() <= 7).then(|| name.bytes().fold(1, |key, byte| key << 8 | u64::from(byte.to_ascii_lowercase())))
}

impl<'a> Parser<'a> {
    pub(crate) fn new(source: &'a str, comment: u8) -> Self {
        Self { source, at: 0, symbols: Symbols::default(), syntax: 0, comment }
    }

    /// The offset of what comes next.
    #[inline]
    pub fn position(&mut self) -> usize {
        self.peek();
        self.at
    }

    /// Goes back to an earlier [`Self::position`].
    pub fn rewind(&mut self, position: usize) {
        self.at = position;
    }

    /// The next byte after any spaces, or none at the end of a statement.
    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.source.as_bytes().get(self.at)? {
                b' ' | b'\t' | 0x0b | 0x0c => self.at += 1,
                b'\n' | b'\r' | b';' => return None,
                byte @ (b'/' | 0x80..) => {
                    if !self.skip_rare_space() {
                        return (!self.rest().starts_with("//")).then_some(byte);
                    }
                }
                byte => return (byte != self.comment).then_some(byte),
            }
        }
    }

    /// Skips a block comment, a byte order mark, or a space beyond ASCII as web pages have them.
    #[cold]
    fn skip_rare_space(&mut self) -> bool {
        let rest = self.rest();
        let after = match rest.strip_prefix("/*") {
            Some(comment) => comment.split_once("*/").map_or(rest, |(_, after)| after),
            None => rest.strip_prefix(|c: char| c.is_whitespace() || c == '\u{feff}').unwrap_or(rest),
        };
        self.at += rest.len() - after.len();
        after.len() < rest.len()
    }

    #[inline]
    pub(super) fn rest(&self) -> &'a str {
        &self.source[self.at..]
    }

    #[inline]
    pub fn eat(&mut self, sign: u8) -> bool {
        let found = self.peek() == Some(sign);
        self.at += usize::from(found);
        found
    }

    #[inline]
    pub fn expect(&mut self, sign: u8) -> Result<(), Problem> {
        let name = match sign {
            _ if self.eat(sign) => return Ok(()),
            b',' => "a comma",
            b'(' => "`(`",
            b')' => "`)`",
            b'[' => "`[`",
            b']' => "`]`",
            b'}' => "`}`",
            b'!' => "`!`",
            b':' => "`:`",
            b'=' => "`=`",
            b'"' => "a string",
            _ => "other punctuation",
        };
        Err(self.expected(name))
    }

    pub fn expected(&mut self, what: &'static str) -> Problem {
        Problem { at: self.position(), cause: Cause::Expected(what) }
    }

    /// The next word, which is empty if there is none.
    #[inline]
    pub fn word(&mut self) -> &'a str {
        self.peek();
        let rest = self.rest();
        let length = rest.bytes().take_while(|&byte| is_word(byte)).count();
        self.at += length;
        &rest[..length]
    }

    /// What `meaning` makes of the next word, which is left unread if that is nothing.
    #[inline]
    pub fn named<T>(&mut self, what: &'static str, meaning: impl FnOnce(&'a str) -> Option<T>) -> Result<T, Problem> {
        let start = self.position();
        meaning(self.word()).ok_or_else(|| {
            self.at = start;
            self.expected(what)
        })
    }

    /// The position among `names` of the next word, in any letter case.
    pub fn one_of(&mut self, what: &'static str, names: &[&str]) -> Result<usize, Problem> {
        self.named(what, |word| names.iter().position(|name| !name.is_empty() && name.eq_ignore_ascii_case(word)))
    }

    /// A word, or any text between quotes.
    pub fn name(&mut self) -> Result<&'a str, Problem> {
        if self.peek() != Some(b'"') {
            return self.named("a name", |word| (!word.is_empty()).then_some(word));
        }
        let start = self.at;
        self.string(&mut Vec::new())?;
        Ok(&self.source[start + 1..self.at - 1])
    }

    /// Appends the bytes of a string in quotes.
    pub(crate) fn string(&mut self, bytes: &mut Vec<u8>) -> Result<(), Problem> {
        let start = self.position();
        self.expect(b'"')?;
        while !self.rest().starts_with('"') {
            if self.rest().starts_with('\u{fffd}') {
                return Err(Problem::new(self.at, super::error::NOT_UTF8));
            }
            self.character(bytes).ok_or_else(|| Problem::new(start, "this string has no closing quote"))?;
        }
        self.at += 1;
        Ok(())
    }

    /// Appends one character or escape of a string, unless the line ends.
    pub(super) fn character(&mut self, bytes: &mut Vec<u8>) -> Option<()> {
        let escaped = self.rest().starts_with('\\');
        self.at += usize::from(escaped);
        let rest = self.rest();
        let c = rest.chars().next().filter(|c| !matches!(c, '\n' | '\r'))?;
        let number = |digits: &str, radix: u32, most: usize| {
            let digits = digits.chars().take(most).map_while(|digit| digit.to_digit(radix));
            digits.fold((0_u32, 0), |(value, count), digit| ((value * radix + digit) & 0xff, count + 1))
        };
        let (byte, length) = match (escaped, c) {
            (true, '0'..='7') => number(rest, 8, 3),
            (true, 'x' | 'X') => {
                let (byte, digits) = number(&rest[1..], 16, usize::MAX);
                (byte, digits + 1)
            }
            (true, 'b') => (8, 1),
            (true, 't') => (9, 1),
            (true, 'n') => (10, 1),
            (true, 'v') => (11, 1),
            (true, 'f') => (12, 1),
            (true, 'r') => (13, 1),
            _ => {
                bytes.extend_from_slice(&rest.as_bytes()[..c.len_utf8()]);
                self.at += c.len_utf8();
                return Some(());
            }
        };
        bytes.push(byte as u8);
        self.at += length;
        Some(())
    }

    pub fn expect_end(&mut self) -> Result<(), Problem> {
        self.peek().map_or(Ok(()), |_| Err(self.expected("the end of the statement")))
    }

    /// Skips to the end of the statement.
    pub fn skip_rest(&mut self) -> Result<(), Problem> {
        while let Some(byte) = self.peek() {
            match byte {
                b'"' => self.string(&mut Vec::new())?,
                b'/' if self.rest().starts_with("/*") => return Err(Problem::new(self.at, "this comment has no end")),
                _ => self.at = self.source.ceil_char_boundary(self.at + 1),
            }
        }
        Ok(())
    }

    /// Moves to the start of the next statement that is not empty, if there is one.
    pub(crate) fn next_statement(&mut self) -> bool {
        while self.peek().is_none_or(|first| first == b'#') {
            match self.source.as_bytes()[self.at..] {
                [] => return false,
                [b'\n' | b'\r' | b';', ..] => self.at += 1,
                ref comment => self.at += comment.iter().take_while(|byte| !matches!(byte, b'\n' | b'\r')).count(),
            }
        }
        true
    }
}
