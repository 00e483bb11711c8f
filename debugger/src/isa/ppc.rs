use decoders::ppc::Ppc;
use decoders::ppc::registers::LR;
use object::elf::SymbolOther;

use super::{Chain, Debuggable};

impl<const BIG: bool> Debuggable for Ppc<BIG> {
    const LINK: Option<u8> = Some(LR);
    const CHAIN: Chain = Chain { pointer: 1, previous: 0, link: 16, caller_keeps_link: true };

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
}
