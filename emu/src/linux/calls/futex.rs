//! Futexes. See futex(2) and set_robust_list(2).

use super::super::Wait;
use super::{Guest, Outcome, calls, done, fail, require};
use crate::host::{Errno, Result};

const WAIT: u32 = 0;
const WAKE: u32 = 1;
const REQUEUE: u32 = 3;
const CMP_REQUEUE: u32 = 4;
const WAKE_OP: u32 = 5;
const LOCK_PI: u32 = 6;
const UNLOCK_PI: u32 = 7;
const TRYLOCK_PI: u32 = 8;
const WAIT_BITSET: u32 = 9;
const WAKE_BITSET: u32 = 10;
const LOCK_PI2: u32 = 13;
const PRIVATE: u32 = 128;
const CALENDAR: u32 = 256;

/// The bits of a lock's word beside its owner's id.
const WAITERS: u32 = 1 << 31;
const OWNER_DIED: u32 = 1 << 30;
const OWNER: u32 = OWNER_DIED - 1;
const MAX_ROBUST_LOCKS: usize = 2048;

calls! { g;
    futex(address: Hex, operation: Flags, value: Int, time: Hex, other: Hex, last: Flags) => {
        require(address.is_multiple_of(4))?;
        let (count, second_count, is_calendar) = (value as usize, time as u32 as usize, operation & CALENDAR != 0);
        match operation & !(PRIVATE | CALENDAR) {
            WAIT => {
                let deadline = g.load_optional_time(time, 1)?.map(|time| g.after(time));
                g.futex_wait(address, value as u32, deadline, !0)
            }
            WAIT_BITSET => {
                let deadline = g.load_optional_time(time, 1)?.map(|time| g.at(time, is_calendar));
                g.futex_wait(address, value as u32, deadline, last)
            }
            WAKE => done(g.futex_wake(address, count.max(1), !0)),
            WAKE_BITSET if last == 0 => fail(Errno::INVAL),
            WAKE_BITSET => done(g.futex_wake(address, count.max(1), last)),
            CMP_REQUEUE if g.load_int(address)? != last => fail(Errno::AGAIN),
            REQUEUE | CMP_REQUEUE => done(g.futex_wake(address, count, !0) + g.requeue(address, other, second_count)),
            WAKE_OP => {
                let second = if g.operate(other, last)? { second_count } else { 0 };
                done(g.futex_wake(address, count, !0) + g.futex_wake(other, second, !0))
            }
            TRYLOCK_PI => g.lock(address, None),
            operation @ (LOCK_PI | LOCK_PI2) => {
                let is_calendar = is_calendar || operation == LOCK_PI;
                let deadline = g.load_optional_time(time, 1)?.map(|time| g.at(time, is_calendar));
                g.lock(address, Some(deadline))
            }
            UNLOCK_PI if g.load_int(address)? & OWNER != g.threads.current => fail(Errno::PERM),
            UNLOCK_PI => {
                g.futex_wake(address, usize::MAX, !0);
                g.store_int(address, 0).map_or_else(fail, |()| done(0))
            }
            _ => fail(Errno::NOSYS),
        }
    };
    set_robust_list(head: Hex, size: Size) => require(size == 24).map(|()| g.threads.this().robust_list = head);
}

impl Guest<'_> {
    fn futex_wait(&mut self, address: u64, expected: u32, deadline: Option<u64>, bits: u32) -> Outcome {
        require(bits != 0)?;
        if self.attempt().is_woken {
            done(0)
        } else if !self.attempt().is_retry && self.load_int(address)? != expected {
            fail(Errno::AGAIN)
        } else if self.is_late(deadline) {
            fail(Errno::TIMEDOUT)
        } else if self.load_int(address)? != expected && self.interruption().is_none() {
            // It was roused for a signal that another thread took, and may have missed its waking.
            done(0)
        } else {
            self.block(Wait::Futex { address, bits })
        }
    }

    pub(super) fn futex_wake(&mut self, address: u64, most: usize, bits: u32) -> u64 {
        let threads = &mut self.threads;
        let woken = threads.wake(
            most,
            |it| matches!(it.wait, Wait::Futex { address: at, bits: set } if at == address && set & bits != 0),
        );
        for id in &woken {
            threads.all.entry(*id).and_modify(|thread| thread.attempt.get_or_insert_default().is_woken = true);
        }
        woken.len() as u64
    }

    fn requeue(&mut self, from: u64, to: u64, most: usize) -> u64 {
        let addresses = self.threads.blocked.iter_mut().filter_map(|blocked| match &mut blocked.wait {
            Wait::Futex { address, .. } if *address == from => Some(address),
            _ => None,
        });
        addresses.take(most).fold(0, |count, address| {
            *address = to;
            count + 1
        })
    }

    /// Changes the word as `code` says, and compares its old value.
    fn operate(&mut self, address: u64, code: u32) -> Result<bool> {
        let (old, bound) = (self.load_int(address)? as i32, (code << 20) as i32 >> 20);
        let operand = (code << 8) as i32 >> 20;
        let operand = if code >> 31 == 0 { operand } else { 1 << (operand & 31) };
        let results = [operand, old.wrapping_add(operand), old | operand, old & !operand, old ^ operand];
        let comparisons = [old == bound, old != bound, old < bound, old <= bound, old > bound, old >= bound];
        self.store_int(address, *results.get(code as usize >> 28 & 7).ok_or(Errno::NOSYS)? as u32)?;
        comparisons.get(code as usize >> 24 & 15).copied().ok_or(Errno::NOSYS)
    }

    /// A lock whose word names its owner. All priorities are equal, so none is inherited. Without `patience` it does
    /// not wait.
    fn lock(&mut self, address: u64, patience: Option<Option<u64>>) -> Outcome {
        let (word, own) = (self.load_int(address)?, self.threads.current);
        match (word & OWNER, patience) {
            (0, _) => self.store_int(address, own | word).map_or_else(fail, |()| done(0)),
            (owner, _) if owner == own => fail(Errno::DEADLK),
            (_, None) => fail(Errno::AGAIN),
            (_, Some(deadline)) if self.is_late(deadline) => fail(Errno::TIMEDOUT),
            _ if self.interruption().is_some() => Err(super::Halt::Restarted),
            _ => {
                self.store_int(address, word | WAITERS)?;
                self.block(Wait::Futex { address, bits: !0 })
            }
        }
    }

    /// Marks the robust locks of a thread that exits, so that their next owners know.
    pub(super) fn abandon_locks(&mut self) -> Result<()> {
        let head = self.threads.this().robust_list;
        let [mut entry, offset, pending] = self.load_words(head)?;
        let mut entries = Vec::from_iter((pending != 0).then_some(pending));
        while entry != head && entries.len() < MAX_ROBUST_LOCKS {
            entries.push(entry);
            [entry] = self.load_words(entry & !1)?;
        }
        for address in entries.into_iter().map(|entry| (entry & !1).wrapping_add(offset)) {
            let word = self.load_int(address)?;
            if word & OWNER == self.threads.current {
                self.store_int(address, word & WAITERS | OWNER_DIED)?;
                self.futex_wake(address, 1, !0);
            }
        }
        Ok(())
    }
}
