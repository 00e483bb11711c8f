//! The end of a campaign: its findings, and what was and was not checked.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use console::style;
use decoders::Form;
use decoders::text::printable;
use indicatif::HumanCount;
use oracle::campaign::{Finding, Run, Scope, Summary};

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
    text.extend(summary.unchecked().iter().map(|(scope, forms)| unchecked(scope, forms)));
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

fn unchecked(scope: &Scope, forms: &[&Form]) -> String {
    let (verb, total) = (if scope.executes { "executed" } else { "read" }, scope.forms.len());
    let (with_cases, others): (Vec<&Form>, Vec<_>) =
        forms.iter().partition(|form| scope.executes && (scope.has_case)(form));
    let part = |forms: &[&Form], remark| match forms.len() {
        0 => String::new(),
        count => {
            format!(
                "\nNo oracle {verb} {count} of the {total} forms of {}{remark}:\n{}",
                scope.isa,
                by_extension(forms)
            )
        }
    };
    part(&with_cases, ", which have cases worked out from the specification") + &part(&others, " in this run")
}

fn by_extension(forms: &[&Form]) -> String {
    const NAMES_IN_A_LINE: usize = 9;
    const MAX_LINES: usize = 4;
    let mut groups = BTreeMap::<_, BTreeSet<_>>::new();
    forms.iter().for_each(|form| _ = groups.entry(form.extensions[0]).or_default().insert(form.mnemonic));
    let mut rows = Vec::new();
    for (extension, names) in groups {
        let mut lines: Vec<_> =
            Vec::from_iter(names.clone()).chunks(NAMES_IN_A_LINE).map(|line| line.join(" ")).collect();
        if lines.len() > MAX_LINES {
            lines.truncate(MAX_LINES - 1);
            lines.push(format!("and {} more, which --json lists", names.len() - lines.len() * NAMES_IN_A_LINE));
        }
        rows.extend(
            lines.into_iter().enumerate().map(|(at, line)| vec![if at == 0 { extension } else { "" }.into(), line]),
        );
    }
    indented(&table(rows, usize::MAX))
}

fn run(Run { scope, tally }: &Run) -> Vec<String> {
    let counts = [tally.programs, tally.executions, tally.instructions].map(|count| HumanCount(count).to_string());
    let forms = format!("{} of {}", tally.forms.len(), scope.forms.len());
    [scope.isa.into(), scope.oracle.to_string()].into_iter().chain(counts).chain([forms]).collect()
}

fn new_finding(finding: &Finding, replay_flags: &str) -> String {
    let Some((shown, witness)) = finding.witnesses.first_key_value() else { return String::new() };
    let mut text = report(&finding.oracle.to_string(), &witness.report);
    let others: Vec<_> = finding.mnemonics().filter(|other| other != shown).collect();
    if !others.is_empty() {
        text += &format!("    Alike: {}\n", others.join(" "));
    }
    let [path, oracle] = [&*witness.path.to_string_lossy(), &finding.oracle.spelling()].map(shell_word);
    text + &format!(
        "    {}, in {} programs. Replay it with:\n    isadiff replay {path} --oracle {oracle}{replay_flags}\n\n",
        finding.id,
        HumanCount(finding.count)
    )
}
