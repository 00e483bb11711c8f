//! The flags that several commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use oracle::{KnownFaults, Options, Oracle, OracleName, Testable};
use serde::{Deserialize, Serialize};

use crate::display::shell_word;
use crate::files::{self, File};

const USUAL_TIMEOUT: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub struct OracleFlags {
    /// unicorn, qemu, native, capstone, llvm-mc, wasmi, wasmtime, wasmparser, none, or cmd:COMMAND, which takes the rest of the value [default: those at hand]
    #[arg(long, value_name = "X,Y")]
    oracle: Vec<String>,
    /// Report the oracles' listed faults as new
    #[arg(long)]
    no_known_faults: bool,
    /// Further cases with a [fault] table, or folders of them
    #[arg(long, value_name = "PATH", conflicts_with = "no_known_faults")]
    known_faults: Vec<PathBuf>,
    /// How long an oracle may take over a batch before it counts as hung [default: 3s]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    timeout: Option<Duration>,
    /// Threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    jobs: Option<u16>,
}

/// What the flags say of the oracles, with the files read. A campaign keeps it.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct OracleChoice {
    /// One name each.
    oracle: Vec<String>,
    no_known_faults: bool,
    /// The path and the text of each.
    known_faults: Vec<(String, String)>,
    /// In seconds.
    timeout: Option<f64>,
}

/// The oracles that a command has been asked to use.
pub struct Panel {
    names: Vec<OracleName>,
    /// Then none may be left out.
    pub were_named: bool,
    pub faults: KnownFaults,
    options: Options,
}

impl OracleFlags {
    /// Also starts the threads.
    pub fn panel(&self, defaults: &[OracleName], commands_read_text: bool) -> Result<Panel> {
        self.start_threads()?;
        self.choice()?.panel(defaults, commands_read_text)
    }

    pub fn start_threads(&self) -> Result<()> {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Ok(rayon::ThreadPoolBuilder::new().num_threads(self.jobs.map_or(cores, usize::from)).build_global()?)
    }

    pub fn choice(&self) -> Result<OracleChoice> {
        let read = |path: PathBuf| {
            let file = File::read(&path)?;
            file.document()?;
            Ok((file.name, String::from_utf8(file.bytes)?))
        };
        let mut oracle = Vec::new();
        for list in &self.oracle {
            let names = OracleName::parse_list(list)?;
            oracle.extend(names.iter().map(OracleName::spelling).chain(names.is_empty().then(|| list.clone())));
        }
        Ok(OracleChoice {
            oracle,
            no_known_faults: self.no_known_faults,
            known_faults: files::found_in(&self.known_faults, &["toml"])?
                .into_iter()
                .map(read)
                .collect::<Result<_>>()?,
            timeout: self.timeout.map(|timeout| timeout.as_secs_f64()),
        })
    }
}

impl OracleChoice {
    pub fn panel(&self, defaults: &[OracleName], commands_read_text: bool) -> Result<Panel> {
        let mut names = if self.oracle.is_empty() { defaults.to_vec() } else { Vec::new() };
        for list in &self.oracle {
            for name in OracleName::parse_list(list)? {
                if !names.contains(&name) {
                    names.push(name);
                }
            }
        }
        let mut faults = if self.no_known_faults { KnownFaults::default() } else { KnownFaults::built_in() };
        self.known_faults.iter().for_each(|(path, text)| faults.add(path.clone(), text.clone().into()));
        let timeout = self.timeout.map_or(Ok(USUAL_TIMEOUT), Duration::try_from_secs_f64)?;
        Ok(Panel {
            names,
            were_named: !self.oracle.is_empty(),
            faults,
            options: Options { timeout, commands_read_text },
        })
    }

    /// The flags that decide which faults are known, as they would be typed.
    pub fn for_replay(&self) -> String {
        let further = self.known_faults.iter().map(|(path, _)| format!(" --known-faults {}", shell_word(path)));
        further.chain(self.no_known_faults.then(|| " --no-known-faults".into())).collect()
    }
}

impl Panel {
    pub const USUAL: [OracleName; 6] = [
        OracleName::Unicorn,
        OracleName::Qemu,
        OracleName::Native,
        OracleName::Capstone,
        OracleName::Wasmi,
        OracleName::Wasmtime,
    ];

    pub fn names(&self) -> &[OracleName] {
        &self.names
    }

    /// As if it had no known faults.
    pub fn open_unexcused<I: Testable>(&self, name: &OracleName) -> Result<Arc<dyn Oracle<I::Setup>>> {
        I::open(name, &KnownFaults::default(), &self.options)
    }

    /// An oracle that was not named and is not installed is left out, with a line in `skipped`. Where Capstone lacks
    /// the ISA, `llvm-mc` takes its place.
    pub fn open<I: Testable>(&self, skipped: &mut Vec<String>) -> Result<Vec<Arc<dyn Oracle<I::Setup>>>> {
        let mut oracles = Vec::new();
        for mut name in &self.names {
            if !self.were_named && *name == OracleName::Capstone && !I::has(name) {
                let Some(stand_in) = Some(&OracleName::LlvmMc).filter(|it| !self.names.contains(it)) else { continue };
                name = stand_in;
            }
            match name.locate::<I>() {
                // One that is named must serve some ISA, or nothing is checked.
                Err(error) if !I::has(name) => skipped.extend(self.were_named.then(|| error.to_string())),
                Err(error) if !self.were_named => skipped.push(format!("{name} on {}: {error}", I::name())),
                _ => oracles.push(I::open(name, &self.faults, &self.options)?),
            }
        }
        if oracles.is_empty() && !self.were_named {
            skipped.push(format!("{} was not checked: it has no oracle here", I::name()));
        }
        Ok(oracles)
    }
}

/// As `90s`, `1h 30m` or `0.5s`. A bare number is seconds.
pub fn duration(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let duration = seconds.map_or_else(|| humantime::parse_duration(text), Ok).map_err(|error| error.to_string())?;
    const YEAR: Duration = Duration::from_secs(366 * 24 * 3600);
    if duration.is_zero() || duration > YEAR {
        Err("it must be more than zero, and a year at most".into())
    } else {
        Ok(duration)
    }
}
