//! C's operators. Integers are worked out in 64 bits at least.

use std::cmp::Ordering;

use anyhow::{Result, bail, ensure};

use crate::value::{Bits, Type, Value};

pub fn truth(holds: bool) -> Value {
    Value::new(Type::Signed(4), u8::from(holds))
}

pub fn unary(operator: &str, operand: &Value) -> Result<Value> {
    match (operator, &operand.ty) {
        ("!", _) => Ok(truth(!operand.is_true())),
        ("-", Type::Float(_) | Type::Boxed) => Ok(double(-operand.float()).to(operand.ty.clone())),
        ("~", _) => binary("^", &Value::new(Type::Signed(8), Bits::MAX), operand),
        _ => binary(operator, &Value::new(Type::Signed(8), 0_u8), operand),
    }
}

pub fn binary(operator: &str, left: &Value, right: &Value) -> Result<Value> {
    let scaled = |index: &Value, ty: &Type| index.integer().wrapping_mul(ty.bytes().into());
    match (operator, &left.ty, &right.ty) {
        _ if left.ty.is_float() || right.ty.is_float() => floats(operator, left.float(), right.float()),
        ("-", Type::Pointer(_, ty), Type::Pointer(..)) => Ok(Value::new(
            Type::Signed(8),
            (left.bits.wrapping_sub(right.bits).as_i64() / i64::from(ty.bytes())) as u64,
        )),
        ("+", Type::Pointer(_, ty), _) => Ok(Value::new(left.ty.clone(), left.bits.wrapping_add(scaled(right, ty)))),
        ("-", Type::Pointer(_, ty), _) => Ok(Value::new(left.ty.clone(), left.bits.wrapping_sub(scaled(right, ty)))),
        ("+", _, Type::Pointer(..)) => binary(operator, right, left),
        _ => integers(operator, left, right),
    }
}

fn double(number: f64) -> Value {
    Value::new(Type::Float(8), number.to_bits())
}

fn floats(operator: &str, a: f64, b: f64) -> Result<Value> {
    Ok(match operator {
        "+" => double(a + b),
        "-" => double(a - b),
        "*" => double(a * b),
        "/" => double(a / b),
        _ if let Some(holds) = compare(operator, a.partial_cmp(&b)) => holds,
        _ => bail!("`{operator}` takes integers"),
    })
}

fn integers(operator: &str, left: &Value, right: &Value) -> Result<Value> {
    let is_shift = matches!(operator, "<<" | ">>");
    let deciding = [left, if is_shift { left } else { right }];
    let bytes = deciding.iter().map(|it| it.ty.bytes()).fold(8, u8::max);
    let is_signed = deciding.iter().all(|it| matches!(it.ty, Type::Signed(_)) || it.ty.bytes() < bytes);
    let ty = if is_signed { Type::Signed(bytes) } else { Type::Unsigned(bytes) };
    let [a, b] = [left, right].map(|value| value.to(ty.clone()).integer());
    let count = b.min(Bits::from(Bits::BITS - 1)).as_u32();
    ensure!(b != 0 || !matches!(operator, "/" | "%"), "division by zero");
    let bits = match operator {
        "+" => a.wrapping_add(b),
        "-" => a.wrapping_sub(b),
        "*" => a.wrapping_mul(b),
        "/" if is_signed => a.as_i256().wrapping_div(b.as_i256()).as_u256(),
        "%" if is_signed => a.as_i256().wrapping_rem(b.as_i256()).as_u256(),
        ">>" if is_signed => (a.as_i256() >> count).as_u256(),
        "/" => a / b,
        "%" => a % b,
        ">>" => a >> count,
        "<<" => a << count,
        "&" => a & b,
        "|" => a | b,
        "^" => a ^ b,
        _ => {
            let order = if is_signed { a.as_i256().cmp(&b.as_i256()) } else { a.cmp(&b) };
            return Ok(compare(operator, Some(order)).expect("the parser has no other operator"));
        }
    };
    Ok(Value::new(ty, bits))
}

/// `None` if `operator` is no comparison.
fn compare(operator: &str, order: Option<Ordering>) -> Option<Value> {
    Some(truth(match operator {
        "==" => order.is_some_and(Ordering::is_eq),
        "!=" => order.is_none_or(Ordering::is_ne),
        "<" => order.is_some_and(Ordering::is_lt),
        "<=" => order.is_some_and(Ordering::is_le),
        ">" => order.is_some_and(Ordering::is_gt),
        ">=" => order.is_some_and(Ordering::is_ge),
        _ => return None,
    }))
}
