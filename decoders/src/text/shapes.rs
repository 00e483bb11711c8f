//! The shapes that a spelling stands for, and the way back to one from what its views show.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::table::{MAX_OPERANDS, View};
use crate::{Form, Operand};

/// What each written operand shows of the shape, or zero if it has no view.
pub(super) type Views = [i64; MAX_OPERANDS];

/// What a shape must be, besides valid.
#[derive(Clone, Copy)]
pub(super) enum Condition {
    /// The view of an operand that is left out shows this.
    Shows(View, i64),
    Holds(fn(u32) -> bool),
}

impl Condition {
    #[inline]
    pub fn holds(&self, shape: u32) -> bool {
        match *self {
            Self::Shows(view, shown) => view(shape) == shown,
            Self::Holds(holds) => holds(shape),
        }
    }
}

#[derive(Clone)]
pub(super) struct Shapes {
    /// None if the row has one shape, which is `fixed`.
    pub operand: Option<&'static Operand>,
    pub fixed: u32,
    pub conditions: Vec<Condition>,
    /// Of the written operands.
    pub views: [Option<View>; MAX_OPERANDS],
    /// Views have no inverses to get wrong: this is filled from them when it is first needed.
    by_views: OnceLock<FxHashMap<Views, u32>>,
}

impl Shapes {
    pub fn new(form: &'static Form) -> Self {
        let (operand, fixed) = (form.operands.first().filter(|first| first.is_shape()), form.pattern.bits);
        Self { operand, fixed, conditions: Vec::new(), views: [None; _], by_views: OnceLock::new() }
    }

    /// Those whose first views show `start`.
    pub fn agreeing(&self, start: &[i64]) -> impl Iterator<Item = u32> {
        let all = self.operand.into_iter().flat_map(Operand::values).map(|shape| shape as u32);
        all.chain(self.operand.is_none().then_some(self.fixed)).filter(|&shape| {
            self.conditions.iter().all(|condition| condition.holds(shape)) && self.shown(shape).starts_with(start)
        })
    }

    /// The first whose views show `views`.
    #[inline]
    pub fn find(&self, views: &Views) -> Option<u32> {
        if self.operand.is_none() {
            return (self.shown(self.fixed) == *views).then_some(self.fixed);
        }
        let by_views = self.by_views.get_or_init(|| {
            let shapes: Vec<_> = self.agreeing(&[]).collect();
            shapes.into_iter().rev().map(|shape| (self.shown(shape), shape)).collect()
        });
        by_views.get(views).copied()
    }

    #[inline]
    fn shown(&self, shape: u32) -> Views {
        self.views.map(|view| view.map_or(0, |view| view(shape)))
    }
}
