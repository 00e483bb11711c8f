//! `isadiff run`.

mod case;
pub mod guest;
mod linux;
mod race;
mod runner;
mod wasm;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use debugger::Frame;
use emu::host::Options;

use self::guest::Guest;
use crate::files::File;
use crate::registry::{Isa, with_machine};

/// Of a longer backtrace, only both ends are shown.
const MAX_FRAMES: usize = 40;

#[derive(clap::Args)]
pub struct Args {
    /// A case, a Linux ELF, assembly (.s, .asm), or a WebAssembly module (.wasm, .wat)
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
    #[command(flatten)]
    guest: Guest,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum TraceFormat {
    Text,
    /// As `spike --log-commits`
    Spike,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let status = run_file(&args, File::read(&args.file)?)?;
    if args.guest.chaos && status != ExitCode::SUCCESS {
        eprintln!("this repeats with --chaos --seed {}", args.guest.seed);
    }
    Ok(status)
}

fn run_file(args: &Args, file: File) -> Result<ExitCode> {
    if let Some(status) = race::run(args, &file)? {
        return Ok(status);
    }
    if file.is_module() {
        return wasm::run_module(args, file);
    }
    ensure!(args.call.is_none(), "--call is for a WebAssembly module, and {} is none", file.name);
    ensure!(!file.is("wast"), "{} is a script, which `isadiff replay` runs", file.name);
    if let Some(isa) = file.executable_isa().with_context(|| format!("cannot run {}", file.name))? {
        ensure!(args.isa.is_none_or(|named| named == isa), "cannot run {}: it is for {}", file.name, isa.name());
        with_machine!(isa, I => linux::run_executable::<I>(args, file), else unreachable!("it has no ELF"))
    } else if file.is("s") || file.is("asm") {
        let isa = args.isa.with_context(|| format!("{} does not say its ISA; give --isa", file.name))?;
        with_machine!(isa, I => linux::run_assembly::<I>(args, &file), else bail!("WebAssembly text belongs in a .wat file"))
    } else {
        let document = file.document()?;
        with_machine!(file.isa(&document)?, I => case::run_case::<I>(args, &file.case::<I>(&document)?), else wasm::run_case(args, &file))
    }
}

impl Args {
    /// The guest's temporary folder goes even if we are interrupted.
    fn options(&self) -> Result<Options> {
        let options = self.guest.options(&self.file)?;
        let scratch = options.scratch.remover();
        ctrlc::set_handler(move || {
            scratch();
            std::process::exit(130)
        })?;
        Ok(options)
    }
}

fn conclude(failures: &[String]) -> Result<ExitCode> {
    failures.iter().for_each(|failure| eprintln!("failed: {failure}"));
    Ok(u8::from(!failures.is_empty()).into())
}

fn print_backtrace(frames: &[Frame]) {
    let hidden = MAX_FRAMES - 8..if frames.len() > MAX_FRAMES { frames.len() - 7 } else { 0 };
    for (number, frame) in frames.iter().enumerate() {
        if !hidden.contains(&number) {
            eprintln!("#{number:<2} {frame}");
        } else if number == hidden.start {
            eprintln!("    … {} more", hidden.len());
        }
    }
}
