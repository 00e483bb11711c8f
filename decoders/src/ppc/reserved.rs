//! Words that no version of the ISA up to 3.1 uses, named after their neighbours.

use crate::Reserved;
use crate::table::Pattern;

const fn near(mnemonic: &'static str, pattern: &str) -> Reserved {
    Reserved { mnemonic, pattern: Pattern::new(pattern) }
}

#[rustfmt::skip]
pub const RESERVED: &[Reserved] = &[
    // The word of zeros is illegal for good.
    near("invalid", "000000 00000 00000 00000 0000000000 0"),
    near("invalid", "000101 ----- ----- ----- ---------- -"),
    // Holes among extended opcodes.
    near("ld",      "111010 ----- ----- -------------- 11"),
    near("std",     "111110 ----- ----- -------------- 11"),
    near("rldcl",   "011110 ----- ----- ----- ------ 11-- -"),
    near("crand",   "010011 ----- ----- ----- 0001100001 0"),
    near("fmadds",  "111011 ----- ----- ----- ----- 10111 -"),
    near("vaddubm", "000100 ----- ----- ----- 00111000000"),
];
