//! A guest process: a machine, and the kernel that serves it.

use std::io;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::elf::{Kind, LoadError};
use super::kernel::{Guest, Kernel};
use super::{Abi, Ending, Image, Wait, load};
use crate::host::{Namespace, Options};
use crate::{Machine, Registers, Reservation, Snapshot, Stop, Trap};

/// How much of the address space is fast, if the host lets us reserve it. The run is the same with any.
const FAST_BYTES: [usize; 3] = [1 << 42, 1 << 36, 1 << 28];

pub struct Process<I> {
    /// It has the registers of the thread that runs, and counts the instructions of all.
    pub machine: Machine<I>,
    kernel: Kernel,
}

pub struct ThreadState<'a> {
    pub id: u32,
    pub registers: &'a Registers,
    pub pc: u64,
    pub wait: Option<Wait>,
}

#[derive(Clone)]
pub struct Checkpoint {
    kernel: Kernel,
    memory: Snapshot,
    registers: Box<Registers>,
    pc: u64,
    reservation: Option<Reservation>,
    fault_address: u64,
    pub executed: u64,
}

impl<I: Abi> Process<I> {
    /// `path` is where `file` was read from.
    pub fn load(path: impl AsRef<Path>, file: impl Into<Arc<[u8]>>, options: Options) -> Result<Self, LoadError> {
        let [most, less, least] = FAST_BYTES;
        let mut machine = Machine::<I>::new(most).or_else(|_| Machine::new(less)).or_else(|_| Machine::new(least))?;
        let kernel = load::load(&mut machine, (I::PORT, Kind::of::<I>()), (path.as_ref(), file.into()), options)?;
        Ok(Self::start(machine, kernel))
    }

    /// Serves the system calls of a machine that is ready to run.
    pub fn around(machine: Machine<I>, options: Options) -> io::Result<Self> {
        let namespace = Namespace::new(&options.grants, options.scratch.clone())?;
        Ok(Self::start(machine, Kernel::new(I::PORT, namespace, options)))
    }

    fn start(mut machine: Machine<I>, kernel: Kernel) -> Self {
        machine.tracks_open = kernel.chaos.is_some();
        machine.memory.limit_to(kernel.space.limit);
        Self { machine, kernel }
    }

    /// Runs at most `limit` instructions at full speed.
    pub fn run(&mut self, limit: u64) -> Ending {
        self.advance(limit, Machine::run).unwrap_or(Ending::Stopped(Stop::Limit))
    }

    /// Runs `limit` instructions, of which a system call is one, unless the process ends. The run is the same however
    /// it is cut into calls.
    ///
    /// `resume` runs the machine for at most so many, in whatever way the caller wants to watch. If it returns
    /// [`Stop::Limit`] sooner, so does this.
    pub fn advance(&mut self, limit: u64, mut resume: impl FnMut(&mut Machine<I>, u64) -> Stop) -> Option<Ending> {
        let Self { machine, kernel } = self;
        let last = machine.executed.saturating_add(limit);
        while kernel.ending.is_none() && machine.executed < last {
            kernel.written.clear();
            let until = last.min(kernel.threads.next_event);
            let (stop, is_paused) = match &mut kernel.chaos {
                None => (resume(machine, until - machine.executed), machine.executed < until),
                Some(chaos) => {
                    let before = machine.executed;
                    let (stop, switches) = chaos.step(machine, &mut resume);
                    if switches {
                        kernel.threads.preempt(machine.executed);
                    }
                    (stop, machine.executed == before)
                }
            };
            let mut guest = Guest { kernel, cpu: machine };
            match stop {
                Stop::Limit if is_paused => break,
                Stop::Limit if guest.cpu.executed < guest.threads.next_event => continue,
                Stop::Limit => {}
                Stop::End => guest.end(Ending::Stopped(stop)),
                Stop::Trap(Trap::Syscall) => guest.begin_call(),
                Stop::Trap(trap) => guest.fault(trap),
            }
            guest.schedule();
        }
        kernel.ending
    }

    /// From the first one on, all that comes from the host is kept, so that a run over the past repeats no effect.
    pub fn checkpoint(&mut self) -> Checkpoint {
        let Self { machine, kernel } = self;
        kernel.host.record();
        Checkpoint {
            kernel: kernel.clone(),
            memory: machine.memory.snapshot(),
            registers: Box::new(machine.registers.clone()),
            pc: machine.pc,
            reservation: machine.reservation,
            fault_address: machine.fault_address,
            executed: machine.executed,
        }
    }

    /// Goes back, or forward, to a checkpoint of this process.
    pub fn restore(&mut self, checkpoint: &Checkpoint) {
        let machine = &mut self.machine;
        self.kernel = checkpoint.kernel.clone();
        machine.memory.restore(&checkpoint.memory);
        machine.registers.clone_from(&checkpoint.registers);
        (machine.pc, machine.executed) = (checkpoint.pc, checkpoint.executed);
        (machine.reservation, machine.fault_address) = (checkpoint.reservation, checkpoint.fault_address);
    }

    /// For after the state has been changed by hand: effects happen afresh from here on, later checkpoints are of no
    /// use, and an instruction that was fatal can be tried again.
    pub fn forget_future(&mut self) {
        self.kernel.host.forget_future();
        self.kernel.ending.take_if(|ending| matches!(ending, Ending::Killed(_, Some(_)) | Ending::Stopped(_)));
    }

    pub fn ending(&self) -> Option<Ending> {
        self.kernel.ending
    }

    /// The id of the one that runs.
    pub fn thread(&self) -> u32 {
        self.kernel.threads.current
    }

    pub fn threads(&self) -> impl Iterator<Item = ThreadState<'_>> {
        self.kernel.threads.all.iter().map(|(&id, thread)| {
            let is_running = id == self.thread();
            let (registers, pc) =
                if is_running { (&self.machine.registers, self.machine.pc) } else { (&*thread.registers, thread.pc) };
            ThreadState { id, registers, pc, wait: self.kernel.threads.wait_of(id) }
        })
    }

    /// The executable, its loader, and the libraries that have been mapped so far.
    pub fn images(&self) -> &[Image] {
        &self.kernel.images
    }

    /// What the kernel stored in the course of the last instruction.
    pub fn written(&self) -> &[Range<u64>] {
        &self.kernel.written
    }
}
