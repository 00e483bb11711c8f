//! The shapes that rows may have, and the views of them that operands show. The fields are named as in the manual.

use super::registers::Class::{Element, General, Scalar, Vector32, Vector64, Vector128};
use super::registers::list;
use crate::Operand;
use crate::table::View;

#[inline(always)]
pub const fn bits(word: u32, high: u32, low: u32) -> u32 {
    word >> low & ((2 << (high - low)) - 1)
}

#[inline(always)]
pub const fn bit(word: u32, position: u32) -> bool {
    word >> position & 1 == 1
}

/// How many bits the integer registers have.
#[inline(always)]
pub const fn width(shape: u32) -> u32 {
    32 << (shape >> 31)
}

pub const fn q(shape: u32) -> bool {
    bit(shape, 30)
}

const fn size(shape: u32) -> u32 {
    bits(shape, 23, 22)
}

pub const fn immr(shape: u32) -> u32 {
    bits(shape, 21, 16)
}

/// Also `imm6`, the amount of a shift.
pub const fn imms(shape: u32) -> u32 {
    bits(shape, 15, 10)
}

/// The size of the lanes in a shift by an immediate.
const fn immh_size(shape: u32) -> u32 {
    (bits(shape, 22, 19) | 1).ilog2()
}

/// The size of the lane in a copy.
const fn imm5_size(shape: u32) -> u32 {
    (bits(shape, 20, 16) | 16).trailing_zeros()
}

/// The size of the lane that a load or store of a single structure moves.
const fn structure_size(shape: u32) -> u32 {
    bits(shape, 15, 14) + (bits(shape, 15, 14) == 2 && bit(shape, 10)) as u32
}

/// How many registers a load or store of structures has.
pub const fn structure_registers(shape: u32) -> u32 {
    match bits(shape, 15, 12) {
        _ if bit(shape, 24) => 2 * bits(shape, 13, 13) + bits(shape, 21, 21) + 1,
        0b0000 | 0b0010 => 4,
        0b0100 | 0b0110 => 3,
        0b1000 | 0b1010 => 2,
        _ => 1,
    }
}

/// The size of what a load or store of one register moves.
pub const fn access_size(shape: u32) -> u32 {
    bits(shape, 31, 30) + 4 * (bit(shape, 26) && bit(shape, 23)) as u32
}

/// The immediate of a logical instruction: the manual's `DecodeBitMasks`.
#[inline]
pub const fn bit_mask(shape: u32) -> u64 {
    let period = mask_period(shape);
    let run = u64::MAX >> (63 - imms(shape) % period);
    let repeated = run * (u64::MAX / (u64::MAX >> (64 - period)));
    repeated.rotate_right(immr(shape)) >> (64 - width(shape))
}

const fn mask_period(shape: u32) -> u32 {
    1 << (bits(shape, 22, 22) << 6 | !imms(shape) & 0x3f | 1).ilog2()
}

const fn vector(size: u32, full: bool) -> i64 {
    if full { Vector128.sized(size) } else { Vector64.sized(size) }
}

macro_rules! shapes {
    ($($(#[$doc:meta])* $name:ident $(ignoring $ignored:expr)? => $valid:expr;)*) => {$(
        $(#[$doc])*
        pub(super) const $name: Operand = Operand::SHAPE
            $(.coded(|shape| shape & !i64::from(apply($ignored, shape as u32)), |shape| shape))?
            .only("valid", |shape| apply($valid, shape as u32));
    )*};
}

#[inline(always)]
fn apply<T>(function: impl FnOnce(u32) -> T, shape: u32) -> T {
    function(shape)
}

pub(super) const ANY: Operand = Operand::SHAPE;

shapes! {
    MASK ignoring |s| (64 - mask_period(s)) << 16 => |s| imms(s) % mask_period(s) != mask_period(s) - 1;
    HALFWORD => |s| 16 * bits(s, 22, 21) < width(s);
    BITFIELD => |s| bit(s, 22) == bit(s, 31) && immr(s) < width(s) && imms(s) < width(s);
    EXTRACT => |s| bit(s, 22) == bit(s, 31) && imms(s) < width(s);
    ROTATED => |s| imms(s) < width(s);
    SHIFTED => |s| imms(s) < width(s) && size(s) != 3;
    EXTENDED => |s| bits(s, 12, 10) <= 4;
    FIXED => |s| 64 - imms(s) <= width(s);

    /// Lanes of any size, and at least two of them.
    BHSD => |s| size(s) != 3 || q(s);
    BHS => |s| size(s) != 3;
    HS => |s| matches!(size(s), 1 | 2);

    /// At least four lanes.
    ACROSS => |s| size(s) <= 1 + u32::from(q(s));
    /// The index of a complex number, which lies in as much of its register as the others use.
    COMPLEX => |s| q(s) || !bit(s, 11);
    POSITION => |s| q(s) || !bit(s, 14);

    IMMH => |s| bits(s, 22, 19) != 0 && (q(s) || !bit(s, 22));

    COPY => |s| imm5_size(s) <= 2 + u32::from(q(s));
    BROADCAST ignoring |s| (0x1e << imm5_size(s) & 0x1f) << 16 => |s| imm5_size(s) <= 2 + u32::from(q(s));
    INSERT ignoring |s| ((1 << imm5_size(s)) - 1) << 11 => |s| imm5_size(s) <= 3;
    SIGNED_MOVE => |s| imm5_size(s) <= 1 + u32::from(q(s));
    UNSIGNED_MOVE => |s| imm5_size(s) <= 3 && (imm5_size(s) == 3) == q(s);

    INTERLEAVED => |s| bits(s, 11, 10) != 3 || q(s);
    ONE_LANE => |s| matches!((bits(s, 15, 14), bits(s, 12, 10)), (0, _) | (1, 0 | 2 | 4 | 6) | (2, 0 | 1 | 4));
}

macro_rules! views {
    ($($(#[$doc:meta])* $name:ident => $view:expr;)*) => {$($(#[$doc])* pub(super) const $name: View = $view;)*};
}

views! {
    W => |_| General.sized(2);
    X => |_| General.sized(3);
    /// `W` or `X`, by `sf`.
    R => |s| General.sized(2 + bits(s, 31, 31));
    /// `W` or `X`, by the size of an access or by `Q`.
    R30 => |s| General.sized(2 + bits(s, 30, 30));
    /// What a signed load extends to.
    R_SIGNED => |s| General.sized(3 - bits(s, 22, 22));
    R_EXTENDED => |s| General.sized(2 + u32::from(bit(s, 31) && bits(s, 14, 13) == 3));
    R_INDEX => |s| General.sized(2 + bits(s, 13, 13));
    R_COPY => |s| General.sized(imm5_size(s).max(2));

    B => |_| Scalar.sized(0);
    H => |_| Scalar.sized(1);
    S => |_| Scalar.sized(2);
    D => |_| Scalar.sized(3);
    Q => |_| Scalar.sized(4);
    V => |s| Scalar.sized(size(s));
    V_WIDE => |s| Scalar.sized(size(s) + 1);

    /// The arrangement that `size` and `Q` give.
    T => |s| vector(size(s), q(s));
    /// A whole register of lanes that are twice as wide.
    T_WIDE => |s| vector(size(s) + 1, true);
    T_PAIRS => |s| vector(size(s) + 1, q(s));
    TB => |s| vector(0, q(s));
    TH => |s| vector(1, q(s));
    TS => |s| vector(2, q(s));
    TD => |s| vector(3, q(s));
    /// As many halves as `TS` has singles.
    TH_FEW => |s| if q(s) { Vector64.sized(1) } else { Vector32.sized(1) };
    B4 => |_| Vector32.sized(0);
    B16 => |_| vector(0, true);
    H2 => |_| Vector32.sized(1);
    S2 => |_| vector(2, false);
    S4 => |_| vector(2, true);
    D2 => |_| vector(3, true);

    SHIFT_T => |s| vector(immh_size(s), q(s));
    SHIFT_T_WIDE => |s| vector(immh_size(s) + 1, true);
    SHIFT_V => |s| Scalar.sized(immh_size(s));
    SHIFT_V_WIDE => |s| Scalar.sized(immh_size(s) + 1);
    LEFT => |s| (bits(s, 22, 16) - (8 << immh_size(s))).into();
    RIGHT => |s| ((16 << immh_size(s)) - bits(s, 22, 16)).into();

    EH => |_| Element.sized(1);
    ES => |_| Element.sized(2);
    ED => |_| Element.sized(3);
    COPY_T => |s| vector(imm5_size(s), q(s));
    COPY_V => |s| Scalar.sized(imm5_size(s));
    COPY_E => |s| Element.sized(imm5_size(s));
    IMM5_INDEX => |s| (bits(s, 20, 17) >> imm5_size(s)).into();
    IMM4_INDEX => |s| (bits(s, 14, 11) >> imm5_size(s)).into();
    /// The indices `H:L:M`, `H:L` and `H`.
    HLM => |s| (bits(s, 11, 11) << 2 | bits(s, 21, 20)).into();
    HL => |s| (bits(s, 11, 11) << 1 | bits(s, 21, 21)).into();
    H_ONLY => |s| bits(s, 11, 11).into();

    TABLE => |s| list(vector(0, true), bits(s, 14, 13) + 1);
    WHOLE => |s| list(vector(bits(s, 11, 10), q(s)), structure_registers(s));
    LANES => |s| list(Element.sized(structure_size(s)), structure_registers(s));
    LANE_INDEX => |s| ((bits(s, 30, 30) << 3 | bits(s, 12, 10)) >> structure_size(s)).into();
    /// How many bytes a load or store of structures moves.
    WHOLE_BYTES => |s| (structure_registers(s) << (3 + u32::from(q(s)))).into();
    LANE_BYTES => |s| (structure_registers(s) << structure_size(s)).into();
    REPLICATED_BYTES => |s| (structure_registers(s) << bits(s, 11, 10)).into();
}
