//! The end of a campaign: its findings, and what was and was not checked.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use console::style;
use decoders::text::printable;
use indicatif::HumanCount;
use oracle::campaign::{Finding, Listed, Run, Status, Summary, Unchecked};

use super::{harmless, indented, report, shell_word, table};
use crate::review::{Review, heading};

/// `replay_flags` are those that a replay needs to see what this campaign saw.
pub fn summary(summary: &Summary, elapsed: Duration, replay_flags: &str) -> String {
    let (known, new): (Vec<_>, Vec<_>) = summary.findings().partition(|finding| finding.known.is_some());
    let mut text: String = new.iter().map(|finding| new_finding(finding, replay_flags)).collect();

    text += &checked(summary, &known);
    let verdict = match new.len() {
        0 if summary.executions() == 0 => style("Nothing was checked".into()).red(),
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

pub fn review(review: &Review) -> String {
    let mut text: String = review.with(Status::New).map(|it| new_finding(it, review.replay_flags())).collect();
    text += &checked(&review.merged.summary, &Vec::from_iter(review.with(Status::Known)));
    for status in [Status::StillThere, Status::Fixed, Status::NotRechecked] {
        let ids: String = review.with(status).map(|finding| format!("{}\n", printable(&finding.id))).collect();
        text.extend((!ids.is_empty()).then(|| format!("\n{}:\n{}", heading(status), indented(&ids))));
    }
    text + &format!("\n{}.\n", style(review.verdict()).bold())
}

/// The runs, the `known` faults, and what was left out.
fn checked(summary: &Summary, known: &[&Finding]) -> String {
    let header = ["isa", "oracle", "programs", "executions", "instructions", "forms"].map(String::from).to_vec();
    let mut text = table([header].into_iter().chain(summary.runs.iter().map(run)), 2);
    if !known.is_empty() {
        let row = |finding: &&Finding| {
            vec![
                printable(&finding.oracle).into(),
                printable(&finding.id).into(),
                HumanCount(finding.count()).to_string(),
            ]
        };
        text += &format!("\nKnown faults seen:\n{}", indented(&table(known.iter().map(row), 2)));
    }
    text.extend(summary.unchecked().map(unchecked));
    text.extend(summary.skipped.iter().map(|why| format!("\nNot checked: {}\n", harmless(why))));

    text
}

fn unchecked(Unchecked { isa, executes, asked: total, forms }: Unchecked) -> String {
    let verb = if executes { "executed" } else { "read" };
    let (with_cases, others): (Vec<&Listed>, Vec<_>) = forms.iter().partition(|form| executes && form.has_case);
    let part = |forms: &[&Listed], remark| match forms.len() {
        0 => String::new(),
        count => {
            format!(
                "\nNo oracle {verb} {count} of the {total} forms of {}{remark}:\n{}",
                printable(isa),
                by_extension(forms)
            )
        }
    };
    part(&with_cases, ", which have cases worked out from the specification") + &part(&others, " in this run")
}

fn by_extension(forms: &[&Listed]) -> String {
    const NAMES_IN_A_LINE: usize = 9;
    const MAX_LINES: usize = 4;
    let mut groups = BTreeMap::<_, BTreeSet<_>>::new();
    forms
        .iter()
        .for_each(|form| _ = groups.entry(printable(&form.extension)).or_default().insert(printable(&form.mnemonic)));
    let mut rows = Vec::new();
    for (extension, names) in groups {
        let mut lines: Vec<_> =
            Vec::from_iter(names.clone()).chunks(NAMES_IN_A_LINE).map(|line| line.join(" ")).collect();
        if lines.len() > MAX_LINES {
            lines.truncate(MAX_LINES - 1);
            lines.push(format!("and {} more, which --json lists", names.len() - lines.len() * NAMES_IN_A_LINE));
        }
        rows.extend(
            lines.into_iter().enumerate().map(|(at, line)| vec![if at == 0 { &extension } else { "" }.into(), line]),
        );
    }
    indented(&table(rows, usize::MAX))
}

fn run((_, run @ Run { tally, .. }): &(String, Run)) -> Vec<String> {
    let counts = [tally.programs, tally.executions, tally.instructions].map(|count| HumanCount(count).to_string());
    let forms = format!("{} of {}", tally.forms_checked(), run.forms_asked());
    [&run.isa, &run.oracle].map(|name| printable(name).into()).into_iter().chain(counts).chain([forms]).collect()
}

fn new_finding(finding: &Finding, replay_flags: &str) -> String {
    let (oracle, id, count) = (printable(&finding.oracle), printable(&finding.id), HumanCount(finding.count()));
    let mut text = format!("{oracle}: {}\n", harmless(finding.title()));
    if let Some((witness, _)) = finding.witnesses.first() {
        let others: Vec<_> = finding.mnemonics().filter(|&other| other != witness.mnemonic).map(printable).collect();
        text = report(&oracle, &witness.report);
        text.extend((!others.is_empty()).then(|| format!("    Alike: {}\n", others.join(" "))));
    }
    let replay = replay_command(finding, replay_flags).map(|command| format!(" Replay it with:\n    {command}"));
    text + &format!("    {id}, in {count} programs.{}\n\n", replay.unwrap_or_default())
}

pub fn replay_command(finding: &Finding, flags: &str) -> Option<String> {
    let [path, oracle] = [&*finding.cases().next()?.to_string_lossy(), &finding.oracle].map(shell_word);
    Some(format!("isadiff replay {path} --oracle {oracle}{}", harmless(flags)))
}
