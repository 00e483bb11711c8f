//! `peers smith`: the oracle's half of a plain WebAssembly harness, which builds a module for each run.

use anyhow::Result;
use arbitrary::Unstructured;
use wasmi::{Config, Engine, Instance, Module, Store, Val};

use crate::clock::{parse_seconds, repeat_for};
use crate::rng::Rng;

/// Enough for any module of this size that ends.
const FUEL: u64 = 1000;

#[derive(clap::Args)]
pub struct Args {
    /// The most instructions in a module's one function.
    #[arg(long, default_value_t = 48)]
    length: usize,
    #[arg(long, default_value = "2", value_parser = parse_seconds)]
    seconds: f64,
}

pub fn main(args: &Args) -> Result<serde_json::Value> {
    let (mut rng, mut called) = (Rng(1), 0_u64);
    let (modules, seconds) = repeat_for(args.seconds, || {
        let entropy: Vec<_> = (0..128).flat_map(|_| rng.next().to_le_bytes()).collect();
        let binary = wasm_smith::Module::new(shape(args.length), &mut Unstructured::new(&entropy))?.to_bytes();
        let engine = Engine::new(Config::default().consume_fuel(true));
        let (module, mut store) = (Module::new(&engine, &binary)?, Store::new(&engine, ()));
        store.set_fuel(FUEL)?;
        // A segment that does not fit is an outcome too.
        if let Ok(instance) = Instance::new(&mut store, &module, &[])
            && let Some(function) = instance.exports(&store).find_map(|export| export.into_func())
        {
            let ty = function.ty(&store);
            let [arguments, mut results] = [ty.params(), ty.results()]
                .map(|types| Vec::from_iter(types.iter().map(|&ty| Val::default_for_ty(ty))));
            _ = std::hint::black_box(function.call(&mut store, &arguments, &mut results));
            called += 1;
        }
        Ok(())
    })?;
    Ok(
        serde_json::json!({"modules": modules, "calls": called, "cases_per_cpu_second": (modules as f64 / seconds).round()}),
    )
}

/// As small as the modules of `isadiff fuzz`, and with the features that wasmi has by default.
fn shape(max_instructions: usize) -> wasm_smith::Config {
    wasm_smith::Config {
        max_instructions,
        min_types: 1,
        max_types: 4,
        min_funcs: 1,
        max_funcs: 1,
        max_imports: 0,
        max_globals: 4,
        max_data_segments: 2,
        max_element_segments: 2,
        max_memory32_bytes: 1 << 16,
        max_table_elements: 8,
        export_everything: true,
        allow_start_export: false,
        disallow_traps: false,
        custom_page_sizes_enabled: false,
        exceptions_enabled: false,
        gc_enabled: false,
        memory64_enabled: false,
        relaxed_simd_enabled: false,
        simd_enabled: false,
        threads_enabled: false,
        wide_arithmetic_enabled: false,
        ..Default::default()
    }
}
