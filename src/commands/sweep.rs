//! `isadiff sweep`.

use std::process::ExitCode;

use oracle::{OracleName, Work};

use super::campaign::CampaignFlags;

/// Enough for every short encoding, and about a hundred of each form.
const USUAL_ENCODINGS: u64 = 200_000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    campaign: CampaignFlags,
}

pub fn run(Args { mut campaign }: Args) -> anyhow::Result<ExitCode> {
    let panel = campaign.oracles.panel(&[OracleName::Capstone, OracleName::LlvmMc, OracleName::Wasmparser], true)?;
    if let Some(name) = panel.names().iter().find(|name| {
        matches!(
            name,
            OracleName::Unicorn | OracleName::Qemu | OracleName::Native | OracleName::Wasmi | OracleName::Wasmtime
        )
    }) {
        anyhow::bail!("{name} neither assembles nor disassembles; `isadiff fuzz` checks it");
    }
    campaign.programs = campaign.programs.or(campaign.time.is_none().then_some(USUAL_ENCODINGS));
    campaign.run(&panel, Work { seed: 0, only: None, length: 1..=1, states: 1, sweep: true })
}
