//! Cuts the next instructions of a thread, and the state that they read, into a case.
//!
//! A case runs until `pc` reaches the end of its code. Where the instructions end elsewhere, a jump to that end is
//! put there, or if none fits, an illegal instruction. So they can end only at an address that they have not passed.

use std::collections::BTreeMap;
use std::ops::Range;

use corpus::case::Expect;
use corpus::{Case, Setup};
use decoders::{Options, assemble};
use emu::linux::Process;
use emu::{Choices, Effect, Machine, Memory, PAGE, Permissions, Registers, Step, Stop, Trap};
use rustc_hash::FxHashMap;

use super::{Extent, merged, overlap};
use crate::Debuggable;

/// Code that is no further apart is kept in one piece.
const GAP: u64 = 32;
/// No jump is longer.
const JUMP_BYTES: usize = 8;
/// Data is kept in aligned pieces of this size.
const GRAIN: u64 = 8;

pub struct Cut {
    /// It expects what our interpreter does.
    pub case: Case,
    /// How many instructions it runs.
    pub length: u64,
    /// Where it ends in an illegal instruction that is not the program's.
    pub stopper: Option<u64>,
}

/// What the instructions have used. Each thing has the count of those before its first use.
struct Footprint {
    /// By address, with the length.
    code: FxHashMap<u64, (u64, u64)>,
    data: FxHashMap<u64, u64>,
    words: [u64; 256],
    /// The bits that have been written, and the count at which a word first was.
    written: Registers,
    first_written: [u64; 256],
}

/// Where the instructions could end, and the state there.
struct Finish {
    length: u64,
    pc: u64,
    trap: Option<Trap>,
    registers: Registers,
}

impl Cut {
    /// `process` is left as it was. With `is_whole`, the case has every register. It is tried out on `scratch`.
    pub fn of<I: Debuggable>(
        process: &mut Process<I>,
        scratch: &mut Machine<I>,
        extent: Extent,
        is_whole: bool,
    ) -> Result<Self, &'static str> {
        let (checkpoint, mut footprint) = (process.checkpoint(), Footprint::new());
        let finish = footprint.follow(&mut process.machine, extent);
        process.restore(&checkpoint);
        let (machine, finish) = (&process.machine, finish?);

        let mut setup = footprint.lay_out::<I>(&machine.memory, machine.pc, &finish)?;
        let is_needed = |&word: &u8| is_whole || footprint.words[usize::from(word)] < finish.length;
        (0..I::WORDS as u8).filter(is_needed).for_each(|word| setup.registers[word] = machine.registers[word]);
        setup.load(setup.span(), scratch);
        let stop = scratch.run(finish.length + 2);

        let was_written = |word: u8| footprint.first_written[usize::from(word)] < finish.length;
        let differs = |word| {
            was_written(word) && (scratch.registers[word] ^ finish.registers[word]) & footprint.written[word] != 0
        };
        let is_trapped = stop == Stop::Trap(finish.trap.unwrap_or(Trap::Illegal)) && scratch.pc == finish.pc;
        let has_ended = is_trapped || stop == Stop::End && finish.trap.is_none();
        if !has_ended || (0..I::WORDS as u8).any(differs) {
            return Err("it depends on what a case cannot hold, such as a reservation or the time");
        }
        let results: Vec<_> = I::own_registers().filter(|it| it.parts().any(|(word, _)| was_written(word))).collect();
        let expect = if is_whole { Expect::default() } else { Expect::of_run(&setup, scratch, stop, &results) };
        Ok(Self {
            case: Case { expect, ..Case::new(setup) },
            length: finish.length,
            stopper: (is_trapped && finish.trap.is_none()).then_some(finish.pc),
        })
    }
}

impl Footprint {
    fn new() -> Self {
        let (code, data) = (FxHashMap::default(), FxHashMap::default());
        Self { code, data, words: [u64::MAX; _], written: Registers([0; _]), first_written: [u64::MAX; _] }
    }

    fn follow<I: Debuggable>(&mut self, machine: &mut Machine<I>, extent: Extent) -> Result<Finish, &'static str> {
        let (mut step, mut finish) = (Step::default(), Err("it is a loop that does not end soon enough"));
        for count in 0..extent.most {
            let stop = machine.step(Choices::empty(), &mut step);
            if stop == Some(Stop::Trap(Trap::Syscall)) {
                return finish.or(Err("it is a system call"));
            }
            self.note(&step, count);
            let trap = if let Some(Stop::Trap(trap)) = stop { Some(trap) } else { None };
            let can_end = || machine.memory.permissions(machine.pc).contains(Permissions::EXECUTE);
            if stop.is_some() || !self.code.contains_key(&machine.pc) && can_end() {
                finish = Ok(Finish { length: count + 1, pc: machine.pc, trap, registers: machine.registers.clone() });
                // What follows a load-reserved would fail by itself.
                if stop.is_some() || count + 1 >= extent.wanted && machine.reservation.is_none() {
                    break;
                }
            }
        }
        finish
    }

    fn note(&mut self, step: &Step, count: u64) {
        self.code.entry(step.pc).or_insert((count, step.length as u64));
        let first = |since: &mut u64| *since = count.min(*since);
        for &effect in &step.effects {
            match effect {
                Effect::Read { word, mask } | Effect::Accrue { word, mask, .. } if mask & !self.written[word] != 0 => {
                    first(&mut self.words[usize::from(word)]);
                }
                Effect::Write { word, mask } => {
                    self.written[word] |= mask;
                    first(&mut self.first_written[usize::from(word)]);
                    // The other bits may be those that a later instruction reads.
                    if self.written[word] != !0 {
                        first(&mut self.words[usize::from(word)]);
                    }
                }
                Effect::Load { address, size } | Effect::Store { address, size } | Effect::Touch { address, size } => {
                    for grain in address / GRAIN..address.saturating_add(size as u64).div_ceil(GRAIN) {
                        self.data.entry(grain).or_insert(count);
                    }
                }
                _ => {}
            }
        }
    }

    /// The code and the memory, as they are at the start.
    fn lay_out<I: Debuggable>(&self, memory: &Memory, start: u64, finish: &Finish) -> Result<Setup, &'static str> {
        let executed = self.code.iter().filter(|(_, (count, _))| *count < finish.length);
        let executed = merged(executed.map(|(&pc, &(_, length))| pc..pc + length), 0);
        let exit = |length: usize| finish.pc..finish.pc.saturating_add(length as u64);
        let with_exit = |length| {
            let code = merged(executed.iter().cloned().chain(finish.trap.is_none().then(|| exit(length))), GAP);
            let end = code.iter().find(|block| block.contains(&start)).ok_or("there is no instruction")?.end;
            Ok((code, end))
        };
        let ends_by_itself = finish.trap.is_none() && (start..with_exit(I::ILLEGAL.len())?.1).contains(&finish.pc);
        let (code, end) = with_exit(if ends_by_itself { I::ILLEGAL.len() } else { JUMP_BYTES })?;
        let bytes = |range: &Range<u64>| memory.bytes(range.start, (range.end - range.start) as usize);
        let mut setup = Setup::new::<I>(start, bytes(&(start..if ends_by_itself { finish.pc } else { end })));

        // An oracle marks the end of the code with an instruction of its own.
        let taken = start..if ends_by_itself { exit(I::ILLEGAL.len()).end } else { end };
        let text = code.iter().flat_map(|block| without(block, std::slice::from_ref(&taken)));
        setup.text = text.map(|block| (block.start, bytes(&block))).collect();
        if finish.trap.is_none() && !ends_by_itself {
            let jump = format!("{} .+{}", I::JUMP, end.wrapping_sub(finish.pc) as i64);
            let fits =
                |jump: &Vec<u8>| jump.len() <= JUMP_BYTES && !executed.iter().any(|it| overlap(it, &exit(jump.len())));
            let jump = assemble::<I>(&jump, &Options::at(finish.pc)).ok().map(|assembled| assembled.code).filter(fits);
            let last = jump.as_deref().unwrap_or(I::ILLEGAL);
            let block = setup.text.range_mut(..=finish.pc).next_back();
            let room =
                block.and_then(|(address, text)| text.get_mut((finish.pc - address) as usize..)?.get_mut(..last.len()));
            room.ok_or("there is no room for its end")?.copy_from_slice(last);
        }
        let grains = self.data.iter().filter(|(_, count)| **count < finish.length).map(|(grain, _)| grain * GRAIN);
        let mut by_kind = BTreeMap::<bool, Vec<_>>::new();
        for address in grains.filter(|&address| address < PAGE.wrapping_neg()) {
            let allowed = memory.permissions(address);
            // Only code is read-only in a case. That matters to a store that must fault.
            let is_text = !allowed.contains(Permissions::WRITE)
                && (allowed.contains(Permissions::EXECUTE) || finish.trap.is_some());
            by_kind.entry(is_text).or_default().extend((!allowed.is_empty()).then_some(address..address + GRAIN));
        }
        for (is_text, ranges) in by_kind {
            let blocks = merged(ranges, 0).into_iter().flat_map(|block| without(&block, &code));
            if is_text { &mut setup.text } else { &mut setup.memory }.extend(blocks.map(|it| (it.start, bytes(&it))));
        }
        Ok(setup)
    }
}

/// The parts of `whole` outside `holes`, which are in order.
fn without(whole: &Range<u64>, holes: &[Range<u64>]) -> Vec<Range<u64>> {
    let (mut parts, mut start) = (Vec::new(), whole.start);
    for hole in holes.iter().filter(|hole| overlap(hole, whole)) {
        parts.push(start..hole.start);
        start = hole.end;
    }
    parts.into_iter().chain(std::iter::once(start..whole.end)).filter(|part| !part.is_empty()).collect()
}
