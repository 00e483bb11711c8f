//! The actions that move values and that jump.

use std::marker::PhantomData;

use decoders::wasm::PAGE;

use super::{Cursor, Datum, Fields, SLOT, Slot, V128, Why};
use crate::wasm::Trap;

/// Defines actions. Each has the cursor and three inputs, where `_: ()` is one that it lacks.
macro_rules! actions {
    ($(
        $(#[$doc:meta])*
        $name:ident $(<$generic:ident: $bound:path>)?
        ($at:pat, $x:tt: $x_type:ty, $y:tt: $y_type:ty, $z:tt: $z_type:ty) -> $output:ty $body:block
    )*) => {$(
        $(#[$doc])*
        pub struct $name $(<$generic>(PhantomData<$generic>))?;

        impl $(<$generic: $bound>)? $crate::wasm::dispatch::Action for $name $(<$generic>)? {
            type X = $x_type;
            type Y = $y_type;
            type Z = $z_type;
            type Output = $output;

            #[inline(always)]
            fn run(
                $at: &mut $crate::wasm::dispatch::Cursor,
                $x: $x_type,
                $y: $y_type,
                $z: $z_type,
            ) -> $crate::wasm::dispatch::Flow<$output> $body
        }
    )*};
}
pub(crate) use actions;

/// An action whose result can decide a branch.
pub trait Test: super::Action<Z = (), Output = u32> {}

impl<A: super::Action<Z = (), Output = u32>> Test for A {}

actions! {
    Move<T: Datum>(_, value: T, _: (), _: ()) -> T {
        Ok(value)
    }

    /// Moves `z` slots down from `x` to `y`.
    MoveMany(at, _: (), _: (), _: ()) -> () {
        let Fields { x: [from, _], y: [to, _], z: count, .. } = *at.fields();
        move_slots(at, from, to, count);
        Ok(())
    }

    /// Its bits are `x` and `y`.
    VectorConstant(at, _: (), _: (), _: ()) -> V128 {
        Ok(bytemuck::cast([at.fields().x, at.fields().y]))
    }

    Select<T: Datum>(_, first: T, second: T, condition: u32) -> T {
        Ok(std::hint::select_unpredictable(condition != 0, first, second))
    }

    GlobalGet<T: Datum>(at, _: (), _: (), _: ()) -> T {
        // SAFETY: `z` is a global of the store, and any bits are a valid `T`.
        Ok(unsafe { at.context.globals.as_ptr().add(at.fields().z as usize).cast::<T>().read() })
    }

    GlobalSet<T: Datum>(at, value: T, _: (), _: ()) -> () {
        // SAFETY: `z` is a global of the store.
        unsafe { at.context.globals.as_mut_ptr().add(at.fields().z as usize).cast::<T>().write(value) };
        Ok(())
    }

    MemorySize(at, _: (), _: (), _: ()) -> u32 {
        Ok((at.context.memory.len() / PAGE) as u32)
    }

    /// `z` is the table.
    TableGet(at, index: u32, _: (), _: ()) -> u32 {
        let element = at.table(at.fields().z).get(index as usize);
        element.map_or_else(|| at.trap(Trap::Table), |&element| Ok(element))
    }

    MemoryCopy(at, to: u32, from: u32, count: u32) -> () {
        let (to, from) = (at.span(to, count)?, at.span(from, count)?);
        // SAFETY: `span` has checked the bounds.
        unsafe { to.copy_from(from, count as usize) };
        at.pause_after(count)
    }

    MemoryFill(at, to: u32, byte: u32, count: u32) -> () {
        let to = at.span(to, count)?;
        // SAFETY: `span` has checked the bounds.
        unsafe { to.write_bytes(byte as u8, count as usize) };
        at.pause_after(count)
    }

    Jump(at, _: (), _: (), _: ()) -> () {
        at.jump()
    }

    If<A: Test>(at, x: A::X, y: A::Y, _: ()) -> () {
        if A::run(at, x, y, ())? != 0 { at.jump() } else { Ok(()) }
    }

    Unless<A: Test>(at, x: A::X, y: A::Y, _: ()) -> () {
        if A::run(at, x, y, ())? == 0 { at.jump() } else { Ok(()) }
    }

    /// A [`Jump`] for each of its `z` cases follows it, and one for the default.
    Switch(at, case: u32, _: (), _: ()) -> () {
        at.registers.cell = at.registers.cell.wrapping_add(1 + case.min(at.fields().z) as usize);
        at.jump()
    }

    Unreachable(at, _: (), _: (), _: ()) -> () {
        at.trap(Trap::Unreachable)
    }

    /// The upper half of `x` is the offset of the instruction that starts here.
    Mark(at, _: (), _: (), _: ()) -> () {
        if at.context.free_marks == 0 || at.context.breakpoints.get(at.fields().x[1] as usize) == Some(&true) {
            return at.stop(Why::Mark);
        }
        at.context.free_marks -= 1;
        Ok(())
    }
}

macro_rules! stops {
    ($($name:ident)*) => { actions! {$(
        $name(at, _: (), _: (), _: ()) -> () {
            at.stop(Why::$name)
        }
    )*} };
}

stops!(Service Host Bridge Finish);

/// `to` is not above `from`.
#[inline(always)]
pub(super) fn move_slots(at: &Cursor, from: u32, to: u32, count: u32) {
    for offset in (0..count).map(|index| index * SLOT) {
        // SAFETY: both are in the frame. It is volatile lest a few moves become a call.
        unsafe { at.slot::<Slot>(to + offset).write_volatile(at.slot::<Slot>(from + offset).read()) };
    }
}
