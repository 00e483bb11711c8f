//! Many executions in one exchange: an emulator translates each program once, and runs it on all its states.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use corpus::generate::{ARENA, DATA_PAGES, Program, WINDOW_UNIT};
use corpus::{Outcome, Setup};
use emu::{Latitude, Machine, Permissions, Stop};

use super::difference::Difference;
use super::hazards::Hazards;
use super::link::{Link, READ_WRITE};
use super::taint::{Taint, positions};
use super::trial::signalled_pc;
use crate::agent::Harness;
use crate::agent::protocol::{Kind, record, stop_code, stop_from_code};
use crate::known::KnownFault;
use crate::process::Failure;

/// A batch of so many records stays in the cache.
pub const MAX_RECORDS: u64 = 1024;
const CODE: Permissions = Permissions::READ.union(Permissions::EXECUTE);
const DATA_WORDS: usize = (DATA_PAGES.end - DATA_PAGES.start) as usize / 8;
/// Far above what any generated program executes.
const MAX_INSTRUCTIONS: u64 = 1 << 20;

/// A program, and the states that it is run on.
#[derive(Default)]
pub struct Unit {
    pub index: u64,
    pub states: Range<u64>,
    pub program: Program,
}

/// An execution that was sent.
#[derive(Clone)]
struct Sent {
    /// The position of its unit.
    unit: usize,
    state: u64,
    /// Among the records.
    words: Range<usize>,
    /// What we hold its trap to be, which a signal may not show.
    end: (Stop, u64),
}

pub struct Batch<I> {
    machine: Machine<I>,
    /// For looking into what differs.
    scratch: Machine<I>,
    pub faults: Arc<[Arc<KnownFault>]>,
    pub hazards: Hazards,
    /// The parts of the state that the oracle has.
    parts: Kind,
    sent: Vec<Sent>,
    /// What the records must hold afterwards. It only grows.
    expected: Vec<u64>,
    /// What is open in them: bits of the registers that lie in these words, and bytes.
    open_bits: Vec<(Range<usize>, Latitude)>,
    open_bytes: Vec<usize>,
    code: Vec<u8>,
    /// In the link's buffer.
    first_record: usize,
}

/// How a batch went, when the oracle answered.
#[derive(Default)]
pub struct Answer {
    pub executions: u64,
    pub discarded: u64,
    pub instructions: u64,
    pub differing: Vec<Differing>,
    /// For each known fault, the further executions that differ only as it makes every input of their program differ.
    pub foreseen: Vec<u64>,
    /// Data outside the windows has changed.
    pub strayed: bool,
}

/// An execution that differed. Most are never looked into, so this is only what its outcome can be made from.
pub struct Differing {
    sent: Sent,
    /// Of its record, and our `pc` there.
    address: u64,
    our_pc: u64,
    stop: Stop,
    theirs: Vec<u64>,
}

impl<I: Harness> Batch<I> {
    pub fn new(parts: Kind, faults: Arc<[Arc<KnownFault>]>) -> Result<Self> {
        let mut machine = corpus::machine::<I>()?;
        machine.memory.map(ARENA, CODE);
        machine.memory.map(DATA_PAGES, READ_WRITE);
        let (sent, expected, open_bits, open_bytes, code) = Default::default();
        Ok(Self {
            machine,
            scratch: corpus::machine()?,
            hazards: Hazards::among(&faults),
            faults,
            parts,
            sent,
            expected,
            open_bits,
            open_bytes,
            code,
            first_record: 0,
        })
    }

    /// The programs of `units` lie at rising addresses.
    pub fn run(&mut self, link: &mut Link<I>, units: &[Unit]) -> Result<Answer, Failure> {
        if !link.map(&[ARENA, DATA_PAGES], None)? {
            return Err(Failure::Crash("it cannot map the memory that programs use".into()));
        }
        link.begin(6);
        self.send_code(link, units);
        let pages = link.allocate(DATA_WORDS);
        link.words()[pages.clone()].fill(0);
        link.copy(DATA_PAGES.start, pages.clone());

        self.first_record = link.allocate(0).start;
        self.sent.clear();
        self.open_bits.clear();
        self.open_bytes.clear();
        let mut answer = Answer::default();
        for (position, unit) in units.iter().enumerate() {
            self.add_records(link, position, unit, &mut answer);
        }
        answer.executions = self.sent.len() as u64;
        let last = link.allocate(record::REGISTERS);
        link.words()[last.clone()].fill(0);
        link.run(self.first_record);
        link.read(DATA_PAGES.start, pages.clone());
        link.exchange()?;

        let pages = &mut link.words()[pages];
        for Unit { program, .. } in units.iter().filter(|unit| !unit.program.window.is_empty()) {
            pages[(program.window.start - DATA_PAGES.start) as usize / 8..][..program.window_words()].fill(0);
        }
        answer.strayed = pages.iter().fold(0, |all, word| all | word) != 0;
        let theirs = &mut link.words()[self.first_record..last.start];
        self.forgive(theirs);
        if *theirs != self.expected[..theirs.len()] {
            self.sort_out(link, units, &mut answer)?;
        }
        Ok(answer)
    }

    fn send_code(&mut self, link: &mut Link<I>, units: &[Unit]) {
        let start = units[0].program.address;
        self.code.clear();
        for Unit { program, .. } in units {
            self.code.resize((program.address - start) as usize, 0);
            self.code.extend(&program.code);
            I::jump(link.agent.returns[program.spares].wrapping_sub(program.span().end) as i64, &mut self.code);
            link.translated += program.code.len() / 4 + 4;
        }
        self.code.resize(self.code.len().next_multiple_of(8), 0);
        self.machine.memory.poke(start, &self.code);
        let data = link.allocate(self.code.len() / 8);
        bytemuck::cast_slice_mut(&mut link.words()[data.clone()]).copy_from_slice(&self.code);
        link.write(&ARENA, CODE, start, data);
    }

    /// A program that has no use for floats loads them before its first state, and is checked for having left them
    /// alone after its last.
    #[inline]
    fn kind(&self, program: &Program, is_first: bool, is_last: bool) -> Kind {
        let mut kind = self.parts | Kind::from_bits_retain(Kind::SPARES_0.bits() << program.spares);
        kind.set(Kind::ATOMICS, program.uses_reservations);
        kind.remove(if program.uses_floats || is_first { Kind::empty() } else { Kind::LOAD_FLOATS });
        kind.remove(if program.uses_floats || is_last { Kind::empty() } else { Kind::STORE_FLOATS });
        kind
    }

    /// Writes each input for the oracle, runs it ourselves, and keeps our outcome.
    fn add_records(&mut self, link: &mut Link<I>, position: usize, unit: &Unit, answer: &mut Answer) {
        let (program, earlier) = (&unit.program, self.sent.len());
        program.idle_floats::<I>(&mut self.machine.registers);
        self.machine.stop_at(program.span().end);
        let hazards = self.hazards.are_possible::<I>(&program.code).then(|| self.hazards.clone());
        for state in unit.states.clone() {
            let kind = self.kind(program, self.sent.len() == earlier, state + 1 == unit.states.end);
            let (size, machine) = (record::words::<I>(kind), &mut self.machine);
            let at = link.allocate(size + program.window_words());
            let [address, window_address, next] = [at.start, at.start + size, at.end].map(|word| link.address(word));
            let header = |stop, pc| [kind.bits(), stop, pc, program.window.start, window_address, next];

            let (record, window) = link.words()[at.clone()].split_at_mut(size);
            program.input::<I>(state, &mut machine.registers, window);
            // A trap shows the harness's own register too.
            machine.registers[I::SPARES[program.spares][0]] = address;
            fill(record, header(0, 0), machine);
            halves(program, window).for_each(|(half, at)| _ = machine.memory.store(at, *half));
            (machine.pc, machine.reservation, machine.executed) = (program.address, None, 0);
            machine.open.clear();
            let (stop, is_hazardous) = match &hazards {
                None => (machine.run(MAX_INSTRUCTIONS), false),
                Some(hazards) => watch(machine, hazards),
            };
            // A kernel takes a stack pointer there for that of a handler, and may find no room below it.
            let is_on_signal_stack = stop != Stop::End
                && I::INTEGERS
                    .into_iter()
                    .any(|word| link.agent.layout.signal_stack().contains(&machine.registers[word]));
            if machine.open.is_used() || is_hazardous || is_on_signal_stack {
                link.release(at.start);
                answer.discarded += 1;
                continue;
            }
            assert!(stop != Stop::Limit, "generated program {} does not end", unit.index);
            answer.instructions += machine.executed;

            let words = at.start - self.first_record..at.end - self.first_record;
            if self.expected.len() < words.end {
                self.expected.resize(words.end, 0);
            }
            let (record, window) = self.expected[words.clone()].split_at_mut(size);
            let header = match stop {
                Stop::Trap(trap) => header(stop_code(Stop::Trap(I::as_signalled(trap))), signalled_pc(machine, trap)),
                _ => header(record::FINISHED, 0),
            };
            fill(record, header, machine);
            halves(program, window).for_each(|(half, at)| *half = machine.memory.load(at).unwrap_or_default());
            if !machine.open.is_empty() {
                let registers = words.start + record::REGISTERS..words.start + size;
                self.open_bits.extend(machine.open.registers.drain(..).map(|open| (registers.clone(), open)));
                let bytes = machine.open.bytes.iter().filter(|byte| program.window.contains(byte));
                self.open_bytes.extend(bytes.map(|byte| 8 * registers.end + (byte - program.window.start) as usize));
            }
            self.sent.push(Sent { unit: position, state, words, end: (stop, machine.pc) });
        }
    }

    fn forgive(&self, theirs: &mut [u64]) {
        for (registers, latitude) in &self.open_bits {
            latitude.forgive(&self.expected[registers.clone()], &mut theirs[registers.clone()]);
        }
        let (ours, theirs): (&[u8], &mut [u8]) =
            (bytemuck::cast_slice(&self.expected), bytemuck::cast_slice_mut(theirs));
        self.open_bytes.iter().for_each(|&at| theirs[at] = ours[at]);
    }

    #[cold]
    fn sort_out(&mut self, link: &mut Link<I>, units: &[Unit], answer: &mut Answer) -> Result<(), Failure> {
        answer.foreseen.resize(self.faults.len(), 0);
        for executions in self.sent.chunk_by(|a, b| a.unit == b.unit) {
            let (unit, mut certain) = (&units[executions[0].unit], None);
            for sent in executions {
                let address = link.address(self.first_record + sent.words.start);
                let (theirs, ours) =
                    (&link.words()[self.first_record..][sent.words.clone()], &self.expected[sent.words.clone()]);
                if theirs == ours {
                    continue;
                }
                let size = ours.len() - unit.program.window_words();
                let registers = record::REGISTERS..size;
                if (&theirs[..registers.start], &theirs[size..]) == (&ours[..registers.start], &ours[size..])
                    && sent.end.0 == Stop::End
                    && executions.len() > 1
                    && !self.faults.is_empty()
                {
                    let setup = || unit.program.setup::<I>(sent.state);
                    let taint =
                        certain.get_or_insert_with(|| Taint::certain(&setup(), &mut self.scratch, &self.faults));
                    let difference = || Difference::of_registers(&ours[registers.clone()], &theirs[registers.clone()]);
                    if let Some(origins) = taint.as_ref().and_then(|taint| taint.explain(&difference())) {
                        positions(origins).for_each(|fault| answer.foreseen[fault] += 1);
                        continue;
                    }
                }
                let stop = stop_from_code(theirs[record::STOP])
                    .ok_or_else(|| Failure::Crash("it left a record out".into()))?;
                let (sent, our_pc, theirs) = (sent.clone(), ours[record::PC], theirs.to_vec());
                answer.differing.push(Differing { sent, address, our_pc, stop, theirs });
            }
        }
        Ok(())
    }
}

#[cold]
fn watch<I: Harness>(machine: &mut Machine<I>, hazards: &Hazards) -> (Stop, bool) {
    let mut is_met = false;
    (machine.observe(MAX_INSTRUCTIONS, |step, cpu| is_met |= hazards.are_met::<I>(step, cpu)), is_met)
}

impl Differing {
    /// The position of its unit, and its state.
    pub fn place(&self) -> (usize, u64) {
        (self.sent.unit, self.sent.state)
    }

    /// The oracle's, as it would be in the case `setup` of this input.
    pub fn outcome<I: Harness>(&self, program: &Program, setup: &Setup) -> Outcome {
        let Self { ref sent, address, our_pc, stop, ref theirs } = *self;
        let (stop, pc) = match (stop, sent.end) {
            (Stop::End, _) => (stop, program.span().end),
            (Stop::Trap(signalled), (Stop::Trap(trap), pc)) if I::as_signalled(signalled) == I::as_signalled(trap) => {
                (Stop::Trap(trap), if theirs[record::PC] == our_pc { pc } else { theirs[record::PC] })
            }
            _ => (stop, theirs[record::PC]),
        };
        let (input, spare) = (&setup.registers, I::SPARES[program.spares][0]);
        let (end, window) =
            theirs[record::REGISTERS..].split_at(theirs.len() - record::REGISTERS - program.window_words());
        let mut registers = [end, &input.0[end.len()..I::WORDS]].concat();
        // In a case, the harness's register has an ordinary value.
        registers[usize::from(spare)] ^= address ^ input[spare];
        let memory = (!window.is_empty()).then(|| (program.window.start, bytemuck::cast_slice(window).to_vec()));
        Outcome { stop, pc, registers, memory: memory.into_iter().collect() }
    }
}

/// The parts of a window, each with its address. None straddles two pages.
#[inline(always)]
fn halves<'a>(
    program: &Program,
    window: &'a mut [u64],
) -> impl Iterator<Item = (&'a mut [u64; WINDOW_UNIT / 16], u64)> {
    window.as_chunks_mut().0.iter_mut().zip((program.window.start..).step_by(WINDOW_UNIT / 2))
}

#[inline(always)]
fn fill<I: Harness>(record: &mut [u64], header: [u64; record::REGISTERS], machine: &Machine<I>) {
    let (integers, floats) = record.split_at_mut(record::REGISTERS + usize::from(I::FLOATS.start));
    integers[..record::REGISTERS].copy_from_slice(&header);
    integers[record::REGISTERS..].copy_from_slice(&machine.registers.0[..I::FLOATS.start.into()]);
    if !floats.is_empty() {
        floats.copy_from_slice(&machine.registers.0[I::FLOATS.start.into()..I::WORDS]);
    }
}
