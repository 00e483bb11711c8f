//! The agent on AArch64.

use corpus::generate::{Steering, WINDOW_UNIT};
use decoders::aarch64::{Aarch64, op};
use decoders::{Encoding, Insn};
use emu::Trap;

use super::{Harness, lines};

impl Harness for Aarch64 {
    const HALT: &'static [u8] = &[0; 4];
    /// With SVE, every write to a vector clears a far longer one.
    const QEMU_CPUS: &'static [&'static str] = &["max,sve=off,sme=off,pauth=off", "max,sve=off,pauth=off", "max"];

    fn source() -> String {
        let vectors = |operation| {
            lines((0..32).step_by(2), |n| format!("{operation} q{n}, q{}, [x20, VECTORS + 16 * {n}]", n + 1))
        };
        let unit = copy(WINDOW_UNIT as u8 / 8, "x1, 0", "x2, 0");
        format!(
            include_str!("aarch64.s"),
            variants = lines(0..3, variant),
            copy_unit = format!("{unit}; add x1, x1, {WINDOW_UNIT}; add x2, x2, {WINDOW_UNIT}"),
            load_vectors = vectors("ldp"),
            store_vectors = vectors("stp"),
            record_to_context = copy(Self::INTEGERS.end, "x20, REGISTERS", "x2, CONTEXT"),
            context_to_record = copy(Self::INTEGERS.end, "x2, CONTEXT", "x20, REGISTERS"),
        )
    }

    fn jump(distance: i64, code: &mut Vec<u8>) {
        let jump = Insn::new(&Self::forms()[op::B.index()], &[distance]);
        Self::encode(&jump, code).expect("the agent is within reach of the arena");
    }

    fn is_signalled_after(trap: Trap) -> bool {
        trap == Trap::Syscall
    }
}

/// The record holds its own address for the register that points to it.
fn variant(index: u8) -> String {
    let [record, entry] = Aarch64::SPARES[usize::from(index)];
    let pairs = |operation| {
        lines((0..30).step_by(2), |n| format!("{operation} x{n}, x{}, [x{record}, REGISTERS + 8 * {n}]", n + 1))
    };
    let (load, store) = (pairs("ldp"), pairs("stp"));
    format!(
        "enter_{index}: mov x{record}, x20; {load}; br x{entry}
         return_{index}: {store}; mov x20, x{record}; b returned"
    )
}

/// Copies words from one base register and offset to another.
fn copy(words: u8, from: &str, to: &str) -> String {
    lines((0..words).step_by(2), |n| format!("ldp x4, x5, [{from} + 8 * {n}]; stp x4, x5, [{to} + 8 * {n}]"))
}
