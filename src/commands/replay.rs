//! `isadiff replay`.

use std::collections::{BTreeMap, VecDeque};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, anyhow, ensure};
use corpus::case::{Document, Patience};
use corpus::race::{Atomics, Judge, Line, Ruling, Schedule};
use corpus::wasm::{Setup, script};
use decoders::wasm::Wasm32;
use emu::wasm::Pace;
use oracle::{OracleName, Replay, Replayed, Testable};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::display;
use crate::files::{self, File};
use crate::flags::{OracleFlags, Panel};
use crate::registry::{Isa, with_machine};

const SCRIPT: &str = "wast";
/// How many of the last accesses of a schedule are shown.
const SHOWN_ACCESSES: usize = 40;

#[derive(clap::Args)]
pub struct Args {
    /// Case files, .wast scripts, or folders of them
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Leave out the cases of other ISAs
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    isa: Vec<Isa>,
    #[command(flatten)]
    oracles: OracleFlags,
    /// Fail a case after so many instructions [default: about a second's worth]
    #[arg(long, value_name = "N")]
    max_instructions: Option<u64>,
    /// For a case with threads: follow this schedule, and explore no other
    #[arg(long, value_name = "TURNS")]
    schedule: Option<Schedule>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub struct Entry {
    pub path: PathBuf,
    pub kind: Kind,
    pub oracles: Vec<OracleName>,
    pub result: Replayed,
}

pub enum Kind {
    Case,
    Script { assertions: usize },
    Race(Box<Raced>),
}

pub struct Raced {
    pub ruling: Ruling,
    /// The last accesses of its schedule, and how many came before them.
    pub accesses: VecDeque<Line>,
    pub earlier: usize,
}

impl Entry {
    pub fn is_clean(&self) -> bool {
        self.result.failures.is_empty() && self.result.verdicts.iter().all(|verdict| verdict.reports.is_empty())
    }

    fn to_json(&self) -> Value {
        let verdicts = self.oracles.iter().zip(&self.result.verdicts);
        let oracles: BTreeMap<_, _> = verdicts.map(|(name, verdict)| (name.spelling(), verdict.name)).collect();
        let (path, failures) = (self.path.to_string_lossy(), &self.result.failures);
        let mut entry = json!({"path": path, "passed": failures.is_empty(), "failures": failures, "assertions": null, "oracles": oracles});
        match &self.kind {
            Kind::Case => {}
            Kind::Script { assertions } => entry["assertions"] = json!(assertions),
            Kind::Race(raced) => {
                entry["schedule"] = json!(raced.ruling.schedule.as_ref().map(Schedule::to_string));
                entry["states"] = json!(raced.ruling.states);
            }
        }
        entry
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let panel = args.oracles.panel(&Panel::USUAL, false)?;
    let patience = Patience::of(args.max_instructions).unwrap_or(Patience::DEFAULT);
    let paths = files::found_in(&args.paths, &["toml", SCRIPT])?;
    let mut session = Session { panel, patience, entries: Vec::new(), errors: Vec::new(), skipped: Vec::new() };
    let mut by_isa = BTreeMap::<_, Vec<_>>::new();
    for (read, path) in paths.par_iter().map(|path| read(path, &args)).collect::<Vec<_>>().into_iter().zip(paths) {
        if let Some((isa, file)) = session.note(read).flatten() {
            by_isa.entry(isa).or_default().push((path, file));
        }
    }
    for (isa, files) in by_isa {
        with_machine!(isa, I => session.replay::<I>(files, |file| case_or_race::<I>(file, &args)), else {
            session.replay::<Wasm32>(files, |file| if file.is(SCRIPT) { play(file, patience) } else { case::<Wasm32>(file, &file.document()?) })
        })?;
    }
    let Session { entries, errors, skipped, .. } = session;
    let text = match args.json {
        true => json!({"cases": entries.iter().map(Entry::to_json).collect::<Vec<_>>(), "errors": errors, "skipped": skipped}).to_string() + "\n",
        false => display::replayed(&entries, &skipped),
    };
    _ = std::io::stdout().write_all(text.as_bytes());
    if !errors.is_empty() {
        return Ok(2.into());
    }
    ensure!(!entries.is_empty(), "nothing was checked: there is no case there");
    Ok(u8::from(!entries.iter().all(Entry::is_clean)).into())
}

struct Session {
    panel: Panel,
    patience: Patience,
    entries: Vec<Entry>,
    errors: Vec<String>,
    skipped: Vec<String>,
}

type Loaded<S> = Result<(Replay<S>, Kind)>;

impl Session {
    /// A bad file does not keep the others from being replayed.
    fn note<T>(&mut self, read: Result<T>) -> Option<T> {
        read.map_err(|error| {
            eprintln!("error: {error:#}");
            self.errors.push(format!("{error:#}"));
        })
        .ok()
    }

    fn replay<I: Testable>(
        &mut self,
        files: Vec<(PathBuf, File)>,
        load: impl Fn(&File) -> Loaded<I::Setup> + Sync,
    ) -> Result<()> {
        let loaded: Vec<_> = files
            .into_par_iter()
            .map(|(path, file)| load(&file).map(|(replay, kind)| (replay, (path, kind))))
            .collect();
        let (replays, files): (Vec<_>, Vec<_>) = loaded.into_iter().filter_map(|loaded| self.note(loaded)).unzip();
        let oracles = self.panel.open::<I>(&mut self.skipped)?;
        let names: Vec<_> = oracles.iter().map(|oracle| oracle.name().clone()).collect();
        let results = files.into_iter().zip(oracle::replay::<I>(&replays, &oracles, self.patience)?);
        self.entries.extend(results.map(|((path, kind), result)| Entry { path, kind, oracles: names.clone(), result }));
        Ok(())
    }
}

fn case<I: Testable>(file: &File, document: &Document) -> Loaded<I::Setup> {
    Ok((Replay::Case(file.case::<I>(document)?.into()), Kind::Case))
}

fn case_or_race<I: Testable + Atomics>(file: &File, args: &Args) -> Loaded<I::Setup> {
    let document = file.document()?;
    if !document.is_race() {
        return case::<I>(file, &document);
    }
    let (case, mut accesses, mut earlier) = (file.race::<I>(&document)?, VecDeque::new(), 0);
    let mut judge = Judge::new::<I>(&case, args.max_instructions)?;
    let mut watch = |line: Line| {
        accesses.extend(line.is_access.then_some(line));
        if accesses.len() > SHOWN_ACCESSES {
            accesses.pop_front();
            earlier += 1;
        }
    };
    let ruling = match &args.schedule {
        Some(schedule) => judge.follow(schedule, &mut watch).map_err(|why| anyhow!("{}: {why}", file.name))?,
        None => judge.explore(&mut watch),
    };
    Ok((Replay::Race(ruling.failures.clone()), Kind::Race(Raced { ruling, accesses, earlier }.into())))
}

fn play(file: &File, patience: Patience) -> Loaded<Setup> {
    let played = script::play(&file.bytes, Pace::Fast, patience).map_err(|error| file.locate_text(error))?;
    let setups = played.calls.into_iter().map(Setup::Calls).collect();
    Ok((Replay::Script(played.failures, setups), Kind::Script { assertions: played.assertions }))
}

/// `None` for a file that `--isa` leaves out.
fn read(path: &Path, args: &Args) -> Result<Option<(Isa, File)>> {
    let (file, wanted) = (File::read(path)?, &args.isa);
    if args.schedule.is_some() {
        ensure!(
            !file.is(SCRIPT) && file.document()?.is_race(),
            "--schedule is for threads, and {} has none",
            file.name
        );
    }
    let isa = if file.is(SCRIPT) {
        Isa::Wasm32
    } else {
        let document = file.document()?;
        match file.isa(&document) {
            Err(error) if !wanted.is_empty() && document.isa(|_| anyhow::Ok(())).is_ok() => {
                tracing::warn!("left out: {error}");
                return Ok(None);
            }
            isa => isa?,
        }
    };
    Ok((wanted.is_empty() || wanted.contains(&isa)).then_some((isa, file)))
}
