//! A file for each command.

mod asm;
mod disasm;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Turn assembly text into bytes
    Asm(asm::Args),
    /// Turn bytes into assembly text
    Disasm(disasm::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Asm(args) => asm::run(args),
            Self::Disasm(args) => disasm::run(args),
        }
    }
}
