//! The kinds of cell that compiled programs run most, and a handler for every pair of them.
//!
//! They are the most frequent in the main and training sets, as built by clang at `-O2` and `-Os`, and a few of their
//! close kin. The time to build grows with the square of their number.

use std::any::TypeId;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::actions::*;
use super::calls::*;
use super::datum::{Constant as C, Held as H, InSlot as S};
use super::handler::{Handler, Kind, Placed, Run, handler};
use crate::wasm::meaning::numeric::*;
use crate::wasm::meaning::storage::*;

/// An action, and for each of its hot kinds the places of the inputs and the result. Those that `leave` come only second.
macro_rules! hot {
    (go_on { $($action:ty: $([$($place:ty)*])*;)* } leave { $($last:ty: $([$($its:ty)*])*;)* }) => {
        static KINDS: &[TypeId] =
            &[$($(TypeId::of::<Placed<$action, $($place),*>>(),)*)* $($(TypeId::of::<Placed<$last, $($its),*>>(),)*)*];
        static PAIRS: &[&[Handler]] = &[$($(after::<Placed<$action, $($place),*>>(),)*)*];

        const fn after<First: Run>() -> &'static [Handler] {
            const {
                &[
                    $($(handler::<(First, Placed<$action, $($place),*>)> as Handler,)*)*
                    $($(handler::<(First, Placed<$last, $($its),*>)>,)*)*
                ]
            }
        }
    };
}

hot! {
    go_on {
        F32Add: [H S S H] [H S S S];
        F32Load: [S S S S];
        F32Mul: [H H S S] [H S S S] [S S S S];
        F32Sub: [H S S S] [S H S S];
        F64Add: [H C S S] [H S S H] [H S S S];
        F64Div: [C H S S];
        F64Load: [H S S H] [H S S S] [S S S H] [S S S S];
        F64Mul: [H H S S] [H S S H] [H S S S] [S S S S];
        F64Sqrt: [H S S S];
        F64Store: [H H S S] [S H S S];
        F64Sub: [S H S S];
        GlobalGet<u32>: [S S S S];
        GlobalSet<u32>: [H S S S];
        I32Add: [H C S H] [H C S S] [H S S H] [H S S S] [S C S H] [S C S S] [S S S S];
        I32And: [H C S H] [H C S S] [H S S S] [S C S H] [S C S S];
        I32GtS: [H C S S];
        I32GtU: [H S S S];
        I32Load: [C S S S] [H S S S] [S S S S];
        I32Load16S: [S S S S];
        I32Load16U: [S S S H] [S S S S];
        I32Load8U: [H S S S] [S S S S];
        I32LtS: [H S S S] [S C S S] [S S S S];
        I32Mul: [H C S S] [H S S S] [S C S S];
        I32Or: [H C S S] [H S S S];
        I32RemU: [S H S S];
        I32Rotl: [H C S S] [S C S H] [S C S S];
        I32Shl: [C H S S] [H C S H] [H C S S] [S C S H] [S C S S];
        I32ShrS: [H C S S];
        I32ShrU: [H C S S] [S C S H] [S C S S];
        I32Store: [C H S S] [C S S S] [H S S S] [S H S S] [S S S S];
        I32Store8: [S H S S];
        I32Sub: [H S S S] [S H S S] [S S S S];
        I32Xor: [H C S S] [H S S H] [H S S S] [S S S S];
        I64Add: [H C S S] [H S S S] [S C S S];
        I64And: [H C S S] [S C S S];
        I64ExtendI32U: [H S S S] [S S S S];
        I64Load: [C S S S] [H S S S] [S S S S];
        I64LtU: [S S S S];
        I64Mul: [H S S S] [S C S S] [S S S H] [S S S S];
        I64Or: [H S S S];
        I64Shl: [H C S S] [S C S S] [S H S S];
        I64ShrU: [H C S H] [H C S S] [S C S S];
        I64Store: [C H S S] [S H S S];
        I64Xor: [H S S S];
        If<F32Le>: [H C S S];
        If<I32And>: [S C S S];
        If<I32Eq>: [H C S S] [H S S S] [S C S S];
        If<I32GeU>: [H S S S];
        If<I32GtS>: [H C S S];
        If<I32GtU>: [H C S S] [S C S S];
        If<I32LeS>: [S S S S];
        If<I32LeU>: [H S S S];
        If<I32LtS>: [H C S S] [H S S S] [S S S S];
        If<I32LtU>: [H C S S] [H S S S] [S S S S];
        If<I32Ne>: [H C S S] [H S S S] [S C S S] [S S S S];
        If<I64Eq>: [H C S S];
        LoadAtSum<F32Load>: [S C S S];
        LoadAtSum<F64Load>: [S C S S] [S S S S];
        LoadAtSum<I32Load8U>: [S C S S] [S S S H] [S S S S];
        LoadAtSum<I32Load>: [H C S S] [H S S S] [S C S S];
        LoadAtSum<I64Load>: [H S S S] [S C S H] [S C S S];
        Move<u32>: [C S S S] [H S S S] [S S S S];
        Move<u64>: [C S S S] [S S S S];
        Select<u32>: [C C H S] [S C H S] [S S H S];
        StoreAtSum<I32Store8>: [S C C S] [S H C S];
        StoreAtSum<I32Store>: [H S C S];
        Unless<I32And>: [S C S S];
    }
    leave {
        Call: [S S S S];
        CallIndirect: [S S S S];
        Jump: [S S S S];
        Return<()>: [S S S S];
        Return<u32>: [H S S S] [S S S S];
        Switch: [H S S S];
    }
}

/// Takes for each cell its best kind and the one that stores its result, which does as well if only that is hot.
///
/// A cell that can have one gets the handler that runs the next cell too. The next keeps its own, for jumps to it.
pub fn handlers(kinds: impl DoubleEndedIterator<Item = [Kind; 2]>) -> Vec<Handler> {
    static POSITIONS: LazyLock<FxHashMap<TypeId, usize>> = LazyLock::new(|| KINDS.iter().copied().zip(0..).collect());
    let mut next = None;
    let handler = |kinds: [Kind; 2]| {
        let position = kinds.iter().find_map(|kind| POSITIONS.get(&kind.id).copied());
        let pair = position.and_then(|first| PAIRS.get(first)).zip(std::mem::replace(&mut next, position));
        pair.map_or(kinds[0].handler, |(pairs, second)| pairs[second])
    };
    let mut handlers: Vec<_> = kinds.rev().map(handler).collect();
    handlers.reverse();
    handlers
}
