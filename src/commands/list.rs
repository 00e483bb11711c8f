//! `isadiff list`.

use std::collections::HashSet;
use std::io::Write;
use std::process::ExitCode;

use corpus::Subject;
use decoders::Form;
use oracle::OracleName;
use serde_json::{Value, json};

use crate::display;
use crate::registry::{Isa, with_isa};

#[derive(clap::Args)]
pub struct Args {
    what: What,
    /// [default: all]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    isa: Vec<Isa>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum What {
    Isas,
    Oracles,
    Instructions,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let isas = Isa::ALL.iter().copied().filter(|isa| args.isa.is_empty() || args.isa.contains(isa));
    let (key, columns, entries): (_, &[_], Vec<_>) = match args.what {
        What::Isas => {
            let entry = |isa: Isa| json!({"isa": isa.name(), "instructions": instructions(isa).len(), "also": isa.other_names()});
            ("isas", &["isa", "instructions", "also"], isas.map(entry).collect())
        }
        What::Oracles => {
            let entries = isas.flat_map(|isa| OracleName::BUILT_IN.map(|name| oracle(isa, &name)));
            ("oracles", &["isa", "oracle", "status"], entries.collect())
        }
        What::Instructions => {
            let entry = |isa: Isa, form: &Form| json!({"isa": isa.name(), "extension": form.extensions[0], "mnemonic": form.mnemonic});
            (
                "instructions",
                &["isa", "extension", "mnemonic"],
                isas.flat_map(|isa| instructions(isa).into_iter().map(move |form| entry(isa, form))).collect(),
            )
        }
    };
    let text = if args.json {
        json!({key: entries}).to_string() + "\n"
    } else {
        let rows = entries.iter().map(|entry| columns.iter().map(|&column| cell(&entry[column])).collect());
        display::table([columns.iter().map(|&column| column.into()).collect()].into_iter().chain(rows), usize::MAX)
    };
    _ = std::io::stdout().write_all(text.as_bytes());
    Ok(ExitCode::SUCCESS)
}

/// The first form of each mnemonic.
fn instructions(isa: Isa) -> Vec<&'static Form> {
    let mut seen = HashSet::new();
    with_isa!(isa, I => I::all_forms()).iter().filter(|form| seen.insert(form.mnemonic)).collect()
}

fn oracle(isa: Isa, name: &OracleName) -> Value {
    let found = with_isa!(isa, I => name.locate::<I>());
    let status = match &found {
        Ok(Some(program)) => crate::files::shown(program),
        Ok(None) => "built in".into(),
        Err(error) => format!("missing: {error}"),
    };
    json!({"isa": isa.name(), "oracle": name.kind(), "available": found.is_ok(), "status": status})
}

fn cell(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}
