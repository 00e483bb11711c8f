//! A Python script that runs one case on an emulator or a processor. The case stands at its top in plain words. The
//! agent is in it as bytes, since only guest code can reach every register.

use std::collections::BTreeMap;

use anyhow::Result;
use corpus::Case;
use corpus::case::{Expect, Patience, in_hex};
use emu::{Machine, Permissions, Register, Stop, Trap, Value};
use serde_json::json;

use super::Reproducer;
use crate::OracleName;
use crate::agent::Agent;
use crate::agent::protocol::{CURRENT_RECORD, Kind, Layout, command, record, stop_code};
use crate::unicorn::{InUnicorn, Unicorned};

/// Out of the way of the usual cases.
const LAYOUT: Layout = Layout { code: 0x3000_0000 };

/// Unicorn's numbers from here on all mean what the last does.
const EXCEPTIONS: u32 = 21;

/// What a script needs to drive Unicorn on an ISA.
pub struct UnicornFacts {
    pub numbers: serde_json::Value,
    /// Python that defines `prepare`.
    pub prepare: &'static str,
    /// The parts of the state that it does not have.
    pub lacks: Kind,
}

impl UnicornFacts {
    pub fn of<I: Unicorned>() -> Self {
        let ones = |word| I::registers().iter().filter(|it| it.word == word).fold(0, |all, it| all | it.ones);
        let registers =
            (I::INTEGERS.start..I::FLOATS.start).filter_map(|word| Some((word, I::register_id(word)?, ones(word))));
        let numbers = json!({
            "arch": I::ARCH.0 as i32,
            "mode": I::ARCH.1.0,
            "models": Vec::from_iter(I::MODEL),
            "order": if I::BIG_ENDIAN { "big" } else { "little" },
            "pc": I::PC,
            "registers": Vec::from_iter(registers),
            "exceptions": Vec::from_iter((0..EXCEPTIONS).map(|number| I::exception(number).name())),
            "invalid": I::INVALID_INSTRUCTION.name(),
        });
        Self { numbers, prepare: I::PYTHON, lacks: I::LACKS }
    }
}

pub fn executed<I: InUnicorn>(case: &Case, oracle: &OracleName) -> Result<Reproducer> {
    let (agent, mut kind) = (Agent::assemble::<I>(LAYOUT)?, Kind::EXACT | Kind::FLOATS | Kind::ATOMICS);
    kind.extend([Kind::OPTION_0, Kind::OPTION_1].into_iter().take(I::OPTIONS.len()));
    let (mut harness, backend, needs) = match I::FACTS.filter(|_| *oracle == OracleName::Unicorn) {
        Some(facts) => {
            let UnicornFacts { mut numbers, prepare, lacks } = facts();
            kind -= lacks;
            numbers["code"] = json!([LAYOUT.code, hex::encode(&agent.code)]);
            numbers["variables"] = json!([LAYOUT.data().start, LAYOUT.data().end, CURRENT_RECORD]);
            numbers["load"] = json!([agent.resume, agent.enter_exact]);
            numbers["store"] = json!([agent.trapped, agent.ran]);
            (numbers, vec![prepare, include_str!("in_unicorn.py")], "Python 3 and its package `unicorn`")
        }
        None => (process::<I>(&agent, oracle)?, vec![include_str!("in_process.py")], "Python 3"),
    };
    let (fields, description) = describe::<I>(case)?;
    let signals = Trap::ALL.map(|trap| (trap.name(), stop_code(Stop::Trap(I::as_signalled(trap)))));
    harness["signals"] = json!(BTreeMap::from(signals));
    harness["fields"] = fields;
    harness["state"] = json!(hex::encode(bytemuck::cast_slice(&case.setup.registers.0[..I::WORDS])));
    harness["record"] = json!({"kind": kind.bits(), "header": record::REGISTERS, "buffer": LAYOUT.buffer()});
    (harness["halt"], harness["page"]) = (json!(hex::encode(I::HALT)), json!(I::PAGE));

    let sources = [include_str!("check.py")].into_iter().chain(backend);
    let (mut imports, code): (Vec<_>, Vec<_>) = sources
        .flat_map(|source| source.lines().skip(1))
        .partition(|line| line.starts_with("import ") || line.starts_with("from "));
    imports.sort_by_key(|line| (line.starts_with("from "), *line));
    imports.dedup();
    let text = format!(
        "#!/usr/bin/env python3\n\"\"\"Runs CASE, prints what is not as expected, and then exits with 1.\"\"\"\n\n{}\n\n\
         CASE = {description:#}\n\n# The rest is the same for every case.\n{}\n\n\nHARNESS = {harness}\n\
         sys.exit(check(CASE, HARNESS, run))\n",
        imports.join("\n"),
        code.join("\n").trim().replace("\n\n\n\n", "\n\n\n"),
    );
    Ok(Reproducer { extension: "py", text, command: "python3".into(), needs })
}

fn process<I: InUnicorn>(agent: &Agent, oracle: &OracleName) -> Result<serde_json::Value> {
    let commands: Vec<_> = match oracle {
        OracleName::Command(command) => vec![command.trim_end().into()],
        OracleName::Native => vec![String::new()],
        _ => I::QEMU_CPUS.iter().map(|cpu| format!("qemu-{} -cpu {cpu}", I::NAME)).collect(),
    };
    let file = agent.executable()?;
    let (head, code) = file.split_at(Layout::CODE_BYTES as usize);
    let padding = head.iter().rev().take_while(|&&byte| byte == 0).count();
    Ok(json!({
        "commands": commands,
        "executable": [hex::encode(&head[..head.len() - padding]), padding, hex::encode(code)],
        "operations": {"call": command::SYSCALL, "copy": command::COPY, "copy_code": command::COPY_CODE, "run": command::RUN},
        "mmap": I::number("mmap"),
        "mprotect": I::number("mprotect"),
    }))
}

/// Where each register that is named lies in the state, before the run and after it, and the case in words.
fn describe<I: InUnicorn>(Case { setup, expect, .. }: &Case) -> Result<(serde_json::Value, serde_json::Value)> {
    let mut machine = corpus::machine::<I>()?;
    setup.load(setup.span(), &mut machine);
    let stop = Patience::BRIEF.run(&mut machine, Machine::run);
    let stored = Expect::of_run(setup, &machine, stop, &[]).memory;
    let field = |register: Register, state: &[u64]| {
        let start = 64 * u32::from(register.located(state).word) + u32::from(register.shift);
        (register.name, (start, in_hex(register.most() & !Value::from(register.ones), 1)))
    };
    let (reset, start) = (I::reset(), &setup.registers.0);
    let inputs = I::own_registers().filter(|register| register.get(start) != register.get(&reset.0));
    let inputs: Vec<_> = inputs.map(|register| I::shortened(register, register.get(start))).collect();
    let outputs = expect.registers.iter().filter_map(|expected| expected.register);
    let fields = json!({
        "before": BTreeMap::from_iter(inputs.iter().map(|&register| field(register, start))),
        "after": BTreeMap::from_iter(outputs.map(|register| field(register, &machine.registers.0))),
    });

    // The signal of such a trap has another address.
    let has_pc = !expect.traps.iter().any(|&trap| I::is_signalled_after(trap));
    let expected = expect.registers.iter().filter(|expected| expected.register.is_some() || has_pc).map(|expected| {
        let mask = expected.mask.map_or_default(|mask| format!(" & {}", in_hex(mask, 1)));
        (expected.name(), in_hex(expected.value, 1) + &mask)
    });
    let blocks = |blocks: &mut dyn Iterator<Item = (u64, &[u8])>| -> BTreeMap<_, _> {
        blocks.map(|(address, bytes)| (format!("{address:#x}"), hex::encode(bytes))).collect()
    };
    let regions = setup.regions().into_iter().map(|(range, allowed)| {
        let letters = [(Permissions::READ, 'r'), (Permissions::WRITE, 'w'), (Permissions::EXECUTE, 'x')];
        let letters: String = letters.into_iter().filter(|it| allowed.contains(it.0)).map(|it| it.1).collect();
        format!("{:#x} {:#x} {letters}", range.start, range.end)
    });
    let description = json!({
        "assembly": Vec::from_iter(decoders::listing::<I>(&setup.code).lines()),
        "bytes": blocks(&mut setup.contents()),
        "from": format!("{:#x}", setup.span().start),
        "until": format!("{:#x}", setup.span().end),
        "mapped": Vec::from_iter(regions),
        "registers": BTreeMap::from_iter(inputs.iter().map(|register| (register.name, in_hex(register.get(start), 1)))),
        "wanted": {
            "traps": Vec::from_iter(expect.traps.iter().map(|trap| trap.name())),
            "registers": BTreeMap::from_iter(expected),
            "undefined": Vec::from_iter(machine.open.bytes.iter()),
            "bytes": blocks(&mut stored.iter().map(|(address, bytes)| (*address, &bytes[..]))),
        },
    });
    Ok((fields, description))
}
