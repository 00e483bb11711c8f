//! The agent on x86-64.

use corpus::generate::{RegisterSet, Steering, WINDOW_UNIT};
use decoders::x86::X86_64;
use decoders::x86::registers::{FS_BASE, GS_BASE, NAMES};
use emu::Trap;
use emu::x86::state::USER_FLAGS;

use super::{Harness, Optional, lines};

/// The general registers in the order of `mcontext_t`.
const CONTEXT: [u8; 16] = [8, 9, 10, 11, 12, 13, 14, 15, 7, 6, 5, 3, 2, 0, 1, 4];

impl Harness for X86_64 {
    /// `push es`, which 64-bit mode dropped.
    const HALT: &'static [u8] = &[0x06];
    const QEMU_CPUS: &'static [&'static str] = &["max"];
    const OPTIONS: &'static [Optional] = &[
        Optional { extensions: &["AVX", "AVX2", "FMA", "F16C", "XSAVE"], words: 0 },
        Optional { extensions: &["FSGSBASE"], words: (1 as RegisterSet) << FS_BASE | 1 << GS_BASE },
    ];

    fn source() -> String {
        let vectors = |line: fn(u8, String) -> String| lines(0..16, |n| line(n, format!("[rbx + VECTORS + 32 * {n}]")));
        let copy = |from: &str, to: &str| format!("mov rax, [{from}]; mov [{to}], rax");
        let context =
            |n: u8| [format!("rdx + CONTEXT + 8 * {n}"), format!("rbx + REGISTERS + 8 * {}", CONTEXT[usize::from(n)])];
        let unit = lines(0..WINDOW_UNIT as u8 / 8, |n| copy(&format!("rsi + 8 * {n}"), &format!("rdi + 8 * {n}")));
        format!(
            include_str!("x86.s"),
            user_flags = USER_FLAGS,
            variants = lines(0..3, variant),
            copy_unit = format!("{unit}; add rsi, {WINDOW_UNIT}; add rdi, {WINDOW_UNIT}"),
            load_ymm = vectors(|n, place| format!("vmovups ymm{n}, {place}")),
            load_xmm = vectors(|n, place| format!("movups xmm{n}, {place}")),
            store_ymm = vectors(|n, place| format!("vmovups {place}, ymm{n}")),
            store_xmm = vectors(|n, place| format!("movups {place}, xmm{n}")),
            context_to_record = lines(0..16, |n| copy(&context(n)[0], &context(n)[1])),
            record_to_context = lines(0..16, |n| copy(&context(n)[1], &context(n)[0])),
        )
    }

    fn jump(distance: i64, code: &mut Vec<u8>) {
        code.push(0xe9);
        code.extend((distance as i32 - 5).to_le_bytes());
    }

    /// A general protection fault does not tell its cause, and a stack fault is a SIGBUS.
    fn as_signalled(trap: Trap) -> Trap {
        if trap == Trap::Misaligned { Trap::Memory } else { trap }
    }

    fn is_signalled_after(trap: Trap) -> bool {
        matches!(trap, Trap::Breakpoint | Trap::Syscall)
    }

    /// An older processor does not refuse all that it lacks: `lzcnt` runs there as `bsr`.
    #[cfg(target_arch = "x86_64")]
    fn host_lacks(extension: &str) -> bool {
        macro_rules! features {
            ($($name:literal $feature:tt)*) => {
                match extension {
                    $($name => !is_x86_feature_detected!($feature),)*
                    _ => false,
                }
            };
        }
        features! {
            "SSE3" "sse3" "SSSE3" "ssse3" "SSE4.1" "sse4.1" "SSE4.2" "sse4.2" "POPCNT" "popcnt" "CX16" "cmpxchg16b"
            "AES" "aes" "PCLMULQDQ" "pclmulqdq" "SHA" "sha" "AVX" "avx" "AVX2" "avx2" "FMA" "fma" "F16C" "f16c"
            "BMI1" "bmi1" "BMI2" "bmi2" "LZCNT" "lzcnt" "ADX" "adx" "MOVBE" "movbe" "XSAVE" "xsave"
        }
    }
}

/// `rsp` points at the record's flags on the way in.
fn variant(index: u8) -> String {
    let [record, entry] = X86_64::SPARES[usize::from(index)].map(|word| NAMES[usize::from(word)]);
    let others = || X86_64::INTEGERS.filter(|&n| NAMES[usize::from(n)] != record);
    let load = lines(others(), |n| format!("mov {}, [{record} + REGISTERS + 8 * {n}]", NAMES[usize::from(n)]));
    let store = lines(others(), |n| format!("mov [{record} + REGISTERS + 8 * {n}], {}", NAMES[usize::from(n)]));
    format!(
        "enter_{index}: mov {record}, rbx; popfq; {load}; jmp {entry}
         return_{index}: {store}; lea rsp, [{record} + RFLAGS + 8]; pushfq
         mov rbx, {record}; movabs rbp, VARIABLES; mov dword ptr [rbx + STOP], FINISHED; jmp finish"
    )
}
