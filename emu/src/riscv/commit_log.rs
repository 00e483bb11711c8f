//! A step as `spike --log-commits` writes it.

use std::fmt::Write;

use decoders::riscv::registers::F0;

use super::state::{FCSR, FFLAGS, FRM};
use crate::{Cpu, Effect, Step};

const USER_MODE: u8 = 0;

pub fn line(step: &Step, cpu: &Cpu, out: &mut String) {
    let bytes = |address, size: usize| {
        let mut bytes = [0; 16];
        cpu.memory.peek(address, &mut bytes[..size]);
        format!("0x{:01$x}", u128::from_le_bytes(bytes), 2 * size)
    };
    let _ = write!(out, "core   0: {USER_MODE} 0x{:016x} ({})", step.pc, bytes(step.pc, step.length));
    for &effect in &step.effects {
        let _ = match effect {
            Effect::Write { word: FCSR, mask } | Effect::Accrue { word: FCSR, mask, raised: 1.. } => {
                (1..).zip([FFLAGS, FRM]).filter(|(_, field)| field.mask & mask != 0).try_for_each(|(number, field)| {
                    write!(out, " c{number}_{} 0x{:016x}", field.name, field.extract(cpu.registers[FCSR]))
                })
            }
            Effect::Write { word: word @ F0.., .. } => write!(out, " f{:<2} 0x{:016x}", word - F0, cpu.registers[word]),
            Effect::Write { word, .. } => write!(out, " x{word:<2} 0x{:016x}", cpu.registers[word]),
            _ => Ok(()),
        };
    }
    for &effect in &step.effects {
        let _ = match effect {
            Effect::Load { address, .. } => write!(out, " mem 0x{address:016x}"),
            Effect::Store { address, size } => write!(out, " mem 0x{address:016x} {}", bytes(address, size)),
            _ => Ok(()),
        };
    }
}
