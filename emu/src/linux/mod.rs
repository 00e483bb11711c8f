//! Linux processes: one kernel for every ISA, which each describes in a [`Port`].
//!
//! `elf` and `load` start a program, and `process` runs it. `threads` decides who runs, `signals` interrupts them, and
//! `calls` has the system calls, a file for each subject.

mod calls;
mod elf;
mod ending;
mod frame;
mod image;
mod kernel;
mod libraries;
mod load;
mod port;
mod process;
mod record;
mod signals;
mod threads;

pub use elf::{Kind, LoadError, kind_of};
pub use ending::{Ending, Signal};
pub(crate) use frame::{Context, Frame};
pub use image::Image;
pub use port::{Abi, Port};
pub(crate) use port::{Layouts, Numbers, numbers};
pub use process::{Checkpoint, Process, ThreadState};
pub use threads::Wait;
