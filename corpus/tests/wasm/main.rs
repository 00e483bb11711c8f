//! WebAssembly: the official tests, cases, the generator and the shrinker, all on our interpreter.

mod cases;
mod generator;
mod interpreter;
mod shrinker;
mod suite;

use decoders::wasm::{self, text};
use isadiff_corpus::generate::wasm::{Program, Recipe};
use isadiff_corpus::wasm::{Call, Calls, parse_value};

/// A call to `run`.
fn calls(module: &str, arguments: &[&str]) -> Calls {
    let arguments = arguments.iter().map(|argument| parse_value(argument, None).unwrap()).collect();
    Calls::new(text::assemble_module(module).unwrap(), vec![Call { export: "run".into(), arguments }]).unwrap()
}

fn recipe(only: &[&str], length: usize) -> Recipe {
    let named = only.iter().flat_map(|name| wasm::select_forms(name));
    Recipe::new(&if only.is_empty() { wasm::forms().iter().collect() } else { Vec::from_iter(named) }, 1..=length)
}

#[track_caller]
fn generated(recipe: &Recipe, index: u64, states: u64) -> Calls {
    let program = Program::generate(recipe, 1, index);
    let calls = Calls::new(program.module.encode(), (0..states).map(|state| program.call(state)).collect());
    calls.unwrap_or_else(|error| panic!("{error}, in\n{}", program.module))
}
