//! The shrinker leaves only the cause of a planted predicate.

use decoders::riscv::{Riscv64, op};
use decoders::{Encoding, FormId, Options, assemble, listing};
use emu::{Behaviours, Isa, Machine};
use isadiff_corpus::shrink::shrink;
use isadiff_corpus::{DATA, DEFAULT_BASE, Setup, machine};

use crate::{everything, programs};

fn shows(setup: &Setup, form: FormId, behaviours: Behaviours, machine: &mut Machine<Riscv64>) -> bool {
    let mut found = false;
    setup.load(setup.span(), machine);
    machine.observe(1000, |step, _| {
        found |= step.insn.is_some_and(|insn| insn.form.id == form) && step.behaviours.contains(behaviours);
    });
    found
}

fn changed_registers(setup: &Setup) -> usize {
    setup.registers.0.iter().zip(Riscv64::reset().0).filter(|&(&now, at_first)| now != at_first).count()
}

#[test]
fn a_generated_program_shrinks_to_the_guilty_instructions() {
    let (mut scratch, mut machine) = (machine::<Riscv64>().unwrap(), machine().unwrap());
    // With the most instructions and registers that each needs.
    let causes = [
        (op::FmulD, Behaviours::OVERFLOW, 1, 2),
        (op::Ctzw, Behaviours::ZERO_INPUT, 1, 0),
        (op::Sd, Behaviours::MISALIGNED, 1, 1),
        (op::Blt, Behaviours::TAKEN, 1, 1),
        (op::ScW, Behaviours::RESERVATION_USED, 2, 2),
    ];
    for (form, behaviours, instructions, registers) in causes {
        let setups = programs::<Riscv64>(5, everything::<Riscv64>(32..=32), 0..100_000)
            .map(|program| program.setup::<Riscv64>(0));
        let guilty: Vec<_> = setups.filter(|setup| shows(setup, form, behaviours, &mut machine)).take(5).collect();
        assert_eq!(guilty.len(), 5);
        for setup in guilty {
            let small = shrink(setup, &mut scratch, |setup| shows(setup, form, behaviours, &mut machine));
            let text = listing::<Riscv64>(&small.code);
            assert!(shows(&small, form, behaviours, &mut machine), "{text}");
            assert_eq!((Riscv64::split(&small.code).count(), small.base), (instructions, DEFAULT_BASE), "{text}");
            assert!(changed_registers(&small) <= registers, "{text}{:x?}", small.registers);
            assert!(small.memory.values().flatten().all(|&byte| byte == 0), "{text}{:x?}", small.memory);
        }
    }
}

#[test]
fn a_chain_becomes_the_state_that_it_makes() {
    let source = "li t0, 100; slli a1, t0, 1; add a1, a1, t0; sd a1, 8(s0); ld a0, 8(s0); xori a2, a0, 5";
    let mut start = Setup::new::<Riscv64>(DEFAULT_BASE, assemble::<Riscv64>(source, &Options::default()).unwrap().code);
    (start.registers[8], start.registers[20]) = (DATA, 0xdead);
    let (mut scratch, mut machine) = (machine::<Riscv64>().unwrap(), machine().unwrap());
    let small = shrink(start, &mut scratch, |setup| {
        shows(setup, op::Xori, Behaviours::empty(), &mut machine) && machine.registers[10] & 0x100 != 0
    });
    let mut cause = Setup::new::<Riscv64>(DEFAULT_BASE, 0x0005_4613_u32.to_le_bytes().into()); // xori a2, a0, 0
    cause.registers[10] = 0x100;
    assert_eq!(small, cause);
}
