//! What is recorded about files, and the entries of folders.

use std::os::unix::ffi::OsStrExt;

use super::super::kernel::USER;
use super::files::{HERE, NO_FOLLOW, Name};
use super::{Guest, calls, require};
use crate::PAGE;
use crate::host::{Kind, Result, SECOND, Status};

calls! { g;
    stat(path: Path, out: Hex) => g.name(HERE, path, 0).and_then(|name| g.stat(&name, out));
    lstat(path: Path, out: Hex) => g.name(HERE, path, NO_FOLLOW).and_then(|name| g.stat(&name, out));
    fstat(fd: Int, out: Hex) => g.opened(fd).and_then(|name| g.stat(&name, out));
    newfstatat | fstatat(at: Int, path: Path, out: Hex, flags: Flags) =>
        g.name(at, path, flags).and_then(|name| g.stat(&name, out));
    statx(at: Int, path: Path, flags: Flags, _: Flags, out: Hex) =>
        g.name(at, path, flags).and_then(|name| g.statx(&name, out));
    statfs(path: Path, out: Hex) => g.name(HERE, path, 0).and_then(|name| g.statfs(&name, out));
    fstatfs(fd: Int, out: Hex) => g.opened(fd).and_then(|name| g.statfs(&name, out));
    getdents64(fd: Int, out: Hex, size: Flags) => g.list(fd, out, size as usize);
}

/// As in a directory's entries, and in the top bits of a mode.
fn type_of(status: &Status) -> u64 {
    match status.kind {
        Kind::Other => 0,
        Kind::Pipe => 1,
        Kind::Device => 2,
        Kind::Directory => 4,
        Kind::File => 8,
        Kind::Link => 10,
        Kind::Socket => 12,
    }
}

fn mode_bits(status: &Status) -> u64 {
    type_of(status) << 12 | u64::from(status.permissions)
}

fn blocks(status: &Status) -> u64 {
    status.size.div_ceil(PAGE) * (PAGE / 512)
}

/// Of the last access, write and change, at these offsets.
fn times(status: &Status, offsets: [usize; 3]) -> impl Iterator<Item = (usize, usize, u64)> {
    offsets.into_iter().zip(status.times.unwrap_or_default()).flat_map(|(at, time)| {
        [(at, 8, time.div_euclid(SECOND as i64) as u64), (at + 8, 8, time.rem_euclid(SECOND as i64) as u64)]
    })
}

impl Guest<'_> {
    fn stat(&mut self, name: &Name, out: u64) -> Result<()> {
        let status = self.host.status(name.target())?;
        let (mode, links) = (mode_bits(&status), status.links);
        let (size, fields) = if self.port.layouts.has_wide_stat {
            (144, [(16, 8, links), (24, 4, mode), (28, 4, USER), (32, 4, USER), (56, 8, PAGE)])
        } else {
            (128, [(16, 4, mode), (20, 4, links), (24, 4, USER), (28, 4, USER), (56, 4, PAGE)])
        };
        let shared = [(0, 8, 1), (8, 8, status.number), (48, 8, status.size), (64, 8, blocks(&status))];
        self.store(out, &self.record(size).with(shared).with(fields).with(times(&status, [72, 88, 104])).bytes)
    }

    fn statx(&mut self, name: &Name, out: u64) -> Result<()> {
        const BASIC_FIELDS: u64 = 0x7ff;
        let status = self.host.status(name.target())?;
        let narrow = [(0, BASIC_FIELDS), (4, PAGE), (16, status.links), (20, USER), (24, USER), (140, 1)];
        let wide =
            [(28, 2, mode_bits(&status)), (32, 8, status.number), (40, 8, status.size), (48, 8, blocks(&status))];
        // Its nanoseconds have 32 bits.
        let times =
            times(&status, [64, 112, 96]).map(|(at, size, value)| (at, if at % 16 == 0 { size } else { 4 }, value));
        self.store(out, &self.record(256).with(narrow.map(|(at, value)| (at, 4, value))).with(wide).with(times).bytes)
    }

    /// The host's figures would differ from run to run.
    fn statfs(&mut self, name: &Name, out: u64) -> Result<()> {
        const TMPFS: u64 = 0x0102_1994;
        const PLENTY: u64 = 1 << 24;
        self.host.status(name.target())?;
        self.store_words(out, &[TMPFS, PAGE, PLENTY, PLENTY, PLENTY, PLENTY, PLENTY, 0, 255, PAGE, 0, 0, 0, 0, 0])
    }

    fn list(&mut self, fd: i32, out: u64, size: usize) -> Result<usize> {
        let handle = self.host.descriptors.handle(fd)?;
        let mut position = self.host.descriptors.get(handle)?.offset;
        let (listing, mut bytes) = (self.host.list(handle, position == 0)?, Vec::new());
        for (name, status) in listing.iter().skip(position as usize) {
            let length = (19 + name.len() + 1).next_multiple_of(8);
            if bytes.len() + length > size {
                require(!bytes.is_empty())?;
                break;
            }
            position += 1;
            let fields = [(0, 8, status.number), (8, 8, position), (16, 2, length as u64), (18, 1, type_of(status))];
            let mut entry = self.record(length).with(fields);
            bytes.append(&mut entry.put_bytes(19, name.as_bytes()).bytes);
        }
        self.store(out, &bytes)?;
        self.host.descriptors.get_mut(handle)?.offset = position;
        Ok(bytes.len())
    }
}
