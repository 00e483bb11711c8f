//! Linux on LoongArch.

use decoders::loongarch::Loongarch64;
use decoders::loongarch::registers::{A0, A7, F0, FCC0, RA, SP};

use super::state::CONTROLS;
use crate::Register;
use crate::linux::{Abi, Frame, Layouts, Port, Signal, numbers};

const MACHINE_CONTEXT: usize = 128 + 176;
/// It follows a header, and an empty header follows it.
const FLOAT_CONTEXT: usize = MACHINE_CONTEXT + 272 + 16;

impl Abi for Loongarch64 {
    const PORT: &Port = &Port {
        machine: "loongarch64",
        is_big_endian: false,
        // CPUCFG, LAM, UAL, FPU and CRC32.
        auxiliary: &[(16, 0x4f)],
        stack_pointer: SP,
        thread_pointer: 2,
        enter: Port::jump,

        numbers: numbers!(loongarch64),
        call_number: A7,
        call_arguments: [A0, A0 + 1, A0 + 2, A0 + 3, A0 + 4, A0 + 5],
        call_length: 4,
        give_result: |cpu, result| cpu.registers[A0] = result as u64,
        layouts: Layouts::GENERIC,

        frame: Frame {
            bytes: FLOAT_CONTEXT + 272 + 16,
            red_zone: 0,
            info: 0,
            context: 128,
            mask: 128 + 40,
            returns_at: 0,
            // li.w $a7, 139; syscall 0
            trampoline: &[0x0382_2c0b, 0x002b_0000],
            registers: |frame| {
                frame.pc(MACHINE_CONTEXT);
                frame.words(MACHINE_CONTEXT + 16, 1..F0);
                // That floats are in use; then their magic number and size.
                frame.note(MACHINE_CONTEXT + 264, 4, 1);
                frame.note(FLOAT_CONTEXT - 16, 8, 0x4650_5501 | 288 << 32);
                frame.words(FLOAT_CONTEXT, F0..FCC0);
                for number in 0..8 {
                    frame.register(FLOAT_CONTEXT + 256 + usize::from(number), 1, Register::new("", FCC0 + number, 1));
                }
                frame.register(FLOAT_CONTEXT + 264, 4, CONTROLS[0]);
            },
            call: |cpu, handler| {
                cpu.registers.0[A0.into()..][..3].copy_from_slice(&handler.arguments);
                (cpu.registers[SP], cpu.registers[RA]) = (handler.frame, handler.return_address);
            },
        },
        misaligned_signal: Signal::BUS,
        breakpoint_length: 0,
        is_atomic: |insn| ["am", "ll", "sc"].iter().any(|start| insn.form.mnemonic.starts_with(start)),
    };
}
