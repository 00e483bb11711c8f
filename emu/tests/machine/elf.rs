//! The loader, on whole files and spoiled ones.

use decoders::Random;
use decoders::riscv::Riscv64;
use isadiff_emu::host::Options;
use isadiff_emu::linux::{Ending, LoadError, Process, kind_of};
use isadiff_emu::{Permissions, Trap};
use object::elf::{EM_RISCV, ET_DYN, ET_EXEC, ET_REL, PT_INTERP};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::{CODE, DATA, READ_WRITE, assemble, peek};

const HEADER: usize = 64;
const SEGMENT: usize = 56;

/// It has the code at `CODE`, then `copies` segments that each hold the whole file and a megabyte of zeros.
pub fn executable(source: &str, copies: u64) -> Vec<u8> {
    let code = assemble(CODE, source);
    let (offset, size) = (HEADER as u64 + (1 + copies) * SEGMENT as u64, code.len() as u64);
    let mut file = b"\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0".to_vec();
    file.extend([ET_EXEC.0, EM_RISCV.0, 1, 0].map(u16::to_le_bytes).as_flattened());
    file.extend([CODE, HEADER as u64, 0].map(u64::to_le_bytes).as_flattened());
    file.extend([0, 0, HEADER as u16, SEGMENT as u16, 1 + copies as u16, 0, 0, 0].map(u16::to_le_bytes).as_flattened());
    file.extend([1 | 5 << 32, offset, CODE, 0, size, size, 0].map(u64::to_le_bytes).as_flattened());
    for address in (0..copies).map(|copy| DATA + (copy << 21)) {
        file.extend([1 | 6 << 32, 0, address, 0, offset + size, 1 << 20, 0].map(u64::to_le_bytes).as_flattened());
    }
    [file, code].concat()
}

fn exits() -> Vec<u8> {
    executable("li a0, 7; li a7, 93; ecall", 1)
}

fn load(file: &[u8]) -> Result<Process<Riscv64>, LoadError> {
    Process::load("program", file, Options::default())
}

fn patched(offset: usize, bytes: &[u8]) -> Result<Process<Riscv64>, LoadError> {
    let mut file = exits();
    file[offset..][..bytes.len()].copy_from_slice(bytes);
    load(&file)
}

#[test]
fn segments_get_their_bytes_and_permissions() {
    let (file, process) = (exits(), load(&exits()).unwrap());
    assert_eq!(kind_of(&file).unwrap().machine, EM_RISCV.0);
    assert_eq!(peek(&process.machine, DATA, file.len() as u64 + 8), [file, vec![0; 8]].concat());
    let permissions = [CODE, DATA + (1 << 20) - 1, DATA + (1 << 20)].map(|at| process.machine.memory.permissions(at));
    assert_eq!(permissions, [Permissions::READ | Permissions::EXECUTE, READ_WRITE, Permissions::empty()]);
}

#[test]
fn a_position_independent_executable_runs() {
    let mut process = patched(16, &ET_DYN.0.to_le_bytes()).unwrap();
    assert_ne!(process.machine.pc, CODE);
    assert_eq!(process.run(1000), Ending::Exited(7));
}

#[test]
fn each_refusal_names_its_cause() {
    let second = HEADER + SEGMENT;
    assert!(matches!(patched(4, &[1]), Err(LoadError::Malformed(_))));
    assert!(matches!(patched(16, &ET_REL.0.to_le_bytes()), Err(LoadError::NotExecutable)));
    assert!(matches!(patched(second, &PT_INTERP.0.to_le_bytes()), Err(LoadError::NoLoader { .. })));
    assert!(matches!(patched(7, &[9]), Err(LoadError::System(name)) if name == "FreeBSD"));
    assert!(matches!(patched(18, &[62]), Err(LoadError::Machine(_))));
    assert!(matches!(patched(second + 8, &[0xff; 8]), Err(LoadError::Cut { index: 1, .. })));
    assert!(matches!(patched(second + 16, &[0xff; 8]), Err(LoadError::Segment(1))));
    assert!(matches!(patched(second + 40, &1_u64.to_le_bytes()), Err(LoadError::Segment(1))));
    assert!(matches!(load(&executable("nop", 1000)), Err(LoadError::Repeats)));
}

#[test]
fn every_cut_file_is_refused() {
    let file = exits();
    assert!((0..file.len()).all(|length| load(&file[..length]).is_err()));
}

#[test]
fn corrupted_files_neither_panic_nor_fill_memory() {
    let mut random = Random::seed_from_u64(0xe1f);
    let (mut refused, mut exited, mut faulted) = (0, 0, 0);
    for _ in 0..3000 {
        let mut file = exits();
        for _ in 0..random.random_range(1..4) {
            let at = random.random_range(0..file.len());
            let any = random.random();
            file[at] = *[0, 1, 0x3f, 0x80, 0xff, any].choose(&mut random).unwrap();
        }
        match load(&file).map(|mut process| process.run(1000)) {
            Err(_) => refused += 1,
            Ok(Ending::Exited(_)) => exited += 1,
            Ok(ending) => faulted += u32::from(matches!(ending, Ending::Killed(_, Some(Trap::Memory)))),
        }
    }
    assert!(refused > 100 && exited > 100 && faulted > 100, "{refused} {exited} {faulted}");
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB")).unwrap();
    assert!(peak.trim().parse::<u64>().unwrap() < 300_000, "the tests have held {peak} kB");
}
