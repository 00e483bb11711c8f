//! The reduction against a walk of every move, on random programs.

use std::collections::HashSet;

use decoders::Random;
use decoders::riscv::Riscv64;
use decoders::x86::X86_64;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::search::{Found, Walk, explore, walk};
use super::turn::Core;
use super::world::World;
use super::{Atomics, Race};
use crate::Case;
use crate::case::Document;

/// `@` is a word of shared memory. What a thread touches depends on what it reads, so footprints grow as they are used.
const RISCV: &[&str] = &[
    "lw a0, @(s0)",
    "lw a1, @(s0)",
    "sw s1, @(s0)",
    "sw zero, @(s0)",
    "sb s1, 1+@(s0)",
    "sd s1, 60(s0)",
    "lw a1, 64(s0)",
    "addi t0, s0, @; amoadd.w a0, s1, (t0)",
    "addi t0, s0, @; lr.w a0, (t0)",
    "addi t0, s0, @; sc.w a1, s1, (t0)",
    "addi t0, s0, @; 1: lr.w a0, (t0); add a0, a0, s1; sc.w a1, a0, (t0); bnez a1, 1b",
    "lw a0, @(s0); andi t0, a0, 12; add t0, t0, s0; sw s1, 0(t0)",
    "lw a0, @(s0); andi t0, a0, 12; add t0, t0, s0; lw a1, 0(t0)",
    "lw a0, @(s0); beqz a0, 1f; sw s1, @(s0); 1:",
    "lw a0, @(s0); bne a0, s1, 1f; ebreak; 1:",
    "sw s1, @(s0); 1: lw a0, @(s0); beqz a0, 1b",
];
const X86: &[&str] = &[
    "mov eax, [rbx+@]",
    "mov [rbx+@], edx",
    "add [rbx+@], edx",
    "lock xadd [rbx+@], eax",
    "xchg [rbx+@], eax",
    "cmpxchg [rbx+@], edx",
    "lea rsi, [rbx+@]; lea rdi, [rbx+@]; mov ecx, 2; rep movsd",
    "lea rsi, [rbx+@]; lea rdi, [rbx+@]; mov ecx, 2; repe cmpsd",
    "mov eax, [rbx+@]; and eax, 12; inc dword ptr [rbx+rax]",
    "mov [rbx+@], edx; 1: cmp dword ptr [rbx+@], 0; je 1b",
];

fn agrees<I: Atomics>(pieces: &[&str], [pointer, value]: [&str; 2], count: usize) {
    let mut random = Random::seed_from_u64(1);
    let (mut deadlocks, mut races, mut sizes) = (0, 0, [0, 0]);
    for _ in 0..count {
        let mut text = format!("isa = '{}'\nregs.{pointer} = 0x200000\n", I::NAME);
        for thread in 1..=random.random_range(2..=3) {
            let length = random.random_range(1..=3);
            let mut asm = (0..length).map(|_| *pieces.choose(&mut random).unwrap()).collect::<Vec<_>>().join("; ");
            while asm.contains('@') {
                asm = asm.replacen('@', &(4 * random.random_range(0..4)).to_string(), 1);
            }
            text += &format!("[[threads]]\nasm = '{asm}'\nregs.{value} = {}\n", 4 * thread);
        }
        let race = Case::<Race>::read_race::<I>(&Document::parse(text.as_bytes()).unwrap()).unwrap().setup;
        let mut world = World::new(&race, Box::new(Core::<I>::new(&race).unwrap()), u64::MAX);
        let (mut reduced, mut whole, start) = (HashSet::new(), HashSet::new(), world.start.clone());
        // The reduction goes first, or it would be handed its footprints.
        let found = [
            explore(&mut world, &mut |_, end| (reduced.insert(end.clone()), false).1).unwrap(),
            walk(&mut world, start, Walk::Whole, &mut |_, end| (whole.insert(end.clone()), false).1).unwrap(),
        ];
        match found {
            [Found::Stuck(..), Found::Stuck(..)] => deadlocks += 1,
            [Found::Nothing(few), Found::Nothing(all)] => {
                assert!(reduced == whole, "{} ends for {} in\n{text}", reduced.len(), whole.len());
                races += usize::from(whole.len() > 1);
                sizes = [sizes[0] + few, sizes[1] + all];
            }
            _ => panic!("only one finds a deadlock in\n{text}"),
        }
    }
    assert!(deadlocks > count / 20 && races > count / 3, "{deadlocks} deadlocks and {races} races");
    assert!(sizes[0] * 10 < sizes[1] * 9, "it reduces too little: {sizes:?}");
}

#[test]
fn the_reduction_keeps_every_end_and_every_deadlock() {
    agrees::<Riscv64>(RISCV, ["s0", "s1"], 1500);
    agrees::<X86_64>(X86, ["rbx", "rdx"], 400);
}
