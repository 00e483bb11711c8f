//! Linux on LoongArch.

use decoders::loongarch::Loongarch64;
use decoders::loongarch::registers::{A0, A7, SP};

use crate::linux::{Abi, Syscall};

impl Abi for Loongarch64 {
    const STACK_POINTER: u8 = SP;
    const SYSCALL_NUMBER: u8 = A7;
    const SYSCALL_ARGUMENTS: [u8; 6] = [A0, A0 + 1, A0 + 2, A0 + 3, A0 + 4, A0 + 5];
    const SYSCALL_RESULT: u8 = A0;
    const SYSCALL_LENGTH: u64 = 4;

    fn number(call: Syscall) -> u64 {
        call.generic_number()
    }
}
