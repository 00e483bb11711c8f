//! From a form to a meaning, and to the inputs that a `Unit` expects.

use decoders::x86::{Arg, Detail, Kind, Operation, Scheme, op};
use decoders::{Access, Insn};

use super::id;
use super::unit::{ADDS_B, MEMORY_FOR_MMX, NAMES_MMX};
use crate::machine::{Op, UNUSED, Writes};
use crate::x86::lower::lower_with;

const ORDER_132: u8 = 0;
const ORDER_213: u8 = 1;

/// None for an operation that is not this folder's.
pub fn lower(insn: &Insn, detail: &Detail) -> Option<Op> {
    if !(op::Packsswb..=op::Vfnmsubsd).contains(&detail.operation) {
        return None;
    }
    let args = detail.args();
    let is_memory = |arg: &&Arg| matches!(arg.kind, Kind::Memory | Kind::Pointer);
    let is_register = |arg: &&Arg| !is_memory(arg) && arg.kind != Kind::Immediate;
    let (memory, immediate) = (args.iter().find(is_memory), args.last().filter(|arg| arg.kind == Kind::Immediate));
    let target = args.first().filter(|arg| arg.access.contains(Access::WRITE));
    let destination = target.filter(is_register);

    // Without VEX, a destination that is read is also `a`.
    let only_written = destination.is_some_and(|it| detail.scheme.is_vex() || !it.access.contains(Access::READ));
    let mut registers = args.iter().filter(is_register).skip(only_written.into());
    let mut a = registers.next();
    let b = memory.or_else(|| registers.next()).or(a);
    let (mut third, mut variant) = (registers.next(), 0);
    if detail.operation >= op::Vfmaddsubps {
        (a, third) = if detail.variant == ORDER_132 { (destination, a) } else { (a, destination) };
        variant |= ADDS_B * u8::from(detail.variant == ORDER_213);
    }
    variant |= NAMES_MMX * u8::from(args.iter().any(|arg| arg.kind == Kind::Mm));
    variant |= MEMORY_FOR_MMX * u8::from(matches!(detail.operation, op::Cvtpi2ps | op::Cvtpi2pd) && memory.is_some());

    // A meaning knows how much of a register it uses, so hot kinds need not say.
    let inputs = [b, a, third, immediate].into_iter().flatten().map(|arg| {
        let mut input = *arg;
        input.bits = if is_register(&arg) { detail.size } else { arg.bits };
        input
    });
    let (target, mut own) = (target.map(|arg| arg.kind), *detail);
    own.operation = meaning(detail, target, memory.is_some(), immediate.is_some());
    (own.variant, own.scheme) = (variant, if target == Some(Kind::Mm) { Scheme::Mmx } else { detail.scheme });
    let mut op = lower_with(insn, &own, inputs);
    op.operands.d = destination.map_or(UNUSED, |arg| arg.value(insn) as u8);
    (op.writes, op.also_writes) = (writes(own.operation, target), op.operands.d);
    Some(op)
}

/// Operations that differ only in the type that they claim for their bits share a meaning.
#[allow(non_upper_case_globals)]
fn meaning(detail: &Detail, target: Option<Kind>, loads: bool, immediate: bool) -> Operation {
    use id::*;
    let (stores, long) = (target == Some(Kind::Memory), detail.size == 64);
    match detail.operation {
        Movups | Movaps | Movupd | Movapd | Movdqa | Movdqu | Movntdqa | Lddqu if !stores => Move,
        Movups | Movaps | Movupd | Movapd | Movdqa | Movdqu | Movntps | Movntpd | Movntdq | Movntq => Store,
        Movhps | Movhpd if stores => StoreHigh,
        Movhps | Movhpd => Movlhps,
        Movd if target == Some(Kind::General) => {
            if long {
                Pextrq
            } else {
                Pextrd
            }
        }
        Movd if long => {
            if stores {
                StoreDouble
            } else {
                Movq
            }
        }
        Movd | Movss if stores => StoreSingle,
        Movq | Movsd | Movlps | Movlpd if stores => StoreDouble,
        Movss if loads => Movd,
        Movsd if loads => Movq,
        Movlps | Movlpd => Movsd,
        Movq2dq | Movdq2q => Movq,
        Extractps => Pextrd,
        Maskmovq => Maskmovdqu,
        Vmaskmovps | Vpmaskmovd => {
            if stores {
                MaskedStore32
            } else {
                Vpmaskmovd
            }
        }
        Vmaskmovpd | Vpmaskmovq => {
            if stores {
                MaskedStore64
            } else {
                Vpmaskmovq
            }
        }

        Andps | Andpd => Pand,
        Andnps | Andnpd => Pandn,
        Orps | Orpd => Por,
        Xorps | Xorpd => Pxor,
        Unpcklps => Punpckldq,
        Unpckhps => Punpckhdq,
        Unpcklpd => Punpcklqdq,
        Unpckhpd => Punpckhqdq,
        Blendps => Vpblendd,
        Vbroadcastss => Vpbroadcastd,
        Vbroadcastsd => Vpbroadcastq,
        Pshufw => Pshuflw,
        Vpermilps if immediate => Pshufd,
        Vpermilpd if immediate => VpermilpdImmediate,

        Cvtpi2pd => Cvtdq2pd,
        Cvtps2pi => Cvtps2dq,
        Cvttps2pi => Cvttps2dq,
        Cvtpd2pi => Cvtpd2dq,
        Cvttpd2pi => Cvttpd2dq,
        own => own,
    }
}

#[allow(non_upper_case_globals)]
#[rustfmt::skip]
fn writes(meaning: Operation, target: Option<Kind>) -> Writes {
    use id::*;
    match meaning {
        _ if target == Some(Kind::General) => Writes::Integer,
        Movd | Movss | Addss | Subss | Mulss | Divss | Minss | Maxss | Sqrtss | Roundss | Cmpss | Cvtsi2ss | Cvtsd2ss
        | Vfmaddss | Vfmsubss | Vfnmaddss | Vfnmsubss => Writes::Single,
        Movq | Movsd | Addsd | Subsd | Mulsd | Divsd | Minsd | Maxsd | Sqrtsd | Roundsd | Cmpsd | Cvtsi2sd | Cvtss2sd
        | Vfmaddsd | Vfmsubsd | Vfnmaddsd | Vfnmsubsd => Writes::Float,
        Pcmpestri | Pcmpistri | Pcmpestrm | Pcmpistrm | Vzeroall | Vgatherdd | Vgatherdq | Vgatherqd | Vgatherqq => {
            Writes::Several
        }
        _ => Writes::Nothing,
    }
}
