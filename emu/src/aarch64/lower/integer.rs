//! Lowers data processing, branches and system instructions.

use decoders::aarch64::op;
use decoders::aarch64::registers::{LR, ZR};
use decoders::aarch64::shapes::{bit, bit_mask, bits, immr, imms, width};
use decoders::{Insn, Role};

use super::{Build, Fields, Named, new, ones};
use crate::aarch64::branch::meaning::*;
use crate::aarch64::family::{Family, Member, SIGNED};
use crate::aarch64::flags::TABLES;
use crate::aarch64::integer::meaning::*;
use crate::aarch64::integer::{Field, Immediate, Plain, Rotated, Signed};
use crate::aarch64::system::meaning::*;
use crate::machine::{Control, Op, UNUSED, Writes};

/// A way to make the second operand, by its position in a family, with its `imm` and its constant or mask.
#[derive(Clone, Copy)]
struct Second(u16, i32, u64);

impl Second {
    const PLAIN: Self = Self(Plain::POSITION, 0, 0);

    fn constant(value: u64) -> Self {
        Self(Immediate::POSITION, 0, value)
    }

    /// So many bits from `lsb` on, moved to `to` and extended.
    fn field(lsb: u32, length: u32, to: u32, is_signed: bool) -> Self {
        let length = length.min(64 - to);
        match is_signed {
            true => Self(Signed::POSITION, ((64 - length - lsb) | (64 - length - to) << 8) as i32, 0),
            false => Self(Field::POSITION, lsb.wrapping_sub(to) as i32, ones(length) << to),
        }
    }

    /// The manual's `ShiftReg`.
    fn shifted(shape: u32) -> Self {
        match (bits(shape, 23, 22), imms(shape), width(shape)) {
            (_, 0, _) => Self::PLAIN,
            (0, amount, width) => Self::field(0, width, amount, false),
            (kind @ (1 | 2), amount, width) => Self::field(amount, width - amount, 0, kind == 2),
            (_, amount, 32) => Self(Rotated::POSITION, amount as i32, 0),
            (_, amount, _) => Self(Field::POSITION, amount as i32, !0),
        }
    }

    /// The manual's `ExtendReg`.
    fn extended(shape: u32) -> Self {
        Self::field(0, 8 << bits(shape, 14, 13), bits(shape, 12, 10), bit(shape, 15))
    }

    fn bitfield(shape: u32, is_signed: bool) -> Self {
        match (immr(shape), imms(shape)) {
            (r, s) if s >= r => Self::field(r, s - r + 1, 0, is_signed),
            (r, s) => Self::field(0, s + 1, width(shape) - r, is_signed),
        }
    }
}

pub fn data(insn: &Insn, named: Named) -> Op {
    let fields = Fields::of(insn);
    let (shape, value) = (fields.shape, |position| fields.values[position] as u64);
    let (mask, unused, size) = (ones(width(shape)), 64 - width(shape) as u8, 2 + u8::from(bit(shape, 31)));
    let [d, n, m] = [0, 1, 2].map(|position| fields.word(position));
    let simple = |meaning| new(meaning).integer(d).a(n).extra([0, mask]);
    let with = |family: Family, Second(position, imm, constant)| {
        let m = if position == Immediate::POSITION { UNUSED } else { m };
        simple(family.at(position)).b(m).c(unused).imm(imm).extra([constant, mask])
    };
    let commuting = |family, second: Second| Op { commutes: second.0 == Plain::POSITION, ..with(family, second) };
    let subtracting = |second: Second| match d {
        ZR => Op { writes: Writes::Nothing, ..with(Cmp, second).extra([second.2, 1 << unused]) },
        _ => with(Subs, second),
    };
    let bitwise = |source, kept: u64, flipped: u64| simple(Bitwise.id()).a(source).extra([kept & mask, flipped & mask]);
    let addend = || (value(2) & 0xfff) << (12 * (value(2) >> 12));
    let (halfword, shifted) = (|bits: u64| bits << (shape >> 17 & 48), || Second::shifted(shape));
    let inverted = |position| if bit(shape, position) { !0 } else { 0 };
    match insn.form.id {
        op::Adr => new(Adr.id()).integer(d).extra([value(1), !0]),
        op::Adrp => new(Adr.id()).integer(d).extra([value(1) << 12, !0xfff]),
        op::AddImm => with(Add, Second::constant(addend())),
        op::SubImm => with(Add, Second::constant(addend().wrapping_neg())),
        op::SubsImm => subtracting(Second::constant(addend())),
        // To add anything but zero sets the flags as to subtract its negation does.
        op::AddsImm if addend() == 0 => with(Adds, Second::PLAIN).b(ZR),
        op::AddsImm => subtracting(Second::constant(addend().wrapping_neg())),
        op::AndImmW | op::AndImmX => bitwise(n, bit_mask(shape), 0),
        op::OrrImmW | op::OrrImmX => bitwise(n, !bit_mask(shape), bit_mask(shape)),
        op::EorImmW | op::EorImmX => bitwise(n, !0, bit_mask(shape)),
        op::AndsImmW | op::AndsImmX => with(Ands, Second::constant(bit_mask(shape))),
        op::Movn => bitwise(ZR, 0, !halfword(value(1))),
        op::Movz => bitwise(ZR, 0, halfword(value(1))),
        op::Movk => bitwise(d, !halfword(0xffff), halfword(value(1))),
        op::Sbfm => with(Sbfm, Second::bitfield(shape, true)).b(UNUSED),
        op::Ubfm => with(Ubfm, Second::bitfield(shape, false)).b(UNUSED),
        op::Bfm => {
            let field @ Second(.., inserted) = Second::bitfield(shape, false);
            with(Bfm, field).b(d).extra([inserted, mask & !inserted])
        }
        op::Extr if n == m && size == 2 => simple(Ror.id()).imm(imms(shape) as i32),
        op::Extr if n == m => simple(Ubfm.id()).imm(imms(shape) as i32).extra([!0, !0]),
        op::Extr => simple(Extr.at(size.into())).b(m).imm(imms(shape) as i32),

        op::Orr | op::Orn if n == ZR && imms(shape) == 0 => bitwise(m, !0, inverted(21)),
        op::And => commuting(And, shifted()),
        op::Orr => commuting(Orr, shifted()),
        op::Eor => commuting(Eor, shifted()),
        op::Bic => with(Bic, shifted()),
        op::Orn => with(Orn, shifted()),
        op::Eon => with(Eon, shifted()),
        op::Ands => with(Ands, shifted()),
        op::Bics => with(Bics, shifted()),
        op::Add => commuting(Add, shifted()),
        op::Adds => with(Adds, shifted()),
        op::Sub => with(Sub, shifted()),
        op::Subs => subtracting(shifted()),
        op::AddExt => with(Add, Second::extended(shape)),
        op::AddsExt => with(Adds, Second::extended(shape)),
        op::SubExt => with(Sub, Second::extended(shape)),
        op::SubsExt => subtracting(Second::extended(shape)),
        op::Adc | op::Sbc => with(Adc, Second(0, 0, inverted(30))),
        op::Adcs | op::Sbcs => with(Adcs, Second(0, 0, inverted(30))),

        op::Ccmn | op::CcmnImm | op::Ccmp | op::CcmpImm => {
            let family = if bit(shape, 30) { Ccmp } else { Ccmn };
            let op = if bit(shape, 11) { new(family.of::<Immediate>()) } else { new(family.of::<Plain>()).b(n) };
            op.a(d).c(unused).imm(condition(m, fields.word(3))).extra([value(1), mask])
        }
        op::Csel | op::Csinc | op::Csinv | op::Csneg => {
            with(Csel, Second(0, condition(0, fields.word(3)), inverted(30))).c(bit(shape, 10).into())
        }
        op::Madd | op::Msub | op::Smaddl | op::Smsubl | op::Umaddl | op::Umsubl => {
            let factors = if !bit(shape, 21) { 3 } else { 2 + SIGNED * u16::from(!bit(shape, 23)) };
            let family = if bit(shape, 15) { Msub } else { Madd };
            Op { commutes: true, ..simple(family.at(factors)).b(m).c(fields.word(3)) }
        }
        id if (op::Crc32b..=op::Crc32cx).contains(&id) => {
            simple(if bit(shape, 12) { Crc32c } else { Crc32 }.at(bits(shape, 11, 10) as u16)).b(m)
        }
        op::Rmif => new(Rmif.id()).a(d).imm(i32::from(n) - 28).extra([value(2) << 28, 0]),
        op::Setf8 => new(Setf.of::<i8>()).a(d),
        op::Setf16 => new(Setf.of::<i16>()).a(d),
        op::Cfinv => new(Cfinv.id()),
        _ => simple(named.sized(size)).b(if fields.operands.len() > 2 { m } else { UNUSED }),
    }
}

/// A condition's table, under the flags for when it fails.
pub fn condition(otherwise: u8, condition: u8) -> i32 {
    i32::from(otherwise) << 28 | i32::from(TABLES[usize::from(condition)])
}

pub fn branch(insn: &Insn, _: Named) -> Op {
    let fields = Fields::of(insn);
    let (shape, register) = (fields.shape, fields.word(0));
    let target = fields.operands.iter().position(|operand| operand.role == Role::Target);
    let aimed = |meaning| new(meaning).imm(target.map_or(0, |target| fields.values[target] as i32));
    let testing = |mask| aimed(if bit(shape, 24) { IfNotZero } else { IfZero }.id()).a(register).extra([mask, 0]);
    let (op, control) = match insn.form.id {
        op::B | op::BAl | op::BNv => (aimed(Jump.id()).integer(ZR), Control::Jump),
        op::Bl => (aimed(Jump.id()).integer(LR), Control::Call),
        op::Br => (new(JumpTo.id()).integer(ZR).a(register), Control::Indirect),
        op::Blr => (new(JumpTo.id()).integer(LR).a(register), Control::Indirect),
        op::Ret => (new(JumpTo.id()).integer(ZR).a(register), Control::Return),
        op::Cbz | op::Cbnz => (testing(ones(width(shape))), Control::Branch),
        op::Tbz | op::Tbnz => (testing(1 << fields.shown(1)), Control::Branch),
        _ => (aimed(If.at(bits(shape, 3, 0) as u16)), Control::Branch),
    };
    Op { control, ..op }
}

pub fn system(insn: &Insn, named: Named) -> Op {
    let [first, second, ..] = insn.values;
    let (read, write) =
        (|family: Family| new(family.id()).integer(first as u8), |family: Family| new(family.id()).a(second as u8));
    match insn.form.id {
        op::MrsNzcv => read(MrsNzcv),
        op::MrsFpcr => read(MrsFpcr),
        op::MrsFpsr => read(MrsFpsr),
        op::MrsTpidr => read(MrsTpidr),
        op::MrsDit => read(MrsDit),
        op::Mrs => read(Mrs).imm(second as i32),
        op::MsrNzcv => write(MsrNzcv),
        op::MsrFpcr => write(MsrFpcr),
        op::MsrFpsr => write(MsrFpsr),
        op::MsrTpidr => write(MsrTpidr),
        op::MsrDit => write(MsrDit),
        op::MsrDitImm => new(MsrDit.id()).a(ZR).imm((second as i32) << 24),
        op::Msr => new(Msr.id()).imm(first as i32),
        op::Sys => new(Msr.id()).imm((first as i32) << 11),
        op::Hint => new(Hint.id()).imm(first as i32),
        op::DcZva => write(ZeroBlock),
        op::DcCvac | op::DcCvau | op::DcCvap | op::DcCivac | op::IcIvau => write(Maintain),
        _ => new(named.family.id()),
    }
}
