//! From a decoded instruction to the operands that its meaning reads.
#![allow(non_upper_case_globals)]

use std::sync::LazyLock;

use decoders::ppc::registers::{CTR, LR, TAR, VS0, XER, ZERO};
use decoders::ppc::{Ppc64le, is_invalid_form, rotate};
use decoders::table::MAX_OPERANDS;
use decoders::text::Place;
use decoders::{Access, Data, Encoding, Form, FormId, Insn, Role};

use super::branch::{IGNORES_CONDITION, IGNORES_COUNT, WANTS_SET, WANTS_ZERO};
use super::condition::{CR0, locate};
use super::mode::{ANY, BIG, IMMEDIATE, LINK, RECORD, RELATIVE, STRICT, SUFFIX, UPDATE};
use super::op::*;
use super::state::VRSAVE;
use crate::Isa;
use crate::machine::{Control, Op, Operands, UNUSED, Writes};

/// The position of an operand that a row does not have. Its value is zero.
const ABSENT: u8 = MAX_OPERANDS as u8;
const ALWAYS: u64 = IGNORES_CONDITION | IGNORES_COUNT;

/// The position of an operand in its row, and what to add to its first word.
type Register = (u8, u8);
const NONE: Register = (ABSENT, UNUSED);

/// What is the same for every instruction of a row. Operands are given by their positions in it.
struct Layout {
    meaning: FormId,
    /// `d`, `a`, `b` and `c`. Sources keep the order of the text, and a destination that is read comes last.
    registers: [Register; 4],
    immediate: u8,
    numbers: [u8; 4],
    /// The dot, and the other suffix.
    suffixes: [u8; 2],
    flags: u64,
    /// The flag that a big-endian machine changes.
    by_order: u64,
    writes: Writes,
    is_vector: bool,
}

#[inline]
pub fn lower(insn: &Insn, is_big: bool) -> Op {
    static LAYOUTS: LazyLock<Vec<Layout>> = LazyLock::new(|| Ppc64le::forms().iter().map(layout).collect());
    let layout = &LAYOUTS[insn.form.id.index()];
    let mut values = [0; MAX_OPERANDS + 1];
    values[..MAX_OPERANDS].copy_from_slice(&insn.values);
    let value = |position: u8| values[usize::from(position)];
    let [d, a, b, c] = layout.registers.map(|(position, offset)| Ppc64le::word_of(value(position) as u8) + offset);
    let [record, suffix] = layout.suffixes.map(|position| value(position) as u64);
    let flags = layout.flags ^ (layout.by_order * u64::from(is_big)) | (RECORD * record) | (SUFFIX * suffix);
    let numbers = layout.numbers.iter().rfold(0, |all, &position| all << 16 | value(position) as u64 & 0xffff);
    let mut op = Op {
        form: layout.meaning,
        operands: Operands { d, a, b, c, imm: value(layout.immediate) as i32 },
        extra: [flags, numbers],
        length: 4,
        writes: if layout.is_vector && flags & RECORD != 0 { Writes::Several } else { layout.writes },
        also_writes: match flags & (UPDATE | RECORD) {
            UPDATE => a,
            RECORD => CR0,
            _ if layout.is_vector => d + 1,
            _ => UNUSED,
        },
        control: Control::Next,
        commutes: flags & IMMEDIATE == 0 && matches!(layout.meaning, Add | And | Or | Xor | Mulld | Mullw),
    };
    if is_invalid_form(insn) {
        op.form = InvalidForm;
    } else {
        refine(insn, &mut op);
    }
    op
}

/// What depends on the values of operands, or is not among them.
#[inline]
fn refine(insn: &Insn, op: &mut Op) {
    let ([first, second, ..], operands) = (insn.values, &mut op.operands);
    let mut copy = |from: u8, to: u8, operands: &mut Operands| {
        (op.form, op.writes, op.commutes, op.extra[0]) = (Add, Writes::Integer, false, op.extra[0] | IMMEDIATE);
        (operands.a, operands.d) = (from, to);
    };
    match insn.form.id {
        Or if operands.a == operands.b => copy(operands.a, operands.d, operands),
        Ori if (operands.d, operands.a, operands.imm) == (0, 0, 0) => (op.form, op.writes) = (Sync, Writes::Nothing),
        Mfxer => copy(XER, operands.d, operands),
        Mflr => copy(LR, operands.d, operands),
        Mfctr => copy(CTR, operands.d, operands),
        Mftar => copy(TAR, operands.d, operands),
        Mfvrsave => copy(VRSAVE, operands.d, operands),
        Mtlr => copy(operands.a, LR, operands),
        Mtctr => copy(operands.a, CTR, operands),
        Mttar => copy(operands.a, TAR, operands),
        Addis | Addpcis | Andis | Oris | Xoris => operands.imm <<= 16,
        Cmp | Cmpi => op.form = [Cmpw, Cmpd][second as usize],
        Cmpl | Cmpli => op.form = [Cmplw, Cmpld][second as usize],
        Isel => {
            let (word, mask) = locate(insn.values[3] as u64);
            (operands.c, operands.imm) = (word, mask as i32);
        }
        B => op.control = Control::Jump,
        Bl => (op.control, op.writes, operands.d) = (Control::Call, Writes::Integer, LR),
        Ba | Bla => (op.extra[1], operands.a) = (ALWAYS, ZERO),
        _ => match op.form {
            Rlwinm | Rlwimi | Rldicl | Rldimi => {
                (operands.imm, op.extra[1]) = (rotate::shift(first as u32) as i32, rotate::mask(first as u32));
            }
            Bc => refine_branch(insn.form.id, first as u64, second as u64, op),
            // See `deferred`.
            _ if op.writes == Writes::Float && op.extra[0] & IMMEDIATE == 0 => operands.imm = op.form.0.into(),
            _ => {}
        },
    }
}

#[inline]
fn refine_branch(row: FormId, options: u64, condition: u64, op: &mut Op) {
    let ((word, mask), operands) = (locate(condition), &mut op.operands);
    (op.form, op.control, op.writes) = match (row, options & ALWAYS) {
        (Bc, IGNORES_COUNT) => {
            (operands.a, operands.c) = (word, mask as u8);
            (if options & WANTS_SET == 0 { IfClear } else { IfSet }, Control::Branch, Writes::Nothing)
        }
        (Bc, IGNORES_CONDITION) => {
            (operands.a, operands.d) = (CTR, CTR);
            (if options & WANTS_ZERO == 0 { Bdnz } else { Bdz }, Control::Branch, Writes::Integer)
        }
        (Bclr, ALWAYS) => (JumpTo, Control::Return, Writes::Integer),
        (Bclrl | Bcctr | Bcctrl, ALWAYS) => {
            operands.d = if row == Bcctr { UNUSED } else { LR };
            (JumpTo, Control::Indirect, Writes::Integer)
        }
        (Bca | Bcla, _) => return operands.a = ZERO,
        _ => return,
    };
}

/// Rows that differ only in what their flags or operands say share a meaning.
fn meaning(row: FormId) -> FormId {
    const SHARED: &[&[FormId]] = &[
        &[Add, Addi, Addis],
        &[Addc, Addic, AddicRecord],
        &[Subfc, Subfic],
        &[Mulld, Mulli],
        &[And, Andi, Andis],
        &[Or, Ori, Oris],
        &[Xor, Xori, Xoris],
        &[Sraw, Srawi],
        &[Srad, Sradi],
        &[Tw, Twi],
        &[Td, Tdi],
        &[Rlwinm, RlwinmRecord, Rlwnm, RlwnmRecord],
        &[Rlwimi, RlwimiRecord],
        &[Rldicl, Rldicr, Rldic, Rldcl, Rldcr],
        &[Bc, Bcl, Bca, Bcla, Ba, Bla, Bclr, Bclrl, Bcctr, Bcctrl, Bctar, Bctarl],
        &[Lbz, Lbzu, Lbzx, Lbzux],
        &[Lhz, Lhzu, Lhzx, Lhzux, Lhbrx],
        &[Lha, Lhau, Lhax, Lhaux],
        &[Lwz, Lwzu, Lwzx, Lwzux, Lwbrx],
        &[Lwa, Lwax, Lwaux],
        &[Ld, Ldu, Ldx, Ldux, Ldbrx],
        &[Stb, Stbu, Stbx, Stbux],
        &[Sth, Sthu, Sthx, Sthux, Sthbrx],
        &[Stw, Stwu, Stwx, Stwux, Stwbrx],
        &[Std, Stdu, Stdx, Stdux, Stdbrx],
        &[Lfs, Lfsu, Lfsx, Lfsux, Lxssp, Lxsspx],
        &[Lfd, Lfdu, Lfdx, Lfdux, Lxsd, Lxsdx],
        &[Stfs, Stfsu, Stfsx, Stfsux, Stxssp, Stxsspx],
        &[Stfd, Stfdu, Stfdx, Stfdux, Stxsd, Stxsdx],
        &[Fadd, Xsadddp],
        &[Fadds, Xsaddsp],
        &[Fsub, Xssubdp],
        &[Fsubs, Xssubsp],
        &[Fmul, Xsmuldp],
        &[Fmuls, Xsmulsp],
        &[Fdiv, Xsdivdp],
        &[Fdivs, Xsdivsp],
        &[Fsqrt, Xssqrtdp],
        &[Fmadd, Xsmaddadp, Xsmaddmdp],
        &[Fmadds, Xsmaddasp, Xsmaddmsp],
        &[Fmsub, Xsmsubadp, Xsmsubmdp],
        &[Fmsubs, Xsmsubasp, Xsmsubmsp],
        &[Fnmadd, Xsnmaddadp, Xsnmaddmdp],
        &[Fnmadds, Xsnmaddasp, Xsnmaddmsp],
        &[Fnmsub, Xsnmsubadp, Xsnmsubmdp],
        &[Fnmsubs, Xsnmsubasp, Xsnmsubmsp],
        &[Fcmpu, Xscmpudp],
    ];
    SHARED.iter().find(|rows| rows.contains(&row)).map_or(row, |rows| rows[0])
}

fn layout(form: &Form) -> Layout {
    let (name, meaning) = (form.mnemonic, meaning(form.id));
    let has = |wanted: fn(Role) -> bool| form.operands.iter().any(|operand| wanted(operand.role));
    let is_access = has(|role| matches!(role, Role::Register(_, Data::Address { .. })));
    let (mut destination, mut sources, mut last, mut numbers) = (NONE, Vec::new(), None, Vec::new());
    let (mut immediate, mut suffixes, mut writes, mut is_vector) = (ABSENT, [ABSENT; 2], Writes::Nothing, false);
    for (position, operand) in (0..).zip(form.operands) {
        match (operand.role, operand.name) {
            (Role::Register(access, data), name) => {
                // A scalar is the upper word.
                let is_scalar = matches!(data, Data::Float { .. }) || matches!(form.id, Xscvspdp | Xscvspdpn);
                let register = (position, u8::from(is_scalar && operand.bias >= VS0.into()));
                let is_address = is_access && matches!(name, "RA" | "RB");
                if access.contains(Access::WRITE) && !is_address {
                    (destination, is_vector) = (register, matches!(data, Data::Vector { .. }));
                    writes = [Writes::Integer, Writes::Float, Writes::Nothing]
                        [usize::from(is_scalar) + 2 * usize::from(is_vector)];
                }
                match access {
                    Access::WRITE => {}
                    _ if is_address || access == Access::READ && !is_access => sources.push(register),
                    _ => last = Some(register),
                }
            }
            (_, "Rc") => suffixes[0] = position,
            _ if operand.notation.place == Place::Suffix => suffixes[1] = position,
            (role, name) => {
                numbers.push(position);
                immediate = if role == Role::Mode { immediate } else { position };
                match name {
                    "BF" if form.id != Mtfsfi => (destination, writes) = ((position, CR0), Writes::Integer),
                    "BFA" => sources.push((position, CR0)),
                    _ => {}
                }
            }
        }
    }
    sources.resize(if is_access { 2 } else { sources.len() }, (ABSENT, ZERO));
    sources.extend(last);
    sources.resize(3, NONE);
    // These have the destination as their second source.
    if matches!(form.id, Xxperm | Xxpermr)
        || ["addm", "subm"].iter().any(|kind| name.starts_with('x') && name.contains(kind))
    {
        sources.swap(1, 2);
    }
    numbers.resize(4, ABSENT);
    let is_rotation = matches!(meaning, Rlwinm | Rlwimi | Rldicl | Rldimi);
    let flags = [
        (IMMEDIATE, (is_rotation || immediate != ABSENT) && form.operands.iter().all(|operand| operand.name != "RB")),
        (RECORD, name.ends_with('.')),
        (UPDATE, has(|role| matches!(role, Role::Register(access, Data::Address { .. }) if access == Access::all()))),
        (BIG, name.ends_with("brx") && is_access),
        (STRICT, name.starts_with('f') && name.ends_with('s')),
        (LINK, form.implied.iter().any(|operand| operand.bias == LR.into())),
        (RELATIVE, has(|role| role == Role::Target)),
    ];
    let is_scattered = meaning == Bc || name.starts_with("cr") || matches!(meaning, Mtcrf | Mtocrf | Lq | Lqarx);
    Layout {
        meaning,
        registers: [destination, sources[0], sources[1], sources[2]],
        immediate,
        numbers: [numbers[0], numbers[1], numbers[2], numbers[3]],
        suffixes,
        flags: flags.iter().fold(ANY, |all, &(flag, holds)| all | (flag * u64::from(holds))),
        by_order: BIG * u64::from(is_access),
        writes: if is_scattered { Writes::Several } else { writes },
        is_vector,
    }
}
