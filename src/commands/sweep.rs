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

pub fn run(Args { campaign }: Args) -> anyhow::Result<ExitCode> {
    let mut sitting = campaign.open("sweep", ())?;
    let panel =
        sitting.settings.oracles.panel(&[OracleName::Capstone, OracleName::LlvmMc, OracleName::Wasmparser], true)?;
    if let Some(name) = panel.names().iter().find(|name| {
        matches!(
            name,
            OracleName::Unicorn | OracleName::Qemu | OracleName::Native | OracleName::Wasmi | OracleName::Wasmtime
        )
    }) {
        anyhow::bail!("{name} neither assembles nor disassembles; `isadiff fuzz` checks it");
    }
    if campaign.time.is_none() && !sitting.is_resumed() {
        sitting.settings.programs.get_or_insert(USUAL_ENCODINGS);
    }
    sitting.run(&panel, Work { sweep: true, ..Work::default() })
}
