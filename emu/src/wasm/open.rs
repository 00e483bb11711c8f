//! The bits that the specification leaves open, followed through a run of one instance.
//!
//! Arithmetic that gives a NaN may give it either sign, and any payload unless every NaN among its inputs is canonical.
//! Such bits stay open wherever they are merely moved. Once they decide anything else, the run cannot be compared.

use std::collections::BTreeMap;

use decoders::wasm::{Immediate, Layout, Type, op};

use super::Step;

#[derive(Default)]
pub struct Open {
    /// A mask for each slot of the stack.
    stack: Vec<u128>,
    globals: BTreeMap<u32, u128>,
    memory: BTreeMap<u64, u8>,
    pub is_used: bool,
}

/// The fields of a float.
#[derive(Clone, Copy)]
struct Format {
    width: usize,
    sign: u128,
    quiet: u128,
}

const SINGLE: Format = Format { width: 32, sign: 1 << 31, quiet: 1 << 22 };
const DOUBLE: Format = Format { width: 64, sign: 1 << 63, quiet: 1 << 51 };

impl Format {
    /// The float that this part of a mnemonic names first.
    fn named_in(text: &str) -> Option<Self> {
        [("f32", SINGLE), ("f64", DOUBLE)].into_iter().find(|(name, _)| text.contains(name)).map(|(_, format)| format)
    }

    fn lane(self, bits: u128, index: usize) -> u128 {
        lane(bits, self.width, index)
    }

    fn is_nan(self, bits: u128) -> bool {
        bits & !self.sign > self.sign - 2 * self.quiet
    }

    fn signs(self) -> u128 {
        repeated(self.sign, self.width)
    }
}

fn lane(bits: u128, width: usize, index: usize) -> u128 {
    bits >> (index * width) & u128::MAX >> (128 - width)
}

fn repeated(bits: u128, width: usize) -> u128 {
    (0..128).step_by(width).fold(0, |all, shift| all | lane(bits, width, 0) << shift)
}

impl Open {
    /// The masks of the results of a call that has returned so many.
    pub fn results(&self, count: usize) -> &[u128] {
        &self.stack[self.stack.len() - count..]
    }

    pub fn global(&self, index: u32) -> u128 {
        self.globals.get(&index).copied().unwrap_or(0)
    }

    pub fn byte(&self, address: u64) -> u8 {
        self.memory.get(&address).copied().unwrap_or(0)
    }

    pub fn follow(&mut self, step: &Step) {
        if let Some(arrived) = &step.arrived {
            let carried = self.stack.split_off(self.stack.len().saturating_sub(arrived.len()));
            self.stack.resize(arrived.start, 0);
            self.stack.extend(carried);
        }
        self.stack.resize(step.height, 0);
        let mut masks = [0; 3];
        masks.iter_mut().zip(self.stack.drain(step.height - step.inputs.len()..)).for_each(|(to, mask)| *to = mask);
        let mask = self.propagate(step, masks);
        self.is_used |= mask.is_none();
        self.stack.extend(step.output.map(|output| mask.unwrap_or(0) & output.ty.mask()));
    }

    /// The mask of the output, or `None` if open bits are used.
    fn propagate(&mut self, step: &Step, masks @ [a, b, c]: [u128; 3]) -> Option<u128> {
        let (row, [index, _]) = (step.instruction.op.row(), step.instruction.indices());
        let input = |position: usize| step.inputs[position].bits;
        Some(match row.op {
            op::LocalGet => self.stack[step.frame + index as usize],
            op::LocalSet | op::LocalTee => {
                self.stack[step.frame + index as usize] = a;
                a
            }
            op::GlobalGet => self.global(index),
            op::GlobalSet => self.globals.insert(index, a).map_or(0, |_| 0),
            op::Drop => 0,
            op::Select | op::TypedSelect => (c == 0).then_some(if input(2) != 0 { a } else { b })?,
            op::MemoryCopy | op::MemoryFill | op::MemoryInit => {
                (masks == [0; 3]).then_some(())?;
                let [to, from, count] = [0, 1, 2].map(|position| input(position) as u64);
                let source = self.memory.range(from..from + count).filter(|_| row.op == op::MemoryCopy);
                let moved: Vec<_> = source.map(|(address, &mask)| (address - from + to, mask)).collect();
                if !step.has_trapped {
                    self.memory.extract_if(to..to + count, |_, _| true).for_each(drop);
                    self.memory.extend(moved);
                }
                0
            }
            _ if let Some(size) = row.layout.access() => self.access(step, size.into(), masks)?,
            _ => computed(step, masks)?,
        })
    }

    fn access(&mut self, step: &Step, size: usize, [address, value, last]: [u128; 3]) -> Option<u128> {
        let (row, &Immediate::Memory { offset, lane: index, .. }) =
            (step.instruction.op.row(), &step.instruction.immediate)
        else {
            return None;
        };
        (address == 0).then_some(())?;
        let (start, width, index) = (step.inputs[0].bits as u64 + u64::from(offset), 8 * size, usize::from(index));
        let bytes = start..start + size as u64;
        let found =
            self.memory.range(bytes.clone()).fold(0, |mask, (at, &bits)| mask | u128::from(bits) << (8 * (at - start)));
        let has = |part| row.mnemonic.contains(part);
        Some(match row.layout {
            _ if step.has_trapped => 0,
            _ if has("store") => {
                self.memory.extend(bytes.zip(lane(value, width, index).to_le_bytes()));
                0
            }
            Layout::MemoryLane(_) => with_lane(value, width, index, found),
            _ if has("splat") => repeated(found, width),
            _ if has("load") && !has("_s") && !has("x") => found,
            _ => (found | value | last == 0).then_some(0)?,
        })
    }
}

fn with_lane(bits: u128, width: usize, index: usize, new: u128) -> u128 {
    bits ^ (lane(bits, width, index) ^ lane(new, width, 0)) << (index * width)
}

fn computed(step: &Step, masks @ [a, b, c]: [u128; 3]) -> Option<u128> {
    let (shape, name) = step.instruction.op.row().mnemonic.split_once('.').unwrap_or_default();
    let (result, operand) = (Format::named_in(shape), Format::named_in(name));
    let input = |position: usize| step.inputs[position].bits;
    let width = shape.split_once('x').and_then(|(_, count)| count.parse().ok()).map_or(128, |count: usize| 128 / count);
    let immediate = if let Immediate::Bits(bits) = step.instruction.immediate { bits } else { 0 };
    let verb = name.split('_').next().unwrap_or_default();
    Some(match (verb, result) {
        (
            "add" | "sub" | "mul" | "div" | "sqrt" | "min" | "max" | "ceil" | "floor" | "trunc" | "nearest",
            Some(format),
        )
        | ("demote" | "promote", Some(format)) => arithmetic(step, masks, operand.unwrap_or(format), Some(format))?,
        _ if masks == [0; 3] => 0,
        ("eq" | "ne" | "lt" | "gt" | "le" | "ge", Some(format)) => arithmetic(step, masks, format, None)?,
        ("trunc", None) => arithmetic(step, masks, operand?, None)?,
        // Beside a NaN they give their first operand.
        ("pmin" | "pmax", Some(format)) => arithmetic(step, masks, format, None).map(|_| a)?,
        ("neg", Some(_)) | ("reinterpret" | "wrap" | "not", _) => a,
        ("abs", Some(format)) => a & !format.signs(),
        ("copysign", Some(format)) => a & !format.sign | b & format.sign,
        ("xor", _) => a | b,
        ("and", _) => a & (b | input(1)) | b & input(0),
        ("andnot", _) => a & (b | !input(1)) | b & input(0),
        ("or", _) => a & (b | !input(1)) | b & !input(0),
        ("bitselect", _) if c == 0 => a & input(2) | b & !input(2),
        ("splat", _) => repeated(a, width),
        ("extract", _) if !name.ends_with("_s") => lane(a, width, immediate as usize),
        ("replace", _) => with_lane(a, width, immediate as usize, b),
        ("shuffle", _) => {
            let bytes = [a, b].map(u128::to_le_bytes);
            u128::from_le_bytes(immediate.to_le_bytes().map(|index| bytes.as_flattened()[usize::from(index)]))
        }
        _ => return None,
    })
}

/// For an operation on floats, to which one NaN is as good as another.
fn arithmetic(step: &Step, masks: [u128; 3], from: Format, to: Option<Format>) -> Option<u128> {
    let is_vector = step.inputs[0].ty == Type::V128;
    let lanes = if is_vector { 128 / from.width.max(to.map_or(0, |to| to.width)) } else { 1 };
    let mut open = 0;
    for index in 0..lanes {
        let mut is_canonical = true;
        for (input, mask) in step.inputs.iter().zip(masks) {
            let (bits, mask) = (from.lane(input.bits, index), from.lane(mask, index));
            (mask == 0 || from.is_nan(bits & !mask)).then_some(())?;
            is_canonical &= !from.is_nan(bits) || (bits | mask) & (2 * from.quiet - 1) == from.quiet;
        }
        if let Some((to, output)) = to.zip(step.output)
            && to.is_nan(to.lane(output.bits, index))
        {
            open |= (to.sign | if is_canonical { 0 } else { to.quiet - 1 }) << (index * to.width);
        }
    }
    Some(open)
}
