//! A server for GDB's remote protocol. This has the run of events, and `requests` the answers to questions.

mod requests;

use std::io::ErrorKind;
use std::net::TcpStream;
use std::num::NonZeroUsize;

use anyhow::{Context, Result, anyhow};
use emu::Permissions;
use gdbstub::common::{Signal, Tid};
use gdbstub::conn::ConnectionExt;
use gdbstub::stub::run_blocking::{BlockingEventLoop, Event, WaitForStopReasonError};
use gdbstub::stub::{GdbStub, MultiThreadStopReason};
use gdbstub::target::ext::base::reverse_exec::ReplayLogPosition;
use gdbstub::target::ext::breakpoints::WatchKind;

use crate::Session;
use crate::engine::{Stop, Trigger};
use crate::isa::Description;
use crate::target::{End, Location, ThreadId};

type Reason = MultiThreadStopReason<u64>;

struct Server {
    session: Session,
    description: Description,
    motion: Motion,
    /// Whether GDB has been told of the fault that the program stands at.
    knows_of_fault: bool,
}

#[derive(Clone, Copy)]
enum Motion {
    Continue,
    Step(ThreadId),
    ContinueBack,
    StepBack(ThreadId),
}

/// Serves one connection to its end.
pub fn serve(mut session: Session, stream: TcpStream) -> Result<()> {
    let description = session.target().description().context("GDB cannot debug WebAssembly")?;
    let watcher = stream.try_clone()?;
    session.engine.timeline.interrupted = Box::new(move || has_data(&watcher));
    let mut server = Server { session, description, motion: Motion::Continue, knows_of_fault: false };
    match GdbStub::new(stream).run_blocking::<Server>(&mut server) {
        Err(error) if !error.is_connection_error() => Err(anyhow!("GDB's connection has failed: {error}")),
        _ => Ok(()),
    }
}

/// The end of the stream counts too.
fn has_data(stream: &TcpStream) -> bool {
    let peeked = stream.set_nonblocking(true).and_then(|()| stream.peek(&mut [0]));
    _ = stream.set_nonblocking(false);
    !peeked.is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
}

fn tid(thread: ThreadId) -> Tid {
    NonZeroUsize::new(thread as usize).unwrap_or(NonZeroUsize::MIN)
}

impl Server {
    /// `None` if GDB has something to say first.
    fn travel(&mut self) -> Option<Reason> {
        let engine = &mut self.session.engine;
        let (from, mut thread) = (engine.position(), None);
        let stop = match self.motion {
            Motion::Continue => engine.forward(u64::MAX, None),
            Motion::ContinueBack => engine.backward(0, None),
            Motion::Step(stepped) => {
                thread = Some(stepped);
                engine.step_thread(stepped)
            }
            Motion::StepBack(stepped) => {
                thread = Some(stepped);
                engine.step_thread_back(stepped)
            }
        };
        let knows_of_fault = std::mem::take(&mut self.knows_of_fault) && engine.position() == from;
        let is_alive = |&thread: &ThreadId| engine.target().threads().iter().any(|it| it.id == thread);
        let running = tid(engine.target().thread());
        Some(match stop {
            Stop::Interrupted => return None,
            Stop::Arrived => {
                Reason::SignalWithThread { tid: thread.filter(is_alive).map_or(running, tid), signal: Signal::SIGTRAP }
            }
            Stop::Start => Reason::ReplayLog { tid: Some(running), pos: ReplayLogPosition::Begin },
            Stop::Hit(ref hit) if let Trigger::Access(Location::Memory(range), access) = &hit.point.trigger => {
                Reason::Watch { tid: running, kind: watch_kind(*access), addr: range.start }
            }
            Stop::Hit(_) => Reason::SwBreak(running),
            Stop::Ended(End::Exited(status)) => Reason::Exited(status),
            Stop::Ended(End::Finished(_)) => Reason::ReplayLog { tid: Some(running), pos: ReplayLogPosition::End },
            Stop::Ended(End::Failed { signal, .. }) if knows_of_fault => Reason::Terminated(gdb_signal(signal)),
            Stop::Ended(End::Failed { signal, .. }) => {
                self.knows_of_fault = true;
                Reason::SignalWithThread { tid: running, signal: gdb_signal(signal) }
            }
        })
    }
}

fn watch_kind(access: Permissions) -> WatchKind {
    match (access.contains(Permissions::READ), access.contains(Permissions::WRITE)) {
        (true, true) => WatchKind::ReadWrite,
        (true, false) => WatchKind::Read,
        _ => WatchKind::Write,
    }
}

/// GDB numbers some otherwise than Linux.
fn gdb_signal(number: u8) -> Signal {
    match number {
        7 => Signal::SIGBUS,
        10 => Signal::SIGUSR1,
        12 => Signal::SIGUSR2,
        31 => Signal::SIGSYS,
        ..=15 | 24..=27 => Signal(number),
        _ => Signal::UNKNOWN,
    }
}

impl BlockingEventLoop for Server {
    type Target = Self;
    type Connection = TcpStream;
    type StopReason = Reason;

    fn wait_for_stop_reason(
        server: &mut Self,
        stream: &mut TcpStream,
    ) -> Result<Event<Reason>, WaitForStopReasonError<anyhow::Error, std::io::Error>> {
        match (!has_data(stream)).then(|| server.travel()).flatten() {
            Some(reason) => Ok(Event::TargetStopped(reason)),
            None => ConnectionExt::read(stream).map(Event::IncomingData).map_err(WaitForStopReasonError::Connection),
        }
    }

    fn on_interrupt(server: &mut Self) -> Result<Option<Reason>> {
        Ok(Some(Reason::SignalWithThread { tid: tid(server.session.target().thread()), signal: Signal::SIGINT }))
    }
}
