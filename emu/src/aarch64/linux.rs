//! Linux on AArch64.

use decoders::aarch64::Aarch64;
use decoders::aarch64::registers::{LR, SP, V0};

use super::state::{FPCR, FPSR, NZCV, TPIDR};
use crate::linux::{Abi, Frame, Layouts, Port, Signal, numbers};

const MACHINE_CONTEXT: usize = 128 + 176;
const VECTOR_CONTEXT: usize = MACHINE_CONTEXT + 288;
/// It chains the frame pointers across the signal.
const FRAME_RECORD: usize = VECTOR_CONTEXT + 4096;
const FP: u8 = 29;

impl Abi for Aarch64 {
    const PORT: &Port = &Port {
        machine: "aarch64",
        is_big_endian: false,
        // FP, ASIMD, AES, PMULL, SHA1, SHA2, CRC32, ATOMICS, FPHP, ASIMDHP, ASIMDRDM, JSCVT, FCMA, LRCPC, DCPOP, SHA3,
        // ASIMDDP, SHA512, ASIMDFHM, DIT, ILRCPC and FLAGM.
        auxiliary: &[(16, 0x0db3_f7fb), (26, 0)],
        stack_pointer: SP,
        thread_pointer: TPIDR.word,
        enter: Port::jump,

        numbers: numbers!(aarch64),
        call_number: 8,
        call_arguments: [0, 1, 2, 3, 4, 5],
        call_length: 4,
        give_result: |cpu, result| cpu.registers[0] = result as u64,
        layouts: Layouts { open_directory: 1 << 14, has_restorer: true, clones_backwards: true, ..Layouts::GENERIC },

        frame: Frame {
            bytes: FRAME_RECORD + 16,
            red_zone: 0,
            info: 0,
            context: 128,
            mask: 128 + 40,
            returns_at: 0,
            // mov x8, #139; svc #0
            trampoline: &[0xd280_1168, 0xd400_0001],
            registers: |frame| {
                frame.note(MACHINE_CONTEXT, 8, frame.fault_address());
                frame.words(MACHINE_CONTEXT + 8, 0..=SP);
                frame.pc(MACHINE_CONTEXT + 264);
                frame.register(MACHINE_CONTEXT + 272, 8, NZCV);
                // Its magic number and its size.
                frame.note(VECTOR_CONTEXT, 8, 0x4650_8001 | 528 << 32);
                frame.register(VECTOR_CONTEXT + 8, 4, FPSR);
                frame.register(VECTOR_CONTEXT + 12, 4, FPCR);
                frame.vectors(VECTOR_CONTEXT + 16, (V0..V0 + 64).step_by(2));
                frame.note(FRAME_RECORD, 8, frame.cpu.registers[FP]);
                frame.note(FRAME_RECORD + 8, 8, frame.cpu.registers[LR]);
            },
            call: |cpu, handler| {
                cpu.registers.0[..3].copy_from_slice(&handler.arguments);
                (cpu.registers[SP], cpu.registers[LR]) = (handler.frame, handler.return_address);
                cpu.registers[FP] = handler.frame + FRAME_RECORD as u64;
            },
        },
        misaligned_signal: Signal::BUS,
        breakpoint_length: 0,
        is_atomic: |insn| {
            let starts = ["ldx", "ldax", "stx", "stlx", "ldar", "ldap", "stlr"];
            insn.form.extensions.contains(&"LSE") || starts.iter().any(|start| insn.form.mnemonic.starts_with(start))
        },
    };
}
