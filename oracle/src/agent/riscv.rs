//! The agent on RISC-V.

use std::ops::Range;

use corpus::generate::{Steering, WINDOW_UNIT};
use decoders::riscv::{Riscv64, op};
use decoders::{Encoding, Insn};

use super::{Harness, lines};

impl Harness for Riscv64 {
    const HALT: &'static [u8] = &[0, 0];
    const QEMU_CPUS: &'static [&'static str] = &["max", "rv64,Zfh=true,zbkb=true,zbkx=true", "rv64"];

    fn source() -> String {
        let floats = |operation| lines(0..32, |n| format!("{operation} f{n}, FLOATS + 8 * {n}(s1)"));
        let unit = copy(0..WINDOW_UNIT as u8 / 8, ("0", "t1"), ("0", "t2"));
        format!(
            include_str!("riscv.s"),
            variants = lines(0..3, variant),
            copy_unit = format!("{unit}; addi t1, t1, {WINDOW_UNIT}; addi t2, t2, {WINDOW_UNIT}"),
            load_floats = floats("fld"),
            store_floats = floats("fsd"),
            record_to_context = copy(Self::INTEGERS, ("REGISTERS", "s1"), ("CONTEXT", "a2")),
            context_to_record = copy(Self::INTEGERS, ("CONTEXT", "a2"), ("REGISTERS", "s1")),
        )
    }

    fn jump(distance: i64, code: &mut Vec<u8>) {
        let jump = Insn::new(&Self::forms()[op::Jal.index()], &[0, distance]);
        Self::encode(&jump, code).expect("the agent is within reach of the arena");
    }
}

fn variant(index: u8) -> String {
    let [record, entry] = Riscv64::SPARES[usize::from(index)];
    let others = || Riscv64::INTEGERS.filter(|&n| n != record);
    let [load, store] =
        ["ld", "sd"].map(|operation| lines(others(), |n| format!("{operation} x{n}, REGISTERS + 8 * {n}(x{record})")));
    format!(
        "enter_{index}: mv x{record}, s1; {load}; jr x{entry}
         return_{index}: {store}; mv s1, x{record}; li t0, FINISHED; sd t0, STOP(s1); j finish"
    )
}

/// Copies words from one offset and base register to another.
fn copy(words: Range<u8>, from: (&str, &str), to: (&str, &str)) -> String {
    lines(words, |n| format!("ld t3, {} + 8 * {n}({}); sd t3, {} + 8 * {n}({})", from.0, from.1, to.0, to.1))
}
