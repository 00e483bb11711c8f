//! The files that a process has loaded.

/// An executable or a library. `bias` has been added to its addresses.
#[derive(Clone)]
pub struct Image {
    pub name: String,
    pub file: std::sync::Arc<[u8]>,
    pub bias: u64,
}
