//! A module as plain data.

mod print;
mod read;
mod renumber;
mod write;

pub use bytes::Bytes;
pub use read::{FEATURES, Invalid, Valid};

use super::{Instruction, Signature, Type};

pub const MAGIC: &[u8] = b"\0asm";
/// In bytes.
pub const PAGE: usize = 1 << 16;

/// In each index space the imports come first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Module {
    pub signatures: Vec<Signature>,
    pub imports: Vec<Import>,
    pub functions: Vec<Function>,
    pub tables: Vec<Table>,
    pub memory: Option<Memory>,
    pub globals: Vec<Global>,
    pub exports: Vec<Export>,
    pub start: Option<u32>,
    pub elements: Vec<Element>,
    pub data: Vec<Data>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Import {
    pub module: String,
    pub name: String,
    pub ty: ImportType,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImportType {
    /// With the signature at this index.
    Function(u32),
    Table(Table),
    Memory(Memory),
    Global(GlobalType),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Function {
    pub signature: u32,
    /// Runs of locals, each with its length.
    pub locals: Vec<(u32, Type)>,
    /// With the last `end`.
    pub code: Bytes,
    /// Where `code` lay in the binary that it was read from.
    pub offset: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub min: u32,
    pub max: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Table {
    pub element: Type,
    pub limits: Limits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Memory {
    /// In pages.
    pub limits: Limits,
    pub is_shared: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GlobalType {
    pub content: Type,
    pub is_mutable: bool,
}

/// In WebAssembly 2.0 a constant expression is one instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Global {
    pub ty: GlobalType,
    pub initial: Instruction,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Export {
    pub name: String,
    pub kind: Kind,
    pub index: u32,
}

/// What can be imported and exported, in the order of the bytes that encode them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Function,
    Table,
    Memory,
    Global,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Element {
    pub ty: Type,
    pub items: Vec<Instruction>,
    pub mode: Mode,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Data {
    pub bytes: Bytes,
    pub mode: Mode,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mode {
    Passive,
    /// It is copied into this table or memory at the start.
    Active {
        target: u32,
        offset: Instruction,
    },
    /// It only permits `ref.func`.
    Declared,
}

impl ImportType {
    pub fn kind(self) -> Kind {
        match self {
            Self::Function(_) => Kind::Function,
            Self::Table(_) => Kind::Table,
            Self::Memory(_) => Kind::Memory,
            Self::Global(_) => Kind::Global,
        }
    }
}

impl Module {
    /// The index of `signature`, which is added if it is new.
    pub fn intern(&mut self, signature: Signature) -> u32 {
        let index = self.signatures.iter().position(|known| *known == signature).unwrap_or(self.signatures.len());
        self.signatures.extend((index == self.signatures.len()).then_some(signature));
        index as u32
    }

    pub fn imported(&self, kind: Kind) -> u32 {
        self.imports.iter().filter(|import| import.ty.kind() == kind).count() as u32
    }

    pub fn export(&self, name: &str, kind: Kind) -> Option<u32> {
        self.exports.iter().find(|export| export.name == name && export.kind == kind).map(|export| export.index)
    }

    pub fn signature_of(&self, function: u32) -> &Signature {
        let imported = self.imports.iter().filter_map(|import| match import.ty {
            ImportType::Function(signature) => Some(signature),
            _ => None,
        });
        let signature = imported.chain(self.functions.iter().map(|function| function.signature)).nth(function as usize);
        &self.signatures[signature.expect("there is such a function") as usize]
    }

    /// Those of all its functions.
    pub fn instructions(&self) -> impl Iterator<Item = Instruction> {
        self.functions
            .iter()
            .flat_map(|function| super::instructions(&function.code))
            .map(|(_, instruction)| instruction)
    }
}
