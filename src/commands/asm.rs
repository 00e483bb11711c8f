//! `isadiff asm`.

pub(super) mod common;
pub(super) mod wasm;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use decoders::{AsmError, Assembled, Options, assemble};
use serde_json::json;

use self::common::{Common, answer_lines, finish};
use crate::files::shown;
use crate::registry::{Isa, with_machine};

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
    finish(with_machine!(args.isa, I => args.common.syntax::<I>().and_then(|syntax| {
        run_with(&args, |source| assemble::<I>(source, &Options { syntax, ..Options::at(args.common.base) }))
    }), else args.common.check_for_wasm().and_then(|()| {
        run_with(&args, |source| wasm::assemble(source).map(|code| Assembled { code, labels: Vec::new() }))
    })))
}

fn run_with(args: &Args, assemble: impl Fn(&str) -> Result<Assembled, AsmError>) -> anyhow::Result<()> {
    if args.common.lines {
        return answer_lines(|line, reply| answer(assemble(line), reply));
    }
    let input = common::input(&args.input)?;
    let assembled = common::parse(&input, assemble)?;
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
            writeln!(
                stdout,
                "{}",
                json!({"isa": args.isa.name(), "code": hex::encode(assembled.code), "labels": labels})
            )?;
        }
        None => writeln!(stdout, "{}", hex::encode(assembled.code))?,
    }
    Ok(stdout.flush()?)
}

fn answer(assembled: Result<Assembled, AsmError>, reply: &mut String) -> Result<(), String> {
    let code = assembled.map_err(|error| format!("column {}: {}", error.column, error.message))?.code;
    reply.push_str(&hex::encode(&code));
    if code.is_empty() { Err("the line has no instruction".into()) } else { Ok(()) }
}
