//! The fast interpreter and the observed one end alike. `QUICKCHECK_TESTS=100000` makes a long run.

use decoders::riscv::Riscv64;
use decoders::riscv::registers::{A0, F0, RA, SP, ZERO};
use decoders::{Access, Data, Encoding, Form, Insn, Random, Role};
use isadiff_emu::riscv::state::FCSR;
use isadiff_emu::{Isa, PAGE, Reservation, Stop};
use quickcheck::{Gen, QuickCheck};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};

use crate::{CODE, DATA, Machine, empty, load, peek};

/// Most programs straddle two pages.
const START: u64 = CODE + PAGE - 50;
const INSTRUCTIONS: u64 = 3000;
const STOPS: usize = 150;
/// The registers that point at data and at code. Programs seldom write them.
const TO_DATA: u8 = 8;
const TO_CODE: u8 = 9;
/// Compiled code is mostly these, so they have the most handlers.
const COMMON: &str = "lui auipc addi addiw andi xori sltiu slli srli srai slliw srliw sraiw add addw sub subw and or xor \
    sll srl slt sltu mul mulw mulhu sh2add sh3add roriw ld lw lwu lh lhu lbu sd sw sh sb beq bne blt bge bltu bgeu jal \
    jal jalr jalr fld fsd fadd.d fsub.d fmul.d fmadd.d flw fsw fadd.s fsub.s fmul.s fmadd.s lr.d sc.d";

/// Few registers, so that results are used soon; targets are left for `program`.
fn instruction(random: &mut Random, common: &[&'static Form]) -> Insn {
    let form = if random.random_bool(0.6) { common.choose(random).copied() } else { Riscv64::forms().choose(random) };
    let mut insn = Insn::sample(form.unwrap(), random);
    let links = insn.form.mnemonic.starts_with("jal");
    for (value, operand) in insn.values.iter_mut().zip(insn.form.operands) {
        let mut among = |registers: &[u8]| i64::from(*registers.choose(random).unwrap());
        let likely = match operand.role {
            Role::Register(Access::WRITE, _) if links => among(&[ZERO, RA]),
            Role::Register(_, Data::Code) => among(&[RA, RA, TO_CODE]),
            Role::Register(_, Data::Address { .. }) => among(&[SP, SP, SP, TO_DATA, TO_DATA, TO_CODE, A0, A0]),
            Role::Register(_, Data::Float { bits: 64 }) => among(&[F0 + 8, F0 + 9, F0 + 10]),
            Role::Register(_, Data::Float { .. }) => among(&[F0 + 11, F0 + 12, F0 + 13]),
            Role::Register(Access::READ, _) => among(&[ZERO, A0, A0, A0 + 1, A0 + 1, A0 + 2, A0 + 2, TO_DATA]),
            Role::Register(..) => among(&[ZERO, A0, A0, A0 + 1, A0 + 1, A0 + 2, A0 + 2]),
            Role::Offset if links => 0,
            Role::Offset | Role::Literal(_) => among(&[0, 0, 4, 8, 16, 20, 37]),
            Role::Mode => among(&[0, 7]),
            Role::Immediate | Role::Target => *value,
        };
        if operand.fits(likely) && random.random_bool(0.95) {
            *value = likely;
        }
    }
    insn
}

fn program(seeds: &[u32]) -> Vec<u8> {
    let named = |name| Riscv64::forms().iter().find(|form| form.mnemonic == name).unwrap();
    let common: Vec<_> = COMMON.split_whitespace().map(named).collect();
    let mut randoms: Vec<_> = seeds.iter().map(|&seed| Random::seed_from_u64(seed.into())).collect();
    let insns: Vec<_> = randoms.iter_mut().map(|random| instruction(random, &common)).collect();
    let ends = insns.iter().scan(0, |end, insn| {
        *end += insn.length() as i64;
        Some(*end)
    });
    let (ends, mut code) = (ends.collect::<Vec<_>>(), Vec::new());
    for (mut insn, mut random) in insns.into_iter().zip(randoms) {
        for (value, operand) in insn.values.iter_mut().zip(insn.form.operands) {
            let distance = ends.choose(&mut random).unwrap() - code.len() as i64;
            if operand.role == Role::Target && operand.fits(distance) {
                *value = distance;
            }
        }
        Riscv64::encode(&insn, &mut code).unwrap();
    }
    code
}

fn prepare(machine: &mut Machine, code: &[u8], random: &mut Random) {
    load(machine, START, code);
    let double = |random: &mut Random| random.random_range(-2.0..2.0_f64).to_bits();
    let single = |random: &mut Random| u64::from(random.random_range(-2.0..2.0_f32).to_bits()) | u64::MAX << 32;
    for word in 1..FCSR {
        machine.registers[word] = match word {
            RA | TO_CODE => START + 2 * random.random_range(0..=code.len() as u64 / 2),
            SP => DATA + PAGE - 8,
            TO_DATA | A0 => DATA + 2 * PAGE - 24,
            ..F0 => random.next_u64() >> random.random_range(0..64),
            _ if word <= F0 + 10 => double(random),
            _ => single(random),
        };
    }
    machine.registers[FCSR] = *[0, 1, 1, 1, 0x41].choose(random).unwrap();
    for address in [DATA + PAGE - 8, DATA + 2 * PAGE - 24] {
        machine.memory.poke(address, [0; 3].map(|_| double(random).to_le_bytes()).as_flattened());
    }
}

#[derive(Debug, PartialEq)]
struct State {
    stop: Stop,
    pc: u64,
    executed: u64,
    fault_address: u64,
    reservation: Option<Reservation>,
    registers: Vec<u64>,
}

/// Runs on after each trap and each end, so that no program is over before it has come round a few times.
fn history(code: &[u8], seed: u64, mut run: impl FnMut(&mut Machine, u64) -> Stop) -> (Vec<State>, [Vec<u8>; 2]) {
    let (mut machine, mut states) = (empty(), Vec::new());
    prepare(&mut machine, code, &mut Random::seed_from_u64(seed));
    while states.len() < STOPS && machine.executed < INSTRUCTIONS {
        let left = INSTRUCTIONS - machine.executed;
        let stop = run(&mut machine, left);
        let (pc, registers) = (machine.pc, machine.registers.0[..Riscv64::WORDS].to_vec());
        let (executed, fault_address, reservation) = (machine.executed, machine.fault_address, machine.reservation);
        states.push(State { stop, pc, executed, fault_address, reservation, registers });
        let next = pc.wrapping_add(if peek(&machine, pc, 1)[0] & 3 == 3 { 4 } else { 2 });
        machine.pc = if (START..START + code.len() as u64).contains(&next) { next } else { START };
    }
    (states, [CODE, DATA].map(|address| peek(&machine, address, 2 * PAGE)))
}

fn end_alike(seeds: Vec<u32>, seed: u64) {
    let (code, mut random) = (program(&seeds), Random::seed_from_u64(seed));
    let (observed, observed_memory) = history(&code, seed, |machine, limit| machine.observe(limit, |_, _| {}));
    let (fast, fast_memory) = history(&code, seed, |machine, mut left| {
        loop {
            let part = random.random_range(0..=2 * left).min(left);
            left -= part;
            match machine.run(part) {
                Stop::Limit if left > 0 => {}
                stop => return stop,
            }
        }
    });
    let listing = || decoders::listing::<Riscv64>(&code);
    for (fast, observed) in fast.iter().zip(&observed) {
        assert!(fast == observed, "{}\nfast {fast:x?}\nobserved {observed:x?}", listing());
    }
    assert!(fast_memory == observed_memory, "{}\nmemory differs", listing());
}

#[test]
fn run_and_observe_end_alike() {
    let tests = std::env::var("QUICKCHECK_TESTS").map_or(2000, |tests| tests.parse().unwrap());
    let mut check = QuickCheck::new().rng(Gen::from_size_and_seed(60, 64)).tests(tests).max_tests(tests);
    check.quickcheck(end_alike as fn(_, _));
}
