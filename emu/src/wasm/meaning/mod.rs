//! What each instruction computes, in files that mirror the tables. Control is the work of `lower`, and what changes
//! the store is in `store::service`.

use decoders::wasm::{Op, op};

use super::dispatch::Family;

/// Instructions that compute a result from their operands. `?` traps, and `lane` is the immediate.
macro_rules! computing {
    ($lookup:ident $variants:tt: $($name:ident($($input:ident: $ty:ty),*) $([$lane:ident])? -> $output:ty = $body:expr;)*) => {
        $(computing!(@action $name [$($input: $ty,)* _: (), _: (), _: (),] $($lane)? -> $output = $body);)*

        pub fn $lookup(instruction: Op) -> Option<&'static [&'static Family]> {
            Some(match instruction {
                $(op::$name => computing!(@families $name $variants),)*
                _ => return None,
            })
        }
    };
    (@action $name:ident [$x:tt: $x_type:ty, $y:tt: $y_type:ty, $z:tt: $z_type:ty, $($rest:tt)*] $($lane:ident)? -> $output:ty = $body:expr) => {
        actions! {
            $name(at, $x: $x_type, $y: $y_type, $z: $z_type) -> $output {
                $(let $lane = at.fields().z as usize;)?
                $crate::wasm::meaning::or_trap(at, #[inline(always)] || Ok($body))
            }
        }
    };
    (@families $name:ident [$($variant:ident)*]) => {
        const { &[Family::of::<$name>(), $(Family::of::<$variant<$name>>()),*] }
    };
}

mod float;
pub mod numeric;
pub mod simd;
pub mod storage;

/// The action of an instruction. A test has those that jump if it holds and unless it holds after it, and a scalar load
/// or store the one that adds to its address.
pub fn of(op: Op) -> Option<&'static [&'static Family]> {
    [numeric::test, numeric::value, storage::scalar, storage::vector, simd::value].iter().find_map(|lookup| lookup(op))
}

/// The instruction that gives the same for swapped operands.
pub fn mirrored(op: Op) -> Option<Op> {
    use op::*;
    #[rustfmt::skip]
    const COMMUTING: [Op; 18] = [
        I32Add, I32Mul, I32And, I32Or, I32Xor, I32Eq, I32Ne, F32Add, F32Mul,
        I64Add, I64Mul, I64And, I64Or, I64Xor, I64Eq, I64Ne, F64Add, F64Mul,
    ];
    #[rustfmt::skip]
    const PAIRS: [[Op; 2]; 12] = [
        [I32LtS, I32GtS], [I32LtU, I32GtU], [I32LeS, I32GeS], [I32LeU, I32GeU], [F32Lt, F32Gt], [F32Le, F32Ge],
        [I64LtS, I64GtS], [I64LtU, I64GtU], [I64LeS, I64GeS], [I64LeU, I64GeU], [F64Lt, F64Gt], [F64Le, F64Ge],
    ];
    if COMMUTING.contains(&op) { Some(op) } else { partner(&PAIRS, op) }
}

/// The comparison that holds just where this one fails.
pub fn opposite(op: Op) -> Option<Op> {
    use op::*;
    #[rustfmt::skip]
    const PAIRS: [[Op; 2]; 12] = [
        [I32Eq, I32Ne], [I32LtS, I32GeS], [I32LtU, I32GeU], [I32GtS, I32LeS], [I32GtU, I32LeU], [F32Eq, F32Ne],
        [I64Eq, I64Ne], [I64LtS, I64GeS], [I64LtU, I64GeU], [I64GtS, I64LeS], [I64GtU, I64LeU], [F64Eq, F64Ne],
    ];
    partner(&PAIRS, op)
}

fn partner(pairs: &[[Op; 2]], op: Op) -> Option<Op> {
    let all = pairs.as_flattened();
    all.iter().position(|&known| known == op).map(|position| all[position ^ 1])
}

#[inline(always)]
fn or_trap<T>(
    at: &mut super::dispatch::Cursor,
    compute: impl FnOnce() -> Result<T, super::Trap>,
) -> super::dispatch::Flow<T> {
    match compute() {
        Ok(result) => Ok(result),
        Err(trap) => at.trap(trap),
    }
}
