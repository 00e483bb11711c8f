//! The calls about signals.

use super::super::kernel::PROCESS;
use super::super::record::Record;
use super::super::signals::{Action, Flags, INFO_BYTES, Info, UNSTOPPABLE, code};
use super::super::{Ending, Signal, Wait};
use super::{Guest, Halt, Outcome, calls, done, fail, require};
use crate::host::{Errno, Result};

/// The flags of an alternate stack.
const ON_STACK: u64 = 1;
const DISABLED: u64 = 2;
const MIN_STACK: u64 = 2048;

calls! { g;
    rt_sigaction(signal: Int, new: Hex, old: Hex, size: Size) =>
        require(size == 8).and_then(|()| g.exchange_action(signal, new, old));
    rt_sigprocmask(how: Int, new: Hex, old: Hex, size: Size) =>
        require(size == 8).and_then(|()| g.exchange_mask(how, new, old));
    rt_sigpending(out: Hex) => {
        let pending = g.pending() & g.threads.this().signals.mask;
        g.store_words(out, &[pending])
    };
    sigaltstack(new: Hex, old: Hex) => {
        let before = g.alternate_stack();
        (new != 0).then(|| g.set_alternate_stack(new)).transpose()?;
        if old == 0 { Ok(()) } else { g.store(old, &before.bytes) }
    };
    rt_sigreturn() => {
        if g.pop_frame().is_err() {
            g.end(Ending::Killed(Signal::SEGV, None));
        }
        Outcome::Err(Halt::Gone)
    };

    pause() => g.block(Wait::Signal);
    rt_sigsuspend(mask: Hex) => g.mask_while_waiting(mask).map_or_else(fail, |()| g.block(Wait::Signal));
    rt_sigtimedwait(set: Hex, out: Hex, time: Hex) => g.await_signal(set, out, time);

    kill(process: Int, signal: Int) =>
        g.kill(if process == 0 { PROCESS as i32 } else { process.wrapping_abs() }, None, signal, None);
    tkill(thread: Int, signal: Int) => g.kill(PROCESS as i32, Some(thread), signal, None);
    tgkill(process: Int, thread: Int, signal: Int) => g.kill(process, Some(thread), signal, None);
    rt_sigqueueinfo(process: Int, signal: Int, info: Hex) => g.kill(process, None, signal, Some(info));
    rt_tgsigqueueinfo(process: Int, thread: Int, signal: Int, info: Hex) =>
        g.kill(process, Some(thread), signal, Some(info));
}

impl Guest<'_> {
    fn exchange_action(&mut self, signal: i32, new: u64, old: u64) -> Result<()> {
        let (signal, has_restorer) = (Signal::new(signal).ok_or(Errno::INVAL)?, self.port.layouts.has_restorer);
        let before = self.signals.action(signal);
        if new != 0 {
            require(signal.bit() & UNSTOPPABLE == 0)?;
            let [handler, flags, third] = self.load_words(new)?;
            let [mask] = if has_restorer { self.load_words(new + 24)? } else { [third] };
            self.set_action(signal, Action { handler, flags: Flags::from_bits_retain(flags), restorer: third, mask });
        }
        let restorer = has_restorer.then_some(before.restorer);
        self.offer_words(old, &[&[before.handler, before.flags.bits()], restorer.as_slice(), &[before.mask]].concat())
    }

    fn exchange_mask(&mut self, how: i32, new: u64, old: u64) -> Result<()> {
        let before = self.threads.this().signals.mask;
        if new != 0 {
            let [set] = self.load_words(new)?;
            let mask = *[before | set, before & !set, set].get(how as usize).ok_or(Errno::INVAL)?;
            self.threads.this().signals.mask = mask & !UNSTOPPABLE;
        }
        self.offer_words(old, &[before])
    }

    /// Takes the mask at `address`, if there is one, until the call ends.
    pub(super) fn mask_while_waiting(&mut self, address: u64) -> Result<()> {
        if address != 0 && !self.attempt().is_retry {
            let ([mask], own) = (self.load_words(address)?, &mut self.threads.this().signals);
            own.saved_mask = Some(std::mem::replace(&mut own.mask, mask & !UNSTOPPABLE));
        }
        Ok(())
    }

    /// As a `stack_t`.
    pub fn alternate_stack(&mut self) -> Record {
        let (start, size) = self.threads.this().signals.alternate_stack;
        let flags = if size == 0 { DISABLED } else { ON_STACK * u64::from(self.is_on_alternate_stack()) };
        self.record(24).with([(0, 8, start), (8, 4, flags), (16, 8, size)])
    }

    pub fn set_alternate_stack(&mut self, address: u64) -> Result<()> {
        const AUTO_DISARM: u64 = 1 << 31;
        let stack = self.load(address, 24)?;
        self.threads.this().signals.alternate_stack = match (stack.get(8, 4) & !AUTO_DISARM, stack.get(16, 8)) {
            _ if self.is_on_alternate_stack() => return Err(Errno::PERM),
            (DISABLED, _) => (0, 0),
            (0 | ON_STACK, ..MIN_STACK) => return Err(Errno::NOMEM),
            (0 | ON_STACK, size) => (stack.get(0, 8), size),
            _ => return Err(Errno::INVAL),
        };
        Ok(())
    }

    fn is_on_alternate_stack(&mut self) -> bool {
        let stack_pointer = self.cpu.registers[self.port.stack_pointer];
        self.threads.this().signals.is_on_alternate_stack(stack_pointer)
    }

    fn await_signal(&mut self, set: u64, out: u64, time: u64) -> Outcome {
        let ([set], time) = (self.load_words(set)?, self.load_optional_time(time, 1)?);
        match self.take_pending(set & !UNSTOPPABLE) {
            Some(info) if out == 0 => done(info.signal.0.into()),
            Some(info) => self.store(out, &info.record.bytes).map_or_else(fail, |()| done(info.signal.0.into())),
            None if self.is_late(time.map(|time| self.after(time))) => fail(Errno::AGAIN),
            None => self.block(Wait::Signal),
        }
    }

    /// There is no other process.
    fn kill(&mut self, process: i32, thread: Option<i32>, number: i32, info: Option<u64>) -> Result<()> {
        let thread = thread.map(|id| id as u32);
        if process as u32 != PROCESS || thread.is_some_and(|id| !self.threads.all.contains_key(&id)) {
            return Err(Errno::SRCH);
        }
        let Some(signal) = Signal::new(number) else { return require(number == 0) };
        let info = match info {
            Some(address) => Info { signal, record: self.load(address, INFO_BYTES)?.with([(0, 4, number as u64)]) },
            None => self.info_from_self(signal, if thread.is_some() { code::THREAD } else { code::USER }),
        };
        self.send(info, thread)
    }
}
