//! What the commands that run a campaign share.

mod settings;
mod targets;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use decoders::text::printable;
use oracle::Work;
use oracle::campaign::{Campaign, Folder, Manifest, Progress, Record, Shard, Summary, Target};
use serde::Serialize;
use serde::de::DeserializeOwned;

use self::settings::Settings;
use crate::display;
use crate::files::shown;
use crate::flags::{OracleFlags, Panel, duration};
use crate::registry::Isa;

const USUAL_TIME: Duration = Duration::from_secs(10);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(clap::Args)]
pub struct CampaignFlags {
    /// [default: all]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    isa: Vec<Isa>,
    #[command(flatten)]
    oracles: OracleFlags,
    /// Mnemonics or extensions; nothing else is generated
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    only: Vec<String>,
    /// The same seed and --programs give the same run [default: drawn and printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// When to stop, for the whole run [default: 10s, unless --programs is given; with --resume, what is left]
    #[arg(long, value_parser = duration)]
    pub time: Option<Duration>,
    /// When to stop, for each ISA and oracle
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    programs: Option<u64>,
    /// Do only the I-th of N disjoint parts, from 0
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<Shard>,
    /// Cases, or folders of them, for `fuzz` to mutate; an earlier finding is also checked again on its oracle
    #[arg(long, value_name = "PATH")]
    corpus: Vec<PathBuf>,
    /// The campaign's folder [default: none; findings go to findings/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Go on with the campaign in --out, which has its settings
    #[arg(long, requires = "out")]
    resume: bool,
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

/// A campaign whose folder is locked and whose settings are known. The command fills in its defaults, and runs it.
pub struct Sitting<'a, Own> {
    pub settings: Settings<Own>,
    seed: u64,
    command: &'static str,
    flags: &'a CampaignFlags,
    folder: Option<Folder>,
    resumed: Option<Record>,
    started: Instant,
}

impl CampaignFlags {
    pub fn open<Own: Serialize + DeserializeOwned>(&self, command: &'static str, own: Own) -> Result<Sitting<'_, Own>> {
        let started = Instant::now();
        ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))?;
        self.oracles.start_threads()?;
        let folder = self.out.as_deref().map(Folder::lock).transpose()?;
        let resumed = folder.iter().find(|_| self.resume).map(Folder::resume).transpose()?.flatten();
        let mut settings = Settings {
            seed: self.seed,
            programs: self.programs,
            isa: Isa::ALL.iter().filter(|isa| self.isa.contains(isa)).map(|isa| isa.name().into()).collect(),
            only: self.only.clone(),
            corpus: if resumed.is_some() { Vec::new() } else { settings::read_corpus(&self.corpus)? },
            oracles: self.oracles.choice()?,
            own,
        };
        let out = self.out.as_deref().map_or_default(shown);
        match &resumed {
            Some(Record { manifest, .. }) => {
                let resumed = self.check(command, manifest).and_then(|()| settings.resumed(&manifest.settings));
                settings = resumed.with_context(|| format!("cannot resume {out}"))?;
            }
            // One that was killed before it had written anything begins again.
            None => {
                ensure!(!self.resume || self.seed.is_some(), "there is no campaign in {out}; --seed would begin one")
            }
        }
        // Small enough for any reader of JSON.
        let seed = *settings.seed.get_or_insert_with(|| rand::random::<u32>().into());
        Ok(Sitting { settings, seed, command, flags: self, folder, resumed, started })
    }

    fn check(&self, command: &str, manifest: &Manifest) -> Result<()> {
        let Shard { index, count } = manifest.shard;
        ensure!(manifest.command == command, "it is a campaign of `{}`", printable(&manifest.command));
        ensure!(self.shard.is_none_or(|shard| shard == manifest.shard), "it is of --shard {index}/{count}");
        Ok(())
    }
}

impl<Own: Serialize + DeserializeOwned> Sitting<'_, Own> {
    pub fn is_resumed(&self) -> bool {
        self.resumed.is_some()
    }

    /// Checks each ISA against each oracle of `panel`. `work` gets its seed, forms and corpus from the settings.
    pub fn run(self, panel: &Panel, work: Work) -> Result<ExitCode> {
        let (work, mut skipped) =
            (Work { seed: self.seed, corpus: self.settings.corpus[..].into(), ..work }, Vec::new());
        let targets = targets::open(&self.settings, panel, &work, &mut skipped)?;
        self.run_targets(targets, skipped)
    }

    /// `skipped` is what has been left out, and why.
    pub fn run_targets(mut self, targets: Vec<Box<dyn Target>>, skipped: Vec<String>) -> Result<ExitCode> {
        let (time, flags) = (self.time(), self.flags);
        let record = self.record(&targets, skipped)?;
        let (programs, Shard { index, count }) = (record.manifest.programs, record.manifest.shard);
        let (record, result) = if time == Some(Duration::ZERO) && record.progress.is_finished {
            (record, Ok(()))
        } else {
            let left = programs.map(|each| {
                (each.saturating_mul(targets.len() as u64) / count).saturating_sub(record.progress.programs())
            });
            let campaign = Campaign::new(targets, record, self.folder, time, &INTERRUPTED)?;
            let progress = display::Progress::new(self.seed, time, left);
            campaign.run(|tally, findings| progress.advance(tally, findings))
        };

        // There may be fewer blocks than shards.
        let is_idle = record.progress.has_no_share() && programs.is_some_and(|programs| index < programs);
        let replay_flags = record.manifest.replay_flags.clone();
        let summary = Summary::of(record, flags.out.as_deref());
        let text = match flags.json {
            true => summary.to_json().to_string() + "\n",
            false => display::summary(&summary, self.started.elapsed(), &replay_flags),
        };
        // The findings are on disk, and the exit status still counts if nobody reads this.
        _ = std::io::stdout().write_all(text.as_bytes());
        result?;
        if !summary.has_new_findings() && summary.executions() == 0 && !is_idle {
            bail!("nothing was checked{}", summary.skipped.iter().map(|why| format!("; {why}")).collect::<String>());
        }
        Ok(u8::from(summary.has_new_findings()).into())
    }

    /// How long there is from now. Starting the oracles may take half of it at most.
    fn time(&self) -> Option<Duration> {
        let usual = self.settings.programs.is_none().then_some(USUAL_TIME);
        let from_now = |time: Duration| time.saturating_sub(self.started.elapsed()).max(time / 2);
        match (self.flags.time, &self.resumed) {
            (None, Some(Record { progress: Progress { time: Some(time), seconds, .. }, .. })) => {
                let left = Duration::try_from_secs_f64(time - seconds).unwrap_or_default();
                (!left.is_zero() || usual.is_some()).then_some(left)
            }
            (given, _) => given.or(usual).map(from_now),
        }
    }

    fn record(&mut self, targets: &[Box<dyn Target>], skipped: Vec<String>) -> Result<Record> {
        let shard = self.resumed.as_ref().map(|record| record.manifest.shard).or(self.flags.shard);
        let manifest = Manifest {
            version: env!("CARGO_PKG_VERSION").into(),
            command: self.command.into(),
            seed: self.seed,
            programs: self.settings.programs,
            shard: shard.unwrap_or(Shard { index: 0, count: 1 }),
            settings: self.settings.to_map()?,
            replay_flags: self.settings.oracles.for_replay(),
            forms: Manifest::forms_of(targets),
        };
        if let Some(record) = self.resumed.take() {
            let difference = record.manifest.difference(&manifest);
            return difference.map_or(Ok(record), |what| bail!("cannot resume: {what} has changed since it began"));
        }
        let progress = Progress { skipped, time: self.time().map(|time| time.as_secs_f64()), ..Progress::default() };
        let record = Record { manifest, progress, witnesses: Vec::new() };
        if let Some(aside) = self.folder.as_ref().map(|folder| folder.begin(&record)).transpose()?.flatten() {
            eprintln!("The campaign that was there is now in {}. --resume would have gone on with it.", shown(&aside));
        }
        Ok(record)
    }
}
