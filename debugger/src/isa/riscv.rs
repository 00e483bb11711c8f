use decoders::riscv::Riscv64;
use decoders::riscv::registers::RA;

use super::{Chain, Debuggable};

impl Debuggable for Riscv64 {
    const LINK: Option<u8> = Some(RA);
    const CHAIN: Chain = Chain { pointer: 8, previous: -16, link: -8, caller_keeps_link: false };
}
