//! Many executions in one exchange: an emulator translates each program once, and runs it on all its states.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use corpus::Outcome;
use corpus::generate::{ARENA, DATA_PAGES, Program, WINDOW_BYTES, WINDOWS, Window};
use emu::{Machine, Permissions, Stop};

use super::difference::Difference;
use super::link::{Link, READ_WRITE};
use super::taint::{Taint, positions};
use crate::agent::Harness;
use crate::agent::protocol::{Kind, record, stop_code, stop_from_code};
use crate::known::KnownFault;
use crate::process::Failure;

/// A batch of so many records stays in the cache.
pub const MAX_RECORDS: u64 = 1024;
const CODE: Permissions = Permissions::READ.union(Permissions::EXECUTE);
/// Far above what any generated program executes.
const MAX_INSTRUCTIONS: u64 = 1 << 20;

/// A program, and the states that it is run on.
#[derive(Default)]
pub struct Unit {
    pub index: u64,
    pub states: Range<u64>,
    pub program: Program,
}

pub struct Batch<I> {
    machine: Machine<I>,
    /// For looking into what differs.
    scratch: Machine<I>,
    pub faults: Arc<[Arc<KnownFault>]>,
    has_floats: bool,
    /// What the records must hold afterwards.
    expected: Vec<u64>,
    code: Vec<u8>,
    /// In the link's buffer.
    first_record: usize,
}

/// How a batch went, when the oracle answered.
pub struct Answer {
    pub instructions: u64,
    /// The position of the unit, the state, and the oracle's outcome.
    pub differing: Vec<(usize, u64, Outcome)>,
    /// For each known fault, the further executions that differ only as it makes every input of their program differ.
    pub foreseen: Vec<u64>,
    /// Data outside the windows has changed.
    pub strayed: bool,
}

impl<I: Harness> Batch<I> {
    pub fn new(has_floats: bool, faults: Arc<[Arc<KnownFault>]>) -> Result<Self> {
        let mut machine = corpus::machine::<I>()?;
        machine.memory.map(ARENA, CODE);
        machine.memory.map(DATA_PAGES, READ_WRITE);
        Ok(Self {
            machine,
            scratch: corpus::machine()?,
            faults,
            has_floats,
            expected: vec![0; MAX_RECORDS as usize * record::words::<I>(Kind::FLOATS)],
            code: Vec::new(),
            first_record: 0,
        })
    }

    /// The programs of `units` lie at rising addresses.
    pub fn run(&mut self, link: &mut Link<I>, units: &[Unit]) -> Result<Answer, Failure> {
        if !link.map(&[ARENA, DATA_PAGES], None)? {
            return Err(Failure::Crash("it cannot map the memory that programs use".into()));
        }
        link.begin(5);
        self.send_code(link, units);
        self.first_record = link.allocate(0).start;
        self.machine.executed = 0;
        for unit in units {
            self.add_records(link, unit);
        }
        let end = link.allocate(1).start;
        link.words()[end] = Kind::empty().bits();
        link.run(self.first_record);
        let pages = link.allocate((DATA_PAGES.end - DATA_PAGES.start) as usize / 8);
        link.read(DATA_PAGES.start, pages.clone());
        link.exchange()?;

        let pages = &mut link.words()[pages];
        for window in WINDOWS {
            pages[(window - DATA_PAGES.start) as usize / 8..][..WINDOW_BYTES / 8].fill(0);
        }
        let strayed = pages.iter().fold(0, |all, word| all | word) != 0;
        let mut answer =
            Answer { instructions: self.machine.executed, differing: Vec::new(), foreseen: Vec::new(), strayed };
        if link.words()[self.first_record..end] != self.expected[..end - self.first_record] {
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
            link.translated += program.code.len() / I::MAX_LENGTH + 4;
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
    fn kind(&self, unit: &Unit, state: u64) -> Kind {
        let program = &unit.program;
        let mut kind = Kind::from_bits_retain(Kind::SPARES_0.bits() << program.spares);
        kind.set(Kind::WINDOW, program.window.is_some());
        kind.set(Kind::ATOMICS, program.uses_atomics);
        kind.set(Kind::LOAD_FLOATS, self.has_floats && (program.uses_floats || state == unit.states.start));
        kind.set(Kind::STORE_FLOATS, self.has_floats && (program.uses_floats || state + 1 == unit.states.end));
        kind
    }

    /// Writes each input for the oracle, runs it ourselves, and keeps our outcome.
    fn add_records(&mut self, link: &mut Link<I>, unit: &Unit) {
        let (program, mut window) = (&unit.program, Window::default());
        let address = program.window.unwrap_or(DATA_PAGES.start);
        program.idle_floats::<I>(&mut self.machine.registers);
        self.machine.stop_at(program.span().end);
        for state in unit.states.clone() {
            let kind = self.kind(unit, state);
            let (at, machine) = (link.allocate(record::words::<I>(kind)), &mut self.machine);
            program.input::<I>(state, &mut machine.registers, &mut window);
            // A trap shows the harness's own register too.
            machine.registers[I::SPARES[program.spares][0]] = link.address(at.start);
            fill(&mut link.words()[at.clone()], [kind.bits(), 0, 0, address], &window, machine);

            // The window may straddle two pages, and its halves do not.
            let halves: &mut [[u64; 4]] = bytemuck::cast_slice_mut(&mut window);
            let addresses = (address..).step_by(WINDOW_BYTES / 2);
            halves.iter().zip(addresses.clone()).for_each(|(&half, at)| _ = machine.memory.store(at, half));
            (machine.pc, machine.reservation) = (program.address, None);
            let stop = machine.run(MAX_INSTRUCTIONS);
            halves.iter_mut().zip(addresses).for_each(|(half, at)| *half = machine.memory.load(at).unwrap_or_default());
            assert!(stop != Stop::Limit, "generated program {} does not end", unit.index);

            let pc = if stop == Stop::End { 0 } else { machine.pc };
            fill(
                &mut self.expected[at.start - self.first_record..][..at.len()],
                [kind.bits(), stop_code(stop), pc, address],
                &window,
                machine,
            );
        }
    }

    #[cold]
    fn sort_out(&mut self, link: &mut Link<I>, units: &[Unit], answer: &mut Answer) -> Result<(), Failure> {
        answer.foreseen.resize(self.faults.len(), 0);
        let mut at = 0;
        for (position, unit) in units.iter().enumerate() {
            let (program, mut registers) = (&unit.program, I::reset());
            let mut certain = None;
            program.idle_floats::<I>(&mut registers);
            for state in unit.states.clone() {
                let (kind, address) = (self.kind(unit, state), link.address(self.first_record + at));
                let size = record::words::<I>(kind);
                let (theirs, ours) = (&link.words()[self.first_record + at..][..size], &self.expected[at..][..size]);
                at += size;
                if theirs == ours {
                    continue;
                }
                if theirs[..record::REGISTERS] == ours[..record::REGISTERS]
                    && ours[record::STOP] == record::FINISHED
                    && unit.states.end > 1
                {
                    let taint = certain.get_or_insert_with(|| {
                        Taint::certain(&program.setup::<I>(state), &mut self.scratch, &self.faults)
                    });
                    let difference =
                        || Difference::of_registers(&ours[record::REGISTERS..], &theirs[record::REGISTERS..]);
                    if let Some(origins) = taint.as_ref().and_then(|taint| taint.explain(&difference())) {
                        positions(origins).for_each(|fault| answer.foreseen[fault] += 1);
                        continue;
                    }
                }
                let stop = stop_from_code(theirs[record::STOP])
                    .ok_or_else(|| Failure::Crash("it left a record out".into()))?;
                // As in the case of this input, where the harness's register has an ordinary value.
                program.input::<I>(state, &mut registers, &mut Window::default());
                let (mut end, spare) = (registers.0[..I::WORDS].to_vec(), I::SPARES[program.spares][0]);
                end[..size - record::REGISTERS].copy_from_slice(&theirs[record::REGISTERS..]);
                end[usize::from(spare)] ^= address ^ registers[spare];
                let window = bytemuck::cast_slice(&theirs[record::WINDOW..record::REGISTERS]).to_vec();
                let pc = if stop == Stop::End { program.span().end } else { theirs[record::PC] };
                let memory = program.window.map(|address| (address, window)).into_iter().collect();
                answer.differing.push((position, state, Outcome { stop, pc, registers: end, memory }));
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn fill<I: Harness>(record: &mut [u64], header: [u64; record::WINDOW], window: &Window, machine: &Machine<I>) {
    let (integers, floats) = record.split_at_mut(record::REGISTERS + usize::from(I::FLOATS.start));
    integers[..record::WINDOW].copy_from_slice(&header);
    integers[record::WINDOW..record::REGISTERS].copy_from_slice(window);
    integers[record::REGISTERS..].copy_from_slice(&machine.registers.0[..I::FLOATS.start.into()]);
    if !floats.is_empty() {
        floats.copy_from_slice(&machine.registers.0[I::FLOATS.start.into()..I::WORDS]);
    }
}
