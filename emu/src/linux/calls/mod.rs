//! The system calls, a file for each subject. Section 2 of the manual defines them.
//!
//! A call that must wait blocks its thread, and is simply tried again whenever that is woken.

mod descriptors;
mod files;
mod futex;
mod memory;
mod poll;
mod process;
mod signal;
mod socket;
mod status;
mod strace;
mod time;
mod transfer;
mod views;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

pub use memory::Space;
use strace::Shown;
pub use time::Timers;

use super::Wait;
use super::kernel::Guest;
use super::signals::Flags;
use crate::host::{Clock, Errno};

/// The most refused calls that are logged.
const MAX_REFUSED: usize = 1000;

pub struct Call {
    names: &'static [&'static str],
    parameters: &'static [Shown],
    run: fn(&mut Guest, [u64; 6]) -> Outcome,
}

pub type Outcome = Result<u64, Halt>;

/// Why a call has no result.
#[derive(Clone, Copy, PartialEq)]
pub enum Halt {
    Failed(Errno),
    Blocked(Wait),
    /// A signal handler runs, and then the call is made again.
    Restarted,
    /// The thread has gone on elsewhere, or ended.
    Gone,
}

impl From<Errno> for Halt {
    fn from(error: Errno) -> Self {
        Self::Failed(error)
    }
}

/// What a call keeps from one try to the next.
#[derive(Clone, Default)]
pub struct Attempt {
    is_retry: bool,
    deadline: Option<u64>,
    /// The bytes that have been written.
    progress: u64,
    /// Those of `send` and `recv`.
    flags: u32,
    /// Whether a futex has woken it.
    is_woken: bool,
}

/// Lists calls as `CALLS`. Each parameter has a kind, which gives its type and says how it is [`Shown`].
macro_rules! calls {
    ($guest:ident; $($($name:ident)|+ ($($parameter:tt: $kind:ident),*) => $body:expr;)*) => {
        pub const CALLS: &[super::Call] = &[$(super::Call {
            names: &[$(stringify!($name)),+],
            parameters: &[$(super::Shown::$kind),*],
            #[allow(unused_variables, reason = "a call need not use its guest")]
            run: |$guest, [$($parameter,)* ..]| {
                $(super::calls!(@cast $parameter $kind);)*
                Ok(super::Answer::word($body?))
            },
        }),*];
    };
    (@cast _ $kind:ident) => {};
    (@cast $parameter:ident $kind:ident) => { let $parameter = $parameter as super::strace::kind::$kind; };
}
use calls;

/// What a call can return.
trait Answer {
    fn word(self) -> u64;
}

macro_rules! answers {
    ($($type:ty),*) => { $(impl Answer for $type { fn word(self) -> u64 { self as u64 } })* };
}
answers!(u64, usize, u32, i32);

impl Answer for () {
    fn word(self) -> u64 {
        0
    }
}

fn done(result: u64) -> Outcome {
    Ok(result)
}

fn fail(error: Errno) -> Outcome {
    Err(error.into())
}

/// Fails with `EINVAL` unless `holds`.
fn require(holds: bool) -> Result<(), Errno> {
    if holds { Ok(()) } else { Err(Errno::INVAL) }
}

static BY_NAME: LazyLock<FxHashMap<&str, &Call>> = LazyLock::new(|| {
    let files = [descriptors::CALLS, files::CALLS, poll::CALLS, socket::CALLS, status::CALLS, transfer::CALLS];
    let others = [futex::CALLS, memory::CALLS, process::CALLS, signal::CALLS, time::CALLS];
    let all = files.into_iter().chain(others).flatten();
    all.flat_map(|call| call.names.iter().map(move |&name| (name, call))).collect()
});

impl Guest<'_> {
    /// The running thread stands at an instruction that makes a call.
    pub fn begin_call(&mut self) {
        self.cpu.pc = self.cpu.pc.wrapping_add(self.port.call_length);
        self.cpu.executed += 1;
        self.host.clock.executed = self.cpu.executed;
        self.renew_slice();
        self.threads.this().attempt = Some(Attempt::default());
        self.attempt_call();
    }

    pub fn attempt_call(&mut self) {
        let (port, thread) = (self.port, self.threads.current);
        let (number, arguments) =
            (self.cpu.registers[port.call_number], port.call_arguments.map(|it| self.cpu.registers[it]));
        let (name, is_retry) = ((port.numbers.name)(number), self.attempt().is_retry);
        let call = name.and_then(|name| BY_NAME.get(name));
        let outcome = match call {
            Some(call) => (call.run)(self, arguments),
            None => self.refuse("is not implemented, and fails with ENOSYS", Errno::NOSYS),
        };
        if self.is_traced && !(is_retry && matches!(outcome, Err(Halt::Blocked(_)))) {
            let name = name.map_or_else(|| format!("syscall_{number}"), String::from);
            self.trace(thread, &name, call.map_or(&[Shown::Hex; 6], |call| call.parameters), arguments, outcome);
        }
        let Some(thread) = self.kernel.threads.all.get_mut(&thread) else { return };
        let attempt = thread.attempt.take().unwrap_or_default();
        // After a signal, it is the handler's return that restores the mask.
        if outcome != fail(Errno::INTR) && !matches!(outcome, Err(Halt::Blocked(_))) {
            thread.signals.mask = thread.signals.saved_mask.take().unwrap_or(thread.signals.mask);
        }
        match outcome {
            Ok(result) => (port.give_result)(self.cpu, result as i64),
            Err(Halt::Failed(error)) => (port.give_result)(self.cpu, -i64::from(error.raw_os_error())),
            Err(Halt::Blocked(wait)) => {
                let deadline = attempt.deadline.filter(|&deadline| Clock::is_reachable(deadline));
                thread.attempt = Some(Attempt { is_retry: true, ..attempt });
                self.threads.block(wait, deadline);
            }
            Err(Halt::Restarted) => self.cpu.pc = self.cpu.pc.wrapping_sub(port.call_length),
            Err(Halt::Gone) => {}
        }
    }

    fn attempt(&mut self) -> &mut Attempt {
        self.threads.this().attempt.get_or_insert_default()
    }

    /// Sets the call's deadline on its first try, and says whether that has passed.
    fn is_late(&mut self, deadline: Option<u64>) -> bool {
        let (now, attempt) = (self.host.clock.monotonic(), self.attempt());
        attempt.deadline = attempt.deadline.or(deadline);
        attempt.deadline.is_some_and(|deadline| deadline <= now)
    }

    /// Waits, unless a signal has come. signal(7) lists the calls that `SA_RESTART` applies to.
    fn block(&mut self, wait: Wait) -> Outcome {
        let restarts = matches!(wait, Wait::Descriptor(_) | Wait::Futex { .. }) && self.attempt().deadline.is_none();
        Err(match self.interruption() {
            None => Halt::Blocked(wait),
            Some(action) if restarts && action.flags.contains(Flags::RESTART) => Halt::Restarted,
            Some(_) => Errno::INTR.into(),
        })
    }

    /// Fails, and logs why the first time.
    fn refuse(&mut self, why: &str, error: Errno) -> Outcome {
        let number = self.cpu.registers[self.port.call_number];
        if self.refused.len() < MAX_REFUSED && self.refused.insert(number) && !self.host.is_replaying() {
            let name = (self.port.numbers.name)(number).map(|name| format!(" ({name})")).unwrap_or_default();
            tracing::warn!("system call {number}{name} {why}");
        }
        fail(error)
    }
}
