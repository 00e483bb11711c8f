//! A running agent, and the scripts that are sent to it.

use std::io::Write;
use std::marker::PhantomData;
use std::ops::Range;
use std::os::fd::AsRawFd;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::Result;
use emu::Permissions;
use memmap2::MmapMut;
use rustix::fs::{MemfdFlags, memfd_create};

use crate::agent::protocol::{BUFFER_BYTES, GREETING, Layout, command};
use crate::agent::{Agent, Harness};
use crate::process::{Failure, Watched, only_from};

/// A command may have a board to boot, so it gets this many timeouts to start.
const START_TIMEOUTS: u32 = 5;
/// A process that has translated this many instructions is replaced, so that its memory stops growing.
const LIFETIME: usize = 400_000;
const MAP_SHARED_FIXED: u64 = 0x11;
const MAP_PRIVATE_ANONYMOUS: u64 = 0x22;
const MS_ASYNC: u64 = 1;
pub const READ_WRITE: Permissions = Permissions::READ.union(Permissions::WRITE);

/// How an agent is run.
#[derive(Clone, Debug)]
pub enum Launcher {
    Unicorn,
    Native,
    Qemu { program: PathBuf, cpu: &'static str },
    Command(String),
}

pub struct Link<I> {
    pub agent: Agent,
    process: Watched,
    buffer: MmapMut,
    is_shared: bool,
    timeout: Duration,
    /// In words: where the next command goes, and the next data.
    next_command: usize,
    next_data: usize,
    mapped: Vec<Range<u64>>,
    /// Instructions that it has been given to translate.
    pub translated: usize,
    lifetime: usize,
    _executable: tempfile::TempPath,
    isa: PhantomData<I>,
}

impl<I: Harness> Link<I> {
    pub fn start(launcher: &Launcher, layout: Layout, timeout: Duration) -> Result<Self> {
        let agent = Agent::assemble::<I>(layout)?;
        let mut file = tempfile::Builder::new()
            .prefix("isadiff-agent-")
            .permissions(PermissionsExt::from_mode(0o700))
            .tempfile()?;
        file.write_all(&agent.executable()?)?;
        let executable = file.into_temp_path();
        let shared = memfd_create("isadiff-batch", MemfdFlags::CLOEXEC)?;
        rustix::fs::ftruncate(&shared, BUFFER_BYTES as u64)?;
        // SAFETY: the size never changes, and the child writes only while we wait for it. Any bytes are valid words.
        let buffer = unsafe { MmapMut::map_mut(&shared) }?;

        let (descriptor, is_shared) = (shared.as_raw_fd(), !matches!(launcher, Launcher::Command(_)));
        let mut command = Command::new(if is_shared { std::env::current_exe()? } else { "sh".into() });
        match launcher {
            Launcher::Unicorn => command
                .args(["serve", "unicorn", "--isa", I::NAME])
                .args([layout.code, descriptor as u64].map(|n| n.to_string())),
            Launcher::Qemu { program, cpu } => {
                command.args(["serve", "confined", "--"]).arg(program).args(["-cpu", cpu]).arg(&executable)
            }
            Launcher::Native => command.args(["serve", "confined", "--"]).arg(&executable),
            Launcher::Command(line) => {
                command.args(["-c", &format!("ulimit -c 0; {} \"$1\"", line.trim_end()), "sh"]).arg(&executable)
            }
        };
        let process = Watched::spawn(&mut command, is_shared.then_some(shared))?;
        let mut link = Self {
            agent,
            process,
            buffer,
            is_shared: matches!(launcher, Launcher::Unicorn),
            timeout,
            next_command: 0,
            next_data: 0,
            mapped: Vec::new(),
            translated: 0,
            // Unicorn's buffer for them has a fixed size, and a processor has none.
            lifetime: if matches!(launcher, Launcher::Unicorn | Launcher::Native) { usize::MAX } else { LIFETIME },
            _executable: executable,
            isa: PhantomData,
        };
        link.await_greeting()?;
        if is_shared && !link.is_shared {
            link.begin(1);
            let protection = READ_WRITE.bits().into();
            link.call("mmap", [layout.buffer(), BUFFER_BYTES as u64, protection, MAP_SHARED_FIXED, descriptor as u64]);
            link.exchange()?;
            anyhow::ensure!(link.words()[1] == layout.buffer(), "it cannot map shared memory");
            link.is_shared = true;
        }
        if matches!(launcher, Launcher::Native) {
            link.seal()?;
        }
        Ok(link)
    }

    /// From here on, only the agent's own code can call the kernel, and only as it needs to.
    fn seal(&mut self) -> Result<()> {
        let calls =
            ["read", "write", "mmap", "munmap", "mprotect", "msync", "rt_sigreturn", "exit_group"].map(I::number);
        let filter = only_from(self.agent.layout.code, Layout::CODE_BYTES, &calls);
        self.begin(1);
        let (program, instructions) = (self.allocate(2), self.allocate(filter.len()));
        let header = [filter.len() as u64, self.address(instructions.start)];
        self.words()[program.clone()].copy_from_slice(&header);
        self.words()[instructions].copy_from_slice(&filter);
        let result = self.call("seccomp", [libc::SECCOMP_SET_MODE_FILTER.into(), 0, self.address(program.start), 0, 0]);
        self.exchange()?;
        anyhow::ensure!(self.words()[result] == 0, "it cannot be confined with seccomp");
        Ok(())
    }

    pub fn is_worn_out(&self) -> bool {
        self.translated > self.lifetime
    }

    fn await_greeting(&mut self) -> Result<(), Failure> {
        let (deadline, mut latest) = (Instant::now() + START_TIMEOUTS * self.timeout, [0; GREETING.len()]);
        self.process.receive(&mut latest, deadline)?;
        while latest != GREETING {
            if Instant::now() > deadline {
                return Err(Failure::Hang);
            }
            latest.rotate_left(1);
            self.process.receive(&mut latest[GREETING.len() - 1..], deadline)?;
        }
        Ok(())
    }

    #[inline]
    pub fn words(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(&mut self.buffer)
    }

    /// The agent's address of a word of the buffer.
    #[inline]
    pub fn address(&self, word: usize) -> u64 {
        self.agent.layout.buffer() + 8 * word as u64
    }

    /// Starts a script of at most this many commands.
    pub fn begin(&mut self, commands: usize) {
        (self.next_command, self.next_data) = (0, (commands + 1) * command::WORDS);
    }

    /// Takes the next words of the buffer for data.
    #[inline]
    pub fn allocate(&mut self, words: usize) -> Range<usize> {
        self.next_data += words;
        self.next_data - words..self.next_data
    }

    /// Gives back all data from `word` on.
    #[inline]
    pub fn release(&mut self, word: usize) {
        self.next_data = word;
    }

    /// Returns the word that will hold its result.
    fn push(&mut self, operation: u64, arguments: &[u64]) -> usize {
        let at = self.next_command;
        self.next_command += command::WORDS;
        let words = &mut self.words()[at..][..command::WORDS];
        words.fill(0);
        words[0] = operation;
        words[1..][..arguments.len()].copy_from_slice(arguments);
        at + 1
    }

    fn call(&mut self, call: &str, [a, b, c, d, e]: [u64; 5]) -> usize {
        self.push(command::SYSCALL, &[I::number(call), a, b, c, d, e])
    }

    /// The start and the size of the oracle's pages that hold `region`.
    fn pages(region: &Range<u64>) -> (u64, u64) {
        let start = region.start & !(I::PAGE - 1);
        (start, (region.end - start).next_multiple_of(I::PAGE))
    }

    /// Takes three commands. Puts `data` at `address` in `region`, which then gets `permissions`. The copy is private,
    /// since qemu-user would not see code change through a shared mapping.
    pub fn write(&mut self, region: &Range<u64>, permissions: Permissions, address: u64, data: Range<usize>) {
        let (start, size) = Self::pages(region);
        let operation = if permissions.contains(Permissions::EXECUTE) { command::COPY_CODE } else { command::COPY };
        self.call("mprotect", [start, size, READ_WRITE.bits().into(), 0, 0]);
        self.push(operation, &[address, self.address(data.start), 8 * data.len() as u64]);
        self.call("mprotect", [start, size, permissions.bits().into(), 0, 0]);
    }

    /// Puts `data` at `address`, which is writable.
    pub fn copy(&mut self, address: u64, data: Range<usize>) {
        self.push(command::COPY, &[address, self.address(data.start), 8 * data.len() as u64]);
    }

    pub fn read(&mut self, address: u64, data: Range<usize>) {
        self.push(command::COPY, &[self.address(data.start), address, 8 * data.len() as u64]);
    }

    pub fn run(&mut self, first_record: usize) {
        self.push(command::RUN, &[self.address(first_record)]);
    }

    /// Has the agent run the script.
    pub fn exchange(&mut self) -> Result<(), Failure> {
        self.push(command::END, &[]);
        let deadline = Instant::now() + self.timeout;
        let size = if self.is_shared { 0 } else { 8 * self.next_data };
        let (header, mut echo) = ([size as u64; 2], [0u64; 2]);
        self.process.send(bytemuck::bytes_of(&header), deadline)?;
        self.process.send(&self.buffer[..size], deadline)?;
        self.process.receive(bytemuck::bytes_of_mut(&mut echo), deadline)?;
        if echo != header {
            return Err(Failure::Crash("it wrote something else than the agent's answer".into()));
        }
        self.process.receive(&mut self.buffer[..size], deadline)
    }

    /// Makes `regions` the only memory besides the agent's, if they can be had and the page `hole` is unmapped.
    pub fn map(&mut self, regions: &[Range<u64>], hole: Option<u64>) -> Result<bool, Failure> {
        if self.mapped == regions && hole.is_none() {
            return Ok(true);
        }
        let (kept, unwanted): (Vec<_>, Vec<_>) = self.mapped.drain(..).partition(|region| {
            regions.binary_search_by_key(&(region.start, region.end), |r| (r.start, r.end)).is_ok()
        });
        self.begin(unwanted.len() + regions.len() + 1);
        for region in unwanted {
            let (start, size) = Self::pages(&region);
            self.call("munmap", [start, size, 0, 0, 0]);
        }
        // Without MAP_FIXED, so that nothing of the emulator's own is replaced.
        let mut map = |region: &Range<u64>| {
            let (start, size) = Self::pages(region);
            (self.call("mmap", [start, size, READ_WRITE.bits().into(), MAP_PRIVATE_ANONYMOUS, u64::MAX]), start)
        };
        let is_new = |region: &&Range<u64>| kept.binary_search_by_key(&region.start, |kept| kept.start).is_err();
        let results: Vec<_> = regions.iter().filter(is_new).map(&mut map).collect();
        let probe = hole.map(|page| self.call("msync", [page & !(I::PAGE - 1), 1, MS_ASYNC, 0, 0]));
        self.exchange()?;
        self.mapped = regions.to_vec();
        let words = self.words();
        Ok(results.iter().all(|&(result, wanted)| words[result] == wanted)
            && probe.is_none_or(|result| words[result] != 0))
    }
}
