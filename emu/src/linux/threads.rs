//! Threads, and which of them runs. One runs at a time, for a slice of instructions whose length the seed picks.

use std::collections::{BTreeMap, VecDeque};
use std::fmt;
use std::rc::Rc;

use decoders::Random;
use rand::{RngExt, SeedableRng};

use super::Ending;
use super::calls::Attempt;
use super::kernel::{Guest, PROCESS};
use super::signals::ThreadSignals;
use crate::{Chaos, Registers};

/// Long enough that switching costs nothing, and short enough that spinning costs little.
const SLICE: std::ops::Range<u64> = 200_000..600_000;

/// What a thread waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    Futex {
        address: u64,
        bits: u32,
    },
    /// To read or write this descriptor.
    Descriptor(i32),
    Poll,
    Sleep,
    Signal,
}

impl fmt::Display for Wait {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Futex { address, .. } => write!(f, "the futex at {address:#x}"),
            Self::Descriptor(number) => write!(f, "descriptor {number}"),
            Self::Poll => f.write_str("any of several descriptors"),
            Self::Sleep => f.write_str("time to pass"),
            Self::Signal => f.write_str("a signal"),
        }
    }
}

#[derive(Clone)]
pub struct Thread {
    /// Out of date while it runs.
    pub registers: Rc<Registers>,
    pub pc: u64,
    /// The system call that it has not finished, and tries again whenever it is woken.
    pub attempt: Option<Attempt>,
    pub signals: ThreadSignals,
    /// What is cleared, and the list of locks that are given up, when it exits.
    pub id_address: u64,
    pub robust_list: u64,
    pub name: [u8; 16],
}

#[derive(Clone)]
pub struct Blocked {
    pub id: u32,
    pub wait: Wait,
    /// On the monotonic clock.
    pub deadline: Option<u64>,
}

#[derive(Clone)]
pub struct Threads {
    pub all: BTreeMap<u32, Thread>,
    pub current: u32,
    /// Whether `current` has neither blocked nor exited.
    is_running: bool,
    ready: VecDeque<u32>,
    /// In the order in which they blocked.
    pub blocked: Vec<Blocked>,
    last_id: u32,
    /// Counts of instructions: where the slice ends, and where the kernel next has something to do.
    slice_end: u64,
    pub next_event: u64,
    /// The count of the descriptors' events when those who wait for any were last woken.
    events: u64,
    /// Its own, so that the schedule does not change what the guest draws.
    random: Random,
}

impl Threads {
    pub fn new(seed: u64) -> Self {
        Self {
            all: [(PROCESS, Thread::new(&Registers([0; _]), 0))].into(),
            current: PROCESS,
            is_running: true,
            ready: VecDeque::new(),
            blocked: Vec::new(),
            last_id: PROCESS,
            slice_end: 0,
            next_event: u64::MAX,
            events: 0,
            random: Random::seed_from_u64(!seed),
        }
    }

    pub fn this(&mut self) -> &mut Thread {
        self.all.get_mut(&self.current).expect("a thread that has exited makes no call")
    }

    pub fn add(&mut self, thread: Thread) -> u32 {
        self.last_id += 1;
        self.all.insert(self.last_id, thread);
        self.ready.push_back(self.last_id);
        self.last_id
    }

    pub fn remove_current(&mut self) {
        self.all.remove(&self.current);
        self.is_running = false;
    }

    pub fn block(&mut self, wait: Wait, deadline: Option<u64>) {
        self.blocked.push(Blocked { id: self.current, wait, deadline });
        self.is_running = false;
    }

    /// Wakes at most so many of those that fit, and names them.
    pub fn wake(&mut self, most: usize, mut fits: impl FnMut(&Blocked) -> bool) -> Vec<u32> {
        let woken: Vec<_> = self.blocked.extract_if(.., |it| fits(it)).take(most).map(|it| it.id).collect();
        self.ready.extend(&woken);
        woken
    }

    pub fn wait_of(&self, id: u32) -> Option<Wait> {
        self.blocked.iter().find(|blocked| blocked.id == id).map(|blocked| blocked.wait)
    }

    /// Ends the slice, if another thread could use it.
    pub fn preempt(&mut self, executed: u64) {
        if !self.ready.is_empty() {
            (self.slice_end, self.next_event) = (executed, executed);
        }
    }

    fn first_deadline(&self) -> Option<u64> {
        self.blocked.iter().filter_map(|blocked| blocked.deadline).min()
    }
}

impl Thread {
    pub fn new(registers: &Registers, pc: u64) -> Self {
        let (registers, signals) = (Rc::new(registers.clone()), ThreadSignals::default());
        Self { registers, pc, attempt: None, signals, id_address: 0, robust_list: 0, name: [0; _] }
    }
}

impl Blocked {
    fn needs_files(&self) -> bool {
        matches!(self.wait, Wait::Descriptor(_) | Wait::Poll)
    }
}

impl Guest<'_> {
    /// Does all that the kernel has to, until the machine holds a thread that is about to run an instruction.
    pub fn schedule(&mut self) {
        let executed = self.cpu.executed;
        self.host.clock.executed = executed;
        if self.threads.slice_end <= executed && self.awaits_input() {
            self.await_input(Some(0));
        }
        while self.ending.is_none() {
            self.wake_the_due();
            let threads = &self.threads;
            if !threads.is_running && threads.ready.is_empty() {
                self.idle();
            } else if !threads.is_running || threads.slice_end <= executed && !threads.ready.is_empty() {
                self.switch();
            } else if self.threads.this().attempt.is_some() {
                self.attempt_call();
            } else if !self.deliver_signal() {
                break;
            }
        }
        self.renew_slice();
        let has_rival = !self.threads.ready.is_empty() || self.awaits_input();
        let now = self.host.clock.monotonic();
        let delays = [self.threads.first_deadline().map(|it| it.saturating_sub(now)), self.time_to_timer(true)];
        let due = delays.into_iter().flatten().min().map_or(u64::MAX, |delay| executed.saturating_add(delay));
        self.threads.next_event = if has_rival { self.threads.slice_end } else { self.threads.slice_end.max(due) };
    }

    /// A thread that has had no rival starts a new slice, so it does not give way to the first that it wakes.
    pub fn renew_slice(&mut self) {
        if self.threads.ready.is_empty() && self.threads.slice_end <= self.cpu.executed {
            self.threads.slice_end = self.cpu.executed + self.draw_slice();
        }
    }

    fn draw_slice(&mut self) -> u64 {
        self.kernel.chaos.as_mut().map_or_else(|| self.kernel.threads.random.random_range(SLICE), Chaos::slice)
    }

    fn wake_the_due(&mut self) {
        self.fire_timers();
        let (now, events) = (self.host.clock.monotonic(), self.host.descriptors.events);
        let has_news = std::mem::replace(&mut self.threads.events, events) != events;
        self.threads.wake(usize::MAX, |it| it.deadline.is_some_and(|it| it <= now) || has_news && it.needs_files());
    }

    fn switch(&mut self) {
        let slice = self.draw_slice();
        let (threads, cpu) = (&mut self.kernel.threads, &mut *self.cpu);
        let position = self.kernel.chaos.as_mut().map_or(0, |chaos| chaos.pick(threads.ready.len()));
        let Some(next) = threads.ready.remove(position) else { return };
        threads.ready.extend(threads.is_running.then_some(threads.current));
        if let Some(thread) = threads.all.get_mut(&threads.current) {
            (thread.registers, thread.pc) = (Rc::new(cpu.registers.clone()), cpu.pc);
        }
        (threads.current, threads.is_running, threads.slice_end) = (next, true, cpu.executed + slice);
        cpu.registers.clone_from(&threads.this().registers);
        (cpu.pc, cpu.reservation) = (threads.this().pc, None);
    }

    /// Lets time pass until something happens.
    fn idle(&mut self) {
        let now = self.host.clock.monotonic();
        let delays = [self.threads.first_deadline().map(|it| it - now), self.time_to_timer(false)];
        let (delay, awaits_input) = (delays.into_iter().flatten().min(), self.awaits_input());
        match delay {
            _ if awaits_input && self.await_input(delay) => {}
            Some(delay) => self.host.clock.skip_to(now + delay),
            None if awaits_input => {}
            None => self.end(Ending::Deadlock),
        }
    }

    fn awaits_input(&self) -> bool {
        self.host.is_starved() && self.threads.blocked.iter().any(Blocked::needs_files)
    }

    fn await_input(&mut self, time: Option<u64>) -> bool {
        let has_come = self.host.await_input(time);
        self.host.descriptors.events += u64::from(has_come);
        has_come
    }
}
