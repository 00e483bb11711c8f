//! The two formats of `--trace`.

use decoders::riscv::Riscv64;
use isadiff_emu::{Cpu, Isa, Step, trace};

use crate::machine;

const SOURCE: &str = "lui a0, 0x800; c.li a1, -2; sh a1, 2(a0); amoadd.w a2, a1, (a0); nop; fdiv.d fa0, fa1, fa1";

fn lines(source: &str, write: fn(&Step, &Cpu, &mut String)) -> Vec<String> {
    let mut lines = Vec::new();
    machine(source).observe(100, |step, cpu| write(step, cpu, lines.push_mut(String::new())));
    lines
}

#[test]
fn text_shows_what_each_instruction_changed() {
    let squeezed = |line: &String| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let lines: Vec<_> = lines(&format!("{SOURCE}; jr zero"), trace::line::<Riscv64>).iter().map(squeezed).collect();
    let expected = [
        "0x10000 lui a0, 0x800 a0=0x800000",
        "0x10004 c.li a1, -2 a1=0xfffffffffffffffe",
        "0x10006 sh a1, 2(a0) [0x800002]=feff",
        "0x1000a amoadd.w a2, a1, (a0) [0x800000] [0x800000]=fefffdff a2=0xfffffffffffe0000",
        "0x1000e nop",
        "0x10012 fdiv.d fa0, fa1, fa1 fflags=0x10 fa0=0x7ff8000000000000",
        "0x10016 jr zero",
        "0x0 (not executable)",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn the_commit_log_lists_registers_and_then_memory() {
    let expected = [
        "core   0: 0 0x0000000000010000 (0x00800537) x10 0x0000000000800000",
        "core   0: 0 0x0000000000010004 (0x55f9) x11 0xfffffffffffffffe",
        "core   0: 0 0x0000000000010006 (0x00b51123) mem 0x0000000000800002 0xfffe",
        "core   0: 0 0x000000000001000a (0x00b5262f) x12 0xfffffffffffe0000 mem 0x0000000000800000 \
         mem 0x0000000000800000 0xfffdfffe",
        "core   0: 0 0x000000000001000e (0x00000013)",
        "core   0: 0 0x0000000000010012 (0x1ab5f553) c1_fflags 0x0000000000000010 f10 0x7ff8000000000000",
    ];
    assert_eq!(lines(SOURCE, Riscv64::COMMIT_LOG.unwrap()), expected);
}
