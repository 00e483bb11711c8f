//! Exported tests, read as `docs/export.md` tells the author of an emulator to.

use decoders::Random;
use emu::{Choices, Isa, Permissions, Step, Stop};
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::*;

impl Folder {
    fn tests(&self, path: &str) -> Vec<Value> {
        serde_json::from_slice(&std::fs::read(self.path(&format!("out/{path}.json"))).unwrap()).unwrap()
    }
}

fn exported(isa: &str, asm: &str, rest: &str) -> Value {
    let folder = Folder::new();
    folder.write("case.toml", format!("isa = '{isa}'\nasm = '{asm}'\n{rest}")).json("export case.toml --out out", 0);
    folder.tests(&format!("{isa}/cases")).remove(0)
}

fn number(value: &Value) -> emu::Value {
    emu::Value::from_str_hex(value.as_str().unwrap()).unwrap()
}

fn pairs(list: &Value) -> impl Iterator<Item = (u64, u64)> {
    items(list).iter().map(|pair| (pair[0].as_u64().unwrap(), pair[1].as_u64().unwrap()))
}

/// Runs `test` on a machine that takes its choices, and fills its undefined bits, at random. Gives the end that fits.
fn fitting_end<I: Isa>(test: &Value, random: &mut Random) -> Option<usize> {
    let (mut machine, initial) = (corpus::machine::<I>().unwrap(), &test["initial"]);
    for ((address, size), region) in pairs(&initial["mapped"]).zip(items(&initial["mapped"])) {
        let letters = [('r', Permissions::READ), ('w', Permissions::WRITE), ('x', Permissions::EXECUTE)];
        let allowed = letters.into_iter().filter(|it| region[2].as_str().unwrap().contains(it.0)).map(|it| it.1);
        machine.memory.map(address..address + size, allowed.collect());
    }
    pairs(&initial["ram"]).for_each(|(address, byte)| machine.memory.poke(address, &[byte as u8]));
    let names = || initial["regs"].as_object().unwrap().keys();
    for name in names().filter(|name| *name != "pc") {
        I::register(name).unwrap().set(&mut machine.registers.0, number(&initial["regs"][name]));
    }
    machine.pc = number(&initial["regs"]["pc"]).as_u64();
    let trap = loop {
        match machine
            .step(Choices::from_bits_truncate(random.random::<u32>() & random.random::<u32>()), &mut Step::default())
        {
            Some(Stop::Trap(trap)) => break Some(trap.name()),
            _ if test.get("end").is_none_or(|end| number(end).as_u64() == machine.pc) => break None,
            _ => {}
        }
    };
    for word in 0..=u8::MAX {
        machine.registers[word] ^= machine.open.mask(word) & random.random::<u64>();
    }
    let fits = |end: &Value| {
        let register_fits = |name: &String| {
            let found = I::register(name).map_or(machine.pc.into(), |register| register.get(&machine.registers.0));
            let wanted = number(end["regs"].get(name).unwrap_or(&initial["regs"][name]));
            (found ^ wanted) & !end["undefined"]["regs"].get(name).map_or(emu::Value::ZERO, number) == 0
        };
        let mut ram: std::collections::BTreeMap<_, _> = pairs(&initial["ram"]).chain(pairs(&end["ram"])).collect();
        ram.retain(|address, _| !items(&end["undefined"]["ram"]).contains(&json!(address)));
        end["trap"].as_str() == trap
            && names().all(register_fits)
            && ram.iter().all(|(&address, &byte)| machine.memory.bytes(address, 1) == [byte as u8])
    };
    [&test["final"]].into_iter().chain(items(&test["alternatives"])).position(fits)
}

fn every_permitted_machine_passes<I: Isa>(only: &str) {
    let (mut random, mut by_alternative) = (Random::seed_from_u64(1), 0);
    for source in [format!("'{CORPUS}/cases'"), format!("--only {only} --programs 40 --seed 1")] {
        let folder = Folder::new();
        folder.json(&format!("export {source} --isa {} --out out", I::NAME), 0);
        for file in folder.path("out").join(I::NAME).read_dir().unwrap() {
            for test in folder.tests(&format!("{}/{}", I::NAME, file.unwrap().path().file_stem().unwrap().display())) {
                let end = fitting_end::<I>(&test, &mut random);
                by_alternative += usize::from(end.unwrap_or_else(|| panic!("{}", test["name"])) > 0);
            }
        }
    }
    assert!(by_alternative > 0 || I::NAME == "x86_64", "no alternative was needed on {}", I::NAME);
}

#[test]
fn every_permitted_machine_passes_every_test() {
    every_permitted_machine_passes::<decoders::riscv::Riscv64>("ld,sw,amoadd.w,sc.d,jalr,fadd.s");
    every_permitted_machine_passes::<decoders::aarch64::Aarch64>("ldp,str,stxr,ldadd,cbz");
    every_permitted_machine_passes::<decoders::x86::X86_64>("imul,shld,bsf,rcpps,ret,fadd");
    every_permitted_machine_passes::<decoders::ppc::Ppc64le>("divw,stw,lwarx,bc,fadd");
    every_permitted_machine_passes::<decoders::loongarch::Loongarch64>("ld.d,st.w,div.w,fadd.s,jirl");
}

#[test]
fn undefined_bits_are_named_and_defined_ones_are_not() {
    let test = exported("x86_64", "xor [rbx], eax", "regs = { rax = 1, rbx = 0x200000, cf = 1 }\nmem.0x200000 = '03'");
    let ram = [[0x200000, 2], [0x200001, 0], [0x200002, 0], [0x200003, 0]];
    let undefined = json!({"regs": {"af": "0x1"}, "ram": []});
    assert_eq!(
        test["final"],
        json!({"trap": null, "regs": {"pc": "0x100002", "cf": "0x0"}, "ram": ram, "undefined": undefined})
    );
    assert_eq!((&test["bytes"], &test["alternatives"]), (&json!([0x31, 3]), &json!([])));
}

#[test]
fn a_store_conditional_may_fail() {
    let test = exported("riscv64", "lr.w a0, (a2); sc.w a1, a2, (a2)", "regs = { a1 = 5, a2 = 0x200000 }");
    assert_eq!((&test["final"]["regs"]["a1"], items(&test["final"]["ram"]).len()), (&json!("0x0"), 4));
    let [failed] = items(&test["alternatives"]) else { panic!("{test}") };
    assert_eq!((&failed["regs"]["a1"], &failed["ram"]), (&json!("0x1"), &json!([])));
}

#[test]
fn generated_tests_have_the_right_answers_and_follow_from_the_seed() {
    let [folder, again] = ["sub,blt,jalr", "sub"].map(|only| {
        let folder = Folder::new();
        folder.json(&format!("export --isa riscv64 --only {only} --programs 50 --seed 7 --out out"), 0);
        folder
    });
    assert_eq!(folder.tests("riscv64/sub"), again.tests("riscv64/sub"));
    assert_eq!(folder.tests("riscv64/sub").len(), 50);
    for test in folder.tests("riscv64/sub") {
        let words: Vec<_> = test["name"].as_str().unwrap().split([' ', ',']).filter(|word| !word.is_empty()).collect();
        let before = |name: &str| test["initial"]["regs"].get(name).map_or(0, |value| number(value).as_u64());
        if let ["sub", d, a, b, _] = words[..] {
            let after = test["final"]["regs"].get(d).map_or(before(d), |value| number(value).as_u64());
            assert!(d == "zero" || after == before(a).wrapping_sub(before(b)), "{test}");
        }
    }
    for (jump, taken) in [("blt", 5..45), ("jalr", 45..51)] {
        let leaves = |test: &&Value| number(&test["final"]["regs"]["pc"]) != number(&test["initial"]["regs"]["pc"]) + 4;
        assert!(taken.contains(&folder.tests(&format!("riscv64/{jump}")).iter().filter(leaves).count()), "{jump}");
    }
}

#[test]
fn what_has_no_certain_answer_is_left_out_and_named() {
    let folder = Folder::new();
    for (asm, rest, why) in [
        ("rdcycle a0", "", "differs from machine to machine"),
        ("1: lr.w a0, (a2); sc.w a1, a2, (a2); bnez a1, 1b", "regs.a2 = 0x200000", "too many outcomes"),
        ("nop", "threads = 2", "it has threads"),
        ("nop", "expect.regs.a0 = 1", "it fails on our interpreter"),
    ] {
        folder.case(asm, rest).run("export case.toml --out out").exited(2).says(why).says("nothing was exported");
    }
}

#[test]
fn nothing_is_overwritten_or_half_done() {
    let folder = Folder::new();
    folder.case("nop", "").write("bad.toml", "isa = 'riscv64'\nasn = 'nop'");
    folder.run("export . --out out").exited(2).says("bad.toml:2: unknown key");
    assert!(!folder.path("out").exists());
    folder.run("export case.toml --out .").exited(2).says("is not empty");
    folder.run("export --only nonsense --out out").exited(2).says("no mnemonic");
}
