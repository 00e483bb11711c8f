//! Each mutant against `fuzz`, which is told its ISA and nothing else.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use rayon::prelude::*;

use crate::Mutant;
use crate::sites::GROUPS;
use crate::trial::{self, End, Trial};

/// Below this share of mutants caught, the exit status is 1.
const FLOOR: f64 = 0.95;

#[derive(clap::Args)]
pub struct Args {
    /// CPU seconds for each mutant
    #[arg(long, default_value_t = 10.0)]
    seconds: f64,
    /// Only the mutants with these numbers
    #[arg(long, value_delimiter = ',')]
    only: Vec<usize>,
    /// For `fuzz`. They must give a seed
    #[arg(last = true, required = true)]
    flags: Vec<String>,
}

pub fn run(folder: &Path, args: &Args) -> Result<ExitCode> {
    let list = std::fs::read(folder.join("mutants.json")).context("no mutants have been planted")?;
    let mut mutants: Vec<Mutant> = serde_json::from_slice(&list)?;
    mutants.retain(|mutant| args.only.is_empty() || args.only.contains(&mutant.id));
    let try_out = |id, isas: &str, seconds| trial::run(&folder.join("isadiff"), id, isas, &args.flags, seconds);

    // It gets longer, so that it meets all that a mutant's run can.
    let groups: BTreeSet<_> = mutants.iter().map(|mutant| &*mutant.isas).collect();
    groups.par_iter().try_for_each(|isas| match try_out(0, isas, 1.2 * args.seconds)?.end {
        End::Nothing => Ok(()),
        end => bail!("no catch would mean anything, since on {isas} the build without a mutant is {}", verdict(&end)),
    })?;

    let score = |mutant: &Mutant| {
        let trial = try_out(mutant.id, &mutant.isas, args.seconds)?;
        eprintln!("{}: {} ({:.1} s)", described(mutant), verdict(&trial.end), trial.seconds);
        Ok(trial)
    };
    let trials = mutants.par_iter().with_max_len(1).map(score).collect::<Result<Vec<_>>>()?;
    let all: Vec<_> = mutants.iter().zip(&trials).collect();

    println!("| code | mutants | caught | by a crash or a hang | seconds to the catch: median | 90% | mean |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: |");
    for (isas, _) in GROUPS.iter().filter(|(isas, _)| groups.contains(isas)) {
        row(isas, all.iter().filter(|(mutant, _)| mutant.isas == *isas).map(|(_, trial)| *trial));
    }
    row("all", trials.iter());
    println!();
    for (mutant, trial) in all.iter().filter(|(_, trial)| !is_caught(trial)) {
        println!("- survivor {}{}", described(mutant), if trial.is_reached { "" } else { " (never run)" });
    }
    let caught = trials.iter().filter(|trial| is_caught(trial)).count();
    Ok(u8::from((caught as f64) < FLOOR * trials.len() as f64).into())
}

fn is_caught(trial: &Trial) -> bool {
    // What has not been run cannot be the cause.
    trial.is_reached && !matches!(trial.end, End::Nothing)
}

fn verdict(end: &End) -> String {
    match end {
        End::Finding(name) => format!("caught by {name}"),
        End::Crash(cause) => format!("caught by a crash: {cause}"),
        End::Hang => "caught by a hang".into(),
        End::Nothing => "not caught".into(),
    }
}

fn described(Mutant { id, path, line, column, edit, .. }: &Mutant) -> String {
    let old = edit.old.split_whitespace().collect::<Vec<_>>().join(" ");
    let change = if edit.new.is_empty() { "dropped".into() } else { format!("to `{}`", edit.new) };
    format!("{id}, {}:{line}:{column}, `{old}` {change}", path.display())
}

fn row<'a>(name: &str, trials: impl Iterator<Item = &'a Trial> + Clone) {
    let caught = trials.clone().filter(|trial| is_caught(trial));
    let crashes = caught.clone().filter(|trial| !matches!(trial.end, End::Finding(_))).count();
    let mut times: Vec<_> = caught.map(|trial| trial.seconds).collect();
    times.sort_by(f64::total_cmp);
    let [median, high] = [50, 90].map(|percent| times.get(times.len() * percent / 100).copied().unwrap_or(f64::NAN));
    let (count, mean) = (trials.count(), times.iter().sum::<f64>() / times.len() as f64);
    println!("| {name} | {count} | {} | {crashes} | {median:.1} | {high:.1} | {mean:.1} |", times.len());
}
