//! What a guest has of the world: files, a clock and randomness. Linux and WASI are two ways of asking for them.
//!
//! A `Host` is all the state that the guest can see, so a clone of it is a checkpoint. Whatever touches the real world
//! goes through `journal`, which makes a second run over the past the same as the first, with no effect.

mod clock;
mod descriptors;
mod files;
mod journal;
mod loopback;
mod metadata;
mod namespace;
mod options;
mod poll;
mod scratch;
mod streams;
mod transfer;

use std::cell::RefCell;
use std::io;
use std::path::PathBuf;
use std::rc::Rc;

use decoders::Random;
use rand::SeedableRng;

pub(crate) use clock::{Clock, SECOND};
pub(crate) use descriptors::{Descriptors, Handle, MAX_DESCRIPTORS, Mode, Object};
pub(crate) use files::{Opening, Target};
pub(crate) use metadata::Time;
pub(crate) use namespace::{Kind, MAX_PATH, Namespace, Source, Status};
pub use options::{DEFAULT_MEMORY, Grant, Options};
pub(crate) use poll::{Interest, Ready};
pub(crate) use rustix::io::{Errno, Result};
pub use scratch::Scratch;
pub use streams::Streams;
pub(crate) use transfer::{PIPE_BYTES, Whence};

#[derive(Clone)]
pub(crate) struct Host {
    outside: Rc<RefCell<journal::Outside>>,
    /// How many effects the run has had.
    effects: usize,
    namespace: Rc<Namespace>,
    nodes: metadata::Nodes,
    /// How many bytes of standard input have been read.
    consumed: u64,
    /// Whether standard input has been asked for, and had nothing.
    is_starved: bool,
    pub descriptors: Descriptors,
    pub directory: PathBuf,
    pub umask: u32,
    pub clock: Clock,
    pub random: Random,
}

impl Host {
    pub fn new(namespace: Namespace, streams: Streams, seed: u64) -> Self {
        let mut random = Random::seed_from_u64(seed);
        let directory = namespace.granted().next().unwrap_or("/".as_ref()).into();
        Self {
            outside: Rc::new(RefCell::new(journal::Outside::new(streams))),
            effects: 0,
            directory,
            namespace: Rc::new(namespace),
            nodes: metadata::Nodes::default(),
            consumed: 0,
            is_starved: false,
            descriptors: Descriptors::standard(),
            umask: 0o022,
            clock: Clock::new(&mut random),
            random,
        }
    }

    pub fn namespace(&self) -> &Namespace {
        &self.namespace
    }
}

/// `cap-std` refuses an escape with an error that has no number.
fn errno(error: io::Error) -> Errno {
    Errno::from_io_error(&error).unwrap_or(Errno::ACCESS)
}
