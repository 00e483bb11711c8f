//! Registers that are wide, overlap or move, and bits that the ISA leaves open. x86-64 has them all.

use decoders::x86::X86_64;
use emu::Machine;
use isadiff_corpus::case::{Expect, Patience};
use isadiff_corpus::{Case, machine};

use crate::{failures_on, read_as, try_read_as};

fn case(rest: &str) -> Case {
    read_as::<X86_64>(&format!("isa = 'x86_64'\n{rest}"))
}

fn failures(rest: &str) -> Vec<String> {
    failures_on::<X86_64>(&case(rest))
}

#[track_caller]
fn passes(rest: &str) {
    assert_eq!(failures(rest), [""; 0]);
}

#[test]
fn views_share_their_bits() {
    passes("asm = 'nop'\nregs = { eax = 0x11223344, ah = 0x33 }\nexpect.regs = { rax = 0x11223344, al = 0x44 }");
    passes(&format!("asm = 'nop'\nregs = {{ ymm1 = -1, xmm1 = -1 }}\nexpect.regs.ymm1 = '0x{}'", "f".repeat(64)));
    passes("asm = 'nop'\nregs.xmm2 = '18446744073709551616'\nexpect.regs.ymm2 = 0x1_0000_0000_0000_0000");
    passes("asm = 'stc'\nregs.rflags = 0x246\nexpect.regs = { zf = 1, cf = 1, sf = 0, rflags = 0x47 }");
}

#[test]
fn a_stack_register_follows_the_top_and_is_in_use() {
    passes("asm = 'nop'\nregs = { st1 = -1, fsw = 0x3000 }\nexpect.regs = { fpr7 = -1, mm7 = -1, ftw = 0x80 }");
}

#[test]
fn a_value_must_fit_and_agree() {
    let too_wide = format!("ymm0 = '0x1{}'", "0".repeat(64));
    for (regs, wanted) in [
        ("xmm0 = '0x1_0000000000000000_0000000000000000'", "does not fit in 128 bits"),
        (&too_wide, "does not fit in 256 bits"),
        ("rflags = 8", "`rflags` has only the bits"),
        ("ymm0 = 1\nxmm0 = 2", "`xmm0` has already been given another value"),
        ("st0 = 1\nmm0 = 2", "`st0` has already been given another value"),
    ] {
        let error = try_read_as::<X86_64>(format!("isa = 'x86_64'\nasm = 'nop'\n[regs]\n{regs}")).unwrap_err();
        assert!(error.message.contains(wanted), "{regs}: {error}");
    }
}

#[test]
fn a_mask_reaches_every_word() {
    let lane_3 = |value| format!("{{ value = '0x{value}{0}', mask = '0xffffffff{0}' }}", "0".repeat(24));
    let expecting = |value| failures(&format!("asm = 'pcmpeqb xmm0, xmm0'\nexpect.regs.xmm0 = {}", lane_3(value)));
    assert_eq!((expecting("ffffffff").len(), expecting("7fffffff").len()), (0, 1));
}

#[test]
fn any_value_that_the_isa_permits_passes() {
    let estimate =
        |bits| failures(&format!("asm = 'rcpss xmm0, xmm0'\nregs.xmm0 = 0x3f800000\nexpect.regs.xmm0 = {bits}"));
    assert_eq!([0x3f7f_f000, 0x3f80_0000, 0x3f7f_0000].map(|bits| estimate(bits).len()), [0, 0, 1]);
    (0..2).for_each(|af| passes(&format!("asm = 'xor eax, eax'\nexpect.regs.af = {af}")));
}

#[test]
fn a_saved_expectation_leaves_open_bits_out() {
    let mut case = case("asm = 'rcpss xmm0, xmm1; xor eax, eax'\nregs = { xmm0 = -1, xmm1 = 0x40400000, af = 1 }");
    let mut machine = machine::<X86_64>().unwrap();
    case.setup.load(case.setup.span(), &mut machine);
    let stop = Patience::DEFAULT.run(&mut machine, Machine::run);
    case.expect = Expect::of_run(&case.setup, &machine, stop, &[]);
    let expected: Vec<_> = case.expect.registers.iter().map(|it| (it.name(), it.mask.map(|mask| !mask))).collect();
    assert_eq!(expected, [("pf", None), ("zf", None), ("ymm0", Some(u32::MAX.into()))]);
    assert_eq!(read_as::<X86_64>(&case.to_toml::<X86_64>()), case);
}
