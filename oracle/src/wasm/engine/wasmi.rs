//! wasmi, an interpreter.

use corpus::wasm::End;
use emu::Trap;
use wasmi::errors::{ErrorKind, InstantiationError, MemoryError};
use wasmi::{
    CompilationMode, Config, Engine, Error, ExternRef, F32, F64, Global, Instance, Memory, Module, Nullable, Store,
    TrapCode, Val, ValType,
};

use super::embedded::{Embedded, MEMORY, global_name};

pub struct Wasmi {
    store: Store<()>,
    instance: Instance,
    memory: Option<Memory>,
    /// Each with its first value.
    globals: Vec<(Global, Val)>,
}

impl Embedded for Wasmi {
    /// An engine keeps all the code that it has seen, so each module gets its own.
    type Engine = Config;
    type Module = Module;

    fn engine() -> anyhow::Result<Config> {
        Ok(Config::default().compilation_mode(CompilationMode::Eager).clone())
    }

    fn compile(config: &Config, binary: &[u8]) -> Result<Module, End> {
        Module::new(&Engine::new(config), binary).map_err(end)
    }

    fn instantiate(module: &Module, globals: u32) -> Result<Self, End> {
        let mut store = Store::new(module.engine(), ());
        let instance = Instance::new(&mut store, module, &[]).map_err(end)?;
        let globals = (0..globals).filter_map(|index| instance.get_global(&store, &global_name(index)));
        let globals = globals.map(|global| (global, global.get(&store))).collect();
        Ok(Self { memory: instance.get_memory(&store, MEMORY), store, instance, globals })
    }

    fn call(&mut self, export: &str, arguments: &[u128]) -> End {
        let Some(function) = self.instance.get_func(&self.store, export) else {
            return End::Refused("it has lost the export".into());
        };
        let ty = function.ty(&self.store);
        let arguments: Vec<_> = ty.params().iter().zip(arguments).map(|(&ty, &bits)| self.value(ty, bits)).collect();
        let mut results = vec![Val::I32(0); ty.results().len()];
        match function.call(&mut self.store, &arguments, &mut results) {
            Ok(()) => End::Returned(results.iter().map(|result| self.bits(result)).collect()),
            Err(error) => end(error),
        }
    }

    fn globals(&mut self) -> Vec<u128> {
        self.globals.iter().map(|(global, _)| self.bits(&global.get(&self.store))).collect()
    }

    fn reset_globals(&mut self) {
        // It refuses those that cannot have changed.
        self.globals.iter().for_each(|(global, first)| _ = global.set(&mut self.store, first.clone()));
    }

    fn memory(&mut self) -> &mut [u8] {
        self.memory.map_or(&mut [], |memory| memory.data_mut(&mut self.store))
    }
}

impl Wasmi {
    fn value(&mut self, ty: ValType, bits: u128) -> Val {
        match ty {
            ValType::I32 => Val::I32(bits as _),
            ValType::I64 => Val::I64(bits as _),
            ValType::F32 => Val::F32(F32::from_bits(bits as _)),
            ValType::F64 => Val::F64(F64::from_bits(bits as _)),
            ValType::V128 => Val::V128(bits.into()),
            ValType::FuncRef => Val::FuncRef(Nullable::Null),
            ValType::ExternRef if bits == 0 => Val::ExternRef(Nullable::Null),
            ValType::ExternRef => Val::ExternRef(Nullable::Val(ExternRef::new(&mut self.store, bits))),
        }
    }

    fn bits(&self, value: &Val) -> u128 {
        match value {
            Val::I32(value) => value.cast_unsigned().into(),
            Val::I64(value) => value.cast_unsigned().into(),
            Val::F32(value) => value.to_bits().into(),
            Val::F64(value) => value.to_bits().into(),
            Val::V128(value) => value.as_u128(),
            Val::FuncRef(function) => (!function.is_null()).into(),
            Val::ExternRef(object) => {
                object.val().and_then(|object| object.data(&self.store).downcast_ref()).copied().unwrap_or(0)
            }
        }
    }
}

fn end(error: Error) -> End {
    use TrapCode::*;
    End::trap(match (error.as_trap_code(), error.kind()) {
        (Some(UnreachableCodeReached | IndirectCallToNull | BadSignature), _) => Trap::Illegal,
        (Some(IntegerDivisionByZero | IntegerOverflow | BadConversionToInteger), _) => Trap::Arithmetic,
        (Some(MemoryOutOfBounds | TableOutOfBounds), _)
        | (_, ErrorKind::Memory(MemoryError::OutOfBoundsAccess))
        | (_, ErrorKind::Instantiation(InstantiationError::ElementSegmentDoesNotFit { .. })) => Trap::Memory,
        (Some(StackOverflow), _) => return End::Exhausted,
        _ => return End::Refused(error.to_string()),
    })
}
