//! Register numbers, and the ways to look at a register.

/// `x0` to `x30` are 0 to 30.
pub const LR: u8 = 30;
pub const SP: u8 = 31;
pub const ZR: u8 = 32;
/// Each of `v0` to `v31` takes two numbers. Those between `ZR` and here are for status words.
pub const V0: u8 = 36;

/// The register that is `steps` after `vector` in a list, which goes on from `v31` to `v0`.
#[inline(always)]
pub const fn after(vector: u8, steps: u8) -> u8 {
    V0 + (vector - V0 + 2 * steps) % 64
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// `w0`, `x0`
    General,
    /// `b0` to `q0`
    Scalar,
    /// `v0.s`, which an index follows.
    Element,
    /// `v0.4b`, `v0.2h`
    Vector32,
    Vector64,
    Vector128,
}

/// What an instruction takes of a register. It is what the register's view shows, as a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind {
    pub class: Class,
    /// Of a lane or a scalar, as the logarithm of its bytes.
    pub size: u8,
    /// How many registers a list has, or else zero.
    pub listed: u8,
}

impl Kind {
    #[inline]
    pub const fn of(number: i64) -> Self {
        use Class::*;
        const CLASSES: [Class; 8] = [General, Scalar, Element, Vector32, Vector64, Vector128, General, General];
        Self { class: CLASSES[number as usize >> 3 & 7], size: number as u8 & 7, listed: (number >> 6) as u8 }
    }

    /// How many bytes it has, in each register.
    #[inline]
    pub const fn bytes(self) -> u8 {
        match self.class {
            Class::Vector32 => 4,
            Class::Vector64 => 8,
            Class::Vector128 => 16,
            _ => 1 << self.size,
        }
    }
}

impl Class {
    /// The number of the [`Kind`] of this class and size.
    pub const fn sized(self, size: u32) -> i64 {
        (self as i64) << 3 | size as i64
    }
}

/// The number of the [`Kind`] that is a list of `count` of another.
pub const fn list(kind: i64, count: u32) -> i64 {
    kind | (count as i64) << 6
}

/// The number and the kind of the register with this name, in any letter case.
pub fn parse(name: &str) -> Option<(u8, i64)> {
    let mut lowered = [0; 8];
    let lowered = lowered.get_mut(..name.len())?;
    lowered.copy_from_slice(name.as_bytes());
    lowered.make_ascii_lowercase();
    let size = |letter: u8| b"bhsdq".iter().position(|&known| known == letter).map(|size| size as u32);
    let (w, x) = (Class::General.sized(2), Class::General.sized(3));
    Some(match &*lowered {
        b"sp" => (SP, x),
        b"wsp" => (SP, w),
        b"xzr" => (ZR, x),
        b"wzr" => (ZR, w),
        b"ip0" => (16, x),
        b"ip1" => (17, x),
        b"fp" => (29, x),
        b"lr" => (LR, x),
        [b'w', digits @ ..] => (below(SP, digits)?, w),
        [b'x', digits @ ..] => (below(SP, digits)?, x),
        [b'v', rest @ .., letter] => {
            let dot = rest.iter().position(|&byte| byte == b'.')?;
            let (size, lanes) = (size(*letter)?, &rest[dot + 1..]);
            let class = match if lanes.is_empty() { None } else { Some(u32::from(below(17, lanes)?) << size) } {
                None => Class::Element,
                Some(4) => Class::Vector32,
                Some(8) => Class::Vector64,
                Some(16) => Class::Vector128,
                _ => return None,
            };
            (V0 + 2 * below(32, &rest[..dot])?, class.sized(size))
        }
        [letter, digits @ ..] => (V0 + 2 * below(32, digits)?, Class::Scalar.sized(size(*letter)?)),
        [] => return None,
    })
}

/// A number of one digit or two.
fn below(limit: u8, digits: &[u8]) -> Option<u8> {
    let number = match *digits {
        [ones @ b'0'..=b'9'] => ones - b'0',
        [tens @ b'1'..=b'9', ones @ b'0'..=b'9'] => (tens - b'0') * 10 + ones - b'0',
        _ => return None,
    };
    (number < limit).then_some(number)
}
