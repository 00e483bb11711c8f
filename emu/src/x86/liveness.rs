//! Which instructions need the flags, and which replace them. Only the common ones are told apart.

use decoders::x86::{Operation, op};

use super::signature::{Kind, Signature};
use crate::machine::{FlagFlow, Op};

const CARRY: u8 = 1;
const OVERFLOW: u8 = 2;
const OTHERS: u8 = 4;
const ALL: u8 = CARRY | OVERFLOW | OTHERS;

#[inline]
pub fn flag_flow(op: &Op) -> FlagFlow {
    let (signature, operation) = (Signature(op.extra[0]), Operation(op.form.0));
    let may_leave =
        signature.has_memory() && (operation != op::Lea || signature.has(Signature::WIDE | Signature::NARROW));
    // With a count of zero, a shift changes no flag.
    let moves = !signature.has_memory() && signature.arg(1).kind() == Kind::Immediate && op.operands.imm & 31 != 0;
    let (may_write, replaces) = match operation {
        op::Nop | op::Mov | op::Movzx | op::Movsx | op::Lea | op::Not | op::Bswap | op::Cbw | op::Cwd => (0, 0),
        op::Add | op::Sub | op::Neg | op::And | op::Or | op::Xor | op::Cmp | op::Test => (ALL, ALL),
        op::Inc | op::Dec => (OVERFLOW | OTHERS, OVERFLOW | OTHERS),
        op::Shl | op::Shr | op::Sar => (ALL, ALL * u8::from(moves)),
        op::Rol | op::Ror => (CARRY | OVERFLOW, (CARRY | OVERFLOW) * u8::from(moves)),
        op::Imul | op::ImulImmediate | op::Mul | op::ImulWide => (ALL, CARRY | OVERFLOW),
        _ => return FlagFlow::UNKNOWN,
    };
    FlagFlow { needs: ALL * u8::from(may_leave), may_write, replaces }
}
