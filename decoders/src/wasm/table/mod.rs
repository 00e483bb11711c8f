//! A row for each instruction.

use std::sync::LazyLock;

use super::Type;
use crate::{Form, FormId};

/// A row is a name, an opcode with its prefix, a mnemonic, a [`Layout`], and the types where they are fixed.
macro_rules! rows {
    ($($extension:literal {$(
        $name:ident $opcode:literal $mnemonic:literal $layout:ident $(($($detail:expr),*))?
        $([$($input:ident)* => $($output:ident)?])?;
    )*})*) => {
        #[allow(unused_imports)]
        use super::{Layout::*, Row, Space::*, Type::*};

        #[allow(non_upper_case_globals)]
        pub mod op {
            use crate::wasm::Op;
            $($(pub const $name: Op = Op::of($opcode);)*)*
        }

        pub const ROWS: &[Row] = &[$($(Row {
            op: op::$name,
            mnemonic: $mnemonic,
            extension: $extension,
            layout: $layout $(($($detail),*))?,
            types: rows!(@option $((&[$($input),*], rows!(@option $($output)?)))?),
        },)*)*];
    };
    (@option) => { None };
    (@option $value:expr) => { Some($value) };
}

mod atomic;
mod control;
mod numeric;
mod simd;
mod storage;

/// The opcode of every row.
pub mod op {
    pub use super::{atomic::op::*, control::op::*, numeric::op::*, simd::op::*, storage::op::*};
}

const TABLES: [&[Row]; 5] = [control::ROWS, storage::ROWS, numeric::ROWS, simd::ROWS, atomic::ROWS];

/// The opcode of a row, with its prefix in the upper byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Op(u16);

#[derive(Debug)]
pub struct Row {
    pub op: Op,
    pub mnemonic: &'static str,
    pub extension: &'static str,
    pub layout: Layout,
    /// What it pops and what it pushes, unless that depends on the module or on the stack.
    pub types: Option<(&'static [Type], Option<Type>)>,
}

/// What follows the opcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Plain,
    Block,
    /// A list of labels, and the default.
    Labels,
    Index(Space),
    Pair(Space, Space),
    /// A list of one value type.
    Typed,
    /// A reference type.
    Null,
    Constant(Type),
    /// An alignment and an offset, for an access of so many bytes.
    Memory(u8),
    /// The same, where the address must be aligned.
    Atomic(u8),
    /// The same, and a lane of that size.
    MemoryLane(u8),
    /// One of so many lanes.
    Lane(u8),
    Shuffle,
}

/// What an index counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Signature,
    Function,
    Table,
    Global,
    Element,
    Data,
    Local,
    Label,
    /// A byte that is zero.
    Zero,
    /// The only memory. Its zero may be padded, as in later versions, since validation lets that pass.
    Only,
}

impl Layout {
    /// How many bytes of memory it accesses at its offset.
    pub fn access(self) -> Option<u8> {
        if let Self::Memory(size) | Self::Atomic(size) | Self::MemoryLane(size) = self { Some(size) } else { None }
    }
}

/// For each opcode, its row and the row's position.
static INDEX: [Option<(&Row, FormId)>; 1024] = {
    let (mut index, mut table, mut position) = ([None; _], 0, 0);
    while table < TABLES.len() {
        let mut rest = TABLES[table];
        while let [row, others @ ..] = rest {
            assert!(index[row.op.slot()].is_none(), "two rows have one opcode");
            index[row.op.slot()] = Some((row, FormId(position)));
            (rest, position) = (others, position + 1);
        }
        table += 1;
    }
    index
};

impl Op {
    pub(super) const PREFIXES: std::ops::RangeInclusive<u8> = 0xfc..=0xfe;

    const fn of(opcode: u16) -> Self {
        Self(opcode)
    }

    /// `prefix` is zero or one of [`Self::PREFIXES`].
    #[inline]
    pub(super) fn new(prefix: u8, code: u32) -> Option<Self> {
        let op = Self(u16::from_be_bytes([prefix, code.try_into().ok()?]));
        INDEX[op.slot()].map(|_| op)
    }

    pub(super) fn prefix_and_code(self) -> [u8; 2] {
        self.0.to_be_bytes()
    }

    const fn slot(self) -> usize {
        (self.0 >> 8).saturating_sub(0xfb) as usize * 256 + (self.0 & 0xff) as usize
    }

    #[inline]
    pub fn row(self) -> &'static Row {
        INDEX[self.slot()].expect("only a row has an `Op`").0
    }

    pub fn form(self) -> &'static Form {
        &forms()[INDEX[self.slot()].expect("only a row has an `Op`").1.index()]
    }
}

pub fn rows() -> impl Iterator<Item = &'static Row> + Clone {
    TABLES.into_iter().flatten()
}

/// The rows, as campaigns count them.
pub fn forms() -> &'static [Form] {
    static FORMS: LazyLock<Vec<Form>> = LazyLock::new(|| {
        let form = |(row, id): (&'static Row, _)| {
            Form::unpatterned(FormId(id), row.mnemonic, std::slice::from_ref(&row.extension), &[], &[])
        };
        rows().zip(0..).map(form).collect()
    });
    &FORMS
}

/// The forms that a user means by a mnemonic, an extension, or what comes before or after the first dot of a mnemonic.
pub fn select_forms(name: &str) -> Vec<&'static Form> {
    let name = name.trim().to_ascii_lowercase();
    let name = if name == "threads" { "atomics" } else { &name };
    let is_mnemonic = rows().any(|row| row.mnemonic == name);
    let is_meant = |form: &&Form| {
        let (stem, rest) = form.mnemonic.split_once('.').unwrap_or((form.mnemonic, form.mnemonic));
        if is_mnemonic { form.mnemonic == name } else { [form.extensions[0], stem, rest].contains(&name) }
    };
    forms().iter().filter(is_meant).collect()
}
