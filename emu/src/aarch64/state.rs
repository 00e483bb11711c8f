//! The words of AArch64's state: `x0` to `x30`, `sp`, `xzr`, the status words, `v0` to `v31`, `fpcr` and `fpsr`.

use std::sync::LazyLock;

use decoders::aarch64::registers::{self, Class, Kind, SP, V0, ZR};

use crate::Register;

pub const NZCV: Register = Register::new("nzcv", ZR + 1, 0xf000_0000).unshifted();
pub const TPIDR: Register = Register::new("tpidr_el0", ZR + 2, !0);
/// AHP, DN, FZ, RMode and FZ16. No exception can be made to trap.
pub const FPCR: Register = Register::new("fpcr", V0 + 64, 0x07c8_0000).unshifted();
/// QC, IDC and the five flags of IEEE 754.
pub const FPSR: Register = Register::new("fpsr", V0 + 65, 0x0800_009f).unshifted();

pub const ROUNDING: u64 = 3 << 22;
pub const SATURATED: u64 = 1 << 27;
pub(super) const INEXACT: u64 = 1 << 4;

/// The interpreter's own words: the two sides of the last comparison, a vector of zeros, and PSTATE.DIT.
pub(super) const LEFT: u8 = FPSR.word + 1;
pub(super) const RIGHT: u8 = LEFT + 1;
pub(super) const ZERO_VECTOR: u8 = RIGHT + 1;
pub(super) const DIT: u8 = ZERO_VECTOR + 2;

pub(super) static REGISTERS: LazyLock<Vec<Register>> = LazyLock::new(|| {
    let name = |letter: char, number: u8| &*format!("{letter}{number}").leak();
    let integers = |letter, mask| (0..SP).map(move |number| Register::new(name(letter, number), number, mask));
    let vectors = |letter, bits| (0..32).map(move |number| Register::wide(name(letter, number), V0 + 2 * number, bits));
    let whole = integers('x', !0).chain([Register::new("sp", SP, !0), Register::new("xzr", ZR, 0), NZCV, TPIDR]);
    let scalars =
        [('d', 64), ('s', 32), ('h', 16), ('b', 8)].into_iter().flat_map(|(letter, bits)| vectors(letter, bits));
    whole.chain(vectors('v', 128)).chain([FPCR, FPSR]).chain(integers('w', u32::MAX.into())).chain(scalars).collect()
});

pub(super) fn named(name: &str) -> Option<Register> {
    let listed = REGISTERS.iter().find(|register| register.name.eq_ignore_ascii_case(name));
    // Such as `lr`, `wsp` and `q0`.
    let other = || {
        let (word, kind) = registers::parse(name).map(|(word, kind)| (word, Kind::of(kind)))?;
        let whole = *REGISTERS.iter().find(|register| register.word == word)?;
        match (kind.class, kind.bytes()) {
            (Class::General, 4) => Some(Register { mask: whole.mask & u64::from(u32::MAX), ..whole }),
            (Class::General | Class::Scalar, _) => Some(whole),
            _ => None,
        }
    };
    listed.copied().or_else(other)
}
