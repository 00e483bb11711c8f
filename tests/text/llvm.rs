//! Our assembler beside that of LLVM 19, byte for byte. Other versions make other choices.

use std::process::Command;

use decoders::{Options, Syntax, assemble, listing};
use object::{Object, ObjectSection};

use crate::succeed;

/// The object file that `llvm-mc` makes.
pub fn object_with(arguments: &[&str], source: &str) -> Vec<u8> {
    succeed(Command::new("llvm-mc-19").args(arguments).arg("-filetype=obj"), source.as_bytes())
}

pub fn text_section(elf: &[u8]) -> Vec<u8> {
    object::File::parse(elf).unwrap().section_by_name(".text").unwrap().data().unwrap().to_vec()
}

#[track_caller]
pub fn agrees_with<I: Syntax>(elf: &[u8], source: &str) {
    let (ours, theirs) = (assemble::<I>(source, &Options::default()).unwrap().code, text_section(elf));
    let listings = [&ours, &theirs].map(|code| listing::<I>(code));
    let first = listings[0].lines().zip(listings[1].lines()).enumerate().find(|(_, (ours, theirs))| ours != theirs);
    assert_eq!((first, ours.len()), (None, theirs.len()));
}
