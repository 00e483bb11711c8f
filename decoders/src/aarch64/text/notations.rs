//! How each kind of operand is written.

use crate::aarch64::registers::{self, Kind, LR, SP, V0, ZR};
use crate::text::{Cause, Line, NUMBER, Notation, Parser, Place, Print, Problem, Short, TARGET};
use crate::{Data, Operand, Role};

/// Reads `#`, which may be left out before anything but a register's name.
fn hash(parser: &mut Parser) -> Result<(), Problem> {
    let start = parser.position();
    let is_register = !parser.eat(b'#') && register(parser).is_ok();
    if is_register {
        parser.rewind(start);
        return Err(parser.expected("a number"));
    }
    Ok(())
}

pub fn number(parser: &mut Parser) -> Result<i64, Problem> {
    hash(parser)?;
    parser.number()
}

/// What `parse` reads, as `convert` makes it if that can.
pub fn converted(
    parser: &mut Parser,
    parse: impl FnOnce(&mut Parser) -> Result<i64, Problem>,
    convert: impl FnOnce(i64) -> Option<i64>,
) -> Result<i64, Problem> {
    let (at, value) = (parser.position(), parse(parser)?);
    convert(value).or(parser.symbols.uses.unknown.then_some(0)).ok_or(Problem { at, cause: Cause::Unfit })
}

/// A number of so many bits, with a sign or without, as those bits.
pub fn of_width(parser: &mut Parser, bits: u32) -> Result<i64, Problem> {
    let above = |value: i64| value.unbounded_shr(bits);
    converted(parser, number, |value| matches!(above(value), 0 | -1).then(|| value ^ above(value).unbounded_shl(bits)))
}

pub fn decimal(value: i64, out: &mut Line) {
    out.push(const { &Short::<1>::new("#") });
    out.decimal(value);
}

fn hex(value: i64, out: &mut Line) {
    out.push(&const { Short::<4>::each(["#0x", "#"]) }[usize::from(value == 0)]);
    out.hex(value as u64);
}

pub const DECIMAL: Notation = Notation { print: Print::With(decimal), parse: number, ..NUMBER };
pub const HEX: Notation = Notation { print: Print::With(hex), ..DECIMAL };
pub const SUBSCRIPT: Notation = Notation { place: Place::Subscript, ..NUMBER };
pub const IMPLIED: Notation = Notation { place: Place::Implied, ..NUMBER };
pub const ANY_BYTE: Notation = Notation { parse: |parser| of_width(parser, 8), ..DECIMAL };

// Registers

const fn shown(number: u8, kind: i64) -> i64 {
    number as i64 | kind << Operand::VIEW_SHIFT
}

pub fn register(parser: &mut Parser) -> Result<i64, Problem> {
    parser.named("a register", registers::parse).map(|(number, kind)| shown(number, kind))
}

#[inline]
fn print_register(shown: i64, out: &mut Line) {
    /// What stands before and after the number, by class and size.
    #[rustfmt::skip]
    static AFFIXES: [([Short<1>; 5], [Short<4>; 5]); 6] = [
        (Short::each(["", "", "w", "x", ""]), Short::each([""; 5])),
        (Short::each(["b", "h", "s", "d", "q"]), Short::each([""; 5])),
        (Short::each(["v"; 5]), Short::each([".b", ".h", ".s", ".d", ".q"])),
        (Short::each(["v"; 5]), Short::each([".4b", ".2h", ".1s", "", ""])),
        (Short::each(["v"; 5]), Short::each([".8b", ".4h", ".2s", ".1d", ""])),
        (Short::each(["v"; 5]), Short::each([".16b", ".8h", ".4s", ".2d", ".1q"])),
    ];
    #[rustfmt::skip]
    static NUMBERS: [Short<2>; 34] = Short::each([
        "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15", "16", "17", "18", "19",
        "20", "21", "22", "23", "24", "25", "26", "27", "28", "29", "30", "31", "zr", "sp",
    ]);
    let (number, kind) = (shown as u8, Kind::of(shown >> Operand::VIEW_SHIFT));
    let ((before, after), size) = (&AFFIXES[kind.class as usize], usize::from(kind.size.min(4)));
    let position = if number >= V0 { (number - V0) / 2 % 32 } else { (number + 2 * u8::from(number == SP)).min(33) };
    out.push(&before[if number == SP && size == 3 { 0 } else { size }]);
    out.push(&NUMBERS[usize::from(position)]);
    out.push(&after[size]);
}

pub const REGISTER: Notation = Notation {
    print: Print::With(print_register),
    parse: register,
    what_fits: |operand| match operand.role {
        Role::Register(_, Data::Pair) => "an even register and the next".into(),
        _ if operand.bias == V0.into() => {
            format!("a SIMD and floating-point register from 0 to {}", operand.field.max() / 2)
        }
        _ if operand.fits(SP.into()) => "an integer register or the stack pointer".into(),
        _ => "an integer register other than the stack pointer".into(),
    },
    ..NUMBER
};
pub const LINK_IF_OMITTED: Notation = Notation { omitted: Some(LR as i64), ..REGISTER };
pub const ZERO_IF_OMITTED: Notation = Notation { omitted: Some(ZR as i64), ..REGISTER };
pub const BASE: Notation = Notation { place: Place::Opening("]"), ..REGISTER };
pub const MOVED_BASE: Notation = Notation { place: Place::Opening("]!"), ..REGISTER };
pub const INDEX_REGISTER: Notation = Notation { place: Place::Inside, ..REGISTER };

pub const BARE_BASE: Notation = Notation {
    parse: |parser| {
        let base = register(parser)?;
        if parser.eat(b',') {
            let at = parser.position();
            if number(parser)? != 0 {
                return Err(Problem::new(at, "the offset can only be 0"));
            }
        }
        Ok(base)
    },
    ..BASE
};

fn next_in_pair(shown: i64) -> i64 {
    shown + 1 + i64::from(shown as u8 == LR)
}

pub const PAIR: Notation = Notation {
    print: Print::With(|first, out| {
        print_register(first, out);
        out.push_str(", ");
        print_register(next_in_pair(first), out);
    }),
    parse: |parser| {
        let (at, first) = (parser.position(), register(parser)?);
        parser.expect(b',')?;
        if register(parser)? == next_in_pair(first) { Ok(first) } else { Err(Problem { at, cause: Cause::Unfit }) }
    },
    ..REGISTER
};

fn in_list(first: i64, steps: u8) -> i64 {
    first & !0xff | i64::from(registers::after((first as u8).max(V0), steps))
}

/// `{ v0.4s, v1.4s, v2.4s }` or `{v0.4s-v2.4s}`.
pub const LIST: Notation = Notation {
    print: Print::With(|first, out| {
        for steps in 0..Kind::of(first >> Operand::VIEW_SHIFT).listed {
            out.push(const { &Short::<2>::each(["{ ", ", "]) }.get(usize::from(steps > 0)).expect("there are two"));
            print_register(in_list(first, steps), out);
        }
        out.push_str(" }");
    }),
    parse: |parser| {
        if !parser.eat(b'{') {
            return Err(parser.expected("a list of registers"));
        }
        let (first, mut count) = (register(parser)?, 1);
        while let Some(sign) = (*b",-").into_iter().find(|&sign| parser.eat(sign)) {
            let (at, next) = (parser.position(), register(parser)?);
            let reach = if sign == b',' { count + 1 } else { 4 };
            let steps = (count..reach.min(4)).find(|&steps| in_list(first, steps) == next);
            count = 1 + steps
                .ok_or_else(|| Problem::new(at, "a list has up to four consecutive registers of one arrangement"))?;
        }
        parser.expect(b'}')?;
        Ok(shown(first as u8, registers::list(first >> Operand::VIEW_SHIFT, count.into())))
    },
    what_fits: |_| "a list of vector registers, such as `{ v0.4s, v1.4s }`".into(),
    ..NUMBER
};

// Addresses

/// Reads `:name:`, if it is there, as its position among `names`.
fn relocation(parser: &mut Parser, what: &'static str, names: &[&str]) -> Result<Option<usize>, Problem> {
    if !parser.eat(b':') {
        return Ok(None);
    }
    let position = parser.one_of(what, names)?;
    parser.expect(b':').map(|()| Some(position))
}

/// A number, or `:lo12:symbol`.
fn lower(parser: &mut Parser) -> Result<i64, Problem> {
    hash(parser)?;
    let is_low = relocation(parser, "`lo12` (the others need a linker)", &["lo12"])?.is_some();
    Ok(parser.number()? & if is_low { 0xfff } else { !0 })
}

pub const WRITTEN_OFFSET: Notation = Notation { place: Place::Inside, parse: lower, ..DECIMAL };
pub const OFFSET: Notation = Notation { omitted: Some(0), ..WRITTEN_OFFSET };

pub const LABEL: Notation = Notation {
    print: DECIMAL.print,
    parse: |parser| {
        parser.eat(b'#');
        (TARGET.parse)(parser)
    },
    ..TARGET
};

pub const PAGE: Notation = Notation {
    print: Print::With(|pages, out| decimal(pages << 12, out)),
    parse: |parser| {
        let at = parser.position();
        parser.eat(b'#');
        relocation(parser, "`pg_hi21` (the others need a linker)", &["pg_hi21", "pg_hi21_nc"])?;
        match parser.expression()? {
            target if target.unknown => Ok(0),
            target if target.is_address() => Ok((target.number >> 12) - (parser.symbols.here as i64 >> 12)),
            distance if distance.number % 4096 == 0 => Ok(distance.number >> 12),
            _ => Err(Problem { at, cause: Cause::Unfit }),
        }
    },
    what_fits: |_| "a label, or a multiple of 4096, within 4 GiB".into(),
    ..NUMBER
};

// Immediates

/// Reads `imm` or `imm, lsl #12`, after `negate` has had its way with the number.
pub fn addend(parser: &mut Parser, negate: fn(i64) -> i64) -> Result<i64, Problem> {
    let (at, value) = (parser.position(), negate(lower(parser)?));
    let shift = if parser.eat(b',') { Some(Modifier::parse(parser)?) } else { None };
    match shift {
        None | Some(0) if value >> 12 == 0 => Ok(value),
        None | Some(0) if value & !0xff_f000 == 0 => Ok(1 << 12 | value >> 12),
        Some(12) if value >> 12 == 0 => Ok(1 << 12 | value),
        _ => Err(Problem { at, cause: Cause::Unfit }),
    }
}

pub const SHIFTED_ADDEND: Notation = Notation {
    print: Print::With(|value, out| {
        decimal(value & 0xfff, out);
        out.push_str(if value >> 12 == 0 { "" } else { ", lsl #12" });
    }),
    parse: |parser| addend(parser, |value| value),
    what_fits: |_| "from -4095 to 4095, or that times 4096".into(),
    ..NUMBER
};

/// The relocations that take a halfword of an address, and so say which it is.
pub fn halfword_of_address(parser: &mut Parser) -> Result<i64, Problem> {
    const NAMES: &[&str] = &["abs_g0", "abs_g0_nc", "abs_g1", "abs_g1_nc", "abs_g2", "abs_g2_nc", "abs_g3"];
    const WHAT: &str = "`abs_g0` to `abs_g3` (the others need a linker)";
    parser.eat(b'#');
    let name = relocation(parser, WHAT, NAMES)?.ok_or_else(|| parser.expected("a relocation"))?;
    let (position, is_checked) = (name as i64 / 2, name % 2 == 0);
    converted(
        parser,
        |parser| parser.number(),
        |address| {
            let rest = address as u64 >> (16 * position);
            (!is_checked || rest >> 16 == 0).then_some(rest as i64 & 0xffff | position << Operand::VIEW_SHIFT)
        },
    )
}

/// The immediate of a logical instruction, or its complement.
pub const fn mask<const BITS: u32, const INVERTED: bool>() -> Notation {
    Notation {
        parse: |parser| Ok(of_width(parser, BITS)? ^ if INVERTED { (u64::MAX >> (64 - BITS)) as i64 } else { 0 }),
        what_fits: |_| {
            "a bit mask: one run of ones, which may wrap round, in 2, 4, 8, 16, 32 or 64 bits that repeat, and \
             neither all zeros nor all ones"
                .into()
        },
        ..HEX
    }
}

/// The 64 bits in which each byte is a bit of `bits`.
pub fn byte_mask(bits: u8) -> u64 {
    u64::from_le_bytes(std::array::from_fn(|byte| (bits >> byte & 1) * 0xff))
}

pub const BYTE_MASK: Notation = Notation {
    print: Print::With(|bits, out| hex(byte_mask(bits as u8) as i64, out)),
    parse: |parser| converted(parser, number, |mask| (0..256).find(|&bits| byte_mask(bits as u8) == mask as u64)),
    what_fits: |_| "64 bits in which each byte is 0x00 or 0xff".into(),
    ..NUMBER
};

/// What the eight bits of a float immediate stand for: the manual's `VFPExpandImm`.
pub fn float_constant(bits: u8) -> f64 {
    let magnitude = f64::from(u32::from(16 + bits % 16) << (bits >> 4 & 7 ^ 4)) / 128.0;
    if bits < 128 { magnitude } else { -magnitude }
}

fn float(parser: &mut Parser) -> Result<f64, Problem> {
    parser.eat(b'#');
    parser.float()
}

pub const FLOAT: Notation = Notation {
    print: Print::With(|bits, out| {
        let hundred_millionths = (float_constant(bits as u8 & 0x7f) * 1e8) as i64;
        out.push_str(if bits < 128 { "#" } else { "#-" });
        out.decimal(hundred_millionths / 100_000_000);
        out.push_str(".");
        out.push_str(&(hundred_millionths + 10_000_000_000).format_into(&mut core::fmt::NumBuffer::new())[3..]);
    }),
    parse: |parser| {
        let at = parser.position();
        match float(parser) {
            Ok(value) => {
                (0..256).find(|&bits| float_constant(bits as u8) == value).ok_or(Problem { at, cause: Cause::Unfit })
            }
            // A hexadecimal integer is the eight bits themselves.
            Err(problem) => {
                parser.rewind(at);
                parser.eat(b'#');
                if parser.peek() == Some(b'0') { parser.number() } else { Err(problem) }
            }
        }
    },
    what_fits: |_| "plus or minus n/16 times 2^e, with n from 16 to 31 and e from -3 to 4".into(),
    ..NUMBER
};

pub const POINT_ZERO: Notation = Notation {
    print: Print::With(|_, out| out.push_str("#0.0")),
    parse: |parser| Ok(float(parser)?.to_bits() as i64),
    what_fits: |_| "`#0.0`".into(),
    ..NUMBER
};

// Shifts and extensions

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modifier {
    Lsl,
    Lsr,
    Asr,
    Ror,
    Msl,
    Uxtb,
    Uxth,
    Uxtw,
    Uxtx,
    Sxtb,
    Sxth,
    Sxtw,
    Sxtx,
}

impl Modifier {
    const NAMES: [&str; 13] =
        ["lsl", "lsr", "asr", "ror", "msl", "uxtb", "uxth", "uxtw", "uxtx", "sxtb", "sxth", "sxtw", "sxtx"];
    /// By the fields `shift` and `option`.
    pub const ALL: [Self; 4] = [Self::Lsl, Self::Lsr, Self::Asr, Self::Ror];
    pub const EXTENSIONS: [Self; 8] =
        [Self::Uxtb, Self::Uxth, Self::Uxtw, Self::Uxtx, Self::Sxtb, Self::Sxth, Self::Sxtw, Self::Sxtx];

    /// This with its amount, as a view shows them.
    pub const fn by(self, amount: u32) -> i64 {
        (self as i64) << 8 | amount as i64
    }

    fn parse(parser: &mut Parser) -> Result<i64, Problem> {
        Self::parse_with(parser, |amount| amount)
    }

    /// An extension needs no amount. One that is written is passed through `written`.
    fn parse_with(parser: &mut Parser, written: fn(i64) -> i64) -> Result<i64, Problem> {
        let (at, kind) = (parser.position(), parser.one_of("a shift or an extension", &Self::NAMES)? as i64);
        if kind >= Self::Uxtb as i64 && matches!(parser.peek(), None | Some(b']')) {
            return Ok(kind << 8);
        }
        let amount = Some(number(parser)?).filter(|amount| (0..128).contains(amount));
        Ok(kind << 8 | written(amount.ok_or(Problem { at, cause: Cause::Unfit })?))
    }

    fn print(shown: i64, amount: Option<i64>, out: &mut Line) {
        out.push(&const { Short::<4>::each(Self::NAMES) }[(shown >> 8) as usize]);
        if let Some(amount) = amount {
            out.push(const { &Short::<2>::new(" #") });
            out.decimal(amount);
        }
    }
}

pub const EXTENSION: Notation = Notation {
    print: Print::With(|shown, out| {
        let is_bare = shown & 0xff == 0 && shown >= Modifier::Uxtb.by(0);
        Modifier::print(shown, (!is_bare).then_some(shown & 0xff), out);
    }),
    parse: Modifier::parse,
    what_fits: |_| "an extension from `uxtb` to `sxtx`, with a shift of 0 to 4".into(),
    ..NUMBER
};
pub const MODIFIER: Notation = Notation {
    omitted: Some(0),
    what_fits: |_| {
        "`lsl`, `lsr`, `asr` or, in a logical instruction, `ror`, by less than the register's width; or, in a sum, an \
         extension with a shift of 0 to 4"
            .into()
    },
    ..EXTENSION
};
pub const INDEX_SCALE: Notation = Notation {
    place: Place::Inside,
    what_fits: |_| "`lsl`, `sxtx`, `uxtw` or `sxtw`, by 0 or by the logarithm of the size of the access".into(),
    ..MODIFIER
};
/// Its amount is one more than the written one, or zero if none is written.
pub const BYTE_INDEX_SCALE: Notation = Notation {
    print: Print::With(|shown, out| Modifier::print(shown, (shown & 1 == 1).then_some(0), out)),
    parse: |parser| Modifier::parse_with(parser, |amount| amount + 1),
    ..INDEX_SCALE
};

// Names

const CONDITIONS: [&str; 16] =
    ["eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le", "al", "nv"];

pub const CONDITION: Notation = Notation {
    print: Print::Names(&Short::each(CONDITIONS)),
    parse: |parser| {
        let condition = parser.one_of("a condition", &CONDITIONS);
        Ok(condition.or_else(|_| parser.one_of("a condition", &["", "", "cs", "cc"]))? as i64)
    },
    what_fits: Operand::choices,
    ..NUMBER
};

/// One of `names`, by its position, or a number.
fn name_or_number(parser: &mut Parser, names: &[&str]) -> Result<i64, Problem> {
    parser.one_of("a name", names).map(|position| position as i64).or_else(|_| number(parser))
}

fn print_name_or_number(value: i64, names: &[&str], out: &mut Line) {
    match names.get(value as usize) {
        None | Some(&"") => decimal(value, out),
        Some(name) => out.push_str(name),
    }
}

#[rustfmt::skip]
const PREFETCHES: [&str; 24] = [
    "pldl1keep", "pldl1strm", "pldl2keep", "pldl2strm", "pldl3keep", "pldl3strm", "pldslckeep", "pldslcstrm",
    "plil1keep", "plil1strm", "plil2keep", "plil2strm", "plil3keep", "plil3strm", "plislckeep", "plislcstrm",
    "pstl1keep", "pstl1strm", "pstl2keep", "pstl2strm", "pstl3keep", "pstl3strm", "pstslckeep", "pstslcstrm",
];

/// The names of the system cache are later than Armv8.4, so they are only read.
pub const PREFETCH_KIND: Notation = Notation {
    print: Print::With(|kind, out| print_name_or_number(kind, if kind & 6 == 6 { &[] } else { &PREFETCHES }, out)),
    parse: |parser| name_or_number(parser, &PREFETCHES),
    what_fits: |_| "a name such as `pldl1keep`, or a number from 0 to 31".into(),
    ..NUMBER
};

const DOMAINS: [&str; 16] =
    ["", "oshld", "oshst", "osh", "", "nshld", "nshst", "nsh", "", "ishld", "ishst", "ish", "", "ld", "st", "sy"];

pub const BARRIER: Notation = Notation {
    print: Print::With(|domain, out| print_name_or_number(domain, &DOMAINS, out)),
    parse: |parser| name_or_number(parser, &DOMAINS),
    what_fits: Operand::choices,
    ..NUMBER
};
pub const FULL_IF_OMITTED: Notation = Notation {
    parse: |parser| parser.one_of("`sy`", &["sy"]).map(|_| 15).or_else(|_| number(parser)),
    omitted: Some(15),
    ..DECIMAL
};

/// By `CRm` and `op2`.
const CACHE_OPERATIONS: [(&str, i64); 6] =
    [("zva", 0o41), ("ivau", 0o51), ("cvac", 0o121), ("cvau", 0o131), ("cvap", 0o141), ("civac", 0o161)];

pub const CACHE_OPERATION: Notation = Notation {
    print: Print::With(|shown, out| {
        out.push_str(CACHE_OPERATIONS.iter().find(|known| known.1 == shown).map_or("?", |known| known.0));
    }),
    parse: |parser| Ok(CACHE_OPERATIONS[parser.one_of("an operation", &CACHE_OPERATIONS.map(|known| known.0))?].1),
    what_fits: |_| "`zva`, `cvac`, `cvau`, `cvap` or `civac` for `dc`, or `ivau` for `ic`".into(),
    ..NUMBER
};

/// `c0` to `c15`.
pub fn control(word: &str) -> Option<i64> {
    word.strip_prefix(['c', 'C'])?.parse::<u8>().ok().map(i64::from)
}

pub const CONTROL: Notation = Notation {
    print: Print::With(|number, out| {
        out.push_str("c");
        out.decimal(number);
    }),
    parse: |parser| parser.named("`c0` to `c15`", control),
    what_fits: |_| "from `c0` to `c15`".into(),
    ..NUMBER
};
