//! A file for each command.

mod asm;
mod campaign;
mod disasm;
mod export;
mod fuzz;
mod list;
pub mod replay;
mod report;
mod run;
mod serve;
mod shrink;
mod step;
mod sweep;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Compare generated programs with the oracles; shrink and save what differs
    Fuzz(fuzz::Args),
    /// Run cases and .wast scripts against their expectations and against the oracles
    Replay(replay::Args),
    /// Print the smallest case that differs in the same way
    Shrink(shrink::Args),
    /// Run a case, an assembly file, a static Linux ELF or a WebAssembly module on our interpreter
    Run(run::Args),
    /// Debug what `run` runs: step forwards and backwards, beside an oracle, or serve GDB
    Step(step::Args),
    /// Turn assembly text into bytes
    Asm(asm::Args),
    /// Turn bytes into assembly text
    Disasm(disasm::Args),
    /// Compare our decoders and encoders with other (dis)assemblers, over the encoding space
    Sweep(sweep::Args),
    /// Write cases or generated tests as JSON, in the style of SingleStepTests
    Export(export::Args),
    /// Merge a campaign's shards, compare it with an earlier one, and write HTML, JUnit, Markdown and bug reports
    Report(report::Args),
    /// List the ISAs, the oracles or the instructions
    List(list::Args),
    #[command(subcommand, hide = true)]
    Serve(serve::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Fuzz(args) => fuzz::run(args),
            Self::Replay(args) => replay::run(args),
            Self::Shrink(args) => shrink::run(args),
            Self::Run(args) => run::run(args),
            Self::Step(args) => step::run(args),
            Self::Asm(args) => asm::run(args),
            Self::Disasm(args) => disasm::run(args),
            Self::Sweep(args) => sweep::run(args),
            Self::Export(args) => export::run(args),
            Self::Report(args) => report::run(args),
            Self::List(args) => list::run(args),
            Self::Serve(args) => serve::run(args),
        }
    }
}
