//! Sending signals and delivering them. See signal(7) and sigaction(2).

use std::collections::VecDeque;
use std::rc::Rc;

use super::kernel::{Guest, Kernel, PROCESS, USER};
use super::record::Record;
use super::{Ending, Signal, Wait};
use crate::host::{Errno, Result};
use crate::{Permissions, Trap};

pub const INFO_BYTES: usize = 128;
/// These can be neither caught nor blocked.
pub const UNSTOPPABLE: u64 = Signal::KILL.bit() | Signal::STOP.bit();
const MAX_QUEUED: usize = 4096;

const DEFAULT: u64 = 0;
const IGNORE: u64 = 1;

/// Values of `si_code`.
pub mod code {
    pub const USER: i32 = 0;
    pub const TIMER: i32 = -2;
    pub const THREAD: i32 = -6;
    pub const KERNEL: i32 = 0x80;
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Default)]
    pub struct Flags: u64 {
        const RESTORER = 1 << 26;
        const ON_STACK = 1 << 27;
        const RESTART = 1 << 28;
        const NO_DEFER = 1 << 30;
        const RESET = 1 << 31;
    }
}

#[derive(Clone, Copy, Default)]
pub struct Action {
    pub handler: u64,
    pub flags: Flags,
    pub restorer: u64,
    pub mask: u64,
}

/// A signal and its `siginfo_t`.
#[derive(Clone)]
pub struct Info {
    pub signal: Signal,
    pub record: Record,
}

#[derive(Clone)]
pub struct Signals {
    actions: Rc<[Action; 64]>,
    /// Those for the process that every thread blocks.
    pending: VecDeque<Info>,
    /// The code to which handlers return, once there is any.
    pub trampoline: Option<u64>,
}

#[derive(Clone, Default)]
pub struct ThreadSignals {
    pub mask: u64,
    /// The mask to go back to after a call that waits with another.
    pub saved_mask: Option<u64>,
    /// Its start and size.
    pub alternate_stack: (u64, u64),
    pending: VecDeque<Info>,
}

impl Default for Signals {
    fn default() -> Self {
        Self { actions: Rc::new([Action::default(); _]), pending: VecDeque::new(), trampoline: None }
    }
}

impl Signals {
    pub fn action(&self, signal: Signal) -> Action {
        self.actions[usize::from(signal.0 - 1)]
    }

    fn is_ignored(&self, signal: Signal) -> bool {
        matches!((self.action(signal).handler, signal.is_harmless()), (IGNORE, _) | (DEFAULT, true))
    }
}

impl ThreadSignals {
    pub fn is_on_alternate_stack(&self, stack_pointer: u64) -> bool {
        stack_pointer.wrapping_sub(self.alternate_stack.0).wrapping_sub(1) < self.alternate_stack.1
    }
}

impl Guest<'_> {
    pub fn set_action(&mut self, signal: Signal, action: Action) {
        Rc::make_mut(&mut self.signals.actions)[usize::from(signal.0 - 1)] = action;
        if self.signals.is_ignored(signal) {
            let queues = self.kernel.threads.all.values_mut().map(|thread| &mut thread.signals.pending);
            queues.chain([&mut self.kernel.signals.pending]).for_each(|it| it.retain(|info| info.signal != signal));
        }
    }

    /// Each field is its offset, its size and its value.
    pub fn info(&self, signal: Signal, code: i32, fields: &[(usize, usize, u64)]) -> Info {
        let record = self.record(INFO_BYTES).with([(0, 4, signal.0.into()), (8, 4, code as u64)]);
        Info { signal, record: record.with(fields.iter().copied()) }
    }

    pub fn info_from_self(&self, signal: Signal, code: i32) -> Info {
        self.info(signal, code, &[(16, 4, PROCESS.into()), (20, 4, USER)])
    }

    /// To one thread, or to the process.
    pub fn send(&mut self, info: Info, thread: Option<u32>) -> Result<()> {
        let (signal, Kernel { threads, signals, .. }) = (info.signal, &mut *self.kernel);
        let takes = |id: &u32| threads.all.get(id).is_some_and(|it| it.signals.mask & signal.bit() == 0);
        let thread = thread.or([PROCESS, threads.current].iter().chain(threads.all.keys()).copied().find(takes));
        let is_taken = thread.as_ref().is_some_and(takes);
        if is_taken && signals.is_ignored(signal) {
            return Ok(());
        } else if is_taken && signals.action(signal).handler == DEFAULT {
            self.end(Ending::Killed(signal, None));
            return Ok(());
        }
        let queue = match thread {
            Some(id) => &mut threads.all.get_mut(&id).ok_or(Errno::SRCH)?.signals.pending,
            None => &mut signals.pending,
        };
        if queue.len() >= MAX_QUEUED {
            return Err(Errno::AGAIN);
        } else if signal.is_real_time() || queue.iter().all(|queued| queued.signal != signal) {
            queue.push_back(info);
        }
        threads.wake(usize::MAX, |it| is_taken && thread == Some(it.id) || !is_taken && it.wait == Wait::Signal);
        Ok(())
    }

    /// Whether sending it now could change anything.
    pub fn would_be_heard(&self, signal: Signal) -> bool {
        let queues = self.threads.all.values().map(|thread| &thread.signals.pending).chain([&self.signals.pending]);
        let is_blocked = self.threads.all.values().any(|thread| thread.signals.mask & signal.bit() != 0);
        (is_blocked || !self.signals.is_ignored(signal)) && queues.flatten().all(|info| info.signal != signal)
    }

    /// The set of those that the running thread could take.
    pub fn pending(&mut self) -> u64 {
        let own = &self.kernel.threads.this().signals.pending;
        own.iter().chain(&self.kernel.signals.pending).fold(0, |set, info| set | info.signal.bit())
    }

    /// The lowest of `set` that is pending.
    pub fn take_pending(&mut self, set: u64) -> Option<Info> {
        let signal = Signal::new((self.pending() & set).trailing_zeros() as i32 + 1)?;
        let queues = [&mut self.kernel.threads.this().signals.pending, &mut self.kernel.signals.pending];
        queues.into_iter().find_map(|queue| queue.remove(queue.iter().position(|info| info.signal == signal)?))
    }

    /// The action of the signal that the running thread is about to take, if there is one.
    pub fn interruption(&mut self) -> Option<Action> {
        let open = self.pending() & !self.threads.this().signals.mask;
        let mut signals = (1..=64).map(Signal).take_while(|_| open != 0).filter(|signal| open & signal.bit() != 0);
        signals.find(|&signal| !self.signals.is_ignored(signal)).map(|signal| self.signals.action(signal))
    }

    /// Whether there was one for the running thread.
    pub fn deliver_signal(&mut self) -> bool {
        let open = !self.threads.this().signals.mask;
        match self.take_pending(open) {
            None => return false,
            Some(info) if self.signals.is_ignored(info.signal) => {}
            Some(info) => self.handle(&info, None),
        }
        true
    }

    /// The running thread has trapped. It can neither ignore that nor put it off.
    pub fn fault(&mut self, trap: Trap) {
        let (address, memory) = (self.cpu.fault_address, &self.cpu.memory);
        if trap == Trap::Memory && memory.is_full() && memory.permissions(address).contains(Permissions::WRITE) {
            return self.end(Ending::OutOfMemory);
        }
        let is_mapped = memory.regions(address..address.saturating_add(1)).any(|(_, it)| it.is_some());
        let (signal, code, address) = match trap {
            Trap::Memory => (Signal::SEGV, 1 + i32::from(is_mapped), address),
            Trap::Misaligned if self.port.misaligned_signal == Signal::SEGV => (Signal::SEGV, code::KERNEL, 0),
            Trap::Misaligned => (Signal::BUS, 1, address),
            _ => (Signal::of(trap), 1, self.cpu.pc),
        };
        if self.threads.this().signals.mask & signal.bit() != 0 {
            return self.end(Ending::Killed(signal, Some(trap)));
        }
        self.handle(&self.info(signal, code, &[(16, 8, address)]), Some(trap));
    }

    fn handle(&mut self, info: &Info, trap: Option<Trap>) {
        let (signal, action) = (info.signal, self.signals.action(info.signal));
        if matches!(action.handler, DEFAULT | IGNORE) {
            return self.end(Ending::Killed(signal, trap));
        }
        if self.push_frame(info, action, trap).is_err() {
            return self.end(Ending::Killed(Signal::SEGV, trap.filter(|_| signal == Signal::SEGV)));
        }
        let deferred = if action.flags.contains(Flags::NO_DEFER) { 0 } else { signal.bit() };
        self.threads.this().signals.mask |= (action.mask | deferred) & !UNSTOPPABLE;
        if action.flags.contains(Flags::RESET) {
            self.set_action(signal, Action { handler: DEFAULT, ..action });
        }
    }
}
