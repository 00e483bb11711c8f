//! RISC-V beside LLVM.

use decoders::riscv::Riscv64;
use decoders::{Encoding, Insn, Random, Syntax};
use oracle::text::Dialect;
use rand::{RngExt, SeedableRng};

use crate::compilers::{go_test_binary, text_agrees};
use crate::llvm::{agrees_with, object_with};

pub fn object(source: &str) -> Vec<u8> {
    object_with(&["-triple=riscv64", "-mattr=+m,+a,+d,+zihintpause,+zihintntl,+zicbop"], source)
}

#[track_caller]
fn agrees(source: &str) {
    for source in [source, &format!(".option rvc\n{source}")] {
        agrees_with::<Riscv64>(&object(source), source);
    }
}

#[test]
fn li_is_the_same_sequence() {
    let mut random = Random::seed_from_u64(1);
    let line = |_| {
        let [left, right, gap, place] = [(); 4].map(|()| random.random_range(0..64) * random.random_range(0..2));
        let value = random.random::<u64>() >> right << left & !(((1 << gap) - 1) << place);
        format!("li a0, {:#x}\n", if random.random() { value } else { !value })
    };
    agrees(&(0..20_000).map(line).collect::<String>());
}

#[test]
fn pseudo_instructions_are_the_same() {
    agrees(
        "top: la a0, data; lla a1, top + 2; la a2, 0x12345; call top; call t0, end; tail end; jump top, t2
        lb a0, data; lhu a0, data; lwu a0, data; ld a0, top; sb a0, data, t0; sd a0, data, t0
        flw fa0, data, t0; fsd fa0, data, t1; lw a0, (a1); sw a0, (4 + 4)(sp); lr.w.aq a0, 0(a1)
        1: auipc a0, %pcrel_hi(data); addi a1, a0, %pcrel_lo(1b); sd a1, %pcrel_lo(1b)(a0)
        lui a0, %hi(0x12345fff); addi a0, a0, %lo(0x12345fff)
        bgt a0, a1, top; bleu a0, a1, end; blez a0, top; bgtz a0, end; beqz s0, top; j end; jal top; jal t0, top
        jr a0; jr 4(a0); jr a0, 4; jalr a0; jalr a0, 4; jalr a1, a0; jalr a1, a0, 4; ret
        add a0, a1, 1; and a0, a0, -2; sll a0, a0, 3; sraw a0, a1, 3; sltu a0, a1, 9; sgt a0, a1, a2; sgtu a0, a1, a2
        move a0, a1; zext.b a0, a1; sext.w a0, a0; negw a0, a1; fgt.d a0, fa0, fa1; fge.s a0, fa0, fa1; fmv.x.s a0, fa0
        csrw mstatus, 3; csrrs a0, satp, 1; csrr a0, 0x7c0; frsr a0; fssr a0, a1; fsrmi 2; rdtime a0
        pause; scall; sbreak; prefetch.w -64(a0); ntl.all; fence r, rw; fence.i; unimp
        .insn r OP, 0, 1, a0, a1, a2; .insn r4 MADD, 7, 1, fa0, fa1, fa2, fa3; .insn i 0x0b, 1, a0, a1, -5
        .insn i CUSTOM_1, 2, a0, 8(a1); .insn s 0x2b, 3, a0, -8(a1); .insn b BRANCH, 2, a0, a1, top
        .insn u 0x5b, a0, 0xfffff; .insn j 0x7b, a0, end; .insn 0x12345677; .insn 4, 0x13
        data: .dword 0
        end: beq a0, a1, 2f; bnez a0, 2f; .zero 5000; 2: bltu a0, a1, top",
    );
}

#[test]
fn expressions_and_data_are_the_same() {
    agrees(
        r#".equ three, 3; seven = three * 2 + 1; .set n, 1; .set n, n + 1
        .quad 1 + 2 * 3, 1 + 2 << 3, 1 | 2 + 3, 6 & 3 * 2, 1 ^ 3 & 2, 7 - 2 - 1, -7 / 2, -7 % 2, -8 >> 1, ~5, !5, !0
        .quad 1 < 2, 2 <= 1, 1 == 1 + 0, 1 != 1, 1 <> 2, 2 && 3, 0 || 0 && 1, 5 ! 2, - - 3, seven, n
        .quad 0x1F, 0b101, 017, 'a', '\n', 10UL, 0xffffffffffffffff
        start: .byte -128, 255; .byte . - start, 1f - start; 1: .half -1; .word 0xffffffff; .2byte 1; .4byte 2; .8byte 3; .short 4; .long 5
        .float 1.5, -0.1, 1e-45, 0x1.8p-3; .double 0.1, -2e300, inf, 0x1p-1074
        .ascii "a;#\t\"\\\101\x42", "c"; .asciz "é"; .string ""; .uleb128 0, 300; .sleb128 -1, 64, -65
        .zero 3; .skip 2, 7; .fill 2, 3, 0x010203; .balign 8, 0xaa; .byte 1; .p2align 4, 1, 2; .p2align 2, 5
        nop; .p2align 5; .rept 2; .rept three; nop; .endr; ret; .endr; .rept 0; bad; .endr
        .if seven - 7; .if 1; bad; .else; bad; .endif; .elseif three; .byte 1; .else; bad; .endif
        .ifdef seven; .byte 2; .endif; .ifndef seven; bad; .else; .byte 3; .endif
        .globl end; .type end, @function; .cfi_startproc; .cfi_endproc; .size end, 4 /* two
        lines */
        .section .comment; .asciz "dropped"; .previous; .org 1024, 9
        end:"#,
    );
}

#[test]
fn the_same_instructions_are_compressed() {
    let mut random = Random::seed_from_u64(1);
    let mut source = String::from(".option arch, +zcb\n");
    for form in Riscv64::forms().iter().filter(|form| form.expansion.is_some()).cycle().take(20_000) {
        let mut insn = Riscv64::expand(&Insn::sample(form, &mut random));
        let [one, other] = [(); 2].map(|()| random.random_range(0..3));
        let mut swapped = insn;
        swapped.values.swap(one, other);
        if swapped.word().is_ok() && one.max(other) < insn.form.operands.len() {
            insn = swapped;
        }
        source += &(Riscv64::text(&insn) + "\n");
    }
    agrees_with::<Riscv64>(&object_with(Riscv64::LLVM_ARGUMENTS, &source), &source);
}

#[test]
#[ignore = "needs Debian's libc6-riscv64-cross"]
fn the_math_library_of_glibc() {
    text_agrees::<Riscv64>(&std::fs::read("/usr/riscv64-linux-gnu/lib/libm.so.6").unwrap());
}

#[test]
#[ignore = "needs Go, on the PATH or named by ISADIFF_GO"]
fn a_go_test_binary() {
    text_agrees::<Riscv64>(&go_test_binary("riscv64"));
}
