//! The standard streams.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::os::fd::AsFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::{Errno, Host, Result, errno};

/// How a pipe's bytes happen to arrive must not change the run, so a read waits this long for more of them. A writer
/// that is silent for longer may be waiting for an answer, and is not waited for again.
const PATIENCE: Duration = Duration::from_secs(1);

/// By default the input is empty and the output is dropped.
pub struct Streams {
    pub input: Option<File>,
    /// Standard output and standard error.
    pub outputs: [Box<dyn Write>; 2],
    /// The guest takes the others for pipes.
    pub terminals: [bool; 3],
}

impl Default for Streams {
    fn default() -> Self {
        Self { input: None, outputs: [Box::new(io::sink()), Box::new(io::sink())], terminals: [false; _] }
    }
}

impl Streams {
    /// Our own.
    pub fn inherited() -> io::Result<Self> {
        let own = |stream: &dyn AsFd| stream.as_fd().try_clone_to_owned().map(File::from);
        let [input, out, error] = [own(&io::stdin())?, own(&io::stdout())?, own(&io::stderr())?];
        let terminals = [&input, &out, &error].map(File::is_terminal);
        Ok(Self { input: Some(input), outputs: [Box::new(out), Box::new(error)], terminals })
    }
}

pub struct Output {
    stream: Box<dyn Write>,
    is_terminal: bool,
}

impl Output {
    pub fn new(stream: Box<dyn Write>, is_terminal: bool) -> Self {
        Self { stream, is_terminal }
    }
}

pub struct Input {
    /// `None` once it has ended.
    file: Option<File>,
    is_terminal: bool,
    patience: Duration,
    /// Its bytes from `start` on. They are all kept while the run may go back.
    held: Vec<u8>,
    start: u64,
}

impl Input {
    pub fn new(file: Option<File>, is_terminal: bool) -> Self {
        let patience = if is_terminal { Duration::ZERO } else { PATIENCE };
        Self { file, is_terminal, patience, held: Vec::new(), start: 0 }
    }

    /// At most `wanted` bytes from `position`. None at all mean the end.
    fn peek(&mut self, position: u64, wanted: usize) -> Result<Vec<u8>> {
        let range = (position - self.start) as usize..(position - self.start) as usize + wanted;
        while self.held.len() < range.end && self.receive(range.end - self.held.len(), Some(self.patience)) {}
        let bytes = &self.held[range.start..range.end.min(self.held.len())];
        if bytes.is_empty() && self.file.is_some() { Err(Errno::AGAIN) } else { Ok(bytes.to_vec()) }
    }

    /// Whether more came, or the end, within the time.
    fn receive(&mut self, most: usize, time: Option<Duration>) -> bool {
        let Some(file) = &mut self.file else { return false };
        let time = time.and_then(|time| Timespec::try_from(time).ok());
        if rustix::io::retry_on_intr(|| poll(&mut [PollFd::new(file, PollFlags::IN)], time.as_ref())) == Ok(0) {
            self.patience = Duration::ZERO;
            return false;
        }
        let mut bytes = vec![0; most];
        match file.read(&mut bytes) {
            Ok(count @ 1..) => self.held.extend(&bytes[..count]),
            Err(error) if matches!(error.kind(), io::ErrorKind::Interrupted | io::ErrorKind::WouldBlock) => {}
            _ => self.file = None,
        }
        true
    }
}

impl Host {
    pub(super) fn peek_input(&mut self, wanted: usize) -> Result<Vec<u8>> {
        let bytes = self.once(|host, outside| {
            if !outside.is_recording() {
                let start = std::mem::replace(&mut outside.input.start, host.consumed);
                outside.input.held.drain(..(host.consumed - start) as usize);
            }
            outside.input.peek(host.consumed, wanted)
        });
        self.is_starved = bytes.is_err();
        bytes
    }

    pub fn is_starved(&self) -> bool {
        self.is_starved
    }

    /// Waits in real time, for so many nanoseconds or for ever, and says whether standard input has something.
    pub fn await_input(&mut self, time: Option<u64>) -> bool {
        let has_come = self.once(|host, outside| {
            outside.input.peek(host.consumed, 1).is_ok() || outside.input.receive(1, time.map(Duration::from_nanos))
        });
        self.is_starved &= !has_come;
        has_come
    }

    pub(super) fn write_output(&mut self, stream: usize, bytes: &[u8]) -> Result<usize> {
        self.once(|_, outside| {
            let stream = &mut outside.outputs[stream].stream;
            stream.write_all(bytes).and_then(|()| stream.flush()).map(|()| bytes.len()).map_err(errno)
        })
    }

    /// Writes a line of ours among the guest's own on standard error.
    pub fn log(&mut self, line: &str) {
        _ = self.write_output(1, format!("{line}\n").as_bytes());
    }

    /// Of standard input, or of an output.
    pub(super) fn is_terminal(&self, output: Option<usize>) -> bool {
        let outside = self.outside.borrow();
        output.map_or(outside.input.is_terminal, |stream| outside.outputs[stream].is_terminal)
    }
}
