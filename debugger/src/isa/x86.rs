use decoders::x86::X86_64;
use decoders::x86::registers::{RAX, RBP, RBX, RCX, RDI, RDX, RSI, RSP};

use super::{Chain, Debuggable};

impl Debuggable for X86_64 {
    const LINK: Option<u8> = None;
    const CHAIN: Chain = Chain { pointer: RBP, previous: 0, link: 8, caller_keeps_link: false };

    fn from_dwarf(number: u16) -> Option<u8> {
        [RAX, RDX, RCX, RBX, RSI, RDI, RBP, RSP, 8, 9, 10, 11, 12, 13, 14, 15].get(usize::from(number)).copied()
    }
}
