//! Register numbers: `x0` to `x31` are 0 to 31, and `f0` to `f31` follow.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::text::short_key;

pub const ZERO: u8 = 0;
pub const RA: u8 = 1;
pub const SP: u8 = 2;
pub const A0: u8 = 10;
pub const A7: u8 = 17;
pub const F0: u8 = 32;

/// The ABI's name for each register.
#[rustfmt::skip]
pub const NAMES: [&str; 64] = [
    "zero", "ra", "sp", "gp", "tp", "t0", "t1", "t2", "s0", "s1", "a0", "a1", "a2", "a3", "a4", "a5",
    "a6", "a7", "s2", "s3", "s4", "s5", "s6", "s7", "s8", "s9", "s10", "s11", "t3", "t4", "t5", "t6",
    "ft0", "ft1", "ft2", "ft3", "ft4", "ft5", "ft6", "ft7", "fs0", "fs1", "fa0", "fa1", "fa2", "fa3", "fa4", "fa5",
    "fa6", "fa7", "fs2", "fs3", "fs4", "fs5", "fs6", "fs7", "fs8", "fs9", "fs10", "fs11", "ft8", "ft9", "ft10", "ft11",
];

/// The register with this ABI name or number, in any letter case.
pub fn number(name: &str) -> Option<u8> {
    static NUMBERS: LazyLock<FxHashMap<u64, u8>> = LazyLock::new(|| {
        let numbered = (0..32).flat_map(|index| [(format!("x{index}"), index), (format!("f{index}"), F0 + index)]);
        let named = NAMES.into_iter().zip(0..).chain([("fp", 8)]).map(|(name, number)| (name.to_owned(), number));
        named.chain(numbered).filter_map(|(name, number)| Some((short_key(&name)?, number))).collect()
    });
    NUMBERS.get(&short_key(name)?).copied()
}
