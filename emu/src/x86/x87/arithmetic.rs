//! Arithmetic whose results are fixed to the bit, and comparisons.

use std::cmp::Ordering;

use super::fpu::{Fpu, INDEFINITE};
use super::status::{C0, C1, C2, C3, CODES};
use crate::float::x87::{Extract, Remainder, ScaleBy};
use crate::float::*;
use crate::machine::{Behaviours, Flow, Hart, Latitude};
use crate::x86::flags::Flags as _;
use crate::x86::state::{CF, PF, STATUS_FLAGS, ZF};

super::meanings! { f;
    Fadd => binary(f, Add);
    Fmul => binary(f, Mul);
    Fsub => binary(f, Sub);
    Fsubr => binary(f, |a, b| Sub(b, a));
    Fdiv => binary(f, Div);
    Fdivr => binary(f, |a, b| Div(b, a));
    Fsqrt => { control_precision(f); unary(f, Sqrt) };
    Frndint => unary(f, |value| RoundToIntegral { value, raise_inexact: true });
    Fscale => { let scale = f.input(1); unary(f, |value| ScaleBy(value, scale)) };
    Fprem => remainder(f, false);
    Fprem1 => remainder(f, true);
    Fxtract => {
        let value = f.input(0);
        let [exponent, significand] = if f.has_room() { f.evaluate(Extract(value)) } else { [INDEFINITE; 2] };
        f.set(0, exponent);
        f.push(significand);
        Ok(())
    };
    Fchs => { let value = f.get(0).map_or(INDEFINITE, F80::negated); f.set(0, value); Ok(()) };
    Fabs => { let value = f.get(0).map_or(INDEFINITE, |value| value.with_sign(false)); f.set(0, value); Ok(()) };

    Fcom => f.source().map(|b| compare_to_codes(f, b, true));
    Fucom => f.source().map(|b| compare_to_codes(f, b, false));
    Ftst => { compare_to_codes(f, F80(0), true); Ok(()) };
    Fcomi => f.source().map(|b| compare_to_flags(f, b, true));
    Fucomi => f.source().map(|b| compare_to_flags(f, b, false));
    Fxam => { examine(f); Ok(()) };
}

fn control_precision(f: &mut Fpu) {
    f.env.mode = X87::arithmetic_env(f.control).mode;
}

fn binary<O: Operation<Output = F80>>(f: &mut Fpu, operation: impl Fn(F80, F80) -> O) -> Flow {
    control_precision(f);
    let (a, b) = (f.input(f.destination()), f.source()?);
    let result = f.evaluate(operation(a, b));
    f.set(f.destination(), result);
    Ok(())
}

fn unary<O: Operation<Output = F80>>(f: &mut Fpu, operation: impl Fn(F80) -> O) -> Flow {
    let value = f.input(0);
    let result = f.evaluate(operation(value));
    f.doubt_underflow(result);
    f.set(0, result);
    Ok(())
}

/// How far a partial remainder gets is left to the machine.
fn remainder(f: &mut Fpu, nearest: bool) -> Flow {
    let (dividend, divisor) = (f.input(0), f.input(1));
    let (remainder, quotient) = f.evaluate(Remainder { dividend, divisor, nearest });
    f.doubt_underflow(remainder);
    f.set(0, remainder);
    match quotient {
        _ if f.is_abandoned() => f.spoil_codes(CODES),
        Some(quotient) => {
            f.set_codes(CODES, (0..).zip([C1, C3, C0]).map(|(at, code)| code * (quotient >> at & 1) as u64).sum())
        }
        None if remainder.is_nan() => f.set_codes(C2, 0),
        None => {
            f.set_codes(C2, C2);
            f.spoil_codes(C1);
            f.doubt(Flags::UNDERFLOW);
            f.cpu.leave_open(Latitude { word: f.word(0), mask: (1 << 79) - 1, within: 0..=u128::MAX });
        }
    }
    Ok(())
}

/// Which of `less`, `unordered` and `equal` hold. If the inputs are unordered, all do.
fn compare(f: &mut Fpu, b: F80, signaling: bool, [less, unordered, equal]: [u64; 3]) -> u64 {
    let a = f.input(0);
    match f.evaluate(Compare { a, b, signaling }) {
        Some(Ordering::Greater) => 0,
        Some(Ordering::Less) => less,
        Some(Ordering::Equal) => equal,
        None => less | unordered | equal,
    }
}

/// If an exception is not masked, the manuals say that no result is given, and processors give it.
fn compare_to_codes(f: &mut Fpu, b: F80, signaling: bool) {
    let codes = compare(f, b, signaling, [C0, C2, C3]);
    f.set_codes(CODES, codes);
    f.spoil_codes(if f.is_abandoned() { C0 | C2 | C3 } else { 0 });
}

/// Intel's manual says that C1 is cleared, and its processors keep it.
fn compare_to_flags(f: &mut Fpu, b: F80, signaling: bool) {
    let flags = compare(f, b, signaling, [CF, PF, ZF]);
    f.cpu.set_flags(flags, if f.is_abandoned() { STATUS_FLAGS } else { 0 });
    f.spoil_codes(C1);
}

fn examine(f: &mut Fpu) {
    let value = f.peek(0);
    f.cpu.note(if value.is_unsupported() { Behaviours::UNSUPPORTED_INPUT } else { Behaviours::empty() });
    let class = match value.class() {
        _ if f.is_empty(0) => C3 | C0,
        _ if value.is_unsupported() => 0,
        Class::QuietNan | Class::SignalingNan => C0,
        Class::Normal => C2,
        Class::Infinite => C2 | C0,
        Class::Zero => C3,
        Class::Subnormal => C3 | C2,
    };
    f.set_codes(CODES, class | if value.is_negative() { C1 } else { 0 });
}
