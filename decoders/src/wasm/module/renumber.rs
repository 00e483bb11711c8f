//! Every use of an index, for those who add or remove the parts of a module.

use super::*;
use crate::wasm::{Space, instructions};

impl Function {
    pub fn decoded(&self) -> Vec<Instruction> {
        instructions(&self.code).map(|(_, instruction)| instruction).collect()
    }

    /// Code in which no index changes keeps its bytes.
    pub fn each_index(&mut self, mut visit: impl FnMut(Space, &mut u32)) {
        let before = self.decoded();
        let mut after = before.clone();
        after.iter_mut().for_each(|instruction| instruction.each_index(&mut visit));
        if after != before {
            self.code = Instruction::encode_all(&after);
        }
    }
}

impl Module {
    /// Lets `visit` see and change each use of an index in `space`.
    pub fn each_index(&mut self, space: Space, mut visit: impl FnMut(&mut u32)) {
        let mut visit = |found: Space, index: &mut u32| {
            if found == space {
                visit(index);
            }
        };
        for import in &mut self.imports {
            if let ImportType::Function(signature) = &mut import.ty {
                visit(Space::Signature, signature);
            }
        }
        for function in &mut self.functions {
            visit(Space::Signature, &mut function.signature);
            function.each_index(&mut visit);
        }
        for Export { kind, index, .. } in &mut self.exports {
            visit([Space::Function, Space::Table, Space::Only, Space::Global][*kind as usize], index);
        }
        self.start.iter_mut().for_each(|start| visit(Space::Function, start));
        self.globals.iter_mut().for_each(|global| global.initial.each_index(&mut visit));
        self.elements.iter_mut().flat_map(|element| &mut element.items).for_each(|item| item.each_index(&mut visit));
        let elements = self.elements.iter_mut().map(|element| (Space::Table, &mut element.mode));
        for (space, mode) in elements.chain(self.data.iter_mut().map(|data| (Space::Only, &mut data.mode))) {
            if let Mode::Active { target, offset } = mode {
                visit(space, target);
                offset.each_index(&mut visit);
            }
        }
    }
}
