//! Blocks, branches and calls.

use std::collections::BTreeMap;

use decoders::wasm::{BlockType, Immediate, Instruction, Op, Type, op};

use super::Lowering;
use super::stack::mover;
use crate::wasm::dispatch::actions::{Jump, MoveMany, Switch, Unreachable};
use crate::wasm::dispatch::calls::{Call, CallIndirect, Return, ReturnMany, TailCall, TailCallIndirect};
use crate::wasm::dispatch::{Cell, Draft, Family, Fields, Input, Task, with_datum};
use crate::wasm::meaning::{numeric, opposite};

#[derive(Clone, Copy)]
pub struct Frame<'a> {
    is_loop: bool,
    /// Of the stack below its parameters.
    height: usize,
    params: &'a [Type],
    results: &'a [Type],
    label: usize,
    /// Where an `if` goes that has not had its `else`.
    otherwise: Option<usize>,
}

#[derive(Clone, Copy, Default)]
pub struct Label {
    draft: usize,
    ordinal: u32,
    is_used: bool,
}

/// An instruction and its inputs.
type Condition = (Op, [Input; 3]);

impl<'a> Frame<'a> {
    pub fn of_function(results: &'a [Type]) -> Self {
        Self { is_loop: false, height: 0, params: &[], results, label: 0, otherwise: None }
    }

    /// How many values a branch to it takes along.
    fn arity(&self) -> usize {
        if self.is_loop { self.params } else { self.results }.len()
    }
}

impl<'a> Lowering<'a> {
    /// Whether the instruction is in unreachable code, and does not end it.
    pub fn skips(&mut self, op: Op) -> bool {
        match (&mut self.dead, op) {
            (None, _) | (Some(0), op::Else | op::End) => return false,
            (Some(depth), op::Block | op::Loop | op::If) => *depth += 1,
            (Some(depth), op::End) => *depth -= 1,
            _ => {}
        }
        true
    }

    pub fn control(&mut self, instruction: &Instruction) {
        let [index, table] = instruction.indices();
        match (instruction.op, &instruction.immediate) {
            (op, &Immediate::Block(ty)) => self.open(op, ty),
            (op::Else, _) => self.otherwise(),
            (op::End, _) => self.close(),
            (op::Br, _) => self.branch(index),
            (op::BrIf, _) => self.branch_if(index),
            (op::Return, _) => self.branch(self.frames.len() as u32 - 1),
            (op::Call | op::ReturnCall, _) => self.call(instruction.op, index, None),
            (op::CallIndirect | op::ReturnCallIndirect, _) => self.call(instruction.op, index, Some(table)),
            (_, Immediate::Labels(depths)) => self.switch(depths),
            _ => self.leave(Family::of::<Unreachable>(), Input::None, Fields::default()),
        }
    }

    fn open(&mut self, op: Op, ty: BlockType) {
        let (params, results): (&[_], &[_]) = match ty {
            BlockType::Empty => (&[], &[]),
            BlockType::Result(ty) => (
                &[],
                std::slice::from_ref(const { &Type::ALL }.iter().find(|&&it| it == ty).expect("they are all there")),
            ),
            BlockType::Signature(index) => {
                let signature = &self.instance.module.signatures[index as usize];
                (&signature.params, &signature.results)
            }
        };
        let condition = (op == op::If).then(|| self.condition());
        self.settle();
        let otherwise = condition.map(|condition| {
            let label = self.new_label();
            self.jump_if(condition, false, label);
            label
        });
        let (height, label) = (self.stack.len() - params.len(), self.new_label());
        self.frames.push(Frame { is_loop: op == op::Loop, height, params, results, label, otherwise });
        if op == op::Loop {
            self.arrive(label, height, params);
        }
    }

    fn otherwise(&mut self) {
        if self.dead.is_none() {
            self.branch(0);
        }
        let frame = self.frames.last_mut().expect("the module is valid");
        let (label, Frame { height, params, .. }) = (frame.otherwise.take().expect("it follows an `if`"), *frame);
        self.arrive(label, height, params);
    }

    fn close(&mut self) {
        if self.frames.len() == 1 && self.dead.is_none() {
            return self.branch(0);
        }
        let frame = self.frames.pop().expect("the module is valid");
        let label = Some(frame.label).filter(|&label| !frame.is_loop && self.labels[label].is_used);
        for label in label.into_iter().chain(frame.otherwise) {
            if self.dead.is_none() {
                self.settle();
            }
            self.arrive(label, frame.height, frame.results);
        }
    }

    /// Places a label that has these values above `height`.
    fn arrive(&mut self, label: usize, height: usize, types: &[Type]) {
        self.truncate(height);
        self.push_settled(types);
        self.place(label);
    }

    fn new_label(&mut self) -> usize {
        self.labels.push(Label::default());
        self.labels.len() - 1
    }

    fn place(&mut self, label: usize) {
        (self.labels[label].draft, self.labels[label].ordinal) = (self.drafts.len(), self.ordinal);
        (self.sealed, self.is_target, self.dead) = (self.drafts.len(), true, None);
    }

    /// Aims the last draft at a label.
    fn aim(&mut self, label: usize) {
        self.jumps.push((self.drafts.len() - 1, label));
        (self.labels[label].is_used, self.sealed) = (true, self.drafts.len());
    }

    pub fn aim_jumps(&mut self) {
        for &(position, label) in &self.jumps {
            let (Draft { fields, ordinal, .. }, label) = (&mut self.drafts[position], self.labels[label]);
            fields.z = ordinal.wrapping_sub(label.ordinal);
            fields.w = label.draft.wrapping_sub(position).wrapping_mul(size_of::<Cell>()) as u32;
        }
    }

    pub fn count_fuel(&mut self) {
        let next = self.new_label();
        self.jump(next);
        self.ordinal = 0;
        self.place(next);
    }

    fn leave(&mut self, family: &'static Family, input: Input, fields: Fields) {
        self.emit(Task::Other(family), [input], None, fields);
        self.dead = Some(0);
    }

    fn jump(&mut self, label: usize) {
        self.leave(Family::of::<Jump>(), Input::None, Fields::default());
        self.aim(label);
    }

    fn jump_if(&mut self, (op, inputs): Condition, sense: bool, label: usize) {
        let (op, sense) = opposite(op).filter(|_| !sense).map_or((op, sense), |opposite| (opposite, true));
        self.emit(Task::Branch(op, sense), inputs, None, Fields::default());
        self.aim(label);
    }

    fn condition(&mut self) -> Condition {
        match self.fresh_top().map(|draft| draft.task) {
            Some(Task::Compute(op)) if numeric::test(op).is_some() => {
                self.pop();
                (op, self.withdraw(self.drafts.len() - 1).inputs)
            }
            _ => (op::I32Ne, [self.pop(), Input::Constant(0), Input::None]),
        }
    }

    fn frame(&self, depth: u32) -> Frame<'a> {
        self.frames[self.frames.len() - 1 - depth as usize]
    }

    /// The label of a branch that has nothing to move and does not return.
    fn direct(&self, depth: u32) -> Option<usize> {
        let frame = self.frame(depth);
        (frame.label != 0 && (frame.arity() == 0 || frame.height + frame.arity() == self.stack.len()))
            .then_some(frame.label)
    }

    /// It leaves the stack as it is, if that has been settled.
    fn branch(&mut self, depth: u32) {
        let frame = self.frame(depth);
        let (count, first) = (frame.arity() as u32, self.stack.len() - frame.arity());
        let (from, to) = (self.slot(first), self.slot(frame.height));
        if count > 1 {
            self.settle();
        }
        if frame.label == 0 {
            let fields = Fields { x: [0; 2], y: [from, self.link], z: self.ordinal, w: count };
            return match frame.results {
                [] => self.leave(Family::of::<Return<()>>(), Input::None, fields),
                [ty] => self.leave(with_datum!(ty, T => Family::of::<Return<T>>()), self.input(first), fields),
                _ => self.leave(Family::of::<ReturnMany>(), Input::None, fields),
            };
        }
        if count == 1 {
            self.copy(first, to);
        } else if count > 1 && from != to {
            let fields = Fields { x: [from, 0], y: [to, 0], z: count, w: 0 };
            self.emit(Task::Clobbering(Family::of::<MoveMany>(), None), [], None, fields);
        }
        self.jump(frame.label);
    }

    fn branch_if(&mut self, depth: u32) {
        let condition = self.condition();
        if self.frame(depth).arity() > 0 {
            self.settle();
        }
        if let Some(label) = self.direct(depth) {
            return self.jump_if(condition, true, label);
        }
        let untaken = self.new_label();
        self.jump_if(condition, false, untaken);
        self.branch(depth);
        self.place(untaken);
    }

    fn switch(&mut self, depths: &[u32]) {
        let case = self.pop();
        self.settle();
        self.leave(Family::of::<Switch>(), case, Fields { z: depths.len() as u32 - 1, ..Fields::default() });
        let mut detours = BTreeMap::new();
        for &depth in depths {
            let label = self.direct(depth).unwrap_or_else(|| *detours.entry(depth).or_insert_with(|| self.new_label()));
            self.jump(label);
        }
        for (depth, label) in detours {
            self.place(label);
            self.branch(depth);
        }
    }

    /// `index` is that of a function, or with a table that of a signature.
    fn call(&mut self, op: Op, index: u32, table: Option<u32>) {
        let (instance, store) = (self.instance, self.store);
        let (input, x, signature) = match table {
            Some(table) => (self.pop(), [0, instance.tables[table as usize]], instance.signatures[index as usize]),
            None => {
                let function = instance.functions[index as usize];
                (Input::None, [function, 0], store.signature_id(function))
            }
        };
        let ty = store.signature_with_id(signature);
        let fields = Fields { x, y: [self.pass(ty.params.len()), self.link], z: self.ordinal, w: signature };
        let family = match op {
            op::Call => Family::of::<Call>(),
            op::CallIndirect => Family::of::<CallIndirect>(),
            op::ReturnCall => return self.leave(Family::of::<TailCall>(), input, fields),
            _ => return self.leave(Family::of::<TailCallIndirect>(), input, fields),
        };
        let result = if let [ty] = ty.results[..] { Some(mover(ty)) } else { None };
        self.emit(Task::Clobbering(family, result), [input], None, fields);
        self.push_settled(&ty.results);
    }
}
