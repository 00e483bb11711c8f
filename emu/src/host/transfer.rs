//! Reading, writing and seeking. What would have to wait fails with `AGAIN`.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::rc::Rc;
use std::sync::Arc;

use rand::Rng;
use rustix::fs::OFlags;

use super::descriptors::{Device, Open};
use super::loopback::Connection;
use super::namespace::Owner;
use super::{Errno, Handle, Host, Mode, Object, Result, Target, errno};

const MAX_LIBRARY: u64 = 1 << 30;
pub const PIPE_BYTES: usize = 1 << 16;
/// A write of no more than this is not split.
pub(super) const PIPE_ATOM: usize = 4096;

#[derive(Clone, Copy)]
pub enum Whence {
    Start,
    Current,
    End,
}

impl Whence {
    pub fn numbered(number: u32) -> Result<Self> {
        [Self::Start, Self::Current, Self::End].get(number as usize).copied().ok_or(Errno::INVAL)
    }
}

impl Host {
    /// Reads at `offset`, or else where the file stands. No bytes mean its end.
    pub fn read(&mut self, handle: Handle, wanted: usize, offset: Option<u64>) -> Result<Vec<u8>> {
        let has_writer = self.has_writer(handle);
        let open = Self::usable(self.descriptors.get_mut(handle)?, Mode::READ, offset)?;
        let at = offset.unwrap_or(open.offset);
        let bytes = match &mut open.object {
            Object::Path { .. } => return Err(Errno::ISDIR),
            Object::Counter { .. } if wanted < 8 => return Err(Errno::INVAL),
            _ if wanted == 0 => Vec::new(),
            Object::Input => self.peek_input(wanted).inspect(|bytes| self.consumed += bytes.len() as u64)?,
            Object::Device(Device::Null) => Vec::new(),
            Object::Device(Device::Zero | Device::Full) => vec![0; wanted],
            Object::Device(Device::Random) => self.random_bytes(wanted),
            Object::Bytes(bytes) => {
                let rest = bytes.get(at as usize..).unwrap_or_default();
                rest[..wanted.min(rest.len())].to_vec()
            }
            Object::File { file, .. } => {
                let file = file.clone();
                self.once(|_, _| {
                    let mut bytes = vec![0; wanted];
                    let count = file.read_at(&mut bytes, at).map_err(errno)?;
                    bytes.truncate(count);
                    Ok::<_, Errno>(bytes)
                })?
            }
            Object::Pipe { bytes, .. } if bytes.is_empty() && has_writer => return Err(Errno::AGAIN),
            Object::Pipe { bytes, peer, .. } => {
                let (taken, peer) = (bytes.drain(..wanted.min(bytes.len())).collect(), *peer);
                self.descriptors.notify(peer);
                taken
            }
            Object::Counter { value: 0, .. } => return Err(Errno::AGAIN),
            Object::Counter { value, is_semaphore } => {
                let taken = if *is_semaphore { 1 } else { *value };
                *value -= taken;
                self.descriptors.events += 1;
                taken.to_le_bytes().to_vec()
            }
            Object::Socket { .. } => return Err(Errno::NOTCONN),
            Object::Output(_) | Object::Poller(_) => return Err(Errno::INVAL),
        };
        if offset.is_none() {
            self.descriptors.get_mut(handle)?.offset = at + bytes.len() as u64;
        }
        Ok(bytes)
    }

    /// Of a library.
    pub fn read_whole(&mut self, handle: Handle) -> Result<Arc<[u8]>> {
        match self.status(Target::Open(handle))?.size {
            size @ ..=MAX_LIBRARY => Ok(self.read(handle, size as usize, Some(0))?.into()),
            _ => Err(Errno::FBIG),
        }
    }

    /// A counter's value is little-endian here and in [`Self::read`].
    pub fn write(&mut self, handle: Handle, bytes: &[u8], offset: Option<u64>) -> Result<usize> {
        let open = Self::usable(self.descriptors.get_mut(handle)?, Mode::WRITE, offset)?;
        match open.object {
            Object::Output(stream) => self.write_output(stream, bytes),
            Object::Device(Device::Full) => Err(Errno::NOSPC),
            Object::Device(_) => Ok(bytes.len()),
            Object::File { ref file, node, .. } => {
                let (file, at) = (file.clone(), offset.unwrap_or(open.offset));
                // The host appends by itself, wherever it is told to write.
                let appends = open.mode.contains(Mode::APPEND);
                let (count, end) = self.once(|_, _| {
                    let count = file.write_at(bytes, at).map_err(errno)?;
                    let end = if appends { file.metadata().map_err(errno)?.len() } else { at + count as u64 };
                    Ok::<_, Errno>((count, end))
                })?;
                if offset.is_none() {
                    self.descriptors.get_mut(handle)?.offset = end;
                }
                self.note_write(node);
                Ok(count)
            }
            Object::Socket { .. } | Object::Pipe { connection: Some(Connection { is_shut: true, .. }), .. } => {
                Err(Errno::PIPE)
            }
            Object::Pipe { .. } if bytes.is_empty() => Ok(0),
            Object::Pipe { peer, .. } => {
                let Ok(Open { object: Object::Pipe { bytes: held, .. }, .. }) = self.descriptors.get_mut(peer) else {
                    return Err(Errno::PIPE);
                };
                let count = bytes.len().min(PIPE_BYTES - held.len());
                if count == 0 || count < bytes.len() && bytes.len() <= PIPE_ATOM {
                    return Err(Errno::AGAIN);
                }
                held.extend(&bytes[..count]);
                self.descriptors.notify(peer);
                Ok(count)
            }
            Object::Counter { ref mut value, .. } => {
                let added = bytes.first_chunk().map(|&it| u64::from_le_bytes(it)).filter(|&added| added < u64::MAX);
                *value =
                    value.checked_add(added.ok_or(Errno::INVAL)?).filter(|&sum| sum < u64::MAX).ok_or(Errno::AGAIN)?;
                self.descriptors.notify(handle);
                Ok(8)
            }
            _ => Err(Errno::INVAL),
        }
    }

    pub fn seek(&mut self, handle: Handle, distance: i64, whence: Whence) -> Result<u64> {
        let open = Self::usable(self.descriptors.get_mut(handle)?, Mode::empty(), Some(0))?;
        let from = match (&open.object, whence) {
            (Object::Device(_), _) => return Ok(0),
            (_, Whence::Start) => 0,
            (_, Whence::Current) => open.offset,
            (_, Whence::End) => self.status(Target::Open(handle))?.size,
        };
        let offset = from.checked_add_signed(distance).filter(|&offset| offset as i64 >= 0).ok_or(Errno::INVAL)?;
        self.descriptors.get_mut(handle)?.offset = offset;
        Ok(offset)
    }

    pub fn truncate(&mut self, handle: Handle, size: u64) -> Result<()> {
        let (file, node) = self.file(handle)?;
        self.once(|_, _| rustix::fs::ftruncate(&*file, size)).inspect(|()| self.note_write(node))
    }

    /// Makes it at least so long.
    pub fn extend(&mut self, handle: Handle, size: u64) -> Result<()> {
        if self.status(Target::Open(handle))?.size < size { self.truncate(handle, size) } else { Ok(()) }
    }

    pub fn sync(&mut self, handle: Handle) -> Result<()> {
        match self.descriptors.get(handle)?.object.clone() {
            Object::File { file, owner: Owner::User, .. } => self.once(|_, _| file.sync_all().map_err(errno)),
            Object::File { .. } | Object::Bytes(_) | Object::Path { .. } => Ok(()),
            _ => Err(Errno::INVAL),
        }
    }

    /// Changes whether it appends and whether it blocks.
    pub fn set_mode(&mut self, handle: Handle, wanted: Mode) -> Result<()> {
        let mode = &mut self.descriptors.get_mut(handle)?.mode;
        let access = Mode::READ | Mode::WRITE;
        let old = std::mem::replace(mode, *mode & access | wanted & !access);
        match self.file(handle) {
            Ok((file, _)) if (old ^ wanted).contains(Mode::APPEND) => {
                let flags = if wanted.contains(Mode::APPEND) { OFlags::APPEND } else { OFlags::empty() };
                self.once(|_, _| rustix::fs::fcntl_setfl(&*file, flags))
            }
            _ => Ok(()),
        }
    }

    pub fn random_bytes(&mut self, count: usize) -> Vec<u8> {
        let mut bytes = vec![0; count];
        self.random.fill_bytes(&mut bytes);
        bytes
    }

    /// The host's file, and its node.
    pub fn file(&self, handle: Handle) -> Result<(Rc<File>, (u64, u64))> {
        match &self.descriptors.get(handle)?.object {
            Object::File { file, node, .. } => Ok((file.clone(), *node)),
            _ => Err(Errno::INVAL),
        }
    }

    /// Whether it is a pipe to which more may come.
    pub(super) fn has_writer(&self, handle: Handle) -> bool {
        let Ok(&Open { object: Object::Pipe { peer, .. }, .. }) = self.descriptors.get(handle) else { return false };
        let is_shut = |peer: &Open| matches!(peer.object, Object::Pipe { connection: Some(it), .. } if it.is_shut);
        self.descriptors.get(peer).is_ok_and(|peer| !is_shut(peer))
    }

    fn usable(open: &mut Open, needed: Mode, offset: Option<u64>) -> Result<&mut Open> {
        let seeks =
            matches!(open.object, Object::File { .. } | Object::Bytes(_) | Object::Path { .. } | Object::Device(_));
        match offset {
            Some(offset) if (offset as i64) < 0 => Err(Errno::INVAL),
            Some(_) if !seeks => Err(Errno::SPIPE),
            _ if !open.mode.contains(needed) => Err(Errno::BADF),
            _ => Ok(open),
        }
    }
}
