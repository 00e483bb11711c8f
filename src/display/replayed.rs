//! A line for each replayed case, with the details of what went wrong.

use console::style;
use decoders::text::printable;
use oracle::Said;

use super::{indented, report, shell_word};
use crate::commands::replay::{Entry, Kind, Raced};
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
        let count = match &entry.kind {
            Kind::Script { assertions } => format!(" ({assertions} assertions)"),
            Kind::Race(raced) if let Some(states) = raced.ruling.states => {
                format!(" (all interleavings, {states} states)")
            }
            Kind::Race(raced) if raced.ruling.excused.is_empty() && entry.is_clean() => " (one schedule)".into(),
            Kind::Case | Kind::Race(_) => String::new(),
        };
        text += format!("{status} {}{count}  {}", shown(&entry.path), style(said.join("; ")).dim()).trim_end();
        text += "\n";
        text.extend(entry.result.failures.iter().map(|failure| indented(failure)));
        if let Kind::Race(raced) = &entry.kind {
            text += &indented(&schedule(entry, raced));
        }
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

/// The accesses that lead to a failure, and the command that repeats them.
fn schedule(entry: &Entry, Raced { ruling, accesses, earlier }: &Raced) -> String {
    let mut text: String = ruling.excused.iter().map(|wrong| format!("as expected, {wrong}\n")).collect();
    let Some(schedule) = ruling.schedule.as_ref().filter(|_| !text.is_empty() || !entry.is_clean()) else {
        return text;
    };
    if !entry.is_clean() {
        text.extend((*earlier > 0).then(|| format!("  after {earlier} earlier accesses:\n")));
        text.extend(accesses.iter().map(|line| format!("  {line}\n")));
    }
    let [path, schedule] = [&entry.path.to_string_lossy(), &*schedule.to_string()].map(shell_word);
    text + &format!("isadiff run --trace {path} --schedule {schedule}\n")
}

fn briefly(Said { name, remarks, .. }: &Said) -> String {
    let remarks = remarks.join(", ");
    match *name {
        "known-fault" => format!("known fault {}", printable(&remarks)),
        "unsupported" => format!("unsupported, as {remarks}"),
        _ => name.to_string(),
    }
}
