//! From a binary to a module, through `wasmparser`.

use std::ops::Deref;
use std::sync::Arc;

use wasmparser as parser;
use wasmparser::{ConstExpr, Payload, ValType, Validator, WasmFeatures};

use super::*;
use crate::text::printable;
use crate::wasm::op;

pub const FEATURES: WasmFeatures = WasmFeatures::WASM2.union(WasmFeatures::TAIL_CALL).union(WasmFeatures::THREADS);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at offset {offset:#x}: {message}")]
pub struct Invalid {
    pub offset: u64,
    /// Safe to print.
    pub message: String,
}

impl From<parser::Error> for Invalid {
    fn from(error: parser::Error) -> Self {
        Self { offset: error.offset(), message: printable(error.message()).into() }
    }
}

/// A module that has passed validation, and so is safe to run.
#[derive(Clone, Debug)]
pub struct Valid(Arc<Module>);

impl Deref for Valid {
    type Target = Module;

    #[inline]
    fn deref(&self) -> &Module {
        &self.0
    }
}

impl Valid {
    /// The module shares the bytes of its code and data with `binary`.
    pub fn read(binary: impl Into<Bytes>) -> Result<Self, Invalid> {
        let binary = &binary.into();
        Validator::new_with_features(FEATURES).validate_all(binary).map_err(|error| explain(error, binary))?;
        Ok(Self(Arc::new(Module::parse(binary)?)))
    }

    /// As `read`, but quicker to refuse.
    pub fn accepts(binary: &[u8]) -> bool {
        Validator::new_with_features(FEATURES).validate_all(binary).is_ok()
    }
}

/// Names the later features that `binary` needs, if it does.
fn explain(error: parser::Error, binary: &[u8]) -> Invalid {
    let is_valid_with = |features| Validator::new_with_features(features).validate_all(binary).is_ok();
    let mut lacking = error.missing_wasm_feature().unwrap_or(WasmFeatures::empty()) - FEATURES;
    if lacking.is_empty() && is_valid_with(WasmFeatures::all()) {
        let later = (WasmFeatures::all() - FEATURES).iter();
        lacking = later.filter(|&feature| !is_valid_with(WasmFeatures::all() - feature)).collect();
    }
    let mut invalid = Invalid::from(error);
    match binary {
        // The last of these bytes is the layer.
        [0, b'a', b's', b'm', _, _, 1, ..] => invalid.message = "isadiff lacks the feature component-model".into(),
        _ if !MAGIC.starts_with(&binary[..binary.len().min(4)]) => {
            invalid.message = "this is no WebAssembly module".into()
        }
        _ if lacking.is_empty() => {}
        _ => {
            let names: Vec<_> = lacking.iter_names().map(|(name, _)| name.to_lowercase().replace('_', "-")).collect();
            invalid.message = format!("isadiff lacks the feature {} ({})", names.join(" and "), invalid.message);
        }
    }
    invalid
}

impl Module {
    /// Does not validate.
    pub(crate) fn parse(binary: &Bytes) -> Result<Self, Invalid> {
        let (mut module, mut bodies, mut reader) = (Self::default(), 0, parser::Parser::new(0));
        reader.set_features(FEATURES);
        for payload in reader.parse_all(binary) {
            match payload? {
                Payload::TypeSection(section) => {
                    module.signatures = all(section.into_iter_err_on_gc_types(), signature)?
                }
                Payload::ImportSection(section) => module.imports = all(section.into_imports(), import)?,
                Payload::FunctionSection(section) => {
                    module.functions = all(section, |signature| Ok(Function { signature, ..Function::default() }))?;
                }
                Payload::TableSection(section) => module.tables = all(section, |it| table(it.ty))?,
                Payload::MemorySection(section) => module.memory = all(section, |it| Ok(memory(it)))?.pop(),
                Payload::GlobalSection(section) => {
                    module.globals =
                        all(section, |it| Ok(Global { ty: global(it.ty)?, initial: constant(it.init_expr)? }))?;
                }
                Payload::ExportSection(section) => module.exports = all(section, export)?,
                Payload::StartSection { func, .. } => module.start = Some(func),
                Payload::ElementSection(section) => module.elements = all(section, element)?,
                Payload::DataSection(section) => module.data = all(section, |it| data(it, binary))?,
                Payload::CodeSectionEntry(body) => {
                    let function = module.functions.get_mut(bodies).ok_or_else(foreign)?;
                    function.locals = all(body.get_locals_reader()?, |(count, ty)| Ok((count, Type::try_from(ty)?)))?;
                    let mut code = body.get_binary_reader_for_operators()?;
                    function.offset = code.original_position() as usize;
                    function.code = binary.slice_ref(code.read_bytes(code.bytes_remaining())?);
                    bodies += 1;
                }
                _ => {}
            }
        }
        Ok(module)
    }
}

fn all<T, U>(
    items: impl IntoIterator<Item = parser::Result<T>>,
    convert: impl Fn(T) -> Result<U, Invalid>,
) -> Result<Vec<U>, Invalid> {
    items.into_iter().map(|item| convert(item?)).collect()
}

/// No valid module has such a thing.
fn foreign() -> Invalid {
    Invalid { offset: 0, message: "this is not WebAssembly 2.0".into() }
}

impl TryFrom<ValType> for Type {
    type Error = Invalid;

    fn try_from(ty: ValType) -> Result<Self, Invalid> {
        Ok(match ty {
            ValType::I32 => Self::I32,
            ValType::I64 => Self::I64,
            ValType::F32 => Self::F32,
            ValType::F64 => Self::F64,
            ValType::V128 => Self::V128,
            ValType::FUNCREF => Self::FuncRef,
            ValType::EXTERNREF => Self::ExternRef,
            ValType::Ref(_) => return Err(foreign()),
        })
    }
}

fn signature(ty: parser::FuncType) -> Result<Signature, Invalid> {
    let types = |types: &[ValType]| types.iter().map(|&ty| Type::try_from(ty)).collect::<Result<_, _>>();
    Ok(Signature { params: types(ty.params())?, results: types(ty.results())? })
}

fn import(import: parser::Import) -> Result<Import, Invalid> {
    let ty = match import.ty {
        parser::TypeRef::Func(signature) => ImportType::Function(signature),
        parser::TypeRef::Table(ty) => ImportType::Table(table(ty)?),
        parser::TypeRef::Memory(ty) => ImportType::Memory(memory(ty)),
        parser::TypeRef::Global(ty) => ImportType::Global(global(ty)?),
        _ => return Err(foreign()),
    };
    Ok(Import { module: import.module.into(), name: import.name.into(), ty })
}

fn export(export: parser::Export) -> Result<Export, Invalid> {
    let kind = match export.kind {
        parser::ExternalKind::Func => Kind::Function,
        parser::ExternalKind::Table => Kind::Table,
        parser::ExternalKind::Memory => Kind::Memory,
        parser::ExternalKind::Global => Kind::Global,
        _ => return Err(foreign()),
    };
    Ok(Export { name: export.name.into(), kind, index: export.index })
}

fn limits(min: u64, max: Option<u64>) -> Limits {
    Limits { min: min as u32, max: max.map(|max| max as u32) }
}

fn table(ty: parser::TableType) -> Result<Table, Invalid> {
    Ok(Table { element: ValType::Ref(ty.element_type).try_into()?, limits: limits(ty.initial, ty.maximum) })
}

fn memory(ty: parser::MemoryType) -> Memory {
    Memory { limits: limits(ty.initial, ty.maximum), is_shared: ty.shared }
}

fn global(ty: parser::GlobalType) -> Result<GlobalType, Invalid> {
    Ok(GlobalType { content: Type::try_from(ty.content_type)?, is_mutable: ty.mutable })
}

fn constant(expression: ConstExpr) -> Result<Instruction, Invalid> {
    let mut reader = expression.get_binary_reader();
    Instruction::decode(&mut reader.read_bytes(reader.bytes_remaining())?).map_err(|_| foreign())
}

fn element(element: parser::Element) -> Result<Element, Invalid> {
    let (ty, items) = match element.items {
        parser::ElementItems::Functions(indices) => {
            (Type::FuncRef, all(indices, |index| Ok(Instruction::indexed(op::RefFunc, index)))?)
        }
        parser::ElementItems::Expressions(ty, items) => (ValType::Ref(ty).try_into()?, all(items, constant)?),
    };
    let mode = match element.kind {
        parser::ElementKind::Passive => Mode::Passive,
        parser::ElementKind::Declared => Mode::Declared,
        parser::ElementKind::Active { table_index, offset_expr } => {
            Mode::Active { target: table_index.unwrap_or(0), offset: constant(offset_expr)? }
        }
    };
    Ok(Element { ty, items, mode })
}

fn data(data: parser::Data, binary: &Bytes) -> Result<Data, Invalid> {
    let mode = match data.kind {
        parser::DataKind::Passive => Mode::Passive,
        parser::DataKind::Active { memory_index, offset_expr } => {
            Mode::Active { target: memory_index, offset: constant(offset_expr)? }
        }
    };
    Ok(Data { bytes: binary.slice_ref(data.data), mode })
}
