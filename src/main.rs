//! The command line.

mod commands;
mod display;
mod files;
mod flags;
mod registry;
mod review;

use std::process::ExitCode;

use clap::Parser;
use tracing::Level;

/// An instruction-set emulator and differential tester
#[derive(Parser)]
#[command(version, after_help = "Exit status: 0 if nothing is new, 1 if something differs, 2 if the job was not done.")]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
    /// How much to log on standard error: error, warn, info, debug or trace
    #[arg(long, global = true, default_value = "warn", value_name = "LEVEL")]
    log: Level,
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    tracing_subscriber::fmt().with_writer(std::io::stderr).with_max_level(cli.log).without_time().init();
    cli.command.run().unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}
