//! `isadiff run` on WebAssembly.

use std::io::Write;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail, ensure};
use corpus::case::Patience;
use corpus::wasm::{self, Setup, parse_value};
use corpus::{Case, Subject};
use decoders::text::quoted;
use decoders::wasm::{Kind, Type, Valid, Value, Wasm32};
use emu::linux;
use emu::wasm::wasi::{Ending, LoadError, Process};
use emu::wasm::{LinkError, Pace, Stop, Store};

use super::runner::{BROKEN_PIPE, ONLY_RISCV, Runner, log};
use super::{Args, TraceFormat, print_backtrace};
use crate::files::File;

const ENTRY: &str = "_start";

pub fn run_module(args: &Args, file: File) -> Result<ExitCode> {
    let (name, (module, binary)) = (file.name.clone(), file.into_module_and_binary()?);
    let refusal = format!("cannot run {name}");
    let (export, arguments) = choose_call(args, &module).with_context(|| refusal.clone())?;
    let mut runner = Runner::for_wasm(args, Patience { instructions: u64::MAX, time: None })?;
    let mut process = match Process::load(Store::new(pace(args))?, &module, args.options()?) {
        Err(LoadError::Link(LinkError::Trap(trap))) => {
            eprintln!("trap {} in a segment: {trap}", trap.kind().name());
            return Ok(status(Stop::Trap(trap)));
        }
        process => process.with_context(|| refusal.clone())?,
    };
    let (store, instance) = (&process.store, process.instance);
    let setup =
        [store.start_function(instance), store.function(instance, "_initialize").filter(|_| export != "_initialize")];
    let setup = setup.into_iter().flatten().filter(|&function| store.signature(function).params.is_empty());
    let calls: Vec<_> = setup
        .map(|function| (function, &[][..]))
        .chain(store.function(instance, export).zip(Some(&*arguments)))
        .collect();
    let (mut ending, mut executed) = (Ending::Stopped(Stop::Returned), 0);
    for (function, arguments) in calls {
        if ending == Ending::Stopped(Stop::Returned) {
            let patience = Patience { instructions: runner.patience.instructions.saturating_sub(executed), time: None };
            ending = process.run(function, arguments, |store| {
                wasm::resume(patience, store, |store, limit| runner.slice(store, limit))
            });
            executed += process.store.executed();
        }
    }
    runner.finish(executed);
    Ok(match ending {
        Ending::Exited(status) => ExitCode::from(status as u8 | u8::from(status > 0 && status as u8 == 0)),
        Ending::BrokenPipe => BROKEN_PIPE.status().into(),
        Ending::Lacking(name) => bail!("{refusal}: isadiff lacks the WASI function {name}"),
        Ending::Stopped(Stop::Returned) => print_results(&process.store).map(|()| ExitCode::SUCCESS)?,
        Ending::Stopped(stop) => {
            eprintln!("{}", describe(stop, &process.store));
            print_backtrace(&debugger::wasm_backtrace(&name, binary[..].into(), &process.store));
            status(stop)
        }
    })
}

/// Without `--call` it is `_start`, or else the only function that is exported.
fn choose_call<'a>(args: &'a Args, module: &'a Valid) -> Result<(&'a str, Vec<Value>)> {
    let exports: Vec<_> = module.exports.iter().filter(|it| it.kind == Kind::Function).map(|it| &*it.name).collect();
    let export = match (&args.call, &exports[..]) {
        (Some(name), _) => name,
        (None, [only]) => *only,
        _ => ENTRY,
    };
    let Some(function) = module.export(export, Kind::Function) else {
        let some: Vec<_> = exports.iter().take(12).map(|name| quoted(name)).collect();
        let hint = if some.is_empty() {
            "it exports none".into()
        } else {
            format!("--call takes one such as {}", some.join(", "))
        };
        bail!("it exports no function {}; {hint}", quoted(export));
    };
    let signature = module.signature_of(function);
    // Those of a command are its own affair.
    let texts = if export == ENTRY && signature.params.is_empty() { &[][..] } else { &args.guest.arguments };
    let misfit = || format!("{} is a (func{signature}); give its arguments after `--`", quoted(export));
    ensure!(texts.len() == signature.params.len(), misfit());
    let argument = |(text, &ty): (&std::ffi::OsString, &Type)| {
        let value = parse_value(&text.to_string_lossy(), Some(ty)).map_err(|cause| anyhow!(cause))?;
        ensure!(value.ty == ty && (ty != Type::FuncRef || value.bits == 0), misfit());
        Ok(value)
    };
    Ok((export, texts.iter().zip(&signature.params).map(argument).collect::<Result<_>>()?))
}

pub fn run_case(args: &Args, file: &File) -> Result<ExitCode> {
    let case: Case<Setup> = file.case::<Wasm32>(&file.document()?)?;
    let Setup::Calls(calls) = &case.setup else { bail!("{} has only an encoding, which `replay` checks", file.name) };
    let mut runner = Runner::for_wasm(args, Patience::DEFAULT)?;
    let (patience, mut slice) = (runner.patience, |store: &mut Store, limit| runner.slice(store, limit));
    let mut instance = wasm::Runner::with(&calls.module, pace(args), patience, &mut slice)?;
    let stop = instance.call_with(&calls.calls[0], &mut slice);
    runner.finish(instance.store.executed());
    match stop {
        Stop::Returned => print_results(&instance.store)?,
        _ => writeln!(std::io::stdout(), "{}", describe(stop, &instance.store))?,
    }
    super::conclude(&case.verdict(case.expect.failures_after(calls, &mut instance, stop)?))
}

fn pace(args: &Args) -> Pace {
    if args.trace.is_some() { Pace::Stepped } else { Pace::Fast }
}

fn print_results(store: &Store) -> Result<()> {
    Ok(store.results().iter().try_for_each(|result| writeln!(std::io::stdout(), "{result}"))?)
}

fn describe(stop: Stop, store: &Store) -> String {
    let place = store.offset().map(|offset| format!(" at {offset:#x}")).unwrap_or_default();
    match stop {
        Stop::Trap(trap) => format!("trap {}{place}: {trap}", trap.kind().name()),
        Stop::Deadlock => format!("deadlock{place}: it waits for ever, and there is no other thread"),
        _ => format!("stopped{place} after {} instructions", store.executed()),
    }
}

/// As for a Linux process that the like has happened to.
fn status(stop: Stop) -> ExitCode {
    let ending = match stop {
        Stop::Trap(trap) => linux::Ending::Stopped(emu::Stop::Trap(trap.kind())),
        Stop::Deadlock => linux::Ending::Deadlock,
        _ => linux::Ending::Stopped(emu::Stop::Limit),
    };
    ending.status().into()
}

impl Runner {
    fn for_wasm(args: &Args, patience: Patience) -> Result<Self> {
        ensure!(args.trace != Some(TraceFormat::Spike), ONLY_RISCV);
        ensure!(!args.guest.chaos, "--chaos is for the register machines, and a module has only one thread");
        ensure!(
            args.isa.is_none_or(|isa| isa.name() == Wasm32::name()),
            "{} is WebAssembly",
            crate::files::shown(&args.file)
        );
        Ok(Self::with(args, patience, None))
    }

    fn slice(&mut self, store: &mut Store, limit: u64) -> Stop {
        if store.pace() == Pace::Fast {
            return store.resume(limit);
        }
        let stop = store.observe(limit, |step| log(&mut self.log, step));
        _ = self.log.flush();
        stop
    }
}
