//! The states of a race, and the moves between them. Threads and memories recur in many states, so each is kept once.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Race;
use super::footprints::{Access, Footprints, Threads};
use super::schedule::Turn;
use super::turn::{Image, Local, Processor, Watch};

pub(super) const MAX_BYTES: usize = 1 << 30;

pub(super) type Numbered<T> = IndexSet<T, FxBuildHasher>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct State {
    locals: Box<[u32]>,
    image: u32,
}

pub(super) struct Move {
    pub turn: Turn,
    pub accesses: Vec<Access>,
    local: u32,
    image: u32,
}

/// The limit that has been reached.
#[derive(Debug)]
pub(super) enum Exhausted {
    Instructions,
    Memory,
}

pub(super) struct World<'a> {
    pub start: State,
    pub footprints: Footprints,
    /// How many instructions may still run. A turn that is remembered counts as one.
    pub fuel: u64,
    processor: Box<dyn Processor + 'a>,
    locals: Numbered<Local>,
    images: Numbered<Image>,
    /// By thread, local state and image.
    known: FxHashMap<(u8, u32, u32), Rc<[Move]>>,
    /// Roughly the size of those three.
    bytes: usize,
}

impl<'a> World<'a> {
    pub fn new(race: &Race, processor: Box<dyn Processor + 'a>, fuel: u64) -> Self {
        let mut locals = Numbered::default();
        let entries = race.threads.iter().map(|thread| locals.insert_full(Local::at(thread.span.start)).0 as u32);
        let (start, images) = (State { locals: entries.collect(), image: 0 }, Numbered::from_iter([Image::new()]));
        let (footprints, known) = Default::default();
        Self { start, footprints, fuel, processor, locals, images, known, bytes: 0 }
    }

    pub fn threads(&self) -> std::ops::Range<u8> {
        0..self.start.locals.len() as u8
    }

    pub fn local(&self, state: &State, thread: u8) -> &Local {
        &self.locals[state.locals[usize::from(thread)] as usize]
    }

    /// The threads that have not halted.
    pub fn live(&self, state: &State) -> Threads {
        self.threads().fold(0, |live, thread| live | Threads::from(self.local(state, thread).halt.is_none()) << thread)
    }

    /// Lets the processor look at a thread.
    pub fn ask<T>(
        &mut self,
        state: &State,
        thread: u8,
        ask: impl FnOnce(&mut dyn Processor, &Local, &Image) -> T,
    ) -> T {
        let local = &self.locals[state.locals[usize::from(thread)] as usize];
        ask(&mut *self.processor, local, &self.images[state.image as usize])
    }

    /// Fails if there is no room for so many bytes besides its own.
    pub fn afford(&self, bytes: usize) -> Result<(), Exhausted> {
        (self.bytes + bytes <= MAX_BYTES).ok_or(Exhausted::Memory)
    }

    /// What a live thread can do next: its turn, and then the same with a store-conditional that fails.
    pub fn moves(&mut self, state: &State, thread: u8) -> Result<Rc<[Move]>, Exhausted> {
        let key = (thread, state.locals[usize::from(thread)], state.image);
        if let Some(moves) = self.known.get(&key).cloned() {
            return self.spend(1).map(|()| moves);
        }
        let (plain, may_fail) = self.take(state, Turn { thread, fails: false }, None)?;
        let moves: Rc<[Move]> = match may_fail {
            true => [plain, self.take(state, Turn { thread, fails: true }, None)?.0].into(),
            false => [plain].into(),
        };
        self.bytes += 200 * moves.len();
        self.known.insert(key, moves.clone());
        Ok(moves)
    }

    /// Also says whether the turn could fail.
    pub fn take(&mut self, state: &State, turn: Turn, watch: Watch) -> Result<(Move, bool), Exhausted> {
        let taken = self.ask(state, turn.thread, |processor, local, image| processor.take(turn, local, image, watch));
        self.spend(taken.instructions)?;
        let known = self.footprints.growth;
        taken.accesses.iter().for_each(|access| self.footprints.learn(turn.thread, access));
        self.bytes += 48 * (self.footprints.growth - known);
        let image = taken.image.map_or(state.image, |image| {
            let (weight, (number, is_new)) = (256 + 32 * image.len(), self.images.insert_full(image));
            self.bytes += if is_new { weight } else { 0 };
            number as u32
        });
        Ok((Move { turn, accesses: taken.accesses, local: self.number(taken.local), image }, taken.may_fail))
    }

    pub fn after(&mut self, state: &State, made: &Move) -> State {
        let mut next = State { locals: state.locals.clone(), image: made.image };
        next.locals[usize::from(made.turn.thread)] = made.local;
        for store in made.accesses.iter().filter(|access| access.writes).map(|access| &access.addresses) {
            for other in self.threads().filter(|&other| other != made.turn.thread) {
                let local = self.local(&next, other);
                if self.processor.reserved(local).is_some_and(|held| held.start < store.end && store.start < held.end) {
                    let mut local = local.clone();
                    local.reservation = None;
                    next.locals[usize::from(other)] = self.number(local);
                }
            }
        }
        next
    }

    fn number(&mut self, local: Local) -> u32 {
        let (weight, (number, is_new)) = (2 * local.weight(), self.locals.insert_full(local));
        self.bytes += if is_new { weight } else { 0 };
        number as u32
    }

    fn spend(&mut self, instructions: u64) -> Result<(), Exhausted> {
        self.fuel = self.fuel.checked_sub(instructions).ok_or(Exhausted::Instructions)?;
        self.afford(0)
    }
}
