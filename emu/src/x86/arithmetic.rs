//! Integer arithmetic and logic.

use decoders::x86::op;
use decoders::x86::registers::{RAX, RDX};

use super::flags::Flags;
use super::operands::{Operands, mask, operations, sign_extend};
use super::state::{AF, PF, SF, STATUS_FLAGS, ZF};
use crate::machine::{Behaviours, Flow, Hart, Trap};

operations! { h;
    Add => accumulate(h, false, Sum::add);
    Adc => h.carry().and_then(|carry| accumulate(h, carry, Sum::add));
    Sub => accumulate(h, false, Sum::subtract);
    Sbb => h.carry().and_then(|borrow| accumulate(h, borrow, Sum::subtract));
    Cmp => Sum::subtract(h.get(0)?, h.get(1)?, false, h.size()).set_flags(h);
    Neg => Sum::subtract(0, h.get(0)?, false, h.size()).write(h).and_then(|sum| sum.set_flags(h));
    Inc => Sum::add(h.get(0)?, 1, false, h.size()).write(h).and_then(|sum| sum.set_flags_but_carry(h));
    Dec => Sum::subtract(h.get(0)?, 1, false, h.size()).write(h).and_then(|sum| sum.set_flags_but_carry(h));

    And => logic(h.get(0)? & h.get(1)?, h);
    Or => logic(h.get(0)? | h.get(1)?, h);
    Xor => logic(h.get(0)? ^ h.get(1)?, h);
    Test => test(h.get(0)? & h.get(1)?, h);
    Not => h.get(0).and_then(|value| h.set_arg(0, !value));

    Mul => multiply_wide(h, false);
    ImulWide => multiply_wide(h, true);
    Imul => multiply(h.get_direct(0), h.get(1)?, h);
    ImulImmediate => multiply(h.get(1)?, h.get_direct(2), h);
    Div => divide(h, false);
    Idiv => divide(h, true);
}

#[derive(Clone, Copy)]
pub struct Sum {
    /// It may have junk above the operand size.
    pub result: u64,
    pub carry: bool,
    overflow: bool,
    /// Bit 4 is the carry into it.
    adjust: u64,
}

impl Sum {
    /// At the top of a word, operands of every size carry and overflow as the host's do.
    #[inline(always)]
    pub fn add(a: u64, b: u64, carry: bool, bits: u32) -> Self {
        let ([x, y, z], result) =
            (Self::raised([a, b, carry.into()], bits), a.wrapping_add(b).wrapping_add(carry.into()));
        let (unsigned, signed) = (x.overflowing_add(y), (x as i64).overflowing_add(y as i64));
        let carry = unsigned.1 | unsigned.0.overflowing_add(z).1;
        Self { result, carry, overflow: signed.1 ^ signed.0.overflowing_add(z as i64).1, adjust: a ^ b ^ result }
    }

    #[inline(always)]
    pub fn subtract(a: u64, b: u64, borrow: bool, bits: u32) -> Self {
        let ([x, y, z], result) =
            (Self::raised([a, b, borrow.into()], bits), a.wrapping_sub(b).wrapping_sub(borrow.into()));
        let (carry, signed) = ((a < b) | (a == b) & borrow, (x as i64).overflowing_sub(y as i64));
        Self { result, carry, overflow: signed.1 ^ signed.0.overflowing_sub(z as i64).1, adjust: a ^ b ^ result }
    }

    #[inline(always)]
    fn raised([a, b, c]: [u64; 3], bits: u32) -> [u64; 3] {
        let shift = u64::BITS - bits;
        [a << shift, b << shift, c << shift]
    }

    #[inline(always)]
    fn write(self, hart: &mut impl Hart) -> Flow<Self> {
        hart.set_arg(0, self.result).map(|()| self)
    }

    #[inline(always)]
    pub fn set_flags(self, hart: &mut impl Hart) -> Flow {
        hart.set_carry(self.carry, false);
        self.set_flags_but_carry(hart)
    }

    #[inline(always)]
    fn set_flags_but_carry(self, hart: &mut impl Hart) -> Flow {
        hart.set_overflow(self.overflow, false);
        hart.set_result_flags(self.result, hart.size(), self.adjust, 0);
        Ok(())
    }
}

#[inline(always)]
fn accumulate(hart: &mut impl Hart, carry: bool, sum: impl FnOnce(u64, u64, bool, u32) -> Sum) -> Flow {
    sum(hart.get(0)?, hart.get(1)?, carry, hart.size()).write(hart)?.set_flags(hart)
}

#[inline(always)]
fn logic(result: u64, hart: &mut impl Hart) -> Flow {
    hart.set_arg(0, result)?;
    test(result, hart)
}

#[inline(always)]
fn test(result: u64, hart: &mut impl Hart) -> Flow {
    hart.set_logic_flags(result, hart.size(), false, AF);
    Ok(())
}

/// The halves of the whole product.
#[inline(always)]
pub fn product(a: u64, b: u64, bits: u32, signed: bool) -> (u64, u64) {
    let extend = |value| if signed { sign_extend(value, bits) as i64 as u128 } else { u128::from(value) };
    let whole = extend(a).wrapping_mul(extend(b));
    (whole as u64 & mask(bits), (whole >> bits) as u64 & mask(bits))
}

#[inline(always)]
fn set_product_flags(hart: &mut impl Hart, is_cut: bool) {
    hart.set_carry(is_cut, false);
    hart.set_overflow(is_cut, false);
    hart.spoil_flags(SF | ZF | AF | PF);
}

#[inline(always)]
fn multiply(a: u64, b: u64, hart: &mut impl Hart) -> Flow {
    let bits = hart.size();
    let (result, is_cut) = (sign_extend(a, bits) as i64).overflowing_mul(sign_extend(b, bits) as i64);
    set_product_flags(hart, is_cut | (sign_extend(result as u64, bits) != result as u64));
    hart.set_direct(0, result as u64)
}

#[inline(always)]
fn multiply_wide(hart: &mut impl Hart, signed: bool) -> Flow {
    let bits = hart.size();
    let (low, high) = product(hart.register(RAX, bits), hart.get(0)?, bits, signed);
    let extension = if signed { (sign_extend(low, bits) as i64 >> 63) as u64 & mask(bits) } else { 0 };
    set_product_flags(hart, high != extension);
    set_halves(hart, low, high);
    Ok(())
}

/// `al` and `ah`, or the same parts of `rax` and `rdx`.
#[inline(always)]
fn set_halves(hart: &mut impl Hart, low: u64, high: u64) {
    match hart.size() {
        8 => hart.set_register(RAX, 16, high << 8 | low & 0xff),
        bits => {
            hart.set_register(RAX, bits, low);
            hart.set_register(RDX, bits, high);
        }
    }
}

#[inline(always)]
fn divide(hart: &mut impl Hart, signed: bool) -> Flow {
    let (bits, divisor) = (hart.size(), hart.get(0)?);
    let high = if bits == 8 { hart.read(RAX, 0xff00) >> 8 } else { hart.register(RDX, bits) };
    let dividend = u128::from(high) << bits | u128::from(hart.register(RAX, bits));
    let [dividend_is_negative, divisor_is_negative] = [high, divisor].map(|value| signed && value >> (bits - 1) == 1);
    hart.note(if divisor_is_negative { Behaviours::NEGATIVE_INPUT } else { Behaviours::empty() });
    let negated_if =
        |is_negative: bool, value: u64| if is_negative { value.wrapping_neg() & mask(bits) } else { value };
    let divisor = negated_if(divisor_is_negative, divisor);
    let dividend =
        if dividend_is_negative { dividend.wrapping_neg() & u128::MAX >> (128 - 2 * bits) } else { dividend };
    if (dividend >> bits) as u64 >= divisor {
        return hart.trap(Trap::Arithmetic);
    }
    let quotient = match u64::try_from(dividend) {
        Ok(short) => short.checked_div(divisor).unwrap_or(0),
        // It takes a call, which the fast path never makes.
        Err(_) => hart.general().map(|_| (dividend / u128::from(divisor)) as u64)?,
    };
    let is_negative = dividend_is_negative != divisor_is_negative;
    if signed && quotient > (mask(bits) >> 1) + u64::from(is_negative) {
        return hart.trap(Trap::Arithmetic);
    }
    let remainder = (dividend as u64).wrapping_sub(quotient.wrapping_mul(divisor));
    set_halves(hart, negated_if(is_negative, quotient), negated_if(dividend_is_negative, remainder));
    hart.set_flags(0, STATUS_FLAGS);
    Ok(())
}
