//! Instantiation.

use decoders::text::quoted;
use decoders::wasm::{ImportType, Instruction, Kind, Limits, Mode, Valid, op};

use super::{Extern, Instance, Instantiated, MAX_ELEMENTS, Store, Table};
use crate::wasm::{Memory, Trap};

#[derive(Debug, thiserror::Error)]
pub enum LinkError {
    #[error("unknown import {0}")]
    Unknown(String),
    #[error("incompatible import type for {0}")]
    Incompatible(String),
    #[error("its tables are over the limit of {MAX_ELEMENTS} elements")]
    Tables,
    #[error("cannot reserve its memory: {0}")]
    Memory(#[from] std::io::Error),
    /// A segment does not fit. Those before it have been written.
    #[error(transparent)]
    Trap(#[from] Trap),
}

impl Store {
    /// `imports` are in the module's order, with `None` for one that was not found. The start function is not run.
    pub fn instantiate(&mut self, module: &Valid, imports: &[Option<Extern>]) -> Result<Instance, LinkError> {
        let (id, mut instance) = (self.instances.len() as u32, self.import(module, imports)?);
        let elements = self.elements + module.tables.iter().map(|table| u64::from(table.limits.min)).sum::<u64>();
        (elements <= MAX_ELEMENTS).ok_or(LinkError::Tables)?;
        if let Some(ty) = module.memory {
            instance.memory = Some(self.memories.len() as u32);
            self.memories.push(Memory::new(ty)?);
        }
        for (function, position) in module.functions.iter().zip(0..) {
            let signature = instance.signatures[function.signature as usize];
            instance.functions.push(self.add_function(signature, Some((id, position))));
        }
        self.elements = elements;
        for &ty in &module.tables {
            instance.tables.push(self.tables.len() as u32);
            self.tables.push(Table { elements: vec![0; ty.limits.min as usize], ty });
        }
        for global in &module.globals {
            instance.globals.push(self.globals.len() as u32);
            self.globals.push(self.evaluate(&instance, &global.initial));
            self.global_types.push(global.ty);
        }
        let references = |items: &[_]| items.iter().map(|item| self.evaluate(&instance, item) as u32).collect();
        instance.elements = module.elements.iter().map(|element| references(&element.items)).collect();
        self.instances.push(instance);
        self.write_segments(id, module)?;
        Ok(Instance(id))
    }

    fn import(&mut self, module: &Valid, imports: &[Option<Extern>]) -> Result<Instantiated, LinkError> {
        let mut instance = Instantiated {
            module: module.clone(),
            signatures: module.signatures.iter().map(|signature| self.intern(signature)).collect(),
            functions: Vec::new(),
            tables: Vec::new(),
            globals: Vec::new(),
            memory: None,
            elements: Vec::new(),
            dropped: vec![false; module.elements.len() + module.data.len()],
        };
        let fits = |actual: Limits, wanted: Limits| {
            actual.min >= wanted.min
                && wanted.max.is_none_or(|wanted| actual.max.is_some_and(|actual| actual <= wanted))
        };
        for (position, import) in module.imports.iter().enumerate() {
            let name = || format!("{} of {}", quoted(&import.name), quoted(&import.module));
            let Extern(kind, id) =
                imports.get(position).copied().flatten().ok_or_else(|| LinkError::Unknown(name()))?;
            let matches = kind == import.ty.kind()
                && match import.ty {
                    ImportType::Function(signature) => self.signature_id(id) == instance.signatures[signature as usize],
                    ImportType::Global(wanted) => self.global_type(id) == wanted,
                    ImportType::Table(wanted) => {
                        let actual = self.table_type(id);
                        actual.element == wanted.element && fits(actual.limits, wanted.limits)
                    }
                    ImportType::Memory(wanted) => {
                        let actual = self.memories[id as usize].ty();
                        actual.is_shared == wanted.is_shared && fits(actual.limits, wanted.limits)
                    }
                };
            match kind {
                _ if !matches => return Err(LinkError::Incompatible(name())),
                Kind::Function => instance.functions.push(id),
                Kind::Table => instance.tables.push(id),
                Kind::Memory => instance.memory = Some(id),
                Kind::Global => instance.globals.push(id),
            }
        }
        Ok(instance)
    }

    fn evaluate(&self, instance: &Instantiated, constant: &Instruction) -> u128 {
        let index = constant.indices()[0] as usize;
        match constant.op {
            op::GlobalGet => self.globals[instance.globals[index] as usize],
            op::RefFunc => u128::from(instance.functions[index]) + 1,
            _ => constant.as_constant().expect("the module is valid").bits,
        }
    }

    fn write_segments(&mut self, instance: u32, module: &Valid) -> Result<(), Trap> {
        let start = |store: &Self, offset| store.evaluate(&store.instances[instance as usize], offset) as u32;
        for (element, index) in module.elements.iter().zip(0..) {
            if let Mode::Active { target, offset } = &element.mode {
                self.init_table(instance, [index, *target], [start(self, offset), 0, element.items.len() as u32])?;
            }
            self.instances[instance as usize].dropped[index as usize] = element.mode != Mode::Passive;
        }
        for (data, index) in module.data.iter().zip(0..) {
            if let Mode::Active { offset, .. } = &data.mode {
                self.init_memory(instance, index, [start(self, offset), 0, data.bytes.len() as u32])?;
                *self.instances[instance as usize].is_data_dropped(index) = true;
            }
        }
        Ok(())
    }
}
