//! Making descriptors, and changing how they behave.

use super::files::{APPEND, CLOSE_ON_EXEC, NONBLOCKING, mode_of};
use super::{Guest, calls, require};
use crate::host::{Descriptors, Errno, MAX_DESCRIPTORS, Mode, Object, PIPE_BYTES, Result, Target};

calls! { g;
    close(fd: Int) => g.host.descriptors.close(fd);
    close_range(first: Flags, last: Flags, flags: Flags) => g.close_range(first, last, flags);
    dup(fd: Int) => g.duplicate(fd, 0, false);
    dup2(fd: Int, to: Int) => if fd == to { g.host.descriptors.handle(fd).map(|_| to) } else { g.assign(fd, to, 0) };
    dup3(fd: Int, to: Int, flags: Flags) =>
        require(fd != to && flags & !CLOSE_ON_EXEC == 0).and_then(|()| g.assign(fd, to, flags));
    pipe(ends: Hex) => g.pipe(ends, 0);
    pipe2(ends: Hex, flags: Flags) => g.pipe(ends, flags);
    eventfd(value: Int) => g.counter(value, 0);
    eventfd2(value: Int, flags: Flags) => g.counter(value, flags);
    fcntl(fd: Int, command: Int, argument: Hex) => g.control(fd, command, argument);
    ioctl(fd: Int, request: Flags, argument: Hex) => g.request(fd, request, argument);
    // There is no other process to contend with.
    flock | fadvise64 | readahead | syncfs(fd: Int) => g.host.descriptors.handle(fd).map(drop);
    fsync | fdatasync(fd: Int) => g.host.descriptors.handle(fd).and_then(|handle| g.host.sync(handle));
}

impl Guest<'_> {
    fn close_range(&mut self, first: u32, last: u32, flags: u32) -> Result<()> {
        const ONLY_ON_EXEC: u32 = 4;
        require(first <= last && flags < 8)?;
        for fd in (first..=last.min(MAX_DESCRIPTORS as u32)).map(|fd| fd as i32) {
            _ = match flags & ONLY_ON_EXEC {
                0 => self.host.descriptors.close(fd),
                _ => self.host.descriptors.descriptor(fd).map(|it| it.closes_on_exec = true),
            };
        }
        Ok(())
    }

    fn duplicate(&mut self, fd: i32, least: u64, closes_on_exec: bool) -> Result<i32> {
        let (descriptors, handle) = (&self.host.descriptors, self.host.descriptors.handle(fd)?);
        let number = require(least < MAX_DESCRIPTORS as u64).and_then(|()| descriptors.lowest_free(least as i32))?;
        self.host.descriptors.assign(number, handle, closes_on_exec)
    }

    fn assign(&mut self, fd: i32, to: i32, flags: u32) -> Result<i32> {
        let handle = self.host.descriptors.handle(fd)?;
        self.host.descriptors.assign(to, handle, flags != 0)
    }

    fn pipe(&mut self, address: u64, flags: u32) -> Result<()> {
        require(flags & !(CLOSE_ON_EXEC | NONBLOCKING) == 0)?;
        self.store_pair(address, |descriptors| {
            descriptors.add_pipe(mode_of(flags) - Mode::READ, flags & CLOSE_ON_EXEC != 0)
        })
    }

    /// Makes two descriptors, if there is somewhere to put them.
    pub(super) fn store_pair(
        &mut self,
        address: u64,
        make: impl FnOnce(&mut Descriptors) -> Result<[i32; 2]>,
    ) -> Result<()> {
        self.store_words(address, &[0])?;
        let ends = make(&mut self.host.descriptors)?;
        self.store_int(address, ends[0] as u32).and(self.store_int(address + 4, ends[1] as u32))
    }

    fn counter(&mut self, value: i32, flags: u32) -> Result<i32> {
        require(flags & !(CLOSE_ON_EXEC | NONBLOCKING) <= 1)?;
        let counter = Object::Counter { value: (value as u32).into(), is_semaphore: flags & 1 != 0 };
        self.host.descriptors.add(counter, mode_of(flags & NONBLOCKING | 2), flags & CLOSE_ON_EXEC != 0)
    }

    fn control(&mut self, fd: i32, command: i32, argument: u64) -> Result<i32> {
        const DUPFD: i32 = 0;
        const GETFD: i32 = 1;
        const SETFD: i32 = 2;
        const GETFL: i32 = 3;
        const SETFL: i32 = 4;
        const GETLK: i32 = 5;
        const SETLK: i32 = 6;
        const SETLKW: i32 = 7;
        const OFD_GETLK: i32 = 36;
        const OFD_SETLK: i32 = 37;
        const OFD_SETLKW: i32 = 38;
        const DUPFD_CLOEXEC: i32 = 1030;
        const GETPIPE_SZ: i32 = 1032;
        const UNLOCKED: u64 = 2;

        let descriptor = self.host.descriptors.descriptor(fd)?;
        let handle = descriptor.handle;
        match command {
            GETFD => return Ok(descriptor.closes_on_exec.into()),
            SETFD => descriptor.closes_on_exec = argument & 1 != 0,
            DUPFD | DUPFD_CLOEXEC => return self.duplicate(fd, (argument as u32).into(), command != DUPFD),
            GETFL => {
                let mode = self.host.descriptors.get(handle)?.mode;
                let flag = |bit, flag| if mode.contains(bit) { flag } else { 0 };
                let access = flag(Mode::WRITE, 1) + flag(Mode::READ | Mode::WRITE, 1);
                return Ok((access | flag(Mode::APPEND, APPEND) | flag(Mode::NONBLOCKING, NONBLOCKING)) as i32);
            }
            SETFL => self.host.set_mode(handle, mode_of(argument as u32))?,
            GETLK | OFD_GETLK => self.store(argument, &self.record(2).with([(0, 2, UNLOCKED)]).bytes)?,
            SETLK | SETLKW | OFD_SETLK | OFD_SETLKW => {}
            GETPIPE_SZ => return Ok(PIPE_BYTES as i32),
            _ => return Err(Errno::INVAL),
        }
        Ok(0)
    }

    /// A terminal is only described: nothing reaches the host's.
    fn request(&mut self, fd: i32, request: u32, argument: u64) -> Result<()> {
        let handle = self.host.descriptors.handle(fd)?;
        let open = self.host.descriptors.get(handle)?;
        let (mut mode, is_terminal) = (open.mode, self.host.is_a_terminal(&open.object));
        let [attributes, window, readable, nonblocking] = self.port.layouts.requests.map(|known| known == request);
        if attributes && is_terminal {
            // The least that any ISA's `struct termios` takes.
            self.store(argument, &[0; 36])
        } else if window && is_terminal {
            self.store(argument, &self.record(8).with([(0, 2, 24), (2, 2, 80)]).bytes)
        } else if readable {
            let count = match (&open.object, open.offset) {
                (Object::Pipe { bytes, .. }, _) => bytes.len() as u64,
                (_, offset) => self.host.status(Target::Open(handle))?.size.saturating_sub(offset),
            };
            self.store_int(argument, count as u32)
        } else if nonblocking {
            mode.set(Mode::NONBLOCKING, self.load_int(argument)? != 0);
            self.host.set_mode(handle, mode)
        } else {
            Err(Errno::NOTTY)
        }
    }
}
