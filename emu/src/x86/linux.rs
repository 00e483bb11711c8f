//! Linux on x86-64.

use decoders::x86::X86_64;
use decoders::x86::registers::{FS_BASE, MXCSR, RAX, RBP, RBX, RCX, RDI, RDX, RFLAGS, RSI, RSP, X87, mm, ymm};

use super::cpuid::ENABLED_STATE;
use super::state::{DEFAULT_FCW, DEFAULT_MXCSR, DF, FIXED_FLAGS, TF, USER_FLAGS};
use super::x87::status::TOP;
use crate::linux::{Abi, Context, Frame, Layouts, Port, Signal, numbers};
use crate::{Behaviours, Isa, Register, Trap};

/// The return address comes before it, aligned as after a call.
const CONTEXT: usize = 16;
const MACHINE_CONTEXT: usize = CONTEXT + 40;
/// As `xsave` lays it out, and then a magic number.
const FLOAT_CONTEXT: usize = 448;
const FLOAT_BYTES: usize = 832;

impl Abi for X86_64 {
    const PORT: &Port = &Port {
        machine: "x86_64",
        is_big_endian: false,
        // `edx` of `cpuid` 1, and that a program may use FSGSBASE.
        auxiliary: &[(16, 0x0788_8111), (26, 2)],
        stack_pointer: RSP,
        thread_pointer: FS_BASE,
        enter: Port::jump,

        numbers: numbers!(x86_64),
        call_number: RAX,
        call_arguments: [RDI, RSI, RDX, 10, 8, 9],
        call_length: 2,
        give_result: |cpu, result| {
            (cpu.registers[RAX], cpu.registers[RCX]) = (result as u64, cpu.pc);
            cpu.registers[11] = cpu.registers[RFLAGS] | FIXED_FLAGS;
        },
        layouts: Layouts { has_wide_stat: true, event_bytes: 12, has_restorer: true, ..Layouts::GENERIC },

        frame: Frame {
            bytes: FLOAT_CONTEXT + FLOAT_BYTES + 4,
            red_zone: 128,
            info: CONTEXT + 304,
            context: CONTEXT,
            mask: CONTEXT + 296,
            returns_at: CONTEXT as u64,
            // mov rax, 15; syscall
            trampoline: &[0x0fc0_c748, 0x0f00_0000, 0x05],
            registers,
            call: |cpu, handler| {
                let state = &mut cpu.registers;
                [state[RDI], state[RSI], state[RDX]] = handler.arguments;
                (state[RSP], state[RAX]) = (handler.frame + 8, 0);
                state[RFLAGS] &= !(DF | TF);
                (state[MXCSR], state[X87]) = (DEFAULT_MXCSR, DEFAULT_FCW);
            },
        },
        misaligned_signal: Signal::SEGV,
        breakpoint_length: 1,
        is_atomic: |insn| insn.form.mnemonic == "xchg" || Self::behaviours(insn).contains(Behaviours::LOCKED),
    };
}

fn registers(frame: &mut Context) {
    frame.note(CONTEXT - 8, 8, frame.return_address);
    // That the context has the extended state, and `ss`.
    frame.note(CONTEXT, 8, 7);
    frame.words(MACHINE_CONTEXT, (8..16).chain([RDI, RSI, RBP, RBX, RDX, RAX, RCX, RSP]));
    frame.pc(MACHINE_CONTEXT + 128);
    frame.register(MACHINE_CONTEXT + 136, 8, Register::new("", RFLAGS, USER_FLAGS).unshifted().with_ones(FIXED_FLAGS));
    // `cs` and `ss`.
    frame.note(MACHINE_CONTEXT + 144, 8, 0x33 | 0x2b << 48);
    let vector = frame.trap.map_or(0, |trap| match trap {
        Trap::Arithmetic | Trap::Syscall => 0,
        Trap::Breakpoint => 3,
        Trap::Illegal => 6,
        Trap::Misaligned => 13,
        Trap::Memory => 14,
    });
    frame.note(MACHINE_CONTEXT + 160, 8, vector);
    frame.note(MACHINE_CONTEXT + 176, 8, frame.fault_address());
    frame.note(MACHINE_CONTEXT + 184, 8, frame.address + FLOAT_CONTEXT as u64);

    frame.register(FLOAT_CONTEXT, 5, Register::new("", X87, (1 << 40) - 1));
    frame.register(FLOAT_CONTEXT + 24, 4, Register::new("", MXCSR, 0xffff));
    frame.note(FLOAT_CONTEXT + 28, 4, 0xffff);
    let top = ((frame.cpu.registers[X87] & TOP) >> TOP.trailing_zeros()) as u8;
    for depth in 0..8 {
        frame.register(FLOAT_CONTEXT + 32 + 16 * usize::from(depth), 10, Register::wide("", mm((top + depth) % 8), 80));
    }
    frame.vectors(FLOAT_CONTEXT + 160, (0..16).map(ymm));
    frame.vectors(FLOAT_CONTEXT + 576, (0..16).map(|number| ymm(number) + 2));
    // `struct _fpx_sw_bytes`, the header of the extended state, and the number that ends it.
    let size = FLOAT_BYTES as u64;
    let marks = [(464, 8, 0x4650_5853 | (size + 4) << 32), (472, 8, ENABLED_STATE), (480, 4, size)];
    for (offset, size, value) in marks.into_iter().chain([(512, 8, ENABLED_STATE), (FLOAT_BYTES, 4, 0x4650_5845)]) {
        frame.note(FLOAT_CONTEXT + offset, size, value);
    }
}
