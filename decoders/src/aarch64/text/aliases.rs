//! Other names of single instructions. Of a row's aliases, the first that fits is printed.

use super::constant::{RELOCATED, is_chosen, moved, needs_mask};
use super::notations::{self, CONDITION, Modifier, SHIFTED_ADDEND, converted, mask};
use crate::aarch64::op::*;
use crate::aarch64::operands::*;
use crate::aarch64::registers::{SP, ZR};
use crate::text::{Alias, Notation, Print};
use crate::{FormId, Operand};

pub const ALIASES: &[&[Alias]] =
    &[MOVES, ARITHMETIC, LOGIC, BITFIELDS, LATER_HINTS, BARRIERS, BRANCHES, UNSCALED_OFFSETS, ATOMIC_STORES, VECTORS];

const fn printed(template: &'static str, form: FormId) -> Alias {
    Alias::printed(template, form)
}

const fn read(template: &'static str, form: FormId) -> Alias {
    Alias::read(template, form)
}

const NO_RD: &[(&str, i64)] = &[("Rd", ZR as i64)];
const NO_RN: &[(&str, i64)] = &[("Rn", ZR as i64)];
const NO_SOURCE: &[(&str, i64)] = &[("Rn", ZR as i64), ("Rm", ZR as i64)];
const NO_RA: &[(&str, i64)] = &[("Ra", ZR as i64)];
const NO_RT: &[(&str, i64)] = &[("Rt", ZR as i64)];

fn is_32(shape: u32) -> bool {
    width(shape) == 32
}

fn is_64(shape: u32) -> bool {
    width(shape) == 64
}

fn uses_sp(values: &[i64]) -> bool {
    values[1..3].contains(&SP.into())
}

#[rustfmt::skip]
const MOVES: &[Alias] = &[
    printed("mov Rd, Rm",  Orr).with(NO_RN),
    printed("mov Rd, Rn",  AddImm).preferred(uses_sp),
    printed("mov Rd, imm", Movz).using(&[moved::<32, false>()]).shaped(is_32).preferred(is_chosen),
    printed("mov Rd, imm", Movz).using(&[moved::<64, false>()]).shaped(is_64).preferred(is_chosen),
    printed("mov Rd, imm", Movn).using(&[moved::<32, true>()]).shaped(is_32).preferred(is_chosen),
    printed("mov Rd, imm", Movn).using(&[moved::<64, true>()]).shaped(is_64).preferred(is_chosen),
    printed("mov Rd, imm", OrrImmW).with(NO_RN).preferred(needs_mask),
    printed("mov Rd, imm", OrrImmX).with(NO_RN).preferred(needs_mask),
    read("movz Rd, imm",   Movz).using(&[RELOCATED]).shaped(|_| true),
    read("movk Rd, imm",   Movk).using(&[RELOCATED]).shaped(|_| true),
    read("fmov Vd, zero",  FmovToH).using(&[FLOAT_ZERO]).with(NO_RN).shaped(is_32),
    read("fmov Vd, zero",  FmovToS).using(&[FLOAT_ZERO]).with(NO_RN),
    read("fmov Vd, zero",  FmovToD).using(&[FLOAT_ZERO]).with(NO_RN),
];

const NEGATED: &[Operand] =
    &[ADDEND.written(&Notation { parse: |parser| notations::addend(parser, i64::wrapping_neg), ..SHIFTED_ADDEND })];

/// Beside the stack pointer, an extension that changes nothing is written as a shift.
const fn shifting(template: &'static str, form: FormId) -> Alias {
    printed(template, form)
        .using(const { &[modifier(|s| Modifier::Lsl.by(bits(s, 12, 10)))] })
        .shaped(|s| 8 << bits(s, 15, 13) == width(s))
        .preferred(uses_sp)
}

/// A conditional select of one register, which is written with the opposite condition.
const fn inverted(template: &'static str, form: FormId) -> Alias {
    const OPPOSITE: Operand = COND.written(&Notation {
        print: Print::With(|condition, out| CONDITION.print.append(condition ^ 1, out)),
        parse: |parser| converted(parser, CONDITION.parse, |condition| (condition < 14).then_some(condition ^ 1)),
        what_fits: |_| "a condition other than `al` and `nv`".into(),
        ..CONDITION
    });
    printed(template, form).using(&[OPPOSITE]).preferred(|values| values[4] < 14)
}

#[rustfmt::skip]
const ARITHMETIC: &[Alias] = &[
    printed("cmn Rn, imm",            AddsImm).with(NO_RD),
    printed("cmp Rn, imm",            SubsImm).with(NO_RD),
    printed("cmn Rn, Rm, shift",      Adds).with(NO_RD),
    printed("cmp Rn, Rm, shift",      Subs).with(NO_RD),
    printed("neg Rd, Rm, shift",      Sub).with(NO_RN),
    printed("negs Rd, Rm, shift",     Subs).with(NO_RN),
    printed("ngc Rd, Rm",             Sbc).with(NO_RN),
    printed("ngcs Rd, Rm",            Sbcs).with(NO_RN),
    shifting("cmn Rn, Rm, shift",     AddsExt).with(NO_RD),
    shifting("cmp Rn, Rm, shift",     SubsExt).with(NO_RD),
    printed("cmn Rn, Rm, shift",      AddsExt).with(NO_RD),
    printed("cmp Rn, Rm, shift",      SubsExt).with(NO_RD),
    shifting("add Rd, Rn, Rm, shift", AddExt),
    shifting("adds Rd, Rn, Rm, shift", AddsExt),
    shifting("sub Rd, Rn, Rm, shift", SubExt),
    shifting("subs Rd, Rn, Rm, shift", SubsExt),
    read("add Rd, Rn, imm",           SubImm).using(NEGATED),
    read("adds Rd, Rn, imm",          SubsImm).using(NEGATED),
    read("sub Rd, Rn, imm",           AddImm).using(NEGATED),
    read("subs Rd, Rn, imm",          AddsImm).using(NEGATED),
    read("cmn Rn, imm",               SubsImm).using(NEGATED).with(NO_RD),
    read("cmp Rn, imm",               AddsImm).using(NEGATED).with(NO_RD),

    printed("mul Rd, Rn, Rm",         Madd).with(NO_RA),
    printed("mneg Rd, Rn, Rm",        Msub).with(NO_RA),
    printed("smull Rd, Rn, Rm",       Smaddl).with(NO_RA),
    printed("smnegl Rd, Rn, Rm",      Smsubl).with(NO_RA),
    printed("umull Rd, Rn, Rm",       Umaddl).with(NO_RA),
    printed("umnegl Rd, Rn, Rm",      Umsubl).with(NO_RA),

    inverted("cset Rd, cond",         Csinc).with(NO_SOURCE),
    inverted("csetm Rd, cond",        Csinv).with(NO_SOURCE),
    inverted("cinc Rd, Rn, cond",     Csinc).copying("Rm", "Rn"),
    inverted("cinv Rd, Rn, cond",     Csinv).copying("Rm", "Rn"),
    inverted("cneg Rd, Rn, cond",     Csneg).copying("Rm", "Rn"),
];

const NOT_32: &[Operand] = &[MASK_32.written(&mask::<32, true>())];
const NOT_64: &[Operand] = &[MASK_64.written(&mask::<64, true>())];

#[rustfmt::skip]
const LOGIC: &[Alias] = &[
    printed("tst Rn, imm",       AndsImmW).with(NO_RD),
    printed("tst Rn, imm",       AndsImmX).with(NO_RD),
    printed("tst Rn, Rm, shift", Ands).with(NO_RD),
    printed("mvn Rd, Rm, shift", Orn).with(NO_RN),
    read("bic Rd, Rn, imm",      AndImmW).using(NOT_32),
    read("bic Rd, Rn, imm",      AndImmX).using(NOT_64),
    read("bics Rd, Rn, imm",     AndsImmW).using(NOT_32),
    read("bics Rd, Rn, imm",     AndsImmX).using(NOT_64),
    read("orn Rd, Rn, imm",      OrrImmW).using(NOT_32),
    read("orn Rd, Rn, imm",      OrrImmX).using(NOT_64),
    read("eon Rd, Rn, imm",      EorImmW).using(NOT_32),
    read("eon Rd, Rn, imm",      EorImmX).using(NOT_64),
    printed("lsl Rd, Rn, Rm",    Lslv),
    printed("lsr Rd, Rn, Rm",    Lsrv),
    printed("asr Rd, Rn, Rm",    Asrv),
    printed("ror Rd, Rn, Rm",    Rorv),
    printed("ror Rd, Rn, imms",  Extr).copying("Rm", "Rn"),
    read("rev64 Rd, Rn",         RevX),
    read("tbz Rt, bit, label",   Tbz).using(&[rt(X)]),
    read("tbnz Rt, bit, label",  Tbnz).using(&[rt(X)]),
];

/// The field goes to the bottom of the destination.
const fn extracting(template: &'static str, form: FormId) -> Alias {
    printed(template, form)
        .using(const { &[amount("lsb", |s| immr(s).into()), amount("width", |s| (imms(s) + 1 - immr(s)).into())] })
        .shaped(|s| imms(s) >= immr(s))
}

const INSERTED: &[Operand] =
    &[amount("lsb", |s| (immr(s).wrapping_neg() % width(s)).into()), amount("width", |s| (imms(s) + 1).into())];

/// The field comes from the bottom of the source.
const fn inserting(template: &'static str, form: FormId) -> Alias {
    printed(template, form).using(INSERTED).shaped(|s| imms(s) < immr(s) || immr(s) == 0)
}

const fn extending<const BITS: u32>(template: &'static str, form: FormId) -> Alias {
    printed(template, form).using(const { &[rn(W)] }).shaped(|s| immr(s) == 0 && imms(s) == BITS - 1 && BITS < width(s))
}

fn is_right_shift(shape: u32) -> bool {
    imms(shape) == width(shape) - 1
}

#[rustfmt::skip]
const BITFIELDS: &[Alias] = &[
    extending::<8>("sxtb Rd, Rn",          Sbfm),
    extending::<16>("sxth Rd, Rn",         Sbfm),
    extending::<32>("sxtw Rd, Rn",         Sbfm),
    printed("asr Rd, Rn, immr",            Sbfm).shaped(is_right_shift),
    extracting("sbfx Rd, Rn, lsb, width",  Sbfm),
    inserting("sbfiz Rd, Rn, lsb, width",  Sbfm),

    extending::<8>("uxtb Rd, Rn",          Ubfm).preferred(|values| is_32(values[0] as u32)),
    extending::<16>("uxth Rd, Rn",         Ubfm).preferred(|values| is_32(values[0] as u32)),
    extending::<32>("uxtw Rd, Rn",         Ubfm).preferred(|_| false),
    printed("lsr Rd, Rn, immr",            Ubfm).shaped(is_right_shift),
    printed("lsl Rd, Rn, lsb",             Ubfm).using(INSERTED).shaped(|s| (imms(s) + 1) % width(s) == immr(s)),
    extracting("ubfx Rd, Rn, lsb, width",  Ubfm),
    inserting("ubfiz Rd, Rn, lsb, width",  Ubfm),

    inserting("bfc Rd, lsb, width",        Bfm).with(NO_RN),
    extracting("bfxil Rd, Rn, lsb, width", Bfm),
    inserting("bfi Rd, Rn, lsb, width",    Bfm),
];

/// A word that is all there is to an operand.
macro_rules! keyword {
    ($word:literal) => {
        &[Operand::showing($word, |_| 0).written(&Notation {
            print: Print::With(|_, out| out.push_str($word)),
            parse: |parser| parser.one_of(concat!("`", $word, "`"), &[$word]).map(|_| 0),
            ..CONDITION
        })]
    };
}

macro_rules! hints {
    ($($template:literal $(($word:literal))? $number:literal)*) => {
        [$(read($template, Hint).with(&[("imm", $number)])$(.using(keyword!($word)))?),*]
    };
}

macro_rules! branches {
    ($($condition:literal $form:ident)*) => { [$(read(concat!("b", $condition, " label"), $form)),*] };
}

/// The hints of later extensions are printed as numbers, which every assembler takes.
const LATER_HINTS: &[Alias] = &hints! {
    "dgh" 6 "xpaclri" 7 "pacia1716" 8 "pacib1716" 10 "autia1716" 12 "autib1716" 14
    "psb csync"("csync") 17 "tsb csync"("csync") 18 "gcsb dsync"("dsync") 19 "clrbhb" 22
    "paciaz" 24 "paciasp" 25 "pacibz" 26 "pacibsp" 27 "autiaz" 28 "autiasp" 29 "autibz" 30 "autibsp" 31
    "bti" 32 "bti c"("c") 34 "bti j"("j") 36 "bti jc"("jc") 38 "pacm" 39 "chkfeat x16"("x16") 40
};

/// Armv8-R's name for an option that is a full barrier here.
const BARRIERS: &[Alias] = &[read("dfb", Dsb).with(&[("option", 12)])];

const BRANCHES: &[Alias] = &branches! {
    ".cs" BHs ".cc" BLo "eq" BEq "ne" BNe "hs" BHs "cs" BHs "lo" BLo "cc" BLo "mi" BMi "pl" BPl "vs" BVs "vc" BVc
    "hi" BHi "ls" BLs "ge" BGe "lt" BLt "gt" BGt "le" BLe "al" BAl "nv" BNv
};

macro_rules! unscaled {
    ($($start:literal: $($form:ident)+;)*) => { [$($(read(concat!($start, ", [Rn, offset]"), $form),)+)*] };
}

/// An offset that is negative or not a multiple of the size picks the unscaled row.
const UNSCALED_OFFSETS: &[Alias] = &unscaled! {
    "strb Rt": Sturb; "strh Rt": Sturh; "str Rt": SturW SturX; "str Vt": SturFb SturFh SturFs SturFd SturFq;
    "ldrb Rt": Ldurb; "ldrh Rt": Ldurh; "ldr Rt": LdurW LdurX; "ldr Vt": LdurFb LdurFh LdurFs LdurFd LdurFq;
    "ldrsb Rt": Ldursb; "ldrsh Rt": Ldursh; "ldrsw Rt": Ldursw; "prfm prfop": Prfum;
};

macro_rules! stores {
    ($($operation:literal: $b:ident $h:ident $r:ident $lb:ident $lh:ident $l:ident;)*) => {
        [$(stores!($operation "b" $b), stores!($operation "h" $h), stores!($operation "" $r),
           stores!($operation "lb" $lb), stores!($operation "lh" $lh), stores!($operation "l" $l),)*]
    };
    ($operation:literal $suffix:literal $form:ident) => {
        printed(concat!("st", $operation, $suffix, " Rs, [Rn]"), $form).with(NO_RT)
    };
}

const ATOMIC_STORES: &[Alias] = &stores! {
    "add": Ldaddb Ldaddh Ldadd Ldaddlb Ldaddlh Ldaddl;
    "clr": Ldclrb Ldclrh Ldclr Ldclrlb Ldclrlh Ldclrl;
    "eor": Ldeorb Ldeorh Ldeor Ldeorlb Ldeorlh Ldeorl;
    "set": Ldsetb Ldseth Ldset Ldsetlb Ldsetlh Ldsetl;
    "smax": Ldsmaxb Ldsmaxh Ldsmax Ldsmaxlb Ldsmaxlh Ldsmaxl;
    "smin": Ldsminb Ldsminh Ldsmin Ldsminlb Ldsminlh Ldsminl;
    "umax": Ldumaxb Ldumaxh Ldumax Ldumaxlb Ldumaxlh Ldumaxl;
    "umin": Lduminb Lduminh Ldumin Lduminlb Lduminlh Lduminl;
};

const fn unshifted(template: &'static str, form: FormId) -> Alias {
    printed(template, form).shaped(|s| LEFT(s) == 0)
}

/// `mov` between vectors takes any arrangement.
const ARRANGED: [[Operand; 2]; 3] = [[vd(TH), vn(TH)], [vd(TS), vn(TS)], [vd(TD), vn(TD)]];

#[rustfmt::skip]
const VECTORS: &[Alias] = &[
    printed("mov Vd, Vn",                   OrrVector).copying("Vm", "Vn"),
    read("mov Vd, Vn",                      OrrVector).copying("Vm", "Vn").using(&ARRANGED[0]),
    read("mov Vd, Vn",                      OrrVector).copying("Vm", "Vn").using(&ARRANGED[1]),
    read("mov Vd, Vn",                      OrrVector).copying("Vm", "Vn").using(&ARRANGED[2]),
    printed("mvn Vd, Vn",                   NotVector),
    printed("mov Vd, Vn[index]",            DupScalar),
    printed("mov Vd[index], Rn",            InsGeneral),
    printed("mov Vd[index], Vn[index2]",    InsLane),
    printed("mov Rd, Vn[index]",            Umov).shaped(|s| bits(s, 17, 16) == 0),
    unshifted("sxtl Vd, Vn",                SshllVector),
    unshifted("sxtl2 Vd, Vn",               Sshll2Vector),
    unshifted("uxtl Vd, Vn",                UshllVector),
    unshifted("uxtl2 Vd, Vn",               Ushll2Vector),
];
