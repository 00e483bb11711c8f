//! Steps as text for people.

use std::fmt::Write;

use crate::{Cpu, Effect, Isa, Step};

/// The instruction's text, with its bytes if they are more or fewer than usual.
pub fn instruction<I: Isa>(step: &Step, cpu: &Cpu) -> String {
    let (bytes, mut usual) = (cpu.memory.bytes(step.pc, step.length), Vec::new());
    match &step.insn {
        Some(insn) if I::encode(insn, &mut usual).is_ok() && usual.len() != bytes.len() => {
            format!("{}  ({})", I::text(insn), hex::encode(bytes))
        }
        Some(insn) => I::text(insn),
        None if bytes.is_empty() => "(not executable)".into(),
        None => decoders::listing::<I>(&bytes).trim().into(),
    }
}

/// The address, the instruction and what it changed. `cpu` is the state after it.
pub fn line<I: Isa>(step: &Step, cpu: &Cpu, out: &mut String) {
    let _ = write!(out, "{:#x}  {:32}", step.pc, instruction::<I>(step, cpu));
    for &effect in &step.effects {
        let _ = match effect {
            Effect::Load { address, .. } => write!(out, " [{address:#x}]"),
            Effect::Store { address, size } => {
                let mut bytes = vec![0; size];
                cpu.memory.peek(address, &mut bytes);
                write!(out, " [{address:#x}]={}", hex::encode(bytes))
            }
            _ => Ok(()),
        };
    }
    let written = step.effects.iter().filter_map(|&effect| match effect {
        Effect::Write { word, mask } | Effect::Accrue { word, mask, raised: 1.. } => Some((word, mask)),
        _ => None,
    });
    for register in I::registers_holding(written) {
        let _ = write!(out, " {}={:#x}", register.name, register.get(&cpu.registers.0));
    }
    out.truncate(out.trim_end().len());
}
