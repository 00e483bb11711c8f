use decoders::aarch64::Aarch64;
use decoders::aarch64::registers::LR;

use super::{Chain, Debuggable};

impl Debuggable for Aarch64 {
    const LINK: Option<u8> = Some(LR);
    const CHAIN: Chain = Chain { pointer: 29, previous: 0, link: 8, caller_keeps_link: false };
}
