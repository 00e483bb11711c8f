//! One run of `fuzz`, timed in CPU time with all its oracles, so that a loaded machine changes nothing.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::Result;
use rustix::process::{Pid, Signal, kill_process};

use crate::sites::SHARED;
use crate::{REACHED, SWITCH};

const POLL: Duration = Duration::from_millis(100);
/// The CPU seconds in which `fuzz` must end once it is interrupted.
const GRACE: f64 = 10.0;

pub enum End {
    /// With the name of the first.
    Finding(String),
    /// Our interpreter panics, or `fuzz` stops with an error.
    Crash(String),
    /// It does not end when it is told to.
    Hang,
    Nothing,
}

pub struct Trial {
    pub end: End,
    pub seconds: f64,
    pub is_reached: bool,
}

/// Mutant 0 is none.
pub fn run(binary: &Path, mutant: usize, isas: &str, flags: &[String], limit: f64) -> Result<Trial> {
    let folder = tempfile::tempdir()?;
    let log = folder.path().join("log");
    let mut child = Command::new(binary)
        // The timeout is in wall time, and a slow oracle must not pass for one that hangs.
        .args(["fuzz", "--jobs", "1", "--time", "1day", "--timeout", "5m"])
        .args((isas != SHARED).then_some(["--isa", isas]).into_iter().flatten())
        .args(flags)
        .env(SWITCH, mutant.to_string())
        .current_dir(&folder)
        .stdout(Stdio::null())
        .stderr(File::create(&log)?)
        .spawn()?;
    let finding = || {
        let paths = fs::read_dir(folder.path().join("findings")).into_iter().flatten().flatten().map(|it| it.path());
        paths
            .filter(|path| path.extension().is_some_and(|it| it == "toml"))
            .find_map(|path| Some(path.file_stem()?.to_string_lossy().into_owned()))
    };
    let (mut seconds, mut is_interrupted) = (0.0_f64, false);
    let status = loop {
        std::thread::sleep(POLL);
        seconds = seconds.max(cpu_seconds(child.id()));
        match child.try_wait()? {
            None if finding().is_some() || seconds > limit + GRACE => break kill(&mut child).map(|()| None)?,
            None if seconds > limit && !std::mem::replace(&mut is_interrupted, true) => {
                kill_process(Pid::from_child(&child), Signal::INT)?
            }
            None => {}
            status => break status,
        }
    };
    let log = fs::read_to_string(log)?;
    let end = match (finding(), status) {
        (Some(name), _) => End::Finding(name),
        (None, None) => End::Hang,
        (None, Some(status)) if status.success() => End::Nothing,
        (None, Some(status)) => {
            let cause = log.lines().find(|line| line.contains("panicked") || line.starts_with("error"));
            End::Crash(cause.map_or(status.to_string(), String::from))
        }
    };
    Ok(Trial { end, seconds, is_reached: log.contains(REACHED) })
}

/// Its oracles end with it.
fn kill(child: &mut Child) -> Result<()> {
    child.kill()?;
    Ok(child.wait().map(drop)?)
}

/// Of a process and all its descendants, living or not. See proc_pid_stat(5).
fn cpu_seconds(pid: u32) -> f64 {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
    let times = stat.rsplit(')').next().unwrap_or_default().split_whitespace().skip(11).take(4);
    let ticks: f64 = times.filter_map(|ticks| ticks.parse::<f64>().ok()).sum();
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let children: String =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok()).collect();
    let below: f64 = children.split_whitespace().filter_map(|child| child.parse().ok()).map(cpu_seconds).sum();
    ticks / rustix::param::clock_ticks_per_second() as f64 + below
}
