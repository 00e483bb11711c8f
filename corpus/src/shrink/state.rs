//! Passes over the registers and the memory.

use std::ops::Range;

use emu::{Isa, Register};

use super::Shrinker;
use crate::Setup;

pub fn drop_parts<I: Isa>(shrinker: &mut Shrinker<Setup>) {
    shrinker.remove_runs(|setup| changed::<I>(setup).len(), without_registers::<I>);
    shrinker.remove_runs(|setup| setup.text.len() + setup.memory.len(), without_blocks);
    for address in shrinker.best.memory.keys().copied().collect::<Vec<_>>() {
        let words = |setup: &Setup| setup.memory[&address].len().div_ceil(4);
        shrinker.remove_runs(words, |setup, words| {
            let mut setup = setup.clone();
            let bytes = setup.memory.get_mut(&address)?;
            let end = bytes.len().min(4 * words.end);
            bytes[4 * words.start..end].fill(0);
            Some(setup)
        });
        shrinker.offer(trimmed(&shrinker.best, address));
    }
}

/// Tries 1, then makes ever smaller runs of bits what they are in a new process: whole words and lanes of a vector
/// first. A float that looks boxed stays so.
pub fn simplify_values<I: Isa>(shrinker: &mut Shrinker<Setup>) {
    let reset = I::reset();
    for register in changed::<I>(&shrinker.best) {
        let widths: &[u32] = if register.words > 1 { &[64, 32, 16, 8] } else { &[32, 16, 8, 4] };
        for (word, mask) in register.parts().rev() {
            let with = |setup: &Setup, bits: u64| {
                let mut setup = setup.clone();
                setup.registers[word] = setup.registers[word] & !mask | bits & mask;
                setup
            };
            if !register.is_float && mask & 1 == 1 && reset[word] & mask == 0 {
                shrinker.offer(with(&shrinker.best, 1));
            }
            for &width in widths {
                for run in (0..64 / width).rev().map(|index| u64::MAX >> (64 - width) << (index * width)) {
                    let value = shrinker.best.registers[word];
                    // Runs of ones at the top are as easy to read as zeros.
                    if value.leading_ones() <= run.leading_zeros() || value.leading_ones() < 16 || register.words > 1 {
                        shrinker.offer(with(&shrinker.best, value & !run | reset[word] & run));
                    }
                }
            }
        }
    }
}

/// The registers that are not as in a new process.
fn changed<I: Isa>(setup: &Setup) -> Vec<Register> {
    let reset = I::reset();
    I::own_registers().filter(|register| register.get(&setup.registers.0) != register.get(&reset.0)).collect()
}

fn without_registers<I: Isa>(setup: &Setup, run: Range<usize>) -> Option<Setup> {
    let (reset, mut without) = (I::reset(), setup.clone());
    for register in changed::<I>(setup).get(run)? {
        register.set(&mut without.registers.0, register.get(&reset.0));
    }
    Some(without)
}

fn without_blocks(setup: &Setup, run: Range<usize>) -> Option<Setup> {
    let (mut without, mut positions) = (setup.clone(), 0..);
    for blocks in [&mut without.text, &mut without.memory] {
        blocks.retain(|_, _| positions.next().is_some_and(|position| !run.contains(&position)));
    }
    Some(without)
}

/// The setup with the block at `address` cut down to the words that are not zero.
fn trimmed(setup: &Setup, address: u64) -> Option<Setup> {
    let mut setup = setup.clone();
    let bytes = setup.memory.remove(&address)?;
    let start = bytes.iter().position(|&byte| byte != 0).unwrap_or(bytes.len() - 1) / 4 * 4;
    let end = bytes.iter().rposition(|&byte| byte != 0).map_or(bytes.len(), |last| (last + 1).next_multiple_of(4));
    setup.memory.insert(address + start as u64, bytes[start..end.min(bytes.len())].to_vec());
    Some(setup)
}
