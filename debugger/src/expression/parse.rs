//! From text to an expression.

use anyhow::{Context, Result, anyhow, bail, ensure};
use decoders::text::{did_you_mean, quoted};

use super::{Expression, Variables};
use crate::target::{Group, Target};
use crate::value::{Bits, Type, Value};

/// It bounds the depth of an expression too.
const MAX_OPERANDS: usize = 200;

/// Those that bind least come first.
const BINARY: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<=", ">=", "<", ">"],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];
const DOUBLE_SIGNS: [&str; 8] = ["||", "&&", "==", "!=", "<=", ">=", "<<", ">>"];

struct Parser<'a> {
    rest: &'a str,
    target: &'a dyn Target,
    variables: &'a Variables,
    operands: usize,
}

impl Expression {
    pub fn parse(text: &str, target: &dyn Target, variables: &Variables) -> Result<Self> {
        let (expression, rest) = Self::parse_start(text, target, variables)?;
        ensure!(rest.is_empty(), "expected an operator, found {}", quoted(rest));
        Ok(expression)
    }

    /// The expression that `text` starts with, and what follows it.
    pub fn parse_start<'a>(text: &'a str, target: &dyn Target, variables: &Variables) -> Result<(Self, &'a str)> {
        let mut parser = Parser { rest: text, target, variables, operands: 0 };
        let expression = parser.choice()?;
        Ok((expression, text[text.len() - parser.rest.len()..].trim()))
    }
}

impl<'a> Parser<'a> {
    fn choice(&mut self) -> Result<Expression> {
        let condition = self.binary(0)?;
        if !self.eats("?") {
            return Ok(condition);
        }
        let then = self.choice()?;
        self.expect(":")?;
        Ok(Expression::Choice(Box::new([condition, then, self.choice()?])))
    }

    /// With operators from this level of [`BINARY`] on.
    fn binary(&mut self, level: usize) -> Result<Expression> {
        let mut left = self.unary()?;
        while let Some((level, operator)) =
            (level..BINARY.len()).find_map(|level| Some((level, *BINARY[level].iter().find(|it| self.eats(it))?)))
        {
            left = Expression::Binary(operator, Box::new([left, self.binary(level + 1)?]));
        }
        Ok(left)
    }

    fn unary(&mut self) -> Result<Expression> {
        self.count()?;
        if let Some(operator) = ["-", "+", "!", "~"].into_iter().find(|it| self.eats(it)) {
            return Ok(Expression::Unary(operator, Box::new(self.unary()?)));
        } else if self.eats("*") {
            return Ok(Expression::Load(Box::new(self.unary()?)));
        } else if self.eats("&") {
            return Ok(Expression::AddressOf(Box::new(self.unary()?)));
        } else if let Some(ty) = self.type_within("(", ")") {
            return Ok(Expression::Cast(ty, Box::new(self.unary()?)));
        } else if let Some(ty) = self.type_within("{", "}") {
            let pointer = Expression::Cast(Type::Pointer(8, Box::new(ty)), Box::new(self.unary()?));
            return Ok(Expression::Load(Box::new(pointer)));
        }
        let mut operand = self.primary()?;
        loop {
            if self.eats("[") {
                operand = Expression::Index(Box::new([operand, self.choice()?]));
                self.expect("]")?;
            } else if self.eats(".") {
                self.count()?;
                operand = Expression::Field(Box::new(operand), self.word("_").into());
            } else {
                return Ok(operand);
            }
        }
    }

    fn primary(&mut self) -> Result<Expression> {
        if self.eats("(") {
            let inner = self.choice()?;
            return self.expect(")").map(|()| inner);
        } else if self.eats("$") {
            return self.variable();
        } else if self.eats("'") {
            let (inner, rest) = self.rest.split_once('\'').context("a quote is not closed")?;
            self.rest = rest;
            let byte = match inner.as_bytes() {
                [byte] => *byte,
                br"\n" => b'\n',
                br"\t" => b'\t',
                br"\0" => 0,
                _ => return self.symbol(inner),
            };
            return Ok(Expression::Constant(Value::new(Type::Signed(1), byte)));
        }
        match self.rest.chars().next() {
            Some('0'..='9') => self.number().map(Expression::Constant),
            Some(letter) if letter.is_alphabetic() || letter == '_' => {
                let name = self.word("_.");
                self.symbol(name)
            }
            Some(_) => bail!("expected a value, found {}", quoted(self.rest)),
            None => bail!("expected a value before the end of the line"),
        }
    }

    fn variable(&mut self) -> Result<Expression> {
        let is_before_last = self.rest.starts_with('$');
        self.rest = &self.rest[usize::from(is_before_last)..];
        let (name, history) = (self.word("_"), &self.variables.history);
        let number = match name.parse::<usize>() {
            Ok(back) if is_before_last => history.len().saturating_sub(back),
            Ok(number) => number,
            _ if name.is_empty() => history.len().saturating_sub(is_before_last.into()),
            _ if let Some(register) = self.target.register(name) => return Ok(Expression::Register(register, None)),
            _ if let Some(value) = self.variables.named.get(name) => return Ok(Expression::Constant(value.clone())),
            _ => return Err(no_register(name, self.target)),
        };
        let value = history.get(number.wrapping_sub(1)).with_context(|| format!("there is no value ${number} yet"))?;
        Ok(Expression::Constant(value.clone()))
    }

    /// A variable of an integer's size is one. Any other symbol stands for its address.
    fn symbol(&self, name: &str) -> Result<Expression> {
        let symbols = self.target.symbols();
        match symbols.named(name).next() {
            Some(symbol) if !symbol.is_code && matches!(symbol.size, 1 | 2 | 4 | 8) => {
                Ok(Expression::at(symbol.address, Type::Signed(symbol.size as u8)))
            }
            Some(symbol) => Ok(Expression::Constant(Value::new(Type::address(), symbol.address))),
            None if self.target.register(name).is_some() => {
                bail!("there is no symbol {}; did you mean `${name}`?", quoted(name))
            }
            None => bail!("there is no symbol {}{}", quoted(name), symbols.suggestion(name)),
        }
    }

    fn number(&mut self) -> Result<Value> {
        let start = self.rest;
        let word = self.word("_.");
        if word.ends_with(['e', 'E']) && !word.starts_with("0x") && (self.eats("-") || self.eats("+")) {
            self.word("");
        }
        let word = &start[..start.len() - self.rest.len()];
        let text = word.replace('_', "").to_ascii_lowercase();
        let (radix, digits) = match text.trim_end_matches(['u', 'l']) {
            digits if let Some(digits) = digits.strip_prefix("0x") => (16, digits),
            digits if let Some(digits) = digits.strip_prefix("0b") => (2, digits),
            digits => (if digits.starts_with('0') { 8 } else { 10 }, digits),
        };
        let is_float = radix != 16 && text.contains(['.', 'e']);
        let value = match Bits::from_str_radix(digits, radix) {
            Ok(bits) if bits <= i64::MAX as u128 && !text.contains('u') => Value::new(Type::Signed(8), bits),
            Ok(bits) => Value::new(
                Type::Unsigned((Bits::BITS - bits.leading_zeros()).div_ceil(8).next_power_of_two().max(8) as u8),
                bits,
            ),
            Err(_) if is_float && let Ok(float) = text.parse::<f64>() => Value::new(Type::Float(8), float.to_bits()),
            Err(_) => bail!("{} is no number", quoted(word)),
        };
        Ok(value)
    }

    /// Takes nothing unless all of it is there.
    fn type_within(&mut self, open: &str, close: &str) -> Option<Type> {
        let (inner, rest) = self.rest.trim_start().strip_prefix(open)?.split_once(close)?;
        let stars = inner.len() - inner.trim_end_matches(['*', ' ']).len();
        let (name, stars) = inner.split_at(inner.len() - stars);
        let pointer = |ty, _| Type::Pointer(self.target.pointer_bytes(), Box::new(ty));
        let ty = stars.matches('*').take(8).fold(named_type(name)?, pointer);
        self.rest = rest;
        Some(ty)
    }

    fn count(&mut self) -> Result<()> {
        self.operands += 1;
        ensure!(self.operands <= MAX_OPERANDS, "an expression may have {MAX_OPERANDS} operands at most");
        Ok(())
    }

    /// Letters, digits and these `signs`.
    fn word(&mut self, signs: &str) -> &'a str {
        let length = self.rest.find(|it: char| !it.is_alphanumeric() && !signs.contains(it)).unwrap_or(self.rest.len());
        let word;
        (word, self.rest) = self.rest.split_at(length);
        word
    }

    fn eats(&mut self, sign: &str) -> bool {
        self.rest = self.rest.trim_start();
        let is_longer = DOUBLE_SIGNS.iter().any(|double| *double != sign && self.rest.starts_with(double));
        self.rest.strip_prefix(sign).filter(|_| !is_longer).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, sign: &str) -> Result<()> {
        ensure!(
            self.eats(sign),
            "expected `{sign}` at {}",
            if self.rest.is_empty() { "the end".into() } else { quoted(self.rest) }
        );
        Ok(())
    }
}

/// C's names, those of `stdint.h`, and Go's.
fn named_type(name: &str) -> Option<Type> {
    let words: Vec<_> = name.split_whitespace().filter(|&word| word != "const").collect();
    let sized = |digits: &str| {
        digits.parse::<u8>().ok().filter(|bits| bits.is_power_of_two() && *bits >= 8).map(|bits| bits / 8)
    };
    let (integer, words): (fn(u8) -> Type, _) = match &words[..] {
        ["unsigned", rest @ ..] => (Type::Unsigned, rest),
        ["signed", rest @ ..] => (Type::Signed, rest),
        [] => return None,
        all => (Type::Signed, all),
    };
    Some(match words {
        ["char" | "void"] => integer(1),
        ["short"] | ["short", "int"] => integer(2),
        [] | ["int"] => integer(4),
        ["long"] | ["long", "long" | "int"] | ["long", "long", "int"] => integer(8),
        ["__int128"] => integer(16),
        ["size_t" | "uintptr_t" | "uintptr"] => Type::Unsigned(8),
        ["float" | "float32"] => Type::Float(4),
        ["double" | "float64"] => Type::Float(8),
        [word] => match word.trim_end_matches("_t").split_once("int")? {
            ("u", bits) => Type::Unsigned(sized(bits)?),
            ("", bits) => Type::Signed(sized(bits)?),
            _ => return None,
        },
        _ => return None,
    })
}

pub fn no_register(name: &str, target: &dyn Target) -> anyhow::Error {
    let names = target.registers(Group::Names);
    let nearest = did_you_mean(name, names.iter().map(|register| &*register.name)).replacen('`', "`$", 1);
    anyhow!("there is no register {}{nearest}", quoted(&format!("${name}")))
}
