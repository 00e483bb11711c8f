//! Register numbers: `x0` to `x31` are 0 to 31, and `f0` to `f31` follow.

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
    if let Some(position) = NAMES.iter().position(|known| known.eq_ignore_ascii_case(name)) {
        return Some(position as u8);
    }
    let (first, digits) = match name.split_at_checked(1)? {
        ("f" | "F", "p" | "P") => return Some(8),
        ("x" | "X", digits) => (ZERO, digits),
        ("f" | "F", digits) => (F0, digits),
        _ => return None,
    };
    let plain = digits == "0" || digits.starts_with(|digit| matches!(digit, '1'..='9'));
    digits.parse::<u8>().ok().filter(|&index| plain && index < 32).map(|index| first + index)
}
