//! A row of a table, and the macros that tables are written in.

use super::{Insn, MAX_OPERANDS, Operand, Pattern};
use crate::Undecoded;

/// A row's position among all the rows of its ISA.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FormId(pub u16);

impl FormId {
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// One instruction of the manual.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    pub id: FormId,
    pub mnemonic: &'static str,
    /// The extension that defines it, then any others that it needs.
    pub extensions: &'static [&'static str],
    pub pattern: Pattern,
    /// In the order of the assembly text.
    pub operands: &'static [Operand],
    /// The registers that it uses and does not name. Each one's `bias` is its word.
    pub implied: &'static [Operand],
    /// Reads a word as this row, which is the first argument, or else as one of the rows that follow it. Each row has its
    /// own code, in which its fields are constants, and builds the result in place: a copy would double the time.
    pub(crate) read: fn(&'static Form, u32, &[&'static Form], usize) -> Result<Insn, Undecoded>,
    pub expansion: Option<Expansion>,
    /// The later row whose encodings include this one's. No other rows may overlap.
    pub within: Option<FormId>,
}

impl Form {
    /// A form of an ISA whose instructions are not words, and which has a codec of its own.
    pub(crate) fn unpatterned(
        id: FormId,
        mnemonic: &'static str,
        extensions: &'static [&'static str],
        operands: &'static [Operand],
        implied: &'static [Operand],
    ) -> Self {
        let (pattern, read) = (const { Pattern::new("") }, |_, _, _: &[_], length| Err(Undecoded::Invalid { length }));
        Self { id, mnemonic, extensions, pattern, operands, implied, read, expansion: None, within: None }
    }

    /// The instruction of this short row that expands to `full`, if there is one.
    pub fn abbreviate(&'static self, full: &Insn) -> Option<Insn> {
        let expansion = self.expansion.filter(|expansion| expansion.form == full.form.id)?;
        let mut short = Insn::new(self, &[]);
        for (argument, value) in expansion.arguments.iter().zip(full.values) {
            if let Argument::Operand(position) = *argument {
                short.values[position] = value;
            }
        }
        let agrees = |(argument, value): (&Argument, i64)| argument.value(&short) == value;
        (expansion.arguments.iter().zip(full.values).all(agrees) && short.word().is_ok()).then_some(short)
    }
}

/// Reads a word of `length` bytes as the first of `rows` that it is.
#[inline]
pub(crate) fn read_as_first(rows: &[&'static Form], word: u32, length: usize) -> Result<Insn, Undecoded> {
    match rows {
        [form, others @ ..] => (form.read)(form, word, others, length),
        [] => Err(Undecoded::Invalid { length }),
    }
}

/// The body of every [`Form::read`]. `pattern` and `operands` are those of `form`, as constants.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read_as(
    pattern: Pattern,
    operands: &[Operand],
    form: &'static Form,
    word: u32,
    others: &[&'static Form],
    length: usize,
) -> Result<Insn, Undecoded> {
    // Written out, so that no loop is left for the compiler to unroll.
    macro_rules! values {
        ($($position:literal)*) => { [$(
            match operands.get($position) {
                Some(operand) if let Some(value) = operand.extract(word) => value,
                Some(_) => return read_as_first(others, word, length),
                None => 0,
            }
        ),*] };
    }
    if !pattern.matches(word) {
        return read_as_first(others, word, length);
    }
    let values: [i64; MAX_OPERANDS] = values!(0 1 2 3 4 5);
    Ok(Insn::new(form, &values))
}

/// The full-length instruction that a short one stands for.
#[derive(Clone, Copy, Debug)]
pub struct Expansion {
    pub form: FormId,
    pub arguments: &'static [Argument],
}

#[derive(Clone, Copy, Debug)]
pub enum Argument {
    /// The short instruction's operand at this position.
    Operand(usize),
    Fixed(i64),
}

impl Argument {
    fn value(self, short: &Insn) -> i64 {
        match self {
            Self::Operand(position) => short.values[position],
            Self::Fixed(fixed) => fixed,
        }
    }
}

impl Expansion {
    pub(crate) fn apply(&self, short: &Insn, forms: &'static [Form]) -> Insn {
        let mut values = [0; MAX_OPERANDS];
        for (value, argument) in values.iter_mut().zip(self.arguments) {
            *value = argument.value(short);
        }
        Insn::new(&forms[self.form.index()], &values)
    }
}

/// Encodings that the manual reserves, named after the instruction that they would otherwise be.
#[derive(Debug)]
pub struct Reserved {
    pub mnemonic: &'static str,
    pub pattern: Pattern,
}

/// The rows of one file, under the extensions that they belong to. Each row's name becomes a [`FormId`] in `op`.
///
/// ```text
/// forms! { compressed;
///     [C] {
///         CMv "c.mv" "100 0 ddddd bbbbb 10" [RD, RS2] => Add(AT0, ZERO, AT1);
///     }
/// }
/// ```
macro_rules! forms {
    ($table:ident; $([$($extension:ident),+] { $($rows:tt)* })*) => {
        $crate::table::forms!(@rows $table $([&[$(stringify!($extension)),+]] { $($rows)* })*);
    };
    (@rows $table:ident $([$extensions:expr] {$(
        $name:ident $mnemonic:literal $pattern:literal [$($operand:expr),*]
        $(=> $full:ident($($argument:expr),*))? $(within $general:ident)? $(implying $implied:ident)?;
    )*})*) => {
        enum Row { $($($name,)*)* }
        pub(super) const COUNT: u16 = [$($(Row::$name,)*)*].len() as u16;

        #[allow(non_upper_case_globals)]
        pub(super) mod op {
            use $crate::FormId;
            $($(pub const $name: FormId = FormId(super::super::first::$table + super::Row::$name as u16);)*)*
        }

        pub(super) const FORMS: [$crate::Form; COUNT as usize] = [$($({
            const PATTERN: $crate::table::Pattern = $crate::table::Pattern::new($pattern);
            const OPERANDS: &[$crate::Operand] = &[$($operand.placed($pattern)),*];
            $crate::Form {
                id: op::$name,
                mnemonic: $mnemonic,
                extensions: $extensions,
                pattern: PATTERN,
                operands: OPERANDS,
                implied: $crate::table::forms!(@list $($implied)?),
                read: |form, word, others, length| $crate::table::read_as(PATTERN, OPERANDS, form, word, others, length),
                expansion: $crate::table::forms!(
                    @option $($crate::table::Expansion { form: super::op::$full, arguments: &[$($argument),*] })?
                ),
                within: $crate::table::forms!(@option $(super::op::$general)?),
            }
        },)*)*];
    };
    (@list) => { &[] };
    (@list $list:expr) => { $list };
    (@option) => { None };
    (@option $value:expr) => { Some($value) };
}
pub(crate) use forms;

/// Joins the files of an ISA into one `FORMS` and one module `op`.
macro_rules! tables {
    ($($table:ident)*) => {
        #[allow(non_upper_case_globals)]
        mod first { $crate::table::tables!(@after 0; $($table)*); }

        /// The id of every row.
        pub mod op { $(pub use super::$table::op::*;)* }

        pub const FORM_COUNT: usize = 0 $(+ $table::COUNT as usize)*;

        static FORMS: [$crate::Form; FORM_COUNT] = {
            let mut all = [[$($table::FORMS[0]),*][0]; FORM_COUNT];
            $(let rest = all.split_at_mut(first::$table as usize).1;
            rest.split_at_mut($table::COUNT as usize).0.copy_from_slice(&$table::FORMS);)*
            all
        };
    };
    (@after $rows:expr; $table:ident $($rest:ident)*) => {
        pub const $table: u16 = $rows;
        $crate::table::tables!(@after $table + super::$table::COUNT; $($rest)*);
    };
    (@after $rows:expr;) => {};
}
pub(crate) use tables;
