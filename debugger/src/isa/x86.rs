use decoders::x86::X86_64;
use decoders::x86::registers::{RAX, RBP, RBX, RCX, RDI, RDX, RSI, RSP};

use super::{Chain, Debuggable, Feature, mnemonic, sized};
use crate::value::Type;

impl Debuggable for X86_64 {
    const LINK: Option<u8> = None;
    const CHAIN: Chain = Chain { pointer: RBP, previous: 0, link: 8, caller_keeps_link: false };
    const RESULT: u8 = RAX;
    const GOROUTINE: u8 = 14;
    const PC: &[&str] = &["rip"];
    const JUMP: &str = "jmp";
    const ILLEGAL: &[u8] = &[0x06];
    const SPECIAL: &[&str] = &["rflags", "fs_base", "gs_base"];
    const FLAGS: &[(&str, &str)] = &[
        ("rflags", "cf - pf - af - zf sf tf if df of"),
        ("mxcsr", "ie de ze oe ue pe daz 15 fz"),
        ("fsw", "ie de ze oe ue pe sf es c0 c1 c2 14 c3"),
    ];
    const ARCHITECTURE: &str = "i386:x86-64";

    fn from_dwarf(number: u16) -> Option<u8> {
        [RAX, RDX, RCX, RBX, RSI, RDI, RBP, RSP, 8, 9, 10, 11, 12, 13, 14, 15].get(usize::from(number)).copied()
    }

    fn features() -> Vec<Feature> {
        let core =
            Feature::new("i386.core").with("rax rbx rcx rdx rsi rdi", 64, "int64").with("rbp rsp", 64, "data_ptr");
        let core = core.numbered("r", 8..16, 64, "int64").renamed("rip", 64, "code_ptr", "pc", 0);
        let core = core.renamed("eflags", 32, "int", "rflags", 0).absent("cs ss ds es fs gs", 32);
        let core = core.numbered("st", 0..8, 80, "i387_ext");
        let core = core.renamed("fctrl", 32, "int", "fcw", 0).renamed("fstat", 32, "int", "fsw", 0);
        // Two bits for each register, both set if it is empty.
        let tags = |used: u64| (0..8).map(|n| (!used >> n & 1) * (3 << (2 * n))).sum();
        let half = |feature: Feature, n| feature.renamed(&format!("ymm{n}h"), 128, "uint128", &format!("ymm{n}"), 128);
        vec![
            core.derived("ftag", 32, "ftw", tags).absent("fiseg fioff foseg fooff fop", 32),
            Feature::new("i386.sse").numbered("xmm", 0..16, 128, "vec128").with("mxcsr", 32, "int"),
            Feature::new("i386.linux").absent("orig_rax", 64),
            Feature::new("i386.segments").with("fs_base gs_base", 64, "int"),
            (0..16).fold(Feature::new("i386.avx"), half),
        ]
    }

    fn result_type(text: &str) -> Option<Type> {
        let name = mnemonic(text).trim_start_matches('v');
        match name.rsplit('2').next()? {
            _ if name.starts_with('p') => sized(name.chars().last()?, "bwdq").map(Type::Signed),
            end if end.ends_with("ps") || end.ends_with("ss") => Some(Type::Float(4)),
            end if end.ends_with("pd") || end.ends_with("sd") => Some(Type::Float(8)),
            end => (end == "dq").then_some(Type::Signed(4)),
        }
    }
}
