//! Passes over the code.

use std::ops::Range;

use decoders::{Insn, Role};
use emu::{Isa, Machine, Stop};

use super::Shrinker;
use crate::{DEFAULT_BASE, Setup};

/// How far into a run a case may be restarted.
const MAX_SKIPPED: u64 = 1 << 20;

/// Replaces the first instructions with the state that they make.
pub fn skip_ahead<I: Isa>(shrinker: &mut Shrinker<Setup>, machine: &mut Machine<I>) {
    shrinker.best.load(shrinker.best.span(), machine);
    machine.run(MAX_SKIPPED);
    let mut steps = machine.executed.next_power_of_two();
    while steps > 0 {
        let best = &shrinker.best;
        best.load(best.span(), machine);
        let skipped = (machine.run(steps) == Stop::Limit && best.span().contains(&machine.pc)).then(|| {
            let mut advanced = best.advanced(machine);
            advanced.code.drain(..(machine.pc - best.base) as usize);
            Setup { base: machine.pc, ..advanced }
        });
        if !shrinker.offer(skipped.filter(|skipped| skipped.code.len() < best.code.len())) {
            steps /= 2;
        }
    }
}

pub fn drop_instructions<I: Isa>(shrinker: &mut Shrinker<Setup>) {
    shrinker.remove_runs(|setup| I::instructions(&setup.code).count(), without::<I>);
    let best = &shrinker.best;
    let moved = Setup { base: DEFAULT_BASE, ..best.clone() };
    let in_the_way =
        |(&address, bytes): (&u64, &Vec<u8>)| address < moved.span().end && moved.base < address + bytes.len() as u64;
    if !best.text.iter().chain(&best.memory).any(in_the_way) {
        shrinker.offer(moved);
    }
}

/// The code without some instructions. Each jump still reaches its target, or what now stands in its place.
fn without<I: Isa>(setup: &Setup, dropped: Range<usize>) -> Option<Setup> {
    let instructions: Vec<_> = I::instructions(&setup.code).collect();
    let offset_of = |position: usize| instructions.get(position).map_or(setup.code.len(), |found| found.0) as i64;
    let gap = offset_of(dropped.start)..offset_of(dropped.end);
    let moved = |offset: i64| offset - (offset.clamp(gap.start, gap.end) - gap.start);
    let mut code = Vec::new();
    for (position, &(offset, bytes, decoded)) in instructions.iter().enumerate() {
        match (decoded, decoded.ok().and_then(|insn| operand(&insn, |role| role == Role::Target))) {
            _ if dropped.contains(&position) => {}
            (Ok(mut insn), Some(target)) => {
                insn.values[target] = moved(offset as i64 + insn.values[target]) - moved(offset as i64);
                I::encode(&insn, &mut code).ok()?;
            }
            _ => code.extend(bytes),
        }
    }
    (!code.is_empty()).then(|| Setup { code, ..setup.clone() })
}

/// Zeroes immediates, and moves offsets into their base registers.
pub fn simplify_operands<I: Isa>(shrinker: &mut Shrinker<Setup>) {
    let code = shrinker.best.code.clone();
    for (offset, bytes, decoded) in I::instructions(&code) {
        let Ok(mut insn) = decoded else { continue };
        for position in 0..insn.form.operands.len() {
            let (mut simpler, mut setup, mut encoded) = (insn, shrinker.best.clone(), Vec::new());
            let value = std::mem::take(&mut simpler.values[position]);
            match insn.form.operands[position].role {
                Role::Immediate | Role::Mode => {}
                Role::Offset => {
                    let is_base =
                        |role| matches!(role, Role::Register(_, decoders::Data::Address { .. } | decoders::Data::Code));
                    let base = operand(&insn, is_base)
                        .map(|base| insn.values[base] as u8)
                        .filter(|&base| Some(base) != I::ZERO);
                    base.into_iter()
                        .for_each(|base| setup.registers[base] = setup.registers[base].wrapping_add_signed(value));
                }
                Role::Register(..) | Role::Target | Role::Literal(_) => continue,
            }
            if value != 0 && I::encode(&simpler, &mut encoded).is_ok() && encoded.len() == bytes.len() {
                setup.code[offset..][..encoded.len()].copy_from_slice(&encoded);
                if shrinker.offer(setup) {
                    insn = simpler;
                }
            }
        }
    }
}

fn operand(insn: &Insn, wanted: impl Fn(Role) -> bool) -> Option<usize> {
    insn.form.operands.iter().position(|operand| wanted(operand.role))
}
