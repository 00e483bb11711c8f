//! Low guest memory and its TLBs, in one host mapping. The fast path needs one pointer for both, and finds a byte
//! without waiting for the TLB.

use std::io;
use std::ops::Range;

use bytemuck::Pod;
use memmap2::{MmapMut, MmapOptions, UncheckedAdvice};

use super::PAGE;

/// No two pages within 4 GiB share an entry. The host provides only the parts of a TLB that are used.
const ENTRIES: usize = (1 << 32) / PAGE as usize;
/// Where guest address zero lies.
const ORIGIN: usize = 2 * ENTRIES * size_of::<u64>();

/// The pages that the fast path may touch without asking. An entry is its page's address, negated.
#[derive(Clone, Copy)]
pub enum Tlb {
    Readable,
    Writable,
}

impl Tlb {
    #[inline(always)]
    fn entry(self, address: u64) -> usize {
        self as usize * ENTRIES + (address as u32 / PAGE as u32) as usize
    }
}

pub struct Flat {
    host: MmapMut,
    /// The entries that may be in use, so that emptying the TLBs costs no more than filling them did.
    used: Vec<usize>,
}

impl Flat {
    pub fn new(bytes: usize) -> io::Result<Self> {
        let host = MmapOptions::new().len(bytes.saturating_add(ORIGIN)).no_reserve_swap().map_anon()?;
        // Huge pages would make a sparse guest cost hundreds of times what it touches.
        #[cfg(target_os = "linux")]
        let _ = host.advise(memmap2::Advice::NoHugePage);
        let mut flat = Self { host, used: vec![Tlb::Readable.entry(0), Tlb::Writable.entry(0)] };
        flat.evict_all();
        Ok(flat)
    }

    #[inline]
    pub fn pages(&self) -> &[[u8; PAGE as usize]] {
        self.host[ORIGIN..].as_chunks().0
    }

    #[inline]
    pub fn pages_mut(&mut self) -> &mut [[u8; PAGE as usize]] {
        self.host[ORIGIN..].as_chunks_mut().0
    }

    /// Asks the host to back `addresses` with huge pages. It is free to refuse.
    pub fn prefer_huge_pages(&self, addresses: Range<usize>) {
        #[cfg(target_os = "linux")]
        if addresses.end <= self.host.len() - ORIGIN {
            _ = self.host.advise_range(memmap2::Advice::HugePage, ORIGIN + addresses.start, addresses.len());
        }
    }

    /// Zeroes these pages, and gives their memory back to the host.
    pub fn release(&mut self, pages: Range<usize>) {
        let (start, length) = (ORIGIN + pages.start * PAGE as usize, pages.len() * PAGE as usize);
        // The host rounds outwards to its own pages, and only Linux promises zeros.
        let is_exact = cfg!(target_os = "linux") && rustix::param::page_size() == PAGE as usize;
        // SAFETY: nothing borrows the mapping.
        if !is_exact || unsafe { self.host.unchecked_advise_range(UncheckedAdvice::DontNeed, start, length) }.is_err() {
            self.pages_mut()[pages].fill([0; _]);
        }
    }

    /// The host's address for a `T`, if it lies wholly in a page that `tlb` holds.
    #[inline(always)]
    fn find<T>(&mut self, tlb: Tlb, address: u64) -> Option<*mut T> {
        let host = self.host.as_mut_ptr();
        // SAFETY: the mapping starts with both TLBs, and is aligned.
        let entry = unsafe { *host.cast::<u64>().add(tlb.entry(address)) };
        let hits = address.wrapping_add(entry) <= PAGE - size_of::<T>() as u64;
        hits.then(|| host.wrapping_add(ORIGIN).wrapping_add(address as usize).cast())
    }

    #[inline(always)]
    pub fn load<T: Pod>(&mut self, address: u64) -> Option<T> {
        // SAFETY: only pages of the mapping enter a TLB.
        Some(unsafe { self.find::<T>(Tlb::Readable, address)?.read_unaligned() })
    }

    #[inline(always)]
    pub fn store<T: Pod>(&mut self, address: u64, value: T) -> Option<()> {
        // SAFETY: as for `load`.
        unsafe { self.find::<T>(Tlb::Writable, address)?.write_unaligned(value) };
        Some(())
    }

    #[inline(always)]
    pub fn update<T: Pod>(&mut self, address: u64, change: impl FnOnce(T) -> T) -> Option<()> {
        let host = self.find::<T>(Tlb::Writable, address)?;
        // SAFETY: as for `load`.
        unsafe { host.write_unaligned(change(host.read_unaligned())) };
        Some(())
    }

    /// Does nothing for a page that is not flat.
    pub fn admit(&mut self, tlb: Tlb, page: u64) {
        let entry = tlb.entry(page * PAGE);
        if page < self.pages().len() as u64
            && std::mem::replace(&mut self.entries()[entry], (page * PAGE).wrapping_neg()) == vacant(entry)
        {
            self.used.push(entry);
        }
    }

    #[inline]
    pub fn evict(&mut self, tlb: Tlb, page: u64) {
        if self.find::<u8>(tlb, page * PAGE).is_some() {
            let entry = tlb.entry(page * PAGE);
            self.entries()[entry] = vacant(entry);
            // A page can come and go for ever, so the list must be emptied now and then.
            if self.used.len() > 2 * ENTRIES {
                self.evict_all();
            }
        }
    }

    pub fn evict_pages(&mut self, pages: Range<u64>) {
        if pages.end - pages.start > self.used.len() as u64 {
            return self.evict_all();
        }
        for page in pages {
            self.evict(Tlb::Readable, page);
            self.evict(Tlb::Writable, page);
        }
    }

    pub fn evict_all(&mut self) {
        while let Some(entry) = self.used.pop() {
            self.entries()[entry] = vacant(entry);
        }
    }

    #[inline]
    fn entries(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(&mut self.host[..ORIGIN])
    }
}

/// Stands for a page that belongs in another entry, and so never matches. Zero does, for all but the first.
fn vacant(entry: usize) -> u64 {
    if entry.is_multiple_of(ENTRIES) { PAGE } else { 0 }
}
