//! The instructions, as rows in the notation of the manuals' opcode maps.
//!
//! A row is the name of its operation, its mnemonic, its encoding (see `opcode.rs`) and its operands (`signature.rs`).
//! A row without a name has the operation of the row above, and a name in parentheses is declared elsewhere. A row
//! stands for a form in each scheme that its section lists, with the extensions that follow the scheme.
//!
//! A mnemonic has `*` where a condition or an order goes, and `/` between the names of its widths. The VEX twin of a
//! legacy instruction gets a `v`.

use super::{Operation, Scheme};

pub struct Section {
    pub schemes: &'static [(Scheme, &'static [&'static str])],
    pub rows: &'static [Row],
}

pub struct Row {
    pub operation: Option<Operation>,
    pub mnemonic: &'static str,
    pub encoding: &'static str,
    pub operands: &'static str,
}

macro_rules! rows {
    ($table:ident; $([$($scheme:ident $($extension:literal)+),+] {$(
        $($name:ident)? $(($known:ident))? $mnemonic:literal $encoding:literal $operands:literal;
    )*})*) => {
        enum Declared { $($($($name,)?)*)* }
        pub const COUNT: u16 = [$($($(Declared::$name,)?)*)*].len() as u16;

        #[allow(non_upper_case_globals)]
        pub mod op {
            use $crate::x86::Operation;
            $($($(pub const $name: Operation =
                Operation(super::super::first::$table + super::Declared::$name as u16);)?)*)*
        }

        pub const SECTIONS: &[super::Section] = &[$(super::Section {
            schemes: &[$(($crate::x86::Scheme::$scheme, &[$($extension),+])),+],
            rows: &[$(super::Row {
                operation: $crate::table::forms!(@option $(op::$name)? $(super::op::$known)?),
                mnemonic: $mnemonic,
                encoding: $encoding,
                operands: $operands,
            }),*],
        }),*];
    };
}
use rows;

macro_rules! join {
    ($($table:ident)*) => {
        #[allow(non_upper_case_globals)]
        mod first { $crate::table::tables!(@after 0; $($table)*); }

        /// Every operation.
        pub mod op { $(pub use super::$table::op::*;)* }

        pub const OPERATION_COUNT: usize = 0 $(+ $table::COUNT as usize)*;
        pub const TABLES: &[&[Section]] = &[$($table::SECTIONS),*];
    };
}

mod arithmetic;
mod avx;
mod bitmanip;
mod control;
mod crypto;
mod fma;
mod packed;
mod sse;
mod sse2;
mod sse3;
mod sse4;
mod transfer;
mod x87;

join! { transfer arithmetic control bitmanip packed sse sse2 sse3 sse4 crypto avx fma x87 }
