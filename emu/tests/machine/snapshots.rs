//! Going back.

use std::io::{self, Read, Seek, Write};

use decoders::Random;
use decoders::riscv::Riscv64;
use isadiff_emu::host::{Options, Streams};
use isadiff_emu::linux::{Ending, Process};
use isadiff_emu::{Memory, PAGE, Permissions};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::elf::executable;
use crate::{DATA, FLAT, READ_WRITE, empty};

const PAGES: u64 = 200;
/// Half of the pages are flat.
const START: u64 = FLAT - PAGES / 2 * PAGE;

type Model = Vec<(Option<Permissions>, u8)>;

fn check(memory: &mut Memory, model: &Model) {
    for (address, &(mapping, byte)) in (START..).step_by(PAGE as usize).zip(model) {
        assert_eq!(memory.regions(address..address + 1).next().unwrap().1, mapping);
        assert_eq!(memory.load(address).ok(), mapping.is_some_and(|it| !it.is_empty()).then_some(byte));
    }
}

#[test]
fn memory_agrees_with_a_plain_model_through_any_snapshots() {
    let (mut random, mut machine) = (Random::seed_from_u64(6), empty());
    let (memory, mut model, mut saved) = (&mut machine.memory, vec![(None, 0); PAGES as usize], Vec::new());
    for _ in 0..4000 {
        let first = random.random_range(0..PAGES);
        let pages = first as usize..random.random_range(first..=PAGES.min(first + 70)) as usize;
        let addresses = START + first * PAGE..START + pages.end as u64 * PAGE;
        match random.random_range(0..12) {
            0 => saved.push((memory.snapshot(), model.clone())),
            1 if let Some((snapshot, then)) = saved.choose(&mut random) => {
                memory.restore(snapshot);
                model.clone_from(then);
            }
            2 => {
                memory.unmap(addresses);
                model[pages].fill((None, 0));
            }
            3..6 => {
                let permissions =
                    *[READ_WRITE, READ_WRITE, Permissions::READ, Permissions::empty()].choose(&mut random).unwrap();
                memory.map(addresses, permissions);
                model[pages].iter_mut().for_each(|page| page.0 = Some(permissions));
            }
            _ => {
                for (address, page) in addresses.step_by(PAGE as usize).zip(&mut model[pages]) {
                    let byte = random.random();
                    assert_eq!(memory.store(address, byte).is_ok(), page.0 == Some(READ_WRITE));
                    page.1 = if page.0 == Some(READ_WRITE) { byte } else { page.1 };
                }
            }
        }
        check(memory, &model);
    }
    let held = memory.snapshot_bytes();
    drop(saved);
    assert!(memory.snapshot_bytes() < 2 * PAGES * PAGE && held > 20 * PAGES * PAGE);
}

#[test]
fn the_past_is_run_again_with_the_same_input_and_no_output() {
    let call = |number, descriptor| format!("li a0, {descriptor}; li a1, {DATA}; li a2, 1; li a7, {number}; ecall");
    let echo = format!(
        "1: {}; beqz a0, 2f; {}; lbu t0, 0(a1); add s0, s0, t0; j 1b; 2: mv a0, s0; li a7, 93; ecall",
        call(63, 0),
        call(64, 1)
    );
    let (mut input, (mut output, pipe)) = (tempfile::tempfile().unwrap(), io::pipe().unwrap());
    input.write_all(&[1, 2, 4]).and_then(|()| input.rewind()).unwrap();
    let streams = Streams { input: Some(input), outputs: [Box::new(pipe), Box::new(io::sink())], ..Streams::default() };
    let mut process =
        Process::<Riscv64>::load("echo", executable(&echo, 1), Options { streams, ..Options::default() }).unwrap();

    let start = process.checkpoint();
    process.run(20);
    let middle = process.checkpoint();
    for checkpoint in [&middle, &start, &middle] {
        process.restore(checkpoint);
        assert_eq!(process.run(1000), Ending::Exited(7));
    }
    process.restore(&middle);
    process.forget_future();
    assert_eq!(process.run(1000), Ending::Exited(7));
    drop((process, start, middle));
    let mut written = Vec::new();
    output.read_to_end(&mut written).unwrap();
    assert_eq!(written, [1, 2, 4, 2, 4]);
}
