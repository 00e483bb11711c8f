//! What GDB can ask for, as the traits of `gdbstub`.

use std::num::NonZeroUsize;

use anyhow::Result;
use emu::Permissions;
use gdbstub::arch::{Arch, RegId, Registers};
use gdbstub::common::{Signal, Tid};
use gdbstub::target::ext::auxv::{Auxv, AuxvOps};
use gdbstub::target::ext::base::BaseOps;
use gdbstub::target::ext::base::multithread::*;
use gdbstub::target::ext::base::reverse_exec::{ReverseCont, ReverseContOps, ReverseStep, ReverseStepOps};
use gdbstub::target::ext::base::single_register_access::{SingleRegisterAccess, SingleRegisterAccessOps};
use gdbstub::target::ext::breakpoints::*;
use gdbstub::target::ext::monitor_cmd::{ConsoleOutput, MonitorCmd, MonitorCmdOps};
use gdbstub::target::ext::target_description_xml_override::{
    TargetDescriptionXmlOverride, TargetDescriptionXmlOverrideOps,
};
use gdbstub::target::ext::thread_extra_info::{ThreadExtraInfo, ThreadExtraInfoOps};
use gdbstub::target::{Target, TargetError, TargetResult};

use super::{Motion, Server, tid};
use crate::engine::{Point, Trigger};
use crate::expression::load;
use crate::isa::Exposed;
use crate::target::{Location, ThreadId};
use crate::value::{Bits, Type, Value};

const MAX_WATCHED: u64 = 1 << 20;

/// Any of our ISAs. The description says what its registers are.
pub enum Described {}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bytes(Vec<u8>);

#[derive(Debug)]
pub struct Number(usize);

impl Arch for Described {
    type Usize = u64;
    type Registers = Bytes;
    type BreakpointKind = usize;
    type RegId = Number;
}

impl Registers for Bytes {
    type ProgramCounter = u64;

    /// Only tracepoints need it.
    fn pc(&self) -> u64 {
        0
    }

    fn gdb_serialize(&self, write: impl FnMut(Option<u8>)) {
        self.0.iter().copied().map(Some).for_each(write);
    }

    fn gdb_deserialize(&mut self, bytes: &[u8]) -> Result<(), ()> {
        self.0 = bytes.to_vec();
        Ok(())
    }
}

impl RegId for Number {
    fn from_raw_id(number: usize) -> Option<(Self, Option<NonZeroUsize>)> {
        Some((Self(number), None))
    }
}

/// Says that the server has these extensions.
macro_rules! supports {
    ($($method:ident -> $operations:ty;)*) => {$(
        fn $method(&mut self) -> Option<$operations> {
            Some(self)
        }
    )*};
}

impl Exposed {
    fn ty(&self) -> Type {
        Type::Unsigned((self.bits / 8) as u8)
    }
}

impl Server {
    fn register_bytes(&self, thread: Tid, exposed: &Exposed) -> Option<Vec<u8>> {
        let target = self.session.target();
        let bits = match &exposed.ours {
            Some(name) => target.read(thread.get() as ThreadId, &target.register(name)?)?.bits >> exposed.shift,
            None => Bits::ZERO,
        };
        let bits = exposed.derive.map_or(bits, |derive| derive(bits.as_u64()).into());
        Some(Value::new(exposed.ty(), bits).to_bytes(target.is_big_endian()))
    }

    /// The future stays unless something changes.
    fn set_register(&mut self, thread: Tid, number: usize, bytes: &[u8]) -> Option<()> {
        let (exposed, target) = (self.description.registers().nth(number)?, self.session.target());
        let name = exposed.ours.as_ref().filter(|_| exposed.derive.is_none());
        let Some(name) = name.filter(|_| self.register_bytes(thread, exposed).as_deref() != Some(bytes)) else {
            return Some(());
        };
        let (register, thread) = (target.register(name)?, thread.get() as ThreadId);
        let (old, new) =
            (target.read(thread, &register)?, Value::from_bytes(exposed.ty(), bytes, target.is_big_endian()));
        let kept = old.bits & !(Value::new(exposed.ty(), Bits::MAX).bits << exposed.shift);
        let value = Value::new(old.ty, kept | new.bits << exposed.shift);
        self.session.engine.timeline.edit(|target| target.write(thread, &register, &value)).ok()
    }

    fn add(&mut self, trigger: Trigger) -> TargetResult<bool, Self> {
        let points = &mut self.session.engine.points;
        let number = points.iter().map(|point| point.number).max().unwrap_or(0) + 1;
        points.push(Point { number, ..Point::new(trigger) });
        Ok(true)
    }

    fn remove(&mut self, trigger: Trigger) -> TargetResult<bool, Self> {
        let points = &mut self.session.engine.points;
        Ok(points.iter().position(|point| point.trigger == trigger).map(|position| points.remove(position)).is_some())
    }
}

fn watch(start: u64, size: u64, kind: WatchKind) -> Trigger {
    let access = match kind {
        WatchKind::Write => Permissions::WRITE,
        WatchKind::Read => Permissions::READ,
        WatchKind::ReadWrite => Permissions::READ | Permissions::WRITE,
    };
    Trigger::Access(Location::Memory(start..start.saturating_add(size)), access)
}

/// Copies the part of `whole` that has been asked for.
fn part(whole: &[u8], offset: u64, length: usize, buffer: &mut [u8]) -> usize {
    let rest = whole.get(offset as usize..).unwrap_or_default();
    let length = rest.len().min(length).min(buffer.len());
    buffer[..length].copy_from_slice(&rest[..length]);
    length
}

impl Target for Server {
    type Arch = Described;
    type Error = anyhow::Error;

    fn base_ops(&mut self) -> BaseOps<'_, Described, Self::Error> {
        BaseOps::MultiThread(self)
    }

    supports! {
        support_breakpoints -> BreakpointsOps<'_, Self>;
        support_target_description_xml_override -> TargetDescriptionXmlOverrideOps<'_, Self>;
        support_auxv -> AuxvOps<'_, Self>;
        support_monitor_cmd -> MonitorCmdOps<'_, Self>;
    }
}

impl MultiThreadBase for Server {
    fn read_registers(&mut self, bytes: &mut Bytes, thread: Tid) -> TargetResult<(), Self> {
        let all: Option<Vec<_>> = self.description.registers().map(|it| self.register_bytes(thread, it)).collect();
        bytes.0 = all.ok_or(TargetError::NonFatal)?.concat();
        Ok(())
    }

    fn write_registers(&mut self, Bytes(bytes): &Bytes, thread: Tid) -> TargetResult<(), Self> {
        let (sizes, mut rest) =
            (self.description.registers().map(|it| it.bits as usize / 8).collect::<Vec<_>>(), &bytes[..]);
        let mut sizes = sizes.into_iter().enumerate();
        sizes
            .try_for_each(|(number, size)| self.set_register(thread, number, rest.split_off(..size)?))
            .ok_or(TargetError::NonFatal)
    }

    fn read_addrs(&mut self, start: u64, buffer: &mut [u8], _: Tid) -> TargetResult<usize, Self> {
        let bytes = self.session.target().peek(start, buffer.len());
        Some(part(&bytes, 0, bytes.len(), buffer)).filter(|&length| length > 0).ok_or(TargetError::NonFatal)
    }

    fn write_addrs(&mut self, start: u64, bytes: &[u8], _: Tid) -> TargetResult<(), Self> {
        if self.session.target().peek(start, bytes.len()) != bytes {
            self.session
                .engine
                .timeline
                .edit(|target| load::store(target, start, bytes))
                .or(Err(TargetError::NonFatal))?;
        }
        Ok(())
    }

    fn list_active_threads(&mut self, each: &mut dyn FnMut(Tid)) -> Result<()> {
        self.session.target().threads().iter().for_each(|thread| each(tid(thread.id)));
        Ok(())
    }

    supports! {
        support_single_register_access -> SingleRegisterAccessOps<'_, Tid, Self>;
        support_resume -> MultiThreadResumeOps<'_, Self>;
        support_thread_extra_info -> ThreadExtraInfoOps<'_, Self>;
    }
}

impl SingleRegisterAccess<Tid> for Server {
    fn read_register(&mut self, thread: Tid, Number(number): Number, buffer: &mut [u8]) -> TargetResult<usize, Self> {
        let bytes = self.description.registers().nth(number).and_then(|exposed| self.register_bytes(thread, exposed));
        Ok(part(&bytes.ok_or(TargetError::NonFatal)?, 0, usize::MAX, buffer))
    }

    fn write_register(&mut self, thread: Tid, Number(number): Number, bytes: &[u8]) -> TargetResult<(), Self> {
        self.set_register(thread, number, bytes).ok_or(TargetError::NonFatal)
    }
}

/// The schedule is the run's own, so all threads go on whichever GDB names. A signal from GDB is not delivered.
impl MultiThreadResume for Server {
    fn resume(&mut self) -> Result<()> {
        Ok(())
    }

    fn clear_resume_actions(&mut self) -> Result<()> {
        self.motion = Motion::Continue;
        Ok(())
    }

    fn set_resume_action_continue(&mut self, _: Tid, _: Option<Signal>) -> Result<()> {
        Ok(())
    }

    supports! {
        support_single_step -> MultiThreadSingleStepOps<'_, Self>;
        support_reverse_step -> ReverseStepOps<'_, Tid, Self>;
        support_reverse_cont -> ReverseContOps<'_, Tid, Self>;
        support_scheduler_locking -> MultiThreadSchedulerLockingOps<'_, Self>;
    }
}

impl MultiThreadSchedulerLocking for Server {
    fn set_resume_action_scheduler_lock(&mut self) -> Result<()> {
        Ok(())
    }
}

impl MultiThreadSingleStep for Server {
    fn set_resume_action_step(&mut self, thread: Tid, _: Option<Signal>) -> Result<()> {
        self.motion = Motion::Step(thread.get() as ThreadId);
        Ok(())
    }
}

impl ReverseStep<Tid> for Server {
    fn reverse_step(&mut self, thread: Tid) -> Result<()> {
        self.motion = Motion::StepBack(thread.get() as ThreadId);
        Ok(())
    }
}

impl ReverseCont<Tid> for Server {
    fn reverse_cont(&mut self) -> Result<()> {
        self.motion = Motion::ContinueBack;
        Ok(())
    }
}

impl Breakpoints for Server {
    supports! {
        support_sw_breakpoint -> SwBreakpointOps<'_, Self>;
        support_hw_breakpoint -> HwBreakpointOps<'_, Self>;
        support_hw_watchpoint -> HwWatchpointOps<'_, Self>;
    }
}

impl SwBreakpoint for Server {
    fn add_sw_breakpoint(&mut self, address: u64, _: usize) -> TargetResult<bool, Self> {
        self.add(Trigger::Addresses(vec![address]))
    }

    fn remove_sw_breakpoint(&mut self, address: u64, _: usize) -> TargetResult<bool, Self> {
        self.remove(Trigger::Addresses(vec![address]))
    }
}

impl HwBreakpoint for Server {
    fn add_hw_breakpoint(&mut self, address: u64, kind: usize) -> TargetResult<bool, Self> {
        self.add_sw_breakpoint(address, kind)
    }

    fn remove_hw_breakpoint(&mut self, address: u64, kind: usize) -> TargetResult<bool, Self> {
        self.remove_sw_breakpoint(address, kind)
    }
}

impl HwWatchpoint for Server {
    fn add_hw_watchpoint(&mut self, start: u64, size: u64, kind: WatchKind) -> TargetResult<bool, Self> {
        if size > MAX_WATCHED { Ok(false) } else { self.add(watch(start, size, kind)) }
    }

    fn remove_hw_watchpoint(&mut self, start: u64, size: u64, kind: WatchKind) -> TargetResult<bool, Self> {
        self.remove(watch(start, size, kind))
    }
}

impl TargetDescriptionXmlOverride for Server {
    fn target_description_xml(
        &self,
        _: &[u8],
        offset: u64,
        length: usize,
        buffer: &mut [u8],
    ) -> TargetResult<usize, Self> {
        Ok(part(self.description.xml().as_bytes(), offset, length, buffer))
    }
}

impl Auxv for Server {
    fn get_auxv(&self, offset: u64, length: usize, buffer: &mut [u8]) -> TargetResult<usize, Self> {
        Ok(part(&self.description.auxiliary_vector, offset, length, buffer))
    }
}

impl ThreadExtraInfo for Server {
    fn thread_extra_info(&self, thread: Tid, buffer: &mut [u8]) -> Result<usize> {
        let waits = self.session.target().threads().into_iter().find(|it| tid(it.id) == thread).and_then(|it| it.waits);
        Ok(part(waits.map_or("ready".into(), |what| format!("waits for {what}")).as_bytes(), 0, usize::MAX, buffer))
    }
}

/// `monitor` takes those of our commands that leave the state as GDB knows it, and write no file.
impl MonitorCmd for Server {
    fn handle_monitor_cmd(&mut self, line: &[u8], mut out: ConsoleOutput) -> Result<()> {
        let line = String::from_utf8_lossy(line);
        match line.split_whitespace().next() {
            Some("who" | "info") if let Err(error) = self.session.execute(&line) => {
                gdbstub::outputln!(out, "{error:#}")
            }
            Some("who" | "info") => gdbstub::output!(out, "{}", self.session.take_output()),
            _ => gdbstub::outputln!(out, "monitor takes `who` and `info`, such as `who $sp` and `info history`"),
        }
        Ok(())
    }
}
