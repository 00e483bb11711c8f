//! The extended mnemonics of all but branches and rotations.

use super::{fixed, notations};
use crate::Operand;
use crate::ppc::op::*;
use crate::ppc::operands::{INTEGER, SI, frs, frt, vrs, vrt};
use crate::ppc::registers::ZERO;
use crate::text::{Alias, lasting};

const NO_RA: &[(&str, i64)] = &[("RA", ZERO as i64)];
const RECORDING: &[(&str, i64)] = &[("Rc", 1)];
const DOUBLEWORDS: &[(&str, i64)] = &[("L", 1)];
const NEGATED: &[Operand] = &[SI.written(&notations::NEGATED)];

const ALWAYS_ONE: &[Operand] = &[Operand::showing("L", |_| 1)];

const fn named(name: &'static str, mut operand: Operand) -> Operand {
    operand.name = name;
    operand
}

const FLOATS: &[Operand] = &[named("XS", frs(INTEGER)), named("XT", frt(INTEGER))];
const VECTORS: &[Operand] = &[named("XS", vrs(INTEGER)), named("XT", vrt(INTEGER))];

const ALIASES: &[Alias] = &[
    Alias::printed("nop", Ori),
    Alias::printed("xnop", Xori),
    Alias::printed("li RT, SI", Addi).with(NO_RA),
    Alias::printed("lis RT, SI", Addis).with(NO_RA),
    Alias::read("la RT, SI(RA)", Addi),
    Alias::printed("lnia RT", Addpcis),
    Alias::read("subi RT, RA, SI", Addi).using(NEGATED),
    Alias::read("subis RT, RA, SI", Addis).using(NEGATED),
    Alias::read("subic RT, RA, SI", Addic).using(NEGATED),
    Alias::read("subic. RT, RA, SI", AddicRecord).using(NEGATED),
    Alias::read("subpcis RT, SI", Addpcis).using(NEGATED),
    Alias::printed("mr RA, RS", Or).copying("RB", "RS"),
    Alias::printed("mr. RA, RS", Or).copying("RB", "RS").with(RECORDING),
    Alias::printed("not RA, RS", Nor).copying("RB", "RS"),
    Alias::printed("not. RA, RS", Nor).copying("RB", "RS").with(RECORDING),
    Alias::read("miso", Or).with(&[("RA", 26), ("RS", 26), ("RB", 26)]),
    Alias::read("yield", Or).with(&[("RA", 27), ("RS", 27), ("RB", 27)]),
    Alias::read("mdoio", Or).with(&[("RA", 29), ("RS", 29), ("RB", 29)]),
    Alias::read("mdoom", Or).with(&[("RA", 30), ("RS", 30), ("RB", 30)]),
    Alias::printed("trap", Tw).with(&[("TO", 31)]),
    //
    Alias::printed("crset BT", Creqv).copying("BA BB", "BT"),
    Alias::printed("crclr BT", Crxor).copying("BA BB", "BT"),
    Alias::printed("crmove BT, BA", Cror).copying("BB", "BA"),
    Alias::printed("crnot BT, BA", Crnor).copying("BB", "BA"),
    Alias::printed("mtcr RS", Mtcrf).with(&[("FXM", 255)]),
    //
    Alias::printed("lwsync", Sync).with(&[("L", 1)]),
    Alias::printed("ptesync", Sync).with(&[("L", 2)]),
    Alias::read("hwsync", Sync),
    Alias::read("msync", Sync),
    Alias::read("waitrsv", Wait).with(&[("WC", 1)]),
    Alias::read("waitimpl", Wait).with(&[("WC", 2)]),
    Alias::printed("dcbfl RA, RB", Dcbf).with(&[("L", 1)]),
    Alias::printed("dcbflp RA, RB", Dcbf).with(&[("L", 3)]),
    Alias::read("dcbtt RA, RB", Dcbt).with(&[("TH", 16)]),
    Alias::read("dcbtstt RA, RB", Dcbtst).with(&[("TH", 16)]),
    Alias::read("dcbtct RA, RB, TH", Dcbt),
    Alias::read("dcbtds RA, RB, TH", Dcbt),
    Alias::read("dcbtstct RA, RB, TH", Dcbtst),
    Alias::read("dcbtstds RA, RB, TH", Dcbtst),
    Alias::read("copy RA, RB, L", Copy).using(ALWAYS_ONE),
    Alias::read("paste. RA, RB, L", Paste).using(ALWAYS_ONE),
    Alias::read("cp_abort", Cpabort),
    Alias::read("mftb RT", Mfspr).with(&[("SPR", 268)]),
    Alias::read("mftbu RT", Mfspr).with(&[("SPR", 269)]),
    //
    Alias::printed("mtfsf FLM, FRB", Mtfsf),
    Alias::printed("mtfsf. FLM, FRB", Mtfsf).with(RECORDING),
    Alias::read("mtfsf FLM, FRB, L", Mtfsf),
    Alias::read("mtfsf. FLM, FRB, L", Mtfsf).with(RECORDING),
    Alias::printed("mtfsfi BF, U", Mtfsfi),
    Alias::printed("mtfsfi. BF, U", Mtfsfi).with(RECORDING),
    Alias::printed("vmr VRT, VRA", Vor).copying("VRB", "VRA"),
    Alias::printed("vnot VRT, VRA", Vnor).copying("VRB", "VRA"),
    Alias::read("vcfpsxws VRT, VRB, UIM", Vctsxs),
    Alias::read("vcfpuxws VRT, VRB, UIM", Vctuxs),
    Alias::read("vcsxwfp VRT, VRB, UIM", Vcfsx),
    Alias::read("vcuxwfp VRT, VRB, UIM", Vcfux),
    Alias::printed("xvmovdp XT, XA", Xvcpsgndp).copying("XB", "XA"),
    Alias::printed("xvmovsp XT, XA", Xvcpsgnsp).copying("XB", "XA"),
    Alias::read("xxmr XT, XA", Xxlor).copying("XB", "XA"),
    Alias::read("xxlnot XT, XA", Xxlnor).copying("XB", "XA"),
    Alias::printed("xxswapd XT, XA", Xxpermdi).copying("XB", "XA").with(&[("DM", 2)]),
    Alias::printed("xxmrghd XT, XA, XB", Xxpermdi),
    Alias::printed("xxmrgld XT, XA, XB", Xxpermdi).with(&[("DM", 3)]),
    Alias::read("xxspltd XT, XA, DM", Xxpermdi)
        .copying("XB", "XA")
        .using(&[named("DM", SI).written(&notations::DOUBLED)]),
    Alias::read("mffprd RA, XS", Mfvsrd).using(FLOATS),
    Alias::read("mffprwz RA, XS", Mfvsrwz).using(FLOATS),
    Alias::read("mtfprd XT, RA", Mtvsrd).using(FLOATS),
    Alias::read("mtfprwa XT, RA", Mtvsrwa).using(FLOATS),
    Alias::read("mtfprwz XT, RA", Mtvsrwz).using(FLOATS),
    Alias::read("mfvrd RA, XS", Mfvsrd).using(VECTORS),
    Alias::read("mfvrwz RA, XS", Mfvsrwz).using(VECTORS),
    Alias::read("mtvrd XT, RA", Mtvsrd).using(VECTORS),
    Alias::read("mtvrwa XT, RA", Mtvsrwa).using(VECTORS),
    Alias::read("mtvrwz XT, RA", Mtvsrwz).using(VECTORS),
];

/// The first seven are printed.
#[rustfmt::skip]
const TRAPS: [(&str, i64); 15] = [
    ("lt", 16), ("gt", 8), ("eq", 4), ("ne", 24), ("llt", 2), ("lgt", 1), ("u", 31),
    ("le", 20), ("ng", 20), ("ge", 12), ("nl", 12), ("lle", 6), ("lng", 6), ("lge", 5), ("lnl", 5),
];

#[rustfmt::skip]
const SPECIAL_REGISTERS: [(&str, i64); 9] = [
    ("udscr", 3), ("rtcu", 4), ("rtcl", 5), ("uamr", 13), ("dscr", 17), ("amr", 29), ("pvr", 287), ("ppr", 896), ("ppr32", 898),
];

pub fn all() -> Vec<Alias> {
    let mut all = ALIASES.to_vec();
    for (stem, form, last) in
        [("cmp_", Cmp, "RB"), ("cmpl_", Cmpl, "RB"), ("cmp_i", Cmpi, "SI"), ("cmpl_i", Cmpli, "UI")]
    {
        for (size, values) in [("w", &[][..]), ("d", DOUBLEWORDS)] {
            let alias = |field| Alias::printed(lasting(format!("{} {field}RA, {last}", stem.replace('_', size))), form);
            all.extend(["", "BF, "].map(|field| alias(field).with(values)));
        }
    }
    for (stem, form, last) in [("tw_", Tw, "RB"), ("td_", Td, "RB"), ("tw_i", Twi, "SI"), ("td_i", Tdi, "SI")] {
        for (position, (condition, to)) in TRAPS.into_iter().enumerate() {
            let new = if position < 7 { Alias::printed } else { Alias::read };
            all.push(
                new(lasting(format!("{} RA, {last}", stem.replace('_', condition))), form).with(fixed(&[("TO", to)])),
            );
        }
    }
    for (ending, overflow, record) in [("", 0, 0), (".", 0, 1), ("o", 1, 0), ("o.", 1, 1)] {
        let alias = |stem, form| Alias::read(lasting(format!("{stem}{ending} RT, RB, RA")), form);
        all.extend(
            [alias("sub", Subf), alias("subc", Subfc)].map(|it| it.with(fixed(&[("OE", overflow), ("Rc", record)]))),
        );
    }
    for (name, bit) in [("lt", 0), ("gt", 1), ("eq", 2)] {
        all.push(Alias::printed(lasting(format!("isel{name} RT, RA, RB")), Isel).with(fixed(&[("BC", bit)])));
    }
    for (name, number) in SPECIAL_REGISTERS {
        let aliases = [(format!("mf{name} RT"), Mfspr), (format!("mt{name} RS"), Mtspr)];
        all.extend(
            aliases.map(|(template, form)| Alias::read(lasting(template), form).with(fixed(&[("SPR", number)]))),
        );
    }
    all
}
