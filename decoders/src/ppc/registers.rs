//! Register numbers: `r0` to `r31` are 0 to 31.

/// What an `RA` of 0 stands for, where it is not `r0`.
pub const ZERO: u8 = 32;
pub const CR: u8 = 33;
pub const XER: u8 = 34;
pub const LR: u8 = 35;
pub const CTR: u8 = 36;
pub const TAR: u8 = 37;
/// The first 32 of the vector-scalar registers hold `f0` to `f31`, and the others are `v0` to `v31`.
pub const VS0: u8 = 38;
pub const V0: u8 = VS0 + 32;

/// The number that follows `prefix` in `name`, in any letter case, if it is below `count`.
pub fn numbered(name: &str, prefix: &str, count: u8) -> Option<u8> {
    let (start, digits) = name.split_at_checked(prefix.len())?;
    let is_plain = digits.bytes().all(|digit| digit.is_ascii_digit());
    digits.parse().ok().filter(|&number| is_plain && number < count && start.eq_ignore_ascii_case(prefix))
}

/// The general register with this name, in any letter case.
pub fn general(name: &str) -> Option<u8> {
    let named = [("sp", 1), ("rtoc", 2)].into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    numbered(name, "r", 32).or(named.map(|(_, number)| number))
}
