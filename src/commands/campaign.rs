//! What `fuzz` and `sweep` share.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use corpus::Subject;
use decoders::Form;
use decoders::text::quoted;
use oracle::campaign::{Campaign, Ledger, Shard, Summary, Target};
use oracle::{OracleName, Work};
use rayon::prelude::*;

use crate::display;
use crate::flags::{OracleFlags, Panel, duration};
use crate::registry::{Isa, with_isa};

const USUAL_TIME: Duration = Duration::from_secs(10);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(clap::Args)]
pub struct CampaignFlags {
    /// [default: all]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    isa: Vec<Isa>,
    #[command(flatten)]
    pub oracles: OracleFlags,
    /// Mnemonics or extensions; nothing else is generated
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    only: Vec<String>,
    /// The same seed and --programs give the same run [default: drawn and printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// When to stop, for the whole run [default: 10s, unless --programs is given]
    #[arg(long, value_parser = duration)]
    pub time: Option<Duration>,
    /// When to stop, for each ISA and oracle
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub programs: Option<u64>,
    /// Do only the I-th of N disjoint parts, from 0
    #[arg(long, value_name = "I/N", default_value = "0/1", value_parser = shard)]
    shard: Shard,
    /// The campaign's folder [default: none; findings go to findings/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let numbers =
        text.split_once('/').and_then(|(index, count)| index.trim().parse().ok().zip(count.trim().parse().ok()));
    let shard = numbers.map(|(index, count)| Shard { index, count }).filter(|shard| shard.index < shard.count);
    shard.ok_or("it must be I/N, with I from 0 to N - 1")
}

impl CampaignFlags {
    /// `work` gets its seed and forms from the flags.
    pub fn run(&self, panel: &Panel, mut work: Work) -> Result<ExitCode> {
        let started = Instant::now();
        ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))?;
        // Small enough for any reader of JSON.
        work.seed = self.seed.unwrap_or_else(|| rand::random::<u32>().into());
        let isas: Vec<_> =
            Isa::ALL.iter().copied().filter(|isa| self.isa.is_empty() || self.isa.contains(isa)).collect();
        for name in &self.only {
            let is_known = isas.iter().any(|&isa| with_isa!(isa, I => !I::forms_meant(name).is_empty()));
            ensure!(
                is_known,
                "--only: {} is no mnemonic or extension; `isadiff list instructions` has them",
                quoted(name)
            );
        }
        ensure!(!panel.names().is_empty(), "there is nothing to compare with; name an oracle");
        let ledger = Ledger::new(work.seed, self.out.clone())?;
        let mut skipped = Vec::new();
        let targets = self.targets(&isas, panel, &work, &mut skipped)?;

        let time = self.time.or(self.programs.is_none().then_some(USUAL_TIME));
        let (programs, deadline) = (self.programs, time.map(|time| started + time.max(started.elapsed() + time / 2)));
        let progress = display::Progress::new(
            work.seed,
            time,
            programs.map(|each| each.saturating_mul(targets.len() as u64) / self.shard.count),
        );
        let campaign = Campaign { targets, programs, deadline, shard: self.shard, ledger, interrupted: &INTERRUPTED };
        let (runs, result) = campaign.run(|tally| progress.advance(tally, campaign.ledger.new_findings()));
        progress.finish();

        let interrupted = INTERRUPTED.load(Ordering::Relaxed);
        let summary = Summary { seed: work.seed, runs, findings: campaign.ledger.findings(), skipped, interrupted };
        let text = if self.json {
            summary.to_json().to_string() + "\n"
        } else {
            display::summary(&summary, started.elapsed(), &self.oracles.for_replay())
        };
        // The findings are on disk, and the exit status still counts if nobody reads this.
        _ = std::io::stdout().write_all(text.as_bytes());
        result?;
        if !summary.has_new_findings() && summary.runs.iter().all(|run| run.tally.executions == 0) {
            bail!("nothing was checked{}", summary.skipped.iter().map(|why| format!("; {why}")).collect::<String>());
        }
        Ok(u8::from(summary.has_new_findings()).into())
    }

    /// Adds to `skipped` what is left out, and why.
    fn targets(
        &self,
        isas: &[Isa],
        panel: &Panel,
        work: &Work,
        skipped: &mut Vec<String>,
    ) -> Result<Vec<Box<dyn Target>>> {
        let mut oracles: Vec<(_, _, Box<dyn Fn() -> _ + Sync>)> = Vec::new();
        for &isa in isas {
            let Some(work) = with_isa!(isa, I => self.narrowed::<I>(work.clone())) else { continue };
            with_isa!(isa, I => for oracle in panel.open::<I>(skipped)? {
                let (name, work) = (oracle.name().clone(), work.clone());
                oracles.push((isa.name(), name, Box::new(move || oracle.clone().target(&work))));
            });
        }
        let probed: Vec<_> = oracles.par_iter().map(|(_, _, probe)| probe()).collect();
        let started: Vec<_> = oracles.iter().zip(&probed).filter(|(_, it)| it.is_ok()).map(|(it, _)| &it.1).collect();
        let mut targets = Vec::new();
        for ((isa, name, _), target) in oracles.iter().zip(probed) {
            match target {
                Ok(Some(target)) => targets.push(target),
                Ok(None) => skipped.push(format!("{name} on {isa}: it has none of these instructions")),
                // Nobody expects one emulator to run every ISA.
                Err(_) if self.isa.is_empty() && matches!(name, OracleName::Command(_)) && started.contains(&name) => {
                    skipped.push(format!("{name} on {isa}: it does not start; --isa {isa} says why"));
                }
                Err(error) => return Err(error),
            }
        }
        Ok(targets)
    }

    /// `None` if `--only` names nothing of this ISA.
    fn narrowed<I: Subject>(&self, work: Work) -> Option<Work> {
        let mut forms: Vec<&Form> = self.only.iter().flat_map(|name| I::forms_meant(name)).collect();
        forms.sort_by_key(|form| form.id);
        forms.dedup_by_key(|form| form.id);
        if self.only.is_empty() {
            Some(work)
        } else {
            (!forms.is_empty()).then_some(Work { only: Some(forms), ..work })
        }
    }
}
