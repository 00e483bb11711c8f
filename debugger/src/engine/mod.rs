//! Moves a [`Target`] through time, to positions and to the next or the last hit of a point. The prompt, the full-screen
//! view and the GDB server all drive this.

mod calls;
mod diverge;
mod points;
mod timeline;

use emu::Permissions;

use crate::target::{Alarms, End, Executed, Location, Target};
pub use diverge::{Divergence, Tally};
pub use points::{Point, Sight, Trigger};
pub use timeline::{DEFAULT_HISTORY_BYTES, Timeline};

/// A search into the past looks at so many instructions first, and then at more each time.
const FIRST_WINDOW: u64 = 1 << 10;
/// How far back an undefined bit is remembered.
const UNDEFINED_SPAN: u64 = 1 << 9;

pub struct Engine {
    pub timeline: Timeline,
    pub points: Vec<Point>,
}

/// Why a journey is over.
#[derive(Clone)]
pub enum Stop {
    Arrived,
    Hit(Box<Hit>),
    /// It cannot go further back.
    Start,
    Ended(End),
    Interrupted,
}

#[derive(Clone)]
pub struct Hit {
    pub point: Point,
    /// That of the instruction.
    pub position: u64,
    pub seen: Seen,
}

/// For a watchpoint, what was there before the instruction and after it.
pub type Seen = Option<[Sight; 2]>;

impl Engine {
    pub fn new(target: Box<dyn Target>) -> Self {
        Self { timeline: Timeline::new(target), points: Vec::new() }
    }

    pub fn target(&self) -> &dyn Target {
        &*self.timeline.target
    }

    pub fn position(&self) -> u64 {
        self.timeline.position()
    }

    /// No point stops it.
    pub fn goto(&mut self, position: u64) -> Stop {
        self.timeline.seek(position);
        self.unless_ended(if self.position() == position { Stop::Arrived } else { Stop::Interrupted })
    }

    /// Runs until the position `until` or a hit. One of `goal` counts as arriving.
    pub fn forward(&mut self, until: u64, goal: Option<Point>) -> Stop {
        self.forward_by(Timeline::advance, until, goal)
    }

    /// Runs one instruction, whatever its thread, and says what it did.
    pub fn step(&mut self) -> (Option<Executed>, Stop) {
        let mut executed = None;
        let stop = self.forward_by(|timeline, _| executed = timeline.step(), self.position() + 1, None);
        (executed, stop)
    }

    fn forward_by(&mut self, advance: impl FnMut(&mut Timeline, u64), until: u64, goal: Option<Point>) -> Stop {
        let (mut points, mut found) = (self.enabled(goal), None);
        let stop = self.scan(advance, &mut points, until, |point, position, seen| {
            if point.counts_hit() && found.is_none() {
                found = Some(Box::new(Hit { point: point.clone(), position, seen }));
            }
            found.is_some()
        });
        self.conclude(points, found.map_or(stop, Stop::Hit))
    }

    /// A breakpoint that the next instruction hits, which a run forward would not stop at.
    pub fn hit_here(&self) -> Option<Stop> {
        let point = breakpoint_here(&self.points, self.target())?.clone();
        Some(Stop::Hit(Box::new(Hit { point, position: self.position(), seen: None })))
    }

    /// The same as [`Self::forward`], back to `until`. A watchpoint stops it before the instruction that hits it.
    pub fn backward(&mut self, until: u64, goal: Option<Point>) -> Stop {
        let mut points = self.enabled(goal);
        loop {
            let stop = self.search_back(&mut points, until);
            let is_hit = |point: &&mut Point| matches!(&stop, Stop::Hit(hit) if hit.point.number == point.number);
            if points.iter_mut().find(is_hit).is_none_or(Point::counts_hit) {
                return self.conclude(points, stop);
            }
        }
    }

    /// Finds the last instruction that wrote `location`, as a hit, and comes back to the present.
    pub fn last_write(&mut self, location: Location) -> Stop {
        let (now, mut points) = (self.position(), [Point::new(Trigger::Access(location, Permissions::WRITE))]);
        let stop = self.search_back(&mut points, 0);
        self.timeline.seek(now);
        stop
    }

    /// What the instruction at `position` does. It comes back to the present.
    pub fn executed_at(&mut self, position: u64) -> Option<Executed> {
        let now = self.position();
        self.timeline.seek(position);
        let executed = self.timeline.step();
        self.timeline.seek(now);
        executed
    }

    /// Steps over the latest instructions again, so that the target knows which bits they have left undefined.
    pub fn recall_undefined(&mut self) {
        let now = self.position();
        self.timeline.seek(now.saturating_sub(UNDEFINED_SPAN));
        while self.position() < now && self.timeline.step().is_some() {}
    }

    fn unless_ended(&self, stop: Stop) -> Stop {
        self.timeline.end().cloned().map_or(stop, Stop::Ended)
    }

    fn enabled(&self, goal: Option<Point>) -> Vec<Point> {
        self.points.iter().filter(|point| point.is_enabled).cloned().chain(goal).collect()
    }

    /// Takes over what has become of `points`.
    fn conclude(&mut self, points: Vec<Point>, stop: Stop) -> Stop {
        for point in points {
            self.points.iter_mut().filter(|ours| ours.number == point.number).for_each(|ours| *ours = point.clone());
        }
        match stop {
            Stop::Hit(hit) if hit.point.number == 0 => return Stop::Arrived,
            Stop::Hit(ref hit) => self.points.retain(|it| !(it.is_temporary && it.number == hit.point.number)),
            _ => {}
        }
        stop
    }

    /// Runs up to `until`, and stops early if `visit` says so. That is shown each point that is hit after the present,
    /// with the position that a run backwards would stop at, and what a watchpoint has seen.
    fn scan(
        &mut self,
        mut advance: impl FnMut(&mut Timeline, u64),
        points: &mut [Point],
        until: u64,
        mut visit: impl FnMut(&mut Point, u64, Seen) -> bool,
    ) -> Stop {
        let mut sights: Vec<_> = points.iter().map(|point| point.look(self.target())).collect();
        let mut files = None;
        while self.position() < until && self.timeline.end().is_none() {
            if files.replace(self.target().symbols().files()) != Some(self.target().symbols().files()) {
                self.arm(points);
            }
            let (from, thread) = (self.position(), self.target().thread());
            let is_everywhere = |it: &Point| matches!(it.trigger, Trigger::Anywhere) && it.thread == Some(thread);
            advance(&mut self.timeline, if points.iter().any(is_everywhere) { from + 1 } else { until });
            let (position, target, mut is_over) = (self.position(), self.target(), false);
            let has_next = matches!(self.timeline.end(), None | Some(End::Failed { .. }));
            for (point, sight) in points.iter_mut().zip(&mut sights).filter(|_| position > from) {
                let before = std::mem::replace(sight, point.look(target));
                if (has_next || point.is_watch()) && point.is_hit(target, thread, before != *sight) {
                    let seen = point.is_watch().then(|| [before, sight.clone()]);
                    is_over |= visit(point, position - u64::from(seen.is_some()), seen);
                }
            }
            if is_over {
                break;
            } else if self.position() < until && (self.timeline.interrupted)() {
                return Stop::Interrupted;
            }
        }
        self.unless_ended(Stop::Arrived)
    }

    fn arm(&mut self, points: &mut [Point]) {
        let mut alarms = Alarms::default();
        for point in points {
            if let Trigger::Pending(name) = &point.trigger {
                point.trigger = Trigger::function(name, self.target().symbols()).unwrap_or(point.trigger.clone());
            }
            point.add_to(&mut alarms);
        }
        self.timeline.target.arm(&alarms);
    }

    /// Goes to the last hit before the present, from `until` on. It scans one window of the past after another.
    fn search_back(&mut self, points: &mut [Point], until: u64) -> Stop {
        let (mut end, mut window) = (self.position(), FIRST_WINDOW);
        while end > until && !points.is_empty() {
            let start = end.saturating_sub(window).max(self.timeline.checkpoint_before(end)).max(until);
            self.timeline.seek(start);
            let mut last = breakpoint_here(points, self.target()).map(|point| (start, point.number, None));
            let stop = self.scan(Timeline::advance, points, end, |point, position, seen| {
                if position < end && last.as_ref().is_none_or(|&(before, ..)| before < position) {
                    last = Some((position, point.number, seen));
                }
                false
            });
            if matches!(stop, Stop::Interrupted) || (self.timeline.interrupted)() {
                self.timeline.seek(end);
                return Stop::Interrupted;
            } else if let Some((position, number, seen)) = last
                && let Some(point) = points.iter().find(|point| point.number == number)
            {
                self.timeline.seek(position);
                return Stop::Hit(Box::new(Hit { point: point.clone(), position, seen }));
            }
            (end, window) = (start, window.saturating_mul(8));
        }
        self.timeline.seek(until);
        if until == 0 { Stop::Start } else { Stop::Arrived }
    }
}

fn breakpoint_here<'a>(points: &'a [Point], target: &dyn Target) -> Option<&'a Point> {
    points.iter().find(|point| point.is_enabled && !point.is_watch() && point.is_hit(target, target.thread(), false))
}
