//! PowerPC beside LLVM.

use decoders::ppc::{Ppc64, Ppc64le};

use crate::compilers::{code_agrees, go_test_binary, text_agrees};
use crate::llvm::{agrees_with, object_with, text_section};

#[test]
fn extended_mnemonics_are_the_same() {
    let source = "top: nop; li 3, -1; lis 3, 0x8000; la 3, 8(4); subi 3, 4, 5; subic. 3, 4, 5; sub. 3, 4, 5; mr. 3, 4; not 3, 4
        slwi 3, 4, 5; srwi. 3, 4, 5; rotrwi 3, 4, 5; clrrwi 3, 4, 5; extlwi 3, 4, 5, 6; extrwi. 3, 4, 5, 6; inslwi 3, 4, 5, 6
        insrwi 3, 4, 5, 6; clrlslwi 3, 4, 6, 5; rlwinm 3, 4, 5, 0xff0; sldi 3, 4, 40; srdi 3, 4, 40; rotrdi 3, 4, 40
        clrrdi 3, 4, 40; extldi 3, 4, 5, 40; extrdi 3, 4, 5, 40; insrdi 3, 4, 5, 40; clrlsldi 3, 4, 40, 5
        cmpwi 3, -1; cmpld cr7, 3, 4; twlle 3, 4; tdgei 3, 4; trap; crset 5; crclr 4*cr1+eq; crnot 1, 2; mtcr 3; isellt 3, 4, 5
        blt top; bge+ cr2, end; bun- 3, top; bdnz top; bdzt 4*cr1+gt, end; beqlr+ 1; bnectrl; blrl; bctr; bt 5, end; bfl 6, top
        lwsync; dcbfl 3, 4; mftb 3; vmr 1, 2; xxswapd 1, 34; xxspltd 1, 2, 1; mffprd 3, 1; mtvrd 2, 3; .p2align 5; end: b top";
    agrees_with::<Ppc64>(&object_with(&["-triple=powerpc64", "-mcpu=pwr9"], source), source);
}

#[test]
#[ignore = "needs Go, on the PATH or named by ISADIFF_GO"]
fn go_test_binaries() {
    text_agrees::<Ppc64le>(&go_test_binary("ppc64le"));
    text_agrees::<Ppc64>(&go_test_binary("ppc64"));
}

#[test]
#[ignore = "needs the package libc6-ppc64el-cross"]
fn glibc() {
    let text = text_section(&std::fs::read("/usr/powerpc64le-linux-gnu/lib/libm.so.6").unwrap());
    // gcc puts a traceback table after each function. No instruction has the primary opcode 0, as most of its words do.
    let words = text.as_chunks().0.iter().filter(|&&word| u32::from_le_bytes(word) >> 26 != 0);
    code_agrees::<Ppc64le>(&words.flatten().copied().collect::<Vec<_>>());
}
