//! Waiting for any of several descriptors.

use super::super::Wait;
use super::files::CLOSE_ON_EXEC;
use super::{Guest, Halt, Outcome, calls, done, require};
use crate::host::{Errno, Interest, MAX_DESCRIPTORS, Mode, Object, Ready, Result, SECOND};

calls! { g;
    poll(list: Hex, count: Size, milliseconds: Int) => g.poll(list, count, in_nanoseconds(milliseconds));
    ppoll(list: Hex, count: Size, time: Hex, mask: Hex) => g.timed(time, 1, mask, |g, time| g.poll(list, count, time));
    select | _newselect(count: Int, read: Hex, write: Hex, other: Hex, time: Hex) =>
        g.timed(time, 1000, 0, |g, time| g.select(count, [read, write, other], time));
    pselect6(count: Int, read: Hex, write: Hex, other: Hex, time: Hex, mask: Hex) => {
        let [mask] = if mask == 0 { [0] } else { g.load_words(mask)? };
        g.timed(time, 1, mask, |g, time| g.select(count, [read, write, other], time))
    };

    epoll_create(size: Int) => require(size > 0).and_then(|()| g.add_poller(0));
    epoll_create1(flags: Flags) => g.add_poller(flags);
    epoll_ctl(poller: Int, operation: Int, fd: Int, event: Hex) => g.change_interest(poller, operation, fd, event);
    epoll_wait(poller: Int, out: Hex, most: Int, milliseconds: Int) =>
        g.take_events(poller, out, most, in_nanoseconds(milliseconds));
    epoll_pwait(poller: Int, out: Hex, most: Int, milliseconds: Int, mask: Hex) => {
        g.mask_while_waiting(mask)?;
        g.take_events(poller, out, most, in_nanoseconds(milliseconds))
    };
    epoll_pwait2(poller: Int, out: Hex, most: Int, time: Hex, mask: Hex) => {
        let time = g.load_optional_time(time, 1)?;
        g.mask_while_waiting(mask)?;
        g.take_events(poller, out, most, time)
    };
}

fn in_nanoseconds(milliseconds: i32) -> Option<u64> {
    u64::try_from(milliseconds).ok().map(|milliseconds| milliseconds * (SECOND / 1000))
}

impl Guest<'_> {
    /// Waits with another mask, for the time at `address`, and leaves there what remains of it.
    fn timed(
        &mut self,
        address: u64,
        unit: u64,
        mask: u64,
        wait: impl FnOnce(&mut Self, Option<u64>) -> Outcome,
    ) -> Outcome {
        let time = self.load_optional_time(address, unit)?;
        self.mask_while_waiting(mask)?;
        self.is_late(time.map(|time| self.after(time)));
        let outcome = wait(self, time);
        if !matches!(outcome, Err(Halt::Blocked(_))) {
            _ = self.offer_remainder(address, unit);
        }
        outcome
    }

    /// `count`, unless it is worth waiting for more than none.
    fn conclude(&mut self, count: usize, time: Option<u64>) -> Outcome {
        if count > 0 || self.is_late(time.map(|time| self.after(time))) {
            done(count as u64)
        } else {
            self.block(Wait::Poll)
        }
    }

    fn poll(&mut self, address: u64, count: u64, time: Option<u64>) -> Outcome {
        require(count <= MAX_DESCRIPTORS as u64)?;
        let (mut list, mut found) = (self.load(address, 8 * count as usize)?, 0);
        for at in (0..list.bytes.len()).step_by(8) {
            let (fd, wanted) = (list.get(at, 4) as i32, Ready::from_bits_retain(list.get(at + 4, 2) as u32));
            let ready = if fd < 0 { Ready::empty() } else { self.host.readiness_of(fd) & (wanted | Ready::ALWAYS) };
            list.put(at + 6, 2, ready.bits().into());
            found += usize::from(!ready.is_empty());
        }
        self.store(address, &list.bytes)?;
        self.conclude(found, time)
    }

    fn select(&mut self, count: i32, addresses: [u64; 3], time: Option<u64>) -> Outcome {
        let count = usize::try_from(count).or(Err(Errno::INVAL))?.min(MAX_DESCRIPTORS);
        let meanings = [Ready::READ | Ready::HUNG_UP | Ready::ERROR, Ready::WRITE | Ready::ERROR, Ready::empty()];
        let (mut sets, mut found) = (Vec::new(), 0);
        for (address, meaning) in addresses.into_iter().zip(meanings).filter(|(address, _)| *address != 0) {
            let (asked, mut words) = (self.load(address, 8 * count.div_ceil(64))?, vec![0; count.div_ceil(64)]);
            for fd in (0..count).filter(|fd| asked.get(fd / 64 * 8, 8) >> (fd % 64) & 1 != 0) {
                let is_ready =
                    self.host.descriptors.handle(fd as i32).map(|it| self.host.readiness(it).intersects(meaning))?;
                words[fd / 64] |= u64::from(is_ready) << (fd % 64);
                found += usize::from(is_ready);
            }
            sets.push((address, words));
        }
        let found = self.conclude(found, time)?;
        sets.iter().try_for_each(|(address, words)| self.store_words(*address, words))?;
        done(found)
    }

    fn add_poller(&mut self, flags: u32) -> Result<i32> {
        require(flags & !CLOSE_ON_EXEC == 0)?;
        self.host.descriptors.add(Object::Poller(<_>::default()), Mode::READ | Mode::WRITE, flags != 0)
    }

    fn change_interest(&mut self, poller: i32, operation: i32, descriptor: i32, event: u64) -> Result<()> {
        const ADD: i32 = 1;
        const DELETE: i32 = 2;
        const MODIFY: i32 = 3;
        let size = self.port.layouts.event_bytes;
        let event = if operation == DELETE { self.record(size) } else { self.load(event, size)? };
        let (poller, handle) = (self.host.descriptors.handle(poller)?, self.host.descriptors.handle(descriptor)?);
        require(poller != handle).and(self.host.check_watchable(poller, handle, 0))?;
        let wanted = Ready::from_bits_retain(event.get(0, 4) as u32) | Ready::ALWAYS;
        let interest = Interest { descriptor, handle, wanted, data: event.get(size - 8, 8), reported: None };
        let interests = self.host.interests(poller)?;
        match (operation, interests.iter().position(|it| (it.descriptor, it.handle) == (descriptor, handle))) {
            (ADD, None) => interests.push_back(interest),
            (ADD, Some(_)) => return Err(Errno::EXIST),
            (MODIFY, Some(at)) => interests[at] = interest,
            (DELETE, Some(at)) => _ = interests.remove(at),
            (MODIFY | DELETE, None) => return Err(Errno::NOENT),
            _ => return Err(Errno::INVAL),
        }
        self.host.descriptors.notify(poller);
        Ok(())
    }

    fn take_events(&mut self, poller: i32, out: u64, most: i32, time: Option<u64>) -> Outcome {
        let (poller, size) =
            (require(most > 0).and(self.host.descriptors.handle(poller))?, self.port.layouts.event_bytes);
        let events = self.host.take_events(poller, most as usize)?;
        let fields = (0..)
            .step_by(size)
            .zip(&events)
            .flat_map(|(at, (ready, data))| [(at, 4, ready.bits().into()), (at + size - 8, 8, *data)]);
        self.store(out, &self.record(size * events.len()).with(fields).bytes)?;
        self.conclude(events.len(), time)
    }
}
