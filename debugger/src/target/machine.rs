//! A Linux process, a case or assembly, on a register machine.

use std::any::Any;
use std::ops::Range;

use anyhow::{Context, Result, ensure};
use corpus::Setup;
use decoders::{Insn, Role};
use emu::linux::{Checkpoint, Ending, Process, Signal};
use emu::{Breakpoints, Choices, Effect, Machine, Open, Permissions, Registers, Step, Stop, Trap};

use super::{
    Activation, Alarms, Cut, End, Executed, Extent, Flow, Group, Home, Instruction, Location, Register, Shown, Target,
    Thread, ThreadId, overlap, registers,
};
use crate::isa::Description;
use crate::symbols::Symbols;
use crate::value::{Type, Value};
use crate::witness::{Opinion, Witness, silence};
use crate::{Debuggable, Frame};

/// Stands for `pc` among the words that are watched.
const PC: u8 = u8::MAX;

/// A case or assembly.
pub struct Code {
    pub span: Range<u64>,
    pub labels: Vec<(String, u64)>,
    /// Without one, a system call is a trap like any other.
    pub has_kernel: bool,
}

pub struct MachineTarget<I> {
    process: Process<I>,
    symbols: Symbols,
    witnesses: Vec<Witness<Setup>>,
    /// Where a case ends.
    end: Option<u64>,
    has_kernel: bool,
    auxiliary_vector: Vec<u8>,
    is_go: bool,
    /// The faults that a handler has taken. The kernel counts no instruction for one, but each needs a position.
    faults: u64,
    /// The words of the registers that are watched, and whether the kernel is.
    watched: Vec<u8>,
    yields: bool,
    /// The last instruction if it was stepped, and its thread.
    last: Step,
    last_thread: ThreadId,
    /// What the latest steps have left undefined.
    open: Open,
    /// Tries out the cases that are cut.
    scratch: Option<Machine<I>>,
}

impl<I: Debuggable> MachineTarget<I> {
    pub fn of_program(process: Process<I>, witnesses: Vec<Witness<Setup>>) -> Self {
        let symbols = Symbols::of_images::<I>(process.images());
        Self { auxiliary_vector: auxiliary_vector(&process.machine), ..Self::new(process, symbols, witnesses) }
    }

    /// `process` is around a machine that runs `code` to its end.
    pub fn of_code(process: Process<I>, code: Code, witnesses: Vec<Witness<Setup>>) -> Self {
        let Code { span, labels, has_kernel } = code;
        Self { end: Some(span.end), has_kernel, ..Self::new(process, Symbols::of_labels(&labels, span), witnesses) }
    }

    fn new(process: Process<I>, symbols: Symbols, witnesses: Vec<Witness<Setup>>) -> Self {
        let is_go = symbols.named("runtime.g0").next().is_some();
        Self {
            process,
            symbols,
            witnesses,
            end: None,
            has_kernel: true,
            auxiliary_vector: Vec::new(),
            is_go,
            faults: 0,
            watched: Vec::new(),
            yields: false,
            last: Step::default(),
            last_thread: 0,
            open: Open::default(),
            scratch: None,
        }
    }

    /// With `notes_open`, `limit` is 1.
    fn advance(&mut self, limit: u64, notes_open: bool) -> Option<End> {
        let Self { process, last, open, watched, yields, end, has_kernel, .. } = self;
        self.last_thread = process.thread();
        process.machine.memory.forget_touches();
        let (images, mut is_first, mut fault, mut bare_trap) = (process.images().len(), true, None, None);
        let is_slow = watched.iter().any(|&word| !registers::is_general::<I>(word));
        let mut resume = |machine: &mut Machine<I>, limit: u64| {
            let until = machine.executed + limit;
            let mut must_step = std::mem::take(&mut is_first);
            if Some(machine.pc) == *end {
                return Stop::End;
            } else if !must_step && (*yields || fault.is_some()) {
                return Stop::Limit;
            }
            let mut stop = None;
            // Only the general registers can be watched at full speed.
            while stop.is_none() && must_step {
                stop = step_noting(machine, last, open, notes_open);
                let is_watched = written(last).any(|(word, _)| watched.contains(&word)) || watched.contains(&PC);
                stop = stop.or((is_watched || machine.executed == until).then_some(Stop::Limit));
                must_step = is_slow && !machine.memory.is_touched() && !machine.is_at_breakpoint();
            }
            let stop = stop.unwrap_or_else(|| {
                last.effects.clear();
                machine.run(until - machine.executed)
            });
            if let (Stop::Trap(trap), false) = (stop, *has_kernel) {
                bare_trap = Some(Ending::Killed(Signal::of(trap), Some(trap)));
                return Stop::Limit;
            }
            // The kernel may give it the value that it has.
            last.effects
                .extend((stop == Stop::Trap(Trap::Syscall)).then_some(Effect::Write { word: I::RESULT, mask: !0 }));
            fault = matches!(stop, Stop::Trap(trap) if trap != Trap::Syscall).then_some(machine.executed);
            stop
        };
        let mut ending = process.advance(limit, &mut resume).or(bare_trap);
        if ending.is_none() && Some(process.machine.pc) == self.end {
            ending = process.advance(1, |_, _| Stop::End);
        }
        self.faults += u64::from(ending.is_none() && fault == Some(process.machine.executed));
        if !notes_open || process.thread() != self.last_thread {
            self.open.clear();
        }
        if process.images().len() != images {
            self.symbols.add::<I>(process.images());
        }
        ending.map(|ending| self.describe(ending))
    }

    fn describe(&self, ending: Ending) -> End {
        let address = self.process.machine.fault_address;
        let cause = match ending {
            Ending::Exited(status) => return End::Exited(status),
            Ending::Stopped(Stop::End) => return End::Finished(Vec::new()),
            Ending::Killed(signal, Some(trap)) => {
                let signal = if self.has_kernel { format!("{signal}, ") } else { String::new() };
                let access =
                    matches!(trap, Trap::Memory | Trap::Misaligned).then(|| format!(", accessing {address:#x}"));
                format!("{signal}trap {}{}", trap.name(), access.unwrap_or_default())
            }
            Ending::Killed(signal, None) => signal.to_string(),
            Ending::Stopped(stop) => format!("trap {stop}"),
            Ending::Deadlock => "every thread waits for another".into(),
            Ending::OutOfMemory => "it has used up its memory".into(),
            Ending::Unlinkable => "its libraries cannot be loaded".into(),
        };
        End::Failed { position: self.position(), signal: ending.status().checked_sub(128).unwrap_or(6), cause }
    }

    fn state_of(&self, thread: ThreadId) -> Option<(&Registers, u64)> {
        let machine = &self.process.machine;
        match thread == self.thread() {
            true => Some((&machine.registers, machine.pc)),
            false => self.process.threads().find(|it| it.id == thread).map(|it| (it.registers, it.pc)),
        }
    }

    fn decode(&self, address: u64) -> Option<Insn> {
        I::decode(&self.peek(address, I::MAX_LENGTH)).ok()
    }

    fn activation_in(&self, registers: &Registers) -> Activation {
        let (stack, goroutine) = (registers[I::STACK_POINTER], registers[I::GOROUTINE]);
        // A goroutine's record starts with the bounds of its stack.
        let bound = |offset| I::load_word(&self.process.machine.memory, goroutine.wrapping_add(offset));
        match bound(0).zip(bound(8)).filter(|&(low, high)| self.is_go && (low..=high).contains(&stack)) {
            Some((_, high)) => Activation { owner: goroutine, depth: high - stack },
            None => Activation { owner: self.thread().into(), depth: !stack },
        }
    }

    fn cut(&mut self, extent: Extent, is_whole: bool) -> Result<Result<Cut, &'static str>> {
        self.arm(&Alarms::default());
        let scratch = self.scratch.take().map_or_else(corpus::machine, Ok)?;
        Ok(Cut::of(&mut self.process, self.scratch.insert(scratch), extent, is_whole))
    }
}

/// Steps, and with `notes_open` carries on the record of what is undefined.
fn step_noting<I: Debuggable>(
    machine: &mut Machine<I>,
    step: &mut Step,
    open: &mut Open,
    notes_open: bool,
) -> Option<Stop> {
    let swaps = notes_open && !machine.tracks_open;
    let mut swap = |machine: &mut Machine<I>| {
        if swaps {
            machine.tracks_open ^= true;
            std::mem::swap(&mut machine.open, open);
        }
    };
    swap(machine);
    let stop = machine.step(Choices::empty(), step);
    swap(machine);
    stop
}

fn written(step: &Step) -> impl Iterator<Item = (u8, u64)> {
    step.effects.iter().filter_map(|&effect| match effect {
        Effect::Write { word, mask } | Effect::Accrue { word, raised: mask @ 1.., .. } => Some((word, mask)),
        _ => None,
    })
}

/// It follows the arguments and the environment on the stack of a new process.
fn auxiliary_vector<I: Debuggable>(machine: &Machine<I>) -> Vec<u8> {
    let addresses = (machine.registers[I::STACK_POINTER]..).step_by(8).skip(1);
    let mut words = addresses.map_while(|address| I::load_word(&machine.memory, address));
    (0..2).for_each(|_| _ = words.find(|&pointer| pointer == 0));
    let pairs = std::iter::from_fn(|| Some([words.next().filter(|&kind| kind != 0)?, words.next()?]));
    pairs.chain([[0; 2]]).flatten().flat_map(|word| I::in_memory_order(word, 8)).collect()
}

impl<I: Debuggable> Target for MachineTarget<I> {
    fn position(&self) -> u64 {
        self.process.machine.executed + self.faults
    }

    fn arm(&mut self, alarms: &Alarms) {
        let (mut ranges, mut breakpoints) = (Vec::new(), Breakpoints::default());
        self.watched.clear();
        for (location, access) in &alarms.watched {
            match location {
                Location::Memory(range) => ranges.push((range.clone(), *access)),
                Location::Register(_, Register { home: Home::Machine(register), .. }) => {
                    self.watched.extend(register.parts().map(|(word, _)| word));
                }
                Location::Register(..) => self.watched.push(PC),
            }
        }
        breakpoints.addresses.extend(&alarms.addresses);
        breakpoints.forms.extend(alarms.mnemonics.iter().flat_map(|name| I::forms_named(name)).map(|form| form.id));
        breakpoints.written.extend(self.watched.iter().filter(|&&word| registers::is_general::<I>(word)));
        self.yields = alarms.kernel || !alarms.watched.is_empty();
        self.process.machine.break_at(&breakpoints);
        self.process.machine.memory.watch(ranges);
    }

    fn run(&mut self, limit: u64) -> Option<End> {
        self.advance(limit, false)
    }

    fn step(&mut self) -> (Executed, Option<End>) {
        let (position, thread, pc) = (self.position(), self.thread(), self.pc());
        let instruction = self.instruction(pc).unwrap_or(Instruction { length: 0, text: "(not mapped)".into() });
        let (before, was_open) = (self.process.machine.registers.clone(), self.open.clone());
        let link = I::return_address(&before, &self.process.machine.memory);
        let end = self.advance(1, true);

        let (after, next) = self.state_of(thread).unwrap_or((&before, pc));
        let following = pc.wrapping_add(instruction.length);
        let is_indirect = self.last.insn.is_some_and(|insn| insn.operands().all(|(it, _)| it.role != Role::Target));
        let has_linked = I::LINK.is_none_or(|link| written(&self.last).any(|(word, _)| word == link));
        let flow = match I::return_address(after, &self.process.machine.memory) {
            _ if next == following => Flow::Other,
            now if now == Some(following) && has_linked => Flow::Call,
            _ if Some(next) == link && is_indirect => Flow::Return,
            _ => Flow::Other,
        };
        let changed = registers::changed::<I>(written(&self.last), [&before, after], [&was_open, &self.open]);
        let show = |it| registers::show::<I>(it, after, &self.open, I::result_type(&instruction.text), &self.symbols);
        let registers = changed.into_iter().map(show).collect();
        let stored = self.last.effects.iter().filter_map(|&effect| match effect {
            Effect::Store { address, size } => Some(address..address.saturating_add(size as u64)),
            _ => None,
        });
        let stores = super::stores(self, stored.chain(self.process.written().iter().cloned()));
        (Executed { position, thread, pc, instruction, flow, registers, stores }, end)
    }

    fn has_touched(&self, location: &Location, access: Permissions) -> bool {
        match location {
            Location::Memory(range) => {
                let mut touches = self.process.machine.memory.touches().iter();
                touches.any(|(touched, kind)| access.contains(*kind) && overlap(range, touched))
            }
            Location::Register(thread, Register { home: Home::Machine(register), .. }) => {
                let register = register.located(&self.process.machine.registers.0);
                *thread == self.last_thread
                    && written(&self.last).any(|(word, mask)| register.mask_in(word) & mask != 0)
            }
            Location::Register(..) => false,
        }
    }

    fn checkpoint(&mut self) -> Box<dyn Any> {
        Box::new((self.process.checkpoint(), self.faults))
    }

    fn restore(&mut self, checkpoint: &dyn Any) {
        let (checkpoint, faults) = checkpoint.downcast_ref::<(Checkpoint, u64)>().expect("it made the checkpoint");
        self.process.restore(checkpoint);
        self.faults = *faults;
        self.open.clear();
    }

    fn forget_future(&mut self) {
        self.process.forget_future();
    }

    fn history_bytes(&self) -> u64 {
        self.process.machine.memory.snapshot_bytes()
    }

    fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    fn is_big_endian(&self) -> bool {
        I::BIG_ENDIAN
    }

    fn pointer_bytes(&self) -> u8 {
        8
    }

    fn pc(&self) -> u64 {
        self.process.machine.pc
    }

    fn thread(&self) -> ThreadId {
        self.process.thread()
    }

    fn threads(&self) -> Vec<Thread> {
        self.process
            .threads()
            .map(|it| Thread { id: it.id, pc: it.pc, waits: it.wait.map(|it| it.to_string()) })
            .collect()
    }

    fn backtrace(&self, thread: ThreadId) -> Vec<Frame> {
        let frames = |(registers, pc)| self.symbols.backtrace::<I>(registers, pc, &self.process.machine.memory);
        self.state_of(thread).map(frames).unwrap_or_default()
    }

    fn activation(&self) -> Activation {
        self.activation_in(&self.process.machine.registers)
    }

    fn caller(&self) -> Option<(u64, Activation)> {
        let machine = &self.process.machine;
        let caller = self.symbols.unwind::<I>(&machine.registers, machine.pc, &machine.memory).nth(1)?;
        (!caller.is_guessed).then(|| (caller.pc, self.activation_in(&caller.registers)))
    }

    fn register(&self, name: &str) -> Option<Register> {
        registers::named::<I>(name)
    }

    fn registers(&self, group: Group) -> Vec<Register> {
        registers::group::<I>(group)
    }

    fn read(&self, thread: ThreadId, register: &Register) -> Option<Value> {
        let (registers, pc) = self.state_of(thread)?;
        Some(match register.home {
            Home::Machine(register) => registers::read::<I>(register, registers),
            _ => Value::new(Type::address(), pc),
        })
    }

    fn write(&mut self, thread: ThreadId, register: &Register, value: &Value) -> Result<()> {
        ensure!(thread == self.thread(), "only the registers of the thread that runs can be changed");
        match register.home {
            Home::Machine(register) => register.set(&mut self.process.machine.registers.0, value.bits),
            _ => self.process.machine.pc = value.bits.as_u64(),
        }
        Ok(())
    }

    fn show(&self, thread: ThreadId, register: &Register) -> Option<Shown> {
        let open = if thread == self.thread() { &self.open } else { &Open::default() };
        Some(match register.home {
            Home::Machine(it) => registers::show::<I>(it, self.state_of(thread)?.0, open, None, &self.symbols),
            _ => Shown::of(&register.name, &self.read(thread, register)?, None, &self.symbols),
        })
    }

    fn peek(&self, address: u64, size: usize) -> Vec<u8> {
        let memory = &self.process.machine.memory;
        let readable = |access| {
            memory.check(address, size, access).map_or_else(|it| it.address.wrapping_sub(address) as usize, |()| size)
        };
        memory.bytes(address, readable(Permissions::READ).max(readable(Permissions::EXECUTE)))
    }

    fn poke(&mut self, address: u64, bytes: &[u8]) {
        self.process.machine.memory.poke(address, bytes);
    }

    fn instruction(&self, address: u64) -> Option<Instruction> {
        let bytes = Some(self.peek(address, I::MAX_LENGTH)).filter(|bytes| !bytes.is_empty())?;
        let length = I::length(&bytes);
        let text = match I::decode(&bytes) {
            Ok(insn) if let Some((_, distance)) = insn.operands().find(|(it, _)| it.role == Role::Target) => {
                let target = crate::value::address(address.wrapping_add_signed(distance), &self.symbols);
                format!("{}  {} {target}", I::text(&insn), I::COMMENT)
            }
            Ok(insn) => I::text(&insn),
            Err(_) => decoders::listing::<I>(&bytes[..length]).trim().into(),
        };
        Some(Instruction { length: length as u64, text })
    }

    fn has_mnemonic(&self, name: &str) -> bool {
        !I::forms_named(name).is_empty()
    }

    fn is_at(&self, mnemonic: &str) -> bool {
        self.decode(self.pc()).is_some_and(|insn| {
            let text = I::text(&insn);
            let mut names =
                [insn.form.mnemonic, I::expand(&insn).form.mnemonic].into_iter().chain(text.split_whitespace().take(1));
            names.any(|name| name.eq_ignore_ascii_case(mnemonic))
        })
    }

    fn save(&mut self, extent: Extent) -> Result<(String, u64)> {
        let cut = self.cut(extent, false)?.map_err(anyhow::Error::msg).context("cannot cut a case here")?;
        let mut case = cut.case;
        (case.title, case.source) = super::caption(self, cut.length);
        Ok((case.to_toml::<I>(), cut.length))
    }

    fn oracles(&self) -> Vec<String> {
        self.witnesses.iter().map(|witness| witness.name.clone()).collect()
    }

    fn compare(&mut self, extent: Extent) -> Result<(Vec<Opinion>, u64)> {
        // The run may go on otherwise where the kernel steps in.
        let (checkpoint, mut most) = (self.process.checkpoint(), 1);
        self.process.advance(extent.most, |_, limit| {
            most = limit;
            Stop::Limit
        });
        self.process.restore(&checkpoint);
        let alone = |stopper| Setup::new::<I>(stopper, I::ILLEGAL.to_vec());
        Ok(match self.cut(Extent { most, ..extent }, true)? {
            Ok(cut) => (
                self.witnesses
                    .iter_mut()
                    .map(|it| it.ask(&cut.case.setup, cut.stopper.map(alone).as_ref()))
                    .collect::<Result<_>>()?,
                cut.length,
            ),
            Err(why) => (silence(&self.witnesses, why), 1),
        })
    }

    fn description(&self) -> Option<Description> {
        let auxiliary_vector = self.auxiliary_vector.clone();
        Some(Description { architecture: I::ARCHITECTURE, features: I::features(), flags: I::FLAGS, auxiliary_vector })
    }
}
