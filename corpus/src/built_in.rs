//! The case files that are part of the binary.

use include_dir::{Dir, File, include_dir};

static FAULTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/faults");
static CASES: Dir = include_dir!("$CARGO_MANIFEST_DIR/cases");

/// The oracles' known faults, each with its path in the source tree.
pub fn known_faults() -> impl Iterator<Item = (String, &'static [u8])> {
    FAULTS.dirs().flat_map(Dir::files).map(|file| (format!("corpus/faults/{}", file.path().display()), file.contents()))
}

/// The cases and the known faults of the ISA with this name, for the generator to mutate.
pub fn built_in_cases(isa: &str) -> impl Iterator<Item = &'static [u8]> {
    [&CASES, &FAULTS].into_iter().filter_map(move |all| all.get_dir(isa)).flat_map(Dir::files).map(File::contents)
}
