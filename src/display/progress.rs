//! A campaign's progress bar, on standard error if that is a terminal.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use oracle::campaign::Tally;

pub struct Progress {
    bar: ProgressBar,
    by_time: bool,
    executions: AtomicU64,
}

impl Progress {
    pub fn new(seed: u64, time: Option<Duration>, programs: Option<u64>) -> Self {
        eprintln!("seed {seed}");
        let style = ProgressStyle::with_template("{bar:30} {elapsed:>3}  {msg}").expect("the template is valid");
        let length = time.map(|time| time.as_millis() as u64).or(programs).unwrap_or(0);
        Self { bar: ProgressBar::new(length).with_style(style), by_time: time.is_some(), executions: AtomicU64::new(0) }
    }

    pub fn advance(&self, tally: &Tally, findings: usize) {
        let executions = self.executions.fetch_add(tally.executions, Ordering::Relaxed) + tally.executions;
        match self.by_time {
            true => self.bar.set_position(self.bar.elapsed().as_millis() as u64),
            false => self.bar.inc(tally.programs),
        }
        self.bar.set_message(format!("{} executions, {findings} new findings", HumanCount(executions)));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
