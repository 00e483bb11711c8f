//! Clocks, sleeping and timers.

use std::collections::BTreeMap;

use super::super::signals::code;
use super::super::{Signal, Wait};
use super::{Guest, Outcome, calls, done, fail, require};
use crate::host::{Clock, Errno, Result, SECOND};

const MAX_TIMERS: usize = 1024;
/// The flag that makes a time a reading of its clock.
const ABSOLUTE: u32 = 1;

calls! { g;
    clock_gettime(clock: Int, out: Hex) => g.store_words(out, &split(g.now(Base::of(clock)?), 1));
    clock_getres(clock: Int, out: Hex) => Base::of(clock).and_then(|_| g.offer_words(out, &[0, 1]));
    gettimeofday(out: Hex, zone: Hex) =>
        g.offer_words(out, &split(g.now(Base::Calendar), 1000)).and(g.offer_words(zone, &[0]));
    time(out: Hex) => {
        let seconds = g.now(Base::Calendar) / SECOND;
        g.offer_words(out, &[seconds]).map(|()| seconds)
    };
    times(out: Hex) => {
        let [processor, now] = [Base::Processor, Base::Monotonic].map(|base| g.now(base) / (SECOND / 100));
        g.offer_words(out, &[processor, 0, 0, 0]).map(|()| now)
    };
    getrusage(who: Int, out: Hex) => {
        let mut usage = [0; 18];
        if who >= 0 {
            [usage[0], usage[1]] = split(g.now(Base::Processor), 1000);
            usage[4] = g.cpu.memory.resident_bytes() >> 10;
        }
        require((-1..=1).contains(&who)).and_then(|()| g.store_words(out, &usage))
    };
    clock_settime | settimeofday | adjtimex | clock_adjtime() => fail(Errno::PERM);

    nanosleep(time: Hex, remainder: Hex) => g.sleep(Base::Monotonic, 0, time, remainder);
    clock_nanosleep(clock: Int, flags: Flags, time: Hex, remainder: Hex) =>
        g.sleep(Base::of(clock)?, flags, time, remainder);

    alarm(seconds: Int) => {
        let [_, left] = g.arm(g.interval_timer(0)?, [0, u64::from(seconds as u32) * SECOND]);
        done(if left == 0 { 0 } else { ((left + SECOND / 2) / SECOND).max(1) })
    };
    getitimer(which: Int, out: Hex) => g.exchange(g.interval_timer(which)?, 0, None, out, 1000);
    setitimer(which: Int, new: Hex, out: Hex) => g.exchange(g.interval_timer(which)?, 0, Some(new), out, 1000);
    timer_create(clock: Int, event: Hex, out: Hex) => g.create_timer(clock, event, out);
    timer_settime(id: Int, flags: Flags, new: Hex, out: Hex) => g.exchange(g.timer(id)?, flags, Some(new), out, 1);
    timer_gettime(id: Int, out: Hex) => g.exchange(g.timer(id)?, 0, None, out, 1);
    timer_getoverrun(id: Int) => g.timer(id).map(|(_, timer)| timer.overruns);
    timer_delete(id: Int) => g.timer(id).map(|_| _ = g.timers.0.remove(&id));
}

#[derive(Clone, Copy, PartialEq)]
enum Base {
    Calendar,
    Monotonic,
    /// Of the whole process, also where a thread's is asked for.
    Processor,
}

impl Base {
    fn of(clock: i32) -> Result<Self> {
        match clock {
            0 | 5 | 8 | 11 => Ok(Self::Calendar),
            1 | 4 | 6 | 7 | 9 => Ok(Self::Monotonic),
            ..0 | 2 | 3 => Ok(Self::Processor),
            _ => Err(Errno::INVAL),
        }
    }
}

/// By id. Those of `setitimer` have negative ones.
#[derive(Clone, Default)]
pub struct Timers(BTreeMap<i32, Timer>);

#[derive(Clone, Copy)]
struct Timer {
    base: Base,
    /// The reading of that clock at which it fires.
    next: Option<u64>,
    interval: u64,
    overruns: u64,
    signal: Option<Signal>,
    thread: Option<u32>,
    value: u64,
}

impl Timer {
    fn new(base: Base, signal: Option<Signal>) -> Self {
        Self { base, next: None, interval: 0, overruns: 0, signal, thread: None, value: 0 }
    }
}

/// Seconds, and a fraction in units of so many nanoseconds.
fn split(time: u64, unit: u64) -> [u64; 2] {
    [time / SECOND, time % SECOND / unit]
}

impl Guest<'_> {
    fn now(&self, base: Base) -> u64 {
        let clock = &self.host.clock;
        match base {
            Base::Calendar => clock.calendar(),
            Base::Monotonic => clock.monotonic(),
            Base::Processor => clock.executed,
        }
    }

    fn load_time(&mut self, address: u64, unit: u64) -> Result<u64> {
        let [seconds, fraction] = self.load_words(address)?;
        require(seconds as i64 >= 0 && fraction < SECOND / unit)?;
        Ok(seconds.saturating_mul(SECOND).saturating_add(fraction * unit))
    }

    pub(super) fn load_optional_time(&mut self, address: u64, unit: u64) -> Result<Option<u64>> {
        (address != 0).then(|| self.load_time(address, unit)).transpose()
    }

    /// The deadline that lies so far ahead.
    pub(super) fn after(&self, time: u64) -> u64 {
        self.now(Base::Monotonic).saturating_add(time)
    }

    /// The deadline at this reading of the calendar, or of the monotonic clock.
    pub(super) fn at(&self, time: u64, is_calendar: bool) -> u64 {
        time.saturating_sub(if is_calendar { self.host.clock.boot } else { 0 })
    }

    /// Stores the time that is left until the call's deadline.
    pub(super) fn offer_remainder(&mut self, address: u64, unit: u64) -> Result<()> {
        let left = self.attempt().deadline.unwrap_or(0).saturating_sub(self.now(Base::Monotonic));
        self.offer_words(address, &split(left, unit))
    }

    fn sleep(&mut self, base: Base, flags: u32, time: u64, remainder: u64) -> Outcome {
        let (time, is_relative) = (self.load_time(time, 1)?, flags & ABSOLUTE == 0);
        if self.is_late(Some(self.after(if is_relative { time } else { time.saturating_sub(self.now(base)) }))) {
            return done(0);
        }
        let outcome = self.block(Wait::Sleep);
        if is_relative && outcome == fail(Errno::INTR) {
            self.offer_remainder(remainder, 1)?;
        }
        outcome
    }

    fn timer(&self, id: i32) -> Result<(i32, Timer)> {
        self.timers.0.get(&id).filter(|_| id >= 0).map(|&timer| (id, timer)).ok_or(Errno::INVAL)
    }

    fn interval_timer(&self, which: i32) -> Result<(i32, Timer)> {
        let all = [(Base::Monotonic, Signal::ALRM), (Base::Processor, Signal::VTALRM), (Base::Processor, Signal::PROF)];
        let &(base, signal) = all.get(which as usize).ok_or(Errno::INVAL)?;
        Ok((!which, self.timers.0.get(&!which).copied().unwrap_or(Timer::new(base, Some(signal)))))
    }

    fn create_timer(&mut self, clock: i32, event: u64, out: u64) -> Result<()> {
        const SIGNAL: u64 = 0;
        const SILENT: u64 = 1;
        const TO_THREAD: u64 = 4;
        const THREAD_CLOCK: i32 = 3;
        // No thread has a clock of its own. Profilers then use `setitimer`.
        require(clock >= 0 && clock != THREAD_CLOCK)?;
        let id = (0..MAX_TIMERS as i32).find(|id| !self.timers.0.contains_key(id)).ok_or(Errno::AGAIN)?;
        let mut timer = Timer { value: id as u64, ..Timer::new(Base::of(clock)?, Some(Signal::ALRM)) };
        if event != 0 {
            let event = self.load(event, 20)?;
            let (how, signal) = (event.get(12, 4), Signal::new(event.get(8, 4) as i32));
            require(how == SILENT || matches!(how, SIGNAL | TO_THREAD) && signal.is_some())?;
            (timer.value, timer.signal) = (event.get(0, 8), signal.filter(|_| how != SILENT));
            timer.thread = (how == TO_THREAD).then_some(event.get(16, 4) as u32);
        }
        self.store_int(out, id as u32).map(|()| _ = self.timers.0.insert(id, timer))
    }

    /// Its interval and the time until it fires.
    fn setting(&self, timer: &Timer) -> [u64; 2] {
        [timer.interval, timer.next.map_or(0, |next| next.saturating_sub(self.now(timer.base)).max(1))]
    }

    /// Returns the setting before.
    fn arm(&mut self, (id, timer): (i32, Timer), [interval, time]: [u64; 2]) -> [u64; 2] {
        let next = (time > 0).then(|| self.now(timer.base).saturating_add(time));
        self.timers.0.insert(id, Timer { interval, next, ..timer });
        self.setting(&timer)
    }

    fn exchange(&mut self, (id, timer): (i32, Timer), flags: u32, new: Option<u64>, out: u64, unit: u64) -> Result<()> {
        if let Some(new) = new {
            let [interval, time] =
                if new == 0 { [0; 2] } else { [self.load_time(new, unit)?, self.load_time(new + 16, unit)?] };
            let is_absolute = flags & ABSOLUTE != 0 && time > 0;
            self.arm(
                (id, timer),
                [interval, if is_absolute { time.saturating_sub(self.now(timer.base)).max(1) } else { time }],
            );
        }
        self.offer_words(out, self.setting(&timer).map(|time| split(time, unit)).as_flattened())
    }

    /// Until the next that anyone would notice. Those of the processor's time count only while it `is_running`.
    pub fn time_to_timer(&self, is_running: bool) -> Option<u64> {
        let counts = |timer: &&Timer| {
            is_running || timer.base != Base::Processor && timer.signal.is_some_and(|it| self.would_be_heard(it))
        };
        let delays =
            self.timers.0.values().filter(counts).filter_map(|it| Some(it.next?.saturating_sub(self.now(it.base))));
        delays.filter(|&delay| Clock::is_reachable(self.after(delay))).min()
    }

    pub fn fire_timers(&mut self) {
        let is_due = |timer: &Timer| timer.next.is_some_and(|next| next <= self.now(timer.base));
        let due: Vec<_> =
            self.timers.0.iter().filter(|(_, timer)| is_due(timer)).map(|(&id, &timer)| (id, timer)).collect();
        for (id, timer) in due {
            let (now, next) = (self.now(timer.base), timer.next.unwrap_or(0));
            let overruns = (now - next).checked_div(timer.interval);
            let next = overruns.map(|overruns| (next + overruns * timer.interval).saturating_add(timer.interval));
            let overruns = overruns.unwrap_or(0).min(i32::MAX as u64);
            self.timers.0.insert(id, Timer { next, overruns, ..timer });
            let Some(signal) = timer.signal else { continue };
            let info = match id {
                ..0 => self.info(signal, code::KERNEL, &[]),
                _ => self.info(signal, code::TIMER, &[(16, 4, id as u64), (20, 4, overruns), (24, 8, timer.value)]),
            };
            // Its thread has gone, or has a full queue.
            if self.send(info, timer.thread).is_err() {
                self.timers.0.insert(id, Timer { next: None, ..timer });
            }
        }
    }
}
