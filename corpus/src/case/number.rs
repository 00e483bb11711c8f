//! Numbers of any register's width, as people write them.

use emu::Value;

#[derive(Clone, Copy)]
pub struct Number {
    negative: bool,
    /// None if it is too large for any register.
    magnitude: Option<Value>,
}

impl Number {
    /// A decimal or `0x` number, with `_` allowed.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().replace('_', "").to_ascii_lowercase();
        let (sign, rest) = text.split_at(usize::from(text.starts_with(['+', '-'])));
        let (radix, digits) = rest.strip_prefix("0x").map_or((10, rest), |digits| (16, digits));
        let valid = !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix));
        valid.then(|| Self::in_radix(&format!("{sign}{digits}"), radix))
    }

    /// Valid digits, after a sign or none.
    pub fn in_radix(text: &str, radix: u32) -> Self {
        let magnitude = Value::from_str_radix(text.trim_start_matches(['+', '-']), radix).ok();
        Self { negative: text.starts_with('-') && magnitude != Some(Value::ZERO), magnitude }
    }

    pub fn unsigned(self) -> Option<u64> {
        self.in_bits(u64::BITS).filter(|_| !self.negative).map(Value::as_u64)
    }

    /// If it fits in `width` bits, as a signed or an unsigned number.
    pub fn in_bits(self, width: u32) -> Option<Value> {
        let (magnitude, most) = (self.magnitude?, Value::MAX.checked_shr(Value::BITS - width)?);
        match self.negative {
            true => (magnitude - 1 <= most >> 1).then(|| magnitude.wrapping_neg() & most),
            false => (magnitude <= most).then_some(magnitude),
        }
    }
}

/// With at least so many digits, and `_` between words.
pub fn in_hex(value: Value, digits: usize) -> String {
    let mut text = format!("{value:0digits$x}");
    for at in (1..text.len()).rev().skip(15).step_by(16) {
        text.insert(at, '_');
    }
    format!("0x{text}")
}
