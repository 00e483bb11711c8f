//! Passes over code.

use std::collections::BTreeMap;

use decoders::wasm::{
    BlockType, Export, Function, Immediate, Instruction, Kind, Module, Signature, Space, Type, Valid, Value,
    instructions, op,
};
use emu::wasm::Step;

use super::Shrinker;
use crate::wasm::{Call, Calls};

/// The longest run of instructions that is tried at every position.
const MAX_RUN: usize = 24;

/// Adds a function that does only what `step` did, and gives the call to it. Operands whose bit is set in `constants`
/// are constants, and the others arguments. `None` for control, and for what only moves a value.
fn alone(module: &mut Module, step: &Step, constants: u8) -> Option<Call> {
    let (op, mut code, mut arguments) = (step.instruction.op, Vec::new(), Vec::new());
    let output = op
        .row()
        .types
        .map(|(_, output)| output)
        .or(matches!(op, op::Select | op::TypedSelect).then(|| step.output.map(|it| it.ty)))?;
    for (position, &input) in step.inputs.iter().enumerate() {
        (input.ty != Type::FuncRef).then_some(())?;
        if constants >> position & 1 == 1 {
            code.push(Instruction::constant(input));
        } else {
            code.push(Instruction::indexed(op::LocalGet, arguments.len() as u32));
            arguments.push(input);
        }
    }
    code.extend([step.instruction.clone(), op::End.into()]);
    let params = arguments.iter().map(|argument| argument.ty).collect();
    let signature = module.intern(Signature { params, results: output.into_iter().collect() });
    let (index, export) = (module.functions.len() as u32, format!("{}#{}", op.row().mnemonic, module.functions.len()));
    module.functions.push(Function { signature, locals: Vec::new(), code: Instruction::encode_all(&code), offset: 0 });
    module.exports.push(Export { name: export.clone(), kind: Kind::Function, index });
    Some(Call { export, arguments })
}

/// The module of `calls` with a call for each of `steps` that can stand alone, and for each call its step.
pub fn isolated<'a>(calls: &Calls, steps: &'a [Step]) -> Option<(Calls, Vec<&'a Step>)> {
    let (mut module, mut made, mut origins) = (Module::clone(&calls.module), Vec::new(), Vec::<&Step>::new());
    // Engines have other code for constant operands.
    for constants in [0, 2, 1, 7] {
        for (position, step) in steps
            .iter()
            .enumerate()
            .filter(|(_, step)| constants == 0 || step.inputs.len() > usize::from(constants != 7))
        {
            if !steps[..position].iter().any(|it| (&it.instruction, &it.inputs) == (&step.instruction, &step.inputs))
                && let Some(call) = alone(&mut module, step, constants)
            {
                made.push(call);
                origins.push(step);
            }
        }
    }
    Some((Calls::new(module.encode(), made).ok()?, origins))
}

fn rewrite(module: &mut Module, function: usize, edit: impl FnOnce(&mut Vec<Instruction>) -> Option<()>) -> Option<()> {
    let mut code = module.functions[function].decoded();
    edit(&mut code)?;
    module.functions[function].code = Instruction::encode_all(&code);
    Some(())
}

fn length(calls: &Calls, function: usize) -> usize {
    instructions(&calls.module.functions[function].code).count() - 1
}

/// For each instruction of a function that gave a value, the last that it gave.
fn values(calls: &Calls, steps: &[Step], function: usize) -> BTreeMap<usize, Value> {
    let Function { code, offset, .. } = &calls.module.functions[function];
    let by_offset: BTreeMap<_, _> = steps.iter().filter_map(|step| Some((step.offset, step.output?))).collect();
    instructions(code)
        .enumerate()
        .filter_map(|(position, (at, _))| Some((position, *by_offset.get(&(offset + at))?)))
        .collect()
}

/// Calls a function that the export calls, with the arguments that it read.
pub fn call_directly(shrinker: &mut Shrinker<Calls>) {
    let steps = shrinker.steps();
    for function in 0..shrinker.best.module.functions.len() as u32 {
        let is_done = shrinker.edit(|module, call| {
            let read = |(index, &ty): (usize, &Type)| {
                let wanted = Instruction::indexed(op::LocalGet, index as u32);
                let found = steps.iter().find(|step| step.function == function && step.instruction == wanted);
                found.and_then(|step| step.output).filter(|_| ty != Type::FuncRef).unwrap_or(Value::new(ty, 0))
            };
            call.arguments = module.signature_of(function).params.iter().enumerate().map(read).collect();
            module.exports.iter_mut().find(|export| export.name == call.export)?.index = function;
            super::parts::prune(module, call);
            Some(())
        });
        if is_done {
            return;
        }
    }
}

/// Makes the export return the value of one of its instructions, and do nothing after it, or nothing else at all.
pub fn end_early(shrinker: &mut Shrinker<Calls>) {
    let best = &shrinker.best;
    let function = best.module.export(&best.calls[0].export, Kind::Function).expect("a call is to an export") as usize;
    for (last, value) in values(best, &shrinker.steps(), function) {
        let mut cut = |(first, is_tested): (Option<usize>, bool)| {
            shrinker.edit(|module, call| {
                let params = module.signature_of(function as u32).params.clone();
                module.functions[function].signature = module.intern(Signature { params, results: vec![value.ty] });
                rewrite(module, function, |code| {
                    (!is_tested || matches!(code.get(last + 1)?.op, op::If | op::BrIf)).then_some(())?;
                    *code = code[first.unwrap_or(0)..=last].to_vec();
                    code.extend(is_tested.then(plain_test).into_iter().flatten());
                    let open = code.iter().map(nesting).sum::<isize>().try_into().ok()?;
                    code.extend(first.is_none().then_some(op::Return.into()));
                    code.extend(std::iter::repeat_n([op::End.into(), op::Unreachable.into()], open).flatten());
                    code.push(op::End.into());
                    Some(())
                })?;
                Valid::accepts(&module.encode()).then(|| super::parts::prune(module, call))
            })
        };
        let firsts = (last.saturating_sub(MAX_RUN)..=last).rev().map(Some).chain([None]);
        if firsts.flat_map(|first| [(first, false), (first, true)]).any(&mut cut) {
            return;
        }
    }
}

/// Shows which way a condition has gone, where the fault needs a branch.
fn plain_test() -> [Instruction; 5] {
    let [yes, no] = [1, 0].map(|value| Instruction::constant(Value::i32(value)));
    let opening = Instruction { op: op::If, immediate: Immediate::Block(BlockType::Result(Type::I32)) };
    [opening, yes, op::Else.into(), no, op::End.into()]
}

fn nesting(instruction: &Instruction) -> isize {
    match instruction.op {
        op::Block | op::Loop | op::If => 1,
        op::End => -1,
        _ => 0,
    }
}

/// Replaces runs of instructions by the value that they gave, or by zero.
pub fn fold(shrinker: &mut Shrinker<Calls>, function: usize) {
    let (known, mut end) = (values(&shrinker.best, &shrinker.steps(), function), length(&shrinker.best, function));
    while end > 0 {
        // A block or a call has no value of its own, but the next instruction may show it.
        let zeros = Type::ALL.map(|ty| Value::new(ty, 0));
        let choices = known.get(&(end - 1)).map_or(&zeros[..], std::slice::from_ref);
        let folded = (end.saturating_sub(MAX_RUN)..end).find(|&start| {
            choices.iter().any(|&value| {
                shrinker.edit(|module, _| {
                    rewrite(module, function, |code| {
                        let removed = code.splice(start..end, [Instruction::constant(value)]);
                        (removed.map(|it| nesting(&it)).sum::<isize>() == 0).then_some(())
                    })
                })
            })
        });
        end = folded.unwrap_or(end - 1);
    }
}

pub fn drop_instructions(shrinker: &mut Shrinker<Calls>, function: usize) {
    let mut end = length(&shrinker.best, function);
    while end > 0 {
        let code = shrinker.best.module.functions[function].decoded();
        let mut depth = 0;
        // Whole blocks may be longer than other runs.
        let starts = (0..end).rev().filter(|&start| {
            depth += nesting(&code[start]);
            depth == 0
        });
        let starts: Vec<_> = starts.take(MAX_RUN).collect();
        let dropped = starts.into_iter().rev().find(|&start| {
            [None, Some(op::Drop)].into_iter().any(|filler| {
                shrinker.edit(|module, _| {
                    rewrite(module, function, |code| code.splice(start..end, filler.map(Into::into)).next().map(drop))
                })
            })
        });
        end = dropped.unwrap_or(end - 1);
    }
}

/// Replaces a block by its contents, and an `if` by one of its arms.
pub fn unwrap_blocks(shrinker: &mut Shrinker<Calls>, function: usize) {
    for start in (0..length(&shrinker.best, function)).rev() {
        [false, true].into_iter().any(|takes_else| {
            shrinker.edit(|module, _| rewrite(module, function, |code| unwrap(code, start, takes_else)))
        });
    }
}

fn unwrap(code: &mut Vec<Instruction>, start: usize, takes_else: bool) -> Option<()> {
    let opening = code.get(start).filter(|it| nesting(it) == 1 && (it.op == op::If || !takes_else))?;
    let mut contents = Vec::from_iter((opening.op == op::If).then_some(op::Drop.into()));
    let (mut depth, mut is_in_else) = (0, false);
    for (position, instruction) in code.iter().enumerate().skip(start + 1) {
        match instruction.op {
            op::End if depth == 0 => return code.splice(start..=position, contents).next().map(drop),
            op::Else if depth == 0 => is_in_else = true,
            _ if is_in_else == takes_else => {
                let mut kept = instruction.clone();
                kept.each_index(|space, label| *label -= u32::from(space == Space::Label && *label as isize > depth));
                contents.push(kept);
            }
            _ => {}
        }
        depth += nesting(instruction);
    }
    None
}
