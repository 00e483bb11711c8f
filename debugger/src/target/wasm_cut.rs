//! Cuts the next instructions of WebAssembly into a function of their own, as far as they run straight on.
//!
//! The operands, locals and globals that they use become its parameters, and what they leave becomes its results.

use corpus::wasm::{Call, Calls, Setup};
use decoders::wasm::{Data, Export, Function, Instruction, Kind, Mode, Module, Signature, Value, op};
use emu::wasm::wasi::Process;
use emu::wasm::{Step, Variable};

use super::merged;
use super::wasm::accesses;

const EXPORT: &str = "cut";
/// A function has no more parameters or results than 1,000.
const MAX_LENGTH: u64 = 300;

/// `process` is left as it was. The cut has `most` instructions or fewer, and none at an offset in `avoided`.
pub fn cut(process: &mut Process, binary: &[u8], most: u64, avoided: &[u64]) -> Result<(Setup, u64), &'static str> {
    let (store, instance, mut steps) = (&mut process.store, process.instance, Vec::<Step>::new());
    let is_plain = |offset: usize| {
        Instruction::decode(&mut &binary[offset..]).is_ok_and(|it| is_straight(&it))
            && !avoided.contains(&(offset as u64))
    };
    let frame = store.frames().next().filter(|frame| is_plain(frame.offset));
    let frame = frame.ok_or("only computations, variables and accesses to memory can be cut")?;
    let snapshot = store.snapshot();
    while (steps.len() as u64) < most.min(MAX_LENGTH)
        && !steps.last().is_some_and(|step| step.has_trapped)
        && store.offset().is_some_and(is_plain)
    {
        store.observe(1, |step| steps.push(step.clone()));
    }
    store.revert(&snapshot);

    let operands = store.operands(&frame);
    let lowest = steps.iter().map(|step| step.height - step.inputs.len()).min().unwrap_or_default();
    let mut arguments = operands[operands.len() - (steps[0].height - lowest)..].to_vec();
    let mut stack: Vec<_> = arguments.iter().map(|argument| argument.ty).collect();
    let mut body: Vec<_> = (0..arguments.len() as u32).map(|index| Instruction::indexed(op::LocalGet, index)).collect();
    let (mut variables, mut assigned, first) = (Vec::new(), Vec::new(), arguments.len());
    for Step { instruction, inputs, output, .. } in &steps {
        stack.truncate(stack.len() - inputs.len());
        stack.extend(output.map(|output| output.ty));
        let (variable, op) = match (instruction.op, instruction.indices()[0]) {
            (op @ (op::LocalGet | op::LocalSet | op::LocalTee), index) => (Variable::Local(index), op),
            (op::GlobalGet, index) => (Variable::Global(instance, index), op::LocalGet),
            (op::GlobalSet, index) => (Variable::Global(instance, index), op::LocalSet),
            _ => {
                body.push(instruction.clone());
                continue;
            }
        };
        if !variables.contains(&variable) {
            variables.push(variable);
            arguments.extend(store.variable(variable));
        }
        let index = first + variables.iter().take_while(|&&known| known != variable).count();
        assigned.extend((op != op::LocalGet && !assigned.contains(&index)).then_some(index));
        body.push(Instruction::indexed(op, index as u32));
    }
    if arguments.iter().any(|argument| argument.ty.is_reference()) {
        return Err("it uses a reference");
    }
    body.extend(assigned.iter().map(|&index| Instruction::indexed(op::LocalGet, index as u32)));
    stack.extend(assigned.iter().map(|&index| arguments[index].ty));
    // What traps has left no result.
    body.extend(steps.iter().filter(|step| step.has_trapped).map(|_| Instruction::from(op::Unreachable)));
    let mut code = Vec::new();
    body.iter().chain([&op::End.into()]).for_each(|instruction| instruction.encode(&mut code));

    let (ranges, memory) = (merged(steps.iter().flat_map(accesses).map(|(range, _)| range), 0), store.bytes(instance));
    let data = ranges.iter().filter_map(|range| {
        let bytes = memory.get(range.start as usize..range.end as usize)?.to_vec().into();
        Some(Data {
            bytes,
            mode: Mode::Active { target: 0, offset: Instruction::constant(Value::i32(range.start as u32)) },
        })
    });
    let module = Module {
        signatures: vec![Signature { params: arguments.iter().map(|argument| argument.ty).collect(), results: stack }],
        functions: vec![Function { code: code.into(), ..Function::default() }],
        exports: vec![Export { name: EXPORT.into(), kind: Kind::Function, index: 0 }],
        data: data.collect(),
        memory: store.memory(instance).map(|memory| memory.ty()).filter(|_| !ranges.is_empty()),
        ..Module::default()
    };
    let calls = Calls::new(module.encode(), vec![Call { export: EXPORT.into(), arguments }]);
    Ok((Setup::Calls(calls.or(Err("it makes no valid function"))?), steps.len() as u64))
}

fn is_straight(Instruction { op, .. }: &Instruction) -> bool {
    let row = op.row();
    match *op {
        op::LocalGet | op::LocalSet | op::LocalTee | op::GlobalGet | op::GlobalSet => true,
        op::Drop | op::Select | op::TypedSelect | op::MemoryCopy | op::MemoryFill => true,
        _ => {
            row.types.is_some()
                && !["memory.", "table.", "ref.", "data.", "elem.", "unreachable"]
                    .iter()
                    .any(|it| row.mnemonic.starts_with(it))
        }
    }
}
