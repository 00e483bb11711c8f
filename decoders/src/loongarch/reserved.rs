//! Near misses of real instructions, which a careless decoder accepts. No extension uses any of them.

use crate::Reserved;
use crate::table::Pattern;

const fn near(mnemonic: &'static str, pattern: &str) -> Reserved {
    Reserved { mnemonic, pattern: Pattern::new(pattern) }
}

#[rustfmt::skip]
pub const RESERVED: &[Reserved] = &[
    near("invalid",     "0000000000000000000000 ----- -----"),
    // A word shifted by 32 or more.
    near("slli.w",      "00000000010000000 ----- ----- -----"),
    near("rotri.w",     "00000000010011000 00--- ----- -----"),
    // A register field that must be zero.
    near("asrtle.d",    "00000000000000010 ----- ----- ----1"),
    near("asrtgt.d",    "00000000000000011 ----- ----- 1----"),
    // Conditions that are not assigned: 0x12, 0x13, 0x16, 0x17, and from 0x1a on.
    near("fcmp.cond.s", "000011000001 10-1- ----- ----- 00---"),
    near("fcmp.cond.d", "000011000010 10-1- ----- ----- 00---"),
    near("fcmp.cond.s", "000011000001 1101- ----- ----- 00---"),
    near("fcmp.cond.d", "000011000010 111-- ----- ----- 00---"),
    // A condition flag past fcc7.
    near("fcmp.ceq.d",  "000011000010 00100 ----- ----- 1----"),
    near("fsel",        "000011010000 01--- ----- ----- -----"),
    near("movgr2cf",    "0000000100010100110110 ----- -1---"),
    // Formats that are neither single nor double.
    near("fadd.d",      "00000001000000011 ----- ----- -----"),
    near("fmadd.d",     "000010000011 ----- ----- ----- -----"),
];
