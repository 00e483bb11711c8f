//! `asm` and `disasm`.

use crate::*;

#[test]
fn instructions_go_to_bytes_and_back() {
    let folder = Folder::new();
    assert_eq!(folder.run("asm --isa wasm 'block' 'i32.const -1 br_if 0' end").exited(0).stdout, "0240417f0d000b\n");
    assert_eq!(
        folder.run("disasm --isa wasm 0240417f0d000b").exited(0).stdout,
        "block\n  i32.const -1\n  br_if 0\nend\n"
    );
    folder.run("disasm --isa wasm 6a41").exited(2).says("at offset 0x1: the bytes end inside an instruction");
    folder.run("asm --isa wasm nop i32.ad").exited(2).says(":2:1: unknown operator");
}

#[test]
fn a_case_is_listed_as_its_module() {
    let listing = Folder::new().run(&format!("disasm {CORPUS}/cases/wasm32/load-offset-out-of-bounds.toml")).exited(0);
    listing.says("(memory 1)").says("    i32.load8_u offset=48)");
}
