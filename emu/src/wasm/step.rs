//! A run, one instruction at a time.

use std::fmt;
use std::ops::Range;

use decoders::wasm::{Instruction, Op, Type, Value, op};

use super::{Pace, Stop, Store};
use crate::Behaviours;

/// The state before an instruction.
pub(super) struct Position<'a> {
    pub function: u32,
    pub offset: usize,
    pub instruction: Instruction,
    pub frame: usize,
    pub stack: &'a [u128],
    /// Of the operands, from the top.
    pub types: [Option<Type>; 4],
    pub arrived: Option<Range<usize>>,
}

impl Position<'_> {
    fn operand(&self, depth: usize) -> Option<Value> {
        self.types[depth].map(|ty| Value::new(ty, self.stack[self.stack.len() - 1 - depth]))
    }
}

/// An instruction that has been executed, or has trapped.
#[derive(Clone, Debug)]
pub struct Step {
    /// Among those that its module defines.
    pub function: u32,
    /// In the module's binary.
    pub offset: usize,
    pub instruction: Instruction,
    /// What it popped and pushed, but for the values that a branch or a call only passes on.
    pub inputs: Vec<Value>,
    pub output: Option<Value>,
    pub has_trapped: bool,
    /// Positions in the one stack that has the locals and operands of all calls, before the instruction: the frame's
    /// first local, the top, and the values that a branch, a call or a return has just brought.
    pub frame: usize,
    pub height: usize,
    pub arrived: Option<Range<usize>>,
}

/// How many inputs a step has, and whether it has an output.
fn arity(op: Op) -> (usize, bool) {
    match op {
        _ if let Some((inputs, output)) = op.row().types => (inputs.len(), output.is_some()),
        op::LocalGet | op::GlobalGet | op::RefNull => (0, true),
        op::LocalTee | op::RefIsNull | op::TableGet => (1, true),
        op::TableGrow => (2, true),
        op::Select | op::TypedSelect => (3, true),
        op::LocalSet | op::GlobalSet | op::Drop | op::If | op::BrIf | op::BrTable => (1, false),
        op::CallIndirect | op::ReturnCallIndirect => (1, false),
        op::TableSet => (2, false),
        op::TableFill => (3, false),
        _ => (0, false),
    }
}

impl Step {
    /// Those that can narrow a known fault.
    pub fn behaviours(&self) -> Behaviours {
        let mnemonic = self.instruction.op.row().mnemonic;
        let has_nan = |input: &Value| {
            let lanes = |name| input.ty == Type::V128 && mnemonic.contains(name);
            let (singles, doubles) =
                (bytemuck::cast::<_, [f32; 4]>(input.bits), bytemuck::cast::<_, [f64; 2]>(input.bits));
            (input.ty == Type::F32 || lanes("f32x4")) && singles.iter().any(|lane| lane.is_nan())
                || (input.ty == Type::F64 || lanes("f64x2")) && doubles.iter().any(|lane| lane.is_nan())
        };
        let shown = [
            (Behaviours::NAN_INPUT, self.inputs.iter().any(has_nan)),
            (Behaviours::ZERO_INPUT, self.inputs.iter().any(|input| input.bits == 0)),
            (Behaviours::TRAP, self.has_trapped),
        ];
        shown.into_iter().filter_map(|(behaviour, holds)| holds.then_some(behaviour)).collect()
    }
}

impl Store {
    /// As `resume`, for no more than `limit` instructions, and shows each to `observer`.
    ///
    /// # Panics
    /// Unless the pace is [`Pace::Stepped`].
    pub fn observe(&mut self, limit: u64, mut observer: impl FnMut(&Step)) -> Stop {
        assert_eq!(self.pace(), Pace::Stepped);
        let (mut left, mut current) = (limit, None::<Step>);
        loop {
            if let Some(position) = self.position() {
                if let Some(step) = current.take() {
                    observer(&Step { output: position.operand(0).filter(|_| arity(step.instruction.op).1), ..step });
                }
                let Some(fewer) = left.checked_sub(1) else { return Stop::Limit };
                let inputs =
                    (0..arity(position.instruction.op).0).rev().filter_map(|depth| position.operand(depth)).collect();
                let Position { function, offset, instruction, frame, stack, arrived, .. } = position;
                left = fewer;
                current = Some(Step {
                    function,
                    offset,
                    instruction,
                    inputs,
                    output: None,
                    has_trapped: false,
                    frame,
                    height: stack.len(),
                    arrived,
                });
            }
            if let Some(stop) = self.advance(i64::MAX) {
                current
                    .into_iter()
                    .for_each(|step| observer(&Step { has_trapped: matches!(stop, Stop::Trap(_)), ..step }));
                return stop;
            }
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut line = format!("{:#x}  {:32}", self.offset, self.instruction.to_string());
        line.extend(self.inputs.iter().map(|input| format!(" {input}")));
        line.extend(self.output.map(|output| format!(" -> {output}")));
        f.write_str(line.trim_end())
    }
}
