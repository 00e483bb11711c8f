//! A finding as a report for the oracle's maintainers.

use std::path::Path;

use anyhow::{Context, Result};
use corpus::Subject;
use oracle::campaign::{Finding, Summary, replace};
use oracle::{OracleName, Reproducer, Testable};

use super::evidence;
use super::markdown::{fenced, plain};
use crate::files::{File, shown};
use crate::registry::with_isa;

pub struct Bug {
    /// Markdown, with the reproducer in it.
    pub report: String,
    pub case: String,
    reproducer: Reproducer,
}

impl Bug {
    /// `None` if the finding has no case.
    pub fn of(finding: &Finding, summary: &Summary) -> Result<Option<Self>> {
        let file = match (&finding.known, finding.witnesses.first()) {
            (Some((_, path)), _) => File::read(path)?,
            (_, Some((witness, path))) => File { name: shown(path), bytes: witness.case.clone().into() },
            _ => return Ok(None),
        };
        let runs = || {
            summary
                .runs
                .iter()
                .map(|(_, run)| run)
                .filter(|run| (&run.isa, &run.oracle) == (&finding.isa, &finding.oracle))
        };
        let oracle = OracleName::parse_list(&finding.oracle)?.pop().context("a finding has an oracle")?;
        let (document, executes) = (file.document()?, runs().all(|run| run.executes));
        // A fault of the other byte order applies too, and is read as this ISA's.
        let isa = finding.isa.parse().map_err(anyhow::Error::msg)?;
        let (reproducer, case) = with_isa!(isa, I => {
            let case = file.case::<I>(&document)?;
            (I::reproducer(&case, &oracle, executes)?, I::write_case(&case))
        });

        let versions = Vec::from_iter(runs().take(1).flat_map(|run| &run.versions).map(String::as_str)).join("; ");
        let Reproducer { extension, text, command, needs } = &reproducer;
        let mut report = format!("# {}: {}\n\n", plain(&finding.isa), plain(&finding.title().replace('\n', " ")));
        report += &format!("Seen with {}.\n\n", plain(if versions.is_empty() { &finding.oracle } else { &versions }));
        report.extend(evidence(finding).map(|text| {
            format!(
                "`ours` is what the architecture's definition gives, and `theirs` what was seen:\n\n{}\n",
                fenced("", &text)
            )
        }));
        let mnemonics = Vec::from_iter(finding.mnemonics());
        report.extend((mnemonics.len() > 1).then(|| format!("It affects {}.\n\n", plain(&mnemonics.join(", ")))));
        report += &format!(
            "## To reproduce\n\nSave this as `reproducer.{extension}`, and run `{command} reproducer.{extension}`. It needs {needs}.\n\n{}",
            fenced(extension, text)
        );
        Ok(Some(Self { report, case, reproducer }))
    }

    pub fn save(&self, folder: &Path) -> Result<()> {
        let reproducer = format!("reproducer.{}", self.reproducer.extension);
        let files = [("report.md", &self.report), ("case.toml", &self.case), (&reproducer, &self.reproducer.text)];
        files.into_iter().try_for_each(|(name, text)| replace(&folder.join(name), text.as_bytes()))
    }
}
