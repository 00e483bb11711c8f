//! Instances and all that they own.

mod atomic;
mod frames;
mod link;
mod run;
mod service;
mod snapshot;

use std::collections::BTreeMap;
use std::io;

use decoders::wasm::{self, GlobalType, Kind, Limits, Signature, Valid, Value};
use rustc_hash::FxHashMap;

pub use self::frames::{Frame, Variable};
pub use self::link::LinkError;
use self::run::Thread;
use self::snapshot::Sharing;
pub use self::snapshot::Snapshot;
use super::Memory;
use super::dispatch::{Callee, Cell, Slot};

/// The most elements in all the tables of a store.
const MAX_ELEMENTS: u64 = 1 << 26;
/// Stands for no instance.
const NOBODY: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Fast,
    /// Each instruction can be observed, with the whole stack in its slots.
    Stepped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instance(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Func(u32);

/// What an instance exports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extern(Kind, u32);

impl From<Func> for Extern {
    fn from(Func(id): Func) -> Self {
        Self(Kind::Function, id)
    }
}

pub struct Store {
    pace: Pace,
    signatures: Vec<Signature>,
    signature_ids: FxHashMap<Signature, u32>,
    /// For each function, the instance and the position in its module. A function of the host has none.
    definitions: Vec<Option<(u32, u32)>>,
    callees: Vec<Callee>,
    /// By the address of its first cell.
    code: BTreeMap<usize, Code>,
    globals: Vec<Slot>,
    global_types: Vec<GlobalType>,
    tables: Vec<Table>,
    /// In all the tables.
    elements: u64,
    memories: Vec<Memory>,
    instances: Vec<Instantiated>,
    thread: Thread,
    saved: Saved,
    sharing: Sharing,
    /// By offset in the binary, the instructions that [`Store::run_exactly`] stops before.
    pub breakpoints: Vec<bool>,
}

/// For each index of a module, what it stands for in the store.
pub struct Instantiated {
    pub module: Valid,
    pub signatures: Vec<u32>,
    pub functions: Vec<u32>,
    pub tables: Vec<u32>,
    pub globals: Vec<u32>,
    memory: Option<u32>,
    elements: Vec<Vec<u32>>,
    /// For each element segment, and then for each data segment.
    dropped: Vec<bool>,
}

#[derive(Default)]
struct Saved {
    globals: Vec<Slot>,
    tables: Vec<Vec<u32>>,
    elements: u64,
    pages: Vec<u32>,
    dropped: Vec<Vec<bool>>,
}

impl Instantiated {
    fn is_data_dropped(&mut self, segment: u32) -> &mut bool {
        &mut self.dropped[self.elements.len() + segment as usize]
    }
}

pub struct Table {
    pub elements: Vec<u32>,
    ty: wasm::Table,
}

struct Code {
    function: u32,
    cells: Box<[Cell]>,
    /// For each cell, the offset and the ordinal of its draft.
    places: Box<[(u32, u32)]>,
}

impl Store {
    pub fn new(pace: Pace) -> io::Result<Self> {
        Ok(Self {
            pace,
            signatures: Vec::new(),
            signature_ids: FxHashMap::default(),
            definitions: Vec::new(),
            callees: Vec::new(),
            code: BTreeMap::new(),
            globals: Vec::new(),
            global_types: Vec::new(),
            tables: Vec::new(),
            elements: 0,
            memories: Vec::new(),
            instances: Vec::new(),
            thread: Thread::new()?,
            saved: Saved::default(),
            sharing: Sharing::default(),
            breakpoints: Vec::new(),
        })
    }

    pub fn pace(&self) -> Pace {
        self.pace
    }

    /// A call to it stops the run with [`Stop::Host`](super::Stop::Host).
    pub fn host_function(&mut self, signature: &Signature) -> Func {
        let signature = self.intern(signature);
        Func(self.add_function(signature, None))
    }

    pub fn export(&self, Instance(instance): Instance, name: &str) -> Option<Extern> {
        let instance = &self.instances[instance as usize];
        let export = instance.module.exports.iter().find(|export| export.name == name)?;
        let ids = match export.kind {
            Kind::Function => &instance.functions,
            Kind::Table => &instance.tables,
            Kind::Memory => instance.memory.as_slice(),
            Kind::Global => &instance.globals,
        };
        Some(Extern(export.kind, ids[export.index as usize]))
    }

    pub fn function(&self, instance: Instance, name: &str) -> Option<Func> {
        self.export(instance, name).filter(|found| found.0 == Kind::Function).map(|found| Func(found.1))
    }

    /// Whoever instantiates a module must call this next.
    pub fn start_function(&self, Instance(instance): Instance) -> Option<Func> {
        let instance = &self.instances[instance as usize];
        instance.module.start.map(|index| Func(instance.functions[index as usize]))
    }

    pub fn signature(&self, Func(function): Func) -> &Signature {
        self.signature_with_id(self.signature_id(function))
    }

    /// `None` if it is not a global.
    pub fn value(&self, Extern(kind, id): Extern) -> Option<Value> {
        (kind == Kind::Global).then(|| Value::new(self.global_type(id).content, self.globals[id as usize]))
    }

    pub fn globals(&self, Instance(instance): Instance) -> impl Iterator<Item = Value> {
        self.instances[instance as usize].globals.iter().filter_map(|&id| self.value(Extern(Kind::Global, id)))
    }

    /// Notes all that code can change, but for the bytes of memories.
    pub fn save(&mut self) {
        self.saved = self.to_saved();
    }

    fn to_saved(&self) -> Saved {
        Saved {
            globals: self.globals.clone(),
            tables: self.tables.iter().map(|table| table.elements.clone()).collect(),
            elements: self.elements,
            pages: self.memories.iter().map(|memory| memory.ty().limits.min).collect(),
            dropped: self.instances.iter().map(|instance| instance.dropped.clone()).collect(),
        }
    }

    /// Goes back to what was saved. The caller clears the pages by which a memory has grown.
    pub fn restore(&mut self) {
        let saved = std::mem::take(&mut self.saved);
        self.return_to(&saved);
        self.saved = saved;
    }

    fn return_to(&mut self, saved: &Saved) {
        self.elements = saved.elements;
        self.globals[..saved.globals.len()].copy_from_slice(&saved.globals);
        self.tables.iter_mut().zip(&saved.tables).for_each(|(table, saved)| table.elements.clone_from(saved));
        self.memories.iter_mut().zip(&saved.pages).for_each(|(memory, &pages)| memory.resize(pages));
        self.instances.iter_mut().zip(&saved.dropped).for_each(|(instance, saved)| instance.dropped.clone_from(saved));
    }

    pub fn memory(&mut self, Instance(instance): Instance) -> Option<&mut Memory> {
        Some(&mut self.memories[self.instances[instance as usize].memory? as usize])
    }

    /// Empty if it has no memory.
    pub fn bytes(&self, Instance(instance): Instance) -> &[u8] {
        self.instances[instance as usize].memory.map_or(&[], |memory| self.memories[memory as usize].bytes())
    }

    pub(super) fn signature_id(&self, function: u32) -> u32 {
        self.callees[function as usize].signature
    }

    pub(super) fn signature_with_id(&self, id: u32) -> &Signature {
        &self.signatures[id as usize]
    }

    pub(super) fn global_type(&self, global: u32) -> GlobalType {
        self.global_types[global as usize]
    }

    /// Its minimum is its present size.
    pub(super) fn table_type(&self, table: u32) -> wasm::Table {
        let Table { elements, ty } = &self.tables[table as usize];
        wasm::Table { limits: Limits { min: elements.len() as u32, ..ty.limits }, ..*ty }
    }

    /// Handlers trust a reference to a function, so none from outside may be made up.
    fn admits(&self, value: Value) -> bool {
        value.ty != wasm::Type::FuncRef || value.bits <= self.callees.len() as u128
    }

    fn intern(&mut self, signature: &Signature) -> u32 {
        *self.signature_ids.entry(signature.clone()).or_insert_with(|| {
            self.signatures.push(signature.clone());
            self.signatures.len() as u32 - 1
        })
    }

    fn add_function(&mut self, signature: u32, definition: Option<(u32, u32)>) -> u32 {
        self.definitions.push(definition);
        self.callees.push(Callee { entry: std::ptr::null(), owner: NOBODY, signature, params: 0, link: 0, frame: 0 });
        self.callees.len() as u32 - 1
    }
}
