//! AArch64 beside LLVM.

use decoders::aarch64::Aarch64;
use oracle::text::Dialect;
use rand::{RngExt, SeedableRng};

use crate::compilers::{go_test_binary, text_agrees};
use crate::llvm::{agrees_with, object_with};

#[track_caller]
fn agrees(source: &str) {
    agrees_with::<Aarch64>(&object_with(Aarch64::LLVM_ARGUMENTS, source), source);
}

#[test]
fn mov_picks_the_same_instruction() {
    let mut random = decoders::Random::seed_from_u64(1);
    let line = |_| {
        let (register, width) = if random.random() { ("w1", 32) } else { ("x1", 64) };
        let value = match random.random() {
            true => u64::from(random.random::<u16>()) << (16 * random.random_range(0..width / 16)),
            false => u64::MAX >> random.random_range(64 - width + 1..64) << random.random_range(0..width),
        };
        format!("mov {register}, #{:#x}\n", if random.random() { value } else { !value } & u64::MAX >> (64 - width))
    };
    agrees(&(0..5000).map(line).collect::<String>());
}

#[test]
fn other_spellings_are_the_same() {
    agrees(
        "top: adr x0, top; b end; bl top; bne top; b.cs end; cbz w0, 1f; 1: tbnz x0, #3, 1b; tbz x1, 40, end
        ldr x0, data; ldr q0, data; ldrsw x1, data; prfm plil2strm, data; ret lr; mov fp, sp; MOV X1, LR
        add x0, x1, -5; sub w0, w1, #-0x5000; cmp x0, #-1; cmn w0, #1, lsl #12; add x0, x1, 0x123000
        add x0, sp, x1; sub sp, sp, x2, lsl #2; add w0, wsp, w1; cmp sp, x1; add x0, x1, w2, uxtw; neg x0, x1, asr 3
        bic x0, x1, #0xff; orn w0, w1, #1; eon x0, x1, #3; bics w0, w1, #7; and w0, w1, #-16; tst x0, ~15
        ldr x0, [x1, #-8]; str w0, [x1, #3]; ldrh w0, [x1, 1]; ldr q0, [sp, 8]; ldr x0, [x1, #0]!; ldar x0, [x1, #0]
        ldrb w0, [x1, x2, lsl #0]; ldr x0, [x1, x2, lsl #0]; str s0, [x1, w2, sxtw 2]; ldr w0, [x1, w2, uxtw]
        ld1 {v0.16b-v3.16b}, [x0], #64; st2 {v31.s, v0.s}[3], [sp], x1; tbl v0.8b, {v1.16b - v2.16b}, v3.8b
        mov v0.4s, v1.4s; mov v0.s[1], w0; mov x0, v0.d[1]; dup d0, v1.d[1]; uxtl2 v0.4s, v1.8h; not v0.8b, v1.8b
        fmov d0, 1.0e+0; fmov s0, #-0.125; fmov d0, #0.0; fcmp s0, #0.0; fcmeq v0.4s, v1.4s, #0; fmov v0.2d, #2.0
        movi v0.2d, #0; movi d0, #0xff00ff00ff00ff00; movi v0.4s, #1, lsl 8; mvni v0.2s, 255, msl 16; movi v0.16b, 0xff
        lsl x0, x1, 0; lsr w0, w1, 31; ror x0, x1, 7; sxtw x0, w1; uxtb w0, w1; bfi x0, x1, 0, 8; bfc w0, 4, 4
        cset w0, cs; cinc x0, x1, lo; stadd w0, [x1]; mrs x0, tpidr_el0; msr FPCR, x0; msr dit, #1; dmb ish; isb
        paciasp; bti c; hint #34; dc zva, x0; .inst 0xd503201f; .word 1; .xword 2; .hword 3, 4
        .align 4; data: .quad 0; .p2align 5; end:",
    );
}

#[test]
#[ignore = "needs Debian's libc6-arm64-cross"]
fn the_libraries_of_glibc() {
    for name in ["libc", "libm"] {
        text_agrees::<Aarch64>(&std::fs::read(format!("/usr/aarch64-linux-gnu/lib/{name}.so.6")).unwrap());
    }
}

#[test]
#[ignore = "needs Go, on the PATH or named by ISADIFF_GO"]
fn a_go_test_binary() {
    text_agrees::<Aarch64>(&go_test_binary("arm64"));
}
