//! Arguments, clocks, randomness, waiting and the end.

use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;

use super::call::{functions, number_of};
use super::{Call, Ending, Halt, Outcome, Stop};
use crate::host::{Clock, Errno, Ready, Result};

const MAX_SUBSCRIPTIONS: u32 = 1 << 16;

functions! { c;
    args_sizes_get(count: u32, size: u32) => c.store_sizes(&c.state.arguments.clone(), count, size);
    args_get(list: u32, buffer: u32) => c.store_texts(&c.state.arguments.clone(), list, buffer);
    environ_sizes_get(count: u32, size: u32) => c.store_sizes(&c.state.environment.clone(), count, size);
    environ_get(list: u32, buffer: u32) => c.store_texts(&c.state.environment.clone(), list, buffer);
    clock_res_get(clock: u32, out: u32) => c.now(clock).and_then(|_| c.store(out, 1_u64));
    clock_time_get(clock: u32, _: u64, out: u32) => c.now(clock).and_then(|time| c.store(out, time));
    random_get(buffer: u32, size: u32) => {
        c.bytes(buffer, size)?;
        let bytes = c.random_bytes(size as usize);
        c.store_bytes(buffer, &bytes)
    };
    poll_oneoff(subscriptions: u32, events: u32, count: u32, out: u32) => c.wait(subscriptions, events, count, out);
    sched_yield() => Result::Ok(());
    proc_exit(status: u32) => Err(Halt::Ended(Ending::Exited(status)));
    proc_raise(_: u32) => Err(Errno::NOSYS);
    sock_accept(fd: i32, _: u32, _: u32) => c.handle(fd).and(Err(Errno::NOTSOCK));
    sock_recv(fd: i32, _: u32, _: u32, _: u32, _: u32, _: u32) => c.handle(fd).and(Err(Errno::NOTSOCK));
    sock_send(fd: i32, _: u32, _: u32, _: u32, _: u32) => c.handle(fd).and(Err(Errno::NOTSOCK));
    sock_shutdown(fd: i32, _: u32) => c.handle(fd).and(Err(Errno::NOTSOCK));
}

/// What a subscription waits for.
enum Awaited {
    /// A reading of the monotonic clock.
    Deadline(u64),
    Descriptor(i32, Ready),
}

impl Call<'_> {
    fn store_sizes(&mut self, texts: &[OsString], count: u32, size: u32) -> Result<()> {
        self.store(count, texts.len() as u32)
            .and(self.store(size, texts.iter().map(|text| text.len() as u32 + 1).sum::<u32>()))
    }

    fn store_texts(&mut self, texts: &[OsString], list: u32, buffer: u32) -> Result<()> {
        let (mut addresses, mut bytes) = (Vec::new(), Vec::new());
        for text in texts {
            addresses.push(buffer.wrapping_add(bytes.len() as u32));
            bytes.extend(text.as_bytes().iter().chain(&[0]));
        }
        self.store_bytes(list, bytemuck::cast_slice(&addresses)).and(self.store_bytes(buffer, &bytes))
    }

    fn now(&self, id: u32) -> Result<u64> {
        let clock = &self.clock;
        [clock.calendar(), clock.monotonic(), clock.executed, clock.executed]
            .get(id as usize)
            .copied()
            .ok_or(Errno::INVAL)
    }

    fn awaited(&self, [_, tag, id, time, _, flags]: [u64; 6]) -> Result<Awaited> {
        Ok(match tag as u8 {
            0 => {
                let elapsed = self.now(id as u32)? * (flags & 1);
                Awaited::Deadline(self.clock.monotonic().saturating_add(time.saturating_sub(elapsed)))
            }
            1 => Awaited::Descriptor(id as i32, Ready::READ | Ready::ALWAYS),
            2 => Awaited::Descriptor(id as i32, Ready::WRITE | Ready::ALWAYS),
            _ => return Err(Errno::INVAL),
        })
    }

    fn wait(&mut self, subscriptions: u32, events: u32, count: u32, out: u32) -> Outcome {
        let subscriptions: Vec<[u64; 6]> = match count {
            1..=MAX_SUBSCRIPTIONS => self.load(subscriptions, count)?,
            _ => return Err(Errno::INVAL.into()),
        };
        let awaited = subscriptions.iter().map(|&it| self.awaited(it)).collect::<Result<Vec<_>>>()?;
        let deadlines =
            awaited.iter().filter_map(|it| if let Awaited::Deadline(time) = it { Some(*time) } else { None });
        let deadline = deadlines.min().filter(|&deadline| Clock::is_reachable(deadline));
        loop {
            let (now, mut happened) = (self.clock.monotonic(), Vec::new());
            for (&[data, tag, ..], awaited) in subscriptions.iter().zip(&awaited) {
                let ready = match *awaited {
                    Awaited::Deadline(time) if time <= now => Ready::READ,
                    Awaited::Deadline(_) => Ready::empty(),
                    Awaited::Descriptor(fd, wanted) => self.readiness_of(fd) & wanted,
                };
                let error = if ready.contains(Ready::INVALID) { number_of(Errno::BADF) } else { 0 };
                let event = [data, u64::from(error) | (tag & 0xff) << 16, 1, ready.contains(Ready::HUNG_UP).into()];
                happened.extend((!ready.is_empty()).then_some(event));
            }
            let awaits_input = self.is_starved() && awaited.iter().any(|it| matches!(it, Awaited::Descriptor(..)));
            match deadline {
                _ if !happened.is_empty() => {
                    self.store_bytes(events, bytemuck::cast_slice(&happened))?;
                    return Ok(self.store(out, happened.len() as u32)?);
                }
                _ if awaits_input && self.await_input(deadline.map(|deadline| deadline - now)) => {}
                Some(deadline) => self.clock.skip_to(deadline),
                None => return Err(Halt::Ended(Ending::Stopped(Stop::Deadlock))),
            }
        }
    }
}
