//! A merged campaign as files for people and for CI. Each format has one function through which all text goes, so that a
//! title or a command stays text.

mod bug;
mod html;
mod junit;
mod markdown;
mod plot;

use indicatif::HumanCount;
use oracle::campaign::{Finding, Merged, Status};
use serde_json::{Value, json};

pub use self::bug::Bug;
pub use self::html::html;
pub use self::junit::junit;
pub use self::markdown::markdown;
use crate::display;

/// A campaign beside its baseline.
pub struct Review<'a> {
    pub merged: &'a Merged,
    pub findings: Vec<(Status, &'a Finding)>,
    /// Why the campaign is not whole.
    pub gaps: Vec<String>,
}

impl<'a> Review<'a> {
    pub fn new(merged: &'a Merged, baseline: &'a Merged) -> Self {
        Self { merged, findings: merged.beside(baseline), gaps: merged.gaps() }
    }

    pub fn with(&self, status: Status) -> impl Iterator<Item = &'a Finding> {
        self.findings.iter().filter(move |(own, _)| *own == status).map(|&(_, finding)| finding)
    }

    pub fn has_news(&self) -> bool {
        self.with(Status::New).next().is_some()
    }

    /// One sentence.
    pub fn verdict(&self) -> String {
        let news = match self.with(Status::New).count() {
            0 => "No new finding".into(),
            1 => "1 new finding".into(),
            count => format!("{count} new findings"),
        };
        let caveat = if self.gaps.is_empty() { "" } else { ", but the campaign is incomplete" };
        format!("{news} in {} executions{caveat}", HumanCount(self.merged.summary.executions()))
    }

    /// The flags that a replay needs to see what the campaign saw.
    pub fn replay_flags(&self) -> &str {
        self.merged.parts.values().next().map_or("", |part| &part.manifest.replay_flags)
    }

    fn replay_command(&self, finding: &Finding) -> Option<String> {
        let flags = if finding.known.is_some() { " --no-known-faults" } else { self.replay_flags() };
        display::replay_command(finding, flags)
    }

    pub fn to_json(&self) -> Value {
        let listed = |wanted: &dyn Fn(Status) -> bool| -> Value {
            let with_status = |&(status, finding): &(Status, &Finding)| {
                let mut json = finding.to_json();
                json["status"] = status.name().into();
                json
            };
            self.findings.iter().filter(|(status, _)| wanted(*status)).map(with_status).collect()
        };
        let history = self.merged.parts.iter().flat_map(|(command, part)| {
            let shards = part.shards.iter().take(plot::MAX_LINES);
            shards.map(move |(shard, (_, moments))| json!({"command": command, "shard": shard, "moments": moments}))
        });
        let mut json = self.merged.summary.to_json();
        json["findings"] = listed(&|status| !status.is_of_baseline());
        json["fixed"] = listed(&|status| status == Status::Fixed);
        json["not_rechecked"] = listed(&|status| status == Status::NotRechecked);
        json["missing_shards"] = json!(self.merged.missing_shards());
        json["unfinished_shards"] = json!(self.merged.unfinished_shards);
        json["damaged"] = json!(self.merged.damage);
        json["history"] = history.collect();
        json
    }
}

pub fn heading(status: Status) -> &'static str {
    match status {
        Status::New => "New",
        Status::StillThere => "Still there",
        Status::Fixed => "Fixed",
        Status::NotRechecked => "Not checked again",
        Status::Known => "Known faults",
    }
}

/// For HTML and XML, in an element or an attribute. XML has no way to write most control characters.
fn escaped(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => out += "&amp;",
            '<' => out += "&lt;",
            '>' => out += "&gt;",
            '"' => out += "&quot;",
            '\'' => out += "&#39;",
            '\n' | '\t' => out.push(character),
            '\u{fffe}' | '\u{ffff}' => out.push(char::REPLACEMENT_CHARACTER),
            _ => out.push(if character.is_control() { char::REPLACEMENT_CHARACTER } else { character }),
        }
    }
    out
}

/// What the terminal shows of a finding's first case, without colours.
fn evidence(finding: &Finding) -> Option<String> {
    let (witness, _) = finding.witnesses.first()?;
    Some(console::strip_ansi_codes(&display::report(&finding.oracle, &witness.report)).into())
}
