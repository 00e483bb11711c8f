//! The instructions that are rare or that change the shape of the store. Handlers leave them to this.

use decoders::wasm::{Instruction, op};

use super::{MAX_ELEMENTS, Store, Table};
use crate::wasm::memory::span;
use crate::wasm::{Memory, Stop, Trap};

/// What a `grow` gives that cannot be done.
const REFUSED: u32 = u32::MAX;

impl Store {
    /// `operands` start with those of the instruction. The result is zero where it has none.
    pub(super) fn serve(&mut self, instance: u32, instruction: &Instruction, operands: [u64; 3]) -> Result<u64, Stop> {
        match instruction.op.row().extension {
            "atomics" if instruction.op != op::AtomicFence => {
                super::atomic::execute(self.memory_of(instance), instruction, operands)
            }
            _ => self
                .serve_plain(instance, instruction, operands.map(|bits| bits as u32))
                .map(u64::from)
                .map_err(Stop::Trap),
        }
    }

    fn serve_plain(&mut self, instance: u32, instruction: &Instruction, operands: [u32; 3]) -> Result<u32, Trap> {
        let (indices @ [index, other], [a, b, c]) = (instruction.indices(), operands);
        match instruction.op {
            op::MemoryGrow => return Ok(self.memory_of(instance).grow(a).unwrap_or(REFUSED)),
            op::MemoryInit => self.init_memory(instance, index, operands)?,
            op::DataDrop => *self.instances[instance as usize].is_data_dropped(index) = true,
            op::TableSize => return Ok(self.table_of(instance, index).elements.len() as u32),
            op::TableGrow => return Ok(self.grow_table(instance, index, a, b).unwrap_or(REFUSED)),
            op::TableSet => self.elements_at(instance, index, a, 1)?[0] = b,
            op::TableFill => self.elements_at(instance, index, a, c)?.fill(b),
            op::TableInit => self.init_table(instance, indices, operands)?,
            op::TableCopy => {
                let elements = self.elements_at(instance, other, b, c)?.to_vec();
                self.elements_at(instance, index, a, c)?.copy_from_slice(&elements);
            }
            op::ElemDrop => self.instances[instance as usize].dropped[index as usize] = true,
            // With one thread, a fence has nothing to order.
            op => assert_eq!(op, op::AtomicFence),
        }
        Ok(0)
    }

    fn memory_of(&mut self, instance: u32) -> &mut Memory {
        self.memory(super::Instance(instance)).expect("the module is valid")
    }

    fn table_of(&mut self, instance: u32, index: u32) -> &mut Table {
        &mut self.tables[self.instances[instance as usize].tables[index as usize] as usize]
    }

    fn elements_at(&mut self, instance: u32, table: u32, start: u32, count: u32) -> Result<&mut [u32], Trap> {
        self.table_of(instance, table).elements.get_mut(span(start, count)).ok_or(Trap::Table)
    }

    fn grow_table(&mut self, instance: u32, index: u32, filling: u32, count: u32) -> Option<u32> {
        let total = Some(self.elements + u64::from(count)).filter(|&total| total <= MAX_ELEMENTS)?;
        let Table { elements, ty } = self.table_of(instance, index);
        let before = elements.len() as u32;
        ty.limits
            .max
            .is_none_or(|max| before + count <= max)
            .then(|| elements.resize((before + count) as usize, filling))?;
        self.elements = total;
        Some(before)
    }

    pub(super) fn init_table(
        &mut self,
        instance: u32,
        [segment, table]: [u32; 2],
        [to, from, count]: [u32; 3],
    ) -> Result<(), Trap> {
        let instance = &self.instances[instance as usize];
        let elements = if instance.dropped[segment as usize] { &[][..] } else { &instance.elements[segment as usize] };
        let source = elements.get(span(from, count)).ok_or(Trap::Table)?;
        let table = &mut self.tables[instance.tables[table as usize] as usize];
        table.elements.get_mut(span(to, count)).ok_or(Trap::Table)?.copy_from_slice(source);
        Ok(())
    }

    pub(super) fn init_memory(&mut self, instance: u32, segment: u32, [to, from, count]: [u32; 3]) -> Result<(), Trap> {
        let instance = &mut self.instances[instance as usize];
        let bytes =
            if *instance.is_data_dropped(segment) { &[][..] } else { &instance.module.data[segment as usize].bytes };
        let source = bytes.get(span(from, count)).ok_or(Trap::Memory)?;
        let memory = &mut self.memories[instance.memory.expect("the module is valid") as usize];
        memory.bytes_mut().get_mut(span(to, count)).ok_or(Trap::Memory)?.copy_from_slice(source);
        Ok(())
    }
}
