//! A row's encoding, and the bytes that select each of its forms.
//!
//! The words of an encoding, in order:
//! - a mandatory prefix `66`, `F3` or `F2`, or `NP` where there must be none;
//! - a map `0F`, `0F38` or `0F3A`, and the opcode;
//! - `/0` to `/7` for the reg field of ModRM, or the whole byte; after either, `+` frees the low three bits;
//! - the widths: some of `bwdq`; `stack` for 16 and 64 bits; `64` where no prefix counts; `wide` for all but 16 bits;
//!   or `counted` where the address size is the width. Beside `b`, the others have the next opcode;
//! - `W0`, `W1`, and `LIG` where VEX.L is ignored;
//! - `cc` for 16 conditions, `order` for FMA's three, `pop` for each pop of the x87 stack;
//! - the prefixes that have a meaning: `lock`, `rep`, `release` for a store, `locked` where `lock` is implied.

use super::Scheme;

/// A selector is what tells apart the forms of one opcode: these bits, above VEX's two for the mandatory prefix.
/// Without VEX, `66` is `WIDE` and not among those two.
pub const WIDE: u8 = 4;
pub const W: u8 = 8;
/// ModRM names a register.
pub const REGISTER: u8 = 16;
pub const F3: u8 = 2;
pub const F2: u8 = 3;

/// The set of the selectors in which the bits of `mask` are `value`.
pub const fn selectors(mask: u8, value: u8) -> u32 {
    let (mut set, mut bit) = (u32::MAX, 0);
    while bit < 5 {
        let having = [0xaaaa_aaaa, 0xcccc_cccc, 0xf0f0_f0f0, 0xff00_ff00, 0xffff_0000][bit];
        if mask >> bit & 1 == 1 {
            set &= if value >> bit & 1 == 1 { having } else { !having };
        }
        bit += 1;
    }
    set
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Opcode {
    /// 0 to 3, for no escape, `0F`, `0F38` and `0F3A`.
    pub map: u8,
    pub byte: u8,
    pub has_modrm: bool,
    /// The bits of ModRM that are part of the opcode, and what they are. Ignored bits have their usual value.
    pub modrm_mask: u8,
    pub modrm: u8,
    /// A set. The least is the usual one.
    pub selectors: u32,
    /// Whether a prefix, or the lack of one, is part of the opcode.
    pub has_prefix: bool,
    /// The address size picks between this form and its neighbour. The one for 32 bits is second.
    pub counted: bool,
}

impl Opcode {
    /// Where two forms have the same bytes, the higher rank has them.
    pub fn rank(&self) -> u8 {
        u8::from(self.has_prefix) + u8::from(self.modrm_mask != 0)
    }
}

/// The prefixes that have a meaning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Admits {
    #[default]
    Nothing,
    Lock,
    Locked,
    Release,
    Repeat,
}

#[derive(Clone, Copy, Default)]
pub struct Template {
    prefix: Option<u8>,
    opcode: Opcode,
    widths: &'static str,
    w: Option<u8>,
    any_length: bool,
    /// What goes in the mnemonic for each variant, and how far apart their opcodes are.
    pub variants: Option<(&'static [&'static str], u8)>,
    pub pops: u8,
    pub admits: Admits,
}

pub const CONDITIONS: [&str; 16] =
    ["o", "no", "b", "ae", "e", "ne", "be", "a", "s", "ns", "p", "np", "l", "ge", "le", "g"];

impl Template {
    pub fn parse(encoding: &'static str) -> Self {
        let (mut this, mut words) = (Self::default(), encoding.split(' ').peekable());
        let mut choice = |choices: [&str; 4]| {
            let position = choices.iter().position(|choice| words.peek() == Some(choice))?;
            words.next().and(Some(position as u8))
        };
        this.prefix = choice(["NP", "66", "F3", "F2"]);
        this.opcode.map = choice(["", "0F", "0F38", "0F3A"]).unwrap_or(0);
        let hex = |digits| u8::from_str_radix(digits, 16).expect("a row has only known words");
        this.opcode.byte = hex(words.next().unwrap_or_default());
        for word in words {
            match (word, word.as_bytes()) {
                ("W0" | "W1", _) => this.w = Some(if word == "W1" { W } else { 0 }),
                ("LIG", _) => this.any_length = true,
                ("cc", _) => this.variants = Some((&CONDITIONS, 1)),
                ("order", _) => this.variants = Some((&["132", "213", "231"], 16)),
                ("pop", _) => this.pops += 1,
                ("lock", _) => this.admits = Admits::Lock,
                ("locked", _) => this.admits = Admits::Locked,
                ("release", _) => this.admits = Admits::Release,
                ("rep", _) => this.admits = Admits::Repeat,
                ("64", _) | (_, [b'a'..=b'z', ..]) => this.widths = word,
                (_, [b'/', digit, plus @ ..]) => {
                    this.fix_modrm((digit - b'0') << 3, if plus == b"+" { 0 } else { 0x38 })
                }
                (_, [.., b'+']) => this.fix_modrm(hex(&word[..2]), 0xf8),
                _ => this.fix_modrm(hex(word), 0xff),
            }
        }
        this
    }

    fn fix_modrm(&mut self, modrm: u8, modrm_mask: u8) {
        self.opcode = Opcode { has_modrm: true, modrm, modrm_mask, ..self.opcode };
    }

    /// Each operand size in `scheme`, with its opcode.
    pub fn sizes(&self, scheme: Scheme) -> impl Iterator<Item = (u16, Opcode)> {
        let letters = match self.widths {
            "" => "-",
            "stack" => "wQ",
            "wide" => "D",
            "64" => "6",
            "counted" => "63",
            letters => letters,
        };
        let sized_by_prefix = letters.contains('w');
        let mut common = match self.prefix {
            Some(prefix) if scheme.is_vex() => selectors(3, prefix),
            None => u32::MAX,
            Some(0) if sized_by_prefix => selectors(3, 0),
            Some(1) if scheme == Scheme::Legacy => selectors(3 | WIDE, WIDE),
            Some(0 | 1) => selectors(3 | WIDE, 0),
            Some(prefix) => selectors(3, prefix),
        };
        if scheme.is_vex() && !self.any_length {
            common &= selectors(WIDE, if scheme == Scheme::Vex256 { WIDE } else { 0 });
        }
        if self.opcode.modrm_mask > 0x38 {
            common &= selectors(REGISTER, REGISTER);
        }
        common &= self.w.map_or(u32::MAX, |w| selectors(W, w));
        letters.bytes().map(move |letter| {
            let (size, set) = match letter {
                b'b' => (8, u32::MAX),
                b'w' => (16, selectors(WIDE | W, WIDE)),
                b'd' => (32, selectors(if sized_by_prefix { WIDE | W } else { W }, 0)),
                b'q' => (64, selectors(W, W)),
                b'D' => (32, !selectors(WIDE | W, WIDE)),
                b'Q' => (64, !selectors(WIDE | W, WIDE)),
                b'3' => (32, u32::MAX),
                b'6' => (64, u32::MAX),
                _ => (scheme.bits(), u32::MAX),
            };
            // Where the register is in the opcode, the next one is eight on.
            let next = if self.opcode.byte == 0xb0 && self.opcode.map == 0 { 8 } else { 1 };
            let opcode = Opcode {
                byte: self.opcode.byte + if letters.starts_with('b') && size > 8 { next } else { 0 },
                selectors: common & set,
                has_prefix: self.prefix.is_some(),
                counted: self.widths == "counted",
                ..self.opcode
            };
            (size, opcode)
        })
    }
}
