//! Steering for x86-64.

use std::ops::Range;
use std::sync::LazyLock;

use decoders::x86::registers::*;
use decoders::x86::{Arg, Detail, Kind, Memory, Operation, Segment, X86_64, op};
use decoders::{Encoding, Form, Insn, Random};
use emu::Registers;
use emu::x86::state::*;
use rand::{Rng, RngExt};

use super::values::{self, FORMATS, pick};
use super::{FlagUse, Quirks, Reach, RegisterSet, Steering, UNCHOSEN};

const GENERAL: RegisterSet = 0xffff;
/// Among the flags, x87's condition codes.
const CONDITION_CODES: u64 = 1 << 31;

impl Steering for X86_64 {
    const INTEGERS: Range<u8> = RAX..RFLAGS;
    const FLOATS: Range<u8> = YMM0..MM0;
    const VECTOR_WORDS: u8 = 4;
    const SPARES: [[u8; 2]; 3] = [[8, 9], [10, 11], [14, 15]];
    const BASE: &'static str = "BASE";

    fn quirks(form: &Form) -> Quirks {
        let has_floats = form.implied.iter().any(|operand| operand.bias >= YMM0.into());
        let own = match Detail::of(form).operation {
            op::Int3 | op::Hlt | op::Ud2 => Quirks::TRAPS,
            op::Syscall | op::Int | op::Cpuid | op::Rdtsc | op::Rdtscp | op::Xgetbv => Quirks::INCOMPARABLE,
            op::Rdfsbase | op::Rdgsbase => Quirks::FLOAT_STATE,
            op::Wrfsbase | op::Wrgsbase => Quirks::FLOAT_STATE | Quirks::SENSITIVE,
            op::Div | op::Idiv => Quirks::SENSITIVE,
            op::Push | op::Pop | op::Pushf | op::Call => Quirks::STEPS,
            op::Movs | op::Cmps | op::Stos | op::Lods | op::Scas => Quirks::STEPS | Quirks::SENSITIVE,
            op::Popf => Quirks::STEPS | Quirks::PICKY,
            op::Ret => Quirks::JUMPS_THROUGH_MEMORY,
            op::JmpIndirect if memory_arg(form).is_some() => Quirks::JUMPS_THROUGH_MEMORY,
            op::CallIndirect if memory_arg(form).is_some() => Quirks::JUMPS_THROUGH_MEMORY | Quirks::STEPS,
            op::CallIndirect => Quirks::STEPS,
            op::Cmpxchg | op::Cmpxchg8b | op::Cmpxchg16b => Quirks::COMPARES,
            op::Ldmxcsr | op::Fldcw | op::Fldenv | op::Frstor | op::Fxrstor | op::Xrstor | op::Fbld => Quirks::PICKY,
            op::Rcpps | op::Rcpss | op::Rsqrtps | op::Rsqrtss | op::Fprem | op::Fprem1 => Quirks::APPROXIMATES,
            op::F2xm1 | op::Fyl2x | op::Fyl2xp1 | op::Fpatan => Quirks::APPROXIMATES,
            op::Fsin | op::Fcos | op::Fsincos | op::Fptan => Quirks::APPROXIMATES,
            operation if is_gather(operation) => Quirks::LEADS | Quirks::SCATTERED | Quirks::SENSITIVE,
            _ => Quirks::empty(),
        };
        own | if has_floats { Quirks::FLOAT_STATE } else { Quirks::empty() }
    }

    /// It need not be exact: it only keeps the discarded executions few.
    fn flag_use(form: &Form) -> FlagUse {
        let (detail, all) = (Detail::of(form), STATUS_FLAGS);
        let condition = [OF, CF, ZF, CF | ZF, SF, PF, SF | OF, SF | OF | ZF][usize::from(detail.variant / 2 % 8)];
        let (reads, defines, spoils) = match detail.operation {
            op::Add | op::Sub | op::Cmp | op::Neg | op::Xadd | op::Cmpxchg | op::Popcnt | op::Popf => (0, all, 0),
            op::Adc | op::Sbb => (CF, all, 0),
            op::Inc | op::Dec => (0, all & !CF, 0),
            op::And | op::Or | op::Xor | op::Test => (0, all, AF),
            op::Mul | op::ImulWide | op::Imul | op::ImulImmediate => (0, all, SF | ZF | AF | PF),
            op::Div | op::Idiv => (0, 0, all),
            op::Shl | op::Shr | op::Shld | op::Shrd if detail.size < 32 => (0, 0, all),
            op::Shl | op::Shr | op::Sar | op::Shld | op::Shrd => (0, 0, OF | AF),
            op::Rol | op::Ror => (0, 0, OF),
            op::Rcl | op::Rcr => (CF, 0, OF),
            op::Bt | op::Bts | op::Btr | op::Btc => (0, CF, OF | SF | AF | PF),
            op::Bsf | op::Bsr => (0, ZF, all & !ZF),
            op::Lzcnt | op::Tzcnt => (0, all, OF | SF | AF | PF),
            op::Andn | op::Blsi | op::Blsr | op::Blsmsk | op::Bzhi => (0, all, AF | PF),
            op::Bextr => (0, all, SF | AF | PF),
            op::Jcc | op::Setcc | op::Cmovcc => (condition, 0, 0),
            op::Cmc | op::Adcx => (CF, 0, 0),
            op::Adox => (OF, 0, 0),
            op::Loope | op::Loopne => (ZF, 0, 0),
            op::Lahf | op::Pushf => (all, 0, 0),
            op::Fnstsw | op::Fnstenv | op::Fnsave | op::Fxsave | op::Xsave => (CONDITION_CODES, 0, 0),
            _ if form.mnemonic.starts_with("fcmov") => (CF | ZF | PF, 0, CONDITION_CODES),
            _ if form.extensions[0] == "X87" => (0, 0, CONDITION_CODES),
            _ => (0, 0, 0),
        };
        FlagUse { reads: reads as u32, defines: defines as u32, spoils: spoils as u32 }
    }

    /// `syscall`, `sysenter` and `int 0x80`.
    #[inline]
    fn calls_kernel(code: &[u8]) -> bool {
        matches!(code, [0x0f, 0x05 | 0x34, ..] | [0xcd, 0x80, ..])
    }

    #[inline]
    fn status(draw: u64, registers: &mut Registers) {
        registers[RFLAGS] = draw & STATUS_FLAGS | draw >> 8 & draw >> 9 & DF;
        (registers[FS_BASE], registers[GS_BASE]) = (0, 0);
    }

    /// The x87 registers, `mxcsr`, and x87's control word, status word and tags.
    fn float_control(random: &mut Random, hostile: bool, words: &mut [u64]) {
        let (registers, controls) = words.split_at_mut(usize::from(MXCSR - MM0));
        let holds_integers = random.random_ratio(1, 3);
        for register in registers.as_chunks_mut().0 {
            *register = if holds_integers { [values::integer_lanes(random), 0xffff] } else { extended(random) };
        }
        controls[0] = mxcsr(random.next_u64(), hostile);
        // Mostly, the top few hold values and there is room for more.
        let (top, depth) = (random.random_range(0..8), pick(random, [0, 2, 3, 4, 5, 6, 6, 6, 7, 7, 7, 8]));
        let tags =
            if random.random_ratio(1, 16) { random.random() } else { (values::ones(depth) as u8).rotate_left(top) };
        let (control, status) = x87_words(random.next_u64(), hostile);
        controls[1] = control | (status | u64::from(top) << 11) << 16 | u64::from(tags) << 32;
    }

    fn complete_address(
        insn: &mut Insn,
        random: &mut Random,
        mut hold: impl FnMut(RegisterSet, u64) -> Option<(u8, u64)>,
    ) -> Option<Reach> {
        let (detail, draw) = (Detail::of(insn.form), random.next_u64());
        let mut fix = |word: u8, value| hold(1 << word, value).filter(|held| held.1 == value).map(|_| 0);
        let narrow = draw & 15 == 0 && !Self::quirks(insn.form).intersects(Quirks::JUMPS_THROUGH_MEMORY);
        let mut reach = match detail.operation {
            op::Movs | op::Cmps | op::Stos | op::Lods | op::Scas => {
                if !detail.prefixes(insn).is_empty() {
                    fix(RCX, draw >> 8 & 7 | if narrow { draw << 32 } else { 0 })?;
                }
                for arg in detail.args().iter().filter(|arg| arg.kind == Kind::Pointer) {
                    let base = insn.form.operands[usize::from(arg.position)].sample(random) as u8;
                    insn.values[usize::from(arg.position)] = Memory { narrow, ..Memory::at(base, 0) }.pack()[0];
                }
                return Some(Reach::FromBase(0));
            }
            op::Enter => {
                // Few locals, and a shallow level under bits that are ignored.
                (insn.values[0], insn.values[1]) = (insn.values[0] % 32, insn.values[1] & !0x1c);
                return Some(Reach::FromBase(0));
            }
            op::Xsave | op::Xrstor => fix(RAX, pick(random, [7, 7, draw >> 8 & 7]))? + fix(RDX, 0)?,
            op::Xlat => hold(1 << RAX, random.next_u64())?.1 & 0xff,
            op::Bt | op::Bts | op::Btr | op::Btc if detail.args()[1].kind == Kind::General => {
                let (word, offset) = hold(GENERAL, values::integer(random))?;
                insn.values[usize::from(detail.args()[1].position)] = word.into();
                let unused = 64 - detail.size;
                ((offset << unused) as i64 >> unused >> 3) as u64 & !u64::from(detail.size / 8 - 1)
            }
            _ => 0,
        };
        let Some(arg) = memory_arg(insn.form) else { return Some(Reach::FromBase(0)) };
        let position = usize::from(arg.position);
        let mut memory = Memory { narrow, ..Memory::at(UNCHOSEN as u8, 0) };
        let mut segment_base = 0;
        if let Some((segment, word)) = [(Segment::Fs, FS_BASE), (Segment::Gs, GS_BASE)].get(draw as usize >> 4 & 31)
            && let Some((_, base)) = hold(1 << word, random.random_range(0..1 << 20))
        {
            (memory.segment, segment_base) = (*segment, base);
        }
        if arg.kind == Kind::Pointer {
            memory.base = insn.form.operands[position].sample(random) as u8;
            insn.values[position] = memory.pack()[0];
            return Some(Reach::FromBase(reach.wrapping_add(segment_base) as i64));
        }

        let fits = |at: usize, word: u8| insn.form.operands[at].fits(word.into());
        let may_lack_base = Self::quirks(insn.form)
            .difference(Quirks::FLOAT_STATE | Quirks::SENSITIVE | Quirks::APPROXIMATES)
            .is_empty()
            && reach == 0;
        memory.base = match draw >> 12 & 15 {
            _ if !fits(position, RAX) => NONE,
            0 | 1 if may_lack_base => RIP,
            2 if may_lack_base => NONE,
            _ => memory.base,
        };
        if is_gather(detail.operation) {
            // Each lane leads to one of the next few elements.
            let is_long = matches!(detail.operation, op::Vgatherqd | op::Vgatherqq);
            let (first, scale) = (ymm(random.random_range(0..16)), random.random_range(0..4));
            for word in first..first + Self::VECTOR_WORDS {
                let mut lane = || random.random_range(0..=24_u64) >> scale;
                let lanes = values::packed(if is_long { 64 } else { 32 }, &mut lane);
                hold(1 << word, lanes).filter(|held| held.1 == lanes)?;
            }
            (memory.index, memory.scale) = (first, scale);
        } else if memory.base != RIP && draw >> 16 & 1 == 0 && fits(position + 1, RAX) {
            let wish =
                if memory.base == NONE { random.random_range(-99..99_i64) as u64 } else { values::integer(random) };
            if let Some((index, value)) =
                hold(GENERAL & !(1 << RSP), wish).filter(|held| memory.base != NONE || held.1 == wish)
            {
                (memory.index, memory.scale) = (index, random.random_range(0..4));
                reach = reach.wrapping_add(value << memory.scale);
            }
        }
        insn.values[position..][..2].copy_from_slice(&memory.pack()[..2]);
        let reach = reach.wrapping_add(segment_base) as i64;
        Some(match memory.base {
            RIP => Reach::FromInstruction(reach),
            NONE => Reach::FromZero(reach),
            _ => Reach::FromBase(reach),
        })
    }

    fn fit_memory(form: &Form, bytes: &mut [u8]) {
        let Some(&head) = bytes.first_chunk() else { return };
        let draw = u64::from_le_bytes(head).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 8;
        let mut put = |at: usize, size: usize, value: u64| {
            bytes.iter_mut().skip(at).zip(value.to_le_bytes()).take(size).for_each(|(byte, new)| *byte = new);
        };
        let (operation, (control, status)) = (Detail::of(form).operation, x87_words(draw, false));
        match operation {
            op::Popf => put(0, 4, draw & !(TF | AC)),
            op::Fbld => bytes.iter_mut().take(9).for_each(|pair| *pair = (*pair / 16 % 10) << 4 | (*pair % 16 % 10)),
            op::Ldmxcsr => put(0, 4, mxcsr(draw, false)),
            op::Fxrstor | op::Xrstor => {
                put(0, 4, control | (status | draw >> 24 & 7 << 11) << 16);
                put(24, 4, mxcsr(draw, false));
                if operation == op::Xrstor {
                    (512..576)
                        .step_by(8)
                        .for_each(|at| put(at, 8, if at == 512 { (draw | draw >> 8) >> 32 & 7 } else { 0 }));
                }
            }
            _ => put(0, 2, control),
        }
    }

    /// High bytes, and the addresses that are only computed.
    fn decorate(insn: &mut Insn, random: &mut Random) {
        let detail = Detail::of(insn.form);
        for arg in detail.args() {
            let (position, mut varied, draw) = (usize::from(arg.position), *insn, random.next_u32() as usize);
            match arg.kind {
                Kind::General if arg.bits == 8 && draw % 2 == 0 && arg.value(insn) < 4 => {
                    varied.values[position] |= HIGH_BYTE
                }
                Kind::Memory if arg.access.is_empty() => {
                    let plain = arg.memory(insn);
                    let base = [RIP, NONE].get(draw % 16).copied().unwrap_or(plain.base);
                    let index = if base == RIP || draw >> 4 & 3 == 0 { NONE } else { plain.index };
                    let segment = [Segment::Fs, Segment::Gs].get(draw >> 6 & 15).copied().unwrap_or_default();
                    let scale = if index == NONE { 0 } else { (draw >> 10) as u8 & 3 };
                    let memory = Memory { base, index, scale, segment, narrow: draw >> 12 & 7 == 0, ..plain };
                    varied.values[position..][..3].copy_from_slice(&memory.pack());
                }
                _ => continue,
            }
            if Self::encode(&varied, &mut Vec::new()).is_ok() {
                *insn = varied;
            }
        }
    }

    fn count_down(counter: u8) -> [Insn; 2] {
        static ROWS: LazyLock<[&Form; 2]> = LazyLock::new(|| {
            [&[0x48, 0x83, 0xe8, 1][..], &[0x75, 0]].map(|code| X86_64::decode(code).expect("sub and jne").form)
        });
        [Insn::new(ROWS[0], &[counter.into(), 1]), Insn::new(ROWS[1], &[0])]
    }
}

fn memory_arg(form: &Form) -> Option<&'static Arg> {
    Detail::of(form).args().iter().find(|arg| matches!(arg.kind, Kind::Memory | Kind::Pointer))
}

fn is_gather(operation: Operation) -> bool {
    matches!(operation, op::Vgatherdd | op::Vgatherdq | op::Vgatherqd | op::Vgatherqq)
}

/// Flags mostly start clear, since one that is set already hides a failure to raise it.
fn mxcsr(draw: u64, hostile: bool) -> u64 {
    const ROUNDING: u64 = 3 << 13;
    const FLUSHES: u64 = 1 << 15 | 1 << 6;
    let sometimes = |shift: u32, bits: u64| if draw >> shift & 3 == 0 { draw & bits } else { 0 };
    let unmasked = if hostile { draw >> 32 & DEFAULT_MXCSR } else { 0 };
    DEFAULT_MXCSR & !unmasked
        | sometimes(16, 0x3f)
        | sometimes(18, FLUSHES)
        | sometimes(20, ROUNDING)
        | sometimes(22, ROUNDING)
}

/// A control word, and a status word without its top in which no exception is pending.
fn x87_words(draw: u64, hostile: bool) -> (u64, u64) {
    let unmasked = if hostile { draw >> 32 & 0x3f } else { 0 };
    let (precision, rounding) =
        ([0, 2, 3, 3][draw as usize >> 16 & 3], if draw >> 18 & 1 == 0 { 0 } else { draw >> 19 & 3 });
    let flags = if draw >> 21 & 3 == 0 { draw & 0x7f & !unmasked } else { 0 };
    (0x7f & !unmasked | precision << 8 | rounding << 10, flags | draw & 0x4700)
}

/// The words of an 80-bit float: a narrower one, perhaps with further bits or at an edge of the wider range.
fn extended(random: &mut Random) -> [u64; 2] {
    const TOP: u64 = 0x7fff;
    let double = FORMATS[2].sample(random);
    let (sign, fraction) = (double >> 63 << 15, double << 12 >> 1);
    let exponent = match double >> 52 & 0x7ff {
        0 => 0,
        0x7ff => TOP,
        exponent => {
            let near = random.random_range(0..4);
            let edge = pick(random, [1 + near, 60 + near, TOP - 1 - near, TOP / 4 + near, TOP / 4 * 3 + near]);
            if random.random_ratio(1, 8) { edge } else { exponent + 0x3c00 }
        }
    };
    let (any, is_plain) = (random.next_u64() & 0x7ff, fraction == 0 && exponent % TOP == 0);
    let low = if is_plain { 0 } else { pick(random, [0, 0, 0, 1, 0x400, 0x7ff, any, any]) };
    // A wrong integer bit makes an encoding that the 387 dropped.
    let integer = u64::from((exponent != 0) != random.random_ratio(1, 48)) << 63;
    [integer | fraction | low, sign | exponent]
}
