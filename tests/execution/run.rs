//! `run` and `list`.

use crate::*;

const HELLO: &str =
    "li a0, 1\nlla a1, text\nli a2, 3\nli a7, 64\necall\nli a0, 7\nli a7, 93\necall\ntext: .ascii \"hi\\n\"";

fn executable(source: &str) -> Vec<u8> {
    executable_for::<decoders::riscv::Riscv64>(source, 0)
}

/// A static executable with one segment, which holds the whole file.
fn executable_for<I: decoders::Syntax>(source: &str, flags: u64) -> Vec<u8> {
    let (address, headers) = (0x1_0000_u64, 64 + 56);
    let options = decoders::Options::at(address + headers);
    let code = decoders::assemble::<I>(source, &options).unwrap().code;
    let size = headers + code.len() as u64;
    let identity = [0x7f, b'E', b'L', b'F', 2, 1 + u8::from(I::BIG_ENDIAN), 1, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    let header = [2, I::ELF_MACHINE.into(), 1, options.base, 64, 0, flags, 64, 56, 1, 0]
        .into_iter()
        .zip([2, 2, 4, 8, 8, 8, 4, 2, 2, 2, 6]);
    let segment = [1, 5, 0, address, address, size, size, 4096].into_iter().zip([4, 4, 8, 8, 8, 8, 8, 8]);
    let fields = header.chain(segment).flat_map(|(value, size)| I::in_memory_order(value, size).into_iter().take(size));
    identity.into_iter().chain(fields).chain(code).collect()
}

#[test]
fn both_of_powerpc_s_abis_start_and_report_errors_as_under_qemu() {
    use decoders::ppc::{Ppc64, Ppc64le};
    // It writes to a descriptor that is not open, and exits with the error's number plus a register.
    let body = |register| format!("li 3, 77; li 0, 4; sc; bns 1f; add 3, 3, {register}; 1: li 0, 1; sc");
    let described = format!(".8byte start, 30, 0; start: {}", body(2));
    for (name, file, status) in [
        ("ppc64", executable_for::<Ppc64>(&described, 1), 9 + 30),
        ("ppc64", executable_for::<Ppc64>(&body(12), 2), 9 + 0x78),
        ("ppc64le", executable_for::<Ppc64le>(&body(12), 2), 9 + 0x78),
    ] {
        let folder = Folder::new();
        folder.write("program", file).run("run program").exited(status);
        std::fs::set_permissions(folder.path("program"), std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
        Ran::of(Command::new(format!("qemu-{name}")).arg(folder.path("program")).output().unwrap()).exited(status);
    }
}

#[test]
fn an_executable_writes_and_exits_as_under_qemu() {
    let folder = Folder::new();
    let ran = folder.write("hello", executable(HELLO)).run("run hello --stats").exited(7).says("9 instructions");
    std::fs::set_permissions(folder.path("hello"), std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    assert_eq!(
        Ran::of(Command::new("qemu-riscv64").arg(folder.path("hello")).output().unwrap()).exited(7).stdout,
        ran.stdout
    );
    assert_eq!(ran.stdout, "hi\n");
}

#[test]
fn a_cut_executable_is_refused() {
    let whole = executable(HELLO);
    for length in [2, 30, 100, whole.len() - 1] {
        Folder::new().write("cut", &whole[..length]).run("run cut").exited(2).says("cannot run cut").says("cut short");
    }
}

#[test]
fn a_trap_ends_it_as_a_signal_would() {
    Folder::new()
        .write("crash", executable("ld a0, 8(zero)"))
        .run("run crash")
        .exited(139)
        .says("trap memory at 0x10078, accessing 0x8");
}

#[test]
fn a_case_is_traced() {
    let folder = Folder::new();
    folder.case("li a0, 5\nsw a0, 0(a1)", "[regs]\na1 = 0x200000");
    folder.run("run case.toml --trace").exited(0).says("a0 = 0x5").says("[0x200000]=05000000");
    let log = folder.run("run case.toml --trace=spike").exited(0).stderr;
    let lines = [
        "core   0: 0 0x0000000000100000 (0x00500513) x10 0x0000000000000005",
        "core   0: 0 0x0000000000100004 (0x00a5a023) mem 0x0000000000200000 0x00000005",
    ];
    assert_eq!(log.lines().collect::<Vec<_>>(), lines);
}

#[test]
fn instructions_are_listed_once_each() {
    let listed = Folder::new().json("list instructions --isa rv64", 0);
    let mnemonics = strings(items(&listed["instructions"]).iter().map(|entry| &entry["mnemonic"]));
    assert_eq!(mnemonics.len(), items(&listed["instructions"]).len());
    assert!(mnemonics.is_superset(&["c.addi", "amocas.q", "fli.h", "wrs.nto"].into()));
}
