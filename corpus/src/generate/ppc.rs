//! Steering for PowerPC.

use std::ops::Range;

use decoders::ppc::registers::{CR, CTR, LR, TAR, VS0, XER, ZERO};
use decoders::ppc::{COUNTS, DIGITS, Ppc, QUAD, SINGLE, is_invalid_form, op};
use decoders::{Access, Data, Encoding, Form, FormId, Insn, Operand, Random, Role};
use emu::Registers;
use emu::float::{F32, F64, F128, widened};
use emu::ppc::state::*;
use rand::{Rng, RngExt};

use super::values::{FORMATS, integer, pick};
use super::{FlagUse, OwnVector, Quirks, Reach, RegisterSet, Residue, Steering};

const SECOND_HALF_UNDEFINED: u8 = 1;
const PERHAPS_UNDEFINED: u8 = 2;
const NOT_SINGLE: u8 = 4;

/// The same in every state, since the agent loads it only with the floats.
const IDLE_TAR: u64 = 0x7e57_0000_1000;
/// The first of the registers that an access to several keeps to.
const HIGH: i64 = 24;

/// The starts of the mnemonics whose results are undefined in part, or on some inputs.
#[rustfmt::skip]
const INEXACT: [&str; 26] = [
    "div", "mod", "mulhw", "mfocrf", "cbcdtd", "lswx", "lve", "fctiw", "fre", "frsqrte", "xsre", "xsrsqrte", "xvre", "xvrsqrte",
    "vrefp", "vrsqrte", "vexpte", "vloge", "bcd", "vmul10e", "vextuh", "vextuw", "xscvdpsp", "xvcvdpsp", "xvcvsxdsp", "xvcvuxdsp",
];

impl<const BIG: bool> Steering for Ppc<BIG> {
    const INTEGERS: Range<u8> = 0..ZERO;
    const FLOATS: Range<u8> = VS0..FPSCR;
    const VECTOR_WORDS: u8 = 2;
    const SCALARS_ARE_LOW: bool = false;
    const SPARES: [[u8; 2]; 3] = [[20, LR], [21, CTR], [22, CTR]];
    const RESERVATIONS: &'static [(FormId, FormId)] = &[
        (op::Lbarx, op::Stbcx),
        (op::Lharx, op::Sthcx),
        (op::Lwarx, op::Stwcx),
        (op::Ldarx, op::Stdcx),
        (op::Lqarx, op::Stqcx),
    ];
    const BASE: &'static str = "Base";
    const IGNORED_BY_JUMPS: u64 = 3;
    const OWN_VECTORS: &'static [OwnVector] = &[(SINGLE, single), (QUAD, quad), (DIGITS, digits), (COUNTS, counts)];
    const RESIDUES: usize = 3;

    fn quirks(form: &Form) -> Quirks {
        match form.id {
            op::Sc | op::Scv | op::Rfebb => Quirks::TRAPS,
            op::Lmw | op::Stmw | op::Lswi | op::Lswx | op::Stswi | op::Stswx if !BIG => Quirks::TRAPS,
            op::Tw | op::Twi | op::Td | op::Tdi => Quirks::SENSITIVE | Quirks::APPROXIMATES,
            op::Ba | op::Bla | op::Bca | op::Bcla | op::Mfspr | op::Mtspr | op::Mftb | op::Darn | op::Wait => {
                Quirks::INCOMPARABLE
            }
            op::Copy | op::Paste | op::Cpabort | op::Clrbhrb | op::Mfbhrbe => Quirks::INCOMPARABLE,
            op::Lswx | op::Stswx | op::Lwat | op::Ldat | op::Stwat | op::Stdat => Quirks::SENSITIVE,
            _ if is_estimate(form) => Quirks::APPROXIMATES,
            _ if matches!(form.extensions[0], "FP" | "VMX" | "TAR") => Quirks::FLOAT_STATE,
            _ => Quirks::empty(),
        }
    }

    fn residues(form: &Form, operand: &Operand) -> Residue {
        let Role::Register(access, data) = operand.role else { return Residue::default() };
        let (name, is_scalar) = (form.mnemonic, matches!(data, Data::Float { .. }));
        let is_inexact = INEXACT.iter().any(|stem| name.starts_with(stem))
            || name.ends_with("xws") && name.contains("dp")
            || matches!(form.id, op::Vsl | op::Vsr);
        let when = |holds: bool, residue: u8| residue * u8::from(holds);
        let mut residue = Residue { leaves: when(data != SINGLE && operand.bias >= VS0.into(), NOT_SINGLE), shuns: 0 };
        if access.contains(Access::WRITE) {
            residue.leaves |= when(is_scalar, SECOND_HALF_UNDEFINED) | when(is_inexact, PERHAPS_UNDEFINED);
        }
        if access.contains(Access::READ) {
            residue.shuns =
                PERHAPS_UNDEFINED | when(!is_scalar, SECOND_HALF_UNDEFINED) | when(data == SINGLE, NOT_SINGLE);
        }
        residue
    }

    /// The one flag stands for FR, FI and FPRF.
    fn flag_use(form: &Form) -> FlagUse {
        let name = form.mnemonic;
        let to_integer =
            name.starts_with("fcti") || name.starts_with("xscv") && (name.ends_with('s') || name.ends_with('z'));
        let reads = matches!(form.id, op::Mffs | op::Mffsl | op::Mffsce | op::Mcrfs);
        FlagUse { reads: reads.into(), defines: 0, spoils: (to_integer || is_estimate(form)).into() }
    }

    #[inline]
    fn is_sound(insn: &Insn) -> bool {
        !is_invalid_form(insn)
    }

    #[inline]
    fn calls_kernel(code: &[u8]) -> bool {
        const SYSTEM_CALL: u64 = 17;
        code.get(..4).is_some_and(|word| Self::from_memory_order(word) >> 26 == SYSTEM_CALL)
    }

    #[inline]
    fn status(draw: u64, registers: &mut Registers) {
        let bits = draw.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        // SO mostly starts clear, since it is sticky.
        (registers[CR], registers[XER]) = (bits >> 32, bits & (SO & bits << 8 | OV | CA | OV32 | CA32 | BYTE_COUNT));
        let count = [0, 1, 1, 2, 1 << 32, 1 << 32 | 1, !0, bits][(bits >> 8) as usize % 8];
        (registers[LR], registers[CTR], registers[TAR]) = (bits.rotate_left(13), count, IDLE_TAR);
    }

    /// Sticky bits mostly start clear, since one that is set already hides a failure to raise it. No exception is
    /// pending. FI starts clear, since some emulators cannot load it.
    fn float_control(random: &mut Random, hostile: bool, words: &mut [u64]) {
        let mut sometimes = |ratio, bits: u64| if random.random_ratio(ratio, 8) { random.next_u64() & bits } else { 0 };
        let (enables, sticky) = (sometimes(8, ENABLES), sometimes(2, FX | EXCEPTIONS) & sometimes(8, !0));
        words[0] = summarised(if hostile { enables } else { sticky } | sometimes(4, RN) | sometimes(4, FR | FPRF));
        words[1] = sometimes(8, NJ) | sometimes(2, SAT);
        words[2] = sometimes(8, 0xffff_ffff);
    }

    #[inline]
    fn complete_address(
        insn: &mut Insn,
        random: &mut Random,
        mut hold: impl FnMut(RegisterSet, u64) -> Option<(u8, u64)>,
    ) -> Option<Reach> {
        let is_index = |operand: &Operand| operand.role == Role::Register(Access::READ, Data::Index);
        let Some(position) = insn.form.operands.iter().position(is_index) else { return Some(Reach::FromBase(0)) };
        if matches!(insn.form.id, op::Lswx | op::Stswx) {
            hold(1 << XER, random.next_u64() & (CA | 31))?;
        }
        let is_length = matches!(insn.form.id, op::Lxvl | op::Lxvll | op::Stxvl | op::Stxvll);
        let wish = if is_length { random.random_range(0..20) << 56 | integer(random) >> 8 } else { integer(random) };
        // The two halves of a pair meet only if their indices are equal.
        let is_paired = Self::RESERVATIONS.iter().any(|pair| [pair.0, pair.1].contains(&insn.form.id));
        let can_be_zero = insn.form.operands[position].fits(ZERO.into());
        let held = (!can_be_zero || random.random_ratio(if is_paired { 1 } else { 6 }, 8))
            .then(|| hold(0xffff_ffff << u8::from(can_be_zero) & 0xffff_ffff, wish));
        let (word, value) = held.flatten().or(can_be_zero.then_some((ZERO, 0)))?;
        insn.values[position] = word.into();
        Some(Reach::FromBase(if is_length { 0 } else { value as i64 }))
    }

    /// An access to several registers keeps to the last eight, which its row implies.
    #[inline]
    fn decorate(insn: &mut Insn, _: &mut Random) {
        match insn.form.id {
            op::Lmw | op::Stmw => insn.values[0] |= HIGH,
            op::Lswi => insn.values[0] = HIGH + insn.values[0] % (8 - (insn.values[2] + 31) % 32 / 4),
            op::Lswx => insn.values[0] = HIGH,
            _ => {}
        }
    }

    fn count_down(counter: u8) -> [Insn; 2] {
        const IF_CLEAR: i64 = 4;
        const EQ: i64 = 2;
        let (counter, row) = (counter.into(), |form: FormId| &Self::forms()[form.index()]);
        [Insn::new(row(op::AddicRecord), &[counter, counter, -1]), Insn::new(row(op::Bc), &[IF_CLEAR, EQ, 0])]
    }
}

fn is_estimate(form: &Form) -> bool {
    ["fre", "frsqrte", "xsre", "xsrsqrte", "xvre", "xvrsqrte"].iter().any(|stem| form.mnemonic.starts_with(stem))
}

fn single(random: &mut Random) -> u128 {
    u128::from(widened::<F32, F64>(F32(FORMATS[1].sample(random) as u32)).0) << 64 | u128::from(random.next_u64())
}

/// A double, which is at the edges of the narrower types, or else one with the ends of its range moved to a quad's.
fn quad(random: &mut Random) -> u128 {
    let double = FORMATS[2].sample(random);
    let tail = u128::from(integer(random) >> 4) * u128::from(random.random_ratio(1, 2));
    let exponent = u128::from(double << 1 >> 53);
    if random.random() {
        return widened::<F64, F128>(F64(double)).0 | tail;
    }
    let moved = match exponent {
        ..256 => exponent,
        256..768 => exponent + 8192 - 512,
        768..1280 => exponent + 16384 - 1024,
        1280..1792 => exponent + 24576 - 1536,
        _ => exponent + 32768 - 2048,
    };
    u128::from(double >> 63) << 127 | moved << 112 | u128::from(double << 12) << 48 | tail
}

/// Mostly valid as one of the decimal types, or as a count of digits.
fn digits(random: &mut Random) -> u128 {
    let (length, usual) = (pick(random, [0, 1, 7, 8, 16, 17, 30, 31, 32, 32]), pick(random, [0, 4, 5, 9, 9]));
    let mut digit = |at: u32| match at < length {
        true if random.random() => random.random_range(0..10),
        true => usual,
        false => 0,
    };
    let mut spread =
        |width: u32, zone: u128| (0..128 / width).fold(0, |all, at| all | (zone | digit(at)) << (at * width));
    let (packed, ascii, ebcdic, national) = (spread(4, 0), spread(8, 0x30), spread(8, 0xf0), spread(16, 0x30));
    let sign = random.random_range(9..16);
    match random.random_range(0..16) {
        0 => ascii & !0xf0 | random.random_range(0..16) << 4,
        1 => ebcdic & !0xf0 | sign << 4,
        2 => national << 16 | pick(random, [0x2b, 0x2d]),
        3 => packed,
        4 => u128::from(random.random_range(-34..34_i16).cast_unsigned()) << 64,
        _ => packed << 4 | sign,
    }
}

fn counts(random: &mut Random) -> u128 {
    const BYTES: u128 = u128::MAX / 0xff;
    random.random::<u128>() & !(7 * BYTES) | (random.random_range(0..8) * BYTES)
}
