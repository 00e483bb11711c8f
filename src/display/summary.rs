//! The end of a campaign: its findings, and what was and was not checked.

use std::time::Duration;

use console::style;
use decoders::text::printable;
use indicatif::HumanCount;
use oracle::campaign::{Finding, Run, Summary};

use super::{indented, report, shell_word, table};

/// `replay_flags` are those that a replay needs to see what this campaign saw.
pub fn summary(summary: &Summary, elapsed: Duration, replay_flags: &str) -> String {
    let (known, new): (Vec<_>, Vec<_>) = summary.findings.iter().partition(|finding| finding.known.is_some());
    let mut text: String = new.iter().map(|finding| new_finding(finding, replay_flags)).collect();

    let header = ["isa", "oracle", "programs", "executions", "instructions", "forms"].map(String::from).to_vec();
    text += &table([header].into_iter().chain(summary.runs.iter().map(run)), 2);
    if !known.is_empty() {
        let row = |finding: &&Finding| {
            vec![finding.oracle.to_string(), printable(&finding.id).into(), HumanCount(finding.count).to_string()]
        };
        text += &format!("\nKnown faults seen:\n{}", indented(&table(known.iter().map(row), 2)));
    }
    for (scope, forms) in summary.unchecked().into_iter().filter(|(_, forms)| !forms.is_empty()) {
        let (verb, total) = (if scope.executes { "executed" } else { "read" }, scope.forms.len());
        text += &format!("\nNo oracle {verb} {} of the {total} forms of {}:\n", forms.len(), scope.isa);
        let groups = forms.chunk_by(|a, b| a.extensions[0] == b.extensions[0]);
        let row = |group: &[&decoders::Form]| {
            let names: Vec<_> = group.iter().map(|form| form.mnemonic).collect();
            names
                .chunks(9)
                .enumerate()
                .map(|(line, names)| vec![if line == 0 { group[0].extensions[0] } else { "" }.into(), names.join(" ")])
                .collect::<Vec<_>>()
        };
        text += &indented(&table(groups.flat_map(row), usize::MAX));
    }
    text.extend(summary.skipped.iter().map(|why| format!("\nNot checked: {why}\n")));

    let verdict = match new.len() {
        0 if summary.runs.iter().all(|run| run.tally.executions == 0) => style("Nothing was checked".into()).red(),
        0 => style("No new finding".into()).green(),
        1 => style("1 new finding".into()).red(),
        count => style(format!("{count} new findings")).red(),
    };
    let interrupted = if summary.interrupted { " (interrupted)" } else { "" };
    text + &format!(
        "\n{} in {:.1} s{interrupted}, with seed {}.\n",
        verdict.bold(),
        elapsed.as_secs_f64(),
        summary.seed
    )
}

fn run(Run { scope, tally }: &Run) -> Vec<String> {
    let counts = [tally.programs, tally.executions, tally.instructions].map(|count| HumanCount(count).to_string());
    let forms = format!("{} of {}", tally.forms.len(), scope.forms.len());
    [scope.isa.into(), scope.oracle.to_string()].into_iter().chain(counts).chain([forms]).collect()
}

fn new_finding(finding: &Finding, replay_flags: &str) -> String {
    let Some(witness) = finding.witnesses.values().next() else { return String::new() };
    let mut text = report(&finding.oracle.to_string(), &witness.report);
    let others: Vec<_> = finding.witnesses.keys().skip(1).copied().collect();
    if !others.is_empty() {
        text += &format!("    Alike, each with a case: {}\n", others.join(" "));
    }
    let [path, oracle] = [&*witness.path.to_string_lossy(), &finding.oracle.spelling()].map(shell_word);
    text + &format!(
        "    {}, in {} programs. Replay it with:\n    isadiff replay {path} --oracle {oracle}{replay_flags}\n\n",
        finding.id,
        HumanCount(finding.count)
    )
}
