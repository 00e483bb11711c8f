//! Mapped files. A file is copied in when it is mapped, and a shared mapping is kept in step with it whenever either is
//! used through a call.

use std::ops::Range;

use super::super::{Image, elf};
use super::Guest;
use crate::host::{Errno, Handle, Kind, Mode, Object, Result, Target};
use crate::{PAGE, Permissions};

const CHUNK: u64 = 1 << 20;

/// Pages that show a file.
#[derive(Clone)]
pub struct View {
    pub addresses: Range<u64>,
    pub handle: Handle,
    pub offset: u64,
    pub is_shared: bool,
    /// Whether it is shared and has ever been writable.
    pub may_differ: bool,
}

impl View {
    pub(super) fn within(&self, addresses: &Range<u64>) -> Option<Self> {
        let addresses = addresses.start.max(self.addresses.start)..addresses.end.min(self.addresses.end);
        (!addresses.is_empty()).then(|| Self {
            offset: self.offset + (addresses.start - self.addresses.start),
            addresses,
            ..*self
        })
    }

    /// The part that shows these bytes of the file.
    fn showing(&self, offsets: &Range<u64>) -> Option<Self> {
        let address = |offset: u64| self.addresses.start.saturating_add(offset.saturating_sub(self.offset));
        self.within(&(address(offsets.start)..address(offsets.end)))
    }
}

impl Guest<'_> {
    /// `None` for a device of zeros.
    pub(super) fn mappable(&mut self, fd: i32, offset: u64, size: u64, is_written: bool) -> Result<Option<Handle>> {
        let handle = self.host.descriptors.handle(fd)?;
        let (status, open) = (self.host.status(Target::Open(handle))?, self.host.descriptors.get(handle)?);
        match (status.kind, &open.object) {
            _ if !open.mode.contains(if is_written { Mode::READ | Mode::WRITE } else { Mode::READ }) => {
                Err(Errno::ACCESS)
            }
            (_, Object::Device(_)) => Ok(None),
            (Kind::File, _)
                if size.min(status.size.saturating_sub(offset)) + self.cpu.memory.resident_bytes()
                    > self.space.limit =>
            {
                Err(Errno::NOMEM)
            }
            (Kind::File, _) => Ok(Some(handle)),
            _ => Err(Errno::NODEV),
        }
    }

    pub(super) fn fill(&mut self, view: &View) {
        for address in view.addresses.clone().step_by(CHUNK as usize) {
            let (wanted, offset) =
                (CHUNK.min(view.addresses.end - address), view.offset + (address - view.addresses.start));
            let bytes = self.host.read(view.handle, wanted as usize, Some(offset)).unwrap_or_default();
            self.cpu.memory.poke(address, &bytes);
            self.written.push(address..address + bytes.len() as u64);
            if (bytes.len() as u64) < wanted || self.cpu.memory.is_full() {
                break;
            }
        }
    }

    /// Code that is mapped from an ELF file is a library, whose symbols a backtrace will want.
    pub(super) fn note_library(&mut self, view: &View, permissions: Permissions) -> Option<()> {
        let has_room = self.images.iter().map(|image| image.file.len() as u64).sum::<u64>() < self.space.limit / 4;
        let file = (has_room && permissions.contains(Permissions::EXECUTE))
            .then(|| self.host.read_whole(view.handle).ok())??;
        let segments = elf::parse(&file).ok()?.segments;
        let code = segments
            .iter()
            .find(|it| it.offset & !(PAGE - 1) == view.offset && it.permissions.contains(Permissions::EXECUTE))?;
        let bias = view.addresses.start.wrapping_sub(code.addresses.start & !(PAGE - 1));
        let name = String::from_utf8_lossy(&self.space.last_opened).into();
        self.images.retain(|image| image.bias != bias || image.bias == 0);
        self.images.push(Image { name, file, bias });
        Some(())
    }

    pub(super) fn add_view(&mut self, view: View) {
        _ = self.host.descriptors.hold(view.handle);
        self.space.views.push(view);
    }

    pub(super) fn views_within(&self, addresses: &Range<u64>) -> Vec<View> {
        self.space.views.iter().filter_map(|view| view.within(addresses)).collect()
    }

    pub(super) fn drop_views(&mut self, pages: &Range<u64>) {
        for view in self.space.views.extract_if(.., |view| view.within(pages).is_some()).collect::<Vec<_>>() {
            [0..pages.start, pages.end..u64::MAX]
                .iter()
                .filter_map(|side| view.within(side))
                .for_each(|rest| self.add_view(rest));
            self.host.descriptors.release(view.handle);
        }
    }

    /// Brings files up to date with the shared mappings among `addresses`.
    pub fn write_back(&mut self, addresses: Range<u64>) {
        self.views_within(&addresses).iter().filter(|view| view.may_differ).for_each(|view| _ = self.save(view));
    }

    fn save(&mut self, view: &View) -> Result<()> {
        for address in view.addresses.clone().step_by(CHUNK as usize) {
            let (wanted, offset) =
                (CHUNK.min(view.addresses.end - address), view.offset + (address - view.addresses.start));
            let old = self.host.read(view.handle, wanted as usize, Some(offset))?;
            let new = self.cpu.memory.bytes(address, old.len());
            match new == old {
                true if old.is_empty() => break,
                true => {}
                false => _ = self.host.write(view.handle, &new, Some(offset))?,
            }
        }
        Ok(())
    }

    /// The shared views of the same file, where they show these bytes.
    fn views_showing(&self, handle: Handle, offsets: Range<u64>) -> Vec<View> {
        let node = |handle| self.host.file(handle).ok().map(|(_, node)| node);
        let views = self
            .space
            .views
            .iter()
            .filter(|view| view.is_shared && node(view.handle).is_some_and(|it| Some(it) == node(handle)));
        views.filter_map(|view| view.showing(&offsets)).collect()
    }

    pub(super) fn before_file_read(&mut self, handle: Handle, offset: Option<u64>, size: u64) {
        let start = offset.unwrap_or_else(|| self.host.descriptors.get(handle).map_or(0, |open| open.offset));
        let views = self.views_showing(handle, start..start.saturating_add(size));
        views.iter().filter(|view| view.may_differ).for_each(|view| _ = self.save(view));
    }

    pub(super) fn after_file_write(&mut self, handle: Handle, offset: Option<u64>, size: u64) {
        let start = offset
            .unwrap_or_else(|| self.host.descriptors.get(handle).map_or(0, |open| open.offset.saturating_sub(size)));
        self.views_showing(handle, start..start.saturating_add(size)).iter().for_each(|view| self.fill(view));
    }
}
