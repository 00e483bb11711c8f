//! A child process that is never waited on for long.

use std::fmt;
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use decoders::text::printable;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

/// How much of the end of its standard error is kept.
const LAST_WORDS: usize = 2048;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// How it ended, and its last words. They are safe to print.
    Crash(String),
    Hang,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Crash(how) => write!(f, "it crashed ({how})"),
            Self::Hang => f.write_str("it did not answer in time"),
        }
    }
}

impl std::error::Error for Failure {}

pub struct Watched {
    child: Child,
    stdin: ChildStdin,
    stdout: ChildStdout,
    stderr: Option<ChildStderr>,
    last_words: Vec<u8>,
}

impl Watched {
    /// It gets a process group of its own, so that Ctrl-C does not look like a crash and a pipeline can be ended whole.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).process_group(0).spawn()?;
        let (Some(stdin), Some(stdout)) = (child.stdin.take(), child.stdout.take()) else {
            unreachable!("both are piped")
        };
        let watched = Self { stdin, stdout, stderr: child.stderr.take(), child, last_words: Vec::new() };
        rustix::io::ioctl_fionbio(&watched.stdin, true)?;
        Ok(watched)
    }

    pub fn send(&mut self, mut bytes: &[u8], deadline: Instant) -> Result<(), Failure> {
        while !bytes.is_empty() {
            match self.stdin.write(bytes) {
                Ok(written) => bytes = &bytes[written..],
                Err(error) if error.kind() == ErrorKind::WouldBlock => self.wait(true, deadline)?,
                Err(_) => return Err(self.crash()),
            }
        }
        Ok(())
    }

    pub fn receive(&mut self, mut bytes: &mut [u8], deadline: Instant) -> Result<(), Failure> {
        while !bytes.is_empty() {
            self.wait(false, deadline)?;
            match self.stdout.read(bytes) {
                Ok(0) | Err(_) => return Err(self.crash()),
                Ok(count) => bytes = &mut bytes[count..],
            }
        }
        Ok(())
    }

    /// Until it can be written to or read from. Meanwhile its standard error is drained, or it could block on that.
    fn wait(&mut self, to_write: bool, deadline: Instant) -> Result<(), Failure> {
        loop {
            let left = deadline.checked_duration_since(Instant::now());
            let wanted = if to_write {
                PollFd::new(&self.stdin, PollFlags::OUT)
            } else {
                PollFd::new(&self.stdout, PollFlags::IN)
            };
            let mut watched = vec![wanted];
            watched.extend(self.stderr.as_ref().map(|stderr| PollFd::new(stderr, PollFlags::IN)));
            _ = poll(&mut watched, Some(&Timespec::try_from(left.unwrap_or_default()).unwrap_or_default()));
            let [ready, complains] = [0, 1].map(|at| watched.get(at).is_some_and(|fd| !fd.revents().is_empty()));
            if complains {
                self.listen();
            }
            match (ready, left) {
                (true, _) => return Ok(()),
                (false, None) => return Err(Failure::Hang),
                _ => {}
            }
        }
    }

    fn listen(&mut self) {
        let mut chunk = [0; 1 << 16];
        match self.stderr.as_mut().map(|stderr| stderr.read(&mut chunk)) {
            Some(Ok(count @ 1..)) => self.last_words.extend(&chunk[..count]),
            _ => self.stderr = None,
        }
        self.last_words.drain(..self.last_words.len().saturating_sub(LAST_WORDS));
    }

    fn crash(&mut self) -> Failure {
        // It closes its pipes a moment before it ends. It is not reaped here, so its id stays ours to kill.
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT | WaitIdOptions::NOHANG;
        let status = (0..200).find_map(|_| {
            let status = waitid(WaitId::Pid(Pid::from_child(&self.child)), options).ok().flatten();
            status.or_else(|| {
                std::thread::sleep(Duration::from_micros(500));
                None
            })
        });
        self.stderr.iter().for_each(|stderr| _ = rustix::io::ioctl_fionbio(stderr, true));
        self.listen();
        let how = match status.map(|status| (status.terminating_signal(), status.exit_status())) {
            Some((Some(signal), _)) => format!("signal {signal}"),
            Some((_, Some(status))) => format!("exit status {status}"),
            _ => "it closed its pipes".into(),
        };
        let words = String::from_utf8_lossy(&self.last_words);
        let last_line = words.lines().rfind(|line| !line.trim().is_empty());
        Failure::Crash(last_line.map_or(how.clone(), |line| format!("{how}: {}", printable(line.trim()))))
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        _ = self.child.wait();
    }
}
