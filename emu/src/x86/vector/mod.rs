//! MMX, SSE and AVX, from the Intel manual. One meaning serves all the forms of an operation: a `Unit` fetches and
//! writes as each form needs.

mod crypto;
mod exceptions;
mod float;
mod integer;
mod latitude;
mod lower;
mod masked;
mod mmx;
mod operations;
mod shuffle;
mod strings;
mod transfer;
mod unit;

pub use exceptions::{check_store_first, load_control};
pub use lower::lower;

use crate::dispatch::Row;

/// Those that may be hot.
pub mod meaning {
    pub use super::float::meaning::*;
    pub use super::integer::meaning::*;
    pub use super::shuffle::meaning::*;
    pub use super::transfer::meaning::*;
}

pub const ROWS: &[&[Row]] = &[
    transfer::ROWS,
    masked::ROWS,
    integer::ROWS,
    shuffle::ROWS,
    float::ROWS,
    latitude::ROWS,
    strings::ROWS,
    crypto::ROWS,
];

/// The names of meanings: those of the operations, and a few more.
#[allow(non_upper_case_globals)]
mod id {
    pub use decoders::x86::op::*;
    use decoders::x86::{OPERATION_COUNT, Operation};

    macro_rules! more {
        ($($name:ident)*) => {
            enum Position { $($name,)* }
            $(pub const $name: Operation = Operation(OPERATION_COUNT as u16 + Position::$name as u16);)*
        };
    }

    more! { Move Store StoreSingle StoreDouble StoreHigh MaskedStore32 MaskedStore64 VpermilpdImmediate }
}

/// As `operations!`, but each meaning is given a `Unit`.
macro_rules! meanings {
    ($unit:ident; $($($name:ident $(<$type:ty>)?)+ => $body:expr;)*) => {
        use super::id as op;

        $crate::x86::operands::operations! { hart; $(
            $($name $(<$type>)?)+ => super::unit::Unit::run(hart, #[inline(always)] |$unit| $body);
        )*}
    };
}
use meanings;
