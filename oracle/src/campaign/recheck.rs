//! Earlier findings, checked again as they are. A finding that is then missing is gone, and was not just passed by.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use corpus::Subject;

use super::{Clerk, Scope, Target, Worker};
use crate::Oracle;

/// `target`, which first asks `oracle` about `setups`. They count as part of program 0, so only one shard does it.
pub fn with_rechecks<I: Subject>(
    target: Box<dyn Target>,
    oracle: Arc<dyn Oracle<I::Setup>>,
    setups: Vec<I::Setup>,
) -> Box<dyn Target> {
    if setups.is_empty() { target } else { Box::new(Rechecking::<I> { target, oracle, setups }) }
}

struct Rechecking<I: Subject> {
    target: Box<dyn Target>,
    oracle: Arc<dyn Oracle<I::Setup>>,
    setups: Vec<I::Setup>,
}

impl<I: Subject> Target for Rechecking<I> {
    fn scope(&self) -> &Scope {
        self.target.scope()
    }

    fn slice(&self) -> u64 {
        self.target.slice()
    }

    fn block(&self) -> u64 {
        self.target.block()
    }

    fn worker(&self) -> Result<Box<dyn Worker + '_>> {
        Ok(Box::new((self, self.target.worker()?)))
    }
}

impl<I: Subject> Worker for (&Rechecking<I>, Box<dyn Worker + '_>) {
    fn forget(&mut self) {
        self.1.forget();
    }

    fn check(&mut self, programs: Range<u64>, clerk: &mut Clerk) -> Result<()> {
        let (Rechecking { oracle, setups, .. }, worker) = self;
        if programs.start == 0 {
            let mut examiner = oracle.clone().examiner()?;
            for setup in setups {
                if clerk.is_late() {
                    break;
                }
                let verdict = examiner.examine(setup)?;
                clerk.file_again::<I>(verdict, setup.clone(), &mut *examiner)?;
            }
        }
        worker.check(programs, clerk)
    }
}
