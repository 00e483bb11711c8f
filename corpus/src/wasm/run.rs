//! Calls on our interpreter.

use std::io;

use decoders::wasm::{Valid, Value, op};
use emu::wasm::{Instance, LinkError, Open, Pace, Step, Stop, Store, Trap};

use super::{Call, End, Image, Outcome, State};
use crate::case::Patience;

/// Runs a store in slices through `resume`, which is given the length of each, until patience runs out.
pub fn resume(patience: Patience, store: &mut Store, mut resume: impl FnMut(&mut Store, u64) -> Stop) -> Stop {
    patience.slices(store.executed(), |slice| {
        let stop = resume(store, slice);
        (stop, (stop == Stop::Limit).then(|| store.executed()))
    })
}

/// An instance that is put back after each call.
pub struct Runner {
    pub store: Store,
    /// Or how instantiation ended.
    instance: Result<Instance, Stop>,
    pub(crate) initial: State,
    /// The memory as the last call left it.
    last: Option<Image>,
    patience: Patience,
}

type Resume<'a> = &'a mut dyn FnMut(&mut Store, u64) -> Stop;

impl Runner {
    pub fn new(module: &Valid, patience: Patience) -> io::Result<Self> {
        Self::with(module, Pace::Fast, patience, &mut Store::resume)
    }

    /// `run` runs the start function.
    pub fn with(module: &Valid, pace: Pace, patience: Patience, run: Resume) -> io::Result<Self> {
        let mut store = Store::new(pace)?;
        let instance = match store.instantiate(module, &[]) {
            Ok(instance) => store.start_function(instance).map_or(Ok(instance), |start| {
                store.begin(start, &[]);
                let stop = resume(patience, &mut store, run);
                (stop == Stop::Returned).ok_or(stop).map(|()| instance)
            }),
            Err(LinkError::Trap(trap)) => Err(Stop::Trap(trap)),
            Err(error) => return Err(io::Error::other(error)),
        };
        Ok(Self { store, instance, initial: State::default(), last: None, patience })
    }

    pub fn call(&mut self, call: &Call) -> Stop {
        self.call_with(call, &mut Store::resume)
    }

    /// A later call needs [`Self::outcome`] to have been taken, and [`Self::remember`] to have come first.
    pub fn call_with(&mut self, call: &Call, run: Resume) -> Stop {
        let instance = match self.instance {
            Ok(instance) => instance,
            Err(stop) => return stop,
        };
        if let Some(last) = self.last.take() {
            self.store
                .memory(instance)
                .into_iter()
                .for_each(|memory| last.change_to(&self.initial.memory, memory.bytes_mut()));
            self.store.restore();
        }
        self.store.begin(self.store.function(instance, &call.export).expect("a call is to an export"), &call.arguments);
        resume(self.patience, &mut self.store, run)
    }

    /// Notes the state that calls start from. It reads all of memory.
    pub fn remember(mut self) -> Self {
        self.store.save();
        self.initial = self.state().unwrap_or_default();
        self
    }

    pub fn memory(&mut self) -> &[u8] {
        self.instance.ok().and_then(|instance| self.store.memory(instance)).map_or(&[], |memory| memory.bytes())
    }

    pub fn globals(&self) -> Vec<Value> {
        self.instance.iter().flat_map(|&instance| self.store.globals(instance)).collect()
    }

    fn state(&mut self) -> Option<State> {
        let globals = self.store.globals(self.instance.ok()?).map(End::comparable).collect();
        Some(State { globals, memory: Image::of(self.memory()) })
    }

    /// That of the call which has just stopped so. It reads all of memory.
    pub fn outcome(&mut self, stop: Stop) -> Outcome {
        let end = match stop {
            Stop::Returned => End::Returned(self.store.results().into_iter().map(End::comparable).collect()),
            Stop::Trap(Trap::Exhausted) => End::Exhausted,
            Stop::Trap(trap) => End::trap(trap.kind()),
            Stop::Limit | Stop::Deadlock | Stop::Host(_) => End::Refused("it does not end".into()),
        };
        let state = self.state();
        self.last = state.as_ref().map(|state| state.memory.clone());
        Outcome { end, state }
    }
}

/// A call that has been watched step by step.
pub struct Audit {
    pub runner: Runner,
    pub stop: Stop,
    pub open: Open,
    /// The last of them.
    pub steps: Vec<Step>,
    /// The most slots that the stack held.
    pub tallest: usize,
    /// Whether an engine that has a clock would have slept.
    pub has_waited: bool,
}

impl Audit {
    const MAX_STEPS: usize = 2048;

    pub fn of(module: &Valid, call: &Call, patience: Patience) -> io::Result<Self> {
        let (mut open, mut steps, mut tallest, mut has_waited) = (Open::default(), Vec::new(), 0, false);
        let mut watch = |store: &mut Store, limit| {
            store.observe(limit, |step| {
                open.follow(step);
                tallest = step.height.max(tallest);
                has_waited |= matches!(step.instruction.op, op::MemoryAtomicWait32 | op::MemoryAtomicWait64)
                    && step.output == Some(Value::i32(2))
                    && step.inputs[2].bits != 0;
                if steps.len() == Self::MAX_STEPS {
                    steps.drain(..Self::MAX_STEPS / 2);
                }
                steps.push(step.clone());
            })
        };
        let mut runner = Runner::with(module, Pace::Stepped, patience, &mut watch)?;
        let stop = runner.call_with(call, &mut watch);
        Ok(Self { runner, stop, open, steps, tallest, has_waited })
    }

    /// Takes from `ours` whatever bits the specification leaves open there.
    pub fn forgive(&self, ours: &Outcome, theirs: &mut Outcome) {
        let take = |theirs: &mut u128, ours: u128, mask: u128| *theirs ^= (*theirs ^ ours) & mask;
        if let (End::Returned(ours), End::Returned(theirs)) = (&ours.end, &mut theirs.end) {
            theirs
                .iter_mut()
                .zip(ours)
                .zip(self.open.results(ours.len()))
                .for_each(|((theirs, &ours), &mask)| take(theirs, ours, mask));
        }
        let (Some(ours), Some(theirs)) = (&ours.state, &mut theirs.state) else { return };
        for ((theirs, &ours), index) in theirs.globals.iter_mut().zip(&ours.globals).zip(0..) {
            take(theirs, ours, self.open.global(index));
        }
        if ours.memory.difference(&theirs.memory).iter().all(|(&address, bits)| bits & !self.open.byte(address) == 0) {
            theirs.memory.lines.clone_from(&ours.memory.lines);
        }
    }
}
