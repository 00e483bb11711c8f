//! One page that needs no other file and no script.

mod findings;
mod heat;

use std::collections::{BTreeMap, BTreeSet};

use indicatif::HumanCount;
use oracle::campaign::{Moment, Status, Summary, Unchecked};

use super::plot::{Line, MAX_LINES, plot, short, time};
use super::{Bug, Review, escaped, heading};

/// `bugs` has an entry for each of the review's findings.
pub fn html(review: &Review, bugs: &[Option<Bug>]) -> String {
    let (merged, verdict, style) = (review.merged, review.verdict(), include_str!("page.css"));
    let tone = if review.has_news() {
        "new"
    } else if review.gaps.is_empty() {
        "quiet"
    } else {
        "gaps"
    };
    let parts = merged.parts.iter().map(|(command, part)| {
        let longest =
            part.shards.values().filter_map(|(_, history)| history.last()).fold(0.0, |most, it| it.seconds.max(most));
        let (version, count) = (&part.manifest.version, part.manifest.shard.count);
        let shards = if count > 1 { format!(" on {} of {count} shards", part.shards.len()) } else { String::new() };
        escaped(&format!(" · {command} for {}{shards}, by isadiff {version}", time(longest)))
    });
    let gaps: String = review.gaps.iter().map(|gap| format!("<li>{}</li>", escaped(gap))).collect();
    let gaps = if gaps.is_empty() { gaps } else { format!(r#"<ul class="gaps">{gaps}</ul>"#) };
    let tiles = Status::ALL.map(|status| match review.with(status).count() {
        0 if status == Status::NotRechecked => String::new(),
        0 => format!("<a><b>0</b>{}</a>", heading(status)),
        count => format!(r##"<a class="{0}" href="#{0}"><b>{count}</b>{1}</a>"##, status.name(), heading(status)),
    });
    let [new, still_there, fixed, not_rechecked, known] =
        Status::ALL.map(|status| findings::section(review, bugs, status));
    format!(
        r#"<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>isadiff: {verdict}</title><style>{style}</style></head><body>
<h1 class="{tone}">{verdict}</h1><p class="faint">Seed {}{}</p>{gaps}<nav>{}</nav>
{new}{still_there}{fixed}{not_rechecked}
<h2>Over time</h2>{}
<h2>Throughput</h2>{}
<h2>Not checked</h2>{}
<h2>Instructions by oracle</h2>{}
{known}</body></html>
"#,
        merged.summary.seed,
        parts.collect::<String>(),
        tiles.concat(),
        plots(review),
        runs(&merged.summary),
        unchecked(&merged.summary),
        heat::map(&merged.summary),
    )
}

fn plots(review: &Review) -> String {
    let parts = &review.merged.parts;
    let draw = |title, value: fn(&Moment, &Moment) -> f64| {
        let lines = parts.iter().enumerate().flat_map(|(group, (command, part))| {
            part.shards.iter().take(MAX_LINES).map(move |(shard, (_, history))| {
                let earlier = [&Moment::START].into_iter().chain(history);
                let points = earlier.zip(history).map(|(earlier, now)| (now.seconds, value(earlier, now))).collect();
                Line { name: format!("{command}, shard {shard}"), group, points }
            })
        });
        plot(title, &Vec::from_iter(lines))
    };
    let speed = |earlier: &Moment, now: &Moment| {
        now.executions.saturating_sub(earlier.executions) as f64 / (now.seconds - earlier.seconds).max(1e-3)
    };
    let key = parts
        .keys()
        .enumerate()
        .map(|(group, command)| format!(r#"<span class="group{group}">━</span> {} "#, escaped(command)));
    format!(
        r#"<div class="plots">{}{}{}</div><p class="faint">{}· A line for each of the first {MAX_LINES} shards. Coverage is the
forms that were checked and the behaviours that each showed, summed over the oracles.</p>"#,
        draw("Coverage", |_, now| (now.forms + now.behaviours) as f64),
        draw("Executions a second", speed),
        draw("Memory of isadiff, in bytes", |_, now| now.memory as f64),
        key.collect::<String>(),
    )
}

fn runs(summary: &Summary) -> String {
    let header = [
        "command",
        "ISA",
        "oracle",
        "programs",
        "executions",
        "a second, each job",
        "discarded",
        "forms",
        "behaviours",
    ];
    let rows = summary.runs.iter().map(|(command, run)| {
        let (tally, versions) = (&run.tally, Vec::from_iter(run.versions.iter().map(String::as_str)).join("; "));
        let cells = [
            escaped(command),
            escaped(&run.isa),
            format!(r#"<span title="{}">{}</span>"#, escaped(&versions), escaped(&run.oracle)),
            HumanCount(tally.programs).to_string(),
            HumanCount(tally.executions).to_string(),
            short(tally.executions as f64 / run.seconds.max(1e-3)),
            format!("{:.1}%", 100.0 * tally.discarded as f64 / (tally.executions + tally.discarded).max(1) as f64),
            format!("{} of {}", tally.forms_checked(), run.forms_asked()),
            HumanCount(tally.behaviours()).to_string(),
        ];
        format!("<tr><td>{}</tr>\n", cells.join("<td>"))
    });
    let versions = BTreeSet::from_iter(summary.runs.iter().flat_map(|(_, run)| &run.versions).map(String::as_str));
    format!(
        r#"<div class="wide"><table class="runs"><tr><th>{}</tr>{}</table></div><details class="faint"><summary>Versions</summary>{}</details>"#,
        header.join("<th>"),
        rows.collect::<String>(),
        escaped(&Vec::from_iter(versions).join("\n")).replace('\n', "<br>"),
    )
}

fn unchecked(summary: &Summary) -> String {
    let mut html: String = summary.skipped.iter().map(|why| format!("<p>{}</p>", escaped(why))).collect();
    for Unchecked { isa, executes, asked, forms } in summary.unchecked().filter(|it| !it.forms.is_empty()) {
        let mut groups = BTreeMap::<_, BTreeSet<_>>::new();
        for form in &forms {
            groups.entry((&form.extension, executes && form.has_case)).or_default().insert(form.mnemonic.as_str());
        }
        let items = groups.into_iter().map(|((extension, has_case), names)| {
            let (remark, names) =
                (if has_case { " (these have cases from the specification)" } else { "" }, Vec::from_iter(names));
            format!("<li>{}{remark}: <code>{}</code></li>", escaped(extension), escaped(&names.join(" ")))
        });
        html += &format!(
            "<details><summary>{}: no oracle {} {} of {asked} forms</summary><ul>{}</ul></details>",
            escaped(isa),
            if executes { "executed" } else { "read" },
            forms.len(),
            items.collect::<String>()
        );
    }
    if html.is_empty() { "<p>Every form that was asked for was checked.</p>".into() } else { html }
}
