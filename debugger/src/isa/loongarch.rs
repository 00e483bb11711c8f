use decoders::loongarch::Loongarch64;
use decoders::loongarch::registers::RA;

use super::{Chain, Debuggable, Feature, mnemonic};
use crate::value::Type;

impl Debuggable for Loongarch64 {
    const LINK: Option<u8> = Some(RA);
    const CHAIN: Chain = Chain { pointer: 22, previous: -16, link: -8, caller_keeps_link: false };
    const RESULT: u8 = 4;
    const GOROUTINE: u8 = 22;
    const BOXES_SINGLES: bool = true;
    const FLAGS: &[(&str, &str)] = &[("flags", "i u o z v"), ("cause", "i u o z v"), ("fcsr0", "16 i u o z v")];
    const ARCHITECTURE: &str = "loongarch64";

    fn features() -> Vec<Feature> {
        let base = Feature::new("loongarch.base").numbered("r", 0..32, 64, "int").absent("orig_a0", 64);
        let fpu =
            Feature::new("loongarch.fpu").numbered("f", 0..32, 64, "ieee_double").numbered("fcc", 0..8, 8, "uint8");
        vec![base.with("pc", 64, "code_ptr").absent("badv", 64), fpu.renamed("fcsr", 32, "int", "fcsr0", 0)]
    }

    fn result_type(text: &str) -> Option<Type> {
        (mnemonic(text).split('.').nth(1)? == "s").then_some(Type::Float(4))
    }
}
