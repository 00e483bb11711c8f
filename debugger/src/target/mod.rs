//! A program as the engine sees it, whatever its ISA: a Linux process (`machine`) or a WebAssembly instance (`wasm`).

mod cut;
mod machine;
mod registers;
mod wasm;
mod wasm_cut;

use std::any::Any;
use std::ops::Range;

use anyhow::Result;
use emu::Permissions;

use crate::Frame;
use crate::isa::Description;
use crate::symbols::Symbols;
use crate::value::{Bits, Type, Value};
use crate::witness::Opinion;
pub use cut::Cut;
pub use machine::{Code, MachineTarget};
pub use wasm::WasmTarget;

pub type ThreadId = u32;

/// Its state follows from its position alone. The running thread is always the one that has the next instruction.
pub trait Target {
    /// How many instructions it has executed, in all threads.
    fn position(&self) -> u64;

    /// Says what [`Self::run`] is to stop at.
    fn arm(&mut self, alarms: &Alarms);
    /// Runs one instruction, and then up to `limit` in all. It stops early before a breakpoint and after an access that
    /// is watched, and may do so elsewhere.
    fn run(&mut self, limit: u64) -> Option<End>;
    /// Runs one instruction, and looks closely.
    fn step(&mut self) -> (Executed, Option<End>);
    /// Whether the last instruction made this access, if the target was armed for it.
    fn has_touched(&self, location: &Location, access: Permissions) -> bool;

    fn checkpoint(&mut self) -> Box<dyn Any>;
    fn restore(&mut self, checkpoint: &dyn Any);
    /// What has happened after now will be done afresh, with its effects on the outside.
    fn forget_future(&mut self);
    /// The memory that all checkpoints hold.
    fn history_bytes(&self) -> u64;

    fn symbols(&self) -> &Symbols;
    fn is_big_endian(&self) -> bool;
    fn pointer_bytes(&self) -> u8;
    fn pc(&self) -> u64;
    fn thread(&self) -> ThreadId;
    fn threads(&self) -> Vec<Thread>;
    fn backtrace(&self, thread: ThreadId) -> Vec<Frame>;
    /// That of the running thread.
    fn activation(&self) -> Activation;
    /// Where the running function returns to, if that is known for certain.
    fn caller(&self) -> Option<(u64, Activation)>;

    /// By any of its names.
    fn register(&self, name: &str) -> Option<Register>;
    fn registers(&self, group: Group) -> Vec<Register>;
    /// The same register, wherever the run goes from here.
    fn pin(&self, register: &Register) -> Result<Register> {
        Ok(register.clone())
    }
    fn read(&self, thread: ThreadId, register: &Register) -> Option<Value>;
    fn write(&mut self, thread: ThreadId, register: &Register, value: &Value) -> Result<()>;
    /// Undefined bits are known only as far back as the target has been stepped.
    fn show(&self, thread: ThreadId, register: &Register) -> Option<Shown>;
    /// Those of the bytes that come before the first that is not mapped.
    fn peek(&self, address: u64, size: usize) -> Vec<u8>;
    /// The bytes are mapped.
    fn poke(&mut self, address: u64, bytes: &[u8]);

    fn instruction(&self, address: u64) -> Option<Instruction>;
    fn has_mnemonic(&self, name: &str) -> bool;
    /// Whether the next instruction goes by this name.
    fn is_at(&self, mnemonic: &str) -> bool;

    /// The text of a case with the next instructions, and how many it has.
    fn save(&mut self, extent: Extent) -> Result<(String, u64)>;
    /// Each oracle's name.
    fn oracles(&self) -> Vec<String>;
    /// What each oracle makes of the next instructions, and how many those are.
    fn compare(&mut self, extent: Extent) -> Result<(Vec<Opinion>, u64)>;

    /// What GDB needs to know, if it can debug this at all.
    fn description(&self) -> Option<Description>;
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Alarms {
    pub addresses: Vec<u64>,
    pub mnemonics: Vec<String>,
    /// Each with the accesses that matter. For a register, that is writing.
    pub watched: Vec<(Location, Permissions)>,
    /// Whether to stop whenever the kernel has been at work.
    pub kernel: bool,
}

/// A case can end only at an address that it has not passed, so not every length can be had.
#[derive(Clone, Copy)]
pub struct Extent {
    /// It ends at the first chance from so many instructions on, or else at the last before.
    pub wanted: u64,
    pub most: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    Exited(u8),
    /// A case has reached the end of its code, or a call has returned these results.
    Finished(Vec<String>),
    /// The instruction at `position` cannot be executed, or something else has ended the program there.
    Failed {
        position: u64,
        signal: u8,
        cause: String,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Location {
    Register(ThreadId, Register),
    Memory(Range<u64>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Register {
    pub name: String,
    pub(crate) home: Home,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Home {
    Pc,
    Machine(emu::Register),
    /// With the base of its frame, if it is to stay with that.
    Wasm(emu::wasm::Variable, Option<usize>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Group {
    /// In WebAssembly: the locals and the operands.
    General,
    /// Floats, vectors and their control registers. In WebAssembly: the globals.
    Other,
    /// Every name, views included.
    Names,
}

pub struct Thread {
    pub id: ThreadId,
    pub pc: u64,
    /// What it waits for.
    pub waits: Option<String>,
}

/// A call in progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Activation {
    /// The thread or the goroutine.
    pub owner: u64,
    /// It grows with each call, and stays when Go moves a stack.
    pub depth: u64,
}

pub struct Instruction {
    pub length: u64,
    pub text: String,
}

/// A register's contents for people.
#[derive(Clone, PartialEq)]
pub struct Shown {
    pub name: String,
    pub bits: Bits,
    pub is_flag: bool,
    /// As a number, as lanes or as flags.
    pub meaning: String,
    pub undefined: Bits,
}

pub struct Executed {
    pub position: u64,
    pub thread: ThreadId,
    pub pc: u64,
    pub instruction: Instruction,
    pub flow: Flow,
    /// Those that have changed.
    pub registers: Vec<Shown>,
    /// Each has its address and the bytes that are there now, of which there may be more.
    pub stores: Vec<(Range<u64>, Vec<u8>)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Call,
    Return,
    Other,
}

impl Shown {
    fn of(name: &str, value: &Value, lane: Option<Type>, symbols: &Symbols) -> Self {
        let meaning = meaning(value, lane, symbols);
        Self { name: name.into(), bits: value.bits, is_flag: false, meaning, undefined: Bits::ZERO }
    }
}

/// A vector is shown as lanes of the type `lane`, or else as both singles and doubles.
fn meaning(value: &Value, lane: Option<Type>, symbols: &Symbols) -> String {
    let lanes = |lane: Type| Some(format!("{} {}", lane.short_name(), value.as_lanes(lane)?.text(None, symbols)));
    match (&value.ty, lane) {
        (Type::Vector(_), Some(lane)) => lanes(lane).unwrap_or_default(),
        (Type::Vector(_), None) => [4, 8].map(|bytes| lanes(Type::Float(bytes)).unwrap_or_default()).join("  "),
        (Type::Signed(8) | Type::Pointer(..), _) if let Some(label) = symbols.label(value.bits.as_u64()) => {
            format!("<{label}>")
        }
        (Type::Pointer(..), _) => String::new(),
        _ => value.text(None, symbols),
    }
}

/// How many bytes of a store are shown.
const STORED_BYTES: u64 = 64;

fn overlap(a: &Range<u64>, b: &Range<u64>) -> bool {
    a.start < b.end && b.start < a.end
}

/// In order. Those that are no further apart than `gap` become one.
fn merged(ranges: impl IntoIterator<Item = Range<u64>>, gap: u64) -> Vec<Range<u64>> {
    let mut ranges: Vec<_> = ranges.into_iter().filter(|range| !range.is_empty()).collect();
    ranges.sort_unstable_by_key(|range| range.start);
    ranges.dedup_by(|next, kept| {
        let joins = next.start <= kept.end.saturating_add(gap);
        kept.end = kept.end.max(if joins { next.end } else { 0 });
        joins
    });
    ranges
}

/// For [`Executed::stores`].
fn stores(target: &dyn Target, ranges: impl IntoIterator<Item = Range<u64>>) -> Vec<(Range<u64>, Vec<u8>)> {
    let first = |range: &Range<u64>| target.peek(range.start, (range.end - range.start).min(STORED_BYTES) as usize);
    merged(ranges, 0).into_iter().map(|range| (range.clone(), first(&range))).collect()
}

/// The title and the source of a case that is cut here.
fn caption(target: &dyn Target, length: u64) -> (Option<String>, Option<String>) {
    let (pc, symbols) = (target.pc(), target.symbols());
    let title = format!("{length} instructions from {}", crate::value::address(pc, symbols));
    (Some(title), symbols.source(pc).map(|source| source.short()))
}
