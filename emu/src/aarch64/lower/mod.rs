//! From a decoded instruction to a meaning and the data that it reads.

mod float;
mod integer;
mod memory;
mod simd;

use std::sync::LazyLock;

use decoders::aarch64::registers::{Kind, ZR};
use decoders::aarch64::{Aarch64, op};
use decoders::{Encoding, Form, FormId, Insn};

use super::family::Family;
use super::{atomic, crypto, simd_float, simd_integer, simd_move, system};
use crate::machine::{Control, Extra, Op, Operands, UNUSED, Writes};

/// What is the same for every instruction of a row.
#[derive(Clone, Copy)]
struct Plan {
    lower: fn(&Insn, Named) -> Op,
    named: Named,
}

/// The family that lists a row's mnemonic, if any does.
#[derive(Clone, Copy)]
struct Named {
    family: Family,
    /// Added to a size.
    signedness: u16,
    /// What the rest of the mnemonic says: how a conversion rounds, or which halves `fmlal` takes.
    variant: u8,
}

impl Named {
    const NONE: Self = Self { family: system::meaning::Undefined, signedness: 0, variant: 0 };

    fn find(files: &[&[(&str, Family, u16)]], name: &str) -> Option<Self> {
        let &(_, family, signedness) = files.iter().copied().flatten().find(|known| known.0 == name)?;
        Some(Self { family, signedness, variant: 0 })
    }

    #[inline]
    fn sized(self, size: u8) -> FormId {
        self.family.at(self.signedness + u16::from(size))
    }
}

#[inline]
pub fn lower(insn: &Insn) -> Op {
    static PLANS: LazyLock<Vec<std::sync::OnceLock<Plan>>> =
        LazyLock::new(|| Aarch64::forms().iter().map(|_| Default::default()).collect());
    let plan = PLANS[insn.form.id.index()].get_or_init(|| plan(insn.form));
    (plan.lower)(insn, plan.named)
}

/// The files of the tables come in this order.
fn plan(form: &Form) -> Plan {
    let by_name = |files: &[&[_]]| Named::find(files, form.mnemonic).unwrap_or(Named::NONE);
    let (lower, named): (fn(&Insn, Named) -> Op, _) = match form.id {
        id if id < op::B => (integer::data, by_name(&[super::integer::NAMED])),
        id if id <= op::BNv => (integer::branch, Named::NONE),
        id if id < op::Strb || form.mnemonic.starts_with("prf") => (integer::system, by_name(&[system::NAMED])),
        id if id < op::Stxrb => (memory::plain, Named::NONE),
        id if id < op::FmovS => (memory::atomic, memory::atomic_named(atomic::NAMED, form.mnemonic)),
        id if id < op::Ld1 => (float::lower, float::named(&[super::float::NAMED], form.mnemonic)),
        id if id < op::DupLane => (memory::structure, Named::NONE),
        id if id < op::ShaddVector => (simd::moves, by_name(&[simd_move::NAMED])),
        _ => (simd::lower, simd::named(&[simd_integer::NAMED, simd_float::NAMED, crypto::NAMED], form.mnemonic)),
    };
    Plan { lower, named }
}

/// Reads an instruction's operands by their positions, with its shape left out.
#[derive(Clone, Copy)]
struct Fields<'a> {
    shape: u32,
    operands: &'static [decoders::Operand],
    values: &'a [i64],
}

impl<'a> Fields<'a> {
    #[inline]
    fn of(insn: &'a Insn) -> Self {
        match insn.form.operands {
            [first, operands @ ..] if first.is_shape() => {
                Self { shape: insn.values[0] as u32, operands, values: &insn.values[1..] }
            }
            operands => Self { shape: insn.form.pattern.bits, operands, values: &insn.values },
        }
    }

    #[inline]
    fn word(&self, position: usize) -> u8 {
        self.values[position] as u8
    }

    /// What the operand's view shows, or else its value.
    #[inline]
    fn shown(&self, position: usize) -> i64 {
        self.operands[position].view.map_or(self.values[position], |view| view(self.shape))
    }

    #[inline]
    fn kind(&self, position: usize) -> Kind {
        Kind::of(self.shown(position))
    }
}

/// The low `bits` bits, from 1 to 64.
#[inline]
fn ones(bits: u32) -> u64 {
    u64::MAX >> (64 - bits)
}

#[inline]
fn new(meaning: FormId) -> Op {
    Op {
        form: meaning,
        operands: Operands::NONE,
        extra: [0; _],
        length: 4,
        writes: Writes::Nothing,
        also_writes: UNUSED,
        control: Control::Next,
        commutes: false,
    }
}

#[inline]
fn destination(word: u8) -> u8 {
    if word == ZR { UNUSED } else { word }
}

/// Fills in an [`Op`].
trait Build {
    fn integer(self, d: u8) -> Self;
    /// A scalar of this size, in a vector register.
    fn scalar(self, d: u8, size: u8) -> Self;
    fn vector(self, d: u8) -> Self;
    fn a(self, word: u8) -> Self;
    fn b(self, word: u8) -> Self;
    fn c(self, word: u8) -> Self;
    fn imm(self, imm: i32) -> Self;
    fn extra(self, extra: Extra) -> Self;
}

impl Build for Op {
    #[inline]
    fn integer(self, d: u8) -> Self {
        Self { writes: Writes::Integer, operands: Operands { d: destination(d), ..self.operands }, ..self }
    }

    #[inline]
    fn scalar(self, d: u8, size: u8) -> Self {
        let writes = match size {
            2 => Writes::Single,
            4 => return self.vector(d),
            _ => Writes::Float,
        };
        Self { writes, operands: Operands { d, ..self.operands }, ..self }
    }

    #[inline]
    fn vector(self, d: u8) -> Self {
        Self { also_writes: d, operands: Operands { d, ..self.operands }, ..self }
    }

    #[inline]
    fn a(self, a: u8) -> Self {
        Self { operands: Operands { a, ..self.operands }, ..self }
    }

    #[inline]
    fn b(self, b: u8) -> Self {
        Self { operands: Operands { b, ..self.operands }, ..self }
    }

    #[inline]
    fn c(self, c: u8) -> Self {
        Self { operands: Operands { c, ..self.operands }, ..self }
    }

    #[inline]
    fn imm(self, imm: i32) -> Self {
        Self { operands: Operands { imm, ..self.operands }, ..self }
    }

    #[inline]
    fn extra(self, extra: Extra) -> Self {
        Self { extra, ..self }
    }
}
