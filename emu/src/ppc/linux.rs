//! Linux on PowerPC.

use decoders::Encoding;
use decoders::ppc::registers::{CR, CTR, LR, VS0, XER};
use decoders::ppc::{Ppc, op};

use super::state::{FPSCR, VRSAVE, VSCR, defined};
use crate::linux::{Abi, Context, Frame, Layouts, Port, Signal, numbers};
use crate::{Cpu, Register};

/// The last bit of field 0 says that a call has failed.
const FAILED: u64 = 1 << 28;

/// A frame that the handler may write comes first.
const CONTEXT: usize = 128;
const MACHINE_CONTEXT: usize = CONTEXT + 168;
const GENERAL: usize = MACHINE_CONTEXT + 64;
const FLOATS: usize = GENERAL + 48 * 8;
const VECTORS: usize = (FLOATS + 33 * 8 + 8).next_multiple_of(16);
const INFO: usize = CONTEXT + 1696 + 56;

impl<const BIG: bool> Abi for Ppc<BIG> {
    const PORT: &Port = &Port {
        machine: if BIG { "ppc64" } else { "ppc64le" },
        is_big_endian: BIG,
        // POWER9 without decimal floats, transactions, `darn` and `scv`; then the sizes of its cache blocks.
        auxiliary: &[(16, 0xdc00_01c2), (26, 0x8ec0_0000), (19, 128), (20, 128), (21, 0)],
        stack_pointer: 1,
        thread_pointer: 13,
        enter: enter::<BIG>,

        numbers: numbers!(powerpc64),
        call_number: 0,
        call_arguments: [3, 4, 5, 6, 7, 8],
        call_length: 4,
        give_result: give_result::<BIG>,
        layouts: Layouts {
            open_directory: 1 << 14,
            has_wide_stat: true,
            has_restorer: true,
            clones_backwards: true,
            requests: [0x402c_7413, 0x4008_7468, 0x4004_667f, 0x8004_667e],
            ..Layouts::GENERIC
        },

        frame: Frame {
            bytes: INFO + 128,
            red_zone: 512,
            info: INFO,
            context: CONTEXT,
            mask: CONTEXT + 40,
            returns_at: CONTEXT as u64,
            // li r0, 172; addi r1, r1, 128; sc. libgcc 12 knows the usual order, and aborts on it outside a vDSO.
            // Here it ends the stack, which is enough to cancel a thread.
            trampoline: &[0x3800_00ac, 0x3821_0080, 0x4400_0002],
            registers: registers::<BIG>,
            call: |cpu, handler| {
                cpu.registers.0[3..6].copy_from_slice(&handler.arguments);
                (cpu.registers[1], cpu.registers[LR]) = (handler.frame, handler.return_address);
            },
        },
        misaligned_signal: Signal::BUS,
        breakpoint_length: 0,
        is_atomic: |insn| {
            let mnemonic = insn.form.mnemonic;
            insn.form.extensions.contains(&"AMO") || mnemonic.ends_with("arx") || mnemonic.ends_with("cx.")
        },
    };
}

/// In the first ABI, an entry is a descriptor of the code and its table of contents. In the second, a function finds
/// that table from its own address in `r12`.
fn enter<const BIG: bool>(cpu: &mut Cpu, entry: u64, flags: u32, bias: u64) {
    let word = |offset| Ppc::<BIG>::from_memory_order(&cpu.memory.bytes(entry.wrapping_add(offset), 8));
    let version = flags & 3;
    if version == 2 || version == 0 && !BIG {
        (cpu.pc, cpu.registers[12]) = (entry, entry);
    } else {
        (cpu.pc, cpu.registers[2]) = (word(0).wrapping_add(bias), word(8).wrapping_add(bias));
    }
}

fn give_result<const BIG: bool>(cpu: &mut Cpu, result: i64) {
    if Ppc::<BIG>::decode(&cpu.memory.bytes(cpu.pc.wrapping_sub(4), 4)).is_ok_and(|insn| insn.form.id == op::Scv) {
        cpu.registers[3] = result as u64;
    } else {
        cpu.registers[3] = result.unsigned_abs();
        cpu.registers[CR] = cpu.registers[CR] & !FAILED | (FAILED * u64::from(result < 0));
    }
}

fn registers<const BIG: bool>(frame: &mut Context) {
    let control = |word| Register::new("", word, defined(word));
    frame.note(0, 8, frame.cpu.registers[1]);
    frame.note(MACHINE_CONTEXT + 56, 8, frame.address + GENERAL as u64);
    frame.words(GENERAL, 0..32);
    frame.pc(GENERAL + 32 * 8);
    // The machine state: 64 bits, user mode, with floats, VMX and VSX.
    frame.note(GENERAL + 33 * 8, 8, 1 << 63 | 0x0280_f032 | u64::from(!BIG));
    frame.words(GENERAL + 35 * 8, [CTR, LR]);
    frame.register(GENERAL + 37 * 8, 8, control(XER));
    frame.register(GENERAL + 38 * 8, 8, control(CR));
    frame.note(GENERAL + 41 * 8, 8, frame.fault_address());

    frame.words(FLOATS, (VS0 + 1..VS0 + 64).step_by(2));
    frame.register(FLOATS + 32 * 8, 8, control(FPSCR));
    frame.note(FLOATS + 33 * 8, 8, frame.address + VECTORS as u64);
    frame.vectors(VECTORS, (VS0 + 64..VS0 + 128).step_by(2));
    frame.register(VECTORS + 32 * 16, 16, control(VSCR));
    frame.register(VECTORS + 33 * 16, 4, control(VRSAVE));
    frame.words(VECTORS + 34 * 16, (VS0..VS0 + 64).step_by(2));
}
