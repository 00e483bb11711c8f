//! Blocks, branches and calls.
//!
//! A function calls only those that were finished before it, and a jump back counts against a small limit.

use decoders::wasm::{BlockType, Immediate, Instruction, Op, Signature, Type, Value, op};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::Builder;
use super::flavour::Flavour;

const MAX_CALL_DEPTH: usize = 4;
/// In one call of a function.
const MAX_JUMPS_BACK: u32 = 5;

pub struct Label {
    /// What a branch to it takes along.
    pub types: Vec<Type>,
    pub is_loop: bool,
}

fn plain(types: &[Type]) -> Vec<(Type, Flavour)> {
    types.iter().map(|&ty| (ty, Flavour::Any)).collect()
}

impl Builder<'_> {
    /// Pushes `results` by way of `op`, or of something like it where it cannot give them.
    pub fn structure(&mut self, op: Op, results: &[Type], budget: usize) {
        match (op, results) {
            (op::Block | op::Loop | op::If | op::Else, _) => self.block(op, results, budget),
            (op::BrTable, _) => self.switch(results, budget),
            (op::Call | op::CallIndirect, _) if self.can_call(op) => self.call(op, results, budget),
            (op::Select | op::TypedSelect, &[ty]) if !ty.is_reference() || self.allows(op::TypedSelect) => {
                self.operands(&[(ty, Flavour::Any), (ty, Flavour::Any), (Type::I32, Flavour::Condition)], budget);
                let typed = Instruction { op: op::TypedSelect, immediate: Immediate::Type(ty) };
                self.emit(if op == op::Select && !ty.is_reference() { op.into() } else { typed });
            }
            (op::LocalTee, &[ty]) => {
                self.value(ty, Flavour::Any, budget);
                let variable = self.any_variable(ty);
                self.emit(Instruction::indexed(op, variable));
            }
            (op::GlobalGet, &[ty]) => {
                let global = self.global(ty, false);
                self.emit(Instruction::indexed(op, global));
                if budget > 0 {
                    self.transform(ty, budget);
                }
            }
            _ => self.operands(&plain(results), budget),
        }
    }

    fn open(&mut self, op: Op, params: &[Type], results: &[Type]) {
        let ty = match (params, results) {
            ([], []) => BlockType::Empty,
            ([], &[ty]) => BlockType::Result(ty),
            _ => BlockType::Signature(
                self.module.intern(Signature { params: params.to_vec(), results: results.to_vec() }),
            ),
        };
        self.emit(Instruction { op, immediate: Immediate::Block(ty) });
        self.body
            .labels
            .push(Label { types: if op == op::Loop { params } else { results }.to_vec(), is_loop: op == op::Loop });
    }

    fn close(&mut self) {
        self.body.labels.pop();
        self.emit(op::End);
    }

    fn block(&mut self, op: Op, results: &[Type], mut budget: usize) {
        let mut params = results[..self.random.random_range(0..=results.len())].to_vec();
        while params.len() < 3 && self.chance(20) {
            params.push(self.any_type());
        }
        let is_choice = matches!(op, op::If | op::Else);
        let mut operands = plain(&params);
        operands.extend(is_choice.then_some((Type::I32, Flavour::Condition)));
        let share = if operands.is_empty() { 0 } else { self.share(&mut budget, 3) };
        self.operands(&operands, share);
        self.open(if is_choice { op::If } else { op }, &params, results);
        let share = self.share(&mut budget, if op == op::Block { 1 } else { 2 });
        if op == op::Loop && self.allows(op::BrIf) {
            self.sequence(&params, &params, share);
            self.may_jump_back();
            self.emit(Instruction::indexed(op::BrIf, 0));
            self.sequence(&params, results, budget);
        } else if is_choice && (params != results || op == op::Else) {
            self.sequence(&params, results, share);
            self.emit(op::Else);
            self.sequence(&params, results, budget);
        } else {
            self.sequence(&params, results, share + budget);
        }
        if self.allows(op::BrIf) && op != op::Loop && self.chance(30) {
            self.leaf(Type::I32, Flavour::Condition);
            self.emit(Instruction::indexed(op::BrIf, 0));
            self.sequence(results, &[], 0);
            self.operands(&plain(results), 0);
        }
        self.close();
    }

    /// Overwrites a variable, at times on one path only or again and again.
    pub fn assign_within_blocks(&mut self, variable: u32, budget: usize) {
        let wrapper = [op::If, op::Block, op::Loop]
            .choose(&mut self.random)
            .copied()
            .filter(|&op| self.allows(op) && self.chance(50));
        if wrapper == Some(op::If) {
            self.leaf(Type::I32, Flavour::Condition);
        }
        wrapper.into_iter().for_each(|op| self.open(op, &[], &[]));
        if wrapper == Some(op::Block) && self.allows(op::BrIf) {
            self.leaf(Type::I32, Flavour::Condition);
            self.emit(Instruction::indexed(op::BrIf, 0));
        }
        self.value(self.body.variables[variable as usize].ty, Flavour::Any, budget);
        self.emit(Instruction::indexed(op::LocalSet, variable));
        if wrapper == Some(op::Loop) && self.allows(op::BrIf) {
            self.may_jump_back();
            self.emit(Instruction::indexed(op::BrIf, 0));
        }
        wrapper.into_iter().for_each(|_| self.close());
    }

    /// Pushes a condition that soon stays false.
    fn may_jump_back(&mut self) {
        let counter = self.body.counter.unwrap_or_else(|| self.new_variable(Type::I32, Flavour::Any, false));
        self.body.counter = Some(counter);
        let [one, limit] =
            [1, self.random.random_range(2..=MAX_JUMPS_BACK + 1)].map(|it| Instruction::constant(Value::i32(it)));
        let [get, tee] = [op::LocalGet, op::LocalTee].map(|op| Instruction::indexed(op, counter));
        self.body.code.extend([get, one, op::I32Add.into(), tee, limit, op::I32LtU.into()]);
    }

    /// Blocks in one another, and a `br_table` in the innermost.
    fn switch(&mut self, results: &[Type], mut budget: usize) {
        let cases = self.random.random_range(1..=3);
        (0..cases).for_each(|_| self.open(op::Block, &[], results));
        let share = self.share(&mut budget, 2);
        self.branch(op::BrTable, 0, false, share);
        for left in (0..cases).rev() {
            self.close();
            let share = self.share(&mut budget, left + 1).max(1);
            self.sequence(results, results, share.min(budget + usize::from(!results.is_empty())));
        }
    }

    fn label(&self, depth: u32) -> &Label {
        &self.body.labels[self.body.labels.len() - 1 - depth as usize]
    }

    /// `br` or `br_table`, with a value left under those that it takes along.
    fn branch(&mut self, op: Op, depth: u32, may_loop: bool, budget: usize) {
        let types = self.label(depth).types.clone();
        let mut operands = plain(&types);
        if self.chance(30) {
            operands.insert(0, (self.any_type(), Flavour::Any));
        }
        operands.extend((op == op::BrTable).then_some((Type::I32, Flavour::Below(4))));
        self.operands(&operands, budget);
        let alike = |&other: &u32| self.label(other).types == types && (may_loop || !self.label(other).is_loop);
        let alike: Vec<_> = (0..self.body.labels.len() as u32).filter(alike).collect();
        let count = self.random.random_range(1..=5);
        let labels = (0..count).filter_map(|_| alike.choose(&mut self.random).copied()).collect();
        self.emit(match op {
            op::BrTable => Instruction { op, immediate: Immediate::Labels(labels) },
            op::Br => Instruction::indexed(op, depth),
            _ => op.into(),
        });
    }

    /// A statement that may leave its block. Most are made conditional, so that what follows is not dead.
    pub fn departure(&mut self, op: Op, mut budget: usize) {
        let may_loop = self.body.labels.iter().any(|label| label.is_loop) && self.chance(40);
        let is_wrapped = op != op::BrIf && self.allows(op::If) && (op == op::Unreachable || self.chance(85));
        let may_loop = may_loop && (is_wrapped || op == op::BrIf);
        if is_wrapped {
            let share = self.share(&mut budget, 3);
            if may_loop {
                self.may_jump_back()
            } else {
                self.value(Type::I32, Flavour::Condition, share)
            }
            self.open(op::If, &[], &[]);
        }
        let outermost = self.body.labels.len() as u32 - 1;
        let depths: Vec<_> = (0..=outermost).filter(|&depth| may_loop || !self.label(depth).is_loop).collect();
        let depth = depths.into_iter().choose(&mut self.random).filter(|_| op != op::Return).unwrap_or(outermost);
        match op {
            op::BrIf => {
                let (types, share) = (self.label(depth).types.clone(), self.share(&mut budget, 2));
                self.operands(&plain(&types), share);
                if may_loop {
                    self.may_jump_back()
                } else {
                    self.value(Type::I32, Flavour::Condition, budget)
                }
                self.emit(Instruction::indexed(op, depth));
                self.sequence(&types, &[], 0);
            }
            op::ReturnCall | op::ReturnCallIndirect if self.can_call(op) => {
                self.call(op, &self.label(outermost).types.clone(), budget)
            }
            op::ReturnCall | op::ReturnCallIndirect => {}
            op::Unreachable => self.emit(op),
            _ => self.branch(op, depth, may_loop, budget),
        }
        if is_wrapped {
            self.close();
        }
    }

    fn can_call(&self, op: Op) -> bool {
        self.body.depth < MAX_CALL_DEPTH && (matches!(op, op::Call | op::ReturnCall) || !self.body.is_referable)
    }

    fn call(&mut self, op: Op, results: &[Type], mut budget: usize) {
        let is_indirect = matches!(op, op::CallIndirect | op::ReturnCallIndirect);
        let share = self.share(&mut budget, 2);
        let (function, mut operands) = self.function(results, share, is_indirect || self.body.is_referable);
        let mut indices = [function, 0];
        if is_indirect {
            indices = [self.module.functions[function as usize].signature, self.table(Type::FuncRef)];
            let slot = self.enter(indices[1], function);
            operands.push((Type::I32, if self.chance(85) { Flavour::Just(slot) } else { Flavour::Below(4) }));
        }
        self.operands(&operands, budget);
        self.emit(Instruction { op, immediate: Immediate::Indices(indices) });
    }
}
