//! The functions whose names start with `fd_`. What a descriptor may do follows from how it was opened; its rights
//! only describe that.

use std::os::unix::ffi::OsStrExt;

use super::call::functions;
use super::{Call, Ending, Halt, Outcome};
use crate::host::{Errno, Kind, Mode, PIPE_BYTES, Result, Status, Target, Time, Whence};

pub const RIGHT_TO_READ: u64 = 1 << 1 | 1 << 14;
pub const RIGHT_TO_WRITE: u64 = 1 << 6;
const RIGHT_TO_SEEK: u64 = 1 << 2 | 1 << 5;
const ALL_RIGHTS: u64 = (1 << 30) - 1;
const FLAGS: [(u32, Mode); 2] = [(1, Mode::APPEND), (4, Mode::NONBLOCKING)];
const MAX_VECTORS: u32 = 1 << 16;

functions! { c;
    fd_read(fd: i32, list: u32, count: u32, out: u32) => c.read_into(fd, (list, count), None, out);
    fd_pread(fd: i32, list: u32, count: u32, at: u64, out: u32) => c.read_into(fd, (list, count), Some(at), out);
    fd_write(fd: i32, list: u32, count: u32, out: u32) => c.write_from(fd, (list, count), None, out);
    fd_pwrite(fd: i32, list: u32, count: u32, at: u64, out: u32) => c.write_from(fd, (list, count), Some(at), out);
    fd_seek(fd: i32, distance: i64, whence: u32, out: u32) => c.move_to(fd, distance, whence, out);
    fd_tell(fd: i32, out: u32) => c.move_to(fd, 0, 1, out);
    fd_readdir(fd: i32, buffer: u32, size: u32, cookie: u64, out: u32) =>
        c.read_folder(fd, (buffer, size), cookie, out);

    fd_close(fd: i32) => c.descriptors.close(fd);
    fd_renumber(from: i32, to: i32) => {
        let handle = c.handle(to).and(c.handle(from))?;
        c.descriptors.assign(to, handle, false)?;
        if from == to { Ok(()) } else { c.descriptors.close(from) }
    };
    fd_sync(fd: i32) => c.handle(fd).and_then(|handle| c.sync(handle));
    fd_datasync(fd: i32) => c.handle(fd).and_then(|handle| c.sync(handle));
    fd_advise(fd: i32, _: u64, _: u64, _: u32) => c.handle(fd).map(drop);
    fd_allocate(fd: i32, offset: u64, size: u64) =>
        c.handle(fd).and_then(|handle| c.extend(handle, offset.saturating_add(size)));

    fd_fdstat_get(fd: i32, out: u32) => c.describe(fd, out);
    fd_fdstat_set_flags(fd: i32, flags: u32) => c.handle(fd).and_then(|handle| c.set_mode(handle, mode_of(flags)));
    fd_fdstat_set_rights(fd: i32, _: u64, _: u64) => c.handle(fd).and(Err(Errno::OPNOTSUPP));
    fd_filestat_get(fd: i32, out: u32) => c.handle(fd).and_then(|handle| c.store_status(Target::Open(handle), out));
    fd_filestat_set_size(fd: i32, size: u64) => c.handle(fd).and_then(|handle| c.truncate(handle, size));
    fd_filestat_set_times(fd: i32, accessed: i64, written: i64, flags: u32) =>
        c.handle(fd).and_then(|handle| c.set_times(Target::Open(handle), times([accessed, written], flags)?));
    fd_prestat_get(fd: i32, out: u32) => c.preopened(fd).and_then(|name| c.store(out, [0, name.len() as u32]));
    fd_prestat_dir_name(fd: i32, out: u32, size: u32) => match c.preopened(fd)? {
        name if name.len() > size as usize => Err(Errno::NAMETOOLONG),
        name => c.store_bytes(out, &name),
    };
}

pub fn mode_of(flags: u32) -> Mode {
    FLAGS.into_iter().filter(|(flag, _)| flags & flag != 0).map(|(_, mode)| mode).collect()
}

/// Each has a flag that takes the time given, and one that takes the present.
pub fn times([accessed, written]: [i64; 2], flags: u32) -> Result<[Time; 2]> {
    let time = |time, flags: u32| {
        [Time::Unchanged, Time::At(time), Time::Now].get(flags as usize & 3).copied().ok_or(Errno::INVAL)
    };
    Ok([time(accessed, flags)?, time(written, flags >> 2)?])
}

fn type_of(status: &Status) -> u64 {
    match status.kind {
        Kind::Pipe | Kind::Socket | Kind::Other => 0,
        Kind::Device => 2,
        Kind::Directory => 3,
        Kind::File => 4,
        Kind::Link => 7,
    }
}

impl Call<'_> {
    /// Each is a start and a size that lie in memory, as does the count at `out`.
    fn buffers(&self, (list, count): (u32, u32), out: u32) -> Result<Vec<[u32; 2]>> {
        let buffers: Vec<[u32; 2]> = if count > MAX_VECTORS { Err(Errno::INVAL) } else { self.load(list, count) }?;
        buffers.iter().chain([&[out, 4]]).try_for_each(|&[start, size]| self.bytes(start, size).map(drop))?;
        buffers.iter().try_fold(0_u32, |total, [_, size]| total.checked_add(*size)).ok_or(Errno::INVAL).map(|_| buffers)
    }

    fn read_into(&mut self, fd: i32, list: (u32, u32), offset: Option<u64>, out: u32) -> Result<()> {
        let (handle, mut count) = (self.handle(fd)?, 0);
        let blocks = !self.descriptors.get(handle)?.mode.contains(Mode::NONBLOCKING);
        'all: for [start, size] in self.buffers(list, out)? {
            for done in (0..size).step_by(PIPE_BYTES) {
                let (wanted, offset) = (PIPE_BYTES.min((size - done) as usize), offset.map(|at| at + u64::from(count)));
                let bytes = loop {
                    match self.read(handle, wanted, offset) {
                        Err(Errno::AGAIN) if count == 0 && blocks => _ = self.await_input(None),
                        Err(_) if count > 0 => break 'all,
                        result => break result?,
                    }
                };
                self.store_bytes(start + done, &bytes)?;
                count += bytes.len() as u32;
                if bytes.len() < wanted {
                    break 'all;
                }
            }
        }
        self.store(out, count)
    }

    fn write_from(&mut self, fd: i32, list: (u32, u32), offset: Option<u64>, out: u32) -> Outcome {
        let (handle, mut count) = (self.handle(fd)?, 0);
        for [start, size] in self.buffers(list, out)? {
            let bytes = &self.memory[start as usize..][..size as usize];
            match self.state.host.write(handle, bytes, offset.map(|at| at + u64::from(count))) {
                Err(Errno::PIPE) => return Err(Halt::Ended(Ending::BrokenPipe)),
                Err(error) if count == 0 => return Err(error.into()),
                written => {
                    count += written.unwrap_or(0) as u32;
                    if written != Ok(bytes.len()) {
                        break;
                    }
                }
            }
        }
        Ok(self.store(out, count)?)
    }

    fn move_to(&mut self, fd: i32, distance: i64, whence: u32, out: u32) -> Result<()> {
        let handle = self.handle(fd)?;
        self.seek(handle, distance, Whence::numbered(whence)?).and_then(|offset| self.store(out, offset))
    }

    /// The last entry may be cut short: only a buffer that is not full means the end.
    fn read_folder(&mut self, fd: i32, (buffer, size): (u32, u32), cookie: u64, out: u32) -> Result<()> {
        let (handle, mut bytes) = (self.handle(fd)?, Vec::new());
        for (position, (name, status)) in self.list(handle, cookie == 0)?.iter().enumerate().skip(cookie as usize) {
            let header = [position as u64 + 1, status.number, name.len() as u64 | type_of(status) << 32];
            bytes.extend(bytemuck::bytes_of(&header).iter().chain(name.as_bytes()));
            if bytes.len() >= size as usize {
                bytes.truncate(size as usize);
                break;
            }
        }
        self.store_bytes(buffer, &bytes).and(self.store(out, bytes.len() as u32))
    }

    fn describe(&mut self, fd: i32, out: u32) -> Result<()> {
        let handle = self.handle(fd)?;
        let (status, mode) = (self.status(Target::Open(handle))?, self.descriptors.get(handle)?.mode);
        let flags: u32 = FLAGS.into_iter().filter(|(_, flag)| mode.contains(*flag)).map(|(bit, _)| bit).sum();
        let held = [
            (mode.contains(Mode::READ), RIGHT_TO_READ),
            (mode.contains(Mode::WRITE), RIGHT_TO_WRITE),
            (status.kind == Kind::File, RIGHT_TO_SEEK),
        ];
        let rights =
            held.into_iter().filter(|(is_held, _)| !is_held).fold(ALL_RIGHTS, |rights, (_, right)| rights & !right);
        self.store(out, [type_of(&status) | u64::from(flags) << 16, rights, ALL_RIGHTS])
    }

    pub(super) fn store_status(&mut self, target: Target, out: u32) -> Result<()> {
        let status = self.status(target)?;
        let [accessed, written, changed] = status.times.unwrap_or_default().map(|time| time as u64);
        self.store(out, [1, status.number, type_of(&status), status.links, status.size, accessed, written, changed])
    }

    fn preopened(&self, fd: i32) -> Result<Vec<u8>> {
        let handle = self.handle(fd)?;
        self.state.preopened.iter().find(|(known, _)| *known == handle).map(|(_, name)| name.clone()).ok_or(Errno::BADF)
    }
}
