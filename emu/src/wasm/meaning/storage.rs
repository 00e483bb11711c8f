//! Loads and stores. A load's offset is in `z` and a store's in `w`, and a lane is in the upper half of `y`.

use std::marker::PhantomData;

use decoders::wasm::{Op, op};

use crate::lanes::{Vector, splat, widen};
use crate::wasm::dispatch::actions::actions;
use crate::wasm::dispatch::{Action, Family, V128};

pub trait Load: Action<X = u32, Y = (), Z = ()> {}
pub trait Store: Action<X = u32, Z = (), Output = ()> {}

impl<A: Action<X = u32, Y = (), Z = ()>> Load for A {}
impl<A: Action<X = u32, Z = (), Output = ()>> Store for A {}

actions! {
    /// Takes in the `i32.add` that makes its address.
    LoadAtSum<A: Load>(at, base: u32, index: u32, _: ()) -> A::Output {
        A::run(at, base.wrapping_add(index), (), ())
    }

    StoreAtSum<A: Store>(at, base: u32, value: A::Y, index: u32) -> () {
        A::run(at, base.wrapping_add(index), value, ())
    }
}

macro_rules! accesses {
    ($lookup:ident: $($direction:ident $variants:tt { $($name:ident $inputs:tt -> $output:ty = $body:expr;)* })*) => {
        $($(accesses!(@$direction $name $inputs -> $output = $body);)*)*

        pub fn $lookup(instruction: Op) -> Option<&'static [&'static Family]> {
            Some(match instruction {
                $($(op::$name => computing!(@families $name $variants),)*)*
                _ => return None,
            })
        }
    };
    (@load $name:ident ($loaded:ident: $stored:ty) -> $output:ty = $body:expr) => {
        actions! {
            $name(at, address: u32, _: (), _: ()) -> $output {
                at.load(address, at.fields().z).map(|$loaded: $stored| $body)
            }
        }
    };
    (@load $name:ident ($loaded:ident: $stored:ty, $vector:ident[$lane:ident]) -> $output:ty = $body:expr) => {
        actions! {
            $name(at, address: u32, $vector: V128, _: ()) -> $output {
                let $lane = at.fields().y[1] as usize;
                at.load(address, at.fields().z).map(|$loaded: $stored| $body)
            }
        }
    };
    (@store $name:ident ($value:ident: $ty:ty $(, $lane:ident)?) -> $stored:ty = $body:expr) => {
        actions! {
            $name(at, address: u32, $value: $ty, _: ()) -> () {
                $(let $lane = at.fields().y[1] as usize;)?
                at.store::<$stored>(address, at.fields().w, $body)
            }
        }
    };
}

accesses! { scalar:
    load [LoadAtSum] {
        I32Load(m: u32) -> u32 = m;
        I64Load(m: u64) -> u64 = m;
        F32Load(m: f32) -> f32 = m;
        F64Load(m: f64) -> f64 = m;
        I32Load8S(m: i8) -> i32 = m.into();
        I32Load8U(m: u8) -> u32 = m.into();
        I32Load16S(m: i16) -> i32 = m.into();
        I32Load16U(m: u16) -> u32 = m.into();
        I64Load8S(m: i8) -> i64 = m.into();
        I64Load8U(m: u8) -> u64 = m.into();
        I64Load16S(m: i16) -> i64 = m.into();
        I64Load16U(m: u16) -> u64 = m.into();
        I64Load32S(m: i32) -> i64 = m.into();
        I64Load32U(m: u32) -> u64 = m.into();
    }
    store [StoreAtSum] {
        I32Store(a: u32) -> u32 = a;
        I64Store(a: u64) -> u64 = a;
        F32Store(a: f32) -> f32 = a;
        F64Store(a: f64) -> f64 = a;
        I32Store8(a: u32) -> u8 = a as _;
        I32Store16(a: u32) -> u16 = a as _;
        I64Store8(a: u64) -> u8 = a as _;
        I64Store16(a: u64) -> u16 = a as _;
        I64Store32(a: u64) -> u32 = a as _;
    }
}

accesses! { vector:
    load [] {
        V128Load(m: V128) -> V128 = m;
        V128Load8x8S(m: u64) -> V128 = widen([m, 0], 0, |x: i8| i16::from(x));
        V128Load8x8U(m: u64) -> V128 = widen([m, 0], 0, |x: u8| u16::from(x));
        V128Load16x4S(m: u64) -> V128 = widen([m, 0], 0, |x: i16| i32::from(x));
        V128Load16x4U(m: u64) -> V128 = widen([m, 0], 0, |x: u16| u32::from(x));
        V128Load32x2S(m: u64) -> V128 = widen([m, 0], 0, |x: i32| i64::from(x));
        V128Load32x2U(m: u64) -> V128 = widen([m, 0], 0, |x: u32| u64::from(x));
        V128Load8Splat(m: u8) -> V128 = splat(m);
        V128Load16Splat(m: u16) -> V128 = splat(m);
        V128Load32Splat(m: u32) -> V128 = splat(m);
        V128Load64Splat(m: u64) -> V128 = splat(m);
        V128Load32Zero(m: u32) -> V128 = [m.into(), 0];
        V128Load64Zero(m: u64) -> V128 = [m, 0];
        V128Load8Lane(m: u8, a[lane]) -> V128 = a.with_lane(lane, m);
        V128Load16Lane(m: u16, a[lane]) -> V128 = a.with_lane(lane, m);
        V128Load32Lane(m: u32, a[lane]) -> V128 = a.with_lane(lane, m);
        V128Load64Lane(m: u64, a[lane]) -> V128 = a.with_lane(lane, m);
    }
    store [] {
        V128Store(a: V128) -> V128 = a;
        V128Store8Lane(a: V128, lane) -> u8 = a.lane(lane);
        V128Store16Lane(a: V128, lane) -> u16 = a.lane(lane);
        V128Store32Lane(a: V128, lane) -> u32 = a.lane(lane);
        V128Store64Lane(a: V128, lane) -> u64 = a.lane(lane);
    }
}
