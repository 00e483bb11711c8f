//! The bytes of guest memory.

use std::io;

use memmap2::{MmapMut, MmapOptions};
use rustc_hash::{FxHashMap, FxHashSet};

use super::PAGE;

type Frame = [u8; PAGE as usize];

/// Low pages lie in one host mapping, so that the fast path finds a byte without waiting for the TLB.
pub struct Frames {
    flat: MmapMut,
    /// The pages of `flat` that may hold more than zeros.
    dirty: FxHashSet<u64>,
    far: FxHashMap<u64, Box<Frame>>,
}

impl Frames {
    pub fn new(flat_bytes: usize) -> io::Result<Self> {
        let flat = MmapOptions::new().len(flat_bytes).no_reserve_swap().map_anon()?;
        Ok(Self { flat, dirty: FxHashSet::default(), far: FxHashMap::default() })
    }

    /// The host address of guest address zero.
    #[inline(always)]
    pub fn origin(&mut self) -> *mut u8 {
        self.flat.as_mut_ptr()
    }

    pub fn is_flat(&self, page: u64) -> bool {
        page < self.flat.len() as u64 / PAGE
    }

    pub fn get(&self, page: u64) -> &Frame {
        let flat = self.flat.as_chunks().0.get(page as usize);
        flat.or_else(|| self.far.get(&page).map(|frame| &**frame)).unwrap_or(&[0; _])
    }

    pub fn get_mut(&mut self, page: u64) -> &mut Frame {
        match self.flat.as_chunks_mut().0.get_mut(page as usize) {
            Some(frame) => {
                self.dirty.insert(page);
                frame
            }
            None => self.far.entry(page).or_insert_with(|| Box::new([0; _])),
        }
    }

    pub fn clear(&mut self) {
        self.far.clear();
        for page in self.dirty.drain() {
            self.flat.as_chunks_mut().0[page as usize] = [0; PAGE as usize];
        }
    }
}
