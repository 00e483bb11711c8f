//! From a module to its binary.

use super::*;
use crate::wasm::codec::unsigned;
use crate::wasm::op;

impl Module {
    pub fn encode(&self) -> Vec<u8> {
        let mut out = Writer(Vec::with_capacity(512));
        out.0.extend(MAGIC.iter().chain(&1_u32.to_le_bytes()));
        out.section(1, &self.signatures, |out, signature| {
            out.byte(0x60).list(&signature.params, |out, &ty| out.byte(ty as u8));
            out.list(&signature.results, |out, &ty| out.byte(ty as u8))
        });
        out.section(2, &self.imports, Writer::import);
        out.section(3, &self.functions, |out, function| out.number(function.signature));
        out.section(4, &self.tables, Writer::table);
        out.section(5, self.memory.as_slice(), Writer::memory);
        out.section(6, &self.globals, |out, global| out.global(global.ty).constant(&global.initial));
        out.section(7, &self.exports, |out, export| {
            out.bytes(export.name.as_bytes()).byte(export.kind as u8).number(export.index)
        });
        if let Some(start) = self.start {
            out.byte(8).sized(|out| out.number(start));
        }
        out.section(9, &self.elements, Writer::element);
        if !self.data.is_empty() {
            out.byte(12).sized(|out| out.number(self.data.len() as u32));
        }
        out.section(10, &self.functions, |out, function| {
            out.sized(|out| {
                out.list(&function.locals, |out, &(count, ty)| out.number(count).byte(ty as u8)).raw(&function.code)
            })
        });
        out.section(11, &self.data, |out, data| {
            match &data.mode {
                Mode::Active { offset, .. } => out.byte(0).constant(offset),
                Mode::Passive | Mode::Declared => out.byte(1),
            }
            .bytes(&data.bytes)
        });
        out.0
    }
}

struct Writer(Vec<u8>);

impl Writer {
    fn byte(&mut self, byte: u8) -> &mut Self {
        self.raw(&[byte])
    }

    fn raw(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend_from_slice(bytes);
        self
    }

    fn number(&mut self, number: u32) -> &mut Self {
        unsigned(number, &mut self.0);
        self
    }

    fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.number(bytes.len() as u32).raw(bytes)
    }

    /// Puts their length before the bytes that `write` appends.
    fn sized(&mut self, write: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        let start = self.0.len();
        let length = write(self).0.len() - start;
        self.number(length as u32).0[start..].rotate_left(length);
        self
    }

    fn list<T>(&mut self, items: &[T], write: impl for<'a> FnMut(&'a mut Self, &T) -> &'a mut Self) -> &mut Self {
        items.iter().fold(self.number(items.len() as u32), write)
    }

    fn section<T>(&mut self, id: u8, items: &[T], write: impl for<'a> FnMut(&'a mut Self, &T) -> &'a mut Self) {
        if !items.is_empty() {
            self.byte(id).sized(|out| out.list(items, write));
        }
    }

    fn constant(&mut self, instruction: &Instruction) -> &mut Self {
        instruction.encode(&mut self.0);
        Instruction::from(op::End).encode(&mut self.0);
        self
    }

    fn limits(&mut self, Limits { min, max }: Limits, is_shared: bool) -> &mut Self {
        max.into_iter().fold(self.byte(u8::from(max.is_some()) | u8::from(is_shared) << 1).number(min), Self::number)
    }

    fn table(&mut self, table: &Table) -> &mut Self {
        self.byte(table.element as u8).limits(table.limits, false)
    }

    fn memory(&mut self, memory: &Memory) -> &mut Self {
        self.limits(memory.limits, memory.is_shared)
    }

    fn global(&mut self, ty: GlobalType) -> &mut Self {
        self.byte(ty.content as u8).byte(ty.is_mutable.into())
    }

    fn import(&mut self, import: &Import) -> &mut Self {
        self.bytes(import.module.as_bytes()).bytes(import.name.as_bytes()).byte(import.ty.kind() as u8);
        match import.ty {
            ImportType::Function(signature) => self.number(signature),
            ImportType::Table(table) => self.table(&table),
            ImportType::Memory(memory) => self.memory(&memory),
            ImportType::Global(global) => self.global(global),
        }
    }

    /// In the oldest of its eight encodings that can hold it.
    fn element(&mut self, Element { ty, items, mode }: &Element) -> &mut Self {
        let are_indices = *ty == Type::FuncRef && items.iter().all(|item| item.op == op::RefFunc);
        let (flags, kind) = if are_indices { (0, 0) } else { (4, *ty as u8) };
        match mode {
            Mode::Active { target: 0, offset } if *ty == Type::FuncRef => self.byte(flags).constant(offset),
            Mode::Passive => self.byte(flags | 1).byte(kind),
            Mode::Active { target, offset } => self.byte(flags | 2).number(*target).constant(offset).byte(kind),
            Mode::Declared => self.byte(flags | 3).byte(kind),
        };
        self.list(items, |out, item| if are_indices { out.number(item.indices()[0]) } else { out.constant(item) })
    }
}
