//! The bytes of guest memory.

use std::io;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::PAGE;
use super::flat::Flat;
use super::snapshot::Changes;

pub type Frame = [u8; PAGE as usize];

pub struct Frames {
    pub flat: Flat,
    /// The pages that may hold more than zeros.
    resident: FxHashSet<u64>,
    far: FxHashMap<u64, Box<Frame>>,
    /// Kept from the first snapshot on.
    pub changes: Option<Changes>,
}

impl Frames {
    pub fn new(flat_bytes: usize) -> io::Result<Self> {
        Ok(Self { flat: Flat::new(flat_bytes)?, resident: <_>::default(), far: <_>::default(), changes: None })
    }

    #[inline]
    pub fn get(&self, page: u64) -> &Frame {
        let flat = self.flat.pages().get(page as usize);
        flat.or_else(|| self.far.get(&page).map(|frame| &**frame)).unwrap_or(&[0; _])
    }

    pub fn get_mut(&mut self, page: u64) -> &mut Frame {
        self.resident.insert(page);
        if let Some(changes) = &mut self.changes {
            changes.pages.insert(page);
        }
        match self.flat.pages_mut().get_mut(page as usize) {
            Some(frame) => frame,
            None => self.far.entry(page).or_insert_with(|| Box::new([0; _])),
        }
    }

    pub fn is_resident(&self, page: u64) -> bool {
        self.resident.contains(&page)
    }

    pub fn resident_pages(&self) -> u64 {
        self.resident.len() as u64
    }

    /// In order, at the cost of the fewer of `pages` and the resident ones.
    pub fn resident_in(&self, pages: Range<u64>) -> Vec<u64> {
        if pages.end - pages.start < self.resident_pages() {
            return pages.filter(|&page| self.is_resident(page)).collect();
        }
        let mut found: Vec<_> = self.resident.iter().copied().filter(|page| pages.contains(page)).collect();
        found.sort_unstable();
        found
    }

    pub fn release(&mut self, pages: Range<u64>) {
        let mut pages = self.resident_in(pages);
        if let Some(changes) = &mut self.changes {
            changes.pages.extend(&pages);
        }
        pages.retain(|page| self.resident.remove(page) && self.far.remove(page).is_none());
        for run in pages.chunk_by(|page, next| page + 1 == *next) {
            self.flat.release(run[0] as usize..run[0] as usize + run.len());
        }
    }

    pub fn clear(&mut self) {
        self.far.clear();
        self.changes = None;
        for page in self.resident.drain() {
            if let Some(frame) = self.flat.pages_mut().get_mut(page as usize) {
                *frame = [0; _];
            }
        }
    }
}
