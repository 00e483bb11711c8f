//! Unicorn as a server of the batch protocol. The agent's loop runs in the guest; this plays its kernel.

mod aarch64;
mod loongarch;
mod ppc;
mod riscv;
mod x86;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::io::{ErrorKind, Read, Write};
use std::ops::Range;
use std::os::fd::RawFd;

use anyhow::{Context, Result, bail};
use emu::{PAGE, Stop, Trap};
use memmap2::{MmapOptions, MmapRaw};
use unicorn_engine::{
    Arch, ControlType, MemType, Mode, Prot, TlbEntry, TlbType, Unicorn, uc_ctl, uc_error, uc_reg_read,
};

use crate::agent::protocol::{BUFFER_BYTES, CURRENT_RECORD, GREETING, Kind, Layout, command, record, stop_code};
use crate::agent::{Agent, Harness};
use crate::reproduce::UnicornFacts;

/// The default is 1 GiB, and a stream of new programs would touch all of it.
const TRANSLATION_BUFFER_BYTES: u32 = 16 << 20;

/// How far past a trap Unicorn may leave `pc`.
const PC_ERROR: u64 = 4;

pub type Engine = Unicorn<'static, Shared>;

/// What Unicorn needs to be told of an ISA.
pub trait Unicorned: Harness {
    const ARCH: (Arch, Mode);
    /// Unless the default has every extension that Unicorn can run.
    const MODEL: Option<i32> = None;
    /// The crate's own `pc_read` fails where the mode has a byte order.
    const PC: i32;
    /// What `UC_ERR_INSN_INVALID` means.
    const INVALID_INSTRUCTION: Trap;

    /// For reproducers: Python that does as [`Self::prepare`] does, and the options that Unicorn does not have.
    const PYTHON: &'static str;
    const LACKS: Kind = Kind::empty();

    /// Puts a new engine in user mode, with everything enabled.
    fn prepare(engine: &mut Engine) -> Result<(), uc_error>;

    /// Unicorn's name for a word before the floats, unless the agent loads and stores that in every case.
    fn register_id(word: u8) -> Option<i32>;

    /// Before a case is entered, sets what the agent cannot load of its `state`.
    fn complete_entry(_engine: &mut Engine, _state: &[u64]) -> Result<(), uc_error> {
        Ok(())
    }

    fn exception(number: u32) -> Trap;

    /// Where a trap leaves the engine unfit to go on, it gets back the state that it had after `prepare`, but for these
    /// registers: all that the agent loads with the floats.
    fn kept_across_reset() -> Option<Vec<i32>> {
        None
    }
}

/// Whether Unicorn has an ISA. One that it lacks implements this, and not [`Unicorned`].
pub trait InUnicorn: Harness {
    const SERVE: Option<fn(Layout, RawFd) -> Result<()>> = None;
    const FACTS: Option<fn() -> UnicornFacts> = None;
}

impl<I: Unicorned> InUnicorn for I {
    const SERVE: Option<fn(Layout, RawFd) -> Result<()>> = Some(serve_requests::<I>);
    const FACTS: Option<fn() -> UnicornFacts> = Some(UnicornFacts::of::<I>);
}

/// What the hooks see.
#[derive(Default)]
pub struct Shared {
    /// By the start of each region, its end and what it allows.
    regions: BTreeMap<u64, (u64, Prot)>,
    trap: Cell<Option<Trap>>,
    /// Whether our TLB has refused an access in this run, and allowed none since.
    has_refused: Cell<bool>,
}

impl Shared {
    fn allowed(&self, address: u64) -> Option<Prot> {
        let (_, &(end, allowed)) = self.regions.range(..=address).next_back()?;
        (address < end).then_some(allowed)
    }
}

/// Serves requests from standard input, in the buffer that `shared` is open on.
pub fn serve<I: InUnicorn>(layout: Layout, shared: RawFd) -> Result<()> {
    I::SERVE.with_context(|| format!("Unicorn has no {}", I::NAME))?(layout, shared)
}

fn serve_requests<I: Unicorned>(layout: Layout, shared: RawFd) -> Result<()> {
    let buffer = MmapOptions::new().len(BUFFER_BYTES).map_raw(shared)?;
    let engine = open::<I>()?;
    let mut server = Server {
        prepared: engine.context_init()?,
        engine,
        agent: Agent::assemble::<I>(layout)?,
        buffer,
        stale: Vec::new(),
        in_tlb: BTreeMap::new(),
    };
    server.load_agent::<I>()?;
    let (mut input, mut output, mut header) = (std::io::stdin().lock(), std::io::stdout().lock(), [0; 16]);
    crate::process::confine()?;
    output.write_all(&GREETING)?;
    loop {
        output.flush()?;
        match input.read_exact(&mut header) {
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Ok(()),
            read => read?,
        }
        server.run_script::<I>()?;
        output.write_all(&header)?;
    }
}

fn open<I: Unicorned>() -> Result<Engine> {
    let mut engine = Unicorn::new_with_data(I::ARCH.0, I::ARCH.1, Shared::default())?;
    I::MODEL.into_iter().try_for_each(|model| engine.ctl_set_cpu_model(model))?;
    let control = ControlType(ControlType::TCG_BUFFER_SIZE.0 | ControlType::IO_WRITE.0);
    // SAFETY: the handle is live, and this control takes one u32.
    Result::from(unsafe { uc_ctl(engine.get_handle(), control, TRANSLATION_BUFFER_BYTES) })?;
    // Stores are fast only through entries that are not executable, which takes a TLB of our own.
    engine.ctl_set_tlb_type(TlbType::VIRTUAL)?;
    engine.add_tlb_hook(1, 0, |engine, page, access| {
        let (shared, needed) = (engine.get_data(), if access == MemType::WRITE { Prot::WRITE } else { Prot::READ });
        let allowed = shared.allowed(page);
        shared.has_refused.set(allowed.is_none_or(|allowed| allowed.0 & needed.0 == 0));
        allowed.map(|perms| TlbEntry { paddr: page, perms })
    })?;
    engine.add_intr_hook(|engine, number| {
        let (shared, trap) = (engine.get_data(), I::exception(number));
        // A refusal has no number of its own, so it ends the run with that of any float exception left pending.
        shared.trap.set(Some(if trap == Trap::Breakpoint && shared.has_refused.get() { Trap::Memory } else { trap }));
        _ = engine.emu_stop();
    })?;
    I::prepare(&mut engine)?;
    Ok(engine)
}

/// The words of a record that Unicorn has names for.
fn registers<I: Unicorned>() -> impl Iterator<Item = (usize, i32)> {
    (I::INTEGERS.start..I::FLOATS.start)
        .filter_map(|word| Some((record::REGISTERS + usize::from(word), I::register_id(word)?)))
}

struct Server {
    engine: Engine,
    prepared: unicorn_engine::Context,
    agent: Agent,
    buffer: MmapRaw,
    /// Code that has been written since the last run.
    stale: Vec<Range<u64>>,
    /// The regions as they were then.
    in_tlb: BTreeMap<u64, (u64, Prot)>,
}

impl Server {
    fn load_agent<I: Unicorned>(&mut self) -> Result<()> {
        let layout = self.agent.layout;
        self.map(layout.code, Layout::CODE_BYTES, Prot::READ | Prot::EXEC)?;
        self.engine.mem_write(layout.code, &self.agent.code)?;
        self.engine.mem_write(self.agent.ran, I::HALT)?;
        self.map(layout.data().start, PAGE, Prot::READ | Prot::WRITE)?;
        let (start, size, allowed) = (layout.buffer(), BUFFER_BYTES as u64, Prot::READ | Prot::WRITE);
        self.engine.get_data_mut().regions.insert(start, (start + size, allowed));
        // SAFETY: the mapping is that large, and the engine is dropped before it.
        Ok(unsafe { self.engine.mem_map_ptr(start, size, allowed, self.buffer.as_mut_ptr().cast()) }?)
    }

    fn map(&mut self, start: u64, size: u64, allowed: Prot) -> Result<(), uc_error> {
        self.engine.mem_map(start, size, Prot::ALL)?;
        self.engine.get_data_mut().regions.insert(start, (start + size, allowed));
        Ok(())
    }

    /// The buffer from the guest address `address` on.
    fn words(&mut self, address: u64) -> Result<&mut [u64]> {
        // SAFETY: the mapping is aligned and that large, and neither the guest nor our client runs during this borrow.
        let all = unsafe { std::slice::from_raw_parts_mut(self.buffer.as_mut_ptr().cast(), BUFFER_BYTES / 8) };
        all.get_mut(address.wrapping_sub(self.agent.layout.buffer()) as usize / 8..).context("not in the buffer")
    }

    fn run_script<I: Unicorned>(&mut self) -> Result<()> {
        for at in (self.agent.layout.buffer()..).step_by(8 * command::WORDS) {
            let [operation, first, second, third, fourth] =
                *self.words(at)?.first_chunk().context("the script is cut")?;
            match operation {
                command::END => break,
                command::SYSCALL => {
                    self.words(at)?[1] = self.call::<I>(first, [second, third, fourth]).unwrap_or(u64::MAX)
                }
                command::COPY | command::COPY_CODE => {
                    let bytes = self.engine.mem_read_as_vec(second, third as usize)?;
                    self.engine.mem_write(first, &bytes)?;
                    self.stale.extend((operation == command::COPY_CODE).then_some(first..first + third));
                }
                command::RUN => self.run_records::<I>(first)?,
                _ => bail!("unknown command {operation}"),
            }
        }
        Ok(())
    }

    /// The calls that scripts make. They always name whole regions.
    fn call<I: Unicorned>(&mut self, number: u64, [start, size, protection]: [u64; 3]) -> Option<u64> {
        let allowed = Prot(protection as _);
        if number == I::number("mmap") {
            self.map(start, size, allowed).ok().map(|()| start)
        } else if number == I::number("munmap") {
            self.engine.get_data_mut().regions.remove(&start);
            self.in_tlb.clear();
            self.engine.mem_unmap(start, size).ok().map(|()| 0)
        } else if number == I::number("mprotect") {
            self.engine.get_data_mut().regions.get_mut(&start)?.1 = allowed;
            Some(0)
        } else {
            None
        }
    }

    fn run_records<I: Unicorned>(&mut self, first: u64) -> Result<()> {
        if self.in_tlb != self.engine.get_data().regions {
            self.in_tlb = self.engine.get_data().regions.clone();
            self.engine.ctl_flush_tlb()?;
        }
        for code in self.stale.drain(..) {
            self.engine.ctl_remove_cache(code.start, code.end)?;
        }
        let current = self.agent.layout.data().start + CURRENT_RECORD;
        self.engine.mem_write(current, &first.to_le_bytes())?;
        let mut pc = self.agent.resume;
        loop {
            let mut stop = self.emulate::<I>(pc, 0)?;
            let mut address = [0; 8];
            self.engine.mem_read(current, &mut address)?;
            let address = u64::from_le_bytes(address);
            let kind = Kind::from_bits_retain(self.words(address)?[record::KIND]);
            if kind.is_empty() {
                return Ok(());
            } else if kind.contains(Kind::EXACT)
                && self.engine.reg_read(I::PC)?.wrapping_sub(self.agent.enter_exact) <= PC_ERROR
            {
                stop = self.run_exact::<I>(address)?;
            }
            self.store_registers::<I>(address, stop)?;
            pc = self.agent.trapped;
        }
    }

    fn run_exact<I: Unicorned>(&mut self, address: u64) -> Result<Stop> {
        let record = self.words(address)?;
        let record = record[..record::words::<I>(Kind::from_bits_retain(record[record::KIND]))].to_vec();
        I::complete_entry(&mut self.engine, &record[record::REGISTERS..])?;
        for (word, id) in registers::<I>() {
            let holders =
                I::registers().iter().filter(|register| usize::from(register.word) + record::REGISTERS == word);
            self.engine.reg_write(id, holders.fold(record[word], |value, register| value | register.ones))?;
        }
        let (stop, end) = (self.emulate::<I>(record[record::PC], record[record::ADDRESS])?, record[record::ADDRESS]);
        // It fetches from the end before it sees that it is there.
        Ok(if stop == Stop::Trap(Trap::Memory) && self.engine.reg_read(I::PC)? == end { Stop::End } else { stop })
    }

    fn store_registers<I: Unicorned>(&mut self, address: u64, stop: Stop) -> Result<()> {
        let values = registers::<I>().map(|(_, id)| self.engine.reg_read(id)).collect::<Result<Vec<_>, _>>()?;
        let pc = self.engine.reg_read(I::PC)?;
        self.drop_empty_block::<I>(pc)?;
        if let Some(kept) = matches!(stop, Stop::Trap(_)).then(I::kept_across_reset).flatten() {
            self.reset(&kept)?;
        }
        let record = self.words(address)?;
        (record[record::STOP], record[record::PC]) = (stop_code(stop), pc);
        registers::<I>().zip(values).for_each(|((word, _), value)| record[word] = value);
        Ok(())
    }

    fn reset(&mut self, kept: &[i32]) -> Result<(), uc_error> {
        let (handle, mut values) = (self.engine.get_handle(), vec![[0_u64; 4]; kept.len()]);
        for (&id, value) in kept.iter().zip(&mut values) {
            // SAFETY: the handle is live, and none of these registers is larger.
            Result::from(unsafe { uc_reg_read(handle, id, value.as_mut_ptr().cast()) })?;
        }
        self.engine.context_restore(&self.prepared)?;
        kept.iter().zip(&values).try_for_each(|(&id, value)| self.engine.reg_write_long(id, bytemuck::bytes_of(value)))
    }

    /// Where a run stops at the start of a page, Unicorn may keep a block of no bytes, which no write invalidates.
    fn drop_empty_block<I: Unicorned>(&mut self, pc: u64) -> Result<(), uc_error> {
        let before = self.engine.get_data().allowed((pc & !(PAGE - 1)).wrapping_sub(PAGE));
        let is_possible =
            pc % PAGE <= I::MAX_LENGTH as u64 && before.is_some_and(|allowed| allowed.0 & Prot::EXEC.0 != 0);
        if is_possible { self.engine.ctl_flush_tb() } else { Ok(()) }
    }

    fn emulate<I: Unicorned>(&mut self, mut pc: u64, until: u64) -> Result<Stop> {
        self.engine.get_data().has_refused.set(false);
        let mut result = self.engine.emu_start(pc, until, 0, 0);
        // A wait for an interrupt ends the run. A kernel would end the wait.
        while result.is_ok() && self.engine.get_data().trap.get().is_none() && self.engine.reg_read(I::PC)? != until {
            pc = self.engine.reg_read(I::PC)?;
            result = self.engine.emu_start(pc, until, 0, 0);
        }
        Ok(match (self.engine.get_data().trap.take(), result) {
            (Some(trap), _) => Stop::Trap(trap),
            // Zero means that there is no end, but Unicorn stops there all the same.
            (None, Ok(())) if until == 0 => Stop::Trap(Trap::Memory),
            (None, Ok(())) => Stop::End,
            (None, Err(uc_error::INSN_INVALID)) => Stop::Trap(I::INVALID_INSTRUCTION),
            (None, Err(uc_error::READ_UNALIGNED | uc_error::WRITE_UNALIGNED)) => Stop::Trap(Trap::Misaligned),
            // Our TLB refused the page.
            (None, Err(uc_error::EXCEPTION)) => Stop::Trap(Trap::Memory),
            (None, Err(error)) => bail!("Unicorn failed: {error}"),
        })
    }
}
