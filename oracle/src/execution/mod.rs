//! Oracles that execute code.
//!
//! `batch` compares executions in bulk. What differs there goes to `excuse`, which is quick, and then to the `judge`,
//! which repeats it in exact `trial`s to find the guilty instruction.

mod batch;
mod describe;
mod difference;
mod excuse;
mod fuzz;
mod hazards;
mod judge;
mod link;
mod probe;
mod suspects;
mod taint;
mod trial;

use std::marker::PhantomData;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::agent::Harness;
use crate::agent::protocol::Layout;
use crate::campaign::Target;
use crate::known::KnownFault;
use crate::{Examiner, Oracle, OracleName, Work};
use judge::Judge;
use link::{Launcher, Link};

pub struct Emulator<I> {
    name: OracleName,
    /// The ways to start it, the best first, and the one that worked.
    launchers: Vec<Launcher>,
    launcher: OnceLock<Launcher>,
    timeout: Duration,
    faults: Vec<Arc<KnownFault>>,
    /// Those that this version has.
    active_faults: OnceLock<Arc<[Arc<KnownFault>]>>,
    isa: PhantomData<I>,
}

impl<I: Harness> Emulator<I> {
    pub fn new(name: &OracleName, faults: Vec<KnownFault>, timeout: Duration) -> Result<Self> {
        let launchers = match (name, name.program::<I>()?) {
            (OracleName::Command(command), _) => vec![Launcher::Command(command.clone())],
            (OracleName::Native, _) => vec![Launcher::Native],
            (_, Some(program)) => {
                I::QEMU_CPUS.iter().map(|cpu| Launcher::Qemu { program: program.clone(), cpu }).collect()
            }
            (_, None) => vec![Launcher::Unicorn],
        };
        let (launcher, active_faults, faults) =
            (OnceLock::new(), OnceLock::new(), faults.into_iter().map(Arc::new).collect());
        Ok(Self { name: name.clone(), launchers, launcher, timeout, faults, active_faults, isa: PhantomData })
    }

    fn start(&self, layout: Layout) -> Result<Link<I>> {
        let mut started = Err(anyhow::anyhow!("there is no way to start it"));
        for launcher in self.launcher.get().map_or(&self.launchers[..], std::slice::from_ref) {
            started = Link::start(launcher, layout, self.timeout);
            if started.is_ok() {
                self.launcher.get_or_init(|| launcher.clone());
                break;
            }
        }
        started.with_context(|| format!("oracle {} does not start", self.name))
    }

    /// Whether a system call of the guest would be a real one.
    fn has_kernel(&self) -> bool {
        self.name != OracleName::Unicorn
    }
}

impl<I: Harness> Oracle for Emulator<I> {
    fn name(&self) -> &OracleName {
        &self.name
    }

    fn examiner(self: Arc<Self>) -> Result<Box<dyn Examiner>> {
        Ok(Box::new(Judge::new(self)?))
    }

    fn target(self: Arc<Self>, work: &Work) -> Result<Option<Box<dyn Target>>> {
        Ok(fuzz::Fuzz::new(self, work)?.map(|target| Box::new(target) as _))
    }
}
