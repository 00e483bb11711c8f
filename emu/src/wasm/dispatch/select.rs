//! Picks a handler for each operation of a lowered function.

use decoders::wasm::Op;

use super::datum::Bank;
use super::handler::Source;
use super::{Cell, Family, Fields};
use crate::wasm::meaning::{self, mirrored};

/// An operation on slots, which are given by their offsets.
#[derive(Clone, Copy)]
pub struct Draft {
    pub task: Task,
    pub inputs: [Input; 3],
    pub output: Option<u32>,
    /// What the action needs beside its inputs and its output.
    pub fields: Fields,
    /// Whether it can be reached in another way than from the draft before it.
    pub is_target: bool,
    /// Where the instruction is in the module, and its number since fuel was last counted.
    pub offset: u32,
    pub ordinal: u32,
}

#[derive(Clone, Copy)]
pub enum Task {
    Compute(Op),
    /// A load or a store, whose address is a sum.
    Indexed(Op),
    /// Jumps if the instruction's result is not zero, or else if it is.
    Branch(Op, bool),
    Other(&'static Family),
    /// It may change any slot of the operands, and the registers. If it has one result, which is then also in its
    /// register, the second is the family that moves that type.
    Clobbering(&'static Family, Option<&'static Family>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Input {
    None,
    Slot(u32),
    /// A slot that nothing else reads.
    Last(u32),
    Constant(u64),
}

impl Input {
    pub fn slot(self) -> Option<u32> {
        if let Self::Slot(slot) | Self::Last(slot) = self { Some(slot) } else { None }
    }
}

impl Task {
    fn family(self) -> &'static Family {
        let variant = |op, which: usize| meaning::of(op).expect("`lower` has checked")[which];
        match self {
            Self::Compute(op) => variant(op, 0),
            Self::Indexed(op) | Self::Branch(op, true) => variant(op, 1),
            Self::Branch(op, false) => variant(op, 2),
            Self::Other(family) | Self::Clobbering(family, _) => family,
        }
    }

    /// The task that does the same with its inputs swapped, and whether it is the usual one of the two.
    fn mirrored(self) -> Option<(Self, bool)> {
        match self {
            Self::Compute(op) => mirrored(op).map(|other| (Self::Compute(other), other < op)),
            Self::Branch(op, sense) => mirrored(op).map(|other| (Self::Branch(other, sense), other < op)),
            _ => None,
        }
    }
}

pub fn select(drafts: &[Draft]) -> Box<[Cell]> {
    // For each bank, the slot whose value it has, and the draft that could do without storing it.
    let mut held: [Option<(u32, usize)>; 3] = [None; _];
    let mut chosen: Vec<(&Family, [Source; 4], Fields)> = Vec::with_capacity(drafts.len());
    for (position, &Draft { task, mut inputs, output, mut fields, is_target, .. }) in drafts.iter().enumerate() {
        if is_target {
            held = [None; _];
        }
        let (mut family, mut sources) = (task.family(), [Source::Slot; 4]);
        for ((input, bank), source) in inputs.into_iter().zip(family.inputs).zip(&mut sources) {
            match (input, bank.and_then(|bank| held[bank as usize])) {
                (Input::Constant(_), _) => *source = Source::Constant,
                (_, Some((slot, writer))) if input.slot() == Some(slot) => {
                    *source = Source::Held;
                    if input == Input::Last(slot) {
                        chosen[writer].1[3] = Source::Held;
                    }
                }
                _ => {}
            }
        }
        // The fewer the kinds, the more of them have pairs.
        if let Some((mirror, is_usual)) = task.mirrored()
            && (sources[0] > sources[1] || sources[0] == sources[1] && is_usual)
        {
            family = mirror.family();
            sources.swap(0, 1);
            inputs.swap(0, 1);
        }
        for (input, field) in
            inputs.into_iter().zip([&mut fields.x[..], &mut fields.y, std::slice::from_mut(&mut fields.z)])
        {
            let bits = if let Input::Constant(bits) = input { bits } else { input.slot().unwrap_or(0).into() };
            field.iter_mut().zip([bits, bits >> 32]).for_each(|(half, bits)| *half |= bits as u32);
        }
        let mut note = |slot, bank: Option<Bank>| {
            held.iter_mut().for_each(|held| _ = held.take_if(|(other, _)| *other == slot));
            bank.into_iter().for_each(|bank| held[bank as usize] = Some((slot, position)));
        };
        match (task, output) {
            (Task::Clobbering(_, result), _) => {
                held = [None; _];
                result
                    .and_then(|mover| mover.output)
                    .into_iter()
                    .for_each(|bank| held[bank as usize] = Some((fields.y[0], position)));
            }
            (_, Some(slot)) => {
                fields.w = slot;
                note(slot, family.output);
            }
            _ => {}
        }
        chosen.push((family, sources, fields));
    }
    let kinds = chosen.iter().map(|&(family, [x, y, z, w], _)| [w, Source::Slot].map(|w| (family.kind)([x, y, z, w])));
    #[cfg(not(debug_assertions))]
    let handlers = super::hot::handlers(kinds);
    #[cfg(debug_assertions)]
    let handlers = kinds.map(|[best, _]| best.handler);
    chosen.iter().zip(handlers).map(|(&(_, _, fields), handler)| Cell { handler, fields }).collect()
}
