//! Which bytes each thread has been seen to read and to write, in any interleaving so far.

use std::ops::Range;

use rustc_hash::FxHashMap;

/// A bit for each thread.
pub(super) type Threads = u64;

pub(super) fn members(threads: Threads) -> impl DoubleEndedIterator<Item = u8> + Clone {
    (0..(Threads::BITS - threads.leading_zeros()) as u8).filter(move |thread| threads >> thread & 1 == 1)
}

#[derive(Clone, Debug)]
pub(super) struct Access {
    pub addresses: Range<u64>,
    pub writes: bool,
}

#[derive(Default)]
pub(super) struct Footprints {
    /// The readers and the writers of each byte.
    users: FxHashMap<u64, [Threads; 2]>,
    /// Rises with all that is learnt.
    pub growth: usize,
}

impl Footprints {
    pub fn learn(&mut self, thread: u8, access: &Access) {
        for address in access.addresses.clone() {
            let users = &mut self.users.entry(address).or_default()[usize::from(access.writes)];
            self.growth += usize::from(*users >> thread & 1 == 0);
            *users |= 1 << thread;
        }
    }

    /// The threads with an access that does not commute with this one.
    pub fn rivals(&self, access: &Access) -> Threads {
        let users = access.addresses.clone().filter_map(|address| self.users.get(&address));
        users.fold(0, |rivals, &[readers, writers]| rivals | writers | if access.writes { readers } else { 0 })
    }
}
