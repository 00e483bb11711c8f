//! A guest process. It reaches nothing of the host but the two streams that it is given.

use std::io::{ErrorKind, Write};
use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::elf::{self, ElfError};
use super::{Abi, Syscall};
use crate::{Machine, PAGE, Permissions, Stop, Trap};

const STACK_BYTES: u64 = 8 << 20;
/// Unmapped, below and above the stack.
const STACK_GUARD: u64 = 1 << 20;
/// The sizes of image that get huge pages. A smaller one gains nothing, and a larger one is probably sparse.
const HUGE_IMAGES: RangeInclusive<u64> = 4 << 20..=512 << 20;
/// One `write` takes at most this much; the kernel may write less than it is asked to, too.
const MAX_WRITE: u64 = 1 << 30;

const AT_PAGESZ: u64 = 6;
const AT_ENTRY: u64 = 9;
const EIO: i64 = 5;
const EBADF: i64 = 9;
const EFAULT: i64 = 14;
const ENOSYS: i64 = 38;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(u8),
    /// It wrote to a pipe that nobody reads.
    BrokenPipe,
    /// By any trap but a system call, or by the limit on instructions.
    Stopped(Stop),
}

impl Ending {
    /// As a shell reports it: 128 more than the signal, if one ended the process.
    pub fn status(self) -> u8 {
        let signal = match self {
            Self::Exited(status) => return status,
            Self::Stopped(Stop::Trap(Trap::Illegal)) => 4,
            Self::Stopped(Stop::Trap(Trap::Breakpoint)) => 5,
            Self::Stopped(Stop::Trap(Trap::Misaligned)) => 7,
            Self::Stopped(Stop::Trap(Trap::Arithmetic)) => 8,
            Self::Stopped(Stop::Trap(Trap::Memory)) => 11,
            Self::BrokenPipe => 13,
            Self::Stopped(_) => 24,
        };
        128 + signal
    }
}

pub struct Process<I> {
    pub machine: Machine<I>,
    /// Standard output and standard error.
    streams: [Box<dyn Write>; 2],
    unknown_calls: FxHashSet<u64>,
}

impl<I: Abi> Process<I> {
    pub fn load(file: &[u8], arguments: &[&[u8]], streams: [Box<dyn Write>; 2]) -> Result<Self, ElfError> {
        let executable = elf::parse(file)?;
        let image_end = executable.segments.iter().map(|segment| segment.addresses.end).max().unwrap_or(0);
        let stack_end = image_end.next_multiple_of(STACK_GUARD) + STACK_GUARD + STACK_BYTES;
        let mut machine = Machine::<I>::new((stack_end + STACK_GUARD) as usize)?;
        if HUGE_IMAGES.contains(&image_end) {
            machine.memory.prefer_huge_pages(0..image_end);
        }
        for segment in executable.segments {
            machine.memory.poke(segment.addresses.start, segment.bytes);
            machine.memory.map(segment.addresses, segment.permissions);
        }
        machine.memory.map(stack_end - STACK_BYTES..stack_end, Permissions::READ | Permissions::WRITE);

        let (mut top, mut words) = (stack_end, vec![arguments.len() as u64]);
        for argument in arguments {
            top -= argument.len() as u64 + 1;
            machine.memory.poke(top, argument);
            words.push(top);
        }
        // The ends of the arguments and of the empty environment, then the auxiliary vector.
        words.extend([0, 0, AT_PAGESZ, PAGE, AT_ENTRY, executable.entry.address, 0, 0]);
        top = (top - size_of_val(&*words) as u64) & !15;
        machine.memory.poke(top, &words.iter().flat_map(|&word| I::in_memory_order(word, 8)).collect::<Vec<_>>());
        machine.registers[I::STACK_POINTER] = top;
        I::enter(&mut machine, executable.entry);
        Ok(Self::around(machine, streams))
    }

    /// Serves the system calls of a machine that is ready to run.
    pub fn around(mut machine: Machine<I>, streams: [Box<dyn Write>; 2]) -> Self {
        machine.tracks_open = false;
        Self { machine, streams, unknown_calls: FxHashSet::default() }
    }

    /// Runs to the end. `resume` runs the machine until it stops, in whatever way the caller wants to watch.
    pub fn run(&mut self, mut resume: impl FnMut(&mut Machine<I>) -> Stop) -> Ending {
        loop {
            let stop = resume(&mut self.machine);
            if stop != Stop::Trap(Trap::Syscall) {
                return Ending::Stopped(stop);
            }
            self.machine.executed += 1;
            match self.call() {
                Ok(result) => I::return_from_call(&mut self.machine, result),
                Err(ending) => return ending,
            }
            self.machine.pc += I::SYSCALL_LENGTH;
        }
    }

    fn call(&mut self) -> Result<i64, Ending> {
        let number = self.machine.registers[I::SYSCALL_NUMBER];
        let [first, second, third, ..] = I::SYSCALL_ARGUMENTS.map(|word| self.machine.registers[word]);
        if number == I::number(Syscall::Write) {
            self.write(first as u32, second, third)
        } else if [Syscall::Exit, Syscall::ExitGroup].map(I::number).contains(&number) {
            Err(Ending::Exited(first as u8))
        } else {
            if self.unknown_calls.len() < 1000 && self.unknown_calls.insert(number) {
                tracing::warn!("system call {number} is not implemented, and fails with ENOSYS");
            }
            Ok(-ENOSYS)
        }
    }

    fn write(&mut self, descriptor: u32, address: u64, count: u64) -> Result<i64, Ending> {
        let Some(stream) = self.streams.get_mut(descriptor.wrapping_sub(1) as usize) else { return Ok(-EBADF) };
        let count = count.min(MAX_WRITE);
        if self.machine.memory.check(address, count as usize, Permissions::READ).is_err() {
            return Ok(-EFAULT);
        }
        let mut buffer = [0; PAGE as usize];
        let written = (0..count).step_by(buffer.len()).try_for_each(|offset| {
            let chunk = &mut buffer[..(count - offset).min(PAGE) as usize];
            self.machine.memory.peek(address + offset, chunk);
            stream.write_all(chunk)
        });
        match written.and_then(|()| stream.flush()) {
            Ok(()) => Ok(count as i64),
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Err(Ending::BrokenPipe),
            Err(_) => Ok(-EIO),
        }
    }
}
