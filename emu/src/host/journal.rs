//! The record of what the real world has answered.

use std::any::Any;

use super::Host;
use super::streams::{Input, Output, Streams};

/// What all clones of a [`Host`] share.
pub struct Outside {
    pub input: Input,
    pub outputs: [Output; 2],
    /// The answers from effect number `first` on, once a checkpoint has made them worth keeping.
    answers: Vec<Box<dyn Any>>,
    first: Option<usize>,
}

impl Outside {
    pub fn new(Streams { input, outputs, terminals }: Streams) -> Self {
        let [out, error] = outputs;
        let outputs = [Output::new(out, terminals[1]), Output::new(error, terminals[2])];
        Self { input: Input::new(input, terminals[0]), outputs, answers: Vec::new(), first: None }
    }

    pub fn is_recording(&self) -> bool {
        self.first.is_some()
    }
}

impl Host {
    /// Does `effect` if the run has never got this far, and otherwise repeats its answer.
    pub(super) fn once<T: Clone + 'static>(&mut self, effect: impl FnOnce(&Self, &mut Outside) -> T) -> T {
        self.effects += 1;
        let outside = &mut *self.outside.borrow_mut();
        let Some(first) = outside.first else { return effect(self, outside) };
        let index = self.effects - 1 - first;
        if let Some(answer) = outside.answers.get(index).and_then(|answer| answer.downcast_ref::<T>()) {
            return answer.clone();
        }
        let answer = effect(self, outside);
        outside.answers.truncate(index);
        outside.answers.push(Box::new(answer.clone()));
        answer
    }

    /// Whether the run has been here before. Asking counts as an effect.
    pub fn is_replaying(&mut self) -> bool {
        let mut is_replaying = true;
        self.once(|_, _| is_replaying = false);
        is_replaying
    }

    /// From here on, the run can go back to a clone.
    pub fn record(&self) {
        self.outside.borrow_mut().first.get_or_insert(self.effects);
    }

    /// From here on, effects happen afresh. Checkpoints of later times are no longer of use.
    pub fn forget_future(&mut self) {
        let outside = &mut *self.outside.borrow_mut();
        outside.answers.truncate(outside.first.map_or(0, |first| self.effects - first));
    }
}
