//! The mutation score. `docs/mutants.md` has the method, and `scripts/mutants` is how to run it.

mod edits;
mod plant;
mod score;
mod sites;
mod trial;

use std::ops::Range;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use serde::{Deserialize, Serialize};

#[derive(Parser)]
struct Cli {
    /// Has a copy of the sources in `tree`, which is changed
    folder: PathBuf,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Draw mutants, and build one binary that has them all
    Plant(plant::Args),
    /// Run `fuzz` on each
    Score(score::Args),
}

/// The variable that holds the number of the mutant to switch on.
const SWITCH: &str = "ISADIFF_MUTANT";
/// What the binary writes on standard error when it first runs the body that has the mutant.
const REACHED: &str = "the mutant is reached";

#[derive(Clone, Serialize, Deserialize)]
struct Mutant {
    id: usize,
    /// As for `--isa`, or [`sites::SHARED`].
    isas: String,
    path: PathBuf,
    line: usize,
    column: usize,
    /// The expression in the file that it has a copy of.
    body: Range<usize>,
    edit: edits::Edit,
}

fn main() -> anyhow::Result<ExitCode> {
    let Cli { folder, command } = Cli::parse();
    let folder = std::path::absolute(folder)?;
    match command {
        Command::Plant(args) => plant::run(&folder, &args).map(|()| ExitCode::SUCCESS),
        Command::Score(args) => score::run(&folder, &args),
    }
}
