//! `isadiff serve`: the child processes that oracles run in. It is not for users.

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::bail;
use oracle::OracleName;
use oracle::protocol::Layout;

use crate::registry::{Isa, with_machine};

#[derive(clap::Subcommand)]
pub enum Args {
    Unicorn {
        #[arg(long)]
        isa: Isa,
        agent_address: u64,
        shared_descriptor: i32,
    },
    Capstone {
        #[arg(long)]
        isa: Isa,
    },
    Engine {
        name: String,
    },
    Confined {
        #[arg(last = true)]
        command: Vec<OsString>,
    },
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    match args {
        Args::Unicorn { isa, agent_address: code, shared_descriptor } => {
            with_machine!(isa, I => oracle::serve_unicorn::<I>(Layout { code }, shared_descriptor), else bail!("there is none"))
        }
        Args::Capstone { isa } => with_machine!(isa, I => oracle::text::serve_capstone::<I>(), else bail!("there is none")),
        Args::Engine { name } => OracleName::parse_list(&name)?.iter().try_for_each(oracle::serve_engine),
        Args::Confined { command } => oracle::exec_confined(&command),
    }
    .map(|()| ExitCode::SUCCESS)
}
