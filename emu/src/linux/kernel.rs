//! The state of a process beyond its memory and its running thread's registers, and how the kernel reaches those.

use std::collections::BTreeSet;
use std::ops::{Deref, DerefMut, Range};
use std::rc::Rc;

use super::calls::{Space, Timers};
use super::record::Record;
use super::signals::Signals;
use super::threads::Threads;
use super::{Ending, Image, Port};
use crate::host::{Errno, Host, MAX_PATH, Namespace, Options, Result};
use crate::{Chaos, Cpu, PAGE};

/// The id of the process, and of its first thread.
pub const PROCESS: u32 = 1000;
/// The id of its user and its group.
pub const USER: u64 = 1000;

/// A clone is a checkpoint.
#[derive(Clone)]
pub struct Kernel {
    pub port: &'static Port,
    pub host: Host,
    pub threads: Threads,
    pub signals: Signals,
    pub timers: Timers,
    pub space: Space,
    pub chaos: Option<Chaos>,
    pub ending: Option<Ending>,

    pub images: Vec<Image>,
    pub elf_flags: u32,
    /// Where the dynamic loader lies.
    pub loader: Range<u64>,
    /// The program's name for itself, and its path in the guest's tree.
    pub program: Option<[Rc<[u8]>; 2]>,
    pub is_traced: bool,
    /// The calls that have been reported as refused.
    pub refused: BTreeSet<u64>,
    /// What the kernel has stored since the last instruction began.
    pub written: Vec<Range<u64>>,
}

impl Kernel {
    pub fn new(port: &'static Port, namespace: Namespace, options: Options) -> Self {
        Self {
            port,
            host: Host::new(namespace, options.streams, options.seed),
            threads: Threads::new(options.seed),
            signals: Signals::default(),
            timers: Timers::default(),
            space: Space::new(options.memory),
            chaos: options.chaos.then(|| Chaos::new(options.seed)),
            ending: None,
            images: Vec::new(),
            elf_flags: 0,
            loader: 0..0,
            program: None,
            is_traced: options.strace,
            refused: BTreeSet::new(),
            written: Vec::new(),
        }
    }

    pub fn record(&self, size: usize) -> Record {
        Record { bytes: vec![0; size], is_big_endian: self.port.is_big_endian }
    }

    pub fn record_of(&self, words: &[u64]) -> Record {
        self.record(8 * words.len()).with(words.iter().enumerate().map(|(at, &word)| (8 * at, 8, word)))
    }
}

/// The kernel at work on its machine.
pub struct Guest<'a> {
    pub kernel: &'a mut Kernel,
    pub cpu: &'a mut Cpu,
}

impl Guest<'_> {
    pub fn load(&mut self, address: u64, size: usize) -> Result<Record> {
        let mut record = self.record(size);
        self.cpu.memory.load_bytes(address, &mut record.bytes).or(Err(Errno::FAULT)).map(|()| record)
    }

    pub fn store(&mut self, address: u64, bytes: &[u8]) -> Result<()> {
        self.cpu.memory.store_bytes(address, bytes).or(Err(Errno::FAULT))?;
        self.written.push(address..address + bytes.len() as u64);
        Ok(())
    }

    pub fn load_words<const N: usize>(&mut self, address: u64) -> Result<[u64; N]> {
        self.load(address, 8 * N).map(|record| std::array::from_fn(|at| record.get(8 * at, 8)))
    }

    pub fn store_words(&mut self, address: u64, words: &[u64]) -> Result<()> {
        self.store(address, &self.record_of(words).bytes)
    }

    /// Stores nothing at the null pointer.
    pub fn offer_words(&mut self, address: u64, words: &[u64]) -> Result<()> {
        if address == 0 { Ok(()) } else { self.store_words(address, words) }
    }

    pub fn load_int(&mut self, address: u64) -> Result<u32> {
        Ok(self.load(address, 4)?.get(0, 4) as u32)
    }

    pub fn store_int(&mut self, address: u64, value: u32) -> Result<()> {
        self.store(address, &self.record(4).with([(0, 4, value.into())]).bytes)
    }

    /// The bytes before the first zero.
    pub fn load_path(&mut self, address: u64) -> Result<Vec<u8>> {
        let mut path = Vec::new();
        while path.len() < MAX_PATH {
            let next = address.wrapping_add(path.len() as u64);
            let part = self.load(next, (PAGE - next % PAGE).min((MAX_PATH - path.len()) as u64) as usize)?.bytes;
            let end = part.iter().position(|&byte| byte == 0);
            path.extend(&part[..end.unwrap_or(part.len())]);
            if end.is_some() {
                return Ok(path);
            }
        }
        Err(Errno::NAMETOOLONG)
    }

    pub fn end(&mut self, ending: Ending) {
        self.write_back(0..u64::MAX);
        self.ending = Some(ending);
    }
}

impl Deref for Guest<'_> {
    type Target = Kernel;

    fn deref(&self) -> &Kernel {
        self.kernel
    }
}

impl DerefMut for Guest<'_> {
    fn deref_mut(&mut self) -> &mut Kernel {
        self.kernel
    }
}
