//! Which pages are mapped. A region costs the same whatever its size.

use std::collections::BTreeMap;
use std::ops::Range;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Permissions: u8 {
        const READ = 1;
        const WRITE = 2;
        const EXECUTE = 4;
    }
}

/// The permissions from each page number up to the next key.
#[derive(Default)]
pub struct Regions(BTreeMap<u64, Permissions>);

impl Regions {
    pub fn get(&self, page: u64) -> Permissions {
        self.0.range(..=page).next_back().map_or(Permissions::empty(), |(_, &permissions)| permissions)
    }

    pub fn set(&mut self, pages: Range<u64>, permissions: Permissions) {
        let after = self.get(pages.end);
        self.0.extract_if(pages.clone(), |_, _| true).for_each(drop);
        self.0.extend([(pages.start, permissions), (pages.end, after)]);
    }
}
