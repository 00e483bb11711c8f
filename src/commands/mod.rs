//! A file for each command.

mod asm;
mod disasm;
mod run;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Run a case, an assembly file or a static Linux ELF on our interpreter
    Run(run::Args),
    /// Turn assembly text into bytes
    Asm(asm::Args),
    /// Turn bytes into assembly text
    Disasm(disasm::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Run(args) => run::run(args),
            Self::Asm(args) => asm::run(args),
            Self::Disasm(args) => disasm::run(args),
        }
    }
}
