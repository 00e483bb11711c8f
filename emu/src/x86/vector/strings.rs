//! The string comparisons of SSE4.2, from the Intel manual, volume 2, section 4.1.

use decoders::x86::registers::{RAX, RCX, RDX, YMM0};

use super::unit::{Block, Unit, Ymm};
use crate::lanes::*;
use crate::machine::{Flow, Hart};
use crate::x86::flags::Flags;
use crate::x86::state::{CF, OF, SF, ZF};
use crate::{Behaviours, Cpu};

super::meanings! { v;
    Pcmpestri => compare(&mut v.general()?, true).and_then(|matches| set_index(v, matches));
    Pcmpistri => compare(&mut v.general()?, false).and_then(|matches| set_index(v, matches));
    Pcmpestrm => compare(&mut v.general()?, true).and_then(|matches| set_mask(v, matches));
    Pcmpistrm => compare(&mut v.general()?, false).and_then(|matches| set_mask(v, matches));
}

/// Bits of the immediate.
const WORDS: u8 = 1;
const SIGNED: u8 = 2;
const OTHER_OUTPUT: u8 = 0x40;

fn capacity(control: u8) -> usize {
    if control & WORDS == 0 { 16 } else { 8 }
}

fn characters(block: Block, control: u8) -> [i32; 16] {
    std::array::from_fn(|at| match (control & WORDS != 0, control & SIGNED != 0) {
        (false, false) => block.lane::<u8>(at).into(),
        (false, true) => block.lane::<i8>(at).into(),
        (true, false) => block.lane::<u16>(at).into(),
        (true, true) => block.lane::<i16>(at).into(),
    })
}

/// Sets the flags, and gives a bit for each character of the second string.
fn compare(v: &mut Unit<Cpu>, has_lengths: bool) -> Flow<u32> {
    let (control, capacity) = (v.immediate(), capacity(v.immediate()));
    let strings = [v.a().resize(), v.source()?].map(|block| characters(block, control));
    let [a, b] = [(&strings[0], RAX), (&strings[1], RDX)].map(|(string, register)| {
        let length = match (has_lengths, v.is_long()) {
            (false, _) => string.iter().take_while(|&&character| character != 0).count() as i64,
            (true, false) => (v.hart.read(register, u32::MAX.into()) as i32).into(),
            (true, true) => v.hart.read(register, !0) as i64,
        };
        v.hart.note(if length as i32 == i32::MIN { Behaviours::NEGATIVE_INPUT } else { Behaviours::empty() });
        &string[..length.unsigned_abs().min(capacity as u64) as usize]
    });
    let holds = |at: usize| match control >> 2 & 3 {
        0 => b.get(at).is_some_and(|character| a.contains(character)),
        1 => b.get(at).is_some_and(|it| a.as_chunks().0.iter().any(|&[low, high]| (low..=high).contains(it))),
        2 => a.get(at) == b.get(at),
        _ => (at..capacity).zip(a).all(|(at, character)| b.get(at) == Some(character)),
    };
    let negated = [0, capacity, 0, b.len()][usize::from(control >> 4 & 3)];
    let matches = (0..capacity).fold(0, |matches, at| matches | u32::from(holds(at) != (at < negated)) << at);
    let raised = [(CF, matches != 0), (ZF, b.len() < capacity), (SF, a.len() < capacity), (OF, matches & 1 == 1)];
    v.hart.set_flags(raised.iter().fold(0, |all, &(flag, is_set)| all | (flag * u64::from(is_set))), 0);
    Ok(matches)
}

fn set_index(v: &mut Unit<impl Hart>, matches: u32) -> Flow {
    let index = match matches {
        0 => capacity(v.immediate()) as u32,
        _ if v.immediate() & OTHER_OUTPUT == 0 => matches.trailing_zeros(),
        _ => matches.ilog2(),
    };
    v.hart.put(RCX, index.into());
    Ok(())
}

fn set_mask(v: &mut Unit<impl Hart>, matches: u32) -> Flow {
    let (control, width) = (v.immediate(), 16 / capacity(v.immediate()));
    let expanded: Ymm = from_fn(|byte| mask::<u8>(matches >> (byte / width) & 1 == 1));
    v.set_register(YMM0, if control & OTHER_OUTPUT == 0 { [matches.into()].resize() } else { expanded })
}
