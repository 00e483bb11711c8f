//! `isadiff fuzz`.

use std::ops::RangeInclusive;
use std::process::ExitCode;

use clap::value_parser;
use corpus::generate::MAX_LENGTH;
use oracle::Work;

use super::campaign::CampaignFlags;
use crate::flags::Panel;

/// Short programs keep results and flags from being overwritten, and long ones give an optimiser something to do.
const USUAL_LENGTH: RangeInclusive<usize> = 1..=24;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    campaign: CampaignFlags,
    /// Instructions in a program [default: 1 to 24]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_LENGTH as i64))]
    length: Option<u32>,
    /// Input states that each program runs on
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = value_parser!(u32).range(1..))]
    states: u32,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let length = args.length.map_or(USUAL_LENGTH, |length| length as usize..=length as usize);
    let work = Work { seed: 0, only: None, length, states: args.states.into(), sweep: false };
    args.campaign.run(&args.campaign.oracles.panel(&Panel::USUAL, false)?, work)
}
