//! A line for each replayed case, with the details of what went wrong.

use console::style;
use decoders::text::printable;
use oracle::Said;

use super::{indented, report};
use crate::commands::replay::Entry;
use crate::files::shown;

pub fn replayed(entries: &[Entry], skipped: &[String]) -> String {
    let mut text = String::new();
    for entry in entries {
        let verdicts = || entry.oracles.iter().zip(&entry.result.verdicts);
        let status = match (entry.result.failures.is_empty(), entry.is_clean()) {
            (false, _) => style("FAILED ").red(),
            (true, false) => style("DIFFERS").red(),
            (true, true) => style("ok     ").green(),
        };
        let said: Vec<_> = verdicts().map(|(name, verdict)| format!("{name}: {}", briefly(verdict))).collect();
        let count = entry.assertions.map(|count| format!(" ({count} assertions)")).unwrap_or_default();
        text += format!("{status} {}{count}  {}", shown(&entry.path), style(said.join("; ")).dim()).trim_end();
        text += "\n";
        text.extend(entry.result.failures.iter().map(|failure| indented(failure)));
        for (name, verdict) in verdicts() {
            text.extend(verdict.reports.iter().map(|found| indented(&report(&name.to_string(), found))));
        }
    }
    text.extend(skipped.iter().map(|why| format!("Not checked: {why}\n")));
    let failed = entries.iter().filter(|entry| !entry.result.failures.is_empty()).count();
    let differing =
        entries.iter().filter(|entry| entry.result.verdicts.iter().any(|verdict| !verdict.reports.is_empty()));
    if !entries.is_empty() {
        text += &format!(
            "{} passed, {failed} failed; {} with a new mismatch.\n",
            entries.len() - failed,
            differing.count()
        );
    }
    text
}

fn briefly(Said { name, remarks, .. }: &Said) -> String {
    let remarks = remarks.join(", ");
    match *name {
        "known-fault" => format!("known fault {}", printable(&remarks)),
        "unsupported" => format!("unsupported, as {remarks}"),
        _ => name.to_string(),
    }
}
