//! `isadiff asm`.

pub(super) mod common;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use decoders::{Options, Syntax, assemble};
use serde_json::json;

use self::common::{Common, answer_lines, finish};
use crate::files::shown;
use crate::registry::{Isa, with_isa};

#[derive(clap::Args)]
#[command(after_help = "Example: isadiff asm --isa riscv64 'li a0, 42' ret")]
pub struct Args {
    /// A file, or a line of assembly in each argument; without any, standard input
    #[arg(value_name = "FILE|TEXT")]
    input: Vec<OsString>,
    /// The instruction set
    #[arg(long)]
    isa: Isa,
    /// Write the bytes to this file (`-` for standard output) instead of printing them in hex
    #[arg(short, long, value_name = "FILE", conflicts_with_all = ["lines", "json"])]
    output: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    finish(with_isa!(args.isa, I => run_on::<I>(&args)))
}

fn run_on<I: Syntax>(args: &Args) -> anyhow::Result<()> {
    let options = Options { syntax: args.common.syntax::<I>()?, ..Options::at(args.common.base) };
    if args.common.lines {
        return answer_lines(|line, reply| answer::<I>(line, &options, reply));
    }
    let input = common::input(&args.input)?;
    let assembled = common::parse(&input, |source| assemble::<I>(source, &options))?;
    ensure!(!assembled.code.is_empty(), "{} has no instructions or data", input.name);
    let mut stdout = std::io::stdout().lock();
    match &args.output {
        Some(path) if path == "-" => stdout.write_all(&assembled.code)?,
        Some(path) => {
            let name = shown(path);
            let is_source = |source| {
                path.canonicalize().is_ok_and(|path| std::fs::canonicalize(source).is_ok_and(|source| source == path))
            };
            ensure!(!args.input.iter().any(is_source), "{name} is the source, and would be overwritten");
            std::fs::write(path, &assembled.code).with_context(|| format!("cannot write {name}"))?;
        }
        None if args.common.json => {
            let labels = assembled.labels.into_iter().map(|(name, address)| (name, format!("{address:#x}").into()));
            let labels: serde_json::Map<_, _> = labels.collect();
            writeln!(stdout, "{}", json!({"isa": I::NAME, "code": hex::encode(assembled.code), "labels": labels}))?;
        }
        None => writeln!(stdout, "{}", hex::encode(assembled.code))?,
    }
    Ok(stdout.flush()?)
}

fn answer<I: Syntax>(line: &str, options: &Options, reply: &mut String) -> Result<(), String> {
    let assembled = assemble::<I>(line, options);
    let code = assembled.map_err(|error| format!("column {}: {}", error.column, error.message))?.code;
    reply.push_str(&hex::encode(&code));
    if code.is_empty() { Err("the line has no instruction".into()) } else { Ok(()) }
}
