//! Register numbers: `r0` to `r31` are 0 to 31, and `f0` to `f31` and `fcc0` to `fcc7` follow.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

pub const ZERO: u8 = 0;
pub const RA: u8 = 1;
pub const SP: u8 = 3;
pub const A0: u8 = 4;
pub const A7: u8 = 11;
pub const F0: u8 = 32;
pub const FCC0: u8 = 64;

/// The ABI's name for each register, as assembly has it.
#[rustfmt::skip]
pub const NAMES: [&str; 72] = [
    "$zero", "$ra", "$tp", "$sp", "$a0", "$a1", "$a2", "$a3", "$a4", "$a5", "$a6", "$a7", "$t0", "$t1", "$t2", "$t3",
    "$t4", "$t5", "$t6", "$t7", "$t8", "$r21", "$fp", "$s0", "$s1", "$s2", "$s3", "$s4", "$s5", "$s6", "$s7", "$s8",
    "$fa0", "$fa1", "$fa2", "$fa3", "$fa4", "$fa5", "$fa6", "$fa7", "$ft0", "$ft1", "$ft2", "$ft3", "$ft4", "$ft5",
    "$ft6", "$ft7", "$ft8", "$ft9", "$ft10", "$ft11", "$ft12", "$ft13", "$ft14", "$ft15",
    "$fs0", "$fs1", "$fs2", "$fs3", "$fs4", "$fs5", "$fs6", "$fs7",
    "$fcc0", "$fcc1", "$fcc2", "$fcc3", "$fcc4", "$fcc5", "$fcc6", "$fcc7",
];

/// The register with this ABI name or number, in any letter case, with or without `$`.
pub fn number(name: &str) -> Option<u8> {
    static NUMBERS: LazyLock<FxHashMap<u64, u8>> = LazyLock::new(|| {
        let numbered = (0..32).flat_map(|index| [(format!("r{index}"), index), (format!("f{index}"), F0 + index)]);
        let named = NAMES.into_iter().zip(0..).chain([("s9", 22), ("u0", 21)]);
        let named = named.map(|(name, number)| (name.to_owned(), number));
        named.chain(numbered).filter_map(|(name, number)| Some((key(&name)?, number))).collect()
    });
    NUMBERS.get(&key(name)?).copied()
}

fn key(name: &str) -> Option<u64> {
    crate::text::short_key(name.strip_prefix('$').unwrap_or(name))
}
