//! From a frame to its caller's, by `.eh_frame` and `.debug_frame`, or else by the chain of frame pointers.

use emu::{Memory, Permissions, Registers};
use gimli::{
    BaseAddresses, CfaRule, CieOrFde, DebugFrame, EhFrame, EvaluationResult, FrameDescriptionEntry, Piece, Register,
    RegisterRule, SectionId, UnwindContext, UnwindExpression, UnwindSection, Value, Vendor,
};

use super::{Reader, Section, Symbols};
use crate::Debuggable;

const MAX_OPERATIONS: u32 = 1000;

type Entry = FrameDescriptionEntry<Reader>;

/// A call that has not returned. In a caller, only the registers that calls preserve mean anything.
#[derive(Clone)]
pub struct Activation {
    pub pc: u64,
    pub registers: Registers,
    /// Whether `pc` follows a call. Otherwise it is the next instruction to run.
    pub is_calling: bool,
    /// Whether it was found without tables.
    pub is_guessed: bool,
}

impl Activation {
    /// An address within its instruction.
    pub fn probe(&self) -> u64 {
        self.pc.wrapping_sub(self.is_calling.into())
    }
}

pub struct Tables {
    eh: Table<EhFrame<Reader>>,
    debug: Table<DebugFrame<Reader>>,
}

struct Table<S> {
    section: S,
    bases: BaseAddresses,
    /// By address.
    entries: Vec<Entry>,
}

impl Symbols {
    /// The innermost first.
    pub(crate) fn unwind<I: Debuggable>(
        &self,
        registers: &Registers,
        pc: u64,
        memory: &Memory,
    ) -> impl Iterator<Item = Activation> {
        let first = Activation { pc, registers: registers.clone(), is_calling: false, is_guessed: false };
        std::iter::successors(Some(first), move |callee| {
            let stack = |frame: &Activation| frame.registers[I::STACK_POINTER];
            let moves_on = |caller: &Activation| (caller.pc, stack(caller)) != (callee.pc, stack(callee));
            self.caller::<I>(callee, memory).filter(|caller| is_code(memory, caller.pc) && moves_on(caller))
        })
    }

    fn caller<I: Debuggable>(&self, callee: &Activation, memory: &Memory) -> Option<Activation> {
        if let Some(file) = self.file_at(callee.probe()) {
            let Tables { eh, debug } = file.tables.get_or_init(|| Tables::read(&file.sections));
            let address = callee.probe().wrapping_sub(file.bias);
            if let Some(entry) = debug.entry(address) {
                return debug.caller::<I>(entry, address, callee, memory);
            } else if let Some(entry) = eh.entry(address) {
                return eh.caller::<I>(entry, address, callee, memory);
            }
        }
        let chained = follow_chain::<I>(callee, memory);
        // A function that calls nothing needs no frame, and one that has been jumped to by mistake has none.
        let is_elsewhere = |pc: u64| self.at(pc).is_none_or(|it| Some(it) != self.at(callee.pc)) && pc != callee.pc;
        let is_missed =
            |&pc: &u64| is_code(memory, pc) && is_elsewhere(pc) && chained.as_ref().is_none_or(|it| it.pc != pc);
        match I::return_address(&callee.registers, memory).filter(|_| !callee.is_calling).filter(is_missed) {
            Some(pc) => {
                let mut caller = Activation { pc, is_calling: true, is_guessed: true, ..callee.clone() };
                caller.registers[I::STACK_POINTER] += if I::LINK.is_none() { 8 } else { 0 };
                Some(caller)
            }
            None => chained,
        }
    }
}

fn follow_chain<I: Debuggable>(callee: &Activation, memory: &Memory) -> Option<Activation> {
    let (chain, pointer, mut registers) = (I::CHAIN, callee.registers[I::CHAIN.pointer], callee.registers.clone());
    let previous =
        I::load_word(memory, pointer.wrapping_add_signed(chain.previous)).filter(|&it| it > pointer || it == 0)?;
    let link = if chain.caller_keeps_link { previous } else { pointer }.wrapping_add_signed(chain.link);
    registers[I::STACK_POINTER] = link.wrapping_add(8);
    registers[chain.pointer] = previous;
    Some(Activation { pc: I::load_word(memory, link)?, registers, is_calling: true, is_guessed: true })
}

fn is_code(memory: &Memory, address: u64) -> bool {
    memory.permissions(address).contains(Permissions::EXECUTE)
}

impl Tables {
    fn read(sections: &dyn Fn(SectionId) -> Section) -> Self {
        let Section { address, data } = sections(SectionId::EhFrame);
        let (mut eh, mut debug) = (EhFrame::from(data), DebugFrame::from(sections(SectionId::DebugFrame).data));
        // It only lets the operation for signed return addresses be read, which no other of our ISAs has.
        eh.set_vendor(Vendor::AArch64);
        debug.set_vendor(Vendor::AArch64);
        let bases = BaseAddresses::default().set_eh_frame(address);
        Self { eh: Table::read(eh, bases.clone()), debug: Table::read(debug, bases) }
    }
}

impl<S: UnwindSection<Reader>> Table<S> {
    fn read(section: S, bases: BaseAddresses) -> Self {
        let entries = section.entries(&bases).map_while(Result::ok).filter_map(|entry| match entry {
            CieOrFde::Fde(partial) => partial.parse(S::cie_from_offset).ok(),
            CieOrFde::Cie(_) => None,
        });
        let mut entries: Vec<_> = entries.collect();
        entries.sort_by_key(|entry| (entry.initial_address(), entry.len()));
        Self { section, bases, entries }
    }

    fn entry(&self, address: u64) -> Option<&Entry> {
        let before = &self.entries[..self.entries.partition_point(|entry| entry.initial_address() <= address)];
        before.last().filter(|entry| entry.contains(address))
    }

    fn caller<I: Debuggable>(
        &self,
        entry: &Entry,
        address: u64,
        callee: &Activation,
        memory: &Memory,
    ) -> Option<Activation> {
        let mut context = UnwindContext::new();
        let row = entry.unwind_info_for_address(&self.section, &self.bases, &mut context, address).ok()?;
        let read = |Register(number)| I::from_dwarf(number).map(|word| callee.registers[word]);
        let evaluate = |expression: &UnwindExpression<usize>, first: Option<u64>| {
            let mut evaluation = expression.get(&self.section).ok()?.evaluation(entry.cie().encoding());
            evaluation.set_max_iterations(MAX_OPERATIONS);
            first.into_iter().for_each(|first| evaluation.set_initial_value(first));
            let mut state = evaluation.evaluate();
            loop {
                state = match state.ok()? {
                    EvaluationResult::RequiresRegister { register, .. } => {
                        evaluation.resume_with_register(Value::Generic(read(register).unwrap_or(callee.pc)))
                    }
                    EvaluationResult::RequiresMemory { address, .. } => {
                        evaluation.resume_with_memory(Value::Generic(I::load_word(memory, address)?))
                    }
                    EvaluationResult::Complete
                        if let [Piece { location: gimli::Location::Address { address }, .. }] =
                            evaluation.as_result() =>
                    {
                        return Some(*address);
                    }
                    _ => return None,
                };
            }
        };
        let frame = match row.cfa() {
            CfaRule::RegisterAndOffset { register, offset } => read(*register)?.wrapping_add_signed(*offset),
            CfaRule::Expression(expression) => evaluate(expression, None)?,
        };
        let saved = |register| match row.register(register) {
            None | Some(RegisterRule::SameValue) => read(register),
            Some(RegisterRule::Offset(offset)) => I::load_word(memory, frame.wrapping_add_signed(offset)),
            Some(RegisterRule::ValOffset(offset)) => Some(frame.wrapping_add_signed(offset)),
            Some(RegisterRule::Register(other)) => read(other),
            Some(RegisterRule::Expression(place)) => I::load_word(memory, evaluate(&place, Some(frame))?),
            Some(RegisterRule::ValExpression(value)) => evaluate(&value, Some(frame)),
            Some(_) => None,
        };
        let mut registers = callee.registers.clone();
        registers[I::STACK_POINTER] = frame;
        for &(register, _) in row.registers() {
            if let Some((word, value)) = I::from_dwarf(register.0).zip(saved(register)) {
                registers[word] = value;
            }
        }
        let pc = saved(entry.cie().return_address_register())?;
        Some(Activation { pc, registers, is_calling: !entry.is_signal_trampoline(), is_guessed: callee.is_guessed })
    }
}
