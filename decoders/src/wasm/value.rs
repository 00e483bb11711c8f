//! Values and their types.

use std::fmt;

/// Each is the byte that encodes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Type {
    I32 = 0x7f,
    I64 = 0x7e,
    F32 = 0x7d,
    F64 = 0x7c,
    V128 = 0x7b,
    FuncRef = 0x70,
    ExternRef = 0x6f,
}

impl Type {
    pub const ALL: [Self; 7] = [Self::I32, Self::I64, Self::F32, Self::F64, Self::V128, Self::FuncRef, Self::ExternRef];

    pub fn from_byte(byte: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|&ty| ty as u8 == byte)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::I32 => "i32",
            Self::I64 => "i64",
            Self::F32 => "f32",
            Self::F64 => "f64",
            Self::V128 => "v128",
            Self::FuncRef => "funcref",
            Self::ExternRef => "externref",
        }
    }

    /// The size of the bits of a [`Value`].
    #[inline]
    pub fn bytes(self) -> usize {
        match self {
            Self::I32 | Self::F32 | Self::FuncRef | Self::ExternRef => 4,
            Self::I64 | Self::F64 => 8,
            Self::V128 => 16,
        }
    }

    #[inline]
    pub fn mask(self) -> u128 {
        u128::MAX >> (128 - 8 * self.bytes())
    }

    pub fn is_reference(self) -> bool {
        matches!(self, Self::FuncRef | Self::ExternRef)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Signature {
    pub params: Vec<Type>,
    pub results: Vec<Type>,
}

/// A reference is zero if it is null, and otherwise one more than the number of what it refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    pub ty: Type,
    pub bits: u128,
}

impl Value {
    /// Keeps the bits that the type has.
    #[inline]
    pub fn new(ty: Type, bits: u128) -> Self {
        Self { ty, bits: bits & ty.mask() }
    }

    pub fn i32(value: u32) -> Self {
        Self { ty: Type::I32, bits: value.into() }
    }
}

/// As a case file has it.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.ty, self.bits) {
            (Type::FuncRef | Type::ExternRef, 0) => write!(f, "{}:null", self.ty),
            (Type::FuncRef, _) => f.write_str("funcref:any"),
            (Type::ExternRef, bits) => write!(f, "externref:{}", bits - 1),
            (ty @ (Type::I32 | Type::I64), bits) => write!(f, "{ty}:{bits:#x}"),
            (ty, bits) => write!(f, "{ty}:0x{bits:0digits$x}", digits = 2 * ty.bytes()),
        }
    }
}
