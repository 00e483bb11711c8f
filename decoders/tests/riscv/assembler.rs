//! What sources assemble to. `tests/asm.rs` compares many more with `llvm-mc`.

use isadiff_decoders::riscv::Riscv64;
use isadiff_decoders::{Options, assemble, listing};

use super::code;

#[track_caller]
fn gives(source: &str, instructions: &str) {
    assert_eq!(listing::<Riscv64>(&code(source)).trim_end().replace('\n', "; "), instructions);
}

fn like(source: &str, other: &str) -> bool {
    let other = code(other);
    assemble::<Riscv64>(source, &Options { base: 0, like: Some(&other), syntax: 0 }).unwrap().code == other
}

#[test]
fn labels_are_addresses_from_the_base() {
    let source =
        "start: lui a0, %hi(data); lw a0, %lo(data)(a0)\n.data\n.balign 16\ndata: .word start\nsize = . - data";
    let assembled = assemble::<Riscv64>(source, &Options::at(0x10_07f0)).unwrap();
    assert_eq!(["start", "data", "size"].map(|name| assembled.label(name)), [Some(0x10_07f0), Some(0x10_0800), None]);
    assert_eq!(assembled.code, code("lui a0, 0x101; lw a0, -2048(a0); .zero 8; .word 0x1007f0"));
}

#[test]
fn a_target_is_a_label_or_a_distance() {
    gives("1: j 1f; 1: j 1b; j 1b; j .-12; j -12; .equ n, 8; j n", "j 4; j 0; j -4; j -12; j -12; j 8");
}

#[test]
fn symbols_can_come_later() {
    gives(
        "li a0, a; c.lui a1, c; .equ a, b + 1; .equ b, c << 12; .equ c, 3",
        "lui a0, 0x3; addiw a0, a0, 1; c.lui a1, 0x3",
    );
    gives("j 2f; 1: lw a0, %pcrel_lo(2f)(a0); 2: auipc a0, %pcrel_hi(1b)", "j 8; lw a0, -4(a0); auipc a0, 0x0");
}

#[test]
fn only_what_was_asked_for_is_compressed() {
    gives("mv a0, a1; .option push; .option rvc; mv a0, a1; not a0, a0", "mv a0, a1; c.mv a0, a1; not a0, a0");
    gives(
        ".option arch, +zcb; not a0, a0; .option push; .option norvc; ret; .option pop; ret",
        "c.not a0; ret; c.jr ra",
    );
}

#[test]
fn a_branch_grows_until_it_reaches() {
    let branch = |gap: usize| {
        let bytes = code(&format!(".option rvc; beqz a0, end; .zero {gap}; end:"));
        listing::<Riscv64>(&bytes[..bytes.len() - gap])
    };
    assert_eq!(
        [252, 254, 4090, 4092].map(branch),
        ["c.beqz a0, 254\n", "beqz a0, 258\n", "beqz a0, 4094\n", "c.bnez a0, 6\nj 4096\n"]
    );
}

/// Each branch is pushed out of reach by the next, so a layout that waited for them all would need a pass for each.
#[test]
fn a_long_chain_of_growing_branches_settles() {
    let links: String = (0..3000).map(|n| format!("beqz a0, l{}; l{n}: .zero 4084\n", n + 1)).collect();
    let assembled = assemble::<Riscv64>(&format!("{links}.zero 8; l3000:"), &Options::default()).unwrap();
    assert_eq!(listing::<Riscv64>(&assembled.code[..8]), "bnez a0, 8\nj 4096\n");
    assert_eq!(assembled.label("l1"), Some(4100));
}

#[test]
fn like_picks_among_the_encodings() {
    assert!(like(
        "1: addi a0, a0, -1; beqz a0, 2f; mv a1, a0; j 1b; 2:",
        "c.addi a0, -1; c.beqz a0, 8; mv a1, a0; c.j -8"
    ));
    assert!(like("mv a0, a1; add a0, a1, a0; c.nop; fence", "c.mv a0, a1; c.add a0, a1; nop; .4byte 0x0ff0008f"));
    assert!(like("li a0, 0x12345; ret", "c.lui a0, 0x12; addi a0, a0, 0x345; c.jr ra"));
    assert!(like("li a0, 1 << 40", "bseti a0, zero, 40"));

    assert!(!like("addi a0, a0, 1", "c.addi a0, 2"));
    assert!(!like("beqz a0, 1f; nop; 1:", "c.beqz a0, 8; c.nop"));
    assert!(!like("add a0, a1, a2", "add a0, a2, a1"));
    assert!(!like("li a0, 0x12345", "lui a1, 0x12; addi a0, a1, 0x345"));
    assert!(!like("li a0, 0x7fffffff", "lui a0, 0x80000; addi a0, a0, -1"));
}

#[test]
fn the_way_a_file_is_saved_makes_no_difference() {
    let clean = "top: addi a0, a0, 0x1f # count\nfadd.s fa0, fa1, fa2, rtz\ncsrr a1, fflags\nbnez a0, top\n";
    let variants = [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', " \t\n\n"),
        clean.replace(", ", ","),
        clean.replace(", ", " /* , */ , "),
        clean.replace(' ', "\u{a0}"),
        clean.replace('#', "//"),
        clean.to_uppercase(),
    ];
    for variant in variants {
        assert_eq!(code(&variant), code(clean), "{variant:?}");
    }
}
