//! `isadiff run` on a case with threads: one schedule.

use std::io::{BufWriter, Write};
use std::process::ExitCode;

use anyhow::{Result, anyhow, ensure};
use corpus::race::{Judge, Line};

use super::runner::log;
use super::{Args, TraceFormat, conclude};
use crate::files::File;
use crate::registry::with_machine;

/// `None` if `file` is anything else.
pub fn run(args: &Args, file: &File) -> Result<Option<ExitCode>> {
    let Some(document) = file.document().ok().filter(|document| document.is_race()) else {
        ensure!(args.schedule.is_none(), "--schedule is for a case with threads, and {} is none", file.name);
        return Ok(None);
    };
    ensure!(args.trace != Some(TraceFormat::Spike), "Spike's log is for one thread only");
    let case;
    let mut judge = with_machine!(file.isa(&document)?, I => {
        case = file.race::<I>(&document)?;
        Judge::new::<I>(&case, args.max_instructions)?
    }, else return Ok(None));

    let (mut trace, mut executed) = (BufWriter::new(std::io::stderr()), 0_u64);
    let ruling = judge.follow(&args.schedule.clone().unwrap_or_default(), &mut |line: Line| {
        executed += u64::from(!line.is_partial);
        args.trace.iter().for_each(|_| log(&mut trace, &line));
    });
    drop(trace);
    let ruling = ruling.map_err(|why| anyhow!("{}: {why}", file.name))?;
    if args.stats {
        eprintln!("{executed} instructions in the schedule {}", ruling.schedule.unwrap_or_default());
    }
    ruling.changes.items().try_for_each(|change| writeln!(std::io::stdout(), "{change}"))?;
    ruling.excused.iter().for_each(|wrong| eprintln!("as expected, {wrong}"));
    conclude(&ruling.failures).map(Some)
}
