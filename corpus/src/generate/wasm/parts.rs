//! Memory, tables, globals and segments, each added when code first needs one.

use decoders::wasm::{
    Bytes, Data, Element, Global, GlobalType, Instruction, Limits, Memory, Mode, Module, PAGE, Table, Type, Value, op,
};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::Builder;
use super::flavour::{Flavour, WINDOW};

pub const TABLE_SIZE: u32 = 8;
/// A module keeps to about so many of each kind of part.
const MAX_PARTS: usize = 16;

fn at(target: u32, offset: u32) -> Mode {
    Mode::Active { target, offset: Instruction::constant(Value::i32(offset)) }
}

impl Builder<'_> {
    /// The index of one of `count` parts that `fits`, or else `count`, for a new one.
    fn reuse(&mut self, count: usize, fits: impl Fn(&Module, usize) -> bool) -> usize {
        let known = (0..count).filter(|&index| fits(&self.module, index)).choose(&mut self.random);
        known.filter(|_| count >= MAX_PARTS || self.chance(75)).unwrap_or(count)
    }

    fn bytes(&mut self, count: u32) -> Bytes {
        let mut vector = || {
            let flavour =
                [Flavour::Any, Flavour::Any, Flavour::Floats(32), Flavour::Floats(64)][self.random.random_range(0..4)];
            flavour.sample(Type::V128, &mut self.random).bits.to_le_bytes()
        };
        (0..count / 16).flat_map(|_| vector()).collect()
    }

    /// It always has a maximum, since an engine may refuse to grow a memory far.
    pub fn memory(&mut self, may_be_shared: bool) {
        if self.module.memory.is_some() {
            return;
        }
        let limits = Limits { min: self.pages, max: Some(self.pages + self.random.random_range(0..=2)) };
        self.module.memory = Some(Memory { limits, is_shared: may_be_shared && self.chance(50) });
        if let Some(last) = (self.pages * PAGE as u32).checked_sub(WINDOW) {
            for (start, count) in [(0, WINDOW - 16), (last, WINDOW)] {
                let bytes = self.bytes(count);
                self.module.data.push(Data { bytes, mode: at(0, start) });
            }
        }
    }

    /// An active one has been dropped by the time that code runs, so it is seldom chosen.
    pub fn data_segment(&mut self) -> u32 {
        let takes_any = self.chance(10);
        let index =
            self.reuse(self.module.data.len(), |module, index| takes_any || module.data[index].mode == Mode::Passive);
        if index == self.module.data.len() {
            let bytes = self.bytes(32).slice(..21);
            self.module.data.push(Data { bytes, mode: Mode::Passive });
        }
        index as u32
    }

    pub fn element_segment(&mut self, ty: Type) -> u32 {
        let takes_any = self.chance(10);
        let index = self.reuse(self.module.elements.len(), |module, index| {
            module.elements[index].ty == ty && (takes_any || module.elements[index].mode == Mode::Passive)
        });
        if index < self.module.elements.len() {
            return index as u32;
        }
        let mut item = || match ty == Type::FuncRef && self.chance(70) {
            true => Instruction::indexed(op::RefFunc, self.referable_function()),
            false => Instruction::constant(Value::new(ty, 0)),
        };
        let items = (0..TABLE_SIZE - 3).map(|_| item()).collect();
        self.module.elements.push(Element { ty, items, mode: Mode::Passive });
        self.module.elements.len() as u32 - 1
    }

    pub fn table(&mut self, element: Type) -> u32 {
        let index = self.reuse(self.module.tables.len(), |module, index| module.tables[index].element == element);
        if index == self.module.tables.len() {
            let limits = Limits { min: TABLE_SIZE - u32::from(self.chance(20)), max: Some(TABLE_SIZE + 2) };
            self.module.tables.push(Table { element, limits });
        }
        index as u32
    }

    /// Puts a function in a table, and says where. It may displace another.
    pub fn enter(&mut self, table: u32, function: u32) -> u32 {
        let slot = self.module.elements.len() as u32 % (TABLE_SIZE - 1);
        let items = vec![Instruction::indexed(op::RefFunc, function)];
        self.module.elements.push(Element { ty: Type::FuncRef, items, mode: at(table, slot) });
        slot
    }

    pub fn referable_function(&mut self) -> u32 {
        self.referable.choose(&mut self.random).copied().unwrap_or_else(|| self.function(&[Type::I32], 0, true).0)
    }

    pub fn global(&mut self, content: Type, must_be_mutable: bool) -> u32 {
        let index = self.reuse(self.module.globals.len(), |module, index| {
            let ty = module.globals[index].ty;
            ty.content == content && (ty.is_mutable || !must_be_mutable)
        });
        if index == self.module.globals.len() {
            let ty = GlobalType { content, is_mutable: must_be_mutable || self.chance(70) };
            let initial = Instruction::constant(Flavour::Any.sample(content, &mut self.random));
            self.module.globals.push(Global { ty, initial });
        }
        index as u32
    }

    pub fn finish(mut self) -> Module {
        if !self.referable.is_empty() {
            let items = self.referable.iter().map(|&function| Instruction::indexed(op::RefFunc, function)).collect();
            self.module.elements.push(Element { ty: Type::FuncRef, items, mode: Mode::Declared });
        }
        self.module
    }
}
