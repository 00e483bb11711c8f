//! Writing and reading are inverses.

use decoders::Encoding;
use decoders::riscv::Riscv64;
use emu::{Behaviours, Isa, Trap};
use isadiff_corpus::case::{Expect, ExpectedRegister, Fault, Output};
use isadiff_corpus::generate::{Generator, Program, Recipe, Steering};
use isadiff_corpus::{Case, DATA, Setup};
use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};

use crate::{files_of, for_each_isa, read_as};

fn check(tests: u64, property: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(24, 1)).tests(tests).max_tests(tests).quickcheck(property);
}

#[track_caller]
fn survives<I: Isa>(case: &Case) {
    let text = case.to_toml::<I>();
    assert!(read_as::<I>(&text) == *case, "another case was read from\n{text}");
}

#[derive(Clone, Debug)]
struct AnyCase(Case);

fn several<T>(source: &mut Gen, least: usize, mut draw: impl FnMut(&mut Gen) -> T) -> Vec<T> {
    (0..least + usize::arbitrary(source) % 3).map(|_| draw(source)).collect()
}

fn bytes(source: &mut Gen) -> Vec<u8> {
    [vec![u8::arbitrary(source)], Vec::arbitrary(source)].concat()
}

fn setup(source: &mut Gen) -> Setup {
    let mut setup = Setup::new::<Riscv64>(u64::arbitrary(source) >> 4 << 1, bytes(source));
    for register in Riscv64::own_registers() {
        setup.registers[register.word] |= u64::arbitrary(source) & register.mask;
    }
    // Blocks are short, so those at different multiples of 256 do not overlap.
    let mut block = |region: u64| (region + 256 * u64::from(u8::arbitrary(source)), bytes(source));
    setup.text = [block(1 << 62), block(1 << 62)].into();
    setup.memory = [block(DATA), block(1 << 63)].into();
    setup
}

fn expect(source: &mut Gen) -> Expect {
    let register = |source: &mut Gen| source.choose(Riscv64::registers()).copied();
    let mut registers: Vec<_> = [None, register(source)]
        .map(|register| ExpectedRegister {
            register,
            value: u64::arbitrary(source).into(),
            mask: Option::<u64>::arbitrary(source).map(|mask| (mask | 8).into()),
        })
        .into();
    registers.retain(|_| bool::arbitrary(source));
    Expect {
        traps: several(source, 0, |source| *source.choose(&Trap::ALL).unwrap()),
        registers,
        memory: Option::<u64>::arbitrary(source).map(|address| (address, bytes(source))).into_iter().collect(),
    }
}

fn fault(source: &mut Gen) -> Fault {
    let register = Output::Register(*source.choose(Riscv64::registers()).unwrap());
    Fault {
        oracles: vec!["qemu".into(), "llvm-mc".into()],
        mnemonics: vec![source.choose(Riscv64::forms()).unwrap().mnemonic],
        when: Behaviours::from_bits_truncate(u128::arbitrary(source)),
        immediates: Vec::arbitrary(source),
        differs: several(source, 1, |source| *source.choose(&[register, Output::Pc, Output::Operands]).unwrap()),
        reason: format!("because {}", String::arbitrary(source)),
    }
}

impl Arbitrary for AnyCase {
    fn arbitrary(source: &mut Gen) -> Self {
        Self(Case {
            title: Option::arbitrary(source),
            source: Option::arbitrary(source),
            setup: setup(source),
            expect: expect(source),
            expected_failure: Option::<String>::arbitrary(source).map(|why| format!("because {why}")),
            fault: bool::arbitrary(source).then(|| fault(source)),
        })
    }
}

#[test]
fn any_case() {
    check(2000, (|AnyCase(case)| survives::<Riscv64>(&case)) as fn(AnyCase));
}

#[test]
fn generated_programs() {
    fn property<I: Steering>(seed: u64, first: u32, state: u64) {
        let forms: Vec<_> = I::forms().iter().collect();
        let mut generator = Generator::<I>::new(seed, Recipe::new::<I>(&forms, 1..=40, true));
        let mut program = Program::default();
        for index in (first.into()..).take(50) {
            generator.generate(index, &mut program);
            survives::<I>(&Case::new(program.setup::<I>(state)));
        }
    }
    for_each_isa!(check(30, property::<I> as fn(u64, u32, u64)));
}

#[test]
fn the_files_of_the_corpus() {
    for_each_isa!(files_of::<I>().iter().for_each(|(_, text)| survives::<I>(&read_as::<I>(text))));
}
