//! Findings, with their cases and the bits that differ.

use indicatif::HumanCount;
use oracle::campaign::{Finding, Status, Witness};
use oracle::{Report, Row};

use crate::display::bit_ranges;
use crate::review::{Bug, Review, escaped, heading};

/// So many new findings are shown unfolded.
const MAX_OPEN: usize = 10;

pub fn section(review: &Review, bugs: &[Option<Bug>], status: Status) -> String {
    let own = review.findings.iter().zip(bugs).filter(|((own, _), _)| *own == status);
    let items = own.enumerate().map(|(position, ((_, finding), bug))| {
        format!(
            r#"<details class="finding {}"{}><summary><b>{}</b> <span class="faint">{} · {} · {} {}</span></summary>{}</details>"#,
            status.name(),
            if status == Status::New && position < MAX_OPEN { " open" } else { "" },
            escaped(if status == Status::Known { &finding.id } else { finding.title() }),
            escaped(&finding.isa),
            escaped(&finding.oracle),
            HumanCount(finding.count()),
            if status == Status::Known { "executions" } else { "programs" },
            details(review, finding, bug.as_ref()),
        ) + "\n"
    });
    match items.collect::<String>() {
        items if items.is_empty() => items,
        items => format!(r#"<h2 id="{}">{}</h2>{items}"#, status.name(), heading(status)),
    }
}

fn details(review: &Review, finding: &Finding, bug: Option<&Bug>) -> String {
    let folded =
        |name: &str, inside: String| format!("<details><summary>{}</summary>{inside}</details>", escaped(name));
    let copy = |text: &str| format!(r#"<pre class="copy">{}</pre>"#, escaped(text));
    let mut html = format!("<p>{}</p>", escaped(if finding.known.is_some() { finding.title() } else { &finding.id }));
    html.extend(finding.witnesses.first().map(|(witness, _)| report(&witness.report)));
    let mnemonics = Vec::from_iter(finding.mnemonics());
    html.extend(
        (mnemonics.len() > 1).then(|| format!("<p>It affects <code>{}</code></p>", escaped(&mnemonics.join(" ")))),
    );
    html.extend(review.replay_command(finding).as_deref().map(copy));
    let case = finding.witnesses.first().map(|(witness, _)| &witness.case).or(bug.map(|bug| &bug.case));
    html.extend(case.map(|case| folded("The case", copy(case))));
    for (Witness { mnemonic, report: shown, case, .. }, _) in finding.witnesses.iter().skip(1) {
        html += &folded(&format!("A case with {mnemonic}"), report(shown) + &copy(case));
    }
    html + &bug.map_or_default(|bug| folded("A bug report for the oracle's maintainers", copy(&bug.report)))
}

fn report(Report { listing, inputs, rows, .. }: &Report) -> String {
    let line = |name: &str, side: &str, value: String| format!("<tr><td>{}<th>{side}<td>{value}</tr>", escaped(name));
    let code = listing.iter().enumerate().map(|(position, (address, text))| {
        let is_guilty = position + 1 == listing.len();
        line(&format!("{address:#x}"), "", if is_guilty { format!("<b>{}</b>", escaped(text)) } else { escaped(text) })
    });
    let inputs = inputs.iter().map(|(name, value)| line(name, "input", escaped(value)));
    let rows = rows.iter().map(|Row { name, ours, theirs, bits }| {
        let which = if bits.is_empty() {
            String::new()
        } else {
            format!(r#" <span class="faint">{}</span>"#, bit_ranges(bits))
        };
        line(name, "ours", marked(ours, theirs)) + &line("", "theirs", marked(theirs, ours) + &which)
    });
    format!(
        r#"<div class="wide"><table class="cases">{}</table></div>"#,
        String::from_iter(code.chain(inputs).chain(rows))
    )
}

/// `text`, with what differs from `other` marked if they line up.
fn marked(text: &str, other: &str) -> String {
    if text.chars().count() != other.chars().count() {
        return escaped(text);
    }
    let pairs: Vec<_> = text.chars().zip(other.chars()).map(|(own, other)| (own, own != other)).collect();
    let run = |run: &[(char, bool)]| {
        let text = escaped(&String::from_iter(run.iter().map(|it| it.0)));
        if run[0].1 { format!("<mark>{text}</mark>") } else { text }
    };
    pairs.chunk_by(|a, b| a.1 == b.1).map(run).collect()
}
