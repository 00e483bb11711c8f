//! The whole state in which a call ends, on any engine.

use std::collections::BTreeMap;

use decoders::wasm::{PAGE, Type, Value};
use serde::{Deserialize, Serialize};

/// Memory is compared in pieces of so many bytes.
pub const LINE: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub end: End,
    /// `None` where there is no instance to look at.
    pub state: Option<State>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    /// The bits of the results, as [`End::comparable`] gives them.
    Returned(Vec<u128>),
    /// With its position in `emu::Trap::ALL`, if the engine tells it.
    Trapped(Option<u8>),
    /// The stack is full. Each engine has its own limit.
    Exhausted,
    /// Why the module or the call was not run to its end.
    Refused(String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub globals: Vec<u128>,
    pub memory: Image,
}

/// A memory, by those of its lines that are not zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Image {
    pub pages: u32,
    /// By address.
    pub lines: Vec<(u32, [u8; LINE])>,
}

impl End {
    pub fn trap(kind: emu::Trap) -> Self {
        Self::Trapped(Some(kind as u8))
    }

    /// Engines number functions as they like, so a reference to one only says that it is not null.
    pub fn comparable(value: Value) -> u128 {
        if value.ty == Type::FuncRef { value.bits.min(1) } else { value.bits }
    }
}

impl std::fmt::Display for End {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Returned(_) => f.write_str("it returns"),
            Self::Trapped(Some(kind)) if let Some(kind) = emu::Trap::ALL.get(usize::from(*kind)) => {
                write!(f, "trap {}", kind.name())
            }
            Self::Trapped(_) => f.write_str("it traps"),
            Self::Exhausted => f.write_str("the stack is exhausted"),
            Self::Refused(why) => f.write_str(&decoders::text::printable(why)),
        }
    }
}

impl Image {
    pub fn of(memory: &[u8]) -> Self {
        let mut lines = Vec::with_capacity(if memory.is_empty() { 0 } else { 32 });
        // Nearly all is zero, which `memcmp` shows fastest in large pieces.
        for (start, block) in nonzero::<4096>(0, memory) {
            for (start, piece) in nonzero::<128>(start, block) {
                lines.extend(nonzero::<LINE>(start, piece).map(|(address, line)| (address as u32, *line)));
            }
        }
        Self { pages: (memory.len() / PAGE) as u32, lines }
    }

    /// Gives `memory`, which has this image, the bytes of `other`.
    pub fn change_to(&self, other: &Self, memory: &mut [u8]) {
        let cleared = self.lines.iter().map(|&(address, _)| (address, [0; LINE]));
        for (address, line) in cleared.chain(other.lines.iter().copied()) {
            memory[address as usize..][..LINE].copy_from_slice(&line);
        }
    }

    pub fn byte(&self, address: u64) -> Option<u8> {
        let line =
            self.lines.binary_search_by_key(&(address / LINE as u64), |&(start, _)| u64::from(start) / LINE as u64);
        (address / (PAGE as u64) < self.pages.into())
            .then(|| line.map_or(0, |line| self.lines[line].1[address as usize % LINE]))
    }

    /// The addresses of the bytes that differ, each with the bits that do.
    pub fn difference(&self, other: &Self) -> BTreeMap<u64, u8> {
        let mut bytes = BTreeMap::new();
        for &(start, line) in self.lines.iter().chain(&other.lines) {
            (u64::from(start)..).zip(line).for_each(|(address, byte)| *bytes.entry(address).or_insert(0) ^= byte);
        }
        bytes.retain(|_, bits| *bits != 0);
        bytes
    }
}

fn nonzero<const N: usize>(start: usize, bytes: &[u8]) -> impl Iterator<Item = (usize, &[u8; N])> {
    (start..).step_by(N).zip(bytes.as_chunks::<N>().0).filter(|(_, chunk)| *chunk != const { &[0; N] })
}
