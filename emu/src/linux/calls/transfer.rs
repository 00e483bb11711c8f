//! Moving bytes between descriptors and memory.

use std::ops::Range;

use super::super::elf::ADDRESS_LIMIT;
use super::super::signals::code;
use super::super::{Signal, Wait};
use super::socket::{DONT_WAIT, NO_SIGNAL};
use super::{Guest, Halt, Outcome, calls, done, fail, require};
use crate::Permissions;
use crate::host::{Errno, Handle, Mode, Object, PIPE_BYTES, Result, Whence};

const MAX_VECTORS: i32 = 1024;
const MAX_TRANSFER: u64 = 0x7fff_f000;
/// How much moves at once.
const CHUNK: u64 = PIPE_BYTES as u64;

calls! { g;
    read(fd: Int, buffer: Out, count: Size) => g.read_one(fd, buffer, count);
    write(fd: Int, buffer: Data, count: Size) => g.write_one(fd, buffer, count);
    pread64(fd: Int, buffer: Out, count: Size, at: Size) => g.read(fd, &[buffer_at(buffer, count)?], Some(at));
    pwrite64(fd: Int, buffer: Data, count: Size, at: Size) => g.write(fd, &[buffer_at(buffer, count)?], Some(at));
    readv(fd: Int, list: Hex, count: Int) => g.with_vectors(Guest::read, fd, list, count, None);
    writev(fd: Int, list: Hex, count: Int) => g.with_vectors(Guest::write, fd, list, count, None);
    preadv(fd: Int, list: Hex, count: Int, at: Size) => g.with_vectors(Guest::read, fd, list, count, Some(at));
    pwritev(fd: Int, list: Hex, count: Int, at: Size) => g.with_vectors(Guest::write, fd, list, count, Some(at));
    preadv2(fd: Int, list: Hex, count: Int, at: Long) => g.with_vectors(Guest::read, fd, list, count, unless_here(at));
    pwritev2(fd: Int, list: Hex, count: Int, at: Long) =>
        g.with_vectors(Guest::write, fd, list, count, unless_here(at));
    lseek(fd: Int, distance: Long, whence: Flags) => g.seek(fd, distance, whence);
    _llseek(fd: Int, high: Long, low: Long, out: Hex, whence: Flags) =>
        g.seek(fd, high << 32 | low, whence).and_then(|offset| g.store_words(out, &[offset]));
    sendfile(to: Int, from: Int, at: Hex, count: Size) => g.copy((from, at), (to, 0), count);
    copy_file_range(from: Int, from_at: Hex, to: Int, to_at: Hex, count: Size) =>
        g.copy((from, from_at), (to, to_at), count);
    // Callers fall back on `read` and `write`, as they must for many kinds of file.
    splice() => fail(Errno::INVAL);
    getrandom(buffer: Hex, count: Size, flags: Flags) => {
        require(flags < 8)?;
        let bytes = g.host.random_bytes(count.min(1 << 25) as usize);
        g.store(buffer, &bytes).map(|()| bytes.len())
    };
}

fn unless_here(offset: i64) -> Option<u64> {
    (offset != -1).then_some(offset as u64)
}

fn buffer_at(start: u64, count: u64) -> Result<Range<u64>> {
    Ok(start..start.checked_add(count).filter(|&end| end <= ADDRESS_LIMIT || count == 0).ok_or(Errno::FAULT)?)
}

impl Guest<'_> {
    pub(super) fn read_one(&mut self, fd: i32, buffer: u64, count: u64) -> Outcome {
        self.read(fd, &[buffer_at(buffer, count)?], None)
    }

    pub(super) fn write_one(&mut self, fd: i32, buffer: u64, count: u64) -> Outcome {
        self.write(fd, &[buffer_at(buffer, count)?], None)
    }

    pub(super) fn with_vectors(
        &mut self,
        transfer: impl FnOnce(&mut Self, i32, &[Range<u64>], Option<u64>) -> Outcome,
        fd: i32,
        list: u64,
        count: i32,
        offset: Option<u64>,
    ) -> Outcome {
        require((0..=MAX_VECTORS).contains(&count))?;
        let list = self.load(list, 16 * count as usize)?;
        let buffers = (0..count as usize).map(|at| buffer_at(list.get(16 * at, 8), list.get(16 * at + 8, 8)));
        transfer(self, fd, &buffers.collect::<Result<Vec<_>>>()?, offset)
    }

    pub(super) fn read(&mut self, fd: i32, buffers: &[Range<u64>], offset: Option<u64>) -> Outcome {
        let (handle, mut count) = (self.host.descriptors.handle(fd)?, 0);
        loop {
            let chunk = self.chunk(buffers, count, Permissions::WRITE).and_then(|parts| {
                let (wanted, offset) = (size(&parts), offset.map(|offset| offset + count));
                self.before_file_read(handle, offset, wanted);
                let mut bytes = self.host.read(handle, wanted as usize, offset)?;
                self.order_counter(handle, &mut bytes);
                let mut rest = &bytes[..];
                for part in parts {
                    let length = rest.len().min((part.end - part.start) as usize);
                    self.store(part.start, rest.split_off(..length).unwrap_or_default())?;
                }
                Ok(bytes.len() as u64)
            });
            count += chunk.unwrap_or(0);
            match chunk {
                Ok(CHUNK) => {}
                Err(Errno::AGAIN) if count == 0 => return self.await_descriptor(fd, handle),
                Err(error) if count == 0 => return fail(error),
                _ => return done(count),
            }
        }
    }

    pub(super) fn write(&mut self, fd: i32, buffers: &[Range<u64>], offset: Option<u64>) -> Outcome {
        let handle = self.host.descriptors.handle(fd)?;
        let halt = loop {
            let count = self.attempt().progress;
            let chunk = self.chunk(buffers, count, Permissions::READ).and_then(|parts| {
                let memory = &self.cpu.memory;
                let parts = parts.iter().map(|part| memory.bytes(part.start, (part.end - part.start) as usize));
                let (mut bytes, offset) = (parts.collect::<Vec<_>>().concat(), offset.map(|offset| offset + count));
                self.order_counter(handle, &mut bytes);
                let written = self.host.write(handle, &bytes, offset)? as u64;
                self.after_file_write(handle, offset, written);
                Ok(written)
            });
            match chunk {
                Ok(written) if written == 0 || count + written == size(buffers) => return done(count + written),
                Ok(written) => self.attempt().progress += written,
                Err(Errno::AGAIN) => break self.await_descriptor(fd, handle),
                Err(Errno::PIPE) if self.attempt().flags & NO_SIGNAL == 0 => {
                    _ = self.send(self.info_from_self(Signal::PIPE, code::USER), Some(self.threads.current));
                    break fail(Errno::PIPE);
                }
                Err(error) => break fail(error),
            }
        };
        match (halt, self.attempt().progress) {
            (Err(Halt::Blocked(_)), _) | (_, 0) => halt,
            (_, count) => done(count),
        }
    }

    /// Each side is a descriptor, and the address of its offset if it is not to use its own.
    fn copy(&mut self, from: (i32, u64), to: (i32, u64), count: u64) -> Outcome {
        let [source, target] = [self.host.descriptors.handle(from.0)?, self.host.descriptors.handle(to.0)?];
        let mut offset = |address| (address != 0).then(|| self.load_words(address).map(|[it]| it)).transpose();
        let (start, end) = (offset(from.1)?, offset(to.1)?);
        let start = start.map_or_else(|| self.host.seek(source, 0, Whence::Current).or(Err(Errno::INVAL)), Ok)?;
        let wanted = count.min(16 * CHUNK);
        self.before_file_read(source, Some(start), wanted);
        let bytes = self.host.read(source, wanted as usize, Some(start))?;
        let written = match self.host.write(target, &bytes, end) {
            Err(Errno::AGAIN) => return self.await_descriptor(to.0, target),
            written => written? as u64,
        };
        self.after_file_write(target, end, written);
        self.host.seek(source, if from.1 == 0 { written as i64 } else { 0 }, Whence::Current)?;
        self.offer_words(from.1, &[start + written])?;
        self.offer_words(to.1, &[end.unwrap_or(0) + written])?;
        done(written)
    }

    /// The parts of `buffers` that move next after `count` bytes. They end where memory refuses them.
    fn chunk(&self, buffers: &[Range<u64>], count: u64, needed: Permissions) -> Result<Vec<Range<u64>>> {
        let (mut skipped, mut room, mut parts) = (count, CHUNK.min(MAX_TRANSFER - count), Vec::new());
        for buffer in buffers {
            let start = buffer.start + skipped.min(buffer.end - buffer.start);
            let length = room.min(buffer.end - start);
            (skipped, room) = (skipped - (start - buffer.start), room - length);
            let fault = self.cpu.memory.check(start, length as usize, needed).err();
            parts.push(start..fault.map_or(start + length, |fault| fault.address));
            if fault.is_some() {
                return if size(&parts) == 0 { Err(Errno::FAULT) } else { Ok(parts) };
            }
        }
        Ok(parts)
    }

    /// Between the guest's order of bytes and the host's, for the value of an `eventfd`.
    fn order_counter(&self, handle: Handle, bytes: &mut [u8]) {
        let is_counter = self.host.descriptors.get(handle).is_ok_and(|it| matches!(it.object, Object::Counter { .. }));
        if let Some(value) = bytes.first_chunk_mut::<8>().filter(|_| is_counter && self.port.is_big_endian) {
            value.reverse();
        }
    }

    fn seek(&mut self, fd: i32, distance: i64, whence: u32) -> Result<u64> {
        self.host.descriptors.handle(fd).and_then(|handle| self.host.seek(handle, distance, Whence::numbered(whence)?))
    }

    pub(super) fn await_descriptor(&mut self, fd: i32, handle: Handle) -> Outcome {
        let blocks = !self.host.descriptors.get(handle)?.mode.contains(Mode::NONBLOCKING);
        if blocks && self.attempt().flags & DONT_WAIT == 0 {
            self.block(Wait::Descriptor(fd))
        } else {
            fail(Errno::AGAIN)
        }
    }
}

fn size(buffers: &[Range<u64>]) -> u64 {
    buffers.iter().map(|buffer| buffer.end - buffer.start).sum()
}
