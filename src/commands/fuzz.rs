//! `isadiff fuzz`.

use std::ops::RangeInclusive;
use std::process::ExitCode;

use clap::value_parser;
use corpus::generate::MAX_LENGTH;
use oracle::Work;
use serde::{Deserialize, Serialize};

use super::campaign::CampaignFlags;
use crate::flags::Panel;

/// Short programs keep results and flags from being overwritten, and long ones give an optimiser something to do.
const USUAL_LENGTH: RangeInclusive<usize> = 1..=24;
const USUAL_STATES: u32 = 64;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    campaign: CampaignFlags,
    #[command(flatten)]
    programs: Programs,
}

#[derive(clap::Args, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Programs {
    /// Instructions in a program [default: 1 to 24]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_LENGTH as i64))]
    length: Option<u32>,
    /// Input states that each program runs on [default: 64]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    states: Option<u32>,
    /// Draw every program alike: no feedback from coverage, and no mutation of cases
    #[arg(long)]
    no_steering: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut sitting = args.campaign.open("fuzz", args.programs)?;
    let Programs { length, states, no_steering } = &mut sitting.settings.own;
    let length = length.map_or(USUAL_LENGTH, |length| length as usize..=length as usize);
    let work =
        Work { length, states: (*states.get_or_insert(USUAL_STATES)).into(), steers: !*no_steering, ..Work::default() };
    let panel = sitting.settings.oracles.panel(&Panel::USUAL, false)?;
    sitting.run(&panel, work)
}
