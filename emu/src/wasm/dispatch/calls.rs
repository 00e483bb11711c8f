//! The actions that call and return.
//!
//! A callee's frame starts at its arguments, and it leaves its results there. In these cells `y` is the offset of the
//! values that are passed and that of the frame's [`Link`], and `z` is the fuel.

use std::hint::cold_path;
use std::marker::PhantomData;

use super::actions::{actions, move_slots};
use super::{Callee, Cursor, Datum, Flow, Link, SLOT, Slot, Why};
use crate::wasm::Trap;

/// Locals are cleared so many at a time, so a frame needs this much room to spare.
pub const CLEARED: usize = 4;

actions! {
    /// `x` is the function.
    Call(at, _: (), _: (), _: ()) -> () {
        call(at, at.fields().x[0], false)
    }

    TailCall(at, _: (), _: (), _: ()) -> () {
        call(at, at.fields().x[0], true)
    }

    /// The upper half of `x` is the table, and `w` the signature.
    CallIndirect(at, index: u32, _: (), _: ()) -> () {
        let function = element(at, index)?;
        call(at, function, false)
    }

    TailCallIndirect(at, index: u32, _: (), _: ()) -> () {
        let function = element(at, index)?;
        call(at, function, true)
    }

    Return<T: Datum>(at, result: T, _: (), _: ()) -> () {
        let link = link(at);
        // SAFETY: a frame has at least one slot.
        unsafe { at.slot::<T>(0).write(result) };
        result.hold(&mut at.registers);
        go_back(at, link)
    }

    /// It has `w` results.
    ReturnMany(at, _: (), _: (), _: ()) -> () {
        let link = link(at);
        move_slots(at, at.fields().y[0], 0, at.fields().w);
        go_back(at, link)
    }
}

#[inline(always)]
fn callee<'a>(at: &Cursor<'_, 'a>, function: u32) -> &'a Callee {
    // SAFETY: cells and tables of functions hold only functions of the store.
    unsafe { at.context.callees.get_unchecked(function as usize) }
}

#[inline(always)]
fn element(at: &mut Cursor, index: u32) -> Flow<u32> {
    match at.table(at.fields().x[1]).get(index as usize) {
        None => at.trap(Trap::UndefinedElement),
        Some(0) => at.trap(Trap::NullElement),
        Some(&reference) if callee(at, reference - 1).signature == at.fields().w => Ok(reference - 1),
        Some(_) => at.trap(Trap::WrongSignature),
    }
}

#[inline(always)]
fn call(at: &mut Cursor, function: u32, is_tail: bool) -> Flow<()> {
    let (callee, fields) = (callee(at, function), at.fields());
    if callee.owner != at.context.instance {
        cold_path();
        at.context.wanted = function;
        return at.stop(Why::Call);
    }
    let frame = if is_tail { at.registers.frame } else { at.slot(fields.y[0]) };
    if frame as usize + callee.frame as usize > at.context.stack_end {
        return at.trap(Trap::Exhausted);
    }
    let back = if is_tail { link(at) } else { Link { call: at.registers.cell, frame: at.registers.frame } };
    if is_tail {
        move_slots(at, fields.y[0], 0, callee.params / SLOT);
    }
    at.registers.frame = frame;
    let (mut local, end) = (at.slot::<Slot>(callee.params), at.slot::<Slot>(callee.link));
    while local < end {
        // SAFETY: the callee's frame fits on the stack, with room to spare.
        unsafe { local.write_bytes(0, CLEARED) };
        local = local.wrapping_add(CLEARED);
        // Otherwise the loop becomes a call to `memset`.
        std::sync::atomic::compiler_fence(std::sync::atomic::Ordering::SeqCst);
    }
    // SAFETY: as above.
    unsafe { end.cast::<Link>().write(back) };
    at.go(callee.entry, fields.z.into())
}

#[inline(always)]
fn link(at: &Cursor) -> Link {
    // SAFETY: the call wrote it, and nothing else names its slot.
    unsafe { at.slot::<Link>(at.fields().y[1]).read() }
}

#[inline(always)]
fn go_back(at: &mut Cursor, link: Link) -> Flow<()> {
    let charge = at.fields().z;
    (at.registers.cell, at.registers.frame) = (link.call, link.frame);
    at.go(link.call.wrapping_add(1), i64::from(charge) - i64::from(at.fields().z))
}
