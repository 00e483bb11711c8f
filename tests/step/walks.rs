//! Any walk through time that ends at a position has the state of a straight run to there.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::rc::Rc;

use debugger::Debuggable;
use debugger::engine::{Engine, Point, Stop, Trigger};
use debugger::expression::{Expression, Variables};
use debugger::target::{Group, MachineTarget, Target, WasmTarget};
use decoders::Random;
use decoders::wasm::Valid;
use emu::host::{Options, Streams};
use emu::linux::Process;
use emu::wasm::{Pace, Store, wasi};
use rand::{RngExt, SeedableRng};

use crate::go;

#[derive(Clone, Default)]
struct Output(Rc<RefCell<Vec<u8>>>);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

type Open = fn(Vec<u8>, Options) -> Box<dyn Target>;

fn machine<I: Debuggable>(file: Vec<u8>, options: Options) -> Box<dyn Target> {
    Box::new(MachineTarget::of_program(Process::<I>::load("workers", file, options).unwrap(), Vec::new()))
}

fn wasm(file: Vec<u8>, options: Options) -> Box<dyn Target> {
    let module = Valid::read(file.clone()).unwrap();
    let process = wasi::Process::load(Store::new(Pace::Stepped).unwrap(), &module, options).unwrap();
    let calls = vec![(process.store.function(process.instance, "_start").unwrap(), Vec::new())];
    Box::new(WasmTarget::new(process, ("workers", file.into(), module), calls, None, Vec::new()).unwrap())
}

fn start(architecture: &str, open: Open, chaos: bool) -> (Box<dyn Target>, Output) {
    let output = Output::default();
    let streams = Streams { outputs: [Box::new(output.clone()), Box::new(output.clone())], ..Streams::default() };
    let options = Options { arguments: vec!["workers".into()], streams, chaos, ..Options::default() };
    (open(std::fs::read(go(architecture)).unwrap(), options), output)
}

/// Every register of every thread, and a hash of the variables and of the memory around each stack pointer.
fn state(target: &dyn Target) -> Vec<(String, u128)> {
    let (mut state, mut memory) = (vec![("thread".into(), target.thread().into())], DefaultHasher::new());
    for thread in target.threads() {
        for register in [Group::General, Group::Other].into_iter().flat_map(|group| target.registers(group)) {
            let (high, low) = target.read(thread.id, &register).unwrap().bits.into_words();
            if Some(&register) == target.register("sp").or(target.register("g0")).as_ref() {
                target.peek((low as u64).saturating_sub(256), 4096).hash(&mut memory);
            }
            state.push((format!("{} of {}", register.name, thread.id), low ^ high));
        }
    }
    let variables = target.symbols().all().filter(|symbol| !symbol.is_code && symbol.name.starts_with("runtime."));
    variables.for_each(|symbol| target.peek(symbol.address, symbol.size.min(4096) as usize).hash(&mut memory));
    state.push(("memory".into(), memory.finish().into()));
    state
}

fn watch(text: &str, target: &dyn Target) -> Point {
    let expression = Expression::parse(text, target, &Variables::default()).unwrap();
    let (expression, locations) = expression.watched(target, target.thread()).unwrap();
    Point { number: 1, ..Point::new(Trigger::Change(expression, locations)) }
}

/// `ISADIFF_MOVES=10000` makes a long run.
fn walk(architecture: &str, open: Open, chaos: bool) {
    let moves = std::env::var("ISADIFF_MOVES").map_or(if chaos { 25 } else { 100 }, |moves| moves.parse().unwrap());
    let ((target, output), mut random) = (start(architecture, open, chaos), Random::seed_from_u64(8));
    let (mut engine, mut seen) = (Engine::new(target), BTreeMap::new());
    engine.timeline.history_limit = 8 << 20;
    let function = engine.target().symbols().named("main.survive").next().unwrap().address;
    for _ in 0..moves {
        let scale = random.random_range(0..20);
        let distance = random.random_range(1..2 << scale);
        let (now, frontier) = (engine.position(), engine.timeline.frontier());
        engine.points = match random.random_range(0..4) {
            0 => vec![Point { number: 1, ..Point::new(Trigger::Addresses(vec![function])) }],
            1 if architecture != "wasm" => vec![watch("main.total", engine.target())],
            _ => Vec::new(),
        };
        match random.random_range(0..6) {
            0 => engine.goto(random.random_range(0..=frontier + distance)),
            1 => engine.step().1,
            2 | 3 => engine.forward(now + distance, None),
            _ => engine.backward(now.saturating_sub(distance), None),
        };
        let state = state(engine.target());
        assert!(*seen.entry(engine.position()).or_insert(state.clone()) == state, "at {}", engine.position());
    }
    assert!(matches!(engine.goto(u64::MAX), Stop::Ended(debugger::target::End::Exited(0))));
    // The random moves may all have stayed in the start-up, which has one thread.
    let end = engine.position();
    for part in 1..=16 {
        engine.goto(end * part / 16);
        seen.insert(engine.position(), state(engine.target()));
    }

    let (mut straight, expected_output) = start(architecture, open, chaos);
    let (mut threads, mut running) = (0, std::collections::BTreeSet::new());
    for (position, found) in seen {
        while straight.position() < position {
            straight.run(position - straight.position());
        }
        let differing: Vec<_> = state(&*straight).into_iter().zip(found).filter(|(a, b)| a != b).collect();
        assert!(differing.is_empty(), "at {position}: {differing:x?}");
        threads = straight.threads().len().max(threads);
        running.insert(straight.thread());
    }
    assert!(architecture == "wasm" || threads > 2 && running.len() > 1);
    assert_eq!(String::from_utf8_lossy(&output.0.borrow()), "done\n".repeat(4) + "244000\n");
    assert_eq!(output.0, expected_output.0);
}

/// A register is watched at full speed by stopping only at what may write it.
fn watched_registers_change_where_steps_say<I: Debuggable>(architecture: &str) {
    const SPAN: std::ops::Range<u64> = 300_000..303_000;
    let mut engine = Engine::new(start(architecture, machine::<I>, false).0);
    engine.goto(SPAN.start);
    let (thread, registers) = (engine.target().thread(), engine.target().registers(Group::General));
    let values = |engine: &Engine| registers.iter().map(|it| engine.target().read(thread, it)).collect::<Vec<_>>();
    let mut history = vec![values(&engine)];
    history.extend(SPAN.map(|_| (engine.step(), values(&engine)).1));
    for (index, register) in registers.iter().enumerate() {
        engine.goto(SPAN.start);
        engine.points = vec![watch(&format!("${}", register.name), engine.target())];
        let hits = std::iter::from_fn(|| {
            if let Stop::Hit(hit) = engine.forward(SPAN.end, None) { Some(hit.position) } else { None }
        });
        let changes = SPAN.zip(history.windows(2)).filter(|(_, pair)| pair[0][index] != pair[1][index]);
        assert!(hits.eq(changes.map(|(position, _)| position)), "{}", register.name);
    }
}

macro_rules! isas {
    ($($name:ident $isa:ty;)*) => {$(
        mod $name {
            #[test]
            fn a_walk_ends_as_a_straight_run() {
                super::walk(stringify!($name), super::machine::<$isa>, false);
            }

            #[test]
            fn watched_registers_change_where_steps_say() {
                super::watched_registers_change_where_steps_say::<$isa>(stringify!($name));
            }
        }
    )*};
}

isas! {
    riscv64 decoders::riscv::Riscv64;
    arm64 decoders::aarch64::Aarch64;
    amd64 decoders::x86::X86_64;
    ppc64le decoders::ppc::Ppc64le;
    ppc64 decoders::ppc::Ppc64;
    loong64 decoders::loongarch::Loongarch64;
}

#[test]
fn a_walk_in_webassembly_ends_as_a_straight_run() {
    walk("wasm", wasm, false);
}

#[test]
fn a_walk_under_chaos_ends_as_a_straight_run() {
    walk("amd64", machine::<decoders::x86::X86_64>, true);
}
