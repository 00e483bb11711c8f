//! One execution of a case on both sides, exactly as it is written.

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Result, bail};
use corpus::case::Patience;
use corpus::{Outcome, Setup};
use emu::{Machine, PAGE, Permissions, Stop, Trap};

use super::Emulator;
use super::link::Link;
use crate::OracleName;
use crate::agent::protocol::{BUFFER_BYTES, Kind, Layout, record, stop_from_code};
use crate::agent::{Harness, Optional};
use crate::process::Failure;

/// A longer case could outlast the timeout on a slow oracle.
const MAX_INSTRUCTIONS: u64 = 20_000_000;

/// Why a case is not sent to an oracle.
pub type Unsupported = &'static str;

pub const USES_UNDEFINED: Unsupported = "it reads a value that is undefined, or differs from machine to machine";

pub struct Trial {
    pub ours: Outcome,
    pub theirs: Result<Outcome, Failure>,
}

impl Trial {
    pub fn agrees(&self) -> bool {
        self.theirs.as_ref() == Ok(&self.ours)
    }
}

pub struct Bench<I> {
    pub oracle: Arc<Emulator<I>>,
    pub machine: Machine<I>,
    link: Option<Link<I>>,
    /// The parts of the state that the oracle has: the floats, and each of the ISA's options.
    pub parts: Kind,
}

impl<I: Harness> Bench<I> {
    pub fn new(oracle: Arc<Emulator<I>>) -> Result<Self> {
        let mut bench = Self { oracle, machine: corpus::machine()?, link: None, parts: Kind::empty() };
        let mut reaches_end = |kind: Kind| -> Result<bool> {
            let empty = Setup::new::<I>(corpus::DEFAULT_BASE, I::HALT.to_vec());
            // If the agent cannot load the state, it would trap again in storing it.
            match bench.run_as(kind - Kind::STORE_FLOATS, &empty, empty.base..empty.base)? {
                Ok(Trial { theirs: Ok(theirs), .. }) => Ok(theirs.stop == Stop::End),
                Ok(Trial { theirs: Err(failure), .. }) => {
                    bail!("oracle {} cannot run an empty case: {failure}", bench.oracle.name)
                }
                Err(why) => bail!("oracle {} cannot run an empty case: {why}", bench.oracle.name),
            }
        };
        let mut parts = Kind::empty();
        if reaches_end(Kind::FLOATS)? {
            parts = Kind::FLOATS;
            for (option, _) in Self::options() {
                parts.set(option, reaches_end(Kind::FLOATS | option)?);
            }
        } else {
            anyhow::ensure!(reaches_end(parts)?, "the oracle does not reach the end of an empty case");
        }
        Ok(Self { parts, ..bench })
    }

    fn options() -> impl Iterator<Item = (Kind, &'static Optional)> {
        [Kind::OPTION_0, Kind::OPTION_1].into_iter().zip(I::OPTIONS)
    }

    pub fn missing_options(&self) -> impl Iterator<Item = &'static Optional> {
        Self::options().filter(|(option, _)| !self.parts.contains(*option)).map(|(_, optional)| optional)
    }

    pub fn refresh(&mut self) {
        self.link = None;
    }

    /// Makes our machine ready to run `span` of `setup`, with the mark that stops the oracle at its end.
    pub fn load(setup: &Setup, span: Range<u64>, machine: &mut Machine<I>) {
        setup.load(span.clone(), machine);
        if machine.memory.check(span.end, I::HALT.len(), Permissions::EXECUTE).is_ok() {
            machine.memory.poke(span.end, I::HALT);
        }
    }

    pub fn run(&mut self, setup: &Setup, span: Range<u64>) -> Result<Result<Trial, Unsupported>> {
        let reserves = |form| I::RESERVATIONS.iter().any(|pair| [pair.0, pair.1].contains(&form));
        let mut insns =
            setup.all_code().flat_map(|(_, code)| I::instructions(code)).filter_map(|(_, _, insn)| insn.ok());
        let mut kind = self.parts;
        kind.set(Kind::ATOMICS, insns.any(|insn| reserves(insn.form.id)));
        self.run_as(kind, setup, span)
    }

    fn run_as(&mut self, kind: Kind, setup: &Setup, span: Range<u64>) -> Result<Result<Trial, Unsupported>> {
        let regions = setup.regions();
        let ranges: Vec<_> = regions.iter().map(|(range, _)| range.clone()).collect();
        if ranges.iter().map(|range| range.end - range.start + PAGE).sum::<u64>() > BUFFER_BYTES as u64 / 2 {
            return Ok(Err("its memory is too large to send"));
        }
        Self::load(setup, span.clone(), &mut self.machine);
        let start = Outcome::of(&self.machine, Stop::Limit, ranges.iter().cloned());
        let stop =
            Patience { instructions: MAX_INSTRUCTIONS, ..Patience::DEFAULT }.run(&mut self.machine, Machine::run);
        if let Err(why) = self.vet(setup, &regions, &start, span.end, stop) {
            return Ok(Err(why));
        }
        let ours = Outcome::of(&self.machine, stop, setup.writable());

        // What is unmapped for us must be so for the oracle too.
        let missed = matches!(stop, Stop::Trap(Trap::Memory | Trap::Misaligned)).then_some(self.machine.fault_address);
        let hole = missed
            .filter(|&address| self.machine.memory.permissions(address).is_empty())
            .map(|address| address & !(PAGE - 1));
        let link = self
            .link_clear_of(ranges.iter().cloned().chain(hole.map(|page| page..page.saturating_add(PAGE))).collect())?;
        link.translated += setup.all_code().map(|(_, code)| code.len() / I::MAX_LENGTH + 16).sum::<usize>();
        let theirs = match link.map(&ranges, hole) {
            Ok(true) => execute(link, kind | Kind::EXACT, &regions, &start, span.end),
            Ok(false) => {
                self.link = None;
                return Ok(Err("the oracle cannot lay out its memory as the case does"));
            }
            Err(failure) => Err(failure),
        };
        self.link.take_if(|_| theirs.is_err());
        let theirs = theirs.map(|mut theirs| {
            // Without float registers, the oracle is not asked about them.
            theirs.registers.extend(&ours.registers[theirs.registers.len()..]);
            if self.oracle.has_kernel()
                && theirs.pc == span.end
                && matches!(theirs.stop, Stop::Trap(Trap::Illegal | Trap::Memory))
            {
                theirs.stop = Stop::End;
            }
            if let (Stop::Trap(trap), Stop::Trap(signalled)) = (ours.stop, theirs.stop) {
                theirs.stop =
                    Stop::Trap(if I::as_signalled(trap) == I::as_signalled(signalled) { trap } else { signalled });
                if trap == signalled && theirs.pc == signalled_pc(&self.machine, trap) {
                    theirs.pc = ours.pc;
                }
            }
            theirs.forgive(&ours, &self.machine.open);
            theirs
        });
        Ok(Ok(Trial { ours, theirs }))
    }

    /// Guest code is untrusted, and an oracle may take another path through it than we did.
    fn vet(
        &self,
        setup: &Setup,
        regions: &[(Range<u64>, Permissions)],
        start: &Outcome,
        end: u64,
        stop: Stop,
    ) -> Result<(), Unsupported> {
        let executable =
            || regions.iter().zip(&start.memory).filter(|((_, allowed), _)| allowed.contains(Permissions::EXECUTE));
        let is_in_code = |pc: u64| setup.all_code().any(|(address, code)| pc.wrapping_sub(address) < code.len() as u64);
        let mark = self.machine.memory.bytes(end, I::HALT.len());
        let has_kernel = self.oracle.has_kernel();
        Err(if stop == Stop::Limit {
            "it runs too long"
        } else if self.machine.open.is_used() {
            USES_UNDEFINED
        } else if has_kernel
            && (stop == Stop::Trap(Trap::Syscall) || executable().any(|(_, (_, code))| I::may_call_kernel(code)))
        {
            "it has a system call"
        } else if has_kernel && stop != Stop::End && !is_in_code(self.machine.pc) {
            "it leaves its code"
        } else if has_kernel && mark != I::HALT && self.machine.memory.permissions(end).contains(Permissions::EXECUTE) {
            "it overwrites the end of its code"
        } else if matches!(self.oracle.name, OracleName::Command(_))
            && executable().any(|((_, allowed), _)| allowed.contains(Permissions::WRITE))
        {
            "it can write code, and so a system call"
        } else {
            return Ok(());
        })
    }

    /// The agent lies at a random address, so that it is out of a case's way and no case can aim at it.
    fn link_clear_of(&mut self, used: Vec<Range<u64>>) -> Result<&mut Link<I>> {
        let is_clear = |layout: &Layout| !used.iter().any(|range| layout.overlaps(range));
        self.link.take_if(|link| !is_clear(&link.agent.layout) || link.is_worn_out());
        if let Some(link) = self.link.take() {
            return Ok(self.link.insert(link));
        }
        // Low addresses first, which every emulator has.
        let mut layouts = (0..1000).map(|attempt| Layout {
            code: rand::random_range(1 << 14..7 << (14 + attempt / 150)) * Layout::CODE_BYTES,
        });
        let Some(layout) = layouts.find(is_clear) else { bail!("the case leaves the agent no room") };
        Ok(self.link.insert(self.oracle.start(layout)?))
    }
}

/// The address in the signal for the trap that `machine` stands at.
#[inline]
pub fn signalled_pc<I: Harness>(machine: &Machine<I>, trap: Trap) -> u64 {
    let length = || I::length(&machine.memory.bytes(machine.pc, I::MAX_LENGTH));
    machine.pc + if I::is_signalled_after(trap) { length() as u64 } else { 0 }
}

fn execute<I: Harness>(
    link: &mut Link<I>,
    kind: Kind,
    regions: &[(Range<u64>, Permissions)],
    start: &Outcome,
    end: u64,
) -> Result<Outcome, Failure> {
    link.begin(4 * regions.len() + 1);
    let mut written = Vec::new();
    for ((region, allowed), (_, bytes)) in regions.iter().zip(&start.memory) {
        let data = link.allocate(bytes.len() / 8);
        bytemuck::cast_slice_mut(&mut link.words()[data.clone()]).copy_from_slice(bytes);
        link.write(region, *allowed, region.start, data.clone());
        written.extend(allowed.contains(Permissions::WRITE).then_some((region.start, data)));
    }
    let at = link.allocate(record::words::<I>(kind) + record::REGISTERS);
    let next = link.address(at.end - record::REGISTERS);
    let words = &mut link.words()[at.clone()];
    words.fill(0);
    (words[record::KIND], words[record::PC], words[record::ADDRESS]) = (kind.bits(), start.pc, end);
    (words[record::WINDOW], words[record::NEXT]) = (next, next);
    let registers = record::REGISTERS..words.len() - record::REGISTERS;
    words[registers.clone()].copy_from_slice(&start.registers[..registers.len()]);
    link.run(at.start);
    for (address, data) in &written {
        link.read(*address, data.clone());
    }
    link.exchange()?;

    let words = link.words();
    let record = &words[at];
    let stop = stop_from_code(record[record::STOP])
        .ok_or_else(|| Failure::Crash("it answered without running the case".into()))?;
    let memory =
        written.into_iter().map(|(address, data)| (address, bytemuck::cast_slice(&words[data]).to_vec())).collect();
    Ok(Outcome { stop, pc: record[record::PC], registers: record[registers].to_vec(), memory })
}
