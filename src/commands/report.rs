//! `isadiff report`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use oracle::campaign::{Merged, Status};
use rayon::prelude::*;

use crate::display::{self, harmless};
use crate::files::shown;
use crate::review::{self, Bug, Review};

#[derive(clap::Args)]
pub struct Args {
    /// The folders of one campaign's shards, or folders that have them
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// An earlier campaign, against which findings are new, still there or fixed; can be repeated for its shards
    #[arg(long, value_name = "DIR")]
    baseline: Vec<PathBuf>,
    /// Write one self-contained page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write JUnit's XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write a summary in Markdown
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    /// Write each finding's bug report, reproducer and case, into DIR/findings and DIR/known
    #[arg(long, value_name = "DIR")]
    bugs: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (mut merged, baseline) = (Merged::read(&args.folders)?, Merged::read(&args.baseline).context("--baseline")?);
    for gap in baseline.gaps().iter().filter(|_| !args.baseline.is_empty()) {
        tracing::warn!("in the baseline: {}", harmless(gap));
    }
    let (mut bugs, mut damage) = (Vec::new(), Vec::new());
    if args.html.is_some() || args.bugs.is_some() {
        let findings = merged.beside(&baseline);
        let made = findings.par_iter().map(|&(status, finding)| match status.is_of_baseline() {
            true => Ok(None),
            false => Bug::of(finding, &merged.summary),
        });
        let noted = |bug: Result<_>| bug.map_err(|error| damage.push(format!("{error:#}"))).ok().flatten();
        bugs = made.collect::<Vec<_>>().into_iter().map(noted).collect();
    }
    merged.damage.extend(damage);
    let review = Review::new(&merged, &baseline);

    let text = if args.json { review.to_json().to_string() + "\n" } else { display::review(&review) };
    _ = std::io::stdout().write_all(text.as_bytes());
    let formats: [(_, &dyn Fn() -> String); _] = [
        (&args.html, &|| review::html(&review, &bugs)),
        (&args.junit, &|| review::junit(&review)),
        (&args.markdown, &|| review::markdown(&review)),
    ];
    for (path, text) in formats {
        // Not by renaming, since it may be a pipe or a file that CI holds open.
        path.iter().try_for_each(|path| {
            std::fs::write(path, text()).with_context(|| format!("cannot write {}", shown(path)))
        })?;
    }
    for (((status, finding), bug), folder) in review.findings.iter().zip(&bugs).zip(args.bugs.iter().cycle()) {
        let (kind, name) = match status {
            Status::Known => ("known", format!("{}-{}", finding.prefix, finding.id)),
            _ => ("findings", finding.id.clone()),
        };
        bug.iter().try_for_each(|bug| bug.save(&folder.join(kind).join(name.replace('/', "-"))))?;
    }
    review.gaps.iter().for_each(|gap| eprintln!("error: {}", harmless(gap)));
    Ok(if review.gaps.is_empty() { u8::from(review.has_news()) } else { 2 }.into())
}
