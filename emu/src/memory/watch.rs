//! Watchpoints. A page that has one never enters the TLB, so all others cost nothing.

use std::ops::Range;

use super::{Memory, PAGE, Permissions};

/// Some bytes, and whether they are read or written.
type Access = (Range<u64>, Permissions);

#[derive(Default)]
pub struct Watch {
    watched: Vec<Access>,
    touches: Vec<Access>,
}

impl Watch {
    /// Notes an access, and says whether its first page is watched for the like.
    #[inline]
    pub fn sees(&mut self, address: u64, size: usize, kind: Permissions) -> bool {
        let meets = |bytes: Range<u64>| {
            self.watched.iter().any(|(it, kinds)| kinds.contains(kind) && it.start < bytes.end && bytes.start < it.end)
        };
        let (bytes, page) = (address..address.saturating_add(size as u64), address - address % PAGE);
        self.touches.extend(meets(bytes.clone()).then_some((bytes, kind)));
        meets(page..page.saturating_add(PAGE))
    }
}

impl Memory {
    /// From now on, a run stops after an instruction that makes one of these accesses, until that is forgotten.
    pub fn watch(&mut self, watched: Vec<Access>) {
        if self.watch.watched != watched {
            self.watch.watched = watched;
            self.frames.flat.evict_all();
        }
        self.forget_touches();
    }

    /// The accesses that have met a watch, by the guest or for it.
    pub fn touches(&self) -> &[Access] {
        &self.watch.touches
    }

    #[inline]
    pub fn is_touched(&self) -> bool {
        !self.watch.touches.is_empty()
    }

    pub fn forget_touches(&mut self) {
        self.watch.touches.clear();
    }
}
