//! From a decoded instruction to the operands that its meaning reads.

use decoders::x86::registers::{FS_BASE, GS_BASE, HIGH_BYTE, NONE, RFLAGS, RIP, RSP};
use decoders::x86::{self, Detail, Segment, op};
use decoders::{Access, FormId, Insn, Role};

use super::signature::{Addressing, Arg, Details, Kind, Signature};
use crate::machine::{Control, Input, Op, Operands, UNUSED, Writes};

pub fn lower(insn: &Insn) -> Op {
    let detail = Detail::of(insn.form);
    if detail.operation == op::Nop {
        let mut bare = *detail;
        bare.size = 32;
        return lower_with(insn, &bare, std::iter::empty());
    }
    let special = super::vector::lower(insn, detail).or_else(|| super::x87::lower(insn, detail));
    special.unwrap_or_else(|| lower_with(insn, detail, detail.args().iter().copied()))
}

/// The meaning will find `args` by their positions.
#[inline]
pub fn lower_with(insn: &Insn, detail: &Detail, args: impl Iterator<Item = x86::Arg>) -> Op {
    let mut signature = Signature::new(detail.size, detail.scheme, detail.variant);
    let mut details = Details { signature: [0; _], scale: 0, segment: NONE, words: [UNUSED; _], immediate: 0 };
    let (mut operands, mut number, mut immediates) = (Operands::NONE, None, 0);
    for (position, arg) in args.enumerate() {
        let value = arg.value(insn);
        details.words[position] = value as u8;
        let kind = match arg.kind {
            x86::Kind::General if value & HIGH_BYTE != 0 => Kind::HighByte,
            x86::Kind::General => Kind::General,
            x86::Kind::Mm => Kind::Mm,
            x86::Kind::Xmm | x86::Kind::Ymm => Kind::Vector,
            x86::Kind::Stack => Kind::Stack,
            x86::Kind::Immediate | x86::Kind::Target => {
                // Only `enter` has two.
                details.immediate |= (value as i32) << (16 * immediates);
                immediates += 1;
                number.get_or_insert(value);
                Kind::Immediate
            }
            x86::Kind::Memory | x86::Kind::Pointer => {
                let memory = arg.memory(insn);
                let addressing = match memory.segment {
                    _ if memory.base == RIP => Addressing::Relative,
                    Segment::Fs | Segment::Gs => Addressing::Segmented,
                    _ if memory.index == NONE => Addressing::Base,
                    _ => Addressing::Indexed,
                };
                match memory.segment {
                    Segment::Fs => details.segment = FS_BASE,
                    Segment::Gs => details.segment = GS_BASE,
                    _ => {}
                }
                (operands.a, operands.b) = (memory.base, memory.index);
                // Only the general machine adds a segment to `rip`.
                let is_rare = memory.base == RIP && memory.segment.has_base();
                signature = signature.with_addressing(addressing);
                signature.0 |= (Signature::NARROW * u64::from(memory.narrow)) | (Signature::WIDE * u64::from(is_rare));
                (details.scale, number) = (memory.scale, Some(memory.offset));
                Kind::Memory
            }
        };
        signature = signature.with_arg(position, Arg::new(kind, arg.bits, arg.aligned));
    }
    if matches!(detail.operation, op::Movs | op::Cmps | op::Stos | op::Lods | op::Scas) {
        signature = signature.with_repeat(detail.prefixes(insn));
    }
    let number = number.unwrap_or(0);
    operands.imm = number as i32;
    if number != operands.imm.into() {
        signature.0 |= Signature::WIDE;
    }
    if signature.has(Signature::WIDE) {
        match signature.addressing() {
            // Such an address may have an immediate beside it, but no scale, and its offset has only 33 bits.
            Addressing::Relative => details.scale = (number >> 32) as u8,
            _ => details.immediate = (number >> 32) as i32,
        }
    }
    for position in
        (0..signature.args()).filter(|&at| !matches!(signature.arg(at).kind(), Kind::Memory | Kind::Immediate))
    {
        match signature.input(position) {
            Some(Input::A) => operands.a = details.words[position],
            Some(Input::B) => operands.b = details.words[position],
            Some(_) => operands.c = details.words[position],
            None => {}
        }
    }
    details.signature = *signature.0.to_le_bytes().first_chunk().expect("a signature is part of a word");

    let (writes, also_writes) = writes(insn, detail);
    if detail.args().first().is_some_and(is_destination) {
        operands.d = details.words[0];
    }
    let control = match detail.operation {
        op::JmpIndirect | op::CallIndirect => Control::Indirect,
        op::Ret => Control::Return,
        _ if !detail.args().iter().any(|arg| arg.kind == x86::Kind::Target) => Control::Next,
        _ if signature.has(Signature::WIDE) => Control::Indirect,
        op::Jmp => Control::Jump,
        op::Call => Control::Call,
        _ => Control::Branch,
    };
    let commutes = matches!(detail.operation, op::Add | op::And | op::Or | op::Xor | op::Test | op::Imul)
        && [0, 1].map(|position| signature.arg(position).kind()) == [Kind::General; 2];
    let (form, extra, length) = (FormId(detail.operation.0), bytemuck::cast(details), insn.length() as u8);
    Op { form, operands, extra, length, writes, also_writes, control, commutes }
}

fn is_destination(arg: &x86::Arg) -> bool {
    arg.kind == x86::Kind::General && arg.access.contains(Access::WRITE)
}

/// Most instructions write no general register but their first operand and `rsp`.
fn writes(insn: &Insn, detail: &Detail) -> (Writes, u8) {
    let is_written = |role| matches!(role, Role::Register(access, _) if access.contains(Access::WRITE));
    let implied = insn.form.implied.iter().filter(|operand| is_written(operand.role) && operand.bias < RFLAGS.into());
    let others = implied.fold(0_u16, |set, operand| set | 1 << operand.bias);
    let is_plain = others & !(1 << RSP) == 0 && !detail.args().iter().skip(1).any(is_destination);
    let writes = match detail.args().first().is_some_and(is_destination) {
        _ if !is_plain => Writes::Several,
        true => Writes::Integer,
        false => Writes::Nothing,
    };
    (writes, if others == 0 { UNUSED } else { RSP })
}
