//! Linux on AArch64.

use decoders::aarch64::Aarch64;
use decoders::aarch64::registers::SP;

use crate::linux::{Abi, Syscall};

impl Abi for Aarch64 {
    const STACK_POINTER: u8 = SP;
    const SYSCALL_NUMBER: u8 = 8;
    const SYSCALL_ARGUMENTS: [u8; 6] = [0, 1, 2, 3, 4, 5];
    const SYSCALL_RESULT: u8 = 0;
    const SYSCALL_LENGTH: u64 = 4;

    fn number(call: Syscall) -> u64 {
        call.generic_number()
    }
}
