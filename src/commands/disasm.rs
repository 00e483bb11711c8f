//! `isadiff disasm`.

use std::process::ExitCode;

use crate::registry::{Isa, with_isa};

#[derive(clap::Args)]
pub struct Args {
    #[arg(long)]
    isa: Isa,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    anyhow::bail!("{} is not built yet", with_isa!(args.isa, I => <I as decoders::Encoding>::NAME))
}
