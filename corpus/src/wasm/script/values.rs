//! The arguments and the expected results in a script.

use decoders::text::printable;
use decoders::wasm::{Type, Value};
use wast::core::{AbstractHeapType, HeapType, NanPattern, V128Pattern, WastArgCore, WastRetCore};
use wast::{WastArg, WastRet};

fn null(heap: &HeapType) -> Option<Value> {
    match heap {
        HeapType::Abstract { ty: AbstractHeapType::Func, shared: false } => Some(Value::new(Type::FuncRef, 0)),
        HeapType::Abstract { ty: AbstractHeapType::Extern, shared: false } => Some(Value::new(Type::ExternRef, 0)),
        _ => None,
    }
}

pub fn argument(argument: &WastArg) -> Option<Value> {
    let WastArg::Core(argument) = argument else { return None };
    Some(match argument {
        WastArgCore::I32(value) => Value::new(Type::I32, *value as u128),
        WastArgCore::I64(value) => Value::new(Type::I64, *value as u128),
        WastArgCore::F32(value) => Value::new(Type::F32, value.bits.into()),
        WastArgCore::F64(value) => Value::new(Type::F64, value.bits.into()),
        WastArgCore::V128(value) => Value::new(Type::V128, u128::from_le_bytes(value.to_le_bytes())),
        WastArgCore::RefNull(heap) => null(heap)?,
        WastArgCore::RefExtern(number) => Value::new(Type::ExternRef, number.checked_add(1)?.into()),
        WastArgCore::RefHost(_) => return None,
    })
}

/// A value and those of its bits that count. `None` for a pattern that has no such form.
fn pattern(wanted: &WastRetCore) -> Option<(Value, u128)> {
    fn float<T>(pattern: &NanPattern<T>, width: u32, quiet: u128, bits: impl Fn(&T) -> u128) -> (u128, u128) {
        let (sign, canonical) = (1 << (width - 1), (1 << (width - 1)) - quiet);
        match pattern {
            NanPattern::Value(value) => (bits(value), sign | (sign - 1)),
            NanPattern::CanonicalNan => (canonical, sign - 1),
            NanPattern::ArithmeticNan => (canonical, canonical),
        }
    }
    let single = |pattern| float(pattern, 32, 1 << 22, |value: &wast::token::F32| value.bits.into());
    let double = |pattern| float(pattern, 64, 1 << 51, |value: &wast::token::F64| value.bits.into());
    let join = |lanes: &[(u128, u128)]| {
        lanes.iter().rfold((0, 0), |all: (u128, u128), lane| {
            (all.0 << (128 / lanes.len()) | lane.0, all.1 << (128 / lanes.len()) | lane.1)
        })
    };
    let (ty, (bits, mask)) = match wanted {
        WastRetCore::I32(value) => (Type::I32, (*value as u128, !0)),
        WastRetCore::I64(value) => (Type::I64, (*value as u128, !0)),
        WastRetCore::F32(pattern) => (Type::F32, single(pattern)),
        WastRetCore::F64(pattern) => (Type::F64, double(pattern)),
        WastRetCore::V128(V128Pattern::I8x16(lanes)) => (Type::V128, (bytemuck::cast(*lanes), !0)),
        WastRetCore::V128(V128Pattern::I16x8(lanes)) => (Type::V128, (bytemuck::cast(*lanes), !0)),
        WastRetCore::V128(V128Pattern::I32x4(lanes)) => (Type::V128, (bytemuck::cast(*lanes), !0)),
        WastRetCore::V128(V128Pattern::I64x2(lanes)) => (Type::V128, (bytemuck::cast(*lanes), !0)),
        WastRetCore::V128(V128Pattern::F32x4(lanes)) => (Type::V128, join(&lanes.each_ref().map(single))),
        WastRetCore::V128(V128Pattern::F64x2(lanes)) => (Type::V128, join(&lanes.each_ref().map(double))),
        WastRetCore::RefNull(Some(heap)) => (null(heap)?.ty, (0, !0)),
        WastRetCore::RefExtern(Some(number)) => (Type::ExternRef, (u128::from(*number) + 1, !0)),
        _ => return None,
    };
    Some((Value::new(ty, bits), mask & ty.mask()))
}

pub fn fits(found: Value, wanted: &WastRet) -> bool {
    fn core(found: Value, wanted: &WastRetCore) -> bool {
        match wanted {
            WastRetCore::Either(choices) => choices.iter().any(|choice| core(found, choice)),
            WastRetCore::RefNull(None) => found.ty.is_reference() && found.bits == 0,
            WastRetCore::RefExtern(None) => found.ty == Type::ExternRef && found.bits != 0,
            WastRetCore::RefFunc(_) => found.ty == Type::FuncRef && found.bits != 0,
            _ => pattern(wanted)
                .is_some_and(|(value, mask)| value.ty == found.ty && (value.bits ^ found.bits) & mask == 0),
        }
    }
    matches!(wanted, WastRet::Core(wanted) if core(found, wanted))
}

pub fn expectation(wanted: &WastRet) -> String {
    match if let WastRet::Core(wanted) = wanted { pattern(wanted) } else { None } {
        Some((value, mask)) if mask == value.ty.mask() => value.to_string(),
        Some((value, mask)) => format!("{value} in the bits {mask:#x}"),
        None => printable(&format!("{wanted:?}")).into(),
    }
}
