//! `isadiff replay`.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use corpus::Case;
use corpus::case::Patience;
use oracle::{OracleName, Replayed, Verdict};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::display;
use crate::files::{self, File};
use crate::flags::{OracleFlags, Panel};
use crate::registry::{Isa, with_isa};

#[derive(clap::Args)]
pub struct Args {
    /// Case files, or folders of them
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
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub struct Entry {
    pub path: PathBuf,
    pub oracles: Vec<OracleName>,
    pub result: Replayed,
}

impl Entry {
    pub fn is_clean(&self) -> bool {
        self.result.failures.is_empty()
            && !self.result.verdicts.iter().any(|verdict| matches!(verdict, Verdict::Mismatch(_)))
    }

    fn to_json(&self) -> Value {
        let verdicts = self.oracles.iter().zip(&self.result.verdicts);
        let oracles: BTreeMap<_, _> = verdicts.map(|(name, verdict)| (name.spelling(), verdict.name())).collect();
        let (path, failures) = (self.path.to_string_lossy(), &self.result.failures);
        json!({"path": path, "passed": failures.is_empty(), "failures": failures, "oracles": oracles})
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let panel = args.oracles.panel(&Panel::USUAL, false)?;
    let paths = files::cases_in(&args.paths)?;
    let (mut by_isa, mut errors) = (BTreeMap::<_, (Vec<_>, Vec<_>)>::new(), Vec::new());
    for (read, path) in paths.par_iter().map(|path| read(path, &args.isa)).collect::<Vec<_>>().into_iter().zip(paths) {
        match read {
            Ok(Some((isa, case))) => by_isa.entry(isa).or_default().extend([(path, case)]),
            Ok(None) => {}
            Err(error) => errors.push(format!("{error:#}")),
        }
    }
    errors.iter().for_each(|error| eprintln!("error: {error}"));

    let patience = Patience::of(args.max_instructions).unwrap_or(Patience::DEFAULT);
    let (mut entries, mut skipped) = (Vec::new(), Vec::new());
    for (isa, (paths, cases)) in by_isa {
        let oracles = with_isa!(isa, I => panel.open::<I>(&mut skipped))?;
        let results = with_isa!(isa, I => oracle::replay::<I>(&cases, &oracles, patience))?;
        let names: Vec<_> = oracles.iter().map(|oracle| oracle.name().clone()).collect();
        entries.extend(paths.into_iter().zip(results).map(|(path, result)| Entry {
            path,
            oracles: names.clone(),
            result,
        }));
    }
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

/// `None` for a case that `wanted` leaves out.
fn read(path: &Path, wanted: &[Isa]) -> Result<Option<(Isa, Case)>> {
    let file = File::read(path)?;
    let document = file.document()?;
    let isa = match file.isa(&document) {
        Err(error) if !wanted.is_empty() && document.isa(|_| anyhow::Ok(())).is_ok() => {
            tracing::warn!("left out: {error}");
            return Ok(None);
        }
        isa => isa?,
    };
    (wanted.is_empty() || wanted.contains(&isa))
        .then(|| Ok((isa, with_isa!(isa, I => file.case::<I>(&document))?)))
        .transpose()
}
