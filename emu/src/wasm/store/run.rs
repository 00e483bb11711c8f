//! Runs a call: starts chains of handlers, and does for them what they cannot.

use std::io;

use decoders::wasm::{Instruction, Type, Value, op};
use memmap2::{MmapMut, MmapOptions};

use super::{Code, Func, NOBODY, Store};
use crate::wasm::dispatch::actions::{Bridge, Finish, Host};
use crate::wasm::dispatch::calls::{CLEARED, Call, Return, ReturnMany};
use crate::wasm::dispatch::{
    self, BULK, Cell, Context, Draft, Family, Fields, Input, Link, MAX_FUEL, Registers, SLOT, Slot, Task, Why,
    with_datum,
};
use crate::wasm::lower::{Lowered, lower};
use crate::wasm::step::Position;
use crate::wasm::{Stop, Trap};

const STACK_BYTES: usize = 64 << 20;
/// The stack starts so far into its mapping. Otherwise the first frames and the first page of memory, whose addresses
/// differ only above bit 31, evict each other from the first-level cache of AMD's processors.
const SKEW: usize = 0x85000;
/// The owner of the host's functions.
const HOST: u32 = NOBODY - 1;

/// A call to another instance returns here, as if from the first cell.
static BRIDGE: [Cell; 2] = [Cell::bare::<Bridge>(); 2];

pub fn is_bridge(call: *const Cell) -> bool {
    call == BRIDGE.as_ptr()
}

pub struct Thread {
    stack: MmapMut,
    /// Makes the outermost call.
    pub entry: Box<[Cell; 2]>,
    pub registers: Registers,
    pub instance: u32,
    /// For each call to another instance, where it came from.
    pub bridges: Vec<(Link, u32)>,
    /// The fuel that has been used, in all calls.
    pub spent: i64,
    /// How the call has ended.
    pub end: Option<Stop>,
    pub is_at_mark: bool,
    /// How many marks it may pass without stopping.
    free_marks: u64,
}

impl Thread {
    pub fn new() -> io::Result<Self> {
        let mut stack = MmapOptions::new().len(SKEW + STACK_BYTES).no_reserve_swap().map_anon()?;
        let entry = Box::new([Cell::bare::<Call>(), Cell::bare::<Finish>()]);
        let (cell, frame) = (&raw const entry[1], stack[SKEW..].as_mut_ptr().cast());
        let registers = Registers { cell, frame, word: 0, single: 0.0, double: 0.0, fuel: 0 };
        let end = Some(Stop::Returned);
        Ok(Self {
            stack,
            entry,
            registers,
            instance: HOST,
            bridges: Vec::new(),
            spent: 0,
            end,
            is_at_mark: false,
            free_marks: 0,
        })
    }

    pub fn slots(&self) -> &[Slot] {
        bytemuck::cast_slice(&self.stack[SKEW..])
    }

    /// The position among the slots of the one at this offset in the frame.
    fn position(&self, offset: u32) -> usize {
        self.position_of(self.registers.frame.wrapping_byte_add(offset as usize))
    }

    pub fn position_of(&self, slot: *const Slot) -> usize {
        (slot as usize - self.slots().as_ptr() as usize) / SLOT as usize
    }

    fn fields(&self) -> Fields {
        // SAFETY: cells stay where they are for as long as the store lives.
        unsafe { (*self.registers.cell).fields }
    }

    pub fn read(&self, first: usize, types: &[Type]) -> Vec<Value> {
        types.iter().zip(&self.slots()[first..]).map(|(&ty, &bits)| Value::new(ty, bits)).collect()
    }

    pub fn write(&mut self, first: usize, values: impl IntoIterator<Item = Slot>) {
        let slots: &mut [Slot] = bytemuck::cast_slice_mut(&mut self.stack[SKEW..]);
        slots[first..].iter_mut().zip(values).for_each(|(slot, bits)| *slot = bits);
    }

    fn advance(&mut self) {
        self.registers.cell = self.registers.cell.wrapping_add(1);
    }
}

impl Store {
    /// Sets up a call, in place of any that has not ended.
    ///
    /// # Panics
    /// If the arguments do not fit the function.
    pub fn begin(&mut self, function: Func, arguments: &[Value]) {
        self.check(arguments, &self.signature(function).params);
        let thread = &mut self.thread;
        thread.write(0, arguments.iter().map(|argument| argument.bits));
        thread.entry[0].fields.x[0] = function.0;
        (thread.registers.cell, thread.registers.frame) =
            (thread.entry.as_ptr(), thread.stack[SKEW..].as_mut_ptr().cast());
        thread.instance = self.definitions[function.0 as usize].map_or(HOST, |(instance, _)| instance);
        (thread.spent, thread.end, thread.is_at_mark) = (0, None, false);
        thread.bridges.clear();
    }

    /// Goes on with the call. It looks at `limit` only when it jumps, so it may run a few more instructions. It
    /// also stops with [`Stop::Limit`] after one that has moved much data.
    pub fn resume(&mut self, limit: u64) -> Stop {
        let until = self.thread.spent.saturating_add_unsigned(limit);
        loop {
            if let Some(stop) = self.advance(until) {
                return stop;
            }
        }
    }

    /// As [`Self::resume`] at [`Pace::Stepped`](super::Pace), for exactly `left` instructions, which it counts down. It
    /// stops early before any of [`Self::breakpoints`] but the first.
    pub fn run_exactly(&mut self, left: &mut u64) -> Stop {
        let at_first = *left;
        loop {
            if self.thread.is_at_mark {
                let is_breakpoint = self.breakpoints.get(self.thread.fields().x[1] as usize) == Some(&true);
                if *left == 0 || is_breakpoint && *left != at_first {
                    return Stop::Limit;
                }
                *left -= 1;
            }
            self.thread.free_marks = *left;
            let stop = self.advance(i64::MAX);
            *left = std::mem::take(&mut self.thread.free_marks);
            if let Some(stop) = stop.filter(|&stop| stop != Stop::Limit) {
                return stop;
            }
        }
    }

    /// The instructions of the call so far, with one that has trapped.
    pub fn executed(&self) -> u64 {
        let has_begun = matches!(self.thread.end, Some(Stop::Trap(_)));
        let since = self.place().map_or(0, |(_, ordinal)| ordinal.saturating_sub((!has_begun).into()));
        self.thread.spent.saturating_add(since.into()).max(0) as u64
    }

    /// Where the instruction that has stopped lies in its module.
    pub fn offset(&self) -> Option<usize> {
        self.place().map(|(offset, _)| offset as usize)
    }

    /// Those of the call that has returned.
    pub fn results(&self) -> Vec<Value> {
        self.thread.read(0, &self.signature(Func(self.thread.entry[0].fields.x[0])).results)
    }

    /// Those that the host's function has been called with.
    pub fn arguments(&self, function: Func) -> Vec<Value> {
        self.thread.read(self.thread.position(0), &self.signature(function).params)
    }

    /// Gives the results of the host's function.
    ///
    /// # Panics
    /// If they do not fit it, or the run has not stopped in it.
    pub fn answer(&mut self, function: Func, results: &[Value]) {
        let (callee, thread) = (self.callees[function.0 as usize], &self.thread);
        assert!(callee.owner == HOST && thread.registers.cell == callee.entry, "it has not been called");
        self.check(results, &self.signature(function).results);
        self.thread.write(self.thread.position(callee.link + SLOT), results.iter().map(|result| result.bits));
        self.thread.advance();
    }

    fn check(&self, values: &[Value], types: &[Type]) {
        assert!(values.iter().map(|value| &value.ty).eq(types) && values.iter().all(|&value| self.admits(value)));
    }

    fn place(&self) -> Option<(u32, u32)> {
        self.code_at(self.thread.registers.cell).and_then(|(code, cell)| code.places.get(cell).copied())
    }

    /// Runs one chain. `None` if the call goes on, which it does from a mark too.
    pub(in crate::wasm) fn advance(&mut self, until: i64) -> Option<Stop> {
        if self.thread.end.is_some() {
            return self.thread.end;
        }
        if std::mem::take(&mut self.thread.is_at_mark) {
            self.thread.advance();
        }
        let (mut why, wanted) = self.chain(until.saturating_sub(self.thread.spent).min(MAX_FUEL as i64));
        let outcome = match why {
            Why::Host => return Some(Stop::Host(Func(self.thread.fields().x[0]))),
            Why::Trap(trap) => Err(Stop::Trap(trap)),
            Why::Finish => Err(Stop::Returned),
            Why::Call => self.admit_call(wanted).map_err(Stop::Trap),
            Why::Service => self.service().map(|next| why = next),
            Why::Bridge => {
                let (link, instance) = self.thread.bridges.pop().expect("the call has left one");
                let thread = &mut self.thread;
                (thread.registers.cell, thread.registers.frame, thread.instance) = (link.call, link.frame, instance);
                thread.spent -= i64::from(thread.fields().z);
                thread.advance();
                Ok(())
            }
            Why::Fuel | Why::Mark | Why::Pause => Ok(()),
        };
        (self.thread.end, self.thread.is_at_mark) = (outcome.err(), why == Why::Mark);
        self.thread.end.or((self.thread.spent > until || why == Why::Pause).then_some(Stop::Limit))
    }

    fn chain(&mut self, fuel: i64) -> (Why, u32) {
        let thread = &mut self.thread;
        let memory = self.instances.get(thread.instance as usize).and_then(|instance| instance.memory);
        let memory = memory.map_or(&mut [][..], |memory| self.memories[memory as usize].bytes_mut());
        let mut context = Context {
            bounds: std::array::from_fn(|log2| (memory.len() + 1).saturating_sub(1 << log2)),
            memory,
            callees: &self.callees,
            globals: &mut self.globals,
            tables: &self.tables,
            stack_end: thread.stack.as_ptr_range().end as usize - CLEARED * SLOT as usize,
            instance: thread.instance,
            registers: Registers { fuel, ..thread.registers },
            why: Why::Fuel,
            wanted: 0,
            free_marks: thread.free_marks,
            breakpoints: &self.breakpoints,
        };
        // SAFETY: the registers are as `begin` or the last chain left them, and the context is that of their instance.
        unsafe { dispatch::run(&mut context) };
        (thread.registers, thread.free_marks) = (context.registers, context.free_marks);
        thread.spent += fuel - context.registers.fuel;
        (context.why, context.wanted)
    }

    fn service(&mut self) -> Result<Why, Stop> {
        let Fields { x: [function, offset], y: [first, _], .. } = self.thread.fields();
        let (instruction, first) = (self.instruction_at(function, offset), self.thread.position(first));
        let operands = std::array::from_fn(|index| self.thread.slots()[first + index] as u64);
        let result = self.serve(self.thread.instance, &instruction, operands)?;
        self.thread.write(first, [result.into()]);
        self.thread.advance();
        let has_count = instruction.op.row().extension == "bulk-memory" || instruction.op == op::TableFill;
        Ok(if has_count && operands[2] as u32 >= BULK { Why::Pause } else { Why::Fuel })
    }

    fn instruction_at(&self, function: u32, offset: u32) -> Instruction {
        let (_, function) = self.definition(function);
        Instruction::decode(&mut &function.code[offset as usize - function.offset..]).expect("the module is valid")
    }

    /// The state before the next instruction, if the run is at its mark.
    pub(in crate::wasm) fn position(&self) -> Option<Position<'_>> {
        let thread = &self.thread;
        let Fields { x: [function, offset], y: [top, types], z, w } = thread.is_at_mark.then(|| thread.fields())?;
        let (frame, stack) = (thread.position(0), &thread.slots()[..thread.position(top)]);
        Some(Position {
            function: self.definitions[function as usize]?.1,
            offset: offset as usize,
            instruction: self.instruction_at(function, offset),
            frame,
            stack,
            types: types.to_le_bytes().map(Type::from_byte),
            arrived: w.checked_sub(1).map(|count| frame + z as usize..frame + (z + count) as usize),
        })
    }

    /// Clears the way for the call at which the chain has stopped.
    fn admit_call(&mut self, function: u32) -> Result<(), Trap> {
        if self.callees[function as usize].owner == NOBODY {
            self.lower(function).ok_or(Trap::Exhausted)?;
        }
        let callee = self.callees[function as usize];
        let caller = std::mem::replace(&mut self.thread.instance, callee.owner);
        if caller == callee.owner {
            return Ok(());
        }
        // Without fuel, the chain ends as soon as it has entered the function.
        if let (Why::Trap(trap), _) = self.chain(-1) {
            return Err(trap);
        }
        // SAFETY: the call has just written this link.
        let link = unsafe { &mut *self.thread.registers.frame.byte_add(callee.link as usize).cast::<Link>() };
        // A tail call passes its bridge on.
        if !is_bridge(link.call) {
            self.thread.bridges.push((*link, caller));
            link.call = BRIDGE.as_ptr();
        }
        Ok(())
    }

    fn lower(&mut self, function: u32) -> Option<()> {
        let (owner, Lowered { drafts, link, frame }) = match self.definitions[function as usize] {
            Some((owner, position)) => {
                let instance = &self.instances[owner as usize];
                (owner, lower(self, instance, &instance.module.functions[position as usize], function)?)
            }
            None => (HOST, self.host_code(function)),
        };
        let places = drafts.iter().filter(|_| owner != HOST).map(|draft| (draft.offset, draft.ordinal)).collect();
        let code = Code { function, cells: dispatch::select(&drafts), places };
        let entry = self.code.entry(code.cells.as_ptr() as usize).or_insert(code).cells.as_ptr();
        let params = self.signature(Func(function)).params.len() as u32 * SLOT;
        let callee = &mut self.callees[function as usize];
        *callee = dispatch::Callee { entry, owner, params, link, frame: frame.into(), ..*callee };
        Some(())
    }

    /// Stops, and then returns what the host has put after the link.
    fn host_code(&self, function: u32) -> Lowered {
        let signature = self.signature(Func(function));
        let (link, count) = (signature.params.len() as u32 * SLOT, signature.results.len() as u32);
        let (family, result) = match signature.results[..] {
            [ty] => (with_datum!(ty, T => Family::of::<Return<T>>()), Input::Slot(link + SLOT)),
            _ => (Family::of::<ReturnMany>(), Input::None),
        };
        let draft = |family, input, fields| Draft {
            task: Task::Other(family),
            inputs: [input, Input::None, Input::None],
            output: None,
            fields,
            is_target: true,
            offset: 0,
            ordinal: 0,
        };
        let drafts = vec![
            draft(Family::of::<Host>(), Input::None, Fields { x: [function, 0], ..Fields::default() }),
            draft(family, result, Fields { y: [link + SLOT, link], w: count, ..Fields::default() }),
        ];
        Lowered { drafts, link, frame: link + (1 + count) * SLOT }
    }
}
