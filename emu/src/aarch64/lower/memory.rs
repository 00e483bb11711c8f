//! Lowers accesses to memory.

use decoders::aarch64::has_clashing_registers;
use decoders::aarch64::registers::{Class, ZR};
use decoders::aarch64::shapes::{access_size, bit, bits};
use decoders::{Access, Data, Insn, Role};

use super::{Build, Fields, Named, destination, new, ones};
use crate::aarch64::family::{Family, SIGNED};
use crate::aarch64::load_store::meaning::*;
use crate::aarch64::structure::meaning::*;
use crate::machine::{Op, UNUSED, Writes};

impl Fields<'_> {
    fn access(&self, position: usize) -> Access {
        match self.operands[position].role {
            Role::Register(access, _) => access,
            _ => Access::empty(),
        }
    }

    fn base(&self) -> Option<usize> {
        self.operands.iter().position(|operand| matches!(operand.role, Role::Register(_, Data::Address { .. })))
    }
}

pub fn plain(insn: &Insn, _: Named) -> Op {
    let fields = Fields::of(insn);
    let (shape, kind, first) = (fields.shape, fields.kind(0), fields.word(0));
    let (loads, is_float) = (fields.access(0) == Access::WRITE, kind.class == Class::Scalar);
    let width = ones(8 << kind.size.min(3));
    let pick = |[integers, floats]: [Family; 2], position| new(if is_float { floats } else { integers }.at(position));
    let loading = |op: Op| if is_float { op.scalar(first, kind.size) } else { op.integer(first) };

    // A literal or a pair has the size of its registers, but in `ldrsw` and `ldpsw`.
    let own_size = if insn.form.mnemonic.ends_with("sw") { SIGNED + 2 } else { kind.size.into() };
    let Some(at) = fields.base() else {
        return loading(pick([LoadLiteral, LoadFloatLiteral], own_size)).imm(fields.values[1] as i32).extra([0, width]);
    };
    let (base, moves, offset) = (fields.word(at), fields.access(at) == Access::all(), fields.values[at + 1] as i32);
    let early = if fields.operands[at + 1].role == Role::Offset { offset } else { 0 };
    let either = |load, store| if loads { load } else { store };
    let (op, second, size) = if at == 2 {
        let families = match moves {
            false => either([LoadPair, LoadFloatPair], [StorePair, StoreFloatPair]),
            true => either([LoadPairMoving, LoadFloatPairMoving], [StorePairMoving, StoreFloatPairMoving]),
        };
        (pick(families, own_size).imm(offset).extra([early as u32 as u64, width]), Some(fields.word(1)), kind.size + 1)
    } else {
        let size = access_size(shape) as u8;
        let position = u16::from(size) + SIGNED * u16::from(!is_float && bit(shape, 23));
        let op = if fields.operands[2].role == Role::Register(Access::READ, Data::Index) {
            let families = match bits(shape, 15, 13) {
                0b110 => either([LoadSigned, LoadFloatSigned], [StoreSigned, StoreFloatSigned]),
                _ => either([LoadIndexed, LoadFloatIndexed], [StoreIndexed, StoreFloatIndexed]),
            };
            let (shift, index) = (i32::from(size) * i32::from(bit(shape, 12)), ones(32 << bits(shape, 13, 13)));
            pick(families, position).b(fields.word(2)).imm(shift).extra([index, width])
        } else {
            let families = match moves {
                false => either([Load, LoadFloat], [Store, StoreFloat]),
                true => either([LoadMoving, LoadFloatMoving], [StoreMoving, StoreFloatMoving]),
            };
            pick(families, position).imm(offset).extra([early as u32 as u64, width])
        };
        (op, None, size)
    };

    let mut op = match (loads, second) {
        (true, None) => loading(op),
        (true, Some(second)) => loading(op).c(destination(second)),
        (false, None) => op.c(first),
        (false, Some(second)) => op.c(first).b(second),
    };
    let others = [moves.then_some(base), second.filter(|_| loads), Some(op.also_writes).filter(|&word| word != UNUSED)];
    match others.iter().flatten().count() {
        0 | 1 => op.also_writes = others.into_iter().flatten().next().unwrap_or(UNUSED),
        _ => op.writes = Writes::Several,
    }
    if has_clashing_registers(insn) { unpredictable(op.a(base), if loads { 0 } else { 1 << size }) } else { op.a(base) }
}

/// Wraps `op`, which stores so many bytes.
fn unpredictable(op: Op, stored: u64) -> Op {
    let extra = [op.extra[0] | u64::from(op.form.0) << 32 | stored << 48, op.extra[1]];
    Op { form: Unpredictable.id(), extra, writes: Writes::Several, ..op }
}

/// A mnemonic is the longest that a family lists, and then letters for the order and the size.
pub fn atomic_named(families: &[(&str, Family, u16)], mnemonic: &str) -> Named {
    let mut stems = (1..=mnemonic.len()).rev().map(|length| &mnemonic[..length]);
    stems.find_map(|stem| Named::find(&[families], stem)).expect("every atomic access has a family")
}

pub fn atomic(insn: &Insn, named: Named) -> Op {
    let fields = Fields::of(insn);
    let at = fields.base().expect("an atomic access has a base");
    let (base, last) = (fields.word(at), fields.kind(at - 1));
    // `o2` is clear and `o1` is set.
    let is_pair = bits(fields.shape, 29, 21) & !0b010 == 0b001_000_001;
    let size = if is_pair { last.size } else { bits(fields.shape, 31, 30) as u8 };
    let op = new(named.sized(size)).a(base).imm(fields.values[at + 1] as i32).extra([0, ones(8 << last.size)]);
    let [first, second, third] = [0, 1, 2].map(|position| fields.word(position));
    match (at, fields.access(0), fields.access(1)) {
        (1, Access::READ, _) => op.c(first),
        (1, ..) => op.integer(first),
        // `ldadd` and the like.
        (_, Access::READ, _) => op.c(first).integer(second),
        (_, Access::WRITE, Access::WRITE) => {
            let op = Op { also_writes: second, ..op.integer(first).c(destination(second)) };
            if has_clashing_registers(insn) { unpredictable(op, 0) } else { op }
        }
        // A store-exclusive.
        (_, Access::WRITE, _) => {
            let op = op.integer(first).c(second).b(if is_pair { third } else { UNUSED });
            if has_clashing_registers(insn) { unpredictable(op, 1 << (size + u8::from(is_pair))) } else { op }
        }
        // Compare and swap.
        _ => Op { also_writes: if is_pair { first + 1 } else { UNUSED }, ..op.integer(first).b(first).c(second) },
    }
}

pub fn structure(insn: &Insn, _: Named) -> Op {
    let fields = Fields::of(insn);
    let (kind, loads) = (fields.kind(0), bit(fields.shape, 22));
    let at = fields.base().expect("a structure has a base");
    let members = insn.form.mnemonic.as_bytes()[2] - b'1';
    let (family, bytes, index) = match (kind.class, loads) {
        (Class::Element, _) => (if loads { LoadLane } else { StoreLane }, 16, fields.shown(1) as u8),
        _ if bit(fields.shape, 24) => (Replicate, kind.bytes(), 0),
        (_, true) => ([Ld1, Ld2, Ld3, Ld4][usize::from(members)], kind.bytes(), 0),
        (_, false) => ([St1, St2, St3, St4][usize::from(members)], kind.bytes(), 0),
    };
    let base = fields.word(at);
    let (moved, stride, step) = match fields.operands.get(at + 1) {
        None => (UNUSED, ZR, 0),
        Some(step) if step.only_shows() => (base, ZR, fields.shown(at + 1) as u64),
        Some(_) => (base, fields.word(at + 1), 0),
    };
    let op = new(family.at(kind.size.into())).vector(fields.word(0)).a(base).b(stride).c(moved).extra([step, 0]);
    Op { writes: Writes::Several, ..op.imm(i32::from_le_bytes([kind.listed, bytes, index, 0])) }
}
