use decoders::aarch64::Aarch64;
use decoders::aarch64::registers::LR;

use super::{Chain, Debuggable, Feature, sized};
use crate::value::Type;

impl Debuggable for Aarch64 {
    const LINK: Option<u8> = Some(LR);
    const CHAIN: Chain = Chain { pointer: 29, previous: 0, link: 8, caller_keeps_link: false };
    const RESULT: u8 = 0;
    const GOROUTINE: u8 = 28;
    const SPECIAL: &[&str] = &["nzcv", "tpidr_el0"];
    const FLAGS: &[(&str, &str)] = &[("nzcv", "28 v c z n"), ("fpsr", "ioc dzc ofc ufc ixc - - idc 27 qc")];
    const ARCHITECTURE: &str = "aarch64";

    fn features() -> Vec<Feature> {
        let core = Feature::new("aarch64.core").numbered("x", 0..31, 64, "int").with("sp", 64, "data_ptr");
        vec![
            core.with("pc", 64, "code_ptr").renamed("cpsr", 32, "int", "nzcv", 0),
            Feature::new("aarch64.fpu").numbered("v", 0..32, 128, "vec128").with("fpsr fpcr", 32, "int"),
            Feature::new("aarch64.tls").renamed("tpidr", 64, "data_ptr", "tpidr_el0", 0),
        ]
    }

    fn result_type(text: &str) -> Option<Type> {
        let (mnemonic, operands) = text.split_once(char::is_whitespace)?;
        let first = operands.split(',').next()?.trim();
        // As `v0.4s` or `s0`.
        let bytes = sized(first.rsplit('.').next()?.chars().find(char::is_ascii_alphabetic)?, "bhsd")?;
        let gives_integers =
            mnemonic.starts_with("fcm") || mnemonic.starts_with("fcvt") && mnemonic.ends_with(['s', 'u']);
        match mnemonic.starts_with('f') && !gives_integers || mnemonic.ends_with("cvtf") {
            true => Some(Type::Float(bytes.max(2))),
            false => (first.contains('.')).then_some(Type::Signed(bytes)),
        }
    }
}
