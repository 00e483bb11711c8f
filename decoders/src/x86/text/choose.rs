//! Which form some operands mean: of those that take them, the shortest.

use super::mnemonics::Spelling;
use super::names::Register;
use super::written::{Address, Operand, Written};
use crate::Insn;
use crate::text::Value;
use crate::x86::detail::Place;
use crate::x86::encode::{self, LONG_OFFSET, Refusal};
use crate::x86::memory::SEGMENT;
use crate::x86::registers::{NONE, RDI, RIP};
use crate::x86::{Arg, Detail, Kind, Memory, Prefixes, Segment, op};

/// A statement, with its operands in Intel's order.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub operands: &'a [Operand],
    pub is_intel: bool,
    /// The statement's address.
    pub here: u64,
    pub prefixes: Prefixes,
    /// What the prefixes `data16` and `addr32` and the name of a segment ask for.
    pub size_16: bool,
    pub narrow: bool,
    pub segment: Segment,
}

/// Why a form does not take the operands. A later one came nearer.
#[derive(Clone, Copy)]
pub enum Miss {
    Count,
    /// The operand at this position is not what `Arg` needs.
    Kind(usize, &'static Arg),
    Range(usize, &'static Arg),
    Refused(Refusal),
    /// A prefix is not part of this form.
    Prefix,
}

pub enum Choice {
    Found(Insn, Spelling),
    /// Forms of several widths take the operands.
    Ambiguous,
    None,
}

/// The opcode of x87's arithmetic into `st(i)`. Where that is `st(0)`, assemblers take the other.
const TO_ST_I: u8 = 0xdc;

impl Request<'_> {
    pub fn choose(&self, spellings: &[Spelling]) -> Choice {
        let mut best: Option<(_, Insn, Spelling)> = None;
        let mut widths = (None, false);
        for &spelling in spellings.iter().filter(|spelling| self.may_take(spelling)) {
            let Ok((insn, length)) = self.apply(spelling) else { continue };
            let detail = Detail::of(insn.form);
            // These have a usual width, so only a register or a size asks for 16 bits.
            let is_unusual = has_default_size(detail) && (detail.size == 16) != self.size_16;
            let may_outgrow = self.operands.iter().any(|operand| operand.is_unsettled && is_number(operand))
                && detail.args().iter().any(|arg| arg.kind == Kind::Immediate && arg.bits < detail.size.min(32));
            let width =
                detail.args().iter().find(|arg| matches!(arg.kind, Kind::Memory | Kind::Pointer)).map(|arg| arg.bits);
            if !is_unusual && let Some(width) = width {
                widths.1 |= widths.0.replace(width).is_some_and(|other| other != width);
            }
            // Of two forms that take `st(0)` twice, the place of a plain `st` picks one.
            let is_other_top = detail.args().iter().zip(self.operands).any(|(arg, operand)| {
                arg.place == Place::Rm && matches!(operand.written, Written::Register(Register { bits: 0, .. }))
            });
            let cost = (is_unusual | is_other_top, may_outgrow, length, detail.opcode.byte == TO_ST_I);
            if best.is_none_or(|(least, ..)| cost < least) {
                best = Some((cost, insn, spelling));
            }
        }
        match best {
            Some(_) if widths.1 => Choice::Ambiguous,
            Some((_, insn, spelling)) => Choice::Found(insn, spelling),
            None => Choice::None,
        }
    }

    /// A quick test that spares most spellings the whole of [`Self::apply`].
    #[inline]
    fn may_take(&self, spelling: &Spelling) -> bool {
        let detail = Detail::of(spelling.form);
        let suits = |(arg, operand): (&Arg, &Operand)| match operand.written {
            Written::Register(register) => takes(arg, detail, register),
            Written::Memory(_) => matches!(arg.kind, Kind::Memory | Kind::Pointer),
            _ => matches!(arg.kind, Kind::Memory | Kind::Immediate | Kind::Target),
        };
        detail.args().len() != self.operands.len() || detail.args().iter().zip(self.operands).all(suits)
    }

    /// The instruction that `spelling` makes of the operands, and its length.
    pub fn apply(&self, spelling: Spelling) -> Result<(Insn, usize), Miss> {
        let detail = Detail::of(spelling.form);
        let args = &detail.args()[..detail.args().len() - usize::from(spelling.immediate.is_some())];
        let mut insn = Insn::new(spelling.form, &[]);
        let left_out = left_out(detail, args, self.operands.len()).ok_or(Miss::Count)?;
        let (mut operands, mut from_end, mut to_label) = (self.operands.iter().enumerate(), None, None);
        for (index, arg) in args.iter().enumerate() {
            let position = usize::from(arg.position);
            let Some((number, operand)) = (left_out >> index & 1 == 0).then(|| operands.next()).flatten() else {
                let fixed = detail.signature.recipes[position].bias;
                insn.values[position] = if arg.kind == Kind::Pointer {
                    self.decorated(Memory::at(fixed, 0), arg).pack()[0]
                } else {
                    fixed.into()
                };
                continue;
            };
            let distance = self.place(operand, arg, detail, &mut insn).map_err(|in_range| match in_range {
                true => Miss::Kind(number, arg),
                false => Miss::Range(number, arg),
            })?;
            match distance {
                Some((at, value)) if value.is_address() || value.unknown => to_label = Some((at, value)),
                Some((at, value)) => from_end = Some((at, value.number, Miss::Range(number, arg))),
                None => {}
            }
        }
        if let Some(number) = spelling.immediate {
            insn.values[usize::from(detail.args()[args.len()].position)] = number.into();
        }
        self.add_prefixes(detail, &mut insn)?;

        let length = |insn: &Insn| encode::shortest(insn).map(|bytes| bytes.length);
        let length_here = length(&insn).map_err(|(refusal, _)| Miss::Refused(refusal))?;
        if let Some((at, number, miss)) = from_end {
            insn.values[at] = number.wrapping_add(length_here as i64);
            length(&insn).map_err(|_| miss)?;
            insn = insn.of_length(length_here);
        }
        if let Some((at, label)) = to_label.filter(|(_, label)| !label.unknown) {
            insn.values[at] = label.number.wrapping_sub(self.here as i64);
        }
        Ok((insn, length_here))
    }

    fn add_prefixes(&self, detail: &Detail, insn: &mut Insn) -> Result<(), Miss> {
        let (signature, notrack) = (detail.signature, self.prefixes & Prefixes::NOTRACK);
        let admits = |prefixes: &Prefixes| signature.admitted >> prefixes.bits() & 1 == 1;
        let meant =
            [self.prefixes - notrack, self.prefixes & Prefixes::LOCK].into_iter().find(admits).ok_or(Miss::Prefix)?;
        signature.prefixes_at.inspect(|&at| insn.values[usize::from(at)] = meant.bits().into());
        insn.redundant |= (self.prefixes - meant).bits();
        let mut addresses = detail
            .args()
            .iter()
            .filter(|arg| matches!(arg.kind, Kind::Memory | Kind::Pointer))
            .map(|arg| arg.memory(insn));
        let narrow = detail.opcode.counted && detail.size == 32 || addresses.clone().any(|memory| memory.narrow);
        let is_whole = (!self.size_16 || detail.size == 16 && has_default_size(detail))
            && (!self.narrow || narrow)
            && (self.segment == Segment::Default || addresses.any(|memory| memory.segment == self.segment));
        if is_whole { Ok(()) } else { Err(Miss::Prefix) }
    }

    fn decorated(&self, mut memory: Memory, arg: &Arg) -> Memory {
        let is_in_es = arg.kind == Kind::Pointer && arg.place == Place::Fixed && memory.base == RDI;
        memory.segment = match memory.segment {
            Segment::Es if is_in_es => Segment::Default,
            Segment::Default if !is_in_es => self.segment,
            segment => segment,
        };
        memory.narrow |= self.narrow && (arg.kind == Kind::Pointer || memory.base == NONE && memory.index >= NONE);
        memory
    }

    /// Gives `arg` its values, but for a distance, which is returned with its position. The error is false where only
    /// a number is at fault.
    fn place(
        &self,
        operand: &Operand,
        arg: &Arg,
        detail: &Detail,
        insn: &mut Insn,
    ) -> Result<Option<(usize, Value)>, bool> {
        let position = usize::from(arg.position);
        let is_jump = matches!(detail.operation, op::JmpIndirect | op::CallIndirect);
        insn.values[position] = match (operand.written, arg.kind) {
            (Written::Register(register), _) if takes(arg, detail, register) => register.value,
            (Written::Bare(value), Kind::Target) => return Ok(Some((position, value))),
            (Written::Immediate(value), Kind::Immediate) => immediate(value, arg, detail, insn).ok_or(false)?,
            (Written::Bare(value), Kind::Immediate) if self.is_intel && !value.is_address() => {
                immediate(value, arg, detail, insn).ok_or(false)?
            }
            (Written::Bare(value), Kind::Memory) if !is_jump && (!self.is_intel || value.is_address()) => {
                return self.place_memory(Address::absolute(value), operand, arg, insn);
            }
            // Until a symbol is known, it may be a label.
            (Written::Bare(value), Kind::Memory) if !is_jump && value.unknown && detail.operation == op::Lea => {
                return self.place_memory(Address::absolute(value), operand, arg, insn);
            }
            (Written::Memory(address), Kind::Memory | Kind::Pointer) => {
                return self.place_memory(address, operand, arg, insn);
            }
            _ => return Err(true),
        };
        if insn.form.operands[position].fits(insn.values[position]) { Ok(None) } else { Err(true) }
    }

    fn place_memory(
        &self,
        address: Address,
        operand: &Operand,
        arg: &Arg,
        insn: &mut Insn,
    ) -> Result<Option<(usize, Value)>, bool> {
        let (position, mut memory) = (usize::from(arg.position), self.decorated(address.memory(), arg));
        let vector = address.index.map(|index| index.kind).filter(|kind| matches!(kind, Kind::Xmm | Kind::Ymm));
        let shape_fits = match arg.place {
            // Assemblers disagree on whether the size is that of an element or of them all.
            Place::Gathered { wide } => vector == Some(if wide { Kind::Ymm } else { Kind::Xmm }),
            _ => vector.is_none() && address.bits.is_none_or(|bits| bits == arg.bits || arg.bits == 0),
        };
        if memory.narrow && u32::try_from(memory.offset).is_ok() {
            memory.offset = (memory.offset as i32).into();
        }
        let (mut values, count) = (memory.pack(), if arg.kind == Kind::Pointer { 1 } else { 2 });
        if arg.kind == Kind::Pointer && memory.segment == Segment::Ds && !insn.form.operands[position].fits(values[0]) {
            values[0] &= !SEGMENT;
        }
        let registers_fit = (0..count).all(|index| insn.form.operands[position + index].fits(values[index]));
        if !shape_fits || !registers_fit || arg.kind == Kind::Pointer && (memory.index, memory.offset) != (NONE, 0) {
            return Err(true);
        }
        insn.values[position..][..count].copy_from_slice(&values[..count]);
        if arg.kind == Kind::Pointer {
            return Ok(None);
        }
        if memory.base == RIP {
            return Ok(Some((position + 2, Value { number: memory.offset, ..address.offset })));
        }
        insn.values[position + 2] = memory.offset;
        insn.redundant |= if operand.is_unsettled { LONG_OFFSET } else { 0 };
        let is_whole = arg.place == Place::Absolute && !memory.narrow;
        if is_whole || i32::try_from(memory.offset).is_ok() { Ok(None) } else { Err(false) }
    }
}

fn is_number(operand: &Operand) -> bool {
    matches!(operand.written, Written::Immediate(_) | Written::Bare(_))
}

pub fn has_default_size(detail: &Detail) -> bool {
    matches!(detail.operation, op::Push | op::Pop | op::Pushf | op::Popf | op::Enter | op::Leave)
        || matches!(detail.operation, op::Fldenv | op::Fnstenv | op::Frstor | op::Fnsave)
}

/// The set of `args` that a statement with `written` operands leaves out, which can be those that have one value.
fn left_out(detail: &Detail, args: &[Arg], written: usize) -> Option<u8> {
    let needs_accumulator = !args.iter().any(|arg| arg.kind == Kind::Pointer) && detail.operation != op::Fnstsw;
    let is_accumulator =
        |arg: &Arg| arg.kind == Kind::General && detail.signature.recipes[usize::from(arg.position)].bias == 0;
    let optional = |pointers: bool| {
        (0..).zip(args).filter(move |(_, arg)| {
            matches!(arg.place, Place::Fixed | Place::Unwritten)
                && (arg.kind == Kind::Pointer) == pointers
                && !(needs_accumulator && is_accumulator(arg))
        })
    };
    let missing = args.len().checked_sub(written)?;
    let set = optional(false).chain(optional(true)).take(missing).fold(0_u8, |set, (index, _)| set | 1 << index);
    (set.count_ones() as usize == missing).then_some(set)
}

fn takes(arg: &Arg, detail: &Detail, register: Register) -> bool {
    // Where a vector instruction has no form for 64 bits, that register stands for the one of 32.
    let is_widened = (arg.bits, register.bits) == (32, 64)
        && matches!(
            detail.operation,
            op::Pextrb
                | op::Pextrw
                | op::Pinsrb
                | op::Pinsrw
                | op::Extractps
                | op::Pmovmskb
                | op::Movmskps
                | op::Movmskpd
        );
    register.kind == arg.kind
        && arg.kind != Kind::Memory
        && (arg.kind != Kind::General || register.bits == arg.bits || is_widened)
}

/// The width of the numbers that can be written for an immediate, with or without a sign.
pub fn written_bits(arg: &Arg, detail: &Detail) -> u32 {
    let is_signed = detail.signature.operands[usize::from(arg.position)].fits(-1);
    (if is_signed { detail.size } else { arg.bits }).into()
}

fn immediate(value: Value, arg: &Arg, detail: &Detail, insn: &Insn) -> Option<i64> {
    let (operand, unused) = (&insn.form.operands[usize::from(arg.position)], 64 - written_bits(arg, detail));
    let (signed, unsigned) = (value.number << unused >> unused, ((value.number as u64) << unused >> unused) as i64);
    let mut readings = [signed, unsigned].into_iter().filter(|_| value.number == signed || value.number == unsigned);
    readings.find(|&number| operand.fits(number))
}
