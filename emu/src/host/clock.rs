//! Time, in nanoseconds. An instruction takes one, and waiting costs no real time.

use decoders::Random;
use rand::RngExt;

pub const SECOND: u64 = 1_000_000_000;
/// A run starts on 1 January 2026, at a time that the seed picks.
const FIRST_DAY: u64 = 1_767_225_600 * SECOND;
/// Runtimes take a monotonic time of zero for a broken clock.
const UPTIME: u64 = 100 * SECOND;
/// A deadline past this, more than a century off, is none. It keeps every sum of times in range.
const HORIZON: u64 = 1 << 62;

#[derive(Clone)]
pub struct Clock {
    /// The calendar's time when the monotonic clock read zero.
    pub boot: u64,
    /// The instructions so far, which are also the time spent on the processor.
    pub executed: u64,
    idle: u64,
}

impl Clock {
    pub(super) fn new(random: &mut Random) -> Self {
        Self { boot: FIRST_DAY + random.random_range(0..80_000 * SECOND), executed: 0, idle: UPTIME }
    }

    pub fn monotonic(&self) -> u64 {
        self.executed + self.idle
    }

    pub fn calendar(&self) -> u64 {
        self.boot + self.monotonic()
    }

    pub fn is_reachable(deadline: u64) -> bool {
        deadline < HORIZON
    }

    pub fn skip_to(&mut self, deadline: u64) {
        self.idle += deadline.saturating_sub(self.monotonic());
    }
}
