//! The calls that have not returned, with their locals and operands.

use decoders::wasm::{Function, Value};

use super::{Code, Instance, Instantiated, Pace, Store};
use crate::wasm::dispatch::{Cell, Link, SLOT};
use crate::wasm::lower::operand_types;

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// Its index in its module.
    pub function: u32,
    /// In the module's binary: the next instruction, or the call that has not returned.
    pub offset: usize,
    /// The function's number in the store.
    id: u32,
    /// The position of its first slot, which grows with each call.
    pub base: usize,
    /// That of the frame above it.
    end: usize,
}

/// A local or an operand of the innermost frame, or a global. Operands are counted from the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable {
    Local(u32),
    Operand(u32),
    Global(Instance, u32),
}

impl Store {
    /// The innermost first. Those of the host's functions are left out.
    pub fn frames(&self) -> impl Iterator<Item = Frame> {
        let (mut bridges, mut end) = (self.thread.bridges.iter().rev(), usize::MAX);
        let mut at = Link { call: self.thread.registers.cell, frame: self.thread.registers.frame };
        let all = std::iter::from_fn(move || {
            let (code, cell) = self.code_at(at.call)?;
            let (id, base) = (code.function, self.thread.position_of(at.frame));
            let link = self.callees[id as usize].link;
            // SAFETY: the call wrote this link, and the frame is still on the stack.
            at = unsafe { at.frame.byte_add(link as usize).cast::<Link>().read() };
            if super::run::is_bridge(at.call) {
                at = bridges.next()?.0;
            }
            let end = std::mem::replace(&mut end, base);
            Some(self.definitions[id as usize].map(|(instance, position)| {
                let Instantiated { functions, module, .. } = &self.instances[instance as usize];
                let function = (functions.len() - module.functions.len()) as u32 + position;
                Frame { function, offset: code.places[cell].0 as usize, id, base, end }
            }))
        });
        all.flatten()
    }

    /// The parameters come first.
    pub fn locals(&self, frame: &Frame) -> Vec<Value> {
        let (instance, function) = self.definition(frame.id);
        let params = instance.module.signatures[function.signature as usize].params.iter().copied();
        let others = function.locals.iter().flat_map(|&(count, ty)| std::iter::repeat_n(ty, count as usize));
        self.thread.read(frame.base, &params.chain(others).collect::<Vec<_>>())
    }

    /// From the bottom, without the arguments of a call in progress. Only at [`Pace::Stepped`] are they all in their
    /// slots, so at any other there are none.
    pub fn operands(&self, frame: &Frame) -> Vec<Value> {
        let ((instance, function), first) = (self.definition(frame.id), self.first_operand(frame));
        let mut types = operand_types(self, instance, function, frame.offset);
        types.truncate(if self.pace == Pace::Stepped { frame.end - first } else { 0 });
        self.thread.read(first, &types)
    }

    pub fn variable(&self, variable: Variable) -> Option<Value> {
        match variable {
            Variable::Local(index) => self.locals(&self.frames().next()?).get(index as usize).copied(),
            Variable::Operand(index) => self.operands(&self.frames().next()?).get(index as usize).copied(),
            Variable::Global(instance, index) => self.globals(instance).nth(index as usize),
        }
    }

    /// Changes a number between two instructions. `None` if there is no such, or it is a reference.
    pub fn assign(&mut self, variable: Variable, bits: u128) -> Option<()> {
        let is_number = |value: &Value| !value.ty.is_reference();
        let bits = Value::new(self.variable(variable).filter(is_number)?.ty, bits).bits;
        let frame = self.frames().next().filter(|_| self.thread.is_at_mark)?;
        match variable {
            Variable::Local(index) => self.thread.write(frame.base + index as usize, [bits]),
            Variable::Operand(index) => self.thread.write(self.first_operand(&frame) + index as usize, [bits]),
            Variable::Global(Instance(instance), index) => {
                self.globals[self.instances[instance as usize].globals[index as usize] as usize] = bits;
            }
        }
        Some(())
    }

    fn first_operand(&self, frame: &Frame) -> usize {
        frame.base + (self.callees[frame.id as usize].link / SLOT) as usize + 1
    }

    pub(super) fn definition(&self, function: u32) -> (&Instantiated, &Function) {
        let (instance, position) = self.definitions[function as usize].expect("it has code");
        let instance = &self.instances[instance as usize];
        (instance, &instance.module.functions[position as usize])
    }

    /// The code that has `cell`, and the cell's position there.
    pub(super) fn code_at(&self, cell: *const Cell) -> Option<(&Code, usize)> {
        let (start, code) = self.code.range(..=cell as usize).next_back()?;
        Some((code, (cell as usize - start) / size_of::<Cell>())).filter(|&(code, at)| at < code.cells.len())
    }
}
