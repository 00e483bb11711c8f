//! The operands, and where each one's value is for now.

use decoders::wasm::{Type, op};

use super::Lowering;
use crate::wasm::dispatch::actions::Move;
use crate::wasm::dispatch::{Draft, Family, Fields, Input, SLOT, Task, with_datum};

/// How many operands may be out of their slots, and how many drafts are searched for one's maker. It keeps time linear.
const WINDOW: usize = 16;

#[derive(Clone, Copy)]
pub struct Operand {
    pub ty: Type,
    pub origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// At this offset.
    Local(u32),
    Constant(u64),
    /// In its slot, from which only the instruction that pops it will read it.
    Fresh,
    /// In its slot, where others may look for it too.
    Settled,
}

pub fn mover(ty: Type) -> &'static Family {
    with_datum!(ty, T => Family::of::<Move<T>>())
}

impl Lowering<'_> {
    /// The offset of the operand at this height.
    pub fn slot(&self, height: usize) -> u32 {
        self.link + SLOT * (1 + height as u32)
    }

    pub fn input(&self, height: usize) -> Input {
        match self.stack[height].origin {
            Origin::Local(local) => Input::Slot(local),
            Origin::Constant(bits) => Input::Constant(bits),
            Origin::Fresh => Input::Last(self.slot(height)),
            Origin::Settled => Input::Slot(self.slot(height)),
        }
    }

    pub fn push(&mut self, ty: Type, origin: Origin) {
        self.stack.push(Operand { ty, origin });
        self.tallest = self.tallest.max(self.stack.len());
        if self.stack.len() - self.settled > WINDOW {
            self.settle();
        }
    }

    pub fn push_settled(&mut self, types: &[Type]) {
        self.arriving = Some([self.slot(self.stack.len()) / SLOT, types.len() as u32]);
        types.iter().for_each(|&ty| self.push(ty, Origin::Settled));
    }

    pub fn pop(&mut self) -> Input {
        let input = self.input(self.stack.len() - 1);
        self.truncate(self.stack.len() - 1);
        input
    }

    pub fn truncate(&mut self, height: usize) {
        self.stack.truncate(height);
        self.settled = self.settled.min(height);
    }

    /// Pops so many operands, once they are in their slots. Gives the offset of the first.
    pub fn pass(&mut self, count: usize) -> u32 {
        let first = self.stack.len() - count;
        (first..self.stack.len()).for_each(|height| self.settle_one(height));
        self.truncate(first);
        self.slot(first)
    }

    /// Puts every operand in its slot, as it must be wherever paths part or meet.
    pub fn settle(&mut self) {
        (self.settled..self.stack.len()).for_each(|height| self.settle_one(height));
        self.settled = self.stack.len();
    }

    fn settle_one(&mut self, height: usize) {
        self.copy(height, self.slot(height));
        self.stack[height].origin = Origin::Settled;
    }

    pub fn copy(&mut self, height: usize, to: u32) {
        let input = self.input(height);
        if input.slot() != Some(to) {
            self.emit(Task::Other(mover(self.stack[height].ty)), [input], Some(to), Fields::default());
        }
    }

    /// Pops the inputs of a task and pushes its result.
    pub fn apply(&mut self, task: Task, count: usize, output: Option<Type>, fields: Fields) {
        let mut inputs = [Input::None; 3];
        inputs[..count].iter_mut().rev().for_each(|input| *input = self.pop());
        self.produce(task, inputs, output, fields);
    }

    pub fn produce(&mut self, task: Task, inputs: [Input; 3], output: Option<Type>, fields: Fields) {
        self.emit(task, inputs, output.map(|_| self.slot(self.stack.len())), fields);
        output.into_iter().for_each(|ty| self.push(ty, Origin::Fresh));
    }

    /// The last draft, if it made the top operand and can still be changed.
    pub fn fresh_top(&mut self) -> Option<&mut Draft> {
        let Input::Last(slot) = self.input(self.stack.len() - 1) else { return None };
        self.drafts[self.sealed..].last_mut().filter(|draft| draft.output == Some(slot))
    }

    /// Takes back a draft, so that a later one can do its work.
    pub fn withdraw(&mut self, position: usize) -> Draft {
        let draft = self.drafts.remove(position);
        *self.drafts.get_mut(position).map_or(&mut self.is_target, |next| &mut next.is_target) |= draft.is_target;
        draft
    }

    /// The terms of the operand at `height`, if it is a sum that can as well be made now.
    pub fn take_sum(&mut self, height: usize) -> Option<[Input; 2]> {
        let Input::Last(slot) = self.input(height) else { return None };
        let mut recent = (self.sealed..self.drafts.len()).rev().take(WINDOW);
        let position = recent.find(|&position| self.drafts[position].output == Some(slot))?;
        let Draft { task: Task::Compute(op::I32Add), inputs: [a, b, _], .. } = self.drafts[position] else {
            return None;
        };
        let spoils = |later: &Draft| {
            matches!(later.task, Task::Clobbering(..))
                || later.output.is_some() && [a.slot(), b.slot()].contains(&later.output)
        };
        (!self.drafts[position + 1..].iter().any(spoils)).then(|| {
            self.withdraw(position);
            if matches!((a, b), (Input::Constant(_), _) | (Input::Slot(_), Input::Last(_))) { [b, a] } else { [a, b] }
        })
    }

    pub fn set_local(&mut self, local: u32) {
        let top = self.stack.len() - 1;
        // Those below keep the old value.
        for height in self.settled..top {
            if self.stack[height].origin == Origin::Local(local) {
                self.settle_one(height);
            }
        }
        match self.fresh_top() {
            Some(draft) => draft.output = Some(local),
            None => self.copy(top, local),
        }
        self.truncate(top);
    }

    /// An `i32` is the low bytes of a slot or a register, so only a constant has to change.
    pub fn narrow_top(&mut self) {
        let top = self.stack.last_mut().expect("the module is valid");
        top.ty = Type::I32;
        if let Origin::Constant(bits) = &mut top.origin {
            *bits &= u64::from(u32::MAX);
        }
    }
}
