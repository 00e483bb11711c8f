//! Sources that are nearly right get bytes or a clean message, never a panic.

use isadiff_decoders::riscv::Riscv64;

#[rustfmt::skip]
const STATEMENTS: &[&str] = &[
    "li a0, b", "la a0, a", "call 1f", "sw a0, a, t0", "beqz a0, 1b", "c.j a", "auipc a0, %pcrel_hi(a)",
    "lw a0, %pcrel_lo(1b)(a0)", "lui a0, %hi(b)", "prefetch.r 32(a0)", "c.addi zero, 1", ".option rvc",
    ".option arch, +zcb, rv64gc", ".attribute 5, \"rv64i2p1_c2p0\"", ".insn 2, 1", ".insn r 0x33, 0, 0, a0, a1, a2",
    ".insn i load, 0, a0, 4(a1)", ".insn b 99, 0, a0, a1, a",
];

#[test]
fn no_source_panics() {
    crate::shared::fuzz::no_source_panics::<Riscv64>(STATEMENTS, &["zero", "fa0"]);
}
