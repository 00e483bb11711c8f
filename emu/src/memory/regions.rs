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

/// The permissions from each page number up to the next key, or `None` where nothing is mapped. Neighbours differ.
#[derive(Clone, Default, PartialEq)]
pub struct Regions(BTreeMap<u64, Option<Permissions>>);

impl Regions {
    pub fn get(&self, page: u64) -> Permissions {
        self.mapping(page).unwrap_or(Permissions::empty())
    }

    fn mapping(&self, page: u64) -> Option<Permissions> {
        *self.0.range(..=page).next_back()?.1
    }

    pub fn set(&mut self, pages: Range<u64>, mapping: Option<Permissions>) {
        if pages.is_empty() {
            return;
        }
        let (before, after) = (pages.start.checked_sub(1).and_then(|page| self.mapping(page)), self.mapping(pages.end));
        self.0.extract_if(pages.start..=pages.end, |_, _| true).for_each(drop);
        self.0.extend((mapping != before).then_some((pages.start, mapping)));
        self.0.extend((mapping != after).then_some((pages.end, after)));
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn parts(
        &self,
        Range { mut start, end }: Range<u64>,
    ) -> impl Iterator<Item = (Range<u64>, Option<Permissions>)> {
        std::iter::from_fn(move || {
            let next = self.0.range(start + 1..).next().map_or(end, |(&page, _)| page.min(end));
            (start < end).then(|| (start..next, self.mapping(start))).inspect(|_| start = next)
        })
    }

    /// The first page of the highest run of so many unmapped ones.
    pub fn find_room(&self, within: Range<u64>, pages: u64) -> Option<u64> {
        let mut end = within.end;
        for (&start, mapping) in self.0.range(..end).rev().chain([(&0, &None)]) {
            if mapping.is_none() && end.saturating_sub(start.max(within.start)) >= pages {
                return Some(end - pages);
            }
            end = start;
        }
        None
    }
}
