//! The first word of each register in the state, and what an operand's value says beyond the word.

pub const RAX: u8 = 0;
pub const RCX: u8 = 1;
pub const RDX: u8 = 2;
pub const RBX: u8 = 3;
pub const RSP: u8 = 4;
pub const RBP: u8 = 5;
pub const RSI: u8 = 6;
pub const RDI: u8 = 7;
pub const RFLAGS: u8 = 16;
pub const FS_BASE: u8 = 17;
pub const GS_BASE: u8 = 18;
/// The base or index of an address that has none. No register has this word.
pub const NONE: u8 = 19;
/// Sixteen registers of four words.
pub const YMM0: u8 = 20;
/// The eight physical x87 registers, of two words. The first word of each is an MMX register.
pub const MM0: u8 = 84;
pub const MXCSR: u8 = 100;
/// The x87 control word, the status word from bit 16, and from bit 32 a bit for each register that is in use.
pub const X87: u8 = 101;
/// The base of an address that is counted from the start of its instruction.
pub const RIP: u8 = 127;

/// With the word of `rax`, `rcx`, `rdx` or `rbx`: its second byte.
pub const HIGH_BYTE: i64 = 0x100;

pub const fn ymm(number: u8) -> u8 {
    YMM0 + 4 * number
}

pub const fn mm(number: u8) -> u8 {
    MM0 + 2 * number
}

#[rustfmt::skip]
pub const NAMES: [&str; 16] =
    ["rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15"];
