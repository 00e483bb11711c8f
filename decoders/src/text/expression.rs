//! Numbers and constant expressions, with the precedence of GNU as and 64-bit arithmetic that wraps.

use super::{Cause, Parser, Problem, Value, quoted};

/// Of parentheses and signs.
const MAX_DEPTH: usize = 200;

/// A sign, its precedence and its meaning, which is none for a division by zero.
type Operator = (&'static str, u8, fn(i64, i64) -> Option<i64>);

/// A longer sign comes before the one that it starts with.
const OPERATORS: &[Operator] = &[
    ("||", 1, |a, b| Some((a != 0 || b != 0).into())),
    ("&&", 2, |a, b| Some((a != 0 && b != 0).into())),
    ("<<", 6, |a, b| Some(a.unbounded_shl(b.try_into().unwrap_or(64)))),
    (">>", 6, |a, b| Some((a as u64).unbounded_shr(b.try_into().unwrap_or(64)) as i64)),
    ("==", 3, |a, b| Some(-i64::from(a == b))),
    ("!=", 3, |a, b| Some(-i64::from(a != b))),
    ("<>", 3, |a, b| Some(-i64::from(a != b))),
    ("<=", 3, |a, b| Some(-i64::from(a <= b))),
    (">=", 3, |a, b| Some(-i64::from(a >= b))),
    ("<", 3, |a, b| Some(-i64::from(a < b))),
    (">", 3, |a, b| Some(-i64::from(a > b))),
    ("+", 4, |a, b| Some(a.wrapping_add(b))),
    ("-", 4, |a, b| Some(a.wrapping_sub(b))),
    ("|", 5, |a, b| Some(a | b)),
    ("&", 5, |a, b| Some(a & b)),
    ("^", 5, |a, b| Some(a ^ b)),
    ("!", 5, |a, b| Some(a | !b)),
    ("*", 6, |a, b| Some(a.wrapping_mul(b))),
    ("/", 6, |a, b| (b != 0).then(|| a.wrapping_div(b))),
    ("%", 6, |a, b| (b != 0).then(|| a.wrapping_rem(b))),
];

impl Parser<'_> {
    pub fn expression(&mut self) -> Result<Value, Problem> {
        self.binary(0, 0)
    }

    /// An expression up to its first `+` or `-`.
    pub fn term(&mut self) -> Result<Value, Problem> {
        self.binary(4, 0)
    }

    /// An expression up to its first operator between two values.
    pub fn factor(&mut self) -> Result<Value, Problem> {
        self.unary(0)
    }

    pub fn number(&mut self) -> Result<i64, Problem> {
        Ok(self.expression()?.number)
    }

    /// A number within `range`, for what the message calls `what`.
    pub fn number_in(&mut self, what: &str, range: std::ops::RangeInclusive<i64>) -> Result<i64, Problem> {
        let (at, value) = (self.position(), self.expression()?);
        match value.number {
            _ if value.unknown => Ok(0.clamp(*range.start(), *range.end())),
            number if range.contains(&number) => Ok(number),
            number => {
                let (min, max) = range.into_inner();
                Err(Problem::new(at, format!("{what} cannot be {number}: it must be from {min} to {max}")))
            }
        }
    }

    /// The distance from this statement to `address`.
    pub fn distance_to(&self, address: Value) -> i64 {
        if address.unknown { 0 } else { address.number.wrapping_sub(self.symbols.here as i64) }
    }

    /// Keeps a value under this statement's address, for another statement that names it by a label.
    pub fn remember(&mut self, value: Value) -> Result<(), Problem> {
        self.symbols.define(("", !self.symbols.here), value, None, self.at)
    }

    /// What the statement at `address` had us [`Self::remember`].
    pub fn recall(&mut self, address: Value) -> Option<Value> {
        if address.unknown { Some(address) } else { self.symbols.get(("", !address.number as u64), self.at).ok() }
    }

    /// A decimal or hexadecimal floating-point number, `inf` or `nan`.
    pub fn float<F: std::str::FromStr>(&mut self) -> Result<F, Problem> {
        let at = self.position();
        let rest = self.rest();
        let text = &rest[..rest.bytes().take_while(|&b| super::parser::is_word(b) || b == b'+' || b == b'-').count()];
        let value = text.parse().ok().or_else(|| format!("{:e}", hex_float(text)?).parse().ok());
        self.at += text.len();
        value.ok_or(Problem { at, cause: Cause::Expected("a floating-point number") })
    }

    fn binary(&mut self, above: u8, depth: usize) -> Result<Value, Problem> {
        let mut left = self.unary(depth)?;
        while !matches!(self.peek(), None | Some(b',' | b'(' | b')')) {
            let (at, rest) = (self.at, self.rest());
            let operator = OPERATORS.iter().find(|(sign, ..)| rest.starts_with(sign));
            let Some(&(sign, precedence, apply)) = operator.filter(|(_, precedence, _)| *precedence > above) else {
                break;
            };
            if rest.starts_with("/*") {
                return Err(Problem::new(at, "this comment has no end"));
            }
            self.at += sign.len();
            let right = self.binary(precedence, depth)?;
            let unknown = left.unknown || right.unknown;
            let number = if unknown { Some(0) } else { apply(left.number, right.number) };
            let labels = match sign {
                "+" => left.labels.wrapping_add(right.labels),
                "-" => left.labels.wrapping_sub(right.labels),
                _ => 0,
            };
            left = Value { number: number.ok_or_else(|| Problem::new(at, "division by zero"))?, labels, unknown };
        }
        Ok(left)
    }

    fn unary(&mut self, depth: usize) -> Result<Value, Problem> {
        let Some(sign @ (b'(' | b'+' | b'-' | b'~' | b'!')) = self.peek() else { return self.atom() };
        if depth == MAX_DEPTH {
            return Err(Problem::new(self.at, format!("an expression can nest {MAX_DEPTH} deep at most")));
        }
        self.at += 1;
        let value = if sign == b'(' { self.binary(0, depth + 1) } else { self.unary(depth + 1) }?;
        Ok(match sign {
            b'(' => self.expect(b')').map(|()| value)?,
            b'-' => value.negated(),
            b'~' => Value { number: !value.number, labels: 0, ..value },
            b'!' => Value { number: (value.number == 0).into(), labels: 0, ..value },
            _ => value,
        })
    }

    fn atom(&mut self) -> Result<Value, Problem> {
        let at = self.at;
        match self.peek() {
            Some(b'0'..=b'9') => {
                let word = self.word();
                match (integer(word), word.split_at(word.len() - 1)) {
                    (Ok(number), _) => Ok(Value::constant(number as i64)),
                    (_, (label, way @ ("f" | "b" | "F" | "B"))) if label.bytes().all(|byte| byte.is_ascii_digit()) => {
                        self.symbols.numeric(label, way.eq_ignore_ascii_case("f"), at)
                    }
                    (Err(why), _) => Err(Problem::new(at, format!("{} {why}", quoted(word)))),
                }
            }
            Some(b'\'') => {
                let mut bytes = Vec::new();
                self.at += 1;
                self.character(&mut bytes);
                self.at += usize::from(self.rest().starts_with('\''));
                let [byte] = bytes[..] else { return Err(Problem::new(at, "expected one ASCII character in quotes")) };
                Ok(Value::constant(byte.into()))
            }
            _ => match self.name().map_err(|_| Problem { at, cause: Cause::Expected("a number or a symbol") })? {
                "." => Ok(self.symbols.dot()),
                name => self.symbols.get((name, 0), at),
            },
        }
    }
}

fn integer(word: &str) -> Result<u64, &'static str> {
    let word = word.trim_end_matches(['u', 'U', 'l', 'L']);
    let (digits, radix, invalid) = match word.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&word[2..], 16, "is not a hexadecimal number"),
        [b'0', b'b' | b'B', ..] => (&word[2..], 2, "is not a binary number"),
        [b'0', b'0'..=b'9', ..] => (word, 8, "starts with 0 but is not an octal number"),
        _ => (word, 10, "is not an integer"),
    };
    u64::from_str_radix(digits, radix).map_err(|error| match error.kind() {
        std::num::IntErrorKind::PosOverflow => "does not fit in 64 bits",
        _ => invalid,
    })
}

/// Reads `-0x1.8p-3`.
fn hex_float(text: &str) -> Option<f64> {
    let text = text.to_ascii_lowercase();
    let (sign, text) = text.strip_prefix('-').map_or((1.0, text.trim_start_matches('+')), |rest| (-1.0, rest));
    let (digits, exponent) = text.strip_prefix("0x")?.split_once('p')?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let significand = u128::from_str_radix(&format!("{whole}{fraction}"), 16).ok()? as f64;
    let exponent = i32::from(exponent.parse::<i16>().ok()?) - 4 * i32::try_from(fraction.len()).ok()?;
    // In two steps, since a power that gives a subnormal may itself be too small for a double.
    Some(sign * significand * 2_f64.powi(exponent / 2) * 2_f64.powi(exponent - exponent / 2))
}
