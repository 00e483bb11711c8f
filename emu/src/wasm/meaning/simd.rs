//! Vectors. `lower` gives a shuffle its lanes as a third operand.

use std::ops::{Add, Mul};

use decoders::wasm::{Op, op};

use super::float::Real;
use crate::float::Rounding::{Down, NearestEven, TowardZero, Up};
use crate::lanes::{Int, Lane, Vector, from_fn, joined, map, mask, narrow, pairwise, select, splat, widen, zip};
use crate::wasm::dispatch::actions::actions;
use crate::wasm::dispatch::{Family, V128};

computing! { value []:
    I8x16Shuffle(a: V128, b: V128, c: V128) -> V128 = map(c, |index: u8| joined::<u8, _>(a, b, index.into()));
    I8x16Swizzle(a: V128, b: V128) -> V128 = map(b, |index: u8| if index < 16 { a.lane::<u8>(index.into()) } else { 0 });
    V128Not(a: V128) -> V128 = map(a, |x: u64| !x);
    V128And(a: V128, b: V128) -> V128 = zip(a, b, |x: u64, y| x & y);
    V128Andnot(a: V128, b: V128) -> V128 = zip(a, b, |x: u64, y| x & !y);
    V128Or(a: V128, b: V128) -> V128 = zip(a, b, |x: u64, y| x | y);
    V128Xor(a: V128, b: V128) -> V128 = zip(a, b, |x: u64, y| x ^ y);
    V128Bitselect(a: V128, b: V128, c: V128) -> V128 = select(c, a, b);
    V128AnyTrue(a: V128) -> u32 = (a != [0; 2]).into();

    I8x16Splat(a: u32) -> V128 = splat(a as u8);
    I8x16ExtractLaneS(a: V128) [lane] -> i32 = a.lane::<i8>(lane).into();
    I8x16ExtractLaneU(a: V128) [lane] -> u32 = a.lane::<u8>(lane).into();
    I8x16ReplaceLane(a: V128, b: u32) [lane] -> V128 = a.with_lane(lane, b as u8);
    I8x16Eq(a: V128, b: V128) -> V128 = compare(a, b, u8::eq);
    I8x16Ne(a: V128, b: V128) -> V128 = compare(a, b, u8::ne);
    I8x16LtS(a: V128, b: V128) -> V128 = compare(a, b, i8::lt);
    I8x16LtU(a: V128, b: V128) -> V128 = compare(a, b, u8::lt);
    I8x16GtS(a: V128, b: V128) -> V128 = compare(a, b, i8::gt);
    I8x16GtU(a: V128, b: V128) -> V128 = compare(a, b, u8::gt);
    I8x16LeS(a: V128, b: V128) -> V128 = compare(a, b, i8::le);
    I8x16LeU(a: V128, b: V128) -> V128 = compare(a, b, u8::le);
    I8x16GeS(a: V128, b: V128) -> V128 = compare(a, b, i8::ge);
    I8x16GeU(a: V128, b: V128) -> V128 = compare(a, b, u8::ge);
    I8x16Abs(a: V128) -> V128 = map(a, i8::wrapping_abs);
    I8x16Neg(a: V128) -> V128 = map(a, i8::wrapping_neg);
    I8x16Popcnt(a: V128) -> V128 = map(a, |x: u8| x.count_ones() as u8);
    I8x16AllTrue(a: V128) -> u32 = (compare(a, [0; 2], u8::eq) == [0; 2]).into();
    I8x16Bitmask(a: V128) -> u32 = signs::<i8>(a);
    I8x16Shl(a: V128, b: u32) -> V128 = map(a, |x: u8| x.wrapping_shl(b));
    I8x16ShrS(a: V128, b: u32) -> V128 = map(a, |x: i8| x.wrapping_shr(b));
    I8x16ShrU(a: V128, b: u32) -> V128 = map(a, |x: u8| x.wrapping_shr(b));
    I8x16Add(a: V128, b: V128) -> V128 = zip(a, b, u8::wrapping_add);
    I8x16Sub(a: V128, b: V128) -> V128 = zip(a, b, u8::wrapping_sub);
    I8x16AddSatS(a: V128, b: V128) -> V128 = zip(a, b, i8::saturating_add);
    I8x16AddSatU(a: V128, b: V128) -> V128 = zip(a, b, u8::saturating_add);
    I8x16SubSatS(a: V128, b: V128) -> V128 = zip(a, b, i8::saturating_sub);
    I8x16SubSatU(a: V128, b: V128) -> V128 = zip(a, b, u8::saturating_sub);
    I8x16AvgrU(a: V128, b: V128) -> V128 = zip(a, b, |x: u8, y| ((u32::from(x) + u32::from(y) + 1) >> 1) as u8);
    I8x16NarrowI16x8S(a: V128, b: V128) -> V128 = narrow(a, b, |x: i16| x.clamp(i8::MIN.into(), i8::MAX.into()) as i8);
    I8x16NarrowI16x8U(a: V128, b: V128) -> V128 = narrow(a, b, |x: i16| x.clamp(u8::MIN.into(), u8::MAX.into()) as u8);
    I8x16MinS(a: V128, b: V128) -> V128 = zip(a, b, i8::min);
    I8x16MinU(a: V128, b: V128) -> V128 = zip(a, b, u8::min);
    I8x16MaxS(a: V128, b: V128) -> V128 = zip(a, b, i8::max);
    I8x16MaxU(a: V128, b: V128) -> V128 = zip(a, b, u8::max);

    I16x8Splat(a: u32) -> V128 = splat(a as u16);
    I16x8ExtractLaneS(a: V128) [lane] -> i32 = a.lane::<i16>(lane).into();
    I16x8ExtractLaneU(a: V128) [lane] -> u32 = a.lane::<u16>(lane).into();
    I16x8ReplaceLane(a: V128, b: u32) [lane] -> V128 = a.with_lane(lane, b as u16);
    I16x8Eq(a: V128, b: V128) -> V128 = compare(a, b, u16::eq);
    I16x8Ne(a: V128, b: V128) -> V128 = compare(a, b, u16::ne);
    I16x8LtS(a: V128, b: V128) -> V128 = compare(a, b, i16::lt);
    I16x8LtU(a: V128, b: V128) -> V128 = compare(a, b, u16::lt);
    I16x8GtS(a: V128, b: V128) -> V128 = compare(a, b, i16::gt);
    I16x8GtU(a: V128, b: V128) -> V128 = compare(a, b, u16::gt);
    I16x8LeS(a: V128, b: V128) -> V128 = compare(a, b, i16::le);
    I16x8LeU(a: V128, b: V128) -> V128 = compare(a, b, u16::le);
    I16x8GeS(a: V128, b: V128) -> V128 = compare(a, b, i16::ge);
    I16x8GeU(a: V128, b: V128) -> V128 = compare(a, b, u16::ge);
    I16x8Abs(a: V128) -> V128 = map(a, i16::wrapping_abs);
    I16x8Neg(a: V128) -> V128 = map(a, i16::wrapping_neg);
    I16x8AllTrue(a: V128) -> u32 = (compare(a, [0; 2], u16::eq) == [0; 2]).into();
    I16x8Bitmask(a: V128) -> u32 = signs::<i16>(a);
    I16x8Shl(a: V128, b: u32) -> V128 = map(a, |x: u16| x.wrapping_shl(b));
    I16x8ShrS(a: V128, b: u32) -> V128 = map(a, |x: i16| x.wrapping_shr(b));
    I16x8ShrU(a: V128, b: u32) -> V128 = map(a, |x: u16| x.wrapping_shr(b));
    I16x8Add(a: V128, b: V128) -> V128 = zip(a, b, u16::wrapping_add);
    I16x8Sub(a: V128, b: V128) -> V128 = zip(a, b, u16::wrapping_sub);
    I16x8Mul(a: V128, b: V128) -> V128 = zip(a, b, u16::wrapping_mul);
    I16x8AddSatS(a: V128, b: V128) -> V128 = zip(a, b, i16::saturating_add);
    I16x8AddSatU(a: V128, b: V128) -> V128 = zip(a, b, u16::saturating_add);
    I16x8SubSatS(a: V128, b: V128) -> V128 = zip(a, b, i16::saturating_sub);
    I16x8SubSatU(a: V128, b: V128) -> V128 = zip(a, b, u16::saturating_sub);
    I16x8AvgrU(a: V128, b: V128) -> V128 = zip(a, b, |x: u16, y| ((u32::from(x) + u32::from(y) + 1) >> 1) as u16);
    I16x8NarrowI32x4S(a: V128, b: V128) -> V128 = narrow(a, b, |x: i32| x.clamp(i16::MIN.into(), i16::MAX.into()) as i16);
    I16x8NarrowI32x4U(a: V128, b: V128) -> V128 = narrow(a, b, |x: i32| x.clamp(u16::MIN.into(), u16::MAX.into()) as u16);
    I16x8MinS(a: V128, b: V128) -> V128 = zip(a, b, i16::min);
    I16x8MinU(a: V128, b: V128) -> V128 = zip(a, b, u16::min);
    I16x8MaxS(a: V128, b: V128) -> V128 = zip(a, b, i16::max);
    I16x8MaxU(a: V128, b: V128) -> V128 = zip(a, b, u16::max);
    I16x8ExtendLowI8x16S(a: V128) -> V128 = widen(a, 0, |x: i8| i16::from(x));
    I16x8ExtendHighI8x16S(a: V128) -> V128 = widen(a, 1, |x: i8| i16::from(x));
    I16x8ExtendLowI8x16U(a: V128) -> V128 = widen(a, 0, |x: u8| u16::from(x));
    I16x8ExtendHighI8x16U(a: V128) -> V128 = widen(a, 1, |x: u8| u16::from(x));
    I16x8ExtmulLowI8x16S(a: V128, b: V128) -> V128 = products::<i8, i16>(a, b, 0);
    I16x8ExtmulHighI8x16S(a: V128, b: V128) -> V128 = products::<i8, i16>(a, b, 1);
    I16x8ExtmulLowI8x16U(a: V128, b: V128) -> V128 = products::<u8, u16>(a, b, 0);
    I16x8ExtmulHighI8x16U(a: V128, b: V128) -> V128 = products::<u8, u16>(a, b, 1);
    I16x8ExtaddPairwiseI8x16S(a: V128) -> V128 = pair_sums::<i8, i16>(a);
    I16x8ExtaddPairwiseI8x16U(a: V128) -> V128 = pair_sums::<u8, u16>(a);
    I16x8Q15mulrSatS(a: V128, b: V128) -> V128 = zip(a, b, |x: i16, y| ((i32::from(x) * i32::from(y) + 0x4000) >> 15).min(0x7fff) as i16);

    I32x4Splat(a: u32) -> V128 = splat(a);
    I32x4ExtractLane(a: V128) [lane] -> u32 = a.lane(lane);
    I32x4ReplaceLane(a: V128, b: u32) [lane] -> V128 = a.with_lane(lane, b);
    I32x4Eq(a: V128, b: V128) -> V128 = compare(a, b, u32::eq);
    I32x4Ne(a: V128, b: V128) -> V128 = compare(a, b, u32::ne);
    I32x4LtS(a: V128, b: V128) -> V128 = compare(a, b, i32::lt);
    I32x4LtU(a: V128, b: V128) -> V128 = compare(a, b, u32::lt);
    I32x4GtS(a: V128, b: V128) -> V128 = compare(a, b, i32::gt);
    I32x4GtU(a: V128, b: V128) -> V128 = compare(a, b, u32::gt);
    I32x4LeS(a: V128, b: V128) -> V128 = compare(a, b, i32::le);
    I32x4LeU(a: V128, b: V128) -> V128 = compare(a, b, u32::le);
    I32x4GeS(a: V128, b: V128) -> V128 = compare(a, b, i32::ge);
    I32x4GeU(a: V128, b: V128) -> V128 = compare(a, b, u32::ge);
    I32x4Abs(a: V128) -> V128 = map(a, i32::wrapping_abs);
    I32x4Neg(a: V128) -> V128 = map(a, i32::wrapping_neg);
    I32x4AllTrue(a: V128) -> u32 = (compare(a, [0; 2], u32::eq) == [0; 2]).into();
    I32x4Bitmask(a: V128) -> u32 = signs::<i32>(a);
    I32x4Shl(a: V128, b: u32) -> V128 = map(a, |x: u32| x.wrapping_shl(b));
    I32x4ShrS(a: V128, b: u32) -> V128 = map(a, |x: i32| x.wrapping_shr(b));
    I32x4ShrU(a: V128, b: u32) -> V128 = map(a, |x: u32| x.wrapping_shr(b));
    I32x4Add(a: V128, b: V128) -> V128 = zip(a, b, u32::wrapping_add);
    I32x4Sub(a: V128, b: V128) -> V128 = zip(a, b, u32::wrapping_sub);
    I32x4Mul(a: V128, b: V128) -> V128 = zip(a, b, u32::wrapping_mul);
    I32x4MinS(a: V128, b: V128) -> V128 = zip(a, b, i32::min);
    I32x4MinU(a: V128, b: V128) -> V128 = zip(a, b, u32::min);
    I32x4MaxS(a: V128, b: V128) -> V128 = zip(a, b, i32::max);
    I32x4MaxU(a: V128, b: V128) -> V128 = zip(a, b, u32::max);
    I32x4ExtendLowI16x8S(a: V128) -> V128 = widen(a, 0, |x: i16| i32::from(x));
    I32x4ExtendHighI16x8S(a: V128) -> V128 = widen(a, 1, |x: i16| i32::from(x));
    I32x4ExtendLowI16x8U(a: V128) -> V128 = widen(a, 0, |x: u16| u32::from(x));
    I32x4ExtendHighI16x8U(a: V128) -> V128 = widen(a, 1, |x: u16| u32::from(x));
    I32x4ExtmulLowI16x8S(a: V128, b: V128) -> V128 = products::<i16, i32>(a, b, 0);
    I32x4ExtmulHighI16x8S(a: V128, b: V128) -> V128 = products::<i16, i32>(a, b, 1);
    I32x4ExtmulLowI16x8U(a: V128, b: V128) -> V128 = products::<u16, u32>(a, b, 0);
    I32x4ExtmulHighI16x8U(a: V128, b: V128) -> V128 = products::<u16, u32>(a, b, 1);
    I32x4ExtaddPairwiseI16x8S(a: V128) -> V128 = pair_sums::<i16, i32>(a);
    I32x4ExtaddPairwiseI16x8U(a: V128) -> V128 = pair_sums::<u16, u32>(a);
    I32x4DotI16x8S(a: V128, b: V128) -> V128 = pairwise(products::<i16, i32>(a, b, 0), products::<i16, i32>(a, b, 1), i32::wrapping_add);

    I64x2Splat(a: u64) -> V128 = splat(a);
    I64x2ExtractLane(a: V128) [lane] -> u64 = a.lane(lane);
    I64x2ReplaceLane(a: V128, b: u64) [lane] -> V128 = a.with_lane(lane, b);
    I64x2Eq(a: V128, b: V128) -> V128 = compare(a, b, u64::eq);
    I64x2Ne(a: V128, b: V128) -> V128 = compare(a, b, u64::ne);
    I64x2LtS(a: V128, b: V128) -> V128 = compare(a, b, i64::lt);
    I64x2GtS(a: V128, b: V128) -> V128 = compare(a, b, i64::gt);
    I64x2LeS(a: V128, b: V128) -> V128 = compare(a, b, i64::le);
    I64x2GeS(a: V128, b: V128) -> V128 = compare(a, b, i64::ge);
    I64x2Abs(a: V128) -> V128 = map(a, i64::wrapping_abs);
    I64x2Neg(a: V128) -> V128 = map(a, i64::wrapping_neg);
    I64x2AllTrue(a: V128) -> u32 = (compare(a, [0; 2], u64::eq) == [0; 2]).into();
    I64x2Bitmask(a: V128) -> u32 = signs::<i64>(a);
    I64x2Shl(a: V128, b: u32) -> V128 = map(a, |x: u64| x.wrapping_shl(b));
    I64x2ShrS(a: V128, b: u32) -> V128 = map(a, |x: i64| x.wrapping_shr(b));
    I64x2ShrU(a: V128, b: u32) -> V128 = map(a, |x: u64| x.wrapping_shr(b));
    I64x2Add(a: V128, b: V128) -> V128 = zip(a, b, u64::wrapping_add);
    I64x2Sub(a: V128, b: V128) -> V128 = zip(a, b, u64::wrapping_sub);
    I64x2Mul(a: V128, b: V128) -> V128 = zip(a, b, u64::wrapping_mul);
    I64x2ExtendLowI32x4S(a: V128) -> V128 = widen(a, 0, |x: i32| i64::from(x));
    I64x2ExtendHighI32x4S(a: V128) -> V128 = widen(a, 1, |x: i32| i64::from(x));
    I64x2ExtendLowI32x4U(a: V128) -> V128 = widen(a, 0, |x: u32| u64::from(x));
    I64x2ExtendHighI32x4U(a: V128) -> V128 = widen(a, 1, |x: u32| u64::from(x));
    I64x2ExtmulLowI32x4S(a: V128, b: V128) -> V128 = products::<i32, i64>(a, b, 0);
    I64x2ExtmulHighI32x4S(a: V128, b: V128) -> V128 = products::<i32, i64>(a, b, 1);
    I64x2ExtmulLowI32x4U(a: V128, b: V128) -> V128 = products::<u32, u64>(a, b, 0);
    I64x2ExtmulHighI32x4U(a: V128, b: V128) -> V128 = products::<u32, u64>(a, b, 1);

    F32x4Splat(a: f32) -> V128 = splat(a);
    F32x4ExtractLane(a: V128) [lane] -> f32 = a.lane(lane);
    F32x4ReplaceLane(a: V128, b: f32) [lane] -> V128 = a.with_lane(lane, b);
    F32x4Eq(a: V128, b: V128) -> V128 = compare(a, b, f32::eq);
    F32x4Ne(a: V128, b: V128) -> V128 = compare(a, b, f32::ne);
    F32x4Lt(a: V128, b: V128) -> V128 = compare(a, b, f32::lt);
    F32x4Gt(a: V128, b: V128) -> V128 = compare(a, b, f32::gt);
    F32x4Le(a: V128, b: V128) -> V128 = compare(a, b, f32::le);
    F32x4Ge(a: V128, b: V128) -> V128 = compare(a, b, f32::ge);
    F32x4Abs(a: V128) -> V128 = map(a, f32::abs);
    F32x4Neg(a: V128) -> V128 = map(a, |x: f32| -x);
    F32x4Sqrt(a: V128) -> V128 = map(a, f32::sqrt);
    F32x4Ceil(a: V128) -> V128 = map(a, |x: f32| x.rounded(Up));
    F32x4Floor(a: V128) -> V128 = map(a, |x: f32| x.rounded(Down));
    F32x4Trunc(a: V128) -> V128 = map(a, |x: f32| x.rounded(TowardZero));
    F32x4Nearest(a: V128) -> V128 = map(a, |x: f32| x.rounded(NearestEven));
    F32x4Add(a: V128, b: V128) -> V128 = zip(a, b, |x: f32, y| x + y);
    F32x4Sub(a: V128, b: V128) -> V128 = zip(a, b, |x: f32, y| x - y);
    F32x4Mul(a: V128, b: V128) -> V128 = zip(a, b, |x: f32, y| x * y);
    F32x4Div(a: V128, b: V128) -> V128 = zip(a, b, |x: f32, y| x / y);
    F32x4Min(a: V128, b: V128) -> V128 = zip(a, b, f32::minimum_of);
    F32x4Max(a: V128, b: V128) -> V128 = zip(a, b, f32::maximum_of);
    F32x4Pmin(a: V128, b: V128) -> V128 = zip(a, b, |x: f32, y| if y < x { y } else { x });
    F32x4Pmax(a: V128, b: V128) -> V128 = zip(a, b, |x: f32, y| if x < y { y } else { x });

    F64x2Splat(a: f64) -> V128 = splat(a);
    F64x2ExtractLane(a: V128) [lane] -> f64 = a.lane(lane);
    F64x2ReplaceLane(a: V128, b: f64) [lane] -> V128 = a.with_lane(lane, b);
    F64x2Eq(a: V128, b: V128) -> V128 = compare(a, b, f64::eq);
    F64x2Ne(a: V128, b: V128) -> V128 = compare(a, b, f64::ne);
    F64x2Lt(a: V128, b: V128) -> V128 = compare(a, b, f64::lt);
    F64x2Gt(a: V128, b: V128) -> V128 = compare(a, b, f64::gt);
    F64x2Le(a: V128, b: V128) -> V128 = compare(a, b, f64::le);
    F64x2Ge(a: V128, b: V128) -> V128 = compare(a, b, f64::ge);
    F64x2Abs(a: V128) -> V128 = map(a, f64::abs);
    F64x2Neg(a: V128) -> V128 = map(a, |x: f64| -x);
    F64x2Sqrt(a: V128) -> V128 = map(a, f64::sqrt);
    F64x2Ceil(a: V128) -> V128 = map(a, |x: f64| x.rounded(Up));
    F64x2Floor(a: V128) -> V128 = map(a, |x: f64| x.rounded(Down));
    F64x2Trunc(a: V128) -> V128 = map(a, |x: f64| x.rounded(TowardZero));
    F64x2Nearest(a: V128) -> V128 = map(a, |x: f64| x.rounded(NearestEven));
    F64x2Add(a: V128, b: V128) -> V128 = zip(a, b, |x: f64, y| x + y);
    F64x2Sub(a: V128, b: V128) -> V128 = zip(a, b, |x: f64, y| x - y);
    F64x2Mul(a: V128, b: V128) -> V128 = zip(a, b, |x: f64, y| x * y);
    F64x2Div(a: V128, b: V128) -> V128 = zip(a, b, |x: f64, y| x / y);
    F64x2Min(a: V128, b: V128) -> V128 = zip(a, b, f64::minimum_of);
    F64x2Max(a: V128, b: V128) -> V128 = zip(a, b, f64::maximum_of);
    F64x2Pmin(a: V128, b: V128) -> V128 = zip(a, b, |x: f64, y| if y < x { y } else { x });
    F64x2Pmax(a: V128, b: V128) -> V128 = zip(a, b, |x: f64, y| if x < y { y } else { x });

    F32x4DemoteF64x2Zero(a: V128) -> V128 = narrow(a, [0; 2], |x: f64| x as f32);
    F64x2PromoteLowF32x4(a: V128) -> V128 = widen(a, 0, |x: f32| f64::from(x));
    I32x4TruncSatF32x4S(a: V128) -> V128 = map(a, |x: f32| x as i32);
    I32x4TruncSatF64x2SZero(a: V128) -> V128 = narrow(a, [0; 2], |x: f64| x as i32);
    F32x4ConvertI32x4S(a: V128) -> V128 = map(a, |x: i32| x as f32);
    F64x2ConvertLowI32x4S(a: V128) -> V128 = widen(a, 0, |x: i32| f64::from(x));
    I32x4TruncSatF32x4U(a: V128) -> V128 = map(a, |x: f32| x as u32);
    I32x4TruncSatF64x2UZero(a: V128) -> V128 = narrow(a, [0; 2], |x: f64| x as u32);
    F32x4ConvertI32x4U(a: V128) -> V128 = map(a, |x: u32| x as f32);
    F64x2ConvertLowI32x4U(a: V128) -> V128 = widen(a, 0, |x: u32| f64::from(x));
}

#[inline(always)]
fn compare<T: Lane>(a: V128, b: V128, holds: impl Fn(&T, &T) -> bool) -> V128 {
    zip(a, b, |x: T, y| mask::<T>(holds(&x, &y)))
}

#[inline(always)]
fn signs<T: Int>(a: V128) -> u32 {
    (0..V128::count::<T>()).fold(0, |signs, index| signs | u32::from(a.lane::<T>(index).wide() < 0) << index)
}

/// Of the lanes in the low half (0) or the high half (1).
#[inline(always)]
fn products<T: Lane, Wide: Lane + From<T> + Mul<Output = Wide>>(a: V128, b: V128, half: usize) -> V128 {
    zip(widen(a, half, Wide::from), widen(b, half, Wide::from), Wide::mul)
}

#[inline(always)]
fn pair_sums<T: Lane, Wide: Lane + From<T> + Add<Output = Wide>>(a: V128) -> V128 {
    from_fn(|index| Wide::from(a.lane(2 * index)) + Wide::from(a.lane(2 * index + 1)))
}
