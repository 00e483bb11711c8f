//! x86-64 beside LLVM.

use decoders::x86::X86_64;

use crate::compilers::{go_test_binary, text_agrees};

#[test]
#[ignore = "needs Go, on the PATH or named by ISADIFF_GO"]
fn a_go_test_binary() {
    text_agrees::<X86_64>(&go_test_binary("amd64"));
}
