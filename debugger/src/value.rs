//! Numbers with types, and their text.

use decoders::text::printable;
use emu::float::{F16, F64, F80, F128, Float, widened};

use crate::symbols::Symbols;

pub type Bits = emu::Value;

/// Sizes are in bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Signed(u8),
    Unsigned(u8),
    Float(u8),
    /// A single in 8 bytes, with ones above it.
    Boxed,
    Pointer(u8, Box<Type>),
    /// Bits that can be cut into lanes of any type.
    Vector(u8),
    /// So many, from the lowest bits up.
    Lanes(u8, Box<Type>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Value {
    /// Zero above the type's size.
    pub bits: Bits,
    pub ty: Type,
}

impl Type {
    pub fn bytes(&self) -> u8 {
        match self {
            Self::Signed(bytes) | Self::Unsigned(bytes) | Self::Float(bytes) => *bytes,
            Self::Pointer(bytes, _) | Self::Vector(bytes) => *bytes,
            Self::Lanes(count, lane) => count * lane.bytes(),
            Self::Boxed => 8,
        }
    }

    pub fn is_float(&self) -> bool {
        matches!(self, Self::Float(_) | Self::Boxed)
    }

    /// As `f32` or `i8`.
    pub fn short_name(&self) -> String {
        format!("{}{}", if self.is_float() { 'f' } else { 'i' }, 8 * u32::from(self.bytes()))
    }

    /// An address of nothing in particular.
    pub fn address() -> Self {
        Self::Pointer(8, Box::new(Self::Signed(1)))
    }
}

impl Value {
    pub fn new(ty: Type, bits: impl Into<Bits>) -> Self {
        Self { bits: bits.into() & Bits::MAX >> (Bits::BITS - 8 * u32::from(ty.bytes())), ty }
    }

    pub fn from_bytes(ty: Type, bytes: &[u8], big_endian: bool) -> Self {
        let append = |bits: Bits, &byte: &u8| bits << 8 | Bits::from(byte);
        Self::new(
            ty,
            if big_endian { bytes.iter().fold(Bits::ZERO, append) } else { bytes.iter().rfold(Bits::ZERO, append) },
        )
    }

    pub fn to_bytes(&self, big_endian: bool) -> Vec<u8> {
        let mut bytes = self.bits.to_le_bytes()[..self.ty.bytes().into()].to_vec();
        if big_endian {
            bytes.reverse();
        }
        bytes
    }

    /// Its bits, with the sign of a signed type extended. A float is cut to a whole number.
    pub fn integer(&self) -> Bits {
        match self.ty {
            Type::Signed(_) => self.sign_extended(),
            Type::Float(_) | Type::Boxed => Bits::from(0_u8).wrapping_add_signed((self.float() as i128).into()),
            _ => self.bits,
        }
    }

    fn sign_extended(&self) -> Bits {
        let spare = Bits::BITS - 8 * u32::from(self.ty.bytes());
        ((self.bits << spare).as_i256() >> spare).as_u256()
    }

    pub fn float(&self) -> f64 {
        fn wide<F: Float>(bits: Bits) -> f64 {
            f64::from_bits(widened::<F, F64>(F::from_bits(bits.as_u128())).0)
        }
        match self.ty {
            Type::Float(2) => wide::<F16>(self.bits),
            Type::Float(4) | Type::Boxed => f32::from_bits(self.bits.as_u32()).into(),
            Type::Float(8) => f64::from_bits(self.bits.as_u64()),
            Type::Float(10) => wide::<F80>(self.bits),
            Type::Float(_) => wide::<F128>(self.bits),
            Type::Signed(_) => self.integer().as_i256().as_f64(),
            _ => self.bits.as_f64(),
        }
    }

    pub fn is_true(&self) -> bool {
        if self.ty.is_float() { self.float() != 0.0 } else { self.bits != 0 }
    }

    /// Converts as C does.
    pub fn to(&self, ty: Type) -> Self {
        fn from<F: Float>(number: f64) -> Bits {
            widened::<F64, F>(F64(number.to_bits())).to_bits().into()
        }
        let bits = match ty {
            _ if ty == self.ty => self.bits,
            Type::Float(2) => from::<F16>(self.float()),
            Type::Float(4) => (self.float() as f32).to_bits().into(),
            Type::Boxed => (u64::from((self.float() as f32).to_bits()) | u64::MAX << 32).into(),
            Type::Float(8) => self.float().to_bits().into(),
            Type::Float(10) => from::<F80>(self.float()),
            Type::Float(_) => from::<F128>(self.float()),
            _ => self.integer(),
        };
        Self::new(ty, bits)
    }

    /// The same bits as lanes of this type, if one fits.
    pub fn as_lanes(&self, lane: Type) -> Option<Self> {
        let count = Some(self.ty.bytes() / lane.bytes()).filter(|&count| count > 0)?;
        Some(Self::new(Type::Lanes(count, Box::new(lane)), self.bits))
    }

    pub fn lanes(&self) -> Vec<Self> {
        let Type::Lanes(count, lane) = &self.ty else { return Vec::new() };
        (0..*count).map(|at| Self::new((**lane).clone(), self.bits >> (8 * u32::from(at * lane.bytes())))).collect()
    }

    /// `letter` is one of GDB's formats.
    pub fn text(&self, letter: Option<char>, symbols: &Symbols) -> String {
        let (bits, bytes) = (self.bits, self.ty.bytes());
        match (letter, &self.ty) {
            (_, Type::Lanes(..)) => {
                format!("{{{}}}", self.lanes().iter().map(|it| it.text(letter, symbols)).collect::<Vec<_>>().join(", "))
            }
            (Some('x'), _) => format!("{bits:#x}"),
            (Some('z'), _) => format!("0x{bits:0digits$x}", digits = 2 * usize::from(bytes)),
            (Some('o'), _) => format!("0{bits:o}"),
            (Some('t'), _) => format!("{bits:b}"),
            (Some('c'), _) => {
                let byte = self.integer().as_u8();
                format!("{} '{}'", byte as i8, byte.escape_ascii())
            }
            (Some('a'), _) | (None, Type::Pointer(..)) => address(bits.as_u64(), symbols),
            (Some('d'), _) | (None, Type::Signed(_)) => self.sign_extended().as_i256().to_string(),
            (Some('u'), _) | (None, Type::Unsigned(_)) => bits.to_string(),
            (_, Type::Vector(_)) => {
                let views = [("float", Type::Float(4)), ("double", Type::Float(8))];
                let views = views.into_iter().chain(
                    [("int8", 1), ("int16", 2), ("int32", 4), ("int64", 8)]
                        .map(|(name, bytes)| (name, Type::Signed(bytes))),
                );
                let view = |(name, lane): (_, Type)| {
                    Some(format!("v{}_{name} = {}", bytes / lane.bytes(), self.as_lanes(lane)?.text(None, symbols)))
                };
                format!("{{{}}}", views.filter_map(view).collect::<Vec<_>>().join(", "))
            }
            (_, Type::Float(4) | Type::Boxed) => number(f32::from_bits(bits.as_u32())),
            _ => number(self.float()),
        }
    }
}

/// The shortest text that gives the same float.
fn number(float: impl std::fmt::Debug) -> String {
    let text = format!("{float:?}").to_ascii_lowercase();
    text.strip_suffix(".0").unwrap_or(&text).into()
}

/// As `0x10074 <main+4>`.
pub fn address(address: u64, symbols: &Symbols) -> String {
    symbols.label(address).map_or_else(|| format!("{address:#x}"), |label| format!("{address:#x} <{label}>"))
}

/// A line of a file or of the guest's output, as it is safe to show.
pub fn line(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes).trim_end().replace('\t', "    ");
    printable(&text).into()
}
