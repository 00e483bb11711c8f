//! `isadiff run`.

mod race;
mod wasm;

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{BufWriter, Stderr, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use corpus::case::Patience;
use corpus::{Case, DEFAULT_BASE, Setup};
use decoders::Options;
use emu::linux::{self, Abi, Ending, Process};
use emu::{Behaviours, Cpu, Machine, Step, Stop, Trap};

use crate::files::File;
use crate::registry::{Isa, with_machine};

const ONLY_RISCV: &str = "Spike's log is for RISC-V only";

#[derive(clap::Args)]
pub struct Args {
    /// A case, a static Linux ELF, assembly (.s, .asm), or a WebAssembly module (.wasm, .wat)
    file: PathBuf,
    /// The ISA of an assembly file
    #[arg(long)]
    isa: Option<Isa>,
    /// Print each instruction and what it changed, on standard error
    #[arg(long, value_name = "FORMAT", num_args = 0..=1, require_equals = true, default_missing_value = "text")]
    trace: Option<TraceFormat>,
    /// Print the count of instructions and the speed, on standard error
    #[arg(long)]
    stats: bool,
    /// Stop after so many instructions [default: no limit for an ELF; about a second for a case]
    #[arg(long, value_name = "N")]
    max_instructions: Option<u64>,
    /// The export of a WebAssembly module to call, with the arguments after `--` [default: _start]
    #[arg(long, alias = "invoke", value_name = "NAME")]
    call: Option<String>,
    /// For a case with threads: the order of their turns, as `replay` prints it [default: in rotation]
    #[arg(long, value_name = "TURNS")]
    schedule: Option<corpus::race::Schedule>,
    /// The program's arguments
    #[arg(last = true)]
    arguments: Vec<OsString>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum TraceFormat {
    Text,
    /// As `spike --log-commits`
    Spike,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let file = File::read(&args.file)?;
    if let Some(status) = race::run(&args, &file)? {
        return Ok(status);
    }
    if file.is_module() {
        return wasm::run_module(&args, file);
    }
    ensure!(args.call.is_none(), "--call is for a WebAssembly module, and {} is none", file.name);
    ensure!(!file.is("wast"), "{} is a script, which `isadiff replay` runs", file.name);
    if b"\x7fELF".starts_with(&file.bytes[..file.bytes.len().min(4)]) {
        let kind = linux::kind_of(&file.bytes).with_context(|| format!("cannot run {}", file.name))?;
        let isa = Isa::ALL.iter().find(|&&isa| with_machine!(isa, I => linux::Kind::of::<I>() == kind, else false));
        let isa = isa.with_context(|| format!("cannot run {}: this build has no ISA for {kind}", file.name))?;
        with_machine!(*isa, I => run_executable::<I>(&args, &file), else unreachable!("it has no ELF"))
    } else if file.is("s") || file.is("asm") {
        let isa = args.isa.with_context(|| format!("{} does not say its ISA; give --isa", file.name))?;
        with_machine!(isa, I => run_assembly::<I>(&args, &file), else bail!("WebAssembly text belongs in a .wat file"))
    } else {
        let document = file.document()?;
        with_machine!(file.isa(&document)?, I => run_case::<I>(&args, &file.case::<I>(&document)?), else wasm::run_case(&args, &file))
    }
}

fn streams() -> [Box<dyn Write>; 2] {
    [Box::new(std::io::stdout()), Box::new(std::io::stderr())]
}

fn run_executable<I: Abi>(args: &Args, file: &File) -> Result<ExitCode> {
    let arguments = [args.file.as_os_str()].into_iter().chain(args.arguments.iter().map(|argument| &**argument));
    let arguments: Vec<_> = arguments.map(OsStrExt::as_bytes).collect();
    let process = Process::<I>::load(&file.bytes, &arguments, streams());
    run_process(args, process.with_context(|| format!("cannot run {}", file.name))?, None)
}

fn run_assembly<I: Abi>(args: &Args, file: &File) -> Result<ExitCode> {
    let assembled = decoders::assemble::<I>(&String::from_utf8_lossy(&file.bytes), &Options::at(DEFAULT_BASE))
        .map_err(|error| file.locate_text(error))?;
    ensure!(!assembled.code.is_empty(), "{}:1: there is no instruction", file.name);
    let entry = assembled.label("_start").unwrap_or(DEFAULT_BASE);
    let (setup, mut machine) = (Setup::new::<I>(DEFAULT_BASE, assembled.code), corpus::machine()?);
    setup.load(entry..setup.span().end, &mut machine);
    run_process(args, Process::<I>::around(machine, streams()), Some(&setup))
}

fn run_process<I: Abi>(args: &Args, mut process: Process<I>, setup: Option<&Setup>) -> Result<ExitCode> {
    let mut runner = Runner::new::<I>(args, Patience { instructions: u64::MAX, time: None })?;
    let ending = process.run(|machine| runner.resume(machine));
    let machine = &process.machine;
    runner.finish(machine.executed);
    match (ending, setup) {
        (Ending::Stopped(Stop::End), Some(setup)) => return print_changes(setup, machine).map(|()| ExitCode::SUCCESS),
        (Ending::Stopped(Stop::Trap(trap @ (Trap::Memory | Trap::Misaligned))), _) => {
            eprintln!("trap {} at {:#x}, accessing {:#x}", trap.name(), machine.pc, machine.fault_address);
        }
        (Ending::Stopped(Stop::Trap(trap)), _) => eprintln!("trap {} at {:#x}", trap.name(), machine.pc),
        (Ending::Stopped(_), _) => eprintln!("stopped at {:#x} after {} instructions", machine.pc, machine.executed),
        _ => {}
    }
    Ok(ending.status().into())
}

fn run_case<I: Abi>(args: &Args, case: &Case) -> Result<ExitCode> {
    let (mut runner, mut machine) = (Runner::new::<I>(args, Patience::DEFAULT)?, corpus::machine::<I>()?);
    case.setup.load(case.setup.span(), &mut machine);
    let stop = runner.resume(&mut machine);
    runner.finish(machine.executed);
    if let Stop::Trap(trap) = stop {
        writeln!(std::io::stdout(), "trap {} at {:#x}", trap.name(), machine.pc)?;
    }
    print_changes(&case.setup, &machine)?;
    conclude(&case.failures(&machine, stop))
}

fn conclude(failures: &[String]) -> Result<ExitCode> {
    failures.iter().for_each(|failure| eprintln!("failed: {failure}"));
    Ok(u8::from(!failures.is_empty()).into())
}

fn print_changes<I: Abi>(setup: &Setup, machine: &Machine<I>) -> Result<()> {
    let (mut out, end) = (BufWriter::new(std::io::stdout()), setup.advanced(machine));
    for register in I::own_registers() {
        let [before, after] = [setup, &end].map(|state| register.get(&state.registers.0));
        if before != after {
            let shown = I::shortened(register, before | after);
            writeln!(out, "{} = {:#x}", shown.name, shown.get(&end.registers.0))?;
        }
    }
    for (address, bytes) in end.memory.iter().filter(|&(address, bytes)| setup.memory.get(address) != Some(bytes)) {
        writeln!(out, "{address:#x} = {}", hex::encode(bytes))?;
    }
    Ok(out.flush()?)
}

fn log(out: &mut impl Write, line: impl Display) {
    if writeln!(out, "{line}").is_err() {
        std::process::exit(Ending::BrokenPipe.status().into());
    }
}

type WriteStep = fn(&Step, &Cpu, &mut String);

/// Runs a machine as the flags ask: watched or at full speed, and for how long.
struct Runner {
    patience: Patience,
    trace: Option<(TraceFormat, WriteStep)>,
    log: BufWriter<Stderr>,
    started: Option<Instant>,
}

impl Runner {
    fn new<I: Abi>(args: &Args, patience: Patience) -> Result<Self> {
        let line = |format| match format {
            TraceFormat::Text => Ok((format, emu::trace::line::<I> as _)),
            TraceFormat::Spike => I::COMMIT_LOG.map(|line| (format, line)).context(ONLY_RISCV),
        };
        Ok(Self::with(args, patience, args.trace.map(line).transpose()?))
    }

    fn with(args: &Args, patience: Patience, trace: Option<(TraceFormat, WriteStep)>) -> Self {
        Self {
            patience: Patience::of(args.max_instructions).unwrap_or(patience),
            trace,
            log: BufWriter::with_capacity(1 << 16, std::io::stderr()),
            started: args.stats.then(Instant::now),
        }
    }

    fn resume<I: Abi>(&mut self, machine: &mut Machine<I>) -> Stop {
        let Some((format, write)) = self.trace else { return self.patience.run(machine, Machine::run) };
        let mut line = String::new();
        let mut log = |step: &Step, cpu: &Cpu| {
            // An instruction that traps does not commit.
            if format == TraceFormat::Text || !step.behaviours.contains(Behaviours::TRAP) {
                line.clear();
                write(step, cpu, &mut line);
                self::log(&mut self.log, &line);
            }
        };
        let stop = self.patience.run(machine, |machine, limit| machine.observe(limit, &mut log));
        _ = self.log.flush();
        stop
    }

    fn finish(self, executed: u64) {
        if let Some(seconds) = self.started.map(|started| started.elapsed().as_secs_f64()) {
            let rate = executed as f64 / seconds / 1e6;
            eprintln!("{executed} instructions in {seconds:.3} s, {rate:.0} million a second");
        }
    }
}
