//! Decimal integers: 31 digits and a sign in a vector, and the aids to decimal floating point in general registers.

use decoders::ppc::Ppc64le;

use super::condition::{self, CR0, UN, order};
use super::fixed::{carries, finish_partly};
use super::mode::numbers;
use super::op;
use super::vector::{V, read, read_lane, set_if_defined, whole};
use crate::Cpu;
use crate::lanes::{Vector, from_fn, map};
use crate::machine::{Behaviours, Flow, Hart, Input, meanings};

/// How many digits a signed number has.
const DIGITS: u32 = 31;

meanings! { Ppc64le, h;
    Bcdadd => run(h.general()?, |cpu| Some(sum(signed(Input::A, cpu)?.value() + signed(Input::B, cpu)?.value(), cpu)));
    Bcdsub => run(h.general()?, |cpu| Some(sum(signed(Input::A, cpu)?.value() - signed(Input::B, cpu)?.value(), cpu)));
    Bcdsetsgn => run(h.general()?, |cpu| signed(Input::A, cpu).map(|number| number.result(number.packed(plus(cpu)), false)));
    Bcdcpsgn => run(h.general()?, |cpu| {
        let number = Decimal { is_negative: signed(Input::B, cpu)?.is_negative, ..signed(Input::A, cpu)? };
        Some(number.result(whole(Input::A, cpu) & !0xf | whole(Input::B, cpu) & 0xf, false))
    });

    Bcds => run(h.general()?, |cpu| reshape(cpu, true, |magnitude, width| shift(magnitude, width, false, cpu)));
    Bcdsr => run(h.general()?, |cpu| reshape(cpu, true, |magnitude, width| shift(magnitude, width, true, cpu)));
    Bcdus => run(h.general()?, |cpu| reshape(cpu, false, |magnitude, width| shift(magnitude, width, false, cpu)));
    Bcdtrunc => run(h.general()?, |cpu| reshape(cpu, true, |magnitude, width| truncate(magnitude, width, cpu)));
    Bcdutrunc => run(h.general()?, |cpu| reshape(cpu, false, |magnitude, width| truncate(magnitude, width, cpu)));

    Bcdctsq => run(h.general()?, |cpu| signed(Input::A, cpu).map(|number| number.result(number.value() as u128, false)));
    Bcdcfsq => run(h.general()?, |cpu| {
        let result = sum(whole(Input::A, cpu) as i128, cpu);
        Some(Outcome { bits: result.bits.filter(|_| result.condition & UN == 0), ..result })
    });
    // National digits are the characters of UTF-16, with the sign last.
    Bcdcfn => run(h.general()?, |cpu| {
        let characters = read(Input::A, cpu);
        let is_negative = b"+-".iter().position(|&sign| characters.lane::<u16>(0) == sign.into())? == 1;
        let magnitude = magnitude((1..8).map(|at| characters.lane::<u16>(at).wrapping_sub(b'0'.into()).into()))?;
        let number = Decimal { is_negative, magnitude };
        Some(number.result(number.packed(plus(cpu)), false))
    });
    Bcdctn => run(h.general()?, |cpu| {
        let number = signed(Input::A, cpu)?;
        let sign = if number.is_negative { b'-' } else { b'+' };
        let characters: V = from_fn(|at| u16::from(if at == 0 { sign } else { b'0' + number.digit(at - 1) }));
        Some(number.result(characters.lane(0), number.magnitude >= power(7)))
    });
    // Zoned digits are those of ASCII or, with `PS`, of EBCDIC. The zone of the last is the sign.
    Bcdcfz => run(h.general()?, |cpu| {
        let (bytes, zone) = (read(Input::A, cpu), zone(cpu));
        let sign = bytes.lane::<u8>(0) >> 4;
        let is_negative = if zone == b'0' { sign & 4 != 0 } else { is_minus(sign)? };
        let digit = |at| if at == 0 { bytes.lane::<u8>(0) & 0xf } else { bytes.lane::<u8>(at) ^ zone };
        let number = Decimal { is_negative, magnitude: magnitude((0..16).map(|at| digit(at).into()))? };
        Some(number.result(number.packed(0xc), false))
    });
    Bcdctz => run(h.general()?, |cpu| {
        let (number, zone) = (signed(Input::A, cpu)?, zone(cpu));
        let sign = if zone == b'0' { [0x30, 0x70] } else { [0xc0, 0xd0] }[usize::from(number.is_negative)];
        let bytes: V = from_fn(|at| number.digit(at) | if at == 0 { sign } else { zone });
        Some(number.result(bytes.lane(0), number.magnitude >= power(16)))
    });

    Addg6s => h.set((!carries(h.a(), h.b()) >> 3 & (u64::MAX / 0xf)) * 6);
    Cdtbcd => h.set(map([h.a()], |word: u32| from_declet(word >> 10 & 0x3ff) << 12 | from_declet(word & 0x3ff))[0]);
    Cbcdtd => {
        let (digits, cpu, mut undefined) = (h.a(), h.general()?, 0);
        // Of the declets for the same digits, the least is the preferred one.
        let declets = [(0, 0), (12, 10), (32, 32), (44, 42)].map(|(from, to)| {
            let declet = (0..1024).find(|&declet| u64::from(from_declet(declet)) == digits >> from & 0xfff);
            undefined |= u64::from(declet.is_none()).wrapping_neg();
            u64::from(declet.unwrap_or(0)) << to
        });
        finish_partly(declets.iter().sum(), undefined, cpu)
    };
}

#[derive(Clone, Copy)]
struct Decimal {
    is_negative: bool,
    magnitude: u128,
}

struct Outcome {
    /// None if they are undefined.
    bits: Option<u128>,
    condition: u64,
}

impl Decimal {
    fn value(self) -> i128 {
        if self.is_negative { -(self.magnitude as i128) } else { self.magnitude as i128 }
    }

    fn digit(self, position: usize) -> u8 {
        (self.magnitude / power(position as u32) % 10) as u8
    }

    /// Its low digits, and its sign.
    fn packed(self, plus: u128) -> u128 {
        nibbles(self.magnitude) << 4 | if self.is_negative { 0xd } else { plus }
    }

    /// The condition compares this number with zero, whatever the bits are.
    fn result(self, bits: u128, overflows: bool) -> Outcome {
        let sign = i8::from(self.magnitude != 0) * if self.is_negative { -1 } else { 1 };
        Outcome { bits: Some(bits), condition: order(sign, 0) | (UN * u64::from(overflows)) }
    }
}

/// `operation` gives nothing if an operand is not valid.
fn run(cpu: &mut Cpu, operation: fn(&Cpu) -> Option<Outcome>) -> Flow {
    let outcome = operation(cpu).inspect(|it| cpu.note_if(it.condition & UN != 0, Behaviours::OVERFLOW));
    cpu.note_if(outcome.is_none(), Behaviours::INVALID);
    let Outcome { bits, condition } = outcome.unwrap_or(Outcome { bits: None, condition: UN });
    condition::write(CR0 + 6, 0xf, condition, cpu);
    set_if_defined(bits, cpu)
}

fn power(digits: u32) -> u128 {
    10_u128.pow(digits)
}

/// From its digits, the lowest first.
fn magnitude(digits: impl DoubleEndedIterator<Item = u128>) -> Option<u128> {
    digits.rev().try_fold(0, |number, digit| (digit < 10).then_some(10 * number + digit))
}

fn from_nibbles(bits: u128) -> Option<u128> {
    magnitude((0..32).map(|at| bits >> (4 * at) & 0xf))
}

fn nibbles(magnitude: u128) -> u128 {
    (0..32).fold((0, magnitude), |(bits, rest), at| (bits | (rest % 10) << (4 * at), rest / 10)).0
}

fn is_minus(sign: u8) -> Option<bool> {
    (sign >= 0xa).then_some(matches!(sign, 0xb | 0xd))
}

fn signed(input: Input, cpu: &Cpu) -> Option<Decimal> {
    let bits = whole(input, cpu);
    Some(Decimal { is_negative: is_minus(bits as u8 & 0xf)?, magnitude: from_nibbles(bits >> 4)? })
}

/// The sign that `PS` prefers.
fn plus(cpu: &Cpu) -> u128 {
    if numbers(cpu) == [0] { 0xc } else { 0xf }
}

fn zone(cpu: &Cpu) -> u8 {
    if numbers(cpu) == [0] { b'0' } else { 0xf0 }
}

fn sum(value: i128, cpu: &Cpu) -> Outcome {
    cpu.note_if(value == 0, Behaviours::EQUAL);
    let number = Decimal { is_negative: value < 0, magnitude: value.unsigned_abs() };
    number.result(number.packed(plus(cpu)), number.magnitude >= power(DIGITS))
}

/// `change` takes the magnitude of `b` and how many digits it has room for. It gives another, and whether digits were lost.
fn reshape(cpu: &Cpu, is_signed: bool, change: impl FnOnce(u128, u32) -> (u128, bool)) -> Option<Outcome> {
    let unsigned = || Some(Decimal { is_negative: false, magnitude: from_nibbles(whole(Input::B, cpu))? });
    let number = if is_signed { signed(Input::B, cpu) } else { unsigned() }?;
    let (magnitude, overflows) = change(number.magnitude, DIGITS + u32::from(!is_signed));
    Some(number.result(
        if is_signed { Decimal { magnitude, ..number }.packed(plus(cpu)) } else { nibbles(magnitude) },
        overflows,
    ))
}

fn shift(magnitude: u128, width: u32, rounds: bool, cpu: &Cpu) -> (u128, bool) {
    let left: i8 = read_lane(Input::A, 8, cpu);
    let count = u32::from(left.unsigned_abs()).min(width);
    if left > 0 {
        (magnitude % power(width - count) * power(count), magnitude >= power(width - count))
    } else {
        ((magnitude + u128::from(rounds) * power(count) / 2) / power(count), false)
    }
}

fn truncate(magnitude: u128, width: u32, cpu: &Cpu) -> (u128, bool) {
    let length = read_lane::<u16>(Input::A, 4, cpu).into();
    cpu.note_if(length >= width, Behaviours::LARGE_COUNT);
    let limit = power(width.min(length));
    (magnitude % limit, magnitude >= limit)
}

/// The three digits of ten bits of densely packed decimal, as IEEE 754 has it. A large digit has only its last bit.
#[inline(always)]
fn from_declet(bits: u32) -> u32 {
    let (top, middle, bottom) = (bits >> 7 & 6, bits >> 4 & 6, bits & 6);
    let [hundreds, tens, units] = match (bits >> 1 & 7, middle) {
        (..4, _) => [top, middle, bottom],
        (4, _) => [top, middle, 8],
        (5, _) => [top, 8, middle],
        (6, _) => [8, middle, top],
        (_, 0) => [8, 8, top],
        (_, 2) => [8, top, 8],
        (_, 4) => [top, 8, 8],
        _ => [8; 3],
    };
    (hundreds | bits >> 7 & 1) << 8 | (tens | bits >> 4 & 1) << 4 | units | bits & 1
}
