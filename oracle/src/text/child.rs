//! A tool's process, which is written to and read from at once and is never waited on for long.

use std::io::{ErrorKind, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process_group};

/// The most that a tool may print for one batch.
const MAX_OUTPUT: usize = 16 << 20;

pub(super) struct Child(std::process::Child);

/// Why an exchange ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Answered,
    Closed,
    Silent,
    Flooded,
}

impl Child {
    /// The process gets a group of its own, so that Ctrl-C does not look like a crash and a pipeline can be ended whole.
    pub fn spawn(command: &mut Command) -> std::io::Result<Self> {
        let child = Self(command.stdin(Stdio::piped()).stdout(Stdio::piped()).process_group(0).spawn()?);
        child.0.stdin.iter().try_for_each(|stdin| rustix::io::ioctl_fionbio(stdin, true))?;
        Ok(child)
    }

    /// Sends `input` and reads until `lines` have come. Without a count it closes the input and reads to the end, which
    /// also serves a tool that holds its output back.
    pub fn exchange(
        &mut self,
        mut input: &[u8],
        mut lines: Option<usize>,
        patience: Duration,
        output: &mut Vec<u8>,
    ) -> std::io::Result<End> {
        let stdout = self.0.stdout.as_mut().expect("the output is piped");
        let (mut buffer, mut deadline) = ([0; 1 << 16], Instant::now() + patience);
        while lines != Some(0) {
            if input.is_empty() && lines.is_none() {
                self.0.stdin = None;
            }
            let stdin = self.0.stdin.as_mut().filter(|_| !input.is_empty());
            let mut watched = vec![PollFd::new(stdout, PollFlags::IN)];
            watched.extend(stdin.as_deref().map(|stdin| PollFd::new(stdin, PollFlags::OUT)));
            let left = Timespec::try_from(deadline.saturating_duration_since(Instant::now())).unwrap_or_default();
            if rustix::io::retry_on_intr(|| poll(&mut watched, Some(&left)))? == 0 {
                return Ok(End::Silent);
            }
            let readable = !watched[0].revents().is_empty();
            match stdin.map(|stdin| stdin.write(input)) {
                Some(Ok(written)) => input = &input[written..],
                Some(Err(error)) if error.kind() == ErrorKind::BrokenPipe => input = &[],
                Some(Err(error)) if error.kind() != ErrorKind::WouldBlock => return Err(error),
                _ => {}
            }
            if readable {
                let count = stdout.read(&mut buffer)?;
                let newlines = buffer[..count].iter().filter(|&&byte| byte == b'\n').count();
                output.extend_from_slice(&buffer[..count]);
                lines = lines.map(|lines| lines.saturating_sub(newlines));
                match count {
                    0 => return Ok(End::Closed),
                    _ if output.len() > MAX_OUTPUT => return Ok(End::Flooded),
                    _ if newlines > 0 => deadline = Instant::now() + patience,
                    _ => {}
                }
            }
        }
        Ok(End::Answered)
    }

    /// Ends the process and all that it started, and says how it ended.
    pub fn finish(mut self) -> String {
        self.kill();
        self.0.wait().map_or_else(|error| error.to_string(), |status| status.to_string())
    }

    fn kill(&mut self) {
        // The pipe is taken so that this happens once, before the wait frees the id for another process.
        if self.0.stdout.take().is_some() {
            _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill();
        _ = self.0.wait();
    }
}
