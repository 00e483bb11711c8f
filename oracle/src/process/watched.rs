//! A child process that is never waited on for long.

use std::fmt;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use decoders::text::printable;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

/// How much of the end of its standard error is kept.
const LAST_WORDS: usize = 2048;
/// The most that it may print in one conversation.
const MAX_OUTPUT: usize = 16 << 20;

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

/// Why a conversation ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Answered,
    Closed,
    Silent,
    Flooded,
}

pub struct Watched {
    child: Child,
    stdin: Option<ChildStdin>,
    stdout: ChildStdout,
    stderr: Option<ChildStderr>,
    last_words: Vec<u8>,
}

impl Watched {
    /// It gets a process group of its own, so that Ctrl-C does not look like a crash and a pipeline can be ended whole.
    /// No other child inherits `shared`.
    pub fn spawn(command: &mut Command, shared: Option<OwnedFd>) -> io::Result<Self> {
        // `pre_exec` would need no lock, but it takes a `fork`, which copies our page tables.
        static SPAWNING: Mutex<()> = Mutex::new(());
        let alone = SPAWNING.lock().unwrap_or_else(PoisonError::into_inner);
        shared.iter().try_for_each(|shared| fcntl_setfd(shared, FdFlags::empty()))?;
        let child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).process_group(0).spawn();
        drop((shared, alone));
        let mut child = child?;
        let stdout = child.stdout.take().expect("it is piped");
        let watched =
            Self { stdin: child.stdin.take(), stdout, stderr: child.stderr.take(), child, last_words: Vec::new() };
        watched.stdin.iter().try_for_each(|stdin| rustix::io::ioctl_fionbio(stdin, true))?;
        Ok(watched)
    }

    pub fn send(&mut self, mut bytes: &[u8], deadline: Instant) -> Result<(), Failure> {
        while !bytes.is_empty() {
            match self.write(bytes) {
                Some(0) => _ = self.wait(true, false, deadline).ok_or(Failure::Hang)?,
                Some(written) => bytes = &bytes[written..],
                None => return Err(Failure::Crash(self.ending())),
            }
        }
        Ok(())
    }

    pub fn receive(&mut self, mut bytes: &mut [u8], deadline: Instant) -> Result<(), Failure> {
        while !bytes.is_empty() {
            self.wait(false, true, deadline).ok_or(Failure::Hang)?;
            match self.stdout.read(bytes) {
                Ok(0) | Err(_) => return Err(Failure::Crash(self.ending())),
                Ok(count) => bytes = &mut bytes[count..],
            }
        }
        Ok(())
    }

    /// Sends `input` while it reads until `lines` have come, with `patience` for each. Without a count it closes the
    /// input and reads to the end, which also serves a tool that holds its output back.
    pub fn converse(
        &mut self,
        mut input: &[u8],
        mut lines: Option<usize>,
        patience: Duration,
        output: &mut Vec<u8>,
    ) -> End {
        let (mut buffer, mut deadline) = ([0; 1 << 16], Instant::now() + patience);
        while lines != Some(0) {
            if !input.is_empty() {
                input = self.write(input).map_or(&[], |written| &input[written..]);
            }
            self.stdin.take_if(|_| input.is_empty() && lines.is_none());
            let Some(is_readable) = self.wait(!input.is_empty(), true, deadline) else { return End::Silent };
            if is_readable {
                let count = self.stdout.read(&mut buffer).unwrap_or(0);
                let newlines = buffer[..count].iter().filter(|&&byte| byte == b'\n').count();
                output.extend_from_slice(&buffer[..count]);
                lines = lines.map(|lines| lines.saturating_sub(newlines));
                match count {
                    0 => return End::Closed,
                    _ if output.len() > MAX_OUTPUT => return End::Flooded,
                    _ if newlines > 0 => deadline = Instant::now() + patience,
                    _ => {}
                }
            }
        }
        End::Answered
    }

    /// How many of `bytes` it takes at once. None if it takes no more.
    fn write(&mut self, bytes: &[u8]) -> Option<usize> {
        match self.stdin.as_mut()?.write(bytes) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => Some(0),
            written => written.ok(),
        }
    }

    /// Until it can be written to or read from, as asked, and says whether it can be read from. None after the deadline.
    /// Meanwhile its standard error is drained, or it could block on that.
    fn wait(&mut self, to_write: bool, to_read: bool, deadline: Instant) -> Option<bool> {
        loop {
            let left = deadline.checked_duration_since(Instant::now());
            let pipes = [
                self.stdin.as_ref().filter(|_| to_write).map(|stdin| PollFd::new(stdin, PollFlags::OUT)),
                to_read.then(|| PollFd::new(&self.stdout, PollFlags::IN)),
                self.stderr.as_ref().map(|stderr| PollFd::new(stderr, PollFlags::IN)),
            ];
            let mut watched: Vec<_> = pipes.iter().flatten().cloned().collect();
            _ = poll(&mut watched, Some(&Timespec::try_from(left.unwrap_or_default()).unwrap_or_default()));
            let mut events = watched.iter().map(|pipe| !pipe.revents().is_empty());
            let [writable, readable, complains] = pipes.map(|pipe| pipe.is_some() && events.next() == Some(true));
            if complains {
                self.listen();
            }
            if writable || readable {
                return Some(readable);
            }
            left?;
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

    /// How it has ended, with its last words.
    pub fn ending(&mut self) -> String {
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
        last_line.map_or(how.clone(), |line| format!("{how}: {}", printable(line.trim())))
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        _ = self.child.wait();
    }
}
