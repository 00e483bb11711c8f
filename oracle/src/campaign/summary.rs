//! What a campaign checked and found.

use std::collections::BTreeSet;

use decoders::{Form, FormId};
use serde_json::{Value, json};

use super::{Finding, Scope};

#[derive(Default)]
pub struct Tally {
    pub programs: u64,
    /// Pairs of a program and a state whose whole outcome was compared.
    pub executions: u64,
    /// Not compared, because they used an undefined value.
    pub discarded: u64,
    /// Different as the ISA allows.
    pub permitted: u64,
    pub instructions: u64,
    pub forms: BTreeSet<FormId>,
}

impl Tally {
    pub(super) fn add(&mut self, other: Self) {
        self.programs += other.programs;
        self.executions += other.executions;
        self.discarded += other.discarded;
        self.permitted += other.permitted;
        self.instructions += other.instructions;
        self.forms.extend(other.forms);
    }
}

pub struct Run {
    pub scope: Scope,
    pub tally: Tally,
}

pub struct Summary {
    pub seed: u64,
    pub runs: Vec<Run>,
    pub findings: Vec<Finding>,
    /// Oracles that were left out, each with the reason.
    pub skipped: Vec<String>,
    pub interrupted: bool,
}

impl Summary {
    pub fn has_new_findings(&self) -> bool {
        self.findings.iter().any(|finding| finding.known.is_none())
    }

    /// For each ISA, the forms that no oracle checked. If any oracle executes, only those that do count.
    pub fn unchecked(&self) -> Vec<(&Scope, Vec<&'static Form>)> {
        let each = self.runs.chunk_by(|a, b| a.scope.isa == b.scope.isa).filter_map(|runs| {
            let scope = runs.iter().map(|run| &run.scope).max_by_key(|scope| scope.executes)?;
            let is_checked = |form: &&Form| {
                runs.iter().any(|run| run.scope.executes == scope.executes && run.tally.forms.contains(&form.id))
            };
            Some((scope, scope.forms.iter().copied().filter(|form| !is_checked(form)).collect()))
        });
        each.collect()
    }

    pub fn to_json(&self) -> Value {
        let run = |Run { scope, tally }: &Run| {
            json!({
                "isa": scope.isa,
                "oracle": scope.oracle.spelling(),
                "executes": scope.executes,
                "programs": tally.programs,
                "executions": tally.executions,
                "discarded": tally.discarded,
                "permitted": tally.permitted,
                "instructions": tally.instructions,
                "forms_checked": tally.forms.len(),
                "forms_supported": scope.supported.len(),
                "forms_total": scope.forms.len(),
            })
        };
        let finding = |finding: &Finding| {
            let (mnemonics, cases, title) = match &finding.known {
                Some((reason, mnemonics, path)) => (mnemonics.clone(), vec![path], Some(reason)),
                None => (
                    finding.mnemonics().collect(),
                    finding.witnesses.values().map(|witness| &witness.path).collect(),
                    finding.witnesses.values().next().map(|witness| &witness.report.headline),
                ),
            };
            let cases: Vec<_> = cases.iter().map(|path| path.to_string_lossy()).collect();
            json!({
                "id": finding.id,
                "isa": finding.isa,
                "oracle": finding.oracle.spelling(),
                "known": finding.known.is_some(),
                "count": finding.count,
                "title": title,
                "mnemonics": mnemonics,
                "case": cases.first(),
                "cases": cases,
            })
        };
        let unchecked = |(scope, forms): (&Scope, Vec<&Form>)| {
            let names = |wanted: fn(&Form) -> bool| -> BTreeSet<_> {
                forms.iter().filter(|form| wanted(form)).map(|form| form.mnemonic).collect()
            };
            json!({"isa": scope.isa, "forms": forms.len(), "mnemonics": names(|_| true), "with_cases": names(scope.has_case)})
        };
        json!({
            "seed": self.seed,
            "runs": self.runs.iter().map(run).collect::<Vec<_>>(),
            "findings": self.findings.iter().map(finding).collect::<Vec<_>>(),
            "unchecked": self.unchecked().into_iter().map(unchecked).collect::<Vec<_>>(),
            "skipped": self.skipped,
            "interrupted": self.interrupted,
        })
    }
}
