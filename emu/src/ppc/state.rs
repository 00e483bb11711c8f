//! The words of PowerPC's state. They are numbered as in `decoders` up to the vector-scalar registers, each of which has
//! two: the manual's doubleword 1, then doubleword 0. The control words follow.

use std::sync::LazyLock;

use decoders::ppc::registers::{self, CR, CTR, LR, TAR, VS0, XER};

use crate::machine::Hart;
use crate::{Cpu, Register};

pub const FPSCR: u8 = VS0 + 2 * 64;
pub const VSCR: u8 = FPSCR + 1;
pub const VRSAVE: u8 = VSCR + 1;

/// Gives each field of a word a mask, and a register by which cases can name it.
macro_rules! fields {
    ($($word:ident: $($field:ident $name:literal = $mask:expr),*;)*) => {
        $($(pub const $field: u64 = $mask;)*)*
        const FIELDS: &[Register] = &[$($(Register::new($name, $word, $field),)*)*];
    };
}

fields! {
    XER: SO "so" = 1 << 31, OV "ov" = 1 << 30, CA "ca" = 1 << 29, OV32 "ov32" = 1 << 19, CA32 "ca32" = 1 << 18;
    FPSCR:
        DRN "drn" = 7 << 32, FX "fx" = 1 << 31, FEX "fex" = 1 << 30, VX "vx" = 1 << 29,
        OX "ox" = 1 << 28, UX "ux" = 1 << 27, ZX "zx" = 1 << 26, XX "xx" = 1 << 25,
        VXSNAN "vxsnan" = 1 << 24, VXISI "vxisi" = 1 << 23, VXIDI "vxidi" = 1 << 22, VXZDZ "vxzdz" = 1 << 21,
        VXIMZ "vximz" = 1 << 20, VXVC "vxvc" = 1 << 19, FR "fr" = 1 << 18, FI "fi" = 1 << 17,
        FPRF "fprf" = 0x1f << 12, FPCC "fpcc" = 0xf << 12,
        VXSOFT "vxsoft" = 1 << 10, VXSQRT "vxsqrt" = 1 << 9, VXCVI "vxcvi" = 1 << 8,
        VE "ve" = 1 << 7, OE "oe" = 1 << 6, UE "ue" = 1 << 5, ZE "ze" = 1 << 4, XE "xe" = 1 << 3,
        NI "ni" = 1 << 2, RN "rn" = 3;
    VSCR: NJ "nj" = 1 << 16, SAT "sat" = 1;
}

/// In XER, how many bytes `lswx` and `stswx` move.
pub const BYTE_COUNT: u64 = 0x7f;
pub const INVALID_CAUSES: u64 = VXSNAN | VXISI | VXIDI | VXZDZ | VXIMZ | VXVC | VXSOFT | VXSQRT | VXCVI;
/// The sticky bits of FPSCR, but for FX.
pub const EXCEPTIONS: u64 = OX | UX | ZX | XX | INVALID_CAUSES;
pub const ENABLES: u64 = VE | OE | UE | ZE | XE;

/// The bits of the control words that every machine keeps. In XER, the byte above the count has no meaning, but is one
/// of them. A machine need not have the mode NI.
pub(super) const fn defined(word: u8) -> u64 {
    match word {
        XER => SO | OV | CA | OV32 | CA32 | 0xff00 | BYTE_COUNT,
        FPSCR => DRN | 0xffff_f7ff & !NI,
        VSCR => NJ | SAT,
        _ => 0xffff_ffff,
    }
}

/// A case may start in a state that no machine can be in: with summaries that are wrong, or reserved bits that are set.
#[inline]
pub(super) fn admit(cpu: &mut Cpu) {
    cpu.registers[FPSCR] = summarised(cpu.registers[FPSCR]);
    for word in [XER, FPSCR, VSCR, VRSAVE] {
        if let reserved @ 1.. = cpu.registers[word] & !defined(word) {
            cpu.leave_undefined(word, reserved & !cpu.open.mask(word));
        }
    }
}

pub(super) static REGISTERS: LazyLock<Vec<Register>> = LazyLock::new(|| {
    let name = |prefix: &str, number: u8| &*format!("{prefix}{number}").leak();
    let general = (0..32).map(|n| Register::new(name("r", n), n, !0));
    let special = [("cr", CR, 0xffff_ffff), ("xer", XER, !0), ("lr", LR, !0), ("ctr", CTR, !0), ("tar", TAR, !0)];
    let vectors = (0..64).map(|n| Register::wide(name(["vs", "v"][usize::from(n / 32)], n % 32), VS0 + 2 * n, 128));
    let controls = [("fpscr", FPSCR, !0), ("vscr", VSCR, 0xffff_ffff), ("vrsave", VRSAVE, !0)];
    let views = (0..32).flat_map(|n| {
        [Register::wide(name("f", n), VS0 + 2 * n + 1, 64), Register::wide(name("vs", 32 + n), VS0 + 64 + 2 * n, 128)]
    });
    let conditions = (0..8).map(|n| Register::new(name("cr", n), CR, 0xf000_0000 >> (4 * n)));
    let new = |(name, word, mask)| Register::new(name, word, mask);
    let own = general.chain(special.map(new)).chain(vectors).chain(controls.map(new));
    own.chain(views).chain(conditions).chain(FIELDS.iter().copied()).collect()
});

pub(super) fn named(name: &str) -> Option<Register> {
    let name = name.strip_prefix('%').unwrap_or(name);
    let listed = || REGISTERS.iter().position(|register| register.name.eq_ignore_ascii_case(name));
    Some(REGISTERS[registers::general(name).map(usize::from).or_else(listed)?])
}

/// FPSCR with VX and FEX as its other bits make them.
pub fn summarised(fpscr: u64) -> u64 {
    let fpscr = fpscr & !(FEX | VX) | (VX * u64::from(fpscr & INVALID_CAUSES != 0));
    fpscr | (FEX * u64::from(fpscr & enabled(fpscr) != 0))
}

/// Those of VX, OX, UX, ZX and XX that `fpscr` enables.
pub(super) fn enabled(fpscr: u64) -> u64 {
    (fpscr & ENABLES) * (VX / VE)
}
