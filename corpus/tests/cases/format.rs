//! What the format promises.

use isadiff_corpus::Case;

use crate::{failures, read};

fn case(rest: &str) -> Case {
    read(&format!("isa = 'riscv64'\n{rest}"))
}

#[track_caller]
fn passes(rest: &str) {
    assert_eq!(failures(&case(rest)), [""; 0]);
}

#[track_caller]
fn fails(rest: &str, why: &str) {
    let failures = failures(&case(rest));
    assert!(matches!(&failures[..], [only] if only.contains(why)), "{failures:?}");
}

#[test]
fn the_way_a_file_is_saved_makes_no_difference() {
    let clean = "isa = 'riscv64'\nasm = '''\nnop\nebreak\n'''\n[regs]\na0 = '0xab'\n[mem]\n0x20000a = 'cd ef'\n\
                 [expect]\ntrap = 'breakpoint'\n[expect.regs]\npc = { value = 4, mask = 15 }\n";
    let variants = [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', " \t\n\n  "),
        clean.replace(" = ", "="),
        clean.replace("= '", "= ' ").replace("' ''", "'''"),
        clean.replace("riscv64", "RV64").replace("a0 =", "x10 ="),
        clean.to_uppercase(),
        clean.trim_end().into(),
    ];
    for variant in variants {
        assert_eq!(read(&variant), read(clean), "{variant:?}");
    }
}

#[test]
fn a_value_has_many_spellings() {
    let a0 = |value: &str| case(&format!("asm = 'nop'\nregs.a0 = {value}")).setup.registers[10];
    for value in ["-2", "'-2'", "'-0x2'", "0xffff_ffff_ffff_fffe", "'0xFFFFFFFF_fffffffe'", "'18446744073709551614'"] {
        assert_eq!(a0(value), !1, "{value}");
    }
    for value in ["10", "+10", "0b1010", "0o12", "'010'", "'0x0000000000000000000000000000000000000000000a'"] {
        assert_eq!(a0(value), 10, "{value}");
    }
}

#[test]
fn a_negative_value_wraps_to_the_width_of_its_register() {
    passes("asm = 'frcsr a0'\nregs = { fflags = -1, frm = -4 }\nexpect.regs = { a0 = 0x9f, fflags = -1, frm = -4 }");
    passes("asm = 'nop'\nregs.fcsr = -1\nexpect.regs.fflags = { value = -1, mask = -1 }");
}

#[test]
fn what_the_machine_cannot_produce_fails() {
    fails("asm = 'nop'\nexpect.regs.zero = -1", "zero is 0x0");
    fails("asm = 'nop'\nexpect.regs.fcsr = 0x100", "fcsr is 0x0");
    fails("asm = 'div a0, a0, zero'\nexpect.trap = 'arithmetic'", "it reached the end of the code");
    fails("asm = 'nop'\nexpect.mem.0x300000 = '00'", "not mapped");
    fails("asm = 'nop'\nexpect.mem.0xffffffffffffffff = '0000'", "not mapped");
}

#[test]
fn a_mask_checks_part_of_a_register() {
    passes("asm = 'li a0, 0x18f'\nexpect.regs.a0 = { value = '0x80', mask = '0xf0' }");
    fails("asm = 'li a0, 0x9f'\nexpect.regs.a0 = { value = '0x80', mask = '0xf0' }", "in the bits 0xf0");
}

#[test]
fn without_a_trap_the_run_must_reach_the_end() {
    passes("asm = 'nop'\nexpect.regs.pc = 0x100004");
    passes("asm = 'nop; ecall'\nexpect = { trap = ['memory', 'syscall'], regs.pc = 0x100004 }");
    fails("asm = 'ecall'", "trap syscall at 0x100000; expected the end of the code");
    fails("asm = 'j .'", "it does not end");
}

#[test]
fn an_expected_failure_must_fail() {
    passes("asm = 'nop'\nexpected_failure = 'a miscompile'\nexpect.regs.a0 = 1");
    fails("asm = 'nop'\nexpected_failure = 'a miscompile'\nexpect.regs.a0 = 0", "remove `expected_failure`");
}

#[test]
fn code_picks_among_the_encodings() {
    assert_eq!(case("asm = 'li a0, 5'").setup.code, [0x13, 0x05, 0x50, 0x00]);
    assert_eq!(case("asm = 'li a0, 5'\ncode = '15 45'").setup.code, [0x15, 0x45]);
}

#[test]
fn only_code_and_data_are_mapped() {
    let allows = |asm: &str, address: u64| {
        let rest = "text.0x300000 = '8280'\nmem.0x400fff = '8282'";
        failures(&case(&format!("asm = '{asm}'\nregs.a0 = {address}\n{rest}"))).is_empty()
    };
    let access = |address| [allows("lb a1, (a0)", address), allows("sb a1, (a0)", address)];
    assert_eq!([0x10_0000, 0x30_0000].map(access), [[true, false]; 2]);
    assert_eq!([0x20_0000, 0x20_0fff, 0x40_0000, 0x40_1fff].map(access), [[true; 2]; 4]);
    assert_eq!([0, 0x10_1000, 0x1f_ffff, 0x20_1000, 0x40_2000].map(access), [[false; 2]; 5]);
    assert!(allows("jalr a0", 0x30_0000));
    passes("asm = 'jr a0'\nregs.a0 = 0x200000\nexpect = { trap = 'memory', regs.pc = 0x200000 }");
}

#[test]
fn base_moves_the_code_and_its_labels() {
    passes("asm = '1: auipc a0, 0; lui a1, %hi(1b)'\nbase = 0x7000\nexpect.regs = { a0 = 0x7000, a1 = 0x7000 }");
    passes("asm = 'auipc a0, 0'\nbase = '0xffffffff80000ffe'\nexpect.regs.a0 = '0xffffffff80000ffe'");
}

#[test]
fn a_fault_names_only_the_mnemonics_that_it_lists() {
    let rows = |names: &str| {
        let fault = format!("oracles = 'qemu'\nmnemonics = {names}\ndiffers = 'pc'\nreason = 'x'");
        case(&format!("asm = 'nop'\n[fault]\n{fault}")).fault.unwrap().mnemonics
    };
    // An assembler also takes `add a0, a0, 1` for `addi`.
    assert_eq!(rows("['ADD']"), ["add"]);
    assert_eq!(rows("['neg']"), ["sub"]);
}
