//! The address space. See mmap(2) and its family.

use std::fmt::Write;
use std::ops::Range;
use std::rc::Rc;

use super::super::elf::ADDRESS_LIMIT;
use super::super::kernel::Kernel;
use super::views::View;
use super::{Guest, calls, done, require};
use crate::host::{Errno, Mode, Result};
use crate::{PAGE, Permissions};

const SHARED: u32 = 1;
const FIXED: u32 = 0x10;
const ANONYMOUS: u32 = 0x20;
const FIXED_NO_REPLACE: u32 = 0x10_0000;

/// Nothing is mapped below this, so a null pointer faults.
const FLOOR: u64 = 0x1_0000;
/// Mappings go down from here. One that does not fit goes down from the next.
const CEILINGS: [u64; 3] = [1 << 36, 1 << 42, ADDRESS_LIMIT];
const MAX_REGIONS: usize = 2 * 65_530;

calls! { g;
    brk(end: Hex) => done(g.move_break(end));
    mmap(hint: Hex, size: Size, protection: Flags, flags: Flags, fd: Int, offset: Hex) =>
        g.map(hint, size, protection, flags, fd, offset);
    munmap(start: Hex, size: Size) => require(size > 0).and(pages_at(start, size)).map(|pages| g.unmap(pages));
    mprotect(start: Hex, size: Size, protection: Flags) => g.protect(start, size, protection);
    mremap(start: Hex, old: Size, new: Size, flags: Flags, target: Hex) =>
        g.remap(pages_at(start, old)?, new, flags, target);
    madvise(start: Hex, size: Size, advice: Int) => g.advise(start, size, advice);
    msync(start: Hex, size: Size, _: Flags) => g.mapped(start, size).map(|pages| g.write_back(pages));
    mincore(start: Hex, size: Size, out: Hex) => {
        let pages = g.mapped(start, size)?;
        (0..(pages.end - pages.start) / PAGE).try_for_each(|page| g.store(out.wrapping_add(page), &[1]))
    };
    mlock | mlock2 | munlock(start: Hex, size: Size) =>
        g.mapped(start & !(PAGE - 1), size.saturating_add(start % PAGE)).map(drop);
    mlockall | munlockall() => done(0);
}

#[derive(Clone)]
pub struct Space {
    /// The most bytes that may be resident.
    pub limit: u64,
    /// Up to the break.
    pub heap: Range<u64>,
    pub stack: Range<u64>,
    pub ceiling: u64,
    /// It names the library that is mapped next.
    pub last_opened: Rc<[u8]>,
    pub(super) views: Vec<View>,
}

impl Space {
    pub fn new(limit: u64) -> Self {
        Self { limit, heap: 0..0, stack: 0..0, ceiling: CEILINGS[0], last_opened: Rc::default(), views: Vec::new() }
    }
}

fn pages_at(start: u64, size: u64) -> Result<Range<u64>> {
    let end = start.checked_add(size).filter(|&end| end <= ADDRESS_LIMIT && start.is_multiple_of(PAGE));
    Ok(start..end.ok_or(Errno::INVAL)?.next_multiple_of(PAGE))
}

/// As on most processors, what can be written or run can be read.
fn permissions_of(protection: u32) -> Permissions {
    let permissions = Permissions::from_bits_truncate(protection as u8);
    if permissions.is_empty() { permissions } else { permissions | Permissions::READ }
}

impl Guest<'_> {
    pub fn find_room(&self, size: u64) -> Option<u64> {
        let ranges = [FLOOR..self.space.ceiling, CEILINGS[0]..CEILINGS[1], CEILINGS[1]..CEILINGS[2]];
        ranges.into_iter().find_map(|within| self.cpu.memory.find_room(within, size))
    }

    fn is_free(&self, pages: &Range<u64>) -> bool {
        self.cpu.memory.regions(pages.clone()).all(|(_, permissions)| permissions.is_none())
    }

    fn mapped(&self, start: u64, size: u64) -> Result<Range<u64>> {
        let pages = require(start.is_multiple_of(PAGE)).and(pages_at(start, size).or(Err(Errno::NOMEM)))?;
        let is_mapped = self.cpu.memory.regions(pages.clone()).all(|(_, permissions)| permissions.is_some());
        if is_mapped { Ok(pages) } else { Err(Errno::NOMEM) }
    }

    fn has_spare_regions(&self) -> Result<()> {
        if self.cpu.memory.region_count() + self.space.views.len() < MAX_REGIONS { Ok(()) } else { Err(Errno::NOMEM) }
    }

    fn move_break(&mut self, wanted: u64) -> u64 {
        let heap = self.space.heap.clone();
        if heap.start != 0 && (heap.start..ADDRESS_LIMIT).contains(&wanted) {
            let [old, new] = [heap.end, wanted].map(|end| end.next_multiple_of(PAGE));
            if new <= old {
                self.unmap(new..old);
            } else if self.is_free(&(old..new + PAGE)) {
                self.cpu.memory.map(old..new, Permissions::READ | Permissions::WRITE);
            } else {
                return heap.end;
            }
            self.space.heap.end = wanted;
        }
        self.space.heap.end
    }

    fn map(&mut self, hint: u64, size: u64, protection: u32, flags: u32, fd: i32, offset: u64) -> Result<u64> {
        require(size > 0 && flags & 3 != 0 && offset.is_multiple_of(PAGE) && offset < 1 << 62)?;
        self.has_spare_regions()?;
        let (permissions, is_shared) = (permissions_of(protection), flags & SHARED != 0);
        let may_differ = is_shared && permissions.contains(Permissions::WRITE);
        let file = if flags & ANONYMOUS == 0 { self.mappable(fd, offset, size, may_differ)? } else { None };
        let pages = if flags & (FIXED | FIXED_NO_REPLACE) == 0 {
            let hinted = pages_at(hint & !(PAGE - 1), size).ok();
            let hinted = hinted.filter(|it| it.start >= FLOOR && it.end <= self.space.ceiling && self.is_free(it));
            hinted.or_else(|| pages_at(self.find_room(size)?, size).ok()).ok_or(Errno::NOMEM)?
        } else if hint < FLOOR {
            return Err(Errno::PERM);
        } else {
            require(hint.is_multiple_of(PAGE)).and(pages_at(hint, size).or(Err(Errno::NOMEM)))?
        };
        if flags & FIXED_NO_REPLACE != 0 && !self.is_free(&pages) {
            return Err(Errno::EXIST);
        }
        self.unmap(pages.clone());
        self.cpu.memory.map(pages.clone(), permissions);
        if let Some(handle) = file {
            let view = View { addresses: pages.clone(), handle, offset, is_shared, may_differ };
            self.before_file_read(handle, Some(offset), size);
            self.fill(&view);
            self.note_library(&view, permissions);
            self.add_view(view);
        }
        Ok(pages.start)
    }

    fn unmap(&mut self, pages: Range<u64>) {
        self.write_back(pages.clone());
        self.drop_views(&pages);
        self.cpu.memory.unmap(pages);
    }

    fn protect(&mut self, start: u64, size: u64, protection: u32) -> Result<()> {
        let (pages, permissions) =
            (self.has_spare_regions().and(self.mapped(start, size))?, permissions_of(protection));
        let Kernel { space, host, .. } = &mut *self.kernel;
        let is_affected = |view: &&mut View| {
            view.is_shared && permissions.contains(Permissions::WRITE) && view.within(&pages).is_some()
        };
        for view in space.views.iter_mut().filter(is_affected) {
            view.may_differ = host.descriptors.get(view.handle)?.mode.contains(Mode::WRITE);
            if !view.may_differ {
                return Err(Errno::ACCESS);
            }
        }
        self.cpu.memory.map(pages, permissions);
        Ok(())
    }

    fn remap(&mut self, old: Range<u64>, size: u64, flags: u32, target: u64) -> Result<u64> {
        const MAY_MOVE: u32 = 1;
        const MOVE_THERE: u32 = 3;
        require(size > 0 && !old.is_empty() && matches!(flags, 0 | MAY_MOVE | MOVE_THERE))?;
        let permissions = match self.cpu.memory.regions(old.clone()).next() {
            Some((first, Some(permissions))) if first == old => permissions,
            _ => return Err(Errno::FAULT),
        };
        let in_place = pages_at(old.start, size).ok().filter(|new| self.is_free(&(old.end..new.end.max(old.end))));
        let new = match (flags, in_place) {
            (MOVE_THERE, _) => pages_at(target, size)
                .ok()
                .filter(|it| it.start >= FLOOR && (it.end <= old.start || old.end <= it.start))
                .ok_or(Errno::INVAL)?,
            (_, Some(new)) => new,
            (MAY_MOVE, None) => pages_at(self.find_room(size).ok_or(Errno::NOMEM)?, size)?,
            _ => return Err(Errno::NOMEM),
        };
        let kept = old.start..old.end.min(old.start + (new.end - new.start));
        self.unmap(kept.end..old.end);
        if new.start != old.start {
            self.unmap(new.clone());
            for view in self.views_within(&kept) {
                let moved = |address| address - old.start + new.start;
                self.add_view(View { addresses: moved(view.addresses.start)..moved(view.addresses.end), ..view });
            }
            self.drop_views(&kept);
            self.cpu.memory.relocate(kept.clone(), new.start);
            self.cpu.memory.unmap(kept.clone());
        }
        self.cpu.memory.map(new.clone(), permissions);
        let added = new.start + (kept.end - kept.start)..new.end;
        if let Some(last) = self.views_within(&(added.start - PAGE..added.start)).pop().filter(|_| !added.is_empty()) {
            let view = View { addresses: added, offset: last.offset + PAGE, ..last };
            self.fill(&view);
            self.add_view(view);
        }
        Ok(new.start)
    }

    fn advise(&mut self, start: u64, size: u64, advice: i32) -> Result<()> {
        const DONT_NEED: i32 = 4;
        const FREE: i32 = 8;
        let pages = require(matches!(advice, 0..=4 | 8..=25)).and(self.mapped(start, size))?;
        if matches!(advice, DONT_NEED | FREE) {
            self.write_back(pages.clone());
            self.cpu.memory.zero(pages.clone());
            self.views_within(&pages).iter().for_each(|view| self.fill(view));
        }
        Ok(())
    }

    /// The text of `/proc/self/maps`, from which glibc learns where the first stack is.
    pub(super) fn maps(&self) -> String {
        let mut text = String::new();
        for (Range { start, end }, permissions) in self.cpu.memory.regions(0..ADDRESS_LIMIT) {
            let Some(permissions) = permissions else { continue };
            let letters = Permissions::all()
                .iter()
                .zip("rwx".chars())
                .map(|(it, letter)| if permissions.contains(it) { letter } else { '-' });
            let name = if end == self.space.stack.end { "[stack]" } else { "" };
            _ = writeln!(text, "{start:08x}-{end:08x} {}p 00000000 00:00 0 {name}", letters.collect::<String>());
        }
        text
    }
}
