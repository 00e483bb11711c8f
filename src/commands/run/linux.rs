//! `isadiff run` on a Linux process.

use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use corpus::case::Patience;
use corpus::{DEFAULT_BASE, Setup};
use debugger::Debuggable;
use debugger::symbols::Symbols;
use emu::linux::{Ending, Process, Signal};
use emu::{Choices, Step, Stop, Trap};

use super::case::print_changes;
use super::runner::Runner;
use super::{Args, print_backtrace};
use crate::files::File;

/// How many of the threads in a deadlock get a backtrace.
const MAX_EXPLAINED: usize = 100;

pub fn run_executable<I: Debuggable>(args: &Args, file: File) -> Result<ExitCode> {
    let refusal = || format!("cannot run {}", file.name);
    let mut process = Process::<I>::load(&args.file, file.bytes, args.options()?).with_context(refusal)?;
    match run(args, &mut process, |process| Symbols::of_images::<I>(process.images()))? {
        Ending::Unlinkable => {
            bail!("{}: its loader gave up, as it says above; --sysroot names a folder of libraries", refusal())
        }
        ending => Ok(ending.status().into()),
    }
}

pub fn run_assembly<I: Debuggable>(args: &Args, file: &File) -> Result<ExitCode> {
    let assembled =
        decoders::assemble::<I>(&String::from_utf8_lossy(&file.bytes), &decoders::Options::at(DEFAULT_BASE))
            .map_err(|error| file.locate_text(error))?;
    ensure!(!assembled.code.is_empty(), "{}:1: there is no instruction", file.name);
    let entry = assembled.label("_start").unwrap_or(DEFAULT_BASE);
    let (setup, mut machine) = (Setup::new::<I>(DEFAULT_BASE, assembled.code), corpus::machine()?);
    setup.load(entry..setup.span().end, &mut machine);
    let mut process = Process::<I>::around(machine, args.options()?)?;
    let ending = run(args, &mut process, |_| Symbols::of_labels(&assembled.labels, setup.span()))?;
    if ending == Ending::Stopped(Stop::End) {
        print_changes(&setup, &process.machine)?;
    }
    Ok(ending.status().into())
}

fn run<I: Debuggable>(
    args: &Args,
    process: &mut Process<I>,
    symbols: impl FnOnce(&Process<I>) -> Symbols,
) -> Result<Ending> {
    let mut runner = Runner::new::<I>(args, Patience { instructions: u64::MAX, time: None })?;
    let ending = process.advance(runner.patience.instructions, |machine, limit| runner.resume(machine, limit));
    let ending = ending.unwrap_or(Ending::Stopped(Stop::Limit));
    runner.finish(process.machine.executed);
    if let Some(cause) = describe(args, process, ending) {
        eprintln!("{cause}");
        explain(process, ending, &symbols(process));
    }
    Ok(ending)
}

/// `None` if there is nothing to explain.
fn describe<I: Debuggable>(args: &Args, process: &Process<I>, ending: Ending) -> Option<String> {
    let (pc, address) = (process.machine.pc, process.machine.fault_address);
    let thread = if process.threads().count() > 1 { format!(" in thread {}", process.thread()) } else { String::new() };
    Some(match ending {
        Ending::Exited(_) | Ending::Unlinkable | Ending::Stopped(Stop::End) | Ending::Killed(Signal::PIPE, _) => {
            return None;
        }
        Ending::Killed(signal, Some(trap @ (Trap::Memory | Trap::Misaligned))) => {
            format!("{signal}{thread}: trap {} at {pc:#x}, accessing {address:#x}", trap.name())
        }
        Ending::Killed(signal, Some(trap)) => format!("{signal}{thread}: trap {} at {pc:#x}", trap.name()),
        Ending::Killed(signal, None) => format!("{signal}{thread}: killed at {pc:#x}"),
        Ending::OutOfMemory => {
            format!("out of memory{thread} at {pc:#x}: it has written its --max-memory of {}", args.guest.max_memory)
        }
        Ending::Stopped(_) => format!("stopped{thread} at {pc:#x} after {} instructions", process.machine.executed),
        Ending::Deadlock => "deadlock: every thread waits, and nothing can wake any".into(),
    })
}

fn explain<I: Debuggable>(process: &mut Process<I>, ending: Ending, symbols: &Symbols) {
    let machine = &process.machine;
    if ending == Ending::Deadlock {
        for (position, thread) in process.threads().enumerate() {
            thread.wait.iter().for_each(|wait| eprintln!("thread {} waits for {wait} at {:#x}", thread.id, thread.pc));
            if position < MAX_EXPLAINED {
                print_backtrace(&symbols.backtrace::<I>(thread.registers, thread.pc, &machine.memory));
            }
        }
        return;
    }
    let frames = symbols.backtrace::<I>(&machine.registers, machine.pc, &machine.memory);
    if let Ending::Killed(_, Some(_)) = ending {
        // It only traps again.
        let mut step = Step::default();
        process.machine.step(Choices::empty(), &mut step);
        eprintln!("=> {:#x}  {}", step.pc, emu::trace::instruction::<I>(&step, &process.machine));
    }
    print_backtrace(&frames);
}
