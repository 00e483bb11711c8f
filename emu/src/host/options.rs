//! What a user hands a guest.

use std::ffi::OsString;
use std::path::PathBuf;

use super::{Scratch, Streams};

pub const DEFAULT_MEMORY: u64 = 4 << 30;

/// By default a guest gets nothing but its temporary folder.
pub struct Options {
    /// From the program's own name on.
    pub arguments: Vec<OsString>,
    /// Each is `NAME=value`.
    pub environment: Vec<OsString>,
    /// The first is the working directory.
    pub grants: Vec<Grant>,
    /// Where the libraries of a dynamic executable are, if not where Debian puts them.
    pub sysroot: Option<PathBuf>,
    pub streams: Streams,
    pub scratch: Scratch,
    pub seed: u64,
    /// The most bytes of memory that it may write.
    pub memory: u64,
    /// Whether to print system calls on standard error.
    pub strace: bool,
    pub chaos: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            arguments: Vec::new(),
            environment: Vec::new(),
            grants: Vec::new(),
            sysroot: None,
            streams: Streams::default(),
            scratch: Scratch::default(),
            seed: 0,
            memory: DEFAULT_MEMORY,
            strace: false,
            chaos: false,
        }
    }
}

/// A folder that the guest may read and write.
#[derive(Clone, Debug)]
pub struct Grant {
    pub host: PathBuf,
    /// Where the guest finds it, if not at the same path.
    pub guest: Option<PathBuf>,
}
