//! Wasmtime, with the Cranelift compiler.

use corpus::wasm::End;
use wasmtime::{Config, Engine, Error, Extern, ExternRef, Global, Instance, Module, Store, Trap, Val, ValType};

use super::embedded::{Embedded, MEMORY, global_name};

pub struct Wasmtime {
    store: Store<()>,
    instance: Instance,
    memory: Option<Extern>,
    /// Each with its first value.
    globals: Vec<(Global, Val)>,
}

impl Embedded for Wasmtime {
    type Engine = Engine;
    type Module = Module;

    fn engine() -> anyhow::Result<Engine> {
        let mut config = Config::new();
        // An image of memory would need a file, which a confined process cannot make.
        config.shared_memory(true).memory_init_cow(false).wasm_backtrace_max_frames(None).native_unwind_info(false);
        Engine::new(&config).map_err(|error| anyhow::anyhow!("{error:#}"))
    }

    fn compile(engine: &Engine, binary: &[u8]) -> Result<Module, End> {
        Module::from_binary(engine, binary).map_err(end)
    }

    fn instantiate(module: &Module, globals: u32) -> Result<Self, End> {
        let mut store = Store::new(module.engine(), ());
        let instance = Instance::new(&mut store, module, &[]).map_err(end)?;
        let first = |index| {
            instance
                .get_global(&mut store, &global_name(index))
                .map(|global| (global, rooted(global.get(&mut store), &mut store)))
        };
        let globals = (0..globals).filter_map(first).collect();
        Ok(Self { memory: instance.get_export(&mut store, MEMORY), store, instance, globals })
    }

    fn call(&mut self, export: &str, arguments: &[u128]) -> End {
        let mut call = || {
            let function =
                self.instance.get_func(&mut self.store, export).ok_or_else(|| Error::msg("it has lost the export"))?;
            let ty = function.ty(&self.store);
            let arguments = ty.params().zip(arguments).map(|(ty, &bits)| value(&mut self.store, &ty, bits));
            let (arguments, mut results) =
                (arguments.collect::<Result<Vec<_>, _>>()?, vec![Val::I32(0); ty.results().len()]);
            function.call(&mut self.store, &arguments, &mut results)?;
            Val::ensure_all_rooted(&mut self.store, &mut results)?;
            Ok(End::Returned(results.iter().map(|result| bits(*result, &self.store)).collect()))
        };
        call().unwrap_or_else(end)
    }

    fn globals(&mut self) -> Vec<u128> {
        self.globals
            .iter()
            .map(|(global, _)| bits(rooted(global.get(&mut self.store), &mut self.store), &self.store))
            .collect()
    }

    fn reset_globals(&mut self) {
        for (global, first) in &self.globals {
            if global.ty(&self.store).mutability().is_var() {
                global.set(&mut self.store, *first).expect("it has had this value");
            }
        }
    }

    fn memory(&mut self) -> &mut [u8] {
        match &self.memory {
            Some(Extern::Memory(memory)) => memory.data_mut(&mut self.store),
            // SAFETY: the bytes are in `UnsafeCell`s, there is one thread, and no code runs while `self` is borrowed.
            Some(Extern::SharedMemory(memory)) => unsafe {
                std::slice::from_raw_parts_mut(memory.data().as_ptr().cast_mut().cast(), memory.data().len())
            },
            _ => &mut [],
        }
    }
}

fn value(store: &mut Store<()>, ty: &ValType, bits: u128) -> Result<Val, Error> {
    Ok(match ty {
        ValType::I32 => Val::I32(bits as _),
        ValType::I64 => Val::I64(bits as _),
        ValType::F32 => Val::F32(bits as _),
        ValType::F64 => Val::F64(bits as _),
        ValType::V128 => Val::V128(bits.into()),
        ValType::Ref(ty) if bits == 0 => Val::null_ref(ty.heap_type()),
        ValType::Ref(_) => Val::ExternRef(Some(ExternRef::new(store, bits)?.into())),
    })
}

/// A reference that the engine hands out does not last unless it is rooted.
fn rooted(value: Val, store: &mut Store<()>) -> Val {
    value.to_rooted(store).expect("it has just been read")
}

/// A reference must be rooted.
fn bits(value: Val, store: &Store<()>) -> u128 {
    match value {
        Val::I32(value) => value.cast_unsigned().into(),
        Val::I64(value) => value.cast_unsigned().into(),
        Val::F32(bits) => bits.into(),
        Val::F64(bits) => bits.into(),
        Val::V128(value) => value.as_u128(),
        Val::FuncRef(function) => function.is_some().into(),
        Val::ExternRef(Some(object)) => *object
            .unwrap_rooted()
            .data(store)
            .ok()
            .flatten()
            .and_then(|data| data.downcast_ref())
            .expect("`value` made it"),
        _ => 0,
    }
}

fn end(error: Error) -> End {
    use Trap::*;
    End::trap(match error.downcast_ref() {
        Some(UnreachableCodeReached | IndirectCallToNull | BadSignature | AtomicWaitNonSharedMemory) => {
            emu::Trap::Illegal
        }
        Some(IntegerDivisionByZero | IntegerOverflow | BadConversionToInteger) => emu::Trap::Arithmetic,
        Some(MemoryOutOfBounds | TableOutOfBounds) => emu::Trap::Memory,
        Some(HeapMisaligned) => emu::Trap::Misaligned,
        Some(StackOverflow) => return End::Exhausted,
        _ => return End::Refused(format!("{error:#}")),
    })
}
