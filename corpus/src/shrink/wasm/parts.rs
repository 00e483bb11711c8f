//! Passes over all that is not code.

use std::collections::BTreeSet;

use decoders::wasm::{Data, Immediate, Instruction, Kind, Mode, Module, Space, Value};

use super::Shrinker;
use crate::wasm::{Call, Calls};

/// What the export is called in the end.
const EXPORT: &str = "run";

/// Keeps the items at the indices in `used`, and gives each index its new value.
fn keep<T>(items: &mut Vec<T>, used: BTreeSet<u32>) -> impl Fn(&mut u32) + use<T> {
    let mut index = 0..;
    items.retain(|_| index.next().is_some_and(|index| used.contains(&index)));
    let used = Vec::from_iter(used);
    move |index| *index = used.partition_point(|other| other < index) as u32
}

fn used(module: &mut Module, space: Space) -> BTreeSet<u32> {
    let mut used = BTreeSet::new();
    module.each_index(space, |index| _ = used.insert(*index));
    used
}

/// Removes the parts in `space` to which nothing refers. An active segment has an effect all the same.
fn prune_space(module: &mut Module, space: Space) {
    let mut used = used(module, space);
    let renumber: Box<dyn Fn(&mut u32)> = match space {
        Space::Function => Box::new(keep(&mut module.functions, used)),
        Space::Global => Box::new(keep(&mut module.globals, used)),
        Space::Table => Box::new(keep(&mut module.tables, used)),
        Space::Signature => Box::new(keep(&mut module.signatures, used)),
        Space::Element => {
            used.extend((0..).zip(&module.elements).filter(|(_, it)| it.mode != Mode::Passive).map(|it| it.0));
            Box::new(keep(&mut module.elements, used))
        }
        _ => {
            used.extend((0..).zip(&module.data).filter(|(_, it)| it.mode != Mode::Passive).map(|it| it.0));
            Box::new(keep(&mut module.data, used))
        }
    };
    module.each_index(space, renumber);
}

/// Removes all that the call cannot reach, from a module that is valid.
pub fn prune(module: &mut Module, call: &mut Call) {
    module.exports.retain(|export| export.name == call.export);
    (module.exports[0].name, call.export) = (EXPORT.into(), EXPORT.into());
    let mut count = usize::MAX;
    while module.functions.len() < std::mem::replace(&mut count, module.functions.len()) {
        prune_space(module, Space::Function);
    }
    [Space::Element, Space::Data, Space::Global, Space::Table, Space::Signature]
        .into_iter()
        .for_each(|space| prune_space(module, space));
}

pub fn drop_unused(shrinker: &mut Shrinker<Calls>) {
    shrinker.edit(|module, call| {
        prune(module, call);
        Some(())
    });
    for function in 0..shrinker.best.module.functions.len() {
        [true, false]
            .into_iter()
            .any(|with_params| shrinker.edit(|module, call| drop_locals(module, call, function, with_params)));
    }
}

fn drop_locals(module: &mut Module, call: &mut Call, index: usize, with_params: bool) -> Option<()> {
    let mut signature = module.signature_of(index as u32).clone();
    let is_called = module.export(&call.export, Kind::Function) == Some(index as u32);
    let (function, params) = (&mut module.functions[index], signature.params.len() as u32);
    let mut used = BTreeSet::from_iter(0..if with_params && is_called { 0 } else { params });
    function.each_index(|space, local| used.extend((space == Space::Local).then_some(*local)));
    let locals = function.locals.iter().flat_map(|&(count, ty)| std::iter::repeat_n(ty, count as usize));
    let mut all: Vec<_> = signature.params.iter().copied().chain(locals).collect();
    let renumber = keep(&mut all, used.clone());
    function.each_index(|space, local| {
        if space == Space::Local {
            renumber(local)
        }
    });
    function.locals = all.split_off(used.range(..params).count()).into_iter().map(|ty| (1, ty)).collect();
    if is_called {
        _ = keep(&mut call.arguments, used);
    }
    signature.params = all;
    module.functions[index].signature = module.intern(signature);
    prune_space(module, Space::Signature);
    Some(())
}

pub fn drop_parts(shrinker: &mut Shrinker<Calls>) {
    shrinker.edit(|module, _| module.start.take().map(drop));
    for segment in (0..shrinker.best.module.elements.len()).rev() {
        shrinker.edit(|module, _| {
            module.elements[segment].mode = Mode::Passive;
            prune_space(module, Space::Element);
            Some(())
        });
    }
    for segment in (0..shrinker.best.module.data.len()).rev() {
        shrinker.edit(|module, _| {
            module.data.get_mut(segment)?.mode = Mode::Passive;
            prune_space(module, Space::Data);
            Some(())
        });
    }
    for segment in 0..shrinker.best.module.data.len() {
        trim(shrinker, segment);
    }
    shrinker.edit(|module, _| module.memory.take().map(drop));
    shrinker.edit(|module, _| module.memory.as_mut()?.limits.max.take().map(drop));
    for result in (0..shrinker.best.signature(&shrinker.best.calls[0]).results.len()).rev() {
        drop_result(shrinker, result);
    }
}

/// Cuts bytes from both ends of a data segment, and leaves the others where they are.
fn trim(shrinker: &mut Shrinker<Calls>, segment: usize) {
    for count in (0..shrinker.best.module.data[segment].bytes.len().bit_width()).rev().map(|log2| 1 << log2) {
        shrinker.edit(|module, _| {
            let bytes = &mut module.data[segment].bytes;
            bytes.len().checked_sub(count).map(|length| bytes.truncate(length))
        });
        shrinker.edit(|module, _| {
            let Data { bytes, mode: Mode::Active { offset, .. } } = &mut module.data[segment] else { return None };
            *offset = Instruction::constant(Value::i32((offset.as_constant()?.bits as u32).checked_add(count as u32)?));
            (count <= bytes.len()).then(|| _ = bytes.split_to(count))
        });
    }
}

/// Takes away one of the export's results, and a run of instructions that may have made it.
fn drop_result(shrinker: &mut Shrinker<Calls>, result: usize) {
    let index =
        shrinker.best.module.export(&shrinker.best.calls[0].export, Kind::Function).expect("a call is to an export");
    let code = shrinker.best.module.functions[index as usize].decoded();
    (0..code.len().min(64) - 1).any(|position| {
        shrinker.edit(|module, _| {
            let mut signature = module.signature_of(index).clone();
            signature.results.remove(result);
            let kept = code.iter().enumerate().filter(|&(other, _)| other != position).map(|it| it.1);
            module.functions[index as usize].code = Instruction::encode_all(kept);
            module.functions[index as usize].signature = module.intern(signature);
            Some(())
        })
    });
}

/// Plainer values than `bits`, the plainest first.
fn plainer(bits: u128) -> impl Iterator<Item = u128> {
    let halves = [64, 32, 16]
        .into_iter()
        .flat_map(|width| (0..128).step_by(width).map(move |shift| u128::MAX >> (128 - width) << shift));
    [0, 1].into_iter().chain(halves.map(move |part| bits & !part)).filter(move |&other| other != bits)
}

pub fn simplify_values(shrinker: &mut Shrinker<Calls>) {
    for position in 0..shrinker.best.calls[0].arguments.len() {
        let Value { ty, bits } = shrinker.best.calls[0].arguments[position];
        plainer(bits).filter(|_| !ty.is_reference()).any(|bits| {
            shrinker.edit(|_, call| {
                call.arguments[position].bits = bits;
                Some(())
            })
        });
    }
    for function in 0..shrinker.best.module.functions.len() {
        for (position, instruction) in shrinker.best.module.functions[function].decoded().into_iter().enumerate() {
            let choices: Vec<_> = match instruction.immediate {
                Immediate::Bits(bits) => plainer(bits).map(Immediate::Bits).collect(),
                Immediate::Memory { align_log2, lane, .. } => vec![Immediate::Memory { align_log2, offset: 0, lane }],
                _ => Vec::new(),
            };
            choices.into_iter().any(|immediate| {
                shrinker.edit(|module, _| {
                    let mut code = module.functions[function].decoded();
                    code[position].immediate = immediate;
                    module.functions[function].code = Instruction::encode_all(&code);
                    Some(())
                })
            });
        }
    }
}
