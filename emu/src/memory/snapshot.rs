//! Copies of memory that share the pages in which they agree.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::flat::Tlb;
use super::frames::Frame;
use super::regions::Regions;
use super::{Memory, PAGE};

/// The pages in a chunk.
const CHUNK: u64 = 64;

/// Each page and chunk holds one, so that their number can be read off its count.
type Token = Arc<()>;

struct Page(Frame, #[expect(dead_code, reason = "it is only counted")] Token);

#[derive(Clone)]
struct Chunk([Option<Arc<Page>>; CHUNK as usize], #[expect(dead_code, reason = "it is only counted")] Token);

type Chunks = BTreeMap<u64, Arc<Chunk>>;

#[derive(Clone)]
pub struct Snapshot {
    chunks: Chunks,
    regions: Regions,
}

/// How memory differs from the snapshot that was last taken or restored.
#[derive(Default)]
pub struct Changes {
    /// No other page is in the writable TLB.
    pub pages: FxHashSet<u64>,
    base: Chunks,
    page_token: Token,
    chunk_token: Token,
}

impl Memory {
    /// Its cost follows the pages that have been written since the last snapshot or restoration.
    pub fn snapshot(&mut self) -> Snapshot {
        let mut changes = self.take_changes();
        for page in changes.pages.drain() {
            self.frames.flat.evict(Tlb::Writable, page);
            let empty = || Arc::new(Chunk([const { None }; _], changes.chunk_token.clone()));
            let chunk = Arc::make_mut(changes.base.entry(page / CHUNK).or_insert_with(empty));
            let copy = || Arc::new(Page(*self.frames.get(page), changes.page_token.clone()));
            chunk.0[(page % CHUNK) as usize] = self.frames.is_resident(page).then(copy);
        }
        Snapshot { chunks: self.frames.changes.insert(changes).base.clone(), regions: self.regions.clone() }
    }

    /// Its cost follows the pages that differ. Predecoded code that is still right is kept.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        let mut changes = self.take_changes();
        let (old, new) = (&changes.base, &snapshot.chunks);
        for &chunk in old.keys().chain(new.keys().filter(|chunk| !old.contains_key(chunk))) {
            if old.get(&chunk).map(Arc::as_ptr) != new.get(&chunk).map(Arc::as_ptr) {
                let differs = |&page: &u64| find(old, page).map(Arc::as_ptr) != find(new, page).map(Arc::as_ptr);
                changes.pages.extend((chunk * CHUNK..(chunk + 1) * CHUNK).filter(differs));
            }
        }
        for page in changes.pages.drain() {
            let saved = find(new, page).map(|page| &page.0);
            if let Some(code) = self.predecoded.get(&page).cloned() {
                self.code_changed |= saved.is_none_or(|saved| saved[code.clone()] != self.frames.get(page)[code]);
            }
            self.frames.flat.evict(Tlb::Writable, page);
            match saved {
                Some(saved) => *self.frames.get_mut(page) = *saved,
                None => self.frames.release(page..page + 1),
            }
        }
        if self.regions != snapshot.regions {
            self.code_changed |= self.predecoded.keys().any(|&it| self.regions.get(it) != snapshot.regions.get(it));
            self.regions.clone_from(&snapshot.regions);
            self.frames.flat.evict_all();
        }
        self.frames.changes = Some(Changes { base: new.clone(), ..changes });
    }

    /// What the snapshots of this memory that still exist hold together.
    pub fn snapshot_bytes(&self) -> u64 {
        let bytes = |token: &Token, each: usize| ((Arc::strong_count(token) - 1) * each) as u64;
        let held = |it: &Changes| bytes(&it.page_token, size_of::<Page>()) + bytes(&it.chunk_token, size_of::<Chunk>());
        self.frames.changes.as_ref().map_or(0, held)
    }

    fn take_changes(&mut self) -> Changes {
        self.frames.changes.take().unwrap_or_else(|| Changes {
            pages: self.frames.resident_in(0..u64::MAX / PAGE + 1).into_iter().collect(),
            ..Changes::default()
        })
    }
}

fn find(chunks: &Chunks, page: u64) -> Option<&Arc<Page>> {
    chunks.get(&(page / CHUNK))?.0[(page % CHUNK) as usize].as_ref()
}
