//! Watching a run, and timing it.

use std::fmt::Display;
use std::io::{BufWriter, Stderr, Write};
use std::time::Instant;

use anyhow::{Context, Result};
use corpus::case::Patience;
use emu::linux::{Abi, Ending, Signal};
use emu::{Behaviours, Cpu, Machine, Step, Stop};

use super::{Args, TraceFormat};

pub const ONLY_RISCV: &str = "Spike's log is for RISC-V only";
pub const BROKEN_PIPE: Ending = Ending::Killed(Signal::PIPE, None);

pub fn log(out: &mut impl Write, line: impl Display) {
    if writeln!(out, "{line}").is_err() {
        std::process::exit(BROKEN_PIPE.status().into());
    }
}

type WriteStep = fn(&Step, &Cpu, &mut String);

/// Runs a machine as the flags ask: watched or at full speed, and for how long.
pub struct Runner {
    pub patience: Patience,
    trace: Option<(TraceFormat, WriteStep)>,
    pub log: BufWriter<Stderr>,
    started: Option<Instant>,
}

impl Runner {
    pub fn new<I: Abi>(args: &Args, patience: Patience) -> Result<Self> {
        let line = |format| match format {
            TraceFormat::Text => Ok((format, emu::trace::line::<I> as _)),
            TraceFormat::Spike => I::COMMIT_LOG.map(|line| (format, line)).context(ONLY_RISCV),
        };
        Ok(Self::with(args, patience, args.trace.map(line).transpose()?))
    }

    pub fn with(args: &Args, patience: Patience, trace: Option<(TraceFormat, WriteStep)>) -> Self {
        Self {
            patience: Patience::of(args.max_instructions).unwrap_or(patience),
            trace,
            log: BufWriter::with_capacity(1 << 16, std::io::stderr()),
            started: args.stats.then(Instant::now),
        }
    }

    pub fn resume<I: Abi>(&mut self, machine: &mut Machine<I>, limit: u64) -> Stop {
        let Some((format, write)) = self.trace else { return machine.run(limit) };
        let mut line = String::new();
        let mut log = |step: &Step, cpu: &Cpu| {
            // An instruction that traps does not commit.
            if format == TraceFormat::Text || !step.behaviours.contains(Behaviours::TRAP) {
                line.clear();
                write(step, cpu, &mut line);
                self::log(&mut self.log, &line);
            }
        };
        let stop = machine.observe(limit, &mut log);
        _ = self.log.flush();
        stop
    }

    pub fn finish(self, executed: u64) {
        if let Some(seconds) = self.started.map(|started| started.elapsed().as_secs_f64()) {
            let rate = executed as f64 / seconds / 1e6;
            eprintln!("{executed} instructions in {seconds:.3} s, {rate:.0} million a second");
        }
    }
}
