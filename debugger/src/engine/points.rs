//! Breakpoints and watchpoints.

use anyhow::{Result, bail};
use decoders::text::{did_you_mean, quoted};
use emu::Permissions;

use crate::expression::{Expression, load};
use crate::symbols::Symbols;
use crate::target::{Activation, Alarms, Location, Target, ThreadId};
use crate::value::Value;

#[derive(Clone)]
pub struct Point {
    /// Zero for one that the engine sets for itself.
    pub number: u32,
    /// As the user gave it, and safe to print.
    pub text: String,
    pub trigger: Trigger,
    /// With its text.
    pub condition: Option<(String, Expression)>,
    pub thread: Option<ThreadId>,
    /// It holds only in this call, and in those that lead to it.
    pub within: Option<Activation>,
    pub is_enabled: bool,
    pub is_temporary: bool,
    /// How many more hits to pass.
    pub ignored: u64,
    pub hits: u64,
}

#[derive(Clone, PartialEq)]
pub enum Trigger {
    Addresses(Vec<u64>),
    /// A function of a library that has not been loaded yet.
    Pending(String),
    Mnemonic(String),
    /// Every instruction of the point's thread.
    Anywhere,
    /// It is hit after an instruction that makes such an access, or after anything that changes what is there.
    Access(Location, Permissions),
    /// It is hit when the value changes. That follows from these locations alone.
    Change(Expression, Vec<Location>),
}

/// What a watchpoint sees.
#[derive(Clone, PartialEq)]
pub enum Sight {
    Value(Value),
    Bytes(Vec<u8>),
    Nothing,
}

impl Point {
    pub fn new(trigger: Trigger) -> Self {
        Self {
            number: 0,
            text: String::new(),
            trigger,
            condition: None,
            thread: None,
            within: None,
            is_enabled: true,
            is_temporary: false,
            ignored: 0,
            hits: 0,
        }
    }

    pub fn is_watch(&self) -> bool {
        matches!(self.trigger, Trigger::Access(..) | Trigger::Change(..))
    }

    /// Notes a hit, and says whether it is to stop the run.
    pub(super) fn counts_hit(&mut self) -> bool {
        let stops = self.ignored == 0;
        (self.hits, self.ignored) = (self.hits + 1, self.ignored.saturating_sub(1));
        stops
    }

    pub(super) fn add_to(&self, alarms: &mut Alarms) {
        match &self.trigger {
            Trigger::Addresses(addresses) => alarms.addresses.extend(addresses),
            Trigger::Mnemonic(name) => alarms.mnemonics.push(name.clone()),
            Trigger::Pending(_) | Trigger::Anywhere => alarms.kernel = true,
            Trigger::Access(location, access) => alarms.watched.push((location.clone(), *access)),
            Trigger::Change(_, locations) => {
                alarms.watched.extend(locations.iter().map(|location| (location.clone(), Permissions::WRITE)));
            }
        }
    }

    pub(super) fn look(&self, target: &dyn Target) -> Sight {
        let value = match &self.trigger {
            Trigger::Access(Location::Memory(range), _) => {
                return Sight::Bytes(target.peek(range.start, (range.end - range.start) as usize));
            }
            Trigger::Access(Location::Register(thread, register), _) => target.read(*thread, register),
            Trigger::Change(expression, _) => expression.value(target, target.thread()).ok(),
            _ => None,
        };
        value.map_or(Sight::Nothing, Sight::Value)
    }

    /// Whether it is hit now. For a watchpoint, that is by the last instruction, which `thread` has run.
    pub(super) fn is_hit(&self, target: &dyn Target, thread: ThreadId, has_changed: bool) -> bool {
        let is_triggered = match &self.trigger {
            Trigger::Addresses(addresses) => addresses.contains(&target.pc()),
            Trigger::Pending(_) => false,
            Trigger::Mnemonic(name) => target.is_at(name),
            Trigger::Anywhere => true,
            Trigger::Access(location, access) => {
                target.has_touched(location, *access) || has_changed && access.contains(Permissions::WRITE)
            }
            Trigger::Change(..) => has_changed,
        };
        let thread = if self.is_watch() { thread } else { target.thread() };
        let is_within = |call: Activation| {
            let Activation { owner, depth } = target.activation();
            owner == call.owner && depth <= call.depth
        };
        // As in GDB, a condition that cannot be worked out stops the run.
        let holds = |(_, condition): &(String, Expression)| {
            condition.value(target, thread).ok().is_none_or(|value| value.is_true())
        };
        is_triggered
            && self.thread.is_none_or(|wanted| wanted == thread)
            && self.within.is_none_or(is_within)
            && self.condition.as_ref().is_none_or(holds)
    }
}

impl Trigger {
    /// Past the prologue of each function with this name.
    pub fn function(name: &str, symbols: &Symbols) -> Option<Self> {
        let bodies: Vec<_> = symbols.named(name).filter(|it| it.is_code).map(|it| symbols.after_prologue(it)).collect();
        match bodies.is_empty() {
            true => symbols.is_imported(name).then(|| Self::Pending(name.into())),
            false => Some(Self::Addresses(bodies)),
        }
    }

    pub fn line(file: &str, line: u32, symbols: &Symbols) -> Result<Self> {
        let (starts, names) = (symbols.line_starts(file, line), || symbols.source_names());
        match starts.is_empty() {
            false => Ok(Self::Addresses(starts)),
            true if names().is_empty() => bail!("the program has no source lines; build it with -g"),
            true if !symbols.line_starts(file, 1).is_empty() => {
                bail!("{} has no code from line {line} on", quoted(file))
            }
            true => {
                bail!("there is no source file {}{}", quoted(file), did_you_mean(file, names().iter().map(|it| &**it)))
            }
        }
    }
}

impl Sight {
    pub fn text(&self, target: &dyn Target) -> String {
        match self {
            Self::Value(value) => value.text(None, target.symbols()),
            Self::Bytes(bytes) => {
                load::number(bytes, target).map_or_else(|| hex::encode(bytes), |it| it.text(None, target.symbols()))
            }
            Self::Nothing => "<unreadable>".into(),
        }
    }
}
