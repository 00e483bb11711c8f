//! `isadiff export`.

use std::collections::BTreeMap;
use std::io::{BufWriter, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use corpus::export::{Exporter, LeftOut, Singles, Test};
use corpus::generate::Steering;
use decoders::Form;
use decoders::text::quoted;
use rayon::prelude::*;
use serde_json::json;

use crate::files::{self, File, shown};
use crate::registry::{Isa, with_machine};

const NO_WASM: &str = "WebAssembly has no registers to step through";

#[derive(clap::Args)]
pub struct Args {
    /// Case files or folders of them [default: generate tests of one instruction each]
    paths: Vec<PathBuf>,
    /// A folder that is new or empty
    #[arg(long, short, value_name = "DIR")]
    out: PathBuf,
    /// [default: every register machine]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    isa: Vec<Isa>,
    /// Mnemonics or extensions; nothing else is generated
    #[arg(long, value_name = "A,B", value_delimiter = ',', conflicts_with = "paths")]
    only: Vec<String>,
    /// Tests for each mnemonic
    #[arg(long, value_name = "N", default_value_t = 100, conflicts_with = "paths", value_parser = clap::value_parser!(u32).range(1..))]
    programs: u32,
    /// The same seed gives the same tests [default: drawn and printed]
    #[arg(long, value_name = "N", conflicts_with = "paths")]
    seed: Option<u64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// What became of a case or a mnemonic: the number of its tests.
type Exported = (String, Result<usize, LeftOut>);

pub fn run(args: Args) -> Result<ExitCode> {
    let is_used = args.out.read_dir().is_ok_and(|mut entries| entries.next().is_some());
    ensure!(!is_used, "{} is not empty; name another folder, or remove it", shown(&args.out));
    ensure!(!args.isa.contains(&Isa::Wasm32), "{NO_WASM}");
    let seed = args.paths.is_empty().then(|| args.seed.unwrap_or_else(|| rand::random::<u32>().into()));
    let exported = seed.map_or_else(|| convert(&args), |seed| generate(&args, seed))?;

    let tests: usize = exported.iter().filter_map(|(_, count)| count.ok()).sum();
    let left_out = exported.iter().filter_map(|(name, count)| Some((name, count.err()?)));
    let text = if args.json {
        let left_out: Vec<_> = left_out.map(|(name, why)| json!({"name": name, "why": why})).collect();
        json!({"seed": seed, "tests": tests, "left_out": left_out}).to_string()
    } else {
        let lines: String = left_out.map(|(name, why)| format!("Left out: {name}, as {why}\n")).collect();
        let seed = seed.map(|seed| format!(", from seed {seed}")).unwrap_or_default();
        format!("{lines}{tests} tests in {}{seed}.", shown(&args.out))
    };
    _ = writeln!(std::io::stdout(), "{text}");
    ensure!(tests > 0, "nothing was exported");
    Ok(ExitCode::SUCCESS)
}

impl Args {
    fn wants(&self, isa: Isa) -> bool {
        self.isa.is_empty() || self.isa.contains(&isa)
    }
}

/// Nothing is written unless every file can be read.
fn convert(args: &Args) -> Result<Vec<Exported>> {
    let read = |path: &PathBuf| {
        let file = File::read(path)?;
        let document = file.document()?;
        let isa = file.isa(&document)?;
        if !args.wants(isa) {
            return Ok(None);
        }
        let test = with_machine!(isa, I => match document.is_race() {
            true => Err("it has threads"),
            false => {
                let (case, stem) = (file.case::<I>(&document)?, path.file_stem().unwrap_or_default().to_string_lossy());
                let name = case.title.as_ref().map_or(stem.to_string(), |title| format!("{stem}: {title}"));
                Exporter::<I>::new()?.case(name, &case)
            }
        }, else Err(NO_WASM));
        Ok(Some((isa, file.name, test)))
    };
    let cases = files::found_in(&args.paths, &["toml"])?.par_iter().map(read).collect::<Result<Vec<_>>>()?;
    let (mut exported, mut by_isa) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for (isa, name, test) in cases.into_iter().flatten() {
        exported.push((name, test.map(|test| by_isa.entry(isa).or_default().push(test)).map(|()| 1)));
    }
    by_isa.into_iter().try_for_each(|(isa, tests)| write(&args.out.join(isa.name()), "cases", tests).map(drop))?;
    Ok(exported)
}

fn generate(args: &Args, seed: u64) -> Result<Vec<Exported>> {
    let isas = || Isa::ALL.iter().copied().filter(|&isa| args.wants(isa));
    let knows =
        |isa, name: &str| with_machine!(isa, I => !<I as corpus::Subject>::forms_meant(name).is_empty(), else false);
    if let Some(name) = args.only.iter().find(|name| !isas().any(|isa| knows(isa, name))) {
        bail!("--only: {} is no mnemonic or extension; `isadiff list instructions` has them", quoted(name));
    }
    let each = isas().map(|isa| with_machine!(isa, I => generate_for::<I>(args, seed), else Ok(Vec::new())));
    Ok(each.collect::<Result<Vec<_>>>()?.concat())
}

fn generate_for<I: Steering>(args: &Args, seed: u64) -> Result<Vec<Exported>> {
    let named: Vec<_> = args.only.iter().flat_map(|name| I::select_forms(name)).map(|form| form.id).collect();
    let mut by_mnemonic = BTreeMap::<_, Vec<&Form>>::new();
    for form in I::forms().iter().filter(|form| args.only.is_empty() || named.contains(&form.id)) {
        by_mnemonic.entry(form.mnemonic).or_default().push(form);
    }
    let export = |(mnemonic, forms): (&str, Vec<_>)| {
        let (name, mut exporter) = (format!("{} {mnemonic}", I::NAME), Exporter::<I>::new()?);
        let (first, mut singles) =
            match Singles::new(&mut exporter, &forms, seed).and_then(|mut it| Ok((it.draw()?, it))) {
                Ok(started) => started,
                Err(why) => return Ok((name, Err(why))),
            };
        let tests = [first].into_iter().chain((1..args.programs).filter_map(|_| singles.draw().ok()));
        Ok((name, Ok(write(&args.out.join(I::NAME), mnemonic, tests)?)))
    };
    by_mnemonic.into_par_iter().map(export).collect()
}

/// Writes an array with a test on each line, whole or not at all, and gives its length.
fn write(folder: &Path, name: &str, tests: impl IntoIterator<Item = Test>) -> Result<usize> {
    let path = folder.join(format!("{name}.json"));
    let written = || {
        std::fs::create_dir_all(folder)?;
        let file = tempfile::Builder::new().permissions(PermissionsExt::from_mode(0o666)).tempfile_in(folder)?;
        let (mut out, mut count) = (BufWriter::new(file), 0);
        for test in tests {
            out.write_all(if count == 0 { b"[\n" } else { b",\n" })?;
            serde_json::to_writer(&mut out, &test)?;
            count += 1;
        }
        out.write_all(b"\n]\n")?;
        out.into_inner()?.persist_noclobber(&path)?;
        anyhow::Ok(count)
    };
    written().with_context(|| format!("cannot write {}", shown(&path)))
}
