//! The kinds of operand. A register takes the view that says how much of it is used.

use super::registers::{LR, SP, V0, ZR};
pub(super) use super::shapes::*;
use super::text::notations::{self, *};
use super::text::system_registers;
use crate::table::View;
use crate::{Access, Data, Operand, Role};

const fn register(name: &'static str, letter: char, access: Access, data: Data, view: View) -> Operand {
    Operand::new(name, letter, Role::Register(access, data)).viewed(view).written(&notations::REGISTER)
}

/// Makes 31 the zero register. It is otherwise the stack pointer.
const fn or_zero(register: Operand) -> Operand {
    register.coded(
        |number| number + (number == SP as i64) as i64,
        |number| if number == ZR as i64 { SP as i64 } else { number },
    )
}

const fn integer(name: &'static str, letter: char, access: Access, view: View) -> Operand {
    or_zero(register(name, letter, access, Data::Integer, view))
}

const fn vector(name: &'static str, letter: char, access: Access, view: View) -> Operand {
    register(name, letter, access, Data::Vector { float_bits: 0 }, view).bits("5:1").plus(V0 as i64)
}

macro_rules! registers {
    ($($(#[$doc:meta])* $function:ident = $file:ident($name:literal, $letter:literal, $access:expr);)*) => {$(
        $(#[$doc])*
        pub const fn $function(view: View) -> Operand {
            $file($name, $letter, $access, view)
        }
    )*};
}

registers! {
    rd = integer("Rd", 'd', Access::WRITE);
    /// A destination that is read too.
    rx = integer("Rd", 'd', Access::all());
    rn = integer("Rn", 'n', Access::READ);
    rm = integer("Rm", 'm', Access::READ);
    ra = integer("Ra", 'a', Access::READ);
    rs = integer("Rs", 's', Access::READ);
    compared = integer("Rs", 's', Access::all());
    loaded = integer("Rt", 't', Access::WRITE);
    loaded2 = integer("Rt2", 'u', Access::WRITE);
    rt = integer("Rt", 't', Access::READ);
    rt2 = integer("Rt2", 'u', Access::READ);

    vd = vector("Vd", 'd', Access::WRITE);
    /// A destination that is read too, or that keeps some lanes.
    vx = vector("Vd", 'd', Access::all());
    vn = vector("Vn", 'n', Access::READ);
    vm = vector("Vm", 'm', Access::READ);
    va = vector("Va", 'a', Access::READ);
    vloaded = vector("Vt", 't', Access::WRITE);
    vloaded2 = vector("Vt2", 'u', Access::WRITE);
    vmerged = vector("Vt", 't', Access::all());
    vt = vector("Vt", 't', Access::READ);
    vt2 = vector("Vt2", 'u', Access::READ);
}

pub const RD: Operand = rd(R);
pub const RN: Operand = rn(R);
pub const RM: Operand = rm(R);
pub const RD_SP: Operand = register("Rd", 'd', Access::WRITE, Data::Integer, R);
pub const RN_SP: Operand = register("Rn", 'n', Access::READ, Data::Integer, R);
/// Where a store-exclusive says whether it failed.
pub const STATUS: Operand = integer("Rs", 's', Access::WRITE, W);
pub const JUMP_TO: Operand = or_zero(register("Rn", 'n', Access::READ, Data::Code, X));
pub const RETURN_TO: Operand = JUMP_TO.written(&LINK_IF_OMITTED);
/// The `x30` that a call writes without naming it.
pub const LINK: Operand =
    Operand::new("lr", 'd', Role::Register(Access::WRITE, Data::Integer)).plus(LR as i64).written(&IMPLIED);

pub const VD: Operand = vd(T);
pub const VN: Operand = vn(T);
pub const VM: Operand = vm(T);

const fn holding(register: Operand, data: Data) -> Operand {
    let mut changed = register;
    if let Role::Register(access, _) = register.role {
        changed.role = Role::Register(access, data);
    }
    changed
}

/// A vector of floats of so many bits.
pub const fn floats(float_bits: u8, register: Operand) -> Operand {
    holding(register, Data::Vector { float_bits })
}

/// `register` as a scalar float. Its view is replaced.
const fn float(bits: u8, register: Operand) -> Operand {
    holding(register, Data::Float { bits }).viewed([H, S, D][bits as usize / 32])
}

/// `register` as `Q` arranges floats of so many bits. Its view is replaced.
const fn packed(bits: u8, register: Operand) -> Operand {
    floats(bits, register).viewed([TH, TS, D2][bits as usize / 32])
}

macro_rules! float_registers {
    ($($function:ident = $holding:ident($register:ident);)*) => {$(
        pub const fn $function(bits: u8) -> Operand {
            $holding(bits, $register(T))
        }
    )*};
}

float_registers! {
    fd = float(vd); fx = float(vx); fn_ = float(vn); fm = float(vm); fa = float(va);
    pd = packed(vd); px = packed(vx); pn = packed(vn); pm = packed(vm);
}

/// The vector that an index picks a float of so many bits from.
pub const fn element(bits: u8) -> Operand {
    floats(bits, vm([EH, ES, ED][bits as usize / 32]))
}

/// One of `v0` to `v15`.
pub const fn low(register: Operand) -> Operand {
    register.bits("4:1")
}

pub const fn listed(register: Operand) -> Operand {
    register.written(&LIST)
}

/// An even register, which is written together with the next.
pub const fn pair(register: Operand) -> Operand {
    holding(register, Data::Pair).only("even", |number| number % 2 == 0 && number < ZR as i64).written(&PAIR)
}

const fn address(access: Access, bytes: u16, aligned: bool) -> Operand {
    register("Rn", 'n', access, Data::Address { bytes, aligned }, X).written(&BASE)
}

/// Where a row has several sizes, `bytes` is the largest.
pub const fn base(bytes: u16) -> Operand {
    address(Access::READ, bytes, false)
}

pub const fn aligned(bytes: u16) -> Operand {
    address(Access::READ, bytes, true)
}

/// The base of an access that has no offset, other than one of `#0`.
pub const fn atomic(bytes: u16) -> Operand {
    aligned(bytes).written(&BARE_BASE)
}

pub const fn pre(bytes: u16) -> Operand {
    address(Access::all(), bytes, false).written(&MOVED_BASE)
}

pub const fn post(bytes: u16) -> Operand {
    address(Access::all(), bytes, false)
}

/// An address in the block that a cache instruction works on.
pub const BLOCK: Operand = or_zero(register("Rt", 't', Access::READ, Data::Address { bytes: 64, aligned: true }, X));
pub const INDEX: Operand = or_zero(register("Rm", 'm', Access::READ, Data::Index, R_INDEX)).written(&INDEX_REGISTER);
/// A register that is added to the base after the access.
pub const STRIDE: Operand = register("Rm", 'm', Access::READ, Data::Integer, X).only("not sp", |number| number != 31);

const fn immediate(name: &'static str, letter: char) -> Operand {
    Operand::new(name, letter, Role::Immediate).written(&DECIMAL)
}

/// A byte offset, whose bits the pattern holds in this order.
pub const fn offset(order: &'static str) -> Operand {
    Operand::new("offset", 'i', Role::Offset).bits(order).written(&OFFSET)
}

pub const fn signed(order: &'static str) -> Operand {
    offset(order).signed()
}

/// The offset of a pre-indexed access.
pub const fn moving(order: &'static str) -> Operand {
    signed(order).written(&WRITTEN_OFFSET)
}

/// What is added to the base after the access.
pub const fn step(order: &'static str) -> Operand {
    immediate("step", 'i').signed().bits(order)
}

pub const UNSCALED: Operand = signed("");

pub const fn target(order: &'static str) -> Operand {
    Operand::new("label", 'i', Role::Target).signed().bits(order).written(&LABEL)
}

pub const fn literal(bytes: u8) -> Operand {
    Operand::new("label", 'i', Role::Literal(bytes)).signed().bits("20:2").written(&LABEL)
}

/// The same where nothing is loaded.
pub const PREFETCHED: Operand = immediate("label", 'i').signed().bits("20:2").written(&LABEL);
pub const NEAR: Operand = PREFETCHED.bits("1:0|20:2");
/// The distance in pages.
pub const PAGES: Operand = NEAR.written(&PAGE);

pub const IMM: Operand = immediate("imm", 'i');
/// Twelve bits, and above them the bit that shifts them left by twelve.
pub const ADDEND: Operand = IMM.written(&SHIFTED_ADDEND);
pub const COMMENT: Operand = IMM.written(&HEX);
pub const BYTE: Operand = IMM.written(&ANY_BYTE);
/// A bit for each byte of a mask.
pub const BYTES: Operand = IMM.written(&BYTE_MASK);
pub const CONSTANT: Operand = IMM.written(&FLOAT);
pub const FLAGS: Operand = immediate("nzcv", 'f');
pub const COND: Operand = Operand::new("cond", 'c', Role::Mode).written(&CONDITION);
pub const PREFETCH: Operand = immediate("prfop", 't').written(&PREFETCH_KIND);
pub const DOMAIN: Operand = Operand::new("option", 'i', Role::Mode).written(&BARRIER);
pub const OPTION: Operand = DOMAIN.written(&FULL_IF_OMITTED);
/// A hint that nothing is allocated to runs alike on every machine.
pub const HINT: Operand = IMM.usually(&[9, 11, 15, 23, 33, 63, 64, 100, 127]);

/// The registers to sample are some that only a kernel may use.
const SYSTEM: Operand = immediate("sysreg", 'r').usually(system_registers::PRIVILEGED);
pub const SYSTEM_SOURCE: Operand = SYSTEM.written(&system_registers::READ);
pub const SYSTEM_DESTINATION: Operand = SYSTEM.written(&system_registers::WRITTEN);

/// The system register that a row's pattern fixes.
pub const fn system(number: i64) -> Operand {
    immediate("sysreg", 'r').plus(number).written(&system_registers::READ)
}

/// Only a kernel may use an operation whose `op1` is zero.
pub const OP1: Operand = immediate("op1", 'o').usually(&[0]);
pub const CRN: Operand = immediate("Cn", 'n').written(&CONTROL);
pub const CRM: Operand = immediate("Cm", 'm').written(&CONTROL);
pub const OP2: Operand = immediate("op2", 'p');
pub const OPTIONAL_RT: Operand = rt(X).written(&ZERO_IF_OMITTED);
/// `op1`, `CRm` and `op2` of a cache instruction, which a row's pattern fixes.
pub const CACHE: Operand = Operand::showing("operation", |s| (bits(s, 11, 5)).into()).written(&CACHE_OPERATION);

pub const fn amount(name: &'static str, view: View) -> Operand {
    Operand::showing(name, view).written(&DECIMAL)
}

pub const fn lane(view: View) -> Operand {
    Operand::showing("index", view).written(&SUBSCRIPT)
}

/// A shift or an extension with its amount.
pub const fn modifier(view: View) -> Operand {
    Operand::showing("shift", view).written(&MODIFIER)
}

pub const MASK_32: Operand = Operand::showing("imm", |s| bit_mask(s) as i64).written(&notations::mask::<32, false>());
pub const MASK_64: Operand = MASK_32.written(&notations::mask::<64, false>());
pub const HALFWORD_SHIFT: Operand = modifier(|s| Modifier::Lsl.by(16 * bits(s, 22, 21)));
pub const SHIFT: Operand = modifier(|s| Modifier::ALL[bits(s, 23, 22) as usize].by(imms(s)));
pub const EXTEND: Operand =
    modifier(|s| Modifier::EXTENSIONS[bits(s, 15, 13) as usize].by(bits(s, 12, 10))).written(&EXTENSION);
pub const SCALE: Operand = modifier(scale).written(&INDEX_SCALE);
/// For a byte, `#0` written out is an encoding of its own.
pub const BYTE_SCALE: Operand = modifier(|s| scale(s) + i64::from(bit(s, 12))).written(&BYTE_INDEX_SCALE);
pub const IMMR: Operand = amount("immr", |s| immr(s).into());
pub const IMMS: Operand = amount("imms", |s| imms(s).into());
pub const BIT: Operand = amount("bit", |s| (bits(s, 31, 31) << 5 | bits(s, 23, 19)).into());
pub const FRACTION: Operand = amount("fbits", |s| (64 - imms(s)).into());
pub const SHIFT_LEFT: Operand = amount("shift", LEFT);
pub const SHIFT_RIGHT: Operand = amount("shift", RIGHT);
pub const BYTE_SHIFT: Operand = modifier(|s| Modifier::Lsl.by(8 * bits(s, 14, 13)));
pub const ONES_SHIFT: Operand = modifier(|s| Modifier::Msl.by(8 << bits(s, 12, 12))).written(&EXTENSION);
pub const LANE_WIDTH: Operand = amount("shift", |s| 8 << bits(s, 23, 22));
pub const FIRST_BYTE: Operand = amount("index", |s| bits(s, 14, 11).into());
pub const SOURCE_LANE: Operand = Operand::showing("index2", IMM4_INDEX).written(&SUBSCRIPT);
pub const ROTATION: Operand = amount("rotation", |s| (90 * bits(s, 12, 11)).into());
pub const LANE_ROTATION: Operand = amount("rotation", |s| (90 * bits(s, 14, 13)).into());
pub const ODD_ROTATION: Operand = amount("rotation", |s| (90 + 180 * bits(s, 12, 12)).into());
pub const ZERO: Operand = amount("zero", |_| 0);
pub const FLOAT_ZERO: Operand = ZERO.written(&POINT_ZERO);

fn scale(shape: u32) -> i64 {
    let option = bits(shape, 15, 13) as usize;
    let modifier = if option == 3 { Modifier::Lsl } else { Modifier::EXTENSIONS[option] };
    modifier.by(bits(shape, 12, 12) * access_size(shape))
}
