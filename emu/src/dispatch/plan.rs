//! Lays guest code out as a trace. A trace has one entry, and runs on through untaken branches, direct jumps, calls
//! and their returns.

use std::hint::select_unpredictable;

use super::forward::Forwarded;
use super::kind::Shape;
use super::slot::Handler;
use crate::machine::{Breakpoints, Control, FlagFlow, Op, UNUSED, Writes, fetch};
use crate::{Isa, Memory};

/// The most instructions in a trace, and so the most by which a run can overshoot its fuel.
pub const MAX_TRACE: usize = 256;
/// Past this many instructions, a trace ends at the next jump.
const FOLLOW: usize = 24;
/// Past this many, it ends at the next branch. What follows may never run, and most code runs only once.
const SPECULATE: usize = 40;

pub struct Planned {
    pub pc: u64,
    pub op: Op,
    pub followed: bool,
    /// What the next instruction finds in the cursor.
    pub forwarded: Forwarded,
    /// Its position among the hot kinds, or past them all.
    kind: usize,
    /// The same, should its flags prove dead.
    lean_kind: usize,
}

/// Fills `trace` with the code from `pc`, up to `end` or a breakpoint at most, and returns the address that follows it.
/// The trace is empty if there is no instruction at `pc`, or there is a breakpoint.
pub fn plan<I: Isa>(
    memory: &mut Memory,
    mut pc: u64,
    end: Option<u64>,
    breakpoints: Option<&Breakpoints>,
    trace: &mut Vec<Planned>,
) -> u64 {
    let (start, mut returns, mut forwarded) = (pc, Vec::new(), Forwarded::NONE);
    trace.clear();
    let mut code = memory.code(pc);
    while trace.len() < MAX_TRACE && Some(pc) != end && pc.is_multiple_of(I::ALIGNMENT as u64) {
        let Ok(insn) = I::decode(code).or_else(|_| fetch::<I>(memory, pc)) else { break };
        let op = I::lower(&insn);
        if breakpoints.is_some_and(|breakpoints| breakpoints.include::<I>(pc, &insn, &op)) {
            break;
        }
        let (next, target) = (pc.wrapping_add(op.length.into()), pc.wrapping_add(op.operands.imm as u64));
        let onward = match op.control {
            Control::Jump | Control::Call if trace.len() < FOLLOW && target != start => Some(target),
            Control::Return => returns.pop(),
            _ => None,
        };
        let planned = specialise::<I>(pc, op, onward.is_some(), forwarded);
        let onward = onward.filter(|_| planned.followed);
        forwarded = planned.forwarded;
        trace.push(planned);
        pc = onward.unwrap_or(next);
        match (op.control, onward) {
            (Control::Branch, _) if trace.len() > SPECULATE => break,
            (Control::Next | Control::Branch, _) if code.len() > op.length.into() => code = &code[op.length.into()..],
            (Control::Next | Control::Branch, _) | (_, Some(_)) => code = memory.code(pc),
            (_, None) => break,
        }
        if op.control == Control::Call {
            returns.push(next);
        }
    }
    if let Some(flow) = I::FLAG_FLOW {
        drop_dead_flags(trace, flow);
    }
    for run in trace.chunk_by(|a, b| a.pc.wrapping_add(a.op.length.into()) == b.pc) {
        memory.watch_code(run[0].pc, run.iter().map(|planned| usize::from(planned.op.length)).sum());
    }
    pc
}

#[inline]
fn drop_dead_flags(trace: &mut [Planned], flow: fn(&Op) -> FlagFlow) {
    let mut live = u8::MAX;
    for planned in trace.iter_mut().rev() {
        let flow = flow(&planned.op);
        planned.kind = select_unpredictable(flow.may_write & live == 0, planned.lean_kind, planned.kind);
        live = live & !flow.replaces | flow.needs;
    }
}

/// Picks the best hot kind. A jump is followed only if a kind for that exists.
#[inline]
fn specialise<I: Isa>(pc: u64, mut op: Op, follow: bool, forwarded: Forwarded) -> Planned {
    let (dispatch, operands) = (I::dispatch(), &mut op.operands);
    let [a, b, c] = [operands.a, operands.b, operands.c].map(|word| forwarded.source::<I>(word));
    let is_jump = !matches!(op.control, Control::Next | Control::Branch);
    let (kinds, discards) =
        (dispatch.kinds(op.form, op.extra[0] & I::SIGNATURE_BITS), is_jump & (operands.d == UNUSED));
    let [kind, swapped] =
        [[a, b, c], [b, a, c]].map(|sources| kinds.find(Shape { sources, followed: follow, discards }));
    let swaps = op.commutes & (swapped < kind);
    (operands.a, operands.b) = select_unpredictable(swaps, (operands.b, operands.a), (operands.a, operands.b));
    let kind = select_unpredictable(swaps, swapped, kind);
    let sources = select_unpredictable(swaps, [b, a, c], [a, b, c]);
    let lean = Shape { sources, followed: false, discards: true };
    let lean_kind = if I::FLAG_FLOW.is_some() && !is_jump { kinds.find(lean) } else { kind };
    let shape = if is_jump && let Some(hot) = dispatch.hot.get(kind) { hot.shape } else { Shape::PLAIN };
    if shape.discards {
        op.writes = Writes::Nothing;
    }
    Planned { pc, op, followed: shape.followed, forwarded: forwarded.after(&op), kind, lean_kind }
}

/// The handler for the first of `rest`, which also runs the second where both are hot.
#[inline]
pub fn handler<I: Isa>(rest: &[Planned]) -> Handler {
    let dispatch = I::dispatch();
    let Some(first) = dispatch.hot.get(rest[0].kind) else { return dispatch.row(rest[0].op.form).fast };
    *rest.get(1).and_then(|second| first.before.get(second.kind)).unwrap_or(&first.alone)
}
