//! The machine and the process, on RISC-V. Pairs of handlers exist only with `--release`.

mod agreement;
mod elf;
mod limits;
mod memory;
mod process;
mod snapshots;
mod traces;

use decoders::Options;
use decoders::riscv::Riscv64;
use isadiff_emu::{Isa, PAGE, Permissions};

type Machine = isadiff_emu::Machine<Riscv64>;

const FLAT: u64 = 1 << 24;
const CODE: u64 = 0x1_0000;
/// Two pages, with nothing on either side.
const DATA: u64 = 0x80_0000;
const READ_WRITE: Permissions = Permissions::READ.union(Permissions::WRITE);
/// Enough for `run` to take the fast path.
const PLENTY: u64 = 1 << 30;

/// Statements are separated by `;`.
fn assemble(base: u64, source: &str) -> Vec<u8> {
    decoders::assemble::<Riscv64>(&source.replace(';', "\n"), &Options::at(base)).unwrap().code
}

fn empty() -> Machine {
    Machine::new(FLAT as usize).unwrap()
}

/// Readies `machine` to run `code`, which it may overwrite, to its end.
fn load(machine: &mut Machine, base: u64, code: &[u8]) {
    let end = base + code.len() as u64;
    machine.memory.map(base..end, Permissions::all());
    machine.memory.map(DATA..DATA + 2 * PAGE, READ_WRITE);
    machine.memory.poke(base, code);
    machine.pc = base;
    machine.stop_at(end);
}

fn machine(source: &str) -> Machine {
    let mut machine = empty();
    load(&mut machine, CODE, &assemble(CODE, source));
    machine
}

fn register(machine: &Machine, name: &str) -> u64 {
    machine.registers[Riscv64::register(name).unwrap().word]
}

fn peek(machine: &Machine, address: u64, size: u64) -> Vec<u8> {
    machine.memory.bytes(address, size as usize)
}
