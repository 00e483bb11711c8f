//! A row's operands, at one width and with either a register or memory in ModRM.
//!
//! An operand is read, unless it starts with `=` (written), `+` (both) or `~` (neither). A letter gives its place:
//!
//! | | reg | r/m | r/m, register only | vvvv | elsewhere |
//! | --- | --- | --- | --- | --- | --- |
//! | general | `G` | `E` | `R` | `B` | `Z` in the opcode, `z` the same but never `rax`; `A` for `rax`; `cl` |
//! | vector | `V` | `W` | `U` | `H` | `L` in a last byte; `xmm0` |
//! | MMX, x87 | `P` | `Q` | `N`, `T` | | `st` |
//! | memory | | `M`, gathered `S` | | | `O` absolute; `X` and `Y` of strings; `[rbx]`, `[rdi]` |
//!
//! `I` is a signed immediate, `K` an unsigned one, `J` a target, and `*E` what a jump goes through. Without VEX there is
//! no `H`, and the destination is read in its stead. After the letter come `h`, `s`, `d` or `t` for floats of 16 to 80
//! bits; a width in bits, as `register:memory` if they differ; `/2` for half; and `!` or `?` for memory that must be
//! aligned or need not be. The width is otherwise the operand size or the vector length, and only a legacy vector of
//! 128 bits must be aligned. The registers after `;` are implied.

use super::decode::Part;
use super::detail::Place;
use super::opcode::Admits;
use super::registers::{self, MM0, MXCSR, NONE, RAX, RBP, RBX, RCX, RDI, RSI, RSP, X87, YMM0};
use super::{Arg, Kind, Scheme, operands};
use crate::table::MAX_OPERANDS;
use crate::{Access, Data, Operand, Role};

/// All that a signature depends on. Many forms share one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key {
    pub text: &'static str,
    pub scheme: Scheme,
    pub size: u16,
    pub memory: bool,
    pub admits: Admits,
    pub is_x87: bool,
}

/// How the decoder makes a value: `((part & mask) << shift) + bias`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Recipe {
    pub part: Part,
    pub mask: i8,
    pub shift: u8,
    pub bias: u8,
}

#[derive(Debug, Default)]
pub struct Signature {
    pub args: Vec<Arg>,
    pub operands: Vec<Operand>,
    pub implied: Vec<Operand>,
    pub recipes: [Recipe; MAX_OPERANDS],
    pub prefixes_at: Option<u8>,
    /// The meaningful values of the prefixes, as a set.
    pub admitted: u8,
    /// The bytes of immediates, a target or an absolute address.
    pub tail: u8,
    pub uses_vvvv: bool,
    /// The positions of the byte registers, as a set.
    pub bytes: u8,
    pub is_gather: bool,
    pub is_absolute: bool,
}

/// Whether ModRM's r/m can be a register, and whether it can be memory, in a row that has an operand there.
pub fn choices(text: &str) -> Option<&'static [bool]> {
    text.bytes().find_map(|letter| match letter {
        b'E' | b'W' | b'Q' => Some(&[false, true][..]),
        b'R' | b'U' | b'N' | b'T' => Some(&[false]),
        b'M' | b'S' => Some(&[true]),
        _ => None,
    })
}

fn split_access(word: &str) -> (Access, &str) {
    match word.split_at(1) {
        ("=", rest) => (Access::WRITE, rest),
        ("+", rest) => (Access::all(), rest),
        ("~", rest) => (Access::empty(), rest),
        _ => (Access::READ, word),
    }
}

/// What follows an operand's letter.
struct Shape {
    float_bits: u8,
    bits: Option<u16>,
    divisor: u16,
    aligned: Option<bool>,
}

impl Shape {
    fn parse(text: &str, memory: bool) -> Self {
        let float_bits = text.find(['h', 's', 'd', 't']).map_or(0, |_| match text.as_bytes()[0] {
            b'h' => 16,
            b's' => 32,
            b'd' => 64,
            _ => 80,
        });
        let aligned = text.ends_with(['!', '?']).then(|| text.ends_with('!'));
        let text = text.trim_matches(|sign: char| sign.is_ascii_lowercase() || sign == '!' || sign == '?');
        let (bits, divisor) = text.split_once('/').unwrap_or((text, "1"));
        let bits = bits.split_once(':').map_or(bits, |widths| if memory { widths.1 } else { widths.0 });
        Self { float_bits, bits: bits.parse().ok(), divisor: divisor.parse().unwrap_or(1), aligned }
    }
}

impl Signature {
    pub fn new(key: Key) -> Self {
        let (explicit, implied) = key.text.split_once(';').unwrap_or((key.text, ""));
        let (kept, merged): (Vec<_>, Vec<_>) =
            explicit.split_ascii_whitespace().partition(|word| key.scheme.is_vex() || !word.contains('H'));
        let mut this = Self { admitted: key.admits.set(), ..Self::default() };
        this.operands.reserve_exact(kept.len() + 2 * usize::from(key.memory) + 1);
        for (index, word) in kept.into_iter().enumerate() {
            let (access, word) = split_access(word);
            this.add(key, word, if index == 0 && !merged.is_empty() { Access::all() } else { access });
        }
        if let Some(operand) = key.admits.operand() {
            this.prefixes_at = Some(this.operands.len() as u8);
            this.push(operand, Role::Mode, Part::Prefixes, 0);
        }
        implied.split_ascii_whitespace().chain(key.is_x87.then_some("+x87")).for_each(|word| this.imply(key, word));
        if this.args.iter().any(|arg| arg.kind == Kind::Mm) {
            this.imply(key, "+status");
        }
        this
    }

    fn push(&mut self, mut operand: Operand, role: Role, part: Part, bias: u8) {
        self.recipes[self.operands.len()] = Recipe { part, mask: -1, shift: 0, bias };
        operand.role = role;
        self.operands.push(operand);
    }

    fn add(&mut self, key: Key, word: &str, access: Access) {
        let is_jump = word.starts_with('*');
        let (letter, rest) = match word.trim_start_matches('*') {
            named @ ("cl" | "st" | "xmm0" | "[rbx]" | "[rdi]") => (named, ""),
            word => word.split_at(1),
        };
        let shape = Shape::parse(rest, key.memory);
        let is_vector = matches!(letter, "V" | "W" | "U" | "H" | "L" | "xmm0" | "[rdi]");
        let (kind, bits) = match letter {
            "P" | "Q" | "N" => (Kind::Mm, 64),
            _ if is_vector && key.scheme == Scheme::Mmx => (Kind::Mm, shape.bits.unwrap_or(64).min(64)),
            _ if is_vector => {
                let bits = shape.bits.unwrap_or(key.scheme.bits() / shape.divisor);
                (if bits > 128 { Kind::Ymm } else { Kind::Xmm }, bits)
            }
            "T" | "st" => (Kind::Stack, 80),
            "cl" | "1" => (Kind::General, 8),
            "I" => (Kind::Immediate, shape.bits.unwrap_or(key.size.min(32))),
            _ => (Kind::General, shape.bits.unwrap_or(key.size)),
        };
        let place = match letter {
            "G" | "V" | "P" => Place::Reg,
            "E" | "R" | "W" | "U" | "Q" | "N" | "T" | "M" => Place::Rm,
            "S" => Place::Gathered { wide: key.scheme.bits() / shape.divisor > 128 },
            "B" | "H" => Place::Vvvv,
            "Z" | "z" => Place::Opcode,
            "L" => Place::LastByte,
            "I" | "K" | "J" => Place::Tail((bits / 8) as u8),
            "O" => Place::Absolute,
            "[rbx]" | "[rdi]" => Place::Unwritten,
            _ => Place::Fixed,
        };
        let kind = match (letter, place) {
            ("I" | "K" | "1", _) => Kind::Immediate,
            ("J", _) => Kind::Target,
            ("X" | "Y", _) | (_, Place::Unwritten) => Kind::Pointer,
            (_, Place::Absolute | Place::Gathered { .. }) => Kind::Memory,
            (_, Place::Rm) if key.memory => Kind::Memory,
            _ => kind,
        };
        let aligned = kind == Kind::Memory && shape.aligned.unwrap_or(bits == 128 && key.scheme == Scheme::Legacy);
        let position = self.operands.len() as u8;
        let arg = Arg { kind, bits, float_bits: shape.float_bits, access, aligned, position, place };
        match kind {
            Kind::Memory | Kind::Pointer => self.add_memory(arg, letter),
            Kind::Immediate | Kind::Target => self.add_number(arg, letter),
            _ => self.add_register(arg, letter, is_jump),
        }
        self.args.push(arg);
    }

    fn add_register(&mut self, arg: Arg, letter: &str, is_jump: bool) {
        let vector = Role::Register(arg.access, Data::Vector { float_bits: arg.float_bits });
        let general = Role::Register(merging(arg.access, arg.bits), if is_jump { Data::Code } else { Data::Integer });
        let (operand, role, mask, shift, bias) = match arg.kind {
            Kind::Mm => (operands::MM, vector, 7, 1, MM0),
            Kind::Xmm | Kind::Ymm => (operands::VECTOR, vector, 15, 2, YMM0),
            Kind::Stack => (operands::STACK, Role::Mode, 7, 0, 0),
            _ if letter == "z" => (operands::NOT_RAX, general, 15, 0, RAX),
            _ if letter == "cl" => (operands::BYTE, general, 15, 0, RCX),
            _ => (if arg.bits == 8 { operands::BYTE } else { operands::GENERAL }, general, 15, 0, RAX),
        };
        let part = match arg.place {
            Place::Reg => Part::Reg,
            Place::Rm => Part::Rm,
            Place::Vvvv => Part::Vvvv,
            Place::Opcode => Part::Opcode,
            Place::LastByte => Part::LastNibble,
            _ => return self.push(operands::fixed(bias), role, Part::Zero, bias),
        };
        self.uses_vvvv |= arg.place == Place::Vvvv;
        self.tail += u8::from(arg.place == Place::LastByte);
        self.bytes |= u8::from(arg.kind == Kind::General && arg.bits == 8) << arg.position;
        self.push(operand, role, part, bias);
        self.recipes[usize::from(arg.position)] = Recipe { part, mask, shift, bias };
    }

    fn add_number(&mut self, arg: Arg, letter: &str) {
        let Place::Tail(bytes) = arg.place else {
            return self.push(operands::fixed(1), Role::Immediate, Part::Zero, 1);
        };
        self.tail += bytes;
        match (letter, bytes) {
            ("J", 1) => self.push(operands::SHORT_TARGET, Role::Target, Part::Target, 0),
            ("J", _) => self.push(operands::TARGET, Role::Target, Part::Target, 0),
            ("K", 1) => self.push(operands::UNSIGNED[0], Role::Immediate, Part::LastByte, 0),
            ("K", _) => self.push(operands::UNSIGNED[1], Role::Immediate, Part::FirstWord, 0),
            _ => self.push(operands::SIGNED[bytes.ilog2() as usize], Role::Immediate, Part::Signed, 0),
        }
    }

    fn add_memory(&mut self, arg: Arg, letter: &str) {
        let address =
            Data::Address { bytes: if arg.access.is_empty() { 0 } else { arg.bits / 8 }, aligned: arg.aligned };
        let (base, index) = (Role::Register(Access::READ, address), Role::Register(Access::READ, Data::Index));
        match letter {
            "X" => self.push(operands::AT_RSI, Role::Register(Access::all(), address), Part::Decoration, RSI),
            "Y" => self.push(operands::AT_ES_RDI, Role::Register(Access::all(), address), Part::Narrow, RDI),
            "[rbx]" => self.push(operands::AT_RBX, base, Part::Decoration, RBX),
            "[rdi]" => self.push(operands::AT_RDI, base, Part::Decoration, RDI),
            "O" => {
                (self.tail, self.is_absolute) = (8, true);
                self.push(operands::NO_BASE, base, Part::Decoration, NONE);
                self.push(operands::fixed(NONE), index, Part::Zero, NONE);
                self.push(operands::SIGNED[3], Role::Offset, Part::Signed, 0);
            }
            _ => {
                self.is_gather = letter == "S";
                self.push(if self.is_gather { operands::GATHER_BASE } else { operands::BASE }, base, Part::Base, 0);
                self.push(if self.is_gather { operands::GATHER_INDEX } else { operands::INDEX }, index, Part::Index, 0);
                self.push(operands::OFFSET, Role::Offset, Part::Offset, 0);
            }
        }
    }

    fn imply(&mut self, key: Key, word: &str) {
        let (access, name) = split_access(word);
        let mut add = |word: u8, access, data| {
            let mut operand = operands::fixed(word);
            operand.role = Role::Register(access, data);
            self.implied.push(operand);
        };
        let stack = Data::Address { bytes: key.size / 8, aligned: false };
        match name {
            "rsp" if access == Access::READ => add(RSP, Access::all(), stack),
            "frame" => add(RBP, Access::all(), stack),
            "xmm0" => add(YMM0, access, Data::Vector { float_bits: 0 }),
            "ymm" => (0..16).for_each(|number| add(registers::ymm(number), access, Data::Vector { float_bits: 0 })),
            "fs" => add(registers::FS_BASE, access, Data::Integer),
            "gs" => add(registers::GS_BASE, access, Data::Integer),
            "mxcsr" => add(MXCSR, access, Data::Integer),
            "status" => add(X87, access, Data::Integer),
            "x87" => {
                (0..8).for_each(|number| add(registers::mm(number), access, Data::Vector { float_bits: 80 }));
                add(X87, access, Data::Integer);
            }
            _ => {
                let word = registers::NAMES.iter().position(|known| *known == name).expect("a row names registers");
                add(word as u8, merging(access, key.size), Data::Integer);
            }
        }
    }
}

/// A write of less than 32 bits keeps the rest of its register.
fn merging(access: Access, bits: u16) -> Access {
    if bits < 32 && access.contains(Access::WRITE) { Access::all() } else { access }
}
