//! Lowers Advanced SIMD.

use decoders::aarch64::registers::{Class, Kind};
use decoders::aarch64::shapes::{bit, bits, q};
use decoders::aarch64::{byte_mask, op};
use decoders::text::Place;
use decoders::{FormId, Insn, Role};

use super::{Build, Fields, Named, float, new, ones};
use crate::aarch64::family::{Family, SIGNED};
use crate::aarch64::simd::Layout;
use crate::aarch64::simd_move::meaning::*;
use crate::aarch64::state::ZERO_VECTOR;
use crate::machine::{Extra, Op};

/// A mnemonic for the upper half is listed without its `2`.
pub fn named(files: &[&[(&str, Family, u16)]], mnemonic: &str) -> Named {
    let (stem, is_upper) = match mnemonic.strip_suffix('2') {
        Some(stem) if Named::find(files, mnemonic).is_none() => (stem, true),
        _ => (mnemonic, false),
    };
    let named = float::named(files, stem);
    match stem {
        "fmlal" | "fmlsl" => Named { variant: u8::from(is_upper) + 2 * u8::from(stem == "fmlsl"), ..named },
        _ => named,
    }
}

fn with_layout(meaning: FormId, layout: Layout) -> Op {
    new(meaning).imm(bytemuck::cast(layout))
}

fn mask(kind: Kind) -> Extra {
    bytemuck::cast(u128::MAX >> (128 - 8 * u32::from(kind.bytes())))
}

pub fn lower(insn: &Insn, named: Named) -> Op {
    let fields = Fields::of(insn);
    let (mut words, mut registers) = ([ZERO_VECTOR; 4], 0);
    let (mut layout, mut size, mut amount) = (Layout { count: 16, ..Layout::default() }, u8::MAX, 0);
    let is_subscript = |position| {
        fields.operands.get(position).is_some_and(|it: &decoders::Operand| it.notation.place == Place::Subscript)
    };
    for (position, operand) in fields.operands.iter().enumerate() {
        match operand.role {
            Role::Register(..) => {
                (words[registers], registers) = (fields.word(position), registers + 1);
                let kind = fields.kind(position);
                if is_subscript(position + 1) {
                    continue;
                }
                let full = Layout::FULL * u8::from(kind.class == Class::Vector128);
                layout.flags =
                    if kind.size < size { full } else { layout.flags | (full * u8::from(kind.size == size)) };
                (size, layout.count) = (size.min(kind.size), layout.count.min(kind.bytes() >> kind.size));
            }
            _ if is_subscript(position) => {
                (layout.index, layout.flags) = (fields.shown(position) as u8, layout.flags | Layout::INDEXED);
            }
            _ => (amount, layout.flags) = (fields.shown(position), layout.flags | Layout::IMMEDIATE),
        }
    }
    let [d, mut a, mut b, c] = words;
    layout.amount = amount as u8;
    match insn.form.mnemonic {
        // These have their zero on the left.
        "neg" | "sqneg" | "not" | "cmle" | "cmlt" | "fcmle" | "fcmlt" => (a, b) = (b, a),
        "fcadd" | "fcmla" => layout.amount = (amount / 90) as u8,
        "tbl" | "tbx" => layout.amount = fields.kind(1).listed,
        "fmlal" | "fmlal2" | "fmlsl" | "fmlsl2" => layout.amount = named.variant,
        _ => layout.index |= named.variant,
    }
    with_layout(named.sized(size), layout).vector(d).a(a).b(b).c(c).extra(mask(fields.kind(0)))
}

/// Keeps some bits of each word of `source` and flips some, in both words if it is `full` or else in one.
pub fn constant(d: u8, source: u8, kept_and_flipped: Extra, full: bool) -> Op {
    let layout = Layout { flags: Layout::FULL * u8::from(full), ..Layout::default() };
    with_layout(Constant.id(), layout).vector(d).a(source).extra(kept_and_flipped)
}

/// The manual's `AdvSIMDExpandImm`.
fn expanded(shape: u32, byte: u8, size: u8) -> u64 {
    let lane = match bits(shape, 15, 12) {
        0b1111 => float::constant(byte, size),
        0b1110 if size == 3 => byte_mask(byte),
        0b1110 => byte.into(),
        mode @ (0b1100 | 0b1101) => ((u64::from(byte) + 1) << (8 << (mode % 2))) - 1,
        _ => u64::from(byte) << (8 * bits(shape, 14, 13)),
    };
    lane * (u64::MAX / ones(8 << size))
}

pub fn moves(insn: &Insn, named: Named) -> Op {
    let fields = Fields::of(insn);
    let (d, to) = (fields.word(0), fields.kind(0));
    let copy = |family: Family, position, amount, index| {
        with_layout(family.at(position), Layout { amount, index, ..Layout::default() })
    };
    let (size, shown) = (u16::from(to.size), |position| fields.shown(position) as u8);
    match insn.form.id {
        op::DupLane | op::DupScalar => copy(Dup, size, 0, shown(2)).vector(d).a(fields.word(1)).extra(mask(to)),
        op::DupGeneral => copy(DupGeneral, size, 0, 0).vector(d).a(fields.word(1)).extra(mask(to)),
        op::InsGeneral => copy(InsGeneral, size, shown(1), 0).vector(d).a(fields.word(2)),
        op::InsLane => copy(Ins, size, shown(1), shown(3)).vector(d).a(fields.word(2)),
        id @ (op::Smov | op::Umov) => {
            let position = u16::from(fields.kind(1).size) + SIGNED * u16::from(id == op::Smov);
            copy(ToGeneral, position, 0, shown(2)).integer(d).a(fields.word(1)).extra(mask(to))
        }
        _ if bit(fields.shape, 24) => {
            let bits = expanded(fields.shape, fields.word(1), to.size);
            let (source, kept_and_flipped) = match insn.form.mnemonic {
                "orr" => (d, [!bits, bits]),
                "bic" => (d, [!bits, 0]),
                "mvni" => (ZERO_VECTOR, [0, !bits]),
                _ => (ZERO_VECTOR, [0, bits]),
            };
            constant(d, source, kept_and_flipped, q(fields.shape))
        }
        _ => lower(insn, named),
    }
}
