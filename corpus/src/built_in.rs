//! The case files that are part of the binary.

use include_dir::{Dir, include_dir};

static FAULTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/faults");

/// The oracles' known faults, each with its path in the source tree.
pub fn known_faults() -> impl Iterator<Item = (String, &'static [u8])> {
    FAULTS.dirs().flat_map(Dir::files).map(|file| (format!("corpus/faults/{}", file.path().display()), file.contents()))
}
