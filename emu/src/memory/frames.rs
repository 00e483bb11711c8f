//! The bytes of guest memory.

use std::io;

use rustc_hash::{FxHashMap, FxHashSet};

use super::PAGE;
use super::flat::Flat;

type Frame = [u8; PAGE as usize];

pub struct Frames {
    pub flat: Flat,
    /// The pages of `flat` that may hold more than zeros.
    dirty: FxHashSet<u64>,
    far: FxHashMap<u64, Box<Frame>>,
}

impl Frames {
    pub fn new(flat_bytes: usize) -> io::Result<Self> {
        Ok(Self { flat: Flat::new(flat_bytes)?, dirty: FxHashSet::default(), far: FxHashMap::default() })
    }

    #[inline]
    pub fn get(&self, page: u64) -> &Frame {
        let flat = self.flat.pages().get(page as usize);
        flat.or_else(|| self.far.get(&page).map(|frame| &**frame)).unwrap_or(&[0; _])
    }

    pub fn get_mut(&mut self, page: u64) -> &mut Frame {
        match self.flat.pages_mut().get_mut(page as usize) {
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
            self.flat.pages_mut()[page as usize] = [0; PAGE as usize];
        }
    }
}
