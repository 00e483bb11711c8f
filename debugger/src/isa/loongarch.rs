use decoders::loongarch::Loongarch64;
use decoders::loongarch::registers::RA;

use super::{Chain, Debuggable};

impl Debuggable for Loongarch64 {
    const LINK: Option<u8> = Some(RA);
    const CHAIN: Chain = Chain { pointer: 22, previous: -16, link: -8, caller_keeps_link: false };
}
