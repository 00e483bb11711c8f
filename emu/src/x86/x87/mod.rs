//! x87, from the Intel manual, and the instructions that save and restore all the float state. They run on the general
//! machine, through an `Fpu`.

mod arithmetic;
mod control;
mod fpu;
mod image;
pub mod status;
mod transcendental;
mod transfer;

use decoders::Insn;
use decoders::x86::{Detail, Kind, op};

use super::lower::lower_with;
use crate::Op;
use crate::dispatch::Row;

pub const ROWS: &[&[Row]] = &[transfer::ROWS, arithmetic::ROWS, transcendental::ROWS, control::ROWS, image::ROWS];

/// Bits of the signature's variant: how often it pops, whether its memory holds an integer, and whether an environment
/// there has fields of 16 bits.
const POPS: u8 = 3;
const INTEGER: u8 = 4;
const SHORT_FIELDS: u8 = 8;

/// None for an operation that is not x87's.
pub fn lower(insn: &Insn, detail: &Detail) -> Option<Op> {
    (op::Fadd..=op::Fisttp).contains(&detail.operation).then(|| {
        let mut own = *detail;
        if let Some(memory) = detail.args().first().filter(|arg| arg.kind == Kind::Memory) {
            own.variant |= INTEGER * u8::from(memory.float_bits == 0);
            own.variant |= SHORT_FIELDS * u8::from(matches!(memory.bits / 8, 14 | 94));
        }
        lower_with(insn, &own, detail.args().iter().copied())
    })
}

/// As `operations!`, but each meaning first waits for any exception, and is given an `Fpu`.
macro_rules! meanings {
    ($fpu:ident; $($($name:ident)+ => $body:expr;)*) => {
        use decoders::x86::op;

        $crate::x86::operands::operations! { hart; $(
            $($name)+ => super::fpu::Fpu::run($crate::machine::Hart::general(hart)?, |$fpu| $body);
        )*}
    };
}
use meanings;
