//! A WebAssembly instance. An address of code is an offset in its binary, and its registers are its locals (`$l0`), its
//! operands from the top (`$s0`) and its globals (`$g0`).

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use corpus::Subject;
use corpus::wasm::Setup;
use decoders::text::printable;
use decoders::wasm::{self, Immediate, ImportType, Kind, Op, Valid, Wasm32, instructions, op};
use emu::Permissions;
use emu::linux::Signal;
use emu::wasm::wasi::{Checkpoint, Ending, Process};
use emu::wasm::{Func, Snapshot, Step, Stop, Variable};

use super::{
    Activation, Alarms, End, Executed, Extent, Flow, Group, Home, Instruction, Location, Register, Shown, Target,
    Thread, ThreadId, overlap, wasm_cut,
};
use crate::Frame;
use crate::isa::Description;
use crate::symbols::{Symbols, VariableNames};
use crate::value::{Type, Value};
use crate::witness::{Opinion, Witness, silence};

const THREAD: ThreadId = 1;

pub struct WasmTarget {
    process: Process,
    module: Valid,
    binary: Arc<[u8]>,
    symbols: Symbols,
    names: VariableNames,
    /// They are made one after the other.
    calls: Vec<(Func, Vec<wasm::Value>)>,
    call: usize,
    position: u64,
    alarms: Alarms,
    /// The last instruction if it was looked at, and what it and the host accessed.
    last: Option<Step>,
    touches: Vec<(Range<u64>, Permissions)>,
    witnesses: Vec<Witness<Setup>>,
    /// What the oracles make of a case as a whole.
    verdicts: Vec<Opinion>,
}

impl WasmTarget {
    /// The store of `process` is at the stepped pace. `case` is what it runs, if that is a case.
    pub fn new(
        process: Process,
        (name, binary, module): (&str, Arc<[u8]>, Valid),
        calls: Vec<(Func, Vec<wasm::Value>)>,
        case: Option<&Setup>,
        mut witnesses: Vec<Witness<Setup>>,
    ) -> Result<Self> {
        let (symbols, names) = Symbols::of_module(name, binary.clone());
        let verdicts =
            case.map_or(Ok(Vec::new()), |case| witnesses.iter_mut().map(|it| it.ask(case, None)).collect())?;
        let (alarms, touches) = (Alarms::default(), Vec::new());
        let mut target = Self {
            process,
            module,
            binary,
            symbols,
            names,
            calls,
            call: 0,
            position: 0,
            alarms,
            last: None,
            touches,
            witnesses,
            verdicts,
        };
        let (function, arguments) = target.calls.first().context("there is nothing to call")?;
        target.process.store.begin(*function, arguments);
        let stop = target.process.store.run_exactly(&mut 0);
        ensure!(target.settle(stop).is_none(), "it ends before its first instruction");
        Ok(target)
    }

    /// Goes on from `stop` to the next instruction, if there is one.
    fn settle(&mut self, mut stop: Stop) -> Option<End> {
        let failed = |position: u64, Signal(signal), cause| {
            Some(End::Failed { position: position.saturating_sub(1), signal, cause })
        };
        loop {
            match stop {
                Stop::Limit => return None,
                Stop::Host(function) => match self.process.serve(function) {
                    None => {
                        self.touches.extend(self.process.written().iter().map(|it| (it.clone(), Permissions::WRITE)))
                    }
                    Some(Ending::Exited(status)) => return Some(End::Exited(status as u8)),
                    Some(Ending::BrokenPipe) => {
                        return failed(self.position, Signal::PIPE, "nobody reads its output".into());
                    }
                    Some(Ending::Lacking(name)) => {
                        return failed(self.position, Signal::SYS, format!("isadiff lacks {name}"));
                    }
                    Some(Ending::Stopped(_)) => return failed(self.position, Signal::SYS, "it calls the host".into()),
                },
                Stop::Returned if let Some((function, arguments)) = self.calls.get(self.call + 1) => {
                    self.process.store.begin(*function, arguments);
                    self.call += 1;
                }
                Stop::Returned => {
                    return Some(End::Finished(self.process.store.results().iter().map(ToString::to_string).collect()));
                }
                Stop::Trap(trap) => {
                    return failed(
                        self.position,
                        Signal::of(trap.kind()),
                        format!("trap {}, {trap}", trap.kind().name()),
                    );
                }
                Stop::Deadlock => return failed(self.position, Signal::KILL, "it waits for another thread".into()),
            }
            stop = self.process.store.run_exactly(&mut 0);
        }
    }

    fn observe(&mut self) -> Option<End> {
        let stop = self.process.store.observe(1, |step| self.last = Some(step.clone()));
        self.position += 1;
        self.touches = self.last.iter().flat_map(accesses).collect();
        self.settle(stop)
    }

    fn decode(&self, address: u64) -> Option<(wasm::Instruction, u64)> {
        let function = self.symbols.at(address)?;
        let mut rest = &self.binary[address as usize..(function.address + function.size) as usize];
        let (size, instruction) = (rest.len(), wasm::Instruction::decode(&mut rest).ok()?);
        Some((instruction, (size - rest.len()) as u64))
    }

    fn frame(&self) -> Option<emu::wasm::Frame> {
        self.process.store.frames().next()
    }

    fn local(&self, index: u32) -> Register {
        let name = self.frame().and_then(|frame| self.names.locals.get(&(frame.function, index)));
        named('l', index, name, Variable::Local(index))
    }

    fn global(&self, index: u32) -> Register {
        named('g', index, self.names.globals.get(&index), Variable::Global(self.process.instance, index))
    }

    fn value(&self, register: &Register) -> Option<wasm::Value> {
        let store = &self.process.store;
        match register.home {
            Home::Wasm(Variable::Local(index), Some(base)) => {
                let frame = store.frames().take_while(|frame| frame.base >= base).find(|frame| frame.base == base)?;
                store.locals(&frame).get(index as usize).copied()
            }
            Home::Wasm(variable, _) => store.variable(self.counted_up(variable)?),
            _ => None,
        }
    }

    /// Users count operands from the top, and the store from the bottom.
    fn counted_up(&self, variable: Variable) -> Option<Variable> {
        let Variable::Operand(depth) = variable else { return Some(variable) };
        let count = self.process.store.operands(&self.frame()?).len() as u32;
        Some(Variable::Operand(count.checked_sub(depth)?.checked_sub(1)?))
    }

    /// What the last instruction has assigned to.
    fn assigned(&self) -> Option<Variable> {
        let instruction = &self.last.as_ref()?.instruction;
        match instruction.op {
            op::LocalSet | op::LocalTee => Some(Variable::Local(instruction.indices()[0])),
            op::GlobalSet => Some(Variable::Global(self.process.instance, instruction.indices()[0])),
            _ => None,
        }
    }

    fn function_name(&self, index: u32) -> Option<String> {
        let mut imports = self.module.imports.iter().filter(|import| matches!(import.ty, ImportType::Function(_)));
        match index.checked_sub(self.module.imported(Kind::Function)) {
            Some(position) => self.symbols.label(self.module.functions.get(position as usize)?.offset as u64),
            None => Some(printable(&imports.nth(index as usize)?.name).into()),
        }
    }
}

fn guilty_offset(opinion: &Opinion) -> Option<u64> {
    if let Opinion::Differs(report, _) = opinion { report.listing.last().map(|&(offset, _)| offset) } else { None }
}

fn named(letter: char, index: u32, name: Option<&String>, variable: Variable) -> Register {
    let name = name.map_or_else(|| format!("{letter}{index}"), |name| format!("{letter}{index} {name}"));
    Register { name, home: Home::Wasm(variable, None) }
}

fn typed(value: wasm::Value) -> Value {
    let bytes = value.ty.bytes() as u8;
    let ty = match value.ty {
        wasm::Type::F32 | wasm::Type::F64 => Type::Float(bytes),
        wasm::Type::V128 => Type::Vector(bytes),
        _ => Type::Signed(bytes),
    };
    Value::new(ty, value.bits)
}

/// The type of the lanes that an instruction such as `f32x4.add` leaves.
fn lane_type(op: Op) -> Option<Type> {
    let (lane, _) = op.row().mnemonic.split_once('x')?;
    let bytes = lane.get(1..)?.parse::<u8>().ok()? / 8;
    Some(if lane.starts_with('f') { Type::Float(bytes) } else { Type::Signed(bytes) })
}

fn access_kind(op: Op) -> Permissions {
    let has = |words: &[&str]| words.iter().any(|word| op.row().mnemonic.contains(word));
    let (reads, writes) =
        (has(&["load", "rmw", "memory.copy"]), has(&["store", "rmw", "memory.copy", "memory.fill", "memory.init"]));
    [(reads, Permissions::READ), (writes, Permissions::WRITE)].into_iter().filter(|it| it.0).map(|it| it.1).collect()
}

pub(super) fn accesses(step: &Step) -> Vec<(Range<u64>, Permissions)> {
    let (op, input) = (step.instruction.op, |at: usize| step.inputs[at].bits as u64);
    match (op.row().layout.access(), &step.instruction.immediate) {
        (Some(size), &Immediate::Memory { offset, .. }) => {
            let start = input(0) + u64::from(offset);
            vec![(start..start + u64::from(size), access_kind(op))]
        }
        _ if op == op::MemoryCopy => {
            vec![
                (input(0)..input(0) + input(2), Permissions::WRITE),
                (input(1)..input(1) + input(2), Permissions::READ),
            ]
        }
        _ if [op::MemoryFill, op::MemoryInit].contains(&op) => {
            vec![(input(0)..input(0) + input(2), Permissions::WRITE)]
        }
        _ => Vec::new(),
    }
}

impl Target for WasmTarget {
    fn position(&self) -> u64 {
        self.position
    }

    fn arm(&mut self, alarms: &Alarms) {
        if *alarms == self.alarms {
            return;
        }
        self.alarms = alarms.clone();
        let is_wanted = |op: Op| {
            let is_watched = |(location, access): &(Location, Permissions)| match location {
                Location::Memory(_) => access.intersects(access_kind(op)),
                Location::Register(_, Register { home: Home::Wasm(Variable::Global(..), _), .. }) => {
                    op == op::GlobalSet
                }
                Location::Register(..) => true,
            };
            alarms.mnemonics.iter().any(|name| name.eq_ignore_ascii_case(op.row().mnemonic))
                || alarms.watched.iter().any(is_watched)
        };
        let wanted: Vec<_> = wasm::rows().map(|row| is_wanted(row.op)).collect();
        let breakpoints = &mut self.process.store.breakpoints;
        *breakpoints = vec![false; self.binary.len()];
        for function in self.module.functions.iter().filter(|_| wanted.contains(&true)) {
            for (offset, instruction) in instructions(&function.code) {
                breakpoints[function.offset + offset] = wanted[instruction.op.form().id.index()];
            }
        }
        alarms
            .addresses
            .iter()
            .for_each(|&address| breakpoints.get_mut(address as usize).into_iter().for_each(|it| *it = true));
    }

    fn run(&mut self, limit: u64) -> Option<End> {
        if !self.alarms.watched.is_empty() && self.process.store.breakpoints.get(self.pc() as usize) == Some(&true) {
            return self.observe();
        }
        let mut left = limit;
        let stop = self.process.store.run_exactly(&mut left);
        (self.position, self.last) = (self.position + limit - left, None);
        self.touches.clear();
        self.settle(stop)
    }

    fn step(&mut self) -> (Executed, Option<End>) {
        let (position, pc, before) =
            (self.position, self.pc(), self.process.store.frames().take(2).collect::<Vec<_>>());
        let instruction = self.instruction(pc).unwrap_or(Instruction { length: 0, text: String::new() });
        let end = self.observe();
        let (now, op) = (self.frame(), self.last.as_ref().map(|step| step.instruction.op));
        let flow = match (now, &before[..]) {
            (Some(now), [was, ..]) if now.base > was.base => Flow::Call,
            (Some(now), [_, caller]) if now.base == caller.base => Flow::Return,
            _ => Flow::Other,
        };
        let assigned = self.assigned().map(|variable| match variable {
            Variable::Global(_, index) => self.global(index),
            Variable::Local(index) | Variable::Operand(index) => self.local(index),
        });
        let pushed = self.last.as_ref().and_then(|step| step.output);
        let pushed = pushed.map(|value| Shown::of("s0", &typed(value), op.and_then(lane_type), &Symbols::default()));
        let registers = assigned.and_then(|it| self.show(THREAD, &it)).into_iter().chain(pushed).collect();
        let stored = self.touches.iter().filter(|(_, kind)| kind.contains(Permissions::WRITE));
        let stores = super::stores(self, stored.map(|(range, _)| range.clone()));
        (Executed { position, thread: THREAD, pc, instruction, flow, registers, stores }, end)
    }

    fn has_touched(&self, location: &Location, access: Permissions) -> bool {
        match location {
            Location::Memory(range) => {
                self.touches.iter().any(|(it, kind)| access.intersects(*kind) && overlap(range, it))
            }
            Location::Register(_, Register { home: Home::Wasm(variable, base), .. }) => {
                self.assigned() == Some(*variable)
                    && base.is_none_or(|base| self.last.as_ref().is_some_and(|it| it.frame == base))
            }
            Location::Register(..) => false,
        }
    }

    fn checkpoint(&mut self) -> Box<dyn Any> {
        Box::new((self.process.store.snapshot(), self.process.checkpoint(), self.call, self.position))
    }

    fn restore(&mut self, checkpoint: &dyn Any) {
        let (store, wasi, call, position) =
            checkpoint.downcast_ref::<(Snapshot, Checkpoint, usize, u64)>().expect("it made the checkpoint");
        self.process.store.revert(store);
        self.process.restore(wasi);
        (self.call, self.position) = (*call, *position);
    }

    fn forget_future(&mut self) {
        self.process.forget_future();
    }

    fn history_bytes(&self) -> u64 {
        self.process.store.snapshot_bytes() as u64
    }

    fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    fn is_big_endian(&self) -> bool {
        false
    }

    fn pointer_bytes(&self) -> u8 {
        4
    }

    fn pc(&self) -> u64 {
        self.frame().map_or(0, |frame| frame.offset as u64)
    }

    fn thread(&self) -> ThreadId {
        THREAD
    }

    fn threads(&self) -> Vec<Thread> {
        vec![Thread { id: THREAD, pc: self.pc(), waits: None }]
    }

    fn backtrace(&self, _: ThreadId) -> Vec<Frame> {
        self.symbols.wasm_backtrace(&self.process.store)
    }

    fn activation(&self) -> Activation {
        Activation { owner: 0, depth: self.frame().map_or(0, |frame| frame.base as u64) }
    }

    fn caller(&self) -> Option<(u64, Activation)> {
        let caller = self.process.store.frames().nth(1)?;
        let (call, depth) = (caller.offset as u64, caller.base as u64);
        Some((call + self.decode(call)?.1, Activation { owner: 0, depth }))
    }

    fn register(&self, name: &str) -> Option<Register> {
        let numbered = |letter: char| name.to_ascii_lowercase().strip_prefix(letter)?.parse::<u32>().ok();
        let is_named = |register: &Register| register.name.split_once(' ').is_some_and(|(_, own)| own == name);
        match name {
            _ if name.eq_ignore_ascii_case("pc") => Some(Register { name: "pc".into(), home: Home::Pc }),
            _ if let Some(index) = numbered('l') => Some(self.local(index)),
            _ if let Some(index) = numbered('g') => Some(self.global(index)),
            _ if let Some(depth) = numbered('s') => Some(named('s', depth, None, Variable::Operand(depth))),
            _ => [Group::General, Group::Other].into_iter().flat_map(|group| self.registers(group)).find(is_named),
        }
    }

    fn registers(&self, group: Group) -> Vec<Register> {
        let (store, frame) = (&self.process.store, self.frame());
        match group {
            Group::General => {
                let (locals, operands) =
                    frame.map_or((0, 0), |it| (store.locals(&it).len(), store.operands(&it).len()));
                let operands = (0..operands as u32).map(|depth| named('s', depth, None, Variable::Operand(depth)));
                self.register("pc")
                    .into_iter()
                    .chain((0..locals as u32).map(|index| self.local(index)))
                    .chain(operands)
                    .collect()
            }
            Group::Other => {
                (0..store.globals(self.process.instance).count() as u32).map(|index| self.global(index)).collect()
            }
            Group::Names => {
                let all = [Group::General, Group::Other].into_iter().flat_map(|group| self.registers(group));
                let names = |it: Register| {
                    it.name.split(' ').map(|name| Register { name: name.into(), ..it }).collect::<Vec<_>>()
                };
                all.flat_map(names).collect()
            }
        }
    }

    fn pin(&self, register: &Register) -> Result<Register> {
        let home = match register.home {
            Home::Wasm(Variable::Operand(_), _) => bail!("an operand comes and goes, so it cannot be followed"),
            Home::Wasm(local @ Variable::Local(_), _) => Home::Wasm(local, self.frame().map(|frame| frame.base)),
            home => home,
        };
        Ok(Register { home, ..register.clone() })
    }

    fn read(&self, _: ThreadId, register: &Register) -> Option<Value> {
        match register.home {
            Home::Pc => Some(Value::new(Type::address(), self.pc())),
            _ => self.value(register).map(typed),
        }
    }

    fn write(&mut self, _: ThreadId, register: &Register, value: &Value) -> Result<()> {
        let variable = if let Home::Wasm(variable, _) = register.home { self.counted_up(variable) } else { None };
        let done = variable.and_then(|variable| self.process.store.assign(variable, value.bits.as_u128()));
        done.context("only a number in a local, an operand or a global can be changed")
    }

    fn show(&self, thread: ThreadId, register: &Register) -> Option<Shown> {
        // A number that points into memory is no address of code.
        let symbols = if register.home == Home::Pc { &self.symbols } else { &Symbols::default() };
        let mut shown = Shown::of(&register.name, &self.read(thread, register)?, None, symbols);
        if let Some(value) = self.value(register).filter(|value| value.ty != wasm::Type::V128) {
            shown.meaning = format!("{} {}", value.ty, shown.meaning);
        }
        Some(shown)
    }

    fn peek(&self, address: u64, size: usize) -> Vec<u8> {
        let rest = self.process.store.bytes(self.process.instance).get(address as usize..).unwrap_or_default();
        rest[..size.min(rest.len())].to_vec()
    }

    fn poke(&mut self, address: u64, bytes: &[u8]) {
        if let Some(memory) = self.process.store.memory(self.process.instance) {
            memory.bytes_mut()[address as usize..][..bytes.len()].copy_from_slice(bytes);
        }
    }

    fn instruction(&self, address: u64) -> Option<Instruction> {
        let (instruction, length) = self.decode(address)?;
        let callee =
            [op::Call, op::ReturnCall].contains(&instruction.op).then(|| self.function_name(instruction.indices()[0]));
        let comment = callee.flatten().map(|name| format!("  ;; <{name}>")).unwrap_or_default();
        Some(Instruction { length, text: format!("{instruction}{comment}") })
    }

    fn has_mnemonic(&self, name: &str) -> bool {
        wasm::rows().any(|row| row.mnemonic.eq_ignore_ascii_case(name))
    }

    fn is_at(&self, mnemonic: &str) -> bool {
        self.decode(self.pc())
            .is_some_and(|(instruction, _)| instruction.op.row().mnemonic.eq_ignore_ascii_case(mnemonic))
    }

    fn save(&mut self, extent: Extent) -> Result<(String, u64)> {
        let (setup, length) = wasm_cut::cut(&mut self.process, &self.binary, extent.wanted, &[])
            .map_err(anyhow::Error::msg)
            .context("cannot cut a case here")?;
        let mut case = Wasm32::case_of(setup, &[])?;
        (case.title, case.source) = super::caption(self, length);
        Ok((Wasm32::write_case(&case), length))
    }

    fn oracles(&self) -> Vec<String> {
        self.witnesses.iter().map(|witness| witness.name.clone()).collect()
    }

    fn compare(&mut self, extent: Extent) -> Result<(Vec<Opinion>, u64)> {
        // A compiler's fault may show only in the code as it is written.
        let guilty: Vec<_> = self.verdicts.iter().filter_map(guilty_offset).collect();
        if guilty.contains(&self.pc()) {
            return Ok((self.verdicts.clone(), 1));
        }
        Ok(match wasm_cut::cut(&mut self.process, &self.binary, extent.wanted.min(extent.most), &guilty) {
            Ok((setup, length)) => {
                (self.witnesses.iter_mut().map(|it| it.ask(&setup, None)).collect::<Result<_>>()?, length)
            }
            Err(why) => (silence(&self.witnesses, why), 1),
        })
    }

    fn description(&self) -> Option<Description> {
        None
    }
}
