//! From the settings to the targets: each ISA with each of its oracles.

use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use corpus::Subject;
use decoders::Form;
use decoders::text::quoted;
use oracle::campaign::{Target, with_rechecks};
use oracle::{Oracle, OracleName, Testable, Work};
use rayon::prelude::*;

use super::Settings;
use crate::flags::Panel;
use crate::registry::{Isa, with_isa};

/// Adds to `skipped` what is left out, and why.
pub fn open<Own>(
    settings: &Settings<Own>,
    panel: &Panel,
    work: &Work,
    skipped: &mut Vec<String>,
) -> Result<Vec<Box<dyn Target>>> {
    let named = settings.isa.iter().map(|name| name.parse().map_err(|why: String| anyhow!(why)));
    let isas: Vec<Isa> = if settings.isa.is_empty() { Isa::ALL.to_vec() } else { named.collect::<Result<_>>()? };
    for name in &settings.only {
        let is_known = isas.iter().any(|&isa| with_isa!(isa, I => !I::forms_meant(name).is_empty()));
        ensure!(is_known, "--only: {} is no mnemonic or extension; `isadiff list instructions` has them", quoted(name));
    }
    ensure!(!panel.names().is_empty(), "there is nothing to compare with; name an oracle");

    let mut oracles: Vec<(_, _, Box<dyn Fn() -> _ + Sync>)> = Vec::new();
    for isa in isas {
        let Some(work) = with_isa!(isa, I => narrowed::<I>(work.clone(), &settings.only)) else { continue };
        with_isa!(isa, I => for oracle in panel.open::<I>(skipped)? {
            let (name, work) = (oracle.name().clone(), work.clone());
            oracles.push((isa.name(), name, Box::new(move || probe::<I>(&oracle, &work))));
        });
    }
    let probed: Vec<_> = oracles.par_iter().map(|(_, _, probe)| probe()).collect();
    let started: Vec<_> = oracles.iter().zip(&probed).filter(|(_, it)| it.is_ok()).map(|(it, _)| &it.1).collect();
    let mut targets = Vec::new();
    for ((isa, name, _), target) in oracles.iter().zip(probed) {
        match target {
            Ok(Some(target)) => targets.push(target),
            Ok(None) => skipped.push(format!("{name} on {isa}: it has none of these instructions")),
            // Nobody expects one emulator to run every ISA.
            Err(_) if settings.isa.is_empty() && matches!(name, OracleName::Command(_)) && started.contains(&name) => {
                skipped.push(format!("{name} on {isa}: it does not start; --isa {isa} says why"));
            }
            Err(error) => return Err(error),
        }
    }
    Ok(targets)
}

fn probe<I: Testable>(oracle: &Arc<dyn Oracle<I::Setup>>, work: &Work) -> Result<Option<Box<dyn Target>>> {
    let target = oracle.clone().target(work)?;
    Ok(target.map(|target| with_rechecks::<I>(target, oracle.clone(), work.findings_of::<I>(oracle.name()))))
}

/// `None` if `only` names nothing of this ISA.
fn narrowed<I: Subject>(work: Work, only: &[String]) -> Option<Work> {
    let mut forms: Vec<&Form> = only.iter().flat_map(|name| I::forms_meant(name)).collect();
    forms.sort_by_key(|form| form.id);
    forms.dedup_by_key(|form| form.id);
    if only.is_empty() { Some(work) } else { (!forms.is_empty()).then_some(Work { only: Some(forms), ..work }) }
}
