//! A `.wast` script, which every engine's test suite reads.

use std::fmt::Write;

use anyhow::Result;
use corpus::Case;
use corpus::case::Patience;
use corpus::wasm::{Call, Calls, Runner, Setup};
use decoders::wasm::{Export, Instruction, Kind, Module, Type, Value};
use emu::wasm::Stop;

use super::Reproducer;
use crate::OracleName;

pub fn script(case: &Case<Setup>, oracle: &OracleName) -> Result<Reproducer> {
    let calls = match &case.setup {
        Setup::Calls(calls) => calls,
        Setup::Encoding(bytes) => return Ok(encoding(bytes)),
    };
    let (Calls { module, calls, .. }, expect) = (calls, &case.expect);
    let mut exposed = Module::clone(module);
    let global = |&(index, _): &(u32, Value)| Export { name: format!("global {index}"), kind: Kind::Global, index };
    exposed.exports.extend(expect.globals.iter().map(global));
    exposed.exports.extend(module.memory.map(|_| Export { name: "its memory".into(), kind: Kind::Memory, index: 0 }));
    let mut text = format!("{exposed}\n(register \"case\")\n");

    for call @ Call { export, arguments } in calls {
        let invoke = format!("(invoke \"{}\"{})", export.escape_default(), constants(arguments));
        match Runner::new(module, Patience::BRIEF)?.call(call) {
            Stop::Trap(trap) => writeln!(text, "(assert_trap {invoke} \"{trap}\")")?,
            _ if let Some(results) = &expect.results => {
                writeln!(text, "(assert_return {invoke}{})", constants(results))?
            }
            _ => writeln!(text, "{invoke}")?,
        }
    }
    for &(index, value) in &expect.globals {
        writeln!(text, "(assert_return (get \"global {index}\"){})", constants(&[value]))?;
    }
    if let Some(memory) = module.memory.filter(|_| !expect.memory.is_empty()) {
        let limits = if memory.is_shared { "0 65536 shared" } else { "0" };
        writeln!(text, "(module (import \"case\" \"its memory\" (memory {limits}))")?;
        writeln!(text, "  (func (export \"byte\") (param i32) (result i32) (i32.load8_u (local.get 0))))")?;
        for (address, byte) in expect.memory.iter().flat_map(|(start, bytes)| (*start..).zip(bytes)) {
            writeln!(text, "(assert_return (invoke \"byte\" (i32.const {address:#x})) (i32.const {byte:#x}))")?;
        }
    }
    let engine = if matches!(oracle, OracleName::Command(_)) { "ENGINE" } else { oracle.kind() };
    Ok(Reproducer {
        extension: "wast",
        text,
        command: format!("{engine} wast"),
        needs: "the engine's runner of scripts",
    })
}

fn constants(values: &[Value]) -> String {
    let constant = |value: &Value| match (value.ty, value.bits) {
        (Type::ExternRef, 1..) => format!(" (ref.extern {})", value.bits - 1),
        (Type::FuncRef, 1..) => " (ref.func)".into(),
        _ => format!(" ({})", Instruction::constant(*value)),
    };
    values.iter().map(constant).collect()
}

fn encoding(bytes: &[u8]) -> Reproducer {
    let text = format!(
        "fn main() {{\n    let bytes = wasmparser::BinaryReader::new(&{bytes:?}, 0);\n    \
         println!(\"{{:?}}\", wasmparser::OperatorsReader::new(bytes).read());\n}}\n"
    );
    Reproducer {
        extension: "rs",
        text,
        command: "rust-script --dep wasmparser".into(),
        needs: "the crate `wasmparser`",
    }
}
