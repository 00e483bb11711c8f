//! Makes a module into a WASI command that makes calls and prints their outcomes.
//!
//! It prints records of two 64-bit words, a tag and a value. Apart from moving a `v128` or a reference, it uses only a
//! few instructions of the first version of WebAssembly, so that little of an engine has to be right.

use std::fmt::Write;

use anyhow::{Result, anyhow};
use corpus::wasm::{Call, End, LINE, Outcome, State};
use decoders::wasm::{
    self, Export, Function, Import, ImportType, Instruction, Kind, Limits, Module, PAGE, Signature, Space, Type, op,
    text,
};

/// Tags. Any lower one is the address of a line of memory.
const GREETING: u64 = u64::from_le_bytes(*b"isadiff\n");
const RESULT: u64 = 1 << 32;
const GLOBAL: u64 = 2 << 32;
/// The upper half of the last value.
const UPPER: u64 = 3 << 32;
/// The last of a call, with the number of pages.
const PAGES: u64 = 4 << 32;

/// A command can neither be handed a reference nor print without a page of memory.
pub fn can_make(module: &Module, call: &Call) -> bool {
    module.memory.is_none_or(|memory| memory.limits.min > 0)
        && call.arguments.iter().all(|argument| !argument.ty.is_reference() || argument.bits == 0)
}

pub fn wrap(original: &Module, calls: &[&Call]) -> Result<Vec<u8>> {
    let mut module = original.clone();
    module.each_index(Space::Function, |index| *index += 1);
    let signature = module.intern(Signature { params: vec![Type::I32; 4], results: vec![Type::I32] });
    module.imports.push(Import {
        module: emu::wasm::wasi::MODULE.into(),
        name: "fd_write".into(),
        ty: ImportType::Function(signature),
    });
    module.memory.get_or_insert(wasm::Memory { limits: Limits { min: 1, max: None }, is_shared: false });

    let print = add(&mut module, &[Type::I64; 2], &[Type::I64; 4], PRINT)?;
    let pages = if original.memory.is_some() { "memory.size i64.extend_i32_u" } else { "i64.const 0" };
    let sweep = if original.memory.is_some() { SWEEP.replace("PRINT", &print.to_string()) } else { String::new() };
    let mut report = String::new();
    for (index, global) in original.globals.iter().enumerate() {
        report += &printed(print, GLOBAL, global.ty.content, &format!("global.get {index}"));
    }
    write!(report, "{sweep} i64.const {PAGES} {pages} call {print}")?;
    let report = add(&mut module, &[], &[Type::I32], &report)?;
    let reset = reset(original, calls.len())?;
    let reset = add(&mut module, &[], &[], &reset)?;

    let mut main = format!("i64.const {GREETING} i64.const 0 call {print}\n");
    for (position, call) in calls.iter().enumerate() {
        let function = original.export(&call.export, Kind::Function).expect("a call is to an export");
        let (results, mut code) = (&original.signature_of(function).results, String::new());
        call.arguments.iter().try_for_each(|&argument| writeln!(code, "{}", Instruction::constant(argument)))?;
        writeln!(code, "call {}", function + 1)?;
        (0..results.len()).rev().try_for_each(|local| writeln!(code, "local.set {local}"))?;
        code.extend(
            results.iter().enumerate().map(|(local, &ty)| printed(print, RESULT, ty, &format!("local.get {local}"))),
        );
        if position > 0 {
            writeln!(main, "call {reset}")?;
        }
        writeln!(main, "call {} call {report}", add(&mut module, &[], results, &code)?)?;
    }
    let main = add(&mut module, &[], &[], &main)?;
    // Other exports stay, since they permit `ref.func`.
    module.exports.iter_mut().enumerate().for_each(|(position, export)| export.name = format!("export {position}"));
    module.exports.push(Export { name: "_start".into(), kind: Kind::Function, index: main });
    module.exports.push(Export { name: "memory".into(), kind: Kind::Memory, index: 0 });
    Ok(module.encode())
}

/// Borrows the first 32 bytes of memory for the record, the vector that points to it, and the count.
const PRINT: &str = "
    (local.set 2 (i64.load (i32.const 0))) (local.set 3 (i64.load (i32.const 8)))
    (local.set 4 (i64.load (i32.const 16))) (local.set 5 (i64.load (i32.const 24)))
    (i64.store (i32.const 0) (local.get 0)) (i64.store (i32.const 8) (local.get 1))
    (i64.store (i32.const 16) (i64.const 0x10_0000_0000))
    (loop (br_if 0 (call 0 (i32.const 1) (i32.const 16) (i32.const 1) (i32.const 24))))
    (i64.store (i32.const 0) (local.get 2)) (i64.store (i32.const 8) (local.get 3))
    (i64.store (i32.const 16) (local.get 4)) (i64.store (i32.const 24) (local.get 5))";

/// Prints and clears each line that is not zero, from the last down.
const SWEEP: &str = "
    (local.set 0 (i32.mul (memory.size) (i32.const 65536)))
    (loop
      (local.set 0 (i32.add (local.get 0) (i32.const -8)))
      (block
        (br_if 0 (i64.eqz (i64.load (local.get 0))))
        (call PRINT (i64.extend_i32_u (local.get 0)) (i64.load (local.get 0)))
        (i64.store (local.get 0) (i64.const 0)))
      (br_if 0 (local.get 0)))";

/// Code that prints the value which `get` pushes.
fn printed(print: u32, tag: u64, ty: Type, get: &str) -> String {
    let word = |tag: u64, conversion: &str| format!("i64.const {tag} {get} {conversion} call {print}\n");
    match ty {
        Type::I32 => word(tag, "i64.extend_i32_u"),
        Type::I64 => word(tag, ""),
        Type::F32 => word(tag, "i32.reinterpret_f32 i64.extend_i32_u"),
        Type::F64 => word(tag, "i64.reinterpret_f64"),
        Type::V128 => word(tag, "i64x2.extract_lane 0") + &word(UPPER, "i64x2.extract_lane 1"),
        Type::FuncRef | Type::ExternRef => word(tag, "ref.is_null i64.extend_i32_u i64.eqz i64.extend_i32_u"),
    }
}

/// Code that gives a cleared memory and the globals their first values, and runs the start function again.
fn reset(module: &Module, calls: usize) -> Result<String> {
    let mut code = String::new();
    for (index, global) in module.globals.iter().enumerate().filter(|(_, global)| global.ty.is_mutable) {
        let mut initial = global.initial.clone();
        initial.each_index(|_, function| *function += 1);
        writeln!(code, "{initial} global.set {index}")?;
    }
    for data in module.data.iter().filter(|_| calls > 1) {
        let wasm::Mode::Active { offset, .. } = &data.mode else { continue };
        for (position, byte) in data.bytes.iter().enumerate() {
            writeln!(code, "{offset} i32.const {byte} i32.store8 offset={position}")?;
        }
    }
    module.start.iter().try_for_each(|start| writeln!(code, "call {}", start + 1))?;
    Ok(code)
}

fn add(module: &mut Module, params: &[Type], locals: &[Type], source: &str) -> Result<u32> {
    let mut code = text::assemble_code(source).map_err(|error| anyhow!("the harness is wrong: {}", error.message))?;
    Instruction::from(op::End).encode(&mut code);
    let signature = module.intern(Signature { params: params.into(), results: Vec::new() });
    module.functions.push(Function {
        signature,
        locals: locals.iter().map(|&ty| (1, ty)).collect(),
        code: code.into(),
        offset: 0,
    });
    Ok(module.functions.len() as u32)
}

/// The outcomes that were printed, and then a trap, in case another call was to follow. `None` if it never began.
pub fn read(output: &[u8]) -> Option<Vec<Outcome>> {
    let start = output.array_windows().position(|&word| word == GREETING.to_le_bytes())?;
    let (mut outcomes, mut results, mut state, mut last) = (Vec::new(), Vec::new(), State::default(), RESULT);
    for record in output[start..].as_chunks::<16>().0.iter().skip(1) {
        let [tag, value]: [u64; 2] = bytemuck::cast(*record);
        match tag {
            RESULT | GLOBAL | UPPER => {
                last = if tag == UPPER { last } else { tag };
                let values = if last == RESULT { &mut results } else { &mut state.globals };
                let low = values.pop_if(|_| tag == UPPER);
                values.push(low.map_or(value.into(), |low| u128::from(value) << 64 | low));
            }
            PAGES => {
                state.memory.pages = value as u32;
                state.memory.lines.reverse();
                outcomes.push(Outcome {
                    end: End::Returned(std::mem::take(&mut results)),
                    state: Some(std::mem::take(&mut state)),
                });
            }
            address @ ..RESULT => state.memory.lines.push((address as u32, value.to_le_bytes())),
            _ => break,
        }
    }
    outcomes.push(Outcome { end: End::Trapped(None), state: None });
    Some(outcomes)
}

const _: () = assert!(LINE == 8 && PAGE == 65536, "`SWEEP` has these numbers");
