//! A summary for a mail, an issue or a CI job's page.

use indicatif::HumanCount;
use oracle::campaign::{Status, Unchecked};

use super::{Review, evidence, heading};
use crate::display::harmless;

pub fn markdown(review: &Review) -> String {
    let summary = &review.merged.summary;
    let mut text = format!("# {}\n\nSeed {}.\n\n", review.verdict(), summary.seed);
    text.extend(review.gaps.iter().map(|gap| format!("- **Incomplete:** {}\n", plain(gap))));
    for status in Status::ALL.into_iter().filter(|&status| status != Status::Known) {
        text.extend(review.with(status).next().map(|_| format!("\n## {}\n\n", heading(status))));
        for finding in review.with(status) {
            let line = format!("{}: {}", plain(&finding.id), plain(finding.title()));
            if status != Status::New {
                text += &format!("- {line}\n");
                continue;
            }
            let replay = review.replay_command(finding).map(|command| format!("\n{command}"));
            let shown = evidence(finding).unwrap_or_default() + &replay.unwrap_or_default();
            text += &format!("### {line}\n\nIn {} programs.\n\n{}\n", HumanCount(finding.count()), fenced("", &shown));
        }
    }

    text += "\n## Checked\n\n| command | ISA | oracle | programs | executions | forms | behaviours |\n";
    text += "| --- | --- | --- | ---: | ---: | ---: | ---: |\n";
    for (command, run) in &summary.runs {
        let [command, isa, oracle] = [command, &run.isa, &run.oracle].map(|name| plain(name));
        let [programs, executions, behaviours] =
            [run.tally.programs, run.tally.executions, run.tally.behaviours()].map(HumanCount);
        let forms = format!("{} of {}", run.tally.forms_checked(), run.forms_asked());
        text += &format!("| {command} | {isa} | {oracle} | {programs} | {executions} | {forms} | {behaviours} |\n");
    }
    text += &format!("\nKnown faults seen: {}.\n", review.with(Status::Known).count());

    let unchecked = summary.unchecked().filter(|unchecked| !unchecked.forms.is_empty());
    let left = unchecked.map(|Unchecked { isa, asked, forms, .. }| format!("{isa}: {} of {asked} forms", forms.len()));
    let left: String =
        left.chain(summary.skipped.iter().cloned()).map(|line| format!("- {}\n", plain(&line))).collect();
    if left.is_empty() { text } else { text + "\n## Not checked\n\n" + &left }
}

/// On one line, with nothing that Markdown or HTML would act on.
pub fn plain(text: &str) -> String {
    let escape = |character: char| match character {
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '&' => "&amp;".into(),
        '\n' => " ".into(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '$' | '!' | '@' => format!("\\{character}"),
        _ => character.to_string(),
    };
    harmless(text).chars().map(escape).collect()
}

/// A block whose fence is longer than any in `text`.
pub fn fenced(language: &str, text: &str) -> String {
    let fence = "`".repeat(text.split(|character| character != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}\n", harmless(text.trim_matches('\n')))
}
