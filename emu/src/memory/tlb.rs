//! The pages that the fast path may touch without asking.

use super::PAGE;

const ENTRIES: usize = 4096;
const EMPTY: u64 = u64::MAX;

/// A direct-mapped set of page numbers.
#[repr(C)]
pub struct Tlb {
    pages: [u64; ENTRIES],
    /// The entries in use, so that clearing costs no more than filling did.
    used: Vec<usize>,
}

impl Tlb {
    pub fn new() -> Self {
        Self { pages: [EMPTY; ENTRIES], used: Vec::new() }
    }

    /// The first byte picks the entry and the last must match it, so an access that crosses pages always misses.
    #[inline(always)]
    pub fn hits(&self, address: u64, size: usize) -> bool {
        self.pages[(address / PAGE) as usize % ENTRIES] == address.wrapping_add(size as u64 - 1) / PAGE
    }

    pub fn insert(&mut self, page: u64) {
        let entry = page as usize % ENTRIES;
        if std::mem::replace(&mut self.pages[entry], page) == EMPTY {
            self.used.push(entry);
        }
    }

    pub fn clear(&mut self) {
        for entry in self.used.drain(..) {
            self.pages[entry] = EMPTY;
        }
    }
}
