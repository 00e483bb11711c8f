//! The walk over the states of a race. Each is visited once, which ends spin loops and retry loops.
//!
//! The reduction is by stubborn sets: from a state, only some threads move, chosen so that nothing the others ever do
//! conflicts with their next turns. That keeps every end state, and whether an end can always be reached. What threads
//! ever do is not known beforehand, so the walk is repeated until it has added nothing to their footprints. A walk that
//! leaves no state stuck has put off no thread for ever, so it would have met the first access outside them.

use std::collections::VecDeque;

use super::footprints::{Threads, members};
use super::schedule::{Schedule, Turn};
use super::world::{Exhausted, Numbered, State, World};

/// So many states are walked by breadth, which finds short schedules. Depth finds an end sooner.
const BY_BREADTH: usize = 1 << 15;

/// Says whether an end state is the one that is looked for.
pub(super) type IsSought<'a> = &'a mut dyn FnMut(&mut World, &State) -> bool;

pub(super) enum Found {
    End(Schedule),
    /// No end can be reached from there.
    Stuck(Schedule, State),
    /// Among so many states.
    Nothing(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Walk {
    Reduced,
    /// Every move, by depth, with the threads in rotation.
    Whole,
}

/// Looks at every end that can be reached.
pub(super) fn explore(world: &mut World, is_sought: IsSought) -> Result<Found, Exhausted> {
    // The first look for an end also gives the footprints a start.
    let mut suspect = Some((Schedule::default(), world.start.clone()));
    loop {
        // With footprints that are too small, a thread may seem stuck that another would free.
        if let Some((schedule, state)) = suspect.take()
            && finish(world, &state)?.is_none()
        {
            return Ok(Found::Stuck(schedule, state));
        }
        let known = world.footprints.growth;
        match walk(world, world.start.clone(), Walk::Reduced, is_sought)? {
            Found::Stuck(schedule, state) => suspect = Some((schedule, state)),
            Found::Nothing(_) if world.footprints.growth > known => {}
            found => return Ok(found),
        }
    }
}

/// A way from `state` to an end, if there is one.
pub(super) fn finish(world: &mut World, state: &State) -> Result<Option<Schedule>, Exhausted> {
    let found = walk(world, state.clone(), Walk::Whole, &mut |_, _| true)?;
    Ok(if let Found::End(schedule) = found { Some(schedule) } else { None })
}

pub(super) fn walk(world: &mut World, start: State, how: Walk, is_sought: IsSought) -> Result<Found, Exhausted> {
    let mut graph =
        Graph { states: Numbered::from_iter([start]), parents: vec![(0, Turn::default())], edges: Vec::new() };
    let (mut pending, mut ends) = (VecDeque::from([0]), Vec::new());
    let state_bytes = 128 + 4 * world.threads().len();
    loop {
        let by_breadth = how == Walk::Reduced && graph.states.len() < BY_BREADTH;
        let Some(from) = (if by_breadth { pending.pop_front() } else { pending.pop_back() }) else { break };
        world.afford(state_bytes * graph.states.len() + size_of_val(&graph.edges[..]))?;
        let state = graph.states[from as usize].clone();
        let live = world.live(&state);
        if live == 0 {
            if is_sought(world, &state) {
                return Ok(Found::End(graph.path(from)));
            }
            ends.push(from);
            continue;
        }
        let movers = if how == Walk::Reduced { stubborn(world, &state, live)? } else { live };
        let next = if from == 0 { 0 } else { graph.parents[from as usize].1.thread + 1 };
        let earlier = Threads::MAX.unbounded_shl(next.into()) ^ Threads::MAX;
        let first_new = pending.len();
        for thread in members(movers & !earlier).chain(members(movers & earlier)) {
            for made in world.moves(&state, thread)?.iter() {
                let (to, is_new) = graph.states.insert_full(world.after(&state, made));
                graph.edges.push((to as u32, from));
                if is_new {
                    graph.parents.push((from, made.turn));
                    pending.insert(if by_breadth { pending.len() } else { first_new }, to as u32);
                }
            }
        }
    }
    Ok(match graph.first_stuck(ends) {
        Some(stuck) => Found::Stuck(graph.path(stuck), graph.states[stuck as usize].clone()),
        None => Found::Nothing(graph.states.len()),
    })
}

/// The smallest set of live threads that holds all rivals of its members' next turns.
fn stubborn(world: &mut World, state: &State, live: Threads) -> Result<Threads, Exhausted> {
    let mut rivals = [0; Threads::BITS as usize];
    for thread in members(live) {
        let (moves, itself) = (world.moves(state, thread)?, 1 << thread);
        let accesses = moves.iter().flat_map(|made| &made.accesses);
        rivals[usize::from(thread)] = live & accesses.fold(itself, |all, it| all | world.footprints.rivals(it));
        if rivals[usize::from(thread)] == itself {
            return Ok(itself);
        }
    }
    let grown = |&set: &Threads| {
        Some(members(set).fold(set, |all, thread| all | rivals[usize::from(thread)])).filter(|&all| all != set)
    };
    let closures =
        members(live).filter_map(|seed| std::iter::successors(Some(rivals[usize::from(seed)]), grown).last());
    Ok(closures.min_by_key(|set| set.count_ones()).unwrap_or(live))
}

struct Graph {
    states: Numbered<State>,
    /// How each state was first reached.
    parents: Vec<(u32, Turn)>,
    /// To and from.
    edges: Vec<(u32, u32)>,
}

impl Graph {
    fn path(&self, to: u32) -> Schedule {
        let back = std::iter::successors(Some(to), |&state| Some(self.parents[state as usize].0));
        let mut turns: Vec<_> = back.take_while(|&state| state != 0).map(|it| self.parents[it as usize].1).collect();
        turns.reverse();
        Schedule(turns)
    }

    /// The first state from which none of `ends` can be reached.
    fn first_stuck(&mut self, mut ends: Vec<u32>) -> Option<u32> {
        self.edges.sort_unstable();
        let mut can_end = vec![false; self.states.len()];
        while let Some(state) = ends.pop() {
            if !std::mem::replace(&mut can_end[state as usize], true) {
                let incoming = &self.edges[self.edges.partition_point(|edge| edge.0 < state)..];
                ends.extend(incoming.iter().take_while(|edge| edge.0 == state).map(|edge| edge.1));
            }
        }
        can_end.iter().position(|can_end| !can_end).map(|state| state as u32)
    }
}
