//! The calls that lead to an instruction.

use std::fmt;
use std::sync::Arc;

use emu::linux::Image;
use emu::wasm::Store;
use emu::{Memory, Registers};

use crate::Debuggable;
use crate::symbols::{Scope, Symbols};

/// A stack that has overflowed is no clearer for being shown whole.
pub const MAX_FRAMES: usize = 256;

/// `Display` gives one line that is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// In a caller it follows the call, but in WebAssembly it is the call.
    pub pc: u64,
    pub scope: Scope,
    /// The executable or library.
    pub file: Option<String>,
    /// Whether it shares its call with the next frame.
    pub is_inlined: bool,
    /// How many calls that were not inlined lie between it and the innermost.
    pub depth: usize,
}

/// The innermost first, and 256 calls at most.
pub fn backtrace<I: Debuggable>(images: &[Image], registers: &Registers, pc: u64, memory: &Memory) -> Vec<Frame> {
    Symbols::of_images::<I>(images).backtrace::<I>(registers, pc, memory)
}

/// The same, of a store that runs the module in `binary`.
pub fn wasm_backtrace(name: &str, binary: Arc<[u8]>, store: &Store) -> Vec<Frame> {
    Symbols::of_module(name, binary).0.wasm_backtrace(store)
}

impl Symbols {
    pub fn backtrace<I: Debuggable>(&self, registers: &Registers, pc: u64, memory: &Memory) -> Vec<Frame> {
        self.frames(self.unwind::<I>(registers, pc, memory).map(|call| (call.pc, call.probe())))
    }

    pub fn wasm_backtrace(&self, store: &Store) -> Vec<Frame> {
        self.frames(store.frames().map(|frame| (frame.offset as u64, frame.offset as u64)))
    }

    /// Each call has its `pc`, and an address within its instruction.
    fn frames(&self, calls: impl Iterator<Item = (u64, u64)>) -> Vec<Frame> {
        let frames = calls.take(MAX_FRAMES).enumerate().flat_map(|(depth, (pc, probe))| {
            let (scopes, file) = (self.scopes(probe), self.file_name(probe));
            let inlined = scopes.len() - 1;
            let frame =
                move |(at, scope)| Frame { pc, scope, file: file.map(Into::into), is_inlined: at < inlined, depth };
            scopes.into_iter().enumerate().map(frame)
        });
        frames.collect()
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:#x} in {}", self.pc, self.scope.function.as_deref().unwrap_or("??"))?;
        f.write_str(if self.is_inlined { " (inlined)" } else { "" })?;
        match (&self.scope.source, &self.file) {
            (Some(source), _) => write!(f, " at {source}"),
            (None, Some(file)) => write!(f, " from {file}"),
            (None, None) => Ok(()),
        }
    }
}
