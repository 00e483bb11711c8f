//! `isadiff shrink`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use corpus::Case;
use oracle::{KnownFaults, Report, Testable, Verdict};
use serde_json::json;

use crate::display;
use crate::files::{File, shown};
use crate::flags::{OracleFlags, Panel};
use crate::registry::with_isa;

#[derive(clap::Args)]
pub struct Args {
    case: PathBuf,
    #[command(flatten)]
    oracles: OracleFlags,
    /// Write the small case to this .toml file, or into this folder, and not to standard output
    #[arg(long, short, value_name = "PATH")]
    out: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

struct Shrunk {
    text: String,
    oracle: String,
    mnemonic: &'static str,
    report: Report,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (mut panel, file) = (args.oracles.panel(&Panel::USUAL, false)?, File::read(&args.case)?);
    let document = file.document()?;
    let isa = file.isa(&document)?;
    ensure!(
        !document.is_race(),
        "{} has threads, which no oracle runs, so there is nothing to shrink; `replay` finds a short schedule",
        file.name
    );
    let (shrunk, is_new) = with_isa!(isa, I => {
        let case = file.case::<I>(&document)?;
        match shrink::<I>(&case, &panel)? {
            Ok(shrunk) => (Ok(shrunk), true),
            Err(_) => {
                panel.faults = KnownFaults::default();
                (shrink::<I>(&case, &panel)?, false)
            }
        }
    });
    let Shrunk { text, oracle, mnemonic, report } = match shrunk {
        Ok(shrunk) => shrunk,
        Err(verdicts) => bail!("{} differs on no oracle, so there is nothing to shrink ({verdicts})", file.name),
    };
    eprint!("{}", display::report(&oracle, &report));
    if !is_new {
        eprintln!("This is a known fault.");
    }
    let path = args.out.map(|out| save(out, &args.case, &text)).transpose()?;
    let mut stdout = std::io::stdout();
    match (args.json, path) {
        (true, path) => {
            let path = path.as_ref().map(|path| path.to_string_lossy());
            writeln!(
                stdout,
                "{}",
                json!({"oracle": oracle, "known": !is_new, "mnemonics": [mnemonic], "case": path, "text": text})
            )?;
        }
        (false, Some(path)) => writeln!(stdout, "{}", shown(&path))?,
        (false, None) => write!(stdout, "{text}")?,
    }
    Ok(u8::from(is_new).into())
}

/// The first mismatch, or else what each oracle said.
fn shrink<I: Testable>(case: &Case<I::Setup>, panel: &Panel) -> Result<Result<Shrunk, String>> {
    let mut verdicts = Vec::new();
    for oracle in panel.open::<I>(&mut verdicts)? {
        let (name, mut examiner) = (oracle.name(), oracle.clone().examiner()?);
        match examiner.examine(&case.setup)? {
            Verdict::Mismatch(mut found) => {
                let (mismatch, setup) =
                    found.swap_remove(0).minimize::<I>(case.setup.clone(), &mut *examiner, || false)?;
                let text = I::write_case(&Case { source: case.source.clone(), ..mismatch.case::<I>(setup, name)? });
                return Ok(Ok(Shrunk {
                    text,
                    oracle: name.to_string(),
                    mnemonic: mismatch.signature.mnemonic,
                    report: mismatch.report,
                }));
            }
            verdict => verdicts.push(format!("{name}: {}", verdict.name())),
        }
    }
    Ok(Err(verdicts.join(", ")))
}

/// A file that is named is overwritten; in a folder, nothing is.
fn save(out: PathBuf, original: &std::path::Path, text: &str) -> Result<PathBuf> {
    if out.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml")) {
        std::fs::write(&out, text).with_context(|| format!("cannot write {}", shown(&out)))?;
        return Ok(out);
    }
    Ok(oracle::campaign::write_new(&out, &original.file_stem().unwrap_or_default().to_string_lossy(), text)?.0)
}
