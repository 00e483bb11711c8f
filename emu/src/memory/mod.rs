//! Paged guest memory with permissions.

mod flat;
mod frames;
mod regions;
mod snapshot;
mod watch;

use std::io;
use std::ops::Range;

use bytemuck::Pod;
use rustc_hash::FxHashMap;

use flat::Tlb;
use frames::Frames;
pub use regions::Permissions;
use regions::Regions;
pub use snapshot::Snapshot;
use watch::Watch;

pub const PAGE: u64 = 4096;

/// An access that the page of `address` does not allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    pub address: u64,
}

pub struct Memory {
    /// Its writable TLB holds only dirty pages without predecoded code, so a fast store has nothing to record.
    frames: Frames,
    regions: Regions,
    /// For each page, the span of it that was predecoded.
    predecoded: FxHashMap<u64, Range<usize>>,
    code_changed: bool,
    limit: u64,
    watch: Watch,
}

impl Memory {
    /// Empty memory. Addresses below `flat_bytes` are fast; the host only reserves them.
    pub(crate) fn new(flat_bytes: usize) -> io::Result<Self> {
        Ok(Self {
            frames: Frames::new(flat_bytes)?,
            regions: Regions::default(),
            predecoded: FxHashMap::default(),
            code_changed: false,
            limit: u64::MAX,
            watch: Watch::default(),
        })
    }

    /// Sets the permissions of every page that `addresses` touches. Its bytes stay.
    pub fn map(&mut self, addresses: Range<u64>, permissions: Permissions) {
        self.regions.set(pages(&addresses), Some(permissions));
        self.forget_pages(pages(&addresses));
    }

    pub fn unmap(&mut self, addresses: Range<u64>) {
        self.regions.set(pages(&addresses), None);
        self.zero(addresses);
    }

    /// Zeroes every page that `addresses` touches, which then costs nothing.
    pub(crate) fn zero(&mut self, addresses: Range<u64>) {
        self.frames.release(pages(&addresses));
        self.forget_pages(pages(&addresses));
    }

    /// Moves the bytes of whole pages to `target`, and leaves zeros.
    pub(crate) fn relocate(&mut self, addresses: Range<u64>, target: u64) {
        for page in self.frames.resident_in(pages(&addresses)) {
            let (address, frame) = (page * PAGE, *self.frames.get(page));
            self.poke(address - addresses.start + target, &frame);
        }
        self.zero(addresses);
    }

    /// `addresses` in parts, each with its permissions if it is mapped.
    pub fn regions(&self, addresses: Range<u64>) -> impl Iterator<Item = (Range<u64>, Option<Permissions>)> {
        self.regions
            .parts(pages(&addresses))
            .map(|(pages, each)| (pages.start * PAGE..pages.end.saturating_mul(PAGE), each))
    }

    pub(crate) fn region_count(&self) -> usize {
        self.regions.count()
    }

    /// The highest address at which so many unmapped bytes lie `within`.
    pub(crate) fn find_room(&self, within: Range<u64>, bytes: u64) -> Option<u64> {
        Some(self.regions.find_room(pages(&within), bytes.div_ceil(PAGE))? * PAGE)
    }

    /// The bytes in the pages that have been written.
    pub fn resident_bytes(&self) -> u64 {
        self.frames.resident_pages() * PAGE
    }

    /// A guest's store faults if it needs a new page while so many bytes are resident.
    pub(crate) fn limit_to(&mut self, bytes: u64) {
        self.limit = bytes;
    }

    pub(crate) fn is_full(&self) -> bool {
        self.resident_bytes() >= self.limit
    }

    fn forget_pages(&mut self, pages: Range<u64>) {
        self.code_changed |= if pages.end - pages.start < self.predecoded.len() as u64 {
            pages.clone().any(|page| self.predecoded.contains_key(&page))
        } else {
            self.predecoded.keys().any(|page| pages.contains(page))
        };
        self.frames.flat.evict_pages(pages);
    }

    /// Unmaps and zeroes everything.
    pub fn clear(&mut self) {
        self.regions = Regions::default();
        self.frames.clear();
        self.frames.flat.evict_all();
        self.code_changed = true;
    }

    /// Makes a large working set in `addresses` faster. The host may then provide all of it, however little is used.
    pub(crate) fn prefer_huge_pages(&self, addresses: Range<u64>) {
        self.frames.flat.prefer_huge_pages(addresses.start as usize..addresses.end as usize);
    }

    pub fn permissions(&self, address: u64) -> Permissions {
        self.regions.get(address / PAGE)
    }

    pub fn check(&self, address: u64, size: usize, needed: Permissions) -> Result<(), Fault> {
        let refused = pieces(address, size).find(|piece| !self.regions.get(piece.page).contains(needed));
        refused.map_or(Ok(()), |piece| Err(Fault { address: address.wrapping_add(piece.part.start as u64) }))
    }

    /// Reads whatever the permissions are.
    pub fn peek(&self, address: u64, bytes: &mut [u8]) {
        for Piece { page, span, part } in pieces(address, bytes.len()) {
            bytes[part].copy_from_slice(&self.frames.get(page)[span]);
        }
    }

    /// As [`Self::peek`], into a new vector.
    pub fn bytes(&self, address: u64, size: usize) -> Vec<u8> {
        let mut bytes = vec![0; size];
        self.peek(address, &mut bytes);
        bytes
    }

    /// Writes whatever the permissions are.
    pub fn poke(&mut self, address: u64, bytes: &[u8]) {
        for Piece { page, span, part } in pieces(address, bytes.len()) {
            let code = self.predecoded.get(&page);
            self.code_changed |= code.is_some_and(|code| code.start < span.end && span.start < code.end);
            self.frames.get_mut(page)[span].copy_from_slice(&bytes[part]);
        }
    }

    /// Reads as the guest does.
    #[inline]
    pub fn load<T: Pod>(&mut self, address: u64) -> Result<T, Fault> {
        self.load_cached(address).map_or_else(|| self.load_and_cache(address), Ok)
    }

    /// Writes as the guest does: everything or nothing.
    #[inline]
    pub fn store<T: Pod>(&mut self, address: u64, value: T) -> Result<(), Fault> {
        self.store_cached(address, value).map_or_else(|| self.store_bytes(address, bytemuck::bytes_of(&value)), Ok)
    }

    #[inline(always)]
    pub(crate) fn load_cached<T: Pod>(&mut self, address: u64) -> Option<T> {
        self.frames.flat.load(address)
    }

    #[inline(always)]
    pub(crate) fn store_cached<T: Pod>(&mut self, address: u64, value: T) -> Option<()> {
        self.frames.flat.store(address, value)
    }

    /// Replaces a `T` with what `change` makes of it.
    #[inline(always)]
    pub(crate) fn update_cached<T: Pod>(&mut self, address: u64, change: impl FnOnce(T) -> T) -> Option<()> {
        self.frames.flat.update(address, change)
    }

    fn load_and_cache<T: Pod>(&mut self, address: u64) -> Result<T, Fault> {
        let mut value = T::zeroed();
        self.load_bytes(address, bytemuck::bytes_of_mut(&mut value)).map(|()| value)
    }

    /// As [`Self::load`], for any size.
    pub fn load_bytes(&mut self, address: u64, bytes: &mut [u8]) -> Result<(), Fault> {
        self.check(address, bytes.len(), Permissions::READ)?;
        self.peek(address, bytes);
        if !bytes.is_empty() && !self.watch.sees(address, bytes.len(), Permissions::READ) {
            self.frames.flat.admit(Tlb::Readable, address / PAGE);
        }
        Ok(())
    }

    /// As [`Self::store`], for any size.
    pub fn store_bytes(&mut self, address: u64, bytes: &[u8]) -> Result<(), Fault> {
        self.check(address, bytes.len(), Permissions::WRITE)?;
        if self.is_full() && pieces(address, bytes.len()).any(|piece| !self.frames.is_resident(piece.page)) {
            return Err(Fault { address });
        }
        self.poke(address, bytes);
        let page = address / PAGE;
        if !bytes.is_empty()
            && !self.watch.sees(address, bytes.len(), Permissions::WRITE)
            && !self.predecoded.contains_key(&page)
        {
            self.frames.flat.admit(Tlb::Writable, page);
        }
        Ok(())
    }

    /// The executable bytes from `address` to the end of its page.
    pub(crate) fn code(&self, address: u64) -> &[u8] {
        let executable = self.permissions(address).contains(Permissions::EXECUTE);
        if executable { &self.frames.get(address / PAGE)[(address % PAGE) as usize..] } else { &[] }
    }

    /// From now on, a write to these bytes makes [`Self::code_changed`] true.
    pub(crate) fn watch_code(&mut self, address: u64, size: usize) {
        for Piece { page, span, .. } in pieces(address, size) {
            let code = self.predecoded.entry(page).or_insert(span.clone());
            *code = code.start.min(span.start)..code.end.max(span.end);
            self.frames.flat.evict(Tlb::Writable, page);
        }
    }

    #[inline]
    pub(crate) fn code_changed(&self) -> bool {
        self.code_changed
    }

    pub(crate) fn unwatch_code(&mut self) {
        self.predecoded.clear();
        self.code_changed = false;
    }
}

fn pages(addresses: &Range<u64>) -> Range<u64> {
    addresses.start / PAGE..addresses.end.div_ceil(PAGE)
}

/// The share of an access that falls in one page.
struct Piece {
    page: u64,
    /// Within the page.
    span: Range<usize>,
    /// Within the access.
    part: Range<usize>,
}

#[inline]
fn pieces(address: u64, size: usize) -> impl Iterator<Item = Piece> {
    let mut done = 0;
    std::iter::from_fn(move || {
        let at = address.wrapping_add(done as u64);
        let start = (at % PAGE) as usize;
        let length = (size - done).min(PAGE as usize - start);
        done += length;
        (length > 0).then(|| Piece { page: at / PAGE, span: start..start + length, part: done - length..done })
    })
}
