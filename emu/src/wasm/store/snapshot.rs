//! All of a store's state at one moment, with the call in progress.

use std::sync::Arc;

use super::{Saved, Store};
use crate::wasm::Stop;
use crate::wasm::dispatch::{Cell, Link, Registers, SLOT, Slot};

const CHUNK: usize = 16 << 10;
/// No function has more parameters or results.
const MAX_VALUES: usize = 1000;

/// Snapshots share the chunks that have not changed. Stores keep no record, so those are found by comparing.
struct Chunk {
    bytes: [u8; CHUNK],
    _token: Arc<()>,
}

/// `None` is a chunk of zeros.
type Chunks = Arc<[Option<Arc<Chunk>>]>;

#[derive(Default)]
pub struct Sharing {
    /// Each chunk and each snapshot holds a clone. It counts them, and tells whose they are.
    token: Arc<()>,
    /// For each memory and then the stack, what it held at the last snapshot or return.
    latest: Vec<Chunks>,
}

pub struct Snapshot {
    token: Arc<()>,
    saved: Saved,
    contents: Vec<Chunks>,
    entry: [Cell; 2],
    registers: Registers,
    instance: u32,
    bridges: Vec<(Link, u32)>,
    spent: i64,
    end: Option<Stop>,
    is_at_mark: bool,
}

impl Store {
    /// It takes the time to read all memory, and the space of what has changed.
    pub fn snapshot(&mut self) -> Snapshot {
        let thread = &self.thread;
        let frame = self.code_at(thread.registers.cell).map(|(code, _)| self.callees[code.function as usize].frame);
        let height = thread.position_of(thread.registers.frame) * SLOT as usize;
        let height = height + frame.map_or(MAX_VALUES * size_of::<Slot>(), |frame| frame as usize);
        let stack: &[u8] = bytemuck::cast_slice(thread.slots());
        let areas = self.memories.iter().map(|memory| memory.bytes());
        let areas = areas.chain([&stack[..height.next_multiple_of(CHUNK).min(stack.len())]]);
        let contents: Vec<_> = areas.enumerate().map(|(area, bytes)| self.sharing.cut(area, bytes)).collect();
        self.sharing.latest.clone_from(&contents);
        Snapshot {
            token: self.sharing.token.clone(),
            saved: self.to_saved(),
            contents,
            entry: *thread.entry,
            registers: thread.registers,
            instance: thread.instance,
            bridges: thread.bridges.clone(),
            spent: thread.spent,
            end: thread.end,
            is_at_mark: thread.is_at_mark,
        }
    }

    /// Goes back or forth to `snapshot`.
    ///
    /// # Panics
    /// If it is another store's, whose code and stack it points into.
    pub fn revert(&mut self, snapshot: &Snapshot) {
        assert!(Arc::ptr_eq(&snapshot.token, &self.sharing.token));
        let (stack, memories) = snapshot.contents.split_last().expect("it has a stack");
        for ((memory, chunks), &pages) in self.memories.iter_mut().zip(memories).zip(&snapshot.saved.pages) {
            // What it has grown by since must be zero again.
            memory.resize(pages.max(memory.ty().limits.min));
            for (at, bytes) in memory.bytes_mut().as_chunks_mut().0.iter_mut().enumerate() {
                // A page that is only read costs the host nothing.
                if bytes != content(chunks, at) {
                    *bytes = *content(chunks, at);
                }
            }
        }
        self.return_to(&snapshot.saved);
        self.sharing.latest.clone_from(&snapshot.contents);
        let thread = &mut self.thread;
        let slots = (0..stack.len()).flat_map(|at| content(stack, at).as_chunks().0);
        thread.write(0, slots.map(|&bytes| Slot::from_ne_bytes(bytes)));
        (*thread.entry, thread.registers, thread.instance) = (snapshot.entry, snapshot.registers, snapshot.instance);
        (thread.spent, thread.end, thread.is_at_mark) = (snapshot.spent, snapshot.end, snapshot.is_at_mark);
        thread.bridges.clone_from(&snapshot.bridges);
    }

    /// About the memory that all its snapshots hold.
    pub fn snapshot_bytes(&self) -> usize {
        Arc::strong_count(&self.sharing.token) * CHUNK
    }
}

impl Sharing {
    fn cut(&self, area: usize, bytes: &[u8]) -> Chunks {
        let latest = self.latest.get(area).map_or(&[][..], |chunks| chunks);
        let chunk = |(at, bytes): (usize, &[u8; CHUNK])| match bytes == content(latest, at) {
            true => latest.get(at).cloned().flatten(),
            false => Some(Arc::new(Chunk { bytes: *bytes, _token: self.token.clone() })),
        };
        bytes.as_chunks().0.iter().enumerate().map(chunk).collect()
    }
}

fn content(chunks: &[Option<Arc<Chunk>>], at: usize) -> &[u8; CHUNK] {
    chunks.get(at).and_then(Option::as_deref).map_or(&[0; CHUNK], |chunk| &chunk.bytes)
}
