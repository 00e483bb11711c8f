//! Linux on RISC-V.

use decoders::riscv::Riscv64;
use decoders::riscv::registers::{A0, A7, F0, RA, SP};

use super::state::WHOLE_FCSR;
use crate::linux::{Abi, Frame, Layouts, Port, Signal, numbers};

const MACHINE_CONTEXT: usize = 128 + 176;

impl Abi for Riscv64 {
    const PORT: &Port = &Port {
        machine: "riscv64",
        is_big_endian: false,
        // A bit for each of the letters IMAFDC.
        auxiliary: &[(16, 0x112d)],
        stack_pointer: SP,
        thread_pointer: 4,
        enter: Port::jump,

        numbers: numbers!(riscv64),
        call_number: A7,
        call_arguments: [A0, A0 + 1, A0 + 2, A0 + 3, A0 + 4, A0 + 5],
        call_length: 4,
        give_result: |cpu, result| cpu.registers[A0] = result as u64,
        layouts: Layouts { clones_backwards: true, ..Layouts::GENERIC },

        frame: Frame {
            bytes: MACHINE_CONTEXT + 784,
            red_zone: 0,
            info: 0,
            context: 128,
            mask: 128 + 40,
            returns_at: 0,
            // li a7, 139; ecall
            trampoline: &[0x08b0_0893, 0x0000_0073],
            registers: |frame| {
                frame.pc(MACHINE_CONTEXT);
                frame.words(MACHINE_CONTEXT + 8, 1..F0 + 32);
                frame.register(MACHINE_CONTEXT + 512, 4, WHOLE_FCSR);
            },
            call: |cpu, handler| {
                cpu.registers.0[A0.into()..][..3].copy_from_slice(&handler.arguments);
                (cpu.registers[SP], cpu.registers[RA]) = (handler.frame, handler.return_address);
            },
        },
        misaligned_signal: Signal::BUS,
        breakpoint_length: 0,
        is_atomic: |insn| ["amo", "lr.", "sc."].iter().any(|start| insn.form.mnemonic.starts_with(start)),
    };
}
