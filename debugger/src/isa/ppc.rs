use decoders::ppc::Ppc;
use decoders::ppc::registers::LR;
use object::elf::SymbolOther;

use super::{Chain, Debuggable, Feature, mnemonic, sized};
use crate::value::Type;

impl<const BIG: bool> Debuggable for Ppc<BIG> {
    const LINK: Option<u8> = Some(LR);
    const CHAIN: Chain = Chain { pointer: 1, previous: 0, link: 16, caller_keeps_link: true };
    const RESULT: u8 = 3;
    const GOROUTINE: u8 = 30;
    const SPECIAL: &[&str] = &["cr", "xer", "lr", "ctr"];
    const FLAGS: &[(&str, &str)] = &[
        ("cr#", "so eq gt lt"),
        ("xer", "18 ca32 ov32 29 ca ov so"),
        ("vscr", "sat 16 nj"),
        (
            "fpscr",
            "2 ni xe ze ue oe ve vxcvi vxsqrt vxsoft 17 fi fr vxvc vximz vxzdz vxidi vxisi vxsnan xx zx ux ox vx fex fx",
        ),
    ];
    const ARCHITECTURE: &str = "powerpc:common64";

    fn from_dwarf(number: u16) -> Option<u8> {
        match number {
            0..32 => Some(number as u8),
            // GCC's `.debug_frame` has the number of the first ABI.
            65 | 108 => Some(LR),
            _ => None,
        }
    }

    fn local_entry(other: SymbolOther) -> u64 {
        1 << other.ppc64_local() & !3
    }

    fn features() -> Vec<Feature> {
        let core = Feature::new("power.core").numbered("r", 0..32, 64, "uint64").with("pc", 64, "code_ptr");
        let core = core.absent("msr", 64).with("cr", 32, "uint32").with("lr", 64, "code_ptr").with("ctr", 64, "uint64");
        let vector = |feature: Feature, n| feature.renamed(&format!("vr{n}"), 128, "vec128", &format!("v{n}"), 0);
        // It is the half that is not a float register.
        let half = |feature: Feature, n| feature.renamed(&format!("vs{n}h"), 64, "uint64", &format!("vs{n}"), 0);
        vec![
            core.with("xer", 32, "uint32"),
            Feature::new("power.fpu").numbered("f", 0..32, 64, "ieee_double").with("fpscr", 64, "int"),
            (0..32).fold(Feature::new("power.altivec"), vector).with("vscr vrsave", 32, "int"),
            (0..32).fold(Feature::new("power.vsx"), half),
        ]
    }

    fn result_type(text: &str) -> Option<Type> {
        match mnemonic(text).trim_end_matches('.') {
            name if name.starts_with("xv") && name.ends_with("sp") || name.ends_with("fp") => Some(Type::Float(4)),
            name if name.starts_with('f') || name.starts_with("lf") || name.ends_with('p') => Some(Type::Float(8)),
            // The size may be followed by `m` for modulo or `s` for saturate.
            name if name.starts_with('v') => {
                sized(name.trim_end_matches(['m', 's']).chars().last()?, "bhwd").map(Type::Signed)
            }
            _ => None,
        }
    }
}
